//! The ticks of one frame: who is listened to, how fast time runs, and what is heard.

use std::time::Duration;

use hairpin_engine::input::KeyCode;

use super::Game;
use crate::app::menus::Screen;
use crate::app::{Devices, Seat};

const RESULTS_DELAY_S: f64 = 2.5;

impl Game {
    pub(super) fn advance(&mut self, elapsed: Duration, has_keys: bool) {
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

        let speed = match (self.menus.root(), self.menus.top()) {
            (_, Some(Screen::Watching)) => self.menus.viewer.speed(),
            (Some(Screen::Pause), _) | (_, Some(Screen::Garage)) => 0.0,
            _ => self.workbench.time_scale(),
        };
        let is_behind_menu = self.menus.top().is_some_and(|screen| screen != Screen::Watching);
        let effects = if is_behind_menu { 0.0 } else { options.volume * options.effects_volume };
        for _ in 0..self.play.ticks_due(elapsed, speed) + self.workbench.take_single_steps() {
            if !self.step() {
                break;
            }
            self.play.follow_tick(&self.speaker, effects);
        }
        let has_ended = self.play.source.playback.as_ref().is_some_and(|replay| replay.race().tick() == replay.end());
        if self.workbench.time_scale() == 0.0 || has_ended {
            self.play.blend = 1.0;
        }
        let level = match self.menus.top() {
            _ if speed == 0.0 || has_ended => 0.0,
            Some(Screen::Watching) => 0.9,
            Some(_) => 0.4,
            None => 1.0,
        };
        self.play.update_sound_and_rumble(&self.speaker, &mut self.pads, &self.options.value, level);
        self.offer_results();
    }

    /// One tick of the race or the replay. Returns false if a replay has no more.
    fn step(&mut self) -> bool {
        if let Some(playback) = &mut self.play.source.playback {
            let next = playback.race().tick() + 1;
            return next <= playback.end() && self.seek(next);
        }
        let controls = self.play.controls(&self.options.value);
        self.play.source.mode_session.step(&controls, &mut self.profile);
        match self.backdrop {
            Some(_) => self.play.direct(),
            None => self.workbench.observe(self.play.source.race()),
        }
        true
    }

    fn offer_results(&mut self) {
        let mode_session = &self.play.source.mode_session;
        let is_over =
            mode_session.ended_at().is_some_and(|time| mode_session.session().race.time() > time + RESULTS_DELAY_S);
        if is_over && !self.workbench.is_open && self.menus.top().is_none() {
            self.menus.open(Screen::Results);
        } else if !is_over && self.menus.root() == Some(Screen::Results) {
            self.menus.close_all();
        }
    }
}
