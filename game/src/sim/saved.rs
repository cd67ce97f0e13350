//! A session's state as a value.

use serde::{Deserialize, Serialize};

use super::ai::SavedDrivers;
use super::race::SavedRace;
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
    pub(crate) fn check(&self, track: &Track, cars: usize) -> Result<(), RestoreError> {
        self.race.check(track, cars)?;
        if self.drivers.fits(cars) { Ok(()) } else { Err(RestoreError::Damaged) }
    }
}

/// Why a saved state was not restored. The race is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("the state was saved on another track, or before this one's road or props were edited")]
    OtherTrack,
    #[error("the state was saved with {saved} cars, and the race has {racing}")]
    OtherCarCount { saved: usize, racing: usize },
    #[error("the race has no car with index {0}")]
    NoSuchCar(usize),
    #[error("the state was saved in another mode, or in another race of this one")]
    OtherMode,
    #[error("the state is damaged")]
    Damaged,
}

/// A hash of every bit of a value.
pub(crate) fn digest_of(value: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(value).expect("plain data can be encoded"))
}
