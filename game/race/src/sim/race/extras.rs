//! The pickups and tornadoes of a running race.

use glam::Vec3;
use hairpin_physics::Motion;
use serde::{Deserialize, Serialize};

use super::{Event, RaceState};
use crate::sim::Setup;
use crate::sim::extras::{Pickup, Tornado};

/// What has become of the setup's [`Extras`](crate::sim::extras::Extras).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExtrasState {
    /// The indices of the pickups that have been taken.
    pub taken: Vec<u32>,
    tornadoes: Vec<Tornado>,
}

impl ExtrasState {
    pub(super) fn move_tornadoes(&mut self, setup: &Setup, seconds: f32) {
        self.tornadoes.clear();
        self.tornadoes.extend(setup.extras.tornadoes.at(&setup.track, setup.seed, seconds));
    }

    /// Keeps the same pickups taken when their list is edited.
    pub(super) fn follow_pickups(&mut self, old: &[Pickup], new: &[Pickup]) {
        // An edit to the road moves them all a little, and they are still the same ones.
        if old.iter().map(|pickup| pickup.from_lap).eq(new.iter().map(|pickup| pickup.from_lap)) {
            return;
        }
        let renumbered = |index: &u32| {
            let taken = old.get(*index as usize)?;
            new.iter().position(|pickup| pickup == taken).map(|index| index as u32)
        };
        self.taken = self.taken.iter().filter_map(renumbered).collect();
    }

    /// The acceleration that the tornadoes give a car.
    pub(super) fn wind(&self, setup: &Setup, car: &Motion) -> Vec3 {
        self.tornadoes.iter().map(|tornado| setup.extras.tornadoes.wind(tornado, car)).sum()
    }
}

impl RaceState {
    /// The pickups that are on the road now, with their indices.
    pub fn pickups(&self) -> impl Iterator<Item = (u32, &Pickup)> {
        let lap = self.players().map(|car| self.cars[car].progress.laps_done()).max().unwrap_or(0);
        let all = (0..).zip(&self.setup.extras.pickups);
        all.filter(move |(index, pickup)| pickup.from_lap <= lap && !self.extras.taken.contains(index))
    }

    /// Where the tornadoes are.
    pub fn tornadoes(&self) -> &[Tornado] {
        &self.extras.tornadoes
    }

    pub(super) fn take_pickups(&mut self) {
        if self.setup.extras.pickups.is_empty() {
            return;
        }
        let reached = self.pickups().find_map(|(index, pickup)| {
            let mut racing = self.players().filter(|car| self.end_time(*car).is_none());
            let car = racing.find(|car| pickup.is_reached_from(&self.cars[*car].place, &self.setup.track))?;
            Some((index, car))
        });
        if let Some((index, car)) = reached {
            self.extras.taken.push(index);
            self.events.push(Event::Pickup { car });
        }
    }
}
