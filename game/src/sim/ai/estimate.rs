//! The AI's estimate of how long a road takes a good driver.

use std::sync::Arc;

use glam::FloatExt;

use super::ability::Ability;
use super::course::{Course, Line};
use crate::sim::track::Track;
use crate::sim::{Settings, Vehicle};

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
        let (step, line) = (course.spacing, Line::default());
        let node = |index: usize| course.node((index as f32 + 0.5) * step);
        let grip = |index: usize| settings.surfaces.of(node(index).surface).grip;
        let limit = |index: usize| {
            let speed =
                |air_brake| ability.corner_speed(node(index), line, grip(index) * driving.cornering_share, air_brake);
            let angle = driving.look_ahead(speed(false)) * line.curvature(node(index)).abs() / 2.0;
            speed(angle > driving.min_air_brake_angle_deg.to_radians())
        };
        let limits: Vec<_> = (0..=(track.built_length() / step) as usize).map(limit).collect();
        // The share of the grip that the corner leaves for the pedals.
        let spare = |index: usize, speed: f32| (1.0 - (speed / limits[index]).powi(4)).max(0.06).sqrt();
        let mut speeds = limits.clone();
        let after = |speed: f32, acceleration: f32| (speed * speed + 2.0 * acceleration * step).max(1.0).sqrt();
        for index in (1..speeds.len()).rev() {
            let slowing =
                ability.braking(speeds[index], grip(index)) * driving.braking_share * spare(index, speeds[index]);
            speeds[index - 1] = speeds[index - 1].min(after(speeds[index], slowing));
        }
        speeds[..=((track.start - track.grid_slot(0).0).max(0.0) / step) as usize].fill(1.0);
        for index in 1..speeds.len() {
            let gaining = ability.acceleration(speeds[index - 1], grip(index) * spare(index, speeds[index - 1]));
            speeds[index] = speeds[index].min(after(speeds[index - 1], gaining));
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
