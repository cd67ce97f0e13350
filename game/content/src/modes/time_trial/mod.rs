//! Time trial: alone, against the ghost of the best lap.

mod friends;
mod medals;

use std::sync::Arc;

pub use friends::against_ghost;
use hairpin_engine::clock::TICK;
use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;
pub use medals::TrialMedals;
use serde::{Deserialize, Serialize};

use super::profile::{MAX_RECORDS, Profile, Records};
use super::quick_race::PLAIN;
use super::version::{self, version_of};
use super::{Mode, ModeKind, Picks, SavedMode, Tick};
use crate::project::{Lineup, Project, ProjectError};
use hairpin_race::replay::Ghost;
use hairpin_race::replay::poses::{POSE_EVERY, PosedCar};
use hairpin_race::sim::extras::Extras;
use hairpin_race::sim::race::{Event, Race, RaceState, ResetCause};
use hairpin_race::sim::{Help, RestoreError, Setup};

pub static KIND: ModeKind = ModeKind {
    id: "time-trial",
    order: 20,
    picks: Picks::Track { laps: true, rivals: false },
    is_solo: true,
    judges_rewinds: true,
    start: |_| Ok(Box::<TimeTrial>::default()),
    ..PLAIN
};

inventory::submit!(&KIND);

pub const SECTORS: usize = 3;
/// A lap this slow is no record, and is not worth a ghost's memory.
const LONGEST_LAP_S: f32 = 3600.0;

fn seconds() -> Kind {
    Kind::number(0.0, LONGEST_LAP_S.into())
}

tunable! {
    /// The best lap of one version of a track, with one tuning of a vehicle.
    pub struct LapRecord {
        /// The track's id.
        track: String = String::new() => Kind::Text,
        /// The vehicle's id.
        vehicle: String = String::new() => Kind::Text,
        /// The lap's time.
        time_s: f32 = LONGEST_LAP_S => seconds(),
        /// The time at the end of each sector, from the start of the lap.
        splits_s: Vec<f32> = Vec::new() => Kind::list(seconds(), 0, SECTORS),
        /// A digest of the road that it was set on.
        track_version: String = String::new() => Kind::Text,
        /// A digest of the vehicle and the rules that it was set with.
        tuning: String = String::new() => Kind::Text,
        /// The help that was on for any part of the lap.
        help: Help,
    }
}

impl LapRecord {
    /// A record with no time, for the first car of a setup.
    pub fn blank(setup: &Setup) -> Self {
        let entrant = &setup.roster[0];
        Self {
            track: setup.track_id.clone(),
            vehicle: entrant.vehicle_id.clone(),
            track_version: version_of(&setup.track),
            tuning: version::with_scripts(version::tuning(&entrant.vehicle, &setup.settings), &setup.scripts),
            ..Self::default()
        }
    }

    /// What makes two laps rivals for one record. Names are no part of it, so that a record outlives a renaming.
    pub(super) fn key(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{} {}", self.track_version, self.tuning).as_bytes()))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.track_version == other.track_version && self.tuning == other.tuning
    }
}

impl Records {
    /// The lap to beat: the record for this very track and tuning, or else the fastest on this version of the track.
    pub fn to_beat(&self, wanted: &LapRecord) -> Option<&LapRecord> {
        let here = || self.laps.iter().filter(|record| record.track_version == wanted.track_version);
        here().find(|record| record.is_like(wanted)).or_else(|| here().min_by(|a, b| a.time_s.total_cmp(&b.time_s)))
    }

    /// Keeps a lap if it beats any that is like it, and returns whether it did.
    pub(super) fn submit(&mut self, lap: &LapRecord) -> bool {
        if self.laps.iter().any(|record| record.is_like(lap) && record.time_s <= lap.time_s) {
            return false;
        }
        self.laps.retain(|record| !record.is_like(lap));
        self.laps.drain(..(self.laps.len() + 1).saturating_sub(MAX_RECORDS));
        self.laps.push(lap.clone());
        true
    }
}

/// The time of one sector, from the times at the end of each.
pub fn sector_time(splits: &[f32], sector: usize) -> Option<f32> {
    Some(splits.get(sector)? - sector.checked_sub(1).map_or(0.0, |before| splits[before]))
}

/// A lap that was finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lap {
    pub time_s: f32,
    /// The time at the end of each sector.
    pub splits_s: Vec<f32>,
    /// The same for the lap that it was measured against.
    pub target_splits_s: Vec<f32>,
    pub is_record: bool,
    /// The car or the road was edited during it, it was rewound, or the car was put over the line at its start.
    pub is_void: bool,
}

#[derive(Default)]
pub struct TimeTrial {
    state: TrialState,
    /// The track, the tuning or the state has changed since the target was looked up.
    is_target_stale: bool,
    /// It is raced in place of the player's own.
    friends_ghost: Option<Arc<Ghost>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct TrialState {
    /// What the laps are being driven with, as a record with no time.
    blank: LapRecord,
    /// The lap to beat, and its ghost.
    target: Option<(LapRecord, Option<Arc<Ghost>>)>,
    recording: Ghost,
    splits_s: Vec<f32>,
    is_void: bool,
    /// The help that has been on during this lap.
    help: Help,
    laps: Vec<Lap>,
    /// The records that were set in this race: the best with each tuning.
    records: Vec<(LapRecord, Arc<Ghost>)>,
}

impl TimeTrial {
    /// Returns whether a lap has just been finished.
    fn time_lap(&mut self, race: &Race, help: &Help) -> bool {
        let state = &mut self.state;
        let car = &race.cars()[0];
        let lap = state.laps.len() as u32;
        let is_lapping = race.has_started() && lap < race.setup().laps;
        if !is_lapping {
            return false;
        }
        let Some(start) = car.progress.lap_start(lap) else { return false };
        let seconds = (race.time() - start) as f32;
        let share = (car.progress.laps() - f64::from(lap)) as f32;
        let reset = car.last_reset.filter(|(tick, _)| tick + 1 >= race.tick()).map(|(_, cause)| cause);
        state.is_void |= reset == Some(ResetCause::Edited) || seconds > LONGEST_LAP_S;
        // A run-up can end with the car being put over the line.
        state.is_void |= reset.is_some() && seconds <= TICK;
        state.help.add(help);
        let lap_time = race.events().iter().find_map(|event| match event {
            Event::Lap { time, .. } => Some(*time),
            _ => None,
        });
        if !state.is_void && (lap_time.is_some() || race.tick().is_multiple_of(POSE_EVERY)) {
            state.recording.add(seconds, share, car);
        }
        let sectors_done = if lap_time.is_some() { SECTORS } else { (share * SECTORS as f32) as usize };
        while state.splits_s.len() < sectors_done.min(SECTORS - 1) {
            state.splits_s.push(lap_time.unwrap_or(seconds));
        }
        if let Some(time) = lap_time {
            self.close_lap(time);
            // A car that was put over the line has not driven all of the next lap either.
            self.state.is_void = reset.is_some();
            self.state.recording.add(seconds - time, share - 1.0, car);
        }
        lap_time.is_some()
    }

    fn close_lap(&mut self, time_s: f32) {
        let is_fastest = self.target().is_none_or(|target| !self.is_like_for_like() || time_s < target.time_s);
        let target_splits_s = self.target().map(|target| target.splits_s.clone()).unwrap_or_default();
        let state = &mut self.state;
        let ghost = Arc::new(std::mem::take(&mut state.recording));
        let is_void = std::mem::take(&mut state.is_void);
        let help = std::mem::take(&mut state.help);
        let mut splits_s = std::mem::take(&mut state.splits_s);
        splits_s.push(time_s);
        let is_record = is_fastest && !is_void;
        if is_record {
            let record = LapRecord { time_s, splits_s: splits_s.clone(), help, ..state.blank.clone() };
            state.records.retain(|(old, _)| !old.is_like(&record) || old.time_s < time_s);
            state.records.push((record.clone(), Arc::clone(&ghost)));
            state.target = Some((record, Some(ghost)));
        }
        state.laps.push(Lap { time_s, splits_s, target_splits_s, is_record, is_void });
    }

    /// The lap to beat.
    pub fn target(&self) -> Option<&LapRecord> {
        self.state.target.as_ref().map(|(record, _)| record)
    }

    /// Whether the lap to beat was set with the present tuning.
    pub fn is_like_for_like(&self) -> bool {
        self.target().is_some_and(|target| target.is_like(&self.state.blank))
    }

    /// The lap to beat, if it was set with the present tuning.
    pub fn own_record(&self) -> Option<&LapRecord> {
        if self.is_like_for_like() { self.target() } else { None }
    }

    /// The finished laps.
    pub fn laps(&self) -> &[Lap] {
        &self.state.laps
    }

    /// The time at the end of each sector so far in this lap.
    pub fn splits(&self) -> &[f32] {
        &self.state.splits_s
    }

    /// Whether an edit has spoilt this lap.
    pub fn is_void(&self) -> bool {
        self.state.is_void
    }

    fn ghost_and_start(&self, race: &RaceState) -> Option<(&Ghost, f64)> {
        let start = race.cars()[0].progress.lap_start(self.state.laps.len() as u32);
        let is_lapping = race.has_started() && race.finish_time(0).is_none();
        if !is_lapping {
            return None;
        }
        Some((self.friends_ghost.as_deref().or(self.own_ghost())?, start?))
    }

    /// That of the lap to beat.
    pub fn own_ghost(&self) -> Option<&Ghost> {
        self.state.target.as_ref()?.1.as_deref()
    }

    /// The time of a friend's lap, if that is being raced.
    pub fn friends_time(&self) -> Option<f32> {
        self.friends_ghost.as_ref()?.lap_s()
    }

    /// Seconds behind the ghost at this point of the lap; negative when ahead.
    pub fn gap_to_ghost(&self, race: &RaceState) -> Option<f32> {
        let (ghost, start) = self.ghost_and_start(race)?;
        let share = race.cars()[0].progress.laps() - self.state.laps.len() as f64;
        Some((race.time() - start) as f32 - ghost.seconds_to(share as f32)?)
    }
}

impl Mode for TimeTrial {
    fn setup(&mut self, project: &Project, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        // A new run-up waits for the next start.
        let start_m = running.map_or(0.0 - project.modes().time_trial.run_up_m, |setup| setup.extras.start_m);
        let plain = project.setup_with_fallbacks(lineup, running)?;
        self.friends_ghost = lineup.ghost.clone().filter(|ghost| ghost.distance_from(&plain.track).is_some());
        Ok(Setup { extras: Extras { start_m, ..Extras::clone(&plain.extras) }.into(), ..plain })
    }

    fn follow(&mut self, tick: &mut Tick) {
        self.state.is_void |= tick.has_cheated;
        tick.has_result = self.time_lap(tick.race, tick.help);
    }

    /// Voids the lap if the track or the tuning is not what it was. A new target is then needed.
    fn notice_edit(&mut self, race: &Race) -> bool {
        let blank = LapRecord::blank(race.setup());
        if !self.state.blank.is_like(&blank) {
            let is_running_up = race.cars()[0].progress.lap_start(0).is_none();
            self.state.is_void |= race.has_started() && !is_running_up;
            self.is_target_stale = true;
        }
        self.state.blank = blank;
        self.is_target_stale
    }

    /// Hands in the records, and looks up the lap to beat if that is due.
    fn update_profile(&mut self, _: &Race, profile: &mut Profile) {
        for (record, ghost) in &self.state.records {
            if profile.records_mut().submit(record) {
                profile.keep_ghost(record, Arc::clone(ghost));
            }
        }
        if std::mem::take(&mut self.is_target_stale) {
            let record = profile.records().to_beat(&self.state.blank).cloned();
            if record.as_ref() != self.target() {
                self.state.target = record.map(|record| (record.clone(), profile.ghost(&record)));
            }
        }
    }

    fn save(&self) -> SavedMode {
        SavedMode::of(self.state.clone())
    }

    /// Any lap that is under way then sets no record, and so needs no ghost.
    fn save_for_rewind(&self, race: &Race) -> SavedMode {
        let is_under_way = race.has_started() && race.cars()[0].progress.lap_start(0).is_some();
        let is_void = self.state.is_void || is_under_way;
        SavedMode::of(TrialState { is_void, recording: Ghost::default(), ..self.state.clone() })
    }

    fn restore(&mut self, saved: &SavedMode) -> Result<(), RestoreError> {
        self.state = saved.read()?;
        self.is_target_stale = true;
        Ok(())
    }

    fn ghost(&self, race: &Race, ago: f32) -> Option<PosedCar> {
        let (ghost, start) = self.ghost_and_start(race)?;
        ghost.at((race.time() - start) as f32 - ago)
    }
}
