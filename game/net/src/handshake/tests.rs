use std::net::SocketAddr;
use std::time::Duration;

use super::*;
use crate::Access;

const CODE: &str = "123456";

struct Visit {
    host: Gatekeeper,
    now: Duration,
}

impl Visit {
    fn new() -> Self {
        Self { host: Gatekeeper::new(Access::Code(CODE.into()), Default::default()), now: Duration::ZERO }
    }

    fn ask(&mut self, from: u8, request: &Request) -> Option<Answer> {
        let (datagram, from) = (padded(request), SocketAddr::from(([10, 0, 0, from], 1)));
        let reply = self.host.answer(&datagram, from, self.now)?;
        let answer = read(&reply).unwrap().unwrap();
        assert!(reply.len() < datagram.len() || matches!(answer, Answer::SealedToken(_)));
        assert!(reply.len() <= renetcode::NETCODE_MAX_PACKET_BYTES);
        Some(answer)
    }

    /// The guest's half of a new exchange, and the proof that follows from it.
    fn prepare(&mut self, from: u8, code: &str) -> (Request, Request) {
        let Some(Answer::Greeting { game, .. }) = self.ask(from, &Request::Greeting) else { panic!() };
        let (own, half) = start_exchange(Side::Guest, code, game);
        let opening = Request::Exchange(half);
        let Some(Answer::Exchange { id, half }) = self.ask(from, &opening) else { panic!() };
        let sealed_pass = SharedKey::new(own, &half).unwrap().seal(Side::Guest, &[7; 32]);
        (opening, Request::Proof { exchange: id, sealed_pass })
    }

    fn guess(&mut self, from: u8, code: &str) -> Answer {
        let (_, proof) = self.prepare(from, code);
        self.ask(from, &proof).unwrap()
    }

    /// How many wrong guesses are judged in ten minutes, from addresses that `from` gives for each second.
    fn judged_in_ten_minutes(&mut self, from: impl Fn(u64) -> u8) -> usize {
        for second in 0..600 {
            self.now = Duration::from_secs(second);
            self.guess(from(second), "000000");
        }
        self.host.wrong_guesses.len()
    }
}

#[test]
fn only_the_right_code_gets_a_token_and_a_repeated_proof_counts_once() {
    let mut visit = Visit::new();
    assert!(matches!(visit.guess(1, CODE), Answer::SealedToken(_)));
    let (_, proof) = visit.prepare(2, "123457");
    assert!((0..9).all(|_| visit.ask(2, &proof) == Some(Answer::Wrong)));
    assert_eq!(visit.host.wrong_guesses.len(), 1);
}

#[test]
fn a_captured_exchange_lets_nobody_else_in() {
    let mut visit = Visit::new();
    let (opening, proof) = visit.prepare(1, CODE);
    assert_eq!(visit.ask(2, &proof), None);
    let (Some(Answer::Exchange { id, .. }), Request::Proof { sealed_pass, .. }) = (visit.ask(2, &opening), proof)
    else {
        panic!()
    };
    assert_eq!(visit.ask(2, &Request::Proof { exchange: id, sealed_pass }), Some(Answer::Wrong));
}

#[test]
fn wrong_guesses_are_slowed_and_hold_up_no_other_address() {
    let mut visit = Visit::new();
    assert!((70..85).contains(&visit.judged_in_ten_minutes(|_| 1)));
    // While an address waits, the answer says nothing of whether its guess is right.
    visit.guess(1, "000000");
    assert_eq!(visit.guess(1, CODE), Answer::Wait);
    assert!(matches!(visit.guess(2, CODE), Answer::SealedToken(_)));
}

#[test]
fn many_addresses_share_one_allowance_and_a_friend_who_has_been_in_still_gets_back() {
    let mut visit = Visit::new();
    visit.guess(255, CODE);
    assert!((150..175).contains(&visit.judged_in_ten_minutes(|second| (second % 250) as u8)));
    assert!(matches!(visit.guess(255, CODE), Answer::SealedToken(_)));
}
