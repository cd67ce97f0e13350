//! One of a vehicle's numbers, by its name, with the bounds that a search may move it between.

use std::collections::HashSet;

use hairpin_race::sim::Vehicle;
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_tuning::{Field, Kind, Tunable, closest, label_of, number};

/// A parameter that the search may change, and how far.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub(super) pointer: String,
    /// `None` is from half to double its present value.
    range: Option<[f32; 2]>,
    declared: [f32; 2],
}

fn parameters(kind: VehicleKind) -> Vec<(String, &'static Field)> {
    Vehicle::kind().leaves_of(&serde_json::json!({ "kind": kind }))
}

/// A field's label, after those of the groups that it is in.
pub fn label_at(pointer: &str, field: &Field) -> String {
    let groups = pointer.rsplit_once('/').map_or("", |(groups, _)| groups).split('/').skip(1).map(label_of);
    groups.chain([field.label()]).collect::<Vec<_>>().join(": ")
}

#[derive(Debug, thiserror::Error)]
pub enum BoundError {
    #[error("{name} is not a vehicle's number; did you mean {hint}?")]
    Unknown { name: String, hint: String },
    #[error("the bounds of {name} must be in order, and within {min} to {max}")]
    OutOfRange { name: String, min: f64, max: f64 },
}

impl Bound {
    /// The names of the parameters that can be searched for some kind of vehicle, such as `engine.peak_torque_nm`.
    pub fn names() -> Vec<String> {
        let mut names: Vec<_> = VehicleKind::ALL.iter().flat_map(|kind| Self::names_for(*kind)).collect();
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    pub fn names_for(kind: VehicleKind) -> Vec<String> {
        let numbers = parameters(kind).into_iter().filter(|(_, field)| matches!(field.kind, Kind::Number { .. }));
        numbers.map(|(pointer, _)| pointer[1..].replace('/', ".")).collect()
    }

    /// A parameter's name as the Vehicle panel has it, such as `Engine: Peak torque`.
    pub fn label(name: &str) -> String {
        let pointer = format!("/{}", name.replace('.', "/"));
        let field = VehicleKind::ALL.iter().flat_map(|kind| parameters(*kind)).find(|(known, _)| *known == pointer);
        field.map_or(name.into(), |(_, field)| label_at(&pointer, field))
    }

    pub fn new(name: &str, range: Option<[f32; 2]>) -> Result<Self, BoundError> {
        let pointer = format!("/{}", name.replace('.', "/"));
        let mut all = VehicleKind::ALL.iter().flat_map(|kind| parameters(*kind));
        let kind = all.find(|(known, _)| *known == pointer).map(|(_, field)| &field.kind);
        let Some(&Kind::Number { min, max }) = kind else {
            let names = Self::names();
            let hint = closest(name, names.iter().map(String::as_str)).unwrap_or("engine.peak_torque_nm");
            return Err(BoundError::Unknown { name: name.into(), hint: hint.into() });
        };
        let declared = [min as f32, max as f32];
        if range.is_some_and(|[low, high]| !(declared[0] <= low && low <= high && high <= declared[1])) {
            return Err(BoundError::OutOfRange { name: name.into(), min, max });
        }
        Ok(Self { pointer, range, declared })
    }

    /// One that may go anywhere in its declared range.
    pub fn whole(name: &str) -> Result<Self, BoundError> {
        Self::new(name, None).map(|bound| Self { range: Some(bound.declared), ..bound })
    }

    pub fn name(&self) -> String {
        self.pointer[1..].replace('/', ".")
    }

    /// With its ends where they are for this vehicle, however that is then changed. `None` if it has no such number.
    pub(super) fn fixed_for(&self, vehicle: &Vehicle) -> Option<Self> {
        let [low, _, high] = self.span(vehicle);
        vehicle.to_value().pointer(&self.pointer).map(|_| Self { range: Some([low, high]), ..self.clone() })
    }

    pub fn value_in(&self, vehicle: &Vehicle) -> f32 {
        vehicle.to_value().pointer(&self.pointer).and_then(|value| value.as_f64()).unwrap_or_default() as f32
    }

    /// The lowest value, the present one brought within the bounds, and the highest.
    pub(super) fn span(&self, vehicle: &Vehicle) -> [f32; 3] {
        let present = self.value_in(vehicle);
        let [half, double] = [0.5, 2.0].map(|scale| (present * scale).clamp(self.declared[0], self.declared[1]));
        let [low, high] = self.range.unwrap_or([half.min(double), half.max(double)]);
        [low, present.clamp(low, high), high]
    }

    pub fn set(&self, vehicle: &Vehicle, to: f32) -> Vehicle {
        let ([low, _, high], mut value) = (self.span(vehicle), vehicle.to_value());
        let short = format!("{to:.2e}").parse().unwrap_or(to).clamp(low, high);
        if let Some(slot) = value.pointer_mut(&self.pointer) {
            *slot = number(short);
        }
        Vehicle::from_value(&value)
    }
}
