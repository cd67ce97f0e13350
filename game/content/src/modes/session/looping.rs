//! Driving one stretch of road again and again, from the same place and speed.

use std::sync::Arc;

use hairpin_engine::clock::TICK;

use super::timeline::{Frame, Timeline};
use hairpin_race::sim::Entrant;
use hairpin_race::sim::race::{RaceState, Ruling};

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
    /// Something was edited on the way, so its time is that of no one tuning.
    pub is_mixed: bool,
}

pub struct Loop {
    stretch: Stretch,
    /// Each pass's first frame, and where it ends, in laps. `None` until the car has been there.
    start: Option<(Arc<Frame>, f64)>,
    /// The next tick begins a pass.
    is_due: bool,
    /// This pass has been driven from its start.
    is_whole: bool,
    is_edited: bool,
    /// The rivals are left out of each pass.
    pub(super) is_alone: bool,
    /// The first car's progress a tick ago.
    last_laps: f64,
    passes: Vec<Pass>,
}

impl Loop {
    pub(super) fn new(stretch: Stretch) -> Self {
        Self {
            stretch,
            start: None,
            is_due: false,
            is_whole: false,
            is_edited: false,
            is_alone: false,
            last_laps: 0.0,
            passes: Vec::new(),
        }
    }

    /// The quickest pass that was not edited on the way.
    pub fn best(&self) -> Option<&Pass> {
        self.passes.iter().filter(|pass| !pass.is_mixed).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    pub(super) fn notice_edit(&mut self) {
        self.is_edited = true;
    }

    pub(super) fn start_frame(&self) -> Option<Arc<Frame>> {
        self.start.as_ref().map(|(frame, _)| Arc::clone(frame))
    }

    /// What takes the rivals out of a pass, if they are to be left out and are still there.
    pub(super) fn rulings(&self, race: &RaceState) -> impl Iterator<Item = Ruling> {
        let is_due = self.is_alone && self.is_whole;
        let rivals = (0..race.cars().len()).filter(move |car| is_due && !race.cars()[*car].entrant.role.is_player());
        rivals.filter(|car| race.end_time(*car).is_none()).map(|car| Ruling::Retire { car })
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
    pub(super) fn begin_pass(&mut self) -> Option<Arc<Frame>> {
        if !self.is_due {
            return None;
        }
        let (frame, _) = self.start.as_ref()?;
        self.is_due = false;
        self.is_whole = true;
        self.is_edited = false;
        self.last_laps = frame.laps;
        Some(Arc::clone(frame))
    }

    /// The designer has rewound by hand, so this is no longer a whole pass.
    pub(super) fn spoil_pass(&mut self) {
        self.is_whole = false;
        self.is_due = false;
    }

    /// The race goes on from `tick`. If that is before the start, the next passes would not be like the last.
    pub(super) fn forget_after(&mut self, tick: Option<u64>) {
        if self.start_tick() > tick {
            *self = Self { is_alone: self.is_alone, ..Self::new(self.stretch) };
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
        if !std::mem::take(&mut self.is_whole) {
            return;
        }
        let beyond = ((laps - end) / (laps - before).max(1e-12)).min(1.0) as f32;
        self.passes.push(Pass {
            number: self.passes.last().map_or(1, |last| last.number + 1),
            seconds: ((race.tick() - frame.tick) as f32 - beyond) * TICK,
            entrant: car.entrant.clone(),
            is_mixed: self.is_edited,
        });
        self.passes.drain(..self.passes.len().saturating_sub(MOST_PASSES));
    }
}
