//! A race together with the AI that drives in it. The game, `pitwall` and the tests all step one of these.

use super::ai::Drivers;
use super::race::{Race, SavedCar};
use super::{Controls, Report, RestoreError, Role, SavedSession, Setup, digest_of};

/// A race is given up once an average speed this low would have finished it, and a minute more.
const HOPELESS_MPS: f32 = 4.0;

/// It runs no scripts, whether a mode's or the track's. `ModeSession::plain` makes a session that does.
pub struct Session {
    pub race: Race,
    pub drivers: Drivers,
    /// Filled afresh on each tick, and kept only for its memory.
    controls: Vec<Controls>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let race = Race::new(setup);
        Self { drivers: Drivers::new(&race), race, controls: Vec::new() }
    }

    /// Advances by one tick. `seats` has each player's controls; the AI drives for any that are missing or finished.
    pub fn step(&mut self, seats: &[Controls]) {
        self.step_without(seats, 0);
    }

    /// The same, and the AI also drives for each seat whose bit is set in `away`.
    pub fn step_without(&mut self, seats: &[Controls], away: u32) {
        let is_away = |seat: usize| away.unbounded_shr(seat as u32) & 1 == 1;
        self.race.refresh_scene();
        self.drivers.look_around(&self.race);
        self.drivers.set_cautions(&self.race);
        self.controls.clear();
        for (index, car) in self.race.cars().iter().enumerate() {
            let person = match car.entrant.role {
                _ if car.is_retired() => Some(Controls::default()),
                Role::Player(seat) if self.race.finish_time(index).is_none() && !is_away(seat) => {
                    seats.get(seat).copied()
                }
                _ => None,
            };
            match person {
                Some(controls) => {
                    self.drivers.watch_person(&self.race, index, controls);
                    self.controls.push(controls);
                }
                None => self.controls.push(self.drivers.drive(&self.race, index)),
            }
        }
        self.race.step(&self.controls);
    }

    /// What the AI would do with one car on the coming tick, in a race that is stepped from outside.
    pub fn ask_driver(&mut self, car: usize) -> Controls {
        self.race.refresh_scene();
        self.drivers.look_around(&self.race);
        self.drivers.drive(&self.race, car)
    }

    /// Takes on a new setup between two ticks. Whatever is equal to what the race has is left alone.
    pub fn apply(&mut self, setup: Setup) {
        self.race.apply(setup);
        self.drivers.match_race(&self.race);
    }

    /// As [`apply`](Self::apply), for a setup that the race which is being followed or run again has fitted already.
    pub fn apply_fitted(&mut self, setup: Setup) {
        self.race.apply_fitted(setup);
        self.drivers.match_race(&self.race);
    }

    /// Everything that the next tick depends on, but for the setup.
    pub fn save(&self) -> SavedSession {
        let Self { race, drivers, controls: _ } = self;
        SavedSession { race: race.save(), drivers: drivers.save() }
    }

    /// Goes back to a state that this session saved, or another with the same track and as many cars.
    ///
    /// The setup stays, so the race goes on with the present tuning. One state and one setup lead to the same future
    /// each time, bit for bit. That future is very near the first one, but PhysX's contact caches are not kept.
    pub fn restore(&mut self, saved: &SavedSession) -> Result<(), RestoreError> {
        saved.check(&self.race.setup().track, self.race.cars().len())?;
        self.race.restore(&saved.race);
        self.drivers.restore(&saved.drivers);
        Ok(())
    }

    /// The state of the car with this index, without its driver's.
    pub fn save_car(&self, car: usize) -> SavedCar {
        self.race.save_car(car)
    }

    /// Gives one car a state that was saved on this track, and leaves the rest of the race as it is.
    pub fn restore_car(&mut self, car: usize, saved: &SavedCar) -> Result<(), RestoreError> {
        self.race.restore_car(car, saved)
    }

    /// A hash of all that [`save`](Self::save) returns.  It may change with each release.
    pub fn digest(&self) -> u64 {
        digest_of(&self.save())
    }

    /// Stands a car on the road nearest `position`, ready to drive, with the countdown behind it.
    pub fn drive_from(&mut self, car: usize, position: glam::Vec3) {
        while !self.race.has_started() {
            self.step(&[]);
        }
        self.race.relocate(car, position, self.race.setup().settings.recovery.rolling_start_mps);
    }

    /// Whether every car has finished, or the race has run far too long.
    pub fn is_done(&self) -> bool {
        let setup = self.race.setup();
        self.race.is_over()
            || self.race.time() as f32 > 60.0 + setup.laps as f32 * setup.track.lap_length / HOPELESS_MPS
    }

    /// Lets the AI drive every car to the end, calling `watch` after each tick.
    pub fn run(&mut self, mut watch: impl FnMut(&Self)) -> Report {
        while !self.is_done() {
            self.step(&[]);
            watch(self);
        }
        self.report()
    }

    pub fn report(&self) -> Report {
        Report::of(&self.race, &self.drivers)
    }
}
