//! The bar under the race that rewinds it, loops a stretch of it, and flips the car between A and B.

use glam::{Vec2, vec2};
use hairpin_engine::ui::{Canvas, DANGER, Listed, Rect, choose};
use imgui::{Key, SliderFlags};

use super::telemetry::Telemetry;
use super::{PanelContext, Request};
use hairpin_content::modes::{Loop, ModeSession, Stretch};
use hairpin_content::project::{Flip, VEHICLES};
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::race::{tick_at, time_of};
use hairpin_race::sim::track::Corner;
use hairpin_view::hud::style::{CREAM, GOLD, MINT, PLATE, banner};

pub const TITLE: &str = "Timeline";
/// A loop of a corner starts this far before it, and ends this far after.
const APPROACH_M: f32 = 110.0;
const EXIT_M: f32 = 60.0;
const SHORTEST_LOOP_M: f32 = 10.0;
const PASSES_SHOWN: usize = 4;
const SAVED: &str = "as saved";

#[derive(Default)]
pub struct TimelineBar {
    /// Where the first car was when the start of a loop was marked, in laps.
    marked: Option<f64>,
    /// What A is. With none, it is the car as it is saved.
    other_vehicle: Option<String>,
    /// Loops leave the rivals out.
    is_alone: bool,
}

fn around(corner: &Corner, lap_m: f32) -> Stretch {
    let length_m = (APPROACH_M + corner.exit_m - corner.entry_m + EXIT_M).min(lap_m);
    Stretch { from_m: (corner.entry_m - APPROACH_M).rem_euclid(lap_m), length_m }
}

impl TimelineBar {
    pub fn forget_race(&mut self) {
        self.marked = None;
    }

    /// These work with the panels closed too.
    pub fn shortcuts(&mut self, context: &mut PanelContext) {
        if context.ui.is_key_pressed_no_repeat(Key::F7) {
            self.mark(context);
        }
        if context.ui.is_key_pressed_no_repeat(Key::F8) {
            self.flip(context);
        }
    }

    /// Marks a loop's start, then its end, and then stops it.
    fn mark(&mut self, context: &mut PanelContext) {
        let (laps, track) = (context.race.cars()[0].progress.laps(), &context.setup().track);
        if track.is_endless() {
            return context.toasts.say("This road never comes round, so it cannot be looped.");
        }
        if context.looping().is_some() {
            return context.requests.push(Request::Loop(None));
        }
        let Some(marked) = self.marked.take() else {
            self.marked = Some(laps);
            return context.toasts.say("The loop starts here. F7 marks its end.");
        };
        let length_m = (marked - laps).abs().min(1.0) as f32 * track.lap_length;
        if length_m < SHORTEST_LOOP_M {
            return context.toasts.say("That is too short for a loop.");
        }
        let from_m = marked.min(laps).rem_euclid(1.0) as f32 * track.lap_length;
        context.requests.push(Request::Loop(Some(Stretch { from_m, length_m })));
    }

    fn flip(&self, context: &mut PanelContext) {
        let other = self.other_vehicle.clone().map_or(Flip::Saved, Flip::Vehicle);
        let is_unedited = context.tuning_name(&context.setup().roster[0].vehicle).ends_with(SAVED);
        if context.lineup.tweaks.flip.is_none() && other == Flip::Saved && is_unedited {
            return context.toasts.say("This car is as it was saved. Edit it, or pick another vehicle for A.");
        }
        context.lineup.tweaks.toggle_flip(other);
        context.requests.push(Request::RestartPass);
    }

    /// Takes the foot of `area`, and returns the rest.
    pub fn show(
        &mut self,
        context: &mut PanelContext,
        telemetry: &mut Telemetry,
        area: Rect,
        takes_focus: bool,
    ) -> (Rect, bool) {
        let (ui, style) = (context.ui, context.ui.clone_style());
        let height = 2.0 * (ui.frame_height() + style.window_padding[1]) + style.item_spacing[1];
        let rest = Rect { size: (area.size - Vec2::Y * height).max(Vec2::ONE), ..area };
        let window = ui
            .window(TITLE)
            .position(area.origin + Vec2::Y * rest.size.y, imgui::Condition::Always)
            .size([area.size.x, height], imgui::Condition::Always)
            .flags(imgui::WindowFlags::NO_DECORATION | imgui::WindowFlags::NO_MOVE | imgui::WindowFlags::NO_DOCKING)
            .save_settings(false)
            .focused(takes_focus)
            .focus_on_appearing(false);
        let is_focused = window.build(|| {
            show_scrubber(context, telemetry);
            self.show_loop(context);
            ui.same_line();
            if context.looping().is_some() && context.race.cars().len() > 1 {
                let mut has_rivals = !self.is_alone;
                ui.listed_checkbox("Rivals", &mut has_rivals);
                self.is_alone = !has_rivals;
                context.requests.push(Request::LoopAlone(self.is_alone));
                ui.same_line();
            }
            self.show_flip(context);
            ui.same_line();
            if context.button("Pin (F9)", "Race the ghost of the last lap or pass, and plot against it") {
                telemetry.pin_last(context);
            }
            ui.is_window_focused()
        });
        (rest, is_focused == Some(true))
    }

    fn show_loop(&mut self, context: &mut PanelContext) {
        let (ui, track) = (context.ui, &context.setup().track);
        let label = match (context.looping(), self.marked) {
            (Some(_), _) => "Stop the loop (F7)###loop",
            (None, Some(_)) => "Loop to here (F7)###loop",
            (None, None) => "Loop from here (F7)###loop",
        };
        if ui.button_with_size(label, [ui.current_font_size() * 8.5, 0.0]) {
            self.mark(context);
        }
        ui.same_line();
        ui.set_next_item_width(ui.current_font_size() * 8.0);
        if track.is_endless() {
            return;
        }
        let Some(_list) = ui.listed_combo("##corner", "Loop a corner") else { return };
        for (number, corner) in (1..).zip(track.corners()) {
            let side = if corner.turn_rad > 0.0 { "right" } else { "left" };
            let degrees = corner.turn_rad.abs().to_degrees();
            if ui.listed_selectable(format!("{number}: {degrees:.0}° {side}, at {:.0} m", corner.entry_m)) {
                self.marked = None;
                context.requests.push(Request::Loop(Some(around(&corner, track.lap_length))));
            }
        }
    }

    fn show_flip(&mut self, context: &mut PanelContext) {
        let ui = context.ui;
        let label = if context.lineup.tweaks.flip.is_some() { "Drive B (F8)###flip" } else { "Drive A (F8)###flip" };
        if context.button(label, "B is the car that you are editing") {
            self.flip(context);
        }
        ui.same_line();
        let name = |id: &str| format!("A: {id}");
        let ids: Vec<_> = [SAVED].into_iter().chain(context.project.ids(VEHICLES)).collect();
        let names: Vec<_> = ids.iter().map(|id| name(id)).collect();
        ui.set_next_item_width(ui.current_font_size() * 7.0);
        let picked = choose(ui, "##other", &name(self.other_vehicle.as_deref().unwrap_or(SAVED)), &names);
        if let Some(index) = picked.and_then(|picked| names.iter().position(|name| name == picked)) {
            self.other_vehicle = (index > 0).then(|| ids[index].to_owned());
            context.lineup.tweaks.flip = None;
        }
    }
}

fn show_scrubber(context: &mut PanelContext, telemetry: &mut Telemetry) {
    let (ui, tick) = (context.ui, context.race.tick());
    let ticks = context.session.and_then(|session| session.timeline()).unwrap_or(tick..=tick);
    let [first, last] = [*ticks.start(), tick.max(*ticks.end())].map(|tick| time_of(tick) as f32);
    let mut time = time_of(tick) as f32;
    let text = if tick < *ticks.end() { "F5 drives on from here" } else { "Drag back to rewind" };
    ui.set_next_item_width(-1.0);
    let slider = ui
        .slider_config("##time", first, last.max(first + 0.01))
        .flags(SliderFlags::NO_INPUT | SliderFlags::NO_ROUND_TO_FORMAT);
    if slider.display_format(format!("{}   {text}", lap_clock(time))).build(&mut time) {
        // A pad's step may be less than the time between two kept moments.
        let wanted = tick_at(time.into());
        let steps_on = wanted > tick && ui.io().nav_visible;
        let next = if steps_on { context.session.and_then(ModeSession::next_kept_tick) } else { None };
        context.requests.push(Request::GoTo(next.map_or(wanted, |next| next.max(wanted))));
    }

    let [low, high] = [ui.item_rect_min(), ui.item_rect_max()].map(Vec2::from);
    let seconds_per_pixel = (last - first).max(0.01) / (high.x - low.x);
    if ui.is_item_hovered() {
        telemetry.point_at_time(context, first + (ui.io().mouse_pos[0] - low.x) * seconds_per_pixel);
    }
    let mishaps = telemetry.mishaps(context).iter().map(|time| (*time, DANGER));
    let start = context.looping().and_then(Loop::start_tick).map(|tick| (time_of(tick) as f32, MINT));
    let cursor = telemetry.cursor().and_then(|cursor| cursor.time).map(|time| (time, CREAM));
    for (time, colour) in mishaps.chain(start).chain(cursor).filter(|(time, _)| (first..=last).contains(time)) {
        let x = low.x + (time - first) / seconds_per_pixel;
        ui.get_window_draw_list().add_line([x, low.y], [x, high.y], colour).thickness(2.0).build();
    }
}

/// Which of A and B is being driven, and the loop's last passes against its best. It shows with the panels closed too.
pub fn show_passes(context: &PanelContext, area: Rect) {
    let canvas = Canvas::new(context.ui, area, area.size * 17.0 / context.ui.current_font_size());
    let mut rows = Vec::new();
    if context.lineup.tweaks.flip.is_some() || context.looping().is_some() {
        let side = if context.lineup.tweaks.flip.is_some() { "A" } else { "B" };
        rows.push((GOLD, format!("Driving {side}: {}", context.tuning_name(&context.setup().roster[0].vehicle))));
    }
    if context.looping().is_some_and(|looping| looping.start_tick().is_none()) {
        rows.push((CREAM, "The loop begins when you reach it".into()));
    }
    let passes = context.looping().map_or(&[][..], Loop::passes);
    let best = context.looping().and_then(Loop::best);
    let earlier = &passes[..passes.len().saturating_sub(PASSES_SHOWN)];
    for pass in passes.iter().rev().take(PASSES_SHOWN).chain(earlier.iter().rfind(|pass| Some(*pass) == best)) {
        let tuning =
            if pass.is_mixed { "edited on the way".into() } else { context.tuning_name(&pass.entrant.vehicle) };
        let (colour, gap) = match best {
            Some(best) if best == pass => (MINT, "best".into()),
            Some(best) => (CREAM, format!("{:+.3}", pass.seconds - best.seconds)),
            None => (CREAM, String::new()),
        };
        rows.push((colour, format!("Pass {}   {:.3} s   {gap}   {tuning}", pass.number, pass.seconds)));
    }
    for (row, (colour, text)) in rows.iter().enumerate() {
        banner(&canvas, vec2(canvas.size().x / 2.0, 20.0 + 22.0 * row as f32), 16.0, [*colour, PLATE], text);
    }
}
