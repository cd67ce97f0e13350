//! The editor's panel.

use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{Listed, MUTED};
use imgui::TreeNodeFlags;

use super::items::{Tool, positions_of};
use super::repair::BrokenTrack;
use super::{Editor, sources};
use crate::{PanelContext, race};
use hairpin_content::project::track_file;
use hairpin_race::sim::track::{Grid, Land, Layout};

/// A route that is added without the mouse replaces this much road.
const NEW_ROUTE_M: f32 = 240.0;

const KEYS: &str = "Ctrl-click or Shift-drag selects. Q and E turn, and - and = scale. Ctrl+D copies, and Delete removes. \
    T drives from the cursor. The wheel zooms, a right-drag turns or pans, and F2 leaves.";

impl Editor {
    pub fn show_panel(&mut self, context: &mut PanelContext) {
        let (ui, setup) = (context.ui, context.setup());
        self.follow(context);
        let broken = BrokenTrack::find(context);
        let forward = context.project.forward_name(&setup.track_id);
        let shown =
            broken.as_ref().map_or_else(|| track_file(forward.unwrap_or(&setup.track_id)), |track| track.file.clone());
        if let Some(id) = self.file_bar.show(context, &shown) {
            race::pick_track(context, &id);
        }
        ui.same_line();
        self.is_active ^= ui.listed_button(if self.is_active { "Leave (F2)###edit" } else { "Edit (F2)###edit" });
        if let Some(track) = &broken {
            return self.repair.show_panel(context, track);
        }
        if let Some(id) = forward
            && context.project.store.get(&shown).is_some()
        {
            context.note(MUTED, "This track is being raced in reverse. It is edited the right way round.");
            if ui.listed_button("Turn it round") {
                race::pick_track(context, id);
            }
            return self.show_problems(context);
        }
        let Some(file) = Self::file(context) else {
            context.note(MUTED, "This track is not in the data folder.");
            if ui.listed_button("Copy it into the data folder") {
                sources::adopt(context, &setup.track_id, &setup.track.layout);
            }
            return;
        };
        if self.is_active {
            self.show_first_problem(context);
            self.show_tools(context, &file);
        }
        self.show_problems(context);
        if context
            .button("Dress it", "Adds stands, boards, lights and landmarks that suit its theme. This can be undone")
        {
            self.commit(context, "dress", hairpin_content::trackgen::dressed(&self.track(context)));
        }
        if ui.listed_header("Keys in the picture", TreeNodeFlags::empty()) {
            context.note(MUTED, KEYS);
        }
        if ui.listed_header("Theme and description", TreeNodeFlags::empty()) {
            context.inspect(&file, "", Layout::kind().fields(), "", |key| ["theme", "description"].contains(&key));
            context.note(MUTED, "The Theme panel picks a theme file, and sets this track's hour and weather.");
        }
        let was_tracing = self.tracing.is_open();
        self.sources.show(context, &mut self.tracing);
        self.is_active |= self.tracing.is_open() && !was_tracing;
        self.tracing.show(context);
    }

    fn show_tools(&mut self, context: &mut PanelContext, file: &FileId) {
        let (ui, track) = (context.ui, &self.track(context));
        ui.listed_checkbox("Top-down", &mut self.orbit.is_top_down);
        ui.same_line();
        if ui.listed_button("Show all") {
            self.framed.clear();
        }
        ui.same_line();
        if context.button("Drive from here", "From the selection. In the picture, T drives from the cursor") {
            let selected_at = positions_of(track, &self.selected).first().map(|(_, at)| *at);
            self.drive_from(context, selected_at.unwrap_or(self.orbit.focus));
        }
        for (index, (tool, name, _)) in Tool::ALL.into_iter().enumerate() {
            if index % 3 != 0 {
                ui.same_line_with_pos(ui.window_size()[0] * (index % 3) as f32 / 3.0);
            }
            if ui.listed(name, ui.radio_button_bool(name, self.tool == tool)) {
                self.pick_tool(tool);
            }
        }
        self.show_aids(context);
        ui.separator();
        match self.tool {
            Tool::Start => {
                context.inspect(file, "", Layout::kind().fields(), "", |key| key == "stage");
                context.inspect(file, "/grid", Grid::kind().fields(), "", |key| key != "run_out_m" || track.is_stage());
            }
            Tool::Land => {
                self.brushes.show_land(context);
                context.inspect(file, "/land", Land::kind().fields(), "", |key| {
                    key == "hills_scale" || (key == "level_m" && track.layout.land.has_level)
                });
                if !track.layout.land.strokes.is_empty()
                    && context.button("Take back every stroke", "This can be undone")
                {
                    let land = Land { strokes: Vec::new(), ..track.layout.land.clone() };
                    self.commit(context, "restore", Layout { land, ..track.layout.clone() });
                }
            }
            _ => {
                self.show_selector(context);
                self.show_details(context, file);
            }
        }
    }

    fn show_aids(&mut self, context: &PanelContext) {
        let ui = context.ui;
        ui.listed_checkbox("AI's line", &mut self.marks.shows_line);
        if ui.is_item_hovered() {
            ui.tooltip_text("For the car that is watched: red is slow, green is fast, and pink is the air brake");
        }
        ui.same_line();
        ui.listed_checkbox("Radii", &mut self.marks.shows_radii);
        ui.same_line();
        ui.listed_checkbox("Snap", &mut self.snapping.is_on);
        if self.snapping.is_on {
            ui.same_line();
            ui.set_next_item_width(-1.0);
            imgui::Drag::new("##grid")
                .range(0.5, 50.0)
                .speed(0.1)
                .flags(imgui::SliderFlags::ALWAYS_CLAMP)
                .display_format("%.1f m")
                .build(ui, &mut self.snapping.grid_m);
        }
    }

    /// Picking, adding and changing things without the mouse.
    fn show_selector(&mut self, context: &mut PanelContext) {
        let (ui, track) = (context.ui, &self.track(context));
        let items = self.tool.items(track);
        let current = self.selected.last().and_then(|selected| items.iter().position(|(item, _)| item == selected));
        for (label, step) in [("Previous", items.len().saturating_sub(1)), ("Next", 1)] {
            if ui.listed_button(label) && !items.is_empty() {
                let (item, position) = items[current.map_or(0, |index| (index + step) % items.len())];
                self.selected = vec![item];
                self.orbit.look_at(position);
            }
            ui.same_line();
        }
        if context.button("Add", "After the selection, or else in the middle of the picture") {
            let (road, place) = track.road_of(&track.locate(current.map_or(self.orbit.focus, |index| items[index].1)));
            match (self.tool, current) {
                (Tool::Routes, None) => self.add_route(context, [place.distance, place.distance + NEW_ROUTE_M]),
                (Tool::Routes, Some(index)) => {
                    let position = items[index].1.midpoint(items[(index + 1).min(items.len() - 1)].1);
                    self.commit(context, "add", super::edits::added(track, self.tool, position, None));
                }
                (Tool::Road, Some(index)) => {
                    self.add(context, track.at(track.distance_of_point(index as f32 + 0.5)).centre)
                }
                (Tool::Scenery | Tool::Clearings | Tool::Water, _) => self.add(context, track.settle(self.orbit.focus)),
                _ => self.add(context, road.at(place.distance + if current.is_some() { 9.0 } else { 0.0 }).centre),
            }
        }
        ui.same_line();
        if ui.listed_button("Remove") {
            self.remove(context);
        }
        ui.same_line();
        ui.text_disabled(match self.selected[..] {
            [] => format!("{} in all", items.len()),
            [item] => format!("{} {}", item.tool.noun(), item.index),
            _ => format!("{} selected", self.selected.len()),
        });
        if !self.selected.is_empty() {
            self.show_changes(context);
        }
    }

    fn show_changes(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        for (label, help, steps) in
            [("Left", "Turns the selection (Q)", 1.0), ("Right", "Turns the selection (E)", -1.0)]
        {
            if context.button(label, help) {
                self.turn(context, steps);
            }
            ui.same_line();
        }
        for (label, help, steps) in
            [("Smaller", "Scales the selection (-)", -1), ("Larger", "Scales the selection (=)", 1)]
        {
            if context.button(label, help) {
                self.scale(context, steps);
            }
            ui.same_line();
        }
        if context.button("Copy##things", "In the picture, Ctrl+D copies to the cursor") {
            self.copy(context, None);
        }
    }
}
