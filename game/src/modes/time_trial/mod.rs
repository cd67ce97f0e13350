//! Time trial: alone, against the ghost of the best lap.

mod version;

use std::sync::Arc;

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;
pub(crate) use version::track_version;

use super::profile::{MAX_RECORDS, Profile, Records};
use crate::replay::Ghost;
use crate::replay::poses::{POSE_EVERY, PosedCar};
use crate::sim::Setup;
use crate::sim::race::{Event, Race, RaceState, ResetCause};

pub(crate) const SECTORS: usize = 3;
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
    }
}

impl LapRecord {
    /// A record with no time, for the first car of a setup.
    pub(crate) fn blank(setup: &Setup) -> Self {
        let entrant = &setup.roster[0];
        Self {
            track: setup.track_id.clone(),
            vehicle: entrant.vehicle_id.clone(),
            track_version: track_version(&setup.track.layout),
            tuning: version::tuning(&entrant.vehicle, &setup.settings),
            ..Self::default()
        }
    }

    /// What makes two laps rivals for one record. Names are no part of it, so that a record outlives a renaming.
    pub(super) fn key(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{} {}", self.track_version, self.tuning).as_bytes()))
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.track_version == other.track_version && self.tuning == other.tuning
    }
}

impl Records {
    /// The lap to beat: the record for this very track and tuning, or else the fastest on this version of the track.
    pub(crate) fn to_beat(&self, wanted: &LapRecord) -> Option<&LapRecord> {
        let here = || self.laps.iter().filter(|record| record.track_version == wanted.track_version);
        here().find(|record| record.is_like(wanted)).or_else(|| here().min_by(|a, b| a.time_s.total_cmp(&b.time_s)))
    }
}

/// The time of one sector, from the times at the end of each.
pub(crate) fn sector_time(splits: &[f32], sector: usize) -> Option<f32> {
    Some(splits.get(sector)? - sector.checked_sub(1).map_or(0.0, |before| splits[before]))
}

/// A lap that was finished.
#[derive(Clone, Debug, PartialEq)]
pub struct Lap {
    pub time_s: f32,
    /// The time at the end of each sector.
    pub(crate) splits_s: Vec<f32>,
    /// The same for the lap that it was measured against.
    pub(crate) target_splits_s: Vec<f32>,
    pub(crate) is_record: bool,
    /// The car or the road was edited during it.
    pub is_void: bool,
}

#[derive(Default)]
pub struct TimeTrial {
    /// What the laps are being driven with, and the setup that this was worked out from.
    basis: Option<(LapRecord, Setup)>,
    target: Option<(LapRecord, Option<Arc<Ghost>>)>,
    recording: Ghost,
    splits_s: Vec<f32>,
    is_void: bool,
    laps: Vec<Lap>,
}

impl TimeTrial {
    pub(super) fn follow(&mut self, race: &Race, profile: &mut Profile) {
        self.notice_edits(race, profile);
        let (car, lap) = (&race.cars()[0], self.laps.len() as u32);
        let Some(start) = car.progress.lap_start(lap).filter(|_| race.has_started() && lap < race.setup().laps) else {
            return;
        };
        let (seconds, share) = ((race.time() - start) as f32, (car.progress.laps() - f64::from(lap)) as f32);
        let was_moved =
            car.last_reset.is_some_and(|(tick, cause)| cause == ResetCause::Edited && tick + 1 >= race.tick());
        self.is_void |= was_moved || seconds > LONGEST_LAP_S;
        let finished =
            race.events().iter().find_map(|event| if let Event::Lap { time, .. } = event { Some(*time) } else { None });
        if !self.is_void && (finished.is_some() || race.tick().is_multiple_of(POSE_EVERY)) {
            self.recording.add(seconds, share, car);
        }
        if self.splits_s.len() + 1 < SECTORS && share * SECTORS as f32 >= (self.splits_s.len() + 1) as f32 {
            self.splits_s.push(seconds);
        }
        if let Some(time) = finished {
            self.close_lap(time, profile);
            self.recording.add(seconds - time, share - 1.0, car);
        }
    }

    fn notice_edits(&mut self, race: &Race, profile: &mut Profile) {
        let now = race.setup();
        let is_same = |(_, then): &(_, Setup)| {
            Arc::ptr_eq(&then.track, &now.track)
                && Arc::ptr_eq(&then.settings, &now.settings)
                && Arc::ptr_eq(&then.roster[0].vehicle, &now.roster[0].vehicle)
        };
        if self.basis.as_ref().is_some_and(is_same) {
            return;
        }
        let blank = LapRecord::blank(now);
        self.is_void |= race.has_started() && self.basis.as_ref().is_some_and(|(then, _)| !then.is_like(&blank));
        let record = profile.records().to_beat(&blank).cloned();
        if record.as_ref() != self.target() {
            self.target = record.map(|record| (record.clone(), profile.ghost(&record)));
        }
        self.basis = Some((blank, now.clone()));
    }

    fn close_lap(&mut self, time_s: f32, profile: &mut Profile) {
        let Some((blank, _)) = &self.basis else { return };
        let (mut splits_s, ghost) = (std::mem::take(&mut self.splits_s), Arc::new(std::mem::take(&mut self.recording)));
        splits_s.push(time_s);
        let is_void = std::mem::take(&mut self.is_void);
        let target_splits_s = self.target().map(|target| target.splits_s.clone()).unwrap_or_default();
        let records = &mut profile.records_mut().laps;
        let is_record = !is_void && records.iter().all(|record| !record.is_like(blank) || time_s < record.time_s);
        if is_record {
            let record = LapRecord { time_s, splits_s: splits_s.clone(), ..blank.clone() };
            records.retain(|old| !old.is_like(blank));
            records.drain(..(records.len() + 1).saturating_sub(MAX_RECORDS));
            records.push(record.clone());
            profile.keep_ghost(&record, Arc::clone(&ghost));
            self.target = Some((record, Some(ghost)));
        }
        self.laps.push(Lap { time_s, splits_s, target_splits_s, is_record, is_void });
    }

    /// The lap to beat.
    pub fn target(&self) -> Option<&LapRecord> {
        self.target.as_ref().map(|(record, _)| record)
    }

    /// Whether the lap to beat was set with the present tuning.
    pub fn is_like_for_like(&self) -> bool {
        self.target().zip(self.basis.as_ref()).is_some_and(|(target, (blank, _))| target.is_like(blank))
    }

    /// The finished laps.
    pub fn laps(&self) -> &[Lap] {
        &self.laps
    }

    /// The time at the end of each sector so far in this lap.
    pub(crate) fn splits(&self) -> &[f32] {
        &self.splits_s
    }

    /// Whether an edit has spoilt this lap.
    pub(crate) fn is_void(&self) -> bool {
        self.is_void
    }

    fn ghost_and_start(&self, race: &RaceState) -> Option<(&Ghost, f64)> {
        let start = race.cars()[0].progress.lap_start(self.laps.len() as u32);
        let is_lapping = race.has_started() && race.finish_time(0).is_none();
        Some((self.target.as_ref()?.1.as_deref()?, start.filter(|_| is_lapping)?))
    }

    /// Seconds behind the ghost at this point of the lap; negative when ahead.
    pub fn delta(&self, race: &Race) -> Option<f32> {
        self.gap_to_ghost(race)
    }

    pub(crate) fn gap_to_ghost(&self, race: &RaceState) -> Option<f32> {
        let (ghost, start) = self.ghost_and_start(race)?;
        let share = race.cars()[0].progress.laps() - self.laps.len() as f64;
        Some((race.time() - start) as f32 - ghost.seconds_to(share as f32)?)
    }

    /// The ghost as it was `ago` seconds before the last tick.
    pub(crate) fn ghost(&self, race: &Race, ago: f32) -> Option<PosedCar> {
        let (ghost, start) = self.ghost_and_start(race)?;
        ghost.at((race.time() - start) as f32 - ago)
    }
}
