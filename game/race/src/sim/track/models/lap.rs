//! Finds the way round a model's road: along its curve, through its numbered empties, or from its shape alone.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::grid::{Grid, WallMap};
use super::survey::Survey;
use super::{ModelRoad, ModelShape};
use crate::sim::track::Point;

const ADVICE: &str = "add a curve along the lap, or empties called line.001, line.002 and so on";
/// A road is at least twice this wide, and at most twice the second.
const HALF_WIDTHS_M: [f32; 2] = [2.0, 30.0];
/// A lap that leaves more of the road than this unused is only one of several.
const MOST_UNUSED_SHARE: f32 = 0.25;
/// A lap is looked for from this many places.
const TRIES: usize = 8;
/// Ends that are this near, on a road much longer than that, have a jump or a hole between them.
const LONGEST_GAP_M: f32 = 60.0;
const EMPTY_REACH_M: f32 = 15.0;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoLap {
    #[error(
        "it has no road that is 4 m wide within 20 km of its origin; export with Apply Modifiers, or if it is a scale model, try --scale 10"
    )]
    TooNarrow,
    #[error(
        "what may be its road is far wider than one; if it is in centimetres, try --scale 0.01. Otherwise put \"road\" in the name of that object or its material, or {ADVICE}"
    )]
    TooWide,
    #[error("there is more than one way round its road, which parts or breaks near x {:.0}, z {:.0}; {ADVICE}", .0.x, .0.z)]
    Ambiguous(Vec3),
    #[error("its line is not over the road near x {:.0}, z {:.0}; move it, or mark the road there", .0.x, .0.z)]
    OffRoad(Vec3),
}

#[derive(Clone, Debug)]
pub struct Lap {
    pub points: Vec<Point>,
    pub is_stage: bool,
    /// The file says which way it runs, by a line or by a jump.
    pub has_direction: bool,
    /// Whether the model has ground beside the road, for most of the way.
    pub has_own_ground: bool,
    /// For each point, whether the model ends on each side with no wall.
    pub(super) is_open_sided: Vec<[bool; 2]>,
}

/// Points that are somewhere on the road, in order.
struct Rough {
    points: Vec<Vec3>,
    is_closed: bool,
    /// There may be no road from its last point to its first.
    has_gap: bool,
}

fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

impl Rough {
    fn closed_if_near(points: Vec<Vec3>) -> Self {
        let gap_m = points[0].distance(points[points.len() - 1]);
        Self { is_closed: gap_m < LONGEST_GAP_M.min(0.15 * length(&points)), points, has_gap: true }
    }
}

impl Grid {
    /// Makes the middle of the road the cheapest way.
    fn toll(&self, square: usize) -> f32 {
        self.room_m[square].min(10.0).powi(-2)
    }

    fn way(&self, from: usize, to: usize, is_open: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let reached =
            self.search([(from, 0.0)], |square| is_open(square).then(|| self.toll(square)), |square, _| square == to);
        (reached.cost[to] < f32::MAX).then(|| reached.path_to(to))
    }

    fn roomiest(&self, squares: &[usize]) -> usize {
        squares.iter().copied().max_by(|a, b| self.room_m[*a].total_cmp(&self.room_m[*b])).unwrap_or(0)
    }

    /// The square that is furthest from the road's edges, within some way of another.
    fn middle_near(&self, square: usize, reach_m: f32) -> usize {
        self.roomiest(&self.search([(square, 0.0)], |_| Some(1.0), |_, cost| cost > reach_m).order)
    }

    fn points_of(&self, squares: &[usize]) -> Vec<Vec3> {
        squares.iter().map(|square| self.points[*square]).collect()
    }

    /// Cuts the road across near a square, and looks for a way from one side of the cut round to the other.
    fn lap_through(&self, near: usize) -> Option<Vec<usize>> {
        let middle = self.middle_near(near, 12.0);
        let radius_m = 1.5 * self.room_m[middle] + 4.0;
        let disc = self.search([(middle, 0.0)], |_| Some(1.0), |_, cost| cost > radius_m + 2.5 * self.square_m);
        let rim: Vec<_> = disc.order.iter().copied().filter(|square| disc.cost[*square] > radius_m).collect();
        let sides = self.groups(&rim);
        let [from, to] = [sides.first()?, sides.get(1)?].map(|side| self.roomiest(side));
        let mut lap = self.way(from, to, |square| disc.cost[square] > radius_m)?;
        lap.push(middle);
        Some(lap)
    }

    /// Carries a way that stops in the middle of the road straight on, nearly to the road's end.
    fn carry_on(&self, way: &mut Vec<usize>) {
        const HEADING_OVER_M: f32 = 12.0;
        let last = way[way.len() - 1];
        let earlier = way[way.len().saturating_sub((HEADING_OVER_M / self.square_m) as usize + 2)];
        let heading = (self.points[last] - self.points[earlier]).normalize_or_zero();
        way.extend(self.nearest(self.points[last] + heading * self.room_m[last], HALF_WIDTHS_M[0]));
    }

    /// The way along the middle of some road, between its two ends that are furthest apart.
    fn end_to_end(&self, road: &[usize]) -> Vec<usize> {
        let typical_m = self.room_m[road[road.len() / 2]].min(self.room_m[self.roomiest(road)] / 2.0);
        let furthest = |from: usize| {
            let order = self.search([(from, 0.0)], |_| Some(1.0), |_, _| false).order;
            order.into_iter().rfind(|square| self.room_m[*square] >= typical_m).unwrap_or(from)
        };
        let end = furthest(road[0]);
        // The furthest square is in a corner of the road's end, where a line would swerve just before a jump.
        let [from, to] = [furthest(end), end].map(|corner| self.middle_near(corner, 2.0 * typical_m));
        let mut way = self.way(to, from, |_| true).unwrap_or(vec![end]);
        self.carry_on(&mut way);
        way.reverse();
        self.carry_on(&mut way);
        way
    }

    /// The share of some road that a way does not pass, and the middle of the largest such part.
    fn unused(&self, road: &[usize], way: &[usize]) -> (f32, Vec3) {
        const OFFSET_M: f32 = 1000.0;
        let starts = way.iter().map(|square| (*square, (OFFSET_M - 1.5 * self.room_m[*square] - 4.0).max(0.0)));
        let passed = self.search(starts, |_| Some(1.0), |_, cost| cost > OFFSET_M);
        let unused: Vec<_> = road.iter().copied().filter(|square| passed.cost[*square] > OFFSET_M).collect();
        let place = self.groups(&unused).first().map_or(Vec3::ZERO, |group| self.points[group[0]]);
        (unused.len() as f32 / road.len() as f32, place)
    }

    /// The lap that uses most of some joined road, with what it leaves unused.
    fn best_lap(&self, road: &[usize]) -> Option<(Vec<usize>, (f32, Vec3))> {
        let mut best: Option<(Vec<usize>, (f32, Vec3))> = None;
        for lap in road.iter().step_by(road.len().div_ceil(TRIES)).filter_map(|square| self.lap_through(*square)) {
            let unused = self.unused(road, &lap);
            if best.as_ref().is_none_or(|(_, (least, _))| unused.0 < *least) {
                best = Some((lap, unused));
            }
            if unused.0 < 0.03 {
                break;
            }
        }
        best
    }

    /// The joined pieces of road that are wide enough for a car, with the largest first.
    fn roads(&self) -> Vec<Vec<usize>> {
        self.groups(
            &(0..self.points.len()).filter(|square| self.room_m[*square] >= HALF_WIDTHS_M[0]).collect::<Vec<_>>(),
        )
    }

    fn find_unaided(&self) -> Result<Rough, NoLap> {
        let roads = self.roads();
        let road = roads.first().ok_or(NoLap::TooNarrow)?;
        if road.iter().filter(|square| self.room_m[**square] > HALF_WIDTHS_M[1]).count() * 10 > road.len() {
            return Err(NoLap::TooWide);
        }
        let lap = self.best_lap(road).filter(|(_, (unused, _))| *unused < 0.8);
        let way = lap.as_ref().map_or_else(|| self.end_to_end(road), |(lap, _)| lap.clone());
        // Only a road with no lap in it can be a piece of a longer one.
        let is_rival = |other: &&Vec<usize>| match lap {
            Some(_) => other.len() * 2 > road.len() && self.best_lap(other).is_some(),
            None => other.len() * 10 > road.len(),
        };
        if let Some(other) = roads[1..].iter().find(is_rival) {
            return Err(NoLap::Ambiguous(self.points[other[0]]));
        }
        match lap.as_ref().map_or_else(|| self.unused(road, &way), |(_, unused)| *unused) {
            (share, place) if share > MOST_UNUSED_SHARE => Err(NoLap::Ambiguous(place)),
            _ if lap.is_some() => Ok(Rough { points: self.points_of(&way), is_closed: true, has_gap: false }),
            _ => Ok(Rough::closed_if_near(self.points_of(&way))),
        }
    }

    /// The ends of each piece of road that has no lap in it. A jump goes from one to another.
    fn loose_ends(&self) -> Vec<usize> {
        const MOST_PIECES: usize = 20;
        let pieces = self.roads().into_iter().take(MOST_PIECES).filter(|road| road.len() > 50);
        let is_open = |road: &Vec<usize>| self.best_lap(road).is_none_or(|(_, (unused, _))| unused > 0.8);
        pieces.filter(is_open).map(|road| self.end_to_end(&road)).flat_map(|way| [way[0], way[way.len() - 1]]).collect()
    }

    /// The shortest way between two squares, which may take one jump.
    fn leg(&self, from: usize, to: usize, ends: &[usize]) -> Option<Vec<Vec3>> {
        let way = |from: usize, to: usize| self.way(from, to, |_| true).map(|way| self.points_of(&way));
        let by_road = way(from, to);
        let apart = |a: usize, b: usize| self.points[a].distance(self.points[b]);
        let most_m = by_road.as_deref().map_or(f32::MAX, length);
        let is_worth_trying = |(lip, landing): &(usize, usize)| {
            lip != landing
                && apart(*lip, *landing) < LONGEST_GAP_M
                && apart(from, *lip) + apart(*landing, to) < 0.8 * most_m
        };
        let jumps = ends.iter().flat_map(|lip| ends.iter().map(|landing| (*lip, *landing))).filter(is_worth_trying);
        let by_jumps = jumps.filter_map(|(lip, landing)| Some([way(from, lip)?, way(landing, to)?].concat()));
        by_road.into_iter().chain(by_jumps).min_by(|a, b| length(a).total_cmp(&length(b)))
    }

    fn find_through(&self, empties: &[Vec3]) -> Result<Rough, NoLap> {
        let squares = empties.iter().map(|at| self.nearest(*at, EMPTY_REACH_M).ok_or(NoLap::OffRoad(*at)));
        let squares = squares.collect::<Result<Vec<_>, _>>()?;
        let ends = self.loose_ends();
        let leg = |from: usize, to: usize| self.leg(from, to, &ends);
        let legs = squares.windows(2).map(|pair| leg(pair[0], pair[1]).unwrap_or_else(|| self.points_of(pair)));
        let mut points: Vec<_> = legs.flatten().collect();
        // On a stage, the only way back to the first is the way that it came.
        match leg(squares[squares.len() - 1], squares[0]).filter(|back| length(back) < 0.7 * length(&points)) {
            Some(back) => {
                points.extend(back);
                Ok(Rough { points, is_closed: true, has_gap: false })
            }
            None => Ok(Rough::closed_if_near(points)),
        }
    }
}

impl Lap {
    pub(super) fn find(road: &ModelRoad, shape: &ModelShape, transform: Affine3A) -> Result<Self, NoLap> {
        let placed = |points: &[Vec3]| points.iter().map(|at| transform.transform_point3(*at)).collect::<Vec<_>>();
        let (walls, has_direction) = (WallMap::new(&road.walls), shape.curve.len() > 2 || shape.empties.len() > 2);
        let mut rough = match () {
            () if shape.curve.len() > 2 => Rough::closed_if_near(placed(&shape.curve)),
            () if shape.empties.len() > 2 => Grid::new(road, &walls)?.find_through(&placed(&shape.empties))?,
            () => Grid::new(road, &walls)?.find_unaided()?,
        };
        let off_lap = |at: &Vec3| rough.points.iter().map(|point| point.distance(*at)).fold(f32::MAX, f32::min);
        let start = placed(&shape.starts).into_iter().min_by(|a, b| off_lap(a).total_cmp(&off_lap(b)));
        let pairs = rough.points.iter().zip(rough.points.iter().cycle().skip(1));
        let is_clockwise = pairs.map(|(a, b)| f64::from(a.xz().perp_dot(b.xz()))).sum::<f64>() > 0.0;
        let [first, last] = [rough.points[0], rough.points[rough.points.len() - 1]];
        // A jump is taken from its higher side.
        let has_jump = rough.is_closed && (first.y - last.y).abs() > 0.4 && !has_direction && rough.has_gap;
        let is_backward = if has_jump {
            first.y > last.y
        } else if rough.is_closed {
            !is_clockwise
        } else {
            start.is_some_and(|at| at.distance(last) < at.distance(first))
        };
        if is_backward && !has_direction {
            rough.points.reverse();
        }
        let mut survey = Survey::new(road, &walls, &rough.points, rough.is_closed)?;
        survey.start_at(start.or((shape.curve.len() <= 2 && has_direction).then_some(first)));
        Ok(Self { has_direction: has_direction || has_jump, ..survey.lap() })
    }

    /// Its points, for a road with our land round it or without.
    pub fn points(&self, has_land: bool) -> Vec<Point> {
        /// A car may run this far onto our land.
        const VERGE_M: f32 = 6.0;
        let with_verge = |(point, open): (&Point, &[bool; 2])| {
            let [left, right] = open.map(|is_open| if is_open && has_land { VERGE_M } else { 0.0 });
            Point {
                left_run_off_m: point.left_run_off_m.max(left),
                right_run_off_m: point.right_run_off_m.max(right),
                ..point.clone()
            }
        };
        self.points.iter().zip(&self.is_open_sided).map(with_verge).collect()
    }
}
