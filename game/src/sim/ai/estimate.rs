//! The AI's estimate of how fast a good driver takes a road.

use std::sync::Arc;

use glam::FloatExt;

use super::Driving;
use super::ability::Ability;
use super::course::{Course, Line};
use crate::sim::surfaces::Surfaces;
use crate::sim::track::Track;
use crate::sim::{Settings, Vehicle};

/// What the fastest line allows at one node.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    grip: f32,
    /// The speed that the bend here allows.
    cornering: f32,
    pub uses_air_brake: bool,
    /// The speed from which the car can also brake for every bend ahead.
    pub speed: f32,
}

impl Limit {
    /// The limits at the first `count` nodes, which may go round more than once.
    pub fn along(
        course: &Course,
        count: usize,
        ability: &Ability,
        driving: &Driving,
        surfaces: &Surfaces,
    ) -> Vec<Self> {
        let line = Line::default();
        let at = |index: usize| {
            let node = course.node((index as f32 + 0.5) * course.spacing);
            let grip = surfaces.of(node.surface).grip;
            let speed = |air_brake| ability.corner_speed(node, line, grip * driving.cornering_share, air_brake);
            let angle = driving.look_ahead(speed(false)) * line.curvature(node).abs() / 2.0;
            let uses_air_brake = angle > driving.min_air_brake_angle_deg.to_radians();
            Self { grip, cornering: speed(uses_air_brake), uses_air_brake, speed: speed(uses_air_brake) }
        };
        let mut limits: Vec<_> = (0..count).map(at).collect();
        for index in (1..count).rev() {
            let Self { grip, speed, .. } = limits[index];
            let slowing = ability.braking(speed, grip) * driving.braking_share * limits[index].spare(speed);
            limits[index - 1].speed = limits[index - 1].speed.min(after(speed, slowing, course.spacing));
        }
        limits
    }

    /// The share of the grip that the bend leaves for the pedals.
    fn spare(&self, speed: f32) -> f32 {
        (1.0 - (speed / self.cornering).powi(4)).max(0.06).sqrt()
    }
}

/// The speed after some metres at an acceleration.
fn after(speed: f32, acceleration: f32, metres: f32) -> f32 {
    (speed * speed + 2.0 * acceleration * metres).max(1.0).sqrt()
}

/// A road, with the AI's course along it and the time at which it expects to pass each node.
pub struct RoadEstimate {
    pub track: Arc<Track>,
    pub(super) margin: f32,
    pub(super) course: Arc<Course>,
    seconds: Vec<f32>,
}

impl RoadEstimate {
    /// The estimate is for a standing start at the start line.
    pub fn new(track: Arc<Track>, vehicle: &Vehicle, settings: &Settings) -> Self {
        let (driving, ability) = (&settings.ai_driving, Ability::new(vehicle));
        let course = Course::new(&track, driving.edge_margin_m);
        let step = course.spacing;
        let count = (track.built_length() / step) as usize + 1;
        let limits = Limit::along(&course, count, &ability, driving, &settings.surfaces);

        let mut speeds: Vec<_> = limits.iter().map(|limit| limit.speed).collect();
        speeds[..=((track.start - track.grid_slot(0).0).max(0.0) / step) as usize].fill(1.0);
        for index in 1..count {
            let (before, limit) = (speeds[index - 1], &limits[index]);
            let gaining = ability.acceleration(before, limit.grip * limit.spare(before));
            speeds[index] = speeds[index].min(after(before, gaining, step));
        }
        let mut elapsed = 0.0;
        let pass = |speed: &f32| {
            elapsed += step / speed;
            elapsed
        };
        Self { seconds: speeds.iter().map(pass).collect(), margin: driving.edge_margin_m, course: course.into(), track }
    }

    /// The time from one distance along the road to another.
    pub fn seconds(&self, from: f32, to: f32) -> f32 {
        let at = |distance: f32| {
            let along = (distance / self.course.spacing).clamp(0.0, (self.seconds.len() - 2) as f32);
            self.seconds[along as usize].lerp(self.seconds[along as usize + 1], along.fract())
        };
        at(to) - at(from)
    }
}
