//! A closed, valid track from a seed and a difficulty.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::forks::add_forks;
use super::outline::{Knot, Outline, loop_length};
use hairpin_race::sim::props::CRATE;
use hairpin_race::sim::surfaces::{DIRT, GRASS, OIL, SAND, TARMAC, WATER};
use hairpin_race::sim::track::{Hazard, Layout, Prop, RAMP_LENGTH_M, Theme, Track, tidy};
use hairpin_race::sim::walls::TYRES;

/// The same seed and difficulty, from 0 to 1, give the same track. Harder ones are narrower, twistier and busier.
pub fn generate(seed: u64, difficulty: f32) -> Layout {
    let difficulty = if difficulty.is_nan() { 0.5 } else { difficulty.clamp(0.0, 1.0) };
    let mut designer = Designer { random: Pcg32::seed_from_u64(seed), difficulty };
    let theme = Theme::ALL[designer.random.random_range(0..Theme::ALL.len())];
    let wants_bridge = designer.random.random_bool(0.25);
    let track = (0..).find_map(|_| designer.attempt(theme, wants_bridge));
    let layout = track.map(|track| add_forks(track, seed, difficulty)).unwrap_or_default();
    Layout { description: format!("Generated from seed {seed} at difficulty {difficulty}."), ..layout }
}

struct Designer {
    random: Pcg32,
    difficulty: f32,
}

impl Designer {
    fn by_difficulty(&self, easy: f32, hard: f32) -> f32 {
        easy.lerp(hard, self.difficulty)
    }

    /// `None` if the dice gave a track with a problem.
    fn attempt(&mut self, theme: Theme, wants_bridge: bool) -> Option<Track> {
        let half_width = self.by_difficulty(9.5, 6.0);
        let corners: Vec<_> = self
            .tour(wants_bridge)
            .into_iter()
            .map(|map| Knot { map, height: 0.0, half_width: Vec2::splat(half_width) })
            .collect();
        let tightest = self.by_difficulty(32.0, 14.0);
        let radii: Vec<_> = corners
            .iter()
            .map(|_| tightest + self.random.random::<f32>().powi(2) * self.by_difficulty(110.0, 55.0))
            .collect();
        let mut outline = Outline::rounded(&corners, |corner| radii[corner]);
        let crossings = outline.crossings();
        let is_at_bridge =
            |knot: usize| crossings.iter().any(|(a, b)| outline.apart(knot, *a).min(outline.apart(knot, *b)) < 60.0);
        let is_sound = crossings.len() == usize::from(wants_bridge)
            && (1300.0..3400.0).contains(&loop_length(&outline.knots))
            && (0..outline.knots.len()).all(|knot| outline.curvature(knot).abs() * tightest < 1.15)
            && outline.close_pairs(2.0 * half_width + 12.0).into_iter().all(|(knot, _)| is_at_bridge(knot));
        if !is_sound {
            return None;
        }

        self.start_on_longest_straight(&mut outline);
        self.add_hills(&mut outline, theme);
        outline.build_bridges();
        let mut layout = self.dress(&outline, theme);
        self.add_jump(&mut layout);
        let mut track = Track::new(layout).ok()?;
        (track.layout.props, track.layout.hazards) = self.obstacles(&track);
        track.problems().is_empty().then_some(track)
    }

    /// Scattered corners, joined in an order that does not cross itself, unless a bridge is wanted.
    fn tour(&mut self, wants_bridge: bool) -> Vec<Vec2> {
        let count = self.by_difficulty(8.0, 17.0) as usize + self.random.random_range(0..4);
        let field = Vec2::new(self.random.random_range(300.0..420.0), self.random.random_range(190.0..290.0));
        let mut corners: Vec<Vec2> = Vec::new();
        while corners.len() < count {
            let corner = field * Vec2::new(self.random.random_range(-1.0..1.0), self.random.random_range(-1.0..1.0));
            if corners.iter().all(|other| other.distance(corner) > self.by_difficulty(115.0, 75.0))
                || self.random.random_bool(0.001)
            {
                corners.push(corner);
            }
        }
        // A tour that no reversal can shorten has no crossing.
        let pairs = || (0..count).flat_map(|a| (a + 2..count).map(move |b| (a, b)));
        let shortens = |c: &[Vec2], a: usize, b: usize| {
            c[a].distance(c[b]) + c[a + 1].distance(c[(b + 1) % count]) + 0.01
                < c[a].distance(c[a + 1]) + c[b].distance(c[(b + 1) % count])
        };
        while let Some((a, b)) = pairs().find(|(a, b)| shortens(&corners, *a, *b)) {
            corners[a + 1..=b].reverse();
        }
        if wants_bridge {
            corners[..count / 2].reverse();
        }
        corners
    }

    fn start_on_longest_straight(&self, outline: &mut Outline) {
        let straight: Vec<_> =
            (0..outline.knots.len()).map(|knot| (knot, outline.curvature(knot).abs() < 0.002)).collect();
        let longest = straight.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).max_by_key(|run| run.len());
        outline.knots.rotate_left(longest.map_or(0, |run| run[run.len() / 2].0));
    }

    fn add_hills(&mut self, outline: &mut Outline, theme: Theme) {
        let grade = self.by_difficulty(0.025, 0.05) * [0.8, 1.3, 0.0, 1.0][theme as usize];
        let count = outline.knots.len() as f32;
        let length = outline.knots.len() as f32 * outline.step;
        for waves in [1.0, self.random.random_range(2..5) as f32] {
            let phase = self.random.random_range(0.0..TAU);
            for (index, knot) in outline.knots.iter_mut().enumerate() {
                knot.height +=
                    grade * length / (TAU * waves) * ((index as f32 / count * waves * TAU + phase).sin() + 1.0) * 0.7;
            }
        }
    }

    fn dress(&mut self, outline: &Outline, theme: Theme) -> Layout {
        let banking = if theme == Theme::City { 0.0 } else { self.random.random_range(0.0..9.0) };
        let is_loose = theme != Theme::City && self.random.random_bool((0.15 + 0.45 * self.difficulty).into());
        let loose_from = self.random.random_range(0.25..0.6);
        let run_off = tidy(self.by_difficulty(4.0, 1.5));
        let point = |knot: usize| {
            let mut point = outline.point(knot);
            let bend = (0..9)
                .map(|i| outline.curvature((knot + outline.knots.len() + 4 * i - 16) % outline.knots.len()))
                .sum::<f32>()
                / 9.0;
            point.bank_deg = ((bend * 60.0).clamp(-1.0, 1.0) * banking).round() + 0.0;
            point.left_run_off_m = run_off;
            point.right_run_off_m = run_off;
            point.run_off = [GRASS, GRASS, TARMAC, SAND][theme as usize];
            if is_loose && (loose_from..loose_from + 0.25).contains(&(knot as f32 / outline.knots.len() as f32)) {
                point.surface = DIRT;
            }
            if bend.abs() > 1.0 / 45.0 {
                *(if bend > 0.0 { &mut point.left_wall } else { &mut point.right_wall }) = TYRES;
            }
            point
        };
        Layout { theme, points: outline.control_knots().into_iter().map(point).collect(), ..Layout::default() }
    }

    /// Puts a ramp where the road runs straight for long enough to land and brake.
    fn add_jump(&mut self, layout: &mut Layout) {
        let Ok(track) = Track::new(layout.clone()) else { return };
        let has_room = |section: &usize| {
            let (from, to) = track.section_span(*section);
            let is_straight = (-8..32).all(|step| track.at(from + 5.0 * step as f32).curvature.abs() < 0.003);
            is_straight && to - from > RAMP_LENGTH_M + 8.0 && track.ahead(track.start, from).abs() > 220.0
        };
        if let Some(section) = (0..track.sections.len()).find(has_room)
            && layout.theme != Theme::City
            && self.random.random_bool(0.7)
        {
            layout.points[section].jump_height_m = 0.9;
        }
    }

    fn obstacles(&mut self, track: &Track) -> (Vec<Prop>, Vec<Hazard>) {
        let (mut props, mut hazards) = (Vec::new(), Vec::new());
        for _ in 0..self.by_difficulty(0.0, 9.0) as usize {
            let station = track.at(track.start + self.random.random_range(150.0..track.length - 150.0));
            let side = if self.random.random_bool(0.5) { 1.0 } else { -1.0 };
            let lateral = side * station.half_width[0] * self.random.random_range(0.45..0.8);
            let is_landing =
                track.jumps.iter().any(|jump| (-30.0..130.0).contains(&track.ahead(jump.lip, station.distance)));
            match self.random.random_range(0..4) {
                _ if is_landing || station.curvature.abs() > 0.01 => {}
                0 => hazards.push(Hazard { kind: OIL, ..Hazard::at(station.point(lateral)) }),
                1 => hazards.push(Hazard { kind: WATER, radius_m: 3.0, ..Hazard::at(station.point(lateral)) }),
                2 => props.push(Prop { kind: CRATE, ..Prop::at(station.point(lateral)) }),
                _ => props.extend((0..3).map(|i| Prop::at(track.at(station.distance + 4.0 * i as f32).point(lateral)))),
            }
        }
        (props, hazards)
    }
}
