//! Keeping off other cars. Lines say where two cars mean to go, and this goes by where they are going.

use glam::FloatExt;

use super::DriverContext;
use super::traffic::{CREEP_MPS, Decision, Obstacle};

/// It allows for a car alongside going on edging in for this long.
const EDGING_S: f32 = 0.3;
/// How fast it can give up room to a car that has not yet arrived.
const YIELDING_MPS: f32 = 1.0;
/// The space between two cars must last this long after they meet.
const PASSING_S: f32 = 0.4;
/// At the limit of grip, either car may be this far from where it is heading.
const WANDER_M: f32 = 1.0;
/// The most that it closes at with no space between, which is a nudge, and what each metre of space adds.
const NUDGE_MPS: f32 = 3.2;
const PASSING_MPS_PER_M: f32 = 16.0;
/// The share of its braking that it counts on: on a straight, and at the limit of grip.
const BRAKING_SHARES: [f32; 2] = [0.6, 0.25];
const REACTING_S: f32 = 0.1;

/// Leaves room for a car that is coming alongside, and goes by one no faster than the space between them allows.
pub fn keep_off(context: &DriverContext, other: &Obstacle, decision: &mut Decision) {
    let DriverContext { car, course, ability, driving, speed, grip, .. } = *context;
    let wariness_s = driving.overtaking.wariness_s;
    let closing = (speed - other.speed) * other.ahead.signum();
    let meeting_s = if other.gap < 0.5 { 0.0 } else { other.gap / closing.max(0.1) };
    let beside = other.lateral - context.place.lateral;
    let touching_within = other.berth - driving.passing_room_m;
    if meeting_s < wariness_s && beside.abs() > touching_within * 0.6 {
        let edging_in = (-other.drifting * beside.signum()).max(0.0);
        let room = &mut decision.room[usize::from(beside > 0.0)];
        *room = room.min(beside.abs() - other.berth - edging_in * EDGING_S + YIELDING_MPS * meeting_s);
    }
    decision.is_crowded |= meeting_s < wariness_s;
    // Only the car that is behind slows, or both would.
    if other.ahead < 1.0 {
        return;
    }

    let station = &context.way.road.stations[context.place.station];
    let drifting = other.drifting - station.heading.perp_dot(station.flat(car.state.motion.velocity));
    let [first, last] = [0.0, PASSING_S].map(|later| beside + drifting * (meeting_s + later).min(wariness_s));
    let apart = if first * last > 0.0 { first.abs().min(last.abs()) } else { 0.0 };
    let [here, there] = [0.0, other.ahead + other.speed * wariness_s]
        .map(|ahead| course.node(context.place.distance + ahead).fastest_curvature.abs());
    let load = (here.max(there) * speed * speed / ability.tyre_hold(speed, grip)).min(1.0);
    let space = (apart - touching_within - WANDER_M * load).max(0.0);
    let passing = NUDGE_MPS + PASSING_MPS_PER_M * space;
    let slowing = ability.braking(speed, grip) * BRAKING_SHARES[0].lerp(BRAKING_SHARES[1], load);
    let theirs = other.speed + other.gaining.min(0.0) * driving.overtaking.caution_s;
    let limit = theirs + (passing * passing + 2.0 * slowing * (other.gap - REACTING_S * speed).max(0.0)).sqrt();
    decision.speed_limit = decision.speed_limit.min(limit.max(CREEP_MPS));
}
