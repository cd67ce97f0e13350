//! The strokes of a picture and where they meet, cleared of all that can be no part of a loop.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::stroke::{Stroke, percentile};

/// These are in depths of the ink, which is half of a line's thickness. A shorter tail is only a bump in the edge.
const LONGEST_HAIR: f32 = 5.0;
/// A gap between dashes, or under a start line or a bridge, is at most this long.
const LONGEST_GAP: f32 = 12.0;
/// Two lines that leave a junction with a sharper turn than this between them have been running side by side.
const FOLDING_RAD: f32 = 1.75;
/// A ring that is shorter than this share of the picture's diagonal is round a number.
const LONGEST_RING: f32 = 0.12;

/// A stroke's index, and one of its two ends.
pub type Arm = (usize, usize);
pub type Nodes = BTreeMap<usize, Vec<Arm>>;

#[derive(Clone)]
pub struct Web {
    pub strokes: Vec<Stroke>,
}

/// A long stroke that leads nowhere.
pub struct DeadEnd {
    /// It ends at its last point.
    pub stroke: Stroke,
    /// Its first point is on another stroke.
    pub is_attached: bool,
}

impl Web {
    /// The arms that meet at each node.
    pub fn nodes(&self) -> Nodes {
        let mut nodes = Nodes::new();
        for (index, stroke) in self.strokes.iter().enumerate() {
            (0..2).for_each(|end| nodes.entry(stroke.ends[end]).or_default().push((index, end)));
        }
        nodes
    }

    pub fn tip(&self, (stroke, end): Arm) -> Vec3 {
        self.strokes[stroke].from(end, 0)
    }

    /// The way that an arm leaves its junction, beyond where the ink of the others bends it.
    pub fn heading(&self, arm: Arm) -> Vec2 {
        let depth = self.tip(arm).z.max(2.0);
        self.strokes[arm.0].heading(arm.1, [1.5 * depth, 5.0 * depth])
    }

    /// How much a lap turns if it comes in by one arm and leaves by the other.
    pub fn turn(&self, one: Arm, other: Arm) -> f32 {
        PI - self.heading(one).angle_to(self.heading(other)).abs()
    }

    /// If two other arms have been running side by side as they come to this one: those, and their depth.
    pub fn fork_of(&self, arm: Arm, nodes: &Nodes) -> Option<([Arm; 2], f32)> {
        let others = nodes[&self.strokes[arm.0].ends[arm.1]].iter().copied().filter(|other| *other != arm);
        let others: [Arm; 2] = others.collect::<Vec<_>>().try_into().ok()?;
        let reach = (3.0 * self.tip(arm).z) as usize;
        let depths = others.map(|(stroke, end)| {
            let stroke = &self.strokes[stroke];
            percentile((0..stroke.points.len().min(20 * reach)).map(|steps| stroke.from(end, steps).z), 35)
        });
        let are_long = others.iter().all(|other| self.strokes[other.0].points.len() > reach);
        let are_behind = others.iter().all(|other| self.heading(*other).dot(self.heading(arm)) < -0.4);
        let are_alike = depths[0].max(depths[1]) < 1.5 * depths[0].min(depths[1]);
        let is_fork = are_long && are_behind && are_alike && self.turn(others[0], others[1]) > FOLDING_RAD;
        is_fork.then_some((others, depths[0].midpoint(depths[1])))
    }

    /// Whether a stroke is two passes of the road, where they cross or have run together.
    pub fn is_shared(&self, index: usize, nodes: &Nodes) -> bool {
        let stroke = &self.strokes[index];
        let [Some((_, depth)), Some(_)] = [0, 1].map(|end| self.fork_of((index, end), nodes)) else { return false };
        stroke.depth() > 1.15 * depth || stroke.length() < 12.0 * depth
    }

    pub fn merge_nodes(&mut self, [kept, gone]: [usize; 2]) {
        let ends = self.strokes.iter_mut().flat_map(|stroke| &mut stroke.ends);
        ends.filter(|end| **end == gone).for_each(|end| *end = kept);
    }

    /// Makes one stroke of any that meet with nothing else.
    pub fn splice(&mut self) {
        let nodes = self.nodes();
        let mut rest: Vec<_> = self.strokes.drain(..).map(Some).collect();
        for index in 0..rest.len() {
            let Some(mut stroke) = rest[index].take() else { continue };
            for _ in 0..2 {
                while let arms @ [_, _] = &nodes[&stroke.ends[1]][..]
                    && let Some((mut next, end)) =
                        arms.iter().find_map(|(other, end)| Some((rest[*other].take()?, *end)))
                {
                    if end == 1 {
                        next.reverse();
                    }
                    let is_touching = stroke.points.last() == next.points.first();
                    stroke.ends[1] = next.ends[1];
                    stroke.points.extend(&next.points[usize::from(is_touching)..]);
                }
                stroke.reverse();
            }
            self.strokes.push(stroke);
        }
    }

    /// The road out along a tail and back, if that is a hairpin whose sides have run together. It stops short of any
    /// label on the end. It starts from a new node, which one of the two arms is moved to.
    fn unfold(&mut self, arm: Arm, nodes: &Nodes) -> Option<Stroke> {
        let ([first, second], depth) = self.fork_of(arm, nodes)?;
        let tail = &self.strokes[arm.0];
        let (mut points, mut narrowest) = (Vec::new(), (0, f32::MAX));
        for point in (0..tail.points.len()).map(|steps| tail.from(arm.1, steps)) {
            if point.z > (1.2 * narrowest.1 + 0.7).min(2.5 * depth + 1.0) {
                points.truncate(narrowest.0);
                break;
            } else if point.z < 1.05 * depth {
                break;
            } else if point.z <= narrowest.1 {
                narrowest = (points.len(), point.z);
            }
            points.push(point);
        }
        let fold = Stroke { ends: [tail.ends[1 - arm.1], tail.ends[arm.1]], points };
        if fold.points.len() < 3 || fold.points[0].z < 1.25 * depth {
            return None;
        }
        let side = self.heading(arm).perp_dot(self.heading(first) - self.heading(second)).signum();
        let end = fold.from(1, 0);
        let apex = (end.xy() - fold.heading(1, [0.0, 2.0 * depth]) * (end.z - depth)).extend(depth);
        let back = fold.pass(-side, depth).into_iter().rev();
        self.strokes[first.0].ends[first.1] = fold.ends[0];
        Some(Stroke { points: fold.pass(side, depth).into_iter().chain([apex]).chain(back).collect(), ..fold })
    }

    /// Takes off the tails that are at most so many depths long, and returns them. Each starts at its junction.
    fn cut_tails(&mut self, longest: f32) -> Vec<Stroke> {
        let mut all = Vec::new();
        loop {
            let nodes = self.nodes();
            let root_of = |index: usize| match self.strokes[index].ends.map(|end| nodes[&end].len()) {
                [arms, 1] if arms > 2 => Some((index, 0)),
                [1, arms] if arms > 2 => Some((index, 1)),
                _ => None,
            };
            let tails: Vec<_> = (0..self.strokes.len()).filter_map(root_of).collect();
            let (mut cut, mut folds, mut seen) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
            let mut tails: Vec<_> = tails.into_iter().map(|arm| (self.strokes[arm.0].length(), arm)).collect();
            tails.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (length, arm) in tails {
                // One at a time from each junction, since the last two there are one line.
                if !seen.insert(self.strokes[arm.0].ends[arm.1]) {
                    continue;
                }
                let is_on_a_road =
                    self.fork_of(arm, &nodes).is_some_and(|(arms, _)| arms.iter().all(|arm| !cut.contains_key(&arm.0)));
                if let Some(fold) = is_on_a_road.then(|| self.unfold(arm, &nodes)).flatten() {
                    folds.push((arm.0, fold));
                } else if length < longest * self.tip(arm).z.max(1.5) {
                    cut.insert(arm.0, arm.1);
                }
            }
            if cut.is_empty() && folds.is_empty() {
                return all;
            }
            folds.into_iter().for_each(|(index, fold)| self.strokes[index] = fold);
            for (index, root) in cut.into_iter().rev() {
                let mut tail = self.strokes.swap_remove(index);
                if root == 1 {
                    tail.reverse();
                }
                all.push(tail);
            }
            self.splice();
        }
    }

    /// Makes one node of junctions that are within one blot of ink.
    fn merge_junctions(&mut self) {
        let nodes = self.nodes();
        let is_inside = |stroke: &mut Stroke| {
            let is_between_junctions = stroke.ends.iter().all(|end| nodes[end].len() > 2);
            is_between_junctions && stroke.length() < 1.5 * stroke.depth() + 2.0
        };
        let mut merged: Vec<_> = self.strokes.extract_if(.., is_inside).map(|stroke| stroke.ends).collect();
        while let Some([kept, gone]) = merged.pop() {
            self.merge_nodes([kept, gone]);
            merged.iter_mut().flatten().filter(|end| **end == gone).for_each(|end| *end = kept);
        }
        self.splice();
    }

    /// Takes away the small rings, but for the tip of a hairpin whose sides have run together before it.
    fn cut_rings(&mut self, longest: f32) -> bool {
        let (nodes, count) = (self.nodes(), self.strokes.len());
        let is_ring = |stroke: &Stroke| {
            let is_hairpin = || nodes[&stroke.ends[0]].iter().any(|(stem, _)| self.is_shared(*stem, &nodes));
            stroke.ends[0] == stroke.ends[1] && stroke.length() < longest && !is_hairpin()
        };
        let mut rings = self.strokes.iter().map(is_ring).collect::<Vec<_>>().into_iter();
        self.strokes.retain(|_| rings.next() == Some(false));
        self.splice();
        self.strokes.len() < count
    }

    /// Joins the loose ends that face each other across a short gap.
    fn bridge_gaps(&mut self) {
        let loose_end = |(node, arms): (usize, Vec<Arm>)| {
            let [(index, end)] = arms[..] else { return None };
            let (stroke, depth) = (&self.strokes[index], self.strokes[index].depth());
            let outward = -stroke.heading(end, [depth, 5.0 * depth.max(2.0)]);
            Some((node, index, stroke.from(end, 0).xy(), outward, depth))
        };
        let mut loose: Vec<_> = self.nodes().into_iter().filter_map(loose_end).collect();
        loose.sort_by(|a, b| a.2.x.total_cmp(&b.2.x));
        let mut bridges = Vec::new();
        for (index, &(node, stroke, at, outward, depth)) in loose.iter().enumerate() {
            let reach = LONGEST_GAP * depth.max(1.5);
            for other in loose[index + 1..].iter().take_while(|other| other.2.x < at.x + reach) {
                let gap = other.2 - at;
                let angles = [outward.angle_to(gap).abs(), other.3.angle_to(-gap).abs()];
                let is_facing = angles[0].max(angles[1]) < 1.45 && angles[0] + angles[1] < 2.5;
                let is_alike = depth.max(other.4) < 1.6 * depth.min(other.4) + 0.5;
                let is_own_start = stroke == other.1 && self.strokes[stroke].length() < 3.0 * reach;
                if gap.length() < reach && (is_facing || gap.length() < 2.0 * depth + 3.0) && is_alike && !is_own_start
                {
                    bridges.push((gap.length() * (1.0 + angles[0] + angles[1]), [node, other.0]));
                }
            }
        }
        bridges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut joined = BTreeMap::new();
        for (_, [one, other]) in bridges {
            if !joined.contains_key(&one) && !joined.contains_key(&other) {
                joined.extend([(one, one), (other, one)]);
            }
        }
        for end in self.strokes.iter_mut().flat_map(|stroke| &mut stroke.ends) {
            *end = joined.get(end).copied().unwrap_or(*end);
        }
        self.splice();
    }

    /// Leaves only what lies on or between loops, and returns the rest. `span` is the picture's diagonal.
    pub fn clear(&mut self, span: f32) -> Vec<DeadEnd> {
        self.cut_tails(LONGEST_HAIR);
        self.merge_junctions();
        self.cut_rings(LONGEST_RING * span);
        self.cut_tails(LONGEST_HAIR);
        self.bridge_gaps();
        let mut tails = self.cut_tails(f32::INFINITY);
        while self.cut_rings(LONGEST_RING * span) {
            tails.extend(self.cut_tails(f32::INFINITY));
        }
        let nodes = self.nodes();
        let lone = self.strokes.extract_if(.., |stroke| stroke.ends.iter().all(|end| nodes[end].len() == 1));
        let lone = lone.map(|stroke| DeadEnd { stroke, is_attached: false });
        lone.chain(tails.into_iter().map(|stroke| DeadEnd { stroke, is_attached: true })).collect()
    }

    /// Its parts that do not touch each other.
    pub fn into_parts(self) -> Vec<Self> {
        let nodes = self.nodes();
        let mut rest: Vec<_> = self.strokes.into_iter().map(Some).collect();
        let mut parts = Vec::new();
        for first in 0..rest.len() {
            let (mut strokes, mut pending) = (Vec::new(), vec![first]);
            while let Some(index) = pending.pop() {
                let Some(stroke) = rest[index].take() else { continue };
                pending.extend(stroke.ends.iter().flat_map(|end| &nodes[end]).map(|arm| arm.0));
                strokes.push(stroke);
            }
            parts.extend((!strokes.is_empty()).then_some(Self { strokes }));
        }
        parts
    }
}
