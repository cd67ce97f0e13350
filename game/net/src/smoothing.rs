//! Hides corrections. Each car is drawn where it was thought to be, and drifts to where it is.

use glam::{Quat, Vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::Pose;

const FADE_S: f32 = 0.12;
/// A large error fades no faster than this, or it would look like the jump that it hides.
const FASTEST_MPS: f32 = 12.0;
/// Beyond this, a slide across the track would be worse than a cut.
const LARGEST_M: f32 = 25.0;

/// From a car's true pose to the one that is drawn.
#[derive(Clone, Copy, Default)]
pub struct Smoothing {
    offset: Vec3,
    turn: Quat,
}

impl Smoothing {
    pub fn drawn(&self, pose: Pose) -> Pose {
        Pose { position: pose.position + self.offset, rotation: (self.turn * pose.rotation).normalize() }
    }

    /// Keeps the drawn pose where it is, though the true one has been corrected.
    pub fn absorb(&mut self, before: Pose, after: Pose) {
        let drawn = self.drawn(before);
        *self = Self { offset: drawn.position - after.position, turn: drawn.rotation * after.rotation.inverse() };
        if self.offset.length() > LARGEST_M {
            *self = Self::default();
        }
    }

    pub fn step(&mut self) {
        let share = TICK / FADE_S;
        self.offset -= (self.offset * share).clamp_length_max(FASTEST_MPS * TICK);
        self.turn = self.turn.lerp(Quat::IDENTITY, share);
    }
}
