//! A mode's race as it is recorded, and where its replay ends.

use hairpin_race::replay::Recorder;
use hairpin_race::sim::race::{Race, Ruling};
use hairpin_race::sim::{Controls, Session};

use crate::modes::RunningMode;

/// A replay goes on this long after the players' finish, or while other cars race, up to the longer time.
const SHORT_TAIL_S: f64 = 3.0;
const LONG_TAIL_S: f64 = 30.0;

/// By default, nothing is recorded.
#[derive(Default)]
pub struct Recording {
    pub recorder: Option<Recorder>,
}

impl Recording {
    pub fn of(race: &Race) -> Self {
        Self { recorder: Some(Recorder::new(race)) }
    }

    /// Tells the recorder something, if there is one.
    pub fn note(&mut self, tell: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = &mut self.recorder {
            tell(recorder);
        }
    }

    /// Call after every tick, once its rulings have been carried out.
    pub fn follow(&mut self, session: &Session, seats: &[Controls], rulings: &[Ruling], mode: &RunningMode) {
        let Some(recorder) = &mut self.recorder else { return };
        let race = &session.race;
        let tail_s = if race.is_over() || mode.kind.has_no_finish { SHORT_TAIL_S } else { LONG_TAIL_S };
        recorder.tick_with_rulings(session, seats, rulings);
        recorder.set_ended(mode.rules.ended_at(race).is_some_and(|time| race.time() > time + tail_s));
    }
}
