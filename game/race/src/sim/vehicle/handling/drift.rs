//! Drift: a slide that starts on a button, and goes on for as long as the driver steers into it.

use glam::FloatExt;
use hairpin_physics::clock::TICK;
use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};
use serde::{Deserialize, Serialize};

use crate::sim::Controls;

choice! {
    /// The button that starts a drift.
    pub enum DriftStart { Never = "never", Handbrake = "handbrake", AirBrake = "air_brake", Either = "either" }
}

tunable! {
    /// A long slide that the stick holds.
    pub struct Drift {
        /// The button that starts a drift, together with the steering. With never, the car does not drift.
        starts_with: DriftStart = DriftStart::Never => DriftStart::kind(),
        /// The steering that a drift needs to start.
        start_steer_share: f32 = 0.4 => Kind::number(0.1, 1.0),
        /// A drift neither starts nor goes on below this speed.
        min_speed_mps: f32 = 12.0 => Kind::number(5.0, 40.0),
        /// The drift's angle with little steering.
        min_angle_deg: f32 = 27.0 => Kind::number(5.0, 60.0),
        /// The drift's angle at full steering.
        max_angle_deg: f32 = 36.0 => Kind::number(5.0, 60.0),
        /// Multiplies the cornering grip in a drift. More turns tighter.
        grip_share: f32 = 1.1 => Kind::number(0.3, 1.6),
        /// Share of the speed that a drift would scrub off, and that the throttle keeps.
        speed_kept_share: f32 = 0.95 => Kind::number(0.0, 1.0),
        /// A drift ends once the steering has been under this.
        end_steer_share: f32 = 0.35 => Kind::number(0.0, 0.9),
        /// For how long it must be under that, so that a tapped key holds a drift. Opposite lock ends it sooner.
        end_delay_s: f32 = 0.3 => Kind::number(0.0, 1.5),
    }
}

/// The time to come on, and to fade.
const RAMP_S: f32 = 0.15;
/// The angle follows the steering this slowly, so that it does not wag with a tapped key.
const STEER_LAG_S: f32 = 0.35;
/// Full opposite lock ends a drift this many times sooner than a centred stick.
const OPPOSITE_LOCK_HASTE: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct DriftState {
    is_on: bool,
    /// 1 with the nose to the right, and -1 to the left.
    side: f32,
    /// The steering into the drift, smoothed.
    steer: f32,
    /// For how long the driver has not been steering into it.
    ending_s: f32,
}

impl DriftState {
    pub fn side(&self) -> Option<f32> {
        self.is_on.then_some(self.side)
    }

    pub fn end(&mut self) {
        self.is_on = false;
    }

    /// How far the drift has come on, from 0 to 1, one tick after it was at `level`.
    pub fn step(&mut self, drift: &Drift, level: f32, controls: Controls, speed: f32) -> f32 {
        let is_pressed = (drift.starts_with_handbrake() && controls.handbrake)
            || (drift.starts_with_air_brake() && controls.air_brake);
        if is_pressed && !self.is_on && controls.steer.abs() >= drift.start_steer_share {
            *self = Self { is_on: true, side: controls.steer.signum(), steer: controls.steer.abs(), ending_s: 0.0 };
        }
        if self.is_on {
            let inward = controls.steer * self.side;
            self.steer = self.steer.lerp(inward.max(0.0), TICK / STEER_LAG_S);
            let haste = 1.0.lerp(OPPOSITE_LOCK_HASTE, (-inward).max(0.0));
            self.ending_s = if inward <= drift.end_steer_share { self.ending_s + TICK * haste } else { 0.0 };
            let is_allowed = speed >= drift.min_speed_mps && drift.starts_with != DriftStart::Never;
            self.is_on = is_allowed && self.ending_s <= drift.end_delay_s;
        }
        (level + TICK / if self.is_on { RAMP_S } else { -RAMP_S }).clamp(0.0, 1.0)
    }

    /// The slide that it holds, in radians.
    pub fn angle(&self, drift: &Drift) -> f32 {
        self.side * drift.min_angle_deg.lerp(drift.max_angle_deg, self.steer).to_radians()
    }
}

impl Drift {
    pub(crate) fn starts_with_air_brake(&self) -> bool {
        matches!(self.starts_with, DriftStart::AirBrake | DriftStart::Either)
    }
    pub(crate) fn starts_with_handbrake(&self) -> bool {
        matches!(self.starts_with, DriftStart::Handbrake | DriftStart::Either)
    }
}
