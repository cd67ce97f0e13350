//! The ways to play. Each mode arranges a race and then follows its events; the race knows none of them.

pub mod arcade;
pub mod championship;
pub mod endless;
mod outing;
mod profile;
pub mod time_trial;

pub use championship::Series;
use hairpin_engine::tunable;
pub use outing::{Choice, Mode, Outing};
pub use profile::{Profile, Progress, Records};

tunable! {
    /// The rules of the modes, in `modes.json`.
    pub struct ModeRules {
        /// Race after race, with upgrades, until too many are lost.
        arcade: arcade::Rules,
        /// A road that is made as it is driven.
        endless: endless::Rules,
    }
}
