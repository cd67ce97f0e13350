//! The help that makes a car forgiving.

use glam::Vec3;
use hairpin_physics::clock::TICK;
use hairpin_physics::{Motion, VehicleState};
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use super::slide::Slide;

tunable! {
    /// The help that keeps a car forgiving.
    pub struct Assists {
        /// How far the tail may slide before the assists catch it.
        free_slide_deg: f32 = 7.0 => Kind::number(0.0, 45.0),
        /// How firmly a larger slide is turned back.
        stability_share: f32 = 0.6 => Kind::number(0.0, 1.0),
        /// Share of a larger slide that the front wheels steer into by themselves.
        counter_steer_share: f32 = 0.5 => Kind::number(0.0, 1.0),
        /// Share of the throttle that is taken away while the wheels spin.
        traction_control_share: f32 = 0.85 => Kind::number(0.0, 1.0),
        /// How quickly the car levels itself in the air.
        air_levelling_per_s: f32 = 6.0 => Kind::number(0.0, 15.0),
        /// How quickly the assists and the air brake bring a slide to the angle that they want.
        slide_spring_per_s: f32 = 9.0 => Kind::number(2.0, 20.0),
        /// How far the nose may swing in a second, into or out of a drift or a slide that the air brake holds.
        swing_radps: f32 = 1.8 => Kind::number(0.3, 6.0),
        /// How much further the tail may slide while the handbrake is on.
        handbrake_slide_deg: f32 = 35.0 => Kind::number(0.0, 90.0),
        /// The hardest that a slide is turned back.
        max_stability_radps2: f32 = 20.0 => Kind::number(0.0, 60.0),
        /// Wheelspin that traction control leaves alone, as a share of the tyre's peak.
        free_spin_share: f32 = 0.55 => Kind::number(0.0, 3.0),
        /// How long traction control takes to act, and to let go.
        traction_lag_s: f32 = 0.05 => Kind::number(0.01, 0.5),
    }
}

const MAX_LEVELLING_RADPS2: f32 = 25.0;

impl Assists {
    fn allowed_slide(&self, slide: Slide, handbrake: bool) -> f32 {
        let limit = (self.free_slide_deg + if handbrake { self.handbrake_slide_deg } else { 0.0 }).to_radians();
        slide.angle.clamp(-limit, limit)
    }

    /// The yaw acceleration to the right that catches a slide.
    pub(super) fn stability(&self, slide: Slide, handbrake: bool) -> f32 {
        let allowed = self.allowed_slide(slide, handbrake);
        // Within the free slide, a little damping remains, so that a flick of the keys does not set the tail wagging.
        let weight = (0.25 + (slide.angle - allowed).abs() * 10.0).min(1.0);
        let correction = slide.correction(allowed, self.slide_spring_per_s) * weight;
        correction.clamp(-self.max_stability_radps2, self.max_stability_radps2) * self.stability_share
    }

    /// Radians to the right that the front wheels add.
    pub(super) fn counter_steer(&self, slide: Slide) -> f32 {
        (self.allowed_slide(slide, false) - slide.angle) * self.counter_steer_share
    }

    /// The share of the throttle that gets through, one tick after it was `through`.
    pub(super) fn traction(&self, through: f32, state: &VehicleState, peak_spin: f32) -> f32 {
        let direction = state.gear.signum() as f32;
        let [a, b, c, d] = state.wheels.map(|wheel| wheel.spin_slip * direction / peak_spin);
        let excess = ((a + b).max(c + d) / 2.0 - self.free_spin_share).clamp(0.0, 1.0);
        through + (1.0 - excess * self.traction_control_share - through) * TICK / self.traction_lag_s
    }

    /// The angular acceleration that brings the roof toward `up` and calms any tumble.
    pub(super) fn levelling(&self, motion: &Motion, up: Vec3) -> Vec3 {
        let rate = self.air_levelling_per_s;
        let yaw = motion.spin.project_onto_normalized(up);
        let level = motion.pose.up().cross(up) * rate * rate - (motion.spin - yaw) * 2.0 * rate;
        (level - yaw * rate / 2.0).clamp_length_max(MAX_LEVELLING_RADPS2)
    }
}
