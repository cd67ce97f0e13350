//! A playtest's results, as text and as JSON.

use std::fmt;
use std::path::Path;

use hairpin_lab::{Difference, ItemStudy, Outcome, Plan, Summary, VehicleTable};
use hairpin_race::sim::Setup;
use hairpin_race::sim::settings::MAX_LAPS;
use serde_json::{Map, Value, json};

pub struct Findings<'a> {
    pub data: &'a Path,
    /// Each of the plan's tracks, as it was named on the command line.
    pub tracks: &'a [String],
    pub plan: &'a Plan,
    pub summary: Summary,
    pub vehicles: VehicleTable,
    pub differences: Option<Vec<Difference>>,
    pub items: Option<ItemStudy>,
    pub rules: &'a crate::rules::Rules,
    /// How many the mode has, if it picks its own tracks.
    pub rounds: Option<usize>,
    pub failures: Vec<String>,
}

fn for_the_shell(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

/// The shortest decimal that is the same 32-bit number, which widening it would not give.
fn short(value: &impl serde::Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

impl Findings<'_> {
    /// The command that runs one of the races again.
    pub fn rerun(&self, race: &Outcome) -> String {
        let turn = race.seed.wrapping_sub(self.plan.seed) as usize % self.plan.setups.len();
        let track = &self.tracks[turn % self.tracks.len()];
        let mode = self.rules.mode.as_ref().map(|mode| format!(" --mode={}", for_the_shell(&format!("{mode:?}"))));
        let round = self.rounds.map(|_| format!(" --round {}", turn + 1));
        let rules: String = [mode, round, self.rules.items.then(|| " --items".into())].into_iter().flatten().collect();
        let [data, track] = [&self.data.display().to_string(), track].map(|word| for_the_shell(word));
        let laps = self.plan.setups[turn].laps;
        let stand_in = match self.plan.person {
            Some(model) => format!("--person {} --input {}", model.preset.word(), model.input.word()),
            None => format!("--stand-in {}", race.skill),
        };
        let matched = &self.plan.setups[turn].settings.difficulty.matched;
        let known = if matched.known_share > 0.0 {
            format!(" --usual-caution={}", matched.start_caution)
        } else {
            String::new()
        };
        // With `=`, a name that starts with a dash is not taken for a flag.
        format!(
            "pitwall simulate --data={data} --track={track} --cars {} --laps {laps} --seed {} {stand_in} --difficulty {}{known}{rules}",
            race.cars,
            race.seed,
            self.difficulty()
        )
    }

    /// Those of the circuits. A stage is always one run.
    fn laps(&self) -> u32 {
        self.plan.setups.iter().map(|setup| setup.laps).max().unwrap_or(1)
    }

    fn difficulty(&self) -> &'static str {
        self.plan.setups[0].settings.difficulty.level.word()
    }

    pub fn headline(&self) -> String {
        let setup = &self.plan.setups[0];
        let named = |setup: &Setup| match setup.laps {
            laps if laps == self.laps() => setup.track_id.clone(),
            _ => format!("{} (one run)", setup.track_id),
        };
        let tracks: Vec<_> = self.plan.setups.iter().map(named).collect();

        let length = if self.laps() == MAX_LAPS { "no set length".into() } else { format!("{} laps", self.laps()) };
        let mode = self.rules.mode.as_ref().map_or(String::new(), |mode| format!(". Mode: {}", mode.name()));
        format!(
            "{} races of {} cars and {length} on {}, with {}. Difficulty: {}{mode}",
            self.summary.races,
            setup.roster.len(),
            tracks.join(", "),
            self.plan.stand_in(),
            self.difficulty()
        )
    }

    pub fn json(&self) -> Value {
        let (summary, setup) = (&self.summary, &self.plan.setups[0]);
        let mut report = json!({ "races": summary.races, "cars": setup.roster.len(), "laps": self.laps(), "seed": self.plan.seed, "skill": short(&self.plan.skills) });
        report["tracks"] = self.plan.setups.iter().map(|setup| setup.track_id.as_str()).collect();
        report["difficulty"] = self.difficulty().into();
        report["stand_in"] = json!({
            "person": self.plan.person.map(|model| model.preset),
            "input": self.plan.person.map(|model| model.input),
            "vehicle": setup.roster[0].vehicle_id,
        });
        for (key, estimate) in &summary.measures {
            report[key] = short(&estimate.mean);
            if let Some(chance) = summary.by_chance(key) {
                report["by_chance"][key] = short(&chance);
            }
        }
        report["intervals"] = summary
            .measures
            .iter()
            .map(|(key, estimate)| (key.to_string(), short(&[estimate.low, estimate.high])))
            .collect::<Map<_, _>>()
            .into();
        report["finishes"] = short(&summary.finishes);
        report["position_by_lap"] = Summary::ROWS
            .iter()
            .zip(&summary.positions)
            .map(|(name, laps)| (name.to_string(), short(laps)))
            .collect::<Map<_, _>>()
            .into();
        report["items"] = short(&self.items);
        report["routes"] = short(&summary.routes);
        report["vehicle_laps"] = short(&self.vehicles);
        report["outliers"] = summary.outliers.iter().map(|o| json!({ "track": o.race.track, "seed": o.race.seed, "reason": o.reason, "command": self.rerun(&o.race) })).collect();
        report["comparison"] = short(&self.differences);
        report["failures"] = json!(self.failures);
        report
    }
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}. In brackets are 95% intervals.", self.headline())?;
        for (key, _) in &self.summary.measures {
            write!(f, "\n  {key:<28} {}", self.summary.describe(key))?;
        }
        if let Some(items) = &self.items {
            write!(f, "\n{items}")?;
        }
        for route in &self.summary.routes {
            write!(f, "\nThe route {route}")?;
        }
        write!(f, "\nVehicles against their class, alone on {} tracks:", self.vehicles.tracks.len())?;
        for row in &self.vehicles.vehicles {
            write!(
                f,
                "\n  {:<24} {:+.1}% in {} {}{}",
                row.vehicle,
                row.off_class_percent,
                row.division(),
                self.vehicles.other_gaps(row),
                row.flag.map_or(String::new(), |flag| format!("FLAGGED: {flag}"))
            )?;
        }
        for outlier in self.summary.outliers.iter().take(3) {
            write!(f, "\nOutlier: {}\n  {}", outlier.reason, self.rerun(&outlier.race))?;
        }
        if let Some(differences) = &self.differences {
            let real: Vec<_> = differences.iter().filter(|difference| difference.more_than_noise).collect();
            write!(
                f,
                "\nAgainst the other folder, {} more than noise.",
                if real.is_empty() { "no difference is" } else { "these are" }
            )?;
            for Difference { measure, this, other, difference, .. } in real {
                write!(f, "\n  {measure:<24} {this:.2} here, {other:.2} there: {difference}")?;
            }
        }
        self.failures.iter().try_for_each(|failure| write!(f, "\nFAILED: {failure}"))
    }
}
