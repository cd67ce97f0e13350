//! What stands between the players' controls and their cars.

use std::borrow::Cow;

use hairpin_race::sim::{Controls, Help, Session};

/// Some of the seats, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SeatMask(u32);

impl SeatMask {
    /// The seats that have no controls.
    pub fn absent(seats: &[Option<Controls>]) -> Self {
        let mut bits = 0;
        for (seat, controls) in seats.iter().enumerate() {
            if controls.is_none() {
                bits |= 1 << seat;
            }
        }
        Self(bits)
    }

    pub fn bits(self) -> u32 {
        self.0
    }
}

#[derive(Default)]
pub struct Seats {
    /// For each seat. One beyond the list has none.
    pub help: Vec<Help>,
    /// The AI drives for these.
    pub absent: SeatMask,
}

impl Seats {
    /// Runs one tick, and returns the controls as the help has changed them.
    pub fn step<'a>(&self, session: &mut Session, seats: &'a [Controls]) -> Cow<'a, [Controls]> {
        let helped = Help::apply(&self.help, &session.race, seats);
        session.step_without(&helped, self.absent.bits());
        helped
    }
}
