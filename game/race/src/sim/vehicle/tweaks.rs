//! Changes to one number of a vehicle, which a race's rules make for a while.

use std::sync::LazyLock;

use hairpin_tuning::{Kind, Tunable, number};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Vehicle;
use super::kinds::VehicleKind;

/// The most that one car may have at once.
pub const MOST_TWEAKS: usize = 8;

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let leaves = VehicleKind::ALL.iter().flat_map(|kind| Vehicle::kind().leaves_of(&json!({ "kind": kind })));
    let numbers = leaves.filter(|(_, field)| matches!(field.kind, Kind::Number { .. }));
    let mut names: Vec<_> = numbers.map(|(pointer, _)| pointer[1..].replace('/', ".")).collect();
    names.sort();
    names.dedup();
    names
});

/// One of the numbers that a vehicle of some kind has. It is small, so that it can be sent many times a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VehicleField(u16);

impl VehicleField {
    /// Such as `engine.peak_torque_nm`.
    pub fn names() -> &'static [String] {
        &NAMES
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().position(|known| known == name).map(|index| Self(index as u16))
    }

    pub fn name(self) -> &'static str {
        NAMES.get(usize::from(self.0)).map_or("", String::as_str)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tweak {
    pub field: VehicleField,
    /// Multiplies the field.
    pub scale: f32,
}

impl Vehicle {
    /// Each product is kept within its field's range. A field that this kind of vehicle lacks is passed over.
    pub fn tweaked(&self, tweaks: &[Tweak]) -> Self {
        let mut value = self.to_value();
        for Tweak { field, scale } in tweaks {
            if let Some(slot) = value.pointer_mut(&format!("/{}", field.name().replace('.', "/")))
                && let Some(usual) = slot.as_f64()
            {
                *slot = number(usual as f32 * scale);
            }
        }
        Self::from_value(&value)
    }
}
