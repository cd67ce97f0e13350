//! What happened during a tick.

use glam::Vec3;
use hairpin_engine::physics::{Layer, Pose};
use serde::{Deserialize, Serialize};

/// Why a car was put back on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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
#[non_exhaustive]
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
}
