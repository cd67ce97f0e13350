//! Each player's prompts, in their own pane and for their own device.

use hairpin_content::modes::school::Attempt;
use hairpin_engine::render::View;
use hairpin_engine::ui::Rect;
use hairpin_view::hud::{self, Glyphs};
use imgui::Ui;

use super::Game;
use crate::app::play::ROOMY_PANES;
use crate::app::prompts::{self, Coaching};
use crate::app::{Action, Devices};

/// A player is coached through the corners until they have finished this many races or lessons.
const COACHED_RACES: usize = 2;

impl Game {
    pub(super) fn draw_prompts(&mut self, ui: &Ui, area: Rect, views: &[View]) {
        let options = &self.files.options.value;
        let is_shared = self.play.overview(&self.shown, options).is_some();
        if is_shared || views.len() > ROOMY_PANES || self.play.is_autopilot || self.workbench.is_open {
            return;
        }
        let (race, words, career) = (self.shown.race(), &self.brand.words, self.files.profile.progress());
        let lesson = self.shown.mode().and_then(|mode| mode.get()).map(Attempt::lesson);
        let is_coached = lesson.is_some() || career.totals.races as usize + career.lessons.len() < COACHED_RACES;
        let devices = Devices { keyboard: None, pads: self.inputs.pads.all(), masked: &[], options, profile: "" };
        let least_text = hud::least_text(Rect::window(ui).size, options.text_size);
        for (index, (pane, car)) in self.play.panes(area, options).into_iter().zip(self.shown.own_cars()).enumerate() {
            let Some((seat, view)) = self.play.seats.get(index).zip(views.get(index)) else { continue };
            let in_hand = self.inputs.last_device.filter(|device| seat.devices.contains(device));
            let Some(device) = in_hand.or(seat.devices.first().copied()) else { continue };
            let bound = seat.bound(&devices);
            let kind = bound.kind(device);
            let coaching = is_coached.then(|| Coaching { cue: self.play.stage.line_cue(race, index), lesson });
            let mut due = prompts::prompts(race, car, coaching);
            due.retain(|(action, _)| *action != Action::Throttle || !options.help_of(&seat.profile).automatic_throttle);
            let input = |action| {
                if action == Action::Left { options.steering_label(kind) } else { options.label(kind, action) }
            };
            let due: Vec<_> = due.into_iter().map(|(action, key)| (input(action), words.get(key))).collect();
            let canvas = hud::canvas(ui, pane)
                .recoloured(&self.brand.swaps)
                .with_least_text(least_text.max(0.036 * pane.size.y));
            prompts::draw(&Glyphs { canvas, words, family: kind.family }, race, &view.camera, &due);
        }
    }
}
