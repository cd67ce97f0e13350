//! Puts right what the things printed on a line have done to its tracing.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::lap::Lap;

/// A detour round a number or a label is at most this share of the lap.
const LONGEST_DETOUR: f32 = 0.15;
/// It is at least this many times as long as the way straight past it.
const LEAST_WINDING: f32 = 2.5;

/// On a thin line, its two ends are at most this share of the lap's span apart.
const WIDEST_NECK: f32 = 0.025;

/// A lap's points, by indices that go round.
struct Ring<'a>(&'a [Vec3]);

impl Ring<'_> {
    fn at(&self, index: usize) -> Vec2 {
        self.0[index % self.0.len()].xy()
    }

    /// The way that it goes over the `steps` before a point, and over those after another.
    fn headings(&self, [before, after]: [usize; 2], steps: usize) -> [Vec2; 2] {
        let earlier = before + self.0.len() - steps % self.0.len();
        [self.at(before) - self.at(earlier), self.at(after + steps) - self.at(after)].map(Vec2::normalize_or_zero)
    }
}

/// The steps that a heading is taken over.
fn steps_of(lap: &Lap) -> usize {
    (1.5 * lap.half_stroke).max(4.0) as usize
}

/// Its points, with each stretch that was hidden made a curve. A chord would cut the corner.
fn curved_over_gaps(lap: &Lap) -> Vec<Vec3> {
    let (ring, mut points) = (Ring(&lap.points), lap.points.clone());
    for gap in lap.gaps().into_iter().filter(|gap| gap.start > 0) {
        let ends = [gap.start - 1, gap.end];
        let ([from, to], [entry, exit]) = (ends.map(|end| ring.at(end)), ring.headings(ends, steps_of(lap)));
        let controls = [from, from + entry * from.distance(to) / 3.0, to - exit * from.distance(to) / 3.0, to];
        for index in gap.clone() {
            let share = (index - ends[0]) as f32 / (ends[1] - ends[0]) as f32;
            let [a, b, c] = [0, 1, 2].map(|side| controls[side].lerp(controls[side + 1], share));
            points[index] = a.lerp(b, share).lerp(b.lerp(c, share), share).extend(points[index].z);
        }
    }
    points
}

/// Where a detour that starts at a point rejoins the line. The line runs straight past one, where a hairpin turns back.
fn end_of_detour(lap: &Lap, from: usize) -> Option<usize> {
    let (ring, steps) = (Ring(&lap.points), steps_of(lap));
    let longest = (LONGEST_DETOUR * lap.points.len() as f32) as usize;
    (from + 2 * steps..from + longest).rev().find(|to| {
        let across = ring.at(*to) - ring.at(from);
        if across.length() > (5.0 * lap.half_stroke + 2.0).max(WIDEST_NECK * lap.span)
            || Lap::length_of_steps(to - from) < LEAST_WINDING * across.length()
        {
            return false;
        }
        let way = across.normalize_or_zero();
        ring.headings([from, *to], 2 * steps).iter().all(|heading| heading.dot(way) > 0.85)
    })
}

/// The lap without its detours round numbers and labels, and with curves where it was hidden.
pub fn mended(mut lap: Lap) -> Lap {
    let mut is_kept = vec![true; lap.points.len()];
    let mut from = 0;
    while from < is_kept.len() {
        let to = end_of_detour(&lap, from).unwrap_or(from + 1);
        (from + 1..to).for_each(|index| is_kept[index % lap.points.len()] = false);
        from = to;
    }
    lap.points = curved_over_gaps(&lap);
    lap.keep(&is_kept);
    lap
}
