//! Playtests of a model player against a field.

use std::ops::Range;

use hairpin::project::{Lineup, Project, Rivals};
use hairpin::sim::ai::{Difficulty, SkillCurves};
use hairpin::sim::person::{Input, Model, Preset};
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, Summary};

use crate::{plain_track_ids, shipped};

/// One race for each seed, of 8 cars and 3 laps, taking the plain tracks in turn.
pub fn playtest(project: &Project, model: Model, difficulty: Difficulty, seeds: Range<u64>) -> Summary {
    playtest_on(&plain_track_ids(), project, model, difficulty, seeds)
}

pub fn playtest_on(
    tracks: &[String],
    project: &Project,
    model: Model,
    level: Difficulty,
    seeds: Range<u64>,
) -> Summary {
    let lineup = Lineup {
        seed: seeds.start,
        rivals: Rivals { difficulty: Some(level), ..Rivals::default() },
        ..Lineup::default()
    };
    let mut plan = Plan::new(project, &lineup, tracks, seeds.count(), [0.5; 2]).unwrap();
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
