//! Two playtests on the same seeds, and which of their differences are more than noise.

use serde::Serialize;

use super::summary::MEASURES;
use super::{Estimate, Outcome};

/// The normal quantile that keeps the chance of any false alarm among ten measures at 5%.
const Z_FOR_ALL: f64 = 2.807;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub measure: &'static str,
    pub this: f32,
    pub other: f32,
    /// The other's less this one's, race by race.
    pub difference: Estimate,
    pub more_than_noise: bool,
}

pub fn compare(this: &[Outcome], other: &[Outcome]) -> Vec<Difference> {
    let of = |measure: &super::summary::Measure| {
        let pairs: Vec<_> = this.iter().zip(other).filter_map(|(a, b)| (measure.of)(a).zip((measure.of)(b))).collect();
        let difference = Estimate::with_quantile(pairs.iter().map(|(a, b)| b - a), Z_FOR_ALL);
        Difference {
            measure: measure.key,
            this: Estimate::of(pairs.iter().map(|pair| pair.0)).mean,
            other: Estimate::of(pairs.iter().map(|pair| pair.1)).mean,
            more_than_noise: difference.low.is_some_and(|low| low > 0.0)
                || difference.high.is_some_and(|high| high < 0.0),
            difference,
        }
    };
    MEASURES.iter().map(of).collect()
}
