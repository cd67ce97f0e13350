//! The contents of `cheats/ID.json`.

use std::collections::BTreeMap;

use hairpin_engine::tuning::{Kind, Tunable, closest, number};
use hairpin_engine::{choice, tunable};
use serde_json::json;

use crate::project::SettingsFile;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::formats::SETTINGS_1;
use hairpin_race::sim::vehicle::kinds::VehicleKind;

choice! {
    /// Whose field is changed.
    pub enum Subject { Settings = "settings", Vehicles = "vehicles", Players = "players" }
}

choice! {
    /// What is done with the value.
    pub enum Operation { Set = "set", Multiply = "multiply" }
}

tunable! {
    /// A change to one number or flag. A product is kept within the field's range.
    pub struct Change {
        /// The settings, every vehicle, or only the players' vehicles.
        of: Subject = Subject::Settings => Subject::kind(),
        /// The field, such as `chassis.mass_kg`. A vehicle of a kind that lacks it is left as it is.
        field: String = "physics.gravity_scale".into() => Kind::Text,
        /// For a flag, 1 is on and 0 is off.
        value: f32 = 1.0 => Kind::number(-100_000.0, 100_000.0),
        /// Whether the value replaces the field's own, or multiplies it.
        how: Operation = Operation::Set => Operation::kind(),
    }
}

tunable! {
    /// A cheat. Its id is its file's stem.
    pub struct Cheat {
        /// What it does, for the menu.
        description: String = String::new() => Kind::Text,
        /// The medals that unlock it, from lessons and time trials.
        medals: u32 = 0 => Kind::integer(0, 1000),
        /// The championships that must also have been won.
        championships: u32 = 0 => Kind::integer(0, 100),
        /// Swaps the track's left and right.
        mirrors_track: bool = false => Kind::Flag,
        /// Applied in order.
        changes: Vec<Change> = Vec::new() => Kind::list(Change::kind(), 0, Cheat::MOST_CHANGES),
    }
}

impl Subject {
    /// The fields that can be changed, such as `chassis.mass_kg`.
    pub fn fields(self, settings: &SettingsFile) -> Vec<String> {
        self.kinds(settings).into_keys().collect()
    }

    fn kinds(self, settings: &SettingsFile) -> BTreeMap<String, &'static Kind> {
        let of_kind = |kind: &VehicleKind| Vehicle::kind().leaves_of(&json!({ "kind": kind }));
        let leaves = if self == Self::Settings {
            SettingsFile::kind().leaves_of(&settings.to_value())
        } else {
            VehicleKind::ALL.iter().flat_map(of_kind).collect()
        };
        let plain = leaves
            .into_iter()
            .filter(|(_, field)| matches!(field.kind, Kind::Number { .. } | Kind::Integer { .. } | Kind::Flag));
        // A race's laps and items are not read from the settings that it runs with.
        plain
            .map(|(pointer, field)| (pointer[1..].replace('/', "."), &field.kind))
            .filter(|(name, _)| !name.starts_with("race."))
            .collect()
    }
}

impl Change {
    fn name(&self) -> String {
        self.field.trim().to_lowercase()
    }

    /// Which of its keys is wrong, and why.
    pub fn fault(&self, settings: &SettingsFile) -> Option<(&'static str, String)> {
        // A cheat from an earlier release may set a switch that is now always on.
        if self.of == Subject::Settings && SETTINGS_1.retired.contains(&self.name().as_str()) {
            return None;
        }
        let known = self.of.kinds(settings);
        let Some(kind) = known.get(&self.name()) else {
            let owner = Subject::ALL.iter().find(|other| other.kinds(settings).contains_key(&self.name()));
            let hint = match (owner, closest(&self.field, known.keys().map(String::as_str))) {
                (Some(owner), _) => format!("; it needs \"of\": {:?}", owner.word()),
                (None, Some(name)) => format!("; did you mean {name:?}?"),
                (None, None) => String::new(),
            };
            return Some((
                "field",
                format!("{:?} is not a number or a flag of the {}{hint}", self.field, self.of.word()),
            ));
        };
        let (min, max) = match **kind {
            Kind::Number { min, max } => (min as f32, max as f32),
            Kind::Integer { min, max } => (min as f32, max as f32),
            _ => (0.0, 1.0),
        };
        (self.how == Operation::Set && !(min..=max).contains(&self.value)).then(|| {
            let cause = format!(
                "{} is out of range for {}; use a value from {min} to {max}, or \"how\": \"multiply\"",
                self.value,
                self.name()
            );
            ("value", cause)
        })
    }
}

impl Cheat {
    pub const MOST_CHANGES: usize = 100;

    /// `tunable` with the changes to any of `subjects`, or `None` if there are none.
    pub fn changed<T: Tunable>(&self, tunable: &T, subjects: &[Subject]) -> Option<T> {
        let mut value = None;
        for change in self.changes.iter().filter(|change| subjects.contains(&change.of)) {
            let pointer = format!("/{}", change.name().replace('.', "/"));
            let Some(slot) = value.get_or_insert_with(|| tunable.to_value()).pointer_mut(&pointer) else { continue };
            let Some(old) = slot.as_f64().or(slot.as_bool().map(f64::from)) else { continue };
            let new = change.value * if change.how == Operation::Multiply { old as f32 } else { 1.0 };
            *slot = if slot.is_boolean() { (new != 0.0).into() } else { number(new) };
        }
        value.map(|value| T::from_value(&value))
    }
}
