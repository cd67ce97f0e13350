//! Formats that change: migrations and tagged unions.

use std::fs;
use std::path::Path;

use hairpin_engine::tuning::{FileId, Format, Kind, Migration, Store, Tunable, reference_table, take_field};
use hairpin_engine::{choice, tunable};
use serde_json::{Map, Value, json};
use tempfile::TempDir;

tunable! {
    /// Short and strong.
    struct Rocket {
        /// What it weighs.
        mass_kg: f32 = 20.0 => Kind::number(1.0, 99.0),
        /// How long it burns.
        burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
    }
}

choice! {
    /// How it pushes.
    enum Thrust { Rocket = "rocket", Fan = "fan" }
}

fn fields_of_thrust(word: &str) -> &'static [&'static str] {
    if word == "fan" { &["mass_kg", "blades"] } else { &["mass_kg", "burn_s"] }
}

tunable! {
    /// What pushes the car.
    struct Booster by fields_of_thrust {
        /// How it pushes.
        kind: Thrust = Thrust::Rocket => Thrust::kind(),
        /// What it weighs.
        mass_kg: f32 = 20.0 => Kind::number(1.0, 99.0),
        /// How long it burns.
        burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
        /// How many blades it has.
        blades: u32 = 4 => Kind::integer(2, 9),
    }
}

fn fan(blades: u32) -> Booster {
    Booster { kind: Thrust::Fan, blades, ..Booster::default() }
}

tunable! {
    /// All that is bolted on.
    struct Kit {
        /// The one on the roof.
        main: Booster,
        /// The rest.
        spares: Vec<Booster> = Vec::new() => Kind::list(Booster::kind(), 0, 9),
    }
}

fn format_of<T: Tunable>() -> Format {
    Format::single::<T>("booster")
}

fn parse(format: &Format, text: &str) -> Result<Value, String> {
    format.parse(Path::new("the.json"), text).map_err(|error| error.to_string())
}

fn rename_time(fields: &mut Map<String, Value>) {
    if let Some(value) = take_field(fields, "time_s") {
        fields.insert("burn_s".into(), value);
    }
}

fn pounds_to_kilograms(fields: &mut Map<String, Value>) {
    if let Some(pounds) = take_field(fields, "mass_kg").and_then(|mass| mass.as_f64()) {
        fields.insert("mass_kg".into(), (pounds / 2.0).into());
    }
}

fn migrated() -> Format {
    let migrations = &[
        Migration { retired: &["time_s"], change: rename_time },
        Migration { retired: &[], change: pounds_to_kilograms },
    ];
    Format { migrations, ..format_of::<Rocket>() }
}

#[test]
fn a_file_of_any_older_version_goes_through_the_migrations_after_it() {
    for text in [
        r#"{ "Time_S": 5, "mass_kg": 180 }"#,
        r#"{ "version": 1, "time_s": 5, "mass_kg": 180 }"#,
        r#"{ "version": 2, "burn_s": 5, "mass_kg": 180 }"#,
        r#"{ "version": 3, "burn_s": 5, "mass_kg": 90 }"#,
        r#"{ "burn_s": 5, "mass_kg": 90 }"#,
    ] {
        assert_eq!(parse(&migrated(), text), Ok(json!({ "mass_kg": 90, "burn_s": 5 })), "{text}");
    }
    assert!(parse(&migrated(), r#"{ "version": 2, "time_s": 5 }"#).unwrap_err().contains("not a known field"));
    assert!(parse(&migrated(), r#"{ "version": 4 }"#).unwrap_err().contains("reads up to 3"));
}

#[test]
fn an_older_file_is_left_alone_until_it_is_saved_and_then_keeps_its_comments() {
    let (folder, file) = (TempDir::new().unwrap(), FileId::new("", "booster"));
    let path = folder.path().join("booster.json");
    let old = "// Mine\n{\n  \"version\": 1,\n  \"mass_kg\": 180, // on purpose\n  \"time_s\": 5\n}\n";
    fs::write(&path, old).unwrap();
    let mut store = Store::open(folder.path(), vec![migrated()]);
    assert_eq!((store.save(), fs::read_to_string(&path).unwrap()), (vec![], old.to_owned()));

    store.set("test", &file, &json!({ "mass_kg": 90, "burn_s": 6 }));
    assert_eq!(store.save(), []);
    let new = "// Mine\n{\n  \"version\": 3,\n  \"mass_kg\": 90.0, // on purpose\n  \"burn_s\": 6\n}\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), new);
}

#[test]
fn unsaved_work_from_an_older_version_is_migrated_when_it_is_recovered() {
    let (folder, file) = (TempDir::new().unwrap(), FileId::new("", "booster"));
    let mut store = Store::open(folder.path(), vec![migrated()]);
    store.recover(&json!([{ "folder": "", "id": "booster", "value": { "time_s": 5, "mass_kg": 180 } }]));
    let mut again = Store::open(folder.path(), vec![migrated()]);
    again.recover(&store.snapshot());
    assert_eq!(**again.get(&file).unwrap(), json!({ "mass_kg": 90, "burn_s": 5 }));
}

#[test]
fn a_union_is_read_by_its_tag_and_is_its_first_case_without_one() {
    let format = format_of::<Booster>();
    let read = |text| parse(&format, text).map(|value| Booster::from_value(&value));
    assert_eq!(read(r#"{ "burn_s": 3 }"#), Ok(Booster { burn_s: 3.0, ..Booster::default() }));
    assert_eq!(read(r#"{ "blades": 3, "Kind": "Fan" }"#), Ok(fan(3)));
    assert!(read(r#"{ "kind": "fann" }"#).unwrap_err().contains("kind: \"fann\" is not known; did you mean \"fan\"?"));
    assert!(read(r#"{ "kind": "fan", "burn_s": 3 }"#).unwrap_err().contains("burn_s: needs \"kind\""));
    assert_eq!(fan(99).clamped().to_value()["blades"], 9);
}

#[test]
fn a_union_is_printed_and_patched_inside_structs_and_lists() {
    let format = format_of::<Kit>();
    let kit = Kit { main: fan(4), spares: vec![Booster::default(), fan(4)] };
    assert_eq!(parse(&format, &format.print(&kit.to_value())), Ok(kit.to_value()));

    let kit = Kit { main: fan(5), spares: Vec::new() };
    let patched = format.patch("// Mine\n{\n  \"main\": {\n    \"burn_s\": 3\n  }\n}\n", &kit.to_value());
    assert!(patched.starts_with("// Mine") && !patched.contains("burn_s"), "{patched}");
    assert_eq!(parse(&format, &patched), Ok(kit.to_value()));
}

#[test]
fn a_unions_cases_are_in_its_schema_and_its_reference() {
    let schema: Value = serde_json::from_str(&format_of::<Booster>().json_schema()).unwrap();
    let fan = &schema["oneOf"][1];
    assert_eq!((&fan["properties"]["kind"]["const"], &fan["required"]), (&json!("fan"), &json!(["kind"])));
    assert!(fan["properties"]["blades"].is_object() && fan["properties"]["version"].is_object());
    let table = reference_table(&Kit::kind());
    assert!(table.contains("| `main.(fan) blades` |") && table.contains("| `spares[].kind` |"), "{table}");
}
