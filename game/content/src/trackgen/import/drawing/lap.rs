//! Follows a mark's middle lines round one lap, over crossings and past places where two passes run together.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::ink::Mark;
use super::skeleton::{Stroke, strokes};

/// A mark with more lines than this is a photograph of something else.
const MAX_STROKES: usize = 3000;
/// A tail is a tick, an arrow or an overshoot if it is under this share of all the line.
const LONGEST_TAIL: f32 = 0.08;
/// A line this much thicker than usual is two passes that have run together.
const DOUBLE: f32 = 1.3;
/// Two passes are taken to touch and not to cross, unless crossing saves this much turning, in radians.
const CROSSING_COST: f32 = 0.6;

/// Why a mark is no lap, and where.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Blank,
    Gap(Vec2),
    Blot(Vec2),
    Tangle(Vec2),
}

pub struct Lap {
    /// Each is a pixel's x and y, and half the stroke's thickness there.
    pub points: Vec<Vec3>,
    pub half_stroke: f32,
    /// Where each branch is that was not taken.
    pub left_out: Vec<Vec2>,
}

/// A stroke's index, and one of its two ends.
type Arm = (usize, usize);
type Pairing = Vec<[Arm; 2]>;

struct Web {
    strokes: Vec<Stroke>,
    half_stroke: f32,
    total: f32,
}

impl Web {
    /// The arms that meet at each node.
    fn nodes(&self) -> BTreeMap<usize, Vec<Arm>> {
        let mut nodes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, stroke) in self.strokes.iter().enumerate() {
            (0..2).for_each(|end| nodes.entry(stroke.ends[end]).or_default().push((index, end)));
        }
        nodes
    }

    fn tip(&self, (stroke, end): Arm) -> Vec3 {
        let points = &self.strokes[stroke].points;
        points[end * (points.len() - 1)]
    }

    fn is_double(&self, stroke: &Stroke) -> bool {
        stroke.half_thickness() > DOUBLE * self.half_stroke + 0.3
    }

    fn merge_nodes(&mut self, [kept, gone]: [usize; 2]) {
        self.strokes
            .iter_mut()
            .flat_map(|stroke| &mut stroke.ends)
            .filter(|end| **end == gone)
            .for_each(|end| *end = kept);
    }

    /// Makes one stroke of two that meet with nothing else.
    fn splice(&mut self, [one, other]: [Arm; 2]) {
        let mut second = self.strokes.remove(other.0);
        let first = &mut self.strokes[one.0];
        if one.1 == 0 {
            first.reverse();
        }
        if other.1 == 1 {
            second.reverse();
        }
        first.ends[1] = second.ends[1];
        first.points.extend(second.points);
    }

    /// Makes one small simplification, and returns whether there was one to make.
    fn simplify(&mut self) -> bool {
        let nodes = self.nodes();
        if let Some(arms) = nodes.values().find(|arms| arms.len() == 2 && arms[0].0 != arms[1].0) {
            self.splice([arms[0], arms[1]]);
            return true;
        }
        let (half, longest_tail) = (self.half_stroke, LONGEST_TAIL * self.total);
        let is_clutter = |stroke: &Stroke, length: f32| match stroke.ends.map(|end| nodes[&end].len()) {
            [1, 1] => false,
            // A thick tail is a hairpin whose two sides have run together.
            [1, _] | [_, 1] => length < 5.0 * half || (length < longest_tail && !self.is_double(stroke)),
            _ if stroke.ends[0] == stroke.ends[1] => length < 8.0 * half + 8.0 && self.strokes.len() > 1,
            _ => length < 2.0 * half + 2.0,
        };
        let lengths = self.strokes.iter().map(Stroke::length).enumerate();
        let clutter = lengths.filter(|(index, length)| is_clutter(&self.strokes[*index], *length));
        let Some((index, _)) = clutter.min_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
        let ends = self.strokes.remove(index).ends;
        self.merge_nodes(ends);
        true
    }

    /// Joins a loose end to another that nearly meets it, as where a pen was lifted a little early.
    fn close_break(&mut self) -> bool {
        let nodes = self.nodes();
        let loose: Vec<_> =
            nodes.iter().filter(|(_, arms)| arms.len() == 1).map(|(node, arms)| (*node, self.tip(arms[0]))).collect();
        let pairs =
            loose.iter().enumerate().flat_map(|(index, one)| loose[..index].iter().map(move |other| (one, other)));
        let mut near = pairs.filter(|(one, other)| one.1.xy().distance(other.1.xy()) < 3.0 * self.half_stroke + 3.0);
        near.next().map(|(one, other)| self.merge_nodes([one.0, other.0])).is_some()
    }

    /// Makes two passes of a stroke, side by side.
    fn double(&mut self, index: usize) {
        let Stroke { ends, points } = self.strokes.remove(index);
        for side in [1.0, -1.0] {
            let beside = |(at, point): (usize, &Vec3)| {
                let along = points[(at + 6).min(points.len() - 1)].xy() - points[at.saturating_sub(6)].xy();
                let offset = (point.z - self.half_stroke).max(self.half_stroke / 2.0);
                (point.xy() + along.normalize_or_zero().perp() * side * offset).extend(self.half_stroke)
            };
            self.strokes.push(Stroke { ends, points: points.iter().enumerate().map(beside).collect() });
        }
    }

    /// A lap leaves each node as often as it comes to it. Returns where the branches were that had to go for that.
    fn make_even(&mut self) -> Result<Vec<Vec2>, Fault> {
        let mut left_out = Vec::new();
        loop {
            let nodes = self.nodes();
            let degrees = |index: usize| self.strokes[index].ends.map(|end| nodes[&end].len());
            let Some(odd) = nodes.values().filter(|arms| arms.len() % 2 == 1).min_by_key(|arms| arms.len()) else {
                return Ok(left_out);
            };
            let joins_odd = |index: &usize| {
                let [from, to] = self.strokes[*index].ends;
                from != to && degrees(*index).iter().all(|degree| degree % 2 == 1)
            };
            let mut between: Vec<_> = (0..self.strokes.len()).filter(joins_odd).collect();
            between.sort_by(|a, b| self.strokes[*a].length().total_cmp(&self.strokes[*b].length()));
            let is_short =
                |index: usize| self.strokes[index].length() < 8.0 * self.half_stroke && !degrees(index).contains(&1);
            if let Some(&index) = between.first().filter(|index| is_short(**index)) {
                // A crossing thins to two forks.
                let ends = self.strokes.remove(index).ends;
                self.merge_nodes(ends);
            } else if let Some(&index) = between.iter().find(|index| self.is_double(&self.strokes[**index])) {
                self.double(index);
            } else if odd.len() == 1 {
                return Err(Fault::Gap(self.tip(odd[0]).xy()));
            } else {
                let index = self.branch(&nodes, &between).ok_or(Fault::Tangle(self.tip(odd[0]).xy()))?;
                left_out.push(self.strokes.remove(index).middle());
                while self.splice_any() {}
            }
        }
    }

    fn splice_any(&mut self) -> bool {
        let arms = self.nodes().into_values().find(|arms| arms.len() == 2 && arms[0].0 != arms[1].0);
        arms.map(|arms| self.splice([arms[0], arms[1]])).is_some()
    }

    /// Of the strokes between two forks, the one that the road can best go on without, such as a pit lane.
    fn branch(&self, nodes: &BTreeMap<usize, Vec<Arm>>, between: &[usize]) -> Option<usize> {
        let cost = |index: &usize| {
            let stroke = &self.strokes[*index];
            let turn_without = |end: usize| {
                let others: Vec<_> = nodes[&end].iter().filter(|arm| arm.0 != *index).collect();
                self.turn(*others[0], *others[1])
            };
            stroke.ends.map(turn_without).iter().sum::<f32>() + 4.0 * stroke.length() / self.total
        };
        between.iter().copied().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// A point some way along an arm, in half strokes, and at most halfway.
    fn along(&self, (stroke, end): Arm, reach: f32) -> Vec2 {
        let points = &self.strokes[stroke].points;
        let steps = ((reach * self.half_stroke.max(2.0)) as usize).min(points.len() / 2);
        points[if end == 0 { steps } else { points.len() - 1 - steps }].xy()
    }

    /// How much a lap turns if it comes in by one arm and leaves by the other.
    fn turn(&self, one: Arm, other: Arm) -> f32 {
        let [one, other] = [one, other].map(|arm| {
            let outward = self.along(arm, 7.0) - self.along(arm, 2.0);
            outward.try_normalize().or((self.along(arm, 7.0) - self.tip(arm).xy()).try_normalize()).unwrap_or(Vec2::X)
        });
        PI - one.angle_to(other).abs()
    }

    /// The ways to pair a node's arms, each with its cost, cheapest first.
    fn pairings(&self, mut arms: Vec<Arm>) -> Result<Vec<(f32, Pairing)>, Fault> {
        let centre = arms.iter().map(|arm| self.tip(*arm).xy()).sum::<Vec2>() / arms.len() as f32;
        let angle = |arm: &Arm| (self.along(*arm, 4.0) - centre).to_angle();
        arms.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        let options = match arms[..] {
            [a, b] => vec![(0.0, vec![[a, b]])],
            [a, b, c, d] => {
                vec![(0.0, vec![[a, b], [c, d]]), (0.0, vec![[a, d], [b, c]]), (CROSSING_COST, vec![[a, c], [b, d]])]
            }
            _ => return Err(Fault::Tangle(centre)),
        };
        let costed = |(extra, pairs): (f32, Pairing)| {
            (extra + pairs.iter().map(|[one, other]| self.turn(*one, *other)).sum::<f32>(), pairs)
        };
        let mut options: Vec<_> = options.into_iter().map(costed).collect();
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(options)
    }

    /// The arms by which one lap enters each stroke. It goes as straight as it can, and still takes in every stroke.
    fn tour(&self) -> Result<Vec<Arm>, Fault> {
        let options = self.nodes().into_values().map(|arms| self.pairings(arms)).collect::<Result<Vec<_>, _>>()?;
        let follow = |picks: &[usize]| {
            let pairs = options.iter().zip(picks).flat_map(|(node, pick)| &node[*pick].1);
            let onward: BTreeMap<_, _> = pairs.flat_map(|[one, other]| [(*one, *other), (*other, *one)]).collect();
            let next = |(stroke, end): &Arm| Some(onward[&(*stroke, 1 - end)]).filter(|arm| *arm != (0, 0));
            std::iter::successors(Some((0, 0)), next).collect::<Vec<_>>()
        };
        let mut picks = vec![0; options.len()];
        loop {
            let tour = follow(&picks);
            if tour.len() == self.strokes.len() {
                return Ok(tour);
            }
            let changes = (0..options.len()).flat_map(|node| (0..options[node].len()).map(move |pick| (node, pick)));
            let gains = |(node, pick): &(usize, usize)| {
                follow(&[&picks[..*node], &[*pick], &picks[node + 1..]].concat()).len() > tour.len()
            };
            let cost = |(node, pick): &(usize, usize)| options[*node][*pick].0 - options[*node][picks[*node]].0;
            let cheapest = changes.filter(gains).min_by(|a, b| cost(a).total_cmp(&cost(b)));
            let (node, pick) = cheapest.ok_or(Fault::Tangle(self.strokes[0].middle()))?;
            picks[node] = pick;
        }
    }
}

impl Lap {
    pub fn trace(mark: &Mark) -> Result<Self, Fault> {
        let middle = mark.origin + Vec2::new(mark.mask.width() as f32, mark.mask.height() as f32) / 2.0;
        let strokes = strokes(mark);
        let mut thicknesses: Vec<_> = strokes.iter().flat_map(|stroke| &stroke.points).map(|point| point.z).collect();
        thicknesses.sort_by(f32::total_cmp);
        let half_stroke = *thicknesses.get(thicknesses.len() * 2 / 5).ok_or(Fault::Blot(middle))?;
        if strokes.len() > MAX_STROKES {
            return Err(Fault::Tangle(middle));
        }
        let mut web = Web { total: strokes.iter().map(Stroke::length).sum(), strokes, half_stroke };
        while web.simplify() || web.close_break() {}
        web.total = web.strokes.iter().map(Stroke::length).sum();
        if web.total < 12.0 * half_stroke.max(2.0) {
            return Err(Fault::Blot(middle));
        } else if let [only] = &web.strokes[..]
            && only.ends[0] != only.ends[1]
        {
            return Err(Fault::Gap(only.points[0].xy()));
        } else if web.strokes.len() > 100 {
            return Err(Fault::Tangle(middle));
        }
        let left_out = web.make_even()?;
        let is_plain = web.strokes.len() == 1;
        let mut points = Vec::new();
        for (stroke, end) in web.tour()? {
            let mut stroke = web.strokes[stroke].clone();
            if end == 1 {
                stroke.reverse();
            }
            // Thinning bends a line toward each junction, so the lap goes straight across those.
            let skipped = if is_plain { 0 } else { ((2.0 * half_stroke) as usize).min(stroke.points.len() / 3) };
            points.extend(&stroke.points[skipped..stroke.points.len() - skipped]);
        }
        Ok(Self { points, half_stroke, left_out })
    }

    /// By every fourth point, since steps from pixel to pixel are longer than the line that they follow.
    fn corners(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let corners = || self.points.iter().step_by(4).map(|point| point.xy());
        corners().zip(corners().skip(1).chain(corners().take(1)))
    }

    pub fn length(&self) -> f32 {
        self.corners().map(|(from, to)| from.distance(to)).sum()
    }

    /// Whether it fills the box round it, however that is turned, as only a rectangle does.
    pub fn is_frame(&self) -> bool {
        let area = self.corners().map(|(from, to)| from.perp_dot(to)).sum::<f32>().abs() / 2.0;
        let boxed = |degrees: u8| {
            let turned =
                self.corners().map(|(corner, _)| Vec2::from_angle(f32::from(degrees).to_radians()).rotate(corner));
            let (low, high) = turned.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
            (high - low).element_product()
        };
        (0..90).any(|degrees| area > 0.93 * boxed(degrees))
    }
}
