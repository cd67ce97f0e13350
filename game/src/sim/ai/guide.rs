//! The line that a player can be shown: the AI's, with room for a person's mistakes.

use std::sync::Arc;

use glam::Vec3;
use hairpin_engine::physics::Pose;

use super::Driving;
use super::ability::Ability;
use super::course::Course;
use super::estimate::Limit;
use crate::sim::race::{Car, RaceState};
use crate::sim::track::Track;
use crate::sim::{Settings, Vehicle};

/// The shares of the AI's cornering and braking that the line asks for.
const CORNERING_SHARE: f32 = 0.9;
const BRAKING_SHARE: f32 = 0.75;
const EXTRA_MARGIN_M: f32 = 0.5;

pub struct GuidePoint {
    /// On the road, and facing along the line.
    pub pose: Pose,
    /// The most that a car should be doing here.
    pub speed: f32,
    pub uses_air_brake: bool,
}

pub struct GuideLine {
    track: Arc<Track>,
    points: Vec<GuidePoint>,
    spacing: f32,
}

impl GuideLine {
    pub fn new(track: Arc<Track>, vehicle: &Vehicle, settings: &Settings) -> Self {
        let ai = &settings.ai_driving;
        let driving = Driving {
            cornering_share: ai.cornering_share * CORNERING_SHARE,
            braking_share: ai.braking_share * BRAKING_SHARE,
            ..ai.clone()
        };
        let course = Course::new(&track, ai.edge_margin_m + EXTRA_MARGIN_M);
        let count = (track.built_length() / course.spacing).round() as usize;
        // A second lap, so that the end of the first brakes for its start.
        let laps = if track.is_open { 1 } else { 2 };
        let limits = Limit::along(&course, laps * count, &Ability::new(vehicle), &driving, &settings.surfaces);

        let on_line = |distance: f32| -> Vec3 { track.at(distance).point(course.blend(distance, |node| node.fastest)) };
        let point = |(index, limit): (usize, &Limit)| {
            let distance = index as f32 * course.spacing;
            let forward = on_line(distance + 1.0) - on_line(distance - 1.0);
            let pose = Pose::facing(on_line(distance), forward.normalize_or(Vec3::Z), track.at(distance).up());
            GuidePoint { pose, speed: limit.speed, uses_air_brake: limit.uses_air_brake }
        };
        Self { points: limits[..count].iter().enumerate().map(point).collect(), spacing: course.spacing, track }
    }

    /// The points of the next `metres`. The race's road may be a newer one than the line's.
    pub fn ahead_of(&self, race: &RaceState, car: &Car, metres: f32) -> impl Iterator<Item = &GuidePoint> {
        let is_same_road = Arc::ptr_eq(&self.track, &race.setup().track);
        let place = if is_same_road { car.place } else { self.track.locate(car.state.motion.pose.position) };
        let first = (place.distance / self.spacing) as usize + 1;
        let next_lap = if self.track.is_open { &[][..] } else { &self.points };
        let count = if place.outside > 20.0 { 0 } else { (metres / self.spacing) as usize };
        self.points.iter().chain(next_lap).skip(first).take(count)
    }
}
