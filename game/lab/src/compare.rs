//! Two playtests on the same seeds, and which of their differences are more than noise.

use serde::Serialize;

use super::summary::MEASURES;
use super::{Estimate, Outcome};

/// Keeps the chance of any false alarm among all the measures to that of one.
const ALPHA_FOR_EACH: f64 = super::statistics::ALPHA / MEASURES.len() as f64;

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
        let difference = Estimate::with_alpha(pairs.iter().map(|(a, b)| b - a), ALPHA_FOR_EACH);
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
