//! A race together with the AI that drives in it. The game, `pitwall` and the tests all step one of these.

use super::ai::Drivers;
use super::race::Race;
use super::{Controls, Report, Role, Setup};

/// A race is given up once an average speed this low would have finished it, and a minute more.
const HOPELESS_MPS: f32 = 4.0;

pub struct Session {
    pub race: Race,
    pub drivers: Drivers,
    controls: Vec<Controls>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let race = Race::new(setup);
        Self { drivers: Drivers::new(&race), race, controls: Vec::new() }
    }

    /// Advances by one tick. `seats` has each player's controls; the AI drives for any that are missing or finished.
    pub fn step(&mut self, seats: &[Controls]) {
        self.drivers.look_around(&self.race);
        self.controls.clear();
        for (index, car) in self.race.cars().iter().enumerate() {
            let person = match car.entrant.role {
                Role::Player(seat) if self.race.finish_time(index).is_none() => seats.get(seat).copied(),
                _ => None,
            };
            self.controls.push(person.unwrap_or_else(|| self.drivers.drive(&self.race, index)));
        }
        self.race.step(&self.controls);
    }

    /// Takes on a new setup between two ticks.
    pub fn apply(&mut self, setup: Setup) {
        self.race.apply(setup);
        self.drivers.match_race(&self.race);
    }

    /// Stands a car on the road nearest `position`, ready to drive, with the countdown behind it.
    pub(crate) fn drive_from(&mut self, car: usize, position: glam::Vec3) {
        while !self.race.has_started() {
            self.step(&[]);
        }
        self.race.relocate(car, position, self.race.setup().settings.recovery.rolling_start_mps);
    }

    /// Whether every car has finished, or the race has run far too long.
    pub fn is_done(&self) -> bool {
        let setup = self.race.setup();
        self.race.is_over() || self.race.time() as f32 > 60.0 + setup.laps as f32 * setup.track.length / HOPELESS_MPS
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
        Report::of(self)
    }
}
