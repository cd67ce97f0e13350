//! The shaking of a rough surface. The road's mesh stays smooth, and each wheel is pushed as a bump would push its spring.

use glam::{Vec3, Vec3Swizzles};
use hairpin_physics::{VehicleInput, VehicleState};

use super::Ground;
use crate::sim::noise;

/// From one bump to the next.
const SPACING_M: f32 = 3.0;
/// A usual spring's push for each metre and each kilogram that it carries.
const STIFFNESS_PER_S2: f32 = 300.0;
/// Below this speed the bumps fade, or a parked car would stand askew.
const FULL_EFFECT_MPS: f32 = 8.0;

pub fn add(input: &mut VehicleInput, state: &VehicleState, ground: &Ground, mass_kg: f32) {
    let (pose, pace) = (state.motion.pose, (state.motion.velocity.length() / FULL_EFFECT_MPS).min(1.0));
    for (wheel, surface) in state.wheels.iter().zip(ground.surfaces) {
        if wheel.ground.is_none() || surface.bumps_m == 0.0 {
            continue;
        }
        let height = surface.bumps_m * (2.0 * noise::smooth(wheel.contact.xz() / SPACING_M, 0) - 1.0);
        let push: Vec3 = pose.up() * height * pace * STIFFNESS_PER_S2 * mass_kg / 4.0;
        input.force += push;
        input.torque += (wheel.contact - pose.position).cross(push);
    }
}
