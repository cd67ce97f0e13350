//! Skid marks, smoke, dust, spray and sparks.

use std::collections::{HashMap, VecDeque};

use glam::{Vec3, Vec4};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{GRAVITY, Layer};
use hairpin_engine::render::{Lighting, Sprite, SpritePlace};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use hairpin_race::sim::race::{Car, Event, RaceState};
use hairpin_race::sim::surfaces::{SurfaceSpec, WATER};
use hairpin_race::sim::track::Cover;
use hairpin_race::sim::track::theme::WeatherKind;

const MAX_MARKS: usize = 1200;
const MARK_LENGTH_M: f32 = 0.9;
/// Only cars this near a camera make effects.
const RANGE_M: f32 = 110.0;
const PUFF_EVERY: u64 = 6;

/// How hard a tyre is sliding, from 0 to 1.
pub fn skid(car: &Car, wheel: usize) -> f32 {
    let state = &car.state.wheels[wheel];
    let tyres = &car.entrant.vehicle.tyres;
    let peak = if wheel < 2 { 1.4 * tyres.front_peak_slip_deg } else { tyres.rear_peak_slip_deg }.to_radians();
    let slip = (state.slip_angle / peak).abs().max((state.spin_slip / tyres.peak_spin_share).abs())
        + 0.5 * car.handling.air_brake;
    let pace = (car.state.motion.velocity.length() / 6.0).clamp(0.3, 1.0);
    if state.ground.is_some() { (slip - 0.75).clamp(0.0, 1.0) * pace } else { 0.0 }
}

/// A surface that is thrown up this fast splashes from every wheel.
const SPLASHING_MPS: f32 = 2.0;

struct Particle {
    position: Vec3,
    velocity: Vec3,
    /// The share of its life that is over.
    age: f32,
    life: f32,
    colour: Vec4,
    /// A puff grows to this radius. A spark has none.
    radius: Option<f32>,
}

pub struct Effects {
    random: Pcg32,
    particles: Vec<Particle>,
    marks: VecDeque<([Vec3; 4], Vec4)>,
    /// The end of the mark that each car's wheel is drawing.
    open_marks: HashMap<(u32, usize), [Vec3; 2]>,
    /// The most particles alive at once.
    pub budget: usize,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            random: Pcg32::seed_from_u64(0),
            particles: Vec::new(),
            marks: VecDeque::new(),
            open_marks: HashMap::new(),
            budget: 500,
        }
    }
}

impl Effects {
    /// Call after every tick, with where the cameras are.
    pub fn step(&mut self, race: &RaceState, eyes: &[Vec3]) {
        self.particles.retain_mut(|particle| {
            particle.velocity +=
                if particle.radius.is_some() { Vec3::Y * 1.5 - particle.velocity * 2.5 } else { Vec3::NEG_Y * GRAVITY }
                    * TICK;
            particle.position += particle.velocity * TICK;
            particle.age += TICK / particle.life;
            particle.age < 1.0
        });
        let is_near = |car: &Car| eyes.iter().any(|eye| eye.distance(car.state.motion.pose.position) < RANGE_M);
        let is_raining = race.setup().track.weather() == WeatherKind::Rain;
        let surfaces = &race.setup().settings.surfaces;
        for car in race.cars().iter().filter(|car| is_near(car)) {
            if car.entrant.vehicle.dynamics().has_tyres() {
                (0..4).for_each(|wheel| self.follow_wheel(car, wheel, surfaces.of(car.surfaces[wheel]), race.tick()));
            } else if race.tick().is_multiple_of(PUFF_EVERY / 2) {
                let corner = (race.tick() / (PUFF_EVERY / 2) % 4) as usize;
                self.blow(car, corner, surfaces.of(car.surfaces[corner]));
            }
            if is_raining && race.tick().is_multiple_of(PUFF_EVERY) && race.cover_over(car) != Cover::Tunnel {
                self.spray(car, 2 + (race.tick() / PUFF_EVERY % 2) as usize, surfaces.of(WATER));
            }
            if car.handling.moves.power_loss > 0.05 && race.tick().is_multiple_of(PUFF_EVERY) {
                self.smoke(car);
            }
        }
        for event in race.events() {
            if let Event::Impact { car, with: Layer::Wall | Layer::Vehicle | Layer::Ground, position, speed } = *event {
                let velocity = race.cars()[car].state.motion.velocity;
                let count = if is_near(&race.cars()[car]) {
                    (speed * 2.5 + (velocity.length() / 15.0).min(1.0)).min(30.0)
                } else {
                    0.0
                };
                for _ in 0..count as usize {
                    let velocity = velocity * 0.7 + (self.scatter() + Vec3::Y * 0.6) * (3.5 + speed * 0.3);
                    self.emit(Particle {
                        position,
                        velocity,
                        age: 0.0,
                        life: 0.45,
                        colour: Vec4::new(5.0, 2.2, 0.4, 1.0),
                        radius: None,
                    });
                }
            }
        }
    }

    fn scatter(&mut self) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|_| self.random.random_range(-1.0..1.0)))
    }

    fn emit(&mut self, particle: Particle) {
        if self.particles.len() < self.budget {
            self.particles.push(particle);
        }
    }

    /// From a tyre on a wet road.
    fn spray(&mut self, car: &Car, wheel: usize, water: &SurfaceSpec) {
        let (motion, wheel) = (&car.state.motion, &car.state.wheels[wheel]);
        let pace = (motion.velocity.length() / 40.0).min(1.0);
        if wheel.ground.is_some() && pace > 0.3 {
            let velocity = motion.velocity * 0.8 + self.scatter() + Vec3::Y * 1.5;
            let colour = water.spray.colour.linear().extend(0.2 * pace);
            self.emit(Particle { position: wheel.contact, velocity, age: 0.0, life: 0.4, colour, radius: Some(0.8) });
        }
    }

    /// From under a corner of a skirt.
    fn blow(&mut self, car: &Car, corner: usize, surface: &SurfaceSpec) {
        let (motion, spray) = (&car.state.motion, &surface.spray);
        let Some(under) = Some(&car.state.wheels[corner]).filter(|under| under.ground.is_some()) else { return };
        let outward = (under.contact - motion.pose.position).normalize_or_zero();
        let velocity = motion.velocity * 0.7 + outward * 6.0 + self.scatter() + Vec3::Y * 0.8 * spray.rise_mps;
        let thickness = 0.14 + 0.8 * spray.rolling;
        let colour = spray.colour.linear().extend(thickness * (0.3 + motion.velocity.length() / 40.0).min(1.0));
        self.emit(Particle {
            position: under.contact + outward * 0.4,
            velocity,
            age: 0.0,
            life: 0.6,
            colour,
            radius: Some(1.1),
        });
    }

    /// From the bonnet of a car that has crashed.
    fn smoke(&mut self, car: &Car) {
        let (motion, chassis) = (&car.state.motion, &car.entrant.vehicle.chassis);
        let position = motion.pose.point(Vec3::new(0.0, 0.8 * chassis.height_m, 0.35 * chassis.length_m()));
        let velocity = motion.velocity * 0.9 + self.scatter() + Vec3::Y * 3.0;
        let colour = Vec3::splat(0.06).extend(0.7 * car.handling.moves.power_loss);
        self.emit(Particle { position, velocity, age: 0.0, life: 0.8, colour, radius: Some(0.9) });
    }

    fn follow_wheel(&mut self, car: &Car, wheel: usize, surface: &SurfaceSpec, tick: u64) {
        let state = &car.state.wheels[wheel];
        let SurfaceSpec { spray, marks, .. } = surface;
        let motion = &car.state.motion;
        let rolling = if state.ground.is_some() { (motion.velocity.length() / 60.0).min(spray.rolling) } else { 0.0 };
        let strength = skid(car, wheel).max(rolling);
        let key = (car.id, wheel);
        if strength < 0.05 {
            self.open_marks.remove(&key);
            return;
        }

        let across =
            motion.velocity.cross(motion.pose.up()).normalize_or_zero() * car.entrant.vehicle.tyres.width_m * 0.6;
        let at = state.contact + motion.pose.up() * 0.035;
        let end = [at - across, at + across];
        let start = *self.open_marks.entry(key).or_insert(end);
        let length = start[0].distance(end[0]);
        if length > MARK_LENGTH_M {
            self.open_marks.insert(key, end);
            // Any longer, and the car was put back on the road.
            if length < 4.0 * MARK_LENGTH_M && marks.strength > 0.0 {
                let colour = marks.colour.linear().extend((0.2 + 0.4 * strength) * marks.strength);
                self.marks.push_front(([start[0], start[1], end[0], end[1]], colour));
                self.marks.truncate(MAX_MARKS);
            }
        }
        if (wheel >= 2 || spray.rise_mps >= SPLASHING_MPS) && (tick + 3 * wheel as u64).is_multiple_of(PUFF_EVERY) {
            let velocity = motion.velocity * 0.55 + self.scatter() * 1.4 + Vec3::Y * spray.rise_mps;
            let colour = spray.colour.linear().extend(0.12 + 0.36 * strength);
            self.emit(Particle {
                position: at + Vec3::Y * 0.2,
                velocity,
                age: 0.0,
                life: 0.7,
                colour,
                radius: Some(0.7 + 0.7 * strength),
            });
        }
    }

    pub fn add_marks(&self, sprites: &mut Vec<Sprite>) {
        sprites.extend(self.marks.iter().enumerate().map(|(index, (corners, colour))| {
            let fade = ((MAX_MARKS - index) as f32 / 200.0).min(1.0);
            Sprite { place: SpritePlace::Ribbon(*corners), colour: colour.with_w(colour.w * fade), is_light: false }
        }));
    }

    pub fn add_particles(&self, lighting: &Lighting, blend: f32, eyes: &[Vec3], sprites: &mut Vec<Sprite>) {
        let light = (lighting.ambient_above + lighting.sun * 0.55).extend(1.0);
        for Particle { position, velocity, age, colour, radius, .. } in &self.particles {
            let at = *position + *velocity * TICK * (blend - 1.0);
            // A puff at the lens would hide the road, and is the slowest thing to draw.
            let clear_of_lens = eyes.iter().map(|eye| (eye.distance(at) - 3.0) / 2.5).fold(1.0, f32::min);
            let colour = colour.with_w(colour.w * (1.0 - age));
            match radius {
                None => sprites.push(Sprite {
                    place: SpritePlace::Streak(at, at - velocity.clamp_length_max(12.0) * 0.04, 0.035),
                    colour,
                    is_light: true,
                }),
                Some(radius) if clear_of_lens > 0.0 => {
                    // It rises as it grows, or the road would cut a hard line across it.
                    let radius = radius * (0.3 + 0.7 * age.sqrt());
                    let place = SpritePlace::Puff(at + Vec3::Y * 0.55 * radius, radius);
                    sprites.push(Sprite { place, colour: colour * light.with_w(clear_of_lens), is_light: false });
                }
                Some(_) => {}
            }
        }
    }
}
