//! Driving one stretch of road again and again, from the same place and speed.

use std::sync::Arc;

use hairpin_engine::clock::TICK;

use super::timeline::{Frame, Timeline};
use hairpin_race::sim::Entrant;
use hairpin_race::sim::race::RaceState;

const MOST_PASSES: usize = 200;
/// No car drives this far from one frame to the next.
const LEAP_M: f32 = 50.0;

/// A part of the lap. It may run over the start line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// From the start line.
    pub from_m: f32,
    pub length_m: f32,
}

/// One time through a loop.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    /// From 1.
    pub number: usize,
    pub seconds: f32,
    /// The first car, as it ended the pass.
    pub entrant: Entrant,
    /// Its tuning changed on the way.
    pub is_mixed: bool,
}

pub struct Loop {
    stretch: Stretch,
    /// Each pass's first frame, and where it ends, in laps. `None` until the car has been there.
    start: Option<(Arc<Frame>, f64)>,
    /// The next tick begins a pass.
    is_due: bool,
    /// The first car at the start of this pass, and its progress a tick ago.
    starter: Option<Entrant>,
    last_laps: f64,
    passes: Vec<Pass>,
}

impl Loop {
    pub(super) fn new(stretch: Stretch) -> Self {
        Self { stretch, start: None, is_due: false, starter: None, last_laps: 0.0, passes: Vec::new() }
    }

    pub fn stretch(&self) -> Stretch {
        self.stretch
    }

    /// The oldest first.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The tick that each pass starts on. `None` until the car has reached the stretch.
    pub fn start_tick(&self) -> Option<u64> {
        self.start.as_ref().map(|(frame, _)| frame.tick)
    }

    pub(super) fn look_for_start(&mut self, timeline: &Timeline, race: &RaceState) {
        if self.start.is_some() {
            return;
        }
        let setup = race.setup();
        let [from, length, leap] =
            [self.stretch.from_m, self.stretch.length_m, LEAP_M].map(|m| f64::from(m / setup.track.lap_length));
        // Beyond the finish, the AI would take the wheel. In a race of one lap, the pass must end there.
        let finish = f64::from(setup.laps);
        let latest = if setup.laps > 1 { finish - length } else { finish };
        self.start = timeline.last_before(from, latest, leap).map(|(frame, from)| (frame, finish.min(from + length)));
        self.is_due = self.start.is_some();
    }

    pub(super) fn restart_pass(&mut self) {
        self.is_due = self.start.is_some();
    }

    /// The frame to go back to, if a pass is due.
    pub(super) fn begin_pass(&mut self, race: &RaceState) -> Option<Arc<Frame>> {
        if !self.is_due {
            return None;
        }
        let (frame, _) = self.start.as_ref()?;
        self.is_due = false;
        self.starter = Some(race.cars()[0].entrant.clone());
        self.last_laps = frame.laps;
        Some(Arc::clone(frame))
    }

    /// The designer has rewound by hand, so this is no longer a whole pass.
    pub(super) fn spoil_pass(&mut self) {
        self.starter = None;
        self.is_due = false;
    }

    /// The race goes on from `tick`. If that is before the start, the next passes would not be like the last.
    pub(super) fn forget_after(&mut self, tick: Option<u64>) {
        if self.start_tick() > tick {
            *self = Self::new(self.stretch);
        }
    }

    /// Call after every tick.
    pub(super) fn follow(&mut self, race: &RaceState) {
        if self.is_due {
            return;
        }
        let Some((frame, end)) = self.start.as_ref() else { return };
        let car = &race.cars()[0];
        let (before, laps) = (self.last_laps, car.progress.laps());
        self.last_laps = laps;
        if laps < *end {
            return;
        }
        self.is_due = true;
        let Some(starter) = self.starter.take() else { return };
        let beyond = ((laps - end) / (laps - before).max(1e-12)).min(1.0) as f32;
        self.passes.push(Pass {
            number: self.passes.last().map_or(1, |last| last.number + 1),
            seconds: ((race.tick() - frame.tick) as f32 - beyond) * TICK,
            entrant: car.entrant.clone(),
            is_mixed: starter.vehicle != car.entrant.vehicle,
        });
        self.passes.drain(..self.passes.len().saturating_sub(MOST_PASSES));
    }
}
