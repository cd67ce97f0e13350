//! What a page shows beside its list and at its foot. It is laid out from the top down, and scrolls by itself if it is too long.

use std::cell::{Cell, RefCell};

/// It rests this long at each end.
const REST_S: f32 = 3.0;
/// It moves by a row's height in about a second.
const SCROLL_RATE: f32 = 45.0;
const STICK_RATE: f32 = 500.0;

#[derive(Default)]
pub struct Side {
    /// The height of what has been laid out in this frame.
    pub used: Cell<f32>,
    /// How much more of that there is than there is room for.
    pub excess: Cell<f32>,
    pub scrolled: f32,
    /// That of the hints and the footnotes, in the last frame.
    pub foot_height: Cell<f32>,
    /// Each one's inputs, and what they do.
    pub hints: RefCell<Vec<(String, String)>>,
    pub footnotes: RefCell<Vec<String>>,
    rested_s: f32,
    /// The player has scrolled it, so it stays where they leave it.
    is_held: bool,
}

impl Side {
    /// Call before each frame. `pushed` is from -1 for up to 1 for down, and `is_new` says that it shows something else now.
    pub fn begin(&mut self, seconds: f32, pushed: f32, is_new: bool) {
        let excess = self.excess.take().max(0.0);
        self.used.set(0.0);
        self.is_held = (self.is_held || pushed != 0.0) && !is_new;
        self.rested_s += seconds;
        if is_new || (self.scrolled >= excess && self.rested_s > REST_S && !self.is_held) {
            self.scrolled = 0.0;
            self.rested_s = 0.0;
        } else if self.is_held {
            self.scrolled = (self.scrolled + pushed * STICK_RATE * seconds).clamp(0.0, excess);
        } else if self.rested_s > REST_S {
            self.scrolled = (self.scrolled + SCROLL_RATE * seconds).min(excess);
            if self.scrolled >= excess {
                self.rested_s = 0.0;
            }
        }
    }
}
