//! What the cases add up to, at each corner and in all.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Case, WhatIf};
use crate::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    FewerCrashes,
    MoreCrashes,
    NoClearChange,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tally {
    /// Those in the replays, and how many of them happen again with no edit. The rest count for nothing.
    pub recorded_crashes: usize,
    pub crashes: usize,
    pub avoided: usize,
    pub avoided_fraction: Estimate,
    /// The clean passes that were run again, and how many of them now end in a crash.
    pub clean_passes: usize,
    pub new: usize,
    pub new_fraction: Estimate,
    /// How many more crashes the replays would have had, counting the clean passes that were not run again.
    pub change: Estimate,
    pub verdict: Verdict,
}

impl Tally {
    fn of(cases: &[&Case]) -> Self {
        let count = |is_so: fn(&Case) -> bool| cases.iter().filter(|case| is_so(case)).count();
        let (crashes, avoided, new) = (count(Case::came_back), count(Case::is_avoided), count(Case::is_new));
        let clean_passes = count(|case| !case.was_crash && !case.crashes_without_edits);
        // As in McNemar's test, only the cases that the edits changed say anything.
        let changes = cases.iter().map(|case| case.weight * (f32::from(case.is_new()) - f32::from(case.is_avoided())));
        let (mean, variance) =
            changes.fold((0.0, 0.0), |(sum, squares), change| (sum + change, squares + change * change));
        let margin = 1.96 * f32::sqrt(variance);
        Self {
            recorded_crashes: count(|case| case.was_crash),
            crashes,
            avoided,
            avoided_fraction: Estimate::proportion(avoided, crashes),
            clean_passes,
            new,
            new_fraction: Estimate::proportion(new, clean_passes),
            change: Estimate { mean, low: Some(mean - margin), high: Some(mean + margin) },
            verdict: match () {
                () if mean < -margin => Verdict::FewerCrashes,
                () if mean > margin => Verdict::MoreCrashes,
                () => Verdict::NoClearChange,
            },
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { crashes, avoided, clean_passes, new, .. } = self;
        let interval = |share: Estimate| {
            let [low, high] = [share.low, share.high].map(|end| 100.0 * end.unwrap_or(0.0));
            format!("({low:.0} to {high:.0}%)")
        };
        write!(f, "{avoided} of {crashes} crashes avoided")?;
        if *crashes > 0 {
            write!(f, " {}", interval(self.avoided_fraction))?;
        }
        write!(f, ", {new} new {} in {clean_passes} clean passes", if *new == 1 { "one" } else { "ones" })?;
        if *new > 0 {
            write!(f, " {}", interval(self.new_fraction))?;
        }
        Ok(())
    }
}

impl WhatIf {
    pub fn total(&self) -> Tally {
        Tally::of(&self.cases.iter().collect::<Vec<_>>())
    }

    /// Each track's corners that had a crash or have one now, with their numbers.
    pub fn corners(&self) -> Vec<(&str, usize, Tally)> {
        let mut corners: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for case in &self.cases {
            corners.entry((case.track.as_str(), case.corner)).or_default().push(case);
        }
        let tallies = corners.into_iter().map(|((track, corner), cases)| (track, corner, Tally::of(&cases)));
        tallies.filter(|(_, _, tally)| tally.crashes + tally.new > 0).collect()
    }

    /// The answer, in a few sentences.
    pub fn conclusion(&self) -> String {
        let total = self.total();
        let verdict = match total.verdict {
            Verdict::FewerCrashes => "With the edits there are fewer crashes",
            Verdict::MoreCrashes => "With the edits there are more crashes",
            Verdict::NoClearChange => "The edits make no clear difference",
        };
        let [mean, low, high] =
            [Some(total.change.mean), total.change.low, total.change.high].map(|end| end.unwrap_or(0.0));
        let lost = match total.recorded_crashes - total.crashes {
            0 => String::new(),
            lost => format!(
                " {lost} of the {} recorded crashes did not come back without the edits, and are left out.",
                total.recorded_crashes
            ),
        };
        format!("In all: {total}. {verdict}: {mean:+.0} ({low:+.0} to {high:+.0}) over these races.{lost}")
    }
}

impl fmt::Display for WhatIf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (track, corner, tally) in self.corners() {
            writeln!(f, "{track}, corner {corner}: {tally}")?;
        }
        write!(f, "{} In brackets are 95% intervals.", self.conclusion())
    }
}
