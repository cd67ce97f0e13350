//! The fields in which two versions of a file differ.

use serde_json::Value;

const MOST_LETTERS: usize = 32;

fn text(value: &Value) -> String {
    let whole = value.to_string();
    match value {
        _ if whole.chars().count() <= MOST_LETTERS => whole,
        Value::Array(items) => format!("a list of {}", items.len()),
        _ => whole.chars().take(MOST_LETTERS).chain(['…']).collect(),
    }
}

fn gather(field: &str, mine: &Value, theirs: &Value, rows: &mut Vec<[String; 3]>) {
    match (mine, theirs) {
        _ if mine == theirs => {}
        (Value::Object(fields), Value::Object(_)) => {
            for (key, value) in fields {
                gather(format!("{field}.{key}").trim_start_matches('.'), value, &theirs[key], rows);
            }
        }
        (Value::Array(own), Value::Array(other)) if own.len() == other.len() => {
            for (index, (own, other)) in own.iter().zip(other).enumerate() {
                gather(&format!("{field}[{index}]"), own, other, rows);
            }
        }
        _ => rows.push([field.into(), text(mine), text(theirs)]),
    }
}

/// Each field that differs, with its two values.
pub fn differences(mine: &Value, theirs: &Value) -> Vec<[String; 3]> {
    let mut rows = Vec::new();
    gather("", mine, theirs, &mut rows);
    rows
}

#[test]
fn each_field_that_differs_is_named_with_both_values() {
    use serde_json::json;
    let mine = json!({ "chassis": { "mass_kg": 1300, "width_m": 2 }, "ai": [{ "name": "A" }], "laps": [1] });
    let theirs = json!({ "chassis": { "mass_kg": 900, "width_m": 2 }, "ai": [{ "name": "B" }], "laps": [1, 2] });
    let expected = [["chassis.mass_kg", "1300", "900"], ["ai[0].name", "\"A\"", "\"B\""], ["laps", "[1]", "[1,2]"]];
    assert_eq!(differences(&mine, &theirs), expected);
}
