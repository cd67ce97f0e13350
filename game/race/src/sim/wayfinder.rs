//! Keeps track of which way a driver has chosen at the forks, and notices when they end up on another.

use serde::{Deserialize, Serialize};

use super::race::{Car, RaceState};
use super::track::{Place, SAME_FORK_M, Track, Way};

/// A driver chooses this long before a fork, and this much further, which leaves time to brake for either road.
const CHOOSING_S: f32 = 3.5;
const CHOOSING_M: f32 = 30.0;

/// Any nearer, and it is too late to choose.
const TOO_LATE_M: f32 = 10.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wayfinder {
    route: Option<usize>,
    /// The routes ahead that it has made up its mind about.
    considered: Vec<usize>,
}

impl Wayfinder {
    /// The way that a car is going, and its place in that way's terms.
    pub fn locate<'a>(&self, track: &'a Track, place: &Place) -> (Way<'a>, Place) {
        let way = track.way(self.route);
        let is_own_road = way.route == place.route_index();
        // At a junction it can still get across, until a wall is between.
        let within = way.place(place).filter(|local| is_own_road || local.outside < 0.0 || place.outside > 0.0);
        within.map_or_else(|| (track.way(place.route_index()), track.road_of(place).1), |local| (way, local))
    }

    /// As [`locate`](Self::locate). Before each fork, `choose` picks one of its routes, or `None` for the main road.
    pub fn follow<'a>(
        &mut self,
        track: &'a Track,
        place: &Place,
        speed: f32,
        choose: impl FnOnce(&[usize]) -> Option<usize>,
    ) -> (Way<'a>, Place) {
        if track.routes.is_empty() {
            return (track.way(None), *place);
        }
        self.route = self.locate(track, place).0.route;
        let is_beyond =
            |route: usize| route >= track.routes.len() || track.within_span(route, place.distance).is_some();
        self.considered.retain(|route| !is_beyond(*route));
        let is_committed = self.route.is_some_and(|route| self.considered.contains(&route) || is_beyond(route));

        let to_fork = |route: usize| (track.routes[route].from - place.distance).rem_euclid(track.length);
        let open = (0..track.routes.len()).filter(|route| !self.considered.contains(route) && !is_beyond(*route));
        let range = TOO_LATE_M..CHOOSING_M + CHOOSING_S * speed.max(0.0);
        let nearest = open.clone().map(to_fork).filter(|away| range.contains(away)).reduce(f32::min);
        if !is_committed && let Some(nearest) = nearest {
            let routes: Vec<_> =
                open.filter(|route| (nearest..nearest + SAME_FORK_M).contains(&to_fork(*route))).collect();
            self.route = choose(&routes);
            self.considered.extend(routes);
        }
        self.locate(track, place)
    }

    /// The route that it means to take at the coming fork, or is on.
    pub fn route(&self) -> Option<usize> {
        self.route
    }
}

/// The roads at a fork of these `routes` that will not be shut as a car gets there. `None` is the main road.
pub(crate) fn open_roads(race: &RaceState, car: &Car, routes: &[usize]) -> Vec<Option<usize>> {
    let track = &race.setup().track;
    let is_open =
        |road: &Option<usize>| !track.is_barred_at_fork(*road, routes, car.place.distance, car.speed(), race.clock());
    [None].into_iter().chain(routes.iter().copied().map(Some)).filter(is_open).collect()
}

/// The road for a driver who keeps to some routes: one of those, or else the main road, or else any that is open.
pub(crate) fn first_open(race: &RaceState, car: &Car, routes: &[usize], kept: &[usize]) -> Option<usize> {
    let open = open_roads(race, car, routes);
    open.iter().flatten().copied().find(|route| kept.contains(route)).or(*open.first()?)
}
