//! Keeps fast vehicles from passing through walls and the ground.

use glam::Vec3;

use super::actor::Actor;
use super::query::Queries;
use super::vehicle::Vehicle;
use super::{BodyId, Contact, Hit, Layer};

/// How near a vehicle's core may come to a wall or the ground, in metres.
const CORE_CLEARANCE_M: f32 = 0.15;
/// After a crash, a body can lie deep in a wall for some steps without being pushed by it.
const CALM_STEPS: u32 = 40;

/// Reads a vehicle's new motion, and holds it back if its core went through a wall or the ground.
///
/// PhysX pushes a body out of a one-sided triangle as long as its centre is in front, so one ray is enough at any
/// speed. Continuous collision detection costs more, and makes a car stutter along a wall.
pub(super) fn stop_tunnelling(
    queries: &Queries,
    id: BodyId,
    vehicle: &mut Vehicle,
    actor: &mut Actor,
) -> Option<Contact> {
    let core = Vec3::Y * (vehicle.spec.chassis.height_m + vehicle.spec.suspension.travel_m) / 2.0;
    let from = vehicle.state.motion.pose.point(core);
    let facing = vehicle.state.motion.pose.rotation;
    let is_on_its_wheels = vehicle.state.wheels_down() == 4;
    let motion = &mut vehicle.state.motion;
    *motion = actor.motion();
    let path = motion.pose.point(core) - from;
    // The core of a car that has been driving along untouched is still well inside where its body was.
    let chassis = &vehicle.spec.chassis;
    let room = Vec3::new(chassis.width_m * 0.25, chassis.height_m * 0.1, chassis.length_m() * 0.2);
    let is_calm = is_on_its_wheels && (facing.inverse() * path).abs().cmplt(room).all();
    vehicle.calm_steps = if is_calm { vehicle.calm_steps.saturating_add(1) } else { 0 };
    if vehicle.calm_steps > CALM_STEPS {
        return None;
    }
    let hit = queries.ray(from, path, path.length() + CORE_CLEARANCE_M, &[Layer::Ground, Layer::Wall])?;

    vehicle.calm_steps = 0;
    let allowed = (hit.distance - CORE_CLEARANCE_M).max(0.0);
    motion.pose.position -= path - path.normalize() * allowed;
    let speed = (-motion.velocity.dot(hit.normal)).max(0.0);
    motion.velocity += hit.normal * speed;
    actor.set_pose(motion.pose);
    actor.set_velocity(motion.velocity, motion.spin);
    let Hit { body: other, layer, tag, position, normal, .. } = hit;
    Some(Contact { vehicle: id, other, layer, tag, position, normal, speed })
}
