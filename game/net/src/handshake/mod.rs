//! The three exchanges that come before a connection. They are not encrypted, so that a refusal can give its reason.
//!
//! 1. The guest asks what the game needs.
//! 2. The two run SPAKE2 on the code or password, and get the same key only if both know it. Nothing that they send
//!    can be tested against a guess.
//! 3. The guest seals its pass under that key. If the host can open it, it answers with netcode's connect token, sealed
//!    in the same way. The guest proves itself first, so every guess is one that the host counts.

mod guesses;
mod guest;
mod host;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
pub use guest::introduce;
pub use host::{Gatekeeper, NOMINAL_ADDRESS};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spake2::{Ed25519Group, Spake2};

use super::identity::{GameId, GameTag};
use super::messages::{ID_LETTERS, clean, decode, encode};
use super::{Error, Lock};

/// Every request and answer starts with this, and then with the version. No later release may change that.
const MAGIC: &[u8] = b"HAIRPIN";
/// A request is padded to be longer than any answer to a stranger, so that a forged one cannot amplify an attack.
const REQUEST_BYTES: usize = 256;
/// Raise it when the messages change between two releases.
pub const PROTOCOL: u64 = 3;

/// Two builds of one version may still have different parameters, and so different races.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let build = hairpin_race::sim::digest_of(&(PROTOCOL, hairpin_content::project::parameter_reference())) as u16;
    format!("{} (build {build:04x})", env!("CARGO_PKG_VERSION"))
});

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Request {
    Greeting,
    /// The guest's half of SPAKE2.
    Exchange(Vec<u8>),
    Proof {
        exchange: u64,
        sealed_pass: Vec<u8>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Answer {
    Greeting {
        tag: GameTag,
        game: GameId,
        lock: Option<Lock>,
    },
    /// The host's half of SPAKE2, and a random number that the proof must quote.
    Exchange {
        id: u64,
        half: Vec<u8>,
    },
    /// There have been too many wrong guesses, so the proof has not been looked at yet.
    Wait,
    Wrong,
    SealedToken(Vec<u8>),
}

fn write(body: &impl Serialize) -> Vec<u8> {
    [MAGIC, &encode(&(&*VERSION, body))].concat()
}

fn padded(request: &Request) -> Vec<u8> {
    let mut datagram = write(request);
    datagram.resize(REQUEST_BYTES, 0);
    datagram
}

/// `None` if the datagram is no part of a handshake.
fn read<T: DeserializeOwned>(datagram: &[u8]) -> Option<Result<T, Error>> {
    let (version, body) = postcard::take_from_bytes::<&str>(datagram.strip_prefix(MAGIC)?).ok()?;
    if version != *VERSION {
        return Some(Err(Error::OtherVersion { theirs: clean(version, ID_LETTERS), ours: VERSION.clone() }));
    }
    decode(body).map(Ok)
}

pub fn is_request(datagram: &[u8]) -> bool {
    datagram.len() >= REQUEST_BYTES && datagram.starts_with(MAGIC)
}

#[derive(Clone, Copy)]
enum Side {
    Guest,
    Host,
}

/// Begins SPAKE2, and returns the half to send.
fn start_exchange(side: Side, password: &str, game: GameId) -> (Spake2<Ed25519Group>, Vec<u8>) {
    let password = spake2::Password::new(password);
    let (guest, host) = (spake2::Identity::new(b"guest"), spake2::Identity::new(&game));
    match side {
        Side::Guest => Spake2::start_a(&password, &guest, &host),
        Side::Host => Spake2::start_b(&password, &guest, &host),
    }
}

/// The key from one exchange. Each side seals one message with it, so the side serves as the nonce.
struct SharedKey(ChaCha20Poly1305);

impl SharedKey {
    /// `None` if the other half is not one.
    fn new(own: Spake2<Ed25519Group>, other_half: &[u8]) -> Option<Self> {
        ChaCha20Poly1305::new_from_slice(&own.finish(other_half).ok()?).ok().map(Self)
    }

    fn seal(&self, sender: Side, message: &[u8]) -> Vec<u8> {
        self.0.encrypt(&[sender as u8; 12].into(), message).expect("the message is short")
    }

    fn open(&self, sender: Side, sealed: &[u8]) -> Option<Vec<u8>> {
        self.0.decrypt(&[sender as u8; 12].into(), sealed).ok()
    }
}
