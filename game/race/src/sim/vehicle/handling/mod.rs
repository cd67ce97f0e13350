//! From a driver's controls to what the vehicle is asked to do.

mod air_brake;
mod assists;
mod bumps;
mod drift;
pub mod impacts;
mod kick;
mod missing;
mod slide;
mod slipstream;

pub use air_brake::AirBrake;
pub use assists::Assists;
use drift::DriftState;
pub use drift::{Drift, DriftStart};
use glam::{FloatExt, Vec3};
use hairpin_physics::clock::TICK;
use hairpin_physics::{Contact, VehicleInput, VehicleState};
pub use impacts::Crashes;
use impacts::WallToll;
pub use kick::Kick;
pub use missing::StockMove;
use serde::{Deserialize, Serialize};
use slide::{HeldSlide, Slide, TyreForces};
pub use slipstream::Slipstream;

use crate::sim::surfaces::SurfaceFeel;
use crate::sim::walls::WallSpec;
use crate::sim::{Controls, Vehicle};

/// Below this speed the car counts as stopped, for changing direction and for parking.
const STOPPED_MPS: f32 = 1.2;
/// The brake must be held this long at a standstill before it reverses.
const REVERSE_DELAY_S: f32 = 0.15;

/// The hardest that a held slide is turned toward its angle.
const MAX_HOLD_RADPS2: f32 = 30.0;
/// A wall that is hit faster than this ends a drift.
const DRIFT_ENDING_MPS: f32 = 3.0;

/// The moves that a car has under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    /// The kick's charge: 1 at its first step, and 2 at its second.
    pub charge: f32,
    /// How much longer the kick pushes.
    pub kick_s: f32,
    /// From 0 to 1.
    pub slipstream: f32,
    /// From 0 to 1.
    pub drift: f32,
    /// The share of the engine's power that a crash has taken for now.
    pub power_loss: f32,
}

/// What is under a car.
pub struct Ground<'a> {
    pub surfaces: [&'a SurfaceFeel; 4],
    /// The road's normal, which a car in the air levels itself to.
    pub up: Vec3,
}

/// What a car's handling remembers from tick to tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    /// How open the air brake's flaps are, from 0 to 1.
    pub air_brake: f32,
    /// The air brake's force in newtons.
    pub air_brake_force: Vec3,
    /// How hard the foot brake is on, from 0 to 1.
    pub braking: f32,
    pub moves: Moves,
    /// Whether it is behind another car. The race sets this.
    pub(crate) is_in_wake: bool,
    slide: Slide,
    held: HeldSlide,
    /// The steering that the air brake's held slide goes by.
    slide_steer: f32,
    drift: DriftState,
    /// Degrees that the path has turned one way on the air brake.
    turned: f32,
    wall_toll: WallToll,
    traction: f32,
    is_reversing: bool,
    stopped_s: f32,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            air_brake: 0.0,
            air_brake_force: Vec3::ZERO,
            braking: 0.0,
            moves: Moves::default(),
            is_in_wake: false,
            slide: Slide::default(),
            held: HeldSlide::default(),
            slide_steer: 0.0,
            drift: DriftState::default(),
            turned: 0.0,
            wall_toll: WallToll::default(),
            traction: 1.0,
            is_reversing: false,
            stopped_s: 0.0,
        }
    }
}

impl Handling {
    /// On the grid before the start, the engine revs and the wheels turn, but the car is held.
    pub fn hold(&mut self, controls: Controls) -> VehicleInput {
        self.braking = 1.0;
        VehicleInput {
            steer: controls.steer,
            throttle: controls.throttle,
            brake: 1.0,
            declutch: true,
            ..VehicleInput::default()
        }
    }

    pub fn drive(
        &mut self,
        vehicle: &Vehicle,
        state: &VehicleState,
        controls: Controls,
        ground: &Ground,
    ) -> VehicleInput {
        let air_brake = &vehicle.air_brake;
        let assists = &vehicle.assists;
        let motion = &state.motion;
        let (throttle, brake) = self.pedals(controls, state);
        let throttle = throttle * self.wall_toll.power_at(motion.velocity.length());
        self.braking = brake;
        self.traction = assists.traction(self.traction, state, vehicle.tyres.peak_spin_share);
        self.air_brake = air_brake.ramp(self.air_brake, controls.air_brake);

        // A slide has no meaning at a crawl or going backward, so it fades out there.
        let moving = ((motion.forward_speed() - 3.0) / 6.0).clamp(0.0, 1.0);
        let angle = motion.slide_angle() * moving;
        self.slide = Slide { angle, rate: ((angle - self.slide.angle) / TICK).clamp(-4.0, 4.0) };
        let grounded = (state.wheels_down() as f32 / 2.0).min(1.0);
        self.follow_moves(vehicle, state, controls, grounded);

        let mut input = VehicleInput {
            steer: controls.steer,
            throttle,
            brake,
            handbrake: controls.handbrake.into(),
            reverse: self.is_reversing,
            grip: ground.surfaces.map(|surface| surface.grip),
            ..VehicleInput::default()
        };
        let mut push = self.push(vehicle, state, (throttle - brake).max(0.0), brake) * grounded;
        let has_tyres = vehicle.dynamics().has_tyres();
        let yaw =
            if has_tyres { self.work_tyres(vehicle, state, [moving, grounded], &mut input, &mut push) } else { 0.0 };
        let mut turning = -motion.pose.up() * yaw;
        if state.wheels_down() <= 2 && motion.pose.up().dot(ground.up) > 0.0 {
            turning += assists.levelling(motion, ground.up);
        }
        let touching = state.wheels.iter().zip(ground.surfaces).filter(|(wheel, _)| wheel.ground.is_some());
        let ground_drag = touching.map(|(_, surface)| surface.drag_per_s / 4.0).sum::<f32>();
        let mass = vehicle.chassis.mass_kg;
        self.air_brake_force = air_brake.pull(motion, state.steer * grounded) * self.air_brake * mass;
        let rotation = motion.pose.rotation;
        input.force = self.air_brake_force - motion.velocity * ground_drag * mass + push;
        input.torque = rotation * (vehicle.chassis.inertia() * (rotation.inverse() * turning));
        bumps::add(&mut input, state, ground, mass);
        input
    }

    /// Lets the assists and any held slide change the input and the push. Returns their yaw acceleration to the right.
    fn work_tyres(
        &self,
        vehicle: &Vehicle,
        state: &VehicleState,
        [moving, grounded]: [f32; 2],
        input: &mut VehicleInput,
        push: &mut Vec3,
    ) -> f32 {
        let Vehicle { air_brake, assists, drift, .. } = vehicle;
        let stability = assists.stability(self.slide, input.handbrake > 0.0);
        let by_flaps = air_brake.yaw(&state.motion, state.steer, self.slide, assists.slide_spring_per_s);
        let mut yaw = stability.lerp(by_flaps, self.air_brake) * grounded;
        input.steer_trim = assists.counter_steer(self.slide);
        input.grip = input.grip.map(|grip| grip * 1.0.lerp(air_brake.grip_share, self.air_brake));
        let held = self.held.weight * moving * grounded;
        if held > 0.0 {
            let tyres = TyreForces::of(vehicle, state, input.grip);
            let correction = self.slide.correction(self.held.angle, assists.slide_spring_per_s);
            yaw = yaw.lerp(correction.clamp(-MAX_HOLD_RADPS2, MAX_HOLD_RADPS2) - tyres.yaw, held);
            // Opposite lock, so that the front tyres still roll, drive and brake.
            input.steer_trim = input.steer_trim.lerp(-self.slide.angle, held);
            *push += self.holding_force(vehicle, state, &tyres, (input.throttle - input.brake).max(0.0)) * held;
        }
        // A tyre that slides sideways drives only if it also spins.
        input.throttle *= self.traction.lerp(1.0, held);
        // Once it has started a drift, it may stay pressed.
        input.handbrake *= 1.0 - self.moves.drift * f32::from(drift.starts_with_handbrake());
        yaw
    }

    /// Whether its numbers, which may have come from a socket, are ones that driving could give.
    pub fn is_sound(&self) -> bool {
        fn is_moderate(value: &serde_json::Value) -> bool {
            match value {
                serde_json::Value::Object(fields) => fields.values().all(is_moderate),
                serde_json::Value::Array(items) => items.iter().all(is_moderate),
                other => other.as_f64().is_none_or(|number| number.abs() < 1e7),
            }
        }
        // JSON has neither NaN nor infinity, so a value with one does not come back the same.
        let value = serde_json::to_value(self).unwrap_or_default();
        is_moderate(&value) && serde_json::from_value(value).is_ok_and(|copy: Self| copy == *self)
    }

    /// As it is once the car has been put back on the road, which does not mend it.
    pub(crate) fn put_back(&self) -> Self {
        Self { wall_toll: self.wall_toll, ..Self::default() }
    }

    /// How far a held slide has taken the turning over from the tyres, from 0 to 1.
    pub(crate) fn slide_weight(&self) -> f32 {
        self.held.weight
    }

    /// While a drift is on: 1 with the nose to the right, and -1 to the left.
    pub(crate) fn drift_side(&self) -> Option<f32> {
        self.drift.side()
    }

    /// From the velocities before and after the step, returns the one that a wall leaves the car with.
    pub(crate) fn touch_wall(&mut self, before: Vec3, after: Vec3, contact: &Contact, wall: &WallSpec) -> Vec3 {
        self.moves.charge = 0.0;
        self.turned = 0.0;
        if contact.speed > DRIFT_ENDING_MPS {
            self.drift.end();
        }
        self.wall_toll.scrubbed(before, after, contact, wall)
    }

    fn follow_moves(&mut self, vehicle: &Vehicle, state: &VehicleState, controls: Controls, grounded: f32) {
        let Vehicle { air_brake, drift, kick, slipstream, assists, .. } = vehicle;
        let (motion, moves) = (&state.motion, &mut self.moves);
        let flaps = self.air_brake * air_brake.bite(motion.forward_speed());
        let turning = ((motion.yaw_rate() - self.slide.rate) * TICK).to_degrees() * flaps * grounded;
        kick.step(moves, &mut self.turned, turning, controls);
        moves.slipstream = slipstream.ramp(moves.slipstream, self.is_in_wake);
        moves.drift =
            self.drift.step(drift, moves.drift, controls, motion.velocity.length() * motion.forward_speed().signum());
        self.slide_steer = if flaps > 0.0 { air_brake.ease(self.slide_steer, state.steer) } else { 0.0 };
        let angle = (air_brake.slide_angle(self.slide_steer) * flaps).lerp(self.drift.angle(drift), moves.drift);
        let wanted = HeldSlide {
            // A nose that was held into a wall would dig in, and turn a graze into a crash.
            angle: if self.wall_toll.is_fresh() { 0.0 } else { angle },
            weight: (air_brake.hold_share * flaps).max(moves.drift),
        };
        self.held.follow(wanted, self.slide, assists.swing_radps);
        self.wall_toll.step();
        moves.power_loss = self.wall_toll.power_loss;
    }

    /// The force of the kick and the slipstream.
    fn push(&self, vehicle: &Vehicle, state: &VehicleState, throttle: f32, brake: f32) -> Vec3 {
        let kick = if self.moves.kick_s > 0.0 { vehicle.kick.push_mps2 * (1.0 - brake) } else { 0.0 };
        let tow = vehicle.slipstream.pull_mps2 * self.moves.slipstream * throttle;
        state.motion.velocity.normalize_or_zero() * (kick + tow) * vehicle.chassis.mass_kg
    }

    /// The force that makes the path follow the stick in a held slide, and that keeps the speed.
    fn holding_force(&self, vehicle: &Vehicle, state: &VehicleState, tyres: &TyreForces, throttle: f32) -> Vec3 {
        let path = state.motion.velocity.normalize_or_zero();
        let toward_right = path.cross(state.motion.pose.up()).normalize_or_zero();
        let wanted = state.steer * tyres.limit * 1.0.lerp(vehicle.drift.grip_share, self.moves.drift);
        let kept = vehicle.air_brake.speed_kept_share.lerp(vehicle.drift.speed_kept_share, self.moves.drift);
        toward_right * (wanted - tyres.total.dot(toward_right)) + path * tyres.scrub.max(0.0) * kept * throttle
    }

    /// The throttle and the brake. In reverse the pedals swap, and with neither pressed a stopped car parks.
    fn pedals(&mut self, controls: Controls, state: &VehicleState) -> (f32, f32) {
        let speed = state.motion.forward_speed();
        let wants_reverse = controls.brake > controls.throttle;
        self.stopped_s = if wants_reverse && speed < STOPPED_MPS { self.stopped_s + TICK } else { 0.0 };
        if self.stopped_s > REVERSE_DELAY_S {
            self.is_reversing = true;
        } else if speed > STOPPED_MPS || (!wants_reverse && controls.throttle > 0.0 && speed > -STOPPED_MPS) {
            self.is_reversing = false;
        }
        let (go, stop) =
            if self.is_reversing { (controls.brake, controls.throttle) } else { (controls.throttle, controls.brake) };
        if go == 0.0 && state.motion.velocity.length() < STOPPED_MPS { (0.0, 1.0) } else { (go, stop) }
    }
}
