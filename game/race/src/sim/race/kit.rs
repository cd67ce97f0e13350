//! What a car holds, and what items and rules are doing to it.

use hairpin_physics::clock::TICK;
use hairpin_physics::{VehicleInput, VehicleState};
use serde::{Deserialize, Serialize};

use crate::sim::items::{Effect, EffectKind, ticks_in};
use crate::sim::vehicle::tweaks::{MOST_TWEAKS, Tweak};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timed {
    pub ticks: u16,
    /// As an [`Effect`]'s, but for a knock it is the share of speed lost on each tick.
    pub strength: f32,
}

/// How often something has happened to a car, and the item that it last happened with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub times: u32,
    pub item: u8,
    /// Since then, up to two seconds' worth.
    pub ticks_ago: u8,
}

impl Count {
    pub(super) fn add(&mut self, item: u8) {
        *self = Self { times: self.times.saturating_add(1), item, ticks_ago: 0 };
    }

    /// The item, if it happened within some seconds.
    pub fn within(&self, seconds: f32) -> Option<u8> {
        (self.times > 0 && f32::from(self.ticks_ago) * TICK < seconds).then_some(self.item)
    }
}

/// An item is known by its index among the race's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kit {
    pub item: Option<u8>,
    /// How long it has had that.
    pub held_ticks: u16,
    /// By [`EffectKind`].
    pub effects: [Option<Timed>; 4],
    /// Nothing can hurt it for this long, since it was hurt just now.
    pub safe_ticks: u16,
    pub uses: Count,
    pub hits: Count,
    /// The hits that a shield or the air brake turned away.
    pub blocks: Count,
    /// Each with the ticks that it has left.
    pub(crate) tweaks: Vec<(Tweak, u16)>,
    pub(crate) was_pressed: bool,
    /// How long the air brake has been held, in a race with items.
    pub(crate) air_brake_ticks: u16,
}

impl Kit {
    pub fn has(&self, kind: EffectKind) -> bool {
        self.effects[kind as usize].is_some()
    }

    pub fn held_s(&self) -> f32 {
        f32::from(self.held_ticks) * TICK
    }

    pub(super) fn hold(&mut self, item: Option<u8>) {
        self.item = item;
        self.held_ticks = 0;
    }

    /// Starts an effect, in place of any of its kind. After one that hurts, the car is safe for `safe_s`.
    pub(super) fn start(&mut self, Effect { kind, time_s, strength }: Effect, safe_s: f32) {
        let ticks = ticks_in(time_s);
        let strength = if strength.is_nan() { 0.0 } else { strength.clamp(0.0, kind.strongest()) };
        let per_tick = || 1.0 - (1.0 - strength).powf(1.0 / f32::from(ticks));
        let strength = if kind == EffectKind::Knock { per_tick() } else { strength };
        self.effects[kind as usize] = (ticks > 0).then_some(Timed { ticks, strength });
        if kind.hurts() {
            self.safe_ticks = self.safe_ticks.max(ticks_in(time_s + safe_s));
        }
    }

    /// Replaces any tweak of the same field. With no time, it only takes that away.
    pub(super) fn tweak(&mut self, tweak: Tweak, ticks: u16) {
        let has_room = self.tweaks.len() < MOST_TWEAKS;
        match self.tweaks.iter_mut().find(|(own, _)| own.field == tweak.field) {
            Some(own) => *own = (tweak, ticks),
            None if has_room => self.tweaks.push((tweak, ticks)),
            None => {}
        }
        self.tweaks.retain(|(_, ticks)| *ticks > 0);
    }

    /// Lets one tick go by.
    pub(super) fn age(&mut self) {
        for effect in &mut self.effects {
            *effect = effect.filter(|own| own.ticks > 1).map(|own| Timed { ticks: own.ticks - 1, ..own });
        }
        for count in [&mut self.uses, &mut self.hits, &mut self.blocks] {
            count.ticks_ago = count.ticks_ago.saturating_add((count.times > 0).into());
        }
        self.tweaks.retain_mut(|(_, ticks)| {
            *ticks = ticks.saturating_sub(1);
            *ticks > 0
        });
        self.safe_ticks = self.safe_ticks.saturating_sub(1);
        self.held_ticks = self.held_ticks.saturating_add(self.item.is_some().into());
    }

    /// Adds its effects to what a vehicle is asked to do.
    pub(super) fn affect(&self, input: &mut VehicleInput, state: &VehicleState, mass_kg: f32, vertical: glam::Vec3) {
        let [boost, _, knock, slip] = self.effects;
        let motion = &state.motion;
        if let Some(boost) = boost.filter(|_| state.wheels_down() > 0) {
            // At a crawl, the path says nothing of where the driver wants to go.
            let way = (motion.velocity + motion.pose.forward() * 5.0).normalize_or_zero();
            input.force += way * boost.strength * (1.0 - input.brake) * mass_kg;
        }
        if let Some(knock) = knock {
            input.throttle = 0.0;
            input.force -= motion.velocity.reject_from_normalized(vertical) * knock.strength / TICK * mass_kg;
        }
        if let Some(slip) = slip {
            input.grip = input.grip.map(|grip| grip * slip.strength);
        }
    }

    /// Whether its numbers, which may have come from a socket, are ones that a race could give.
    pub(super) fn is_sound(&self) -> bool {
        let is_in_range = |(kind, effect): (EffectKind, Option<Timed>)| {
            effect.is_none_or(|effect| (0.0..=kind.strongest()).contains(&effect.strength))
        };
        EffectKind::ALL.into_iter().zip(self.effects).all(is_in_range)
            && self.tweaks.len() <= MOST_TWEAKS
            && self.tweaks.iter().all(|(tweak, _)| tweak.scale.is_finite())
    }
}
