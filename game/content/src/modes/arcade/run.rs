//! A player's arcade run: wins, losses, wrenches and upgrades.

use hairpin_engine::tuning::{Kind, Tunable};
use hairpin_engine::{choice, tunable};

use crate::project::modes::arcade::{MAX_LEVEL, Rules, Upgrades};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::vehicle::kinds::Boost;

fn count() -> Kind {
    Kind::integer(0, 1_000_000)
}

choice! {
    /// What wrenches buy.
    pub enum Upgrade { Speed = "speed", Acceleration = "acceleration", Grip = "grip", Toughness = "toughness" }
}

tunable! {
    /// The level of each upgrade.
    pub struct Levels {
        /// Of top speed.
        speed: u32 = 0 => Kind::integer(0, MAX_LEVEL.into()),
        /// Of torque.
        acceleration: u32 = 0 => Kind::integer(0, MAX_LEVEL.into()),
        /// Of grip.
        grip: u32 = 0 => Kind::integer(0, MAX_LEVEL.into()),
        /// Of mass in collisions.
        toughness: u32 = 0 => Kind::integer(0, MAX_LEVEL.into()),
    }
}

tunable! {
    /// A player's arcade run.
    pub struct Run {
        /// Races won.
        wins: u32 = 0 => count(),
        /// Races lost.
        losses: u32 = 0 => count(),
        /// The AI's power in the next race, once one has been run.
        ai_power_percent: u32 = 0 => Kind::integer(0, 200),
        /// Wrenches to spend.
        wrenches: u32 = 0 => count(),
        /// Picks the tracks, and where things are on them.
        seed: u32 = 0 => count(),
        /// The level of each upgrade.
        levels: Levels,
    }
}

impl Levels {
    pub fn of(&self, upgrade: Upgrade) -> u32 {
        [self.speed, self.acceleration, self.grip, self.toughness][upgrade as usize]
    }

    fn raise(&mut self, upgrade: Upgrade) {
        *[&mut self.speed, &mut self.acceleration, &mut self.grip, &mut self.toughness][upgrade as usize] += 1;
    }
}

impl Upgrades {
    /// A vehicle with these levels, and a share of its power.
    pub fn fit(&self, vehicle: &Vehicle, levels: &Levels, power: f32) -> Vehicle {
        let mut vehicle = vehicle.clone();
        let gain = |level: u32, share: f32| 1.0 + level as f32 * share;
        let speed = gain(levels.speed, self.speed_share);
        let grip = gain(levels.grip, self.grip_share);
        let power = power * gain(levels.acceleration, self.acceleration_share);
        vehicle.dynamics().boost(&mut vehicle, Boost { speed, power, grip });
        vehicle.chassis.collision_mass_kg += levels.toughness as f32 * self.toughness_kg;
        vehicle.clamped()
    }
}

impl Run {
    pub fn races(&self) -> u32 {
        self.wins + self.losses
    }

    pub fn is_over(&self, rules: &Rules) -> bool {
        self.losses >= rules.losses
    }

    /// The AI's power in the next race, as a percentage.
    pub fn ai_power(&self, rules: &Rules) -> u32 {
        let power = &rules.ai_power;
        let unlimited = if self.races() == 0 { power.start_percent } else { self.ai_power_percent };
        unlimited.min(power.max_percent).max(power.min_percent)
    }

    /// The AI takes each upgrade in turn.
    pub fn ai_levels(&self, rules: &Rules) -> Levels {
        let earned = self.races().checked_div(rules.ai_upgrade_races).unwrap_or(0);
        let mut levels = Levels::default();
        let count = (earned as usize).min(rules.upgrades.levels as usize * Upgrade::ALL.len());
        Upgrade::ALL.iter().cycle().take(count).for_each(|upgrade| levels.raise(*upgrade));
        levels
    }

    /// The wrenches that the next level costs. `None` at the top level.
    pub fn price(&self, rules: &Rules, upgrade: Upgrade) -> Option<u32> {
        let (upgrades, level) = (&rules.upgrades, self.levels.of(upgrade));
        (level < upgrades.levels).then(|| upgrades.price + level * upgrades.price_step)
    }

    /// Returns whether it could be had.
    pub fn buy(&mut self, rules: &Rules, upgrade: Upgrade) -> bool {
        let Some(left) = self.price(rules, upgrade).and_then(|price| self.wrenches.checked_sub(price)) else {
            return false;
        };
        self.wrenches = left;
        self.levels.raise(upgrade);
        true
    }

    /// Counts a race.
    pub fn settle(&mut self, rules: &Rules, is_won: bool, wrenches: u32) {
        let (power, change) = (self.ai_power(rules), &rules.ai_power);
        self.ai_power_percent =
            if is_won { power + change.rise_percent } else { power.saturating_sub(change.fall_percent) };
        *if is_won { &mut self.wins } else { &mut self.losses } += 1;
        self.ai_power_percent = self.ai_power(rules);
        self.wrenches += wrenches;
    }
}
