//! Keeps the project, and the race made from it, in step with edits and with the disk.

use std::path::Path;
use std::sync::Arc;

use hairpin_engine::tuning::Watcher;

use super::{Flip, Lineup, Project, VEHICLES};
use super::{ProjectError, SettingsFile};
use hairpin_race::sim::Setup;

pub struct LiveData {
    pub project: Project,
    pub lineup: Lineup,
    watcher: Watcher,
    /// What the running setup was made from.
    settings: Arc<SettingsFile>,
    used_lineup: Lineup,
}

impl LiveData {
    pub fn open(folder: &Path, lineup: Lineup) -> Self {
        // Watching starts first, so that no change falls between the two.
        let (watcher, project) = (Watcher::new(folder), Project::open(folder));
        Self { settings: Arc::clone(project.settings()), used_lineup: lineup.clone(), project, lineup, watcher }
    }

    /// Takes in edits and changed files. Returns whether the race's setup may now be out of date.
    pub fn poll(&mut self) -> bool {
        let is_touched = self.watcher.has_changed();
        if is_touched || self.project.store.is_settling() {
            self.project.store.reload();
        }
        let changed = self.project.refresh();
        let has_new_shapes = (is_touched || !changed.is_empty()) && self.project.reload_shapes();
        let has_changed = !changed.is_empty() || has_new_shapes;
        // An edit would seem to do nothing while the saved tuning is being driven.
        self.lineup
            .tweaks
            .flip
            .take_if(|flip| *flip == Flip::Saved && changed.iter().any(|file| file.folder == VEHICLES));
        self.lineup.give_way(&self.settings, self.project.settings());
        self.settings = Arc::clone(self.project.settings());
        has_changed | (std::mem::replace(&mut self.used_lineup, self.lineup.clone()) != self.lineup)
    }

    /// Takes on the lineup of a race that has just been made from it.
    pub fn adopt(&mut self, lineup: Lineup) {
        self.used_lineup = lineup.clone();
        self.lineup = lineup;
    }

    /// The race as the data now has it, keeping from `running` whatever has gone missing or broken.
    pub fn setup(&self, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        self.project.setup_with_fallbacks(&self.lineup, running)
    }

    /// Everything that is broken or missing.
    pub fn errors(&self) -> Vec<String> {
        let mut errors: Vec<_> = self.project.errors().iter().map(ToString::to_string).collect();
        let track = self.lineup.track.as_ref().unwrap_or(&self.project.settings().race.track);
        let is_known = |error: &String| {
            errors.iter().any(|known| known.contains(error.as_str()) || error.contains(known.as_str()))
        };
        let unbuildable = self.project.track_by_name_or_path(track).err().map(|error| error.to_string());
        let unbuildable = unbuildable.filter(|error| !is_known(error));
        errors.extend(unbuildable);
        errors
    }
}
