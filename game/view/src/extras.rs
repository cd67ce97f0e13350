//! Draws wrenches, zones and tornadoes.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3};
use hairpin_engine::clock::TICK;
use hairpin_engine::render::{Instance, Lighting, Material, Mesh, Shape, Sprite, SpritePlace};
use hairpin_engine::tuning::Colour;

use hairpin_race::sim::extras::PickupKind;
use hairpin_race::sim::race::RaceState;

const FUNNEL_RINGS: u32 = 16;
const FUNNEL_HEIGHT_M: f32 = 44.0;
const DUST_PUFFS: u32 = 14;

const ZONE_LIGHT: Vec4 = Vec4::new(0.1, 1.1, 1.5, 0.85);

/// A time for whatever spins and bobs. It starts again now and then, or it would grow too coarse.
pub fn smooth_time(race: &RaceState, blend: f32) -> f32 {
    ((race.tick() % 120_000) as f32 + blend) * TICK
}

/// A frame that stands on two points.
pub fn gate_of_light([left, right]: [Vec3; 2], colour: Vec4) -> [Sprite; 4] {
    let across = (right - left).normalize_or_zero() * 0.6;
    let band = |low: f32, high: f32| [left, right].map(|end| [end + Vec3::Y * low, end + Vec3::Y * high]);
    let post = |foot: Vec3| [foot, foot + Vec3::Y * 7.0].map(|at| [at - across, at + across]);
    let parts = [band(0.0, 0.5), band(5.6, 7.0), post(left), post(right)];
    parts.map(|[[a, b], [c, d]]| Sprite { place: SpritePlace::Ribbon([a, b, c, d]), colour, is_light: false })
}

pub struct ExtraMeshes {
    wrench: Mesh,
    /// One band of a funnel, a metre high and in radius.
    ring: Mesh,
}

impl Default for ExtraMeshes {
    fn default() -> Self {
        let mut wrench = Shape::default();
        let gold = Material::glowing(Colour::hex(0xffc21e), 0.16);
        wrench.cuboid(Vec3::ZERO, vec3(0.26, 1.3, 0.16), gold);
        for end in [-1.0, 1.0] {
            wrench.cuboid(Vec3::Y * end * 0.66, vec3(0.66, 0.26, 0.2), gold);
            for jaw in [-0.25, 0.25] {
                wrench.cuboid(vec3(jaw, end * 0.9, 0.0), vec3(0.2, 0.36, 0.2), gold);
            }
        }
        let mut ring = Shape::default();
        let [foot, waist, lip] =
            [(0.0, 0.8), (0.6, 1.1), (1.1, 0.9)].map(|(y, radius)| Shape::ring(Vec3::Y * y, radius, 7));
        let shade = |side: usize| Material::matte(Colour::hex([0xb4b0b8, 0x7c7888, 0x9894a2][side % 3]));
        ring.bridge(&foot, &waist, shade);
        ring.bridge(&waist, &lip, shade);
        Self { wrench: Mesh::new(wrench, None), ring: Mesh::new(ring, None) }
    }
}

impl ExtraMeshes {
    pub fn add(
        &self,
        race: &RaceState,
        blend: f32,
        lighting: &Lighting,
        instances: &mut Vec<Instance>,
        sprites: &mut Vec<Sprite>,
    ) {
        let (time, setup) = (smooth_time(race, blend), race.setup());
        for zone in setup.extras.zones.iter().filter(|zone| zone.shown) {
            let station = zone.way(&setup.track).road.at(zone.distance_m - zone.length_m / 2.0);
            let sides = [-0.5, 0.5].map(|side| zone.lateral_m + side * zone.width_m);
            let feet = sides.map(|lateral| station.point(lateral.min(station.reach[1]).max(-station.reach[0])));
            sprites.extend(gate_of_light(feet, ZONE_LIGHT));
        }
        for (index, pickup) in race.pickups().filter(|(_, pickup)| pickup.kind == PickupKind::Wrench) {
            let ground = pickup.position(&setup.track);
            let phase = time * 2.6 + index as f32;
            let at = ground + Vec3::Y * (1.35 + 0.15 * phase.sin());
            let turn = Quat::from_rotation_y(phase) * Quat::from_rotation_z(0.6);
            instances.push(Instance::new(&self.wrench, Affine3A::from_rotation_translation(turn, at)));
            // A beam, so that it can be seen and steered for from far off.
            for place in
                [SpritePlace::Puff(at, 1.9), SpritePlace::Streak(ground - Vec3::Y * 9.0, ground + Vec3::Y * 13.0, 0.45)]
            {
                sprites.push(Sprite { place, colour: Vec4::new(1.0, 0.62, 0.08, 0.45), is_light: true });
            }
        }

        let reach = setup.extras.tornadoes.radius_m;
        let light = lighting.ambient_above + lighting.sun * 0.5;
        for tornado in race.tornadoes() {
            for share in (0..FUNNEL_RINGS).map(|ring| ring as f32 / FUNNEL_RINGS as f32) {
                let radius = reach * (0.07 + 0.75 * share * share);
                let sway = Vec2::from_angle(share * 5.0 - time * 2.0) * share * 3.5;
                let transform = Affine3A::from_scale_rotation_translation(
                    vec3(radius, FUNNEL_HEIGHT_M / FUNNEL_RINGS as f32, radius),
                    Quat::from_rotation_y(-time * (11.0 - 7.0 * share)),
                    tornado.position + vec3(sway.x, share * FUNNEL_HEIGHT_M, sway.y),
                );
                instances.push(Instance::new(&self.ring, transform));
            }
            for puff in 0..DUST_PUFFS {
                let age = (time * 0.7 + puff as f32 * 0.618).fract();
                let round =
                    Vec2::from_angle(time * 4.0 + puff as f32 / DUST_PUFFS as f32 * TAU) * reach * (0.7 - 0.5 * age);
                sprites.push(Sprite {
                    place: SpritePlace::Puff(tornado.position + vec3(round.x, 0.8 + 7.0 * age * age, round.y), 2.2),
                    colour: (vec3(0.6, 0.52, 0.42) * light).extend(1.8 * age * (1.0 - age)),
                    is_light: false,
                });
            }
        }
    }
}
