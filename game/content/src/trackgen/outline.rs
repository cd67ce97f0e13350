//! A centre line, finely sampled, on its way to becoming a few editable control points.

use std::collections::HashMap;

use glam::{FloatExt, IVec2, Vec2, Vec2Swizzles, Vec3};

use hairpin_race::sim::track::{HEADROOM_M, MAX_HALF_WIDTH_M, MIN_HALF_WIDTH_M, Point, curvature, tidy};

const STEP_M: f32 = 2.0;
/// Control points are at most this much turning apart, and within these distances.
const TURN_BETWEEN_RAD: f32 = 0.36;
const SPACING_M: (f32, f32) = (4.0, 70.0);
/// The spacing grows by at most this much for each metre, since a spline needs its neighbours to be alike.
const SPACING_GROWTH: f32 = 0.35;
const BRIDGE_CLEARANCE_M: f32 = HEADROOM_M + 2.0;
const BRIDGE_RAMP_M: f32 = 130.0;
/// Left between two passes of the road, for their walls.
const MEDIAN_M: f32 = 2.0;
/// The straight that a start is put on is judged over this length.
const STRAIGHT_M: f32 = 500.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knot {
    /// As (x, z).
    pub map: Vec2,
    pub height: f32,
    /// Left, then right.
    pub half_width: Vec2,
}

impl Knot {
    pub fn blend(self, other: Self, share: f32) -> Self {
        Self {
            map: self.map.lerp(other.map, share),
            height: self.height.lerp(other.height, share),
            half_width: self.half_width.lerp(other.half_width, share),
        }
    }
}

/// Knots at even steps round a loop, or from one end of a stage to the other.
pub struct Outline {
    pub knots: Vec<Knot>,
    pub step: f32,
    pub is_open: bool,
}

pub fn line_length(knots: &[Knot]) -> f32 {
    knots.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).sum()
}

pub fn loop_length(knots: &[Knot]) -> f32 {
    knots.iter().zip(knots.iter().cycle().skip(1)).map(|(a, b)| a.map.distance(b.map)).sum()
}

/// The arc that rounds a polygon's corner.
struct Fillet {
    before: Knot,
    after: Knot,
    half_turn: f32,
    /// From the corner to each of its ends.
    cut: f32,
}

impl Fillet {
    fn at(corners: &[Knot], index: usize, radius: f32) -> Self {
        let [before, corner, after] = [corners.len() - 1, 0, 1].map(|offset| corners[(index + offset) % corners.len()]);
        let (into, out) = (corner.map - before.map, after.map - corner.map);
        let half_turn = into.angle_to(out).abs().min(3.1) / 2.0;
        Self {
            before,
            after,
            half_turn,
            cut: (radius * half_turn.tan()).min(into.length() / 2.0).min(out.length() / 2.0),
        }
    }
}

impl Outline {
    /// As [`rounded`](Self::rounded), for points that are on the road. Arcs inside their polygon would cut the lap short.
    pub fn through(points: &[Knot], most_radius: f32) -> Self {
        /// How far a side may move sideways to let the arc at its end through: about half a road.
        const LEEWAY_M: f32 = 6.0;
        let radius =
            |index| most_radius.min(LEEWAY_M / (1.0 - Fillet::at(points, index, 0.0).half_turn.cos()).max(1e-6));
        let widened = |(index, point): (usize, &Knot)| {
            let Fillet { before, after, half_turn, cut } = Fillet::at(points, index, radius(index));
            let outward = [before, after].map(|other| (point.map - other.map).normalize_or_zero());
            let depth = cut * (half_turn / 2.0).tan();
            Knot { map: point.map + (outward[0] + outward[1]).normalize_or_zero() * depth, ..*point }
        };
        Self::rounded(&points.iter().enumerate().map(widened).collect::<Vec<_>>(), radius)
    }
    /// A polygon with each corner rounded by an arc, of at most `radius(corner)` and as much as its sides allow.
    pub fn rounded(corners: &[Knot], radius: impl Fn(usize) -> f32) -> Self {
        let mut path = Vec::new();
        for (index, corner) in corners.iter().enumerate() {
            let Fillet { before, after, half_turn, cut } = Fillet::at(corners, index, radius(index));
            let (into, out) = (corner.map - before.map, after.map - corner.map);
            let from = corner.blend(before, cut / into.length());
            let to = corner.blend(after, cut / out.length());
            let steps = (cut as usize).clamp(2, 64);
            path.extend((0..=steps).map(|step| {
                // A quadratic Bézier curve is an arc when its middle point has this weight.
                let t = step as f32 / steps as f32;
                let first = (1.0 - t).powi(2);
                let middle = 2.0 * t * (1.0 - t) * half_turn.cos();
                let last = t * t;
                from.blend(to, last / (first + last)).blend(*corner, middle / (first + middle + last))
            }));
        }
        Self::even(&path)
    }

    pub fn even(path: &[Knot]) -> Self {
        Self::along(path, false)
    }

    /// As [`even`](Self::even), for a path that may have two ends.
    pub fn along(path: &[Knot], is_open: bool) -> Self {
        let length = if is_open { line_length(path) } else { loop_length(path) };
        let count = (length / STEP_M).ceil().max(8.0) as usize;
        let step = length / count as f32;
        let mut knots = Vec::new();
        let mut covered = 0.0;
        for (from, to) in path.iter().zip(path.iter().cycle().skip(1)) {
            let side = from.map.distance(to.map);
            while (knots.len() as f32) * step < covered + side && knots.len() < count {
                knots.push(from.blend(*to, (knots.len() as f32 * step - covered) / side));
            }
            covered += side;
        }
        knots.extend(path.last().filter(|_| is_open));
        Self { knots, step, is_open }
    }

    /// Beyond an end, the line goes on as it came.
    fn knot(&self, index: isize) -> Knot {
        let last = self.knots.len() as isize - 1;
        let end = index.clamp(0, last);
        if end == index || !self.is_open {
            return self.knots[index.rem_euclid(last + 1) as usize];
        }
        self.knots[end as usize].blend(self.knots[(2 * end - index).clamp(0, last) as usize], -1.0)
    }

    pub fn curvature(&self, index: usize) -> f32 {
        let [before, here, after] = [-2, 0, 2].map(|offset| self.knot(index as isize + offset).map);
        curvature(before, here, after)
    }

    /// Seen from above. A figure of eight goes by its larger half.
    pub fn is_clockwise(&self) -> bool {
        (0..self.knots.len() as isize).map(|index| self.knot(index).map.perp_dot(self.knot(index + 1).map)).sum::<f32>()
            > 0.0
    }

    /// Turns the race round. A loop keeps its start.
    pub fn reverse(&mut self) {
        self.knots[usize::from(!self.is_open)..].reverse();
        self.knots.iter_mut().for_each(|knot| knot.half_width = knot.half_width.yx());
    }

    /// Makes the first knot one that is halfway along the straightest stretch, which leaves room for the grid.
    pub fn start_on_longest_straight(&mut self) {
        let reach = ((STRAIGHT_M / self.step) as isize).min(self.knots.len() as isize / 6) / 2;
        let span = |index: &isize| self.knot(index - reach).map.distance(self.knot(index + reach).map);
        let start = (0..self.knots.len() as isize).max_by(|a, b| span(a).total_cmp(&span(b)));
        self.knots.rotate_left(start.unwrap_or(0) as usize);
    }

    /// Each knot as the mean of those round it, by a bell curve with this deviation.
    fn blurred(&self, over_m: f32) -> Self {
        let reach = ((3.0 * over_m / self.step) as isize).min(self.knots.len() as isize / 2);
        let weights: Vec<_> =
            (1..=reach).map(|offset| (offset, (-0.5 * (offset as f32 * self.step / over_m).powi(2)).exp())).collect();
        let mean = |index: isize| {
            let (mut mean, mut total) = (self.knot(index), 1.0);
            for (offset, weight) in &weights {
                total += 2.0 * weight;
                mean =
                    mean.blend(self.knot(index - offset).blend(self.knot(index + offset), 0.5), 2.0 * weight / total);
            }
            mean
        };
        Self { knots: (0..self.knots.len() as isize).map(mean).collect(), ..*self }
    }

    /// Takes out wiggles on the map, and bumps, that are shorter than a few times these lengths.
    pub fn smooth(&mut self, map_m: f32, height_m: f32) {
        let (once, heights) = (self.blurred(map_m), self.blurred(height_m));
        let twice = once.blurred(map_m);
        for (index, knot) in self.knots.iter_mut().enumerate() {
            // A blur cuts every corner. A second one cuts as much again, which shows how much to give back.
            let map = 2.0 * once.knots[index].map - twice.knots[index].map;
            *knot = Knot { map, height: heights.knots[index].height, half_width: twice.knots[index].half_width };
        }
        *self = Self::along(&self.knots, self.is_open);
    }

    /// Metres between two knots by the shorter way round.
    pub fn apart(&self, a: usize, b: usize) -> f32 {
        let direct = a.abs_diff(b);
        let steps = if self.is_open { direct } else { direct.min(self.knots.len() - direct) };
        steps as f32 * self.step
    }

    /// Eases any corner tighter than `radius`, and leaves the rest alone.
    pub fn ease_corners(&mut self, radius: f32) {
        for _ in 0..60 {
            let tight: Vec<_> =
                (0..self.knots.len()).filter(|index| self.curvature(*index).abs() * radius > 1.0).collect();
            if tight.is_empty() {
                return;
            }
            for index in tight.into_iter().flat_map(|index| index as isize - 4..=index as isize + 4) {
                let eased = self.knot(index).map.lerp(self.knot(index - 1).map.midpoint(self.knot(index + 1).map), 0.5);
                let count = self.knots.len() as isize;
                if !self.is_open || (0..count).contains(&index) {
                    self.knots[index.rem_euclid(count) as usize].map = eased;
                }
            }
            *self = Self::along(&self.knots, self.is_open);
        }
    }

    /// Each pair of knots, both ways round, that are within `range` on the map but belong to different passes.
    pub fn close_pairs(&self, range: f32) -> Vec<(usize, usize)> {
        let cell = |knot: &Knot| (knot.map / range).floor().as_ivec2();
        let mut cells: HashMap<_, Vec<_>> = HashMap::new();
        self.knots.iter().enumerate().for_each(|(index, knot)| cells.entry(cell(knot)).or_default().push(index));
        let mut pairs = Vec::new();
        for (a, knot) in self.knots.iter().enumerate() {
            let around = (0..9).filter_map(|i| cells.get(&(cell(knot) + IVec2::new(i % 3 - 1, i / 3 - 1))));
            let is_close =
                |b: &&usize| knot.map.distance(self.knots[**b].map) < range && self.apart(a, **b) > 2.0 * range + 20.0;
            pairs.extend(around.flat_map(|cell| cell.iter().take(2000)).filter(is_close).map(|b| (a, *b)));
        }
        pairs
    }

    /// The pairs of knots just before the line crosses itself.
    pub fn crossings(&self) -> Vec<(usize, usize)> {
        let segment = |index: usize| (self.knots[index].map, self.knot(index as isize + 1).map);
        let straddles = |(from, to): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
            ((to - from).perp_dot(c - from) > 0.0) != ((to - from).perp_dot(d - from) > 0.0)
        };
        let crosses = |(a, b): &(usize, usize)| {
            a < b && straddles(segment(*a), segment(*b)) && straddles(segment(*b), segment(*a))
        };
        self.close_pairs(2.0 * STEP_M).into_iter().filter(crosses).collect()
    }

    /// Raises one pass at each crossing until the other fits under it.
    pub fn build_bridges(&mut self) {
        let crossings = self.crossings();
        for &(a, b) in crossings.iter().cycle().take(3 * crossings.len()) {
            let (upper, lower) = if self.knots[a].height > self.knots[b].height { (a, b) } else { (b, a) };
            let heading = |index: usize| (self.knot(index as isize + 1).map - self.knots[index].map).normalize();
            let width = self.knots[a].half_width.max_element() + self.knots[b].half_width.max_element() + 10.0;
            let span = (width / heading(a).perp_dot(heading(b)).abs().max(0.2) * 1.3).min(self.apart(a, b) / 3.0);
            let rise = BRIDGE_CLEARANCE_M - (self.knots[upper].height - self.knots[lower].height);
            let ramp = BRIDGE_RAMP_M.min(self.apart(a, b) - 2.0 * span);
            for index in 0..self.knots.len() {
                let along = ((self.apart(index, upper) - span) / ramp).clamp(0.0, 1.0);
                self.knots[index].height += rise.max(0.0) * (1.0 + (along * std::f32::consts::PI).cos()) / 2.0;
            }
        }
    }

    /// Narrows the road wherever another pass of it runs too close at the same level.
    pub fn make_room(&mut self) {
        let widest = self.knots.iter().map(|knot| knot.half_width.max_element()).fold(0.0, f32::max);
        for (a, b) in self.close_pairs(2.0 * widest + MEDIAN_M) {
            let (ahead, other) = (self.knot(a as isize + 1).map, self.knots[b]);
            let knot = &mut self.knots[a];
            if (knot.height - other.height).abs() < HEADROOM_M {
                let side = usize::from((ahead - knot.map).perp_dot(other.map - knot.map) > 0.0);
                knot.half_width[side] = knot.half_width[side].min((knot.map.distance(other.map) - MEDIAN_M) / 2.0);
            }
        }
    }

    /// The knots that make good control points: close together in corners, and far apart on straights.
    pub fn control_knots(&self) -> Vec<usize> {
        let count = self.knots.len();
        let wanted = |index: usize| {
            let [before, here, after] = [-3, 0, 3].map(|offset| self.knot(index as isize + offset));
            let widening = (after.half_width - before.half_width).abs().max_element() / (6.0 * self.step);
            let cresting = (after.height - 2.0 * here.height + before.height).abs() / (3.0 * self.step).powi(2);
            // The square root keeps the error in position, and not only in direction, small in gentle bends.
            let bend = self.curvature(index).abs();
            (TURN_BETWEEN_RAD / bend)
                .min(3.0 / bend.sqrt())
                .min(2.5 / widening)
                .min(1.2 / cresting.sqrt())
                .clamp(SPACING_M.0, SPACING_M.1)
        };
        let mut spacing: Vec<_> = (0..count).map(wanted).collect();
        let forward = (0..2 * count).map(|i| (i % count, (i + 1) % count));
        for (from, to) in forward.clone().chain(forward.rev().map(|(a, b)| (b, a))) {
            spacing[to] = spacing[to].min(spacing[from] + SPACING_GROWTH * self.step);
        }
        let total: f32 = spacing.iter().map(|spacing| self.step / spacing).sum();
        let stretch = total.ceil().max(4.0) / total;
        let mut covered = 0.0;
        let mut chosen = Vec::new();
        for (index, spacing) in spacing.iter().enumerate() {
            if covered >= chosen.len() as f32 && (chosen.len() as f32) < total * stretch - 0.5 {
                chosen.push(index);
            }
            covered += self.step / spacing * stretch;
        }
        chosen.extend((self.is_open && chosen.last() != Some(&(count - 1))).then_some(count - 1));
        chosen
    }

    pub fn point(&self, index: usize) -> Point {
        let Knot { map, height, half_width } = self.knots[index];
        let [left_m, right_m] = half_width.to_array().map(|half| tidy(half.clamp(MIN_HALF_WIDTH_M, MAX_HALF_WIDTH_M)));
        Point { left_m, right_m, ..Point::at(Vec3::new(map.x, height, map.y)) }
    }
}
