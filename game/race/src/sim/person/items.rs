//! What a person sees of the items, and what they do about it.

use super::sight::Sight;
use crate::sim::extras::PickupKind;
use crate::sim::items::{Delivery, EffectKind};
use crate::sim::race::{Car, RaceState};
use crate::sim::track::{Place, Way};

/// They go for a box that they would reach within this time.
const NOTICED_S: f32 = 1.8;
/// They use whatever they have after this long, since another box is coming.
const PATIENCE_S: f32 = 6.0;

/// What the item in hand is good for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Speed,
    Defence,
    /// It has a chance of hurting someone if it is used now.
    Attack {
        has_chance: bool,
    },
}

#[derive(Clone, Copy, Default)]
pub struct ItemSight {
    held: Option<(Purpose, f32)>,
    /// The seconds until the display's warning comes true.
    pub threat_s: Option<f32>,
    /// The lateral offset that is worth being at: a box's, or that of the car that they want to shoot.
    pub lure: Option<f32>,
    /// That of a straight shot that is coming.
    pub danger: Option<f32>,
}

impl ItemSight {
    pub fn of(race: &RaceState, car: &Car, way: Way, place: &Place) -> Self {
        if race.setup().extras.items.is_empty() {
            return Self::default();
        }
        let threat = race.threat_to(car);
        let straight = threat.filter(|threat| threat.shot.target.is_none() && threat.shot.speed > 0.0);
        let warned =
            Self { threat_s: threat.map(|it| it.in_s), danger: straight.map(|it| it.shot.lateral), ..Self::default() };
        let Some(item) = car.kit.item.and_then(|index| race.item(index)) else {
            let is_coming = |ahead_m: f32| (0.0..car.speed() * NOTICED_S).contains(&ahead_m);
            let boxes = race.pickups().map(|(_, pickup)| pickup).filter(|pickup| pickup.kind == PickupKind::Box);
            let lanes = boxes.filter(|it| it.ahead_on(way, place).is_some_and(is_coming)).map(|it| it.lateral_m);
            let aside = |lateral: &f32| (lateral - place.lateral).abs();
            return Self { lure: lanes.min_by(|a, b| aside(a).total_cmp(&aside(b))), ..warned };
        };
        let next = race.next_opponent(car).filter(|(ahead_m, _)| *ahead_m < 2.5 * item.speed_mps);
        let in_range = next.filter(|(ahead_m, _)| *ahead_m < 1.2 * item.speed_mps && item.delivery == Delivery::Shot);
        let gaps = race.cars().iter().filter(|other| race.is_opponent(car, other));
        let mut gaps = gaps.map(|other| race.setup().track.between(&car.place, &other.place));
        let attack = |has_chance| Purpose::Attack { has_chance };
        let purpose = match item.delivery {
            Delivery::Driver if item.effects.has(EffectKind::Boost) => Purpose::Speed,
            Delivery::Driver => Purpose::Defence,
            Delivery::Shot => attack(in_range.is_some_and(|(_, it)| (it.place.lateral - place.lateral).abs() < 2.0)),
            Delivery::Homing => attack(next.is_some()),
            Delivery::Drop => attack(gaps.any(|gap_m| (-60.0..-15.0).contains(&gap_m))),
            Delivery::Pulse => attack(gaps.any(|gap_m| gap_m.abs() < 0.7 * item.radius_m)),
        };
        Self { held: Some((purpose, car.kit.held_s())), lure: in_range.map(|(_, it)| it.place.lateral), ..warned }
    }
}

/// `has_open_road` says that nothing in sight calls for slowing.
pub fn wants_to_use(now: &Sight, has_open_road: bool) -> bool {
    let Some((purpose, held_s)) = now.items.held else { return false };
    match purpose {
        Purpose::Speed => has_open_road,
        _ if held_s > PATIENCE_S => true,
        Purpose::Defence => now.items.threat_s.is_some(),
        Purpose::Attack { has_chance } => has_chance,
    }
}
