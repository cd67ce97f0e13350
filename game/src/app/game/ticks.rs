//! The ticks of one frame: who is listened to, how fast time runs, and what is heard.

use std::time::Duration;

use hairpin_engine::audio::Playing;

use super::Game;
use crate::app::on_screen::{Backdrop, Driving, Stepped};
use crate::app::phase::Phase;
use crate::app::{Action, Devices, Seat};

const RESULTS_DELAY_S: f64 = 2.5;
const VERDICT_DELAY_S: f64 = 0.7;

impl Game {
    pub(super) fn advance(&mut self, elapsed: Duration, has_keys: bool) {
        let wants_rewind = self.read_seats(has_keys);
        let speed = if self.follow_rewind_button(wants_rewind, elapsed) { 0.0 } else { self.time_scale() };
        let ticks = self.shown.ticks_due(elapsed, speed, self.workbench.take_single_steps());
        for _ in 0..ticks {
            if !self.step() {
                break;
            }
        }
        self.shown.end_frame(self.play.stage.watched(self.shown.race())[0]);
        self.play_sound(speed);
        self.follow_finish();
    }

    /// One tick of the race on screen. Returns false if there can be no more in this frame.
    fn step(&mut self) -> bool {
        if matches!(self.phase, Phase::FlyOver { .. }) {
            return false;
        }
        let options = &self.files.options.value;
        let mut driving = Driving {
            controls: self.play.controls(options),
            help: self.play.seats.iter().map(|seat| options.help_of(&seat.profile)).collect(),
            is_present: matches!(self.phase, Phase::Driving) && !self.workbench.is_editing_track(),
        };
        if !self.redirect_reset(&mut driving) {
            return false;
        }
        match self.shown.step(&driving, &mut self.files.profile) {
            Ok(Stepped::AtEnd) => return false,
            Ok(stepped) => self.follow_tick(stepped == Stepped::Jumped),
            Err(error) => {
                self.toasts.warn(error);
                self.leave_replay();
                return false;
            }
        }
        true
    }

    /// In a loop or a lesson, the button that puts a car back starts that again. Returns false if the race is a new one.
    fn redirect_reset(&mut self, driving: &mut Driving) -> bool {
        let Some(first) = driving.controls.first_mut().filter(|first| first.reset) else { return true };
        if self.shown.looping().is_some_and(|looping| looping.start_tick().is_some()) {
            first.reset = false;
            self.shown.local.restart_pass();
        } else if self.shown.players_session().is_some() && self.shown.is_lesson() {
            self.restart();
            return false;
        }
        true
    }

    /// Lets the panels, the cameras and the sound take in the tick that has just run.
    fn follow_tick(&mut self, has_jumped: bool) {
        let (race, is_backdrop) = (self.shown.race(), self.shown.backdrop().is_some());
        let is_replay = self.shown.playback().is_some();
        if !is_backdrop {
            self.workbench.observe(race, self.shown.looping());
        }
        // The workbench's panels are about one car.
        self.menus.viewer.is_directed &= !self.workbench.is_open;
        if is_backdrop || (is_replay && self.menus.viewer.is_directed) {
            self.play.direct(race);
        }
        if has_jumped {
            self.cut_after_jump();
        }
        let options = &self.files.options.value;
        let is_heard = is_replay || matches!(self.phase, Phase::Driving);
        let volume = if is_heard { options.volume * options.effects_volume } else { 0.0 };
        self.play.follow_tick(self.shown.race(), &mut self.sound, volume);
    }

    /// The engines, the rumble and the music, with time running at `speed`.
    fn play_sound(&mut self, speed: f32) {
        let options = &self.files.options.value;
        let level = match self.phase {
            _ if speed == 0.0 || self.shown.is_at_end_of_replay() || self.is_screen_saver => 0.0,
            Phase::FlyOver { .. } | Phase::Podium => 0.0,
            Phase::Driving => 1.0,
            Phase::Replay { .. } => 0.9,
            Phase::FrontEnd | Phase::Paused | Phase::Results => 0.4,
        };
        self.play.update_sound_and_rumble(&self.shown, &mut self.sound, &mut self.inputs.pads, options, level);
        self.play.play_script_sounds(&self.shown, &mut self.sound, level * options.volume * options.effects_volume);
        let music_level = match self.phase {
            _ if self.is_screen_saver => 0.0,
            Phase::Paused => 0.4,
            _ => 1.0,
        };
        let gain = options.volume * options.music_volume * music_level;
        self.sound.play_music(&self.shown, &self.data.project.settings().menu_music, gain);
    }

    /// Stops the sound and the rumble, which would otherwise go on as the last frame left them.
    pub fn fall_silent(&mut self) {
        self.sound.speaker.set_music(Playing::default());
        self.play.update_sound_and_rumble(
            &self.shown,
            &mut self.sound,
            &mut self.inputs.pads,
            &self.files.options.value,
            0.0,
        );
    }

    /// Returns whether a player is holding the button that rewinds.
    fn read_seats(&mut self, has_keys: bool) -> bool {
        let is_shortcut = self.workbench.is_open && self.inputs.has_modifier();
        let devices = Devices {
            keyboard: (has_keys && !is_shortcut).then_some(&self.inputs.keyboard),
            pads: self.inputs.pads.all(),
            masked: self.workbench.masked_buttons(),
            options: &self.files.options.value,
            profile: "",
        };
        Seat::deal(&mut self.play.seats, &devices);
        if matches!(self.phase, Phase::Driving) && !self.workbench.is_editing_track() {
            self.play.listen(self.shown.race(), &devices);
            let flags = if self.workbench.is_open { Vec::new() } else { Seat::flags(&self.play.seats, &devices) };
            let is_rewinding = self.play.seats.iter().any(|seat| seat.is_down(&devices, Action::Rewind));
            self.flag_moments(&flags);
            return is_rewinding;
        }
        self.play.seats.iter().any(|seat| seat.is_down(&devices, Action::Rewind))
    }

    /// Whether the players are being asked to flag good and bad moments.
    pub(super) fn takes_flags(&self) -> bool {
        self.shown.lan.is_some() || self.data.project.game().playtest
    }

    /// Each flag has its player's seat at this screen, and whether the moment was good.
    fn flag_moments(&mut self, flags: &[(usize, bool)]) {
        for &(seat, is_good) in flags {
            match &self.shown.lan {
                Some(lan) if lan.race().is_some_and(|race| seat < race.own_cars().len()) => {
                    lan.guest.flag(seat, is_good)
                }
                None if self.takes_flags() => self.shown.local.flag(seat, is_good),
                _ => continue,
            }
            let words = &self.brand.words;
            self.toasts.say(if is_good { words.get("flagged-good") } else { words.get("flagged-bad") });
        }
    }

    /// How fast the race on screen runs.
    fn time_scale(&self) -> f32 {
        match &self.phase {
            _ if self.is_taking_photos() => 0.0,
            Phase::Replay { .. } => self.menus.viewer.speed() * self.workbench.time_scale(),
            _ if self.shown.lan_race().is_some() => 1.0,
            Phase::Paused | Phase::FlyOver { .. } => 0.0,
            Phase::FrontEnd if self.shown.backdrop().is_some_and(Backdrop::is_showroom) => 0.0,
            Phase::Driving => self.workbench.time_scale() * self.files.options.value.game_speed,
            Phase::FrontEnd | Phase::Podium | Phase::Results => self.workbench.time_scale(),
        }
    }

    /// Shows the results a moment after the finish, and takes them away if an edit adds more laps.
    fn follow_finish(&mut self) {
        let is_held_back = self.workbench.is_open || self.shown.lan.as_ref().is_some_and(|lan| lan.has_shown_results);
        let delay = if self.shown.is_lesson() { VERDICT_DELAY_S } else { RESULTS_DELAY_S };
        match (&self.phase, self.shown.ended_at()) {
            (Phase::Driving, Some(end)) if self.shown.race().time() > end + delay && !is_held_back => {
                self.celebrate();
            }
            (Phase::Podium | Phase::Results, None) => self.resume(),
            _ => {}
        }
    }
}
