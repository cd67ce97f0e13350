//! Racecraft: choosing a line past other cars, props and oil, and following when there is none.

use hairpin_physics::clock::TICK;
use serde::{Deserialize, Serialize};

use super::ability::UNLIMITED_MPS;
use super::course::Line;
use super::sightings::{Sightings, Thing, is_stopped};
use super::wariness::keep_off;
use super::{DriverContext, aims};
use crate::sim::items::Delivery;
use crate::sim::track::{Look, Place};

const LANES: [f32; 7] = [-1.0, -0.67, -0.33, 0.0, 0.33, 0.67, 1.0];
/// How strongly a passing line keeps to its lane. Two strengths, so that a small dodge stays a small one.
const LANE_WEIGHTS: [f32; 2] = [0.45, 0.95];
/// What stands still can be missed by a hair, so there are finer lines for that.
const DODGING_LANES: [f32; 4] = [-1.0, -0.5, 0.5, 1.0];
const DODGING_WEIGHTS: [f32; 4] = [0.12, 0.25, 0.45, 0.7];
/// It brakes to this for something heavy that no line will miss.
const CRASHING_MPS: f32 = 25.0;
/// How bad it is to hit the heaviest prop, against a car.
const HEAVIEST: f32 = 8.0;
const NEAREST_CARS: usize = 8;
/// How bad it is to hit what does not give way, against a car.
const IMMOVABLE: f32 = 2.0;
/// A patch with this much drag is judged as water is, and one with less as oil.
const NOTABLE_DRAG_PER_S: f32 = 0.1;
/// A mover goes on moving while the car goes by.
const MOVER_MARGIN_M: f32 = 0.6;
/// How fast a car can change lanes.
const SIDESTEP_MPS: f32 = 5.0;
/// It squeezes past a stopped car at no less than this, rather than wait behind it for ever.
pub const CREEP_MPS: f32 = 4.0;

/// Something in the way, in the road's terms.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    /// Metres along the road from our middle to its.
    pub ahead: f32,
    /// Metres from our nose to its tail; negative when alongside or behind.
    pub gap: f32,
    pub lateral: f32,
    /// The distance between middles at which we clear it.
    pub berth: f32,
    pub speed: f32,
    /// How fast it is moving to the right.
    pub drifting: f32,
    /// How fast its speed is rising.
    pub gaining: f32,
    /// How bad it is to hit, against a car.
    weight: f32,
    is_car: bool,
}

/// What the traffic asks of a driver until it next looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// A line to leave its own for.
    pub line: Option<Line>,
    pub speed_limit: f32,
    /// How far it may move left and right before it touches a car alongside.
    pub room: [f32; 2],
    /// A car is alongside, or soon will be.
    pub is_crowded: bool,
    /// Something that is not a car is coming up.
    pub is_dodging: bool,
}

impl Default for Decision {
    fn default() -> Self {
        Self { line: None, speed_limit: UNLIMITED_MPS, room: [f32::MAX; 2], is_crowded: false, is_dodging: false }
    }
}

pub fn find_obstacles(context: &DriverContext, sightings: &Sightings, obstacles: &mut Vec<Obstacle>) {
    let DriverContext { race, car, speed, driving, road_order, rank, .. } = *context;
    let (track, chassis) = (&race.setup().track, &car.entrant.vehicle.chassis);
    let range = 30.0 + speed * driving.overtaking.foresight_s;

    let obstacle = |ahead: f32, lateral: f32, half_length: f32, half_width: f32, weight: f32| Obstacle {
        ahead,
        gap: ahead.abs() - half_length - chassis.length_m() / 2.0,
        lateral,
        berth: half_width + chassis.width_m / 2.0 + driving.passing_room_m,
        speed: 0.0,
        drifting: 0.0,
        gaining: 0.0,
        weight,
        is_car: false,
    };

    obstacles.clear();

    let count = road_order.len();
    let mirror_m = 10.0 + 15.0 * driving.overtaking.wariness_s;
    let in_front = (1..count).map(|step| road_order[(rank + step) % count]).take(NEAREST_CARS);
    let behind = (1..count).map(|step| road_order[(rank + count - step) % count]).take(3);
    let prey = aims::prey(context).map(|(_, other)| other.id);
    let placed = |index: usize| {
        let other = Some(&race.cars()[index]).filter(|other| !other.is_retired() && Some(other.id) != prey)?;
        context.ahead(&other.place).map(|(ahead, place)| (other, ahead, place))
    };
    let in_front = in_front.filter_map(placed).take_while(|(_, ahead, _)| (0.0..range).contains(ahead));
    let behind = behind.filter_map(placed).take_while(|(_, ahead, _)| (-mirror_m..0.0).contains(ahead));
    for (other, ahead, place) in in_front.chain(behind) {
        // One that is near enough to touch needs no ray.
        if is_stopped(other) && ahead > 2.0 * chassis.length_m() && !sightings.has(Thing::Car(other.id)) {
            continue;
        }
        let motion = &other.state.motion;
        let size = &other.entrant.vehicle.chassis;
        let station = &context.way.road.stations[place.station];
        let (heading, velocity) = (station.heading, station.flat(motion.velocity));
        let across = station.flat(motion.pose.forward()).perp_dot(heading).abs();
        // In a held slide our own nose and tail swing out too.
        let own_swing = car.handling.slide_weight() * car.state.motion.slide_angle().sin().abs() * chassis.length_m();
        let half_width = (size.width_m + (size.length_m() - size.width_m) * across + 0.7 * own_swing) / 2.0;
        let base = obstacle(ahead, place.lateral, size.length_m() / 2.0, half_width, 1.0);
        let gaining = (motion.velocity.length() - other.previous.motion.velocity.length()) / TICK;
        obstacles.push(Obstacle {
            speed: velocity.dot(heading),
            drifting: heading.perp_dot(velocity),
            gaining: gaining.max(-20.0),
            is_car: true,
            ..base
        });
    }

    let mut add = |place: &Place, radius: f32, weight: f32| {
        let Some((ahead, place)) = context.ahead(place) else { return };
        if (-radius..range).contains(&ahead) && place.outside < 0.0 {
            obstacles.push(obstacle(ahead, place.lateral, radius, radius, weight));
        }
    };
    let (setup, costs) = (race.setup(), &driving.overtaking);
    let on_road = race.props().iter().enumerate().filter(|(_, prop)| prop.place.outside < 0.0);
    for (_, prop) in on_road.filter(|(index, _)| sightings.has(Thing::Prop(*index))) {
        let loose = prop.loose(track);
        // A cone that has been made heavy looks like any other.
        let (mass_kg, radius) = match loose.look {
            Look::Prop(kind) => {
                let spec = setup.settings.props.of(kind);
                (spec.mass_kg, spec.size().0)
            }
            Look::Panel | Look::Placed(_) => (loose.mass, loose.size[0]),
        };
        add(&prop.place, radius, (mass_kg / costs.heavy_prop_kg).clamp(0.2, HEAVIEST));
    }
    for (place, radius) in track.posts() {
        add(place, *radius, IMMOVABLE);
    }
    for (index, place) in track.movers.iter().enumerate().filter(|(index, _)| sightings.has(Thing::Mover(*index))) {
        // It aims for where the mover will not be when the car gets there.
        let arriving_s = track.between(&car.place, place).max(0.0) / speed.max(6.0);
        let lateral = track.mover_lateral(index, race.mover_time() + f64::from(arriving_s));
        add(&Place { lateral, ..*place }, track.layout.movers[index].radius_m + MOVER_MARGIN_M, IMMOVABLE);
    }
    for (patch, place) in track.layout.hazards.iter().zip(&track.hazards) {
        // A patch that the vehicle skims over is not worth leaving its line for.
        let surface = setup.settings.surfaces.of(patch.kind);
        let feel = context.ability.vehicle.feel(surface);
        if feel.grip > 0.9 && feel.drag_per_s < NOTABLE_DRAG_PER_S {
            continue;
        }
        let weight = if surface.drag_per_s < NOTABLE_DRAG_PER_S { costs.oil_share } else { costs.water_share };
        add(place, patch.radius_m - 0.3, weight);
    }
    for shot in race.shots().iter().filter(|shot| shot.owner != car.id) {
        if let Some(item) = race.item(shot.item).filter(|item| item.delivery == Delivery::Drop && item.effects.hurt()) {
            add(&shot.place(track), item.radius_m - 0.3, costs.oil_share);
        }
    }
    for tornado in race.tornadoes() {
        add(&tornado.place, setup.extras.tornadoes.radius_m / 2.0, costs.tornado_share);
    }
}

impl Obstacle {
    /// Seconds until we reach it, if that is soon.
    fn meeting(&self, speed: f32, foresight_s: f32) -> Option<f32> {
        if self.gap < 0.5 {
            return Some(0.0);
        }
        // What stands still, and a car close ahead, are worth a look past even if we are not gaining on them.
        let least_closing = if self.speed < 5.0 {
            6.0
        } else if self.gap < 7.0 {
            2.5
        } else {
            0.0
        };
        let time = self.gap / (speed - self.speed).max(least_closing);
        (self.ahead > 0.0 && time < foresight_s).then_some(time)
    }

    /// By how many metres a line fails to clear it, at worst, as we go by.
    fn overlap(&self, context: &DriverContext, line: Line, time: f32) -> f32 {
        let DriverContext { course, speed, .. } = *context;
        let here = context.place.distance;
        let off_line = context.place.lateral - line.lateral(course.node(here));
        let passing = if self.speed > 5.0 { [0.25, 0.8] } else { [0.0, 5.0 / speed.max(6.0)] };
        let [first, second] = passing.map(|later| {
            let time = time + later;
            let there =
                course.node(here + (speed.max(6.0) * time).min(self.ahead.max(0.0) + self.speed.max(0.0) * time + 4.0));
            let ours = line.lateral(there)
                + if self.is_car {
                    off_line * (1.0 - time / (0.4 + off_line.abs() / SIDESTEP_MPS)).max(0.0)
                } else {
                    still_off_line(context, line, time)
                };
            // A moving car drifts toward wherever the fastest line goes.
            let drift =
                if self.speed > 5.0 { 0.6 * (there.fastest - course.node(here + self.ahead).fastest) } else { 0.0 };
            let theirs = self.lateral + drift;
            let is_beside = self.gap < 0.5 && self.is_car;
            self.berth
                - if is_beside {
                    (ours - theirs) * (context.place.lateral - self.lateral).signum()
                } else {
                    (ours - theirs).abs()
                }
        });
        first.max(second).max(0.0)
    }
}

/// How far right of a line the car will be after steering for it for some time. It closes in as a damped spring does.
fn still_off_line(context: &DriverContext, line: Line, time: f32) -> f32 {
    const SAMPLE_M: f32 = 6.0;
    let DriverContext { car, course, place, speed, .. } = *context;
    let station = &context.way.road.stations[place.station];
    let [here, next] = [0.0, SAMPLE_M].map(|ahead| line.lateral(course.node(place.distance + ahead)));
    let drifting = station.heading.perp_dot(station.flat(car.state.motion.velocity)) - (next - here) / SAMPLE_M * speed;
    let settled = 2.0 * time * speed.max(6.0) / context.look_ahead(speed);
    ((place.lateral - here) * (1.0 + settled) + drifting * time) * (-settled).exp()
}

pub fn decide(
    context: &DriverContext,
    obstacles: &[Obstacle],
    own: Line,
    present: Line,
    wanted_speed: f32,
) -> Decision {
    let DriverContext { course, speed, ability, .. } = *context;
    let closing_speed = speed.max(wanted_speed.min(speed + 2.0));
    let costs = &context.driving.overtaking;
    let met = || {
        obstacles.iter().filter_map(|obstacle| Some((obstacle, obstacle.meeting(closing_speed, costs.foresight_s)?)))
    };
    let risk = |line: Line| {
        met()
            .map(|(obstacle, time)| {
                obstacle.weight * costs.collision_cost * obstacle.overlap(context, line, time).min(2.5).sqrt()
                    / (time + 0.8)
            })
            .sum::<f32>()
    };

    let is_dodging = met().any(|(obstacle, _)| !obstacle.is_car);
    let mut decision = Decision { is_dodging, ..Decision::default() };
    if risk(own) > 0.0 {
        let soon = course.node(context.place.distance + 10.0 + speed * 0.6);
        let cost = |line: &Line| {
            let from = |other: Line| (line.lateral(soon) - other.lateral(soon)).abs();
            risk(*line)
                + costs.lane_cost * line.weight
                + costs.detour_cost * from(own)
                + costs.change_cost * from(present)
        };
        let options = LANE_WEIGHTS.iter().flat_map(|weight| LANES.map(|lane| Line::toward(lane, *weight)));
        let finer = DODGING_WEIGHTS.iter().flat_map(|weight| DODGING_LANES.map(|lane| Line::toward(lane, *weight)));
        let best = options
            .chain(finer.chain([present]).filter(|_| is_dodging))
            .chain([own])
            .map(|line| (cost(&line), line))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        decision.line = best.map(|(_, line)| line).filter(|line| *line != own);
    }

    decision.line = decision.line.or_else(|| into_slipstream(context, obstacles));

    let line = decision.line.unwrap_or(own);
    let braking = ability.braking(speed, context.grip) * 0.6;
    let caution = costs.caution_s;
    for (obstacle, time) in met().filter(|(obstacle, _)| obstacle.is_car) {
        let beside = obstacle.lateral - context.place.lateral;
        let touching_within = obstacle.berth - context.driving.passing_room_m;
        if obstacle.gap < 0.5 && beside.abs() > touching_within * 0.6 {
            let room = &mut decision.room[usize::from(beside > 0.0)];
            *room = room.min(beside.abs() - obstacle.berth);
            continue;
        }
        let in_line = beside.abs() < touching_within && time < 0.5;
        if obstacle.ahead > 0.0 && (in_line || obstacle.overlap(context, line, time) > context.driving.passing_room_m) {
            let spare = obstacle.gap - 1.0 - costs.following_s * speed;
            let theirs = (obstacle.speed + obstacle.gaining.min(0.0) * caution).max(0.0);
            let limit =
                if spare > 0.0 { theirs + (2.0 * braking * spare).sqrt().min(spare * 1.5) } else { theirs + spare };
            decision.speed_limit = decision.speed_limit.min(limit.max(CREEP_MPS));
        }
    }
    for (obstacle, time) in
        met().filter(|(obstacle, _)| !obstacle.is_car && obstacle.weight > 1.0 && obstacle.gap > 0.5)
    {
        if obstacle.overlap(context, line, time) > context.driving.passing_room_m {
            decision.speed_limit =
                decision.speed_limit.min((CRASHING_MPS.powi(2) + 2.0 * braking * obstacle.gap).sqrt());
        }
    }
    if costs.wariness_s > 0.0 {
        for other in obstacles.iter().filter(|other| other.is_car && other.speed > 5.0) {
            keep_off(context, other, &mut decision);
        }
    }
    decision
}

/// The line into the wake of the next car, while the road ahead is straight enough to be flat out.
fn into_slipstream(context: &DriverContext, obstacles: &[Obstacle]) -> Option<Line> {
    let DriverContext { course, car, speed, ability, grip, .. } = *context;
    let slipstream = &ability.vehicle.slipstream;
    if !slipstream.can_build(&car.state.motion) {
        return None;
    }
    let is_flat_out = |seconds: f32| {
        let node = course.node(context.place.distance + speed * seconds);
        node.centre_curvature.abs() * speed * speed < 0.5 * ability.tyre_hold(speed, grip)
    };
    let is_near =
        |other: &&Obstacle| other.is_car && other.gap > 8.0 && (0.0..slipstream.length_m).contains(&other.ahead);
    let leader = obstacles.iter().find(is_near)?;
    if ![0.5, 1.2, 2.0, 2.8].into_iter().all(is_flat_out) {
        return None;
    }
    let lane = course.node(context.place.distance + leader.ahead).lane(leader.lateral);
    Some(Line::toward(lane, LANE_WEIGHTS[1]))
}
