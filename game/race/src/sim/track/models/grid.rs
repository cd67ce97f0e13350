//! A model's road as squares that a car can drive between, on as many levels as it has.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::BuildHasherDefault;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHasher;

use super::faces::{LOWEST_WALL_M, heights};
use super::{Face, ModelRoad, NoLap};

/// The squares are a metre wide, or wider where that would make more than this many.
const MOST_SQUARES: f32 = 100_000.0;
const WIDEST_SQUARE_M: f32 = 4.0;
/// Of two faces that are nearer than this, the lower is the underside of the upper.
const LEAST_HEADROOM_M: f32 = 2.0;
/// Walls are looked for on a grid of this size.
pub const WALL_SQUARE_M: f32 = 0.35;
const NONE: u32 = u32::MAX;
const AROUND: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

type Map<T> = HashMap<IVec2, Vec<T>, BuildHasherDefault<FxHasher>>;

/// The heights between which there is wall, by the map.
pub struct WallMap(Map<[f32; 2]>);

impl WallMap {
    pub fn new(walls: &[Face]) -> Self {
        const MOST_SAMPLES: usize = 20_000_000;
        let mut map = Map::<[f32; 2]>::default();
        let edges =
            walls.iter().flat_map(|face| (0..3).map(move |first| (face, face[first].xz(), face[(first + 1) % 3].xz())));
        let samples = edges.flat_map(|(face, from, to)| {
            let steps = (2.0 * from.distance(to) / WALL_SQUARE_M).ceil().max(1.0);
            (0..steps as usize).map(move |step| (from.lerp(to, step as f32 / steps), heights(face)))
        });
        for (at, [low, high]) in samples.take(MOST_SAMPLES) {
            let spans = map.entry((at / WALL_SQUARE_M).floor().as_ivec2()).or_default();
            match spans.iter_mut().find(|span| low <= span[1] && span[0] <= high) {
                Some(span) => *span = [span[0].min(low), span[1].max(high)],
                None => spans.push([low, high]),
            }
        }
        Self(map)
    }

    fn bars([low, high]: &[f32; 2], ground_m: f32) -> bool {
        (low - LEAST_HEADROOM_M..high - LOWEST_WALL_M).contains(&ground_m)
    }

    /// Whether a wall stands on the ground at a point.
    pub fn is_at(&self, point: Vec3) -> bool {
        let spans = self.0.get(&(point.xz() / WALL_SQUARE_M).floor().as_ivec2());
        spans.is_some_and(|spans| spans.iter().any(|span| Self::bars(span, point.y)))
    }
}

pub struct Grid {
    pub square_m: f32,
    /// The middle of each square.
    pub points: Vec<Vec3>,
    /// From each to the edge of the road.
    pub room_m: Vec<f32>,
    neighbours: Vec<[u32; 8]>,
    by_map: Map<u32>,
}

/// The cost of the cheapest way to each square that was reached, and the square before it on that way.
pub struct Reached {
    pub cost: Vec<f32>,
    before: Vec<u32>,
    /// From the cheapest to the dearest.
    pub order: Vec<usize>,
}

impl Reached {
    pub fn path_to(&self, end: usize) -> Vec<usize> {
        let before = |square: &usize| Some(self.before[*square]).filter(|it| *it != NONE).map(|it| it as usize);
        let mut path: Vec<_> = std::iter::successors(Some(end), before).collect();
        path.reverse();
        path
    }
}

/// The heights of the road at the middle of each square that it covers.
fn levels(road: &ModelRoad, square_m: f32) -> Map<f32> {
    let mut levels = Map::<f32>::default();
    for ([a, b, c], _) in road.floor.faces().iter().filter(|(_, tag)| ModelRoad::is_road(*tag)) {
        let low = (a.min(*b).min(*c).xz() / square_m - 0.55).ceil().as_ivec2();
        let high = (a.max(*b).max(*c).xz() / square_m - 0.45).floor().as_ivec2();
        let normal = (b - a).cross(c - a);
        for square in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z))) {
            let map = (square.as_vec2() + 0.5) * square_m;
            let is_inside =
                |(from, to): (&Vec3, &Vec3)| (to - from).xz().normalize_or_zero().perp_dot(map - from.xz()) <= 0.04;
            if [(a, b), (b, c), (c, a)].into_iter().all(is_inside) {
                let (height, known) =
                    (a.y - (map - a.xz()).dot(normal.xz()) / normal.y, levels.entry(square).or_default());
                match known.iter_mut().find(|own| (**own - height).abs() < LEAST_HEADROOM_M) {
                    Some(own) => *own = own.max(height),
                    None => known.push(height),
                }
            }
        }
    }
    levels
}

impl Grid {
    pub fn new(road: &ModelRoad, walls: &WallMap) -> Result<Self, NoLap> {
        let of_road = road.floor.faces().iter().filter(|(_, tag)| ModelRoad::is_road(*tag));
        let area: f32 = of_road.map(|([a, b, c], _)| f64::from((b - a).cross(c - a).y) / 2.0).sum::<f64>() as f32;
        let square_m = (area / MOST_SQUARES).sqrt().max(1.0);
        if square_m > WIDEST_SQUARE_M {
            return Err(NoLap::TooWide);
        }
        let mut levels = levels(road, square_m);
        for (at, spans) in &walls.0 {
            if let Some(heights) = levels.get_mut(&((at.as_vec2() + 0.5) * WALL_SQUARE_M / square_m).floor().as_ivec2())
            {
                heights.retain(|height| !spans.iter().any(|span| WallMap::bars(span, *height)));
            }
        }
        let mut squares: Vec<_> = levels.into_iter().collect();
        squares.sort_unstable_by_key(|(square, _)| square.to_array());
        let mut grid =
            Self { square_m, points: Vec::new(), room_m: Vec::new(), neighbours: Vec::new(), by_map: Map::default() };
        for (square, height) in squares.iter().flat_map(|(square, heights)| heights.iter().map(move |it| (square, it)))
        {
            let map = (square.as_vec2() + 0.5) * square_m;
            grid.by_map.entry(*square).or_default().push(grid.points.len() as u32);
            grid.points.push(Vec3::new(map.x, *height, map.y));
        }
        grid.neighbours = grid.points.iter().map(|point| grid.around(*point)).collect();
        let edges = (0..grid.points.len()).filter(|square| grid.neighbours[*square].contains(&NONE));
        grid.room_m = grid.search(edges.map(|square| (square, square_m / 2.0)), |_| Some(1.0), |_, _| false).cost;
        Ok(grid)
    }

    fn at(&self, map: Vec2) -> impl Iterator<Item = u32> {
        self.by_map.get(&(map / self.square_m).floor().as_ivec2()).into_iter().flatten().copied()
    }

    fn around(&self, point: Vec3) -> [u32; 8] {
        let mut around = AROUND.map(|step| {
            let step = IVec2::from(step).as_vec2() * self.square_m;
            let is_level = |other: &u32| (self.points[*other as usize].y - point.y).abs() < 0.7 * step.length();
            self.at(point.xz() + step).find(is_level).unwrap_or(NONE)
        });
        // A thin wall may run between two squares that touch only at a corner.
        for corner in 0..4 {
            if around[corner] == NONE || around[(corner + 1) % 4] == NONE {
                around[4 + corner] = NONE;
            }
        }
        around
    }

    /// The square that is nearest a point, within some distance on the map.
    pub fn nearest(&self, point: Vec3, within_m: f32) -> Option<usize> {
        let reach = (within_m / self.square_m) as i32;
        let steps = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| IVec2::new(x, z).as_vec2()));
        let near = steps.flat_map(|step| self.at(point.xz() + step * self.square_m)).map(|square| square as usize);
        // The top of a wall or a kerb is no place for a car.
        let away = |square: &usize| self.points[*square].distance(point) + 10.0 * (2.0 - self.room_m[*square]).max(0.0);
        near.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// Spreads out from some squares, each with a cost to start with, until `is_done` is true of one and its cost.
    /// `toll` is what a metre costs in a square, or `None` if that may not be entered.
    pub fn search(
        &self,
        starts: impl IntoIterator<Item = (usize, f32)>,
        toll: impl Fn(usize) -> Option<f32>,
        is_done: impl Fn(usize, f32) -> bool,
    ) -> Reached {
        let count = self.points.len();
        let mut reached = Reached { cost: vec![f32::MAX; count], before: vec![NONE; count], order: Vec::new() };
        // The bits of a positive number are in its order.
        let mut waiting = BinaryHeap::new();
        for (square, cost) in starts {
            reached.cost[square] = cost;
            waiting.push(Reverse((cost.to_bits(), square)));
        }
        while let Some(Reverse((bits, square))) = waiting.pop() {
            let cost = f32::from_bits(bits);
            if cost > reached.cost[square] {
                continue;
            }
            reached.order.push(square);
            if is_done(square, cost) {
                break;
            }
            for (way, next) in self.neighbours[square].into_iter().enumerate().filter(|(_, next)| *next != NONE) {
                let (next, step_m) =
                    (next as usize, self.square_m * if way < 4 { 1.0 } else { std::f32::consts::SQRT_2 });
                if let Some(cost) =
                    toll(next).map(|toll| cost + toll * step_m).filter(|cost| *cost < reached.cost[next])
                {
                    (reached.cost[next], reached.before[next]) = (cost, square as u32);
                    waiting.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        reached
    }

    /// Sorts some squares into those that are joined, with the most numerous first.
    pub fn groups(&self, squares: &[usize]) -> Vec<Vec<usize>> {
        let mut is_left = vec![false; self.points.len()];
        squares.iter().for_each(|square| is_left[*square] = true);
        let mut groups = Vec::new();
        for &first in squares {
            let mut group: Vec<_> = std::mem::take(&mut is_left[first]).then_some(first).into_iter().collect();
            let mut visited = 0;
            while let Some(&square) = group.get(visited) {
                let around = self.neighbours[square].into_iter().filter(|next| *next != NONE).map(|next| next as usize);
                group.extend(around.filter(|next| std::mem::take(&mut is_left[*next])));
                visited += 1;
            }
            groups.extend(Some(group).filter(|group| !group.is_empty()));
        }
        groups.sort_by_key(|group| Reverse(group.len()));
        groups
    }
}
