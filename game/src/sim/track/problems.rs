//! Faults in a track that would spoil a race, each with its place.

use glam::{Vec3, Vec3Swizzles};
use hairpin_engine::physics::GRAVITY;

use super::clearance::same_stretch;
use super::{HEADROOM_M, Jump, RAMP_LENGTH_M, Station, Track, Waypoint};
use crate::sim::surfaces::Wall;

const MIN_RADIUS_M: f32 = 3.5;
const MAX_SLOPE: f32 = 0.4;
/// What a modest car can do, for judging a run-up: m/s² forward, m/s² in a corner, and its top speed.
const MODEST_CAR: (f32, f32, f32) = (4.0, 11.0, 42.0);

#[derive(Clone, Debug, PartialEq)]
pub struct TrackProblem {
    pub(crate) position: Vec3,
    /// The control point that it is at or after.
    pub(crate) point: usize,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Track {
    /// Everything wrong with the track, in the order of the road.
    pub fn problems(&self) -> Vec<TrackProblem> {
        let mut found = Vec::new();
        self.find_runs(&mut found, |station| self.lacks_headroom(station));
        self.find_runs(&mut found, |station| {
            (station.curvature.abs() * MIN_RADIUS_M > 1.0)
                .then(|| "the corner is too sharp to drive; spread its points out".into())
        });
        self.find_runs(&mut found, |station| {
            (station.slope.abs() > MAX_SLOPE)
                .then(|| format!("the road is steeper than {:.0}%; even out the heights", MAX_SLOPE * 100.0))
        });
        self.check_jumps(&mut found);
        self.check_waypoints(&mut found);
        let grid = (0..8).map(|slot| self.at(self.start - self.grid_slot(slot).0));
        if let Some(station) = grid.into_iter().find(|station| station.lift != 0.0) {
            found.push(self.problem(station.distance, "the grid stands on a jump; move the start".into()));
        }
        if self.layout.grid.start_at_point >= self.sections.len() as f32 {
            found.push(
                self.problem(self.start, format!("the start is beyond the last point, {}", self.sections.len() - 1)),
            );
        }
        found.sort_by_key(|problem| problem.point);
        found
    }

    fn problem(&self, distance: f32, message: String) -> TrackProblem {
        let station = self.at(distance);
        TrackProblem { position: station.centre, point: station.section, message }
    }

    /// Reports a fault once for each stretch of stations that have it.
    fn find_runs(&self, found: &mut Vec<TrackProblem>, fault: impl Fn(&Station) -> Option<String>) {
        let faults: Vec<_> = self.stations.iter().map(|station| (station.distance, fault(station))).collect();
        for run in faults.chunk_by(|a, b| a.1.is_some() == b.1.is_some()) {
            if let (distance, Some(message)) = &run[run.len() / 2] {
                found.push(self.problem(*distance, message.clone()));
            }
        }
    }

    fn lacks_headroom(&self, station: &Station) -> Option<String> {
        let overlaps = |other: &&Station| {
            let offset = (other.centre - station.centre).xz();
            let toward = |s: &Station, offset: glam::Vec2| s.reach[usize::from(offset.dot(s.heading.perp()) > 0.0)];
            other.distance > station.distance
                && !same_stretch(station, other, self.length)
                && offset.length() < toward(station, offset) + toward(other, -offset) - 0.5
        };
        let near = self.stations_near(station.centre.xz(), 2.0 * station.widest() + 6.0).filter(overlaps);
        let (rise, other) =
            near.map(|other| ((other.centre.y - station.centre.y).abs(), other)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (rise < HEADROOM_M).then(|| {
            format!("the road meets the road after point {} with {rise:.1} m of headroom; it needs {HEADROOM_M} m, or more room beside it", other.section)
        })
    }

    fn check_jumps(&self, found: &mut Vec<TrackProblem>) {
        for (section, point) in self.layout.points.iter().enumerate().filter(|(_, point)| point.jump_height_m > 0.0) {
            let (from, to) = self.section_span(section);
            let needed = RAMP_LENGTH_M + point.jump_gap_m + 4.0;
            if to - from < needed {
                found.push(self.problem(
                    from,
                    format!("the jump needs {needed:.0} m before the next point, and has {:.0} m", to - from),
                ));
            }
        }
        for jump in &self.jumps {
            let flight = self.flight(jump, self.run_up_speed(jump));
            if flight < jump.gap + 3.0 {
                let message = format!(
                    "the jump is too long: a modest car flies {flight:.0} m of {:.0} m; shorten the gap or raise the ramp",
                    jump.gap + 3.0
                );
                found.push(self.problem(jump.lip, message));
            }
        }
    }

    fn run_up_speed(&self, jump: &Jump) -> f32 {
        let (acceleration, cornering, top_speed) = MODEST_CAR;
        (0..120).rev().map(|step| self.at(jump.lip - 2.0 * step as f32)).fold(0.0, |speed: f32, station| {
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

    fn check_waypoints(&self, found: &mut Vec<TrackProblem>) {
        if self.waypoints.len() < 3 {
            found.push(
                self.problem(0.0, "the AI needs at least 3 waypoints; place some, or let them be proposed".into()),
            );
            return;
        }
        for (waypoint, next) in self.waypoints.iter().zip(self.waypoints.iter().cycle().skip(1)) {
            let station = self.at(waypoint.distance);
            let [left, right] = waypoint.laterals;
            let message = if left > right {
                "the waypoint points backward; swap its ends"
            } else if right < -station.reach[0] || left > station.reach[1] {
                "the waypoint is off the road; drag it back or delete it"
            } else if !self.can_see(waypoint, next) {
                "the waypoint cannot see the next; add one between them"
            } else {
                continue;
            };
            found.push(TrackProblem { position: waypoint.middle(), point: station.section, message: message.into() });
        }
    }

    fn can_see(&self, from: &Waypoint, to: &Waypoint) -> bool {
        let steps = (from.middle().distance(to.middle()) / 2.0).ceil() as usize;
        let mut place = self.place_at(from.distance, 0.0);
        let is_clear = (1..=steps).all(|step| {
            place = self.follow(&place, from.middle().lerp(to.middle(), step as f32 / steps as f32));
            place.outside < 0.0
                || self.wall(self.stations[place.station].section, usize::from(place.lateral > 0.0)) == Wall::None
        });
        is_clear && self.ahead(place.distance, to.distance).abs() < 10.0
    }
}
