//! Measures a model's road along a rough line: its middle, its widths, its banking and what it is made of.

use std::ops::{Add, Mul};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::grid::{WALL_SQUARE_M, WallMap};
use super::{Lap, ModelRoad, NoLap};
use crate::sim::surfaces::{GRASS, TARMAC};
use crate::sim::track::{MAX_HALF_WIDTH_M, MAX_LENGTH_M, MIN_HALF_WIDTH_M, Point, SIDES, curvature, tidy};
use crate::sim::walls::{NO_WALL, SOLID};

const SPACING_M: f32 = 3.0;
/// Every this many samples is a point of the track.
const SAMPLES_PER_POINT: usize = 2;
/// A probe steps by less than a wall is thick.
const STEP_M: f32 = 0.7 * WALL_SQUARE_M;
/// It steps over a hole of up to this many steps.
const STEPS_OVER_A_HOLE: usize = 4;
/// Where the road has no edges, it is taken to be twice this wide.
const USUAL_HALF_WIDTH_M: f32 = 7.0;
/// The road is compared with this many samples each way, to tell a junction or a lay-by from its own width.
const COMPARED: isize = 20;
const CENTRING_PASSES: usize = 3;

/// How far something reaches to one side, and whether a wall ends it.
#[derive(Clone, Copy)]
struct Reach {
    metres: f32,
    is_walled: bool,
}

pub struct Survey<'a> {
    road: &'a ModelRoad,
    walls: &'a WallMap,
    line: Vec<Vec3>,
    is_closed: bool,
}

impl<'a> Survey<'a> {
    pub fn new(road: &'a ModelRoad, walls: &'a WallMap, rough: &[Vec3], is_closed: bool) -> Result<Self, NoLap> {
        let mut survey = Self { road, walls, line: rough.to_vec(), is_closed };
        survey.space_evenly();
        survey.lay_on_road()?;
        for _ in 0..CENTRING_PASSES {
            survey.line = survey.smoothed(survey.line.clone(), 4);
            let widths = survey.half_widths();
            let shifts = survey.smoothed(widths.iter().map(|half| (half.y - half.x) / 2.0).collect(), 2);
            survey.line = (0..shifts.len()).map(|index| survey.beside(index, shifts[index])).collect();
            survey.space_evenly();
            survey.lay_on_road()?;
        }
        survey.line = survey.smoothed(survey.line.clone(), 2);
        survey.lay_on_road()?;
        Ok(survey)
    }

    /// The index that is so many on from another. It stops at the ends of a stage.
    fn index(&self, from: usize, steps: isize) -> usize {
        let (index, count) = (from as isize + steps, self.line.len() as isize);
        (if self.is_closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) }) as usize
    }

    fn right(&self, index: usize) -> Vec2 {
        (self.line[self.index(index, 1)] - self.line[self.index(index, -1)]).xz().normalize_or(Vec2::Y).perp()
    }

    fn beside(&self, index: usize, lateral: f32) -> Vec3 {
        let right = self.right(index) * lateral;
        self.line[index] + Vec3::new(right.x, 0.0, right.y)
    }

    fn smoothed<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(&self, mut values: Vec<T>, passes: usize) -> Vec<T> {
        for _ in 0..passes {
            let mean = |index: usize| {
                let [before, after] = [-1, 1].map(|steps| self.index(index, steps));
                let is_end = before == index || after == index;
                if is_end { values[index] } else { (values[before] + values[after]) * 0.25 + values[index] * 0.5 }
            };
            values = (0..values.len()).map(mean).collect();
        }
        values
    }

    fn space_evenly(&mut self) {
        let closing = self.is_closed.then(|| self.line[0]);
        let path: Vec<_> = self.line.iter().copied().chain(closing).collect();
        let whole: f32 = path.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
        let pairs = (whole.min(2.0 * MAX_LENGTH_M) / SPACING_M / SAMPLES_PER_POINT as f32).round().max(2.0);
        let count = pairs as usize * SAMPLES_PER_POINT;
        let (step, mut passed) = (whole / count as f32, 0.0);
        self.line.clear();
        for pair in path.windows(2) {
            let span = pair[0].xz().distance(pair[1].xz());
            while self.line.len() < count && self.line.len() as f32 * step <= passed + span {
                self.line.push(pair[0].lerp(pair[1], (self.line.len() as f32 * step - passed) / span.max(1e-6)));
            }
            passed += span;
        }
        self.line.resize(count + usize::from(!self.is_closed), path[path.len() - 1]);
    }

    /// Puts each sample at the road's height. A curve may lie above or below it, so the last height counts for most.
    fn lay_on_road(&mut self) -> Result<(), NoLap> {
        let (mut last_m, mut missed) = (None, Vec::new());
        for point in &mut self.line {
            let near = |height: f32, reach: f32| self.road.floor.top(point.xz(), height - reach..height + reach);
            let on_road = |found: Option<(f32, u32)>| found.filter(|(_, tag)| ModelRoad::is_road(*tag));
            let anywhere = || [1.5, 4.0, 12.0, 4000.0].into_iter().find_map(|reach| on_road(near(point.y, reach)));
            let found = last_m.and_then(|height| on_road(near(height, 1.5)));
            // Over a gap it is in the air, and any road below is another.
            let is_gap = last_m.is_some_and(|height: f32| (height - point.y).abs() < 1.5);
            match found.or_else(|| if is_gap { on_road(near(point.y, 2.5)) } else { anywhere() }) {
                Some((height, _)) => point.y = height,
                None => missed.push(*point),
            }
            last_m = Some(point.y);
        }
        if missed.len() * 5 > self.line.len() { Err(NoLap::OffRoad(missed[missed.len() / 2])) } else { Ok(()) }
    }

    /// Feels its way out from a sample, over whatever ground `is_wanted`.
    fn probe(&self, index: usize, side: usize, is_wanted: fn(u32) -> bool, most_m: f32) -> Reach {
        let (mut height, mut reached) = (self.line[index].y, 0);
        for step in 1..=(most_m / STEP_M) as usize {
            let point = self.beside(index, SIDES[side] * step as f32 * STEP_M).with_y(height);
            let is_walled = self.walls.is_at(point);
            let rise = 1.4 * STEP_M * (step - reached) as f32;
            let ground =
                self.road.floor.top(point.xz(), height - rise..height + rise).filter(|(_, tag)| is_wanted(*tag));
            if is_walled || (ground.is_none() && step - reached > STEPS_OVER_A_HOLE) {
                return Reach { metres: reached as f32 * STEP_M, is_walled };
            } else if let Some((found, _)) = ground {
                (height, reached) = (found, step);
            }
        }
        Reach { metres: most_m, is_walled: false }
    }

    /// To the left and to the right of each sample.
    fn half_widths(&self) -> Vec<Vec2> {
        let probe =
            |index| Vec2::from([0, 1].map(|side| self.probe(index, side, ModelRoad::is_road, MAX_HALF_WIDTH_M).metres));
        let measured: Vec<_> = (0..self.line.len()).map(probe).collect();
        let trimmed = |(index, half): (usize, &Vec2)| {
            let mut around: Vec<_> =
                (-COMPARED..=COMPARED).map(|steps| measured[self.index(index, steps)].element_sum()).collect();
            let usual = *around.select_nth_unstable_by(COMPARED as usize, f32::total_cmp).1;
            let usual = if usual > 1.5 * MAX_HALF_WIDTH_M { 2.0 * USUAL_HALF_WIDTH_M } else { usual };
            match half.element_sum() / usual.max(0.1) {
                ..0.3 => Vec2::splat(usual / 2.0),
                ..1.35 => *half,
                // One edge has fallen away, so the other places the road.
                _ if half.min_element() < 0.7 * usual => half.min(Vec2::splat(usual - half.min_element())),
                _ => Vec2::splat(usual / 2.0),
            }
        };
        measured.iter().enumerate().map(trimmed).collect()
    }

    /// Makes a circuit begin nearest a point, or else toward the end of its straightest stretch.
    pub fn start_at(&mut self, start: Option<Vec3>) {
        let bend = |index: usize| {
            curvature(
                self.line[self.index(index, -2)].xz(),
                self.line[index].xz(),
                self.line[self.index(index, 2)].xz(),
            )
        };
        let cost = |index: &usize| match start {
            Some(start) => self.line[*index].distance(start),
            None => (-25..30).map(|steps| bend(self.index(*index, steps)).abs()).sum(),
        };
        let costs: Vec<_> = (0..self.line.len()).map(|index| cost(&index)).collect();
        let first = (0..costs.len()).min_by(|a, b| costs[*a].total_cmp(&costs[*b])).filter(|_| self.is_closed);
        self.line.rotate_left(first.unwrap_or(0));
    }

    pub fn lap(&self) -> Lap {
        let widths = self.smoothed(self.half_widths(), 3);
        let ground = |index: usize, lateral: f32| {
            let (point, reach) = (self.beside(index, lateral), 0.5 + 0.8 * lateral.abs());
            self.road.floor.top(point.xz(), point.y - reach..point.y + reach)
        };
        let bank = |index: usize| {
            let across = 0.6 * widths[index].min_element();
            let fall = ground(index, -across).zip(ground(index, across)).map_or(0.0, |(left, right)| left.0 - right.0);
            fall.atan2(2.0 * across).to_degrees().clamp(-35.0, 35.0)
        };
        let banks = self.smoothed((0..self.line.len()).map(bank).collect(), 3);
        let surface = |index: usize, lateral: f32| self.road.surface(ground(index, lateral)?.1);
        let point = |index: usize| {
            let half = widths[index].clamp(Vec2::splat(MIN_HALF_WIDTH_M), Vec2::splat(MAX_HALF_WIDTH_M));
            let [left, right] = [0, 1].map(|side| self.probe(index, side, |_| true, half[side] + 29.0));
            let point = Point {
                left_m: tidy(half.x),
                right_m: tidy(half.y),
                bank_deg: tidy(banks[index]),
                left_run_off_m: tidy((left.metres - half.x).max(0.0)),
                right_run_off_m: tidy((right.metres - half.y).max(0.0)),
                left_wall: if left.is_walled { SOLID } else { NO_WALL },
                right_wall: if right.is_walled { SOLID } else { NO_WALL },
                surface: surface(index, 0.0).unwrap_or(TARMAC),
                run_off: surface(index, half.y + 1.5).unwrap_or(GRASS),
                kerbs: false,
                ..Point::at(self.line[index])
            };
            (point, [!left.is_walled, !right.is_walled])
        };
        let (points, is_open_sided): (Vec<_>, _) = (0..self.line.len()).step_by(SAMPLES_PER_POINT).map(point).unzip();
        // A wall may stand between the road and the ground.
        let has_ground = |index: &usize| {
            let lies_at =
                |lateral: f32| self.road.floor.top(self.beside(*index, lateral).xz(), f32::MIN..f32::MAX).is_some();
            lies_at(-widths[*index].x - 20.0) && lies_at(widths[*index].y + 20.0)
        };
        let has_own_ground = (0..self.line.len()).filter(has_ground).count() * 2 > self.line.len();
        Lap { points, is_stage: !self.is_closed, has_direction: false, has_own_ground, is_open_sided }
    }
}
