//! What is drawn over the race: the workbench, the HUD, the menus and the messages.

use glam::IVec2;
use hairpin_engine::audio::Cue;
use hairpin_engine::render::View;
use hairpin_engine::ui::{Canvas, Rect};
use imgui::Ui;

use super::Game;
use crate::app::menus::{self, Command};
use crate::app::state::{Backdrop, Phase};
use crate::app::{Device, Devices};
use hairpin_content::modes::Mode;
use hairpin_net::GuestRace;
use hairpin_view::hud::style::{CORAL, CREAM, PLATE, banner};
use hairpin_workbench::{PanelContext, Request};

const CONTROLS_SHOWN_S: f32 = 7.0;

impl Game {
    /// Draws it all, does what it asks for, and returns the views of the race that it leaves room for.
    pub(super) fn interface(&mut self, ui: &Ui, has_keys: bool) -> Vec<View> {
        let (area, views, requests) = self.show_workbench(ui);
        let (command, device) = self.show_hud_and_menus(ui, area, &views, has_keys);
        self.play_menu_sound();
        self.toasts.draw(ui, area);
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
        let race = self.state.race();
        let live = self.state.lan_race().map_or(self.state.session.session(), GuestRace::session);
        let mut context = PanelContext {
            ui,
            project: &mut self.data.project,
            lineup: &mut self.data.lineup,
            keyboard: &self.keyboard,
            race,
            drivers: self.state.playback().is_none().then_some(&live.drivers),
            session: (self.state.playback().is_none() && self.state.has_players_race()).then_some(&self.state.session),
            library: &self.library,
            units: self.options.value.units,
            toasts: &mut self.toasts,
            watched: self.play.stage.watched(race)[0],
            choice: &self.state.choice,
            round: match self.state.session.mode() {
                Mode::Championship(championship) => Some((championship.id(), championship.round())),
                _ => None,
            },
            requests: Vec::new(),
        };
        let area = self.workbench.show(&mut context, self.pads.all());
        let views = match self.workbench.editor_camera().or(show_camera) {
            Some(camera) => vec![View { camera, origin: area.origin / window, size: area.size / window }],
            None if self.state.backdrop().is_some_and(Backdrop::is_showroom) => {
                crate::app::play::showroom(race, window, ui.time() as f32)
            }
            None => self.play.views(&self.state, area, window, &self.options.value),
        };
        self.workbench.show_overlays(
            &context,
            Rect { origin: views[0].origin * window, size: views[0].size * window },
            &views[0].camera,
            self.play.blend,
        );
        (area, views, context.requests)
    }

    /// Returns what a menu asks for, and the device that was used last.
    fn show_hud_and_menus(&mut self, ui: &Ui, area: Rect, views: &[View], has_keys: bool) -> (Option<Command>, Device) {
        let options = self.options.value.clone();
        // Over a replay, a pad works either the panels or the replay's controls.
        let works_panels = self.workbench.has_pad() && self.state.playback().is_some();
        let has_pads = !self.workbench.is_asking() && !works_panels;
        let devices = Devices {
            keyboard: has_keys.then_some(&self.keyboard),
            pads: if has_pads { self.pads.all() } else { &[] },
            masked: &[],
            options: &options,
        };
        let device = match self.last_device {
            Some(device) if !devices.pads.is_empty() => device,
            _ => devices.for_driving()[0],
        };
        let canvas = Canvas::new(ui, area, glam::vec2(1180.0, 720.0));
        match self.state.phase {
            _ if self.is_taking_photos() => {}
            Phase::FlyOver { .. } | Phase::Podium => {
                self.draw_captions(&canvas, &views[0].camera, if device == Device::Keyboard { "Enter" } else { "A" });
            }
            Phase::Driving if !self.workbench.is_editing_track() => {
                self.play.draw_huds(&self.state, ui, area, views, &options);
                // On a split screen it would cover a car.
                let shown_s = if self.play.seats.len() > 1 { 0.0 } else { CONTROLS_SHOWN_S };
                let opacity = shown_s - self.state.race().time() as f32;
                menus::controls_strip(&canvas, &options, devices.kind(device), opacity);
                if let Some(race) = self.state.lan_race() {
                    let hint = match race.own_cars() {
                        _ if race.is_loading() => "Waiting for the others to load".into(),
                        [] => "You are watching, and race next time".into(),
                        _ if race.shown().has_started() => String::new(),
                        _ => menus::flags_hint(&options, devices.kind(device)),
                    };
                    if !hint.is_empty() {
                        banner(&canvas, canvas.size() * glam::vec2(0.5, 0.84), 21.0, [CREAM, PLATE], &hint);
                    }
                }
            }
            Phase::Replay { .. } => self.play.draw_huds(&self.state, ui, area, views, &options),
            _ => {}
        }
        if self.rewinding_to.is_some() {
            banner(&canvas, canvas.size() * glam::vec2(0.5, 0.25), 40.0, [CREAM, CORAL], "«  REWIND");
        }
        self.menus.viewer.cursor_time = self.workbench.cursor_time();
        let command = self.menus.show(&mut menus::Context {
            canvas,
            devices: &devices,
            device,
            options: &mut self.options.value,
            profile: &mut self.profile,
            project: &self.data.project,
            lineup: &self.data.lineup,
            library: &self.library,
            mode_session: &self.state.session,
            lan: self.state.lan.as_ref(),
            playback: self.state.playback(),
            trial_medals: self.play.trial_medals.times(),
        });
        (command, device)
    }

    fn play_menu_sound(&self) {
        let intent = self.menus.intent;
        let hz = if intent.accept {
            880.0
        } else if intent.back {
            330.0
        } else if intent.step != IVec2::ZERO {
            590.0
        } else {
            return;
        };
        let options = &self.options.value;
        self.speaker.play(Cue::Beep { hz, seconds: 0.07, gain: 0.6 * options.volume * options.effects_volume });
    }
}
