//! Playtests of a model player against a field.

use hairpin::job::JobStatus;
use hairpin::lab::{Plan, Summary};
use hairpin::project::{Lineup, Project};
use hairpin::sim::ai::{Difficulty, SkillCurves};
use hairpin::sim::person::{Input, Model, Preset};

use crate::{plain_track_ids, shipped};

/// One race for each seed, of 8 cars and 3 laps, taking the shipped tracks in turn.
pub fn playtest(project: &Project, model: Model, difficulty: Difficulty, seeds: std::ops::Range<u64>) -> Summary {
    let lineup = Lineup { difficulty: Some(difficulty), seed: seeds.start, ..Lineup::default() };
    let mut plan = Plan::new(project, &lineup, &plain_track_ids(), seeds.count(), [0.5; 2]).unwrap();
    plan.person = Some(model);
    Summary::of(&plan.run(&JobStatus::default()).unwrap().outcomes)
}

pub fn on_a_stick(preset: Preset) -> Model {
    Model { preset, input: Input::Stick }
}

/// The shipped data, with every group at a skill of 0.5 throughout.
pub fn with_flat_curves() -> Project {
    let mut project = shipped();
    let flat = SkillCurves { front: vec![0.5], middle: vec![0.5], back: vec![0.5] };
    project.edit_settings("flatten", |settings| settings.skill = flat);
    project.refresh();
    project
}
