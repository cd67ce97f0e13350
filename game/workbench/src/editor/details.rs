//! The fields of what is selected, and what else each tool can do.

use hairpin_engine::tuning::{FileId, Tunable};
use hairpin_engine::ui::{Listed, MUTED};
use imgui::{SliderFlags, TreeNodeFlags};

use super::Editor;
use super::brushes::inspect_own;
use super::edits::{Change, keep_routes_joined};
use super::items::{Item, Tool};
use crate::PanelContext;
use hairpin_content::project::RULES;
use hairpin_content::trackgen::routes::dig_tunnel;
use hairpin_race::sim::track::{
    Collides, Layout, Placed, PlacedWaypoint, Point, Route, SceneryKind, Schedule, Solidity, Spot, Stunt, Track,
    Waypoints, tidy,
};
use hairpin_view::SceneryModel;

/// Whether a field has any effect on a piece.
fn applies_to(placed: &Placed, key: &str) -> bool {
    match key {
        "model" => false,
        "text" => placed.kind.has_text(),
        "period_s" => placed.travel_m > 0.0,
        "mass_kg" => placed.solidity == Solidity::Loose,
        "collides_as" => placed.kind == SceneryKind::Model,
        "width_m" | "height_m" | "length_m" => placed.kind == SceneryKind::Model && placed.collides_as == Collides::Box,
        _ => true,
    }
}

fn applies(layout: &Layout, item: Item, key: &str) -> bool {
    match item.tool {
        Tool::Scenery => applies_to(&layout.scenery[item.index], key),
        Tool::Gates if key.ends_with("_s") => layout.gates[item.index].schedule == Schedule::Timer,
        Tool::Gates if key.contains("_lap") => layout.gates[item.index].schedule == Schedule::Lap,
        Tool::Routes => key != "open_ground",
        Tool::Road if key.starts_with("stunt_") => layout.points[item.index].stunt != Stunt::None,
        _ => true,
    }
}

/// A list of the folder's models. Returns what a piece needs in order to be the one that was picked.
fn pick_model(context: &mut PanelContext, placed: &Placed) -> Option<Placed> {
    const LONGEST_M: f32 = 200.0;
    let model = context.choose_model(placed.model_name().unwrap_or_default(), "Or pick a model", false)?;
    let size = match context.project.load_model(&model) {
        Ok(loaded) => SceneryModel::new(&loaded).size,
        Err(error) => {
            context.toasts.warn(error);
            return None;
        }
    };
    // A model that was made in centimetres, or as a toy, starts at a size that can be seen.
    let scale = if (0.5..LONGEST_M / 2.0).contains(&size.max_element()) { 1.0 } else { 4.0 / size.max_element() };
    let [width_m, height_m, length_m] = size.to_array().map(tidy);
    Some(Placed { kind: SceneryKind::Model, model, scale, width_m, height_m, length_m, ..placed.clone() }.clamped())
}

/// The script that is told of a track's zones.
fn show_script(context: &mut PanelContext, file: &FileId, layout: &Layout) {
    context.note(MUTED, "This track's own script, which runs in every race on it:");
    let _id = context.ui.push_id("script");
    if let Some(script) = context.choose_file(&layout.script, "No script", true, RULES, "Make one in the Modes panel") {
        context.project.store.set_parts("pick the track's script", file, &[("/script".into(), script.into())]);
    }
}

impl Editor {
    pub(super) fn show_details(&mut self, context: &mut PanelContext, file: &FileId) {
        let ui = context.ui;
        match self.tool {
            Tool::Road | Tool::Routes if self.track(context).layout.road.is_set() => {
                return self.show_road_model(context, file);
            }
            Tool::Waypoints => return self.show_waypoints(context, file),
            Tool::Scenery => self.show_scenery(context),
            Tool::Routes => self.show_route(context, file),
            Tool::Road => self.show_stunts(context),
            Tool::Boxes => self.show_boxes(context),
            Tool::Zones => show_script(context, file, &self.track(context).layout),
            _ => {}
        }
        if matches!(self.tool, Tool::Road | Tool::Routes) && ui.listed_header("Heights", TreeNodeFlags::DEFAULT_OPEN) {
            self.show_profile(context);
        }
        match self.selected[..] {
            [] if self.tool == Tool::Scenery => {}
            [] if self.tool == Tool::Everything => {
                context.note(MUTED, "Pick things of any kind, to move them together.")
            }
            [] => {
                context.note(MUTED, &format!("Pick a {} in the picture, or double-click to add one.", self.tool.noun()))
            }
            [first, .., last] if first.tool != last.tool => {
                context.note(MUTED, "Only things of one kind can be set together.")
            }
            [first, ..] => self.show_fields(context, file, first),
        }
    }

    fn show_boxes(&mut self, context: &mut PanelContext) {
        let track = self.track(context);
        if !track.layout.item_boxes.is_empty() {
            return;
        }
        context.note(MUTED, "With no boxes of its own, a track gets the rows that are marked in blue.");
        if context.button("Make them my own", "They can then be moved and removed") {
            let proposed = track.proposed_boxes(context.project.modes().items.row_spacing_m);
            let item_boxes = proposed.iter().map(|(station, lateral)| Spot::at(station.point(*lateral))).collect();
            self.commit(context, "place boxes on", Layout { item_boxes, ..track.layout.clone() });
        }
    }

    fn show_fields(&mut self, context: &mut PanelContext, file: &FileId, first: Item) {
        let track = &self.track(context);
        let Some((_, kind)) = first.tool.list() else { return };
        let pointers: Vec<_> = self.selected.iter().filter_map(|item| item.pointer(&track.layout)).collect();
        let is_wanted =
            |key: &str| applies(&track.layout, first, key) && (pointers.len() == 1 || !["x_m", "z_m"].contains(&key));
        let is_road = matches!(first.tool, Tool::Road | Tool::Routes);
        let before = if is_road { context.project.store.get(file).cloned() } else { None };
        context.inspect_together(file, &pointers, kind.fields(), "", is_wanted);
        if let Some((before, after)) =
            before.zip(context.project.store.get(file)).filter(|(before, after)| before != *after)
        {
            let mut layout = Layout::from_value(after);
            track.hold_level(&mut layout.land);
            keep_routes_joined(track, &mut layout);
            let fault = Track::check(&layout).err();
            let label = context.project.store.undo_label().unwrap_or_default().to_owned();
            context.project.store.set(
                &label,
                file,
                &if fault.is_some() { (*before).clone() } else { layout.to_value() },
            );
            fault.into_iter().for_each(|cause| context.toasts.say(format!("That edit was not made: {cause}")));
        }
        if is_road
            && context
                .button("Make the whole road like this", "Copies the widths, surfaces, walls and kerbs to every point")
        {
            let mut layout = track.layout.clone();
            let (points, index) = match first.in_route(&layout) {
                Some((route, point)) => (&mut layout.routes[route].points, point),
                None => (&mut layout.points, first.index),
            };
            let model = points[index].clone();
            for point in points {
                let Point { x_m, y_m, z_m, bank_deg, jump_height_m, jump_gap_m, cover, .. } = *point;
                let Point { stunt, stunt_height_m, stunt_side, hold_share, .. } = *point;
                let with_stunt = Point { stunt, stunt_height_m, stunt_side, hold_share, ..model.clone() };
                *point = Point { x_m, y_m, z_m, bank_deg, jump_height_m, jump_gap_m, cover, ..with_stunt };
            }
            self.commit(context, "restyle", layout);
        }
    }

    fn show_route(&mut self, context: &mut PanelContext, file: &FileId) {
        let track = &self.track(context);
        let Some((route, _)) = self.selected.first().and_then(|item| item.in_route(&track.layout)) else { return };
        let mut layout = None;
        let built = track.routes.iter().position(|built| built.index == route);
        if let Some(built) = built
            && context.button("Dig a tunnel", "Takes the route under the land, between its junctions")
            && !dig_tunnel(track, built, layout.insert(track.layout.clone()))
        {
            context
                .toasts
                .say("No part of this route is clear of both junctions. Add points, or move them further out.");
        }
        if built.is_some() {
            context.ui.same_line();
        }
        if context.button("Remove the route", "With its strips, gates, movers, barriers and hazards") {
            track.remove_routes(layout.insert(track.layout.clone()), &[route]);
            self.selected.clear();
        }
        context.inspect(file, &format!("/routes/{route}"), Route::kind().fields(), "", |key| key == "name");
        if let Some(built) = built.map(|built| &track.routes[built]) {
            context.note(
                MUTED,
                &format!("{:.0} m, in place of {:.0} m. A playtest says what it gains.", built.length, built.span),
            );
        }
        if let Some(layout) = layout {
            self.commit(context, "change", layout);
        }
    }

    fn show_scenery(&mut self, context: &mut PanelContext) {
        let (ui, track) = (context.ui, &self.track(context));
        if let Some(item) = self.selected.first() {
            self.brushes.sample = track.layout.scenery[item.index].clone();
        }
        if let Some(picked) = pick_model(context, &self.brushes.sample) {
            let mut layout = track.layout.clone();
            for item in &self.selected {
                let Placed { x_m, y_m, z_m, heading_deg, solidity, .. } = layout.scenery[item.index];
                layout.scenery[item.index] = Placed { x_m, y_m, z_m, heading_deg, solidity, ..picked.clone() };
            }
            self.brushes.sample = picked;
            self.commit(context, "change", layout);
        }
        let (brushes, half) = (&mut self.brushes, ui.content_region_avail()[0] / 2.0 - 4.0);
        let slider = |format: &str, [least, most]: [f32; 2], value: &mut f32| {
            ui.set_next_item_width(half);
            let flags = SliderFlags::ALWAYS_CLAMP | SliderFlags::LOGARITHMIC;
            ui.slider_config(format!("##{format}"), least, most).display_format(format).flags(flags).build(value);
        };
        slider("within %.0f m", [5.0, 200.0], &mut brushes.scatter_radius_m);
        ui.same_line();
        ui.listed_checkbox("Scatter", &mut brushes.is_scattering);
        slider("%.1f m apart", [1.0, 200.0], &mut brushes.spacing_m);
        if let [item] = self.selected[..] {
            ui.same_line();
            ui.set_next_item_width(half);
            ui.slider_config("##repeats", 1, 200)
                .display_format("%d more")
                .flags(SliderFlags::ALWAYS_CLAMP)
                .build(&mut brushes.repeats);
            if context.button("Repeat along the road", "At this distance from the wall") {
                self.commit(context, "repeat", self.brushes.repeated(track, item.index));
            }
        } else if self.selected.is_empty() {
            context.note(MUTED, "A double-click or the brush places this:");
            let sample = brushes.sample.clone();
            inspect_own(context, &mut brushes.sample, |key| {
                applies_to(&sample, key) && !["x_m", "y_m", "z_m"].contains(&key)
            });
        }
    }

    fn show_waypoints(&mut self, context: &mut PanelContext, file: &FileId) {
        let track = &self.track(context);
        if let Some(waypoint) = self.selected.first().and_then(|item| track.all_waypoints().nth(item.index)) {
            match waypoint.placed {
                Some(placed) => context.inspect(
                    file,
                    &format!("/waypoints/placed/{placed}"),
                    PlacedWaypoint::kind().fields(),
                    "",
                    |_| true,
                ),
                None if context.button("Make it my own", "Dragging it does the same") => {
                    self.change(context, "place", Change::NONE)
                }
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
}
