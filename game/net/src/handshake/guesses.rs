//! Slows wrong guesses, so that a short code is enough.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::Duration;

/// Anyone may mistype this often. After that an address waits 1 s, and twice as long each time, up to the longest.
const FREE_GUESSES: u32 = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(8);
/// One computer can take many addresses, so all of them together get one wrong guess in this time, after a burst.
const SHARED_INTERVAL: Duration = Duration::from_secs(4);
const SHARED_BURST: u32 = 20;
const MOST_ADDRESSES: usize = 1024;

/// Times are by the host's clock.
#[derive(Default)]
pub struct Guesses {
    /// How many wrong ones each address has made, and when it may try again.
    wrong: BTreeMap<IpAddr, (u32, Duration)>,
    /// When the shared allowance will be whole again.
    refilled_at: Duration,
    /// Addresses whose last guess was right. A stranger who uses up the shared allowance does not hold them up.
    trusted: BTreeSet<IpAddr>,
}

impl Guesses {
    pub fn may_guess(&self, from: IpAddr, now: Duration) -> bool {
        let has_waited = self.wrong.get(&from).is_none_or(|(_, next)| *next <= now);
        let has_allowance = self.refilled_at < now + SHARED_INTERVAL * SHARED_BURST;
        has_waited && (has_allowance || self.trusted.contains(&from))
    }

    pub fn count_wrong(&mut self, from: IpAddr, now: Duration) {
        if self.wrong.len() >= MOST_ADDRESSES {
            self.wrong.retain(|_, (_, next)| *next > now);
        }
        let (count, next) = self.wrong.entry(from).or_default();
        if let Some(doublings) = count.checked_sub(FREE_GUESSES) {
            *next = now + Duration::from_secs(1 << doublings.min(16)).min(LONGEST_WAIT);
        }
        *count = count.saturating_add(1);
        self.refilled_at = self.refilled_at.max(now) + SHARED_INTERVAL;
        self.trusted.remove(&from);
    }

    pub fn count_right(&mut self, from: IpAddr) {
        self.wrong.remove(&from);
        if self.trusted.len() < MOST_ADDRESSES {
            self.trusted.insert(from);
        }
    }
}
