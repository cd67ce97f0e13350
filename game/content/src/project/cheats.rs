//! Applying cheats to a race's setup.

use std::sync::Arc;

use hairpin_engine::camera::FollowSettings;
use hairpin_engine::tuning::{FileError, Problem};

use super::modes::cheat::{Cheat, Subject};
use super::{CHEATS, Project, ProjectError, cheat_file};
use hairpin_race::sim::Setup;

impl Project {
    pub fn cheat(&self, name: &str) -> Result<(&str, &Cheat), ProjectError> {
        self.find(CHEATS, name).map(|id| (id, &self.cheats[id]))
    }

    /// The camera's settings with some cheats on. A race does not carry them.
    pub fn camera(&self, cheats: &[String]) -> FollowSettings {
        let mut settings = Arc::clone(self.settings());
        for (_, cheat) in cheats.iter().filter_map(|name| self.cheat(name).ok()) {
            settings = cheat.changed(&*settings, &[Subject::Settings]).map_or(settings, Arc::new);
        }
        settings.camera.clone()
    }

    /// The changed values are the setup's own, so a replay needs to know nothing of the cheat.
    pub(super) fn apply_cheat(&self, name: &str, setup: &mut Setup) -> Result<(), ProjectError> {
        let (_, cheat) = self.cheat(name)?;
        if cheat.mirrors_track {
            setup.track = setup.track.mirrored()?;
        }
        if let Some(settings) = cheat.changed(&*setup.settings, &[Subject::Settings]) {
            setup.settings = Arc::new(settings);
        }
        for entrant in &mut setup.roster {
            let subjects: &[_] =
                if entrant.role.is_player() { &[Subject::Vehicles, Subject::Players] } else { &[Subject::Vehicles] };
            if let Some(vehicle) = cheat.changed(&*entrant.vehicle, subjects) {
                entrant.vehicle = Arc::new(vehicle);
            }
        }
        Ok(())
    }

    /// The changes that name no field, or set one out of its range.
    pub(super) fn find_cheat_errors(&self) -> Vec<FileError> {
        let mut errors = Vec::new();
        for (id, cheat) in &self.cheats {
            for (index, change) in cheat.changes.iter().enumerate() {
                let problem = |(key, cause)| Problem { line: None, field: format!("changes[{index}].{key}"), cause };
                errors.extend(
                    change
                        .fault(&self.settings)
                        .map(|cause| FileError::with(&self.store.path(&cheat_file(id)), problem(cause))),
                );
            }
        }
        errors
    }
}
