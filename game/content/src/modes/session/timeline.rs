//! The states of a race's last minutes, to go back to.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hairpin_engine::clock::TICK_RATE;

use super::SavedModeSession;

/// A state is kept this often. It is a multiple of the ticks between a replay's poses, so that one can be cut there.
pub(super) const FRAME_EVERY: u64 = 12;
/// Beyond the last few seconds, it is only this often.
const OLD_FRAME_EVERY: u64 = 3 * FRAME_EVERY;
const RECENT_FRAMES: usize = 150;
/// Ten minutes of frames, of up to this many cars. A larger field has less.
const KEPT_FRAMES: usize = RECENT_FRAMES + (600 * TICK_RATE as u64 / OLD_FRAME_EVERY) as usize;
const KEPT_CARS: usize = 20;

pub(super) struct Frame {
    pub tick: u64,
    /// The first car's progress.
    pub laps: f64,
    pub state: SavedModeSession,
}

#[derive(Default)]
pub(super) struct Timeline {
    frames: VecDeque<Arc<Frame>>,
    /// Where the race stands after a rewind. Until it goes on from there, it can come forward again.
    pub rewound_to: Option<Arc<Frame>>,
}

impl Timeline {
    pub fn push(&mut self, frame: Frame, cars: usize) {
        self.frames.push_back(frame.into());
        if let Some(index) = self.frames.len().checked_sub(RECENT_FRAMES + 1)
            && !self.frames[index].tick.is_multiple_of(OLD_FRAME_EVERY)
        {
            self.frames.remove(index);
        }
        if self.frames.len() > KEPT_FRAMES * KEPT_CARS / cars.max(KEPT_CARS) {
            self.frames.pop_front();
        }
    }

    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        Some(self.frames.front()?.tick..=self.frames.back()?.tick)
    }

    /// The last frame at or before a tick, or else the first.
    pub fn at(&self, tick: u64) -> Option<Arc<Frame>> {
        self.frames.get(self.frames.partition_point(|frame| frame.tick <= tick).max(1) - 1).cloned()
    }

    pub fn after(&self, tick: u64) -> Option<u64> {
        self.frames.get(self.frames.partition_point(|frame| frame.tick <= tick)).map(|frame| frame.tick)
    }

    /// Makes a frame the last.
    pub fn end_with(&mut self, last: Arc<Frame>) {
        self.frames.truncate(self.frames.partition_point(|frame| frame.tick < last.tick));
        self.frames.push_back(last);
    }

    /// The last frame from which the first car went on to pass a share of the lap, no further than `latest` laps in.
    /// With it comes that point, in laps. A car that moved by over `longest` laps from one frame was put there.
    pub fn last_before(&self, share: f64, latest: f64, longest: f64) -> Option<(Arc<Frame>, f64)> {
        let pairs = self.frames.iter().zip(self.frames.iter().skip(1));
        pairs.rev().find_map(|(frame, next)| {
            let point = (next.laps - share).floor() + share;
            let has_driven_by = frame.laps <= point && point < next.laps && next.laps - frame.laps < longest;
            (has_driven_by && point <= latest).then(|| (Arc::clone(frame), point))
        })
    }
}
