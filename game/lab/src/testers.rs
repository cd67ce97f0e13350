//! The three drivers that a vehicle's pace is measured with, since a car that suits one may not suit another.

use std::sync::Arc;

use hairpin_content::job::JobStatus;
use hairpin_content::limit;
use hairpin_race::sim::person::{Input, Limits, Person};
use hairpin_race::sim::{Setup, Vehicle};
use rayon::prelude::*;

use super::solo::{SoloLap, is_drivable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tester {
    Model,
    Ai,
    Limit,
}

impl Tester {
    pub const ALL: [Self; 3] = [Self::Model, Self::Ai, Self::Limit];

    pub fn name(self) -> &'static str {
        ["the average model", "the AI", "the limit"][self as usize]
    }
}

/// The tracks that vehicles are timed on.
#[derive(Clone, Copy)]
pub struct Proving<'a> {
    pub setups: &'a [Setup],
    /// The average model player.
    pub average: &'a Limits,
    pub seed: u64,
    pub progress: &'a JobStatus,
}

impl Proving<'_> {
    /// The mean of at least `runs` laps, taking the tracks in turn. `None` if the driver was out of control.
    fn mean(&self, runs: usize, lap: impl Fn(&Setup, u64) -> SoloLap + Sync) -> Option<f32> {
        let tracks = self.setups.len();
        let run = |index: usize| {
            let seed = self.seed.wrapping_add((index / tracks) as u64);
            (!self.progress.is_cancelled()).then(|| lap(&self.setups[index % tracks], seed))
        };
        let laps: Vec<_> =
            (0..runs.next_multiple_of(tracks)).into_par_iter().with_max_len(1).map(run).collect::<Option<_>>()?;
        // A lap that cannot be done counts as very slow.
        let seconds = laps.iter().map(|lap| lap.seconds.unwrap_or(9999.0)).sum::<f32>();
        is_drivable(&laps).then(|| seconds / laps.len() as f32)
    }

    fn model_pace(&self, runs: usize, vehicle: &Arc<Vehicle>) -> Option<f32> {
        self.mean(runs, |setup, seed| {
            SoloLap::by_person(setup, vehicle, seed, Person::new(self.average, Input::Stick, seed))
        })
    }

    /// From enough laps to tell whether the model can drive a vehicle at all.
    pub(super) fn brief_model_pace(&self, vehicle: &Arc<Vehicle>) -> Option<f32> {
        self.model_pace(9, vehicle)
    }

    /// A vehicle's mean flying lap. `None` if this driver cannot drive it, or it was cancelled.
    pub fn pace(&self, tester: Tester, vehicle: &Vehicle) -> Option<f32> {
        let vehicle = &Arc::new(vehicle.clone());
        match tester {
            // Its laps vary by a percent or two, so it takes many.
            Tester::Model => self.model_pace(24, vehicle),
            Tester::Ai => self.mean(2, |setup, seed| SoloLap::of(setup, vehicle, seed)),
            Tester::Limit => self.mean(1, |setup, _| {
                let seconds = limit::brief_lap(setup, vehicle, self.progress);
                SoloLap { seconds, is_in_control: seconds.is_some() }
            }),
        }
    }

    /// As [`pace`](Self::pace), with the quickest AI standing in for the limit, which takes far longer to find.
    pub fn rough_pace(&self, tester: Tester, vehicle: &Vehicle) -> Option<f32> {
        match tester {
            Tester::Limit => self.mean(4, |setup, seed| SoloLap::daring(setup, &Arc::new(vehicle.clone()), seed)),
            _ => self.pace(tester, vehicle),
        }
    }

    /// Its pace for each of the testers. It makes one step of progress.
    pub fn paces(&self, vehicle: &Vehicle) -> [Option<f32>; 3] {
        let paces = Tester::ALL.map(|tester| self.pace(tester, vehicle));
        self.progress.advance();
        paces
    }
}
