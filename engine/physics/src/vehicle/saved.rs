//! A vehicle's state as a value.

use serde::{Deserialize, Serialize};

use super::{Vehicle, VehicleInput, VehicleState, WheelState, ffi};
use crate::Motion;
use crate::ground::{LastTriangle, Roads};

/// All but the body's motion, which a prop has too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedVehicle {
    parts: ffi::State,
    sticking: bool,
    last_triangles: [Option<LastTriangle<u64>>; 4],
    calm_steps: u32,
    input: VehicleInput,
    wheels: [WheelState; 4],
    steer: f32,
    rpm: f32,
    gear: i32,
}

impl Vehicle {
    pub fn save(&self, roads: &Roads) -> SavedVehicle {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            raw,
            params: _,
            model: _,
            spec: _,
            clearance: _,
            hull: _,
            sticking,
            last_triangles,
            calm_steps,
            input,
            state,
        } = *self;
        let VehicleState { motion: _, wheels, steer, rpm, gear } = state;
        let mut parts = ffi::State::default();
        // SAFETY: the vehicle is live.
        unsafe { ffi::hairpin_vehicle_save(raw, &mut parts) };
        let last_triangles = last_triangles.map(|last| last?.save(roads));
        SavedVehicle { parts, sticking, last_triangles, calm_steps, input, wheels, steer, rpm, gear }
    }

    pub fn restore(&mut self, motion: Motion, saved: &SavedVehicle, roads: &Roads) {
        let SavedVehicle { parts, sticking, last_triangles, calm_steps, input, wheels, steer, rpm, gear } = *saved;
        let is_usable = parts.is_usable() && steer.abs() <= 1.0 && wheels.iter().all(|wheel| wheel.load.is_finite());
        if !is_usable {
            return self.reset(motion);
        }
        // SAFETY: the vehicle is live, and the bridge keeps the gears within its arrays.
        unsafe { ffi::hairpin_vehicle_restore(self.raw, &parts) };
        self.sticking = sticking;
        self.last_triangles = last_triangles.map(|last| LastTriangle::restore(last?, roads));
        self.calm_steps = calm_steps;
        self.input = input;
        self.state = VehicleState { motion, wheels, steer, rpm, gear };
    }
}

impl ffi::State {
    /// Whether vehicle2 could have reached it. It marks a value that is not yet known with `f32::MAX`.
    fn is_usable(&self) -> bool {
        let is_moderate = |value: &f32| value.abs() < 1e6;
        let is_usable = |wheel: &ffi::WheelState| {
            [wheel.jounce_speed, wheel.spin_speed, wheel.corrected_spin_speed].iter().all(is_moderate)
                && [wheel.jounce, wheel.separation].iter().all(|value| is_moderate(value) || *value == f32::MAX)
        };
        self.wheels.iter().all(is_usable) && is_moderate(&self.engine_speed)
    }
}
