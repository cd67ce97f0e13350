//! The ways to play. Each mode arranges a race and then follows its events; the race knows none of them.

pub mod arcade;
pub mod championship;
pub mod endless;
mod outing;
mod profile;
pub mod time_trial;

pub use outing::{Choice, Mode, Outing};
pub use profile::{Profile, Progress, Records};

pub use crate::project::modes::{ModeRules, Series};
