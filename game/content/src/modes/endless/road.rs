//! Lays road ahead, and takes it up behind.
//!
//! The road winds about a great ring, and always makes some headway round it. So it never meets itself, and never
//! strays far enough from the origin for 32-bit positions to jitter.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::Terms;
use hairpin_race::sim::noise;
use hairpin_race::sim::surfaces::{GRASS, OIL, SAND, WATER};
use hairpin_race::sim::track::{Hazard, Layout, Point, Theme};
use hairpin_race::sim::walls::{SOLID, TYRES};

const RING_M: f32 = 850.0;
/// Further than this from the ring, the next corner turns back toward it.
const STRAY_M: f32 = 110.0;
/// The most that the road points away from the way round the ring.
const MOST_ASKEW_RAD: f32 = FRAC_PI_2 - 0.12;
const LONGEST_STEP_M: f32 = 30.0;
const STEP_TURN_RAD: f32 = 0.4;
const TIGHTEST_RADIUS_M: f32 = 24.0;
const FIRST_STRAIGHT_M: f32 = 240.0;
const START_POINT: f32 = 3.0;
const HILL_HEIGHT_M: f32 = 13.0;
const HILL_LENGTH_M: f32 = 330.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Road {
    pub layout: Layout,
    random: Pcg32,
    /// Where the last point is, and the direction of the road there.
    end: (Vec2, Vec2),
    /// All that has been laid, which the hills follow.
    laid_m: f32,
    width_m: f32,
    /// The steps that are left of the present corner and straight: each one's length and turn.
    steps: Vec<(f32, f32)>,
}

impl Road {
    pub fn new(seed: u64, terms: &Terms) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let theme = Theme::ALL[random.random_range(0..Theme::ALL.len())];
        let mut layout = Layout { theme, points: Vec::new(), ..Layout::default() };
        layout.grid.start_at_point = START_POINT;
        layout.grid.columns = 1;
        let steps = vec![(LONGEST_STEP_M, 0.0); (FIRST_STRAIGHT_M / LONGEST_STEP_M) as usize];
        let end = (Vec2::new(RING_M, -FIRST_STRAIGHT_M / 2.0), Vec2::Y);
        Self { layout, random, end, laid_m: 0.0, width_m: terms.width_m, steps }
    }

    /// Adds at least `length` metres.
    pub fn extend(&mut self, length: f32, terms: &Terms) {
        let goal = self.laid_m + length;
        while self.laid_m < goal {
            match self.steps.pop() {
                Some((length, turn)) => self.lay(length, turn, terms),
                None => self.plan(terms),
            }
        }
    }

    /// Takes up the first sections, and those of the hazards that `is_gone` says were on them.
    pub fn take_up(&mut self, sections: usize, is_gone: impl Fn(usize) -> bool) {
        self.layout.points.drain(..sections);
        let kept = self.layout.hazards.iter().enumerate().filter(|(index, _)| !is_gone(*index));
        self.layout.hazards = kept.map(|(_, hazard)| hazard.clone()).collect();
    }

    /// Chooses the next corner, and the straight after it.
    fn plan(&mut self, terms: &Terms) {
        let (position, heading) = self.end;
        // A positive angle points inside the ring.
        let askew = position.perp().angle_to(heading);
        let outside = position.length() - RING_M;
        let side = if outside.abs() > STRAY_M { outside.signum() } else { -askew.signum() };
        let swing = terms.corner_deg.to_radians() * self.random.random_range(0.55..1.0);
        let turn = side * (swing / 2.0).min(MOST_ASKEW_RAD) - askew;
        let radius = (terms.corner_radius_m * self.random.random_range(0.7..1.3)).max(TIGHTEST_RADIUS_M);
        let straight = terms.straight_m * self.random.random_range(0.2..1.4);
        for (length, turn) in [(straight, 0.0), (radius * turn.abs(), turn)] {
            // Points much closer together than their neighbours would put a kink in the spline.
            let count = (length / LONGEST_STEP_M).max(turn.abs() / STEP_TURN_RAD).ceil();
            if length > 6.0 {
                self.steps.extend(std::iter::repeat_n((length / count, turn / count), count as usize));
            }
        }
        if self.steps.is_empty() {
            self.steps.push((LONGEST_STEP_M, 0.0));
        }
    }

    fn lay(&mut self, length: f32, turn: f32, terms: &Terms) {
        let half_turn = Vec2::from_angle(turn / 2.0);
        let along = half_turn.rotate(self.end.1);
        self.end = (self.end.0 + along * length, half_turn.rotate(along).normalize());
        self.laid_m += length;
        self.width_m += (terms.width_m - self.width_m).clamp(-0.02 * length, 0.02 * length);
        let height = 1.0 + HILL_HEIGHT_M * noise::smooth(Vec2::new(self.laid_m / HILL_LENGTH_M, 0.5), 9);
        let wall = if turn.abs() / length > 1.0 / 50.0 { TYRES } else { SOLID };
        let half_width = hairpin_race::sim::track::tidy(self.width_m / 2.0);
        let point = Point {
            left_m: half_width,
            right_m: half_width,
            left_wall: wall,
            right_wall: wall,
            run_off: if self.layout.theme == Theme::Desert { SAND } else { GRASS },
            ..Point::at(Vec3::new(self.end.0.x, height, self.end.0.y))
        };
        if self.laid_m > FIRST_STRAIGHT_M && self.random.random::<f32>() < terms.hazards * length / 1000.0 {
            // To one side, so that there is always a way past.
            let side = if self.random.random::<bool>() { 1.0 } else { -1.0 };
            let map =
                point.position().xz() + self.end.1.perp() * side * half_width * self.random.random_range(0.35..0.7);
            let kind = if self.random.random::<bool>() { OIL } else { WATER };
            self.layout.hazards.push(Hazard { kind, radius_m: 2.2, ..Hazard::at(Vec3::new(map.x, height, map.y)) });
        }
        self.layout.points.push(point);
    }
}
