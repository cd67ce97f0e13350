//! Taking a moving body's state, and going back to it.

use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

use super::{BodyId, World};
use crate::Motion;
use crate::scene::Scene;
use crate::vehicle::SavedVehicle;

/// All that a prop or a vehicle carries from one step to the next. Its shape and its tuning are no part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedBody {
    motion: Motion,
    /// How much longer it stays awake if it lies still. `None` if it is asleep.
    awake_s: Option<f32>,
    vehicle: Option<SavedVehicle>,
}

impl SavedBody {
    /// The same springs, wheels and gears, in another place or at another speed.
    #[doc(hidden)]
    pub fn moving_as(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }
}

impl World {
    /// The state of a prop or a vehicle.
    pub fn save_body(&self, id: BodyId) -> Option<SavedBody> {
        let actor = self.moving_actor(id)?;
        let vehicle = self.bodies[id].vehicle.as_ref();
        Some(SavedBody {
            motion: vehicle.map_or_else(|| actor.motion(), |vehicle| vehicle.state.motion),
            awake_s: actor.awake_s(),
            vehicle: vehicle.map(|vehicle| vehicle.save(&self.roads)),
        })
    }

    /// Gives a prop or a vehicle a saved state, which may come from another world. A vehicle keeps its tuning.
    /// Numbers that the physics cannot take are brought into range.
    ///
    /// PhysX also remembers who touched whom. Call [`rebuild_scene`](Self::rebuild_scene) next if the same state
    /// must lead to the same future, bit for bit.
    pub fn restore_body(&mut self, id: BodyId, saved: &SavedBody) {
        let Some(body) = self.bodies.get_mut(id).filter(|body| body.actor.is_dynamic()) else { return };
        body.actor.restore(saved.motion, saved.awake_s);
        match (&mut body.vehicle, &saved.vehicle) {
            (Some(vehicle), Some(state)) => vehicle.restore(body.actor.motion(), state, &self.roads),
            (Some(vehicle), None) => vehicle.reset(body.actor.motion()),
            (None, _) => self.forget_clearances(),
        }
    }

    /// Moves every body into a new PhysX scene: those in `order` first, and then the rest.
    ///
    /// A scene caches contacts, and solves them in an order that follows from everything that has happened in it.
    /// None of that can be read or set, so only a new scene is sure to behave the same each time.
    pub fn rebuild_scene(&mut self, order: impl IntoIterator<Item = BodyId>) {
        self.forget_clearances();
        for body in self.bodies.values_mut() {
            body.actor.rejoin();
            // SAFETY: every body is in this scene, which is at rest.
            unsafe { body.actor.leave(self.scene.as_ptr()) };
        }
        self.scene = Scene::new();
        self.contacts.clear();
        self.vehicles.clear();

        let rest: Vec<_> = self.bodies.keys().collect();
        let mut entered = SecondaryMap::with_capacity(self.bodies.capacity());
        for id in order.into_iter().chain(rest) {
            let Some(body) = self.bodies.get_mut(id) else { continue };
            if entered.insert(id, ()).is_some() {
                continue;
            }
            // SAFETY: every body is released before the scene.
            unsafe { body.actor.enter(self.scene.as_ptr(), id) };
            if body.vehicle.is_some() {
                self.vehicles.push(id);
            }
        }
    }
}
