//! The AI's estimate of how fast a good driver takes a road.

use std::sync::Arc;

use glam::FloatExt;

use super::Driving;
use super::ability::Ability;
use super::course::{Course, Courses, Line};
use super::nerve::Nerve;
use crate::sim::surfaces::Surfaces;
use crate::sim::track::Track;
use crate::sim::{Settings, Vehicle};

/// What the fastest line allows at one node.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    grip: f32,
    /// The speed that the ground adds for each metre: a strip's boost, less any drag that is counted.
    push: f32,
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
            let grip = ability.vehicle.feel(surfaces.of(node.surface)).grip;
            let speed = |air_brake| ability.corner_speed(node, line, grip * driving.cornering_share, air_brake);
            let angle = driving.look_ahead(speed(false)) * line.curvature(node).abs() / 2.0;
            let uses_air_brake = angle > driving.min_air_brake_angle_deg.to_radians();
            let cornering = speed(uses_air_brake);
            Self { grip, push: node.boost, cornering, uses_air_brake, speed: cornering }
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

/// Lowers each speed to what the car can reach from the one before, on the throttle for a share of the time.
pub(super) fn limit_by_power(speeds: &mut [f32], limits: &[Limit], ability: &Ability, throttle: f32, step: f32) {
    for index in 1..speeds.len() {
        let (before, limit) = (speeds[index - 1], &limits[index]);
        let gaining = ability.acceleration(before, limit.grip * limit.spare(before));
        let gaining = gaining - (1.0 - throttle) * (gaining + ability.drag(before)) + limit.push * before;
        speeds[index] = speeds[index].min(after(before, gaining, step));
    }
}

/// When one car passes each node on a flying lap, at any caution.
pub(super) struct LapEstimate {
    /// From the start line round to it again: at a caution of 0, and of 1.
    seconds: [Vec<f32>; 2],
}

impl LapEstimate {
    pub fn new(track: &Track, course: &Course, vehicle: &Vehicle, settings: &Settings) -> Self {
        Self::dragged_by(0.0, track, course, vehicle, settings)
    }

    /// One that counts the drag of loose ground, to compare two roads. A pace that is measured has that in it already.
    pub fn with_drag(track: &Track, course: &Course, vehicle: &Vehicle, settings: &Settings) -> Self {
        Self::dragged_by(1.0, track, course, vehicle, settings)
    }

    fn dragged_by(share: f32, track: &Track, course: &Course, vehicle: &Vehicle, settings: &Settings) -> Self {
        let (ability, step) = (Ability::new(vehicle), course.spacing);
        let count = (track.length / step).round() as usize;
        let lap_at = |caution: f32| {
            let Nerve { cornering_share, braking_share, lifting_share, .. } =
                Nerve::new(&settings.ai_driving, &settings.difficulty.slowness, caution);
            let driving = Driving { cornering_share, braking_share, ..settings.ai_driving.clone() };
            // Half a lap or more on each side, to arrive at speed and to brake for what follows.
            let mut limits = Limit::along(course, 3 * count, &ability, &driving, &settings.surfaces);
            for (index, limit) in limits.iter_mut().enumerate() {
                limit.push -=
                    share * vehicle.feel(settings.surfaces.of(course.node(index as f32 * step).surface)).drag_per_s;
            }
            let mut speeds: Vec<_> = limits.iter().map(|limit| limit.speed).collect();
            speeds[0] = 1.0;
            limit_by_power(&mut speeds, &limits, &ability, 1.0 - lifting_share, step);
            let line = count / 2 + ((track.start / step) as usize + count - count / 2) % count;
            let mut seconds = vec![0.0];
            for speed in &speeds[line..line + ((track.lap_length / step).round() as usize).min(count)] {
                seconds.push(seconds[seconds.len() - 1] + step / speed);
            }
            seconds
        };
        Self { seconds: [0.0, 1.0].map(lap_at) }
    }

    /// The time from one point of a race to another, each in laps beyond the start line.
    pub fn seconds(&self, from: f64, to: f64, caution: f32) -> f32 {
        let between = |seconds: &Vec<f32>| {
            let count = seconds.len() - 1;
            let within_lap = |laps: f64| {
                let along = (laps - laps.floor()) as f32 * count as f32;
                let node = (along as usize).min(count - 1);
                seconds[node].lerp(seconds[node + 1], along - node as f32)
            };
            (to.floor() - from.floor()) as f32 * seconds[count] + within_lap(to) - within_lap(from)
        };
        between(&self.seconds[0]).lerp(between(&self.seconds[1]), caution)
    }

    /// The share that a caution of 1 adds to a lap.
    pub fn slowing(&self) -> f32 {
        (self.seconds(0.0, 1.0, 1.0) / self.seconds(0.0, 1.0, 0.0) - 1.0).max(0.02)
    }
}

/// The flying lap that the AI would do if the car went just where it was steered.
pub fn expected_lap(track: &Track, vehicle: &Vehicle, settings: &Settings) -> f32 {
    let course = Course::new(track.way(None), settings.ai_driving.edge_margin_m);
    LapEstimate::new(track, &course, vehicle, settings).seconds(0.0, 1.0, 0.0)
}

/// A road, with the AI's course along it and the time at which it expects to pass each node.
pub struct RoadEstimate {
    pub track: Arc<Track>,
    pub(super) courses: Arc<Courses>,
    seconds: Vec<f32>,
}

impl RoadEstimate {
    /// The estimate is for a standing start at the start line.
    pub fn new(track: Arc<Track>, vehicle: &Vehicle, settings: &Settings) -> Self {
        let (driving, ability) = (&settings.ai_driving, Ability::new(vehicle));
        let courses = Courses::new(&track, driving.edge_margin_m);
        let course = courses.main();
        let step = course.spacing;
        let count = (track.built_length() / step) as usize + 1;
        let limits = Limit::along(course, count, &ability, driving, &settings.surfaces);

        let mut speeds: Vec<_> = limits.iter().map(|limit| limit.speed).collect();
        speeds[..=((track.start - track.grid_slot(0).0).max(0.0) / step) as usize].fill(1.0);
        limit_by_power(&mut speeds, &limits, &ability, 1.0, step);
        let mut elapsed = 0.0;
        let pass = |speed: &f32| {
            elapsed += step / speed;
            elapsed
        };
        Self { seconds: speeds.iter().map(pass).collect(), courses: courses.into(), track }
    }

    /// The time from one distance along the road to another.
    pub fn seconds(&self, from: f32, to: f32) -> f32 {
        let at = |distance: f32| {
            let along = (distance / self.courses.main().spacing).clamp(0.0, (self.seconds.len() - 2) as f32);
            self.seconds[along as usize].lerp(self.seconds[along as usize + 1], along.fract())
        };
        at(to) - at(from)
    }
}
