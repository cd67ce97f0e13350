//! Replays of a model player, and the stand-in that is fitted to them.

use std::path::{Path, PathBuf};

use hairpin::replay::Recorder;
use hairpin::sim::person::{Input, Limits, Model, Person};
use hairpin::sim::{Report, Session, Setup};
use hairpin_content::job::JobStatus;
use hairpin_lab::review::{Review, fit};
use rayon::prelude::*;

use crate::{player_race, shipped};

/// Races a person in a setup's first seat, and records that if there is a path.
pub fn race_as(setup: Setup, limits: &Limits, input: Input, path: Option<&Path>) -> Report {
    let mut person = Person::new(limits, input, setup.seed);
    let mut session = Session::new(setup);
    let mut recorder = path.map(|_| Recorder::new(&session.race));
    while !session.is_done() {
        let seats = [person.drive(&session.race, 0)];
        session.step(&seats);
        if let Some(recorder) = &mut recorder {
            recorder.tick(&session, &seats);
        }
    }
    if let Some((mut recorder, path)) = recorder.zip(path) {
        recorder.save(path).unwrap();
    }
    session.report()
}

/// Fits the stand-in to four races of a preset's on each of two tracks. Returns the share by which it then laps a
/// third track slower than the preset does, and the same for the stand-in as it was before.
pub fn fit_error(model: Model, rivals: usize) -> [f32; 2] {
    let (mut project, folder) = (shipped(), tempfile::tempdir().unwrap());
    let people = project.settings().people.clone();
    let theirs = people.of(model.preset);
    (0..8_u64).into_par_iter().for_each(|race| {
        let setup = player_race(["seawall", "neon"][race as usize % 2], rivals, 3, 500 + race);
        race_as(setup, theirs, model.input, Some(&folder.path().join(format!("{race}.replay"))));
    });
    let progress = JobStatus::default();
    let review = Review::of(&[PathBuf::from(folder.path())], &progress).unwrap();
    fit(&review, None, &people, &progress).unwrap().unwrap().apply(&mut project);
    project.refresh();
    let time = |limits: &Limits| -> f32 {
        let race = |seed| race_as(player_race("crossover", 0, 4, seed), limits, model.input, None).cars.remove(0);
        (900..910_u64).into_par_iter().map(|seed| race(seed).lap_times_s.iter().sum::<f32>()).sum()
    };
    let own = time(theirs);
    [&project.settings().people.fitted, &people.fitted].map(|limits| time(limits) / own - 1.0)
}
