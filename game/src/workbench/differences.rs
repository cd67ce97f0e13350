//! The fields in which a file on disk differs from the edits here.

use hairpin_engine::ui::{MUTED, want_glyphs};
use imgui::{TableFlags, Ui};
use serde_json::Value;

const MOST_ROWS: usize = 10;
const MOST_LETTERS: usize = 32;

fn text(value: &Value) -> String {
    let whole = value.to_string();
    match value {
        _ if whole.chars().count() <= MOST_LETTERS => whole,
        Value::Array(items) => format!("a list of {}", items.len()),
        _ => whole.chars().take(MOST_LETTERS).chain(['…']).collect(),
    }
}

/// Adds each field that differs, with its two values.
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

pub fn show_differences(ui: &Ui, mine: &Value, theirs: &Value) {
    let mut rows = Vec::new();
    gather("", mine, theirs, &mut rows);
    // The dialog wraps its text, which would squeeze the columns.
    let _unwrapped = ui.push_text_wrap_pos_with_pos(-1.0);
    if let Some(_table) = ui.begin_table_with_flags("differences", 3, TableFlags::ROW_BG | TableFlags::SIZING_FIXED_FIT)
    {
        for title in ["Field", "Mine", "The file's"] {
            ui.table_next_column();
            ui.text_colored(MUTED, title);
        }
        for cell in rows.iter().take(MOST_ROWS).flatten() {
            ui.table_next_column();
            want_glyphs(cell);
            ui.text(cell);
        }
    }
    if rows.len() > MOST_ROWS {
        ui.text_colored(MUTED, format!("and {} more", rows.len() - MOST_ROWS));
    }
}

#[test]
fn each_field_that_differs_is_named_with_both_values() {
    use serde_json::json;
    let mine = json!({ "chassis": { "mass_kg": 1300, "width_m": 2 }, "ai": [{ "name": "A" }], "laps": [1] });
    let theirs = json!({ "chassis": { "mass_kg": 900, "width_m": 2 }, "ai": [{ "name": "B" }], "laps": [1, 2] });
    let mut rows = Vec::new();
    gather("", &mine, &theirs, &mut rows);
    assert_eq!(rows, [["chassis.mass_kg", "1300", "900"], ["ai[0].name", "\"A\"", "\"B\""], ["laps", "[1]", "[1,2]"]]);
}
