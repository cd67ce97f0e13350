//! Changes to a race that is running.

use std::sync::Arc;

use glam::Vec3;
use hairpin_engine::physics::Motion;

use super::recovery::Watch;
use super::{Car, LooseProp, Progress, Race, ResetCause};
use crate::sim::track::Track;
use crate::sim::{Entrant, Setup};

impl Race {
    /// Takes on a new setup between two ticks. Cars keep their place, speed and laps.
    pub(crate) fn apply(&mut self, setup: Setup) {
        let old = std::mem::replace(&mut self.setup, setup);
        if !Arc::ptr_eq(&old.track, &self.setup.track) {
            self.change_track(&old.track);
        }
        self.change_roster();
        self.rank();
    }

    pub(super) fn build_track(&mut self) {
        let track = Arc::clone(&self.setup.track);
        self.colliders.match_track(&mut self.world, &track);
        for prop in self.props.drain(..) {
            self.world.remove(prop.body);
        }
        self.props.extend(track.layout.props.iter().filter_map(|prop| LooseProp::new(&mut self.world, &track, prop)));
        for prop in self.props.iter().filter(|prop| prop.place.outside > 0.0) {
            self.colliders.add_land_around(&mut self.world, &track, prop.pose.position);
        }
    }

    fn change_track(&mut self, old: &Track) {
        self.build_track();
        let track = Arc::clone(&self.setup.track);
        let mut stranded = Vec::new();
        for (index, car) in self.cars.iter_mut().enumerate() {
            let position = car.state.motion.pose.position;
            let lift = |track: &Track, place: &crate::sim::track::Place| place.height - track.at(place.distance).lift;
            let height_before = lift(old, &car.place);
            car.place = track.locate(position);
            car.watch = Watch::new(car.place, position);
            if car.place.outside > -0.5 || (lift(&track, &car.place) - height_before).abs() > 0.15 {
                stranded.push(index);
            }
        }
        // An open road has slid along under the cars, and the AI measures by their progress.
        for index in (0..self.cars.len()).filter(|_| track.is_open) {
            let (share, now) = (self.lap_share(self.cars[index].place.distance), self.time());
            self.cars[index].progress.advance(share, now);
        }
        for index in stranded {
            self.recover(index, ResetCause::Edited);
        }
    }

    fn change_roster(&mut self) {
        let roster = self.setup.roster.clone();
        // A roster of the same length has been edited in place, names included.
        let same_length = roster.len() == self.cars.len();
        let mut old: Vec<_> = self.cars.drain(..).map(Some).collect();
        let mut kept: Vec<Option<Car>> = roster
            .iter()
            .map(|entrant| {
                old.iter_mut().find(|car| car.as_ref().is_some_and(|car| car.entrant.name == entrant.name))?.take()
            })
            .collect();
        for (slot, car) in kept.iter_mut().zip(&mut old).filter(|(slot, _)| same_length && slot.is_none()) {
            *slot = car.take();
        }
        for car in old.into_iter().flatten() {
            self.world.remove(car.body);
        }

        let newcomers: Vec<_> = (0..roster.len()).filter(|index| kept[*index].is_none()).collect();
        for (mut car, entrant) in kept.into_iter().zip(&roster).filter_map(|(car, entrant)| Some((car?, entrant))) {
            if car.entrant.vehicle != entrant.vehicle {
                self.world.tune_vehicle(car.body, &entrant.vehicle.spec());
            }
            car.entrant = entrant.clone();
            self.cars.push(car);
        }
        for index in newcomers {
            let car = self.join(&roster[index]);
            self.cars.insert(index, car);
        }
    }

    /// A car that starts behind the last one, credited with that car's laps.
    fn join(&mut self, entrant: &Entrant) -> Car {
        let track = &self.setup.track;
        let last = self.cars.iter().map(|car| car.progress.laps()).fold(f64::from(self.setup.laps) - 0.5, f64::min);
        let laps = if self.cars.is_empty() { 0.0 } else { last };
        let beside = track.start + laps.rem_euclid(1.0) as f32 * track.length;
        let place = self.clear_place(None, beside - 12.0);
        let laps = laps + f64::from(track.ahead(beside, place.distance) / track.length);
        let progress = Progress::new(laps, track.length, self.time());
        self.next_id += 1;
        Car::new(self.next_id, entrant, &mut self.world, track.at(place.distance).pose(place.lateral), place, progress)
    }

    /// Moves a car at once, with no regard for the rules. The marshals will have their say on the next tick.
    pub fn teleport(&mut self, index: usize, motion: Motion) {
        let car = &mut self.cars[index];
        self.world.place(car.body, motion);
        car.read_state(&self.world);
        car.previous = car.state;
    }

    /// Stands a car on the road nearest `position`, rolling at `speed`, as if it had driven there.
    pub fn relocate(&mut self, index: usize, position: Vec3, speed: f32) {
        let track = &self.setup.track;
        let near = track.locate(position);
        let [left, right] = track.at(near.distance).half_width.map(|half| (half - 1.5).max(0.0));
        self.put(index, track.place_at(near.distance, near.lateral.clamp(-left, right)), speed, ResetCause::Edited);
    }
}
