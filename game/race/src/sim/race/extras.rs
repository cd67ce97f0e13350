//! The pickups, shots and tornadoes of a running race.

use glam::Vec3;
use hairpin_physics::Motion;
use serde::{Deserialize, Serialize};

use super::{Car, Event, RaceState, Shot};
use crate::sim::Setup;
use crate::sim::extras::{Pickup, PickupKind, Tornado};
use crate::sim::items::ticks_in;

/// What has become of the setup's [`Extras`](crate::sim::extras::Extras).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExtrasState {
    /// The index of each pickup that has been taken, and the ticks until it comes back, if it does.
    pub(crate) taken: Vec<(u32, Option<u16>)>,
    pub(crate) shots: Vec<Shot>,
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
        let sort = |pickup: &Pickup| (pickup.kind, pickup.from_lap);
        if old.iter().map(sort).eq(new.iter().map(sort)) {
            return;
        }
        let renumbered = |&(index, ticks): &(u32, Option<u16>)| {
            let taken = old.get(index as usize)?;
            new.iter().position(|pickup| pickup == taken).map(|index| (index as u32, ticks))
        };
        self.taken = self.taken.iter().filter_map(renumbered).collect();
    }

    fn is_taken(&self, pickup: u32) -> bool {
        self.taken.iter().any(|(index, _)| *index == pickup)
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
        all.filter(move |(index, pickup)| pickup.from_lap <= lap && !self.extras.is_taken(*index))
    }

    /// Where the tornadoes are.
    pub fn tornadoes(&self) -> &[Tornado] {
        &self.extras.tornadoes
    }

    /// A box is left for someone else by a driver who has an item.
    fn wants(car: &Car, kind: PickupKind) -> bool {
        match kind {
            PickupKind::Wrench => car.entrant.role.is_player(),
            PickupKind::Box => car.kit.item.is_none(),
        }
    }

    fn take_pickup(&mut self, index: usize) {
        let (car, track) = (&self.cars[index], &self.setup.track);
        let is_reached = |pickup: &Pickup| pickup.is_reached_from(&car.place, track) && Self::wants(car, pickup.kind);
        // Nearly always there is none, which is quicker to find out than which of them are on the road.
        if !self.setup.extras.pickups.iter().any(is_reached) || self.end_time(index).is_some() {
            return;
        }
        let Some((pickup, &Pickup { kind, .. })) = self.pickups().find(|(_, pickup)| is_reached(pickup)) else {
            return;
        };
        let mut returns_in = None;
        if kind == PickupKind::Box {
            let item = self.roll_item(car, pickup);
            self.cars[index].status.kit.hold(item);
            returns_in = Some(ticks_in(self.setup.extras.item_rules.box_return_s));
        }
        self.extras.taken.push((pickup, returns_in));
        self.events.push(Event::Pickup { car: index, kind });
    }

    pub(super) fn take_pickups(&mut self) {
        if self.setup.extras.pickups.is_empty() {
            return;
        }
        self.extras.taken.retain_mut(|(_, returns_in)| {
            *returns_in = returns_in.map(|ticks| ticks.saturating_sub(1));
            *returns_in != Some(0)
        });
        // The cars take turns. None covers a pickup's length in two ticks.
        for index in (self.tick as usize % 2..self.cars.len()).step_by(2) {
            self.take_pickup(index);
        }
    }
}
