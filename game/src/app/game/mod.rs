//! One frame of the game: input, edits, ticks, menus and the picture.

mod backdrop;
mod ceremonies;
mod flow;
mod interface;
mod lan;
mod rewind;
mod status;
mod ticks;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use flow::fresh_seed;
use hairpin_engine::audio::Speaker;
use hairpin_engine::clock::TICK;
use hairpin_engine::input::{KeyCode, Keyboard, Pad, PadButton, Pads};
use hairpin_engine::render::{Frame, Gpu, Quality, Renderer, View};
use hairpin_engine::ui::Overlay;

use super::menus::{Command, Menus, Screen, display_name};
use super::options::Preset;
use super::play::Play;
use super::state::{Backdrop, Phase, State};
use super::{Action, Args, Device, Devices, LiveData, Options, Seat};
use hairpin_content::library::Library;
use hairpin_content::modes::{Choice, Mode, ModeSession, Profile};
use hairpin_content::project::{self, Lineup, Rivals, Seating, Tweaks};
use hairpin_content::stored::{FolderLock, Stored};
use hairpin_race::replay::Recorder;
use hairpin_race::sim::Report;
use hairpin_view::music::Jukebox;
use hairpin_view::{Overview, Toasts};
use hairpin_workbench::Workbench;

/// Slow upkeep, such as looking at model files, is done this often.
const UPKEEP_S: f32 = 0.25;

pub struct Game {
    pub keyboard: Keyboard,
    pub shader_error: Option<String>,
    pub has_quit: bool,
    pub wants_new_graphics: bool,
    pads: Pads,
    speaker: Speaker,
    jukebox: Jukebox,
    /// A screen saver makes no sound, and writes nothing.
    is_screen_saver: bool,
    wants_photo: bool,
    options: Stored<Options>,
    /// Set on the command line, until the player picks another.
    forced_quality: Option<(Quality, Preset)>,
    fixed_seed: Option<u64>,
    data: LiveData,
    state: State,
    play: Play,
    menus: Menus,
    workbench: Workbench,
    toasts: Toasts,
    last_device: Option<Device>,
    profile: Profile,
    library: Library,
    upkeep_in: f32,
    /// Cheats already announced.
    unlocked_cheats: Vec<String>,
    /// The tick that a player's held button has gone back to.
    rewinding_to: Option<f64>,
    /// The player has saved this race's replay, after its end.
    is_race_saved: bool,
    /// Of the last race, if that was over the network.
    lan_report: Option<Report>,
    lan_recording: Option<Recorder>,
}

impl Game {
    pub fn new(args: &Args, data_folder: &Path) -> Result<Self> {
        let lineup = Lineup {
            track: args.track.clone(),
            reverse: args.reverse,
            laps: args.laps,
            players: args.players,
            ai: args.ai,
            seed: args.seed.unwrap_or_else(fresh_seed),
            seating: Seating::all_in(args.vehicle.as_deref()),
            rivals: Rivals { difficulty: args.difficulty, ..Rivals::default() },
            tweaks: Tweaks { cheats: args.cheat.clone(), ..Tweaks::default() },
            ..Lineup::default()
        };
        let data = LiveData::open(data_folder, lineup);
        // A fault in the files is worked around, but one in what was asked for by name is not.
        if args.track.is_some() || args.reverse {
            let track = args.track.as_ref().unwrap_or(&data.project.settings().race.track);
            let name = if args.reverse { data.project.reversed_name(track) } else { track.clone() };
            data.project.track_by_name_or_path(&name)?;
        }
        // A guest's vehicle is one of the host's.
        if let Some(vehicle) = args.vehicle.as_ref()
            && args.join.is_none()
        {
            data.project.vehicle(vehicle)?;
        }
        for cheat in &args.cheat {
            data.project.cheat(cheat)?;
        }
        let skips_menus = args.race && args.host.is_none() && args.join.is_none();
        let lineup = if skips_menus { data.lineup.clone() } else { backdrop::ai_lineup(&data.lineup) };
        let home = project::user_folder();
        let mut profile = Profile::open(&home);
        let seats = vec![Seat::default(); lineup.players];
        let (session, phase) = if skips_menus {
            let session = ModeSession::start(&Choice::QuickRace, &data.project, &lineup, &mut profile);
            (session?.recorded().rewindable(), Phase::Driving)
        } else {
            let setup = data.project.setup_with_fallbacks(&lineup, None)?;
            let backdrop = Backdrop { lineup, last_race: None };
            (backdrop::start_session(&backdrop, setup), Phase::FrontEnd(backdrop.into()))
        };
        let state = State { phase, session, choice: Choice::QuickRace, lan: None };
        let mut play = Play::new(&state, data_folder);
        play.stage.set_camera(data.project.camera(&data.lineup.tweaks.cheats));
        play.cut_to_players(&state);
        play.seats = seats;
        play.is_autopilot = args.autopilot;
        play.must_share_view = args.shared_view;

        let mut messages = Vec::new();
        let options: Stored<Options> = Stored::open(&home, Options::format(), &mut messages);
        let mut toasts = Toasts::default();
        for message in messages {
            toasts.warn(message);
        }
        let mut game = Self {
            keyboard: Keyboard::default(),
            shader_error: None,
            has_quit: false,
            wants_new_graphics: false,
            pads: Pads::default(),
            speaker: Speaker::open(),
            jukebox: Jukebox::new(data_folder),
            is_screen_saver: args.attract,
            wants_photo: false,
            forced_quality: args.quality.map(|quality| (quality, options.value.quality)),
            options,
            fixed_seed: args.seed,
            workbench: Workbench::new(&data.project),
            unlocked_cheats: profile.progress().unlocked_cheats(&data.project),
            data,
            state,
            play,
            menus: Menus::default(),
            toasts,
            last_device: None,
            profile,
            library: Library::new(&home),
            upkeep_in: 0.0,
            rewinding_to: None,
            is_race_saved: false,
            lan_report: None,
            lan_recording: None,
        };
        game.profile.progress_mut().follow_series(&game.data.project);
        game.menus.plan.cheats.clone_from(&args.cheat);
        if !skips_menus && !args.attract {
            game.menus.open(Screen::Title);
        }
        game.open_lan_as_asked(args)?;
        if let Some(path) = &args.replay {
            game.watch(Some(path))?;
        }
        Ok(game)
    }

    pub fn options(&self) -> &Options {
        &self.options.value
    }

    pub fn last_report(&mut self) -> Report {
        self.lan_report.clone().unwrap_or_else(|| self.state.last_race().session().report())
    }

    pub fn last_recording(&mut self) -> Option<&mut Recorder> {
        if self.lan_report.is_some() { self.lan_recording.as_mut() } else { self.state.last_race().recorder() }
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
        if !self.is_race_at_stake() {
            return self.quit_once_saved();
        }
        self.leave_replay();
        self.workbench.close();
        self.pause();
        self.menus.ask_about_forfeit(Command::Quit);
    }

    /// Quits, unless there is unsaved work to ask about.
    fn quit_once_saved(&mut self) {
        self.has_quit = !self.workbench.ask_before_quitting(&self.data.project);
    }

    /// The last thing before the program ends. Nothing is asked, and unsaved work is kept for the next start.
    pub fn shut_down(&mut self) {
        if self.is_screen_saver {
            return;
        }
        self.fall_silent();
        self.close_lan();
        self.keep_race();
        self.save_own_files();
        match self.workbench.keep_unsaved_work(&self.data.project) {
            Ok(true) => tracing::warn!("There were unsaved changes. The next start will offer them back."),
            Ok(false) => {}
            Err(error) => tracing::error!("{error}"),
        }
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.options.value.full_screen = is_full_screen;
    }

    pub fn say(&mut self, text: &str) {
        self.toasts.warn(text);
    }

    pub fn announce(&mut self, news: &str) {
        self.toasts.announce(news);
    }

    /// How many events the pads have sent in all.
    pub fn pad_events(&self) -> u64 {
        self.pads.event_count()
    }

    /// Watches a replay, reviews a folder of them, offers a pack, or imports a circuit.
    pub fn open_file(&mut self, path: &Path) {
        let is = |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
        if is("zip") {
            match self.data.project.open_pack(path) {
                Ok(pack) => self.workbench.offer_pack(pack),
                Err(error) => self.toasts.warn(error),
            }
            return;
        }
        if is("replay") {
            if let Err(error) = self.watch(Some(path)) {
                self.toasts.warn(error);
            }
            return;
        }
        self.leave_replay();
        if !self.make_way_for_workbench() {
            return;
        }
        if path.is_dir() { self.workbench.review(path) } else { self.workbench.offer_import(path) }
    }

    pub fn lose_focus(&mut self) {
        // A designer who turns to a text editor wants to see the race go on. Over a network it does anyway.
        if !self.workbench.is_open && !self.play.is_autopilot && self.state.lan.is_none() {
            self.pause();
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
        self.update_backdrop();
        self.take_in_edits(elapsed);
        self.advance(elapsed, has_keys);
        self.follow_ceremony(elapsed);

        let ui = overlay.begin(gpu, frame, elapsed, self.options.value.workbench_scale);
        if (ui.io().key_ctrl || ui.io().key_super) && ui.is_key_pressed_no_repeat(imgui::Key::Q) {
            self.ask_to_quit();
        }
        let views = self.interface(ui, has_keys);
        if std::mem::take(&mut self.wants_photo) {
            self.take_photo(gpu, frame, renderer, views[0]);
        }
        self.draw_race(gpu, frame, renderer, &views);
        overlay.draw(gpu, frame);
        self.keyboard.end_frame();
    }

    /// A frame of the screen saver, which a pad ends.
    pub fn attract_frame(&mut self, elapsed: Duration, gpu: &Gpu, frame: &Frame, renderer: &mut Renderer) {
        self.poll_pads();
        let has_trigger = |pad: &Pad| pad.value(PadButton::Lt).max(pad.value(PadButton::Rt)) > 0.5;
        self.has_quit |= self.last_device.is_some() || self.pads.all().iter().any(has_trigger);
        self.update_backdrop();
        self.advance(elapsed, false);
        self.play.stage.tidy();
        let camera = self.play.stage.rigs[0].camera(self.state.race(), self.play.blend, 0.0);
        self.draw_race(gpu, frame, renderer, &[View::whole(camera)]);
    }

    fn draw_race(&mut self, gpu: &Gpu, frame: &Frame, renderer: &mut Renderer, views: &[View]) {
        let quality = self.quality(gpu);
        renderer.configure(gpu, quality, self.options.value.render_scale);
        self.play.stage.is_plainly_lit = self.workbench.is_editing_track();
        let is_overridden = self.workbench.is_editing_track() || self.show_camera().is_some();
        let overview = self.play.overview(&self.state, &self.options.value);
        self.play.stage.focus = if is_overridden { None } else { overview.map(Overview::focus) };
        self.play.stage.speed_blur = if self.is_taking_photos() { 0.0 } else { self.options.value.speed_lines };
        self.play.arrange(&self.state, views, quality, &self.options.value);
        self.add_pinned_ghost(&views[0]);
        self.play.stage.moving().extend(self.workbench.editor_instances(&self.state.race().setup().track));
        self.play.stage.draw(renderer, gpu, frame, views);
    }

    fn add_pinned_ghost(&mut self, view: &View) {
        let (race, ago) = (self.state.race(), (1.0 - self.play.blend) * TICK);
        let looping = if self.state.playback().is_none() { self.state.session.looping() } else { None };
        let ghost = self.workbench.ghost(race, self.play.stage.watched(race)[0], looping, ago);
        if let Some((vehicle, ghost)) = ghost
            && self.state.backdrop().is_none()
        {
            self.play.add_ghost(vehicle, &ghost, view);
        }
    }

    fn poll_pads(&mut self) {
        let were_connected: Vec<_> = self.pads.all().iter().map(|pad| pad.is_connected).collect();
        self.pads.poll();
        let pads = self.pads.all();
        let is_in_use = |index: &usize| {
            pads[*index].left_stick.length() > 0.5
                || !pads[*index].raw_pressed().is_empty()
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
        let keyboard = (!is_typing).then_some(&self.keyboard);
        let devices = Devices { keyboard, pads: self.pads.all(), masked: &[], options: &self.options.value };
        let asks_to_pause = |device| devices.read(device, Action::Pause).was_pressed;
        let start = on_pad(PadButton::Start) || devices.all().into_iter().any(asks_to_pause);
        // Deeper in the front end, a pad's Back is more likely meant as "go back".
        let back =
            on_pad(PadButton::Back) && (self.state.backdrop().is_none() || self.menus.top() == Some(Screen::Title));
        let escape = self.keyboard.was_pressed(KeyCode::Escape) && !is_typing && !self.workbench.wants_escape();
        self.options.value.full_screen ^= self.keyboard.was_pressed(KeyCode::F11);
        for (key, label) in self.keyboard.pressed_labels() {
            self.options.value.learn_key_label(*key, label);
        }
        if self.workbench.is_asking() {
            return;
        }
        if self.keyboard.was_pressed(KeyCode::F2) {
            if self.state.playback().is_some() {
                self.toasts.say("Leave the replay to edit a track.");
            } else if self.make_way_for_workbench() {
                self.workbench.toggle_editor();
            }
        } else if back || self.keyboard.was_pressed(KeyCode::F1) {
            if self.make_way_for_workbench() {
                self.workbench.toggle(back);
            }
        } else if start && self.menus.top() == Some(Screen::Pause) {
            self.resume();
        } else if (start && !self.workbench.has_pad()) || escape {
            self.pause();
        }
    }

    fn take_in_edits(&mut self, elapsed: Duration) {
        self.upkeep_in -= elapsed.as_secs_f32();
        let is_upkeep = self.upkeep_in <= 0.0;
        let has_changed = self.data.poll();
        if has_changed {
            self.profile.progress_mut().follow_series(&self.data.project);
        }
        if has_changed || is_upkeep {
            self.play.stage.set_camera(self.data.project.camera(&self.data.lineup.tweaks.cheats));
        }
        self.follow_lan(has_changed);
        // A track given by its path is outside the watched folder, so it is asked after now and then.
        if self.state.has_players_race() && (has_changed || is_upkeep) {
            self.update_setup();
        }
        if is_upkeep {
            self.upkeep_in = UPKEEP_S;
            self.upkeep();
        }
    }

    fn update_setup(&mut self) {
        let Ok(setup) = self.state.session.updated_setup(&self.data.project, &self.data.lineup) else { return };
        // The series or the lesson may have been renamed.
        match self.state.session.mode() {
            Mode::Championship(round) => self.state.choice = Choice::Championship(round.id().into()),
            Mode::Lesson(attempt) => self.state.choice = Choice::Lesson(attempt.id().into()),
            _ => {}
        }
        let running = self.state.session.race().setup();
        if setup.track_id == running.track_id || setup.track == running.track {
            self.state.session.apply(setup);
        } else if self.state.playback().is_none() {
            self.restart();
        }
    }

    fn upkeep(&mut self) {
        self.play.stage.tidy();
        self.jukebox.look_at_file();
        if matches!(self.state.session.mode(), Mode::TimeTrial(_)) {
            let medals = &self.data.project.modes().time_trial.medals;
            self.play.trial_medals.update(self.state.session.race().setup(), medals);
            self.award_trial_medal();
        }
        self.announce_cheats();
        if let Some(warning) = self.state.session.recorder().and_then(Recorder::take_warning) {
            self.toasts.warn(warning);
        }
        let mut errors = self.data.errors();
        errors.extend(self.play.stage.errors().map(|error| format!("{error}\nThe built-in body is drawn instead.")));
        errors.extend(self.shader_error.clone());
        errors.extend(self.jukebox.error());
        self.toasts.set_standing(errors);
        // A record in Endless grows all the way, and a wait for the disk would be felt.
        if self.state.choice != Choice::Endless || !matches!(self.state.phase, Phase::Driving) {
            self.save_own_files();
        }
    }

    /// The medal times are known only once the AI has lapped, which may be after the player has.
    fn award_trial_medal(&mut self) {
        let session = &self.state.session;
        let Mode::TimeTrial(trial) = session.mode() else { return };
        if let Some((times, record)) = self.play.trial_medals.times().zip(trial.own_record())
            && !session.has_cheated()
        {
            self.profile
                .progress_mut()
                .award_trial_medal(&session.race().setup().track_id, times.medal_for(record.time_s));
        }
    }

    fn announce_cheats(&mut self) {
        let unlocked = self.profile.progress().unlocked_cheats(&self.data.project);
        for id in unlocked.iter().filter(|id| !self.unlocked_cheats.contains(id)) {
            self.toasts.say(format!("Cheat unlocked: {}. It is under Career, on the title.", display_name(id)));
        }
        self.unlocked_cheats = unlocked;
    }

    /// Writes whatever has changed of the options, the progress and the records.
    pub fn save_own_files(&mut self) {
        self.profile.save();
        let mut messages = self.profile.take_messages();
        if self.options.is_unsaved() {
            self.options.save(&FolderLock::take(&project::user_folder()), &mut messages);
        }
        for message in messages {
            self.toasts.warn(message);
        }
    }
}
