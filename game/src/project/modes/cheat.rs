//! The contents of `cheats/ID.json`.

use hairpin_engine::tuning::{Kind, Tunable, closest, number};
use hairpin_engine::{choice, tunable};
use serde_json::json;

use crate::sim::kinds::VehicleKind;
use crate::sim::{Settings, Vehicle};

choice! {
    /// Whose field is changed.
    pub enum Subject { Settings = "settings", Vehicles = "vehicles", Players = "players" }
}

choice! {
    /// What is done with the value.
    pub enum Operation { Set = "set", Multiply = "multiply" }
}

tunable! {
    /// A change to one number or flag. The result is kept within the field's range.
    pub struct Change {
        /// The settings, every vehicle, or only the players' vehicles.
        of: Subject = Subject::Vehicles => Subject::kind(),
        /// The field, as this page names it. A vehicle of a kind that lacks it is left as it is.
        field: String = "chassis.mass_kg".into() => Kind::Text,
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
    pub(crate) fn fields(self) -> Vec<String> {
        let of_kind = |kind: &VehicleKind| Vehicle::kind().leaves_of(&json!({ "kind": kind }));
        let leaves = if self == Self::Settings {
            Settings::kind().leaves()
        } else {
            VehicleKind::ALL.iter().flat_map(of_kind).collect()
        };
        let plain = leaves
            .into_iter()
            .filter(|(_, field)| matches!(field.kind, Kind::Number { .. } | Kind::Integer { .. } | Kind::Flag));
        // A race's laps are not read from the settings that it runs with.
        let mut names: Vec<_> =
            plain.map(|(pointer, _)| pointer[1..].replace('/', ".")).filter(|name| name != "race.laps").collect();
        names.sort();
        names.dedup();
        names
    }
}

impl Change {
    fn name(&self) -> String {
        self.field.trim().to_lowercase()
    }

    /// Why it would do nothing.
    pub(crate) fn fault(&self) -> Option<String> {
        let known = self.of.fields();
        let hint =
            || closest(&self.field, known.iter().map(String::as_str)).map(|name| format!("; did you mean {name:?}?"));
        (!known.contains(&self.name())).then(|| {
            format!(
                "{:?} is not a number or a flag of the {}{}",
                self.field,
                self.of.word(),
                hint().unwrap_or_default()
            )
        })
    }
}

impl Cheat {
    pub(crate) const MOST_CHANGES: usize = 100;

    /// `tunable` with the changes to any of `subjects`, or `None` if there are none.
    pub(crate) fn changed<T: Tunable>(&self, tunable: &T, subjects: &[Subject]) -> Option<T> {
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
