//! How a host knows a guest who comes back.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;

use hkdf::Hkdf;
use sha2::Sha256;

use super::messages::encode;

const KEY_FILE: &str = "lan.key";

/// A random number for one hosted game.
pub(super) type GameId = [u8; 16];
/// What a host knows a guest by. It is of no use in any other game, so a host cannot pose as its guests.
pub(super) type Pass = [u8; 32];

/// A player's own secret. It never leaves their computer.
#[derive(Clone, PartialEq)]
pub struct Identity([u8; 32]);

impl Default for Identity {
    /// A new one.
    fn default() -> Self {
        Self(renetcode::generate_random_bytes())
    }
}

/// Which game a program is, so that two games never join each other. It is a digest of the game's id.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GameTag(u64);

impl GameTag {
    pub fn of(id: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(id.as_bytes()))
    }
}

impl Default for GameTag {
    fn default() -> Self {
        Self::of(&hairpin_content::project::GameFile::default().plain_id())
    }
}

impl std::fmt::Display for GameTag {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Identity {
    /// The one in a user's folder, which is made when it is first wanted. It is kept so that it outlasts a crash.
    pub fn of_user(folder: &Path) -> Self {
        let read = || Some(Self(std::fs::read(folder.join(KEY_FILE)).ok()?.try_into().ok()?));
        read().unwrap_or_else(|| {
            let new = Self::default();
            if let Err(error) = new.store(folder) {
                tracing::warn!("{KEY_FILE} was not saved, so a host will not know you if you come back: {error}");
            }
            new
        })
    }

    fn store(&self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        // Only its owner can read a temporary file, and it keeps those permissions.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&self.0)?;
        file.persist(folder.join(KEY_FILE))?;
        Ok(())
    }

    /// The address counts because a host could claim another's game id. The name counts so that two windows at one
    /// computer are two guests.
    pub(super) fn pass(&self, game: GameId, host: SocketAddr, name: &str) -> Pass {
        let mut pass = Pass::default();
        let purpose = encode(&(game, host, name));
        Hkdf::<Sha256>::new(None, &self.0).expand(&purpose, &mut pass).expect("a pass is one block long");
        pass
    }
}
