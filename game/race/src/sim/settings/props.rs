//! What props weigh.

use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use crate::sim::track::PropKind;

tunable! {
    /// What props weigh. A track can scale each one.
    pub struct PropMasses {
        /// The mass of a cone.
        cone_kg: f32 = 4.0 => Kind::number(0.5, 500.0),
        /// The mass of a crate.
        crate_kg: f32 = 30.0 => Kind::number(0.5, 2000.0),
    }
}

impl PropMasses {
    pub fn mass_kg(&self, kind: PropKind) -> f32 {
        match kind {
            PropKind::Cone => self.cone_kg,
            PropKind::Crate => self.crate_kg,
        }
    }
}
