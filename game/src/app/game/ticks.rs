//! The ticks of one frame: who is listened to, how fast time runs, and what is heard.

use std::time::Duration;

use hairpin_engine::audio::Playing;
use hairpin_engine::input::KeyCode;

use super::Game;
use crate::app::state::Phase;
use crate::app::{Action, Devices, Seat};
use hairpin_view::music;

const RESULTS_DELAY_S: f64 = 2.5;
const VERDICT_DELAY_S: f64 = 0.7;

impl Game {
    pub(super) fn advance(&mut self, elapsed: Duration, has_keys: bool) {
        let wants_rewind = self.read_seats(has_keys);
        let speed = if self.follow_rewind_button(wants_rewind, elapsed) { 0.0 } else { self.time_scale() };
        let options = &self.options.value;
        let has_effects = matches!(self.state.phase, Phase::Driving | Phase::Replay { .. });
        let effects = if has_effects { options.volume * options.effects_volume } else { 0.0 };
        let is_live_lan = self.state.lan_race().is_some() && self.state.playback().is_none();
        let ticks = self.play.ticks_due(elapsed, speed) + self.workbench.take_single_steps();
        if !is_live_lan {
            for _ in 0..ticks {
                if !self.step() {
                    break;
                }
                self.play.follow_tick(self.state.race(), &self.speaker, effects);
            }
        }
        let has_ended = self.state.playback().is_some_and(|replay| replay.race().tick() == replay.end());
        if self.workbench.time_scale() == 0.0 || has_ended || self.rewinding_to.is_some() {
            self.play.blend = 1.0;
        }
        self.run_lan_ticks(effects);
        let level = match self.state.phase {
            _ if speed == 0.0 || has_ended || self.is_screen_saver => 0.0,
            Phase::FlyOver { .. } | Phase::Podium => 0.0,
            Phase::Driving => 1.0,
            Phase::Replay { .. } => 0.9,
            Phase::FrontEnd(_) | Phase::Paused | Phase::Results => 0.4,
        };
        self.play.update_sound_and_rumble(self.state.race(), &self.speaker, &mut self.pads, &self.options.value, level);
        self.play_music();
        self.follow_finish();
    }

    /// The menus' tune in the front end, and otherwise the track's.
    fn play_music(&mut self) {
        let (race, options) = (self.state.race(), &self.options.value);
        let menus = &self.data.project.settings().menu_music;
        let piece =
            self.jukebox.piece(if self.state.backdrop().is_some() { menus } else { &race.setup().track.theme().music });
        let level = match self.state.phase {
            _ if self.is_screen_saver => 0.0,
            Phase::Paused => 0.4,
            _ => 1.0,
        };
        let is_racing = self.state.backdrop().is_none() && !self.state.is_lesson();
        let is_lifted = is_racing && self.state.own_cars().into_iter().any(|car| music::is_lifted(race, car));
        self.speaker.set_music(Playing { piece, gain: options.volume * options.music_volume * level, is_lifted });
    }

    /// Stops the sound and the rumble, which would otherwise go on as the last frame left them.
    pub fn fall_silent(&mut self) {
        self.speaker.set_music(Playing::default());
        self.play.update_sound_and_rumble(self.state.race(), &self.speaker, &mut self.pads, &self.options.value, 0.0);
    }

    /// Returns whether a player is holding the button that rewinds.
    fn read_seats(&mut self, has_keys: bool) -> bool {
        let modifiers = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft];
        let is_shortcut = self.workbench.is_open && modifiers.iter().any(|key| self.keyboard.is_down(*key));
        let devices = Devices {
            keyboard: (has_keys && !is_shortcut).then_some(&self.keyboard),
            pads: self.pads.all(),
            masked: self.workbench.masked_buttons(),
            options: &self.options.value,
        };
        Seat::deal(&mut self.play.seats, &devices);
        if matches!(self.state.phase, Phase::Driving) && !self.workbench.is_editing_track() {
            self.play.listen(self.state.race(), &devices);
            let lan = if !self.workbench.is_open { self.state.lan.as_ref() } else { None };
            if let Some(thanks) = lan.and_then(|lan| Self::send_flags(lan, &self.play.seats, &devices)) {
                self.toasts.say(thanks);
            }
        }
        self.play.seats.iter().any(|seat| seat.is_down(&devices, Action::Rewind))
    }

    /// How fast the race on screen runs.
    fn time_scale(&self) -> f32 {
        match &self.state.phase {
            _ if self.is_taking_photos() => 0.0,
            Phase::Replay { .. } => self.menus.viewer.speed() * self.workbench.time_scale(),
            _ if self.state.lan_race().is_some() => 1.0,
            Phase::Paused | Phase::FlyOver { .. } => 0.0,
            Phase::FrontEnd(backdrop) if backdrop.is_showroom() => 0.0,
            Phase::FrontEnd(_) | Phase::Driving | Phase::Podium | Phase::Results => self.workbench.time_scale(),
        }
    }

    /// One tick of the race or the replay. Returns false if a replay has no more, or a lesson has begun again.
    fn step(&mut self) -> bool {
        match &self.state.phase {
            Phase::Replay { playback, .. } => {
                let next = playback.race().tick() + 1;
                if next > playback.end() || !self.seek(next) {
                    return false;
                }
                self.workbench.observe(self.state.race(), None);
                // The workbench's panels are about one car.
                self.menus.viewer.is_directed &= !self.workbench.is_open;
                if self.menus.viewer.is_directed {
                    self.play.direct(self.state.race());
                }
            }
            Phase::FrontEnd(_) => {
                self.state.session.advance(&[]);
                self.play.direct(self.state.race());
            }
            Phase::FlyOver { .. } => return false,
            Phase::Driving | Phase::Paused | Phase::Podium | Phase::Results => {
                let mut controls = self.play.controls(&self.options.value);
                let is_looping = self.state.session.looping().is_some_and(|looping| looping.start_tick().is_some());
                if is_looping && controls.first_mut().is_some_and(|first| std::mem::take(&mut first.reset)) {
                    self.state.session.restart_pass();
                }
                if self.state.is_lesson() && controls.iter().any(|controls| controls.reset) {
                    self.restart();
                    return false;
                }
                self.state.session.set_help(self.options.value.help());
                let before = self.state.session.race().tick();
                self.state.session.step(&controls, &mut self.profile);
                self.workbench.observe(self.state.race(), self.state.session.looping());
                if self.state.session.race().tick() != before + 1 {
                    self.cut_after_jump();
                }
            }
        }
        true
    }

    /// Shows the results a moment after the finish, and takes them away if an edit adds more laps.
    fn follow_finish(&mut self) {
        let is_held_back = self.workbench.is_open || self.state.lan.as_ref().is_some_and(|lan| lan.has_shown_results);
        let delay = if self.state.is_lesson() { VERDICT_DELAY_S } else { RESULTS_DELAY_S };
        match (&self.state.phase, self.state.ended_at()) {
            (Phase::Driving, Some(end)) if self.state.race().time() > end + delay && !is_held_back => {
                self.celebrate();
            }
            (Phase::Podium | Phase::Results, None) => self.resume(),
            _ => {}
        }
    }
}
