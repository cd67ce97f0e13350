//! The arcade's rules, and a player's run under them.

use hairpin_engine::tuning::{Kind, Tunable};
use hairpin_engine::{choice, tunable};

use crate::sim::Vehicle;
use crate::sim::extras::Tornadoes;
use crate::sim::settings::{MAX_CARS, MAX_LAPS, MAX_PLAYERS};

const MAX_LEVEL: u32 = 20;

fn count() -> Kind {
    Kind::integer(0, 1_000_000)
}

choice! {
    /// What wrenches buy.
    pub enum Upgrade { Speed = "speed", Acceleration = "acceleration", Grip = "grip", Toughness = "toughness" }
}

tunable! {
    /// The AI's power, as a percentage of its engines' torque.
    pub struct Power {
        /// In the first race.
        start_percent: u32 = 50 => Kind::integer(10, 200),
        /// Added after the player wins.
        rise_percent: u32 = 5 => Kind::integer(0, 100),
        /// Taken away after the player loses.
        fall_percent: u32 = 10 => Kind::integer(0, 100),
        /// It falls no lower.
        min_percent: u32 = 50 => Kind::integer(10, 200),
        /// It rises no higher.
        max_percent: u32 = 100 => Kind::integer(10, 200),
    }
}

tunable! {
    /// What upgrades cost, and what one level of each gives.
    pub struct Upgrades {
        /// Wrenches for the first level.
        price: u32 = 3 => Kind::integer(0, 100),
        /// How many more each further level costs.
        price_step: u32 = 1 => Kind::integer(0, 100),
        /// Levels of each upgrade.
        levels: u32 = 5 => Kind::integer(0, MAX_LEVEL.into()),
        /// More top speed, from taller gearing and less drag.
        speed_share: f32 = 0.035 => Kind::number(0.0, 0.2),
        /// More torque.
        acceleration_share: f32 = 0.07 => Kind::number(0.0, 0.5),
        /// More grip.
        grip_share: f32 = 0.035 => Kind::number(0.0, 0.2),
        /// More mass, in collisions only.
        toughness_kg: f32 = 300.0 => Kind::number(0.0, 2000.0),
    }
}

tunable! {
    /// Race after race, with upgrades, until too many are lost.
    pub struct Rules {
        /// The run ends with this many.
        losses: u32 = 3 => Kind::integer(1, 100),
        /// Finishing in this place or better is a win.
        winning_place: u32 = 1 => Kind::integer(1, MAX_CARS as i64),
        /// Laps in each race.
        laps: u32 = 2 => Kind::integer(1, MAX_LAPS.into()),
        /// How many AI drivers race, from the list in the settings.
        rivals: u32 = 5 => Kind::integer(1, (MAX_CARS - MAX_PLAYERS) as i64),
        /// The AI gains an upgrade each time that this many races have been run. 0 is never.
        ai_upgrade_races: u32 = 3 => Kind::integer(0, 100),
        /// Wrenches that appear on each lap.
        wrenches: u32 = 4 => Kind::integer(0, 50),
        /// Patches of oil, somewhere new in each race.
        oil_patches: u32 = 3 => Kind::integer(0, 50),
        /// Patches of water, somewhere new in each race.
        water_patches: u32 = 3 => Kind::integer(0, 50),
        /// The size of a patch.
        patch_radius_m: f32 = 2.8 => Kind::number(0.5, 20.0),
        /// The AI's power, as a percentage of its engines' torque.
        ai_power: Power,
        /// What upgrades cost, and what one level of each gives.
        upgrades: Upgrades,
        /// Tornadoes that wander along the road, against the traffic.
        tornadoes: Tornadoes,
    }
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
        let (speed, grip) = (gain(levels.speed, self.speed_share), gain(levels.grip, self.grip_share));
        // The power that the air takes goes with the cube of the speed.
        vehicle.aerodynamics.drag_area_m2 /= speed.powi(3);
        vehicle.gearbox.top_ratio /= speed;
        vehicle.engine.peak_torque_nm *= power * gain(levels.acceleration, self.acceleration_share);
        vehicle.tyres.front_grip *= grip;
        vehicle.tyres.rear_grip *= grip;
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
        let (earned, mut levels) = (self.races().checked_div(rules.ai_upgrade_races).unwrap_or(0), Levels::default());
        let count = (earned as usize).min(rules.upgrades.levels as usize * Upgrade::ALL.len());
        Upgrade::ALL.iter().cycle().take(count).for_each(|upgrade| levels.raise(*upgrade));
        levels
    }

    /// The wrenches that the next level costs. `None` at the top level.
    pub(crate) fn price(&self, rules: &Rules, upgrade: Upgrade) -> Option<u32> {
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
