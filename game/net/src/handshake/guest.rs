//! The guest's side of the handshake.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use renetcode::{ConnectToken, NETCODE_MAX_PACKET_BYTES};

use super::{Answer, Request, SharedKey, Side, padded, read, start_exchange};
use crate::{Error, Lock, Ticket};

const ASK_EVERY: Duration = Duration::from_millis(200);
/// A host that says nothing for this long is unreachable.
const SILENCE: Duration = Duration::from_secs(4);
/// A host that is slowing guesses is waited for this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// Repeats a request until `accept` takes an answer. Those that it passes over are to earlier requests.
fn ask<T>(
    socket: &UdpSocket,
    ticket: &Ticket,
    request: &Request,
    accept: impl Fn(Answer) -> Option<T>,
) -> Result<T, Error> {
    let began = Instant::now();
    let (mut next, mut heard) = (began, began);
    let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
    while heard.elapsed() < SILENCE {
        if began.elapsed() > PATIENCE {
            return Err(Error::TooManyGuesses);
        }
        if next <= Instant::now() {
            next = Instant::now() + ASK_EVERY;
            let _ = socket.send(&padded(request));
        }
        let answer = socket.recv(&mut buffer).ok().and_then(|length| read(&buffer[..length]));
        match answer.transpose()? {
            Some(Answer::Wait) => heard = Instant::now(),
            Some(answer) => {
                if let Some(taken) = accept(answer) {
                    return Ok(taken);
                }
            }
            None => {}
        }
    }
    Err(Error::Unreachable(ticket.address.clone()))
}

/// What to give the host, or why this ticket will not do.
fn password_for(lock: Option<Lock>, given: &str) -> Result<String, Error> {
    match (lock, given) {
        (None, "") => Ok(String::new()),
        // A guest who expects a locked game must not be led into a stranger's.
        (None, _) => Err(Error::IsOpen),
        (Some(lock), "") => Err(Error::Locked(lock)),
        // People write a code in groups.
        (Some(Lock::Code), _) => Ok(given.replace([' ', '-'], "")),
        (Some(Lock::Password), _) => Ok(given.into()),
    }
}

/// Gets a connect token from the host that `socket` is connected to.
pub fn introduce(socket: &UdpSocket, host: SocketAddr, ticket: &Ticket) -> Result<ConnectToken, Error> {
    let (tag, game, lock) = ask(socket, ticket, &Request::Greeting, |answer| match answer {
        Answer::Greeting { tag, game, lock } => Some((tag, game, lock)),
        _ => None,
    })?;
    if tag != ticket.game {
        return Err(Error::OtherGame);
    }

    let (own, own_half) = start_exchange(Side::Guest, &password_for(lock, &ticket.password)?, game);
    let (exchange, hosts_half) = ask(socket, ticket, &Request::Exchange(own_half), |answer| match answer {
        Answer::Exchange { id, half } => Some((id, half)),
        _ => None,
    })?;
    let unusable = || Error::Unusable("its side of the handshake is damaged".into());
    let key = SharedKey::new(own, &hosts_half).ok_or_else(unusable)?;

    let sealed_pass = key.seal(Side::Guest, &ticket.identity.pass(game, host, ticket.name.trim()));
    let sealed_token = ask(socket, ticket, &Request::Proof { exchange, sealed_pass }, |answer| match answer {
        Answer::SealedToken(sealed) => Some(Ok(sealed)),
        Answer::Wrong => Some(Err(lock.map_or_else(unusable, Error::Wrong))),
        _ => None,
    })??;
    let token = key.open(Side::Host, &sealed_token).ok_or_else(unusable)?;
    ConnectToken::read(&mut &token[..]).map_err(|_| unusable())
}
