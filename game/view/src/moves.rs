//! Shows the moves: the flaps' trails in the colour of the kick's charge, the kick's flame, and the slipstream.

use std::collections::{HashMap, VecDeque};
use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Sprite, SpritePlace};

use hairpin_race::sim::noise;
use hairpin_race::sim::race::{Car, Event, RaceState};

/// The light of the flaps with no charge, and at each of its steps.
const CHARGE_LIGHTS: [Vec3; 3] = [Vec3::new(0.05, 0.75, 1.0), Vec3::new(1.0, 0.6, 0.03), Vec3::new(1.0, 0.08, 0.55)];
const TRAIL_EVERY_TICKS: u64 = 3;
const TRAIL_POINTS: usize = 12;
/// A strand of vapour widens from nothing to this, and the strands of a charged trail part by the second.
const STRAND_HALF_WIDTH_M: f32 = 0.075;
const STRANDS_APART_M: f32 = 0.24;
const WAKE_STREAKS: i32 = 14;

pub fn charge_light(charge: f32) -> Vec3 {
    CHARGE_LIGHTS[(charge as usize).min(2)]
}

/// Where a car's flaps were when they left a point of its trail.
#[derive(Clone, Copy)]
struct TrailPoint {
    /// Of the left flap and the right.
    tips: [Vec3; 2],
    /// The kick's, which gives the colour, and a strand more for each step.
    charge: f32,
    pose: Pose,
    /// From 0 to 1.
    strength: f32,
}

impl TrailPoint {
    fn of(car: &Car, pose: Pose) -> Self {
        let handling = &car.handling;
        let pace = (car.speed() / 15.0).clamp(0.0, 1.0);
        let tips = crate::cars::flap_tips(car).map(|tip| pose.point(tip));
        Self { tips, charge: handling.moves.charge, pose, strength: handling.air_brake * pace }
    }
}

/// The trail of each car that has one, by its id, with the newest point first.
#[derive(Default)]
pub struct Trails(HashMap<u32, VecDeque<TrailPoint>>);

impl Trails {
    /// Call after every tick.
    pub fn step(&mut self, race: &RaceState) {
        for event in race.events() {
            if let Event::Reset { car, .. } = event {
                self.0.remove(&race.cars()[*car].id);
            }
        }
        if !race.tick().is_multiple_of(TRAIL_EVERY_TICKS) {
            return;
        }
        for car in race.cars() {
            if car.handling.air_brake > 0.0 || self.0.contains_key(&car.id) {
                let trail = self.0.entry(car.id).or_default();
                // The picture is up to a tick behind, and the trail must not get ahead of it.
                trail.push_front(TrailPoint::of(car, car.previous.motion.pose));
                trail.truncate(TRAIL_POINTS);
            }
        }
        self.0.retain(|_, trail| trail.iter().any(|point| point.strength > 0.0));
    }

    /// Adds all that shows a car's moves.
    pub fn add(&self, race: &RaceState, car: &Car, blend: f32, sprites: &mut Vec<Sprite>) {
        let pose = car.pose(blend);
        let seconds = ((race.tick() % 12_000) as f32 + blend) * TICK;
        if let Some(trail) = self.0.get(&car.id) {
            add_trail(TrailPoint::of(car, pose), trail, sprites);
        }
        if car.handling.moves.kick_s > 0.0 {
            add_flames(car, pose, seconds, sprites);
        }
        if car.handling.moves.slipstream > 0.0 {
            add_wake(car, pose, seconds, sprites);
        }
    }
}

fn add_trail(head: TrailPoint, trail: &VecDeque<TrailPoint>, sprites: &mut Vec<Sprite>) {
    let points: Vec<_> = [&head].into_iter().chain(trail).collect();
    for (flap, side) in [-1.0, 1.0].into_iter().enumerate() {
        for (age, pair) in points.windows(2).enumerate() {
            let strands = 1 + (pair[1].charge as usize).min(2);
            let opacity = 0.7 * pair[1].strength * (1.0 - age as f32 / TRAIL_POINTS as f32).powi(2);
            let colour = (charge_light(pair[1].charge) * 1.5 + 0.12).extend(opacity);
            for strand in 0..strands {
                let edges = |end: usize| {
                    let (point, spread) = (pair[end], ((age + end) as f32 / 3.0).sqrt().min(1.3));
                    // Aslant, so that it has width from behind and from beside.
                    let across = (point.pose.right() * side + point.pose.up()).normalize() * spread;
                    let middle =
                        point.tips[flap] + across * STRANDS_APART_M * (strand as f32 - (strands - 1) as f32 / 2.0);
                    [middle - across * STRAND_HALF_WIDTH_M, middle + across * STRAND_HALF_WIDTH_M]
                };
                let ([a, b], [c, d]) = (edges(0), edges(1));
                sprites.push(Sprite { place: SpritePlace::Ribbon([a, b, c, d]), colour, is_light: false });
            }
        }
        if head.charge >= 1.0 {
            let glow = SpritePlace::Puff(head.tips[flap], 0.25 + 0.15 * head.charge.floor());
            sprites.push(Sprite { place: glow, colour: (charge_light(head.charge) * 3.0).extend(0.9), is_light: true });
        }
    }
}

fn add_flames(car: &Car, pose: Pose, seconds: f32, sprites: &mut Vec<Sprite>) {
    let chassis = &car.entrant.vehicle.chassis;
    let strength = (car.handling.moves.kick_s * 6.0).min(1.0);
    for side in [-1.0_f32, 1.0] {
        let pipe = pose.point(Vec3::new(side * 0.25 * chassis.width_m, 0.4, -chassis.length_m() / 2.0));
        let length = strength * (1.7 + 0.35 * (seconds * 70.0 + side).sin());
        // An orange flame round a white core.
        for (size, light) in [(1.0, Vec3::new(3.0, 0.8, 0.08)), (0.5, Vec3::new(4.0, 3.4, 2.2))] {
            let flame = SpritePlace::Streak(pipe, pipe - pose.forward() * length * size, 0.3 * size);
            for place in [flame, SpritePlace::Puff(pipe - pose.forward() * 0.3, 0.5 * size)] {
                sprites.push(Sprite { place, colour: light.extend(strength), is_light: true });
            }
        }
    }
}

/// Streaks of air that close in round the car as they pass it.
fn add_wake(car: &Car, pose: Pose, seconds: f32, sprites: &mut Vec<Sprite>) {
    for streak in 0..WAKE_STREAKS {
        let age = (seconds * 2.4 + noise::white(IVec2::new(streak, 0), 3)).fract();
        let way = Vec2::from_angle((streak as f32 + 0.5) / WAKE_STREAKS as f32 * TAU / 2.0);
        let at = |age: f32| pose.point((way * (2.3 - 0.9 * age) + Vec2::Y * 0.2).extend(9.0 - 12.0 * age));
        let opacity = 2.4 * age * (1.0 - age) * car.handling.moves.slipstream;
        let place = SpritePlace::Streak(at(age), at(age + 0.25), 0.04);
        sprites.push(Sprite { place, colour: Vec3::new(1.3, 1.5, 1.6).extend(opacity), is_light: false });
    }
}
