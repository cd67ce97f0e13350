//! Means with their 95% confidence intervals. The race is the unit: moments within one are not independent.

use distrs::{Normal, StudentsT};
use serde::Serialize;

/// The chance that a true value lies outside its interval.
pub(super) const ALPHA: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f32,
    /// The interval's ends. Too few races give none.
    pub low: Option<f32>,
    pub high: Option<f32>,
}

impl Estimate {
    pub fn of(values: impl IntoIterator<Item = f32>) -> Self {
        Self::with_alpha(values, ALPHA)
    }

    pub(super) fn with_alpha(values: impl IntoIterator<Item = f32>, alpha: f64) -> Self {
        let values: Vec<f64> = values.into_iter().map(f64::from).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count.max(1.0);
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = (count > 1.0).then(|| StudentsT::ppf(1.0 - alpha / 2.0, count - 1.0) * (variance / count).sqrt());
        Self {
            mean: mean as f32,
            low: margin.map(|margin| (mean - margin) as f32),
            high: margin.map(|margin| (mean + margin) as f32),
        }
    }

    /// Wilson's interval, which stays sensible when none or all succeed.
    pub(crate) fn proportion(successes: usize, count: usize) -> Self {
        let z = Normal::ppf(1.0 - ALPHA / 2.0, 0.0, 1.0);
        let count = count.max(1) as f64;
        let share = successes as f64 / count;
        let middle = share + z * z / count / 2.0;
        let spread = z * (share * (1.0 - share) / count + (z / count / 2.0).powi(2)).sqrt();
        let end = |sign: f64| Some(((middle + sign * spread) / (1.0 + z * z / count)).clamp(0.0, 1.0) as f32);
        Self { mean: share as f32, low: end(-1.0), high: end(1.0) }
    }

    /// With the interval cut to what is possible.
    pub fn within(self, least: f32, most: f32) -> Self {
        Self { low: self.low.map(|low| low.max(least)), high: self.high.map(|high| high.min(most)), ..self }
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.low, self.high) {
            (Some(low), Some(high)) => write!(f, "{:.2} ({low:.2} to {high:.2})", self.mean),
            _ => write!(f, "{:.2}", self.mean),
        }
    }
}

#[test]
fn intervals_match_the_printed_tables() {
    assert_eq!(Estimate::of([-1.0, 1.0]).to_string(), "0.00 (-12.71 to 12.71)");
    assert_eq!(Estimate::of([1.0, 2.0, 3.0, 4.0, 5.0]).to_string(), "3.00 (1.04 to 4.96)");
    assert_eq!(Estimate::proportion(0, 10).to_string(), "0.00 (0.00 to 0.28)");
}
