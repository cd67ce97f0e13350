//! The knock that comes before a connection. It is not encrypted, so that a refusal can give its reason.
//!
//! The password becomes the key that netcode's connect tokens are sealed with. So a guest who knows it writes their
//! own token, and nobody else can write one or read the session's keys from one.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::sync::LazyLock;

use argon2::Argon2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Error;
use super::messages::{ID_LETTERS, clean, decode, encode};

/// Every knock and answer starts with this, and then with the version. No later release may change that.
const MAGIC: &[u8] = b"HAIRPIN";
/// A knock is padded to be longer than its answer, so that a forged one cannot amplify an attack.
const KNOCK_BYTES: usize = 256;
/// Raise it when the messages change between two releases.
pub const PROTOCOL: u64 = 1;
/// A token must name the server, whose real address a port forward would change.
pub const NOMINAL_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 1));

/// Two builds of one version may still have different parameters, and so different races.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let build = crate::sim::digest_of(&(PROTOCOL, crate::project::parameter_reference())) as u16;
    format!("{} (build {build:04x})", env!("CARGO_PKG_VERSION"))
});

pub type Salt = [u8; 16];
pub type Proof = [u8; 16];

pub struct Secret {
    pub key: [u8; 32],
    /// Shows that the password is known, and says nothing of the key.
    pub proof: Proof,
}

impl Secret {
    /// It is slow on purpose, so that guessing from captured traffic is too.
    pub fn of(password: &str, salt: &Salt) -> Self {
        let mut bytes = [0; 48];
        Argon2::default().hash_password_into(password.as_bytes(), salt, &mut bytes).expect("the lengths are in range");
        let (key, proof) = bytes.split_at(32);
        Self { key: key.try_into().expect("it is 32 bytes"), proof: proof.try_into().expect("it is 16 bytes") }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub salt: Salt,
    pub is_locked: bool,
    /// `None` if the knock had no proof.
    pub is_proof_right: Option<bool>,
    /// A token is dated by the host's clock.
    pub uptime_s: u32,
}

fn write(body: &impl Serialize) -> Vec<u8> {
    [MAGIC, &encode(&(&*VERSION, body))].concat()
}

fn read<T: DeserializeOwned>(datagram: &[u8]) -> Option<Result<T, Error>> {
    let (version, body) = postcard::take_from_bytes::<&str>(datagram.strip_prefix(MAGIC)?).ok()?;
    if version != *VERSION {
        return Some(Err(Error::OtherVersion { theirs: clean(version, ID_LETTERS), ours: VERSION.clone() }));
    }
    decode(body).map(Ok)
}

pub fn knock(proof: Option<Proof>) -> Vec<u8> {
    let mut datagram = write(&proof);
    datagram.resize(KNOCK_BYTES, 0);
    datagram
}

pub fn is_knock(datagram: &[u8]) -> bool {
    datagram.len() >= KNOCK_BYTES && datagram.starts_with(MAGIC)
}

/// `None` if the datagram is no answer.
pub fn read_answer(datagram: &[u8]) -> Option<Result<Answer, Error>> {
    read(datagram)
}

/// The host's side.
pub struct Door {
    salt: Salt,
    is_locked: bool,
    pub secret: Secret,
}

impl Door {
    pub fn new(password: &str) -> Self {
        let salt = renetcode::generate_random_bytes();
        Self { salt, is_locked: !password.is_empty(), secret: Secret::of(password, &salt) }
    }

    pub fn answer(&self, knock: &[u8], uptime_s: u32) -> Vec<u8> {
        let proof = read::<Option<Proof>>(knock).and_then(Result::ok).flatten();
        let is_proof_right = proof.map(|proof| proof == self.secret.proof);
        write(&Answer { salt: self.salt, is_locked: self.is_locked, is_proof_right, uptime_s })
    }
}
