//! The rules of racing: laps, places and wall hits.

use hairpin_physics::Layer;

use super::{Event, RaceState};

/// A wall hit is faster than this into the wall, and counts at most once a second.
const WALL_HIT_MPS: f32 = 2.0;

/// Whether an impact with a wall counts, for a car whose last one that did was at `last`.
pub fn is_wall_hit(speed: f32, now: f64, last: Option<f64>) -> bool {
    speed > WALL_HIT_MPS && last.is_none_or(|last| now - last >= 1.0)
}

impl RaceState {
    /// Picks out those of this tick's impacts that count against a car.
    pub(super) fn count_wall_hits(&mut self) {
        let now = self.time();
        for event in 0..self.events.len() {
            let Event::Impact { car, with: Layer::Wall, position, speed } = self.events[event] else { continue };
            let is_racing = self.finish_time(car).is_none();
            let tally = &mut self.cars[car].status.tally;
            if is_racing && is_wall_hit(speed, now, tally.last_wall_hit) {
                tally.wall_hits += 1;
                tally.last_wall_hit = Some(now);
                self.events.push(Event::WallHit { car, position });
            }
        }
    }

    /// Tells each car whether it is in another's slipstream. They take turns, since each must ask all the others.
    pub(super) fn find_wakes(&mut self) {
        const EVERY: usize = 8;
        for index in (self.tick as usize % EVERY..self.cars.len()).step_by(EVERY) {
            let car = &self.cars[index];
            let (slipstream, own) = (&car.entrant.vehicle.slipstream, &car.state.motion);
            self.cars[index].status.handling.is_in_wake = slipstream.can_build(own)
                && self.cars.iter().any(|other| slipstream.is_behind(own, &other.state.motion));
        }
    }

    /// Moves a car's progress on to where it has driven.
    pub(super) fn time_car(&mut self, index: usize) {
        let now = self.time();
        let share = self.lap_share(self.cars[index].recovery.counted_distance());
        let was_racing = self.finish_time(index).is_none();
        let car = &mut self.cars[index];
        let lap_before = car.progress.laps().floor();
        car.progress.advance(share, now);
        if car.progress.laps().floor() < lap_before {
            car.recovery.warn_of_wrong_way();
        }
        if was_racing {
            car.status.tally.top_speed = car.tally.top_speed.max(car.speed());
            if let Some(route) = self.setup.track.route_half_done(car.valid_place()) {
                car.status.tally.count_route(route, lap_before as i32);
            }
        }
    }

    /// Announces each lap that a car has completed, whether it drove over the line or was put over it.
    pub(super) fn announce_laps(&mut self, index: usize) {
        if self.cars[index].standing.flagged_at.is_some() {
            return;
        }
        let laps = self.setup.laps;
        let progress = &mut self.cars[index].progress;
        while let Some(lap) = progress.take_new_lap() {
            if let Some(time) = progress.lap_time(lap)
                && lap < laps
            {
                self.events.push(Event::Lap { car: index, time, is_best: progress.best_lap(laps) == Some(time) });
            }
            if lap + 1 == laps {
                self.events.push(Event::Finished { car: index });
            }
        }
    }

    /// The share of a lap from the start line to a distance along the road.
    pub(super) fn lap_share(&self, distance: f32) -> f32 {
        let track = &self.setup.track;
        // `rem_euclid` can round up to 1.
        ((distance - track.start) / track.lap_length).rem_euclid(1.0) % 1.0
    }

    /// Orders the cars by their scores, if the race goes by those. Then come those that have finished, by their
    /// times; those that race on, by how far they have got; and those that were retired, the last of them first.
    pub(super) fn rank(&mut self) {
        if self.standings.len() != self.cars.len() {
            self.standings = (0..self.cars.len()).collect();
        }
        let progress = |index: &usize| &self.cars[*index].progress;
        let finish = |index: &usize| self.cars[*index].finish_time(self.setup.laps).unwrap_or(f64::MAX);
        let score = |index: &usize| if self.ranks_by_score { self.cars[*index].standing.score } else { 0.0 };
        let lasted = |index: &usize| self.cars[*index].standing.retired_at.unwrap_or(f64::MAX);
        let order = |a: &usize, b: &usize| {
            let by_rulings = score(b).total_cmp(&score(a)).then(lasted(b).total_cmp(&lasted(a)));
            by_rulings.then(finish(a).total_cmp(&finish(b))).then(progress(b).laps().total_cmp(&progress(a).laps()))
        };
        // Sorting a long list allocates, and on most ticks nobody has been passed.
        if !self.standings.is_sorted_by(|a, b| order(a, b).is_le()) {
            self.standings.sort_by(order);
        }
        self.number_positions();
    }

    pub(crate) fn number_positions(&mut self) {
        for (place, index) in self.standings.iter().enumerate() {
            self.cars[*index].position = place + 1;
        }
    }
}
