//! The items that are on the road: shots, drops and pulses. They move in the road's own terms, and have no bodies.

use glam::Vec3;
use hairpin_physics::clock::TICK;
use serde::{Deserialize, Serialize};

use super::{Car, RaceState};
use crate::sim::items::{Delivery, EffectKind, Item, ticks_in};
use crate::sim::track::{Place, Track, Way};

/// With more on the road, the oldest goes.
pub(super) const MOST_SHOTS: usize = 32;
/// A shot from a slower car flies as if from one at this speed.
const SLOWEST_LAUNCH_MPS: f32 = 25.0;
/// How fast a homing shot moves across the road.
const HOMING_MPS: f32 = 14.0;
/// A car that is higher above the road than this flies over a shot or a drop.
const OVERHEAD_M: f32 = 2.5;
/// A driver is warned of what will reach them within this time.
const WARNED_S: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub item: u8,
    /// The ids of the car that used it, and of the one that it homes on.
    pub owner: u32,
    pub target: Option<u32>,
    /// The way round that it is on, and its place in that way's terms.
    pub route: Option<u8>,
    pub distance: f32,
    pub lateral: f32,
    pub speed: f32,
    pub age_ticks: u16,
}

/// Something that is about to hurt a car.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub shot: Shot,
    pub in_s: f32,
}

impl Shot {
    pub(super) fn from(car: &Car, index: u8, item: &Item, track: &Track) -> Self {
        let place = track.road_of(&car.place).1;
        let clear_m = car.entrant.vehicle.chassis.length_m() / 2.0 + 1.0;
        let (ahead_m, speed) = match item.delivery {
            Delivery::Shot | Delivery::Homing => (clear_m, car.speed().max(SLOWEST_LAUNCH_MPS) + item.speed_mps),
            Delivery::Drop => (-clear_m - item.radius_m, 0.0),
            Delivery::Driver | Delivery::Pulse => (0.0, 0.0),
        };
        Self {
            item: index,
            owner: car.id,
            target: None,
            route: car.place.route_index().map(|route| route as u8),
            distance: place.distance + ahead_m,
            lateral: place.lateral,
            speed,
            age_ticks: 0,
        }
    }

    pub fn way<'a>(&self, track: &'a Track) -> Way<'a> {
        track.way(self.route.map(usize::from))
    }

    /// Where it is, in the track's terms.
    pub fn place(&self, track: &Track) -> Place {
        let way = self.way(track);
        way.on_track(&way.road.place_at(self.distance, self.lateral))
    }

    /// The point of the road that it is over, `later_s` from now.
    pub fn position(&self, track: &Track, later_s: f32) -> Vec3 {
        self.way(track).road.at(self.distance + self.speed * later_s).point(self.lateral)
    }

    pub fn age_s(&self) -> f32 {
        f32::from(self.age_ticks) * TICK
    }

    pub(super) fn is_spent(&self, item: &Item, track: &Track) -> bool {
        let has_left_the_road = self.route.is_none() && track.is_open && self.distance > track.built_length();
        self.age_ticks >= ticks_in(item.life_s) || has_left_the_road
    }

    /// How far a car is ahead of it, and to its right. `None` if the car is on another road.
    pub fn offset_of(&self, car: &Car, track: &Track) -> Option<(f32, f32)> {
        let way = self.way(track);
        let place = way.place(&car.place)?;
        Some((way.road.ahead(self.distance, place.distance), place.lateral - self.lateral))
    }

    fn is_in_line(item: &Item, car: &Car, aside_m: f32) -> bool {
        aside_m.abs() < item.radius_m + car.entrant.vehicle.chassis.width_m / 2.0
    }

    pub(super) fn touches(&self, item: &Item, car: &Car, track: &Track) -> bool {
        let reach_m = item.radius_m + car.entrant.vehicle.chassis.length_m() / 2.0;
        self.offset_of(car, track).is_some_and(|(ahead_m, aside_m)| {
            ahead_m.abs() < reach_m
                && Self::is_in_line(item, car, aside_m)
                && car.place.height - track.last_station(&car.place).lift < OVERHEAD_M
        })
    }

    /// Moves on by one tick, toward its target if it has one.
    pub(super) fn fly(&mut self, item: &Item, target: Option<&Car>, track: &Track) {
        self.age_ticks = self.age_ticks.saturating_add(1);
        if self.speed == 0.0 {
            return;
        }
        if let Some(target) = target {
            self.take_way(track.way(target.place.route_index()), track);
            self.speed = target.speed().max(SLOWEST_LAUNCH_MPS) + item.speed_mps;
            self.lateral += (target.place.lateral - self.lateral).clamp(-HOMING_MPS * TICK, HOMING_MPS * TICK);
        }
        let road = self.way(track).road;
        let station = road.at(self.distance + self.speed * TICK);
        self.distance = station.distance;
        self.lateral = self.lateral.min(station.reach[1]).max(-station.reach[0]);
    }

    /// Changes to another way round, if it is where the two share the road.
    fn take_way(&mut self, wanted: Way, track: &Track) {
        if self.way(track).route != wanted.route
            && let Some(place) = wanted.place(&self.place(track))
        {
            self.route = wanted.route.map(|route| route as u8);
            (self.distance, self.lateral) = (place.distance, place.lateral);
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        [self.distance, self.lateral, self.speed].iter().all(|number| number.abs() < 1e6)
    }
}

impl RaceState {
    pub fn shots(&self) -> &[Shot] {
        &self.extras.shots
    }

    /// Whether it has boxes, or its rules have given anyone an item.
    pub fn has_items(&self) -> bool {
        self.setup.extras.has_boxes() || self.cars.iter().any(|car| car.kit.item.is_some() || car.kit.uses.times > 0)
    }

    /// One of the race's items, by its index.
    pub fn item(&self, index: u8) -> Option<&Item> {
        self.setup.extras.items.get(usize::from(index)).map(|named| &named.item)
    }

    pub fn car_with_id(&self, id: u32) -> Option<&Car> {
        self.cars.iter().find(|car| car.id == id)
    }

    /// Whether a car's items may hurt another. Those of a team do not hurt each other.
    pub fn is_opponent(&self, owner: &Car, other: &Car) -> bool {
        let is_racing = !other.is_retired() && other.finish_time(self.setup.laps).is_none();
        is_racing && other.id != owner.id && (owner.standing.team == 0 || owner.standing.team != other.standing.team)
    }

    /// The shot or the pulse that will hurt a car soonest, if it goes on as it is. This is what the display warns of.
    pub fn threat_to(&self, car: &Car) -> Option<Threat> {
        let (track, warning_s) = (&self.setup.track, self.setup.extras.item_rules.warning_s);
        let threat = |shot: &Shot| {
            let item = self.item(shot.item).filter(|item| item.effects.hurt())?;
            let owner = self.car_with_id(shot.owner).filter(|owner| self.is_opponent(owner, car))?;
            let in_s = match item.delivery {
                Delivery::Driver | Delivery::Drop => return None,
                Delivery::Pulse => {
                    let apart_m = owner.state.motion.pose.position.distance(car.state.motion.pose.position);
                    Some(item.life_s - shot.age_s()).filter(|_| apart_m < 1.3 * item.radius_m)?
                }
                Delivery::Shot | Delivery::Homing => {
                    let (ahead_m, aside_m) = shot.offset_of(car, track)?;
                    // The margin keeps the warning up for a car that weaves in and out of its path.
                    let is_aimed = shot.target == Some(car.id) || Shot::is_in_line(item, car, 0.6 * aside_m);
                    let gap_m = ahead_m - car.entrant.vehicle.chassis.length_m() / 2.0 - item.radius_m;
                    Some(gap_m / (shot.speed - car.speed()).max(1.0)).filter(|_| is_aimed && ahead_m > 0.0)?
                }
            };
            let in_s = in_s.max(warning_s - shot.age_s());
            let will_be_there = item.delivery == Delivery::Pulse || shot.age_s() + in_s < item.life_s;
            (in_s < WARNED_S && will_be_there).then_some(Threat { shot: *shot, in_s })
        };
        let shield_s =
            car.kit.effects[EffectKind::Shield as usize].map_or(0.0, |shield| f32::from(shield.ticks) * TICK);
        let unshielded =
            self.shots().iter().filter_map(threat).filter(|threat| shield_s == 0.0 || threat.in_s > shield_s);
        unshielded.min_by(|a, b| a.in_s.total_cmp(&b.in_s))
    }
}
