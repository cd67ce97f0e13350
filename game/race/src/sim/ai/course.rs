//! The track as the AI knows it: the corridor that the waypoints mark out, and the fastest line through it.

use std::sync::{Arc, OnceLock};

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::ring;
use crate::sim::surfaces::Surface;
use crate::sim::track::{Track, Way, curvature};

const NODE_SPACING_M: f32 = 3.0;
/// The line is relaxed on every this-many-th node first, then on twice as many, and so on.
const COARSEST_STRIDE: usize = 8;
const SWEEPS: usize = 120;
/// A bend gentler than this is a straight, for telling one corner from the next.
const CORNER_RADIUS_M: f32 = 160.0;
const RUN_UP_M: f32 = 120.0;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub centre: Vec3,
    pub right: Vec3,
    /// The lateral offsets between which a car's middle should stay.
    pub corridor: [f32; 2],
    /// Those that the fastest line keeps between. They are nearer together on a boost strip.
    bounds: [f32; 2],
    /// The speed that a boost strip adds for each metre.
    pub boost: f32,
    /// The lateral offset of the fastest line.
    pub fastest: f32,
    pub fastest_curvature: f32,
    pub centre_curvature: f32,
    /// Vertical curvature along the fastest line: positive in a dip, and negative over a crest.
    pub fastest_dip: f32,
    /// The same along the left and right edges of the corridor. A change of banking lifts one and sinks the other.
    pub edge_dips: [f32; 2],
    /// How much of gravity pulls a car back, and to its left.
    pub slope: f32,
    pub camber: f32,
    /// The map says nothing of a twisted road, so the fastest line keeps to its middle.
    is_twisted: bool,
    pub surface: Surface,
    /// The same number through one corner, and different in the next.
    pub corner: u32,
    /// The last waypoint passed, and the share of the way to the next.
    pub waypoint: (usize, f32),
    /// The jump whose lip is here.
    pub jump: Option<usize>,
    /// It is on the run-up to a jump over a pit, or to a stunt that needs speed.
    pub is_before_jump: bool,
}

/// A way round the track: the fastest line, drawn part of the way toward one lane of the corridor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// From 0, the fastest line, to 1, the lane.
    pub weight: f32,
    /// The lane, from -1 (left edge) to 1 (right edge), times the weight. Lines blend correctly in this form.
    pub pull: f32,
}

impl Line {
    pub fn toward(lane: f32, weight: f32) -> Self {
        Self { weight, pull: lane * weight }
    }

    pub fn lateral(self, node: &Node) -> f32 {
        let [left, right] = node.corridor;
        (1.0 - self.weight) * node.fastest + self.weight * (left + right) / 2.0 + self.pull * (right - left) / 2.0
    }

    pub fn curvature(self, node: &Node) -> f32 {
        let of_lane = node.centre_curvature / (1.0 - self.lateral(node) * node.centre_curvature).max(0.25);
        node.fastest_curvature.lerp(of_lane, self.weight)
    }

    pub fn dip(self, node: &Node) -> f32 {
        let [left, right] = node.edge_dips;
        (1.0 - self.weight) * node.fastest_dip + self.weight * (left + right) / 2.0 + self.pull * (right - left) / 2.0
    }
}

/// A course for each way round a track, worked out when it is first needed.
pub struct Courses {
    pub track: Arc<Track>,
    pub margin: f32,
    courses: Vec<OnceLock<Course>>,
}

impl Courses {
    pub fn new(track: &Arc<Track>, margin: f32) -> Self {
        Self { track: Arc::clone(track), margin, courses: track.ways().map(|_| OnceLock::new()).collect() }
    }

    pub fn of(&self, way: Way) -> &Course {
        self.courses[way.route.map_or(0, |route| route + 1)].get_or_init(|| Course::new(way, self.margin))
    }

    pub fn main(&self) -> &Course {
        self.of(self.track.way(None))
    }
}

pub struct Course {
    nodes: Vec<Node>,
    pub spacing: f32,
}

impl Course {
    pub fn new(way: Way, margin: f32) -> Self {
        let track = way.road;
        let count =
            ((track.length / NODE_SPACING_M) as usize).next_multiple_of(COARSEST_STRIDE).max(4 * COARSEST_STRIDE);
        let spacing = track.length / count as f32;
        let mut course =
            Self { nodes: (0..count).map(|index| node(track, index as f32 * spacing, margin)).collect(), spacing };
        for (index, jump) in track.jumps.iter().enumerate() {
            let lip = (jump.lip / spacing) as usize % count;
            course.nodes[lip].jump = Some(index);
            let run_up = if jump.gap > 0.0 { ((RUN_UP_M / spacing) as usize).min(count) } else { 0 };
            for back in 0..run_up {
                course.nodes[(lip + count - back) % count].is_before_jump = true;
            }
        }
        course.lay_strips(way);
        course.find_fastest_line();
        course.measure_bends(track);
        course
    }

    /// Draws the fastest line over each boost strip that is in the corridor.
    fn lay_strips(&mut self, way: Way) {
        let count = self.nodes.len() as isize;
        for (strip, place) in way.track.layout.strips.iter().zip(&way.track.strips) {
            let Some(place) = way.place(place) else { continue };
            let [first, last] =
                [-0.5, 0.5].map(|end| ((place.distance + end * strip.length_m) / self.spacing).round() as isize);
            // The drivers' own lines stray from the fastest.
            let half = (strip.width_m / 2.0 - 1.0).max(0.0);
            for index in first..last {
                let node = &mut self.nodes[index.rem_euclid(count) as usize];
                let [left, right] = node.corridor;
                if (left - half - 1.0..right + half + 1.0).contains(&place.lateral) {
                    node.bounds = [-half, half].map(|end| (place.lateral + end).clamp(left, right));
                    node.boost = strip.gain_mps / ((last - first) as f32 * self.spacing);
                }
            }
        }
    }

    /// The node at or before a distance along the road, which may run past either end of the lap.
    pub fn node(&self, distance: f32) -> &Node {
        self.at(ring::index_below(distance / self.spacing))
    }

    fn at(&self, index: isize) -> &Node {
        &self.nodes[ring::wrapped(index, self.nodes.len())]
    }

    /// A property at any distance along the road, blended between nodes.
    pub fn blend<T>(&self, distance: f32, property: impl Fn(&Node) -> T) -> T
    where
        T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>,
    {
        let along = distance / self.spacing;
        let index = ring::index_below(along);
        let share = along - index as f32;
        property(self.at(index)) * (1.0 - share) + property(self.at(index + 1)) * share
    }

    pub fn point(&self, distance: f32, lateral: f32) -> Vec3 {
        self.blend(distance, |node| node.centre + node.right * lateral)
    }

    /// Moves each node across the corridor until the line bends there as much as at its neighbours.
    fn find_fastest_line(&mut self) {
        let count = self.nodes.len();
        let mut line: Vec<_> =
            self.nodes.iter().map(|node| node.centre.xz() + node.right.xz() * node.fastest).collect();
        let mut stride = COARSEST_STRIDE;
        loop {
            let around = |index: usize, steps: usize| {
                ring::wrapped(index as isize + (steps as isize - 2) * stride as isize, count)
            };
            for index in (0..SWEEPS).flat_map(|_| (0..count).step_by(stride)) {
                if (0..5).any(|steps| self.nodes[around(index, steps)].is_twisted) {
                    continue;
                }
                let [far_before, before, here, after, far_after] =
                    [0, 1, 2, 3, 4].map(|steps| line[around(index, steps)]);
                let share = here.distance(before) / (here.distance(before) + here.distance(after)).max(1e-3);
                let wanted = curvature(far_before, before, here).lerp(curvature(here, after, far_after), share);
                line[index] = self.nodes[index].bend_to(before, after, wanted);
            }
            if stride == 1 {
                return;
            }
            for index in (0..count).step_by(stride) {
                if (1..5).any(|steps| self.nodes[around(index, steps)].is_twisted) {
                    continue;
                }
                let [before, from, to, after] = [1, 2, 3, 4].map(|steps| line[around(index, steps)]);
                let wanted = (curvature(before, from, to) + curvature(from, to, after)) / 2.0;
                line[index + stride / 2] = self.nodes[index + stride / 2].bend_to(from, to, wanted);
            }
            stride /= 2;
        }
    }

    fn measure_bends(&mut self, track: &Track) {
        let mut corner = (0, 0);
        for index in 0..self.nodes.len() {
            let [before, here, after] = [-2, 0, 2].map(|offset| *self.at(index as isize + offset));
            let fastest = |node: &Node| node.centre.xz() + node.right.xz() * node.fastest;
            let centre = |offset: isize| self.at(index as isize + offset).centre.xz();
            let centre_curvature = curvature(centre(-3), centre(0), centre(3));
            let is_twisted = [-3, 0, 3].into_iter().any(|offset| self.at(index as isize + offset).is_twisted);
            let node = &mut self.nodes[index];
            node.fastest_curvature = curvature(fastest(&before), fastest(&here), fastest(&after));
            node.centre_curvature = centre_curvature;
            let dip = |lateral: &dyn Fn(&Node) -> f32| {
                let [a, b, c] = [before, here, after].map(|node| node.centre + node.right * lateral(&node));
                let (first, second) = (a.distance(b).max(1.0), b.distance(c).max(1.0));
                ((c.y - b.y) / second - (b.y - a.y) / first) * 2.0 / (first + second)
            };
            node.fastest_dip = dip(&|node| node.fastest);
            node.edge_dips = [0, 1].map(|side| dip(&|_| here.corridor[side]));
            if is_twisted {
                node.centre_curvature = track.unrolled_curvature(index as f32 * self.spacing, 3.0 * self.spacing);
                (node.fastest_curvature, node.fastest_dip, node.edge_dips) = (node.centre_curvature, 0.0, [0.0; 2]);
            }
            // A corner lasts from where the line starts to bend until it starts to bend again, or the other way.
            let strength = node.fastest_curvature * CORNER_RADIUS_M;
            let side =
                if strength.abs() > 1.0 || strength * corner.1 as f32 > 0.6 { strength.signum() as i32 } else { 0 };
            corner = (corner.0 + u32::from(side != 0 && side != corner.1), side);
            node.corner = corner.0;
        }
    }
}

impl Node {
    pub fn is_bend(&self) -> bool {
        self.fastest_curvature.abs() * CORNER_RADIUS_M > 1.0
    }

    /// The lane nearest a lateral offset, from -1 (left edge) to 1 (right edge).
    pub fn lane(&self, lateral: f32) -> f32 {
        let [left, right] = self.corridor;
        ((2.0 * lateral - left - right) / (right - left).max(0.1)).clamp(-1.0, 1.0)
    }
    /// Slides the fastest line here toward the given curvature between two points, and returns where it ends up.
    fn bend_to(&mut self, before: Vec2, after: Vec2, wanted: f32) -> Vec2 {
        let centre = self.centre.xz();
        let right = self.right.xz();
        let chord = after - before;
        let across = chord.perp_dot(right);
        if across > 1e-3 {
            // From the chord, an arc bulges by half its curvature times the distances to the two ends.
            let on_chord = chord.perp_dot(before - centre) / across;
            let here = centre + right * self.fastest;
            let bulge = wanted * here.distance(before) * here.distance(after) / 2.0;
            self.fastest = (on_chord - bulge * chord.length() / across).clamp(self.bounds[0], self.bounds[1]);
        }
        centre + right * self.fastest
    }
}

fn node(track: &Track, distance: f32, margin: f32) -> Node {
    let station = track.at(distance);
    let across = |half_width: [f32; 2], lateral: f32| (lateral + half_width[0]) / (half_width[0] + half_width[1]);
    let (mut ends, mut waypoint) = ([0.0, 1.0], (0, 0.0));
    if !track.waypoints.is_empty() {
        let count = track.waypoints.len();
        let next = track.waypoints.partition_point(|waypoint| waypoint.distance <= distance);
        let [from, to] = [next + count - 1, next].map(|index| &track.waypoints[index % count]);
        let span = (to.distance - from.distance).rem_euclid(track.length).max(0.01);
        waypoint = ((next + count - 1) % count, ((distance - from.distance).rem_euclid(track.length) / span).min(1.0));
        // As shares of the road's width, so that the corridor follows the road between waypoints.
        let [from, to] =
            [from, to].map(|waypoint| waypoint.laterals.map(|end| across(track.at(waypoint.distance).half_width, end)));
        let ease = waypoint.1 * waypoint.1 * (3.0 - 2.0 * waypoint.1);
        ends = [from[0].min(from[1]).lerp(to[0].min(to[1]), ease), from[0].max(from[1]).lerp(to[0].max(to[1]), ease)];
    }
    let [left, right] = ends.map(|share| (-station.half_width[0]).lerp(station.half_width[1], share));
    let middle = (left + right) / 2.0;
    let walls = ((margin - station.reach[0]).min(0.0), (station.reach[1] - margin).max(0.0));
    let corridor = [(left + margin).min(middle), (right - margin).max(middle)].map(|end| end.clamp(walls.0, walls.1));
    Node {
        centre: station.centre,
        right: station.right,
        corridor,
        bounds: corridor,
        boost: 0.0,
        fastest: (corridor[0] + corridor[1]) / 2.0,
        slope: if station.twist.is_some() { station.forward().y * (1.0 - station.hold_share()) } else { station.slope },
        // The plan has no use for a wall that nothing holds a car on.
        camber: (station.right.y * (1.0 - station.hold_share())).clamp(-0.7, 0.7),
        is_twisted: station.twist.is_some(),
        surface: track.layout.points[station.section].surface,
        waypoint,
        fastest_curvature: 0.0,
        centre_curvature: 0.0,
        fastest_dip: 0.0,
        edge_dips: [0.0; 2],
        corner: 0,
        jump: None,
        is_before_jump: track.twisted_within(distance, 0.0..RUN_UP_M).is_some_and(|twisted| twisted.needs_speed),
    }
}
