use std::fs;
use std::path::Path;

use hairpin::project::SettingsFile;
use hairpin::project::{formats, parameter_reference, settings_format, track_format, vehicle_format};
use hairpin::sim::Vehicle;
use hairpin::sim::track::{Layout, Track};
use hairpin_engine::tuning::{Format, Tunable};
use hairpin_tests::*;
use proptest::prelude::*;
use serde_json::json;

fn shipped_files() -> Vec<(Format, String)> {
    let of_format = |format: Format| {
        let paths: Vec<_> = fs::read_dir(checkout().join("data").join(format.folder))
            .unwrap()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.is_file() && (!format.folder.is_empty() || path.file_stem().unwrap() == format.name))
            .collect();
        paths.into_iter().map(move |path| (format.clone(), fs::read_to_string(path).unwrap()))
    };
    formats().into_iter().flat_map(of_format).collect()
}

fn changed_lines(before: &str, after: &str) -> usize {
    let same_start = before.lines().zip(after.lines()).take_while(|(a, b)| a == b).count();
    let same_end = before.lines().rev().zip(after.lines().rev()).take_while(|(a, b)| a == b).count();
    before.lines().count().max(after.lines().count()).saturating_sub(same_start + same_end)
}

fn error_in(format: Format, text: &str) -> String {
    format.parse(Path::new("the.json"), text).unwrap_err().to_string()
}

#[test]
fn loading_and_saving_a_shipped_file_changes_no_byte() {
    for (format, text) in shipped_files() {
        let value = format.parse(Path::new(""), &text).unwrap();
        assert_eq!(format.patch(&text, &value), text);
        assert_eq!(format.print(&value), text);
    }
}

#[test]
fn one_edit_changes_one_line() {
    for (format, text) in shipped_files() {
        let value = format.parse(Path::new(""), &text).unwrap();
        let mut edits = vec![value.clone(); 3];
        match format.name {
            "vehicle" if value["kind"] == "hovercraft" => {
                (edits[0]["chassis"]["mass_kg"], edits[1]["skirt"]["slide_deg"]) = (json!(777), json!(9));
                edits[2]["air_brake"]["ramp_in_s"] = json!(0.5);
            }
            "game" => {
                (edits[0]["title"], edits[1]["signs"]["shops"][1]["text"], edits[2]["colours"]["text"]) =
                    (json!("A"), json!("B"), json!("#010203"))
            }
            "item" => {
                (edits[0]["life_s"], edits[1]["effects"]["boost"]["time_s"], edits[2]["look"]["colour"]) =
                    (json!(7), json!(7), json!("#010203"))
            }
            "cheat" => {
                (edits[0]["medals"], edits[1]["championships"], edits[2]["description"]) =
                    (json!(77), json!(77), json!("A"))
            }
            "vehicle" => {
                (
                    edits[0]["chassis"]["mass_kg"],
                    edits[1]["engine"]["torque_curve"][1][1],
                    edits[2]["looks"]["colour"],
                ) = (json!(777), json!(0.123), json!("#010203"))
            }
            "settings" => {
                (edits[0]["ai"][0]["group"], edits[1]["skill"]["back"], edits[2]["race"]["laps"]) =
                    (json!("back"), json!([0.1, 0.2, 0.3, 0.4]), json!(9))
            }
            "modes" => {
                (
                    edits[0]["arcade"]["laps"],
                    edits[1]["arcade"]["ai_power"]["rise_percent"],
                    edits[2]["endless"]["hardest"]["width_m"],
                ) = (json!(7), json!(7), json!(9.5))
            }
            "lesson" => {
                (edits[0]["title"], edits[1]["needs"]["kicks"], edits[2]["medals"]["gold_scale"]) =
                    (json!("A"), json!(9), json!(0.9))
            }
            "theme" => {
                (edits[0]["sky"]["hour"], edits[1]["scenery"]["mix"][0]["share"]) = (json!(1), json!(0.01));
                edits[2]["music"]["chords"] = json!("1 2");
            }
            "career" => {
                (edits[0]["tiers"][1]["stars"], edits[1]["rewards"][2]["paint"]) = (json!(77), json!("A"));
                edits[2]["tiers"][0]["events"][1]["laps"] = json!(9);
            }
            "series" => {
                (edits[0]["points"][0], edits[1]["rounds"][1]["laps"]) = (json!(25), json!(9));
                edits[2]["rounds"].as_array_mut().unwrap().remove(1);
            }
            _ => {
                edits[0]["points"][3]["kerbs"] = json!(value["points"][3]["kerbs"] == false);
                edits[1]["points"].as_array_mut().unwrap().remove(4);
                edits[2]["points"].as_array_mut().unwrap().insert(4, value["points"][9].clone());
            }
        }
        for edit in edits {
            let saved = format.patch(&text, &edit);
            assert_eq!((changed_lines(&text, &saved), format.parse(Path::new(""), &saved).unwrap()), (1, edit));
        }
    }
}

#[test]
fn files_as_people_save_them_load_the_same_as_clean_ones() {
    let clean = r#"{ "race": { "laps": 3 }, "ai": [{ "name": "Zoé Q", "group": "front" }] }"#;
    let untidy = "// My race\r\n{ \"version\": 1.0, \"Race\": { \"laps\": 3.0, }, /* fast */\r\n \"ai\": [{ \"name\": \"Zoé Q\", \"group\": \"Front\", },], }\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{untidy}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let expected = settings_format().parse(Path::new(""), clean).unwrap();
    assert_eq!(SettingsFile::from_value(&expected).camera, SettingsFile::default().camera);
    for bytes in
        [untidy.into(), format!("\u{feff}{untidy}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(settings_format().parse_bytes(Path::new(""), &bytes).unwrap(), expected);
    }
}

#[test]
fn json_that_is_not_valid_text_is_refused_with_its_line() {
    let data = scratch_data();
    let check = |bytes: &[u8]| {
        fs::write(data.path().join("vehicles/odd.json"), bytes).unwrap();
        let output = pitwall(&["check", "--data", data.path().to_str().unwrap()]);
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let clean = "{\n  \"description\": \"Très légère\"\n} // ";
    assert_eq!(check(clean.as_bytes()), (true, String::new()));
    let stray_byte = [clean.as_bytes(), b"\xe9"].concat();
    let latin = clean.chars().map(|letter| letter as u8).collect();
    let unmarked_utf16 = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(stray_byte, 3), (latin, 2), (unmarked_utf16, 1)] {
        let (is_fine, said) = check(&bytes);
        assert!(!is_fine && said.contains(&format!("odd.json, line {line}: ")), "{said}");
        assert!(said.contains("save it as UTF-8"), "{said}");
    }
}

#[test]
fn saving_keeps_comments_and_line_endings() {
    let text = "// A tank\r\n{\r\n  \"chassis\": {\r\n    \"mass_kg\": 2000, // on purpose\r\n  },\r\n}\r\n";
    let mut vehicle = Vehicle::from_value(&vehicle_format().parse(Path::new(""), text).unwrap());
    (vehicle.chassis.mass_kg, vehicle.tyres.radius_m) = (2100.0, 0.4);
    let saved = vehicle_format().patch(text, &vehicle.to_value());
    assert!(
        saved.starts_with("// A tank\r\n")
            && saved.contains("\"mass_kg\": 2100, // on purpose\r\n")
            && saved.contains("\"radius_m\": 0.4"),
        "{saved}"
    );
    assert_eq!(saved.matches('\n').count(), saved.matches("\r\n").count());
}

#[test]
fn a_fault_is_reported_with_its_file_line_field_and_a_suggestion() {
    let chassis = |line: &str| error_in(vehicle_format(), &format!("{{\n\"chassis\": {{\n{line}\n}}\n}}"));
    assert_eq!(
        chassis("\"mas_kg\": 900"),
        "the.json, line 3: chassis.mas_kg: is not a known field; did you mean \"mass_kg\"?"
    );
    assert_eq!(
        chassis("\"mass_kg\": -5"),
        "the.json, line 3: chassis.mass_kg: -5 is out of range; use a value from 300 to 6000"
    );
    assert!(chassis("\"mass_kg\": \"NaN\"").contains("should be a plain number"));
    assert!(chassis("\"mass_kg\": 900, \"mass_kg\": 950").contains("given twice"));
    assert!(chassis("\"width_m\": 1,9").starts_with("the.json, line "));
    assert!(chassis("\"mass_kg\" 900").starts_with("the.json, line 3: is not valid JSON"));
    assert!(
        error_in(settings_format(), r#"{"ai": [{}, {"group": "frnt"}]}"#)
            .contains("ai[1].group: \"frnt\" is not known; did you mean \"front\"?")
    );
    assert!(error_in(settings_format(), r#"{"race": {"laps": 2.5}}"#).contains("not a whole number"));
}

#[test]
fn the_schemas_and_the_parameter_reference_are_current() {
    for format in formats() {
        let stored = fs::read_to_string(checkout().join(format!("data/schemas/{}.schema.json", format.name))).unwrap();
        assert!(stored == format.json_schema(), "run `pitwall schemas`");
    }
    assert!(
        fs::read_to_string(checkout().join("docs/parameters.md")).unwrap() == parameter_reference(),
        "run `pitwall reference > docs/parameters.md`"
    );
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_damaged_file_gives_a_value_or_an_error(file: prop::sample::Index, edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"0189-.e,:\"{}[] \xff"[..])), 1..4)) {
        let files = shipped_files();
        let (format, text) = file.get(&files);
        let mut bytes = text.clone().into_bytes();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        match format.parse_bytes(Path::new("the.json"), &bytes) {
            Ok(value) if format.name == track_format().name => _ = Track::new(Layout::from_value(&value)).map(|track| track.problems()),
            Ok(value) => prop_assert_eq!(format.parse(Path::new(""), &format.print(&value)).unwrap(), value),
            Err(error) => prop_assert!(error.to_string().starts_with("the.json")),
        }
    }
}
