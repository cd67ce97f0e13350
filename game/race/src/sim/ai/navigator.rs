//! Choosing a road at a fork: by the time that each should take this car, by its risks, and by the traffic.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::course::Courses;
use super::estimate::LapEstimate;
use super::sightings::is_stopped;
use crate::sim::race::{Car, RaceState};
use crate::sim::track::{Place, Track, Way};
use crate::sim::wayfinder::{Wayfinder, first_open};
use crate::sim::{Settings, Vehicle};

/// A road that is this wide between its walls is no risk, and has room to pass.
const ROOMY_M: f32 = 14.0;
/// So many metres of a road half as wide are as risky as a jump.
const NARROW_RISK_M: f32 = 150.0;
/// A car that is this far ahead would be caught up with.
const TRAFFIC_M: f32 = 70.0;
/// A stopped car counts as this many that are moving.
const STOPPED_CARS: f32 = 5.0;
const BARRED_S: f32 = 100.0;

/// How one way round compares with the others, for one car.
pub struct Prospect {
    lap: LapEstimate,
    /// In jumps, or their equal.
    risk: f32,
}

fn narrowness(way: Way, distance: f32) -> f32 {
    let [left, right] = way.road.at(distance).reach;
    (2.0 - 2.0 * (left + right) / ROOMY_M).max(0.0)
}

impl Prospect {
    /// One for each of the track's ways.
    pub fn all(track: &Track, courses: &Courses, vehicle: &Vehicle, settings: &Settings) -> Vec<Self> {
        const STEP_M: f32 = 5.0;
        let of = |way: Way| {
            let steps = (0..(way.road.length / STEP_M) as usize).map(|step| step as f32 * STEP_M);
            let narrow_m: f32 = steps.map(|distance| narrowness(way, distance) * STEP_M).sum();
            let barriers = track.layout.barriers.iter().map(|barrier| track.locate(barrier.position()));
            let things = track.movers.iter().copied().chain(barriers).filter(|place| way.place(place).is_some());
            let jumps = way.road.jumps.iter().filter(|jump| jump.gap > 0.0);
            Self {
                lap: LapEstimate::with_drag(way.road, courses.of(way), vehicle, settings),
                risk: narrow_m / NARROW_RISK_M + (things.count() + jumps.count()) as f32,
            }
        };
        track.ways().map(of).collect()
    }
}

/// What a choice at a fork goes by.
pub struct Outlook<'a> {
    pub race: &'a RaceState,
    pub car: &'a Car,
    pub skill: f32,
    pub caution: f32,
    /// The route that each car has shown that it means to take.
    pub intents: &'a [Option<usize>],
}

impl Outlook<'_> {
    /// The seconds that the rest of the lap should take by one of a fork's `routes`, or by the main road.
    fn cost(&self, route: Option<usize>, routes: &[usize], prospects: &[Prospect]) -> f32 {
        let Self { race, car, skill, caution, intents } = *self;
        let (track, forks) = (&race.setup().track, &race.setup().settings.ai_driving.forks);
        let (way, fork) = (track.way(route), &track.routes[route.unwrap_or(routes[0])]);
        let prospect = &prospects[route.map_or(0, |route| route + 1)];

        let in_the_way = |(other, intent): (&Car, &Option<usize>)| {
            let is_beyond_fork = routes.iter().any(|route| track.within_span(*route, other.place.distance).is_some());
            let theirs =
                if is_beyond_fork { other.place.route_index() } else { intent.filter(|it| routes.contains(it)) };
            match track.ahead(car.place.distance, other.place.distance) {
                _ if theirs != route || other.id == car.id => 0.0,
                _ if is_beyond_fork && is_stopped(other) => STOPPED_CARS,
                ahead => f32::from((0.0..TRAFFIC_M).contains(&ahead)),
            }
        };
        let traffic: f32 =
            race.cars().iter().zip(intents).filter(|(other, _)| !other.is_retired()).map(in_the_way).sum();
        let crowding = 1.0 + 2.0 * narrowness(way, way.distance(fork.from + fork.span / 2.0));

        let is_barred = track.is_barred_at_fork(route, routes, car.place.distance, car.speed(), race.clock());
        prospect.lap.seconds(0.0, 1.0, caution)
            + prospect.risk * forks.risk_s * (1.0 - skill + caution.max(0.0))
            + traffic * crowding * forks.traffic_s
            + f32::from(is_barred) * BARRED_S
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Navigator {
    random: Pcg32,
    pub wayfinder: Wayfinder,
    /// The way that it was last on, and how far along.
    last: Option<(Option<usize>, f32)>,
    /// The metres that it has driven. A route is not as long as the progress that it counts for.
    pub odometer: f32,
}

impl Navigator {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), wayfinder: Wayfinder::default(), last: None, odometer: 0.0 }
    }

    /// Forgets what it had chosen, since the car or the road has been moved.
    pub fn start_afresh(&mut self) {
        self.wayfinder = Wayfinder::default();
        self.last = None;
    }

    /// Returns its way, its place on that, and whether that is another way than a tick ago.
    pub fn follow<'a, 'b>(
        &mut self,
        outlook: &Outlook<'a>,
        kept_routes: Option<&[usize]>,
        prospects: impl FnOnce() -> &'b [Prospect],
    ) -> (Way<'a>, Place, bool) {
        let (setup, car) = (outlook.race.setup(), outlook.car);
        if setup.track.routes.is_empty() {
            self.odometer = (car.progress.laps() * f64::from(setup.track.lap_length)) as f32;
            return (setup.track.way(None), car.place, false);
        }
        let (way, place) = self.wayfinder.follow(&setup.track, &car.place, car.speed(), |routes| {
            if let Some(kept) = kept_routes {
                return first_open(outlook.race, car, routes, kept);
            }
            let prospects = prospects();
            let costs = [None].into_iter().chain(routes.iter().copied().map(Some)).map(|route| {
                // Gumbel noise, which makes the odds between two roads follow their difference in time.
                let whim =
                    (-self.random.random_range(1e-3..0.999_f32).ln()).ln() * setup.settings.ai_driving.forks.whim_s;
                (route, outlook.cost(route, routes, prospects) + whim)
            });
            costs.min_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(route, _)| route)
        });
        let before = self.last.replace((way.route, place.distance));
        let same_way = before.filter(|(route, _)| *route == way.route);
        self.odometer += same_way.map_or(0.0, |(_, distance)| way.road.ahead(distance, place.distance));
        (way, place, same_way.is_none())
    }
}
