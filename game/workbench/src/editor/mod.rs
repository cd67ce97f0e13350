//! The track editor.

mod brushes;
mod checks;
mod details;
mod edits;
mod items;
mod marks;
mod models;
mod orbit;
mod panel;
mod profile;
mod repair;
mod sources;
mod stunts;
mod tracing;
mod viewport;

pub(crate) use marks::draw_mark;

use std::path::Path;
use std::sync::Arc;

use edits::{Change, Edit};
use glam::{Vec3, Vec3Swizzles};
use hairpin_engine::camera::Camera;
use hairpin_engine::render::Instance;
use hairpin_engine::tuning::FileId;
use items::{Item, Tool};
use serde_json::{Value, json};

use super::PanelContext;
use super::file_bar::FileBar;
use hairpin_content::project::track_file;
use hairpin_race::sim::track::{Track, TrackProblem};

/// What positions and turns are rounded to.
struct Snapping {
    is_on: bool,
    grid_m: f32,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { is_on: false, grid_m: 5.0 }
    }
}

impl Snapping {
    fn on_map(&self, at: Vec3) -> Vec3 {
        if self.is_on { ((at / self.grid_m).round() * self.grid_m).with_y(at.y) } else { at }
    }

    fn height(&self, metres: f32) -> f32 {
        if self.is_on { (metres * 2.0).round() / 2.0 } else { metres }
    }

    fn turn_deg(&self) -> f32 {
        if self.is_on { 15.0 } else { 5.0 }
    }
}

#[derive(Default)]
pub struct Editor {
    /// The picture shows the track from above, and the race waits.
    pub is_active: bool,
    orbit: orbit::Orbit,
    /// The id of the track that the camera was last fitted to.
    framed: String,
    tool: Tool,
    /// In order.
    selected: Vec<Item>,
    /// After an edit, whatever is nearest each of these becomes the selection, since indices shift.
    select_near: Option<Vec<(Tool, Vec3)>>,
    drag: Option<viewport::Drag>,
    /// The ground under the mouse.
    pointer: Option<Vec3>,
    /// Where a route that is being drawn leaves the main road.
    fork: Option<f32>,
    snapping: Snapping,
    brushes: brushes::Brushes,
    marks: marks::Marks,
    profile: profile::Profile,
    file_bar: FileBar,
    sources: sources::Sources,
    tracing: tracing::Tracing,
    repair: repair::Repair,
    checked: Option<(Arc<Track>, Vec<TrackProblem>)>,
    ai_test: checks::AiTest,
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

    pub fn status(&self) -> Option<Value> {
        if !self.is_active {
            return None;
        }
        let track = &self.checked.as_ref()?.0;
        Some(json!({
            "tool": Tool::ALL[self.tool as usize].1,
            "things": self.tool.items(track).len(),
            "selected": self.selected.len(),
            "pointer": self.pointer,
            "problems": self.problems().iter().map(|problem| &problem.message).collect::<Vec<_>>(),
        }))
    }

    /// The track that the selection is of.
    fn track(&self, context: &PanelContext) -> Arc<Track> {
        Arc::clone(self.checked.as_ref().map_or(&context.setup().track, |(track, _)| track))
    }

    /// Catches up with the track as it now is.
    fn follow(&mut self, context: &PanelContext) {
        // A race that is hosted takes edits a moment late, and the next must not start from before them.
        let is_hosted = context.is_hosted() && Self::file(context).is_some();
        let stored = if is_hosted { context.project.track(&context.setup().track_id).ok() } else { None };
        let track = stored.map_or(&context.setup().track, |(_, track)| track);
        self.ai_test.follow(context);
        if self.checked.as_ref().is_some_and(|(checked, _)| Arc::ptr_eq(checked, track)) {
            return;
        }
        self.checked = Some((Arc::clone(track), track.problems()));
        let items = self.tool.items(track);
        let nearest = |(tool, to): (Tool, Vec3)| {
            let away = |at: &Vec3| at.xz().distance_squared(to.xz());
            // Of two in one place, the newer.
            let of_tool = items.iter().rev().filter(|(item, _)| item.tool == tool);
            of_tool.min_by(|a, b| away(&a.1).total_cmp(&away(&b.1))).map(|(item, _)| *item)
        };
        let wanted = self.select_near.take().map(|wanted| wanted.into_iter().filter_map(nearest).collect());
        let mut selected: Vec<_> = wanted.unwrap_or_else(|| self.selected.clone());
        selected.retain(|item| items.binary_search_by_key(item, |(item, _)| *item).is_ok());
        self.select(selected);
    }

    fn select(&mut self, items: Vec<Item>) {
        self.selected = items;
        self.selected.sort();
        self.selected.dedup();
    }

    fn pick_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.selected.clear();
        self.fork = None;
        self.drag = None;
    }

    fn problems(&self) -> &[TrackProblem] {
        self.checked.as_ref().map_or(&[], |(_, problems)| problems)
    }

    /// The file of the track in the race, unless that came from outside the data folder or is in reverse.
    fn file(context: &PanelContext) -> Option<FileId> {
        let setup = context.setup();
        let is_elsewhere = context.lineup.track.as_ref().is_some_and(|name| name.ends_with(".json"))
            && !context.project.track(&setup.track_id).is_ok_and(|(_, track)| *track == setup.track);
        Some(track_file(&setup.track_id))
            .filter(|file| !is_elsewhere && !context.lineup.reverse && context.project.store.get(file).is_some())
    }

    /// Makes an edit that started from the track `before`.
    fn commit_from(&mut self, context: &mut PanelContext, verb: &str, before: &Track, edit: Edit) {
        let (Edit { mut layout, select }, setup) = (edit, context.setup());
        if layout == self.track(context).layout {
            return;
        }
        if Self::file(context).is_none() {
            return context.toasts.say("This track cannot be edited as it is; the Track panel says why.");
        }
        edits::keep_routes_joined(before, &mut layout);
        // Otherwise the sea would follow the road's lowest point, and every coast with it.
        before.hold_level(&mut layout.land);
        match context.project.edit_track(&format!("{verb} {}", self.tool.noun()), &setup.track_id, layout) {
            Ok(()) => self.select_near = select,
            Err(cause) => context.toasts.say(format!("That edit was not made: {cause}")),
        }
    }

    fn commit(&mut self, context: &mut PanelContext, verb: &str, edit: impl Into<Edit>) {
        self.commit_from(context, verb, &self.track(context), edit.into());
    }

    fn add(&mut self, context: &mut PanelContext, position: Vec3) {
        let track = &self.track(context);
        let place = track.locate(position);
        let is_on_main_road = place.route.is_none() && place.outside < 0.0;
        let mut edit = match (self.tool, self.fork.take()) {
            (Tool::Land | Tool::Everything, _) => return,
            (Tool::Routes, None) if is_on_main_road => return self.fork = Some(place.distance),
            (Tool::Routes, Some(fork)) if is_on_main_road => return self.add_route(context, [fork, place.distance]),
            (Tool::Routes, fork) if fork.is_some() || track.routes.is_empty() => {
                return context.toasts.say("A route starts and ends on the main road. Double-click there twice.");
            }
            (tool, _) => {
                edits::added(track, tool, self.snapping.on_map(position), self.selected.last().map(|item| item.index))
            }
        };
        if let Some(placed) = edit.layout.scenery.last_mut()
            && self.tool == Tool::Scenery
        {
            let at = placed.position();
            *placed = self.brushes.sample.clone();
            placed.move_to(at);
        }
        self.commit(context, "add", edit);
    }

    fn add_route(&mut self, context: &mut PanelContext, ends: [f32; 2]) {
        if let Some(edit) = edits::with_route(&self.track(context), ends) {
            self.commit(context, "add", edit);
        }
    }

    fn change(&mut self, context: &mut PanelContext, verb: &str, change: Change) {
        self.commit(context, verb, edits::changed(&self.track(context), &self.selected, change));
    }

    /// A step anticlockwise from above, or with -1 clockwise.
    fn turn(&mut self, context: &mut PanelContext, steps: f32) {
        self.change(context, "turn", Change { turn_deg: steps * self.snapping.turn_deg(), ..Change::NONE });
    }

    fn scale(&mut self, context: &mut PanelContext, steps: i32) {
        self.change(context, "scale", Change { scale: 1.1_f32.powi(steps), ..Change::NONE });
    }

    /// The copies' middle is at `to`, or else a little way from the originals'.
    fn copy(&mut self, context: &mut PanelContext, to: Option<Vec3>) {
        let track = &self.track(context);
        let things = items::positions_of(track, &self.selected);
        let middle = things.iter().map(|(_, at)| *at).sum::<Vec3>() / things.len().max(1) as f32;
        let offset =
            to.filter(|to| to.xz().distance(middle.xz()) > 1.0).map_or(Vec3::new(5.0, 0.0, 5.0), |to| to - middle);
        let edit = edits::copied(track, &self.selected, self.snapping.on_map(offset.with_y(0.0)));
        if edit.select.is_none() {
            context.toasts.say("Select what to copy. Roads and waypoints are added to, not copied.");
        }
        self.commit(context, "copy", edit);
    }

    fn remove(&mut self, context: &mut PanelContext) {
        self.commit(context, "delete", edits::removed(&self.track(context), &self.selected));
    }

    fn drive_from(&mut self, context: &mut PanelContext, position: Vec3) {
        context.requests.push(super::Request::DriveFrom(position));
        context.toasts.say("F2 returns to the editor.");
        self.is_active = false;
    }
}
