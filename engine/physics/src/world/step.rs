//! One step of a world.

use glam::Vec3;

use super::{Body, World};
use crate::ground::Ground;
use crate::tunnelling::stop_tunnelling;
use crate::vehicle::Vehicle;

impl World {
    /// Advances by `dt` seconds. The vehicles are made for steps of 1/120 s.
    ///
    /// # Panics
    /// If `dt` is not between a microsecond and a tenth of a second.
    pub fn step(&mut self, dt: f32) {
        assert!((1e-6..=0.1).contains(&dt), "a step of {dt} s is out of range");
        for &id in &self.vehicles {
            let ground = Ground { queries: &self.scene.queries, roads: &self.roads, overlays: &self.overlays };
            match &mut self.bodies[id] {
                Body { vehicle: Some(vehicle), actor } if vehicle.model.is_some() => {
                    vehicle.step_model(actor, &ground, dt)
                }
                Body { vehicle: Some(vehicle), actor } => vehicle.step(actor, &ground, dt),
                _ => {}
            }
        }
        self.move_bodies(dt);

        // Vehicle states still hold the velocities from before the step.
        let velocity = |id| {
            let vehicle = self.bodies.get(id).and_then(|body: &Body| body.vehicle.as_ref());
            vehicle.map_or(Vec3::ZERO, |vehicle| vehicle.state.motion.velocity)
        };
        for contact in &mut self.contacts {
            contact.speed = (velocity(contact.other) - velocity(contact.vehicle)).dot(contact.normal).max(0.0);
        }
        for contact in &self.contacts {
            if let Some(Body { vehicle: Some(vehicle), .. }) = self.bodies.get_mut(contact.vehicle) {
                vehicle.calm_steps = 0;
            }
        }
        for &id in &self.vehicles {
            if let Body { vehicle: Some(vehicle), actor } = &mut self.bodies[id] {
                self.contacts.extend(stop_tunnelling(&self.scene.queries, id, vehicle, actor));
            }
        }
    }

    /// Moves the vehicles that are clear of everything, and has PhysX move the rest, if there are any.
    fn move_bodies(&mut self, dt: f32) {
        let vehicles = self.vehicles.iter().map(|id| &self.bodies[*id].actor);
        let props = self.props.iter().map(|id| &self.bodies[*id].actor);
        let moving_props = props.filter(|actor| !actor.is_dynamic() || actor.awake_s().is_some());
        self.boxes.clear();
        self.boxes.extend(vehicles.chain(moving_props).map(|actor| actor.bounds.at(actor.pose())));

        let mut has_work = self.boxes.len() > self.vehicles.len();
        for (index, id) in self.vehicles.iter().enumerate() {
            let Body { vehicle: Some(vehicle), actor } = &mut self.bodies[*id] else { continue };
            let others = self.boxes[..index].iter().chain(&self.boxes[index + 1..]);
            let Vehicle { clearance, hull, state, spec, .. } = &mut **vehicle;
            if clearance.is_clear(&self.scene.queries, (hull, state), &self.boxes[index], others) {
                has_work |= actor.step_outside();
                actor.glide(spec.chassis.centre_of_mass(), dt);
            } else {
                actor.rejoin();
                has_work = true;
            }
        }
        if has_work { self.scene.step(dt, &mut self.contacts) } else { self.contacts.clear() }
    }
}
