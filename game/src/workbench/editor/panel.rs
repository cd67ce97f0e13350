//! The editor's panel.

use glam::Vec3;
use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{DANGER, GOOD, MUTED};
use imgui::TreeNodeFlags;

use super::items::{HeldPart, Tool};
use super::repair::BrokenTrack;
use super::{AiTest, Editor, sources};
use crate::job::{Job, JobStatus};
use crate::project::{Lineup, track_file};
use crate::sim::race::Event;
use crate::sim::track::{Grid, Hazard, Layout, PlacedWaypoint, Point, Prop, Track, Waypoints};
use crate::sim::{Session, Setup};
use crate::workbench::basis::Basis;
use crate::workbench::context::show_progress;
use crate::workbench::{PanelContext, race};

const TEST_LAPS: u32 = 2;

impl Editor {
    pub fn show_panel(&mut self, context: &mut PanelContext) {
        let (ui, setup) = (context.ui, context.setup());
        self.follow(context);
        let broken = BrokenTrack::find(context);
        let shown = broken.as_ref().map_or_else(|| track_file(&setup.track_id), |track| track.file.clone());
        if let Some(id) = self.file_bar.show(context, &shown) {
            race::pick_track(context, &id);
        }
        ui.same_line();
        self.is_active ^= ui.button(if self.is_active { "Leave (F2)###edit" } else { "Edit (F2)###edit" });
        if let Some(track) = &broken {
            return self.repair.show_panel(context, track);
        }
        let Some(file) = Self::file(context) else {
            context.note(MUTED, "This track is not in the data folder.");
            if ui.button("Copy it into the data folder") {
                sources::adopt(context, &setup.track_id, &setup.track.layout);
            }
            return;
        };
        if self.is_active {
            self.show_tools(context, &file);
        }
        self.show_problems(context);
        if ui.collapsing_header("Theme and description", TreeNodeFlags::empty()) {
            context.inspect(&file, "", Layout::kind().fields(), "", |key| ["theme", "description"].contains(&key));
        }
        let was_tracing = self.tracing.is_open();
        self.sources.show(context, &mut self.tracing);
        self.is_active |= self.tracing.is_open() && !was_tracing;
        self.tracing.show(context);
    }

    fn show_tools(&mut self, context: &mut PanelContext, file: &FileId) {
        let (ui, track) = (context.ui, &context.setup().track);
        ui.checkbox("Top-down", &mut self.orbit.is_top_down);
        ui.same_line();
        if ui.button("Show all") {
            self.framed.clear();
        }
        ui.same_line();
        let selected_at = self.selected.and_then(|index| self.tool.positions(track).get(index).copied());
        if context.button("Drive from here", "From the selection. In the picture, T drives from the cursor") {
            self.drive_from(context, selected_at.unwrap_or(self.orbit.focus));
        }
        for (index, (tool, name)) in Tool::ALL.into_iter().enumerate() {
            if index % 3 != 0 {
                ui.same_line_with_pos(ui.window_size()[0] * (index % 3) as f32 / 3.0);
            }
            if ui.radio_button(name, &mut self.tool, tool) {
                self.selected = None;
            }
        }
        ui.separator();
        if self.tool == Tool::Start {
            return context.inspect(file, "/grid", Grid::kind().fields(), "", |_| true);
        }
        self.show_selector(context);
        match (self.tool, self.selected) {
            (Tool::Road, Some(index)) => self.show_point(context, file, index),
            (Tool::Props, Some(index)) => {
                context.inspect(file, &format!("/props/{index}"), Prop::kind().fields(), "", |_| true)
            }
            (Tool::Hazards, Some(index)) => {
                context.inspect(file, &format!("/hazards/{index}"), Hazard::kind().fields(), "", |_| true)
            }
            (Tool::Waypoints, _) => self.show_waypoints(context, file),
            _ => {
                context.note(MUTED, &format!("Pick a {} in the picture, or double-click to add one.", self.tool.noun()))
            }
        }
    }

    /// Picking, adding and deleting without the mouse.
    fn show_selector(&mut self, context: &mut PanelContext) {
        let (ui, track) = (context.ui, &context.setup().track);
        let positions = self.tool.positions(track);
        for (label, step) in [("Previous", positions.len().saturating_sub(1)), ("Next", 1)] {
            if ui.button(label) && !positions.is_empty() {
                self.orbit.look_at(
                    positions[*self.selected.insert(self.selected.map_or(0, |index| (index + step) % positions.len()))],
                );
            }
            ui.same_line();
        }
        if context.button("Add", "After the selection, or else in the middle of the picture") {
            let after = |index: usize| match self.tool {
                Tool::Road => track.distance_of_point(index as f32 + 0.5),
                _ => track.locate(positions[index]).distance + 9.0,
            };
            let distance = self.selected.map_or_else(|| track.locate(self.orbit.focus).distance, after);
            self.add(context, track.at(distance).centre);
        }
        ui.same_line();
        if ui.button("Remove") {
            self.remove(context);
        }
        ui.same_line();
        ui.text_disabled(
            self.selected
                .map_or(format!("{} in all", positions.len()), |index| format!("{} {index}", self.tool.noun())),
        );
    }

    fn show_point(&mut self, context: &mut PanelContext, file: &FileId, index: usize) {
        let before = context.project.store.get(file).cloned();
        context.inspect(file, &format!("/points/{index}"), Point::kind().fields(), "", |_| true);
        if let Some((before, after)) =
            before.zip(context.project.store.get(file)).filter(|(before, after)| before != *after)
            && let Err(cause) = Track::check(&Layout::from_value(after))
        {
            context.project.store.set("change a point", file, &before);
            context.toasts.say(format!("That edit was not made: {cause}"));
        }
        if context
            .button("Make the whole road like this", "Copies the widths, surfaces, walls and kerbs to every point")
        {
            context.project.edit("restyle the road", file, |layout: &mut Layout| {
                let Some(model) = layout.points.get(index).cloned() else { return };
                for point in &mut layout.points {
                    let Point { x_m, y_m, z_m, bank_deg, jump_height_m, jump_gap_m, .. } = *point;
                    *point = Point { x_m, y_m, z_m, bank_deg, jump_height_m, jump_gap_m, ..model.clone() };
                }
            });
        }
    }

    fn show_waypoints(&mut self, context: &mut PanelContext, file: &FileId) {
        let track = &context.setup().track;
        if let Some(item) = self.item() {
            let waypoint = &track.waypoints[item.index];
            match waypoint.placed {
                Some(placed) => context.inspect(
                    file,
                    &format!("/waypoints/placed/{placed}"),
                    PlacedWaypoint::kind().fields(),
                    "",
                    |_| true,
                ),
                None if context.button("Make it my own", "Dragging it does the same") => self.commit(
                    context,
                    "place",
                    &item.moved(track, HeldPart::Middle, Vec3::ZERO),
                    Some(waypoint.middle()),
                ),
                None => {}
            }
            context.ui.separator();
        }
        context.note(
            MUTED,
            "Blue waypoints are proposed, and follow the road. Gold ones are yours, and stay where you put them.",
        );
        context
            .inspect(file, "/waypoints", Waypoints::kind().fields(), "", |key| ["propose", "spacing_m"].contains(&key));
        if context.button("Propose them all afresh", "Forgets those that you placed and removed") {
            context.project.edit("propose waypoints", file, |layout: &mut Layout| {
                layout.waypoints = Waypoints { spacing_m: layout.waypoints.spacing_m, ..Waypoints::default() }
            });
        }
    }

    fn show_problems(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        context.heading(&format!("{:.0} m round", context.setup().track.length));
        let mut picked = None;
        for (index, problem) in self.problems().iter().enumerate().take(12) {
            if ui.small_button(format!("Show##{index}")) {
                picked = Some(problem.position);
            }
            ui.same_line();
            context.note(DANGER, &format!("At point {}: {}.", problem.point, problem.message));
        }
        if self.problems().is_empty() {
            context.note(GOOD, "No problems.");
        }
        if !show_progress(ui, &mut self.ai_job)
            && context.button("Test with AI", "Races eight cars in the background, and marks where they crash")
        {
            let lineup = Lineup { players: 0, ai: Some(8), laps: Some(TEST_LAPS), ..context.lineup.clone() };
            if let Ok(setup) = context.project.setup_or_make_do(&lineup, Some(context.setup())) {
                let vehicles = setup.roster.iter().map(|car| &car.vehicle_id);
                let basis = Basis::of(context.project, std::slice::from_ref(&setup), vehicles);
                self.ai_job = Job::start(move |progress| test(setup, basis, progress));
                self.ai_test = None;
                self.is_active = true;
            }
        }
        if let Some(AiTest { crashes, unfinished, basis, .. }) = &self.ai_test {
            basis.warn(context);
            let colour = if crashes.is_empty() && *unfinished == 0 { GOOD } else { DANGER };
            context.note(
                colour,
                &format!(
                    "In {TEST_LAPS} laps: {} crashes, marked ×, and {unfinished} cars that did not finish.",
                    crashes.len()
                ),
            );
        }
        if let Some(position) = picked {
            self.is_active = true;
            self.framed = context.setup().track_id.clone();
            self.orbit.look_at(position);
        }
    }
}

fn test(setup: Setup, basis: Basis, progress: &JobStatus) -> AiTest {
    progress.expect(setup.roster.len() * TEST_LAPS as usize);
    let (mut session, mut crashes) = (Session::new(setup), Vec::new());
    while !session.is_done() && !progress.is_cancelled() {
        session.step(&[]);
        let crash = |car: usize, what: &str| {
            let car = &session.race.cars()[car];
            format!(
                "{}, in the {}, {what} here on lap {}.",
                car.entrant.name,
                car.entrant.vehicle_id,
                car.progress.laps_done() + 1
            )
        };
        for event in session.race.events() {
            match *event {
                Event::WallHit { car, position } => crashes.push((position, crash(car, "hit the wall"))),
                Event::Reset { car, from, .. } => crashes.push((from.position, crash(car, "had to be put back"))),
                Event::Lap { .. } => progress.advance(),
                _ => {}
            }
        }
    }
    let report = session.report();
    AiTest {
        crashes,
        unfinished: report.cars.iter().filter(|car| !car.finished).count(),
        track_id: report.track,
        basis,
    }
}
