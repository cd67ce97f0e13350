//! Going back in a race, and looping a stretch of it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::ModeSession;
use super::looping::{Loop, Stretch};
use super::timeline::{FRAME_EVERY, Frame, Timeline};

impl ModeSession {
    /// The same, keeping its last ten minutes to go back to.
    pub fn rewindable(mut self) -> Self {
        self.timeline = Some(Timeline::default());
        self.keep_frame();
        self
    }

    /// The ticks that it can go to. An edit to the road, or to the number of cars, starts them afresh.
    pub fn timeline(&self) -> Option<RangeInclusive<u64>> {
        self.timeline.as_ref()?.ticks()
    }

    /// Goes to the kept moment at or just before a tick, with the present tuning. It can come forward again until
    /// the race is stepped, which undoes all that came after. The lap then sets no record, and a race earns nothing.
    pub fn rewind_to(&mut self, tick: u64) {
        let Some(frame) = self.timeline.as_ref().and_then(|timeline| timeline.at(tick)) else { return };
        self.go_to(frame);
        if let Some(looping) = &mut self.looping {
            looping.spoil_pass();
        }
    }

    /// The first kept tick after this one.
    pub fn next_kept_tick(&self) -> Option<u64> {
        self.timeline.as_ref()?.after(self.session.race.tick())
    }

    /// Loops the first car over a stretch, from the last time that it came to it, or else from the next.
    pub fn set_loop(&mut self, stretch: Option<Stretch>) {
        self.bring_rivals_back();
        self.looping = stretch.map(Loop::new);
        if let (Some(looping), Some(timeline)) = (&mut self.looping, &self.timeline) {
            looping.look_for_start(timeline, &self.session.race);
        }
    }

    /// Leaves the rivals out of the loop's passes, or has them in again. The pass starts afresh.
    pub fn set_loop_alone(&mut self, is_alone: bool) {
        if let Some(looping) = self.looping.as_mut().filter(|looping| looping.is_alone != is_alone) {
            looping.is_alone = is_alone;
            looping.restart_pass();
        }
    }

    /// Rivals that were left out of a pass are still there at its start.
    pub(super) fn bring_rivals_back(&mut self) {
        if let Some(frame) = self.looping.as_ref().filter(|looping| looping.is_alone).and_then(Loop::start_frame) {
            self.go_to(frame);
        }
    }

    pub fn looping(&self) -> Option<&Loop> {
        self.looping.as_ref()
    }

    /// The next tick starts the loop's pass again.
    pub fn restart_pass(&mut self) {
        if let Some(looping) = &mut self.looping {
            looping.restart_pass();
        }
    }

    fn go_to(&mut self, frame: Arc<Frame>) {
        if self.take_state(&frame.state).is_ok()
            && let Some(timeline) = &mut self.timeline
        {
            timeline.rewound_to = Some(frame);
            self.earnings.was_rewound = true;
        }
    }

    pub(super) fn before_tick(&mut self) {
        if let Some(frame) = self.looping.as_mut().and_then(Loop::begin_pass) {
            self.go_to(frame);
        }
        self.settle_rewind();
    }

    /// Makes the moment that was rewound to the end of the race so far.
    pub(super) fn settle_rewind(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        let Some(frame) = timeline.rewound_to.take() else { return };
        timeline.end_with(Arc::clone(&frame));
        // Again, in case of edits since: a replay takes its setup first, and then the state.
        if self.session.restore(&frame.state.session).is_ok() {
            self.recording.note(|recorder| recorder.rewind(&self.session.race));
        }
        if let Some(looping) = &mut self.looping {
            looping.forget_after(Some(frame.tick));
        }
    }

    pub(super) fn forget_timeline(&mut self) {
        if let Some(timeline) = &mut self.timeline {
            *timeline = Timeline::default();
        }
        if let Some(looping) = &mut self.looping {
            looping.forget_after(None);
        }
    }

    pub(super) fn after_tick(&mut self) {
        self.keep_frame();
        if let Some(looping) = &mut self.looping {
            looping.follow(&self.session.race);
        }
    }

    fn keep_frame(&mut self) {
        let race = &self.session.race;
        if self.timeline.is_none() || !race.tick().is_multiple_of(FRAME_EVERY) {
            return;
        }
        let state = self.save_with(self.mode.rules.save_for_rewind(race));
        let Some(timeline) = &mut self.timeline else { return };
        timeline.push(Frame { tick: race.tick(), laps: race.cars()[0].progress.laps(), state }, race.cars().len());
        if let Some(looping) = &mut self.looping {
            looping.look_for_start(timeline, race);
        }
    }
}
