//! The fans of rays: a long one that finds what is in the road, and a short one that picks a clear direction.

use glam::{Quat, Vec2, Vec3};
use hairpin_physics::Layer;

use super::DriverContext;
use super::course::Line;
use super::sightings::is_stopped;
use crate::sim::track::Place;

/// Above the road: under the top of a cone, and over a kerb.
pub const EYE_HEIGHT_M: f32 = 0.55;
/// Turning this far from the wanted direction costs as much as a wholly blocked ray.
const BLOCKED_IS_WORTH_RAD: f32 = 1.0;
/// The room wanted between our side and a car or a prop.
const BERTH_M: f32 = 0.2;
/// The long fan's length, as a time at the present speed, and at the least.
const SCAN_S: f32 = 1.6;
const SHORTEST_SCAN_M: f32 = 25.0;
/// A prop further than this beyond the walls is not worth a ray.
const BESIDE_ROAD_M: f32 = 3.0;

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
    /// The layer of what it hit, near or far.
    pub hit: Option<Layer>,
}

impl Ray {
    /// One that only looks, and is not a direction to choose.
    fn cast(context: &DriverContext, from: Vec3, direction: Vec3, reach: f32, layers: &[Layer]) -> Self {
        let hit = context.race.world().cast_ray(from, direction, reach, layers);
        let to = hit.map_or(from + direction * reach, |hit| hit.position);
        Self { from, to, angle: 0.0, score: 0.0, blocked_at: None, berth: 0.0, hit: hit.map(|hit| hit.layer) }
    }
    pub fn is_blocked(&self) -> bool {
        self.blocked_at.is_some()
    }
}

/// The angle of the best ray of the fan around the direction of `aim`.
///
/// With nothing loose to catch up with, only a wall can block a ray, and only its own. If the middle one is then
/// clear it must win, and the rest are not cast.
pub fn choose(context: &DriverContext, aim: Vec3, rays: &mut Vec<Ray>) -> f32 {
    let (eye, wanted, reach) = sight(context, aim);
    if !is_closing_on_anything(context, eye, wanted, reach) {
        let middle = Ray::cast(context, eye, wanted, reach, &[Layer::Wall]);
        if middle.hit.is_none() {
            rays.clear();
            rays.push(middle);
            return 0.0;
        }
    }
    cast_fan(context, aim, rays);
    rays.iter().rev().max_by(|a, b| a.score.total_cmp(&b.score)).map_or(0.0, |ray| ray.angle)
}

/// Casts the long fan, whose rays end across the road far along `line`. The middle one stays on the line, and the
/// others sweep, so that nothing stays between two of them.
///
/// With no prop, mover or stopped car in reach it could find nothing, and is not cast.
pub fn scan(context: &DriverContext, line: Line, rays: &mut Vec<Ray>) {
    let DriverContext { race, car, course, driving, speed, road_order, rank, .. } = *context;
    rays.clear();
    let track = &race.setup().track;
    let reach = (speed * SCAN_S).max(SHORTEST_SCAN_M);
    let is_in_reach = |place: &Place| (0.0..reach).contains(&track.between(&car.place, place));
    let ahead = (1..road_order.len()).map(|step| &race.cars()[road_order[(rank + step) % road_order.len()]]);
    let props = race.props().iter().map(|prop| &prop.place).filter(|place| place.outside < BESIDE_ROAD_M);
    if !ahead.take_while(|other| is_in_reach(&other.place)).any(is_stopped)
        && !props.chain(&track.movers).any(is_in_reach)
    {
        return;
    }

    // Two slow turns that never fall into step: one across the road, and one along it for bends and crests.
    let plans = (race.tick() / super::driver::PLAN_EVERY % 10_000) as f32;
    let (across, along) = ((plans * 0.618).fract(), (plans * 0.755).fract());
    let distance = context.place.distance + reach * (0.4 + 0.6 * along);
    let station = context.way.road.at(distance);
    let pose = &car.state.motion.pose;
    let eye = pose.point(Vec3::new(0.0, EYE_HEIGHT_M, car.entrant.vehicle.chassis.length_m() / 2.0 + 0.1));
    for index in 0..driving.rays {
        let lateral = match index {
            0 => course.blend(distance, |node| line.lateral(node)),
            _ => {
                let share = (index as f32 - across) / (driving.rays - 1) as f32;
                -station.half_width[0] + share * (station.half_width[0] + station.half_width[1])
            }
        };
        let toward = station.point(lateral) + station.vertical() * EYE_HEIGHT_M * 0.7 - eye;
        let layers = [Layer::Wall, Layer::Prop, Layer::Vehicle];
        rays.push(Ray::cast(context, eye, toward.normalize_or(pose.forward()), reach, &layers));
    }
}

/// Where the rays start, the direction of the middle one, and their length.
fn sight(context: &DriverContext, aim: Vec3) -> (Vec3, Vec3, f32) {
    let pose = &context.car.state.motion.pose;
    let eye = pose.point(Vec3::Y * EYE_HEIGHT_M);
    let wanted = aim - pose.position;
    (eye, wanted.normalize_or(pose.forward()), wanted.length() * context.driving.ray_reach_share)
}

/// Whether a car or a prop is near enough to the middle ray, and slow enough, to count against it.
fn is_closing_on_anything(context: &DriverContext, eye: Vec3, wanted: Vec3, reach: f32) -> bool {
    /// The road's order can differ a little from what the rays see, in a bend or beside us.
    const BEHIND: usize = 2;
    const AHEAD: usize = 12;
    let DriverContext { race, car, road_order, rank, speed, .. } = *context;
    let (own, speed) = (&car.entrant.vehicle.chassis, speed.max(4.0));
    let counts = |position: Vec3, velocity: Vec3, radius: f32| {
        let offset = position - eye;
        let berth = radius + own.width_m / 2.0 + BERTH_M;
        let ahead = offset.dot(wanted);
        let gap = ahead - radius - own.length_m() / 2.0;
        ahead > -radius
            && offset.length_squared() - ahead * ahead < berth * berth
            && gap * speed < reach * (speed - velocity.dot(wanted)).max(0.01)
    };
    let count = road_order.len();
    let near = (0..count.min(BEHIND + 1 + AHEAD))
        .map(|step| &race.cars()[road_order[(rank + step + BEHIND * (count - 1)) % count]]);
    near.filter(|other| other.id != car.id).any(|other| {
        let (motion, size) = (&other.state.motion, &other.entrant.vehicle.chassis);
        counts(motion.pose.position, motion.velocity, 0.5 * Vec2::new(size.length_m(), size.width_m).length())
    }) || race.props().iter().filter(|prop| prop.place.outside < BESIDE_ROAD_M).any(|prop| {
        let [half_width, height] = prop.loose(&race.setup().track).size;
        counts(prop.pose.position, Vec3::ZERO, (2.0 * height).max(1.5 * half_width))
    })
}

/// Casts and scores the whole fan.
///
/// The ground's layer is not cast against, and the fan lies along the road, so slopes and banking are no obstacle.
pub fn cast_fan(context: &DriverContext, aim: Vec3, rays: &mut Vec<Ray>) {
    let DriverContext { race, car, driving, speed, .. } = *context;
    let (motion, chassis) = (&car.state.motion, &car.entrant.vehicle.chassis);
    let (eye, wanted, reach) = sight(context, aim);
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
        let berth = if hit.is_some_and(|hit| hit.layer == Layer::Wall) { 0.0 } else { chassis.width_m / 2.0 + BERTH_M };
        rays.push(Ray {
            from,
            to: hit.map_or(eye + direction * reach, |hit| hit.position),
            angle,
            score: 0.0,
            blocked_at,
            berth,
            hit: hit.map(|hit| hit.layer),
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
}
