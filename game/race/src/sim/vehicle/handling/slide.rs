//! The slide that the air brake or a drift holds.
//!
//! Tyres give all their grip in the first few degrees, so left to them a wide slide has one path, and no steering.
//! While a slide is held, their sideways force and their turning are taken away, and the stick's are put in their place.

use glam::Vec3;
use hairpin_physics::VehicleState;
use hairpin_physics::clock::TICK;
use serde::{Deserialize, Serialize};

use crate::sim::Vehicle;

/// The tyres get the car back once the slide is this small, so that it comes out straight.
const STRAIGHT_RAD: f32 = 0.07;
const HAND_BACK_S: f32 = 0.15;

/// The angle between the nose and the path, positive with the nose to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Slide {
    pub angle: f32,
    pub rate: f32,
}

impl Slide {
    /// The yaw acceleration of a critically damped spring toward a slide of `wanted`.
    pub fn correction(self, wanted: f32, spring_per_s: f32) -> f32 {
        (wanted - self.angle) * spring_per_s * spring_per_s - 2.0 * spring_per_s * self.rate
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HeldSlide {
    /// The angle that is being held, in radians.
    pub angle: f32,
    /// From 0, where the tyres turn the car, to 1.
    pub weight: f32,
}

impl HeldSlide {
    /// Moves one tick toward `wanted`, swinging no faster than `swing_radps`.
    pub fn follow(&mut self, wanted: Self, slide: Slide, swing_radps: f32) {
        if self.weight == 0.0 {
            self.angle = slide.angle;
        }
        let step = swing_radps * TICK;
        self.angle += (wanted.angle - self.angle).clamp(-step, step);
        let fall = if self.angle.abs() < STRAIGHT_RAD { TICK / HAND_BACK_S } else { 0.0 };
        self.weight = wanted.weight.max(self.weight - fall);
    }
}

/// What the tyres did to the car in the last tick.
#[derive(Default)]
pub(super) struct TyreForces {
    /// Newtons, in the world's frame.
    pub total: Vec3,
    /// Newtons against the path that came from sliding sideways.
    pub scrub: f32,
    /// Radians per second squared, to the right.
    pub yaw: f32,
    /// The most that they could give, in newtons.
    pub limit: f32,
}

impl TyreForces {
    /// `grip` multiplies each tyre's own.
    pub fn of(vehicle: &Vehicle, state: &VehicleState, grip: [f32; 4]) -> Self {
        let Vehicle { chassis, tyres, .. } = vehicle;
        let (forward, right) = (state.motion.pose.forward(), state.motion.pose.right());
        let path = state.motion.velocity.normalize_or_zero();
        let mut forces = Self::default();
        for (index, wheel) in state.wheels.iter().enumerate().filter(|(_, wheel)| wheel.ground.is_some()) {
            let is_front = index < 2;
            let ahead = chassis.wheelbase_m * (f32::from(is_front) - chassis.front_weight_share);
            let leftward = (chassis.width_m - tyres.width_m) * if index % 2 == 0 { 0.5 } else { -0.5 };
            let moment = ahead * wheel.force.dot(right) + leftward * wheel.force.dot(forward);
            let (sin, cos) = wheel.steer_angle.sin_cos();
            let axle = right * cos - forward * sin;
            forces.total += wheel.force;
            forces.scrub -= wheel.force.dot(axle) * axle.dot(path);
            forces.yaw += moment / chassis.inertia().y;
            forces.limit += wheel.load * grip[index] * tyres.front_grip.min(tyres.rear_grip);
        }
        forces
    }
}
