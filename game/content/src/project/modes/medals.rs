//! Medals, and the times that win them.

use hairpin_engine::tuning::Kind;
use hairpin_engine::{choice, tunable};

choice! {
    /// What a time is worth.
    pub enum Medal { None = "none", Bronze = "bronze", Silver = "silver", Gold = "gold" }
}

impl Medal {
    /// The one to try for after this.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1).min(Self::Gold as usize)]
    }
}

tunable! {
    /// The time for each medal, against that of an AI driver of skill 1 in the same car.
    pub struct Medals {
        /// Multiplies the AI's time to give the gold's.
        gold_scale: f32 = 1.04 => Kind::number(0.5, 3.0),
        /// The same for silver.
        silver_scale: f32 = 1.12 => Kind::number(0.5, 3.0),
        /// The same for bronze.
        bronze_scale: f32 = 1.3 => Kind::number(0.5, 3.0),
    }
}

impl Medals {
    pub fn times(&self, ai_seconds: f32) -> MedalTimes {
        // A lesser medal is never the harder one to win.
        let gold = self.gold_scale;
        let silver = self.silver_scale.max(gold);
        let bronze = self.bronze_scale.max(silver);
        MedalTimes([f32::INFINITY, bronze, silver, gold].map(|scale| scale * ai_seconds))
    }
}

/// The seconds that win each medal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MedalTimes([f32; 4]);

impl MedalTimes {
    pub fn of(&self, medal: Medal) -> f32 {
        self.0[medal as usize]
    }

    /// The best medal that a time wins.
    pub fn medal_for(&self, seconds: f32) -> Medal {
        Medal::ALL.iter().copied().rfind(|medal| seconds <= self.of(*medal)).unwrap_or(Medal::None)
    }
}
