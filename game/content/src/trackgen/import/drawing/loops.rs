//! Finds the ways round a web, over crossings and past places where two passes run together.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::stroke::{Stroke, percentile};
use super::web::{Arm, Web};

/// A web with more meshes than this is a picture of something else. Each one doubles the ways round.
const MOST_MESHES: usize = 12;
/// So many of the ways round are followed, out of those with the most even ink.
const MOST_LOOPS: usize = 8;
/// Two passes are taken to touch and not to cross, unless crossing saves this much turning, in radians.
const CROSSING_COST: f32 = 0.6;

/// One bit for each of a web's strokes.
type Choice = u64;
type Pairing = Vec<[Arm; 2]>;

fn has(choice: Choice, stroke: usize) -> bool {
    choice >> stroke & 1 == 1
}

/// Some loops from which every other can be made. `None` if there are too many.
fn meshes(web: &Web) -> Option<Vec<Choice>> {
    if web.strokes.len() > Choice::BITS as usize {
        return None;
    }
    // A part's strokes are in an order in which each touches an earlier one.
    let mut way_to = BTreeMap::from([(web.strokes[0].ends[0], 0)]);
    let mut meshes = Vec::new();
    for (index, Stroke { ends, .. }) in web.strokes.iter().enumerate() {
        let own: Choice = 1 << index;
        match ends.map(|end| way_to.get(&end).copied()) {
            [Some(one), Some(other)] => meshes.push(one ^ other ^ own),
            [Some(way), None] => _ = way_to.insert(ends[1], way | own),
            [None, way] => _ = way_to.insert(ends[0], way? | own),
        }
    }
    (meshes.len() <= MOST_MESHES).then_some(meshes)
}

/// The points of the likeliest loops through a web that is all one part. `None` if it is too tangled.
pub fn loops_of(web: &Web) -> Option<Vec<Vec<Vec3>>> {
    let (meshes, nodes) = (meshes(web)?, web.nodes());
    let depth = percentile(web.strokes.iter().flat_map(|stroke| &stroke.points).map(|point| point.z), 45);
    let is_shared: Vec<_> = (0..web.strokes.len()).map(|index| web.is_shared(index, &nodes)).collect();
    let evenness = |point: &Vec3| 1.0 - 3.0 * (point.z / depth).ln().abs();
    let worth: Vec<f32> = web.strokes.iter().map(|stroke| stroke.points.iter().map(evenness).sum()).collect();
    let mut choices = vec![0];
    for mesh in meshes {
        choices.extend(choices.clone().into_iter().map(|choice: Choice| choice ^ mesh));
    }
    let strokes = |choice: Choice| (0..web.strokes.len()).filter(move |index| has(choice, *index));
    let mut choices: Vec<_> =
        choices[1..].iter().map(|choice| (strokes(*choice).map(|index| worth[index]).sum::<f32>(), *choice)).collect();
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));

    let follow = |choice: Choice| {
        let mut lap = Web { strokes: strokes(choice).map(|index| web.strokes[index].clone()).collect() };
        let is_reached = |end: &usize| nodes[end].iter().any(|arm| has(choice, arm.0));
        for (_, stroke) in web.strokes.iter().enumerate().filter(|(index, _)| is_shared[*index] && !has(choice, *index))
        {
            if !stroke.ends.iter().all(is_reached) {
                continue;
            } else if stroke.length() < 8.0 * depth {
                // A crossing thins to two forks.
                lap.merge_nodes(stroke.ends);
            } else {
                lap.strokes
                    .extend([1.0, -1.0].map(|side| Stroke { ends: stroke.ends, points: stroke.pass(side, depth) }));
            }
        }
        lap.splice();
        tour(&lap).map(|arms| points_along(&lap, &arms))
    };
    Some(choices.into_iter().take(40 * MOST_LOOPS).filter_map(|(_, choice)| follow(choice)).take(MOST_LOOPS).collect())
}

/// The ways to pair a node's arms, each with its cost, cheapest first.
fn pairings(web: &Web, mut arms: Vec<Arm>) -> Option<Vec<(f32, Pairing)>> {
    let centre = arms.iter().map(|arm| web.tip(*arm).xy()).sum::<Vec2>() / arms.len() as f32;
    let angle = |arm: &Arm| (web.tip(*arm).xy() + web.heading(*arm) * 3.0 * web.tip(*arm).z - centre).to_angle();
    arms.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    let options = match arms[..] {
        [a, b] => vec![(0.0, vec![[a, b]])],
        [a, b, c, d] => {
            vec![(0.0, vec![[a, b], [c, d]]), (0.0, vec![[a, d], [b, c]]), (CROSSING_COST, vec![[a, c], [b, d]])]
        }
        _ => return None,
    };
    let costed = |(extra, pairs): (f32, Pairing)| {
        (extra + pairs.iter().map(|[one, other]| web.turn(*one, *other)).sum::<f32>(), pairs)
    };
    let mut options: Vec<_> = options.into_iter().map(costed).collect();
    options.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(options)
}

/// The arms by which one lap enters each stroke. It goes as straight as it can, and still takes in every stroke.
fn tour(web: &Web) -> Option<Vec<Arm>> {
    let options = web.nodes().into_values().map(|arms| pairings(web, arms)).collect::<Option<Vec<_>>>()?;
    let follow = |picks: &[usize]| {
        let pairs = options.iter().zip(picks).flat_map(|(node, pick)| &node[*pick].1);
        let onward: BTreeMap<_, _> = pairs.flat_map(|[one, other]| [(*one, *other), (*other, *one)]).collect();
        let next = |(stroke, end): &Arm| Some(onward[&(*stroke, 1 - end)]).filter(|arm| *arm != (0, 0));
        std::iter::successors(Some((0, 0)), next).collect::<Vec<_>>()
    };
    let mut picks = vec![0; options.len()];
    loop {
        let tour = follow(&picks);
        if tour.len() == web.strokes.len() {
            return Some(tour);
        }
        let changes = (0..options.len()).flat_map(|node| (0..options[node].len()).map(move |pick| (node, pick)));
        let gains = |(node, pick): &(usize, usize)| {
            follow(&[&picks[..*node], &[*pick], &picks[node + 1..]].concat()).len() > tour.len()
        };
        let cost = |(node, pick): &(usize, usize)| options[*node][*pick].0 - options[*node][picks[*node]].0;
        let (node, pick) = changes.filter(gains).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        picks[node] = pick;
    }
}

fn points_along(web: &Web, arms: &[Arm]) -> Vec<Vec3> {
    let mut points = Vec::new();
    for &(index, end) in arms {
        let (stroke, count) = (&web.strokes[index], web.strokes[index].points.len());
        // Thinning bends a line toward each junction, so the lap goes straight across those.
        let skipped = if arms.len() == 1 { 0 } else { ((2.0 * stroke.depth()) as usize).min(count / 3) };
        points.extend((skipped..count - skipped).map(|steps| stroke.from(end, steps)));
    }
    points
}
