//! What a designer sets of the modes. The modes themselves are a layer above, and export these types.

pub mod arcade;
pub mod career;
pub mod cheat;
pub mod endless;
pub mod lesson;
pub mod medals;
pub mod series;

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;
pub use lesson::Lesson;
use medals::Medals;
pub use series::Series;

tunable! {
    /// Alone, against the clock.
    pub struct TrialRules {
        /// How far behind the grid the car starts, so that its first lap is a flying one. With 0 it is from a standstill.
        run_up_m: f32 = 300.0 => Kind::number(0.0, 2000.0),
        /// The lap time for each medal, against the AI's.
        medals: Medals,
        /// Multiplies the limit's lap, which a brief search finds, to give the platinum medal's time.
        platinum_scale: f32 = 1.04 => Kind::number(0.5, 3.0),
    }
}

tunable! {
    /// The rules of the modes, in `modes.json`.
    pub struct ModeRules {
        /// Race after race, with upgrades, until too many are lost.
        arcade: arcade::Rules,
        /// A road that is made as it is driven.
        endless: endless::Rules,
        /// Alone, against the clock.
        time_trial: TrialRules,
        /// What holds for every item.
        items: hairpin_race::sim::items::ItemRules,
    }
}
