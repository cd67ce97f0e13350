//! What makes one rival unlike another: how it attacks, defends and errs. It chooses once for each corner.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::DriverContext;
use super::course::Line;
use super::nerve::Nerve;
use crate::sim::settings::Character;

/// It chooses this long before a corner.
const CHOOSING_S: f32 = 2.2;
/// A car within this time ahead can be attacked, and one behind is a threat.
const FIGHTING_S: f32 = 0.8;
/// It keeps to the inside for this far into the corner.
const INSIDE_FOR_M: f32 = 20.0;
const INSIDE_WEIGHT: f32 = 0.6;
/// An attack takes this much off its caution, so that it brakes later.
const ATTACK_BOLDNESS: f32 = 0.25;
/// After overshooting, it is wide and slow for this far, with this much more caution.
const WIDE_FOR_M: f32 = 55.0;
const WIDE_CAUTION: f32 = 1.0;
/// Beyond this caution it only gets slower, and errs no more often.
const CLUMSIEST_CAUTION: f32 = 2.0;
/// A cautious driver lifts once in this time, when it is going fast enough to be scared.
const LIFT_EVERY_S: f64 = 5.0;
const SCARY_MPS: f32 = 22.0;

impl Character {
    /// That of a driver whom the settings do not list, such as the autopilot. It neither attacks nor defends.
    pub(super) fn peaceable() -> Self {
        Self { attack_share: 0.0, defence_share: 0.0, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tactic {
    #[default]
    Usual,
    Attack,
    Defend,
    Overshoot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Racecraft {
    random: Pcg32,
    /// The last corner that it chose for, the odometer reading at its start, and 1 if it turns right or else -1.
    corner: u32,
    starts_at: f32,
    inside: f32,
    pub tactic: Tactic,
    lift_phase: f64,
}

impl Racecraft {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        Self { lift_phase: random.random(), random, corner: 0, starts_at: 0.0, inside: 0.0, tactic: Tactic::Usual }
    }

    /// `caution` is `None` in a race with no difficulty, where it makes no mistakes.
    pub fn choose(&mut self, context: &DriverContext, character: &Character, caution: Option<f32>) {
        let DriverContext { race, car, course, speed, odometer, skill, .. } = *context;
        let lasts_m = if self.tactic == Tactic::Overshoot { WIDE_FOR_M } else { INSIDE_FOR_M };
        if odometer > self.starts_at + lasts_m || odometer < self.starts_at - 300.0 {
            self.tactic = Tactic::Usual;
        }
        let ahead = speed * CHOOSING_S;
        let node = course.node(context.place.distance + ahead);
        if node.corner == self.corner || !node.is_bend() || self.tactic != Tactic::Usual {
            return;
        }
        self.corner = node.corner;
        self.starts_at = odometer + ahead;
        self.inside = node.fastest_curvature.signum();
        if node.is_before_jump || car.progress.laps() < 0.05 {
            return;
        }

        let slowness = &race.setup().settings.difficulty.slowness;
        let erring = caution.map_or(0.0, |caution| {
            slowness.mistake_share * caution.clamp(0.0, CLUMSIEST_CAUTION)
                + slowness.skill_mistake_share * (1.0 - skill)
        });
        let is_fighting = |gap: Option<f32>| {
            gap.is_some_and(|gap| (car.entrant.vehicle.chassis.length_m()..speed * FIGHTING_S).contains(&gap))
        };
        let [to_next, from_last] = context.gaps();
        let [slip, daring]: [f32; 2] = self.random.random();
        self.tactic = if slip < erring * character.mistake_scale {
            Tactic::Overshoot
        } else if is_fighting(to_next) && daring < character.attack_share {
            Tactic::Attack
        } else if is_fighting(from_last) && daring < character.defence_share {
            Tactic::Defend
        } else {
            Tactic::Usual
        };
    }

    /// The line that it takes in place of its own.
    pub fn line(&self, context: &DriverContext) -> Option<Line> {
        match self.tactic {
            Tactic::Usual => None,
            Tactic::Attack | Tactic::Defend => Some(Line::toward(self.inside, INSIDE_WEIGHT)),
            Tactic::Overshoot => {
                (context.odometer > self.starts_at - context.speed).then(|| Line::toward(-self.inside, 0.9))
            }
        }
    }

    pub fn nerve(&self, context: &DriverContext, character: &Character, caution: f32) -> Nerve {
        let bolder = caution - ATTACK_BOLDNESS.min(caution.max(0.0));
        let caution = match self.tactic {
            // Any slower, and it would fall into the pit.
            _ if context.course.node(context.place.distance).is_before_jump => caution.min(0.2),
            Tactic::Attack => bolder,
            Tactic::Overshoot if context.odometer < self.starts_at => bolder,
            Tactic::Overshoot => caution + WIDE_CAUTION,
            Tactic::Usual | Tactic::Defend => caution,
        };
        let mut nerve = Nerve::new(context.driving, &context.race.setup().settings.difficulty.slowness, caution);
        // Only what caution has left of the car can be spent on a style.
        let style = character.late_braking * caution.clamp(0.0, 0.5);
        nerve.braking_share *= 1.0 + 0.5 * style;
        nerve.cornering_share *= 1.0 - 0.15 * style;
        nerve
    }

    pub fn is_lifting(&self, context: &DriverContext, nerve: Nerve) -> bool {
        let phase = (context.race.time() / LIFT_EVERY_S + self.lift_phase).fract() as f32;
        phase < nerve.lifting_share
            && context.speed > SCARY_MPS
            && !context.course.node(context.place.distance).is_before_jump
    }
}
