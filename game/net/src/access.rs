//! Who may join a game.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

/// The digits in a join code.
pub const CODE_DIGITS: usize = 6;

/// What a host asks of a guest.
#[derive(Clone, Debug, PartialEq)]
pub enum Access {
    /// Digits that were drawn for this game.
    Code(String),
    Password(String),
    Open,
}

/// What a guest must know to get into a game that is not open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lock {
    Code,
    Password,
}

impl Access {
    /// The host's password if there is one, and otherwise a new code. A game for this computer alone needs none.
    pub fn usual(address: SocketAddr, password: &str) -> Self {
        if !password.is_empty() {
            Self::Password(password.into())
        } else if address.ip().to_canonical().is_loopback() {
            Self::Open
        } else {
            Self::new_code()
        }
    }

    pub(super) fn new_code() -> Self {
        let number = u64::from_le_bytes(renetcode::generate_random_bytes()) % 10_u64.pow(CODE_DIGITS as u32);
        Self::Code(format!("{number:0CODE_DIGITS$}"))
    }

    pub fn lock(&self) -> Option<Lock> {
        match self {
            Self::Code(_) => Some(Lock::Code),
            Self::Password(_) => Some(Lock::Password),
            Self::Open => None,
        }
    }

    /// The join code, if that is what the game has.
    pub fn code(&self) -> Option<&str> {
        if let Self::Code(digits) = self { Some(digits) } else { None }
    }

    /// What a guest must give. It is empty for an open game.
    pub fn password(&self) -> &str {
        match self {
            Self::Code(text) | Self::Password(text) => text,
            Self::Open => "",
        }
    }
}

#[test]
fn only_a_loopback_host_is_open_unless_it_is_asked_to_be() {
    let usual = |address: &str, password| Access::usual(address.parse().unwrap(), password);
    assert_eq!([usual("127.0.0.1:1", ""), usual("[::1]:1", "")], [Access::Open, Access::Open]);
    assert_eq!(usual("127.0.0.1:1", "sesame").password(), "sesame");
    let codes = ["0.0.0.0:1", "192.168.1.2:1", "[::]:1"].map(|address| usual(address, "").code().unwrap().to_owned());
    assert!(codes.iter().all(|code| code.len() == CODE_DIGITS) && codes.iter().any(|code| *code != codes[0]));
}
