//! The ways to play. Each mode arranges a race and then follows its events; the race knows none of them.

pub mod arcade;
mod career;
pub mod championship;
pub mod endless;
mod looping;
mod profile;
pub mod school;
mod session;
pub mod time_trial;
mod timeline;
pub mod version;

pub use career::{Totals, TrialMedal};
pub use looping::{Loop, Pass, Stretch};
pub use profile::{Career, Profile, Records};
pub use session::{Choice, Mode, ModeSession, SavedModeSession};

pub use crate::project::modes::medals::{Medal, MedalTimes, Medals};
pub use crate::project::modes::{ModeRules, Series, TrialRules};
