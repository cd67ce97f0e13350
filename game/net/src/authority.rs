//! The race that counts. It runs a little behind the one that everybody sees, so that their controls can arrive.

use std::collections::{BTreeMap, VecDeque};

use super::messages::Snapshot;
use hairpin_content::modes::ModeSession;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::{PackedControls, Setup};

/// Ticks from one snapshot to the next.
pub const SNAPSHOT_EVERY: u64 = 6;
/// A tick waits at most this many for a player's controls, and then goes on with the last that came.
const LONGEST_WAIT: u64 = 36;
/// After this many ticks with no controls from a player, the AI drives for them.
const SILENCE: u64 = 60;
/// Controls for a tick further ahead than this are nonsense.
const FURTHEST_AHEAD: u64 = 120;
/// An edit is made this many ticks after it is sent, by which time most guests have it.
const EDIT_LEAD: u64 = 10;

#[derive(Default)]
struct Seat {
    waiting: BTreeMap<u64, PackedControls>,
    last: PackedControls,
    /// The tick that was on screen when controls last came.
    heard_at: Option<u64>,
}

impl Seat {
    fn is_present(&self, due: u64) -> bool {
        self.heard_at.is_some_and(|tick| due < tick + SILENCE)
    }
}

/// Each `due` is the tick that is on the players' screens.
pub struct Authority {
    pub session: ModeSession,
    seats: Vec<Seat>,
    edits: VecDeque<(u64, Setup)>,
    revision: u32,
    /// The tick, the seat, and whether the moment was good.
    flags: Vec<(u64, usize, bool)>,
}

impl Authority {
    pub fn new(session: ModeSession) -> Self {
        let session = session.recorded();
        let seats = session.race().players().map(|_| Seat::default()).collect();
        Self { session, seats, edits: VecDeque::new(), revision: 0, flags: Vec::new() }
    }

    pub fn race(&self) -> &Race {
        self.session.race()
    }

    /// The setup as it will be once every edit is made, and its revision.
    pub fn newest(&self) -> (&Setup, u32) {
        (self.edits.back().map_or(self.race().setup(), |(_, setup)| setup), self.revision + self.edits.len() as u32)
    }

    /// Takes a seat's controls for some ticks in a row.
    pub fn receive(&mut self, seat: usize, first_tick: u64, controls: &[PackedControls], due: u64) {
        let Some(seat) = self.seats.get_mut(seat) else { return };
        seat.heard_at = Some(due);
        // One tick that has already been run is kept, so that a player who is always late still steers.
        let stale = self.session.race().tick().saturating_sub(first_tick).min(controls.len().max(1) as u64 - 1);
        seat.waiting.extend((first_tick..due + FURTHEST_AHEAD).zip(controls.iter().copied()).skip(stale as usize));
    }

    /// Returns the tick at which it will be made.
    pub fn edit(&mut self, setup: Setup, due: u64) -> u64 {
        let tick = self.edits.back().map_or(0, |(tick, _)| *tick).max(due + EDIT_LEAD);
        self.edits.push_back((tick, self.race().fitted(setup)));
        tick
    }

    pub fn flag(&mut self, seat: usize, tick: u64, is_good: bool, due: u64) {
        self.flags.push((tick.min(due), seat, is_good));
    }

    /// Runs one tick, unless it is too early or somebody's controls are still to come. Returns whether it did.
    pub fn step(&mut self, due: u64) -> bool {
        let tick = self.race().tick();
        let is_awaited = |seat: &Seat| seat.is_present(due) && seat.waiting.range(tick..).next().is_none();
        if tick >= due || (due < tick + LONGEST_WAIT && self.seats.iter().any(is_awaited)) {
            return false;
        }
        while let Some((_, setup)) = self.edits.pop_front_if(|(from, _)| *from <= tick) {
            self.session.apply(setup);
            self.revision += 1;
        }
        for (_, seat, is_good) in self.flags.extract_if(.., |(at, ..)| *at <= tick) {
            self.session.flag(seat, is_good);
        }
        let controls = |seat: &mut Seat| {
            while let Some(entry) = seat.waiting.first_entry().filter(|entry| *entry.key() <= tick) {
                seat.last = entry.remove();
            }
            if seat.is_present(due) { seat.last.controls() } else { None }
        };
        let seats: Vec<_> = self.seats.iter_mut().map(controls).collect();
        self.session.advance_with_gaps(&seats);
        true
    }

    /// A snapshot for one who drives or watches the `wanted` cars. Every other one has one of those in full.
    pub fn snapshot(&self, race: u32, wanted: &[usize]) -> Snapshot {
        let turn = (self.race().tick() / SNAPSHOT_EVERY) as usize;
        let detailed = match wanted {
            [only] => turn.is_multiple_of(2).then_some(*only),
            _ => turn.checked_rem(wanted.len()).map(|index| wanted[index]),
        };
        let summary = self.race().summary(detailed, turn);
        Snapshot { race, revision: self.revision, has_ai_taken_over: self.session.has_ai_taken_over(), summary }
    }
}
