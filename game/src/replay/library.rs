//! The folder of a player's saved replays.

use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{FileError, check_id};

use super::recorder::{Extent, Recorder};
use crate::stored::FolderLock;

const EXTENSION: &str = "replay";

pub struct Library(PathBuf);

#[derive(Clone, Debug, PartialEq)]
pub struct SavedReplay {
    pub(crate) name: String,
    pub path: PathBuf,
}

impl Library {
    pub fn new(user_folder: &Path) -> Self {
        Self(user_folder.join("replays"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The newest first.
    pub fn list(&self) -> Vec<SavedReplay> {
        let files = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = files.filter(|path| path.extension().is_some_and(|own| own == EXTENSION)).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
        let named =
            |path: PathBuf| SavedReplay { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), path };
        paths.into_iter().map(named).collect()
    }

    /// Saves under the track's name and the first free number, and returns the path.
    pub fn add(&self, recorder: &mut Recorder, track_id: &str) -> Result<PathBuf, FileError> {
        let stem = if check_id(track_id).is_ok() { track_id } else { "race" };
        // Another game must not pick the same name.
        let _lock = FolderLock::take(&self.0);
        let mut paths = (1..).map(|number| self.0.join(format!("{stem} {number}.{EXTENSION}")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        recorder.write(&path, Extent::ToTheEnd).map(|()| path)
    }
}
