//! Keeps the project, and the race made from it, in step with edits and with the disk.

use std::path::Path;
use std::sync::Arc;

use hairpin_engine::tuning::Watcher;

use super::{Flip, Lineup, Project, VEHICLES};
use super::{ProjectError, SettingsFile};
use hairpin_race::sim::Setup;
use hairpin_race::sim::settings::MAX_LOCAL_PLAYERS;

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
        if self.watcher.has_changed() || self.project.store.is_settling() {
            self.project.store.reload();
        }
        let changed = self.project.refresh();
        let has_changed = !changed.is_empty();
        // An edit would seem to do nothing while the saved tuning is being driven.
        self.lineup.flip.take_if(|flip| *flip == Flip::Saved && changed.iter().any(|file| file.folder == VEHICLES));
        // What was chosen on the command line or in a menu gives way once the designer changes that same setting.
        let old = &self.settings;
        let new = self.project.settings();
        let lineup = &mut self.lineup;
        lineup.track.take_if(|_| old.race.track != new.race.track);
        lineup.laps.take_if(|_| old.race.laps != new.race.laps);
        lineup.difficulty.take_if(|_| old.difficulty.level != new.difficulty.level);
        lineup.ai.take_if(|_| old.ai.len() != new.ai.len());
        lineup.ai_division.take_if(|_| old.ai.iter().zip(&new.ai).any(|(old, new)| old.vehicle != new.vehicle));
        for seat in (0..MAX_LOCAL_PLAYERS).filter(|seat| old.players.get(*seat) != new.players.get(*seat)) {
            lineup.player_vehicles[seat] = None;
        }
        self.settings = Arc::clone(new);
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
