//! What is drawn over the race: the workbench, the HUD, the menus and the messages.

use hairpin_engine::render::View;
use hairpin_engine::ui::{Canvas, CanvasPicture, Rect};
use imgui::Ui;

use super::Game;
use crate::app::menus::{self, Command};
use crate::app::on_screen::Backdrop;
use crate::app::phase::Phase;
use crate::app::{Device, Devices};
use hairpin_content::modes::championship::Championship;
use hairpin_view::hud::style::{CORAL, CREAM, PLATE, banner};
use hairpin_view::hud::{self, Glyphs};
use hairpin_workbench::{PanelContext, Request};

impl Game {
    /// Draws it all, does what it asks for, and returns the views of the race that it leaves room for.
    pub(super) fn interface(&mut self, ui: &Ui, has_keys: bool, logo: Option<CanvasPicture>) -> Vec<View> {
        // The press that closes a dialog must not also work the menu behind it.
        let was_asking = self.workbench.is_asking();
        let (area, views, requests) = self.show_workbench(ui);
        let has_dialog = was_asking || self.workbench.is_asking();
        if matches!(self.phase, Phase::Driving) {
            self.draw_prompts(ui, area, &views);
        }
        let (command, device) = self.show_hud_and_menus(ui, area, &views, has_keys, has_dialog, logo);
        self.sound.beep(self.menus.intent, &self.files.options.value);
        let least_text = hud::least_text(Rect::window(ui).size, self.files.options.value.text_size);
        self.toasts.draw(ui, area, if self.workbench.is_open { 0.0 } else { least_text });
        for request in requests {
            self.run_workbench_request(request);
        }
        if let Some(command) = command {
            self.run_menu_command(command, device);
        }
        views
    }

    /// Returns the part of the window that is left for the race, the views in it, and what the panels ask for.
    fn show_workbench(&mut self, ui: &Ui) -> (Rect, Vec<View>, Vec<Request>) {
        let (window, show_camera) = (Rect::window(ui).size, self.show_camera());
        let race = self.shown.race();
        let (live, choice) = (self.shown.live(), self.shown.choice());
        let round: Option<&Championship> = self.shown.local.mode().get();
        let mut context = PanelContext {
            ui,
            project: &mut self.data.project,
            lineup: &mut self.data.lineup,
            keyboard: &self.inputs.keyboard,
            race,
            drivers: self.shown.playback().is_none().then_some(&live.drivers),
            session: self.shown.players_session(),
            library: &self.files.library,
            units: self.files.options.value.units,
            toasts: &mut self.toasts,
            watched: self.play.stage.watched(race)[0],
            choice: &choice,
            round: round.map(|round| (round.id(), round.round())),
            requests: Vec::new(),
        };
        let area = self.workbench.show(&mut context, self.inputs.pads.all());
        let views = match self.workbench.editor_camera().or(show_camera) {
            Some(camera) => vec![View { camera, origin: area.origin / window, size: area.size / window }],
            None if self.shown.backdrop().is_some_and(Backdrop::is_showroom) => {
                crate::app::play::showroom(race, window, ui.time() as f32)
            }
            None => self.play.views(&self.shown, area, window, &self.files.options.value),
        };
        self.workbench.show_overlays(
            &context,
            Rect { origin: views[0].origin * window, size: views[0].size * window },
            &views[0].camera,
            self.shown.blend,
        );
        (area, views, context.requests)
    }

    /// Returns what a menu asks for, and the device that was used last.
    fn show_hud_and_menus(
        &mut self,
        ui: &Ui,
        area: Rect,
        views: &[View],
        has_keys: bool,
        has_dialog: bool,
        logo: Option<CanvasPicture>,
    ) -> (Option<Command>, Device) {
        let options = self.files.options.value.clone();
        // Over a replay, a pad works either the panels or the replay's controls.
        let works_panels = self.workbench.has_pad() && self.shown.playback().is_some();

        let devices = Devices {
            keyboard: has_keys.then_some(&self.inputs.keyboard),
            pads: if works_panels { &[] } else { self.inputs.pads.all() },
            masked: &[],
            options: &options,
            profile: "",
        };
        let device = match self.inputs.last_device {
            Some(device) if !devices.pads.is_empty() => device,
            _ => devices.for_driving()[0],
        };
        let holder = self.play.seats.iter().find(|seat| seat.devices.iter().any(|own| own.overlaps(device)));
        let profile = holder.map(|seat| seat.profile.clone()).unwrap_or_default();
        let devices = Devices { profile: &profile, ..devices };
        let least_text = hud::least_text(area.size, options.text_size);
        let canvas =
            Canvas::new(ui, area, glam::vec2(1180.0, 720.0)).recoloured(&self.brand.swaps).with_least_text(least_text);
        let words = &self.brand.words;
        let glyphs = Glyphs { canvas, words, family: devices.kind(device).family };
        match self.phase {
            _ if self.is_taking_photos() => {}
            Phase::FlyOver { .. } | Phase::Podium => {
                self.draw_captions(&glyphs, &views[0].camera);
            }
            Phase::Driving if !self.workbench.is_editing_track() => {
                self.play.draw_huds(&self.shown, ui, area, views, &options, &self.brand);

                let hint = match self.shown.lan_race() {
                    Some(race) if race.is_loading() => Some(words.get("lan-loading")),
                    Some(race) if race.own_cars().is_empty() => Some(words.get("lan-watching")),
                    _ if self.shown.race().has_started() => None,
                    _ => self.takes_flags().then(|| menus::legend::flags_hint(&glyphs, &options, devices.kind(device))),
                };
                if let Some(hint) = hint {
                    banner(&canvas, canvas.size() * glam::vec2(0.5, 0.17), 21.0, [CREAM, PLATE], &hint);
                }
            }
            Phase::Replay { .. } => self.play.draw_huds(&self.shown, ui, area, views, &options, &self.brand),
            _ => {}
        }
        if self.rewinding_to.is_some() {
            banner(&canvas, canvas.size() * glam::vec2(0.5, 0.25), 40.0, [CREAM, CORAL], &words.get("hud-rewind"));
        }
        if has_dialog {
            self.menus.intent = menus::Intent::default();
            return (None, device);
        }
        self.menus.viewer.cursor_time = self.workbench.cursor_time();
        let command = self.menus.show(&mut menus::Context {
            canvas,
            words,
            languages: &self.brand.languages,
            logo,
            has_workbench: self.has_workbench,
            devices: &devices,
            device,
            options: &mut self.files.options.value,
            profile: &mut self.files.profile,
            project: &self.data.project,
            lineup: &self.data.lineup,
            library: &self.files.library,
            mode_session: &self.shown.local,
            lan: self.shown.lan.as_ref(),
            playback: self.shown.playback(),
            trial_medals: self.play.trial_medals.times(),
        });
        (command, device)
    }
}
