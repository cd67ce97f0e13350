//! What a rival's caution does to its driving.

use super::ability::UNLIMITED_MPS;
use super::daring::Daring;
use crate::sim::settings::{Driving, LEAST_CAUTION, Slowness};

/// The boldest rival uses this much more of its grip. With any more it slides wide, and is slower.
const BOLDEST_SHARE: f32 = 0.05;

/// At this caution a rival's skill has been raised to 1, and below it the rival grows daring.
const SKILLED_CAUTION: f32 = -0.2;
/// However cautious it is, it lifts for no more than this share of the time.
const MOST_LIFTING_SHARE: f32 = 0.3;
/// Beyond a caution of 1, it goes no faster than this over its caution. Slow corners alone would not slow it on an oval.
const CRUISING_MPS: f32 = 85.0;

/// From 0 to 1, as caution goes below 0. A rival's skill is raised that far toward 1.
pub(super) fn boldness(caution: f32) -> f32 {
    (caution / SKILLED_CAUTION).clamp(0.0, 1.0)
}

/// From 0 to 1, as caution goes on from there to its least.
fn daring(caution: f32) -> f32 {
    ((caution - SKILLED_CAUTION) / (LEAST_CAUTION - SKILLED_CAUTION)).clamp(0.0, 1.0)
}

/// How much of its car a driver dares to use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nerve {
    pub cornering_share: f32,
    pub braking_share: f32,
    pub lifting_share: f32,
    pub top_speed_mps: f32,
    /// How far it drives flat out on the air brake.
    pub daring: Daring,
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
            lifting_share: (slowness.lifting_share * timidity).min(MOST_LIFTING_SHARE),
            top_speed_mps: if caution > 1.0 { CRUISING_MPS / caution } else { UNLIMITED_MPS },
            daring: Daring(daring(caution)),
        }
    }
}
