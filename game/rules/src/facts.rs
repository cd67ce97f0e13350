//! The race as a script sees it on one tick. It is a copy, so that a script's own rulings show in it at once.

use std::sync::Arc;

use glam::Vec3;
use hairpin_race::sim::extras::Extras;
use hairpin_race::sim::race::{Car, Kit, RaceState};
use hairpin_race::sim::track::{Place, Track};
use hairpin_race::sim::{Entrant, Setup};

/// Below this speed, a car's angle to its path means nothing.
const SLIDING_MPS: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct CarFacts {
    pub id: u32,
    pub position: usize,
    pub progress: f64,
    pub laps_done: u32,
    pub best_lap_s: Option<f32>,
    pub speed_mps: f32,
    pub slide_deg: f32,
    pub point: Vec3,
    pub place: Place,
    pub is_airborne: bool,
    pub is_off_road: bool,
    pub is_safe: bool,
    pub is_out: bool,
    pub is_finished: bool,
    pub score: f32,
    pub team: u8,
    pub item: Option<u8>,
}

/// What changes only with an edit.
pub struct Venue {
    pub track_id: String,
    pub track: Arc<Track>,
    pub extras: Arc<Extras>,
    pub roster: Vec<Entrant>,
    pub laps: u32,
    pub seed: u64,
}

pub struct Facts {
    pub venue: Arc<Venue>,
    pub tick: u64,
    pub cars: Vec<CarFacts>,
    pub standings: Vec<usize>,
    pub ranks_by_score: bool,
}

impl Venue {
    pub fn of(setup: &Setup) -> Self {
        let Setup { track_id, track, extras, roster, laps, seed, .. } = setup.clone();
        Self { track_id, track, extras, roster, laps, seed }
    }
}

impl CarFacts {
    fn of(car: &Car, setup: &Setup) -> Self {
        let motion = &car.state.motion;
        let speed_mps = motion.velocity.length();
        let Kit { item, safe_ticks, .. } = car.kit;
        Self {
            id: car.id,
            position: car.position,
            progress: car.progress.laps(),
            laps_done: car.progress.laps_done(),
            best_lap_s: car.progress.best_lap(setup.laps),
            speed_mps,
            slide_deg: if speed_mps > SLIDING_MPS { motion.slide_angle().abs().to_degrees() } else { 0.0 },
            point: motion.pose.position,
            place: car.place,
            is_airborne: car.state.wheels_down() == 0,
            is_off_road: car.is_off_road(&setup.track, 0.0),
            is_safe: safe_ticks > 0,
            is_out: car.is_retired(),
            is_finished: car.finish_time(setup.laps).is_some(),
            score: car.standing.score,
            team: car.standing.team,
            item,
        }
    }

    pub fn is_racing(&self) -> bool {
        !self.is_out && !self.is_finished
    }
}

impl Facts {
    pub fn of(race: &RaceState, venue: &Arc<Venue>) -> Self {
        let cars = race.cars().iter().map(|car| CarFacts::of(car, race.setup())).collect();
        Self {
            venue: Arc::clone(venue),
            tick: race.tick(),
            cars,
            standings: race.standings().to_vec(),
            ranks_by_score: race.ranks_by_score(),
        }
    }

    pub fn index_of(&self, id: u32) -> Option<usize> {
        // Until the roster is edited, a car's id is its index.
        let is_it = |index: &usize| self.cars.get(*index).is_some_and(|car| car.id == id);
        [id as usize].into_iter().chain(0..self.cars.len()).find(is_it)
    }
}
