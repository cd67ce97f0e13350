//! The AI's line, to be shown: to a player with room for a person's mistakes, and to a designer as it is.

use std::sync::Arc;

use glam::Vec3;
use hairpin_physics::Pose;

use super::Driving;
use super::ability::Ability;
use super::course::Course;
use super::estimate::{Limit, limit_by_power};
use crate::sim::race::{Car, RaceState};
use crate::sim::track::{Track, Way};
use crate::sim::{Settings, Vehicle};

/// The shares of the AI's cornering and braking that a player's line asks for.
const CORNERING_SHARE: f32 = 0.9;
const BRAKING_SHARE: f32 = 0.75;
const EXTRA_MARGIN_M: f32 = 0.5;

pub struct GuidePoint {
    /// On the road, and facing along the line.
    pub pose: Pose,
    /// The most that a car should be doing here.
    pub speed: f32,
    /// What the car's power lets it reach, if that is less.
    pub reached_speed: f32,
    pub uses_air_brake: bool,
}

pub struct GuideLine {
    track: Arc<Track>,
    /// For each way round, its points and their spacing.
    ways: Vec<(Vec<GuidePoint>, f32)>,
}

fn points(way: Way, vehicle: &Vehicle, driving: &Driving, settings: &Settings) -> (Vec<GuidePoint>, f32) {
    let (road, course, ability) = (way.road, Course::new(way, driving.edge_margin_m), Ability::new(vehicle));
    let count = (road.built_length() / course.spacing).round() as usize;
    // A lap before and one after, so that it arrives at speed and brakes for what follows.
    let (first, laps) = if road.is_open { (0, 1) } else { (count, 3) };
    let limits = Limit::along(&course, laps * count, &ability, driving, &settings.surfaces);
    let mut speeds: Vec<_> = limits.iter().map(|limit| limit.speed).collect();
    speeds[0] = 1.0;
    limit_by_power(&mut speeds, &limits, &ability, 1.0, course.spacing);

    let on_line = |distance: f32| -> Vec3 { road.at(distance).point(course.blend(distance, |node| node.fastest)) };
    let point = |index: usize| {
        let (distance, limit) = (index as f32 * course.spacing, &limits[first + index]);
        let forward = on_line(distance + 1.0) - on_line(distance - 1.0);
        let pose = Pose::facing(on_line(distance), forward.normalize_or(Vec3::Z), road.at(distance).up());
        GuidePoint {
            pose,
            speed: limit.speed,
            reached_speed: speeds[first + index],
            uses_air_brake: limit.uses_air_brake,
        }
    };
    ((0..count).map(point).collect(), course.spacing)
}

impl GuideLine {
    /// A player's.
    pub fn new(track: Arc<Track>, vehicle: &Vehicle, settings: &Settings) -> Self {
        let ai = &settings.ai_driving;
        let driving = Driving {
            cornering_share: ai.cornering_share * CORNERING_SHARE,
            braking_share: ai.braking_share * BRAKING_SHARE,
            edge_margin_m: ai.edge_margin_m + EXTRA_MARGIN_M,
            ..ai.clone()
        };
        Self { ways: track.ways().map(|way| points(way, vehicle, &driving, settings)).collect(), track }
    }

    /// The AI's own.
    pub fn of_ai(track: Arc<Track>, vehicle: &Vehicle, settings: &Settings) -> Self {
        Self { ways: track.ways().map(|way| points(way, vehicle, &settings.ai_driving, settings)).collect(), track }
    }

    /// The main road's points, and then each route's own.
    pub fn roads(&self) -> impl Iterator<Item = &[GuidePoint]> {
        let lengths = [f32::MAX].into_iter().chain(self.track.routes.iter().map(|route| route.length));
        self.ways
            .iter()
            .zip(lengths)
            .map(|((points, spacing), length)| &points[..points.len().min((length / spacing) as usize)])
    }

    /// The points of the next `metres`, on the road that the car is on. The race's track may be a newer one than the line's.
    pub fn ahead_of(&self, race: &RaceState, car: &Car, metres: f32) -> impl Iterator<Item = &GuidePoint> {
        let is_same_road = Arc::ptr_eq(&self.track, &race.setup().track);
        let place = if is_same_road { car.place } else { self.track.locate(car.state.motion.pose.position) };
        let (points, spacing) = &self.ways[place.route_index().map_or(0, |route| route + 1)];
        let (road, place) = self.track.road_of(&place);
        let first = (place.distance / spacing) as usize + 1;
        let next_lap = if road.is_open { &[][..] } else { points };
        let count = if place.outside > 20.0 { 0 } else { (metres / spacing) as usize };
        points.iter().chain(next_lap).skip(first).take(count)
    }
}
