//! One car in a race.

use glam::Vec3Swizzles;
use hairpin_physics::{Motion, Pose, VehicleInput, VehicleState};
use serde::{Deserialize, Serialize};

use super::recovery::RecoveryState;
use super::{Kit, LapProgress, ResetCause, Standing};
use crate::sim::surfaces::Surfaces;
use crate::sim::surfaces::{Surface, TARMAC};
use crate::sim::track::{Place, Track};
use crate::sim::vehicle::handling::{Ground, Handling};
use crate::sim::vehicle::tweaks::Tweak;
use crate::sim::{Controls, Entrant, Setup};

/// Counted until the car finishes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub top_speed: f32,
    pub wall_hits: u32,
    pub respawns: u32,
    pub(super) last_wall_hit: Option<f64>,
    /// For each of the layout's routes: how often it has been taken, and the last lap on which it was.
    pub(super) routes: Vec<(u32, i32)>,
}

impl Tally {
    /// How often one of the layout's routes has been taken.
    pub(crate) fn times_taken(&self, route: usize) -> u32 {
        self.routes.get(route).map_or(0, |(times, _)| *times)
    }

    pub(super) fn count_route(&mut self, route: usize, lap: i32) {
        self.routes.resize(self.routes.len().max(route + 1), (0, i32::MIN));
        let (times, last_lap) = &mut self.routes[route];
        if lap > *last_lap {
            *times = times.saturating_add(1);
            *last_lap = lap;
        }
    }
}

/// What the game remembers of a car from tick to tick, apart from its body and its place on the road.
///
/// A field that is added here is saved, rewound and sent to the car's driver over a network, with no other change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarStatus {
    pub controls: Controls,
    pub handling: Handling,
    /// What is under each wheel.
    pub surfaces: [Surface; 4],
    pub tally: Tally,
    pub standing: Standing,
    pub kit: Kit,
    /// How far a twisted road is holding it on.
    pub held_share: f32,
    /// The tick on which the car was last put back on the road, and why.
    pub last_reset: Option<(u64, ResetCause)>,
}

impl Default for CarStatus {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            handling: Handling::default(),
            surfaces: [TARMAC; 4],
            tally: Tally::default(),
            standing: Standing::default(),
            kit: Kit::default(),
            held_share: 0.0,
            last_reset: None,
        }
    }
}

/// The fields of its [`CarStatus`] can be read as its own.
#[derive(Clone)]
pub struct Car {
    /// Stays the same while other cars come and go.
    pub id: u32,
    pub entrant: Entrant,
    pub state: VehicleState,
    /// The state a tick earlier, for drawing between ticks and telling whether it is slowing.
    pub previous: VehicleState,
    pub status: CarStatus,
    pub place: Place,
    pub progress: LapProgress,
    /// From 1.
    pub position: usize,
    pub(super) recovery: RecoveryState,
    /// Those that its entrant's vehicle and its body have been given.
    pub(super) fitted_tweaks: Vec<Tweak>,
}

impl std::ops::Deref for Car {
    type Target = CarStatus;

    fn deref(&self) -> &CarStatus {
        &self.status
    }
}

impl Car {
    pub(super) fn new(id: u32, entrant: &Entrant, pose: Pose, place: Place, progress: LapProgress) -> Self {
        let state = VehicleState { motion: Motion::rolling(pose, 0.0), ..VehicleState::default() };
        Self {
            id,
            entrant: entrant.clone(),
            state,
            previous: state,
            status: CarStatus::default(),
            place,
            progress,
            position: 0,
            recovery: RecoveryState::new(place, pose.position),
            fitted_tweaks: Vec::new(),
        }
    }

    /// Takes the driver's controls, and returns what they ask of the vehicle in the coming step.
    pub(super) fn drive(&mut self, setup: &Setup, controls: Controls, is_held: bool) -> VehicleInput {
        let controls = controls.limited();
        self.status.controls = controls;
        self.status.surfaces =
            self.state.wheels.map(|wheel| setup.track.surface(&self.place, wheel.contact, wheel.ground));
        let surfaces = self.surfaces.map(|surface| self.entrant.vehicle.feel(setup.settings.surfaces.of(surface)));
        let station = setup.track.last_station(&self.place);
        let ground = Ground { surfaces: surfaces.each_ref(), up: station.up() };
        let mut input = if is_held {
            self.status.handling.hold(controls)
        } else {
            self.status.handling.drive(&self.entrant.vehicle, &self.state, controls, &ground)
        };
        self.kit.affect(&mut input, &self.state, self.entrant.vehicle.chassis.mass_kg, station.vertical());
        if self.place.outside > 0.0 {
            input.water_level = setup.track.terrain().lake_level(self.state.motion.pose.position.xz());
        }
        input
    }

    /// Takes on a state that it did not drive to, so that it is not drawn on the way there.
    pub(super) fn jump_to(&mut self, state: VehicleState) {
        self.state = state;
        self.previous = state;
    }

    /// When it finished a race of so many laps, or the rules called it home.
    pub fn finish_time(&self, laps: u32) -> Option<f64> {
        self.standing.flagged_at.or(self.progress.finish_time(laps))
    }

    /// Whether its middle is more than `margin_m` beyond the edge of the road that it is on.
    pub fn is_off_road(&self, track: &Track, margin_m: f32) -> bool {
        track.last_station(&self.place).off_road(self.place.lateral) > margin_m
    }

    /// The mean grip of what is under it.
    pub fn grip(&self, surfaces: &Surfaces) -> f32 {
        self.surfaces.iter().map(|surface| self.entrant.vehicle.feel(surfaces.of(*surface)).grip).sum::<f32>() / 4.0
    }

    /// Metres per second along the body.
    pub fn speed(&self) -> f32 {
        self.state.motion.forward_speed()
    }

    /// The same, but in a held slide it is along the path, which is what a corner is taken at.
    pub(crate) fn path_speed(&self) -> f32 {
        let (along_body, whole) = (self.speed(), self.state.motion.velocity.length());
        let sliding = if self.entrant.vehicle.dynamics().has_tyres() { self.handling.slide_weight() } else { 1.0 };
        along_body + (whole.copysign(along_body) - along_body) * sliding
    }

    /// The pose a share of the way from the tick before to this one.
    pub fn pose(&self, blend: f32) -> Pose {
        self.previous.motion.pose.blend(&self.state.motion.pose, blend)
    }

    pub fn is_going_the_wrong_way(&self) -> bool {
        self.recovery.is_wrong_way()
    }

    pub fn is_off_course(&self) -> bool {
        self.recovery.is_off_course()
    }
}
