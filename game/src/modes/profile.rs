//! What a player has achieved: progress, records and ghosts, in their own folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hairpin_engine::tunable;
use hairpin_engine::tuning::{FileError, Kind, write_atomically};

use super::arcade::Run;
use super::championship::Season;
use super::time_trial::LapRecord;
use crate::replay::Ghost;
use crate::sim::vehicle::Class;
use crate::stored::{Stored, set_aside};

pub(super) const MAX_RECORDS: usize = 20_000;

tunable! {
    /// How far a player has got.
    pub struct Career {
        /// Whether the pro class can be chosen.
        pro_unlocked: bool = false => Kind::Flag,
        /// Each championship that has been entered.
        seasons: Vec<Season> = Vec::new() => Kind::list(Season::kind(), 0, 10_000),
        /// The arcade run.
        arcade: Run,
    }
}

tunable! {
    /// A player's best results.
    pub struct Records {
        /// The longest drive in Endless.
        endless_m: f32 = 0.0 => Kind::number(0.0, 1e9),
        /// The most wins in one arcade run.
        arcade_wins: u32 = 0 => Kind::integer(0, 1_000_000),
        /// The best time trial lap for each version of a track and each tuning of a vehicle.
        laps: Vec<LapRecord> = Vec::new() => Kind::list(LapRecord::kind(), 0, MAX_RECORDS),
    }
}

/// Changes are kept in memory until [`Profile::save`].
pub struct Profile {
    progress: Stored<Career>,
    records: Stored<Records>,
    ghosts_folder: PathBuf,
    /// Ghosts that are yet to be written, each with whether a try has failed.
    unsaved_ghosts: BTreeMap<PathBuf, (Arc<Ghost>, bool)>,
    messages: Vec<String>,
}

impl Profile {
    /// Reads a user's folder. A damaged file is set aside, with a message, and a fresh one stands in.
    pub fn open(folder: &Path) -> Self {
        let mut messages = Vec::new();
        Self {
            progress: Stored::open(folder, "progress", &mut messages),
            records: Stored::open(folder, "records", &mut messages),
            ghosts_folder: folder.join("ghosts"),
            unsaved_ghosts: BTreeMap::new(),
            messages,
        }
    }

    pub fn progress(&self) -> &Career {
        &self.progress.value
    }

    pub fn progress_mut(&mut self) -> &mut Career {
        &mut self.progress.value
    }

    pub fn records(&self) -> &Records {
        &self.records.value
    }

    pub(super) fn records_mut(&mut self) -> &mut Records {
        &mut self.records.value
    }

    pub fn is_locked(&self, class: Class) -> bool {
        class == Class::Pro && !self.progress().pro_unlocked
    }

    fn ghost_path(&self, record: &LapRecord) -> PathBuf {
        self.ghosts_folder.join(format!("{}.ghost", record.key()))
    }

    /// The ghost of a record's lap, if it is there and whole.
    pub(super) fn ghost(&mut self, record: &LapRecord) -> Option<Arc<Ghost>> {
        let path = self.ghost_path(record);
        if let Some((ghost, _)) = self.unsaved_ghosts.get(&path) {
            return Some(Arc::clone(ghost));
        }
        let loaded = path.exists().then(|| Ghost::load(&path))?;
        loaded
            .map_err(|error| self.messages.push(set_aside(&error).unwrap_or_else(|message| message)))
            .ok()
            .map(Arc::new)
    }

    pub(super) fn keep_ghost(&mut self, record: &LapRecord, ghost: Arc<Ghost>) {
        // Reading the old one sets it aside if it is damaged. One that then stays is not ours to replace.
        let path = self.ghost_path(record);
        if self.ghost(record).is_some() || !path.exists() {
            self.unsaved_ghosts.insert(path, (ghost, false));
        }
    }

    /// Writes whatever has changed. What fails is reported once, and tried again at the next call.
    pub fn save(&mut self) {
        self.unsaved_ghosts.retain(|path, (ghost, has_failed)| {
            let Err(error) = write_atomically(path, &ghost.to_bytes()) else { return false };
            if !std::mem::replace(has_failed, true) {
                self.messages.push(FileError::new(path, format!("was not saved: {error}")).to_string());
            }
            true
        });
        let errors = [self.records.save(), self.progress.save()].into_iter().filter_map(Result::err);
        self.messages.extend(errors.map(|error| error.to_string()));
    }

    /// What the player should be told about their files, since this was last called.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }
}
