//! The whole check of a data folder, which `pitwall check` runs, and which nothing that we write into one may fail.

use std::path::PathBuf;

use hairpin_engine::audio::Recording;
use hairpin_engine::tuning::FileError;

use crate::modes::school;
use crate::project::Project;

/// The faults in the files and the tracks, the lessons that cannot be passed, and the music that cannot be played.
pub fn check(project: &Project) -> Vec<FileError> {
    let unplayable = |path: &PathBuf| Some(FileError::new(path, Recording::check(path).err()?));
    let mut errors = project.check();
    errors.extend(school::check(project));
    errors.extend(project.recordings().iter().filter_map(unplayable));
    errors
}
