//! A drive that a search has found, as the controls that give it again from the grid.

use hairpin_race::replay::Recorder;
use hairpin_race::sim::{Controls, Session, Setup};

#[derive(Clone)]
pub struct Take {
    pub setup: Setup,
    /// One for each tick.
    pub controls: Vec<Controls>,
    /// The tick at which what it shows begins.
    pub from_tick: u64,
}

impl Take {
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Drives it again, and calls `watch` after each tick.
    pub fn play(&self, mut watch: impl FnMut(&Session)) {
        self.play_in(Session::new(self.setup.clone()), |session, _| watch(session));
    }

    pub fn record(&self) -> Recorder {
        let session = Session::new(self.setup.clone());
        let mut recorder = Recorder::new(&session.race);
        self.play_in(session, |session, controls| recorder.tick(session, &[controls]));
        recorder
    }

    fn play_in(&self, mut session: Session, mut watch: impl FnMut(&Session, Controls)) {
        for controls in &self.controls {
            session.step(&[*controls]);
            watch(&session, *controls);
        }
    }
}
