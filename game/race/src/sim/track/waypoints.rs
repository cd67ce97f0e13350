//! The lines across the road that guide the AI: proposed from the road, and overridden by the designer.

use glam::{FloatExt, Vec3};

use std::ops::Range;

use super::{Place, SIDES, Track, Way};

/// A proposed waypoint is at most this much turning from the last, so that each can see the next.
const TURN_BETWEEN_RAD: f32 = 0.4;
/// A placed waypoint, or a removal, takes away the proposed ones this near it along the road.
const REPLACES_WITHIN_M: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// The driver's left end, then the right.
    pub ends: [Vec3; 2],
    /// Metres along the road.
    pub distance: f32,
    /// The lateral offsets of the ends.
    pub(crate) laterals: [f32; 2],
    /// Its index among the layout's placed waypoints, if it is the designer's.
    pub placed: Option<usize>,
}

impl Waypoint {
    pub fn middle(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// The way that cars should pass through it.
    pub fn direction(&self) -> Vec3 {
        Vec3::Y.cross(self.ends[1] - self.ends[0]).normalize_or_zero()
    }
}

impl Track {
    /// The main road's waypoints, and then those on each route.
    pub fn all_waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        let of_routes = self
            .routes
            .iter()
            .flat_map(|route| route.road.waypoints.iter().take_while(|waypoint| waypoint.distance < route.length));
        self.waypoints.iter().chain(of_routes)
    }
}

/// Gives the main road and each route their waypoints.
pub fn arrange(track: &mut Track) {
    track.waypoints = on_road(track.way(None), track.built_sections());
    for index in 0..track.routes.len() {
        let way = track.way(Some(index));
        let mut waypoints = on_road(way, 0..track.routes[index].sections);
        for shared in track.waypoints.iter().filter(|waypoint| track.within_span(index, waypoint.distance).is_none()) {
            let distance = way.distance(shared.distance);
            // The way narrows toward a narrow route, and its waypoints with it.
            let [wide, narrow] = [track.at(shared.distance), way.road.at(distance)].map(|station| station.half_width);
            let laterals =
                shared.laterals.map(|end| end * narrow[usize::from(end > 0.0)] / wide[usize::from(end > 0.0)]);
            waypoints.push(Waypoint { distance, laterals, ..*shared });
        }
        waypoints.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        track.routes[index].road_mut().waypoints = waypoints;
    }
}

/// Those of a way's own sections.
fn on_road(way: Way, sections: Range<usize>) -> Vec<Waypoint> {
    let (road, wishes) = (way.road, &way.track.layout.waypoints);
    let find = |position: Vec3| {
        let place = way.track.locate(position);
        (place.route_index() == way.route).then(|| way.track.road_of(&place).1)
    };
    let own = wishes.placed.iter().map(|line| line.ends()).enumerate();
    let mut waypoints: Vec<_> =
        own.filter_map(|(index, ends)| Some(placed(road, index, ends, &find(ends[0].midpoint(ends[1]))?))).collect();
    if wishes.propose || way.route.is_some() && waypoints.is_empty() {
        let removed = wishes.removed.iter().filter_map(|spot| Some(find(spot.position())?.distance));
        let taken: Vec<_> = waypoints.iter().map(|waypoint| waypoint.distance).chain(removed).collect();
        let is_free =
            |distance: &f32| taken.iter().all(|other| road.ahead(*distance, *other).abs() > REPLACES_WITHIN_M);
        let proposed = sections.flat_map(|section| proposals(road, section, wishes.spacing_m));
        waypoints.extend(proposed.filter(is_free).map(|distance| {
            let station = road.at(distance);
            let laterals = [0, 1].map(|side| SIDES[side] * station.half_width[side]);
            let ends = laterals.map(|lateral| station.centre + station.right * lateral);
            Waypoint { ends, distance, laterals, placed: None }
        }));
    }
    waypoints.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    waypoints
}

fn placed(road: &Track, index: usize, ends: [Vec3; 2], middle: &Place) -> Waypoint {
    let places = ends.map(|end| road.walk(middle.station, end));
    Waypoint {
        ends: [0, 1].map(|side| ends[side] - Vec3::Y * places[side].height),
        distance: middle.distance,
        laterals: places.map(|place| place.lateral),
        placed: Some(index),
    }
}

/// Each section gets its own, so that an edit to one part of the road moves none elsewhere.
fn proposals(track: &Track, section: usize, spacing_m: f32) -> impl Iterator<Item = f32> {
    let (from, to) = track.section_span(section);
    let sharpest = track.section_stations(section).map(|station| station.curvature.abs()).fold(0.0, f32::max);
    let spacing = spacing_m.min(TURN_BETWEEN_RAD / sharpest).max(2.0 * REPLACES_WITHIN_M);
    let count = ((to - from) / spacing).ceil().max(1.0) as usize;
    (0..count).map(move |index| from.lerp(to, index as f32 / count as f32))
}
