//! Would this edit have saved them? Each playtester's crash is run again, with and without the present data.

mod moments;
mod pass;
mod rerun;
mod tally;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec3;
use hairpin_content::job::JobStatus;
use hairpin_content::project::{Lineup, Project, ProjectError, Seating};
use hairpin_race::replay::{Ghost, Playback, Replay};
use hairpin_race::sim::person::People;
use hairpin_race::sim::race::{Race, time_of};
use hairpin_race::sim::settings::MAX_LAPS;
use hairpin_race::sim::{Role, Setup, Vehicle, measure};
use hairpin_tuning::FileError;
pub use moments::{MOMENTS, Moment, check_moments, keep_moments};
use pass::{Pass, Window};
use rayon::prelude::*;
use rerun::{Rerun, Stage};
pub use tally::{Tally, Verdict};

use crate::review::{Player, Review};

/// About this many of the clean passes are run again, to look for new crashes, and this many at least for each player.
const CLEAN_PASSES: usize = 480;
const LEAST_CLEAN_PASSES: usize = 3;

/// One crash, or one clean pass of a corner, run again.
#[derive(Clone)]
pub struct Case {
    pub replay: PathBuf,
    pub player: String,
    pub car: usize,
    pub track: String,
    /// From 1, on the road as it was.
    pub corner: usize,
    /// When it crashed, or left the corner.
    pub tick: u64,
    first_tick: u64,
    /// That of its race.
    seed: u64,
    pub was_crash: bool,
    pub crashes_without_edits: bool,
    pub crashes_with_edits: bool,
    /// How many of its player's passes it stands for.
    weight: f32,
    /// The drive with the edits, by the replay's time, and the vehicle that it was in.
    pub ghost: Arc<Ghost>,
    pub vehicle: Arc<Vehicle>,
    /// Where the car went, without the edits and with them.
    pub paths: [Vec<Vec3>; 2],
}

impl Case {
    pub fn time_s(&self) -> f32 {
        time_of(self.tick) as f32
    }

    /// Whether a race is its replay, at a time that its ghost has begun by.
    pub fn is_in(&self, race: &Race) -> bool {
        race.setup().track_id == self.track && race.setup().seed == self.seed && race.tick() >= self.first_tick
    }

    /// Whether a recorded crash happened again with nothing changed. If not, the edits cannot be judged by it.
    pub fn came_back(&self) -> bool {
        self.was_crash && self.crashes_without_edits
    }

    pub fn is_avoided(&self) -> bool {
        self.came_back() && !self.crashes_with_edits
    }

    pub fn is_new(&self) -> bool {
        !self.was_crash && !self.crashes_without_edits && self.crashes_with_edits
    }

    pub fn outcome(&self) -> &'static str {
        match () {
            () if self.is_avoided() => "avoided",
            () if self.is_new() => "new",
            () if self.came_back() => "crashes still",
            () if self.was_crash => "did not come back",
            () => "clean",
        }
    }
}

/// The present data, for the tracks and the vehicles of some replays. It is a copy, so that edits do not disturb it.
pub struct Present {
    /// By the ids of the track and the vehicle.
    setups: BTreeMap<(String, String), Setup>,
    people: People,
    /// Why some replays cannot be run again.
    pub missing: Vec<ProjectError>,
}

/// A race for one player, who never finishes a circuit.
fn alone(setup: &Setup, car: usize) -> Setup {
    let mut alone = measure::solo(setup, Arc::clone(&setup.roster[car].vehicle), MAX_LAPS);
    alone.roster[0].role = Role::Player(0);
    alone
}

impl Present {
    /// `track` stands in for every replay's own.
    pub fn of(project: &Project, review: &Review, track: Option<&str>) -> Self {
        let mut present =
            Self { setups: BTreeMap::new(), people: project.settings().people.clone(), missing: Vec::new() };
        let ids: std::collections::BTreeSet<_> =
            review.groups.iter().map(|group| (group.setup.track_id.clone(), group.vehicle.clone())).collect();
        for (track_id, vehicle) in ids {
            let (track, seating) = (Some(track.unwrap_or(&track_id).into()), Seating::all_in(Some(&vehicle)));
            match project.setup(&Lineup { track, players: 1, ai: Some(0), seating, ..Lineup::default() }) {
                Ok(setup) => _ = present.setups.insert((track_id, vehicle), alone(&setup, 0)),
                Err(error) => present.missing.push(error),
            }
        }
        present
    }
}

#[derive(Default)]
pub struct WhatIf {
    pub cases: Vec<Case>,
    pub skipped: Vec<FileError>,
}

impl WhatIf {
    /// Runs every crash of a review again, and a sample of the clean passes. `None` if it was cancelled.
    pub fn of(review: &Review, present: &Present, progress: &JobStatus) -> Option<Self> {
        let quota = (CLEAN_PASSES / review.players.len().max(1)).max(LEAST_CLEAN_PASSES);
        progress.expect(review.players.len());
        let of_player = |index: usize| {
            let choose = |player: &Player, playback: &mut Playback| {
                let clean = Window::clean_passes(player, playback)?;
                // The golden ratio spreads each player's sample over the corners, and differently from the next one's.
                let (count, offset) = (clean.len().min(quota), (index as f32 * 0.618).fract());
                let weight = clean.len() as f32 / count as f32;
                let sample = (0..count).map(|nth| {
                    (clean[(((nth as f32 + offset) * weight) as usize).min(clean.len() - 1)].clone(), weight)
                });
                Ok(Window::crashes(player).into_iter().map(|crash| (crash, 1.0)).chain(sample).collect())
            };
            let cases = (!progress.is_cancelled()).then(|| cases_of(review, index, present, choose));
            progress.advance();
            cases
        };
        let results: Vec<_> =
            (0..review.players.len()).into_par_iter().with_max_len(1).map(of_player).collect::<Option<_>>()?;
        let mut what_if = Self::default();
        for result in results {
            match result {
                Ok(cases) => what_if.cases.extend(cases),
                Err(error) => what_if.skipped.push(error),
            }
        }
        Some(what_if)
    }
}

/// Runs again the windows that `choose` picks for one of a review's players, each with its weight.
fn cases_of(
    review: &Review,
    index: usize,
    present: &Present,
    choose: impl FnOnce(&Player, &mut Playback) -> Result<Vec<(Window, f32)>, FileError>,
) -> Result<Vec<Case>, FileError> {
    let (player, limits) = (&review.players[index], review.model_of(index, &present.people));
    let mut playback = Playback::new(Replay::load(&player.replay)?)?;
    let controls = pass::controls_of(playback.replay(), playback.race().setup().roster[player.car].role)?;
    let mut windows = choose(player, &mut playback)?;
    windows.sort_by_key(|(window, _)| window.ticks.start);
    // The stages for the edit that the replay has reached: as it was then, and as it is now.
    let mut stages: Option<(usize, [Stage; 2])> = None;
    let mut cases = Vec::new();
    for (window, weight) in windows {
        let Some(pass) = Pass::cut(&mut playback, &player.name, &controls, &window)? else { continue };
        let (setup, edit) = (playback.race().setup(), playback.edits_so_far());
        let Some(car) = setup.roster.iter().position(|entrant| entrant.name == player.name) else { continue };
        let Some(now) = present.setups.get(&(setup.track_id.clone(), setup.roster[car].vehicle_id.clone())) else {
            continue;
        };
        stages.take_if(|(known, _)| *known != edit);
        let (_, [old, new]) = stages.get_or_insert_with(|| (edit, [alone(setup, car), now.clone()].map(Stage::new)));
        let shadow = old.shadow(&pass, &limits);
        let with = new.rerun(&shadow);
        // A pass that was clean, and still is, needs no more looking into.
        let without = if window.is_crash || with.has_crashed { old.rerun(&shadow) } else { Rerun::default() };
        cases.push(Case {
            replay: player.replay.clone(),
            player: player.name.clone(),
            car,
            track: setup.track_id.clone(),
            corner: setup.track.corners().partition_point(|corner| corner.from_m <= window.lap_distance_m).max(1),
            tick: window.ticks.end,
            first_tick: pass.first_tick,
            seed: setup.seed,
            was_crash: window.is_crash,
            crashes_without_edits: without.has_crashed,
            crashes_with_edits: with.has_crashed,
            weight,
            ghost: with.ghost.into(),
            vehicle: Arc::clone(&now.roster[0].vehicle),
            paths: [without.path, with.path],
        });
    }
    Ok(cases)
}
