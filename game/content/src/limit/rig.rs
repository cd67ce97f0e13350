//! One car alone on a track, driven by the AI with nudges, and the copies of it that try things out.

use std::cell::RefCell;

use hairpin_race::sim::race::{Car, Race};
use hairpin_race::sim::{Controls, SavedSession, Session, Setup};
use rayon::prelude::*;

use super::nudge::Nudge;

/// A nudge lasts one step, of this many ticks.
pub const STEP_TICKS: u64 = 24;
pub const STEP_S: f32 = STEP_TICKS as f32 * hairpin_engine::clock::TICK;

/// How the AI is to drive under the nudges.
#[derive(Clone)]
pub struct Orders {
    /// The only routes that it takes.
    pub routes: Vec<usize>,
    /// As the quickest rival, and not only at skill 1.
    pub is_daring: bool,
}

pub struct Rig {
    pub session: Session,
}

impl Rig {
    /// `setup` has one car, which is a player's.
    pub fn new(setup: &Setup, orders: &Orders) -> Self {
        let mut session = Session::new(setup.clone());
        session.drivers.keep_to(0, &orders.routes);
        session.drivers.dare(0, orders.is_daring);
        Self { session }
    }

    pub fn race(&self) -> &Race {
        &self.session.race
    }

    pub fn car(&self) -> &Car {
        &self.race().cars()[0]
    }

    /// Metres beyond the start line, over all laps.
    pub fn metres(&self) -> f32 {
        (self.car().progress.laps() * f64::from(self.race().setup().track.lap_length)) as f32
    }

    pub fn restore(&mut self, saved: &SavedSession) {
        self.session.restore(saved).expect("a search keeps to one track and one car");
    }

    /// Drives one step, and calls `watch` after each tick with the controls that were given.
    pub fn step(&mut self, nudge: Nudge, mut watch: impl FnMut(&Race, Controls)) {
        for _ in 0..STEP_TICKS {
            let controls = nudge.apply(self.session.ask_driver(0), self.car());
            self.session.step(&[controls]);
            watch(self.race(), controls);
        }
    }
}

thread_local! {
    /// A race cannot move between threads, so each of a crew's has its own.
    static RIG: RefCell<Option<Rig>> = const { RefCell::new(None) };
}

/// Rigs that try things out from saved states.
pub enum Crew<'a> {
    Alone(Box<Rig>),
    Threads(&'a rayon::ThreadPool),
}

impl Crew<'_> {
    /// Lends `work` a crew with a rig on each of some threads.
    pub fn hire<T>(setup: &Setup, orders: &Orders, threads: usize, work: impl FnOnce(&mut Crew) -> T) -> T {
        if threads <= 1 {
            return work(&mut Crew::Alone(Rig::new(setup, orders).into()));
        }
        let with_a_rig = |thread: rayon::ThreadBuilder| {
            RIG.set(Some(Rig::new(setup, orders)));
            thread.run();
            RIG.take();
        };
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
        builder.build_scoped(with_a_rig, |pool| work(&mut Crew::Threads(pool))).expect("a thread can be started")
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Alone(_) => 1,
            Self::Threads(pool) => pool.current_num_threads(),
        }
    }

    /// The result of each job, in order.
    pub fn map<J: Sync, T: Send>(&mut self, jobs: &[J], work: impl Fn(&mut Rig, &J) -> T + Sync) -> Vec<T> {
        let on_own_rig = |job| RIG.with_borrow_mut(|rig| work(rig.as_mut().expect("each thread has a rig"), job));
        match self {
            Self::Alone(rig) => jobs.iter().map(|job| work(rig, job)).collect(),
            Self::Threads(pool) => pool.install(|| jobs.par_iter().with_max_len(1).map(on_own_rig).collect()),
        }
    }
}
