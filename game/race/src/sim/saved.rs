//! A session's state as a value.

use serde::{Deserialize, Serialize};

use super::ai::SavedDrivers;
use super::race::{RestoreError, SavedRace};
use super::track::Track;

/// Everything about a [`Session`](super::Session) that its next tick depends on, but for its setup.
///
/// It can be written with serde, and read back by the same version of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedSession {
    pub(super) race: SavedRace,
    pub(super) drivers: SavedDrivers,
}

impl SavedSession {
    /// Says why a race of `cars` on `track` cannot take this state.
    pub fn check(&self, track: &Track, cars: usize) -> Result<(), RestoreError> {
        self.race.check(track, cars)?;
        if self.drivers.fits(cars) { Ok(()) } else { Err(RestoreError::Damaged) }
    }
}
