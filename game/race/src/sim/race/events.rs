//! What happened during a tick.

use glam::Vec3;
use hairpin_physics::{Layer, Pose};
use serde::{Deserialize, Serialize};

use crate::sim::vehicle::handling::Moves;

/// Why a car was put back on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResetCause {
    Asked,
    Flipped,
    Stuck,
    Fell,
    OffCourse,
    Shortcut,
    /// The designer moved the road, or the car.
    Edited,
}

/// Cars are named by their index in the race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Seconds left before the start; 0 is the start itself.
    Countdown(u32),
    Lap {
        car: usize,
        time: f32,
        is_best: bool,
    },
    Finished {
        car: usize,
    },
    /// The car's body touched something, closing at `speed`.
    Impact {
        car: usize,
        with: Layer,
        position: Vec3,
        speed: f32,
    },
    /// An impact that counts against the car.
    WallHit {
        car: usize,
        position: Vec3,
    },
    /// A player drove through a pickup.
    Pickup {
        car: usize,
    },
    Reset {
        car: usize,
        cause: ResetCause,
        from: Pose,
    },
    /// The kick's charge reached step 1 or 2.
    Charged {
        car: usize,
        step: u32,
    },
    /// The kick fired, from step 1 or 2.
    Kick {
        car: usize,
        step: u32,
    },
}

impl Event {
    /// What a change in a car's moves means. A replay stores the moves, and gets its events in the same way.
    pub(crate) fn of_moves(car: usize, before: Moves, after: Moves) -> Option<Self> {
        if after.kick_s > before.kick_s {
            Some(Self::Kick { car, step: (before.charge as u32).max(1) })
        } else {
            (after.charge as u32 > before.charge as u32).then_some(Self::Charged { car, step: after.charge as u32 })
        }
    }
}
