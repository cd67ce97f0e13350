//! One AI driver: from a look at the race to a `Controls`.

use glam::{FloatExt, Vec2, Vec3};
use hairpin_physics::Layer;
use hairpin_physics::clock::TICK;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::ability::UNLIMITED_MPS;
use super::course::Line;
use super::daring::{COMING_S, Daring};
use super::halts::Halt;
use super::hands::{Hands, TURNING_ROUND_RAD, eased};
use super::matching::{Gauge, Schedule};
use super::navigator::Navigator;
use super::pace::{self, Pace};
use super::racecraft::{Racecraft, Tactic};
use super::rays::{self, EYE_HEIGHT_M};
use super::rolls::Rolls;
use super::sightings::Sightings;
use super::steering::arc_to;
use super::traffic::{self, Decision};
use super::unstick::Unstick;
use super::{AirBrakeUse, DriverContext, Scratch, aims, items};
use crate::sim::Controls;
use crate::sim::race::{Aim, Car};
use crate::sim::track::{Solid, Track, Viewpoint};
use crate::sim::vehicle::handling::DriftStart;

/// Ticks between plans. Drivers take turns, so that the cost is spread.
pub(super) const PLAN_EVERY: u64 = 6;
/// Ticks between plans of speed, which cost the most and hold the longest.
const PACE_EVERY: u64 = 2 * PLAN_EVERY;
/// How fast a change of line is made, in corridor half-widths a second.
const LINE_CHANGE_PER_S: f32 = 1.3;
/// It changes line this much faster to miss something that stands in the road.
const DODGING_HASTE: f32 = 1.7;
/// The air brake stays on until the angle falls to this share of the threshold.
const RELEASE_SHARE: f32 = 0.7;
/// Below this speed a large angle means a spin or a crash, not a corner.
const RACING_MPS: f32 = 8.0;
/// The share of their usual length that the rays have on a twisted road.
const TWISTED_RAY_SHARE: f32 = 0.5;
/// A driver who aims to slide takes the air brake at this share of the usual angle.
const SHOWY_SHARE: f32 = 0.5;

/// A side of the road that a driver prefers, and a slow wander about it. Unrelated picks would make it weave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Wander {
    side: f32,
    phase: f32,
    wavelength_m: f32,
}

impl Wander {
    fn new(seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        Self {
            side: random.random_range(-0.6..0.6),
            phase: random.random_range(0.0..1.0),
            wavelength_m: random.random_range(350.0..600.0),
        }
    }

    /// The driver's own point on a waypoint, from -1 (left end) to 1 (right end).
    fn pick(&self, track: &Track, waypoint: usize) -> f32 {
        let Some(waypoint) = track.waypoints.get(waypoint % track.waypoints.len().max(1)) else { return 0.0 };
        let waves = (track.length / self.wavelength_m).ceil();
        self.side + 0.4 * ((waypoint.distance / track.length * waves + self.phase) * std::f32::consts::TAU).sin()
    }
}

/// All that one AI driver remembers from tick to tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    pub(super) car_id: u32,
    pub(super) seed: u64,
    /// `None` in a player's car, and in a race with no difficulty.
    pub caution: Option<f32>,
    /// In a matched race, a player has a gauge and a rival a schedule.
    pub(super) gauge: Option<Gauge>,
    pub(super) schedule: Option<Schedule>,
    pub(super) navigator: Navigator,
    racecraft: Racecraft,
    daring: Daring,
    is_lifting: bool,
    wander: Wander,
    line: Line,
    decision: Decision,
    decided_at: f64,
    pace: Pace,
    has_plan: bool,
    /// Set while a wall hides the usual target: how far along the road the one that it can see is.
    visible_at: Option<f32>,
    /// The angle of the clear ray, as it was chosen and as it is being followed.
    wanted_swerve: f32,
    swerve: f32,
    /// Metres that it is keeping from its line, for a car alongside.
    sidestep: f32,
    sightings: Sightings,
    hands: Hands,
    is_air_braking: bool,
    is_parrying: bool,
    is_using_item: bool,
    /// What its aim and its nerve allow.
    aimed_speed: f32,
    pub(super) is_person_air_braking: bool,
    unstick: Unstick,
    has_driven: bool,
    /// The tick of the car's last reset that it knows of.
    last_reset: Option<u64>,
    pub rolls: Rolls,
    /// The point that it is driving toward.
    pub target: Vec3,
    pub planned_speed: f32,
    pub skill: f32,
}

impl Driver {
    pub(super) fn new(car_id: u32, race_seed: u64) -> Self {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&car_id.to_le_bytes(), race_seed);
        Self {
            car_id,
            seed,
            caution: None,
            gauge: None,
            schedule: None,
            navigator: Navigator::new(seed.rotate_left(16)),
            racecraft: Racecraft::new(seed.rotate_left(32)),
            daring: Daring::default(),
            is_lifting: false,
            wander: Wander::new(!seed),
            line: Line::default(),
            decision: Decision::default(),
            decided_at: f64::MIN,
            pace: Pace::default(),
            has_plan: false,
            visible_at: None,
            wanted_swerve: 0.0,
            swerve: 0.0,
            sidestep: 0.0,
            sightings: Sightings::default(),
            hands: Hands::default(),
            is_air_braking: false,
            is_parrying: false,
            is_using_item: false,
            aimed_speed: UNLIMITED_MPS,
            is_person_air_braking: false,
            unstick: Unstick::default(),
            has_driven: false,
            last_reset: None,
            rolls: Rolls::new(seed),
            target: Vec3::ZERO,
            planned_speed: 0.0,
            skill: 0.0,
        }
    }

    /// What it has chosen for the corner that it is coming to.
    pub fn tactic(&self) -> Tactic {
        self.racecraft.tactic
    }

    /// Forgets whatever it had measured along the road, which may have moved.
    pub(super) fn forget_road(&mut self) {
        self.rolls.forget_passed(f32::MAX);
        self.unstick = Unstick::default();
        self.navigator.start_afresh();
        self.has_plan = false;
    }

    /// Whether it is new to the car, or the car has just been put back.
    pub(super) fn is_fresh(&self, car: &Car) -> bool {
        !self.has_driven || self.last_reset != car.last_reset.map(|(tick, _)| tick)
    }

    pub(super) fn change_way(&mut self, context: &DriverContext) {
        let DriverContext { course, place, odometer, .. } = *context;
        self.rolls.renumber(|reading| course.node(place.distance + reading - odometer).corner);
        self.has_plan = false;
    }

    pub(super) fn drive(&mut self, context: &DriverContext, scratch: &mut Scratch) -> Controls {
        let DriverContext { race, car, driving, speed, .. } = *context;
        self.skill = context.skill;
        let reaction = driving.skill_reaction_weight_s * (1.0 - self.skill);
        let is_fresh = self.is_fresh(car);
        self.has_driven = true;
        self.last_reset = car.last_reset.map(|(tick, _)| tick);
        if is_fresh {
            self.start_afresh(context);
        }
        if race.time() < reaction.into() {
            return Controls { throttle: if race.has_started() { 0.0 } else { 0.6 }, ..Controls::default() };
        }
        let is_unplanned = !self.has_plan || is_fresh;
        self.has_plan = true;
        let is_due = |every| is_unplanned || (race.tick() + u64::from(self.car_id)).is_multiple_of(every);
        if is_due(PLAN_EVERY) {
            self.plan(context, scratch, reaction, is_due(PACE_EVERY));
        }

        self.swerve = eased(self.swerve, self.wanted_swerve, driving.dodging_lag_s);
        let (distance, lateral) = self.follow_aim(context);
        self.target = context.course.point(distance, lateral);
        let (motion, view) = (&car.state.motion, Self::viewpoint(context));
        let nose = view.flat(motion.pose.forward()).normalize_or(Vec2::Y);
        let toward =
            Vec2::from_angle(self.swerve).rotate(view.toward(distance, lateral, self.target - motion.pose.position));
        // In a slide the car goes where its path points, so that is the heading that counts.
        let path = view.flat(motion.velocity).normalize_or(nose);
        let heading = nose.lerp(path, (car.speed() / RACING_MPS - 0.5).clamp(0.0, 1.0));
        let angle = heading.angle_to(toward);
        let halt = Halt::ahead(context);
        if let Some(controls) = halt.as_ref().and_then(|halt| halt.standing(context)) {
            self.unstick = Unstick::default();
            return controls;
        }
        if let Some(controls) = self.unstick.intervene(context, nose.angle_to(toward)) {
            return controls;
        }

        let curvature = arc_to(angle, toward.length());
        let air_brake = self.air_brake(context, angle, curvature);
        let reach = context.look_ahead(speed);
        let bend = self.line.curvature(context.course.node(context.place.distance + reach / 2.0)) * reach / 2.0;
        let steer = self.hands.steer(context, angle, self.daring.steering(curvature), bend);
        let steer = self.hands.end_drift(context, steer, air_brake);

        // Whatever the plan says, it slows if the way back to the line is tighter than the car can turn.
        let has_air_brake = air_brake
            || self.daring.is_some()
            || self.rolls.will_use(context.course.node(context.place.distance + speed * 0.3).corner);
        let hold = if has_air_brake {
            context.ability.air_brake_hold(speed, context.grip)
        } else {
            context.ability.tyre_hold(speed, context.grip)
        };
        let banking = (car.camber() * -curvature.signum()).max(0.0) * 2.5;
        let turning_limit = if angle.abs() > TURNING_ROUND_RAD {
            6.0
        } else {
            (hold * (self.daring.turning_share(1.1) + banking) / curvature.abs()).sqrt()
        };
        let planned = self.pace.speed + self.pace.per_metre * (context.odometer - self.pace.from);
        let planned = planned.min(self.aimed_speed);
        self.planned_speed =
            planned.min(self.decision.speed_limit).min(turning_limit).min(Halt::speed_limit(halt.as_ref(), context));
        let leeway = if air_brake && self.planned_speed == planned { self.daring.leeway_mps() } else { 0.0 };
        let (throttle, brake) = self.hands.pedals(context, car.path_speed() - self.planned_speed - leeway, curvature);
        let throttle = if self.is_lifting { 0.0 } else { throttle };
        // A corner that calls for the air brake is one to drift through.
        let needs_handbrake = car.entrant.vehicle.drift.starts_with == DriftStart::Handbrake;
        let handbrake =
            self.is_air_braking && needs_handbrake && steer.abs() >= car.entrant.vehicle.drift.start_steer_share;
        let air_brake = air_brake || self.is_parrying;
        Controls { steer, throttle, brake, air_brake, handbrake, reset: false, item: self.is_using_item }
    }

    /// Holds the lane that the car stands in, so that a grid does not dive for one line at the start.
    fn start_afresh(&mut self, context: &DriverContext) {
        let place = &context.place;
        self.line = Line::toward(context.course.node(place.distance).lane(place.lateral), 1.0);
        self.unstick = Unstick::default();
        self.decision = Decision::default();
        self.wanted_swerve = 0.0;
        self.swerve = 0.0;
        self.sidestep = 0.0;
        self.hands = Hands::default();
        self.visible_at = None;
    }

    fn plan(&mut self, context: &DriverContext, scratch: &mut Scratch, reaction: f32, with_pace: bool) {
        let DriverContext { race, course, driving, speed, .. } = *context;
        let (waypoint, share) = course.node(context.place.distance + context.look_ahead(speed)).waypoint;
        let pick = |index: usize| self.wander.pick(context.way.road, index);
        let caution = self.caution.unwrap_or(0.0);
        self.racecraft.choose(context, &scratch.character, self.caution);
        let mut nerve = self.racecraft.nerve(context, &scratch.character, caution);
        if context.car.entrant.air_brake != AirBrakeUse::Skill {
            nerve.daring = Daring::default();
        } else if self.decision.is_crowded {
            nerve.daring = nerve.daring.in_a_crowd();
        }
        self.daring = nerve.daring;
        let spread = self.daring.spread(driving.line_spread_share)
            + driving.skill_line_accuracy_weight * (1.0 - self.skill)
            + race.setup().settings.difficulty.slowness.straying_share * caution.max(0.0);
        let usual = Line::toward(pick(waypoint).lerp(pick(waypoint + 1), share), spread.min(1.0));
        let own = aims::line(context).or_else(|| items::line(context, usual)).or(self.racecraft.line(context));
        let own = own.unwrap_or(usual);
        self.aimed_speed = aims::speed_limit(context).min(nerve.top_speed_mps);
        self.is_using_item = !self.is_using_item && items::wants_to_use(context);
        self.is_parrying = items::parries(context, self.seed);
        if self.decision.is_crowded {
            let most = 1.0 - driving.overtaking.crowding_share;
            nerve.cornering_share = nerve.cornering_share.min(driving.cornering_share * most);
            nerve.braking_share = nerve.braking_share.min(driving.braking_share * most);
        }
        self.is_lifting = self.racecraft.is_lifting(context, nerve);

        rays::scan(context, self.line, &mut scratch.far_rays);
        self.sightings.take_in(context, &scratch.far_rays);
        if race.time() - self.decided_at > reaction.into() {
            self.decided_at = race.time();
            traffic::find_obstacles(context, &self.sightings, &mut scratch.obstacles);
            self.decision = traffic::decide(context, &scratch.obstacles, own, self.line, self.pace.speed);
        }
        let wanted = self.decision.line.unwrap_or(own);
        let haste = if self.decision.line.is_some() && self.decision.is_dodging {
            DODGING_HASTE
        } else if self.decision.line.is_some() || own.weight == items::FIRM_WEIGHT {
            1.0
        } else {
            0.4 * (speed / 30.0).powi(2).min(1.0)
        };
        let change = Vec2::new(wanted.weight - self.line.weight, wanted.pull - self.line.pull);
        let change = change.clamp_length_max(LINE_CHANGE_PER_S * haste * TICK * PLAN_EVERY as f32);
        self.line = Line { weight: self.line.weight + change.x, pull: self.line.pull + change.y };

        if with_pace {
            self.rolls.forget_passed(context.odometer);
            self.pace = pace::plan(context, self.line, nerve, &mut self.rolls);
        }
        self.visible_at = None;
        let aim = if Self::viewpoint(context).is_twisted() {
            // A straight ray would soon leave such a road.
            let (position, aim) = (context.car.state.motion.pose.position, self.aim(context));
            position.lerp(aim, TWISTED_RAY_SHARE)
        } else {
            self.visible_at = self.look_for_target(context);
            self.aim(context)
        };
        let swerve = rays::choose(context, aim, &mut scratch.rays);
        self.wanted_swerve = self.wanted_swerve.lerp(swerve, 0.5);
        self.sightings.take_in(context, &scratch.rays);
    }

    fn viewpoint<'a>(context: &'a DriverContext) -> Viewpoint<'a> {
        Viewpoint::new(context.way.road, &context.place, context.look_ahead(context.speed))
    }

    /// If a wall hides the target: a nearer one, or failing that an earlier waypoint, that it can see.
    fn look_for_target(&self, context: &DriverContext) -> Option<f32> {
        let DriverContext { race, car, course, speed, .. } = *context;
        let eye = car.state.motion.pose.position + Vec3::Y * EYE_HEIGHT_M;
        let can_see = |point: Vec3| {
            let toward = point + Vec3::Y * EYE_HEIGHT_M - eye;
            race.world()
                .cast_ray(eye, toward, toward.length(), &[Layer::Wall])
                .is_none_or(|hit| hit.tag == Solid::OBSTACLE)
        };
        if can_see(self.aim(context)) {
            return None;
        }
        let (here, waypoints) = (context.place.distance, &context.way.road.waypoints);
        let nearer = [0.7, 0.45].map(|share| here + context.look_ahead(speed) * share);
        let last = course.node(here).waypoint.0;
        let earlier = (0..waypoints.len().min(6))
            .map(|back| waypoints[(last + waypoints.len() - back) % waypoints.len()].distance);
        nearer
            .into_iter()
            .chain(earlier)
            .find(|at| can_see(course.point(*at, course.blend(*at, |node| self.line.lateral(node)))))
    }

    /// The point to drive toward, if it could move there at once.
    fn aim(&self, context: &DriverContext) -> Vec3 {
        let (distance, _, lateral) = self.aim_on_road(context);
        context.course.point(distance, lateral)
    }

    /// The same, eased over to make room, as a distance along the road and a lateral offset.
    fn follow_aim(&mut self, context: &DriverContext) -> (f32, f32) {
        let (distance, on_line, lateral) = self.aim_on_road(context);
        self.sidestep = eased(self.sidestep, lateral - on_line, context.driving.dodging_lag_s);
        (distance, on_line + self.sidestep)
    }

    /// The aim's distance along the road, its line's lateral offset there, and its own.
    fn aim_on_road(&self, context: &DriverContext) -> (f32, f32, f32) {
        let DriverContext { course, speed, .. } = *context;
        let distance = self.visible_at.unwrap_or(context.place.distance + context.look_ahead(speed));
        let wanted = course.blend(distance, |node| self.daring.aim(self.line.lateral(node), node));
        // It leaves room for a car alongside, but does not let one push it off the road.
        let [left, right] = self.decision.room;
        let (least, most) = (context.place.lateral - left, context.place.lateral + right);
        let polite = if least > most { least.midpoint(most) } else { wanted.clamp(least, most) };
        let corridor = course.node(distance).corridor;
        (distance, wanted, polite.clamp(corridor[0] - 0.5, corridor[1] + 0.5))
    }

    /// Whether it holds the air brake, with its target `angle` off its heading, along an arc of `curvature`.
    fn air_brake(&mut self, context: &DriverContext, angle: f32, curvature: f32) -> bool {
        let was_air_braking = self.is_air_braking;
        let DriverContext { race, car, course, driving, speed, odometer, .. } = *context;
        let is_showy = car.standing.aim == Aim::Slide;
        let threshold = driving.min_air_brake_angle_deg.to_radians() * if is_showy { SHOWY_SHARE } else { 1.0 };
        let policy = car.entrant.air_brake;
        let ahead = context.look_ahead(speed) / 2.0;
        let node = course.node(context.place.distance + ahead);
        let is_cornering = car.speed() > RACING_MPS && angle * self.line.curvature(node) > 0.0;
        if is_cornering && angle.abs() > threshold {
            let roll = self.rolls.for_corner(node.corner, odometer + ahead, self.skill, policy);
            self.is_air_braking = roll.will_use || is_showy;
            if !std::mem::replace(&mut roll.was_called_for, true)
                && car.progress.finish_time(race.setup().laps).is_none()
            {
                self.rolls.chances += 1;
                self.rolls.uses += u32::from(self.is_air_braking);
            }
        } else if !is_cornering || angle.abs() < threshold * RELEASE_SHARE {
            self.is_air_braking = false;
        }
        if self.daring.is_some() && !is_showy {
            let coming = self.line.curvature(course.node(context.place.distance + speed * COMING_S));
            let excess = speed - self.planned_speed;
            self.is_air_braking = self.daring.wants_air_brake(context, [curvature, coming], excess, was_air_braking);
        }
        self.is_air_braking || policy == AirBrakeUse::Held
    }
}
