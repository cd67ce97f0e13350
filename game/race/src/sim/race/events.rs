//! What happened during a tick.

use glam::Vec3;
use hairpin_physics::{Layer, Pose};
use serde::{Deserialize, Serialize};

use super::Kit;
use crate::sim::extras::PickupKind;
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
    /// The car took a pickup. From a box, it now has an item.
    Pickup {
        car: usize,
        kind: PickupKind,
    },
    /// An item is named by its index among the race's.
    ItemUsed {
        car: usize,
        item: u8,
    },
    /// Another car's item reached this one. Only the race that counts knows whose.
    ItemHit {
        car: usize,
        item: u8,
        by: Option<usize>,
    },
    /// A shield or the air brake turned an item away.
    ItemBlocked {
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
    /// What a change in a car's kit means, for a replay or a guest, who may not have seen it happen.
    pub(crate) fn of_kits(car: usize, before: &Kit, after: &Kit) -> impl Iterator<Item = Self> + use<> {
        let events = [
            (before.item.is_none() && after.item.is_some(), Self::Pickup { car, kind: PickupKind::Box }),
            (after.uses.times > before.uses.times, Self::ItemUsed { car, item: after.uses.item }),
            (after.hits.times > before.hits.times, Self::ItemHit { car, item: after.hits.item, by: None }),
            (after.blocks.times > before.blocks.times, Self::ItemBlocked { car }),
        ];
        events.into_iter().filter_map(|(has_happened, event)| has_happened.then_some(event))
    }

    /// Whether it is one that [`of_kits`](Self::of_kits) gives.
    pub(crate) fn is_of_kit(&self) -> bool {
        use Event::{ItemBlocked, ItemHit, ItemUsed, Pickup};
        matches!(self, Pickup { kind: PickupKind::Box, .. } | ItemUsed { .. } | ItemHit { .. } | ItemBlocked { .. })
    }
    /// What a change in a car's moves means. A replay stores the moves, and gets its events in the same way.
    pub(crate) fn of_moves(car: usize, before: Moves, after: Moves) -> Option<Self> {
        if after.kick_s > before.kick_s {
            Some(Self::Kick { car, step: (before.charge as u32).max(1) })
        } else {
            (after.charge as u32 > before.charge as u32).then_some(Self::Charged { car, step: after.charge as u32 })
        }
    }
}
