//! Means with their 95% confidence intervals. The race is the unit: moments within one are not independent.

use serde::Serialize;

const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f32,
    /// The interval's ends. Too few races give none.
    pub low: Option<f32>,
    pub high: Option<f32>,
}

/// Student's t for a two-sided interval, by its expansion about the normal quantile `z`.
pub(super) fn student(z: f64, freedom: f64) -> f64 {
    // The expansion is poor for the smallest samples, where there are closed forms in the tail's probability.
    let tail = || 2.0 * (-z * z / 2.0).exp() / (2.5066 * (0.661 * z + 0.339 * (z * z + 5.51).sqrt()));
    match freedom {
        ..1.5 => 1.0 / (std::f64::consts::FRAC_PI_2 * tail()).tan(),
        ..2.5 => (2.0 / (tail() * (2.0 - tail())) - 2.0).sqrt(),
        _ => {
            let terms = [
                (z.powi(3) + z) / 4.0,
                (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0,
                (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / 384.0,
            ];
            z + terms.iter().zip(1..).map(|(term, power)| term / freedom.powi(power)).sum::<f64>()
        }
    }
}

impl Estimate {
    pub(crate) fn of(values: impl IntoIterator<Item = f32>) -> Self {
        Self::with_quantile(values, Z)
    }

    pub(super) fn with_quantile(values: impl IntoIterator<Item = f32>, z: f64) -> Self {
        let values: Vec<f64> = values.into_iter().map(f64::from).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count.max(1.0);
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = (count > 1.0).then(|| student(z, count - 1.0) * (variance / count).sqrt());
        Self {
            mean: mean as f32,
            low: margin.map(|margin| (mean - margin) as f32),
            high: margin.map(|margin| (mean + margin) as f32),
        }
    }

    /// Wilson's interval, which stays sensible when none or all succeed.
    pub(crate) fn proportion(successes: usize, count: usize) -> Self {
        let (count, share) = (count.max(1) as f64, successes as f64 / count.max(1) as f64);
        let spread = Z * (share * (1.0 - share) / count + (Z / count / 2.0).powi(2)).sqrt();
        let end = |sign: f64| {
            Some(((share + Z * Z / count / 2.0 + sign * spread) / (1.0 + Z * Z / count)).clamp(0.0, 1.0) as f32)
        };
        Self { mean: share as f32, low: end(-1.0), high: end(1.0) }
    }

    /// With the interval cut to what is possible.
    pub(crate) fn within(self, least: f32, most: f32) -> Self {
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
    for (freedom, t) in [(1.0, 12.706), (2.0, 4.303), (4.0, 2.776), (9.0, 2.262), (100.0, 1.984)] {
        assert!((student(Z, freedom) / t - 1.0).abs() < 0.01, "{freedom}: {}", student(Z, freedom));
    }
    assert_eq!(Estimate::of([1.0, 2.0, 3.0, 4.0, 5.0]).to_string(), "3.00 (1.04 to 4.96)");
    assert_eq!(Estimate::proportion(0, 10).to_string(), "0.00 (0.00 to 0.28)");
}
