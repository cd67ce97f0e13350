//! Looks for loops in a picture's ink: at several levels of faintness, and from the thickest strokes to the thinnest.

use glam::{Vec2, Vec3Swizzles};
use image::GrayImage;
use rayon::prelude::*;

use super::holes::{without_cores, without_dashes, without_pinholes};
use super::ink::Ink;
use super::lap::{Doubt, Inking, Lap};
use super::loops::loops_of;
use super::skeleton::Relief;
use super::stroke::{percentile, span_of};
use super::web::Web;

/// Shares of the strongest ink that count as a line.
const LEVELS: [f32; 5] = [0.8, 0.62, 0.46, 0.32, 0.19];
/// Ink that is shallower than one of these is worn away, which takes leaders, rings and pit lanes off a heavy line.
const DEPTHS: [f32; 10] = [31.0, 22.0, 15.5, 11.0, 7.7, 5.4, 3.7, 2.5, 1.5, 0.5];
/// Ink with more strokes than this is a photograph of something else.
const MAX_STROKES: usize = 6000;
/// No circuit is smaller than this share of the picture.
const SMALLEST_SPAN: f32 = 0.05;

/// Why a picture has no lap, and where.
#[derive(Clone, Copy, Debug, Default)]
pub enum Fault {
    #[default]
    Blank,
    Gap(Vec2),
    Tangle(Vec2),
}

#[derive(Default)]
pub struct Search {
    pub laps: Vec<Lap>,
    /// The span of the largest thing that is no loop, and what is wrong with it.
    pub worst: (f32, Fault),
}

impl Search {
    pub fn of(ink: &Ink) -> Self {
        let at_level = |level: f32| {
            let (plain, inking, mut search) =
                (without_pinholes(&ink.mask(level)), Inking { ink, level }, Self::default());
            search.look(&plain, inking, |_| true);
            if let Some(filled) = without_cores(&plain) {
                search.look(&filled, inking, |lap| has_a_core(lap, &plain));
            }
            search
        };
        let mut all = Self::default();
        for search in LEVELS.into_par_iter().map(at_level).collect::<Vec<_>>() {
            all.laps.extend(search.laps);
            all.note(search.worst.0, search.worst.1);
        }
        // A letter has a loop too. It is not taken for want of a circuit that has a gap.
        let least_span = 0.45 * all.worst.0;
        all.laps.retain(|lap| lap.span > least_span);
        // Dashes are joined end to end, which fails where one touches a number. Filling them in would blur any other line.
        if all.laps.iter().all(|lap| lap.doubt.is_some()) && matches!(all.worst.1, Fault::Gap(_)) {
            let (mut filled, level) = (Self::default(), LEVELS[1]);
            filled.look(&without_dashes(&ink.mask(level)), Inking { ink, level }, |lap| lap.span > least_span);
            filled.laps.iter_mut().for_each(|lap| lap.doubt = Some(Doubt::Filled));
            all.laps.extend(filled.laps);
        }
        all
    }

    fn note(&mut self, span: f32, fault: Fault) {
        // Of two things of much the same size, a gap says more, and so does the later and more whole.
        let scale = if matches!(fault, Fault::Gap(_)) { 1.0 } else { 0.8 };
        if span * scale > 0.99 * self.worst.0 {
            self.worst = (span * scale, fault);
        }
    }

    fn look(&mut self, mask: &GrayImage, inking: Inking, is_wanted: impl Fn(&Lap) -> bool) {
        let (relief, size, first) = (Relief::of(mask), inking.ink.size(), self.laps.len());
        let is_whole =
            |place: Vec2| place.min_element() > 0.01 * size.x && (size - place).min_element() > 0.01 * size.x;
        for least_depth in DEPTHS {
            let mut web = Web { strokes: relief.strokes(least_depth) };
            web.splice();
            if web.strokes.len() > MAX_STROKES {
                return self.note(1.0, Fault::Tangle(size / 2.0));
            }
            let dead_ends = web.clear(size.length());
            // What runs off the picture is the edge of a sheet or of a shadow.
            for stroke in dead_ends.iter().map(|dead_end| &dead_end.stroke) {
                if stroke.points.iter().all(|point| is_whole(point.xy())) {
                    self.note(span_of(&stroke.points), Fault::Gap(stroke.from(1, 0).xy()));
                }
            }
            for part in web.into_parts() {
                let points: Vec<_> = part.strokes.iter().flat_map(|stroke| &stroke.points).copied().collect();
                if span_of(&points) < SMALLEST_SPAN * size.length() {
                    continue;
                }
                let Some(loops) = loops_of(&part) else {
                    self.note(span_of(&points), Fault::Tangle(points[0].xy()));
                    continue;
                };
                let laps = loops.iter().filter_map(|points| Lap::new(points, inking, &dead_ends));
                self.laps.extend(laps.filter(|lap| lap.half_stroke > 1.15 * least_depth && is_wanted(lap)));
            }
            // Once a large loop has shown whole, anything thinner only clutters it.
            let is_clear = |lap: &Lap| {
                let is_large = lap.span > 0.4 * size.length() && lap.span > 0.9 * self.worst.0;
                is_large && lap.doubt.is_none() && least_depth < 0.62 * lap.half_stroke && !lap.is_frame()
            };
            if self.laps[first..].iter().any(is_clear) {
                return;
            }
        }
    }
}

/// Whether what was filled in is the core of a lap's own line, and not the sliver between that and a pit lane.
fn has_a_core(lap: &Lap, plain: &GrayImage) -> bool {
    let filled = || lap.points.iter().filter(|point| plain[(point.x as u32, point.y as u32)][0] == 0);
    let usual = percentile(lap.points.iter().map(|point| point.z), 20);
    filled().count() * 8 > lap.points.len() && percentile(filled().map(|point| point.z), 50) < 1.35 * usual
}
