//! A race's state as a value.

use glam::Vec3;
use hairpin_physics::SavedBody;
use serde::{Deserialize, Serialize};

use super::extras::ExtrasState;
use super::recovery::RecoveryState;
use super::snapshot::CarSnapshot;
use super::{Car, LapProgress, LooseProp, Race, RaceState};
use crate::sim::track::{HeldGates, Place, Track};

/// All that one car carries from one tick to the next. Its driver and its tuning are no part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCar {
    /// The fingerprint of the track that its places are on.
    track: u64,
    snapshot: CarSnapshot,
    /// Drivers tell from it whether the car is slowing.
    previous_velocity: Vec3,
    place: Place,
    progress: LapProgress,
    recovery: RecoveryState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedProp {
    index: usize,
    body: SavedBody,
    place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRace {
    /// The fingerprint of the track that its places are on.
    pub track: u64,
    pub tick: u64,
    car_ids: Vec<u32>,
    last_car_id: u32,
    pub cars: Vec<SavedCar>,
    props: Vec<SavedProp>,
    extras: ExtrasState,
    standings: Vec<usize>,
    ranks_by_score: bool,
    held_gates: HeldGates,
    /// The tiles of land that have been made solid.
    land: Vec<(i32, i32)>,
    shut_gates: Vec<usize>,
}

/// Whether `order` holds each index of a list of `count` items once.
pub(crate) fn is_permutation(order: &[usize], count: usize) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..count)
}

impl SavedCar {
    fn fits(&self, track: &Track) -> bool {
        let is_placed = track.has_place(&self.place) && track.has_place(self.recovery.valid_place());
        is_placed && self.progress.is_consistent() && self.snapshot.status.kit.is_sound()
    }
}

impl SavedRace {
    /// Says why a race of `cars` on `track` cannot take this state.
    pub fn check(&self, track: &Track, cars: usize) -> Result<(), RestoreError> {
        if self.track != track.fingerprint() {
            return Err(RestoreError::OtherTrack);
        }
        if self.cars.len() != cars {
            return Err(RestoreError::OtherCarCount { saved: self.cars.len(), racing: cars });
        }
        let prop_fits = |prop: &SavedProp| prop.index < track.loose().len() && track.has_place(&prop.place);
        let is_whole = self.car_ids.len() == cars
            && is_permutation(&self.standings, cars)
            && self.cars.iter().all(|car| car.fits(track))
            && self.props.iter().all(prop_fits)
            && self.props.is_sorted_by(|a, b| a.index < b.index);
        if is_whole { Ok(()) } else { Err(RestoreError::Damaged) }
    }
}

// Each struct is taken apart with every field named, so that a new field cannot be forgotten here.
impl Race {
    pub fn save(&self) -> SavedRace {
        let Self { state, physics, last_car_id } = self;
        let RaceState { setup, tick, cars, props, extras, standings, ranks_by_score, held_gates, events: _ } = state;
        let save_prop = |prop: &LooseProp| {
            let LooseProp { index, place, pose: _, previous: _ } = *prop;
            Some(SavedProp { index, place, body: physics.world.save_body(physics.props[index]?)? })
        };
        SavedRace {
            track: setup.track.fingerprint(),
            tick: *tick,
            car_ids: cars.iter().map(|car| car.id).collect(),
            last_car_id: *last_car_id,
            cars: (0..cars.len()).map(|car| self.save_car(car)).collect(),
            props: props.iter().filter_map(save_prop).collect(),
            extras: extras.clone(),
            standings: standings.clone(),
            ranks_by_score: *ranks_by_score,
            held_gates: *held_gates,
            land: physics.colliders.land_tiles().collect(),
            shut_gates: physics.colliders.shut_gates().collect(),
        }
    }

    /// `saved` must have passed its [check](SavedRace::check).
    pub fn restore(&mut self, saved: &SavedRace) {
        let SavedRace {
            track: _,
            tick,
            car_ids,
            last_car_id,
            cars,
            props,
            extras,
            standings,
            ranks_by_score,
            held_gates,
            land,
            shut_gates,
        } = saved;
        let track = &self.state.setup.track;
        let loose_prop = |prop: &SavedProp| LooseProp::at(prop.index, prop.place);
        self.state.props = props.iter().map(loose_prop).collect();
        self.physics.match_props(&self.state);
        self.physics.colliders.set_land(&mut self.physics.world, track, land);
        for gate in 0..track.gates.len() {
            self.physics.colliders.set_gate(&mut self.physics.world, track, gate, shut_gates.contains(&gate));
        }

        for (prop, saved) in self.state.props.iter_mut().zip(props) {
            self.physics.restore_prop(prop, &saved.body);
        }
        for (index, (car, id)) in cars.iter().zip(car_ids).enumerate() {
            self.state.cars[index].id = *id;
            self.set_car(index, car);
        }
        self.physics.is_scene_stale = true;

        self.last_car_id = *last_car_id;
        self.state.tick = *tick;
        self.physics.colliders.sweep_movers(&mut self.physics.world, &self.state.setup.track, self.state.mover_time());
        self.state.extras.clone_from(extras);
        self.state.standings.clone_from(standings);
        self.state.ranks_by_score = *ranks_by_score;
        self.state.held_gates = *held_gates;
        self.state.number_positions();
        self.state.events.clear();
    }

    pub(crate) fn save_car(&self, index: usize) -> SavedCar {
        // The snapshot holds the state and the status, the status gives the tweaks, and the standings give the position.
        let Car {
            id: _,
            entrant: _,
            fitted_tweaks: _,
            state: _,
            status: _,
            position: _,
            previous,
            place,
            progress,
            recovery,
        } = &self.state.cars[index];
        SavedCar {
            track: self.state.setup.track.fingerprint(),
            snapshot: self.snapshot_of(index),
            previous_velocity: previous.motion.velocity,
            place: *place,
            progress: progress.clone(),
            recovery: recovery.clone(),
        }
    }

    pub fn restore_car(&mut self, index: usize, saved: &SavedCar) -> Result<(), RestoreError> {
        if index >= self.state.cars.len() {
            return Err(RestoreError::NoSuchCar(index));
        }
        if saved.track != self.state.setup.track.fingerprint() {
            return Err(RestoreError::OtherTrack);
        }
        if !saved.fits(&self.state.setup.track) {
            return Err(RestoreError::Damaged);
        }
        self.set_car(index, saved);
        self.state.rank();
        Ok(())
    }

    fn set_car(&mut self, index: usize, saved: &SavedCar) {
        let SavedCar { track: _, snapshot, previous_velocity, place, progress, recovery } = saved;
        // The body's state is taken once it has the vehicle that it was saved with.
        self.state.cars[index].status.kit.clone_from(&snapshot.status.kit);
        self.refit(index);
        self.take_snapshot(index, snapshot);
        let car = &mut self.state.cars[index];
        car.previous.motion.velocity = *previous_velocity;
        car.place = *place;
        car.progress.clone_from(progress);
        car.recovery.clone_from(recovery);
    }
}

/// Why a saved state was not restored. The race is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the state was saved on another track, or before this one's road or props were edited")]
    OtherTrack,
    #[error("the state was saved with {saved} cars, and the race has {racing}")]
    OtherCarCount { saved: usize, racing: usize },
    #[error("the race has no car with index {0}")]
    NoSuchCar(usize),
    #[error("the state was saved in another mode, or in another race of this one")]
    OtherMode,
    #[error("the state is damaged")]
    Damaged,
}
