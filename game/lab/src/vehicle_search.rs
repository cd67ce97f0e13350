//! Searches vehicles' parameters, within bounds, so that each class laps alike for three drivers.

use glam::Vec3;
use hairpin_content::job::JobStatus;
use hairpin_content::project::vehicle_file;
use hairpin_race::sim::Vehicle;
use hairpin_tuning::Tunable;
use rayon::prelude::*;

use super::solo::median;
use super::testers::{Proving, Tester};
use super::tuning::{Aim, Tuned, tune};
use super::{Bound, Change, Check, Plan, Proposal, UNSEEN_SEEDS};

/// The model's laps and the limit's scatter more than the AI's, so their margins are this many times as wide.
const SCATTER_SCALE: f32 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct VehicleGoal {
    /// With none, it picks for each vehicle those that matter most.
    pub bounds: Vec<Bound>,
    /// The vehicles that may change. With none named, any may.
    pub only: Vec<String>,
    /// The most that a class's slowest may be slower than its fastest for the AI, as a share.
    pub margin: f32,
}

impl VehicleGoal {
    fn margin_for(&self, tester: Tester) -> f32 {
        self.margin * if tester == Tester::Ai { 1.0 } else { SCATTER_SCALE }
    }
}

/// Each vehicle's mean lap for each tester, if that can drive it.
type Paces = [[Option<f32>; 3]];

struct Search<'a> {
    plan: &'a Plan,
    goal: &'a VehicleGoal,
}

impl Search<'_> {
    fn is_wanted(&self, index: usize) -> bool {
        self.goal.only.is_empty() || self.goal.only.contains(&self.plan.vehicles[index].0)
    }

    /// Less power would bring a car that the AI spins nearer to its class, and tell the designer nothing.
    fn may_change(&self, paces: &Paces, index: usize) -> bool {
        self.is_wanted(index) && paces[index][Tester::Ai as usize].is_some()
    }

    /// The vehicles of one's class that the AI and this tester can drive, with their laps.
    fn class_of(&self, paces: &Paces, index: usize, tester: Tester) -> Vec<(usize, f32)> {
        let division = |index: usize| self.plan.vehicles[index].1.division();
        let counts =
            |other: &usize| division(*other) == division(index) && paces[*other][Tester::Ai as usize].is_some();
        (0..paces.len()).filter(counts).filter_map(|other| Some((other, paces[other][tester as usize]?))).collect()
    }

    fn aim(&self, paces: &Paces, index: usize) -> Aim {
        let mut aim = Aim { errors: Vec3::ZERO, margins: Vec3::INFINITY };
        for tester in Tester::ALL {
            let Some(own) = paces[index][tester as usize] else { continue };
            // The vehicles that must stay as they are set the pace, if there are any.
            let (free, fixed): (Vec<_>, _) =
                self.class_of(paces, index, tester).into_iter().partition(|(other, _)| self.is_wanted(*other));
            let setting = if fixed.is_empty() { free } else { fixed };
            aim.errors[tester as usize] = (own / median(setting.into_iter().map(|(_, pace)| pace).collect())).ln();
            aim.margins[tester as usize] = self.goal.margin_for(tester);
        }
        aim
    }

    /// The widest gap between a vehicle and one of its class, as a share.
    fn gap(&self, paces: &Paces, index: usize, tester: Tester) -> f32 {
        let Some(own) = paces[index][tester as usize] else { return 0.0 };
        let gaps =
            self.class_of(paces, index, tester).into_iter().map(|(_, other)| (own / other).max(other / own) - 1.0);
        gaps.fold(0.0, f32::max)
    }

    fn verdict(&self, paces: &Paces, tuned: &[Option<Tuned>]) -> (bool, String) {
        let changeable = || (0..paces.len()).filter(|index| tuned[*index].is_some());
        let widest =
            Tester::ALL.map(|tester| changeable().map(|index| self.gap(paces, index, tester)).fold(0.0, f32::max));
        let gaps = Tester::ALL.map(|tester| {
            let [gap, margin] = [widest[tester as usize], self.goal.margin_for(tester)].map(|share| 100.0 * share);
            format!("{gap:.2}% for {}, against a margin of {margin:.2}%", tester.name())
        });
        let gaps = format!("the widest gap within a class is {}", gaps.join("; "));
        let undrivable = |tester: Tester| {
            let those =
                (0..paces.len()).filter(|index| self.is_wanted(*index) && paces[*index][tester as usize].is_none());
            those.map(|index| self.plan.vehicles[index].0.as_str()).collect::<Vec<_>>().join(", ")
        };
        let is_within = Tester::ALL.iter().all(|tester| widest[*tester as usize] <= self.goal.margin_for(*tester));
        let [for_model, for_ai] = [Tester::Model, Tester::Ai].map(undrivable);
        let mut verdict = if !for_ai.is_empty() {
            format!(
                "The AI cannot drive {for_ai}: it spins, crashes or does not finish. Such laps say nothing of a car's pace, \
                 so no change is proposed to it. Among the rest, {gaps}."
            )
        } else if is_within {
            format!("The target is met: {gaps}.")
        } else {
            format!("The target cannot be reached within these bounds: {gaps}.")
        };
        if !for_model.is_empty() {
            verdict += &format!("\nThe average model cannot drive {for_model}, so it gives no figure for that.");
        }
        for (index, tuned) in tuned.iter().enumerate().filter_map(|(index, tuned)| Some((index, tuned.as_ref()?))) {
            let Aim { errors, margins } = self.aim(paces, index);
            let worst = Tester::ALL[(errors / margins).abs().max_position()];
            let (error, is_apart) =
                (errors[worst as usize], self.gap(paces, index, worst) > self.goal.margin_for(worst));
            if is_apart && error.abs() > self.goal.margin_for(worst) / 2.0 {
                let (id, side) = (&self.plan.vehicles[index].0, if error > 0.0 { "slow" } else { "quick" });
                verdict += &format!(
                    "\nThe {id} is {:.1}% too {side} for {}: {}.",
                    100.0 * error.abs(),
                    worst.name(),
                    tuned.obstacle
                );
            }
        }
        (is_within && for_ai.is_empty(), verdict)
    }
}

fn changes(id: &str, from: &Vehicle, to: &Vehicle) -> Vec<Change> {
    let (names, [from, to]) = (Bound::names_for(from.kind), [from, to].map(Tunable::to_value));
    let change = |name: &String| {
        let field = format!("/{}", name.replace('.', "/"));
        let (from, to) = (from.pointer(&field)?.clone(), to.pointer(&field)?.clone());
        (from != to).then(|| Change { file: vehicle_file(id), field, from, to })
    };
    names.iter().filter_map(change).collect()
}

/// `None` if it was cancelled.
pub fn balance_vehicles(plan: &Plan, goal: &VehicleGoal, progress: &JobStatus) -> Option<Proposal> {
    // Only its classmates have a bearing on a vehicle.
    let is_wanted = |(id, _): &&(String, _)| goal.only.is_empty() || goal.only.contains(id);
    let divisions: Vec<_> = plan.vehicles.iter().filter(is_wanted).map(|(_, vehicle)| vehicle.division()).collect();
    let mut plan = plan.clone();
    plan.vehicles.retain(|(_, vehicle)| divisions.contains(&vehicle.division()));
    let (search, proving) = (Search { plan: &plan, goal }, plan.proving(progress));

    progress.expect(3 * plan.vehicles.len());
    let seen: Vec<_> = plan.vehicles.par_iter().map(|(_, vehicle)| proving.paces(vehicle)).collect();
    let tune = |(index, (_, vehicle)): (usize, &(String, std::sync::Arc<Vehicle>))| {
        search.may_change(&seen, index).then(|| tune(&proving, vehicle, &goal.bounds, &search.aim(&seen, index)))
    };
    let tuned: Vec<_> = plan.vehicles.par_iter().with_max_len(1).enumerate().map(tune).collect();

    let unseen = Proving { seed: plan.seed.wrapping_add(UNSEEN_SEEDS), ..proving };
    let check = |(index, (_, vehicle)): (usize, &(String, std::sync::Arc<Vehicle>))| {
        // The limit has no seed, and the search went by the quickest AI in its place.
        let before = [unseen.pace(Tester::Model, vehicle), unseen.pace(Tester::Ai, vehicle), seen[index][2]];
        let changed = tuned[index].as_ref().filter(|tuned| tuned.vehicle != **vehicle);
        progress.advance();
        (before, changed.map_or(before, |tuned| unseen.paces(&tuned.vehicle)))
    };
    let (before, after): (Vec<_>, Vec<_>) = plan.vehicles.par_iter().enumerate().map(check).unzip();
    if progress.is_cancelled() {
        return None;
    }

    let (reached, verdict) = search.verdict(&after, &tuned);
    let mut proposal = Proposal { changes: Vec::new(), checks: Vec::new(), reached, verdict };
    for (index, (id, vehicle)) in plan.vehicles.iter().enumerate() {
        proposal.changes.extend(tuned[index].iter().flat_map(|tuned| changes(id, vehicle, &tuned.vehicle)));
        for tester in Tester::ALL {
            let Some((before, after)) = before[index][tester as usize].zip(after[index][tester as usize]) else {
                continue;
            };
            let name = format!("{id} ({}), mean lap in seconds by {}", vehicle.division(), tester.name());
            proposal.checks.push(Check { name, before, after });
        }
    }
    Some(proposal)
}
