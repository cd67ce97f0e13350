//! A field that is left out means what the shipped game does, and what the schema says.

use std::fs;
use std::path::Path;

use hairpin::app::Options;
use hairpin::modes::{Career, Records};
use hairpin::project::SettingsFile;
use hairpin::project::{Lineup, Project, formats, settings_format, vehicle_format};
use hairpin::sim::Vehicle;
use hairpin::sim::person::Preset;
use hairpin::sim::surfaces::DIRT;
use hairpin_engine::tuning::{Format, Kind, Tunable, number};
use hairpin_lab::{Plan, Summary};
use hairpin_tests::fairness::on_a_stick;
use hairpin_tests::modes::{Player, verdict};
use hairpin_tests::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use tempfile::TempDir;

fn read<T: Tunable>(format: Format, text: &str) -> T {
    T::from_value(&format.parse(Path::new("the.json"), text).unwrap())
}

/// Any allowed value, with every field written.
fn any_value(kind: &Kind, dice: &mut Pcg32) -> Value {
    match kind {
        Kind::Number { min, max } => number(dice.random_range(*min..*max) as f32),
        Kind::Integer { min, max } => dice.random_range(*min..=*max).into(),
        Kind::Flag => dice.random::<bool>().into(),
        Kind::Text | Kind::Reference(_) | Kind::File(_) => format!("name {}", dice.random::<u8>()).into(),
        Kind::Member(_) => format!("name_{}", dice.random::<u8>()).into(),
        Kind::Table { built_in, added } => {
            let members = built_in.iter().map(|member| (member.key, &member.kind)).chain([("own", &added.kind)]);
            members.map(|(key, kind)| (key, any_value(kind, dice))).collect()
        }
        Kind::Choice(words) => words[dice.random_range(0..words.len())].into(),
        Kind::Colour => format!("#{:06x}", dice.random_range(0..1 << 24)).into(),
        Kind::Curve { x, y, .. } => json!([[number(x.min), number(y.max)], [number(x.max), number(y.min)]]),
        Kind::List { item, min, max } => (0..(*min + 2).min(*max)).map(|_| any_value(item, dice)).collect(),
        Kind::Struct(_) | Kind::Union(_) => {
            let tag = kind.fields().first().map(|first| (first.key, any_value(&first.kind, dice)));
            let mut value: Value = tag.into_iter().collect();
            for field in kind.fields_of(&value).iter().skip(1) {
                value[field.key] = any_value(&field.kind, dice);
            }
            value
        }
    }
}

/// What a schema says a value is when it is left out.
fn documented_default(schema: &Value) -> Value {
    match schema["properties"].as_object() {
        Some(fields) => fields.iter().map(|(key, field)| (key, documented_default(field))).collect(),
        None => schema.get("default").unwrap_or_else(|| panic!("no default is stated in {schema}")).clone(),
    }
}

/// `value` with some fields left out, and `value` with the schema's defaults for those.
fn thinned(value: &Value, schema: &Value, share: f64, dice: &mut Pcg32) -> (Value, Value) {
    let cases = schema["oneOf"].as_array();
    let own_case = cases.and_then(|all| all.iter().find(|case| case["properties"]["kind"]["const"] == value["kind"]));
    let schema = own_case.unwrap_or(schema);
    match value {
        Value::Object(fields) => {
            let (mut sparse, mut full) = (json!({}), json!({}));
            for (key, own) in fields {
                let declared = schema["properties"].get(key);
                let field = declared.unwrap_or(&schema["additionalProperties"]);
                // A union's tag and an added member are not defaults for anything.
                if declared.is_some() && field.get("const").is_none() && dice.random_bool(share) {
                    full[key] = documented_default(field);
                } else {
                    (sparse[key], full[key]) = thinned(own, field, share, dice);
                }
            }
            (sparse, full)
        }
        Value::Array(rows) => {
            let (sparse, full): (Vec<_>, Vec<_>) =
                rows.iter().map(|row| thinned(row, &schema["items"], share, dice)).unzip();
            (sparse.into(), full.into())
        }
        _ => (value.clone(), value.clone()),
    }
}

#[test]
fn leaving_out_any_fields_equals_writing_their_documented_defaults() {
    let own = [
        Format::single::<Options>("options"),
        Format::single::<Career>("progress"),
        Format::single::<Records>("records"),
    ];
    let mut dice = Pcg32::seed_from_u64(0);
    for format in formats().into_iter().chain(own) {
        let schema = serde_json::from_str(&format.json_schema()).unwrap();
        for case in 0..60 {
            let value = any_value(&format.kind, &mut dice);
            let (mut sparse, full) = thinned(&value, &schema, [0.1, 0.5, 0.9][case % 3], &mut dice);
            if case % 2 == 0 {
                sparse["version"] = format.version().into();
            }
            assert_eq!(format.parse(Path::new(""), &sparse.to_string()), Ok(full), "{}: {sparse}", format.name);
        }
    }
}

#[test]
fn a_partly_written_surface_keeps_its_own_grip() {
    let settings: SettingsFile = read(settings_format(), r#"{ "surfaces": { "dirt": { "drag_per_s": 0.05 } } }"#);
    assert_eq!((settings.surfaces.of(DIRT).grip, settings.surfaces.of(DIRT).drag_per_s), (0.74, 0.05));
    assert!(hairpin::project::parameter_reference().contains("| `surfaces.dirt.grip` |  | 0.05 to 2 | `0.74` |"));
}

#[test]
fn empty_files_are_the_shipped_game() {
    let project = shipped();
    let mut settings = SettingsFile::clone(project.settings());
    settings.ai.iter_mut().for_each(|rival| rival.vehicle.clear());
    for text in ["{}", r#"{ "version": 1 }"#] {
        assert_eq!(read::<SettingsFile>(settings_format(), text), settings);
    }
    assert_eq!(*project.modes(), Default::default());
    let (new, kestrel) =
        (read::<Vehicle>(vehicle_format(), "{}"), Vehicle::clone(project.vehicle("kestrel").unwrap().1));
    // A drift's other fields count only once it is switched on.
    assert_eq!(new.drift.starts_with, kestrel.drift.starts_with);
    let Vehicle { description, drift, looks, sound, .. } = new.clone();
    assert_eq!(new, Vehicle { description, drift, looks, sound, ..kestrel });
}

#[test]
fn the_ai_has_all_its_skills_whatever_the_age_of_the_settings() {
    let first_release = SettingsFile::from_value(&settings_format().load(&fixture("1/data/settings.json")).unwrap());
    let switched_off =
        r#""ai_driving": { "Finds_By_Rays": false, "finishes_turns": false, "slide_catching_share": 0 }"#;
    let saved = [format!("{{ {switched_off} }}"), format!("{{ \"version\": 1, {switched_off} }}")];
    for settings in saved.map(|text| read::<SettingsFile>(settings_format(), &text)).into_iter().chain([first_release])
    {
        let ai = &settings.ai_driving;
        assert_eq!([ai.slide_catching_share, ai.pedal_metering_share, ai.steering_lag_s], [1.0, 1.0, 0.06]);
    }
}

/// The shipped tracks and lessons, with settings and one car that are both `{}`.
fn minimal_game() -> TempDir {
    let data = scratch_data();
    for folder in ["vehicles", "series"] {
        fs::remove_dir_all(data.path().join(folder)).unwrap();
    }
    fs::create_dir(data.path().join("vehicles")).unwrap();
    fs::write(data.path().join("vehicles/kestrel.json"), "{}").unwrap();
    fs::write(data.path().join("settings.json"), "{}").unwrap();
    data
}

#[test]
fn a_minimal_game_gives_a_novice_a_fight() {
    let data = minimal_game();
    let mut plan = Plan::new(&Project::open(data.path()), &Lineup::default(), &plain_track_ids(), 8, [0.5; 2]).unwrap();
    plan.person = Some(on_a_stick(Preset::Novice));
    assert_eq!(plan.setups[0].roster.len(), 8);
    let summary = Summary::of(&plan.run(&Default::default()).unwrap().outcomes);
    let [near, last] = ["near_fraction", "last_fraction"].map(|key| summary.measure(key).mean);
    assert!(near > 0.85 && last < 0.5, "{summary:?}");
}

#[test]
fn an_empty_car_passes_the_lessons_of_the_kick_and_the_slipstream_and_one_of_version_1_is_lent_those_moves() {
    let data = minimal_game();
    for (text, missing_moves) in [("{}", 0), (r#"{ "version": 1 }"#, 3)] {
        fs::write(data.path().join("vehicles/kestrel.json"), text).unwrap();
        for id in ["3-kick", "5-slipstream"] {
            let mut player = Player { project: Project::open(data.path()), ..Player::new(1.0) };
            player.project.edit(
                "test",
                &hairpin::project::lesson_file(id),
                |lesson: &mut hairpin::modes::school::Lesson| {
                    lesson.vehicle = "kestrel".into();
                },
            );
            player.project.refresh();
            let passes = (0..3).any(|seed| verdict(&player.take_lesson(id, Preset::Average, seed)).is_passed);
            assert!(passes, "{id} in {text}");
            assert_eq!(player.project.vehicle("kestrel").unwrap().1.missing_moves().len(), missing_moves);
        }
    }
}
