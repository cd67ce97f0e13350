//! The playtest lab: many seeded races on all cores, what they show, and searches for better settings.

mod bound;
mod compare;
mod fight;
mod items;
pub mod limit;
mod outcome;
pub mod review;
mod routes;
mod skill_search;
mod solo;
mod statistics;
mod summary;
mod sweep;
mod testers;
mod tuning;
mod vehicle_search;
pub mod what_if;

use std::sync::Arc;

pub use bound::Bound;
pub use compare::{Difference, compare};
pub use fight::Company;
use hairpin_tuning::FileId;
pub use items::{ItemStudy, ItemWorth};
pub use outcome::{Bin, Heat, Outcome};
use rayon::prelude::*;
pub use routes::{Passage, RouteSummary};
pub use skill_search::{SkillGoal, balance_skill};
pub use solo::{VehicleRow, VehicleTable};
pub use statistics::Estimate;
pub use summary::{Outlier, Summary};
pub use sweep::{Influence, SweepPoint, influences, sweep};
pub use testers::{Proving, Tester};
pub use vehicle_search::{VehicleGoal, balance_vehicles};

use hairpin_content::job::JobStatus;
use hairpin_content::modes::{Choice, RunningMode};
use hairpin_content::project::{Lineup, Project, ProjectError, Tweaks, UsualPace, VEHICLES, track_file};
use hairpin_race::sim::ai::SkillCurves;
use hairpin_race::sim::person::{Model, People, Person, Preset};
use hairpin_race::sim::{Setup, Vehicle};

/// What to race. It is a copy, so a playtest is not disturbed by edits made while it runs.
#[derive(Clone)]
pub struct Plan {
    /// One for each track, with the stand-in player first in its roster. Races take them in turn.
    pub setups: Vec<Setup>,
    pub vehicles: Vec<(String, Arc<Vehicle>)>,
    /// The settings' own curves, which a setup may have a track's in place of.
    shared_skill: SkillCurves,
    /// The file that would hold each setup's own curves.
    track_files: Vec<FileId>,
    /// A search for skill curves gives the tracks their own, and leaves the settings' alone.
    pub tunes_own_curves: bool,
    pub races: usize,
    /// The first race's seed. Each later one's is one more.
    pub seed: u64,
    /// The stand-in's skill in the first race and in the last.
    pub skills: [f32; 2],
    /// Stands in for the player in place of the AI.
    pub person: Option<Model>,
    people: People,
}

impl Plan {
    /// `lineup` gives all but the track and its direction.
    pub fn new(
        project: &Project,
        lineup: &Lineup,
        tracks: &[String],
        races: usize,
        skills: [f32; 2],
    ) -> Result<Self, ProjectError> {
        Self::in_mode(project, &Choice::default(), lineup, tracks, races, skills)
    }

    /// The same in any mode that has a finish. One that picks its own tracks is raced on those, round by round.
    pub fn in_mode(
        project: &Project,
        choice: &Choice,
        lineup: &Lineup,
        tracks: &[String],
        races: usize,
        skills: [f32; 2],
    ) -> Result<Self, ProjectError> {
        if choice.kind.has_no_finish {
            return Err(ProjectError::NoFinish(format!("{choice:?}")));
        }
        let rounds = choice.rounds(project);
        let on = |round: usize| {
            let lineup = Lineup {
                track: tracks.get(round).cloned(),
                players: 1,
                reverse: false,
                tweaks: Tweaks { flip: None, cheats: Vec::new(), ..lineup.tweaks.clone() },
                ..lineup.clone()
            };
            RunningMode::of_round(choice, project, round)?.strict_setup(project, &lineup)
        };
        let vehicle = |id| project.vehicle(id).map(|(id, vehicle)| (id.to_owned(), Arc::clone(vehicle)));
        let setups = (0..rounds.unwrap_or(tracks.len())).map(on).collect::<Result<Vec<_>, _>>()?;
        let own_tracks: Vec<_> = setups.iter().map(|setup| setup.track_id.clone()).collect();
        let tracks = if rounds.is_some() { &own_tracks } else { tracks };
        let vehicles = project.ids(VEHICLES).into_iter().map(vehicle).collect::<Result<_, _>>()?;
        if setups.is_empty() {
            Err(ProjectError::NoTrack)
        } else {
            let shared_skill = project.settings().skill.clone();
            let file = |(name, setup): (&String, &Setup)| {
                project.file_of_track(name).unwrap_or_else(|| track_file(&setup.track_id))
            };
            let track_files = tracks.iter().zip(&setups).map(file).collect();
            Ok(Self {
                setups,
                vehicles,
                shared_skill,
                track_files,
                tunes_own_curves: false,
                races,
                seed: lineup.seed,
                skills,
                person: None,
                people: project.settings().people.clone(),
            })
        }
    }

    pub fn proving<'a>(&'a self, progress: &'a JobStatus) -> Proving<'a> {
        Proving { setups: &self.setups, average: &self.people.average, seed: self.seed, progress }
    }

    fn person_for(&self, seed: u64) -> Option<Person> {
        self.person.map(|model| Person::new(self.people.of(model.preset), model.input, seed))
    }

    /// Has the stand-in race each track a few times, so that a matched field knows its pace there, as it does a
    /// regular player's. `None` if it was cancelled.
    pub fn learn_pace(&mut self, progress: &JobStatus) -> Option<()> {
        const RACES: usize = 3;
        let earlier =
            Self { seed: self.seed.wrapping_add(2 * UNSEEN_SEEDS), races: RACES * self.setups.len(), ..self.clone() };
        progress.expect(earlier.races);
        let outcomes = earlier.run(progress)?.outcomes;
        for (turn, setup) in self.setups.iter_mut().enumerate() {
            let cautions =
                outcomes.iter().skip(turn).step_by(earlier.setups.len()).filter_map(|race| race.player_caution);
            let usual = UsualPace::Known(solo::median(cautions.collect()));
            usual.tell(&setup.track_id, &mut Arc::make_mut(&mut setup.settings).difficulty.matched);
        }
        Some(())
    }

    /// Why the model player's races say nothing of the balance, if it cannot drive this car on these tracks.
    pub fn stand_in_fault(&self, progress: &JobStatus) -> Option<String> {
        let model = self.person?;
        let is_usual = [Preset::Average, Preset::Expert].contains(&model.preset);
        // A novice, or a model of someone slower, is meant to crash. The question is then whether anyone could drive it.
        let average = self.people.of(if is_usual { model.preset } else { Preset::Average });
        let entrant = &self.setups[0].roster[0];
        let pace = Proving { average, ..self.proving(progress) }.brief_model_pace(&entrant.vehicle);
        (pace.is_none() && !progress.is_cancelled()).then(|| {
            format!(
                "The model player cannot drive the {} here: alone, it crashes, is put back or crawls on a third of its laps. \
                 Its races would say nothing of the balance, so there are no figures",
                entrant.vehicle_id
            )
        })
    }

    /// Who stands in for the player, and in what.
    pub fn stand_in(&self) -> String {
        let vehicle = &self.setups[0].roster[0].vehicle_id;
        match (self.person, self.skills) {
            (Some(Model { preset, input }), _) => {
                format!("the {} model player, on {}, in the {vehicle}", preset.word(), input.word())
            }
            (None, [least, most]) if least == most => format!("an AI stand-in of skill {least} in the {vehicle}"),
            (None, [least, most]) => format!("an AI stand-in of skill {least} to {most} in the {vehicle}"),
        }
    }

    /// The setup of one of its races.
    pub fn race(&self, index: usize) -> Setup {
        let mut setup =
            Setup { seed: self.seed.wrapping_add(index as u64), ..self.setups[index % self.setups.len()].clone() };
        if self.person.is_some() {
            return setup;
        }
        let share = if self.races > 1 { index as f32 / (self.races - 1) as f32 } else { 0.5 };
        // Two decimals, so that the command that reruns the race can say it exactly.
        let skill = ((self.skills[0] + (self.skills[1] - self.skills[0]) * share) * 100.0).round() / 100.0;
        setup.roster[0].skill = Some(if self.skills[0] == self.skills[1] { self.skills[0] } else { skill });
        setup
    }

    /// Runs the races. `None` if it was cancelled.
    pub fn run(&self, progress: &JobStatus) -> Option<Playtest> {
        /// Races are merged in batches of this many, which keeps memory flat and the order fixed.
        const BATCH: usize = 64;
        let mut playtest =
            Playtest { outcomes: Vec::new(), heat: self.setups.iter().map(|setup| Heat::new(&setup.track)).collect() };
        for first in (0..self.races).step_by(BATCH) {
            let batch = (first..self.races.min(first + BATCH))
                .into_par_iter()
                .with_max_len(1)
                .map(|index| self.race(index))
                .map(|setup| Outcome::of(setup.clone(), self.person_for(setup.seed), progress));
            for (index, (outcome, heat)) in (first..).zip(batch.collect::<Option<Vec<_>>>()?) {
                playtest.outcomes.push(outcome);
                playtest.heat[index % self.setups.len()].add(&heat);
            }
        }
        Some(playtest)
    }
}

pub struct Playtest {
    pub outcomes: Vec<Outcome>,
    /// One for each of the plan's tracks.
    pub heat: Vec<Heat>,
}

/// One value that a search would change.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Change {
    #[serde(serialize_with = "as_text")]
    pub file: FileId,
    /// A JSON pointer, such as `/engine/peak_torque_nm`.
    pub field: String,
    pub from: serde_json::Value,
    pub to: serde_json::Value,
}

fn as_text<S: serde::Serializer>(value: &impl std::fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// A figure measured before and after a proposal, on seeds that the search did not use.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Check {
    pub name: String,
    pub before: f32,
    pub after: f32,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Proposal {
    pub changes: Vec<Change>,
    pub checks: Vec<Check>,
    /// Whether the target is met after the changes.
    pub reached: bool,
    pub verdict: String,
}

impl Proposal {
    /// Makes the changes as one undo step.
    pub fn apply(&self, project: &mut Project) {
        project.store.close_step();
        for Change { file, field, to, .. } in &self.changes {
            if let Some(mut value) = project.store.get(file).map(|value| serde_json::Value::clone(value)) {
                if let Some(slot) = value.pointer_mut(field) {
                    *slot = to.clone();
                }
                project.store.set("accept the lab's proposal", file, &value);
            }
        }
        project.store.close_step();
    }
}

impl Proposal {
    /// As it is displayed, with the workbench's labels in place of the files' keys.
    pub fn in_words(&self, project: &Project) -> String {
        let mut text = String::new();
        for Change { file, field, from, to } in &self.changes {
            let leaves = project
                .store
                .get(file)
                .map(|value| project.store.format(file).kind.leaves_of(value))
                .unwrap_or_default();
            let declared = leaves.into_iter().find(|(pointer, _)| pointer == field).map(|(_, declared)| declared);
            let keys = || field.split('/').skip(1).map(hairpin_tuning::label_of).collect::<Vec<_>>().join(": ");
            let label = declared.map_or_else(keys, |declared| bound::label_at(field, declared));
            let unit = declared.map_or("", |declared| declared.unit());
            text += &format!("{}, {label}, from {from} to {to} {unit}\n", hairpin_tuning::label_of(&file.id));
        }
        let rest = Self { changes: Vec::new(), ..self.clone() }.to_string();
        text + &Bound::names().iter().rev().fold(rest, |rest, name| rest.replace(name, &Bound::label(name)))
    }
}

impl std::fmt::Display for Proposal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for Change { file, field, from, to } in &self.changes {
            writeln!(f, "{file}: {} from {from} to {to}", field[1..].replace('/', "."))?;
        }
        writeln!(f, "On seeds that the search did not use:")?;
        for Check { name, before, after } in &self.checks {
            writeln!(f, "  {name}: {before:.2} before, {after:.2} after")?;
        }
        write!(f, "{}", self.verdict)
    }
}

/// Seeds this far beyond a search's own are kept for checking its result.
const UNSEEN_SEEDS: u64 = 1_000_000;
