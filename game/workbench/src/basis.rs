//! The files that a result was measured with, so that it can say when it has gone stale.

use std::sync::Arc;

use hairpin_engine::tuning::FileId;
use hairpin_engine::ui::UNSAVED;
use serde_json::Value;

use super::PanelContext;
use hairpin_content::project::{Project, settings_file, track_file, vehicle_file};
use hairpin_race::sim::Setup;

#[derive(Clone, Default)]
pub struct Basis(Vec<(FileId, Option<Arc<Value>>)>);

impl Basis {
    /// The settings, the setups' tracks, and some vehicles.
    pub fn of<'a>(project: &Project, setups: &[Setup], vehicles: impl IntoIterator<Item = &'a String>) -> Self {
        let mut files: std::collections::BTreeSet<_> = vehicles.into_iter().map(|id| vehicle_file(id)).collect();
        files.extend(
            setups.iter().map(|Setup { track_id, .. }| track_file(project.forward_name(track_id).unwrap_or(track_id))),
        );
        files.insert(settings_file());
        Self(files.into_iter().map(|file| (file.clone(), project.store.get(&file).cloned())).collect())
    }

    fn changed<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = &'a FileId> {
        self.0.iter().filter(|(file, value)| project.store.get(file) != value.as_ref()).map(|(file, _)| file)
    }

    pub fn is_stale(&self, project: &Project) -> bool {
        self.changed(project).next().is_some()
    }

    /// Says what has changed, if anything has.
    pub fn warn(&self, context: &PanelContext) {
        let changed: Vec<_> = self.changed(context.project).map(ToString::to_string).collect();
        if !changed.is_empty() {
            context.note(UNSAVED, &format!("Out of date. Changed since: {}.", changed.join(", ")));
        }
    }
}
