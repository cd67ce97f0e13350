//! Races with scripts and items.

use std::fs;
use std::path::{Path, PathBuf};

use hairpin::modes::{Career, ModeSession, RunningMode};
use hairpin::project::{Lineup, Project, RULES, Rivals, Seating};
use hairpin::sim::ai::Difficulty;
use hairpin::sim::items::Item;
use hairpin::sim::race::Ruling;
use hairpin::sim::{Session, Setup};
use hairpin_engine::clock::TICK_RATE;
use tempfile::TempDir;

use crate::lan::add_short_track;
use crate::{scratch_data, shipped};

/// The ids of the shipped scripts.
pub fn mode_ids() -> Vec<String> {
    shipped().ids(RULES).into_iter().map(String::from).collect()
}

/// A copy of the shipped game, which also has a short track.
pub struct Game {
    pub data: TempDir,
    pub project: Project,
    pub lineup: Lineup,
}

impl Game {
    /// The first of its cars is a player's.
    pub fn with_cars(cars: usize) -> Self {
        let data = scratch_data();
        add_short_track(data.path());
        let lineup = Lineup {
            track: Some("a-loop".into()),
            players: 1,
            ai: Some(cars - 1),
            seating: Seating { skill: Some(0.7), ..Seating::default() },
            rivals: Rivals { difficulty: Some(Difficulty::None), ..Rivals::default() },
            ..Lineup::default()
        };
        Self { project: Project::open(data.path()), data, lineup }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.data.path().join(name)
    }

    /// Saves a file, and takes it in.
    pub fn write(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.project.store.reload_now();
        self.project.refresh();
    }

    pub fn start(&self, mode: &str) -> ModeSession {
        let mut mode = RunningMode::of_round(&mode.parse().unwrap(), &self.project, 0).unwrap();
        let setup = mode.strict_setup(&self.project, &self.lineup).unwrap_or_else(|error| panic!("{error}"));
        ModeSession::new(mode, setup, &Career::default())
    }

    /// A race by a script of this text, which is saved as `own`.
    pub fn play(&mut self, script: &str) -> ModeSession {
        self.write("rules/own.rhai", script);
        self.start("own")
    }

    /// Brings a running race up to date with the data, as the game does after an edit.
    pub fn update(&self, session: &mut ModeSession) {
        let setup = session.updated_setup(&self.project, &self.lineup).unwrap();
        session.apply(setup);
    }
}

/// Cuts the two modes that go by the clock down to a length that suits a test.
pub fn shorten_modes(data: &Path) {
    for (name, usual, short) in [("drift-attack", "90.0", "20.0"), ("chase", "120.0", "30.0")] {
        let path = data.join(format!("rules/{name}.rhai"));
        crate::replace_in(&path, &format!("\"time_s\", {usual}"), &format!("\"time_s\", {short}"));
    }
    crate::replace_in(&data.join("rules/checkpoints.rhai"), "\"first_pace_mps\", 27.0", "\"first_pace_mps\", 55.0");
    crate::replace_in(&data.join("rules/checkpoints.rhai"), "\"start_s\", 20.0", "\"start_s\", 10.0");
}

/// Lets the AI drive until the race's time is `seconds`.
pub fn run_to(session: &mut ModeSession, seconds: f64) {
    while session.race().time() < seconds {
        session.advance(&[]);
    }
}

/// The seconds that a lone AI driver loses to an item, for a hit every `every_s` of a flying lap. It leaves out those
/// that were kept off it.
pub fn costs_of_a_hit(setup: Setup, item: &Item, every_s: u32) -> Vec<f32> {
    const FOLLOWED_S: u32 = 10;
    let mut session = Session::new(Setup { laps: setup.track.laps(3), ..setup });
    let run = |session: &mut Session, seconds: u32| (0..seconds * TICK_RATE).for_each(|_| session.step(&[]));
    let mut costs = Vec::new();
    run(&mut session, 10);
    while session.race.cars()[0].progress.laps() < 0.85 {
        let state = session.save();
        let [hit, clean] = [true, false].map(|is_hit| {
            session.restore(&state).unwrap();
            item.effects
                .each()
                .filter(|_| is_hit)
                .for_each(|effect| session.race.rule(Ruling::Affect { car: 0, effect }));
            run(&mut session, FOLLOWED_S);
            session.race.cars()[0].clone()
        });
        let now = session.race.time();
        let lost_s = clean.progress.time_at(hit.progress.laps(), now).map_or(0.0, |time| (now - time) as f32);
        costs.extend((hit.kit.hits.times > 0).then_some(lost_s));
        session.restore(&state).unwrap();
        run(&mut session, every_s);
    }
    costs
}
