//! Searches for the quickest lap. It keeps a plan for the next few seconds, tries changes to that from the saved
//! state, drives the first step of the best, and goes on from there.

use std::time::Instant;

use crate::job::JobStatus;
use hairpin_race::sim::vehicle::handling::DriftStart;
use hairpin_race::sim::{SavedSession, Setup};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::lap::{AiLap, LapLog, Timing};
use super::nudge::{Nudge, Pedals, Steering};
use super::rig::{Crew, Rig, STEP_S};

/// A plan is judged by where the car is this many steps on, or more for a long one.
const HORIZON_STEPS: usize = 15;
/// A m/s that the car has by then is worth as much as it would cover in this time.
const SPEED_WORTH_S: f32 = 0.5;
/// A plan that falls this far behind the best is given up.
const HOPELESS_M: f32 = 5.0;
/// The search begins this many steps before the line, to cross it at speed.
const RUN_UP_STEPS: usize = 20;
/// A plan is followed by at least this many steps of the AI's driving, which shows whether it ends in a wall.
const SETTLING_STEPS: usize = 8;
/// What losing all of the engine's power to a wall is worth, in metres.
const POWER_WORTH_M: f32 = 30.0;
/// A change must gain this much to be kept.
const LEAST_GAIN_M: f32 = 0.01;

/// How long a search may go on.
#[derive(Clone, Copy)]
pub enum Allowance {
    Until(Instant),
    /// So many tries at each step, which gives the same lap on any computer.
    Tries(usize),
}

/// Nudges that a probe found to gain time, from some metres into the lap.
pub struct Hint {
    pub from_m: f32,
    pub nudges: Vec<Nudge>,
}

/// A plan, and how well the car stood after each step of it, in metres.
struct Trial {
    plan: Vec<Nudge>,
    worth: Vec<f32>,
}

impl Trial {
    /// Drives a plan for some steps. It gives up once that is far behind a rival, or is plainly the same drive.
    fn drive(rig: &mut Rig, from: &SavedSession, plan: &[Nudge], steps: usize, rival: Option<&Self>) -> Self {
        rig.restore(from);
        let timing = Timing::of(rig.race().setup());
        let last_change = rival.map_or(0, |rival| {
            let differs = |step: &usize| plan.get(*step) != rival.plan.get(*step);
            (0..plan.len().max(rival.plan.len())).rfind(differs).unwrap_or(0)
        });
        let mut worth = Vec::with_capacity(steps);
        for step in 0..steps {
            rig.step(plan.get(step).copied().unwrap_or(Nudge::NONE), |_, _| {});
            let car = rig.car();
            if let Some(finish) = car.progress.lap_start(timing.lap + 1) {
                // Nothing counts beyond the line, so the time that is left is driven at a speed that no car has.
                let left_s = (steps - step - 1) as f32 * STEP_S + (rig.race().time() - finish) as f32;
                worth.resize(steps, timing.laps(timing.lap_m) as f32 * timing.lap_m + 100.0 + 100.0 * left_s);
                break;
            }
            let speed = car.state.motion.velocity.length().copysign(car.speed());
            let now = rig.metres() + SPEED_WORTH_S * speed - POWER_WORTH_M * car.handling.moves.power_loss;
            worth.push(now);
            let behind = rival.filter(|_| step >= last_change).map(|rival| rival.worth[step] - now);
            if behind.is_some_and(|behind| behind > HOPELESS_M || behind == 0.0) {
                worth.resize(steps, f32::MIN);
                break;
            }
        }
        Self { plan: plan.into(), worth }
    }

    fn score(&self) -> f32 {
        self.worth[self.worth.len() - 1]
    }

    /// Takes the best of some plans, if it is better than this one.
    fn challenge(&mut self, crew: &mut Crew, from: &SavedSession, plans: &[Vec<Nudge>]) {
        let trials = crew.map(plans, |rig, plan| Self::drive(rig, from, plan, self.worth.len(), Some(self)));
        let best = trials.into_iter().max_by(|a, b| a.score().total_cmp(&b.score()));
        if let Some(best) = best.filter(|best| best.score() > self.score() + LEAST_GAIN_M) {
            *self = best;
        }
    }
}

/// A plan with one thing changed about a few of its steps.
fn varied(plan: &[Nudge], can_drift: bool, random: &mut Pcg32) -> Vec<Nudge> {
    let first = if random.random_bool(0.6) { 0 } else { random.random_range(1..5) };
    let end = first + random.random_range(1..=4);
    let mut plan = plan.to_vec();
    plan.resize(plan.len().max(end), Nudge::NONE);
    let side = if random.random() { 1.0 } else { -1.0 };
    let more = side * *[0.1, 0.25, 0.5, 1.0].choose(random).unwrap_or(&0.0);
    let (kind, is_flat_out) = (random.random_range(0..20), random.random_bool(0.5));
    for nudge in &mut plan[first..end] {
        match kind {
            0..4 => nudge.pedals = Pedals::Held(1.0),
            4 => nudge.pedals = Pedals::Held(-1.0),
            5 => nudge.pedals = Pedals::Held(0.0),
            6..9 => nudge.air_brake = Some(true),
            9..11 => nudge.air_brake = Some(false),
            11..13 => (nudge.air_brake, nudge.steering) = (Some(true), Steering::Added(more)),
            13 if can_drift => nudge.handbrake = true,
            _ => nudge.steering = Steering::Added(more),
        }
        if kind > 5 && is_flat_out {
            nudge.pedals = Pedals::Held(1.0);
        }
    }
    plan
}

/// The quickest lap that it finds. `None` if it was cancelled.
pub fn quickest(
    setup: &Setup,
    ai: &AiLap,
    hints: &[Hint],
    allowance: Allowance,
    crew: &mut Crew,
    progress: &JobStatus,
) -> Option<LapLog> {
    let mut rig = Rig::new(setup, &ai.orders);
    let (mut log, mut plan, mut random) = (LapLog::new(rig.race()), Vec::new(), Pcg32::seed_from_u64(setup.seed));
    let can_drift = setup.roster[0].vehicle.drift.starts_with == DriftStart::Handbrake;
    let [first, last] = [ai.step_at(0.0).saturating_sub(RUN_UP_STEPS), ai.step_at(setup.track.lap_length)];
    (0..first).for_each(|_| log.step(&mut rig, Nudge::NONE));
    progress.expect(last - first);
    let (mut hinted_to, mut counted_to) = (f32::MIN, first);
    while log.seconds().is_none() && !rig.session.is_done() {
        if progress.is_cancelled() {
            return None;
        }
        let (from, metres, started) = (rig.session.save(), log.timing.metres(rig.race()), Instant::now());
        let due_to = metres + rig.car().speed() * STEP_S / 2.0;
        let due = hints.iter().filter(|hint| hint.from_m > hinted_to && hint.from_m <= due_to);
        let hinted: Vec<_> = due.map(|hint| hint.nudges.clone()).collect();
        hinted_to = hinted_to.max(due_to);
        let longest = hinted.iter().chain([&plan]).map(Vec::len).max().unwrap_or(0);
        let steps = HORIZON_STEPS.max(longest + SETTLING_STEPS);
        let mut best = crew.map(&[plan], |rig, plan| Trial::drive(rig, &from, plan, steps, None)).remove(0);
        best.challenge(crew, &from, &hinted);

        let reached = ai.step_at(metres).clamp(counted_to, last);
        let may_try = |tried: usize| match allowance {
            Allowance::Tries(tries) => tried < tries,
            Allowance::Until(end) => {
                started.elapsed() < end.saturating_duration_since(started) / (last - reached + 1) as u32
            }
        };
        let mut tried = 0;
        while rig.race().has_started() && may_try(tried) {
            let plans: Vec<_> = (0..crew.size()).map(|_| varied(&best.plan, can_drift, &mut random)).collect();
            best.challenge(crew, &from, &plans);
            tried += plans.len();
        }
        plan = best.plan;
        log.step(&mut rig, if plan.is_empty() { Nudge::NONE } else { plan.remove(0) });
        (counted_to..reached).for_each(|_| progress.advance());
        counted_to = reached;
    }
    Some(log)
}
