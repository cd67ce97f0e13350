//! What a designer sets of the modes. The modes themselves are a layer above, and export these types.

pub mod arcade;
pub mod endless;
pub mod series;

use hairpin_engine::tunable;
pub use series::Series;

tunable! {
    /// The rules of the modes, in `modes.json`.
    pub struct ModeRules {
        /// Race after race, with upgrades, until too many are lost.
        arcade: arcade::Rules,
        /// A road that is made as it is driven.
        endless: endless::Rules,
    }
}
