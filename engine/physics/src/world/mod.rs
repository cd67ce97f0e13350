//! The bodies of one simulation, and stepping them.

mod saved;
mod step;

use glam::Vec3;
pub use saved::SavedBody;
use slotmap::SlotMap;

use super::actor::Actor;
use super::clearance::{Clearance, OrientedBox};
use super::ground::{RoadMesh, Roads};
use super::query::Cast;
use super::scene::Scene;

use super::vehicle::Vehicle;
use super::{Collider, Contact, ForceModel, Hit, Layer, Motion, Pose, VehicleInput, VehicleSpec, VehicleState};

slotmap::new_key_type! {
    /// Names a body in a [`World`]. Once the body is removed, the handle finds nothing.
    pub struct BodyId;
}

struct Body {
    // Declared first, so that it is dropped before its actor.
    vehicle: Option<Box<Vehicle>>,
    actor: Actor,
}

/// One simulation. It runs on the calling thread, and the same calls give the same result, bit for bit.
pub struct World {
    // Declared first, so that they are released before the scene.
    bodies: SlotMap<BodyId, Body>,
    vehicles: Vec<BodyId>,
    /// Loose and kinematic bodies.
    props: Vec<BodyId>,
    /// Round each vehicle, and then each prop that is moving. It is kept only for its memory.
    boxes: Vec<OrientedBox>,
    roads: Roads,
    /// Where wheels that are on a road look for other ground too.
    pub overlays: crate::Overlays,
    scene: Scene,
    contacts: Vec<Contact>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            bodies: SlotMap::with_key(),
            vehicles: Vec::new(),
            props: Vec::new(),
            boxes: Vec::new(),
            roads: Roads::new(),
            overlays: crate::Overlays::default(),
            scene: Scene::new(),
            contacts: Vec::new(),
        }
    }
}

impl World {
    /// Adds a fixed body. `tag` comes back in hits, contacts and wheel states.
    pub fn add_fixed(&mut self, layer: Layer, tag: u32, collider: &Collider) -> BodyId {
        self.insert(Body { vehicle: None, actor: Actor::fixed(layer, tag, collider) })
    }

    /// Adds ground that is much quicker to drive on. A wheel that is on it does not look for other ground, so none
    /// should lie just over it, except in the [`overlays`](Self::overlays).
    pub fn add_road(&mut self, tag: u32, collider: &Collider) -> BodyId {
        let id = self.add_fixed(Layer::Ground, tag, collider);
        self.roads.insert(id, RoadMesh::new(tag, collider));
        id
    }

    /// The same for ground of any shape. Bodies meet the collider, and wheels the floor, whose tags they report.
    pub fn add_floor(&mut self, tag: u32, collider: &Collider, floor: std::sync::Arc<crate::Floor>) -> BodyId {
        let id = self.add_fixed(Layer::Ground, tag, collider);
        self.roads.insert(id, RoadMesh::of_floor(floor));
        id
    }

    /// Adds a loose body shaped as the convex hull of `corners`. Returns `None` if it has fewer than four, or no mass.
    pub fn add_prop(&mut self, tag: u32, corners: &[Vec3], mass_kg: f32, pose: Pose) -> Option<BodyId> {
        let mut actor = Actor::moving(Layer::Prop, tag, pose);
        if !(1e-3..1e7).contains(&mass_kg) || !actor.set_hull(corners) {
            return None;
        }
        actor.fill_with_mass(mass_kg);
        Some(self.insert(Body { vehicle: None, actor }))
    }

    /// Adds a convex body on the props' layer that nothing can push. Returns `None` if the corners make no hull.
    pub fn add_kinematic(&mut self, tag: u32, corners: &[Vec3], pose: Pose) -> Option<BodyId> {
        let mut actor = Actor::moving(Layer::Prop, tag, pose);
        actor.make_kinematic();
        actor.set_hull(corners).then(|| self.insert(Body { vehicle: None, actor }))
    }

    /// Puts a kinematic body at the first pose, and has the next step carry it to the second.
    pub fn sweep(&mut self, id: BodyId, poses: [Pose; 2]) {
        if let Some(body) = self.bodies.get_mut(id) {
            body.actor.sweep(poses);
        }
    }

    /// Whether a prop is lying as it is until something touches it.
    pub fn is_asleep(&self, id: BodyId) -> bool {
        self.bodies.get(id).is_some_and(|body| body.actor.is_dynamic() && body.actor.awake_s().is_none())
    }

    /// Lets a prop lie as it is, at no cost, until something touches it.
    pub fn put_to_sleep(&mut self, id: BodyId) {
        if let Some(body) = self.bodies.get_mut(id).filter(|body| body.actor.is_dynamic()) {
            body.actor.restore(body.actor.motion(), None);
            self.forget_clearances();
        }
    }

    /// Adds a vehicle at rest. Values outside their declared ranges are clamped.
    pub fn add_vehicle(&mut self, spec: &VehicleSpec, pose: Pose) -> BodyId {
        let mut actor = Actor::moving(Layer::Vehicle, 0, pose);
        let id = self.insert(Body { vehicle: Some(Box::new(Vehicle::new(&mut actor, spec))), actor });
        self.vehicles.push(id);
        id
    }

    fn insert(&mut self, body: Body) -> BodyId {
        self.forget_clearances();
        let is_prop = body.actor.layer == Layer::Prop && body.actor.is_movable();
        let id = self.bodies.insert(body);
        self.props.extend(is_prop.then_some(id));
        // SAFETY: every body is released before the scene.
        unsafe { self.bodies[id].actor.enter(self.scene.as_ptr(), id) };
        id
    }

    /// Call when something that lies still may have come near a vehicle.
    fn forget_clearances(&mut self) {
        for id in &self.vehicles {
            if let Some(vehicle) = &mut self.bodies[*id].vehicle {
                vehicle.clearance = Clearance::default();
            }
        }
    }

    /// Removes a body of any kind.
    pub fn remove(&mut self, id: BodyId) {
        self.roads.remove(id);
        self.bodies.remove(id);
        self.vehicles.retain(|other| *other != id);
        self.props.retain(|other| *other != id);
    }

    /// Changes a vehicle where it stands. It keeps its place and speed.
    pub fn tune_vehicle(&mut self, id: BodyId, spec: &VehicleSpec) {
        if let Some(Body { vehicle: Some(vehicle), actor }) = self.bodies.get_mut(id) {
            vehicle.tune(actor, spec);
        }
    }

    /// Has a model carry and drive a vehicle, or with `None` its tyres. Its spec still gives its mass and its hull.
    pub fn set_force_model(&mut self, id: BodyId, model: Option<Box<dyn ForceModel>>) {
        if let Some(Body { vehicle: Some(vehicle), actor }) = self.bodies.get_mut(id) {
            // Idle wheels are at the speed at which they were left.
            if vehicle.model.is_some() != model.is_some() {
                vehicle.reset(actor.motion());
            }
            vehicle.model = model;
        }
    }

    /// Sets what a vehicle is asked to do, until it is set again.
    pub fn drive(&mut self, id: BodyId, input: VehicleInput) {
        if let Some(Body { vehicle: Some(vehicle), .. }) = self.bodies.get_mut(id) {
            vehicle.input = input;
        }
    }

    /// A vehicle as the last step left it.
    pub fn vehicle(&self, id: BodyId) -> Option<&VehicleState> {
        Some(&self.bodies.get(id)?.vehicle.as_ref()?.state)
    }

    fn moving_actor(&self, id: BodyId) -> Option<&Actor> {
        self.bodies.get(id).map(|body| &body.actor).filter(|actor| actor.is_dynamic())
    }

    /// The pose and speed of a prop or a vehicle.
    pub fn motion(&self, id: BodyId) -> Option<Motion> {
        self.moving_actor(id).map(Actor::motion)
    }

    /// The mass of a prop or a vehicle, as PhysX has it.
    pub fn mass_kg(&self, id: BodyId) -> Option<f32> {
        self.moving_actor(id).map(Actor::mass)
    }

    /// Moves a prop or a vehicle at once. A vehicle's wheels and gear are set to suit its new speed.
    pub fn place(&mut self, id: BodyId, motion: Motion) {
        if let Some(body) = self.bodies.get_mut(id).filter(|body| body.actor.is_dynamic()) {
            body.actor.set_pose(motion.pose);
            body.actor.set_velocity(motion.velocity, motion.spin);
            if let Some(vehicle) = &mut body.vehicle {
                vehicle.reset(body.actor.motion());
            }
        }
    }

    /// Moves a prop or a vehicle a little way at once. Its engine, its wheels and its springs go on as they were.
    pub fn shift(&mut self, id: BodyId, motion: Motion) {
        if let Some(body) = self.bodies.get_mut(id).filter(|body| body.actor.is_dynamic()) {
            body.actor.set_pose(motion.pose);
        }
        self.set_velocity(id, motion.velocity, motion.spin);
    }

    /// Changes the speed of a prop or a vehicle at once, as a blow would.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec3, spin: Vec3) {
        if let Some(body) = self.bodies.get_mut(id).filter(|body| body.actor.is_dynamic()) {
            body.actor.set_velocity(velocity, spin);
            if let Some(vehicle) = &mut body.vehicle {
                vehicle.state.motion = body.actor.motion();
            }
        }
    }

    /// The nearest thing on one of `layers` along a ray.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, distance: f32, layers: &[Layer]) -> Option<Hit> {
        self.cast(Cast::new(origin, None, direction, distance)?, layers)
    }

    /// The nearest thing on one of `layers` in the way of a moving sphere.
    pub fn cast_sphere(
        &self,
        origin: Vec3,
        radius: f32,
        direction: Vec3,
        distance: f32,
        layers: &[Layer],
    ) -> Option<Hit> {
        self.cast(Cast::new(origin, Some(radius), direction, distance)?, layers)
    }

    fn cast(&self, cast: Cast, layers: &[Layer]) -> Option<Hit> {
        let vehicles = if layers.contains(&Layer::Vehicle) { &self.vehicles[..] } else { &[] };
        let on_vehicle = |id: &BodyId| {
            let body = &self.bodies[*id];
            cast.against(*id, &body.actor, body.vehicle.as_ref()?.state.motion.pose)
        };
        let hits = vehicles.iter().filter_map(on_vehicle).chain(self.scene.queries.cast(cast, layers));
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// What the vehicles' bodies touched during the last step.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }
}
