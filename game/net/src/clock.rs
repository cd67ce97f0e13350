//! A guest's estimate of the host's clock.

use std::collections::VecDeque;

/// About five seconds of beats.
const SAMPLES: usize = 100;
/// Once there are this many, the estimate moves only gradually, so that the picture does not stutter.
const SETTLED_AFTER: usize = 10;
const SLEW_SHARE: f64 = 0.1;

/// A trip's time by two clocks is its delay plus their difference. The quickest trip each way had the least jitter.
#[derive(Default)]
pub struct HostClock {
    /// Microseconds to the host and back from it, each by the two clocks.
    trips: VecDeque<[f64; 2]>,
    /// The host's clock less ours.
    offset_us: f64,
}

impl HostClock {
    /// Takes the times at which a pulse left and arrived, and then those of a beat.
    pub fn add(&mut self, pulse_us: [u64; 2], beat_us: [u64; 2]) {
        if self.trips.len() == SAMPLES {
            self.trips.pop_front();
        }
        self.trips.push_back([pulse_us, beat_us].map(|[left, arrived]| arrived as f64 - left as f64));
        let [there, back] = [0, 1].map(|way| self.trips.iter().map(|trip| trip[way]).fold(f64::MAX, f64::min));
        let share = if self.trips.len() < SETTLED_AFTER { 1.0 } else { SLEW_SHARE };
        self.offset_us += ((there - back) / 2.0 - self.offset_us) * share;
    }

    pub fn host_us(&self, own_us: u64) -> Option<f64> {
        (!self.trips.is_empty()).then_some(own_us as f64 + self.offset_us)
    }

    /// The mean round trip of the last second.
    pub fn ping_ms(&self) -> u16 {
        let recent = self.trips.iter().rev().take(20);
        let count = recent.len().max(1) as f64;
        (recent.map(|[there, back]| there + back).sum::<f64>() / count / 1000.0).round() as u16
    }
}

#[test]
fn jitter_does_not_move_the_clock() {
    use rand::{RngExt, SeedableRng};
    let (mut clock, mut dice) = (HostClock::default(), rand_pcg::Pcg32::seed_from_u64(1));
    let ahead_us = 7_000_000;
    for now in (0..60).map(|beat| beat * 50_000) {
        let [there, back] = [0, 1].map(|_| dice.random_range(30_000..70_000));
        clock.add([now, now + ahead_us + there], [now + ahead_us + there, now + there + back]);
    }
    assert!((clock.host_us(0).unwrap() - ahead_us as f64).abs() < 2000.0);
    assert!((90..110).contains(&clock.ping_ms()));
}
