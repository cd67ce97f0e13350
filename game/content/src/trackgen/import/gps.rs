//! Makes one smooth lap of a log, which has noise, stops, and perhaps several laps.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use super::Findings;
use crate::trackgen::outline::{Knot, Outline, line_length};

/// A lap comes back this near to where it was, on another racing line and with the receiver's drift.
const SAME_PLACE_M: f32 = 15.0;
const SHORTEST_LAP_M: f32 = 150.0;
/// Laps are compared at points this far apart.
const STEP_M: f32 = 4.0;
/// A wander this short that comes back to itself was made standing still.
const WANDER_M: f32 = 60.0;
/// A line that goes this far without leaving a circle of this radius was made waiting. No hairpin is so tight.
const WAIT_M: f32 = 130.0;
const WAIT_RADIUS_M: f32 = 22.0;
/// A receiver knows its height far less well than its place.
const HEIGHT_SMOOTHING_M: f32 = 50.0;

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// How far the points scatter about the line, in metres, and whether they zigzag as only noise does.
pub fn scatter(knots: &[Knot]) -> (f32, bool) {
    let bulge =
        |three: &[Knot]| (three[2].map - three[0].map).normalize_or_zero().perp_dot(three[1].map - three[0].map);
    let bulges: Vec<_> = knots.windows(3).map(bulge).collect();
    // A bend gives neighbours much the same bulge. What is left has the deviation of the noise, about.
    let noise = median(bulges.windows(3).map(|three| (three[1] - three[0].midpoint(three[2])).abs()).collect()) / 1.41;
    let flips = bulges.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
    let step = median(knots.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).collect());
    (noise, knots.len() >= 100 && noise > 0.05 && step < 30.0 && flips as f32 > 0.55 * bulges.len() as f32)
}

/// Drops fixes that leap away and come back.
fn without_leaps(knots: &[Knot]) -> Vec<Knot> {
    let is_leap = |index: usize| {
        let near = &knots[index.saturating_sub(4)..(index + 5).min(knots.len())];
        let middle = Vec2::from([0, 1].map(|axis| median(near.iter().map(|knot| knot.map[axis]).collect())));
        let step = median(near.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).collect());
        // At an end, the middle of the neighbours is two steps off.
        knots[index].map.distance(middle) > 10.0 + step * if near.len() < 9 { 3.0 } else { 1.5 }
    };
    (0..knots.len()).filter(|index| !is_leap(*index)).map(|index| knots[index]).collect()
}

/// How far apart two fixes must be to be different places.
fn reach_for(noise: f32) -> f32 {
    (4.0 * noise).clamp(2.5, SAME_PLACE_M)
}

/// Whether the receiver stood somewhere for long enough to drift about.
pub fn has_wait(knots: &[Knot], noise: f32) -> bool {
    runs(&clusters(knots, reach_for(noise)), WAIT_RADIUS_M).iter().any(|(_, run)| line_length(run) > WAIT_M)
}

/// Makes one point of each long wait, and keeps the way into it and out.
fn without_waits(knots: &[Knot]) -> Vec<Knot> {
    let mut kept = Vec::new();
    for (mean, run) in runs(knots, WAIT_RADIUS_M) {
        if line_length(run) <= WAIT_M {
            kept.extend(run);
            continue;
        }
        let drift = 2.0 * median(run.iter().map(|knot| knot.map.distance(mean.map)).collect());
        let is_near = |knot: &Knot| knot.map.distance(mean.map) <= drift;
        kept.extend(&run[..run.iter().position(is_near).unwrap_or(0)]);
        kept.push(mean);
        kept.extend(&run[run.iter().rposition(is_near).map_or(run.len(), |last| last + 1)..]);
    }
    kept
}

/// Drops what was logged while standing, and whatever doubles back.
pub fn without_stops(knots: &[Knot], noise: f32) -> Vec<Knot> {
    let reach = reach_for(noise);
    let mut kept: Vec<Knot> = Vec::new();
    for cluster in without_waits(&clusters(&without_leaps(knots), reach)) {
        let mut behind = 0.0;
        let is_recent = |index: &usize| {
            behind += kept[*index].map.distance(kept.get(index + 1).unwrap_or(&cluster).map);
            behind < WANDER_M
        };
        let is_here = |index: &usize| kept[*index].map.distance(cluster.map) < reach;
        if let Some(returned_to) = (0..kept.len()).rev().take_while(is_recent).filter(is_here).last() {
            kept.truncate(returned_to + 1);
            continue;
        }
        let is_cusp = |from: &Knot, tip: &Knot| {
            let (out, back) = (tip.map - from.map, cluster.map - tip.map);
            out.angle_to(back).abs() > 2.0 && out.length().min(back.length()) < SAME_PLACE_M
        };
        while matches!(&kept[..], [.., from, tip] if is_cusp(from, tip)) {
            kept.pop();
        }
        kept.push(cluster);
    }
    kept
}

/// Each run of points that stay within `reach` of their mean, with that mean.
fn runs(knots: &[Knot], reach: f32) -> Vec<(Knot, &[Knot])> {
    let mut runs: Vec<(Knot, &[Knot])> = Vec::new();
    for (index, knot) in knots.iter().enumerate() {
        match runs.last_mut().filter(|(mean, _)| mean.map.distance(knot.map) < reach) {
            Some((mean, run)) => {
                *run = &knots[index - run.len()..=index];
                *mean = mean.blend(*knot, 1.0 / run.len() as f32);
            }
            None => runs.push((*knot, &knots[index..=index])),
        }
    }
    runs
}

fn clusters(knots: &[Knot], reach: f32) -> Vec<Knot> {
    runs(knots, reach).into_iter().map(|(mean, _)| mean).collect()
}

/// Points at even steps along an open line.
fn resampled(knots: &[Knot]) -> Vec<Knot> {
    let (mut even, mut covered) = (Vec::new(), 0.0);
    for pair in knots.windows(2) {
        let side = f64::from(pair[0].map.distance(pair[1].map));
        let next = |even: &Vec<Knot>| even.len() as f64 * f64::from(STEP_M) - covered;
        while next(&even) < side && even.len() < super::MAX_ROWS {
            even.push(pair[0].blend(pair[1], (next(&even) / side) as f32));
        }
        covered += side;
    }
    even
}

/// For each point that is passed again in the same direction, its index and that of the next pass.
fn returns(points: &[Knot]) -> Vec<(usize, usize)> {
    let cell = |index: usize| (points[index].map / SAME_PLACE_M).floor().as_ivec2();
    let heading = |index: usize| {
        (points[(index + 3).min(points.len() - 1)].map - points[index.saturating_sub(3)].map).normalize_or_zero()
    };
    let mut cells: HashMap<_, Vec<_>> = HashMap::new();
    (0..points.len()).for_each(|index| cells.entry(cell(index)).or_default().push(index));
    let next_pass = |index: usize| {
        let away = |other: &usize| points[*other].map.distance(points[index].map);
        let earliest = index + (SHORTEST_LAP_M / STEP_M) as usize;
        let around = (0..9).filter_map(|i| cells.get(&(cell(index) + IVec2::new(i % 3 - 1, i / 3 - 1))));
        let later = around.flat_map(|cell| cell[cell.partition_point(|other| *other < earliest)..].iter().take(30));
        let first =
            *later.filter(|other| away(other) < SAME_PLACE_M && heading(**other).dot(heading(index)) > 0.8).min()?;
        let nearest = (first..(first + 10).min(points.len())).min_by(|a, b| away(a).total_cmp(&away(b)))?;
        (nearest + 1 < points.len()).then_some((index, nearest))
    };
    (0..points.len()).filter_map(next_pass).collect()
}

/// One lap, if the line goes over its own path for long enough. It starts nearest to where the line does.
pub fn one_lap(knots: &[Knot], findings: &mut Findings) -> Option<Vec<Knot>> {
    let points = resampled(knots);
    let returns = returns(&points);
    let usual = median(returns.iter().map(|(from, to)| (to - from) as f32).collect());
    let miss = |(from, to): &(usize, usize)| ((to - from) as f32 - usual).abs();
    let agreeing: Vec<_> = returns.iter().filter(|pair| miss(pair) < 0.05 * usual).collect();
    // Two parts of one lap may run side by side, but not for half of what is left.
    let rest = points.len() as f32 - usual;
    if rest < 3.0 || (agreeing.len() as f32) < 0.4 * rest.min(usual) - 2.0 {
        return None;
    }
    // A lap of the usual length has no visit to the pits or the gravel.
    let fault = |pair: &(usize, usize)| miss(pair) * STEP_M + points[pair.0].map.distance(points[pair.1].map);
    let &(from, to) = agreeing.into_iter().min_by(|a, b| fault(a).total_cmp(&fault(b)))?;
    let mut lap = points[from..to].to_vec();
    close(&mut lap, points[to].map - points[from].map, points[to].height - points[from].height);
    let from_start = |index: &usize| lap[*index].map.distance(points[0].map);
    let start = (0..lap.len()).min_by(|a, b| from_start(a).total_cmp(&from_start(b)))?;
    lap.rotate_left(start);
    findings
        .notes
        .push(format!("The line goes round {:.1} times. One lap of it was kept.", points.len() as f32 / usual));
    lap.push(lap[0]);
    Some(lap)
}

/// Spreads the drift between a lap's start and its end over all of it.
fn close(lap: &mut [Knot], drift: Vec2, climb: f32) {
    let count = lap.len() as f32;
    for (index, knot) in lap.iter_mut().enumerate() {
        knot.map -= drift * index as f32 / count;
        knot.height -= climb * index as f32 / count;
    }
}

/// A lap's line, with no step in height where it meets itself.
pub fn closed(knots: &[Knot]) -> Outline {
    let mut lap = knots.to_vec();
    close(&mut lap, Vec2::ZERO, knots[knots.len() - 1].height - knots[0].height);
    Outline::rounded(&lap, |_| f32::MAX)
}

/// Smooths a log's line as much as its noise calls for.
pub fn smooth(outline: &mut Outline, noise: f32, findings: &mut Findings) {
    let over_m = (14.0 * noise.powf(0.4)).clamp(6.0, 25.0);
    outline.smooth(over_m, HEIGHT_SMOOTHING_M);
    findings
        .notes
        .push(format!("Read as a GPS log with {noise:.1} m of noise. Stops were left out, and it was smoothed."));
}
