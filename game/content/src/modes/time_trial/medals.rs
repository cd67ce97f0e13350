//! A time trial's medal times, from the AI's lap and the limit, on the same track in the same car.

use std::sync::Arc;

use crate::job::Job;
use crate::limit;
use crate::project::modes::TrialRules;
use crate::project::modes::medals::MedalTimes;
use hairpin_race::sim::{Setup, measure};

/// The laps are driven beside the game, so that no frame waits for them.
#[derive(Default)]
pub struct TrialMedals {
    /// What the newest laps are driven with.
    basis: Option<Setup>,
    lapping: Job<Option<f32>>,
    searching: Job<Option<f32>>,
    ai_lap_s: Option<f32>,
    limit_lap_s: Option<f32>,
    rules: TrialRules,
}

impl TrialMedals {
    /// Call now and then during a time trial.
    pub fn update(&mut self, setup: &Setup, rules: &TrialRules) {
        self.rules.clone_from(rules);
        let is_current = self.basis.as_ref().is_some_and(|basis| {
            basis.track == setup.track && basis.roster == setup.roster && basis.settings == setup.settings
        });
        if !is_current {
            let [for_ai, for_limit] = [setup.clone(), setup.clone()];
            *self = Self {
                basis: Some(setup.clone()),
                lapping: Job::queue(move |_| measure::lap_time(&for_ai, Arc::clone(&for_ai.roster[0].vehicle))),
                searching: Job::queue(move |progress| {
                    limit::brief_lap(&for_limit, &for_limit.roster[0].vehicle, progress)
                }),
                rules: rules.clone(),
                ..Self::default()
            };
        }
        self.ai_lap_s = self.lapping.poll().unwrap_or(self.ai_lap_s);
        self.limit_lap_s = self.searching.poll().unwrap_or(self.limit_lap_s);
    }

    /// `None` until the AI has lapped, or if it cannot. Platinum comes a few seconds later.
    pub fn times(&self) -> Option<MedalTimes> {
        let platinum_s = self.limit_lap_s.unwrap_or(0.0) * self.rules.platinum_scale;
        self.ai_lap_s.map(|seconds| self.rules.medals.times(seconds).with_platinum(platinum_s))
    }
}
