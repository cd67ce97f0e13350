//! A time trial's medal times, from the AI's lap of the same track in the same car.

use std::sync::Arc;

use crate::job::Job;
use crate::project::modes::medals::{MedalTimes, Medals};
use hairpin_race::sim::{Setup, measure};

/// The AI laps beside the game, so that no frame waits for it.
#[derive(Default)]
pub struct TrialMedals {
    /// What the newest lap is driven with.
    basis: Option<Setup>,
    lapping: Job<Option<f32>>,
    ai_lap_s: Option<f32>,
    medals: Medals,
}

impl TrialMedals {
    /// Call now and then during a time trial.
    pub fn update(&mut self, setup: &Setup, medals: &Medals) {
        self.medals.clone_from(medals);
        let is_current = self.basis.as_ref().is_some_and(|basis| {
            basis.track == setup.track && basis.roster == setup.roster && basis.settings == setup.settings
        });
        if !is_current {
            let setup = self.basis.insert(setup.clone()).clone();
            self.lapping = Job::queue(move |_| measure::lap_time(&setup, Arc::clone(&setup.roster[0].vehicle)));
            self.ai_lap_s = None;
        }
        self.ai_lap_s = self.lapping.poll().unwrap_or(self.ai_lap_s);
    }

    /// `None` until the AI has lapped, or if it cannot.
    pub fn times(&self) -> Option<MedalTimes> {
        self.ai_lap_s.map(|seconds| self.medals.times(seconds))
    }
}
