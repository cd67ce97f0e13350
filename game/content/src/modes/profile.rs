//! What a player has achieved: progress, records and ghosts, in their own folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hairpin_engine::tunable;
use hairpin_engine::tuning::{FileError, Format, Kind, Migration, find_field, same_name, write_atomically};

use super::arcade::Run;
use super::career::{Totals, TrialMedal};
use super::championship::Season;
use super::school::LessonResult;
use super::stars::Placing;
use super::time_trial::LapRecord;
use crate::project::{PaceHistory, Project, RECENT_RACES, TrackPace};
use crate::stored::{FolderLock, Merge, Stored, merge_rows, merge_whole, set_aside};
use hairpin_race::replay::Ghost;
use hairpin_race::sim::settings::{Difficulty, caution_kind};
use hairpin_race::sim::vehicle::{CLASSES, Class, PRO};

pub(super) const MAX_RECORDS: usize = 20_000;

tunable! {
    /// How far a player has got.
    pub struct Career {
        /// The classes that have been unlocked by a championship.
        unlocked_classes: Vec<Class> = Vec::new() => Kind::list(Kind::Member(CLASSES), 0, 10_000),
        /// Each championship that has been entered.
        seasons: Vec<Season> = Vec::new() => Kind::list(Season::kind(), 0, 10_000),
        /// The arcade run.
        arcade: Run,
        /// The lessons of the driving school that have been passed.
        lessons: Vec<LessonResult> = Vec::new() => Kind::list(LessonResult::kind(), 0, 10_000),
        /// The one that was last chosen in the menus. With none, the settings' holds.
        difficulty: Difficulty = Difficulty::None => Difficulty::kind(),
        /// The player's pace in their last matched races, oldest first, each as the caution of a rival as quick.
        cautions: Vec<f32> = Vec::new() => Kind::list(caution_kind(), 0, RECENT_RACES),
        /// The same for each track.
        track_paces: Vec<TrackPace> = Vec::new() => Kind::list(TrackPace::kind(), 0, MAX_RECORDS),
        /// All that has been driven at this screen.
        totals: Totals,
        /// The best places in the career's races and duels.
        event_places: Vec<Placing> = Vec::new() => Kind::list(Placing::kind(), 0, MAX_RECORDS),
        /// The medals from time trials.
        trial_medals: Vec<TrialMedal> = Vec::new() => Kind::list(TrialMedal::kind(), 0, 10_000),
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

/// Version 1 knew of one class to unlock.
const PROGRESS_1: Migration = Migration {
    retired: &["pro_unlocked"],
    change: |fields| {
        if find_field(fields, "pro_unlocked").is_some_and(|flag| *flag == true) {
            fields.insert("unlocked_classes".into(), vec![PRO.as_str()].into());
        }
    },
};

fn progress_format() -> Format {
    Format { migrations: &[PROGRESS_1], ..Format::single::<Career>("progress") }
}

impl Career {
    pub fn is_locked(&self, class: Class, project: &Project) -> bool {
        let spec = project.settings().classes.of(class);
        let has_reached = |wanted: u32, count: u32| wanted > 0 && count >= wanted;
        let is_earned =
            has_reached(spec.wins, self.totals.wins) || has_reached(spec.medals, self.medals().count() as u32);
        spec.locked && !is_earned && !self.unlocked_classes.contains(&class)
    }

    pub fn set_unlocked(&mut self, class: Class, is_unlocked: bool) {
        self.unlocked_classes.retain(|other| *other != class);
        self.unlocked_classes.extend(is_unlocked.then_some(class));
        self.unlocked_classes.sort();
    }
    pub fn pace_history(&self) -> PaceHistory {
        PaceHistory { recent: self.cautions.clone(), tracks: self.track_paces.clone() }
    }

    pub(super) fn set_pace_history(&mut self, history: PaceHistory) {
        self.cautions = history.recent;
        self.track_paces = history.tracks;
        self.track_paces.drain(..self.track_paces.len().saturating_sub(MAX_RECORDS));
    }
}

impl Merge for Career {
    fn merge(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let mut merged = Self {
            unlocked_classes: merge_rows(
                [&base.unlocked_classes, &mine.unlocked_classes, &theirs.unlocked_classes],
                Class::eq,
            ),
            seasons: merge_rows([&base.seasons, &mine.seasons, &theirs.seasons], |a, b| {
                same_name(&a.series, &b.series)
            }),
            arcade: merge_whole(&base.arcade, &mine.arcade, &theirs.arcade),
            lessons: theirs.lessons.clone(),
            difficulty: merge_whole(&base.difficulty, &mine.difficulty, &theirs.difficulty),
            cautions: merge_whole(&base.cautions, &mine.cautions, &theirs.cautions),
            track_paces: merge_rows([&base.track_paces, &mine.track_paces, &theirs.track_paces], |a, b| {
                same_name(&a.track, &b.track)
            }),
            totals: Totals::merge(&base.totals, &mine.totals, &theirs.totals),
            event_places: Placing::merge([&base.event_places, &mine.event_places, &theirs.event_places]),
            trial_medals: theirs.trial_medals.clone(),
        };
        for trial in mine.trial_medals.iter().filter(|trial| !base.trial_medals.contains(trial)) {
            merged.award_trial_medal(&trial.track, trial.medal);
        }
        for result in mine.lessons.iter().filter(|result| !base.lessons.contains(result)) {
            merged.submit_lesson(result);
        }
        merged
    }
}

impl Merge for Records {
    fn merge(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let mut merged = theirs.clone();
        if mine.endless_m != base.endless_m {
            merged.endless_m = mine.endless_m.max(theirs.endless_m);
        }
        if mine.arcade_wins != base.arcade_wins {
            merged.arcade_wins = mine.arcade_wins.max(theirs.arcade_wins);
        }
        // New records go at the end, so the search stops at the first old one.
        let new_count = mine.laps.iter().rev().take_while(|lap| !base.laps.contains(lap)).count();
        for lap in &mine.laps[mine.laps.len() - new_count..] {
            merged.submit(lap);
        }
        merged
    }
}

struct UnsavedGhost {
    record: LapRecord,
    ghost: Arc<Ghost>,
    /// A try at writing it has failed, and that has been reported.
    is_failing: bool,
}

/// Changes are kept in memory until [`Profile::save`].
pub struct Profile {
    progress: Stored<Career>,
    records: Stored<Records>,
    /// `None` if it is kept only in memory.
    folder: Option<PathBuf>,
    unsaved_ghosts: BTreeMap<PathBuf, UnsavedGhost>,
    messages: Vec<String>,
}

impl Profile {
    /// Reads a user's folder. A damaged file is set aside, with a message, and a fresh one stands in.
    pub fn open(folder: &Path) -> Self {
        let mut messages = Vec::new();
        Self {
            progress: Stored::open(folder, progress_format(), &mut messages),
            records: Stored::open(folder, Format::single::<Records>("records"), &mut messages),
            folder: Some(folder.into()),
            unsaved_ghosts: BTreeMap::new(),
            messages,
        }
    }

    /// One that is never saved, and has no ghosts, as a hosted game has.
    pub fn in_memory(career: Career) -> Self {
        Self {
            progress: Stored::in_memory(progress_format(), career),
            records: Stored::in_memory(Format::single::<Records>("records"), Records::default()),
            folder: None,
            unsaved_ghosts: BTreeMap::new(),
            messages: Vec::new(),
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

    fn ghost_path(&self, record: &LapRecord) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("ghosts/{}.ghost", record.key())))
    }

    /// The ghost of a record's lap, if it is there and whole.
    pub(super) fn ghost(&mut self, record: &LapRecord) -> Option<Arc<Ghost>> {
        let path = self.ghost_path(record)?;
        if let Some(unsaved) = self.unsaved_ghosts.get(&path) {
            return Some(Arc::clone(&unsaved.ghost));
        }
        match path.exists().then(|| Ghost::load(&path))? {
            Ok(ghost) => Some(Arc::new(ghost)),
            Err(error) => {
                self.messages.push(set_aside(&error).message);
                None
            }
        }
    }

    pub(super) fn keep_ghost(&mut self, record: &LapRecord, ghost: Arc<Ghost>) {
        // Reading the old one sets it aside if it is damaged. One that then stays is not ours to replace.
        let Some(path) = self.ghost_path(record) else { return };
        if self.ghost(record).is_some() || !path.exists() {
            self.unsaved_ghosts.insert(path, UnsavedGhost { record: record.clone(), ghost, is_failing: false });
        }
    }

    /// Writes whatever has changed, and takes in what another game on the same folder has saved. What fails is
    /// reported once, and tried again at the next call.
    pub fn save(&mut self) {
        let Some(folder) = &self.folder else { return };
        let has_changed = self.records.is_unsaved() || self.progress.is_unsaved() || !self.unsaved_ghosts.is_empty();
        let lock = has_changed.then(|| FolderLock::take(folder));
        self.records.refresh();
        self.progress.refresh();
        if let Some(lock) = lock {
            self.save_ghosts();
            self.records.save(&lock, &mut self.messages);
            self.progress.save(&lock, &mut self.messages);
        }
    }

    fn save_ghosts(&mut self) {
        self.unsaved_ghosts.retain(|path, UnsavedGhost { record, ghost, is_failing }| {
            // The other game's lap may have been faster, and its ghost is then the one to keep.
            if self.records.value.laps.iter().any(|other| other.is_like(record) && other.time_s < record.time_s) {
                return false;
            }
            let Err(error) = write_atomically(path, &ghost.to_bytes()) else { return false };
            if !*is_failing {
                self.messages.push(FileError::new(path, format!("was not saved: {error}")).to_string());
            }
            *is_failing = true;
            true
        });
    }

    /// What the player should be told about their files, since this was last called.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }
}
