//! A race: cars on a track, advanced by a fixed step that takes one `Controls` for each.

mod car;
mod colliders;
mod edits;
mod events;
mod extras;
mod holding;
mod items;
mod kit;
mod marks;
mod physics;
mod progress;
mod props;
mod put_back;
mod recovery;
mod remote;
mod rules;
mod rulings;
mod saved;
mod shots;
mod snapshot;
mod state;

pub use car::{Car, CarStatus, Tally};
pub use events::{Event, ResetCause};
use hairpin_physics::World;
pub use kit::{Count, Kit, Timed};
use physics::Physics;
pub use progress::LapProgress;
pub use props::LooseProp;
pub use remote::Summary;
pub use rules::is_wall_hit;
pub use rulings::{Aim, MOST_TEAMS, Ruling, Standing};
pub use saved::SavedRace;
pub(crate) use saved::is_permutation;
pub use saved::{RestoreError, SavedCar};
pub use shots::{Shot, Threat};
pub use state::RaceState;
pub use state::{COUNTDOWN_S, tick_at, time_of};

use super::{Controls, Setup};

/// Whose copy of a race is being stepped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standpoint {
    Authority,
    /// It puts no car back and announces no lap, since a correction could not take those back.
    Prediction,
}

/// A race's state, and the physics that moves it.
pub struct Race {
    state: RaceState,
    physics: Physics,
    /// The highest id that a car has had.
    last_car_id: u32,
}

impl std::ops::Deref for Race {
    type Target = RaceState;

    fn deref(&self) -> &RaceState {
        &self.state
    }
}

impl Race {
    /// A race on the grid, at the start of the countdown.
    pub fn new(setup: Setup) -> Self {
        let mut race = Self::without_bodies(setup);
        race.physics.add_props(&race.state);
        race.physics.add_grid(&mut race.state);
        race
    }

    /// A race that is posed from outside and never stepped. Its world holds only the track, for the cameras.
    pub fn without_bodies(setup: Setup) -> Self {
        let mut physics = Physics::default();
        physics.match_track(&setup.track);
        Self { last_car_id: setup.roster.len() as u32, state: RaceState::on_grid(setup), physics }
    }

    /// For posing a race that was made [without bodies](Self::without_bodies).
    pub(crate) fn state_mut(&mut self) -> &mut RaceState {
        &mut self.state
    }

    /// Advances by one tick. `controls` has one value for each car, in order; a car without one coasts.
    pub fn step(&mut self, controls: &[Controls]) {
        self.step_as(Standpoint::Authority, controls);
    }

    /// The one tick, for the race that counts and for a copy that runs ahead of it.
    pub fn step_as(&mut self, standpoint: Standpoint, controls: &[Controls]) {
        let is_authority = standpoint == Standpoint::Authority;
        self.state.begin_tick();
        let was_counting_down = !self.has_started();
        self.physics.step(&mut self.state, controls);
        self.state.tick += 1;
        self.state.count_wall_hits();
        if was_counting_down {
            return;
        }
        for index in 0..self.state.cars.len() {
            self.state.cars[index].status.kit.age();
            self.refit(index);
            if self.state.cars[index].is_retired() {
                self.park(index);
                continue;
            }
            match self.state.check_recovery(index) {
                Some(cause) if is_authority => self.recover(index, cause),
                _ => self.state.time_car(index),
            }
            if is_authority {
                self.state.announce_laps(index);
            }
        }
        self.state.take_pickups();
        self.state.work_items();
        self.state.rank();
    }

    /// Call before casting rays that the coming tick depends on.
    pub(super) fn refresh_scene(&mut self) {
        self.physics.refresh_scene();
    }

    /// For ray casts.
    pub fn world(&self) -> &World {
        &self.physics.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.physics.world
    }

    /// The gates that are solid now.
    pub(crate) fn shut_gates(&self) -> impl Iterator<Item = usize> {
        self.physics.colliders.shut_gates()
    }

    /// A car's mass, as PhysX has it.
    pub fn mass_kg(&self, car: usize) -> f32 {
        self.physics.mass_kg(car)
    }
}
