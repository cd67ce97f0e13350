//! Something made from a glTF file, which is made again when the file changes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hairpin_engine::assets::Model;
use hairpin_engine::tuning::FileError;

pub struct Watched<T> {
    path: PathBuf,
    make: fn(&Model) -> T,
    /// When each file that it needs was last changed, and its size.
    stamps: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
    pub loaded: Result<T, FileError>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    std::fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

impl<T> Watched<T> {
    pub fn new(path: PathBuf, make: fn(&Model) -> T) -> Self {
        let stamps = Model::files(&path).into_iter().map(|file| (file.clone(), stamp(&file))).collect();
        Self { loaded: Model::load(&path).map(|model| make(&model)), path, make, stamps }
    }

    pub fn reload_if_changed(&mut self) {
        if self.stamps.iter().any(|(file, seen)| stamp(file) != *seen) {
            *self = Self::new(std::mem::take(&mut self.path), self.make);
        }
    }
}
