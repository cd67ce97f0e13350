//! From a driver's controls to what the vehicle is asked to do.

mod air_brake;
mod assists;
pub(super) mod impacts;

pub use air_brake::AirBrake;
pub use assists::Assists;
use glam::{FloatExt, Vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{VehicleInput, VehicleState};
pub use impacts::Crashes;
use serde::{Deserialize, Serialize};

use super::surfaces::SurfaceFeel;
use super::{Controls, Vehicle};

/// Below this speed the car counts as stopped, for changing direction and for parking.
const STOPPED_MPS: f32 = 1.2;
/// The brake must be held this long at a standstill before it reverses.
const REVERSE_DELAY_S: f32 = 0.15;

/// The angle between the nose and the path, positive with the nose to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Slide {
    angle: f32,
    rate: f32,
}

impl Slide {
    /// The yaw acceleration of a critically damped spring toward a slide of `wanted`.
    fn correction(self, wanted: f32, spring_per_s: f32) -> f32 {
        (wanted - self.angle) * spring_per_s * spring_per_s - 2.0 * spring_per_s * self.rate
    }
}

/// What is under a car.
pub struct Ground<'a> {
    pub(crate) surfaces: [&'a SurfaceFeel; 4],
    /// The road's normal, which a car in the air levels itself to.
    pub(crate) up: Vec3,
}

/// What a car's handling remembers from tick to tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    /// How open the air brake's flaps are, from 0 to 1.
    pub air_brake: f32,
    /// The air brake's force in newtons.
    pub(crate) air_brake_force: Vec3,
    /// How hard the foot brake is on, from 0 to 1.
    pub(crate) braking: f32,
    slide: Slide,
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
            slide: Slide::default(),
            traction: 1.0,
            is_reversing: false,
            stopped_s: 0.0,
        }
    }
}

impl Handling {
    /// On the grid before the start, the engine revs and the wheels turn, but the car is held.
    pub(crate) fn hold(&mut self, controls: Controls) -> VehicleInput {
        self.braking = 1.0;
        VehicleInput {
            steer: controls.steer,
            throttle: controls.throttle,
            brake: 1.0,
            declutch: true,
            ..VehicleInput::default()
        }
    }

    pub(crate) fn drive(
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
        self.braking = brake;
        self.traction = assists.traction(self.traction, state, vehicle.tyres.peak_spin_share);
        self.air_brake = air_brake.ramp(self.air_brake, controls.air_brake);

        // A slide has no meaning at a crawl or going backward, so it fades out there.
        let angle = motion.slide_angle() * ((motion.forward_speed() - 3.0) / 6.0).clamp(0.0, 1.0);
        self.slide = Slide { angle, rate: ((angle - self.slide.angle) / TICK).clamp(-4.0, 4.0) };
        let grounded = (state.wheels_down() as f32 / 2.0).min(1.0);
        let stability = assists.stability(self.slide, controls.handbrake);
        let by_flaps = air_brake.yaw(motion, state.steer, self.slide, assists.slide_spring_per_s);
        let yaw = stability.lerp(by_flaps, self.air_brake) * grounded;
        let mut turning = -motion.pose.up() * yaw;
        if state.wheels_down() <= 2 && motion.pose.up().dot(ground.up) > 0.0 {
            turning += assists.levelling(motion, ground.up);
        }

        let touching = state.wheels.iter().zip(ground.surfaces).filter(|(wheel, _)| wheel.ground.is_some());
        let ground_drag = touching.map(|(_, surface)| surface.drag_per_s / 4.0).sum::<f32>();
        let mass = vehicle.chassis.mass_kg;
        self.air_brake_force = air_brake.pull(motion, state.steer * grounded) * self.air_brake * mass;
        let rotation = motion.pose.rotation;
        VehicleInput {
            steer: controls.steer,
            steer_trim: assists.counter_steer(self.slide),
            throttle: throttle * self.traction,
            brake,
            handbrake: controls.handbrake.into(),
            reverse: self.is_reversing,
            declutch: false,
            grip: ground.surfaces.map(|surface| surface.grip * 1.0.lerp(air_brake.grip_share, self.air_brake)),
            force: self.air_brake_force - motion.velocity * ground_drag * mass,
            torque: rotation * (vehicle.chassis.inertia() * (rotation.inverse() * turning)),
        }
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
