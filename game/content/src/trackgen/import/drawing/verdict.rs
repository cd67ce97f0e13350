//! Weighs a picture's loops against each other. The circuit is the long loop of even, heavy stroke.

use glam::{Vec2, Vec3Swizzles};

use super::lap::Lap;
use super::mending::mended;

/// Where two loops part, one wins if its stroke is this much heavier than the other's.
const CLEARLY_HEAVIER: f32 = 1.3;
/// A stretch that one loop has and another skips is clutter below the first share of the line's weight, and road
/// above the second. Between them it may be either.
const EXTRA_WEIGHT: [f32; 2] = [0.55, 0.75];
/// A loop whose span is under this share of another's is no rival to it, however heavy.
const TINY: f32 = 0.35;
const MOST_WEIGHED: usize = 40;
const MOST_LISTED: usize = 8;

/// A loop that may be the circuit.
pub struct Reading {
    pub lap: Lap,
    /// A place that it goes through, and the first of the other readings does not.
    pub through: Vec2,
}

/// The indices of the points where a lap goes its own way for some distance, and not just round a blot.
fn own_way(lap: &Lap, other: &Lap) -> Vec<usize> {
    let near = 1.2 * lap.half_stroke.max(other.half_stroke) + 2.0;
    lap.apart_from(other, near)
        .into_iter()
        .filter(|run| Lap::length_of_steps(run.len()) > 4.0 * near)
        .flatten()
        .collect()
}

fn are_the_same(one: &Lap, other: &Lap) -> bool {
    own_way(one, other).is_empty() && own_way(other, one).is_empty()
}

fn beats(one: &Lap, other: &Lap) -> bool {
    if one.span < TINY * other.span || other.span < TINY * one.span {
        return one.span > other.span;
    }
    let weight = |lap: &Lap, own: Vec<usize>| (!own.is_empty()).then(|| lap.weight_at(own.into_iter()));
    match [weight(one, own_way(one, other)), weight(other, own_way(other, one))] {
        [Some(own), Some(theirs)] => {
            let is_far_longer = one.points.len() > 2 * other.points.len();
            own > CLEARLY_HEAVIER * theirs || (is_far_longer && CLEARLY_HEAVIER * own >= theirs)
        }
        [Some(own), None] => own > EXTRA_WEIGHT[1] * other.weight(),
        [None, Some(theirs)] => theirs < EXTRA_WEIGHT[0] * one.weight(),
        [None, None] => false,
    }
}

/// The best tracing of each loop.
fn distinct(mut laps: Vec<Lap>) -> Vec<Lap> {
    laps.sort_by(|a, b| a.unevenness.total_cmp(&b.unevenness));
    let mut kept: Vec<Lap> = Vec::new();
    for lap in laps {
        match kept.iter().position(|known| are_the_same(known, &lap)) {
            // A far thinner one is an edge of the line, or only its core.
            Some(index) if lap.half_stroke > 1.8 * kept[index].half_stroke + 1.0 => kept[index] = lap,
            None if kept.len() < MOST_WEIGHED => kept.push(lap),
            _ => {}
        }
    }
    kept
}

/// The loops that no other beats, longest first.
pub fn readings(laps: Vec<Lap>) -> Vec<Reading> {
    let mut laps = distinct(laps);
    // The edge of a sheet, a border or a legend's box is a loop too.
    if !laps.iter().all(Lap::is_frame) {
        let largest = laps.iter().filter(|lap| !lap.is_frame()).map(|lap| lap.span).fold(0.0, f32::max);
        laps.retain(|lap| !lap.is_frame() || largest < 0.25 * lap.span);
    }
    let defeats: Vec<_> = laps.iter().map(|lap| laps.iter().filter(|other| beats(other, lap)).count()).collect();
    let fewest = defeats.iter().copied().min().unwrap_or(0);
    let unbeaten = laps.into_iter().zip(defeats).filter(|(_, count)| *count == fewest);
    // Two tracings that differ only by a detour are one loop once they are mended.
    let mut laps = distinct(unbeaten.map(|(lap, _)| mended(lap)).collect());
    laps.sort_by_key(|lap| std::cmp::Reverse(lap.points.len()));
    laps.truncate(MOST_LISTED);
    let through = |(index, lap): (usize, &Lap)| {
        let own = laps.get(usize::from(index == 0)).map(|other| own_way(lap, other)).unwrap_or_default();
        lap.points[own.get(own.len() / 2).copied().unwrap_or(0)].xy()
    };
    let places: Vec<_> = laps.iter().enumerate().map(through).collect();
    laps.into_iter().zip(places).map(|(lap, through)| Reading { lap, through }).collect()
}
