//! The rules of Arcade.

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use hairpin_race::sim::extras::Tornadoes;
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_PLAYERS};

pub const MAX_LEVEL: u32 = 20;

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
