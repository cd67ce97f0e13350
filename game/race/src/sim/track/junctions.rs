//! Where a route lies over the main road: one surface, with no wall between them.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::clearance::spans;
use super::routes::{BuiltRoute, Draft, Fault};
use super::{SIDES, Station, Track, WALL_THICKNESS_M};

/// A route is clear of the main road once there is room for both their walls.
const CLEAR_M: f32 = 2.0 * WALL_THICKNESS_M + 0.3;
/// It then goes over to its own height and banking within this many stations, or for a metre of height within the
/// second figure. That grows with the root of the height, which keeps the crest too gentle to launch a car.
const BLEND_STATIONS: [f32; 2] = [20.0, 36.0];
/// Two walls that are this near are one, and the main road keeps it.
const SAME_WALL_M: f32 = 0.02;
/// Walls are looked at for this many stations beyond a mouth.
const MARGIN_STATIONS: usize = 14;
const SAME_LEVEL_M: f32 = 2.0;

/// One end of a route.
pub(super) struct Mouth {
    /// For each station from the end inward, how far along the main road it is from that end.
    pub along: Vec<f32>,
    /// The side of the main road that it is on.
    pub side: usize,
}

/// Lays both ends of a route on the main road's surface.
pub(super) fn lay_mouths(track: &Track, draft: &mut Draft) -> Result<[Mouth; 2], Fault> {
    let fault =
        || (draft.points.len() / 2, "never gets clear of the main road; drag its middle further away".to_owned());
    let fork = lay_mouth(track, &mut draft.stations, draft.joins[0], 1.0).ok_or_else(fault)?;
    draft.stations.reverse();
    let merge = lay_mouth(track, &mut draft.stations[..], draft.joins[1], -1.0);
    draft.stations.reverse();
    let merge = merge.ok_or_else(fault)?;

    let stations = &mut draft.stations;
    for index in 0..stations.len() {
        let [before, after] =
            [index.saturating_sub(1), (index + 1).min(stations.len() - 1)].map(|i| stations[i].centre);
        stations[index].slope = (after.y - before.y) / after.xz().distance(before.xz()).max(0.01);
    }
    Ok([fork, merge])
}

/// `stations` run from the junction inward, which is along the race if `direction` is 1.
fn lay_mouth(track: &Track, stations: &mut [Station], join: usize, direction: f32) -> Option<Mouth> {
    let half = stations.len() / 2;
    let mut places = Vec::new();
    for station in &stations[..half] {
        let place = track.walk(places.last().map_or(join, |last: &super::Place| last.station), station.centre);
        let edges = [0, 1].map(|side| track.walk(place.station, station.edge(side)).outside);
        if places.len() >= 2 && place.outside.min(edges[0]).min(edges[1]) > CLEAR_M {
            break;
        }
        places.push(place);
    }
    let count = places.len();
    if count >= half {
        return None;
    }

    let side = usize::from(places[count - 1].lateral > 0.0);
    let own = [stations[count - 2], stations[count - 1]];
    for (station, place) in stations.iter_mut().zip(&places) {
        lay_on(track, place.station, station, side);
    }
    let raised = (stations[count - 1].centre.y - own[1].centre.y).abs();
    let blend = BLEND_STATIONS[0].max(BLEND_STATIONS[1] * raised.sqrt()) as usize;
    blend_out(&mut stations[count - 2..half.min(count + blend)], own);

    let mut furthest = 0.0_f32;
    let along = places.iter().map(|place| {
        furthest = furthest.max(direction * track.ahead(track.stations[join].distance, place.distance));
        furthest
    });
    Some(Mouth { along: along.collect(), side })
}

fn tilt(station: &mut Station, rise: f32) {
    let rise = rise.clamp(-0.7, 0.7);
    station.right = station.outward(1) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise;
}

/// Gives a station the height and the tilt of the main road under it, which it leaves by `side`.
fn lay_on(track: &Track, near: usize, station: &mut Station, side: usize) {
    let surface = |point: Vec3| point.with_y(point.y - track.walk(near, point).height);
    let [left, right] = [0, 1].map(|side| surface(station.centre + station.outward(side) * 3.0));
    station.centre = surface(station.centre);
    tilt(station, (right - left).normalize().y);

    // Newton's method finds where it crosses the main road's edge.
    let mut seam = 0.0;
    for _ in 0..3 {
        let place = track.walk(near, station.point(seam));
        let main = track.at(place.distance);
        let short_by = SIDES[side] * main.half_width[side] - place.lateral;
        seam = (seam + short_by / station.right.dot(main.right).max(0.2)).clamp(-station.reach[0], station.reach[1]);
    }
    station.shown = Some(if side == 1 { [seam, station.reach[1]] } else { [-station.reach[0], seam] });
}

/// Fades out what laying did to the first two of `stations`, which were `own` before. The slope has no kink.
fn blend_out(stations: &mut [Station], own: [Station; 2]) {
    let raised = [0, 1].map(|index| stations[index].centre.y - own[index].centre.y);
    let tilted = stations[1].right.y - own[1].right.y;
    let steps = (stations.len() - 1) as f32;
    for (step, station) in stations.iter_mut().skip(1).enumerate().skip(1) {
        let t = step as f32 / steps;
        let fade = 1.0 - t * t * (3.0 - 2.0 * t);
        station.centre.y += raised[1] * fade + (raised[1] - raised[0]) * steps * t * (1.0 - t).powi(2);
        tilt(station, station.right.y + tilted * fade);
    }
}

/// Some of one road's stations at a junction. `route` is `None` for the main road.
struct Stretch {
    route: Option<usize>,
    stations: Vec<usize>,
}

/// A route's stations at one end, and the main road's beside them.
fn stretches(track: &Track, index: usize, route: &BuiltRoute, end: usize) -> [Stretch; 2] {
    let Range { start, end: stop } = route.mouths[end];
    let own = start.saturating_sub(MARGIN_STATIONS)..(stop + MARGIN_STATIONS).min(route.end + 1);
    let [from, to] = [start, stop - 1].map(|station| track.place_at(route.from + route.progress[station], 0.0).station);
    let count = track.stations.len();
    let beside = 0..(to + count - from) % count + 2 * MARGIN_STATIONS;
    let main = beside.map(|step| (from + step + MARGIN_STATIONS * (count - 1)) % count);
    [Stretch { route: Some(index), stations: own.collect() }, Stretch { route: None, stations: main.collect() }]
}

/// Leaves out each wall that would stand in another road at a junction.
pub(super) fn open_walls(track: &mut Track, routes: &mut [BuiltRoute]) {
    let ends = routes.iter().enumerate().flat_map(|(index, route)| [0, 1].map(|end| (index, route, end)));
    let all: Vec<_> = ends.flat_map(|(index, route, end)| stretches(track, index, route, end)).collect();
    let road = |stretch: &Stretch| stretch.route.map_or(&*track, |route| &routes[route].road);
    let depth = |other: &Stretch, foot: Vec3| {
        let road = road(other);
        let away = |index: &usize| road.stations[*index].centre.distance_squared(foot);
        let nearest = other.stations.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b)))?;
        let place = road.walk(nearest, foot);
        let is_own = other.route.is_none_or(|route| place.station < routes[route].end);
        (is_own && other.stations.contains(&place.station) && place.height.abs() < SAME_LEVEL_M)
            .then_some(-place.outside)
    };

    let mut openings = Vec::new();
    for stretch in &all {
        let first = |stretch: &Stretch| road(stretch).stations[stretch.stations[0]].centre;
        let is_near = |other: &&Stretch| {
            let range = 2.0 * (other.stations.len() + stretch.stations.len()) as f32 + 120.0;
            other.route != stretch.route && first(other).distance(first(stretch)) < range
        };
        let others: Vec<_> = all.iter().filter(is_near).collect();
        for (index, side) in stretch.stations.iter().flat_map(|index| [(*index, 0), (*index, 1)]) {
            let foot = road(stretch).stations[index].edge(side);
            let opening = |other: &&Stretch| {
                let yields = other.route < stretch.route;
                Some(depth(other, foot)? + if yields { SAME_WALL_M } else { -SAME_WALL_M })
            };
            openings
                .extend(others.iter().filter_map(opening).reduce(f32::max).map(|by| (stretch.route, index, side, by)));
        }
    }
    for (route, index, side, by) in openings {
        let road = match route {
            Some(route) => routes[route].road_mut(),
            None => &mut *track,
        };
        road.stations[index].opening[side] = by;
    }
    // A route's very ends are inside the main road, whatever rounding says.
    for route in routes {
        for index in [0, route.end] {
            let opening = &mut route.road_mut().stations[index].opening;
            *opening = opening.map(|by| by.max(SAME_WALL_M));
        }
    }
}

/// Makes a bridge of whichever road passes over another.
pub(super) fn mark_bridges(track: &mut Track, routes: &mut [BuiltRoute]) {
    let mut bridges = Vec::new();
    for (index, route) in routes.iter().enumerate() {
        let earlier = routes[..index].iter().enumerate().map(|(other, route)| (Some(other), &*route.road));
        for (other, road) in earlier.chain([(None, &*track)]) {
            for (own, station) in route.stations().iter().enumerate() {
                for theirs in road.map.near(station.centre.xz(), 2.0 * station.widest() + 16.0) {
                    if spans(station, &road.stations[theirs]) {
                        bridges.push((Some(index), own));
                    } else if spans(&road.stations[theirs], station) {
                        bridges.push((other, theirs));
                    }
                }
            }
        }
        let wet = route.stations().iter().enumerate().filter(|(_, station)| track.layout.land.is_bridged_by(station));
        bridges.extend(wet.map(|(own, _)| (Some(index), own)));
    }
    for (route, station) in bridges {
        match route {
            Some(route) => routes[route].road_mut().stations[station].is_bridge = true,
            None => track.stations[station].is_bridge = true,
        }
    }
}
