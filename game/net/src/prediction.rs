//! A guest's own copy of the race. It runs ahead of the host's, and goes back to be corrected by each snapshot.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use hairpin_engine::clock::TICK;

use super::authority::SNAPSHOT_EVERY;
use super::messages::Snapshot;
use super::smoothing::Smoothing;
use hairpin_race::sim::race::{Car, Race, SavedRace, Standpoint};
use hairpin_race::sim::{Controls, PackedControls, Session, Setup};

/// It runs at most this many ticks past the last snapshot.
pub const HORIZON: u64 = 120;
/// Controls are sent again for this many ticks, at the least.
const REPEATED: u64 = 12;
/// The most corrections that are kept for the figures, which is about an hour's.
const MOST_CORRECTIONS: usize = 1 << 16;

struct Revision {
    number: u32,
    from_tick: u64,
    setup: Setup,
}

/// Whether a state that was saved under one setup can be restored under the other.
fn has_same_shape(one: &Setup, other: &Setup) -> bool {
    Arc::ptr_eq(&one.track, &other.track)
        && one.roster.iter().map(|car| &car.name).eq(other.roster.iter().map(|car| &car.name))
}

pub struct Prediction {
    session: Session,
    /// What is drawn.
    shown: Race,
    smoothing: Vec<Smoothing>,
    own_cars: Vec<usize>,
    /// From that of the last snapshot on.
    revisions: VecDeque<Revision>,
    applied: u32,
    /// The state at each tick that a snapshot may come for.
    history: BTreeMap<u64, SavedRace>,
    /// The controls of the own cars, by tick.
    controls: BTreeMap<u64, Vec<PackedControls>>,
    /// The tick of the last snapshot that was used.
    confirmed: u64,
    has_ai_taken_over: bool,
    lap_ends: BTreeMap<String, Vec<Option<f64>>>,
    /// How far each snapshot moved the first own car.
    pub corrections_m: Vec<f32>,
    /// The furthest that any car has been drawn from where its speed was taking it, in one tick.
    pub largest_jump_m: f32,
}

impl Prediction {
    pub fn new(setup: Setup, revision: u32, own_cars: Vec<usize>) -> Self {
        Self {
            session: Session::new(setup.clone()),
            shown: Race::without_bodies(setup.clone()),
            smoothing: vec![Smoothing::default(); setup.roster.len()],
            own_cars,
            revisions: [Revision { number: revision, from_tick: 0, setup }].into(),
            applied: revision,
            history: BTreeMap::new(),
            controls: BTreeMap::new(),
            confirmed: 0,
            has_ai_taken_over: false,
            lap_ends: BTreeMap::new(),
            corrections_m: Vec::new(),
            largest_jump_m: 0.0,
        }
    }

    pub fn shown(&self) -> &Race {
        &self.shown
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn own_cars(&self) -> &[usize] {
        &self.own_cars
    }

    pub fn tick(&self) -> u64 {
        self.session.race.tick()
    }

    /// The last tick that it may run to for now.
    pub fn limit(&self) -> u64 {
        self.confirmed + HORIZON
    }

    /// The revision that the race has, and how many more are kept.
    pub fn revision(&self) -> (u32, usize) {
        (self.applied, self.revisions.len() - 1)
    }

    pub fn newest_setup(&self) -> &Setup {
        self.revisions.back().map_or(self.session.race.setup(), |revision| &revision.setup)
    }

    pub fn edit(&mut self, from_tick: u64, setup: Setup) -> u32 {
        let number = self.revisions.back().map_or(0, |last| last.number.wrapping_add(1));
        self.revisions.push_back(Revision { number, from_tick, setup });
        number
    }

    pub fn set_lap_ends(&mut self, driver: String, times: Vec<Option<f64>>) {
        let has_driver = |name: &String| {
            self.revisions.iter().any(|revision| revision.setup.roster.iter().any(|entrant| entrant.name == *name))
        };
        self.lap_ends.insert(driver, times);
        self.lap_ends.retain(|name, _| has_driver(name));
    }

    /// What the AI would do with an own car now.
    pub fn autopilot(&mut self, player: usize) -> Option<Controls> {
        Some(self.session.ask_driver(*self.own_cars.get(player)?))
    }

    /// Runs one new tick. The host's AI drives for any player who has no controls.
    pub fn step(&mut self, players: &[Option<Controls>]) {
        let packed = (0..self.own_cars.len()).map(|player| PackedControls::of(players.get(player).copied().flatten()));
        self.controls.insert(self.tick(), packed.collect());
        self.controls = self.controls.split_off(&self.tick().saturating_sub(HORIZON));
        self.run_tick();
        self.smoothing.iter_mut().for_each(Smoothing::step);
        self.show();
    }

    /// The own players' controls from a while before `unsent` on, and the tick of the first.
    pub fn recent_controls(&self, unsent: u64) -> (u64, Vec<Vec<PackedControls>>) {
        // A slow frame sends many ticks at once, and the next must cover its loss.
        let wanted = (REPEATED + 2 * self.tick().saturating_sub(unsent + 3)).min(HORIZON / 2);
        let first = (0..self.tick()).rev().take(wanted as usize).take_while(|tick| self.controls.contains_key(tick));
        let first = first.last().unwrap_or(self.tick());
        let of_player = |player| self.controls.range(first..self.tick()).map(|(_, all)| all[player]).collect();
        (first, (0..self.own_cars.len()).map(of_player).collect())
    }

    fn apply(&mut self, index: usize) {
        let revision = &self.revisions[index];
        if std::mem::replace(&mut self.applied, revision.number) == revision.number {
            return;
        }
        if !has_same_shape(&revision.setup, self.session.race.setup()) {
            self.history.clear();
        }
        self.session.apply_fitted(revision.setup.clone());
        self.smoothing.resize(revision.setup.roster.len(), Smoothing::default());
    }

    fn run_tick(&mut self) {
        let tick = self.tick();
        if tick.is_multiple_of(SNAPSHOT_EVERY) {
            self.history.insert(tick, self.session.race.save());
        }
        self.apply(self.revisions.iter().rposition(|revision| revision.from_tick <= tick).unwrap_or(0));
        let race = &mut self.session.race;
        // Everybody else is taken to go on as they were.
        let mut controls: Vec<_> = race.cars().iter().map(|car| car.controls).collect();
        for (car, own) in self.own_cars.iter().zip(self.controls.get(&tick).into_iter().flatten()) {
            if let Some(own) = own.controls()
                && !self.has_ai_taken_over
                && race.end_time(*car).is_none()
            {
                controls[*car] = own;
            }
        }
        race.step_as(Standpoint::Prediction, &controls);
    }

    fn show(&mut self) {
        let race = &self.session.race;
        let (old, new) = (self.shown.setup(), race.setup());
        let is_edited = !has_same_shape(old, new)
            || old.roster != new.roster
            || old.settings != new.settings
            || old.extras != new.extras;
        if is_edited {
            self.shown.apply_without_bodies(new.clone());
        }
        self.shown.mirror(race, |car, pose| self.smoothing[car].drawn(pose));
        for car in self.shown.cars().iter().filter(|car| car.previous != car.state) {
            let (before, now) = (&car.previous.motion, &car.state.motion);
            let jump = now.pose.position.distance(before.pose.position + now.velocity * TICK);
            self.largest_jump_m = self.largest_jump_m.max(jump);
        }
    }

    /// Goes back to a snapshot's tick, takes it on, and runs forward again. Returns whether the race has jumped ahead.
    pub fn correct(&mut self, snapshot: &Snapshot) -> bool {
        let (summary, present) = (&snapshot.summary, self.tick());
        let Some(index) = self.revisions.iter().position(|revision| revision.number == snapshot.revision) else {
            return false;
        };
        let setup = &self.revisions[index].setup;
        // Building a road again is too slow to do for each snapshot, so those from before such an edit are passed over.
        let is_outdated = self.applied > snapshot.revision && !has_same_shape(setup, self.session.race.setup());
        if summary.tick <= self.confirmed || is_outdated || !summary.fits(setup.roster.len()) {
            return false;
        }
        let before: Vec<_> =
            self.session.race.cars().iter().map(|car| (car.state.motion.pose, car.last_reset)).collect();
        self.revisions.drain(..index);
        self.apply(0);
        if let Some(saved) = self.history.remove(&summary.tick) {
            self.session.race.roll_back(&saved);
        }
        self.history.clear();
        let official = |car: &Car| self.lap_ends.get(&car.entrant.name).map_or(&[][..], Vec::as_slice);
        self.session.race.correct(summary, official);
        self.confirmed = summary.tick;
        self.has_ai_taken_over = snapshot.has_ai_taken_over;
        while self.tick() < present {
            self.run_tick();
        }
        if self.tick() > present {
            self.smoothing.fill(Smoothing::default());
            self.show();
            return true;
        }
        for (index, (car, (pose, last_reset))) in self.session.race.cars().iter().zip(before).enumerate() {
            if car.last_reset != last_reset || car.is_retired() {
                self.smoothing[index] = Smoothing::default();
                continue;
            }
            self.smoothing[index].absorb(pose, car.state.motion.pose);
            let is_driven = self.own_cars.first() == Some(&index) && self.session.race.finish_time(index).is_none();
            if is_driven && self.session.race.has_started() && self.corrections_m.len() < MOST_CORRECTIONS {
                self.corrections_m.push(pose.position.distance(car.state.motion.pose.position));
            }
        }
        false
    }
}
