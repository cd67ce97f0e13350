//! Roads that leave the main one and rejoin it.
//!
//! Each is built as a whole lap of its own: its stations, and then the main road's from where it rejoins round to where
//! it leaves. Whatever can drive a closed road can then drive a route. For progress, it is mapped onto the stretch of
//! main road that it replaces.

use std::ops::Range;
use std::sync::Arc;

use glam::{FloatExt, Vec3, Vec3Swizzles};

use super::clearance::{self, StationMap};
use super::problems::Subject;
use super::{Layout, MAX_LENGTH_M, Point, SAME_PLACE_M, Station, Track, TrackProblem, junctions, measure, spline};

/// A route's end must be this near the main road's level.
const END_HEIGHT_M: f32 = 4.0;
/// Metres by which a route may be wider than the main road, for each metre from its end.
const FLARE: f32 = 0.3;
/// The AI's road narrows toward a narrow route by this much for each metre.
const FUNNEL: f32 = 0.08;

pub struct BuiltRoute {
    /// Which of the layout's routes it is.
    pub index: usize,
    /// The lap that takes it. Distances along it start at the fork.
    pub road: Arc<Track>,
    /// The station at which it has rejoined, and how many sections it has before that.
    pub end: usize,
    pub sections: usize,
    pub length: f32,

    /// The distance along the main road of the fork, and how much of that road it replaces.
    pub from: f32,
    pub span: f32,
    /// Its stations that lie over the main road, at the fork and at the merge.
    pub(super) mouths: [Range<usize>; 2],
    /// The side of the main road that it leaves by.
    pub side: usize,
    /// For each of its stations, how far into the replaced stretch that counts as.
    pub(super) progress: Vec<f32>,
}

impl BuiltRoute {
    pub fn stations(&self) -> &[Station] {
        &self.road.stations[..=self.end]
    }

    /// The distance along the route at which it is clear of the main road.
    pub fn clear_at(&self) -> f32 {
        self.road.stations[self.mouths[0].end].distance
    }

    pub(super) fn road_mut(&mut self) -> &mut Track {
        Arc::get_mut(&mut self.road).expect("nothing shares a road that is being built")
    }
}

impl Track {
    /// The stations of each route that leaves the main road and rejoins it.
    pub fn route_stations(&self) -> impl Iterator<Item = &[Station]> {
        self.routes.iter().map(BuiltRoute::stations)
    }

    /// The name of one of the [built](Track::routes) routes.
    pub fn route_name(&self, route: usize) -> String {
        self.layout.route_name(self.routes[route].index)
    }
}

impl Layout {
    pub fn route_name(&self, index: usize) -> String {
        match self.routes[index].name.trim() {
            "" => format!("route {}", index + 1),
            name => name.into(),
        }
    }
}

/// A route's own stations, before they become part of a lap.
pub(super) struct Draft {
    pub index: usize,
    pub points: Vec<Point>,
    pub stations: Vec<Station>,
    pub joins: [usize; 2],
}

/// Which of a route's points is at fault, and how.
pub(super) type Fault = (usize, String);

pub(super) fn build(track: &mut Track) {
    let mut routes = Vec::new();
    for (index, route) in track.layout.routes.iter().enumerate() {
        match draft(track, index).and_then(|draft| finish(track, draft)) {
            Ok(built) => routes.push(built),
            Err((point, cause)) => track.route_faults.push(TrackProblem::new(
                route.points.get(point).map_or(Vec3::ZERO, Point::position),
                Subject::RoutePoint(index, point),
                format!("the route \"{}\" {cause}", track.layout.route_name(index)),
            )),
        }
    }
    junctions::open_walls(track, &mut routes);
    junctions::mark_bridges(track, &mut routes);
    track.routes = routes;
}

/// The main road's stations at a route's two ends.
fn find_joins(track: &Track, points: &[Point]) -> Result<[usize; 2], Fault> {
    let join = |point: usize, fault: &str| {
        let place = track.locate(points[point].position());
        let is_built = track.built_sections().contains(&track.stations[place.station].section);
        let is_on_road = is_built && place.outside <= 0.0 && place.height.abs() <= END_HEIGHT_M;
        is_on_road.then_some(place.station).ok_or((point, fault.to_owned()))
    };
    let unjoined = "does not rejoin the main road; put its last point on that road, at its height";
    let leaves = join(0, "does not start on the main road; put its first point on that road, at its height")?;
    let rejoins = join(points.len() - 1, unjoined)?;
    if leaves == rejoins {
        return Err((points.len() - 1, unjoined.into()));
    }
    Ok([leaves, rejoins])
}

fn draft(track: &Track, index: usize) -> Result<Draft, Fault> {
    let mut points = track.layout.routes[index].points.clone();
    let Some(last) = points.len().checked_sub(1) else { return Err((0, "has no points".into())) };
    let joins = find_joins(track, &points)?;
    let [fork, merge] = joins.map(|station| &track.stations[station]);
    for (point, station) in [(0, fork), (last, merge)] {
        [points[point].x_m, points[point].y_m, points[point].z_m] = station.centre.to_array();
    }

    let chords: Vec<_> = points.windows(2).map(|pair| (pair[1].position() - pair[0].position()).xz()).collect();
    if let Some(point) = chords.iter().position(|chord| chord.length() < SAME_PLACE_M) {
        return Err((point, format!("has points {point} and {} in the same place; move or remove one", point + 1)));
    }
    if chords.iter().map(|chord| chord.length()).sum::<f32>() > MAX_LENGTH_M / 10.0 {
        return Err((0, format!("is longer than the limit of {} m", MAX_LENGTH_M / 10.0)));
    }
    for (point, chord, station) in [(0, chords[0], fork), (last, chords[last - 1], merge)] {
        if chord.normalize().dot(station.heading) < -0.1 {
            return Err((point, "meets the main road against the race; its points go the way that cars do".into()));
        }
    }
    let span = (merge.distance - fork.distance).rem_euclid(track.length);
    let lines = [track.start, track.start + track.lap_length];
    if lines.iter().any(|line| (line - fork.distance).rem_euclid(track.length) <= span) {
        return Err((last, "would miss the start or the finish line; end it before that, or move the line".into()));
    }

    // A point beyond each end makes the spline leave and rejoin along the main road.
    let beyond = |from: &Point, station: &Station, metres: f32| {
        let map = from.position().xz() + station.heading * metres;
        Point { x_m: map.x, z_m: map.y, stunt: super::Stunt::None, ..from.clone() }
    };
    let lead_in = beyond(&points[1], fork, -2.0 * chords[0].length());
    let lead_out = beyond(&points[last - 1], merge, 2.0 * chords[last - 1].length());
    let guided = [&[lead_in], points.as_slice(), &[lead_out]].concat();
    let own = (1..=last).flat_map(|section| spline::sample(&guided, section, true));
    let mut stations: Vec<_> = own.chain(spline::sample(&guided, last + 1, true).take(1)).collect();
    for station in &mut stations {
        station.section -= 1;
    }
    measure(&mut stations, &points);
    let map = StationMap::new(&stations);
    clearance::fit(&mut stations, &map, f32::MAX).map_err(|_| (0, "passes through one place too often".into()))?;
    fit_ends(&mut stations, [fork, merge]);
    Ok(Draft { index, points, stations, joins })
}

/// Keeps each end within the main road, so that only one side of the route ever emerges.
fn fit_ends(stations: &mut [Station], joins: [&Station; 2]) {
    let length = stations[stations.len() - 1].distance;
    for station in stations {
        for (join, from_end) in joins.into_iter().zip([station.distance, length - station.distance]) {
            for side in 0..2 {
                station.half_width[side] = station.half_width[side].min(join.half_width[side] + FLARE * from_end);
                station.reach[side] = station.reach[side].min(join.reach[side] + FLARE * from_end);
                station.half_width[side] = station.half_width[side].min(station.reach[side]);
            }
        }
    }
}

fn finish(track: &Track, mut draft: Draft) -> Result<BuiltRoute, Fault> {
    let [fork, merge] = junctions::lay_mouths(track, &mut draft)?;
    let from = track.stations[draft.joins[0]].distance;
    let span = (track.stations[draft.joins[1]].distance - from).rem_euclid(track.length);
    let end = draft.stations.len() - 1;
    let mut road = lap_through(track, &draft);
    let length = road.stations[end].distance;
    road.start = length + (track.start - from - span).rem_euclid(track.length);
    road.lap_length = track.lap_length + length - span;
    Ok(BuiltRoute {
        index: draft.index,
        progress: map_progress(&road.stations[..=end], [&fork.along, &merge.along], span),
        road: Arc::new(road),
        end,
        sections: draft.points.len() - 1,
        length,

        from,
        span,
        mouths: [0..fork.along.len(), end + 1 - merge.along.len()..end + 1],
        side: fork.side,
    })
}

/// In a mouth, a station counts as the main road beside it. Between the two, progress is even.
///
/// `mouths` has, for each station from an end inward, how far along the main road it is from that end.
fn map_progress(stations: &[Station], mouths: [&[f32]; 2], span: f32) -> Vec<f32> {
    let end = stations.len() - 1;
    // Round a hairpin the two mouths may claim more road than there is.
    let claimed: f32 = mouths.iter().filter_map(|mouth| mouth.last()).sum();
    let scale = (0.9 * span / claimed.max(1.0)).min(1.0);
    let mut progress = vec![0.0; stations.len()];
    for (index, along) in mouths[0].iter().enumerate() {
        progress[index] = along * scale;
    }
    for (index, along) in mouths[1].iter().enumerate() {
        progress[end - index] = span - along * scale;
    }
    let [first, last] = [mouths[0].len() - 1, end + 1 - mouths[1].len()];
    for index in first + 1..last {
        let share = f32::inverse_lerp(stations[first].distance, stations[last].distance, stations[index].distance);
        progress[index] = progress[first].lerp(progress[last], share);
    }
    progress
}

/// The closed road that takes a route, and the main road everywhere else.
fn lap_through(track: &Track, draft: &Draft) -> Track {
    let count = track.stations.len();
    let [leaves, rejoins] = draft.joins;
    let end = draft.stations.len() - 1;
    let mut stations = draft.stations.clone();
    let mut points = draft.points[..draft.points.len() - 1].to_vec();
    let mut last_section = None;
    for step in 0..(leaves + count - rejoins) % count {
        let station = track.stations[(rejoins + step) % count];
        if last_section.replace(station.section) != Some(station.section) {
            points.push(track.layout.points[station.section].clone());
        }
        if step > 0 {
            stations.push(Station { section: points.len() - 1, ..station });
        }
    }
    let length = measure(&mut stations, &points);

    let ends = [stations[0], stations[end]];
    for station in &mut stations[end + 1..] {
        let from_ends = [length - station.distance, station.distance - ends[1].distance];
        for (end, from_end) in ends.iter().zip(from_ends) {
            for side in 0..2 {
                station.half_width[side] = station.half_width[side].min(end.half_width[side] + FUNNEL * from_end);
            }
        }
    }

    let mut sections: Vec<Range<usize>> = Vec::new();
    for run in stations.chunk_by(|a, b| a.section == b.section) {
        let first = sections.last().map_or(0, |before| before.end);
        sections.push(first..first + run.len());
    }
    let map = StationMap::new(&stations[..=end]);
    let mut road = Track::bare(Layout { points, ..Layout::default() }, stations, sections, length, map);
    road.jumps = road.find_jumps();
    road
}
