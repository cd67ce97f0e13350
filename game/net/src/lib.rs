//! Racing over a network. `docs/architecture.md` explains how it works.
//!
//! A [`Host`] has the authority, and takes no seat. Everyone who drives is a [`Guest`], even at the host's computer.

mod access;
mod addresses;
mod authority;
mod cache;
mod changes;
mod client;
mod clock;
mod discovery;
mod guest;
mod handshake;
mod host;
mod host_thread;
mod identity;
mod link;
mod members;
mod messages;
mod models;
mod prediction;
mod programme;
mod running;
mod server;
mod smoothing;
mod socket;
#[cfg(test)]
mod tests;
mod uploads;

pub use access::{Access, CODE_DIGITS, Lock};
pub use discovery::{BrowseError, Browser, Listed};
pub use guest::{Guest, GuestNews, GuestRace, Ticket, Traffic};
use hairpin_content::phrase;
use hairpin_content::words::Phrase;
pub use host::{Host, HostError, HostNews};
pub use identity::{GameTag, Identity};
pub use messages::{Lobby, LobbyPlayer, Offer, Presence};
pub use messages::{NAME_LETTERS, clean};
use serde::{Deserialize, Serialize};

/// The UDP port that is used when none is named.
pub const DEFAULT_PORT: u16 = 47150;
/// With the AI's.
pub const MOST_CARS: usize = 20;

/// Why a guest is not in a game.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum Error {
    BadAddress(String),
    Unreachable(String),
    OtherVersion { theirs: String, ours: String },
    OtherGame,
    Wrong(Lock),
    Locked(Lock),
    IsOpen,
    TooManyGuesses,
    Dismissed(Dismissal),
    Lost,
    Unusable(String),
}

/// Why a host sends a guest away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dismissal {
    Full,
    Removed,
    Closed,
}

impl Error {
    pub fn phrase(&self) -> Phrase {
        match self.clone() {
            Self::BadAddress(address) => phrase!("lan-bad-address", address = address, port = DEFAULT_PORT),
            Self::Unreachable(address) => phrase!("lan-unreachable", address = address),
            Self::OtherVersion { theirs, ours } => phrase!("lan-other-version", theirs = theirs, ours = ours),
            Self::OtherGame => phrase!("lan-other-game"),
            Self::Wrong(Lock::Code) => phrase!("lan-wrong-code"),
            Self::Wrong(Lock::Password) => phrase!("lan-wrong-password"),
            Self::Locked(Lock::Code) => phrase!("lan-needs-code"),
            Self::Locked(Lock::Password) => phrase!("lan-needs-password"),
            Self::IsOpen => phrase!("lan-is-open"),
            Self::TooManyGuesses => phrase!("lan-too-many-guesses"),
            Self::Dismissed(Dismissal::Full) => phrase!("lan-full"),
            Self::Dismissed(Dismissal::Removed) => phrase!("lan-removed"),
            Self::Dismissed(Dismissal::Closed) => phrase!("lan-closed"),
            Self::Lost => phrase!("lan-lost"),
            Self::Unusable(cause) => phrase!("lan-unusable", cause = cause),
        }
    }
}
