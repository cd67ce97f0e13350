//! Turns frames of any length into fixed steps.

use std::time::Duration;

/// Steps in a second.
pub const TICK_RATE: u32 = 120;

/// Seconds in a step.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// A longer frame counts as this long, so that a stall slows the game and does not jump it ahead.
const LONGEST_FRAME: Duration = Duration::from_millis(200);

/// Keeps the part of a step that the frames so far have left over.
#[derive(Clone, Debug, Default)]
pub struct StepClock {
    owed: f64,
}

impl StepClock {
    /// How many steps to run for a frame that took `frame`, with time running at `speed` times its usual rate.
    pub fn advance(&mut self, frame: Duration, speed: f32) -> u32 {
        self.owed += frame.min(LONGEST_FRAME).as_secs_f64() * f64::from(speed.max(0.0)) * f64::from(TICK_RATE);
        let steps = self.owed.floor();
        self.owed -= steps;
        steps as u32
    }

    /// How far between the last two steps to draw, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed as f32
    }
}
