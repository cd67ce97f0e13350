//! Measures a vehicle on a flat, empty test pad.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use hairpin_physics::clock::{TICK, TICK_RATE};
use hairpin_physics::{BodyId, Layer, Motion, Pose, VehicleState, World};

use super::ai::{Difficulty, Group};
use super::surfaces::SurfaceSpec;
use super::track::{Solid, curvature};
use super::vehicle::handling::{DriftStart, Ground, Handling};
use super::{Controls, Entrant, Role, Session, Setup, Vehicle};

/// The speed at which turns are measured.
pub const TURN_SPEED_MPS: f32 = 30.0;
const HUNDRED_KMH: f32 = 100.0 / 3.6;

/// One car alone on endless tarmac, driven through the same handling as in a race.
pub struct TestPad {
    pub world: World,
    pub vehicle: Vehicle,
    pub handling: Handling,
    body: BodyId,
    up: Vec3,
}

impl TestPad {
    /// A level pad, with the car rolling along +Z at `speed`.
    pub fn new(vehicle: &Vehicle, speed: f32) -> Self {
        Self::sloped(vehicle, speed, Vec3::Y)
    }

    /// A pad tilted so that `up` is its normal.
    pub fn sloped(vehicle: &Vehicle, speed: f32, up: Vec3) -> Self {
        let mut world = World::default();
        let pose = Pose::facing(Vec3::ZERO, Vec3::Z.reject_from(up), up);
        let corners =
            (-12..=12).flat_map(|z| (-12..=12).map(move |x| pose.point(Vec3::new(-x as f32, 0.0, z as f32) * 300.0)));
        let floor = Solid::from_rows(Layer::Ground, Solid::ROAD, 25, corners.collect());
        if let Some(collider) = floor.collider() {
            world.add_road(floor.tag, &collider);
        }
        let body = world.add_vehicle(&vehicle.spec(), pose);
        vehicle.fit_to(&mut world, body);
        world.place(body, Motion::rolling(pose, speed));
        Self { world, vehicle: vehicle.clone(), handling: Handling::default(), body, up }
    }

    pub fn state(&self) -> VehicleState {
        self.world.vehicle(self.body).copied().unwrap_or_default()
    }

    pub fn place(&mut self, motion: Motion) {
        self.world.place(self.body, motion);
    }

    pub fn centre_of_mass(&self) -> Vec3 {
        self.state().motion.pose.point(self.vehicle.chassis.centre_of_mass())
    }

    /// One tick.
    pub fn step(&mut self, controls: Controls) -> VehicleState {
        let tarmac = self.vehicle.feel(&SurfaceSpec::default());
        let ground = Ground { surfaces: [&tarmac; 4], up: self.up };
        let input = self.handling.drive(&self.vehicle, &self.state(), controls.limited(), &ground);
        self.world.drive(self.body, input);
        self.world.step(TICK);
        self.state()
    }

    /// Holds the controls for `seconds`, and returns the state after each tick.
    pub fn hold(&mut self, controls: Controls, seconds: f32) -> Vec<VehicleState> {
        (0..(seconds / TICK).round() as u32).map(|_| self.step(controls)).collect()
    }
}

/// The path of the centre of mass as a turning car passes through [`TURN_SPEED_MPS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub radius: f32,
    /// The largest slide on the way, in degrees.
    pub slide: f32,
}

/// Enters a turn a little fast, and measures it once it has settled and slowed to the measuring speed.
pub fn turn(vehicle: &Vehicle, steer: f32, air_brake: bool) -> Option<Turn> {
    const SETTLE_TICKS: usize = 72;
    const ARC_TICKS: usize = 10;
    (1..8).find_map(|attempt| {
        let mut pad = TestPad::new(vehicle, TURN_SPEED_MPS + 4.0 * attempt as f32);
        let (mut path, mut slide, mut crossing) = (Vec::new(), 0.0_f32, None);
        while crossing.is_none_or(|tick| path.len() <= tick + ARC_TICKS) && path.len() < 30 * TICK_RATE as usize {
            let motion = pad.step(Controls { steer, air_brake, ..Controls::default() }).motion;
            crossing = crossing.or((motion.velocity.length() <= TURN_SPEED_MPS).then_some(path.len()));
            slide = slide.max(motion.slide_angle().abs().to_degrees());
            path.push(pad.centre_of_mass().xz());
        }
        let tick = crossing.filter(|tick| *tick >= SETTLE_TICKS)?;
        let bend = curvature(path[tick - ARC_TICKS], path[tick], *path.get(tick + ARC_TICKS)?);
        Some(Turn { radius: 1.0 / bend.abs(), slide })
    })
}

/// The tightest turn that any amount of steering gives.
pub fn best_turn(vehicle: &Vehicle, air_brake: bool) -> Option<Turn> {
    let turns = [0.4, 0.55, 0.7, 0.85, 1.0].into_iter().filter_map(|steer| turn(vehicle, steer, air_brake));
    turns.min_by(|a, b| a.radius.total_cmp(&b.radius))
}

/// The time that it takes to stop from 100 km/h with both pedals off, if that is under 20 s.
fn coasting_time(vehicle: &Vehicle) -> Option<f32> {
    let run = TestPad::new(vehicle, HUNDRED_KMH).hold(Controls::default(), 20.0);
    run.iter().position(|state| state.motion.velocity.length() < 0.1).map(|tick| tick as f32 * TICK)
}

/// A slide that is held at full throttle: a drift, or for a car that has none, a turn on the air brake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlideFigures {
    /// The mean angle once it has settled, in degrees.
    pub angle: f32,
    /// The speed at the end, as a share of that at the start.
    pub speed_kept: f32,
}

impl SlideFigures {
    /// Enters at [`TURN_SPEED_MPS`] with full steering, and holds it for 4 s. `None` if the car spins.
    pub fn of(vehicle: &Vehicle) -> Option<Self> {
        const ENTRY_S: f32 = 0.75;
        const HELD_S: f32 = 4.0;
        let handbrake = vehicle.drift.starts_with_handbrake();
        let turning = Controls { steer: 1.0, throttle: 1.0, ..Controls::default() };
        let entry = Controls { handbrake, air_brake: !handbrake, ..turning };
        let mut pad = TestPad::new(vehicle, TURN_SPEED_MPS);
        pad.hold(entry, ENTRY_S);
        let states = pad.hold(if vehicle.drift.starts_with == DriftStart::Never { entry } else { turning }, HELD_S);
        let angles = states.iter().map(|state| state.motion.slide_angle().abs().to_degrees());
        angles.clone().all(|angle| angle < 90.0).then(|| Self {
            angle: angles.sum::<f32>() / states.len() as f32,
            speed_kept: pad.state().motion.velocity.length() / TURN_SPEED_MPS,
        })
    }
}

/// What a designer wants to know of a vehicle. `None` is a test that it could not complete.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    /// Seconds from rest to 100 km/h.
    pub sprint: Option<f32>,
    /// In m/s, after half a minute flat out.
    pub top_speed: Option<f32>,
    /// Metres from 100 km/h to rest.
    pub braking: Option<f32>,
    /// Metres, by steering alone.
    pub turn_radius: Option<f32>,
    /// Metres, with the air brake.
    pub air_brake_radius: Option<f32>,
    /// A held slide.
    pub slide: Option<SlideFigures>,
    /// Seconds from 100 km/h to rest with both pedals off. It is measured only for a vehicle with no tyres.
    pub coasting: Option<f32>,
}

impl Figures {
    pub fn of(vehicle: &Vehicle) -> Self {
        let run = TestPad::new(vehicle, 0.0).hold(Controls { throttle: 1.0, ..Controls::default() }, 30.0);
        let speeds = run.iter().map(|state| state.motion.forward_speed());
        let stop = TestPad::new(vehicle, HUNDRED_KMH).hold(Controls { brake: 1.0, ..Controls::default() }, 20.0);
        Self {
            sprint: speeds.clone().position(|speed| speed >= HUNDRED_KMH).map(|tick| (tick + 1) as f32 * TICK),
            top_speed: speeds.max_by(f32::total_cmp),
            braking: stop
                .iter()
                .find(|state| state.motion.forward_speed() < 0.5)
                .map(|state| state.motion.pose.position.length()),
            turn_radius: best_turn(vehicle, false).map(|turn| turn.radius),
            air_brake_radius: best_turn(vehicle, true).map(|turn| turn.radius),
            slide: SlideFigures::of(vehicle),
            coasting: if vehicle.dynamics().has_tyres() { None } else { coasting_time(vehicle) },
        }
    }
}

/// A race of `laps` for one AI of skill 1 and no caution, alone on the setup's track.
pub fn solo(setup: &Setup, vehicle: Arc<Vehicle>, laps: u32) -> Setup {
    let entrant = Entrant { skill: Some(1.0), ..Entrant::new("Test", "", vehicle, Role::Ai(Group::Front)) };
    let mut settings = Arc::clone(&setup.settings);
    Arc::make_mut(&mut settings).difficulty.level = Difficulty::None;
    Setup {
        roster: vec![entrant],
        laps: setup.track.laps(laps),
        settings,
        extras: Arc::default(),
        scripts: Vec::new(),
        seed: 0,
        ..setup.clone()
    }
}

/// Whether a lone AI of skill 1 gets a vehicle round.
pub fn can_lap(setup: &Setup, vehicle: Arc<Vehicle>) -> bool {
    Session::new(solo(setup, vehicle, 1)).run(|_| {}).cars[0].finished
}

/// The time of a flying lap by a lone AI of skill 1, or of its one run of a stage.
pub fn lap_time(setup: &Setup, vehicle: Arc<Vehicle>) -> Option<f32> {
    let mut session = (!setup.track.is_endless()).then(|| Session::new(solo(setup, vehicle, 2)))?;
    let car = session.run(|_| {}).cars.remove(0);
    if car.finished { car.lap_times_s.last().copied() } else { None }
}
