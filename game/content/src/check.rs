//! The whole check of a data folder, which `pitwall check` runs, and which nothing that we write into one may fail.

use std::path::PathBuf;

use hairpin_engine::audio::Recording;
use hairpin_engine::tuning::FileError;

use crate::modes::{ModeKind, career_check, school, scripted};
use crate::project::Project;
use crate::words::Languages;

/// The faults in the files and the tracks, the lessons and events that cannot be won, the scripts that fail, and the music that cannot be played.
pub fn check(project: &Project) -> Vec<FileError> {
    let unplayable = |path: &PathBuf| Some(FileError::new(path, Recording::check(path).err()?));
    let mut errors = project.check();
    errors.extend(school::check(project));
    // A script that names what the game lacks would fail on that again.
    let mut of_scripts = scripted::check(project);
    of_scripts.retain(|fault| errors.iter().all(|known| known.path != fault.path));
    errors.extend(of_scripts);
    // A file that is broken or missing would be reported again for each event that uses it.
    if errors.is_empty() {
        errors.extend(career_check::check(project));
    }
    errors.extend(ModeKind::faults_of_game(project));
    errors.extend(Languages::read(project.store.root()).faults(project));
    errors.extend(project.recordings().iter().filter_map(unplayable));
    errors
}
