//! A PhysX scene and the bodies in it.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use glam::Vec3;
use physx::prelude::*;
use physx::scene::{FilterShaderDescriptor, Scene as _};
use physx::traits::Class;
use physx_sys as sys;
use slotmap::{SecondaryMap, SlotMap};

use super::actor::Actor;
use super::contacts::{Recorder, filter_pair};
use super::paving::{Ground, Paving};
use super::query::Queries;
use super::vehicle::Vehicle;
use super::{Collider, Contact, GRAVITY, Hit, Layer, Motion, Pose, VehicleInput, VehicleSpec, VehicleState, sdk};

slotmap::new_key_type! {
    /// Names a body in a [`World`]. Once the body is removed, the handle finds nothing.
    pub struct BodyId;
}

type Link = physx::articulation_link::PxArticulationLink<(), sdk::Shape>;
type Fixed = physx::rigid_static::PxRigidStatic<(), sdk::Shape>;
type Moving = physx::rigid_dynamic::PxRigidDynamic<(), sdk::Shape>;
type Articulation = physx::articulation_reduced_coordinate::PxArticulationReducedCoordinate<(), Link>;
type Scene = physx::scene::PxScene<(), Link, Fixed, Moving, Articulation, Recorder, Unused, Unused, Unused, Unused>;

/// Fills the scene's slots for callbacks that are never installed.
struct Unused;

impl TriggerCallback for Unused {
    fn on_trigger(&mut self, _: &[sys::PxTriggerPair]) {}
}

impl ConstraintBreakCallback for Unused {
    fn on_constraint_break(&mut self, _: &[sys::PxConstraintInfo]) {}
}

impl WakeSleepCallback<Link, Fixed, Moving> for Unused {
    fn on_wake_sleep(&mut self, _: &[&physx::actor::ActorMap<Link, Fixed, Moving>], _: bool) {}
}

impl AdvanceCallback<Link, Moving> for Unused {
    fn on_advance(&self, _: &[&physx::rigid_body::RigidBodyMap<Link, Moving>], _: &[PxTransform]) {}
}

/// How near a vehicle's core may come to a wall or the ground, in metres.
const CORE_CLEARANCE_M: f32 = 0.15;
/// After a crash, a body can lie deep in a wall for some steps without being pushed by it.
const CALM_STEPS: u32 = 40;

struct Body {
    // Declared first, so that it is dropped before its actor.
    vehicle: Option<Box<Vehicle>>,
    actor: Actor,
}

/// One simulation. It runs on the calling thread, and the same calls give the same result, bit for bit.
pub struct World {
    bodies: SlotMap<BodyId, Body>,
    vehicles: Vec<BodyId>,
    pavings: SecondaryMap<BodyId, Paving>,
    scene: ManuallyDrop<Owner<Scene>>,
    queries: Queries,
    recorded: Rc<RefCell<Vec<Contact>>>,
    contacts: Vec<Contact>,
}

impl Default for World {
    fn default() -> Self {
        let recorded = Rc::default();
        let descriptor = SceneDescriptor {
            gravity: PxVec3::new(0.0, -GRAVITY, 0.0),
            on_collide: Some(Recorder(Rc::clone(&recorded))),
            simulation_filter_shader: FilterShaderDescriptor::Custom(filter_pair),
            broad_phase_type: sys::PxBroadPhaseType::Abp,
            flags: sys::PxSceneFlags::EnablePcm,
            thread_count: 0,
            ..SceneDescriptor::new(())
        };
        let mut scene: Owner<Scene> = sdk::get().lock().create(descriptor).expect("the scene's description is valid");
        Self {
            bodies: SlotMap::with_key(),
            vehicles: Vec::new(),
            pavings: SecondaryMap::new(),
            queries: Queries(scene.as_mut_ptr()),
            scene: ManuallyDrop::new(scene),
            recorded,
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
    /// should lie just over it.
    pub fn add_road(&mut self, tag: u32, collider: &Collider) -> BodyId {
        let id = self.add_fixed(Layer::Ground, tag, collider);
        self.pavings
            .insert(id, Paving { tag, corners: collider.corners.clone(), triangles: collider.triangles.clone() });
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

    /// Adds a vehicle at rest. Values outside their declared ranges are clamped.
    pub fn add_vehicle(&mut self, spec: &VehicleSpec, pose: Pose) -> BodyId {
        let mut actor = Actor::moving(Layer::Vehicle, 0, pose);
        let id = self.insert(Body { vehicle: Some(Box::new(Vehicle::new(&mut actor, spec))), actor });
        self.vehicles.push(id);
        id
    }

    fn insert(&mut self, body: Body) -> BodyId {
        let id = self.bodies.insert(body);
        // SAFETY: `drop` releases every body before the scene.
        unsafe { self.bodies[id].actor.enter(self.queries.0, id) };
        id
    }

    /// Removes a body of any kind.
    pub fn remove(&mut self, id: BodyId) {
        self.pavings.remove(id);
        if self.bodies.remove(id).is_some_and(|body| body.vehicle.is_some()) {
            self.vehicles.retain(|other| *other != id);
        }
    }

    /// Changes a vehicle where it stands. It keeps its place and speed.
    pub fn tune_vehicle(&mut self, id: BodyId, spec: &VehicleSpec) {
        if let Some(Body { vehicle: Some(vehicle), actor }) = self.bodies.get_mut(id) {
            vehicle.tune(actor, spec);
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
        self.queries.ray(origin, direction, distance, layers)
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
        self.queries.sphere(origin, radius, direction, distance, layers)
    }

    /// What the vehicles' bodies touched during the last step.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Advances by `dt` seconds. The vehicles are made for steps of 1/120 s.
    ///
    /// # Panics
    /// If `dt` is not between a microsecond and a tenth of a second.
    pub fn step(&mut self, dt: f32) {
        assert!((1e-6..=0.1).contains(&dt), "a step of {dt} s is out of range");
        for &id in &self.vehicles {
            if let Some(vehicle) = &mut self.bodies[id].vehicle {
                vehicle.step(&Ground { queries: &self.queries, pavings: &self.pavings }, dt);
            }
        }
        if let Err(code) = self.scene.step(dt, None::<&mut sys::PxBaseTask>, None, true) {
            tracing::warn!("PhysX failed a step with code {code}");
        }

        self.contacts.clear();
        // Vehicle states still hold the velocities from before the step.
        let velocity = |id| {
            self.bodies.get(id).and_then(|b: &Body| b.vehicle.as_ref()).map_or(Vec3::ZERO, |v| v.state.motion.velocity)
        };
        for contact in self.recorded.borrow_mut().drain(..) {
            let speed = (velocity(contact.other) - velocity(contact.vehicle)).dot(contact.normal).max(0.0);
            self.contacts.push(Contact { speed, ..contact });
        }
        for contact in &self.contacts {
            if let Some(Body { vehicle: Some(vehicle), .. }) = self.bodies.get_mut(contact.vehicle) {
                vehicle.calm_steps = 0;
            }
        }
        for &id in &self.vehicles {
            if let Body { vehicle: Some(vehicle), actor } = &mut self.bodies[id] {
                self.contacts.extend(stop_tunnelling(&self.queries, id, vehicle, actor));
            }
        }
    }
}

/// Reads a vehicle's new motion, and holds it back if its core went through a wall or the ground.
///
/// PhysX pushes a body out of a one-sided triangle as long as its centre is in front, so one ray is enough at any
/// speed. Continuous collision detection costs more, and makes a car stutter along a wall.
fn stop_tunnelling(queries: &Queries, id: BodyId, vehicle: &mut Vehicle, actor: &mut Actor) -> Option<Contact> {
    let core = Vec3::Y * (vehicle.spec.chassis.height_m + vehicle.spec.suspension.travel_m) / 2.0;
    let (from, facing) = (vehicle.state.motion.pose.point(core), vehicle.state.motion.pose.rotation);
    let is_on_its_wheels = vehicle.state.wheels_down() == 4;
    let motion = &mut vehicle.state.motion;
    *motion = actor.motion();
    let path = motion.pose.point(core) - from;
    // The core of a car that has been driving along untouched is still well inside where its body was.
    let chassis = &vehicle.spec.chassis;
    let room = Vec3::new(chassis.width_m * 0.25, chassis.height_m * 0.1, chassis.length_m() * 0.2);
    let is_calm = is_on_its_wheels && (facing.inverse() * path).abs().cmplt(room).all();
    vehicle.calm_steps = if is_calm { vehicle.calm_steps.saturating_add(1) } else { 0 };
    if vehicle.calm_steps > CALM_STEPS {
        return None;
    }
    let hit = queries.ray(from, path, path.length() + CORE_CLEARANCE_M, &[Layer::Ground, Layer::Wall])?;

    vehicle.calm_steps = 0;
    let allowed = (hit.distance - CORE_CLEARANCE_M).max(0.0);
    motion.pose.position -= path - path.normalize() * allowed;
    let speed = (-motion.velocity.dot(hit.normal)).max(0.0);
    motion.velocity += hit.normal * speed;
    actor.set_pose(motion.pose);
    actor.set_velocity(motion.velocity, motion.spin);
    let Hit { body: other, layer, tag, position, normal, .. } = hit;
    Some(Contact { vehicle: id, other, layer, tag, position, normal, speed })
}

impl Drop for World {
    fn drop(&mut self) {
        self.bodies.clear();
        let _guard = sdk::get().lock();
        // SAFETY: the scene is empty and is not used again. The `physx` crate made its default dispatcher, and
        // never releases it.
        unsafe {
            let dispatcher = sys::PxScene_getCpuDispatcher(self.queries.0);
            ManuallyDrop::drop(&mut self.scene);
            sys::PxDefaultCpuDispatcher_release_mut(dispatcher.cast());
        }
    }
}

#[test]
fn physxs_messages_reach_the_log() {
    let (world, file) = (World::default(), tempfile::NamedTempFile::new().unwrap());
    let log = tracing_subscriber::fmt().with_writer(file.reopen().unwrap()).finish();
    // SAFETY: the scene is live. PhysX refuses to finish a step that was never begun, and says so.
    tracing::subscriber::with_default(log, || unsafe {
        sys::PxScene_fetchResults_mut(world.queries.0, true, std::ptr::null_mut())
    });
    let text = std::io::read_to_string(file).unwrap();
    assert!(text.contains("PhysX InvalidOperation") && text.contains("fetchResults"), "{text}");
}
