//! The track editor.

mod items;
mod orbit;
mod panel;
mod repair;
mod sources;
mod tracing;
mod viewport;

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use hairpin_engine::camera::Camera;
use hairpin_engine::render::Instance;
use hairpin_engine::tuning::{FileId, Tunable};
use items::{Item, Tool};

use super::PanelContext;
use super::basis::Basis;
use super::file_bar::FileBar;
use crate::job::Job;
use crate::project::track_file;
use crate::sim::track::{Layout, Track, TrackProblem};

/// Where AI cars came to grief in a test, and how many did not finish.
struct AiTest {
    crashes: Vec<(Vec3, String)>,
    unfinished: usize,
    track_id: String,
    basis: Basis,
}

#[derive(Default)]
pub struct Editor {
    /// The picture shows the track from above, and the race waits.
    pub is_active: bool,
    orbit: orbit::Orbit,
    /// The id of the track that the camera was last fitted to.
    framed: String,
    tool: Tool,
    selected: Option<usize>,
    /// After an edit, whatever is nearest here becomes the selection, since indices shift.
    select_near: Option<Vec3>,
    drag: Option<viewport::Drag>,
    file_bar: FileBar,
    sources: sources::Sources,
    tracing: tracing::Tracing,
    repair: repair::Repair,
    checked: Option<(Arc<Track>, Vec<TrackProblem>)>,
    ai_job: Job<AiTest>,
    ai_test: Option<AiTest>,
}

impl Editor {
    pub fn camera(&self) -> Camera {
        self.orbit.camera()
    }

    /// What the editor adds to the scene.
    pub fn instances(&mut self, track: &Arc<Track>) -> Option<Instance> {
        self.is_active.then(|| self.tracing.instance(track)).flatten()
    }

    pub fn offer_import(&mut self, path: &Path) {
        self.sources.offer(path);
    }

    /// Catches up with the track as it now is.
    fn follow(&mut self, context: &PanelContext) {
        let track = &context.setup().track;
        self.ai_test =
            self.ai_job.poll().or(self.ai_test.take()).filter(|test| test.track_id == context.setup().track_id);
        if self.checked.as_ref().is_some_and(|(checked, _)| Arc::ptr_eq(checked, track)) {
            return;
        }
        self.checked = Some((Arc::clone(track), track.problems()));
        let positions = self.tool.positions(track);
        let nearest = |to: Vec3| {
            (0..positions.len()).min_by(|a, b| positions[*a].distance(to).total_cmp(&positions[*b].distance(to)))
        };
        self.selected = self.select_near.take().map_or(self.selected, nearest).filter(|index| *index < positions.len());
    }

    fn problems(&self) -> &[TrackProblem] {
        self.checked.as_ref().map_or(&[], |(_, problems)| problems)
    }

    fn item(&self) -> Option<Item> {
        self.selected.map(|index| Item { tool: self.tool, index })
    }

    /// The file of the track in the race, unless that came from outside the data folder.
    fn file(context: &PanelContext) -> Option<FileId> {
        let setup = context.setup();
        let is_elsewhere = context.lineup.track.as_ref().is_some_and(|name| name.ends_with(".json"))
            && !context.project.track(&setup.track_id).is_ok_and(|(_, track)| *track == setup.track);
        Some(track_file(&setup.track_id)).filter(|file| !is_elsewhere && context.project.store.get(file).is_some())
    }

    fn commit(&mut self, context: &mut PanelContext, verb: &str, layout: &Layout, select_near: Option<Vec3>) {
        // Edits start from the track on screen, which is an older one while the file's does not build.
        let unbuildable = || context.project.track(&context.setup().track_id).err().or(Track::check(layout).err());
        match Self::file(context) {
            Some(_) if let Some(cause) = unbuildable() => {
                context.toasts.say(format!("That edit was not made: {cause}"))
            }
            Some(file) => context.project.store.set(&format!("{verb} {}", self.tool.noun()), &file, &layout.to_value()),
            None => context.toasts.say("Copy this track into the data folder to edit it."),
        }
        self.select_near = select_near;
    }

    fn add(&mut self, context: &mut PanelContext, position: Vec3) {
        let layout = self.tool.add(&context.setup().track, position, self.selected);
        self.commit(context, "add", &layout, Some(position));
    }

    fn remove(&mut self, context: &mut PanelContext) {
        if let Some(layout) = self.item().and_then(|item| item.removed(&context.setup().track)) {
            self.commit(context, "delete", &layout, None);
            self.selected = None;
        }
    }

    fn drive_from(&mut self, context: &mut PanelContext, position: Vec3) {
        context.requests.push(super::Request::DriveFrom(position));
        context.toasts.say("F2 returns to the editor.");
        self.is_active = false;
    }
}
