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
pub use host::{Host, HostError, HostNews};
pub use identity::Identity;
pub use messages::{Lobby, LobbyPlayer, Offer, Presence};
pub use messages::{NAME_LETTERS, clean};
use serde::{Deserialize, Serialize};

/// The UDP port that is used when none is named.
pub const DEFAULT_PORT: u16 = 47150;
/// With the AI's.
pub const MOST_CARS: usize = 20;

/// Why a guest is not in a game.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0} is not an address. Write it as 192.168.1.20:{DEFAULT_PORT}, or use the computer's name")]
    BadAddress(String),
    #[error("The host at {0} is unreachable. Check the address, and that its firewall lets that UDP port in")]
    Unreachable(String),
    #[error("The host has a different version of Hairpin: {theirs}, and this is {ours}")]
    OtherVersion { theirs: String, ours: String },
    #[error("The {0} is wrong")]
    Wrong(Lock),
    #[error("This game needs a {0}. Ask its host for it")]
    Locked(Lock),
    #[error("This game is open to anyone, so it may not be the one that you mean. Leave the password out to join it")]
    IsOpen,
    #[error("The host has had too many wrong guesses, and is slowing them. Try again in a minute")]
    TooManyGuesses,
    #[error(transparent)]
    Dismissed(Dismissal),
    #[error("The connection to the host was lost")]
    Lost,
    #[error("The host sent something that cannot be used: {0}")]
    Unusable(String),
}

/// Why a host sends a guest away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Dismissal {
    #[error("The game is full")]
    Full,
    #[error("The host has removed you from the game")]
    Removed,
    #[error("The host has ended the game")]
    Closed,
}
