//! What a rival's caution does to its driving.

use crate::sim::settings::{Driving, LEAST_CAUTION, Slowness};

/// The boldest rival uses this much more of its grip. With any more it slides wide, and is slower.
const BOLDEST_SHARE: f32 = 0.05;

/// From 0 to 1, as caution goes from 0 to its least. A rival's skill is raised that far toward 1.
pub(super) fn boldness(caution: f32) -> f32 {
    (caution / LEAST_CAUTION).clamp(0.0, 1.0)
}

/// How much of its car a driver dares to use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nerve {
    pub cornering_share: f32,
    pub braking_share: f32,
    pub lifting_share: f32,
}

impl Nerve {
    pub fn new(driving: &Driving, slowness: &Slowness, caution: f32) -> Self {
        // Time in a corner goes as the inverse root of the grip, so this keeps a lap's time in step with caution.
        let timidity = caution.max(0.0);
        let cornering = (1.0 + slowness.cornering_share * timidity).powi(2);
        let bolder = 1.0 + BOLDEST_SHARE * boldness(caution);
        Self {
            cornering_share: driving.cornering_share * bolder / cornering,
            braking_share: driving.braking_share * bolder / (1.0 + slowness.braking_share * timidity),
            lifting_share: slowness.lifting_share * timidity,
        }
    }
}
