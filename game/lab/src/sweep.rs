//! What one of a vehicle's parameters does, and which of them matter most on a track.

use std::sync::Arc;

use glam::FloatExt;
use rayon::prelude::*;

use super::Bound;
use super::solo::SoloLap;
use hairpin_content::job::JobStatus;
use hairpin_race::sim::measure::Figures;
use hairpin_race::sim::{Setup, Vehicle};

pub const SWEEP_VALUES: usize = 9;
/// A parameter is moved this far up and down to see how much it matters.
const NUDGE_SHARE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepPoint {
    pub value: f32,
    /// The AI's flying lap. `None` if it could not keep the car under control.
    pub lap_s: Option<f32>,
    pub figures: Figures,
}

/// What drives a lap, from a seed.
type Driver = fn(&Setup, &Arc<Vehicle>, u64) -> SoloLap;

fn lap(driver: Driver, setup: &Setup, vehicle: Vehicle) -> Option<f32> {
    let lap = (!setup.track.is_endless()).then(|| driver(setup, &Arc::new(vehicle), 0))?;
    if lap.is_in_control { lap.seconds } else { None }
}

/// Measures the vehicle at even steps between the parameter's bounds. `None` if it was cancelled.
pub fn sweep(setup: &Setup, vehicle: &Vehicle, bound: &Bound, progress: &JobStatus) -> Option<Vec<SweepPoint>> {
    progress.expect(SWEEP_VALUES);
    let [low, _, high] = bound.span(vehicle);
    let measure = |step: usize| {
        if progress.is_cancelled() {
            return None;
        }
        let tried = bound.set(vehicle, low.lerp(high, step as f32 / (SWEEP_VALUES - 1) as f32));
        let point = SweepPoint {
            value: bound.value_in(&tried),
            figures: Figures::of(&tried),
            lap_s: lap(SoloLap::of, setup, tried),
        };
        progress.advance();
        Some(point)
    };
    (0..SWEEP_VALUES).into_par_iter().with_max_len(1).map(measure).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Influence {
    pub parameter: String,
    /// What a tenth more of it adds to the lap.
    pub seconds: f32,
}

/// The parameters that are not 0, with those that change the lap most first. `None` if it was cancelled.
pub fn influences(setup: &Setup, vehicle: &Vehicle, progress: &JobStatus) -> Option<Vec<Influence>> {
    let names: Vec<_> = Bound::names_for(vehicle.kind)
        .into_iter()
        .filter(|name| !name.starts_with("looks.") && !name.starts_with("sound."))
        .collect();
    influences_among(names, SoloLap::of, setup, vehicle, progress)
}

pub(super) fn influences_among(
    names: Vec<String>,
    driver: Driver,
    setup: &Setup,
    vehicle: &Vehicle,
    progress: &JobStatus,
) -> Option<Vec<Influence>> {
    progress.expect(names.len());
    let measure = |parameter: String| {
        progress.advance();
        if progress.is_cancelled() {
            return None;
        }
        let bound = Bound::whole(&parameter).ok()?;
        let present = Some(bound.value_in(vehicle)).filter(|value| *value != 0.0)?;
        let [less, more] = [-1.0, 1.0].map(|sign| bound.set(vehicle, present * (1.0 + sign * NUDGE_SHARE)));
        // Its range may have cut a nudge short.
        let nudges = (bound.value_in(&more) - bound.value_in(&less)) / (present * NUDGE_SHARE);
        let seconds = (lap(driver, setup, more)? - lap(driver, setup, less)?) / nudges;
        seconds.is_finite().then_some(Influence { parameter, seconds })
    };
    let mut found: Vec<_> = names.into_par_iter().with_max_len(1).filter_map(measure).collect();
    found.sort_by(|a, b| b.seconds.abs().total_cmp(&a.seconds.abs()));
    (!progress.is_cancelled()).then_some(found)
}
