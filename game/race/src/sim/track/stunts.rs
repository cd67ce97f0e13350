//! Stretches where the road leaves the level: loops, corkscrews, wall rides and steep banks.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_physics::GRAVITY;
use hairpin_tuning::choice;

use super::{Place, Station, Track, curvature};

/// A road that is banked by more than this is twisted.
pub(super) const STEEPEST_PLAIN_BANK_DEG: f32 = 35.0;
/// A stunt has only a kerb between its road and its walls.
pub(super) const STUNT_RUN_OFF_M: f32 = 0.6;
/// With this much hold, a car can stop anywhere.
const FULL_HOLD_SHARE: f32 = 0.9;
/// The springs carry this share of whatever a curve adds to a car's weight, up to the second figure in all.
const FELT_SHARE: f32 = 0.1;
const MOST_FELT_G: f32 = 1.3;
/// A car that presses on the road with less than this cannot steer.
const LEAST_PRESSURE_G: f32 = 0.3;

choice! {
    /// What the road does from one point to the next.
    pub enum Stunt { None = "none", Loop = "loop", Corkscrew = "corkscrew", WallRide = "wall_ride" }
}

choice! {
    /// A driver's left or right.
    pub enum Side { Left = "left", Right = "right" }
}

impl Side {
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// One section whose stations are twisted.
#[derive(Clone, Debug)]
pub struct TwistedSection {
    pub section: usize,
    /// Along the road.
    pub span: Range<f32>,
    /// Whether a slow car could fall from it.
    pub needs_speed: bool,
}

/// How a twisted road curves under a car.
pub struct Curve {
    pub normal: Vec3,
    /// What following it takes: an acceleration along the normal, and an angular one.
    pub lift_mps2: f32,
    pub turning_radps2: Vec3,
}

/// How hard a car presses on a twisted road, in m/s², where it would press by `unhelped` with no help.
///
/// A loop would crush the springs, so the road itself always bears most of that. Its hold makes up for too little.
pub fn pressure(unhelped: f32, hold_share: f32, gravity: f32) -> f32 {
    if unhelped > gravity {
        (gravity + FELT_SHARE * (unhelped - gravity)).min(MOST_FELT_G * gravity)
    } else {
        unhelped + hold_share * (gravity - unhelped)
    }
}

/// The first and the second derivative through three values, which are so far apart.
fn derivatives([before, here, after]: [Vec3; 3], [first, second]: [f32; 2]) -> (Vec3, Vec3) {
    let rates = [(here - before) / first, (after - here) / second];
    (rates[0].midpoint(rates[1]), (rates[1] - rates[0]) * 2.0 / (first + second))
}

impl Track {
    pub fn twisted_sections(&self) -> &[TwistedSection] {
        self.twisted.get_or_init(|| {
            let twisted =
                self.built_sections().filter(|section| self.stations[self.sections[*section].start].twist.is_some());
            let describe = |section: usize| {
                let (from, to) = self.section_span(section);
                TwistedSection {
                    section,
                    span: from..to,
                    needs_speed: self.layout.points[section].hold_share < FULL_HOLD_SHARE,
                }
            };
            twisted.map(describe).collect()
        })
    }

    /// The first twisted section that reaches into a stretch of the road, which is given from a distance along it.
    pub fn twisted_within(&self, distance: f32, stretch: Range<f32>) -> Option<&TwistedSection> {
        self.twisted_sections().iter().find(|twisted| {
            let half = (twisted.span.end - twisted.span.start) / 2.0;
            let middle = self.ahead(distance, twisted.span.start + half);
            middle + half > stretch.start && middle - half < stretch.end
        })
    }

    /// For a body that is `height_m` over a place on this road.
    pub fn curve_under(&self, place: &Place, height_m: f32, velocity: Vec3) -> Curve {
        let station = |offset: isize| self.station(place.station as isize + offset);
        let apart = |step: isize| {
            [-step, step].map(|offset| self.ahead(station(0).distance, station(offset).distance).abs().max(0.01))
        };
        let point = |offset: isize| station(offset).point(place.lateral);
        // Off the centre line of a twist, the surface climbs or falls.
        let normal =
            |offset: isize| station(offset).right.cross(point(offset + 1) - point(offset - 1)).normalize_or(Vec3::Y);
        let (along, bend) =
            derivatives([-2, 0, 2].map(|offset| point(offset) + station(offset).up() * height_m), apart(2));
        let (rolling, _) = derivatives([-2, 0, 2].map(|offset| station(offset).right), apart(2));
        let normals = [-4, 0, 4].map(normal);
        let (_, tilting) = derivatives(normals, apart(4));
        let (speed, sideways) =
            (velocity.dot(along) / along.length_squared().max(0.01), velocity.dot(station(0).right));
        Curve {
            normal: normals[1],
            lift_mps2: normals[1].dot(bend * speed + rolling * 2.0 * sideways) * speed,
            turning_radps2: normals[1].cross(tilting) * speed * speed,
        }
    }

    /// The least speed at which a car can coast through a twisted section. It is infinite if none will do.
    pub fn speed_needed_mps(&self, twisted: &TwistedSection) -> f32 {
        const FASTEST_MPS: u8 = 120;
        let stations = self.sections[twisted.section].clone();
        let is_enough = |entry_mps: &f32| {
            let mut squared = entry_mps * entry_mps;
            stations.clone().all(|index| {
                let (station, next) = (&self.stations[index], self.station(index as isize + 1));
                let (hold, place) = (station.hold_share(), Place { station: index, ..Place::default() });
                let curve = self.curve_under(&place, 0.0, station.forward() * squared.max(0.0).sqrt());
                let pressure = pressure(curve.lift_mps2 + GRAVITY * curve.normal.y, hold, GRAVITY);
                let is_on_its_side = station.vertical().y < 0.7;
                // An engine keeps a car going up any slope that the hold has left gentle.
                squared -=
                    2.0 * GRAVITY * (1.0 - hold) * (next.centre.y - station.centre.y) * f32::from(twisted.needs_speed);
                let least = LEAST_PRESSURE_G.max(0.7 * (1.0 - hold) * station.right.y.abs()) * GRAVITY;
                !is_on_its_side || (squared >= 0.0 && pressure >= least)
            })
        };
        (0..=FASTEST_MPS).map(f32::from).find(is_enough).unwrap_or(f32::INFINITY)
    }

    /// Where a place is from the centre line at `from`, with the road between them rolled out flat. It is in the
    /// terms of [`Station::flat`] there.
    pub fn unrolled(&self, from: f32, to: f32, lateral: f32) -> Vec2 {
        const STEP_M: f32 = 2.0;
        let apart = self.ahead(from, to);
        let steps = (apart.abs() / STEP_M).ceil().max(1.0);
        let (mut offset, mut heading, step) = (Vec2::ZERO, self.at(from).heading, apart / steps);
        for index in 0..steps as usize {
            let middle = (from + (index as f32 + 0.5) * step).rem_euclid(self.length);
            let half_turn = Vec2::from_angle(self.stations[self.segment_at(middle)].curvature * step / 2.0);
            offset += half_turn.rotate(heading) * step;
            heading = half_turn.rotate(half_turn).rotate(heading);
        }
        offset + heading.perp() * lateral
    }

    /// The curvature that a driver must steer, over some metres each way.
    pub fn unrolled_curvature(&self, distance: f32, each_way_m: f32) -> f32 {
        let [before, after] = [-each_way_m, each_way_m].map(|away| self.unrolled(distance, distance + away, 0.0));
        curvature(before, Vec2::ZERO, after)
    }
}

/// The road ahead as a driver steers by it: as on the map, or near a twist rolled out flat.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    road: &'a Track,
    place: &'a Place,
    /// Where it is, if it is near a twist.
    station: Option<Station>,
}

impl<'a> Viewpoint<'a> {
    pub fn new(road: &'a Track, place: &'a Place, range_m: f32) -> Self {
        const BEHIND_M: f32 = 6.0;
        Self {
            road,
            place,
            station: road.twisted_within(place.distance, -BEHIND_M..range_m).map(|_| road.at(place.distance)),
        }
    }

    pub fn is_twisted(&self) -> bool {
        self.station.is_some()
    }

    pub fn flat(&self, direction: Vec3) -> Vec2 {
        self.station.as_ref().map_or(direction.xz(), |station| station.flat(direction))
    }

    /// The way to a place on the road. `straight` is the way there through the air.
    pub fn toward(&self, distance: f32, lateral: f32, straight: Vec3) -> Vec2 {
        self.station.as_ref().map_or(straight.xz(), |station| {
            self.road.unrolled(self.place.distance, distance, lateral) - station.heading.perp() * self.place.lateral
        })
    }
}
