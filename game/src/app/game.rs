//! One frame of the game: input, edits, ticks, menus and the picture.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Error, Result};
use hairpin_engine::audio::{Cue, Speaker};
use hairpin_engine::input::{KeyCode, Keyboard, PadButton, Pads};
use hairpin_engine::render::{Frame, Gpu, Quality, Renderer, View};
use hairpin_engine::ui::{Canvas, Overlay, Rect};
use imgui::Ui;

use super::menus::{self, Command, Menus, Screen};
use super::options::Preset;
use super::play::Play;
use super::{Args, Device, Devices, LiveData, Options, Seat, Toasts};
use crate::project::{self, Lineup};
use crate::sim::{Report, Role};
use crate::stored::Stored;
use crate::workbench::{Desk, Request, Workbench};

/// Slow upkeep, such as looking at model files, is done this often.
const UPKEEP_S: f32 = 0.25;
const RESULTS_DELAY_S: f64 = 2.5;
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
    has_shown_results: bool,
    upkeep_in: f32,
}

fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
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
        let mut play = Play::new(data.setup(None).map_err(Error::msg)?, data_folder);
        (play.seats, play.is_autopilot) = (vec![Seat::default(); args.players], args.autopilot);

        let (mut messages, mut toasts) = (Vec::new(), Toasts::default());
        let options: Stored<Options> = Stored::open(&project::user_folder(), "options", &mut messages);
        messages.into_iter().for_each(|message| toasts.warn(message));
        Ok(Self {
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
            has_shown_results: false,
            upkeep_in: 0.0,
        })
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

    pub fn report(&self) -> Report {
        self.play.session.report()
    }

    pub fn ask_to_quit(&mut self) {
        self.has_quit = !self.workbench.ask_before_quitting(&self.data.project);
    }

    pub fn drop_file(&mut self, path: &Path) {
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
            self.menus.open(Screen::Pause);
        }
    }

    fn restart(&mut self) {
        self.data.lineup.seed = self.fixed_seed.unwrap_or_else(fresh_seed);
        match self.data.setup(Some(self.play.session.race.setup())) {
            Ok(setup) => self.play.restart(setup),
            Err(error) => self.toasts.warn(error),
        }
        self.workbench.forget_race();
        self.menus.close_all();
        self.has_shown_results = false;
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
        self.take_in_edits(elapsed);
        self.advance(elapsed, has_keys);

        let ui = overlay.begin(gpu, frame, elapsed, self.options.value.workbench_scale);
        let views = self.interface(ui, has_keys);
        let quality = self.quality(gpu);
        renderer.configure(gpu, quality, self.options.value.render_scale);
        self.play.stage.is_plainly_lit = self.workbench.is_editing_track();
        self.play.stage.arrange(&self.play.session.race, self.play.blend, &views, quality);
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
        let (tune, edit) = (back || self.keyboard.was_pressed(KeyCode::F1), self.keyboard.was_pressed(KeyCode::F2));
        self.options.value.full_screen ^= self.keyboard.was_pressed(KeyCode::F11);
        if self.workbench.is_asking() {
            return;
        }
        if tune || edit {
            self.menus.close_all();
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
        if let Some(Ok(setup)) =
            (has_changed || is_upkeep).then(|| self.data.setup(Some(self.play.session.race.setup())))
        {
            let running = self.play.session.race.setup();
            if setup.track_id != running.track_id && setup.track.layout != running.track.layout {
                self.restart();
            } else if has_changed || !Arc::ptr_eq(&setup.track, &running.track) {
                self.play.session.apply(setup);
            }
        }
        if is_upkeep {
            self.upkeep_in = UPKEEP_S;
            self.play.stage.tidy();
            let models = self.play.stage.errors().map(|error| format!("{error}\nThe built-in body is drawn instead."));
            self.toasts
                .set_standing(self.data.errors().into_iter().chain(models).chain(self.shader_error.clone()).collect());
            self.options.save().unwrap_or_else(|error| self.toasts.warn(error));
        }
    }

    fn advance(&mut self, elapsed: Duration, has_keys: bool) {
        let is_shortcut = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft]
            .iter()
            .any(|key| self.keyboard.is_down(*key));
        let keyboard = (has_keys && !(is_shortcut && self.workbench.is_open)).then_some(&self.keyboard);
        let (options, masked) = (&self.options.value, self.workbench.masked_buttons());
        let devices = Devices { keyboard, pads: self.pads.all(), masked, options };
        Seat::deal(&mut self.play.seats, &devices);
        if self.menus.top().is_none() && !self.workbench.is_editing_track() {
            self.play.listen(&devices);
        }

        let speed = if self.menus.root() == Some(Screen::Pause) { 0.0 } else { self.workbench.time_scale() };
        for _ in 0..self.play.ticks_due(elapsed, speed) + self.workbench.take_single_steps() {
            let controls = self.play.controls();
            self.play.session.step(&controls);
            self.play.follow_tick(&self.speaker, options.volume * options.effects_volume);
            self.workbench.observe(&self.play.session.race);
        }
        if self.workbench.time_scale() == 0.0 {
            self.play.blend = 1.0;
        }
        self.play.hum(
            &self.speaker,
            &mut self.pads,
            options,
            if speed == 0.0 {
                0.0
            } else if self.menus.top().is_some() {
                0.4
            } else {
                1.0
            },
        );

        let race = &self.play.session.race;
        let mut players =
            (0..race.cars().len()).filter(|car| matches!(race.cars()[*car].entrant.role, Role::Player(_)));
        let is_over = players.all(|car| race.finish_time(car).is_some_and(|time| race.time() > time + RESULTS_DELAY_S));
        if is_over && !self.has_shown_results && !self.workbench.is_open && self.menus.top().is_none() {
            self.menus.open(Screen::Results);
        } else if !is_over && self.menus.root() == Some(Screen::Results) {
            self.menus.close_all();
        }
        self.has_shown_results = self.menus.root() == Some(Screen::Results);
    }

    /// Draws the workbench, the HUD and the menus, and returns the views of the race that they leave room for.
    fn interface(&mut self, ui: &Ui, has_keys: bool) -> Vec<View> {
        let window = Rect::window(ui);
        let mut desk = Desk::new(
            ui,
            &mut self.data,
            &self.play.session,
            &mut self.toasts,
            self.play.stage.watched(&self.play.session.race)[0],
        );
        let area = self.workbench.show(&mut desk, self.pads.all());
        let requests = std::mem::take(&mut desk.requests);
        let views = match self.workbench.editor_camera() {
            Some(camera) => vec![View { camera, origin: area.origin / window.size, size: area.size / window.size }],
            None => self.play.views(area, window.size, &self.options.value),
        };
        self.workbench.show_overlays(&desk, self.play.panes(area)[0], &views[0].camera, self.play.blend);

        let before = self.options.value.clone();
        let devices = Devices {
            keyboard: has_keys.then_some(&self.keyboard),
            pads: if self.workbench.is_asking() { &[] } else { self.pads.all() },
            masked: &[],
            options: &before,
        };
        let device = self.last_device.filter(|_| !devices.pads.is_empty()).unwrap_or(devices.all()[0]);
        let race = &self.play.session.race;
        let canvas = Canvas::new(ui, area, glam::vec2(1180.0, 720.0));
        if self.menus.top().is_none() && !self.workbench.is_editing_track() {
            self.play.draw_huds(ui, area, &before);
            menus::controls_strip(&canvas, &before, devices.name(device), CONTROLS_SHOWN_S - race.time() as f32);
        }
        let shows_pad = device != Device::Keyboard;
        let command = self.menus.show(&mut menus::Context {
            canvas,
            devices: &devices,
            options: &mut self.options.value,
            race,
            shows_pad,
        });
        let intent = self.menus.intent;
        if let Some((_, hz)) = [(intent.accept, 880.0), (intent.back, 330.0), (intent.step != glam::IVec2::ZERO, 590.0)]
            .into_iter()
            .find(|(is, _)| *is)
        {
            self.speaker.play(Cue::Beep { hz, seconds: 0.07, gain: 0.6 * before.volume * before.effects_volume });
        }
        self.toasts.draw(ui, area);

        requests.into_iter().for_each(|request| self.grant(request));
        match command {
            Some(Command::Restart) => self.restart(),
            Some(Command::OpenWorkbench) => {
                self.menus.close_all();
                self.workbench.open(shows_pad);
            }
            Some(Command::Quit) => self.ask_to_quit(),
            None => {}
        }
        views
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Restart => self.restart(),
            Request::Quit => self.has_quit = true,
            Request::Watch(car) => {
                let race = &self.play.session.race;
                self.play.stage.rigs[0] =
                    crate::view::Rig::new(race, car.min(race.cars().len() - 1), self.play.stage.rigs[0].shot);
            }
            Request::DriveFrom(position) => {
                if self.play.session.race.finish_time(0).is_some() {
                    self.restart();
                }
                self.play.session.drive_from(0, position);
                self.play.stage.restart(&self.play.session.race, &(0..self.play.seats.len()).collect::<Vec<_>>());
            }
        }
    }
}
