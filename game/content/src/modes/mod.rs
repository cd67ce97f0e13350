//! The ways to play. Each mode arranges a race and then follows its events; the race knows none of them.
//!
//! A mode is one module here. It implements [`Mode`], and lists a [`ModeKind`] with `inventory::submit!`.

pub mod arcade;
mod career;
pub mod career_check;
pub mod championship;
mod choice;
pub mod endless;
mod kind;
mod mode;
mod profile;
pub mod quick_race;
mod running;
mod running_score;
mod saved;
pub mod school;
mod scoreboard;
pub mod scripted;
mod session;
mod stars;
pub mod time_trial;
pub mod version;

pub use career::{Totals, TrialMedal};
pub use choice::{Choice, UnknownMode};
pub use kind::{Best, LAN, ModeKind, Picks, Start};
pub use mode::{Mode, Outlook, Tick};
pub use profile::{Career, Profile, Records};
pub use running::RunningMode;
pub use running_score::RunningScore;
pub use saved::SavedMode;
pub use scoreboard::{Readout, Scoreboard, Tone};
pub use session::{Loop, ModeSession, Pass, SavedModeSession, Stretch};
pub use stars::{Holdings, Placing, trophy_for};

pub use crate::project::modes::medals::{Medal, MedalTimes, Medals};
pub use crate::project::modes::{ModeRules, Series, TrialRules};
