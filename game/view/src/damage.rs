//! What a crash leaves behind: pieces on the road, paint on the wall and scuffs on the car. None of it is solid.

use std::collections::{HashMap, VecDeque};

use glam::{Affine3A, Quat, Vec3, Vec4, vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::{GRAVITY, Layer};
use hairpin_engine::render::{Instance, Material, Mesh, Shape, Sprite, SpritePlace};
use hairpin_engine::tuning::Colour;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::colour_of;
use hairpin_race::sim::race::{Car, Event, Race};

/// A hit at this closing speed is a crash.
const CRASH_MPS: f32 = 7.0;
const MOST_PIECES: usize = 80;
const MOST_SMEARS: usize = 160;
const MOST_SCUFFS: usize = 6;
/// A smear grows by pieces of about this length.
const SMEAR_M: f32 = 0.6;

struct Piece {
    position: Vec3,
    rotation: Quat,
    /// `None` once it lies still.
    velocity: Option<Vec3>,
    spin: Vec3,
    size: f32,
    tint: Vec3,
}

pub struct Damage {
    random: Pcg32,
    shard: Mesh,
    scuff: Mesh,
    pieces: VecDeque<Piece>,
    smears: VecDeque<Sprite>,
    /// By a car's id: where it last touched a wall, and its scuffs.
    touches: HashMap<u32, Vec3>,
    scuffs: HashMap<u32, Vec<[f32; 2]>>,
}

impl Default for Damage {
    fn default() -> Self {
        let (mut shard, mut scuff) = (Shape::default(), Shape::default());
        let outline = [vec3(-0.5, 0.0, 0.3), vec3(0.6, 0.0, 0.2), vec3(0.1, 0.0, -0.5)];
        let paint = Material { roughness: 0.3, is_tinted: true, ..Material::matte(Colour::hex(0xffffff)) };
        shard.solid(&outline, &outline.map(|corner| corner * 0.8 + Vec3::Y * 0.1), paint);
        for (y, half_length, grey) in
            [(0.13, 0.3, 0x2a2a30), (0.04, 0.42, 0xc8c8cc), (-0.06, 0.24, 0x2a2a30), (-0.14, 0.36, 0x55555c)]
        {
            let corners = [[-half_length, y - 0.02], [0.0, y - 0.025], [half_length, y + 0.03], [0.0, y + 0.025]];
            scuff.face(&corners.map(|[x, y]| vec3(x, y, 0.004)), Material::matte(Colour::hex(grey)));
        }
        Self {
            random: Pcg32::seed_from_u64(0),
            shard: Mesh::new(shard, None),
            scuff: Mesh::new(scuff, None),
            pieces: VecDeque::new(),
            smears: VecDeque::new(),
            touches: HashMap::new(),
            scuffs: HashMap::new(),
        }
    }
}

impl Damage {
    /// Call after every tick.
    pub fn step(&mut self, race: &Race) {
        self.pieces.iter_mut().for_each(|piece| piece.fly(race));
        for event in race.events() {
            let Event::Impact { car, with: with @ (Layer::Wall | Layer::Vehicle), position, speed } = *event else {
                continue;
            };
            if with == Layer::Wall {
                self.smear(&race.cars()[car], colour_of(race, &race.cars()[car]), position);
            }
            if speed > CRASH_MPS {
                self.crash(&race.cars()[car], colour_of(race, &race.cars()[car]), position, speed);
            }
        }
    }

    fn smear(&mut self, car: &Car, paint: Colour, touch: Vec3) {
        let at = touch + (car.state.motion.pose.position - touch).with_y(0.0).normalize_or_zero() * 0.08;
        let last = *self.touches.entry(car.id).or_insert(at);
        let length = last.distance(at);
        if length < SMEAR_M {
            return;
        }
        self.touches.insert(car.id, at);
        // Any longer, and it is another touch.
        if length < 4.0 * SMEAR_M {
            let rise = Vec3::Y * 0.14;
            let place = SpritePlace::Ribbon([last - rise, last + rise, at - rise, at + rise]);
            let colour: Vec4 = (paint.linear() * 0.12).extend(0.75);
            self.smears.push_front(Sprite { place, colour, is_light: false });
            self.smears.truncate(MOST_SMEARS);
        }
    }

    fn crash(&mut self, car: &Car, paint: Colour, position: Vec3, speed: f32) {
        let motion = &car.state.motion;
        let away = (motion.pose.position - position).with_y(0.0).normalize_or_zero();
        for count in 0..(speed * 0.6).min(12.0) as usize {
            let mut scatter = || Vec3::from_array(std::array::from_fn(|_| self.random.random_range(-1.0..1.0)));
            let piece = Piece {
                position: position + away * 0.4 + Vec3::Y * 0.3,
                rotation: Quat::from_scaled_axis(scatter() * 3.0),
                velocity: Some(motion.velocity * 0.75 + (scatter() + away + Vec3::Y * 1.5) * 3.0),
                spin: scatter() * 18.0,
                size: 0.3 + 0.16 * scatter().x,
                tint: if count % 3 == 2 { Vec3::splat(0.02) } else { paint.linear() },
            };
            self.pieces.push_front(piece);
        }
        self.pieces.truncate(MOST_PIECES);
        let scuffs = self.scuffs.entry(car.id).or_default();
        let local = motion.pose.rotation.inverse() * (position - motion.pose.position);
        let door = (car.entrant.vehicle.chassis.wheelbase_m / 2.0 - 0.9).max(0.0);
        if scuffs.len() < MOST_SCUFFS {
            scuffs.push([local.x.signum(), local.z.clamp(-door, door) * self.random.random_range(0.3..1.0)]);
        }
    }

    /// A scuff's mesh, and where a car has them.
    pub fn scuffs_on(&self, car: &Car) -> (&Mesh, &[[f32; 2]]) {
        (&self.scuff, self.scuffs.get(&car.id).map_or(&[], Vec::as_slice))
    }

    pub fn add(&self, blend: f32, instances: &mut Vec<Instance>, sprites: &mut Vec<Sprite>) {
        sprites.extend(&self.smears);
        instances.extend(self.pieces.iter().map(|piece| {
            let at = piece.position + piece.velocity.unwrap_or_default() * TICK * (blend - 1.0);
            let transform = Affine3A::from_scale_rotation_translation(Vec3::splat(piece.size), piece.rotation, at);
            Instance::new(&self.shard, transform).with(|shard| (shard.tint, shard.range) = (piece.tint, 90.0))
        }));
    }
}

impl Piece {
    fn fly(&mut self, race: &Race) {
        let Some(velocity) = self.velocity.map(|velocity| velocity + Vec3::NEG_Y * GRAVITY * TICK) else { return };
        let (direction, speed) = velocity.normalize_and_length();
        let hit = race.world().cast_sphere(self.position, 0.03, direction, speed * TICK, &[Layer::Ground, Layer::Wall]);
        self.rotation = (Quat::from_scaled_axis(self.spin * TICK) * self.rotation).normalize();
        self.velocity = match hit {
            Some(hit) if speed < 3.0 => {
                self.rotation = Quat::from_rotation_arc(Vec3::Y, hit.normal) * Quat::from_rotation_y(self.spin.x);
                None
            }
            Some(hit) => Some(velocity.reflect(hit.normal) * 0.5),
            // It has gone over the edge of the world.
            None if speed > 100.0 => None,
            None => {
                self.position += velocity * TICK;
                Some(velocity)
            }
        };
    }
}
