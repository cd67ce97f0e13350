//! Keeps a car on a twisted road.

use glam::Vec3;
use hairpin_physics::{GRAVITY, VehicleInput};

use super::Car;
use crate::sim::Setup;
use crate::sim::track::pressure;

/// The hold is whole up to the first height over the road, and gone at the second.
const REACH_M: [f32; 2] = [0.8, 2.5];

impl Car {
    /// Gives the input its gravity. On a twisted road, that is whatever leaves the springs with about their usual load.
    pub(super) fn feel_gravity(&mut self, setup: &Setup, input: &mut VehicleInput) {
        let (chassis, motion) = (&self.entrant.vehicle.chassis, &self.state.motion);
        let scale = setup.settings.physics.gravity_scale;
        input.grip = input.grip.map(|grip| grip / scale);
        let Some(twist) = setup.track.last_station(&self.place).twist.filter(|_| self.place.outside < 1.0) else {
            self.status.held_share = 0.0;
            input.force.y += GRAVITY * (1.0 - scale) * chassis.mass_kg;
            return;
        };
        let (road, place) = setup.track.road_of(&self.place);
        let curve = road.curve_under(&place, chassis.centre_of_mass_height_m, motion.velocity);
        let is_on_its_wheels = motion.pose.up().dot(curve.normal) > 0.3 && place.height > -1.0;
        let near =
            ((REACH_M[1] - place.height) / (REACH_M[1] - REACH_M[0])).clamp(0.0, 1.0) * f32::from(is_on_its_wheels);

        let real = Vec3::NEG_Y * GRAVITY * scale;
        let pressure = pressure(curve.lift_mps2 - real.dot(curve.normal), twist.hold_share, GRAVITY * scale);
        let along_road = real.reject_from_normalized(curve.normal) * (1.0 - twist.hold_share);
        input.gravity = real.lerp(along_road + curve.normal * (curve.lift_mps2 - pressure), near);
        if pressure > 0.0 {
            let rotation = motion.pose.rotation;
            input.torque += rotation * (chassis.inertia() * (rotation.inverse() * curve.turning_radps2)) * near;
        }
        self.status.held_share = twist.hold_share * near;
    }

    /// How much of gravity pulls it to its left.
    pub(crate) fn camber(&self) -> f32 {
        self.state.motion.pose.right().y * (1.0 - self.held_share)
    }
}
