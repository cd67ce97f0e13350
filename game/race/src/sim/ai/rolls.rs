//! Skill as a chance: one roll for each corner decides whether the air brake is used in it.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::AirBrakeUse;

/// A roll is forgotten once the corner is this far behind, so that the next lap rolls afresh.
const FORGET_AFTER_M: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    corner: u32,
    /// The odometer reading at the furthest part of the corner seen so far.
    until: f32,
    /// From 0 to 1. The air brake is used if it is below the skill.
    pub value: f32,
    pub skill: f32,
    pub will_use: bool,
    /// The actual angle has passed the threshold in this corner.
    pub(crate) was_called_for: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolls {
    random: Pcg32,
    pending: Vec<Roll>,
    pub last: Option<Roll>,
    /// Corners in which the air brake was called for.
    pub chances: u32,
    /// Those in which it was applied.
    pub uses: u32,
}

impl Rolls {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), pending: Vec::new(), last: None, chances: 0, uses: 0 }
    }

    /// The roll for a corner that reaches to `odometer`, made now if this is the first sight of it.
    pub(super) fn for_corner(&mut self, corner: u32, odometer: f32, skill: f32, policy: AirBrakeUse) -> &mut Roll {
        let index = self.pending.iter().position(|roll| roll.corner == corner).unwrap_or_else(|| {
            let value = self.random.random::<f32>();
            let will_use = policy == AirBrakeUse::Held || (policy == AirBrakeUse::Skill && value < skill);
            self.pending.push(Roll { corner, until: odometer, value, skill, will_use, was_called_for: false });
            self.last = self.pending.last().copied();
            self.pending.len() - 1
        });
        let roll = &mut self.pending[index];
        roll.until = roll.until.max(odometer);
        roll
    }

    /// Keeps its rolls on another course, whose corners have other numbers. `corner_at` takes an odometer reading.
    pub(super) fn renumber(&mut self, corner_at: impl Fn(f32) -> u32) {
        for roll in &mut self.pending {
            roll.corner = corner_at(roll.until);
        }
    }

    pub(super) fn will_use(&self, corner: u32) -> bool {
        self.pending.iter().any(|roll| roll.corner == corner && roll.will_use)
    }

    pub(super) fn forget_passed(&mut self, odometer: f32) {
        self.pending.retain(|roll| roll.until + FORGET_AFTER_M > odometer);
    }
}
