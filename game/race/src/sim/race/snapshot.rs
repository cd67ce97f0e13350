//! One car at one tick. Saved states and the network are made from this, and a replay's poses from the same fields.

use hairpin_physics::SavedBody;
use serde::{Deserialize, Serialize};

use super::{CarStatus, Race};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct CarSnapshot {
    pub body: SavedBody,
    pub status: CarStatus,
}

impl Race {
    pub(super) fn snapshot_of(&self, car: usize) -> CarSnapshot {
        CarSnapshot {
            body: self.physics.world.save_body(self.physics.cars[car]).expect("every car has a body"),
            status: self.state.cars[car].status.clone(),
        }
    }

    pub(super) fn take_snapshot(&mut self, index: usize, snapshot: &CarSnapshot) {
        let car = &mut self.state.cars[index];
        self.physics.restore_car(index, car, &snapshot.body);
        car.status.clone_from(&snapshot.status);
    }
}
