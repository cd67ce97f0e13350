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
    pub fn limited(self) -> Self {
        let within = |value: f32, min: f32| if value.is_nan() { 0.0 } else { value.clamp(min, 1.0) };
        Self {
            steer: within(self.steer, -1.0),
            throttle: within(self.throttle, 0.0),
            brake: within(self.brake, 0.0),
            ..self
        }
    }
}

/// Controls in five bytes, or the lack of any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedControls {
    steer: [u8; 2],
    pedals: [u8; 2],
    /// From the lowest bit: whether there are controls, the handbrake, the air brake and the reset.
    switches: u8,
}

impl PackedControls {
    pub fn of(controls: Option<Controls>) -> Self {
        let Some(Controls { steer, throttle, brake, handbrake, air_brake, reset }) = controls else {
            return Self::default();
        };
        Self {
            steer: ((steer * 32767.0).round() as i16).to_le_bytes(),
            pedals: [throttle, brake].map(|pedal| (pedal * 255.0).round() as u8),
            switches: 1 | u8::from(handbrake) << 1 | u8::from(air_brake) << 2 | u8::from(reset) << 3,
        }
    }

    pub fn controls(self) -> Option<Controls> {
        let [is_present, handbrake, air_brake, reset] = [0, 1, 2, 3].map(|bit| self.switches >> bit & 1 == 1);
        let [throttle, brake] = self.pedals.map(|pedal| f32::from(pedal) / 255.0);
        let steer = f32::from(i16::from_le_bytes(self.steer)) / 32767.0;
        is_present.then(|| Controls { steer, throttle, brake, handbrake, air_brake, reset }.limited())
    }
}
