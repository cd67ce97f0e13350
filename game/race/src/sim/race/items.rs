//! Finding items, using them, and being hit by them.

use std::sync::Arc;

use hairpin_physics::clock::TICK_RATE;

use super::shots::{MOST_SHOTS, Shot};
use super::{Car, Event, Race, RaceState};
use crate::sim::digest_of;
use crate::sim::items::{Delivery, Effect, EffectKind, Item, ticks_in};

/// A car is safe from this far before a jump, since a knock there would drop it into the pit.
const RUN_UP_M: f32 = 90.0;

/// Stands for the item, in a hit that was the rules' own.
const NO_ITEM: u8 = u8::MAX;

/// What came of trying to hurt a car.
#[derive(Clone, Copy, PartialEq)]
enum Defence {
    None,
    /// It passes through.
    Safe,
    Blocked,
}

impl RaceState {
    /// What a box holds for a car. It follows from the seed, the box, the car and the second, so a guest can predict it.
    pub(super) fn roll_item(&self, car: &Car, pickup: u32) -> Option<u8> {
        let extras = &self.setup.extras;
        let furthest = self.cars_on_road().map(|car| car.progress.laps()).fold(f64::MIN, f64::max);
        let gap_m = (furthest - car.progress.laps()) as f32 * self.setup.track.lap_length;
        let is_calm = self.time() < extras.item_rules.calm_s.into();
        let weight = |item: &Item| if is_calm && item.effects.hurt() { 0.0 } else { item.odds.at(gap_m) };
        let weights = extras.items.iter().map(|named| weight(&named.item));
        let dice = digest_of(&(self.setup.seed, pickup, car.id, self.tick / u64::from(TICK_RATE)));
        let mut left = weights.clone().sum::<f32>() * (dice >> 40) as f32 / (1 << 24) as f32;
        let is_reached = |weight: f32| {
            left -= weight;
            left < 0.0
        };
        weights.into_iter().position(is_reached).map(|index| index as u8)
    }

    fn defence(&self, car: &Car, can_be_parried: bool) -> Defence {
        let (road, place) = self.setup.track.road_of(&car.place);
        let mut pits = road.jumps.iter().filter(|jump| jump.gap > 0.0);
        let is_jumping = pits.any(|jump| (-RUN_UP_M..jump.gap).contains(&road.ahead(jump.lip, place.distance)));
        let is_jumping =
            is_jumping || road.twisted_within(place.distance, 0.0..RUN_UP_M).is_some_and(|it| it.needs_speed);
        let is_parrying = (1..=ticks_in(self.setup.extras.item_rules.parry_s)).contains(&car.kit.air_brake_ticks);
        if car.kit.has(EffectKind::Shield) || (can_be_parried && is_parrying) {
            Defence::Blocked
        } else if car.kit.safe_ticks > 0 || is_jumping {
            Defence::Safe
        } else {
            Defence::None
        }
    }

    /// Starts an effect of the rules'. One that hurts is kept off as an item's would be.
    pub(super) fn affect(&mut self, index: usize, effect: Effect) {
        let hits = self.cars[index].kit.hits;
        // A knock and a slip on one tick are one hit.
        let is_same_hit = hits.times > 0 && hits.item == NO_ITEM && hits.ticks_ago == 0;
        if effect.kind.hurts() && !is_same_hit {
            if self.defence(&self.cars[index], false) != Defence::None {
                return;
            }
            self.cars[index].status.kit.hits.add(NO_ITEM);
            self.events.push(Event::ItemHit { car: index, item: NO_ITEM, by: None });
        }
        self.cars[index].status.kit.start(effect, self.setup.extras.item_rules.safe_s);
    }

    /// An item reaches a car. Returns whether that used the item up.
    fn strike(&mut self, index: usize, shot: &Shot, item: &Item) -> bool {
        let hurts = item.effects.hurt();
        let can_be_parried = item.delivery != Delivery::Drop;
        let defence = if hurts { self.defence(&self.cars[index], can_be_parried) } else { Defence::None };
        let by = self.cars.iter().position(|car| car.id == shot.owner);
        let kit = &mut self.cars[index].status.kit;
        match defence {
            Defence::Safe => return shot.target == Some(self.cars[index].id),
            Defence::Blocked => {
                kit.blocks.add(shot.item);
                self.events.push(Event::ItemBlocked { car: index });
            }
            Defence::None => {
                item.effects.each().for_each(|effect| kit.start(effect, self.setup.extras.item_rules.safe_s));
                kit.hits.add(shot.item);
                self.events.push(Event::ItemHit { car: index, item: shot.item, by });
            }
        }
        true
    }

    /// The opponent that is next ahead of a car on the road.
    pub fn next_opponent(&self, car: &Car) -> Option<(f32, &Car)> {
        let others = self.cars.iter().filter(|other| self.is_opponent(car, other));
        let placed = others.map(|other| (self.setup.track.between(&car.place, &other.place), other));
        placed.filter(|(ahead_m, _)| *ahead_m > 0.0).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn use_item(&mut self, index: usize, held: u8, item: &Item) {
        let kit = &mut self.cars[index].status.kit;
        kit.hold(None);
        kit.uses.add(held);
        self.events.push(Event::ItemUsed { car: index, item: held });
        if item.delivery == Delivery::Driver {
            return item.effects.each().for_each(|effect| kit.start(effect, 0.0));
        }
        let car = &self.cars[index];
        let target = self.next_opponent(car).filter(|_| item.delivery == Delivery::Homing).map(|(_, other)| other.id);
        let shot = Shot { target, ..Shot::from(car, held, item, &self.setup.track) };
        if self.extras.shots.len() >= MOST_SHOTS {
            self.extras.shots.remove(0);
        }
        self.extras.shots.push(shot);
    }

    /// Whether a shot may reach a car. Whatever does no harm is anyone's but its owner's.
    fn can_reach(&self, shot: &Shot, item: &Item, car: &Car) -> bool {
        match self.car_with_id(shot.owner) {
            Some(owner) if item.effects.hurt() => self.is_opponent(owner, car),
            _ => !car.is_retired() && car.id != shot.owner,
        }
    }

    /// A pulse reaches every car round its owner. Returns where it went off.
    fn set_off(&mut self, shot: &Shot, item: &Item) -> Option<glam::Vec3> {
        let middle = self.car_with_id(shot.owner)?.state.motion.pose.position;
        for index in 0..self.cars.len() {
            let car = &self.cars[index];
            if car.state.motion.pose.position.distance(middle) < item.radius_m && self.can_reach(shot, item, car) {
                self.strike(index, shot, item);
            }
        }
        Some(middle)
    }

    /// Moves a shot or a drop on, and lets it reach a car. Returns whether it is still there.
    fn move_shot(&mut self, shot: &mut Shot, item: &Item) -> bool {
        let track = &self.setup.track;
        let target = shot.target.and_then(|id| self.car_with_id(id)).filter(|car| !car.is_retired());
        let before = shot.distance;
        shot.fly(item, target, track);
        let touched =
            self.cars.iter().position(|car| shot.touches(item, car, track) && self.can_reach(shot, item, car));
        let is_spent = shot.is_spent(item, track);
        match touched {
            // It waits on the car's tail until the driver has had their warning.
            Some(_) if shot.age_s() < self.setup.extras.item_rules.warning_s => shot.distance = before,
            Some(index) if self.strike(index, shot, item) => return false,
            _ => {}
        }
        !is_spent
    }

    fn move_shots(&mut self) {
        let extras = Arc::clone(&self.setup.extras);
        let (mut shots, mut pulses) = (std::mem::take(&mut self.extras.shots), Vec::new());
        shots.retain_mut(|shot| {
            let Some(named) = extras.items.get(usize::from(shot.item)) else { return false };
            if named.item.delivery != Delivery::Pulse {
                return self.move_shot(shot, &named.item);
            }
            shot.age_ticks = shot.age_ticks.saturating_add(1);
            let is_due = shot.age_s() >= named.item.life_s.max(extras.item_rules.warning_s);
            if is_due {
                pulses.extend(self.set_off(shot, &named.item).map(|middle| (middle, named.item.radius_m)));
            }
            !is_due
        });
        // A pulse also clears the road round it.
        for (middle, radius_m) in pulses {
            let is_pulse = |shot: &Shot| self.item(shot.item).is_some_and(|item| item.delivery == Delivery::Pulse);
            shots.retain(|shot| is_pulse(shot) || shot.position(&self.setup.track, 0.0).distance(middle) > radius_m);
        }
        self.extras.shots = shots;
    }

    /// One tick of everything to do with items.
    pub(super) fn work_items(&mut self) {
        if self.setup.extras.items.is_empty() {
            return;
        }
        for index in 0..self.cars.len() {
            let status = &mut self.cars[index].status;
            let (controls, kit) = (status.controls, &mut status.kit);
            kit.air_brake_ticks = if controls.air_brake { kit.air_brake_ticks.saturating_add(1) } else { 0 };
            let is_press = !std::mem::replace(&mut kit.was_pressed, controls.item) && controls.item;
            if let Some(held) = kit.item.filter(|_| is_press)
                && self.end_time(index).is_none()
                && let Some(item) = self.item(held).cloned()
            {
                self.use_item(index, held, &item);
            }
        }
        if !self.extras.shots.is_empty() {
            self.move_shots();
        }
    }

    /// Keeps each item that is held or on the road the same one, when the list of them is edited.
    pub(super) fn follow_items(&mut self, old: &crate::sim::extras::Extras) {
        let new = &self.setup.extras;
        let renumbered = |index: u8| new.index_of_item(&old.items.get(usize::from(index))?.id);
        for car in &mut self.cars {
            car.status.kit.item = car.kit.item.and_then(renumbered);
        }
        self.extras.shots.retain_mut(|shot| renumbered(shot.item).map(|index| shot.item = index).is_some());
    }
}

impl Race {
    /// Gives a car's body the vehicle that its tweaks make of the setup's, unless it has that.
    pub(super) fn refit(&mut self, index: usize) {
        let car = &mut self.state.cars[index];
        let wanted = car.status.kit.tweaks.iter().map(|(tweak, _)| tweak);
        if wanted.clone().eq(&car.fitted_tweaks) {
            return;
        }
        car.fitted_tweaks = wanted.copied().collect();
        let usual = &self.state.setup.roster[index].vehicle;
        car.entrant.vehicle =
            if car.fitted_tweaks.is_empty() { Arc::clone(usual) } else { usual.tweaked(&car.fitted_tweaks).into() };
        self.physics.retune(self.physics.cars[index], &car.entrant.vehicle);
    }
}
