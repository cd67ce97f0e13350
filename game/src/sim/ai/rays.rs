//! The fan of rays that picks a clear direction near the one wanted.

use glam::{Quat, Vec3};
use hairpin_engine::physics::Layer;

use super::Outlook;

/// Above the road: under the top of a cone, and over a kerb.
pub const EYE_HEIGHT_M: f32 = 0.55;
/// Turning this far from the wanted direction costs as much as a wholly blocked ray.
const BLOCKED_IS_WORTH_RAD: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: Vec3,
    /// Where it hit something, or else its end.
    pub to: Vec3,
    /// Radians to the right of the wanted direction.
    pub angle: f32,
    /// Higher is better: 0 is clear and straight at the waypoint.
    pub score: f32,
    /// Metres to what it hit, if that is something that we would catch up with.
    blocked_at: Option<f32>,
    /// How wide a berth what it hit needs, from the ray.
    berth: f32,
}

impl Ray {
    pub fn is_blocked(&self) -> bool {
        self.blocked_at.is_some()
    }
}

/// Casts the fan around the direction of `aim`, and returns the best ray's angle.
///
/// The ground's layer is not cast against, and the fan lies along the road, so slopes and banking are no obstacle.
pub fn choose(outlook: &Outlook, aim: Vec3, rays: &mut Vec<Ray>) -> f32 {
    let Outlook { race, car, driving, speed, .. } = *outlook;
    let (motion, chassis) = (&car.state.motion, &car.entrant.vehicle.chassis);
    let eye = motion.pose.point(Vec3::Y * EYE_HEIGHT_M);
    let wanted = aim + motion.pose.up() * EYE_HEIGHT_M - eye;
    let (reach, wanted) = (wanted.length() * driving.ray_reach_share, wanted.normalize_or(motion.pose.forward()));
    let axis = motion.pose.up().reject_from_normalized(wanted).normalize_or(Vec3::Y);

    rays.clear();
    let each_side = (driving.rays / 2).max(1) as f32;
    for index in 0..driving.rays {
        // 0, then right and left by turns. They crowd toward the middle, where a small dodge is chosen.
        let out = index.div_ceil(2) as f32 / each_side;
        let angle = (if index % 2 == 1 { 0.5 } else { -0.5 }) * driving.ray_fan_deg.to_radians() * out * out.sqrt();
        let direction = Quat::from_axis_angle(axis, -angle) * wanted;
        // Just outside our own body.
        let local = motion.pose.rotation.inverse() * direction;
        let skip = (chassis.length_m() / 2.0 / local.z.abs()).min(chassis.width_m / 2.0 / local.x.abs()) + 0.05;
        let from = eye + direction * skip;
        let hit = race.world().cast_ray(from, direction, reach - skip, &[Layer::Wall, Layer::Prop, Layer::Vehicle]);
        let blocked_at = hit.and_then(|hit| {
            let fleeing = race.world().vehicle(hit.body).map_or(0.0, |other| other.motion.velocity.dot(direction));
            // We will have driven this far by the time that we reach it.
            let distance = skip + hit.distance * speed.max(4.0) / (speed.max(4.0) - fleeing).max(0.01);
            (distance < reach).then_some(distance)
        });
        let berth = if hit.is_some_and(|hit| hit.layer == Layer::Wall) { 0.0 } else { chassis.width_m / 2.0 + 0.2 };
        rays.push(Ray {
            from,
            to: hit.map_or(eye + direction * reach, |hit| hit.position),
            angle,
            score: 0.0,
            blocked_at,
            berth,
        });
    }

    for index in 0..rays.len() {
        // A car is wider than a ray, so a hit also blocks the rays that pass close by it.
        let angle = rays[index].angle;
        let near =
            rays.iter().filter_map(|ray| ray.blocked_at.filter(|at| at * (ray.angle - angle).abs() <= ray.berth));
        let blocked = near.map(|at| 0.25 + 0.75 * (1.0 - at / reach)).fold(0.0, f32::max);
        rays[index].score = -angle.abs() / BLOCKED_IS_WORTH_RAD - driving.clearance_weight * blocked;
    }
    rays.iter().rev().max_by(|a, b| a.score.total_cmp(&b.score)).map_or(0.0, |ray| ray.angle)
}
