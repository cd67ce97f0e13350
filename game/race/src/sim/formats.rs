//! The formats of the documents that make up a race, and how those of earlier releases are read.

use hairpin_tuning::{Format, Migration, fill_missing, find_field, same_name, take_field};
use serde_json::{Map, Value, json};

use super::extras::Extras;
use super::track::Layout;
use super::track::theme::ThemeSpec;
use super::vehicle::kinds::VehicleKind;
use super::{Settings, Vehicle};

pub const VEHICLES: &str = "vehicles";
pub const TRACKS: &str = "tracks";
pub const THEMES: &str = "themes";
pub const ITEMS: &str = "items";

pub fn item_format() -> Format {
    Format::in_folder::<super::items::Item>("item", ITEMS)
}

pub fn vehicle_format() -> Format {
    Format { migrations: &[VEHICLE_1], ..Format::in_folder::<Vehicle>("vehicle", VEHICLES) }
}

pub fn track_format() -> Format {
    Format { migrations: &[TRACK_1], ..Format::in_folder::<Layout>("track", TRACKS) }
}

const TRACK_1: Migration = Migration { retired: &[], change: keep_boxes };

/// In version 1 a placed model was met as a box, and laps were driven round that.
fn keep_boxes(track: &mut Map<String, Value>) {
    let scenery =
        track.iter_mut().filter(|(key, _)| same_name(key, "scenery")).filter_map(|(_, list)| list.as_array_mut());
    for placed in scenery.flatten().filter_map(Value::as_object_mut) {
        if find_field(placed, "kind").and_then(Value::as_str).is_some_and(|kind| same_name(kind, "model")) {
            fill_missing(placed, &json!({ "collides_as": "box" }));
        }
    }
}

pub fn theme_format() -> Format {
    Format::in_folder::<ThemeSpec>("theme", THEMES)
}

pub(crate) fn extras_format() -> Format {
    Format::single::<Extras>("extras")
}

/// The settings as a replay holds them.
pub(crate) fn carried_settings_format() -> Format {
    Format { migrations: &[CARRIED_SETTINGS_1], ..Format::single::<Settings>("settings") }
}

/// A replay once held the whole of `settings.json`.
const CARRIED_SETTINGS_1: Migration = Migration {
    retired: SETTINGS_1.retired,
    change: |fields| {
        (SETTINGS_1.change)(fields);
        for key in ["race", "players", "camera", "people", "menu_music"] {
            take_field(fields, key);
        }
    },
};

pub const SETTINGS_1: Migration = Migration {
    retired: &["ai_driving.finishes_turns", "ai_driving.finds_by_rays"],
    change: |fields| {
        keep_tuned_walls(fields);
        switch_on_driving_skills(fields);
    },
};

const VEHICLE_1: Migration = Migration {
    retired: &[],
    change: |fields| {
        keep_turned_model(fields);
        keep_tuned_handling(fields);
    },
};

/// Version 1 took no hints. A model that its designer turned round by hand would drive backward if one turned it again.
fn keep_turned_model(vehicle: &mut Map<String, Value>) {
    if find_field(vehicle, "looks.model_turn_deg").and_then(Value::as_f64).is_some_and(|turn| turn.abs() > 45.0) {
        fill_missing(vehicle, &json!({ "looks": { "model_takes_hints": false } }));
    }
}

/// A designer tuned the vehicle with the defaults of the time, so those are written in.
fn keep_tuned_handling(vehicle: &mut Map<String, Value>) {
    let kind = find_field(vehicle, "kind").and_then(Value::as_str).and_then(|word| word.parse().ok());
    fill_missing(vehicle, &vehicle_1_defaults(kind.unwrap_or(VehicleKind::Car)));
}

/// Walls that a designer wrote go on costing what they did, so that laps and their records stay as they were.
fn keep_tuned_walls(settings: &mut Map<String, Value>) {
    if find_field(settings, "walls").is_some() {
        fill_missing(settings, &json!({ "walls": walls_1_defaults() }));
    }
}

/// In version 1 these were 0, which is off, unless a file said otherwise. A save could write that 0 into the file.
fn switch_on_driving_skills(settings: &mut Map<String, Value>) {
    const SKILLS: [&str; 8] = [
        "ai_driving.steering_lag_s",
        "ai_driving.dodging_lag_s",
        "ai_driving.pedal_lag_s",
        "ai_driving.slide_catching_share",
        "ai_driving.pedal_metering_share",
        "ai_driving.overtaking.caution_s",
        "ai_driving.overtaking.wariness_s",
        "ai_driving.overtaking.crowding_share",
    ];
    for path in SKILLS {
        if find_field(settings, path).and_then(Value::as_f64) == Some(0.0) {
            take_field(settings, path);
        }
    }
}

/// The defaults that a vehicle had in version 1, where they are no longer the same.
pub fn vehicle_1_defaults(kind: VehicleKind) -> Value {
    let mut defaults = json!({ "kick": { "push_mps2": 0 }, "slipstream": { "pull_mps2": 0 } });
    if kind == VehicleKind::Car {
        defaults["air_brake"] = json!({ "slide_deg": 17, "slide_response": 2, "hold_share": 0, "speed_kept_share": 0 });
        defaults["drift"] =
            json!({ "grip_share": 1, "speed_kept_share": 0.9, "end_steer_share": 0.2, "end_delay_s": 0.4 });
    }
    defaults
}

/// The defaults of the walls in version 1 of the settings.
pub fn walls_1_defaults() -> Value {
    let wall = |scrub_share: f64, scrape_per_s: f64, bounce_share: f64| {
        json!({
            "scrub_share": scrub_share,
            "scrape_per_s": scrape_per_s,
            "bounce_share": bounce_share,
            "graze_deg": 12,
            "turning_cost": 0,
            "power_loss_share": 0,
            "power_hold_s": 0,
            "power_return_s": 8,
        })
    };
    json!({ "solid": wall(0.22, 0.3, 0.12), "tyres": wall(0.7, 0.6, 0.02) })
}
