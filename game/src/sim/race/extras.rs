//! The pickups and tornadoes of a running race.

use super::{Event, Race};
use crate::sim::extras::{Pickup, Whirl};

impl Race {
    /// The pickups that are on the road now, with their indices.
    pub fn pickups(&self) -> impl Iterator<Item = (u32, &Pickup)> {
        let lap = self.players().map(|car| self.cars[car].progress.laps_done()).max().unwrap_or(0);
        (0..)
            .zip(&self.setup.extras.pickups)
            .filter(move |(index, pickup)| pickup.from_lap <= lap && !self.taken.contains(index))
    }

    /// Where the tornadoes are.
    pub fn whirls(&self) -> &[Whirl] {
        &self.whirls
    }

    pub(super) fn move_whirls(&mut self) {
        let (seconds, setup) = (self.time() as f32, &self.setup);
        self.whirls.clear();
        self.whirls.extend(setup.extras.tornadoes.at(&setup.track, setup.seed, seconds));
    }

    pub(super) fn take_pickups(&mut self) {
        if self.setup.extras.pickups.is_empty() {
            return;
        }
        let reached = self.pickups().find_map(|(index, pickup)| {
            let mut racing = self.players().filter(|car| self.finish_time(*car).is_none());
            let car = racing.find(|car| pickup.is_reached_from(&self.cars[*car].place, &self.setup.track))?;
            Some((index, car))
        });
        if let Some((index, car)) = reached {
            self.taken.push(index);
            self.events.push(Event::Pickup { car });
        }
    }
}
