//! Plans speed from the road ahead.

use hairpin_engine::physics::GRAVITY;

use super::ability::UNLIMITED_MPS;
use super::course::Line;
use super::rolls::Rolls;
use super::{AirBrakeUse, Outlook};

const SAMPLES: usize = 96;
/// The plan is read this far ahead, to make up for the time that the pedals take to tell.
const LEAD_S: f32 = 0.12;
/// A predicted angle must pass the threshold by this much, so that the actual one is sure to follow.
const PREDICTION_MARGIN: f32 = 1.08;

/// The speed to hold, and how it changes along the road until the next plan.
#[derive(Clone, Copy, Debug, Default)]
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
    length: f32,
    is_airborne: bool,
}

/// Works back from the furthest corner that could matter, braking for each in turn.
pub fn plan(outlook: &Outlook, line: Line, rolls: &mut Rolls) -> Pace {
    let Outlook { course, ability, driving, car, speed, skill, odometer, .. } = *outlook;
    let setup = outlook.race.setup();
    let care = (1.0 - driving.skill_corner_speed_weight * (1.0 - skill)).max(0.1);
    let grip_of = |distance: f32| setup.settings.surfaces.of(course.node(distance).surface).grip;
    let least_grip =
        [0.0, 60.0, 120.0].map(|ahead| grip_of(car.place.distance + ahead)).into_iter().fold(1.0, f32::min);
    let horizon = 45.0 + speed * speed / (1.5 * ability.braking(0.0, least_grip) * driving.braking_share);
    let step = (horizon / SAMPLES as f32 / course.spacing).ceil() * course.spacing;
    let count = ((horizon / step) as usize).clamp(2, SAMPLES);
    let from = car.place.distance + speed * LEAD_S;
    let threshold = driving.min_air_brake_angle_deg.to_radians() * PREDICTION_MARGIN;

    let mut samples = [Sample::default(); SAMPLES];
    let mut lands_at = f32::MIN;
    for (index, sample) in samples[..count].iter_mut().enumerate() {
        let distance = from + index as f32 * step;
        let node = course.node(distance);
        let (curvature, grip) = (line.curvature(node), grip_of(distance));
        let planned_grip = grip * driving.cornering_share;
        let plain = ability.corner_speed(node, curvature, planned_grip, false);
        // Aiming this far along an arc, the direction is off the heading by half the angle that the arc turns.
        let predicted = outlook.look_ahead(plain.min(speed.max(25.0))) * curvature.abs() / 2.0;
        let policy = car.entrant.air_brake;
        let reaches = odometer + distance - car.place.distance;
        let uses = policy == AirBrakeUse::Held
            || (predicted > threshold && rolls.for_corner(node.corner, reaches, skill, policy).will_use);
        let limit = if uses { ability.corner_speed(node, curvature, planned_grip, true) } else { plain };
        if let Some(jump) = node.jump {
            lands_at = distance + setup.track.flight(&setup.track.jumps[jump], speed.max(20.0));
        }
        *sample = Sample {
            limit: limit * care,
            curvature: curvature.abs(),
            tyre_share: (plain / limit).powi(2),
            grip,
            slope: node.slope,
            length: step * (1.0 - line.lateral(node) * node.centre_curvature).max(0.25),
            is_airborne: distance < lands_at,
        };
    }

    let (mut allowed, mut next) = (UNLIMITED_MPS, UNLIMITED_MPS);
    for sample in samples[..count].iter().rev() {
        let speed = allowed.min(sample.limit);
        let cornering = sample.curvature * speed * speed * sample.tyre_share / ability.tyre_hold(speed, sample.grip);
        let spare = if sample.is_airborne { 0.0 } else { (1.0 - cornering * cornering).max(0.06).sqrt() };
        let slowing = ability.braking(speed, sample.grip) * driving.braking_share * spare
            + ability.drag(speed)
            + GRAVITY * sample.slope;
        next = allowed;
        allowed = (allowed * allowed + 2.0 * slowing.max(0.3) * sample.length).sqrt().min(sample.limit);
    }
    Pace { speed: allowed, per_metre: ((next - allowed) / step).clamp(-1.5, 0.0), from: odometer }
}
