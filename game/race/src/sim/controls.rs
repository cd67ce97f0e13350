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
    /// Uses the car's item, as it goes down.
    pub item: bool,
}

impl Controls {
    /// The buttons, from the lowest bit. Replays store these bits, so a new button goes at the end.
    fn buttons_mut(&mut self) -> [&mut bool; 4] {
        [&mut self.handbrake, &mut self.air_brake, &mut self.reset, &mut self.item]
    }

    /// A bit for each button that is down.
    pub(crate) fn buttons(mut self) -> u8 {
        self.buttons_mut().into_iter().enumerate().map(|(bit, is_down)| u8::from(*is_down) << bit).sum()
    }

    /// Controls at rest, but for some [`buttons`](Self::buttons).
    pub(crate) fn pressing(buttons: u8) -> Self {
        let mut controls = Self::default();
        for (bit, is_down) in controls.buttons_mut().into_iter().enumerate() {
            *is_down = buttons >> bit & 1 == 1;
        }
        controls
    }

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
    /// The lowest bit says whether there are controls, and the rest are their buttons.
    switches: u8,
}

impl PackedControls {
    pub fn of(controls: Option<Controls>) -> Self {
        let Some(controls @ Controls { steer, throttle, brake, .. }) = controls else {
            return Self::default();
        };
        Self {
            steer: ((steer * 32767.0).round() as i16).to_le_bytes(),
            pedals: [throttle, brake].map(|pedal| (pedal * 255.0).round() as u8),
            switches: 1 | controls.buttons() << 1,
        }
    }

    pub fn controls(self) -> Option<Controls> {
        let is_present = self.switches & 1 == 1;
        let [throttle, brake] = self.pedals.map(|pedal| f32::from(pedal) / 255.0);
        let steer = f32::from(i16::from_le_bytes(self.steer)) / 32767.0;
        is_present.then(|| Controls { steer, throttle, brake, ..Controls::pressing(self.switches >> 1) }.limited())
    }
}
