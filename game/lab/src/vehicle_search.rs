//! Searches chosen parameters, within bounds, so that each class's vehicles lap alike.

use std::collections::HashSet;
use std::sync::Arc;

use glam::FloatExt;
use hairpin_tuning::{Field, Kind, Tunable, closest, number};
use rayon::prelude::*;

use super::solo::{SoloLap, is_drivable, median};
use super::{Change, Check, Plan, Proposal, UNSEEN_SEEDS};
use hairpin_content::job::JobStatus;
use hairpin_content::project::vehicle_file;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::vehicle::kinds::VehicleKind;

const HALVINGS: usize = 8;
/// Each lap time is the mean over this many seeds.
const SEEDS: usize = 2;

/// A parameter that the search may change, and how far.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pointer: String,
    /// `None` is from half to double its present value.
    range: Option<[f32; 2]>,
    declared: [f32; 2],
}

fn parameters(kind: VehicleKind) -> Vec<(String, &'static Field)> {
    Vehicle::kind().leaves_of(&serde_json::json!({ "kind": kind }))
}

#[derive(Debug, thiserror::Error)]
pub enum BoundError {
    #[error("{name} is not a vehicle's number; did you mean {hint}?")]
    Unknown { name: String, hint: String },
    #[error("the bounds of {name} must be in order, and within {min} to {max}")]
    OutOfRange { name: String, min: f64, max: f64 },
}

impl Bound {
    /// The names of the parameters that can be searched for some kind of vehicle, such as `engine.peak_torque_nm`.
    pub fn names() -> Vec<String> {
        let mut names: Vec<_> = VehicleKind::ALL.iter().flat_map(|kind| Self::names_for(*kind)).collect();
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    pub fn names_for(kind: VehicleKind) -> Vec<String> {
        let numbers = parameters(kind).into_iter().filter(|(_, field)| matches!(field.kind, Kind::Number { .. }));
        numbers.map(|(pointer, _)| pointer[1..].replace('/', ".")).collect()
    }

    pub fn new(name: &str, range: Option<[f32; 2]>) -> Result<Self, BoundError> {
        let pointer = format!("/{}", name.replace('.', "/"));
        let mut all = VehicleKind::ALL.iter().flat_map(|kind| parameters(*kind));
        let kind = all.find(|(known, _)| *known == pointer).map(|(_, field)| &field.kind);
        let Some(&Kind::Number { min, max }) = kind else {
            let names = Self::names();
            let hint = closest(name, names.iter().map(String::as_str)).unwrap_or("engine.peak_torque_nm");
            return Err(BoundError::Unknown { name: name.into(), hint: hint.into() });
        };
        let declared = [min as f32, max as f32];
        if range.is_some_and(|[low, high]| !(declared[0] <= low && low <= high && high <= declared[1])) {
            return Err(BoundError::OutOfRange { name: name.into(), min, max });
        }
        Ok(Self { pointer, range, declared })
    }

    /// One that may go anywhere in its declared range.
    pub fn whole(name: &str) -> Result<Self, BoundError> {
        Self::new(name, None).map(|bound| Self { range: Some(bound.declared), ..bound })
    }

    pub fn value_in(&self, vehicle: &Vehicle) -> f32 {
        vehicle.to_value().pointer(&self.pointer).and_then(|value| value.as_f64()).unwrap_or_default() as f32
    }

    /// The lowest value, the present one brought within the bounds, and the highest.
    pub(super) fn span(&self, vehicle: &Vehicle) -> [f32; 3] {
        let present = self.value_in(vehicle);
        let [half, double] = [0.5, 2.0].map(|scale| (present * scale).clamp(self.declared[0], self.declared[1]));
        let [low, high] = self.range.unwrap_or([half.min(double), half.max(double)]);
        [low, present.clamp(low, high), high]
    }

    pub fn set(&self, vehicle: &Vehicle, to: f32) -> Vehicle {
        let ([low, _, high], mut value) = (self.span(vehicle), vehicle.to_value());
        let short = format!("{to:.2e}").parse().unwrap_or(to).clamp(low, high);
        if let Some(slot) = value.pointer_mut(&self.pointer) {
            *slot = number(short);
        }
        Vehicle::from_value(&value)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct VehicleGoal {
    pub bounds: Vec<Bound>,
    /// The vehicles that may change. With none named, any may.
    pub only: Vec<String>,
    /// The most that a class's slowest may be slower than its fastest, as a share.
    pub margin: f32,
}

struct Search<'a> {
    plan: &'a Plan,
    goal: &'a VehicleGoal,
    progress: &'a JobStatus,
}

/// A lap that cannot be done counts as very slow.
fn mean_seconds(laps: &[SoloLap]) -> f32 {
    laps.iter().map(|lap| lap.seconds.unwrap_or(9999.0)).sum::<f32>() / laps.len() as f32
}

impl Search<'_> {
    /// Some laps of each of the plan's tracks.
    fn laps(&self, vehicle: &Vehicle, seed: u64) -> Option<Vec<SoloLap>> {
        let vehicle = Arc::new(vehicle.clone());
        let lap = |index: usize| {
            let (setup, seed) = (&self.plan.setups[index / SEEDS], seed.wrapping_add((index % SEEDS) as u64));
            (!self.progress.is_cancelled()).then(|| SoloLap::of(setup, &vehicle, seed))
        };
        let laps = (0..self.plan.setups.len() * SEEDS).into_par_iter().map(lap).collect();
        self.progress.advance();
        laps
    }

    fn pace(&self, vehicle: &Vehicle, seed: u64) -> Option<f32> {
        Some(mean_seconds(&self.laps(vehicle, seed)?))
    }

    fn paces(&self, vehicles: &[Vehicle], seed: u64) -> Option<Vec<f32>> {
        vehicles.par_iter().map(|vehicle| self.pace(vehicle, seed)).collect()
    }

    /// Moves every parameter the same share of the way toward whichever of its bounds brings the pace to `target`.
    fn tune(&self, vehicle: &Vehicle, pace: f32, target: f32) -> Option<Vehicle> {
        self.progress.expect(2 * self.goal.bounds.len() + HALVINGS);
        let mut ends = Vec::new();
        for bound in self.goal.bounds.iter().filter(|bound| vehicle.to_value().pointer(&bound.pointer).is_some()) {
            let [low, present, high] = bound.span(vehicle);
            let [at_low, at_high] = [low, high].map(|end| self.pace(&bound.set(vehicle, end), self.plan.seed));
            ends.push((bound, present, if (at_high? > at_low?) == (target > pace) { high } else { low }));
        }
        let mut near = 0.0;
        let mut far = 1.0;
        let mut best = ((pace - target).abs(), vehicle.clone());
        for round in 0..HALVINGS {
            let share = if round == 0 { 1.0 } else { f32::midpoint(near, far) };
            let tried = ends
                .iter()
                .fold(vehicle.clone(), |tried, (bound, present, end)| bound.set(&tried, present.lerp(*end, share)));
            let error = self.pace(&tried, self.plan.seed)? - target;
            if (error > 0.0) == (pace > target) {
                near = share
            } else {
                far = share
            }
            best = if error.abs() < best.0 { (error.abs(), tried) } else { best };
        }
        Some(best.1)
    }
}

/// `None` if it was cancelled.
pub fn balance_vehicles(plan: &Plan, goal: &VehicleGoal, progress: &JobStatus) -> Option<Proposal> {
    progress.expect(3 * plan.vehicles.len());
    let search = Search { plan, goal, progress };
    let present: Vec<_> = plan.vehicles.iter().map(|(_, vehicle)| Vehicle::clone(vehicle)).collect();
    let laps: Vec<_> = present.par_iter().map(|vehicle| search.laps(vehicle, plan.seed)).collect::<Option<_>>()?;
    let paces: Vec<_> = laps.iter().map(|laps| mean_seconds(laps)).collect();
    let is_wanted = |index: usize| goal.only.is_empty() || goal.only.contains(&plan.vehicles[index].0);
    // Less power would bring a car that the AI spins nearer to its class, and tell the designer nothing.
    let may_change = |index: usize| is_wanted(index) && is_drivable(&laps[index]);
    let classmates = |index: usize| {
        let is_classmate =
            |other: &usize| present[*other].division() == present[index].division() && is_drivable(&laps[*other]);
        (0..present.len()).filter(is_classmate).collect::<Vec<_>>()
    };
    let tune = |index: usize| {
        // The vehicles that must stay as they are set the pace, if there are any.
        let fixed: Vec<_> = classmates(index).into_iter().filter(|other| !may_change(*other)).collect();
        let target = median(
            if fixed.is_empty() { classmates(index) } else { fixed }.into_iter().map(|other| paces[other]).collect(),
        );
        let is_near = (paces[index] / target - 1.0).abs() <= goal.margin * 0.35;
        if is_near || !may_change(index) {
            Some(present[index].clone())
        } else {
            search.tune(&present[index], paces[index], target)
        }
    };
    let tuned: Vec<_> = (0..present.len()).into_par_iter().with_max_len(1).map(tune).collect::<Option<_>>()?;

    let unseen = plan.seed.wrapping_add(UNSEEN_SEEDS);
    let before = search.paces(&present, unseen)?;
    let after = search.paces(&tuned, unseen)?;
    let (mut changes, mut checks, mut widest) = (Vec::new(), Vec::new(), 0.0_f32);
    for (index, (id, _)) in plan.vehicles.iter().enumerate() {
        let [from, to] = [&present, &tuned].map(|vehicles| vehicles[index].to_value());
        for field in
            goal.bounds.iter().map(|bound| &bound.pointer).filter(|field| from.pointer(field) != to.pointer(field))
        {
            let [from, to] = [&from, &to].map(|value| value.pointer(field).cloned().unwrap_or_default());
            changes.push(Change { file: vehicle_file(id), field: field.clone(), from, to });
        }
        checks.push(Check {
            name: format!("{id} ({}), mean lap in seconds", present[index].division()),
            before: before[index],
            after: after[index],
        });
        if may_change(index) {
            widest = classmates(index)
                .into_iter()
                .map(|other| (after[index] / after[other]).max(after[other] / after[index]) - 1.0)
                .fold(widest, f32::max);
        }
    }
    let undrivable: Vec<_> = (0..present.len())
        .filter(|index| is_wanted(*index) && !is_drivable(&laps[*index]))
        .map(|index| plan.vehicles[index].0.as_str())
        .collect();
    let reached = widest <= goal.margin && undrivable.is_empty();
    let gap = format!(
        "the widest gap within a class is {:.2}%, against a margin of {:.2}%",
        widest * 100.0,
        goal.margin * 100.0
    );
    Some(Proposal {
        changes,
        checks,
        reached,
        verdict: if reached {
            format!("The target is met: {gap}.")
        } else if !undrivable.is_empty() {
            format!(
                "The AI cannot drive {}: it spins, crashes or does not finish. Such laps say nothing of a car's pace, \
                 so no change is proposed to it. Among the rest, {gap}.",
                undrivable.join(", ")
            )
        } else {
            format!("The target cannot be reached within these bounds: {gap}.")
        },
    })
}
