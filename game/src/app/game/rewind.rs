//! Jumps in time: a player's rewind, the workbench's timeline, and seeking in a replay.

use std::time::Duration;

use hairpin_engine::clock::TICK_RATE;

use super::Game;
use crate::app::phase::Phase;

/// A held button goes back this many times as fast as the race runs.
const REWIND_SPEED: f64 = 2.0;
/// A moment is played from this long before it.
const LEAD_IN_TICKS: u64 = 3 * TICK_RATE as u64;
/// After a jump in a replay, the plots are filled with this much of what came before.
const PLOTTED_TICKS: u64 = 10 * TICK_RATE as u64;

impl Game {
    /// Goes back while a player holds the button. Returns whether it is doing so.
    pub(super) fn follow_rewind_button(&mut self, is_held: bool, elapsed: Duration) -> bool {
        let is_allowed = self.files.options.value.rewind
            && self.shown.lan.is_none()
            && self.shown.choice().kind.is_free_play
            && matches!(self.phase, Phase::Driving)
            && self.shown.local.ended_at().is_none();
        if !is_held || !is_allowed {
            self.rewinding_to = None;
            return false;
        }
        let tick = self.rewinding_to.unwrap_or(self.shown.local.race().tick() as f64);
        let tick = (tick - elapsed.as_secs_f64() * REWIND_SPEED * f64::from(TICK_RATE)).max(0.0);
        self.rewinding_to = Some(tick);
        self.shown.local.rewind_to(tick as u64);
        self.cut_after_jump();
        true
    }

    /// Stops the race or the replay at a tick.
    pub(super) fn go_to(&mut self, tick: u64) {
        if self.shown.playback().is_some() {
            self.menus.viewer.set_paused(true);
            return self.jump_in_replay(tick);
        }
        if self.shown.lan.is_some() {
            return self.toasts.say("A race on the network cannot be rewound.");
        }
        let kind = self.shown.choice().kind;
        if !kind.is_free_play && !kind.judges_rewinds {
            self.toasts.say("A race that has been rewound earns nothing.");
        }
        self.shown.is_saved = false;
        self.workbench.set_paused(true);
        self.shown.local.rewind_to(tick);
        self.cut_after_jump();
    }

    pub(super) fn jump_in_replay(&mut self, tick: u64) {
        let plotted = if self.workbench.is_open { PLOTTED_TICKS } else { 0 };
        for earlier in tick.saturating_sub(plotted)..=tick {
            if !self.seek(earlier) {
                return;
            }
            if self.shown.race().tick() == earlier {
                self.workbench.observe(self.shown.race(), None);
            }
        }
        self.cut_after_jump();
    }

    pub(super) fn play_moment(&mut self, tick: u64, car: usize) {
        self.workbench.open_on_telemetry();
        self.workbench.set_paused(false);
        self.menus.viewer.set_paused(false);
        self.play.watch(self.shown.race(), car);
        self.jump_in_replay(tick.saturating_sub(LEAD_IN_TICKS));
    }

    /// The cameras must not sweep across a jump, nor skid marks be drawn along it.
    pub(super) fn cut_after_jump(&mut self) {
        let race = self.shown.race();
        self.play.stage.restart(race, &self.play.stage.watched(race));
    }
}
