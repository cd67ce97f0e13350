//! Makes a hit cost speed, not control.

use glam::Vec3;
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{Contact, Motion};

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use crate::sim::surfaces::WallFeel;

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

/// The velocity after a wall has taken its share. PhysX has already removed the speed into the wall.
pub fn scrubbed(velocity: Vec3, contact: &Contact, wall: &WallFeel) -> Vec3 {
    let along = velocity.reject_from_normalized(contact.normal);
    let lost = contact.speed * wall.scrub_share + along.length() * wall.scrape_per_s * TICK;
    velocity - along.clamp_length_max(lost) + contact.normal.with_y(0.0) * contact.speed * wall.bounce_share
}

/// `after`, without most of the spin and lift that a hit added to `before`.
pub fn steadied(before: &Motion, after: Motion, limits: &Crashes) -> Motion {
    let up = after.pose.up();
    let yaw_limit = limits.max_yaw_radps.max(before.spin.dot(up).abs());
    let tumble_limit = limits.max_tumble_radps.max(before.spin.reject_from_normalized(up).length());
    let spin = up * after.spin.dot(up).clamp(-yaw_limit, yaw_limit)
        + after.spin.reject_from_normalized(up).clamp_length_max(tumble_limit);
    let velocity = after.velocity.with_y(after.velocity.y.min(before.velocity.y.max(0.0) + limits.max_hop_mps));
    Motion { velocity, spin, ..after }
}
