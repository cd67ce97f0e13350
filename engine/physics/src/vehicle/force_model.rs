//! Vehicles that are not carried by tyres.

use glam::Vec3;

use super::{Vehicle, VehicleInput, VehicleState};
use crate::actor::Actor;
use crate::ground::{Ground, GroundHit, WheelRay};

/// Looks for the ground from a point, this far down the body's own vertical. The index is that of one of its four corners.
pub type GroundProbe<'a> = dyn FnMut(usize, Vec3, f32) -> Option<GroundHit> + 'a;

/// What carries and drives a vehicle's body, in place of springs, tyres and a drivetrain.
///
/// It remembers nothing but the [`VehicleState`], whose wheels are its four corners. So it is saved, restored and sent
/// as a car is.
pub trait ForceModel {
    /// Brings all of `state` but its motion up to date.
    ///
    /// It is given the force and the torque that act already, gravity included, and adds its own. They are about the
    /// centre of mass, in the world's frame.
    fn step(
        &self,
        input: &VehicleInput,
        state: &mut VehicleState,
        probe: &mut GroundProbe,
        forces: &mut Forces,
        dt: f32,
    );
}

/// All that acts on a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    /// Newtons.
    pub force: Vec3,
    /// Newton metres.
    pub torque: Vec3,
}

impl Vehicle {
    /// Gives the actor the velocity that its model's forces result in.
    pub fn step_model(&mut self, actor: &mut Actor, ground: &Ground, dt: f32) {
        let Some(model) = &self.model else { return };
        let (chassis, motion) = (&self.spec.chassis, self.state.motion);
        let mut probe = |corner: usize, origin: Vec3, length: f32| {
            let ray = WheelRay { origin, direction: -motion.pose.up(), length };
            ground.cast(&ray, &mut self.last_triangles[corner])
        };
        let weight = self.input.gravity * chassis.mass_kg;
        let mut forces = Forces { force: self.input.force + weight, torque: self.input.torque };
        model.step(&self.input, &mut self.state, &mut probe, &mut forces, dt);
        let rotation = motion.pose.rotation;
        let turning = rotation * (rotation.inverse() * forces.torque / chassis.inertia());
        actor.set_velocity(motion.velocity + forces.force / chassis.mass_kg * dt, motion.spin + turning * dt);
    }
}
