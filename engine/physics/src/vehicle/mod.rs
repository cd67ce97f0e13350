//! A four-wheeled PhysX vehicle2 vehicle.

mod ffi;
mod force_model;
mod params;
mod saved;
mod spec;

use std::f32::consts::TAU;

pub use force_model::{ForceModel, Forces, GroundProbe};
use glam::Vec3;
pub(super) use saved::SavedVehicle;
use serde::{Deserialize, Serialize};
pub use spec::*;

use super::actor::Actor;
use super::clearance::Clearance;
use super::ground::{Ground, LastTriangle, WheelRay};
use super::{GRAVITY, Motion, sdk};
use hairpin_tuning::Tunable;

/// What the driver, and anything else that pushes the car, asks of it during the next step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VehicleInput {
    /// From -1 (left) to 1 (right).
    pub steer: f32,
    /// Radians added to the front wheels' angle, positive to the right.
    pub steer_trim: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1.
    pub handbrake: f32,
    /// Selects reverse gear.
    pub reverse: bool,
    /// Lets the engine rev without driving.
    pub declutch: bool,
    /// Multiplies each tyre's grip.
    pub grip: [f32; 4],
    /// Newtons through the centre of mass, in the world's frame.
    pub force: Vec3,
    /// Newton metres, in the world's frame.
    pub torque: Vec3,
    /// In m/s². A road that holds cars on turns it toward itself.
    pub gravity: Vec3,
    /// The surface of any water under it, for a [`ForceModel`] that rides on that.
    pub water_level: Option<f32>,
}

impl Default for VehicleInput {
    fn default() -> Self {
        Self {
            steer: 0.0,
            steer_trim: 0.0,
            throttle: 0.0,
            brake: 0.0,
            handbrake: 0.0,
            reverse: false,
            declutch: false,
            grip: [1.0; 4],
            force: Vec3::ZERO,
            torque: Vec3::ZERO,
            gravity: Vec3::NEG_Y * GRAVITY,
            water_level: None,
        }
    }
}

/// One wheel after a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WheelState {
    /// The tag of the ground that the tyre touches.
    pub ground: Option<u32>,
    /// Where it last touched the ground.
    pub contact: Vec3,
    /// Metres above its place at rest.
    pub compression: f32,
    /// Radians, positive to the right.
    pub steer_angle: f32,
    /// Radians rolled forward.
    pub spin_angle: f32,
    /// Newtons pressing the tyre down.
    pub load: f32,
    /// Wheelspin (positive) or locking (negative), as a share of the speed.
    pub spin_slip: f32,
    /// Radians between where the tyre points and where it goes.
    pub slip_angle: f32,
    /// Newtons along the ground, in the world's frame.
    pub force: Vec3,
}

/// A vehicle after a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VehicleState {
    /// The body's pose and speed.
    pub motion: Motion,
    /// Front left, front right, rear left, rear right.
    pub wheels: [WheelState; 4],
    /// Where the steering has got to, from -1 (left) to 1 (right).
    pub steer: f32,
    /// The engine's revs.
    pub rpm: f32,
    /// -1 for reverse, and forward gears from 1.
    pub gear: i32,
}

impl VehicleState {
    /// How many tyres touch the ground.
    pub fn wheels_down(&self) -> usize {
        self.wheels.iter().filter(|wheel| wheel.ground.is_some()).count()
    }
}

/// Below this speed, off the throttle, the clutch opens so that the idling engine does not push.
const DECLUTCH_BELOW_MPS: f32 = 8.0;

/// Ground tilted further than this cosine from the car's floor is nothing for a wheel to stand on.
const MIN_GROUND_ALIGNMENT: f32 = 0.5;

/// An angle brought within one turn, without the cost of `%`.
fn wrapped(angle: f32) -> f32 {
    angle - (angle / TAU) as i32 as f32 * TAU
}

/// The vehicle2 half of a car. It must be dropped before the actor that it was made with.
pub(super) struct Vehicle {
    raw: *mut ffi::Vehicle,
    params: ffi::Params,
    sticking: bool,
    last_triangles: [Option<LastTriangle>; 4],
    /// Steps for which it has been on its wheels, at a driving speed, with its body touching nothing.
    pub calm_steps: u32,
    /// While there is one, vehicle2 is idle.
    pub model: Option<Box<dyn ForceModel>>,
    pub clearance: Clearance,
    /// The corners of its body.
    pub hull: Vec<Vec3>,
    pub spec: VehicleSpec,
    pub input: VehicleInput,
    pub state: VehicleState,
}

impl Vehicle {
    pub fn new(actor: &mut Actor, spec: &VehicleSpec) -> Self {
        // SAFETY: both pointers are live, and `Body` drops the vehicle before its actor.
        let raw = unsafe { ffi::hairpin_vehicle_create(sdk::get().physics, actor.as_dynamic()) };
        let mut vehicle = Self {
            raw,
            params: ffi::Params::default(),
            sticking: false,
            last_triangles: [None; 4],
            calm_steps: 0,
            model: None,
            clearance: Clearance::default(),
            hull: Vec::new(),
            spec: VehicleSpec::default(),
            input: VehicleInput::default(),
            state: VehicleState::default(),
        };
        vehicle.tune(actor, spec);
        vehicle.reset(actor.motion());
        vehicle
    }

    pub fn tune(&mut self, actor: &mut Actor, spec: &VehicleSpec) {
        self.spec = spec.clamped();
        self.params = params::from_spec(&self.spec);
        self.hull = self.spec.hull();
        actor.set_hull(&self.hull);
        // vehicle2 turns its forces into velocity with its own mass, so the actor's counts only in collisions.
        let mass = self.params.mass;
        let extra = self.spec.chassis.collision_mass_kg;
        actor.set_mass(mass + extra, self.spec.chassis.centre_of_mass(), self.params.inertia * (1.0 + extra / mass));
        // SAFETY: the vehicle is live, and `from_spec` keeps every count within its array.
        unsafe { ffi::hairpin_vehicle_tune(self.raw, &self.params) }
    }

    pub fn reset(&mut self, motion: Motion) {
        self.state = VehicleState { motion, rpm: self.spec.engine.idle_rpm, gear: 1, ..VehicleState::default() };
        self.sticking = false;
        self.calm_steps = 0;
        // SAFETY: the vehicle is live.
        unsafe { ffi::hairpin_vehicle_reset(self.raw, motion.forward_speed()) }
    }

    /// Works out the tyre, spring and air forces, and gives the actor the velocity that results.
    pub fn step(&mut self, actor: &mut Actor, ground: &Ground, dt: f32) {
        let unit = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        let (input, motion) = (self.input, self.state.motion);
        let speed = motion.forward_speed().abs();
        let steer_angle = self.steer(speed, dt);

        let aerodynamics = &self.spec.aerodynamics;
        let drag = -motion.velocity.normalize_or_zero() * aerodynamics.drag(motion.velocity.length());
        let pressed_down = if self.state.wheels_down() > 0 { aerodynamics.downforce(speed) } else { 0.0 };
        let finite = |vector: Vec3| if vector.is_finite() { vector.clamp_length_max(1e8) } else { Vec3::ZERO };
        let (min_longitudinal_speed, min_lateral_speed) = params::stable_slip_speeds(&self.params, dt);
        let at_limiter = self.state.rpm >= self.spec.engine.max_rpm * 0.999;
        let idling = unit(input.throttle) == 0.0 && (speed < DECLUTCH_BELOW_MPS || input.handbrake > 0.0);
        let mut request = ffi::Input {
            rotation: motion.pose.rotation.into(),
            centre_of_mass: motion.pose.point(self.spec.chassis.centre_of_mass()),
            velocity: motion.velocity,
            spin: motion.spin,
            force: finite(input.force) + drag - motion.pose.up() * pressed_down,
            torque: finite(input.torque),
            gravity: finite(input.gravity),
            throttle: if at_limiter { 0.0 } else { unit(input.throttle) },
            clutch: f32::from(input.declutch || idling),
            min_longitudinal_speed,
            min_lateral_speed,
            dt,
            reverse: input.reverse.into(),
            ..ffi::Input::default()
        };

        let mut tags = [0; 4];
        for (index, wheel) in request.wheels.iter_mut().enumerate() {
            let is_front = index < 2;
            let grip = if is_front { self.spec.tyres.front_grip } else { self.spec.tyres.rear_grip };
            wheel.friction = grip * 4.0 * unit(input.grip[index] / 4.0).max(0.001);
            wheel.steer = if is_front { -steer_angle } else { 0.0 };
            wheel.brake_torque = self.foot_brake(index, unit(input.brake), wheel.friction);
            if !is_front {
                wheel.brake_torque += unit(input.handbrake) * self.spec.brakes.handbrake_torque_nm;
            }
            tags[index] = self.find_ground(ground, index, wheel);
        }
        if self.sticking {
            // vehicle2's sticky tyres only damp, so a parked car would creep without this static friction.
            let normal = request.wheels.iter().map(|wheel| wheel.ground_normal).sum::<Vec3>().normalize_or(Vec3::Y);
            let limit = request.wheels[0].friction * (-request.gravity.dot(normal)).max(0.0);
            request.force -= request.gravity.reject_from_normalized(normal).clamp_length_max(limit) * self.params.mass;
        }

        let mut output = ffi::Output::default();
        // SAFETY: the vehicle and its actor are live, and the scene is not simulating.
        unsafe { ffi::hairpin_vehicle_step(self.raw, &request, &mut output) }
        if output.velocity.is_finite() && output.spin.is_finite() {
            actor.set_velocity(output.velocity, output.spin);
        }
        // A bump stop or a sticking tyre is the solver's work.
        if output.constrained != 0 {
            self.clearance.hold_back();
        }
        self.record(&output, tags, steer_angle, dt);
    }

    fn steer(&mut self, speed: f32, dt: f32) -> f32 {
        let within = |value: f32, limit: f32| if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) };
        let steering = &self.spec.steering;
        self.state.steer += within(within(self.input.steer, 1.0) - self.state.steer, dt / steering.response_time_s);
        within(self.state.steer * steering.angle_by_speed.at(speed).to_radians() + self.input.steer_trim, 0.9)
    }

    fn foot_brake(&self, wheel: usize, pedal: f32, friction: f32) -> f32 {
        let brakes = &self.spec.brakes;
        let share = if wheel < 2 { brakes.front_share } else { 1.0 - brakes.front_share };
        let load = self.state.wheels[wheel].load.max(0.05 * self.params.wheels[wheel].rest_load);
        (pedal * brakes.torque_nm * share / 2.0)
            .min(brakes.anti_lock_share * friction * load * self.spec.tyres.radius_m)
    }

    /// Casts the wheel's ray, fills in the ground that it finds, and returns that ground's tag.
    fn find_ground(&mut self, ground: &Ground, index: usize, wheel: &mut ffi::WheelInput) -> u32 {
        let (pose, params) = (self.state.motion.pose, &self.params.wheels[index]);
        let top = pose.point(params.attachment + self.spec.chassis.centre_of_mass() + Vec3::Y * params.radius);
        let ray = WheelRay { origin: top, direction: -pose.up(), length: params.travel + 2.0 * params.radius };
        let hit = ground.cast(&ray, &mut self.last_triangles[index]);
        let Some(hit) = hit.filter(|hit| hit.normal.dot(pose.up()) > MIN_GROUND_ALIGNMENT) else { return 0 };
        wheel.on_ground = 1;
        wheel.ground_normal = hit.normal;
        wheel.ground_offset = -hit.normal.dot(hit.position);
        self.state.wheels[index].contact = hit.position;
        hit.tag
    }

    fn record(&mut self, output: &ffi::Output, tags: [u32; 4], steer_angle: f32, dt: f32) {
        let sag = params::sag(&self.spec);
        for (index, (wheel, out)) in self.state.wheels.iter_mut().zip(&output.wheels).enumerate() {
            *wheel = WheelState {
                ground: (out.touching != 0).then_some(tags[index]),
                contact: wheel.contact,
                compression: out.jounce - sag,
                steer_angle: if index < 2 { steer_angle } else { 0.0 },
                spin_angle: wrapped(wheel.spin_angle + out.spin_speed * dt),
                load: out.load,
                spin_slip: if out.touching != 0 { out.longitudinal_slip } else { 0.0 },
                slip_angle: out.lateral_slip,
                force: out.tyre_force,
            };
        }
        self.sticking = output.wheels.iter().filter(|wheel| wheel.sticking != 0).count() >= 3;
        self.state.rpm = output.engine_speed / params::RPM;
        self.state.gear = output.gear;
    }
}

impl Drop for Vehicle {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `hairpin_vehicle_create` and is not used again.
        unsafe { ffi::hairpin_vehicle_destroy(self.raw) }
    }
}
