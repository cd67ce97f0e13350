//! Quick race: a race with no rules of its own.

use super::{Mode, ModeKind, Picks};

/// A race on a track of the player's choice. Other modes start from it, and state what differs.
pub const PLAIN: ModeKind = ModeKind {
    id: "quick-race",
    order: 10,
    picks: Picks::Track { laps: true, rivals: true },
    is_solo: false,
    is_free_play: true,
    makes_its_own_road: false,
    has_no_finish: false,
    judges_rewinds: false,
    best: |_| None,
    start: |_| Ok(Box::new(QuickRace)),
};

pub static KIND: ModeKind = PLAIN;

inventory::submit!(&KIND);

pub struct QuickRace;

impl Mode for QuickRace {}
