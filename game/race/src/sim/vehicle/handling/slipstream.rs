//! Slipstream: the tow that builds behind another car.

use hairpin_physics::Motion;
use hairpin_physics::clock::TICK;
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

tunable! {
    /// The tow that builds behind another car.
    pub struct Slipstream {
        /// How hard a full slipstream pulls, with the throttle down. With 0 the car gets none.
        pull_mps2: f32 = 2.0 => Kind::number(0.0, 10.0),
        /// How far the slipstream reaches behind a car.
        length_m: f32 = 32.0 => Kind::number(5.0, 80.0),
        /// How wide the slipstream is.
        width_m: f32 = 4.5 => Kind::number(1.0, 12.0),
        /// Below this speed there is no slipstream.
        min_speed_mps: f32 = 28.0 => Kind::number(5.0, 70.0),
        /// Time in the slipstream for it to build in full.
        build_s: f32 = 1.2 => Kind::number(0.1, 5.0),
        /// Time for it to fade after pulling out, which is what carries a car past.
        fade_s: f32 = 2.0 => Kind::number(0.1, 5.0),
    }
}

impl Slipstream {
    pub(crate) fn can_build(&self, own: &Motion) -> bool {
        self.pull_mps2 > 0.0 && own.forward_speed() > self.min_speed_mps
    }

    /// Whether a car is in the wake of another.
    pub(crate) fn is_behind(&self, own: &Motion, other: &Motion) -> bool {
        let offset = other.pose.position - own.pose.position;
        if offset.length_squared() > self.length_m * self.length_m || other.velocity.length() < self.min_speed_mps {
            return false;
        }
        // Round a bend, the line from one car to the next lies between their two headings.
        let way = (own.velocity.normalize_or_zero() + other.velocity.normalize_or_zero()).normalize_or_zero();
        let ahead = offset.dot(way);
        ahead > 0.0 && (offset - way * ahead).length() < self.width_m / 2.0
    }

    /// How far it has built, from 0 to 1, one tick after it was at `level`.
    pub(super) fn ramp(&self, level: f32, is_in_wake: bool) -> f32 {
        (level + TICK / if is_in_wake { self.build_s } else { -self.fade_s }).clamp(0.0, 1.0)
    }
}
