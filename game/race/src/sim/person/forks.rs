//! Choosing a road at a fork: by how long each looks, and then by how long it has taken.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::FloatExt;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::road::Road;
use super::{Feel, Limits};
use crate::sim::race::RaceState;
use crate::sim::track::{Place, Track, Way};
use crate::sim::wayfinder::{Wayfinder, first_open, open_roads};

/// Between roads that are within about this time, the choice is a whim.
const WHIM_S: f32 = 0.4;
const CURIOUS_WHIM_S: f32 = 1e4;
/// A passage is timed to this far beyond the merge, which takes in a crash at its end.
const BEYOND_M: f32 = 30.0;

/// When it would expect to pass each spot of one way round, on a flying lap.
#[derive(Clone)]
struct Guess {
    seconds: Vec<f32>,
    spacing: f32,
}

impl Guess {
    fn new(road: &Road, feel: &Feel, limits: &Limits) -> Self {
        const FASTEST_MPS: f32 = 200.0;
        let (count, step) = ((road.track.length / road.spacing).round() as usize, road.spacing);
        // Three laps, so that the middle one is arrived at and left at speed.
        let spots: Vec<_> = (0..3 * count).map(|index| road.at(index as f32 * step)).collect();
        let hold = |index: usize| feel.hold(0.0, feel.grip(&spots[index]), 0.0).max(1.0);
        let cornering = |index: usize| (limits.cornering_share * hold(index) / spots[index].bend.abs()).sqrt();
        let mut speeds: Vec<_> = (0..spots.len()).map(|index| cornering(index).min(FASTEST_MPS)).collect();
        let after = |speed: f32, gaining: f32| (speed * speed + 2.0 * gaining * step).max(1.0).sqrt();
        for index in (1..spots.len()).rev() {
            speeds[index - 1] = speeds[index - 1].min(after(speeds[index], limits.braking_share * hold(index)));
        }
        for index in 1..spots.len() {
            let (speed, vehicle) = (speeds[index - 1], feel.vehicle);
            let drag = vehicle.feel(feel.settings.surfaces.of(spots[index].surface)).drag_per_s * speed;
            let gaining = vehicle.dynamics().acceleration(vehicle, speed, hold(index)) - drag;
            speeds[index] = speeds[index].min(after(speed, gaining));
        }
        let mut seconds = vec![0.0];
        for speed in &speeds[count..2 * count] {
            seconds.push(seconds[seconds.len() - 1] + step / speed);
        }
        Self { seconds, spacing: step }
    }

    fn lap_s(&self) -> f32 {
        self.seconds[self.seconds.len() - 1]
    }

    /// From one distance along its way on to another.
    fn between(&self, from: f32, to: f32) -> f32 {
        let at = |distance: f32| {
            let along = (distance / self.spacing).rem_euclid((self.seconds.len() - 1) as f32);
            let spot = (along as usize).min(self.seconds.len() - 2);
            self.seconds[spot].lerp(self.seconds[spot + 1], along.fract())
        };
        (at(to) - at(from)).rem_euclid(self.lap_s())
    }
}

/// A fork, by its first route, and one of its roads.
type Choice = (usize, Option<usize>);

/// A choice that is being timed.
#[derive(Clone, Copy)]
struct Passage {
    choice: Choice,
    /// When it should be over, and at what progress in laps.
    due: f64,
    until: f64,
}

#[derive(Clone)]
pub(super) struct Forks {
    wayfinder: Wayfinder,
    /// It has its own dice, so that a fork changes nothing else about a drive.
    random: Pcg32,
    last_reset: Option<u64>,
    /// The only routes that it takes, if it has been told which.
    pub kept_routes: Option<Vec<usize>>,
    /// One for each way round that track.
    guesses: Option<(Arc<Track>, Vec<Guess>)>,
    /// The seconds by which each choice has taken longer than it looked, added up, and the number of passages.
    lessons: BTreeMap<Choice, (f32, u32)>,
    passages: Vec<Passage>,
}

impl Forks {
    pub fn new(seed: u64) -> Self {
        Self {
            wayfinder: Wayfinder::default(),
            random: Pcg32::seed_from_u64(seed),
            last_reset: None,
            kept_routes: None,
            guesses: None,
            lessons: BTreeMap::new(),
            passages: Vec::new(),
        }
    }

    /// The way that a car is taking, and its place on that.
    pub fn follow<'a>(&mut self, race: &'a RaceState, car: usize, feel: &Feel, limits: &Limits) -> (Way<'a>, Place) {
        let (track, car) = (&race.setup().track, &race.cars()[car]);
        let last_reset = car.last_reset.map(|(tick, _)| tick);
        if std::mem::replace(&mut self.last_reset, last_reset) != last_reset {
            self.wayfinder = Wayfinder::default();
        }
        for passage in self.passages.extract_if(.., |passage| car.progress.laps() >= passage.until) {
            let (late_s, count) = self.lessons.entry(passage.choice).or_default();
            *late_s += (race.time() - passage.due) as f32;
            *count += 1;
        }
        self.wayfinder.follow(track, &car.place, car.speed(), |routes| {
            if let Some(kept) = &self.kept_routes {
                return first_open(race, car, routes, kept);
            }
            if self.guesses.take_if(|(known, _)| !Arc::ptr_eq(known, track)).is_some() {
                self.lessons.clear();
            }
            let (_, guesses) = self.guesses.get_or_insert_with(|| {
                let guess = |way: Way| Guess::new(&Road::of(track, way.route, limits.width_share), feel, limits);
                (Arc::clone(track), track.ways().map(guess).collect())
            });
            let guess = |road: Option<usize>| &guesses[road.map_or(0, |route| route + 1)];
            let whim_s = if self.random.random::<f32>() < limits.curiosity_share { CURIOUS_WHIM_S } else { WHIM_S };
            let cost = |road: Option<usize>| {
                // Its guess counts as one passage more, so that one crash does not put it off a road for good.
                let (late_s, count) = self.lessons.get(&(routes[0], road)).copied().unwrap_or_default();
                (road, guess(road).lap_s() + late_s / (count + 1) as f32 + self.random.random_range(-whim_s..whim_s))
            };
            let (road, _) = open_roads(race, car, routes).into_iter().map(cost).min_by(|a, b| a.1.total_cmp(&b.1))?;

            let to_merge = |route: &usize| {
                (track.routes[*route].from - car.place.distance).rem_euclid(track.length) + track.routes[*route].span
            };
            let metres = routes.iter().map(to_merge).fold(0.0, f32::max) + BEYOND_M;
            let [from, to] = [0.0, metres].map(|on| track.way(road).distance((car.place.distance + on) % track.length));
            self.passages.push(Passage {
                choice: (routes[0], road),
                due: race.time() + f64::from(guess(road).between(from, to)),
                until: car.progress.laps() + f64::from(metres / track.lap_length),
            });
            road
        })
    }
}
