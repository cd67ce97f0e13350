//! The one way that anything drives a car.

use serde::{Deserialize, Serialize};

/// What a driver does during one tick. Pads, keys and the AI all produce these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From -1 (left) to 1 (right).
    pub steer: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1. Held at a standstill, it reverses.
    pub brake: f32,
    pub handbrake: bool,
    pub air_brake: bool,
    /// Asks to be put back on the road.
    pub reset: bool,
}

impl Controls {
    /// With every value in its range, and anything that is not a number at rest.
    pub(crate) fn limited(self) -> Self {
        let within = |value: f32, min: f32| if value.is_nan() { 0.0 } else { value.clamp(min, 1.0) };
        Self {
            steer: within(self.steer, -1.0),
            throttle: within(self.throttle, 0.0),
            brake: within(self.brake, 0.0),
            ..self
        }
    }
}
