//! One loop that a picture might be read as, with how heavy and how even its stroke is.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::ink::Ink;
use super::stroke::{percentile, span_of};
use super::web::DeadEnd;

/// The pixels from one of a lap's points to the next.
const STEP: f32 = 2.0;
/// The edge of a line fades over about this many pixels, so a fainter level of ink makes it that much deeper.
const EDGE: f32 = 2.3;
/// A dead end of the same stroke casts doubt on a lap if it is this share of its length, or that share and apart from it.
const DOUBTFUL_TAIL: f32 = 0.06;
const DOUBTFUL_LINE: f32 = 0.3;

/// So does a stretch of this share of its length, with under that share of its stroke's weight.
const DOUBTFUL_STRETCH: f32 = 0.03;
const FAINT: f32 = 0.4;

/// Why a lap is not taken without asking.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// The end of a long line that it leaves out, and that is drawn as it is.
    LeavesOut(Vec2),
    /// The middle of a stretch that is much fainter than the rest.
    Faint(Vec2),
    /// Filling in its dashes may have joined it to what is printed near them.
    Filled,
}

/// The ink that a loop was found in.
#[derive(Clone, Copy)]
pub struct Inking<'a> {
    pub ink: &'a Ink,
    pub level: f32,
}

impl Inking<'_> {
    /// How much ink there is across a stroke of some depth, whatever the level. A blot has less than the stroke.
    fn weight(self, point: Vec3, depth: f32) -> f32 {
        // The middle of a line within a line is bare.
        let around = [0.0, 0.6, 0.85].into_iter().flat_map(|share| Vec2::AXES.map(|axis| axis * share * point.z));
        let strength = around.flat_map(|offset| [offset, -offset]).map(|offset| self.ink.at(point.xy() + offset));
        let strength = strength.fold(self.level, f32::max);
        let counted = point.z.min(1.2 * depth * (1.2 * depth / point.z).min(1.0));
        strength * (counted + EDGE * (self.level / strength - 0.5)).max(0.3)
    }
}

pub struct Lap {
    /// At even steps. Each is a pixel's x and y, and half the stroke's thickness there.
    pub points: Vec<Vec3>,
    /// For each point, the ink across the line. It is 0 in a gap.
    weights: Vec<f32>,
    pub half_stroke: f32,
    /// How far its stroke is from one thickness all the way round. A gap or a blot counts as 1.
    pub unevenness: f32,
    pub span: f32,
    pub doubt: Option<Doubt>,
}

/// Drops the short runs where something that touches the line has pulled its middle aside.
fn without_blots(points: &[Vec3], depth: f32) -> Vec<Vec3> {
    let is_thick = |point: &Vec3| point.z > 1.25 * depth + 0.4;
    let runs = points.chunk_by(|a, b| is_thick(a) == is_thick(b));
    runs.filter(|run| !is_thick(&run[0]) || run.len() as f32 > 10.0 * depth).flatten().copied().collect()
}

fn kept<T: Copy>(all: &[T], is_kept: &[bool]) -> Vec<T> {
    all.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(one, _)| *one).collect()
}

impl Lap {
    /// Drops some points, each with its weight.
    pub fn keep(&mut self, is_kept: &[bool]) {
        self.points = kept(&self.points, is_kept);
        self.weights = kept(&self.weights, is_kept);
    }
    /// `None` if it is mostly gaps.
    pub fn new(traced: &[Vec3], inking: Inking, dead_ends: &[DeadEnd]) -> Option<Self> {
        let depth = percentile(traced.iter().map(|point| point.z), 40);
        let traced = without_blots(traced, depth);
        let (mut points, mut weights, mut unevenness, mut covered) = (Vec::new(), Vec::new(), 0.0, 0.0);
        for (from, to) in traced.iter().zip(traced.iter().cycle().skip(1)) {
            let side = from.xy().distance(to.xy());
            while (points.len() as f32) * STEP < covered + side {
                let point = from.lerp(*to, (points.len() as f32 * STEP - covered) / side);
                let is_gap = side > 3.0;
                weights.push(if is_gap { 0.0 } else { inking.weight(point, depth) });
                unevenness += if is_gap { 1.0 } else { ((point.z - depth).abs() / depth).min(1.0) };
                points.push(point);
            }
            covered += side;
        }
        let (unevenness, span) = (unevenness / points.len() as f32, span_of(&points));
        let mut lap = Self { points, weights, half_stroke: depth, unevenness, span, doubt: None };
        if covered < 12.0 * depth.max(2.0) || lap.weight() == 0.0 {
            return None;
        }
        let doubtful = dead_ends.iter().find(|dead_end| lap.is_doubted_by(dead_end, inking));
        let left_out = doubtful.map(|dead_end| Doubt::LeavesOut(dead_end.stroke.from(1, 0).xy()));
        lap.doubt = left_out.or_else(|| lap.faint_stretch().map(Doubt::Faint));
        Some(lap)
    }

    fn faint_stretch(&self) -> Option<Vec2> {
        let least = FAINT * percentile(self.weights.iter().copied(), 80);
        let faint: Vec<_> = (0..self.weights.len()).filter(|index| self.weights[*index] < least).collect();
        let longest = faint.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len())?;
        let is_long = longest.len() as f32 > DOUBTFUL_STRETCH * self.points.len() as f32;
        is_long.then(|| self.points[longest[longest.len() / 2]].xy())
    }

    fn is_doubted_by(&self, DeadEnd { stroke, is_attached }: &DeadEnd, inking: Inking) -> bool {
        let share = stroke.length() / (self.points.len() as f32 * STEP);
        let is_on_it = || *is_attached && self.passes(stroke.points[0].xy(), 4.0 * self.half_stroke);
        let weight = || percentile(stroke.points.iter().map(|point| inking.weight(*point, self.half_stroke)), 50);
        (share > DOUBTFUL_LINE || (share > DOUBTFUL_TAIL && is_on_it())) && weight() > 0.7 * self.weight()
    }

    /// The weight of the stroke at some of its points. Dashes count as the line that they stand for.
    pub fn weight_at(&self, indices: impl Iterator<Item = usize>) -> f32 {
        percentile(indices.map(|index| self.weights[index]), 62)
    }

    pub fn weight(&self) -> f32 {
        self.weight_at(0..self.points.len())
    }

    fn passes(&self, place: Vec2, within: f32) -> bool {
        let mut index = 0;
        while let Some(point) = self.points.get(index) {
            let beyond = point.xy().distance(place) - within;
            if beyond <= 0.0 {
                return true;
            }
            index += 1 + (beyond / STEP) as usize;
        }
        false
    }

    /// The runs of its points, by their indices, that another lap does not come near.
    pub fn apart_from(&self, other: &Self, within: f32) -> Vec<Vec<usize>> {
        let apart: Vec<_> =
            (0..self.points.len()).filter(|index| !other.passes(self.points[*index].xy(), within)).collect();
        apart.chunk_by(|a, b| a + 1 == *b).map(Vec::from).collect()
    }

    /// The length of a run of so many of its points.
    pub fn length_of_steps(steps: usize) -> f32 {
        steps as f32 * STEP
    }

    /// The runs of its points that were not seen, and lie on a straight line between those that were.
    pub fn gaps(&self) -> Vec<Range<usize>> {
        let hidden: Vec<_> = (0..self.weights.len()).filter(|index| self.weights[*index] == 0.0).collect();
        hidden.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
    }

    /// By every third point, since steps from pixel to pixel are longer than the line that they follow.
    fn corners(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let corners = || self.points.iter().step_by(3).map(|point| point.xy());
        corners().zip(corners().skip(1).chain(corners().take(1)))
    }

    pub fn length(&self) -> f32 {
        self.corners().map(|(from, to)| from.distance(to)).sum()
    }

    /// Whether it fills the box round it, however that is turned, as only a rectangle does.
    pub fn is_frame(&self) -> bool {
        let area = self.corners().map(|(from, to)| from.perp_dot(to)).sum::<f32>().abs() / 2.0;
        let boxed = |degrees: u8| {
            let turn = Vec2::from_angle(f32::from(degrees).to_radians());
            let turned = self.corners().map(|(corner, _)| turn.rotate(corner));
            let (low, high) = turned.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
            (high - low).element_product()
        };
        (0..90).any(|degrees| area > 0.96 * boxed(degrees))
    }
}
