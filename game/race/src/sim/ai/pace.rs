//! Plans speed from the road ahead.

use hairpin_physics::GRAVITY;
use serde::{Deserialize, Serialize};

use super::ability::UNLIMITED_MPS;
use super::course::Line;
use super::nerve::Nerve;
use super::rolls::Rolls;
use super::{AirBrakeUse, DriverContext};

const SAMPLES: usize = 96;
/// The plan is read this far ahead, to make up for the time that the pedals take to tell.
const LEAD_S: f32 = 0.12;
/// A predicted angle must pass the threshold by this much, so that the actual one is sure to follow.
const PREDICTION_MARGIN: f32 = 1.08;

/// On the way into an air-brake corner, the extra speed and the look ahead raise the angle, so the air brake comes
/// on where the bend alone gives only this share of the threshold.
const ENTRY_SHARE: f32 = 0.55;

/// The square of the share of the brakes that is left in a bend which takes all of the grip.
const LEAST_SPARE: f32 = 0.06;

/// The speed to hold, and how it changes along the road until the next plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub speed: f32,
    pub per_metre: f32,
    pub from: f32,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    limit: f32,
    curvature: f32,
    /// The share of the cornering that the tyres do.
    tyre_share: f32,
    grip: f32,
    slope: f32,
    boost: f32,
    length: f32,
    is_airborne: bool,
    /// The angle that the driver is predicted to steer by.
    angle: f32,
}

/// Works back from the furthest corner that could matter, braking for each in turn.
pub fn plan(context: &DriverContext, line: Line, nerve: Nerve, rolls: &mut Rolls) -> Pace {
    let DriverContext { course, ability, driving, car, speed, skill, odometer, .. } = *context;
    let setup = context.race.setup();
    let care = (1.0 - driving.skill_corner_speed_weight * (1.0 - skill)).max(0.1);
    let grip_of = |distance: f32| ability.vehicle.feel(setup.settings.surfaces.of(course.node(distance).surface)).grip;
    let least_grip =
        [0.0, 60.0, 120.0].map(|ahead| grip_of(context.place.distance + ahead)).into_iter().fold(1.0, f32::min);
    let daring = nerve.daring;
    let horizon = 45.0 + speed * speed / (1.5 * ability.braking(0.0, least_grip) * nerve.braking_share);
    let step = (horizon / SAMPLES as f32 / course.spacing).ceil() * course.spacing;
    let count = ((horizon / step) as usize).clamp(2, SAMPLES);
    // Samples sit on the same nodes from one plan to the next, or the pedals would chatter.
    let read_at = context.place.distance + speed * LEAD_S;
    let from = (read_at / step).floor() * step + 0.01;
    let threshold = driving.min_air_brake_angle_deg.to_radians() * PREDICTION_MARGIN;

    // Aiming some way along an arc, the direction is off the heading by half the angle that the arc turns.
    let policy = car.entrant.air_brake;
    let mut samples = [Sample::default(); SAMPLES];
    let mut nodes = [course.node(from); SAMPLES];
    let mut last_surface = None;
    for (index, sample) in samples[..count].iter_mut().enumerate() {
        let distance = from + index as f32 * step;
        let node = course.node(distance);
        nodes[index] = node;
        sample.grip = match last_surface {
            Some((surface, grip)) if surface == node.surface => grip,
            _ => grip_of(distance),
        };
        last_surface = Some((node.surface, sample.grip));
        sample.curvature = line.curvature(node).abs();
        sample.limit = ability.corner_speed(node, line, sample.grip * nerve.cornering_share, false);
        sample.angle = context.look_ahead(sample.limit.min(speed.max(25.0))) * sample.curvature / 2.0;
        if sample.angle > threshold {
            rolls.for_corner(node.corner, odometer + distance - context.place.distance, skill, policy);
        }
    }

    let mut lands_at = f32::MIN;
    for (index, sample) in samples[..count].iter_mut().enumerate() {
        let distance = from + index as f32 * step;
        let node = nodes[index];
        let Sample { limit: plain, grip, angle, .. } = *sample;
        let uses = policy == AirBrakeUse::Held || (angle > threshold * ENTRY_SHARE && rolls.will_use(node.corner));
        let limit = if uses { ability.corner_speed(node, line, grip * nerve.cornering_share, true) } else { plain };
        let limit = if daring.is_some() {
            daring.corner_speed(limit, ability.corner_speed(node, line, grip, true))
        } else {
            limit
        };
        if let Some(jump) = node.jump {
            lands_at = distance + context.way.road.flight(&context.way.road.jumps[jump], speed.max(20.0));
        }
        *sample = Sample {
            limit: limit * care,
            tyre_share: (plain / limit).powi(2),
            slope: node.slope,
            boost: node.boost,
            length: step * (1.0 - line.lateral(node) * node.centre_curvature).max(0.25),
            is_airborne: distance < lands_at,
            ..*sample
        };
    }

    let (mut allowed, mut next) = (UNLIMITED_MPS, UNLIMITED_MPS);
    for sample in samples[..count].iter().rev() {
        next = allowed;
        if sample.limit <= allowed {
            // There is nothing beyond this sample to brake for.
            allowed = sample.limit;
            continue;
        }
        let speed = allowed;
        let load = sample.curvature * speed * speed / ability.tyre_hold(speed, sample.grip);
        let spare = (1.0 - (load * sample.tyre_share).powi(2)).max(daring.least_spare(LEAST_SPARE)).sqrt();
        let by_brakes = ability.braking(speed, sample.grip) * daring.braking_share(nerve.braking_share) * spare;
        let by_flaps = ability.vehicle.air_brake.drag_per_s * speed * load.min(1.0) * daring.drag_share();
        let slowing =
            if sample.is_airborne { 0.0 } else { by_brakes + by_flaps } + ability.drag(speed) + GRAVITY * sample.slope
                - sample.boost * speed;
        allowed = (allowed * allowed + 2.0 * slowing.max(0.3) * sample.length).sqrt().min(sample.limit);
    }
    let per_metre = ((next - allowed) / step).clamp(-4.0, 0.5);
    Pace { speed: allowed + per_metre * (read_at - from), per_metre, from: odometer }
}
