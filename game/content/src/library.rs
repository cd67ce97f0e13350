//! The folder of a player's replays: those that they saved, and their recent races.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::tuning::{FileError, check_id, retry_while_held, write_atomically};

use crate::stored::FolderLock;
use hairpin_race::replay::{Extent, Recorder, Replay};

pub const EXTENSION: &str = "replay";
const RECENT: &str = "recent";
/// The oldest recent races go once there are more than this, or they come to more than this.
const MOST_RECENT: usize = 100;
const MOST_RECENT_BYTES: u64 = 200 << 20;
/// A replay over this size counts against the other long ones only, so that it cannot push out every short one.
const LONG_BYTES: u64 = 20 << 20;
const MOST_LONG: usize = 3;
/// A race that was left sooner than this, with its countdown, is not kept.
const SHORTEST_TICKS: u64 = 5 * TICK_RATE as u64;

pub struct Library(PathBuf);

#[derive(Clone, Debug, PartialEq)]
pub struct SavedReplay {
    pub name: String,
    pub path: PathBuf,
    written: Option<SystemTime>,
    bytes: u64,
    /// It was kept without asking, and will make way for newer ones.
    pub is_recent: bool,
}

impl SavedReplay {
    fn at(path: PathBuf, is_recent: bool) -> Self {
        let file = path.metadata().ok();
        Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            written: file.as_ref().and_then(|file| file.modified().ok()),
            bytes: file.map_or(0, |file| file.len()),
            path,
            is_recent,
        }
    }

    /// Its name, without the number if it is a recent one.
    pub fn title(&self) -> &str {
        match self.name.rsplit_once(' ') {
            Some((track, _)) if self.is_recent => track,
            _ => &self.name,
        }
    }

    /// When it was written, in local time, in a `strftime` format.
    pub fn date(&self, format: &str) -> String {
        let time = self.written.and_then(|time| jiff::ZonedDateTime::try_from(time).ok());
        time.map_or(String::new(), |time| time.strftime(format).to_string())
    }
}

/// The newest first.
fn replays_in(folder: &Path, is_recent: bool) -> Vec<SavedReplay> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = files.filter(|path| path.extension().is_some_and(|own| own == EXTENSION));
    let mut replays: Vec<_> = paths.map(|path| SavedReplay::at(path, is_recent)).collect();
    replays.sort_by_key(|replay| std::cmp::Reverse(replay.written));
    replays
}

/// A track's name and the first number from `first` that is free in a folder.
fn free_path(folder: &Path, track_id: &str, first: u64) -> PathBuf {
    let stem = if check_id(track_id).is_ok() { track_id } else { "race" };
    let mut paths = (first..).map(|number| folder.join(format!("{stem} {number}.{EXTENSION}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// Those of the recent replays, which are given newest first, that are beyond the limits.
fn surplus(recent: Vec<SavedReplay>) -> Vec<SavedReplay> {
    let (long, short): (Vec<_>, Vec<_>) = recent.into_iter().partition(|replay| replay.bytes > LONG_BYTES);
    let mut surplus: Vec<_> = long.into_iter().skip(MOST_LONG).collect();
    let mut bytes = 0;
    for (index, replay) in short.into_iter().enumerate() {
        bytes += replay.bytes;
        if index >= MOST_RECENT || bytes > MOST_RECENT_BYTES {
            surplus.push(replay);
        }
    }
    surplus
}

impl Library {
    pub fn new(user_folder: &Path) -> Self {
        Self(user_folder.join("replays"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Those that were saved, the newest first.
    pub fn list(&self) -> Vec<SavedReplay> {
        replays_in(&self.0, false)
    }

    /// Those that were kept without asking, the newest first.
    pub fn recent(&self) -> Vec<SavedReplay> {
        replays_in(&self.0.join(RECENT), true)
    }

    /// Saves under the track's name and the first free number, and returns the path.
    pub fn add(&self, recorder: &mut Recorder, track_id: &str) -> Result<PathBuf, FileError> {
        // Another game must not pick the same name.
        let _lock = FolderLock::take(&self.0);
        let path = free_path(&self.0, track_id, 1);
        recorder.write(&path, Extent::ToTheEnd).map(|()| path)
    }

    /// Adds a race to the recent ones, unless it had hardly begun, and deletes the oldest beyond the limits.
    pub fn add_recent(&self, recorder: &mut Recorder, track_id: &str) -> Result<(), FileError> {
        self.write_recent(recorder.ticks(), track_id, |path| recorder.write(path, Extent::ToTheEnd))
    }

    /// The same for a race that another computer recorded. Returns it, once it is known to be whole.
    pub fn add_received(&self, bytes: &[u8]) -> Result<Replay, FileError> {
        let replay = Replay::parse(Path::new("The host's replay"), bytes.into())?;
        let write = |path: &Path| {
            write_atomically(path, bytes).map_err(|cause| FileError::new(path, format!("was not saved: {cause}")))
        };
        self.write_recent(replay.ticks(), replay.track_id(), write)?;
        Ok(replay)
    }

    /// Saves a race for good, unless it had hardly begun.
    pub fn add_if_raced(&self, recorder: &mut Recorder, track_id: &str) -> Result<(), FileError> {
        if recorder.ticks() < SHORTEST_TICKS { Ok(()) } else { self.add(recorder, track_id).map(drop) }
    }

    fn write_recent(
        &self,
        ticks: u64,
        track_id: &str,
        write: impl FnOnce(&Path) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        if ticks < SHORTEST_TICKS {
            return Ok(());
        }
        let _lock = FolderLock::take(&self.0);
        // By the clock, so that a review's link to a race that has gone does not lead to a newer one.
        let number = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_secs());
        let path = free_path(&self.0.join(RECENT), track_id, number);
        write(&path)?;
        surplus(self.recent()).iter().filter(|replay| replay.path != path).try_for_each(|replay| self.delete(replay))
    }

    /// Zips every replay under a new name in `folder`, for a playtester to send back. Returns the zip and its count.
    pub fn zip_all(&self, folder: &Path, game: &str) -> Result<(PathBuf, usize), FileError> {
        let mut paths = (1..).map(|number| folder.join(format!("{game}-playtest-{number}.zip")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        let replays = [self.list(), self.recent()].concat();
        let write = || -> std::io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut zip = zip::ZipWriter::new(fs::File::create_new(&path)?);
            // A replay is compressed already.
            let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            for replay in &replays {
                zip.start_file(format!("{}.{EXTENSION}", replay.name), options)?;
                std::io::copy(&mut fs::File::open(&replay.path)?, &mut zip)?;
            }
            Ok(zip.finish().map(drop)?)
        };
        write().map_err(|cause| FileError::new(&path, format!("was not written: {cause}")))?;
        Ok((path, replays.len()))
    }

    /// Moves a recent race to the saved ones.
    pub fn keep(&self, replay: &SavedReplay) -> Result<(), FileError> {
        let _lock = FolderLock::take(&self.0);
        let path = free_path(&self.0, replay.title(), 1);
        let moved = retry_while_held(|| fs::rename(&replay.path, &path));
        moved.map_err(|error| FileError::new(&replay.path, format!("was not kept: {error}")))
    }

    pub fn delete(&self, replay: &SavedReplay) -> Result<(), FileError> {
        let removed = retry_while_held(|| fs::remove_file(&replay.path));
        removed.map_err(|error| FileError::new(&replay.path, format!("was not deleted: {error}")))
    }
}

#[test]
fn a_long_replay_pushes_out_only_other_long_ones() {
    let deleted = |sizes_mb: &[u64]| {
        let replay =
            |(age, mb): (usize, &u64)| SavedReplay { bytes: mb << 20, ..SavedReplay::at(age.to_string().into(), true) };
        surplus(sizes_mb.iter().enumerate().map(replay).collect()).into_iter().map(|old| old.name).collect::<Vec<_>>()
    };
    assert_eq!(deleted(&[250, 2, 2, 2]), [""; 0]);
    assert_eq!(deleted(&[250, 2, 90, 30, 2, 60, 2]), ["5"]);
    assert_eq!(deleted(&[19; 12]), ["10", "11"]);
}
