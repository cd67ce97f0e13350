//! The air brake: flaps that swing the nose in, pull the whole car toward the steering, and cost speed.

use glam::{FloatExt, Vec3};
use hairpin_physics::Motion;
use hairpin_physics::clock::TICK;
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use super::slide::Slide;

tunable! {
    /// The flaps that pull the car round a hairpin.
    pub struct AirBrake {
        /// Sideways pull toward the steering, on top of the tyres' grip. This is what tightens the path.
        side_force_mps2: f32 = 14.0 => Kind::number(0.0, 40.0),
        /// How hard the flaps can swing the nose round.
        yaw_radps2: f32 = 14.0 => Kind::number(0.0, 40.0),
        /// How far the nose is swung inside the path at full steering.
        slide_deg: f32 = 26.0 => Kind::number(0.0, 45.0),
        /// Below 1, a little steering already swings the nose far. Above 1, only hard steering does.
        slide_response: f32 = 0.9 => Kind::number(0.3, 3.0),
        /// How long a held slide takes to narrow when the steering eases, so that it does not wag with a tapped key.
        slide_easing_s: f32 = 0.35 => Kind::number(0.02, 1.0),
        /// How far the flaps take the turning over from the tyres. At 1 the stick sets the angle and the path.
        hold_share: f32 = 1.0 => Kind::number(0.0, 1.0),
        /// Share of the speed that a held slide would scrub off, and that the throttle keeps.
        speed_kept_share: f32 = 0.8 => Kind::number(0.0, 1.0),
        /// Share of the speed lost each second.
        drag_per_s: f32 = 0.27  => Kind::number(0.0, 1.5),
        /// Multiplies the tyres' grip. Below 1 the car floats more.
        grip_share: f32 = 0.92 => Kind::number(0.3, 1.3),
        /// Time for the flaps to open.
        ramp_in_s: f32 = 0.18 => Kind::number(0.02, 1.0),
        /// Time for the flaps to close.
        ramp_out_s: f32 = 0.25 => Kind::number(0.02, 1.5),
        /// Below this speed there is too little air, and the pull fades.
        full_effect_speed_mps: f32 = 16.0 => Kind::number(3.0, 50.0),
    }
}

impl AirBrake {
    /// How open the flaps are, from 0 to 1, one tick after they were `open`.
    pub(super) fn ramp(&self, open: f32, is_held: bool) -> f32 {
        (open + TICK / if is_held { self.ramp_in_s } else { -self.ramp_out_s }).clamp(0.0, 1.0)
    }

    /// The steering that a held slide goes by, one tick after it was `before`. It follows at once, unless it is easing.
    pub(super) fn ease(&self, before: f32, steer: f32) -> f32 {
        let is_easing = before * steer >= 0.0 && steer.abs() < before.abs();
        if is_easing { before.lerp(steer, TICK / self.slide_easing_s) } else { steer }
    }

    /// The share of the full effect that the air gives at this speed.
    pub fn bite(&self, forward_speed: f32) -> f32 {
        (forward_speed / self.full_effect_speed_mps).clamp(0.0, 1.0).powi(2)
    }

    /// The car's acceleration with the flaps fully open.
    pub(super) fn pull(&self, motion: &Motion, steer: f32) -> Vec3 {
        // At a right angle to the path, not to the body, so that it turns the car without speeding it up.
        let toward_right = motion.velocity.cross(motion.pose.up()).normalize_or_zero();
        toward_right * steer * self.side_force_mps2 * self.bite(motion.forward_speed())
            - motion.velocity * self.drag_per_s
    }

    /// The slide that this steering asks for, in radians.
    pub(super) fn slide_angle(&self, steer: f32) -> f32 {
        self.slide_deg.to_radians() * steer.abs().powf(self.slide_response).copysign(steer)
    }

    /// The yaw acceleration to the right with the flaps fully open. It holds a slide, so it cannot start a spin.
    pub(super) fn yaw(&self, motion: &Motion, steer: f32, slide: Slide, spring: f32) -> f32 {
        let correction = slide.correction(self.slide_angle(steer), spring);
        correction.clamp(-self.yaw_radps2, self.yaw_radps2) * self.bite(motion.forward_speed())
    }
}
