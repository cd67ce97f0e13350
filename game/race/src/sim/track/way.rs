//! One way round a track: by the main road, or by one of its routes.

use glam::FloatExt;

use super::{OnRoute, Place, Station, Track};

/// A junction reaches this far along the main road beyond the route's centre line.
const MOUTH_MARGIN_M: f32 = 25.0;
/// Something on another road is on this one too if it is this near its walls.
const SHARED_WITHIN_M: f32 = 2.0;

/// A closed road of a track. Places on it are in its own terms, and never name a route.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    pub track: &'a Track,
    pub route: Option<usize>,
    pub road: &'a Track,
}

impl Track {
    pub fn way(&self, route: Option<usize>) -> Way<'_> {
        let route = route.filter(|route| *route < self.routes.len());
        Way { track: self, route, road: route.map_or(self, |route| &self.routes[route].road) }
    }

    /// The main road, and then the way by each route.
    pub fn ways(&self) -> impl Iterator<Item = Way<'_>> {
        [None].into_iter().chain((0..self.routes.len()).map(Some)).map(|route| self.way(route))
    }

    /// The road that a place is on, and the place in that road's own terms.
    pub fn road_of(&self, place: &Place) -> (&Track, Place) {
        match place.route.and_then(|on| Some((on, self.routes.get(on.index)?))) {
            Some((on, route)) => {
                (&route.road, Place { station: on.station, distance: on.distance, route: None, ..*place })
            }
            None => (self, *place),
        }
    }

    /// The cross-section at a place, on whichever road that is.
    pub fn station_of(&self, place: &Place) -> Station {
        let (road, place) = self.road_of(place);
        road.at(place.distance)
    }

    /// The last station that a place has passed.
    pub(crate) fn last_station(&self, place: &Place) -> &Station {
        let (road, place) = self.road_of(place);
        &road.stations[place.station]
    }

    /// Metres along the road from one place to another that is near it.
    pub fn between(&self, from: &Place, to: &Place) -> f32 {
        match (from.route, to.route) {
            (Some(from), Some(to)) if from.index == to.index => to.distance - from.distance,
            _ => self.ahead(from.distance, to.distance),
        }
    }

    /// How far a distance along the main road is into the stretch that a route replaces, if it is in it.
    pub(crate) fn within_span(&self, route: usize, distance: f32) -> Option<f32> {
        let route = &self.routes[route];
        Some((distance - route.from).rem_euclid(self.length)).filter(|along| *along < route.span)
    }

    /// The route whose middle a place has just passed, by its index in the layout.
    pub(crate) fn route_half_done(&self, place: &Place) -> Option<usize> {
        let on = place.route?;
        let route = self.routes.get(on.index)?;
        (route.end / 2..route.end / 2 + 4).contains(&on.station).then_some(route.index)
    }

    /// Whether a place is where a route lies over the main road, or up to `before_m` short of its fork.
    pub(super) fn is_in_mouth(&self, route: usize, place: &Place, before_m: f32) -> bool {
        let own = &self.routes[route];
        if let Some(on) = place.route.filter(|on| on.index == route) {
            return on.station < own.mouths[0].end + 2 || on.station + 2 >= own.mouths[1].start;
        }
        let along = (place.distance - own.from + before_m).rem_euclid(self.length) - before_m;
        let is_at_fork = along < own.progress[own.mouths[0].end] + MOUTH_MARGIN_M;
        let is_at_merge = along > own.progress[own.mouths[1].start] - MOUTH_MARGIN_M;
        along < own.span && (is_at_fork || is_at_merge)
    }

    /// Whether a place is at any junction, or up to `before_m` short of a fork.
    pub(crate) fn is_at_junction(&self, place: &Place, before_m: f32) -> bool {
        match place.route {
            Some(on) => on.index < self.routes.len() && self.is_in_mouth(on.index, place, 0.0),
            None => (0..self.routes.len()).any(|route| self.is_in_mouth(route, place, before_m)),
        }
    }
}

impl Way<'_> {
    /// The distance along this way that counts as a distance along the main road.
    pub fn distance(&self, main: f32) -> f32 {
        let Some(route) = self.route.map(|route| &self.track.routes[route]) else { return main };
        let along = (main - route.from).rem_euclid(self.track.length);
        if along >= route.span {
            return (route.length + along - route.span).min(self.road.length);
        }
        let next = route.progress.partition_point(|progress| *progress <= along).clamp(1, route.end);
        let share = (along - route.progress[next - 1]) / (route.progress[next] - route.progress[next - 1]).max(1e-4);
        self.road.stations[next - 1].distance.lerp(self.road.stations[next].distance, share)
    }

    /// A place of the track in this way's terms. `None` if it is on a road that this way does not take.
    pub fn place(&self, place: &Place) -> Option<Place> {
        if place.route_index() == self.route {
            return Some(self.track.road_of(place).1);
        }
        let is_replaced = self.route.is_some_and(|route| self.track.within_span(route, place.distance).is_some());
        if place.route.is_none() && !is_replaced {
            let distance = self.distance(place.distance);
            return Some(Place { station: self.road.segment_at(distance), distance, ..*place });
        }
        if !self.track.is_at_junction(place, 0.0) {
            return None;
        }
        let position = self.track.station_of(place).point(place.lateral);
        let found = self.road.walk(self.road.segment_at(self.distance(place.distance)), position);
        (found.outside < SHARED_WITHIN_M).then_some(Place { height: place.height, ..found })
    }

    /// The inverse of [`Way::place`].
    pub fn on_track(&self, place: &Place) -> Place {
        let Some(index) = self.route else { return *place };
        let route = &self.track.routes[index];
        let (along, on) = if place.station < route.end {
            let share = (place.distance - self.road.stations[place.station].distance)
                / self.road.segment_length(place.station).max(1e-4);
            let on = OnRoute { index, station: place.station, distance: place.distance };
            (route.progress[place.station].lerp(route.progress[place.station + 1], share), Some(on))
        } else {
            (route.span + (place.distance - route.length).rem_euclid(self.road.length), None)
        };
        let distance = (route.from + along) % self.track.length;
        Place { station: self.track.segment_at(distance), distance, route: on, ..*place }
    }
}
