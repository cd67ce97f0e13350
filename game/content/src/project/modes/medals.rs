//! Medals, and the times that win them.

use hairpin_engine::tuning::Kind;
use hairpin_engine::{choice, tunable};

choice! {
    /// What a time is worth.
    pub enum Medal { None = "none", Bronze = "bronze", Silver = "silver", Gold = "gold", Platinum = "platinum" }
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
        MedalTimes([f32::INFINITY, bronze, silver, gold, 0.0].map(|scale| scale * ai_seconds))
    }
}

/// The seconds that win each medal. Platinum's are 0 where there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MedalTimes([f32; 5]);

impl MedalTimes {
    pub fn with_platinum(mut self, seconds: f32) -> Self {
        self.0[Medal::Platinum as usize] = seconds.min(self.of(Medal::Gold));
        self
    }

    /// Those that can be won, with the best first.
    pub fn offered(&self) -> impl Iterator<Item = Medal> {
        Medal::ALL[1..].iter().copied().rev().filter(|medal| self.of(*medal) > 0.0)
    }

    /// The one to try for after this.
    pub fn after(&self, won: Medal) -> Medal {
        self.offered().take_while(|medal| *medal > won).last().unwrap_or(won)
    }
    pub fn of(&self, medal: Medal) -> f32 {
        self.0[medal as usize]
    }

    /// The best medal that a time wins.
    pub fn medal_for(&self, seconds: f32) -> Medal {
        Medal::ALL.iter().copied().rfind(|medal| seconds <= self.of(*medal)).unwrap_or(Medal::None)
    }
}
