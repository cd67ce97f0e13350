//! What each route gains, and how often it goes wrong.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Estimate, Outcome};
use hairpin_race::sim::race::{Event, Race};

/// A passage is timed from this far before the fork to this far beyond the merge, which takes in the braking for each.
const MARGIN_M: f32 = 30.0;

/// One car's run from a route's fork to its merge, by either road.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    route: String,
    vehicle: String,
    by_route: bool,
    seconds: f32,
    /// It hit a wall, or was put back.
    went_wrong: bool,
}

#[derive(Clone, Copy)]
struct UnderWay {
    began: f64,
    went_wrong: bool,
    /// The route that it took, or the main road, once that is plain.
    road: Option<Option<usize>>,
}

#[derive(Default)]
pub(super) struct PassageLog {
    /// By car and route.
    under_way: BTreeMap<(usize, usize), UnderWay>,
    pub done: Vec<Passage>,
}

impl PassageLog {
    /// Call after every tick.
    pub fn follow(&mut self, race: &Race) {
        let track = &race.setup().track;
        for (index, route) in track.routes.iter().enumerate() {
            for (number, car) in race.cars().iter().enumerate() {
                let along = (car.place.distance - route.from + MARGIN_M).rem_euclid(track.length);
                let is_racing = race.has_started() && race.finish_time(number).is_none();
                let key = (number, index);
                let Some(run) = self.under_way.get_mut(&key) else {
                    if along < 2.0 && is_racing {
                        self.under_way.insert(key, UnderWay { began: race.time(), went_wrong: false, road: None });
                    }
                    continue;
                };
                let is_mishap = |event: &Event| matches!(event, Event::WallHit { car, .. } | Event::Reset { car, .. } if *car == number);
                run.went_wrong |= race.events().iter().any(is_mishap);
                // A car that is put back before the fork still counts for the road that it tried.
                let (past_fork, on) = (along - MARGIN_M, car.place.route);
                if on.is_some_and(|on| on.index == index && on.distance > route.clear_at())
                    || (past_fork - route.span / 2.0).abs() < 10.0
                {
                    run.road.get_or_insert(car.place.route_index());
                }
                let beyond = along - route.span - 2.0 * MARGIN_M;
                if let Some(road) = run.road
                    && (0.0..MARGIN_M).contains(&beyond)
                {
                    let passage = Passage {
                        route: track.route_name(index),
                        vehicle: car.entrant.vehicle_id.clone(),
                        by_route: road.is_some(),
                        seconds: (race.time() - run.began) as f32,
                        went_wrong: run.went_wrong,
                    };
                    // A car that took another route at the same fork says nothing of this one.
                    self.done.extend(road.is_none_or(|road| road == index).then_some(passage));
                    self.under_way.remove(&key);
                }
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RouteSummary {
    pub track: String,
    pub route: String,
    /// How many times a car went from the fork to the merge, by either road.
    pub passages: usize,
    pub taken_fraction: f32,
    /// The seconds that it saves, against the same vehicle on the main road. `None` if no vehicle took both.
    pub gain_s: Option<Estimate>,
    /// The same, where neither went wrong.
    pub clean_gain_s: Option<Estimate>,
    /// How often a car hit a wall or was put back: on the route, and on the main road beside it.
    pub mishap_fraction: Option<f32>,
    pub main_mishap_fraction: Option<f32>,
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = values.fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / count as f32)
}

fn gain(passages: &[&Passage]) -> Option<Estimate> {
    let mut by_vehicle: BTreeMap<&str, [Vec<f32>; 2]> = BTreeMap::new();
    for passage in passages {
        by_vehicle.entry(&passage.vehicle).or_default()[usize::from(passage.by_route)].push(passage.seconds);
    }
    let mut gains = Vec::new();
    for [main, route] in by_vehicle.values() {
        // The rarer road is the less well known, so each of its runs is set against the other's mean.
        let (rare, usual, sign) = if route.len() < main.len() { (route, main, 1.0) } else { (main, route, -1.0) };
        let usual = mean(usual.iter().copied()).unwrap_or_default();
        gains.extend(rare.iter().map(|seconds| sign * (usual - seconds)));
    }
    (!gains.is_empty()).then(|| Estimate::of(gains))
}

impl RouteSummary {
    pub(super) fn all(races: &[Outcome]) -> Vec<Self> {
        let mut routes: BTreeMap<_, Vec<&Passage>> = BTreeMap::new();
        for (race, passage) in races.iter().flat_map(|race| race.passages.iter().map(move |passage| (race, passage))) {
            routes.entry((&race.track, &passage.route)).or_default().push(passage);
        }
        let summary = |((track, route), passages): ((&String, &String), Vec<&Passage>)| {
            let mishaps = |by_route| {
                mean(passages.iter().filter(|run| run.by_route == by_route).map(|run| run.went_wrong.into()))
            };
            let clean: Vec<_> = passages.iter().copied().filter(|run| !run.went_wrong).collect();
            Self {
                track: track.clone(),
                route: route.clone(),
                passages: passages.len(),
                taken_fraction: mean(passages.iter().map(|run| run.by_route.into())).unwrap_or_default(),
                gain_s: gain(&passages),
                clean_gain_s: gain(&clean),
                mishap_fraction: mishaps(true),
                main_mishap_fraction: mishaps(false),
            }
        };
        routes.into_iter().map(summary).collect()
    }
}

impl fmt::Display for RouteSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { track, route, passages, .. } = self;
        write!(f, "\"{route}\" on {track} is taken in {:.0}% of {passages} passages.", self.taken_fraction * 100.0)?;
        if let Some(gain) = self.gain_s {
            write!(f, " It gains {gain} s")?;
            self.clean_gain_s.map_or(Ok(()), |clean| write!(f, ", and {:.2} s when nothing goes wrong", clean.mean))?;
            write!(f, ".")?;
        }
        for (road, share) in [("It", self.mishap_fraction), ("The main road", self.main_mishap_fraction)] {
            share.map_or(Ok(()), |share| write!(f, " {road} goes wrong in {:.0}%.", share * 100.0))?;
        }
        Ok(())
    }
}
