//! Faults in a track that would spoil a race, each with its place.

use std::fmt;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_physics::GRAVITY;

use super::Stunt;
use super::clearance::same_stretch;
use super::coil::Coil;
use super::loose::{MOST_IN_A_PILE, MOST_LOOSE_SCENERY};
use super::{
    Cover, HEADROOM_M, Jump, Place, RAMP_LENGTH_M, SHELL_M, SceneryKind, Solidity, Station, TUNNEL_HEIGHT_M, Track,
    Way, Waypoint,
};
use crate::sim::walls::NO_WALL;

const MIN_RADIUS_M: f32 = 3.5;
const MAX_SLOPE: f32 = 0.4;
/// What a modest car can do, for judging a run-up: m/s² forward, m/s² in a corner, and its top speed.
const MODEST_CAR: (f32, f32, f32) = (4.0, 11.0, 42.0);
/// Solid scenery must leave a gap this wide.
const NARROWEST_GAP_M: f32 = 3.0;

/// The part of a track's file that a problem is in. Shown, it is the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// The control point that it is at or after.
    Point(usize),
    /// The same, after the index of a route.
    RoutePoint(usize, usize),
    /// A list, and an index in it.
    Item(&'static str, usize),
    /// The model that is the road.
    Model,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Point(point) => write!(f, "points[{point}]"),
            Self::RoutePoint(route, point) => write!(f, "routes[{route}].points[{point}]"),
            Self::Model => write!(f, "road.model"),
            Self::Item(list, index) => write!(f, "{list}[{index}]"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrackProblem {
    pub position: Vec3,
    pub subject: Subject,
    /// What is wrong, and what to do.
    pub message: String,
}

impl TrackProblem {
    pub(super) fn new(position: Vec3, subject: Subject, message: String) -> Self {
        Self { position, subject, message }
    }
}

impl Track {
    /// Everything wrong with the track, in the order of its file.
    pub fn problems(&self) -> Vec<TrackProblem> {
        let mut found = self.route_faults.clone();
        for way in self.ways() {
            way.check_road(&mut found);
            way.check_waypoints(&mut found);
        }
        found.extend(self.jump_problems());
        self.ways().for_each(|way| way.check_stunts(&mut found));
        if self.layout.grid.start_at_point >= self.sections.len() as f32 {
            let message = format!("the start is beyond the last point, {}", self.sections.len() - 1);
            found.push(self.way(None).problem(self.start, message));
        }
        let flaws = self.model_road().into_iter().flat_map(|road| road.flaws(self));
        found.extend(flaws.map(|(position, message)| TrackProblem::new(position, Subject::Model, message)));
        self.check_route_names(&mut found);
        self.check_fixtures(&mut found);
        self.check_scenery(&mut found);
        if let Some((subject, position)) = self.first_buried() {
            let message = format!(
                "more than {MOST_IN_A_PILE} loose things stand on one spot, so this and any more there are left out"
            );
            found.push(TrackProblem::new(position, subject, message));
        }
        found.sort_by_key(|problem| problem.subject);
        found
    }

    pub(super) fn jump_problems(&self) -> Vec<TrackProblem> {
        let mut found = Vec::new();
        for way in self.ways() {
            way.check_jumps(&mut found);
        }
        let grid = (0..8).map(|slot| self.at(self.start - self.grid_slot(slot).0));
        if let Some(station) = grid.into_iter().find(|station| station.lift != 0.0 || station.twist.is_some()) {
            let what = if station.twist.is_some() { "a stunt or a steep bank" } else { "a jump" };
            found.push(self.way(None).problem(station.distance, format!("the grid stands on {what}; move the start")));
        }
        found
    }

    /// The jumps from which a modest car would fly into a wall.
    pub(super) fn blind_landings(&self) -> Vec<TrackProblem> {
        let mut found = Vec::new();
        for way in self.ways() {
            for jump in way.own_jumps() {
                let (road, lip) = (way.road, way.road.at(jump.lip));
                let flight = road.flight(jump, road.run_up_speed(jump.lip));
                let landing = road.walk(road.segment_at(jump.lip), lip.centre + lip.forward() * flight);
                if road.stations[landing.station].off_road(landing.lateral) > 0.0 {
                    found.push(way.problem(jump.lip, "the jump lands off the road".into()));
                }
            }
        }
        found
    }

    fn check_route_names(&self, found: &mut Vec<TrackProblem>) {
        for route in 0..self.routes.len() {
            let name = self.route_name(route);
            if (0..route).any(|other| self.route_name(other) == name) {
                found.push(self.way(Some(route)).problem(0.0, format!("two routes are called \"{name}\"; rename one")));
            }
        }
    }

    fn is_on_grid(&self, place: &Place) -> bool {
        place.route.is_none() && (-self.grid_slot(7).0 - 4.0..0.0).contains(&self.ahead(self.start, place.distance))
    }

    /// The first thing that stands where the cars start.
    pub(super) fn grid_obstacle(&self) -> Option<TrackProblem> {
        let barriers = self.layout.barriers.iter().map(|barrier| self.locate(barrier.position()));
        let posts = self.posts().iter().map(|(place, _)| *place);
        let mut places = self.gates.iter().chain(&self.movers).copied().chain(barriers).chain(posts);
        let place = places.find(|place| place.outside <= 0.0 && self.is_on_grid(place))?;
        Some(self.way(None).problem(place.distance, "an obstacle stands on the grid; move it, or the start".into()))
    }

    fn check_fixtures(&self, found: &mut Vec<TrackProblem>) {
        let layout = &self.layout;
        let lists: [(_, _, Vec<_>); 4] = [
            ("strips", "strip", layout.strips.iter().map(|item| item.position()).collect()),
            ("gates", "gate", layout.gates.iter().map(|item| item.position()).collect()),
            ("movers", "mover", layout.movers.iter().map(|item| item.position()).collect()),
            ("barriers", "barrier", layout.barriers.iter().map(|item| item.position()).collect()),
        ];
        for (list, noun, positions) in lists {
            for (index, position) in positions.into_iter().enumerate() {
                let place = self.locate(position);
                let station = self.last_station(&place);

                let fault = if place.outside > 0.0 {
                    "is off the road; drag it back or delete it"
                } else if list != "strips" && self.is_on_grid(&place) {
                    "stands on the grid; move it, or the start"
                } else if list == "gates" && station.opening.iter().any(|opening| *opening > 0.0) {
                    "stands in a junction, where cars can drive round it; move it further along"
                } else {
                    continue;
                };
                found.push(TrackProblem::new(position, Subject::Item(list, index), format!("the {noun} {fault}")));
            }
        }
        if let Some((gate, when)) = self.first_impasse() {
            let message = format!("the gates shut every way {when}; keep a route round this one open while it is shut");
            found.push(TrackProblem::new(layout.gates[gate].position(), Subject::Item("gates", gate), message));
        }
    }

    fn check_scenery(&self, found: &mut Vec<TrackProblem>) {
        let scenery = &self.layout.scenery;
        let mut report =
            |index: Option<usize>, message: String| {
                found.extend(index.map(|index| {
                    TrackProblem::new(scenery[index].position(), Subject::Item("scenery", index), message)
                }));
            };
        let unnamed = scenery.iter().position(|placed| placed.kind == SceneryKind::Model && placed.model.is_empty());
        report(unnamed, "the model has no file; pick one".into());
        let over_limit = format!(
            "the solid models have more than {} triangles, so this and the rest are boxes",
            super::MOST_TRIANGLES
        );
        report(self.shaped().first_over_limit, over_limit);
        let mut loose = (0..scenery.len()).filter(|index| scenery[*index].met_as() == Solidity::Loose);
        report(
            loose.nth(MOST_LOOSE_SCENERY),
            format!("more than {MOST_LOOSE_SCENERY} pieces are loose, so this and the rest are only for show"),
        );
        report(
            self.piece_with_post(|place| place.outside <= 0.0 && self.is_on_grid(place)),
            "solid scenery stands on the grid; move it, or the start".into(),
        );
        report(
            self.piece_with_post(|place| !self.has_gap_at(place)),
            "solid scenery blocks the road; move it, or make it loose or only for show".into(),
        );
        for index in (0..scenery.len()).filter(|index| self.has_leg_on_road(*index)) {
            let kind = scenery[index].kind.word();
            report(Some(index), format!("a leg of the {kind} stands in the road; move it, turn it or scale it"));
        }
    }

    /// Whether a car can get by the scenery that stands on the road beside a place.
    fn has_gap_at(&self, place: &Place) -> bool {
        let is_beside = |(other, radius): &&(Place, f32)| {
            other.route_index() == place.route_index() && self.between(place, other).abs() < radius + 2.0
        };
        let blocked = self.posts().iter().filter(is_beside);
        let mut blocked: Vec<_> = blocked.map(|(at, radius)| [at.lateral - radius, at.lateral + radius]).collect();
        blocked.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [left, right] = self.last_station(place).reach;
        let mut free_from = -left;
        for [from, to] in blocked.into_iter().chain([[right; 2]]) {
            if from - free_from >= NARROWEST_GAP_M {
                return true;
            }
            free_from = free_from.max(to);
        }
        false
    }

    fn run_up_speed(&self, distance: f32) -> f32 {
        let (acceleration, cornering, top_speed) = MODEST_CAR;
        (0..120).rev().map(|step| self.at(distance - 2.0 * step as f32)).fold(0.0, |speed: f32, station| {
            (speed * speed + 4.0 * (acceleration - GRAVITY * station.slope))
                .max(1.0)
                .min(cornering / station.curvature.abs())
                .sqrt()
                .min(top_speed)
        })
    }

    /// How far along the road a car flies from a jump's lip at `speed`.
    pub(crate) fn flight(&self, jump: &Jump, speed: f32) -> f32 {
        let lip = self.at(jump.lip);
        let height = |along: f32| {
            lip.centre.y + jump.height + (lip.slope + jump.slope) * along - GRAVITY * (along / speed).powi(2) / 2.0
        };
        (1..150)
            .map(|step| 2.0 * step as f32)
            .find(|along| height(*along) < self.at(jump.lip + along).centre.y)
            .unwrap_or(300.0)
    }

    fn can_see(&self, from: &Waypoint, to: &Waypoint) -> bool {
        // The AI follows a twisted road by its surface.
        if self.twisted_within(from.distance, 0.0..self.ahead(from.distance, to.distance).max(0.1)).is_some() {
            return true;
        }
        let steps = (from.middle().distance(to.middle()) / 2.0).ceil() as usize;
        let mut place = self.place_at(from.distance, 0.0);
        let is_clear = (1..=steps).all(|step| {
            place = self.walk(place.station, from.middle().lerp(to.middle(), step as f32 / steps as f32));
            place.outside < 0.0
                || self.wall(self.stations[place.station].section, usize::from(place.lateral > 0.0)) == NO_WALL
        });
        is_clear && self.ahead(place.distance, to.distance).abs() < 10.0
    }
}

// A route's way is checked only as far as the route goes.
impl<'a> Way<'a> {
    fn own_length(self) -> f32 {
        self.route.map_or(self.track.built_length(), |route| self.track.routes[route].length)
    }

    fn own_stations(self) -> &'a [Station] {
        let stations = &self.road.stations;
        &stations[..stations.partition_point(|station| station.distance < self.own_length())]
    }

    fn own_jumps(self) -> impl Iterator<Item = &'a Jump> {
        self.road.jumps.iter().filter(move |jump| jump.lip < self.own_length())
    }

    fn subject(self, section: usize) -> Subject {
        if self.track.layout.road.is_set() {
            return Subject::Model;
        }
        self.route.map_or(Subject::Point(section), |route| Subject::RoutePoint(self.track.routes[route].index, section))
    }

    fn problem(self, distance: f32, message: String) -> TrackProblem {
        let station = self.road.at(distance);
        TrackProblem::new(station.centre, self.subject(station.section), message)
    }

    fn check_road(self, found: &mut Vec<TrackProblem>) {
        self.find_runs(found, |station| self.lacks_headroom(station));
        // A stage's ends have no road beyond them to bend toward.
        let is_inside =
            |station: &Station| !self.road.is_open || (5.0..self.own_length() - 5.0).contains(&station.distance);
        self.find_runs(found, |station| {
            (station.curvature.abs() * MIN_RADIUS_M > 1.0 && is_inside(station))
                .then(|| "the corner is too sharp to drive; spread its points out".into())
        });
        self.find_runs(found, |station| {
            (station.slope.abs() > MAX_SLOPE)
                .then(|| format!("the road is steeper than {:.0}%; even out the heights", MAX_SLOPE * 100.0))
        });
        self.find_runs(found, |station| {
            (station.lift != 0.0 && (station.shown.is_some() || station.opening.iter().any(|opening| *opening > 0.0)))
                .then(|| "the jump is in a junction; move one of them".into())
        });
    }

    fn check_stunts(self, found: &mut Vec<TrackProblem>) {
        const SHORTEST_WALL_RIDE_M: f32 = 120.0;
        let (road, points) = (self.road, &self.road.layout.points);
        for section in road.built_sections().filter(|section| road.section_span(*section).0 < self.own_length()) {
            let (point, next) = (&points[section], &points[(section + 1) % points.len()]);
            let (from, to) = road.section_span(section);
            let (needed_m, has_m) = match point.stunt {
                Stunt::WallRide => (Some(SHORTEST_WALL_RIDE_M), to - from),
                _ => (Coil::least_room_m(point, next), (next.position() - point.position()).xz().length()),
            };
            if let Some(needed_m) = needed_m.filter(|needed_m| has_m < *needed_m) {
                let stunt = point.stunt.word().replace('_', " ");
                let message =
                    format!("the {stunt} needs {:.0} m before the next point, and has {has_m:.0} m", needed_m.ceil());
                found.push(self.problem(from, message));
            }
        }
        for twisted in road.twisted_sections().iter().filter(|twisted| twisted.span.start < self.own_length()) {
            let (point, from) = (&points[twisted.section], twisted.span.start);
            let (needed_mps, reached_mps) = (road.speed_needed_mps(twisted), road.run_up_speed(from));
            let message = if road
                .section_stations(twisted.section)
                .any(|at| at.shown.is_some() || at.opening.iter().any(|by| *by > 0.0))
            {
                "a junction is in a stunt or on a steep bank; move one of them".into()
            } else if point.jump_height_m > 0.0 || point.cover != Cover::Open {
                "a stunt or a steep bank can have no jump, cutting or tunnel; take one of them away".into()
            } else if needed_mps.is_infinite() {
                "no speed keeps a car on the road here; give it more hold".into()
            } else if needed_mps > reached_mps {
                format!(
                    "a car needs {needed_mps:.0} m/s here, and a modest one has {reached_mps:.0}; make it lower, or give it more hold"
                )
            } else {
                continue;
            };
            found.push(self.problem(from, message));
        }
    }

    /// Reports a fault once for each stretch of stations that have it.
    fn find_runs(self, found: &mut Vec<TrackProblem>, fault: impl Fn(&Station) -> Option<String>) {
        let faults: Vec<_> = self.own_stations().iter().map(|station| (station.distance, fault(station))).collect();
        for run in faults.chunk_by(|a, b| a.1.is_some() == b.1.is_some()) {
            if let (distance, Some(message)) = &run[run.len() / 2] {
                found.push(self.problem(*distance, message.clone()));
            }
        }
    }

    fn lacks_headroom(self, station: &Station) -> Option<String> {
        let toward = |s: &Station, offset: Vec2| s.reach[usize::from(offset.dot(s.heading.perp()) > 0.0)];
        let overlaps = |(way, other): &(Way, &Station)| {
            let offset = (other.centre - station.centre).xz();
            let is_other_road =
                if station.twist.is_some() && way.route == self.route && station.section == other.section {
                    false
                } else if way.route == self.route {
                    other.distance > station.distance && !same_stretch(station, other, self.road.length)
                } else {
                    station.shown.is_none()
                };
            // The edges of a road that is still turning away from a junction are nearer than their reaches say.
            let is_parting = way.route != self.route && station.opening != [0.0; 2] && other.opening != [0.0; 2];
            is_other_road && !is_parting && offset.length() < toward(station, offset) + toward(other, -offset) - 0.5
        };
        let radius = 2.0 * station.widest() + if self.route.is_some() { 30.0 } else { 6.0 };
        let ways = self.track.ways().filter(|way| way.route <= self.route);
        let near =
            ways.flat_map(|way| way.road.stations_near(station.centre.xz(), radius).map(move |other| (way, other)));
        let rises = near.filter(overlaps).map(|(way, other)| ((other.centre.y - station.centre.y).abs(), way, other));
        let (rise, way, other) = rises.min_by(|a, b| a.0.total_cmp(&b.0))?;

        let lower = if other.centre.y < station.centre.y { other } else { station };
        let needed = if lower.cover == Cover::Tunnel { TUNNEL_HEIGHT_M + SHELL_M + 0.5 } else { HEADROOM_M };
        let road =
            way.route.map_or("the road".into(), |route| format!("the route \"{}\"", self.track.route_name(route)));
        (rise < needed).then(|| {
            format!(
                "the road meets {road} after point {} with {rise:.1} m of headroom; it needs {needed} m, or more room beside it",
                other.section
            )
        })
    }

    fn check_jumps(self, found: &mut Vec<TrackProblem>) {
        let road = self.road;
        for (section, point) in road.layout.points.iter().enumerate().filter(|(_, point)| point.jump_height_m > 0.0) {
            let (from, to) = road.section_span(section);
            let needed = RAMP_LENGTH_M + point.jump_gap_m + 4.0;
            if to - from < needed && from < self.own_length() {
                let message = format!("the jump needs {needed:.0} m before the next point, and has {:.0} m", to - from);
                found.push(self.problem(from, message));
            }
        }
        for jump in self.own_jumps() {
            let flight = road.flight(jump, road.run_up_speed(jump.lip));
            if flight < jump.gap + 3.0 {
                let message = format!(
                    "the jump is too long: a modest car flies {flight:.0} m of {:.0} m; shorten the gap or raise the ramp",
                    jump.gap + 3.0
                );
                found.push(self.problem(jump.lip, message));
            }
        }
    }

    fn check_waypoints(self, found: &mut Vec<TrackProblem>) {
        let (road, waypoints) = (self.road, &self.road.waypoints);
        if self.route.is_none() && waypoints.len() < 3 {
            found.push(
                self.problem(0.0, "the AI needs at least 3 waypoints; place some, or let them be proposed".into()),
            );
            return;
        }
        let pairs = waypoints.iter().zip(waypoints.iter().cycle().skip(1));
        for (waypoint, next) in pairs.filter(|(waypoint, _)| waypoint.distance < self.own_length()) {
            let station = road.at(waypoint.distance);
            let [left, right] = waypoint.laterals;
            let is_last = road.is_open && next.distance <= waypoint.distance;
            let message = if left > right {
                "the waypoint points backward; swap its ends"
            } else if right < -station.reach[0] || left > station.reach[1] {
                "the waypoint is off the road; drag it back or delete it"
            } else if !is_last && !road.can_see(waypoint, next) {
                "the waypoint cannot see the next; add one between them"
            } else {
                continue;
            };
            found.push(TrackProblem::new(waypoint.middle(), self.subject(station.section), message.into()));
        }
    }
}
