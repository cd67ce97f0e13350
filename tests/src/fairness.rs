//! Playtests of a model player against a field.

use std::ops::Range;

use hairpin::project::{Lineup, Project, Rivals, Seating, UsualPace};
use hairpin::sim::ai::{Difficulty, SkillCurves};
use hairpin::sim::person::{Input, Limits, Model, Person, Preset};
use hairpin::sim::{Session, Setup};
use hairpin_content::job::JobStatus;
use hairpin_lab::{Plan, Summary};
use rayon::prelude::*;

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

/// How a model player drives one race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Usual,
    /// With this much more of the grip, in corners and on the brakes.
    Braver(f32),
    /// No faster than this many m/s, for the first two laps.
    Dawdling(f32),
}

/// A matched race of 8 cars and 3 laps, for a player whose pace may be known.
pub fn matched_setup(project: &Project, track: &str, usual_pace: Option<UsualPace>) -> Setup {
    let seating = Seating { usual_pace, ..Seating::default() };
    project.setup(&Lineup { track: Some(track.into()), players: 1, seating, ..Lineup::default() }).unwrap()
}

/// One such race for each seed.
pub fn matched_races(setup: &Setup, limits: &Limits, effort: Effort, seeds: Range<u64>) -> Vec<MatchedRace> {
    seeds.into_par_iter().map(|seed| matched_race(Setup { seed, ..setup.clone() }, limits.clone(), effort)).collect()
}

fn matched_race(setup: Setup, mut limits: Limits, effort: Effort) -> MatchedRace {
    if let Effort::Braver(more) = effort {
        limits.cornering_share += more;
        limits.braking_share += more;
    }
    let (mut person, mut session) = (Person::new(&limits, Input::Stick, setup.seed), Session::new(setup));
    let (mut ticks, mut near, mut close) = (0.0, 0.0, 0.0);
    while session.race.finish_time(0).is_none() && !session.is_done() {
        let (mut controls, race) = (person.drive(&session.race, 0), &session.race);
        if let Effort::Dawdling(most_mps) = effort
            && race.cars()[0].progress.laps_done() < 2
            && race.cars()[0].speed() > most_mps
        {
            controls.throttle = 0.0;
        }
        if race.has_started() && race.tick().is_multiple_of(30) {
            let place = race.cars()[0].position - 1;
            let is_near = |ahead: Option<usize>| {
                let pair = ahead.and_then(|ahead| race.standings().get(ahead..ahead + 2));
                pair.and_then(|pair| race.gap(pair[0], pair[1])).is_some_and(|gap| gap < 3.0)
            };
            let [ahead, behind] = [place.checked_sub(1), Some(place)].map(is_near);
            ticks += 1.0;
            near += f32::from(ahead || behind);
            close += f32::from(ahead && behind);
        }
        session.step(&[controls]);
    }
    let place = session.race.cars()[0].position as f32;
    let caution = session.drivers.measured_caution(0).unwrap();
    MatchedRace { place, seconds: session.race.time() as f32, near: near / ticks, close: close / ticks, caution }
}

#[derive(Clone, Copy, Debug)]
pub struct MatchedRace {
    pub place: f32,
    pub seconds: f32,
    pub near: f32,
    pub close: f32,
    /// The pace that the game would remember.
    pub caution: f32,
}

/// A model player's pace after three earlier races on a track.
pub fn pace_on(project: &Project, track: &str, limits: &Limits) -> UsualPace {
    let races = matched_races(&matched_setup(project, track, None), limits, Effort::Usual, 900..903);
    let mut cautions: Vec<_> = races.iter().map(|race| race.caution).collect();
    cautions.sort_by(f32::total_cmp);
    UsualPace::Known(cautions[1])
}
