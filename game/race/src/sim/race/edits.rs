//! Changes to a race that is running.

use std::sync::Arc;

use glam::Vec3;
use hairpin_physics::{BodyId, Motion};

use super::recovery::RecoveryState;
use super::{Car, LapProgress, LooseProp, Race, RaceState, ResetCause};
use crate::sim::settings::MAX_LAPS;
use crate::sim::track::STAGE_END_ROOM_M;
use crate::sim::track::{Place, Track};
use crate::sim::{Entrant, Setup};

/// After the road has moved, a car is put back if it is this near a wall, or has been lifted or sunk this far.
const STRANDED_WITHIN_M: f32 = 0.5;
const STRANDED_HEIGHT_M: f32 = 0.15;
/// A car that joins starts this far behind the last one.
const JOIN_BEHIND_M: f32 = 12.0;

impl Race {
    /// A setup as the race would take it on.
    pub fn fitted(&self, mut setup: Setup) -> Setup {
        // Keeping the track that it has also keeps all that was worked out from it.
        if setup.track == self.state.setup.track {
            setup.track = Arc::clone(&self.state.setup.track);
        }
        setup.laps = setup.track.laps(self.fitted_laps(setup.laps));
        setup
    }

    /// A race cannot end in the past. If the leader has already driven the wanted laps, it ends at their next crossing.
    fn fitted_laps(&self, wanted: u32) -> u32 {
        let present = self.state.setup.laps;
        let driven = self.state.cars.iter().map(|car| car.progress.laps_done()).max().unwrap_or(0);
        let has_winner = driven >= present;
        if wanted <= present && has_winner { present } else { wanted.max(driven + 1).min(MAX_LAPS.max(wanted)) }
    }

    /// Takes on a new setup between two ticks. Cars keep their place, speed and laps.
    pub fn apply(&mut self, setup: Setup) {
        self.apply_fitted(self.fitted(setup));
    }

    /// As [`apply`](Self::apply), for a setup that the race which is being followed or run again has fitted already.
    pub fn apply_fitted(&mut self, setup: Setup) {
        let old = std::mem::replace(&mut self.state.setup, setup);
        if !Arc::ptr_eq(&old.track, &self.state.setup.track) {
            self.change_track(&old.track);
        } else if old.settings.props != self.state.setup.settings.props {
            self.physics.reweigh_props(&self.state);
        }
        self.state.extras.follow_pickups(&old.extras.pickups, &self.state.setup.extras.pickups);
        self.state.follow_items(&old.extras);
        self.change_roster();
        (0..self.state.cars.len()).for_each(|index| self.refit(index));
        self.state.rank();
    }

    /// Gives a race that was made [without bodies](Self::without_bodies) a new setup. It must then be posed again.
    pub fn apply_without_bodies(&mut self, setup: Setup) {
        if self.state.setup.track != setup.track {
            self.physics.match_track(&setup.track);
        }
        let old = std::mem::replace(&mut self.state, RaceState::on_grid(setup));
        self.state.tick = old.tick;
        for (car, old) in self.state.cars.iter_mut().zip(old.cars) {
            let place = self.state.setup.track.locate(old.state.motion.pose.position);
            *car = Car { entrant: car.entrant.clone(), place, ..old };
        }
        for (prop, old) in self.state.props.iter_mut().zip(old.props) {
            prop.pose = old.pose;
        }
    }

    fn change_track(&mut self, old: &Track) {
        let track = Arc::clone(&self.state.setup.track);
        self.physics.match_track(&track);
        self.state.extras.shots.clear();
        self.state.props = LooseProp::all_of(&track);
        self.physics.add_props(&self.state);

        let height = |track: &Track, place: &Place| place.height - track.station_of(place).lift;
        let mut stranded = Vec::new();
        for (index, car) in self.state.cars.iter_mut().enumerate() {
            let position = car.state.motion.pose.position;
            let height_before = height(old, &car.place);
            car.place = track.locate(position);
            car.recovery = RecoveryState::new(car.place, position);
            let moved_by = height(&track, &car.place) - height_before;
            if car.place.outside > -STRANDED_WITHIN_M || moved_by.abs() > STRANDED_HEIGHT_M {
                stranded.push(index);
            }
        }
        if track.is_endless() {
            // It has slid along under the cars, and the AI measures by their progress.
            let now = self.time();
            for index in 0..self.state.cars.len() {
                let share = self.state.lap_share(self.state.cars[index].place.distance);
                self.state.cars[index].progress.advance(share, now);
            }
        }
        if track.is_stage() {
            let now = self.time();
            for index in
                (0..self.state.cars.len()).filter(|index| self.finish_time(*index).is_none()).collect::<Vec<_>>()
            {
                self.state.take_progress_from_place(index, now);
            }
        }
        stranded.retain(|index| !self.state.cars[*index].is_retired());
        for index in stranded {
            self.recover(index, ResetCause::Edited);
        }
    }

    fn change_roster(&mut self) {
        let roster = self.state.setup.roster.clone();
        // An event names a car by its place in the roster.
        if !roster.iter().map(|entrant| &entrant.name).eq(self.state.cars.iter().map(|car| &car.entrant.name)) {
            self.state.events.clear();
        }
        let mut newcomers = Vec::new();
        for (index, kept) in self.take_cars_for(&roster).into_iter().enumerate() {
            let Some((mut car, body)) = kept else {
                newcomers.push(index);
                continue;
            };
            let entrant = &roster[index];
            if car.entrant.vehicle != entrant.vehicle {
                self.physics.retune(body, &entrant.vehicle);
            }
            car.fitted_tweaks.clear();
            car.entrant = entrant.clone();
            self.state.cars.push(car);
            self.physics.cars.push(body);
        }
        for index in newcomers {
            let mut car = self.newcomer(&roster[index]);
            let body = self.physics.add_car(&mut car);
            self.physics.cars.insert(index, body);
            self.state.cars.insert(index, car);
        }
    }

    /// Takes every car out of the race, and returns the one that each entrant keeps. The rest lose their bodies.
    fn take_cars_for(&mut self, roster: &[Entrant]) -> Vec<Option<(Car, BodyId)>> {
        let mut old: Vec<_> = self.state.cars.drain(..).zip(self.physics.cars.drain(..)).map(Some).collect();
        let mut kept = Vec::new();
        for entrant in roster {
            let has_name = |(car, _): &mut (Car, BodyId)| car.entrant.name == entrant.name;
            kept.push(old.iter_mut().find_map(|slot| slot.take_if(has_name)));
        }
        // A roster of the same length has been edited in place, names included.
        if roster.len() == old.len() {
            for (slot, car) in kept.iter_mut().zip(&mut old) {
                if slot.is_none() {
                    *slot = car.take();
                }
            }
        }
        for (_, body) in old.into_iter().flatten() {
            self.physics.world.remove(body);
        }
        kept
    }

    /// A car that starts behind the last one, credited with that car's laps.
    fn newcomer(&mut self, entrant: &Entrant) -> Car {
        let RaceState { setup, cars, .. } = &self.state;
        let track = &setup.track;
        let last = cars.iter().map(|car| car.progress.laps()).fold(f64::from(setup.laps) - 0.5, f64::min);
        let laps = if cars.is_empty() { 0.0 } else { last };
        let share = if track.is_stage() { laps } else { laps.rem_euclid(1.0) };
        let beside = track.start + share as f32 * track.lap_length;
        let place = self.state.clear_place(None, track.way(None), beside - JOIN_BEHIND_M);
        let laps = laps + f64::from(track.ahead(beside, place.distance) / track.lap_length);
        let progress = LapProgress::starting(laps, setup, self.state.time());
        self.last_car_id += 1;
        Car::new(self.last_car_id, entrant, track.at(place.distance).pose(place.lateral), place, progress)
    }

    /// Moves a car at once, with no regard for the rules. The next tick puts it back if that was a shortcut.
    pub fn teleport(&mut self, index: usize, motion: Motion) {
        self.physics.place_car(index, &mut self.state.cars[index], motion);
    }

    /// Holds a car to a recorded path for one tick. Its engine, its wheels and its moves go on as they were.
    pub fn shift(&mut self, index: usize, motion: Motion) {
        self.physics.shift_car(index, &mut self.state.cars[index], motion);
    }

    /// Goes on from a later tick with one car under way, so that the gates and the movers are as they were then.
    pub fn skip_to(&mut self, tick: u64, index: usize, motion: Motion) {
        self.state.tick = self.state.tick.max(tick);
        self.relocate(index, motion.pose.position, 0.0);
        self.teleport(index, motion);
    }

    /// Stands a car on the road nearest `position`, rolling at `speed`, as if it had driven there.
    pub fn relocate(&mut self, index: usize, position: Vec3, speed: f32) {
        let track = &self.state.setup.track;
        let near = track.locate(position);
        let (way, near) = (track.way(near.route_index()), track.road_of(&near).1);
        let [left, right] = way.road.at(near.distance).half_width.map(|half| (half - 1.5).max(0.0));
        let distance = if way.road.is_stage() {
            near.distance.clamp(STAGE_END_ROOM_M, track.built_length() - STAGE_END_ROOM_M)
        } else {
            near.distance
        };
        let place = way.on_track(&way.road.place_at(distance, near.lateral.clamp(-left, right)));
        self.put_on_road(index, place, speed, ResetCause::Edited);
    }
}
