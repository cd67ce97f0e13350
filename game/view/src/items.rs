//! Draws item boxes, what is thrown and dropped, and what that does to a car.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec3, Vec4, vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Material, Mesh, Shape, Sprite, SpritePlace};
use hairpin_engine::tuning::Colour;
use hairpin_race::sim::extras::PickupKind;
use hairpin_race::sim::items::{Delivery, EffectKind, Item, ItemShape};
use hairpin_race::sim::race::{Car, RaceState, Shot};

const SHIELD: Colour = Colour::hex(0x58d8ff);
const DIZZY: Colour = Colour::hex(0xffd83a);
const FLAME: Vec4 = Vec4::new(1.0, 0.5, 0.1, 0.85);
/// The stars go round a car for this long after a hit, and a parry flashes for this long.
const DIZZY_S: f32 = 1.2;
const FLASH_S: f32 = 0.3;

/// What is being added to a scene.
pub struct Scenery<'a> {
    pub instances: &'a mut Vec<Instance>,
    pub sprites: &'a mut Vec<Sprite>,
    /// Runs on smoothly between ticks.
    pub time: f32,
}

impl Scenery<'_> {
    fn glow(&mut self, place: SpritePlace, colour: Colour, strength: f32) {
        self.sprites.push(Sprite { place, colour: colour.linear().extend(strength), is_light: true });
    }
}

/// Each is about a metre in radius, and flies toward +Z.
fn shape_of(shape: ItemShape, colour: Colour) -> Shape {
    let (mut whole, mut upright) = (Shape::default(), Shape::default());
    let paint = Material::glowing(colour, 0.3);
    let mut turn = |profile: &[(f32, f32)], sides| upright.turned(Vec3::ZERO, profile, sides, paint);
    match shape {
        ItemShape::Ball => turn(&[(0.0, -0.6), (0.42, -0.45), (0.62, 0.0), (0.42, 0.45), (0.0, 0.6)], 10),
        ItemShape::Ring => turn(&[(0.98, 0.0), (1.0, -0.03), (1.02, 0.0), (1.0, 0.03), (0.98, 0.0)], 28),
        ItemShape::Puddle => {
            whole.turned(Vec3::ZERO, &[(1.0, 0.0), (0.9, 0.03)], 11, paint);
            whole.turned(
                Vec3::ZERO,
                &[(0.9, 0.03), (0.0, 0.04)],
                11,
                Material::glowing(colour.mix(Colour::hex(0), 0.85), 0.0),
            );
        }
        ItemShape::Dart => turn(&[(0.0, -1.0), (0.45, -1.0), (0.22, -0.6), (0.26, 0.5), (0.0, 1.1)], 6),
        ItemShape::Arrow => turn(&[(0.0, -0.9), (0.18, -0.9), (0.18, 0.1), (0.55, 0.1), (0.0, 1.0)], 4),
        ItemShape::Star => {
            let mut spike = Shape::default();
            spike.turned(Vec3::ZERO, &[(0.0, -0.9), (0.3, 0.0), (0.0, 0.9)], 4, paint);
            for rotation in [Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_z(FRAC_PI_2)] {
                whole.append(&spike, Affine3A::from_quat(rotation));
            }
        }
    }
    let is_pointed = matches!(shape, ItemShape::Dart | ItemShape::Arrow);
    whole.append(&upright, Affine3A::from_rotation_x(if is_pointed { FRAC_PI_2 } else { 0.0 }));
    whole
}

fn box_shape() -> Shape {
    let mut shape = Shape::default();
    shape.cuboid(Vec3::ZERO, Vec3::splat(0.95), Material::glowing(Colour::hex(0x18b8f0), 0.25));
    for ribbon in [vec3(1.0, 1.0, 0.24), vec3(0.24, 1.01, 1.0)] {
        shape.cuboid(Vec3::ZERO, ribbon, Material::glowing(Colour::hex(0xffffff), 0.35));
    }
    shape
}

pub struct ItemMeshes {
    item_box: Mesh,
    shapes: HashMap<(ItemShape, Colour), Mesh>,
}

impl Default for ItemMeshes {
    fn default() -> Self {
        Self { item_box: Mesh::new(box_shape(), None), shapes: HashMap::new() }
    }
}

impl ItemMeshes {
    fn put(&mut self, scene: &mut Scenery, look: (ItemShape, Colour), scale: Vec3, rotation: Quat, at: Vec3) {
        /// Dragging a colour makes a mesh for each shade.
        const MOST_KEPT: usize = 256;
        if self.shapes.len() > MOST_KEPT {
            self.shapes.clear();
        }
        let mesh = self.shapes.entry(look).or_insert_with(|| Mesh::new(shape_of(look.0, look.1), None));
        scene.instances.push(Instance::new(mesh, Affine3A::from_scale_rotation_translation(scale, rotation, at)));
    }

    fn add_boxes(&self, race: &RaceState, scene: &mut Scenery) {
        for (index, pickup) in race.pickups().filter(|(_, pickup)| pickup.kind == PickupKind::Box) {
            let phase = scene.time * 1.8 + index as f32;
            let station = pickup.way(&race.setup().track).road.at(pickup.distance_m);
            let at = station.point(pickup.lateral_m) + station.vertical() * (1.1 + 0.1 * phase.sin());
            let rotation = Quat::from_rotation_y(phase) * Quat::from_rotation_x(0.5);
            scene.instances.push(Instance::new(&self.item_box, Affine3A::from_rotation_translation(rotation, at)));
            scene.glow(SpritePlace::Puff(at, 1.5), SHIELD, 0.35);
        }
    }

    fn add_shot(&mut self, race: &RaceState, shot: &Shot, item: &Item, blend: f32, scene: &mut Scenery) {
        let (look, track) = ((item.look.shape, item.look.colour), &race.setup().track);
        let station = shot.way(track).road.at(shot.distance + shot.speed * (blend - 1.0) * TICK);
        let Pose { position, rotation } = station.pose(shot.lateral);
        let warning_s = race.setup().extras.item_rules.warning_s.max(0.01);
        match item.delivery {
            Delivery::Driver => {}
            Delivery::Drop => {
                let size = item.radius_m * (0.3 + shot.age_s() / warning_s).min(1.0);
                let lift = if item.look.shape == ItemShape::Puddle { 0.04 } else { 0.6 * size };
                self.put(scene, look, Vec3::splat(size), rotation, position + station.up() * lift);
            }
            Delivery::Shot | Delivery::Homing => {
                let at = position + station.up() * 0.9;
                let spun = rotation * Quat::from_rotation_z(scene.time * 14.0);
                self.put(scene, look, Vec3::splat(item.radius_m.clamp(0.5, 2.0)), spun, at);
                scene.glow(SpritePlace::Puff(at, 1.8), item.look.colour, 0.7);
                let tail_m = (shot.age_s() * 40.0).min(14.0);
                scene.glow(SpritePlace::Streak(at, at - station.forward() * tail_m, 0.35), item.look.colour, 0.9);
            }
            Delivery::Pulse => {
                let Some(owner) = race.car_with_id(shot.owner) else { return };
                let (pose, share) = (owner.pose(blend), (shot.age_s() / item.life_s.max(warning_s)).min(1.0));
                for radius in [share * share, share * share * 0.7].map(|grown| 1.5 + grown * (item.radius_m - 1.5)) {
                    self.put(scene, look, vec3(radius, 4.0, radius), pose.rotation, pose.point(Vec3::Y * 0.7));
                }
            }
        }
    }

    fn add_effects(&mut self, car: &Car, blend: f32, scene: &mut Scenery) {
        let (pose, kit) = (car.pose(blend), &car.kit);
        let (half_length, middle) = (car.entrant.vehicle.chassis.length_m() / 2.0, pose.point(Vec3::Y * 0.7));
        let shield_ticks = kit.effects[EffectKind::Shield as usize].map(|shield| shield.ticks);
        // It flickers as it runs out.
        if shield_ticks.is_some_and(|ticks| ticks > 120 || ticks % 24 < 12) {
            for tilt in [0.45, -0.45] {
                let rotation = Quat::from_rotation_y(scene.time * 4.0) * Quat::from_rotation_x(tilt);
                self.put(scene, (ItemShape::Ring, SHIELD), Vec3::splat(half_length + 0.4), rotation, middle);
            }
            scene.glow(SpritePlace::Puff(middle, half_length + 0.8), SHIELD, 0.25);
        }
        if kit.has(EffectKind::Boost) {
            for side in [-0.45, 0.45] {
                let length = 3.0 + (scene.time * 47.0 + side * 9.0).sin();
                let [from, to] = [0.0, length].map(|back| pose.point(vec3(side, 0.45, -half_length - back)));
                scene.sprites.push(Sprite { place: SpritePlace::Streak(from, to, 0.3), colour: FLAME, is_light: true });
            }
        }
        if kit.blocks.within(FLASH_S).is_some() {
            scene.glow(SpritePlace::Puff(pose.point(vec3(0.0, 0.8, -half_length)), 2.6), SHIELD, 1.0);
        }
        if kit.hits.within(FLASH_S).is_some() {
            scene.glow(SpritePlace::Puff(middle, 3.2), DIZZY, 0.9);
        }
        if kit.hits.within(DIZZY_S).is_some() || kit.has(EffectKind::Knock) || kit.has(EffectKind::Slip) {
            for star in 0..3 {
                let rotation = Quat::from_rotation_y(scene.time * 7.0 + star as f32 * TAU / 3.0);
                let at = pose.point(Vec3::Y * 1.7) + rotation * Vec3::X * 0.9;
                self.put(scene, (ItemShape::Star, DIZZY), Vec3::splat(0.3), rotation, at);
            }
        }
    }

    pub fn add(&mut self, race: &RaceState, blend: f32, scene: &mut Scenery) {
        self.add_boxes(race, scene);
        for (shot, item) in race.shots().iter().filter_map(|shot| Some((shot, race.item(shot.item)?))) {
            self.add_shot(race, shot, item, blend, scene);
        }
        race.cars_on_road().for_each(|car| self.add_effects(car, blend, scene));
    }
}
