//! A model of a person at the wheel, to stand in for a player. It is fitted to nobody.
//!
//! It shares no planner with the AI, or a race against the AI would only show the AI racing itself. It sits outside the
//! race as a player does, and gives a seat's `Controls`.

mod forks;
mod hands;
mod items;
mod limits;
mod road;
mod sight;

use std::collections::VecDeque;
use std::sync::Arc;

use forks::Forks;
use glam::{FloatExt, Vec2};
use hairpin_physics::GRAVITY;
use hairpin_physics::clock::TICK;
pub use hands::Hands;
pub use limits::{Input, Limits, Model, People, Preset};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use road::{Road, Spot};
use sight::Sight;

use super::race::RaceState;
use super::vehicle::kinds::Bend;
use super::{Controls, Settings, Vehicle};

/// The time from one correction to the next, at its shortest and longest.
const STROKE_S: std::ops::Range<f32> = 0.08..0.2;
/// The two points that it steers by are this far ahead, and as far as it looks.
const NEAR_S: f32 = 0.75;
/// It has learnt that the car answers about this late.
const CAR_LAG_S: f32 = 0.29;
/// It steers for the bend that is this many seconds ahead for each m/s, since a faster car answers later.
const LEAD_S_PER_MPS: f32 = 0.0029;
/// Someone who sees sooner than this can hold their way more firmly without weaving, and turns in earlier.
const USUAL_DELAY_S: f32 = 0.22;
/// It comes back to its way no faster than this share of the grip can straighten it up again.
const RETURNING_SHARE: f32 = 0.08;
/// It closes this share of a gap to its way in the time that it looks ahead. With all of it, a slow car weaves.
const CLOSING_SHARE: f32 = 0.75;
/// It steers for no more than this share of what the car holds. More would only have to be wound off again.
const MOST_STEERING_SHARE: f32 = 1.3;
/// In a bend that takes all of the grip, it eases the throttle of a car that could spin its wheels by this share.
const EASING_SHARE: f32 = 0.6;
/// The air brake goes on where a bend takes this share of the tyres' grip, and off where it takes that.
const AIR_BRAKE_LOADS: [f32; 2] = [0.85, 0.6];
/// How long it takes to make up for a car that turns more or less than it expected.
const ADAPTING_S: f32 = 0.28;
/// A corner tighter than this is one for the air brake.
const AIR_BRAKE_RADIUS_M: f32 = 85.0;
const BLUNDER_SCALE: f32 = 1.45;
/// Stuck or facing the wrong way for this long, it presses reset.
const PATIENCE_S: f32 = 1.5;

/// It means to press the air brake this long before a shot arrives.
const PARRYING_S: f32 = 0.3;

/// How it will take one corner, this time round.
#[derive(Clone, Copy)]
struct Judgement {
    speed_scale: f32,
    braking_scale: f32,
    uses_air_brake: bool,
}

/// What it feels that the car can do.
struct Feel<'a> {
    vehicle: &'a Vehicle,
    settings: &'a Settings,
}

impl Feel<'_> {
    /// The sideways acceleration that the car holds.
    fn hold(&self, speed: f32, grip: f32, air_brake: f32) -> f32 {
        let (flaps, hold) = (&self.vehicle.air_brake, self.vehicle.dynamics().hold(self.vehicle));
        let by_tyres = hold.friction * grip * (GRAVITY + hold.downforce * speed * speed);
        by_tyres.lerp(by_tyres * flaps.grip_share + flaps.side_force_mps2 * flaps.bite(speed), air_brake)
    }

    fn grip(&self, spot: &Spot) -> f32 {
        self.vehicle.feel(self.settings.surfaces.of(spot.surface)).grip
    }

    /// How much later than a car it has learnt that the vehicle answers.
    fn extra_lag_s(&self) -> f32 {
        self.vehicle.dynamics().extra_lag_s(self.vehicle)
    }

    /// The steering that it expects to give a bend.
    fn steering(&self, bend: f32, seen: &Sight) -> f32 {
        /// A car's wheels are turned more than the bend alone needs: by so much in proportion, and more near the limit.
        const UNDERSTEER_RAD: [f32; 2] = [0.017, 0.011];
        let speed = seen.speed.max(0.0);
        let wanted = Bend { curvature: bend, speed, grip: seen.grip, flaps: seen.sliding };
        if let Some(stick) = self.vehicle.dynamics().stick(self.vehicle, &wanted, None) {
            return stick;
        }
        let share = bend * speed * speed / self.hold(speed, seen.grip, seen.sliding);
        let angle = self.vehicle.chassis.wheelbase_m * bend
            + UNDERSTEER_RAD[0] * share
            + UNDERSTEER_RAD[1] * share.clamp(-1.2, 1.2).powi(3);
        let gripping = angle / self.vehicle.steering.angle_by_speed.at(speed).to_radians();
        gripping.lerp(share, seen.sliding * self.vehicle.air_brake.bite(speed))
    }
}

/// One model player.
#[derive(Clone)]
pub struct Person {
    limits: Limits,
    hands: Hands,
    random: Pcg32,
    forks: Forks,
    road: Option<Road>,
    /// What was to be seen and the bend that it expected, on each tick that it has not yet seen, oldest first.
    unseen: VecDeque<(Sight, f32)>,
    /// By corner. Each is made when the corner comes into sight.
    judgements: Vec<(usize, Judgement)>,
    wanted: Controls,
    /// The bend that would bring it to its way, and as much of that as it asks of the car.
    needed_bend: f32,
    wanted_bend: f32,
    /// The speed that the corners in sight allow.
    allowed_mps: f32,
    /// The bend that it expects the car to be on by now.
    expected_bend: f32,
    /// What it has lately added to make the car turn as it expects.
    trim: f32,
    /// How far it has moved over to pass.
    swerve: f32,
    stroke_in_s: f32,
    lost_s: f32,
    /// While it is warned of a shot: by how much it misjudges the moment, if it thinks of the air brake at all.
    parry_error_s: Option<Option<f32>>,
}

impl Person {
    pub fn new(limits: &Limits, input: Input, seed: u64) -> Self {
        Self {
            limits: limits.clone(),
            hands: Hands::new(input),
            random: Pcg32::seed_from_u64(seed),
            forks: Forks::new(!seed),
            road: None,
            unseen: VecDeque::new(),
            judgements: Vec::new(),
            wanted: Controls::default(),
            allowed_mps: f32::MAX,
            needed_bend: 0.0,
            wanted_bend: 0.0,
            expected_bend: 0.0,
            trim: 0.0,
            swerve: 0.0,
            stroke_in_s: 0.0,
            lost_s: 0.0,
            parry_error_s: None,
        }
    }

    /// The same person, who takes these routes whenever they are open, and no others.
    pub fn keeping_to(mut self, routes: &[usize]) -> Self {
        self.forks.kept_routes = Some(routes.into());
        self
    }

    /// The controls for the next tick, for the car with this index. Call it before every tick.
    pub fn drive(&mut self, race: &RaceState, car: usize) -> Controls {
        let setup = race.setup();
        let feel = Feel { vehicle: &race.cars()[car].entrant.vehicle, settings: &setup.settings };
        let (way, place) = self.forks.follow(race, car, &feel, &self.limits);
        let lap = Road::lap_by(&setup.track, way.route);
        let road = self.road.take().filter(|road| Arc::ptr_eq(&road.track, lap)).unwrap_or_else(|| {
            self.judgements.clear();
            // What it has yet to see was measured along the other road.
            if !way.track.routes.is_empty()
                && let Some(newest) = self.unseen.back().map(|(sight, _)| sight.place)
            {
                self.unseen.iter_mut().for_each(|(sight, _)| sight.place.distance += place.distance - newest.distance);
            }
            Road::of(&setup.track, way.route, self.limits.width_share)
        });
        self.expected_bend = self.expected_bend.lerp(self.wanted_bend, TICK / (CAR_LAG_S + feel.extra_lag_s()));
        self.unseen.push_back((Sight::of(race, car, way, place), self.expected_bend));
        let mut before = self.unseen[0].0;
        while self.unseen.len() > 1 + (self.limits.delay_s / TICK) as usize {
            before = self.unseen.pop_front().map_or(before, |(sight, _)| sight);
        }
        self.adapt(&before);

        self.stroke_in_s -= TICK;
        if self.stroke_in_s <= 0.0 {
            self.stroke_in_s = self.random.random_range(STROKE_S);
            let now = self.predict(&feel);
            self.steer(&road, &feel, &now);
            self.pedal(&road, &feel, &now);
            self.work_items(&road, &now);
        }
        let seen = &self.unseen[0].0;
        let is_lost = seen.speed < 2.5 || seen.heading.dot(way.road.at(seen.place.distance).heading) < 0.2;
        self.lost_s = if is_lost && race.has_started() && self.lost_s <= PATIENCE_S { self.lost_s + TICK } else { 0.0 };
        self.road = Some(road);
        let threat_s = self.unseen[0].0.items.threat_s.zip(self.parry_error_s.flatten());
        let is_parrying = threat_s.is_some_and(|(seen_s, error_s)| seen_s + error_s < self.limits.delay_s + PARRYING_S);
        let air_brake = self.wanted.air_brake || is_parrying;
        self.hands.work(Controls { reset: self.lost_s > PATIENCE_S, air_brake, ..self.wanted })
    }

    /// The speed from which it thinks that it can brake for the corners in sight.
    pub fn allowed_mps(&self) -> f32 {
        self.allowed_mps
    }

    fn work_items(&mut self, road: &Road, now: &Sight) {
        let is_gentle = |seconds: f32| road.at(now.place.distance + now.speed * seconds).bend.abs() * now.speed < 0.25;
        let has_open_road = self.wanted.throttle == 1.0 && [0.3, 0.9, 1.5, 2.1].into_iter().all(is_gentle);
        self.wanted.item = !self.wanted.item && items::wants_to_use(now, has_open_road);
        if now.items.threat_s.is_none() {
            self.parry_error_s = None;
        } else if self.parry_error_s.is_none() {
            let thinks_of_it = self.random.random::<f32>() < self.limits.air_brake_share;
            let error_s = self.limits.delay_s * self.scatter();
            self.parry_error_s = Some(thinks_of_it.then_some(error_s));
        }
    }

    /// Compares how it saw the car turn with how it had meant it to.
    fn adapt(&mut self, before: &Sight) {
        let (seen, meant) = self.unseen[0];
        if seen.unrolled_from.is_some() {
            // Each such sight is in a frame of its own.
            self.trim -= self.trim * TICK / ADAPTING_S;
            return;
        }
        let turned = before.heading.angle_to(seen.heading) / (seen.speed.max(5.0) * TICK);
        let limit = 0.002 + 0.35 * meant.abs();
        let error = (meant - turned).clamp(-2.0 * limit, 2.0 * limit);
        self.trim = (self.trim + (error - 0.3 * self.trim) * TICK / ADAPTING_S).clamp(-limit, limit);
    }

    /// Where the car should be by now, from what it last saw and what it has done since.
    fn predict(&self, feel: &Feel) -> Sight {
        let mut now = self.unseen[0].0;
        // It knows what its own feet and thumb are doing.
        let by_pedals = 4.0 * self.wanted.throttle - 12.0 * now.grip * self.wanted.brake - 1.5;
        let gaining = now.gaining_mps2.clamp(-15.0, 8.0).lerp(by_pedals, 0.7);
        let tightest = feel.hold(now.speed, now.grip, now.sliding) / now.speed.max(5.0).powi(2);
        for (_, bend) in self.unseen.iter().skip(1) {
            let step = now.speed * TICK;
            now.heading = Vec2::from_angle(bend.clamp(-tightest, tightest) * step).rotate(now.heading);
            now.position += now.heading * step;
            now.place.distance += step;
            now.speed += gaining * TICK;
        }
        now
    }

    /// About normal, with a standard deviation of 1.
    fn scatter(&mut self) -> f32 {
        (0..3).map(|_| self.random.random_range(-1.0..1.0)).sum()
    }

    fn judge(&mut self, road: &Road, corner: usize) -> Judgement {
        if let Some((_, judgement)) = self.judgements.iter().find(|(known, _)| *known == corner) {
            return *judgement;
        }
        let Limits { misjudging_share, air_brake_share, blunder_share, .. } = self.limits;
        let blunder = if self.random.random::<f32>() < blunder_share { BLUNDER_SCALE } else { 1.0 };
        let judgement = Judgement {
            speed_scale: blunder * (1.0 + misjudging_share * self.scatter()),
            braking_scale: (1.0 + 2.0 * misjudging_share * self.scatter()).max(0.3),
            uses_air_brake: self.random.random::<f32>() < air_brake_share
                && road.corners[corner] * AIR_BRAKE_RADIUS_M > 1.0,
        };
        self.judgements.push((corner, judgement));
        judgement
    }

    /// Follows the road's bend, and corrects toward two points ahead.
    fn steer(&mut self, road: &Road, feel: &Feel, now: &Sight) {
        let (distance, speed) = (now.place.distance, now.speed.max(0.0));
        self.swerve = self.swerve.lerp(swerve_for(road, now), 0.35);
        let point = |distance: f32| road.point(distance, now.unrolled_from);
        let along = (point(distance + 4.0) - point(distance - 4.0)).normalize_or(now.heading);
        let off_line = along.perp_dot(point(distance) - now.position) + self.swerve;
        // The car will go on turning as it is for a moment, whatever is done now.
        let turning_on = (self.expected_bend - road.at(distance).bend) * speed * (CAR_LAG_S + feel.extra_lag_s());
        let off_heading = now.heading.angle_to(along) - turning_on;
        let hold = feel.hold(speed, now.grip, f32::from(self.wanted.air_brake)).max(0.1);
        let deftness = (USUAL_DELAY_S / self.limits.delay_s).clamp(1.0, 1.5);
        let steepest = (RETURNING_SHARE * deftness.powi(3) * hold * off_line.abs()).sqrt() / speed.max(5.0);
        let toward = |seconds: f32| {
            let reach = (speed * seconds).max(8.0);
            let closing = CLOSING_SHARE * deftness.cbrt() * (off_line / reach).atan().clamp(-steepest, steepest);
            2.0 * (closing + off_heading).clamp(-1.2, 1.2) / reach
        };
        let coming = road.at(distance + speed * (speed * LEAD_S_PER_MPS * deftness.powf(1.3) + feel.extra_lag_s()));
        self.needed_bend = coming.bend + toward(NEAR_S).midpoint(toward(self.limits.look_ahead_s));
        let tightest = MOST_STEERING_SHARE * (hold + 2.0 * GRAVITY * coming.camber.abs()) / speed.max(5.0).powi(2);
        self.wanted_bend = self.needed_bend.clamp(-tightest, tightest);

        let by_tyres = self.wanted_bend - GRAVITY * coming.camber / speed.max(15.0).powi(2);
        let load = coming.bend.abs() * speed * speed / feel.hold(speed, now.grip, 0.0);
        let is_called_for = load > AIR_BRAKE_LOADS[usize::from(self.wanted.air_brake)];
        self.wanted.air_brake = is_called_for && speed > 10.0 && self.judge(road, coming.corner).uses_air_brake;

        let sliding = if self.wanted.air_brake { 1.0 } else { now.drifting };
        let correction = feel.steering(by_tyres + self.trim, &Sight { sliding, ..*now }) - self.wanted.steer;
        let error = self.limits.noise_share * self.scatter();
        self.wanted.steer = (self.wanted.steer + correction * (1.0 + error)).clamp(-1.0, 1.0);
    }

    /// Slows for the corners that are in sight, and for a car that it cannot pass.
    fn pedal(&mut self, road: &Road, feel: &Feel, now: &Sight) {
        let speed = now.speed.max(0.0);
        let sight_m = (speed * self.limits.sight_s).max(40.0);
        let mut allowed = f32::MAX;
        let mut in_sight = Vec::new();
        for step in 0..(sight_m / road.spacing) as usize {
            let ahead = step as f32 * road.spacing;
            let spot = road.at(now.place.distance + speed * 0.8 * CAR_LAG_S + ahead);
            let judgement = self.judge(road, spot.corner);
            let flaps = if judgement.uses_air_brake { 0.85 } else { 0.0 };
            let hold =
                feel.hold(speed.min(35.0), feel.grip(&spot), flaps) + 1.5 * GRAVITY * spot.camber * spot.bend.signum();
            let cornering = self.limits.cornering_share * hold.max(1.0) / spot.bend.abs().max(1e-4);
            let braking = self.limits.braking_share * judgement.braking_scale * feel.hold(0.0, feel.grip(&spot), 0.0);
            allowed = allowed.min((cornering * judgement.speed_scale.powi(2) + 2.0 * braking * ahead).sqrt());
            in_sight.push(spot.corner);
        }
        self.judgements.retain(|(corner, _)| in_sight.contains(corner));
        self.allowed_mps = allowed;

        // It lifts when the car will not turn as tightly as it is asked to.
        let hold = feel.hold(speed, now.grip, f32::from(self.wanted.air_brake))
            + 2.0 * GRAVITY * road.at(now.place.distance).camber.abs();
        allowed = allowed.min((1.4 * hold / self.needed_bend.abs().max(1e-4)).sqrt().max(8.0));
        if let Some(ahead) =
            now.ahead.filter(|ahead| ahead.gap > 0.0 && (ahead.lateral - now.place.lateral).abs() < ahead.berth - 1.0)
        {
            allowed = allowed.min(ahead.speed.map_or(f32::MAX, |theirs| (theirs + 0.8 * (ahead.gap - 1.0)).max(5.0)));
        }
        let load = (self.wanted_bend.abs() * speed * speed / hold).min(1.0) * (1.0 - now.sliding);
        let power = feel.vehicle.dynamics().acceleration(feel.vehicle, speed, f32::MAX).max(0.0);
        let most = 1.0 - EASING_SHARE * load * (1.1 * power / hold).min(1.0);
        self.wanted.throttle = (0.6 + (allowed - speed) / 4.0).clamp(0.0, most);
        self.wanted.brake = ((speed - allowed - 1.0) / 4.0).clamp(0.0, 1.0);
        self.wanted.throttle *= f32::from(self.wanted.brake == 0.0);
    }
}

/// How far from its usual way it goes to dodge a shot, or to reach a box or line a shot up. It does so only on a straight.
fn swerve_for_items(road: &Road, now: &Sight) -> f32 {
    const FURTHEST_M: f32 = 4.0;
    let spot = road.at(now.place.distance + now.speed * NEAR_S);
    let dodge = now.items.danger.map(|lateral| lateral - FURTHEST_M.copysign(lateral));
    let wanted = dodge.or(now.items.lure).filter(|_| spot.bend.abs() * now.speed < 0.2);
    wanted.map_or(0.0, |lateral| (lateral - spot.lateral).clamp(-FURTHEST_M, FURTHEST_M))
}

/// How far from its usual way it must be to clear what is ahead.
fn swerve_for(road: &Road, now: &Sight) -> f32 {
    let Some(ahead) = now.ahead else { return swerve_for_items(road, now) };
    let distance = now.place.distance + ahead.gap.clamp(0.0, now.speed.abs() * NEAR_S);
    let usual = road.at(distance).lateral;
    let [left, right] = road.track.at(distance).half_width.map(|half| (half - 1.3).max(0.0));
    let [on_left, on_right] = [usual.min(ahead.lateral - ahead.berth), usual.max(ahead.lateral + ahead.berth)];
    let goes_left = on_right > right || (on_left > -left && now.place.lateral < ahead.lateral);
    if goes_left { on_left } else { on_right }.clamp(-left, right) - usual
}
