//! One frame of the game: input, edits, ticks, menus and the picture.

mod backdrop;
mod ceremonies;
mod coaching;
mod flow;
mod interface;
mod lan;
mod rewind;
mod status;
mod ticks;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use flow::fresh_seed;
use hairpin_content::modes::{ModeSession, endless, time_trial};
use hairpin_engine::clock::TICK;
use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_engine::render::{Frame, Gpu, Quality, Renderer, View};
use hairpin_engine::ui::Overlay;
use hairpin_race::replay::Recorder;
use hairpin_view::{Overview, Toasts};
use hairpin_workbench::Workbench;

use super::graphics::GraphicsWishes;
use super::inputs::Inputs;
use super::language::LanguageWishes;
use super::menus::{Command, Menus, Screen};
use super::on_screen::{Backdrop, RaceOnScreen};
use super::phase::Phase;
use super::play::Play;
use super::player_files::PlayerFiles;
use super::sound::Sound;
use super::{Action, Args, Device, Devices, LiveData, Options, Seat};
use hairpin_content::install::Shipped;
use hairpin_content::say;
use hairpin_view::brand::Brand;

/// Slow upkeep, such as looking at model files, is done this often.
const UPKEEP_S: f32 = 0.25;

/// It holds the parts of the game, and decides only what takes more than one of them.
pub struct Game {
    pub inputs: Inputs,
    pub graphics: GraphicsWishes,
    pub shown: RaceOnScreen,
    pub has_quit: bool,
    phase: Phase,
    data: LiveData,
    pub brand: Brand,
    language: LanguageWishes,
    /// Once the game has allowed the workbench, it stays, so that switching it off cannot strand unsaved work.
    has_workbench: bool,
    files: PlayerFiles,
    sound: Sound,
    play: Play,
    menus: Menus,
    workbench: Workbench,
    toasts: Toasts,
    /// A screen saver makes no sound, and writes nothing.
    is_screen_saver: bool,
    fixed_seed: Option<u64>,
    upkeep_in: f32,
    /// The tick that a player's held button has gone back to.
    rewinding_to: Option<f64>,
}

impl Game {
    pub fn new(args: &Args, data_folder: &Path, shipped: &'static Shipped) -> Result<Self> {
        let mut data = LiveData::open(data_folder, args.lineup(args.seed.unwrap_or_else(fresh_seed)));
        args.check_names(&data.project)?;
        let mut toasts = Toasts::default();
        let mut files = PlayerFiles::open(&data.project, &mut toasts);
        let (shown, phase) = if args.skips_menus() {
            let choice = args.mode.clone().unwrap_or_default();
            let session = ModeSession::start(&choice, &data.project, &data.lineup, &mut files.profile)?;
            data.adopt(flow::as_raced(data.lineup.clone(), &session));
            (RaceOnScreen::new(session.recorded().rewindable(), None), Phase::Driving)
        } else {
            let lineup = backdrop::ai_lineup(&data.lineup);
            let setup = data.project.setup_with_fallbacks(&lineup, None)?;
            let backdrop = Backdrop { lineup, last_race: None };
            (RaceOnScreen::new(backdrop::start_session(&backdrop, setup), Some(backdrop)), Phase::FrontEnd)
        };
        let mut language = LanguageWishes::new(args.language.as_deref(), &files.options.value);
        let brand = Brand::new(&data.project, &language.wanted(&files.options.value));
        args.language.as_deref().map(|tag| brand.languages.named(tag)).transpose()?;
        let mut play = Play::new(&shown, data_folder, &brand);
        play.stage.set_camera(files.options.value.camera(data.project.camera(&data.lineup.tweaks.cheats)));
        play.cut_to_players(&shown);
        play.seats = vec![Seat::default(); shown.race().players().count()];
        play.is_autopilot = args.autopilot;
        play.must_share_view = args.shared_view;

        let mut game = Self {
            inputs: Inputs::default(),
            graphics: GraphicsWishes::new(args.quality, &files.options.value),
            shown,
            has_quit: false,
            phase,
            workbench: Workbench::new(&data.project, shipped),
            has_workbench: data.project.game().workbench,
            sound: Sound::open(&data.project),
            brand,
            language,
            data,
            files,
            play,
            menus: Menus::default(),
            toasts,
            is_screen_saver: args.attract,
            fixed_seed: args.seed,
            upkeep_in: 0.0,
            rewinding_to: None,
        };
        game.menus.plan.cheats.clone_from(&args.cheat);
        if !args.skips_menus() && !args.attract {
            game.menus.open(Screen::Title);
        }
        game.open_lan_as_asked(args)?;
        if let Some(path) = &args.replay {
            game.watch(Some(path))?;
        }
        if let Some(path) = &args.ghost {
            game.race_ghost(path)?;
        }
        Ok(game)
    }

    pub fn options(&self) -> &Options {
        &self.files.options.value
    }

    pub fn data_folder(&self) -> &Path {
        self.data.project.store.root()
    }

    pub fn title(&self) -> &str {
        &self.data.project.game().title
    }

    /// Where the workbench's panels are remembered, if the game has one.
    pub fn layout_file(&self) -> Option<PathBuf> {
        let folder = self.files.folder();
        (self.has_workbench && std::fs::create_dir_all(folder).is_ok()).then(|| folder.join("workbench.ini"))
    }

    /// The preset for a window's first frame.
    pub fn first_quality(&mut self, gpu: &Gpu, size: [u32; 2]) -> Quality {
        self.graphics.choose(&self.files.options.value, gpu, size, 1).0
    }

    /// Takes the time of a frame that had the computer to itself. The workbench's jobs would slow it.
    pub fn time_frame(&mut self, elapsed: Duration) {
        if !self.workbench.is_open {
            self.graphics.add_frame(elapsed);
        }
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
        self.files.keep_race(&mut self.shown, &mut self.toasts);
        self.files.save(&mut self.toasts);
        match self.workbench.keep_unsaved_work(&self.data.project) {
            Ok(true) => tracing::warn!("There were unsaved changes. The next start will offer them back."),
            Ok(false) => {}
            Err(error) => tracing::error!("{error}"),
        }
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.files.options.value.full_screen = is_full_screen;
    }

    /// Shows the message with this key.
    pub fn warn(&mut self, key: &str) {
        self.toasts.warn(self.brand.words.get(key));
    }

    pub fn announce(&mut self, news: &str) {
        self.toasts.announce(news);
    }

    /// Races a ghost, watches a replay, reviews a folder of them, offers a pack, or imports a circuit.
    pub fn open_file(&mut self, path: &Path) {
        let is = |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
        if is("ghost") {
            return self.race_ghost(path).unwrap_or_else(|error| self.toasts.warn(error));
        }
        if !self.has_workbench && !is("replay") {
            return;
        }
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
        if !self.workbench.is_open && !self.play.is_autopilot && self.shown.lan.is_none() {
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
        overlay.feed_pad(self.workbench.pad_in_charge(self.inputs.pads.all()));
        let has_keys = !overlay.is_typing() && !self.workbench.is_asking();
        self.update_backdrop();
        self.take_in_edits(elapsed);
        self.advance(elapsed, has_keys);
        self.follow_ceremony(elapsed);

        overlay.set_typeface(&self.brand.signage.typeface);
        let logo = self.brand.logo.as_ref().map(|logo| overlay.hold_picture(gpu, logo));
        let ui = overlay.begin(gpu, frame, elapsed, self.files.options.value.workbench_scale);
        if (ui.io().key_ctrl || ui.io().key_super) && ui.is_key_pressed_no_repeat(imgui::Key::Q) {
            self.ask_to_quit();
        }
        let views = self.interface(ui, has_keys, logo);
        if std::mem::take(&mut self.graphics.wants_photo) {
            self.take_photo(gpu, frame, renderer, views[0]);
        }
        self.draw_race(gpu, frame, renderer, &views);
        overlay.draw(gpu, frame);
        self.inputs.keyboard.end_frame();
    }

    /// A frame of the screen saver, which a pad ends.
    pub fn attract_frame(&mut self, elapsed: Duration, gpu: &Gpu, frame: &Frame, renderer: &mut Renderer) {
        self.poll_pads();
        self.has_quit |= self.inputs.has_been_touched();
        self.update_backdrop();
        self.advance(elapsed, false);
        self.play.stage.tidy();
        let camera = self.play.stage.rigs[0].camera(self.shown.race(), self.shown.blend, 0.0);
        self.draw_race(gpu, frame, renderer, &[View::whole(camera)]);
    }

    fn draw_race(&mut self, gpu: &Gpu, frame: &Frame, renderer: &mut Renderer, views: &[View]) {
        let (quality, render_scale) = self.graphics.choose(&self.files.options.value, gpu, frame.size, views.len());
        renderer.configure(gpu, quality, render_scale);
        self.play.stage.is_plainly_lit = self.workbench.is_editing_track();
        let is_overridden = self.workbench.is_editing_track() || self.show_camera().is_some();
        let overview = self.play.overview(&self.shown, &self.files.options.value);
        self.play.stage.focus = if is_overridden { None } else { overview.map(Overview::focus) };
        self.play.stage.speed_blur = if self.is_taking_photos() { 0.0 } else { self.files.options.value.speed_lines };
        self.play.stage.has_blur = self.files.options.value.blur;
        self.play.stage.keeps_horizon_level = self.files.options.value.level_horizon;
        let is_driving = matches!(self.phase, Phase::Driving);
        self.play.arrange(&self.shown, views, quality, is_driving.then_some(&self.files.options.value));
        self.add_pinned_ghost(&views[0]);
        self.play.stage.moving().extend(self.workbench.editor_instances(&self.shown.race().setup().track));
        self.play.stage.draw(renderer, gpu, frame, views);
    }

    fn add_pinned_ghost(&mut self, view: &View) {
        let (race, ago) = (self.shown.race(), (1.0 - self.shown.blend) * TICK);
        let looping = self.shown.looping();
        let ghost = self.workbench.ghost(race, self.play.stage.watched(race)[0], looping, ago);
        if let Some((vehicle, ghost)) = ghost
            && self.shown.backdrop().is_none()
        {
            self.play.add_ghost(vehicle, &ghost, view);
        }
    }

    fn poll_pads(&mut self) {
        let is_seated = |pad: &usize| self.play.seats.iter().any(|seat| seat.devices.contains(&Device::Pad(*pad)));
        if let Some(lost) = self.inputs.poll().into_iter().find(is_seated) {
            let name = &self.inputs.pads.all()[lost].name;
            self.toasts.warn(say!(self.brand.words, "pad-lost", pad = name.as_str()));
            self.pause();
        }
    }

    fn handle_shortcuts(&mut self, is_typing: bool) {
        let on_pad = |button| self.inputs.was_pressed_on_any_pad(button);
        let keyboard = (!is_typing).then_some(&self.inputs.keyboard);
        let devices = Devices {
            keyboard,
            pads: self.inputs.pads.all(),
            masked: &[],
            options: &self.files.options.value,
            profile: "",
        };
        let asks_to_pause = |device| devices.read(device, Action::Pause).was_pressed;
        let start = on_pad(PadButton::Start)
            || devices.all().into_iter().any(asks_to_pause)
            || self.play.seats.iter().any(|seat| seat.was_pressed(&devices, Action::Pause));
        // Deeper in the front end, a pad's Back is more likely meant as "go back".
        let back =
            on_pad(PadButton::Back) && (self.shown.backdrop().is_none() || self.menus.top() == Some(Screen::Title));
        let escape = self.inputs.keyboard.was_pressed(KeyCode::Escape) && !is_typing && !self.workbench.wants_escape();
        self.files.options.value.full_screen ^= self.inputs.keyboard.was_pressed(KeyCode::F11);
        for (key, label) in self.inputs.keyboard.pressed_labels() {
            self.files.options.value.learn_key_label(*key, label);
        }
        if self.workbench.is_asking() {
            return;
        }
        if self.has_workbench && self.inputs.keyboard.was_pressed(KeyCode::F2) {
            if self.shown.playback().is_some() {
                self.toasts.say("Leave the replay to edit a track.");
            } else if self.make_way_for_workbench() {
                self.workbench.toggle_editor();
            }
        } else if self.has_workbench && (back || self.inputs.keyboard.was_pressed(KeyCode::F1)) {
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
            self.files.profile.progress_mut().follow_series(&self.data.project);
        }
        if has_changed || is_upkeep {
            let camera = self.data.project.camera(&self.data.lineup.tweaks.cheats);
            self.play.stage.set_camera(self.files.options.value.camera(camera));
        }
        self.follow_lan(has_changed);
        // A track given by its path is outside the watched folder, so it is asked after now and then.
        if self.shown.has_players_race() && (has_changed || is_upkeep) {
            self.update_setup();
        }
        if is_upkeep {
            self.upkeep_in = UPKEEP_S;
            self.upkeep();
        }
    }

    fn update_setup(&mut self) {
        let Ok(setup) = self.shown.local.updated_setup(&self.data.project, &self.data.lineup) else { return };
        let running = self.shown.local.race().setup();
        if setup.track_id == running.track_id || setup.track == running.track {
            self.shown.local.apply(setup);
        } else if self.shown.playback().is_none() {
            self.restart();
        }
    }

    fn upkeep(&mut self) {
        self.play.stage.tidy();
        self.sound.jukebox.look_at_file();
        self.has_workbench |= self.data.project.game().workbench;
        self.brand.update(&self.data.project, &self.language.wanted(&self.files.options.value));
        self.play.stage.signage = Arc::clone(&self.brand.signage);
        let unplayable = self.sound.clips.update(&self.data.project, self.shown.race().setup());
        let kind = self.shown.local.mode().kind;
        if *kind == time_trial::KIND {
            self.play.trial_medals.update(self.shown.local.race().setup(), &self.data.project.modes().time_trial);
            if let Some(times) = self.play.trial_medals.times() {
                self.shown.local.award_trial_medal(times, &mut self.files.profile);
            }
        }
        self.files.announce_cheats(&self.data.project, &self.brand.words, &mut self.toasts);
        if let Some(warning) = self.shown.local.recorder().and_then(Recorder::take_warning) {
            self.toasts.warn(warning);
        }
        let mut errors = self.data.errors();
        errors.extend(self.play.stage.errors().map(|error| format!("{error}\nThe built-in body is drawn instead.")));
        errors.extend(self.graphics.shader_error.as_ref().map(ToString::to_string));
        errors.extend(self.sound.jukebox.error());
        errors.extend(
            self.shown
                .players_session()
                .into_iter()
                .flat_map(|session| session.script_faults())
                .map(|fault| fault.to_string()),
        );
        errors.extend(self.brand.errors.iter().chain(&unplayable).map(ToString::to_string));
        self.toasts.set_standing(errors);
        // A record in Endless grows all the way, and a wait for the disk would be felt.
        if *kind != endless::KIND || !matches!(self.phase, Phase::Driving) {
            self.files.save(&mut self.toasts);
        }
    }
}
