//! The host's side of the handshake.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

use renetcode::{ConnectToken, NETCODE_USER_DATA_BYTES};

use super::guesses::Guesses;
use super::{Answer, PROTOCOL, Request, SharedKey, Side, read, start_exchange, write};
use crate::Access;
use crate::identity::{GameId, Pass};
use crate::link::TIMEOUT_S;

/// A token must name the server, whose real address a port forward would change.
pub const NOMINAL_ADDRESS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 1));
const TOKEN_LIFE_S: u64 = 15;
const MOST_EXCHANGES: usize = 1024;

/// One guest's key exchange. Datagrams get lost and repeated, so a request that comes again gets the same answer.
struct Exchange {
    id: u64,
    guest: SocketAddr,
    guests_half: Vec<u8>,
    own_half: Vec<u8>,
    key: SharedKey,
    verdict: Option<Answer>,
}

/// Gives a connect token to each guest who knows the code or password.
pub struct Gatekeeper {
    tag: crate::GameTag,
    game: GameId,
    access: Access,
    /// Netcode's tokens are sealed with it. No guest learns it, so none can read another's traffic.
    pub token_key: [u8; 32],
    /// The oldest first.
    exchanges: VecDeque<Exchange>,
    guesses: Guesses,
    /// Where each wrong guess has come from, since the host was last told.
    pub wrong_guesses: Vec<IpAddr>,
}

impl Gatekeeper {
    pub fn new(access: Access, tag: crate::GameTag) -> Self {
        Self {
            tag,
            game: renetcode::generate_random_bytes(),
            access,
            token_key: renetcode::generate_random_bytes(),
            exchanges: VecDeque::new(),
            guesses: Guesses::default(),
            wrong_guesses: Vec::new(),
        }
    }

    /// Those who are connected stay.
    pub fn set_access(&mut self, access: Access) {
        self.access = access;
        self.exchanges.clear();
    }

    /// The datagram to send back, if any. `now` is by netcode's clock.
    pub fn answer(&mut self, datagram: &[u8], from: SocketAddr, now: Duration) -> Option<Vec<u8>> {
        let answer = match read(datagram)? {
            // Every answer names the host's version, which is all that another version can read.
            Err(_) | Ok(Request::Greeting) => {
                Answer::Greeting { tag: self.tag, game: self.game, lock: self.access.lock() }
            }
            Ok(Request::Exchange(half)) => self.exchange(from, half)?,
            Ok(Request::Proof { exchange, sealed_pass }) => self.judge(from, exchange, &sealed_pass, now)?,
        };
        Some(write(&answer))
    }

    fn exchange(&mut self, guest: SocketAddr, guests_half: Vec<u8>) -> Option<Answer> {
        let answer = |exchange: &Exchange| Answer::Exchange { id: exchange.id, half: exchange.own_half.clone() };
        if let Some(known) =
            self.exchanges.iter().find(|known| known.guest == guest && known.guests_half == guests_half)
        {
            return Some(answer(known));
        }
        let (own, own_half) = start_exchange(Side::Host, self.access.password(), self.game);
        let key = SharedKey::new(own, &guests_half)?;
        if self.exchanges.len() >= MOST_EXCHANGES {
            self.exchanges.pop_front();
        }
        let id = u64::from_le_bytes(renetcode::generate_random_bytes());
        self.exchanges.push_back(Exchange { id, guest, guests_half, own_half, key, verdict: None });
        self.exchanges.back().map(answer)
    }

    fn judge(&mut self, guest: SocketAddr, id: u64, sealed_pass: &[u8], now: Duration) -> Option<Answer> {
        let exchange = self.exchanges.iter_mut().find(|known| known.id == id && known.guest == guest)?;
        if exchange.verdict.is_some() {
            return exchange.verdict.clone();
        }
        let is_locked = self.access.lock().is_some();
        if is_locked && !self.guesses.may_guess(guest.ip(), now) {
            return Some(Answer::Wait);
        }
        let pass = exchange.key.open(Side::Guest, sealed_pass).and_then(|pass| Pass::try_from(pass).ok());
        let verdict = match pass {
            Some(pass) => {
                self.guesses.count_right(guest.ip());
                Answer::SealedToken(exchange.key.seal(Side::Host, &token(&self.token_key, pass, now)?))
            }
            None if is_locked => {
                self.guesses.count_wrong(guest.ip(), now);
                self.wrong_guesses.push(guest.ip());
                Answer::Wrong
            }
            None => Answer::Wrong,
        };
        Some(exchange.verdict.insert(verdict).clone())
    }
}

/// A connect token, which brings the guest's pass back to the host when it is used.
fn token(key: &[u8; 32], pass: Pass, now: Duration) -> Option<Vec<u8>> {
    let mut user_data = [0; NETCODE_USER_DATA_BYTES];
    user_data[..pass.len()].copy_from_slice(&pass);
    let id = u64::from_le_bytes(renetcode::generate_random_bytes());
    let addresses = vec![NOMINAL_ADDRESS];
    let token = ConnectToken::generate(now, PROTOCOL, TOKEN_LIFE_S, id, TIMEOUT_S, addresses, Some(&user_data), key);
    let mut bytes = Vec::new();
    token.ok()?.write(&mut bytes).ok()?;
    Some(bytes)
}
