//! One frame of the game: input, edits, ticks, menus and the picture.

mod flow;
mod ticks;

use std::path::Path;
use std::time::Duration;

use anyhow::{Error, Result};
use flow::{Backdrop, fresh_seed};
use hairpin_engine::audio::{Cue, Speaker};
use hairpin_engine::input::{KeyCode, Keyboard, PadButton, Pads};
use hairpin_engine::render::{Frame, Gpu, Quality, Renderer, View};
use hairpin_engine::ui::{Canvas, Overlay, Rect};
use imgui::Ui;

use super::menus::{self, Menus, Screen};
use super::options::Preset;
use super::play::Play;
use super::{Args, Device, Devices, LiveData, Options, Seat};
use crate::modes::{Choice, ModeSession, Profile};
use crate::project::{self, Lineup};
use crate::replay::Library;
use crate::stored::Stored;
use crate::view::Toasts;
use crate::workbench::{PanelContext, Workbench};

/// Slow upkeep, such as looking at model files, is done this often.
const UPKEEP_S: f32 = 0.25;
const CONTROLS_SHOWN_S: f32 = 7.0;

pub struct Game {
    pub keyboard: Keyboard,
    pub shader_error: Option<String>,
    pub has_quit: bool,
    pads: Pads,
    speaker: Speaker,
    options: Stored<Options>,
    /// Set on the command line, until the player picks another.
    forced_quality: Option<(Quality, Preset)>,
    fixed_seed: Option<u64>,
    data: LiveData,
    play: Play,
    menus: Menus,
    workbench: Workbench,
    toasts: Toasts,
    last_device: Option<Device>,
    profile: Profile,
    library: Library,
    /// The mode of the race on screen.
    choice: Choice,
    /// Set in the front end, where the race on screen is only scenery.
    backdrop: Option<Backdrop>,
    upkeep_in: f32,
}

impl Game {
    pub fn new(args: &Args, data_folder: &Path) -> Result<Self> {
        let lineup = Lineup {
            track: args.track.clone(),
            laps: args.laps,
            players: args.players,
            player_vehicles: std::array::from_fn(|_| args.vehicle.clone()),
            ai: args.ai,
            seed: args.seed.unwrap_or_else(fresh_seed),
            ..Lineup::default()
        };
        let data = LiveData::open(data_folder, lineup);
        // A fault in the files is worked around, but one in what was asked for by name is not.
        args.track.as_ref().map(|track| data.project.track_by_name_or_path(track)).transpose().map_err(Error::msg)?;
        args.vehicle.as_ref().map(|vehicle| data.project.vehicle(vehicle)).transpose().map_err(Error::msg)?;
        let backdrop = (!args.race).then(|| Backdrop::new(&data.lineup));
        let lineup = backdrop.as_ref().map_or(&data.lineup, |backdrop| &backdrop.lineup);
        let setup = data.project.setup_or_make_do(lineup, None).map_err(Error::msg)?;
        let home = project::user_folder();
        let mut profile = Profile::open(&home);
        let mode_session = match &backdrop {
            Some(backdrop) => backdrop.mode_session(setup, &mut profile),
            None => ModeSession::plain(setup).recorded(),
        };
        let mut play = Play::new(mode_session, data_folder);
        (play.seats, play.is_autopilot) = (vec![Seat::default(); lineup.players], args.autopilot);

        let (mut messages, mut toasts) = (Vec::new(), Toasts::default());
        let options: Stored<Options> = Stored::open(&home, "options", &mut messages);
        messages.into_iter().for_each(|message| toasts.warn(message));
        let mut game = Self {
            keyboard: Keyboard::default(),
            shader_error: None,
            has_quit: false,
            pads: Pads::default(),
            speaker: Speaker::open(),
            forced_quality: args.quality.map(|quality| (quality, options.value.quality)),
            options,
            fixed_seed: args.seed,
            workbench: Workbench::new(&data.project),
            data,
            play,
            menus: Menus::default(),
            toasts,
            last_device: None,
            profile,
            library: Library::new(&home),
            choice: Choice::QuickRace,
            backdrop,
            upkeep_in: 0.0,
        };
        if !args.race {
            game.menus.open(Screen::Title);
        }
        if let Some(path) = &args.replay {
            game.watch(Some(path))?;
        }
        Ok(game)
    }

    pub fn options(&self) -> &Options {
        &self.options.value
    }

    pub fn data_folder(&self) -> &Path {
        self.data.project.store.root()
    }

    pub fn quality(&mut self, gpu: &Gpu) -> Quality {
        self.forced_quality.take_if(|(_, preset)| *preset != self.options.value.quality);
        self.forced_quality
            .map_or_else(|| self.options.value.quality.quality(gpu.is_software()), |(quality, _)| quality)
    }

    pub fn ask_to_quit(&mut self) {
        self.has_quit = !self.workbench.ask_before_quitting(&self.data.project);
    }

    pub fn drop_file(&mut self, path: &Path) {
        if path.extension().is_some_and(|extension| extension == "replay") {
            return self.watch(Some(path)).unwrap_or_else(|error| self.toasts.warn(error));
        }
        self.make_way_for_workbench();
        self.workbench.offer_import(path);
    }

    pub fn lose_focus(&mut self) {
        // A designer who turns to a text editor wants to see the race go on.
        if !self.workbench.is_open && !self.play.is_autopilot {
            self.pause();
        }
    }

    fn pause(&mut self) {
        if self.menus.top().is_none() {
            self.menus.open(if self.play.source.mode_session.ended_at().is_some() {
                Screen::Results
            } else {
                Screen::Pause
            });
        }
    }

    pub fn frame(
        &mut self,
        elapsed: Duration,
        gpu: &Gpu,
        frame: &Frame,
        renderer: &mut Renderer,
        overlay: &mut Overlay,
    ) {
        self.poll_pads();
        self.handle_shortcuts(overlay.is_typing());
        overlay.feed_pad(self.workbench.pad_in_charge(self.pads.all()));
        let has_keys = !overlay.is_typing() && !self.workbench.is_asking();
        self.keep_up_backdrop();
        self.take_in_edits(elapsed);
        self.advance(elapsed, has_keys);

        let ui = overlay.begin(gpu, frame, elapsed, self.options.value.workbench_scale);
        let views = self.interface(ui, has_keys);
        let quality = self.quality(gpu);
        renderer.configure(gpu, quality, self.options.value.render_scale);
        self.play.stage.is_plainly_lit = self.workbench.is_editing_track();
        self.play.arrange(&views, quality);
        self.play.stage.draw(renderer, gpu, frame, &views);
        overlay.draw(gpu, frame);
        self.keyboard.end_frame();
    }

    fn poll_pads(&mut self) {
        let were_connected: Vec<_> = self.pads.all().iter().map(|pad| pad.is_connected).collect();
        self.pads.poll();
        let pads = self.pads.all();
        let is_in_use = |index: &usize| {
            pads[*index].left_stick.length() > 0.5
                || PadButton::ALL.iter().any(|button| pads[*index].was_pressed(*button))
        };
        let keyboard = (!self.keyboard.pressed().is_empty()).then_some(Device::Keyboard);
        self.last_device = (0..pads.len()).find(is_in_use).map(Device::Pad).or(keyboard).or(self.last_device);
        let is_seated = |index: &usize| self.play.seats.iter().any(|seat| seat.devices.contains(&Device::Pad(*index)));
        if let Some(lost) = (0..were_connected.len())
            .filter(is_seated)
            .find(|index| were_connected[*index] && !pads[*index].is_connected)
        {
            self.toasts.warn(format!("{} was disconnected. It takes its seat back when it returns.", pads[lost].name));
            self.pause();
        }
    }

    fn handle_shortcuts(&mut self, is_typing: bool) {
        let on_pad = |button| self.pads.all().iter().any(|pad| pad.was_pressed(button));
        let (back, start, escape) =
            (on_pad(PadButton::Back), on_pad(PadButton::Start), self.keyboard.was_pressed(KeyCode::Escape));
        // Deeper in the front end, a pad's Back is more likely meant as "go back".
        let back = back && (self.backdrop.is_none() || self.menus.top() == Some(Screen::Title));
        let (tune, edit) = (back || self.keyboard.was_pressed(KeyCode::F1), self.keyboard.was_pressed(KeyCode::F2));
        self.options.value.full_screen ^= self.keyboard.was_pressed(KeyCode::F11);
        if self.workbench.is_asking() {
            return;
        }
        if tune || edit {
            self.make_way_for_workbench();
            if edit { self.workbench.toggle_editor() } else { self.workbench.toggle(back) }
        } else if start && self.menus.top() == Some(Screen::Pause) {
            self.menus.close_all();
        } else if (start && !self.workbench.has_pad()) || (escape && !is_typing && !self.workbench.wants_escape()) {
            self.pause();
        }
    }

    fn take_in_edits(&mut self, elapsed: Duration) {
        self.upkeep_in -= elapsed.as_secs_f32();
        let is_upkeep = self.upkeep_in <= 0.0;
        let has_changed = self.data.poll();
        // A track given by its path is outside the watched folder, so it is asked after now and then.
        let (mode_session, is_racing) = (&mut self.play.source.mode_session, self.backdrop.is_none());
        if let Some(Ok(setup)) = (is_racing && (has_changed || is_upkeep))
            .then(|| mode_session.updated_setup(&self.data.project, &self.data.lineup))
        {
            let running = mode_session.session().race.setup();
            if setup.track_id != running.track_id && setup.track.layout != running.track.layout {
                self.restart();
            } else if setup != *running {
                mode_session.apply(setup);
            }
        }
        if is_upkeep {
            self.upkeep_in = UPKEEP_S;
            self.play.stage.tidy();
            let models = self.play.stage.errors().map(|error| format!("{error}\nThe built-in body is drawn instead."));
            self.toasts
                .set_standing(self.data.errors().into_iter().chain(models).chain(self.shader_error.clone()).collect());
            let warnings = self.data.project.store.warnings().filter(|_| self.workbench.is_open);
            self.toasts.set_warnings(warnings.map(|warning| warning.to_string()).collect());
            // A record in Endless grows all the way, and a wait for the disk would be felt.
            if self.choice != Choice::Endless || self.menus.top().is_some() {
                self.save_own_files();
            }
        }
    }

    /// Writes whatever has changed of the options, the progress and the records.
    pub fn save_own_files(&mut self) {
        self.options.save().unwrap_or_else(|error| self.toasts.warn(error));
        self.profile.save();
        self.profile.take_messages().into_iter().for_each(|message| self.toasts.warn(message));
    }

    /// Draws the workbench, the HUD and the menus, and returns the views of the race that they leave room for.
    fn interface(&mut self, ui: &Ui, has_keys: bool) -> Vec<View> {
        let window = Rect::window(ui);
        let mut panels = PanelContext::new(
            ui,
            &mut self.data,
            self.play.source.mode_session.session(),
            &mut self.toasts,
            self.play.stage.watched(&self.play.source.mode_session.session().race)[0],
            &self.choice,
        );
        let area = self.workbench.show(&mut panels, self.pads.all());
        let requests = std::mem::take(&mut panels.requests);
        let views = match self.workbench.editor_camera() {
            Some(camera) => vec![View { camera, origin: area.origin / window.size, size: area.size / window.size }],
            None if self.backdrop.as_ref().is_some_and(Backdrop::is_showroom) => {
                self.play.showroom(window.size, ui.time() as f32)
            }
            None => self.play.views(area, window.size, &self.options.value),
        };
        self.workbench.show_overlays(&panels, self.play.panes(area)[0], &views[0].camera, self.play.blend);

        let before = self.options.value.clone();
        let devices = Devices {
            keyboard: has_keys.then_some(&self.keyboard),
            pads: if self.workbench.is_asking() { &[] } else { self.pads.all() },
            masked: &[],
            options: &before,
        };
        let device = self.last_device.filter(|_| !devices.pads.is_empty()).unwrap_or(devices.all()[0]);
        let canvas = Canvas::new(ui, area, glam::vec2(1180.0, 720.0));
        if self.menus.top().is_none_or(|screen| screen == Screen::Watching) && !self.workbench.is_editing_track() {
            self.play.draw_huds(ui, area, &before);
        }
        if self.menus.top().is_none() && !self.workbench.is_editing_track() {
            // On a split screen it would cover a car.
            let shown_s = if self.play.seats.len() > 1 { 0.0 } else { CONTROLS_SHOWN_S };
            menus::controls_strip(
                &canvas,
                &before,
                devices.name(device),
                shown_s - self.play.source.race().time() as f32,
            );
        }
        let command = self.menus.show(&mut menus::Context {
            canvas,
            devices: &devices,
            device,
            options: &mut self.options.value,
            profile: &mut self.profile,
            project: &self.data.project,
            lineup: &self.data.lineup,
            library: &self.library,
            mode_session: &self.play.source.mode_session,
            playback: self.play.source.playback.as_ref(),
        });
        let intent = self.menus.intent;
        if let Some((_, hz)) = [(intent.accept, 880.0), (intent.back, 330.0), (intent.step != glam::IVec2::ZERO, 590.0)]
            .into_iter()
            .find(|(is, _)| *is)
        {
            self.speaker.play(Cue::Beep { hz, seconds: 0.07, gain: 0.6 * before.volume * before.effects_volume });
        }
        self.toasts.draw(ui, area);

        requests.into_iter().for_each(|request| self.run_workbench_request(request));
        command.into_iter().for_each(|command| self.run_menu_command(command, device));
        self.follow_menus();
        views
    }
}
