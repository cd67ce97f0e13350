//! Makes a hit cost speed, not control.

use glam::Vec3;
use hairpin_physics::clock::TICK;
use hairpin_physics::{Contact, Motion};
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;
use serde::{Deserialize, Serialize};

use crate::sim::walls::WallSpec;

tunable! {
    /// How much a hit on a wall, a prop or a car may upset a car.
    pub struct Crashes {
        /// The fastest that a hit may set it turning.
        max_yaw_radps: f32 = 2.2 => Kind::number(0.0, 14.0),
        /// The fastest that a hit may set it rolling or pitching.
        max_tumble_radps: f32 = 1.0 => Kind::number(0.0, 14.0),
        /// The upward speed that one hit may add.
        max_hop_mps: f32 = 0.3 => Kind::number(0.0, 10.0),
    }
}

/// After this long clear of the walls, the next touch is a new graze.
const GRAZE_APART_S: f32 = 1.5;
const MAX_POWER_LOSS: f32 = 0.85;
/// Below this speed a wall takes no power, and none is missed. A hovercraft needs much of its own just to lift off.
const CRAWLING_MPS: f32 = 4.0;

/// How far walls have turned a car's path in one spell of touching them, and the power that they have cost it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WallToll {
    degrees: f32,
    forget_in_s: f32,
    pub power_loss: f32,
    power_hold_s: f32,
    power_return_per_s: f32,
}

impl WallToll {
    /// Whether a wall was touched a moment ago.
    pub fn is_fresh(&self) -> bool {
        self.forget_in_s > GRAZE_APART_S - 0.3
    }
    pub fn step(&mut self) {
        self.forget_in_s -= TICK;
        if self.forget_in_s <= 0.0 {
            self.degrees = 0.0;
            self.forget_in_s = 0.0;
        }
        self.power_hold_s = (self.power_hold_s - TICK).max(0.0);
        if self.power_hold_s == 0.0 {
            self.power_loss = (self.power_loss - self.power_return_per_s * TICK).max(0.0);
        }
    }

    /// The share of its power that a car has at some speed.
    pub fn power_at(&self, speed: f32) -> f32 {
        1.0 - self.power_loss * (speed / CRAWLING_MPS - 1.0).clamp(0.0, 1.0)
    }

    /// The velocity after a wall has taken its share. It is given that from before the step, and
    /// that from after it, when PhysX has removed the speed into the wall.
    pub fn scrubbed(&mut self, before: Vec3, velocity: Vec3, contact: &Contact, wall: &WallSpec) -> Vec3 {
        let along = velocity.reject_from_normalized(contact.normal);
        let turn = (velocity - before).dot(contact.normal).max(0.0).atan2(along.length().max(1.0)).to_degrees();
        self.degrees += turn;
        self.forget_in_s = GRAZE_APART_S;
        let beyond_graze = (self.degrees - wall.graze_deg).clamp(0.0, turn).to_radians();
        let for_turning = along.length() * (1.0 - (-beyond_graze * wall.turning_cost).exp());
        let lost = contact.speed * wall.scrub_share + along.length() * wall.scrape_per_s * TICK + for_turning;
        let left = velocity - along.clamp_length_max(lost);
        if beyond_graze > 0.0 && before.length() > CRAWLING_MPS {
            let taken = (before.length() - left.length()).max(0.0);
            self.power_loss = (self.power_loss + wall.power_loss_share * taken / 10.0).min(MAX_POWER_LOSS);
            self.power_hold_s = wall.power_hold_s;
            self.power_return_per_s = MAX_POWER_LOSS / wall.power_return_s;
        }
        left
    }
}

/// `after`, without most of the spin and lift that a hit added to `before`.
pub fn steadied(before: &Motion, after: Motion, vertical: Vec3, limits: &Crashes) -> Motion {
    let up = after.pose.up();
    let yaw_limit = limits.max_yaw_radps.max(before.spin.dot(up).abs());
    let tumble_limit = limits.max_tumble_radps.max(before.spin.reject_from_normalized(up).length());
    let spin = up * after.spin.dot(up).clamp(-yaw_limit, yaw_limit)
        + after.spin.reject_from_normalized(up).clamp_length_max(tumble_limit);
    let rising = after.velocity.dot(vertical).min(before.velocity.dot(vertical).max(0.0) + limits.max_hop_mps);
    let velocity = after.velocity.reject_from_normalized(vertical) + vertical * rising;
    Motion { velocity, spin, ..after }
}
