//! What stands beside the road: the theme's own scenery, the designer's, and the signs and lamps.

use std::collections::HashMap;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Mesh, Shape, Sprite, SpritePlace, Texture};
use rayon::prelude::*;

use super::palette::{CORAL, CREAM, Palette};
use super::patterns::Pattern;
use super::tunnels::LAMP_EVERY;
use super::{landmarks, models};
use crate::sim::noise;
use crate::sim::race::LooseProp;
use crate::sim::surfaces::Wall;
use crate::sim::track::{
    BuiltRoute, Cover, SIDES, SceneryKind, Section, Standing, Station, TOWERS, TUNNEL_HEIGHT_M, Track,
    WALL_THICKNESS_M, tower_size,
};

/// A fork has signs on the wall this far before it.
const FORK_SIGNS_M: [f32; 2] = [30.0, 80.0];

/// A theme's meshes.
pub struct Kit {
    /// Each kind's variants. A model has none.
    pieces: HashMap<SceneryKind, Vec<Mesh>>,
    /// Pointing left, then right.
    chevrons: [Mesh; 2],
    fork_signs: [Mesh; 2],
}

fn shapes(kind: SceneryKind, palette: &Palette) -> Vec<Shape> {
    vec![match kind {
        SceneryKind::Pine => models::pine(),
        SceneryKind::Tree => models::round_tree(),
        SceneryKind::Palm => models::palm(),
        SceneryKind::Cactus => models::cactus(),
        SceneryKind::Bush => models::bush(),
        SceneryKind::Rock => models::rock(palette.cliff),
        SceneryKind::House => models::house(),
        SceneryKind::Stand => models::stand(),
        SceneryKind::Lamp => models::lamp_post(),
        SceneryKind::Flag => models::flag(),
        SceneryKind::Billboard => models::board(Pattern::Banner, Vec2::new(7.0, 2.0), 1.9, false),
        SceneryKind::Crag => landmarks::tall_rock(palette.cliff),
        SceneryKind::Barn => landmarks::barn(),
        SceneryKind::Lighthouse => landmarks::lighthouse(),
        SceneryKind::Windmill => landmarks::windmill(),
        SceneryKind::Arch => landmarks::arch(palette.cliff),
        SceneryKind::Container => landmarks::container(),
        SceneryKind::Barrel => landmarks::barrel(),
        SceneryKind::Bale => landmarks::bale(),
        SceneryKind::Fence => landmarks::fence(),
        SceneryKind::Tower => return (0..TOWERS).map(|variant| models::tower(tower_size(variant), variant)).collect(),
        SceneryKind::Model => return Vec::new(),
    }]
}

/// How far off something of this radius is still drawn.
pub fn range_of(radius: f32) -> f32 {
    if radius > 4.0 { 1500.0_f32.max(100.0 * radius) } else { 160.0 + 190.0 * radius }
}

pub fn loose_transform(prop: &LooseProp, blend: f32, scale: f32) -> Affine3A {
    let Pose { position, rotation } = prop.previous.blend(&prop.pose, blend);
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position)
}

impl Kit {
    pub fn new(palette: &Palette, texture: &Texture) -> Self {
        let mesh = |shape: Shape| Mesh::new(shape, Some(texture));
        let variants = |kind: &SceneryKind| (*kind, shapes(*kind, palette).into_iter().map(mesh).collect());
        let signs = |pattern, size, height| {
            [true, false].map(|is_mirrored| mesh(models::board(pattern, Vec2::splat(size), height, is_mirrored)))
        };
        Self {
            pieces: SceneryKind::ALL.iter().map(variants).collect(),
            chevrons: signs(Pattern::Chevron, 1.7, 1.3),
            fork_signs: signs(Pattern::Fork, 2.9, 4.3),
        }
    }

    fn mesh(&self, kind: SceneryKind) -> &Mesh {
        &self.pieces[&kind][0]
    }

    /// `None` for a model.
    pub fn instance(&self, thing: &Standing, transform: Affine3A) -> Option<Instance> {
        let variants = &self.pieces[&thing.kind];
        let mesh = variants.get(thing.variant as usize).or(variants.first())?;
        let dice = |salt| noise::white(thing.position.xz().as_ivec2(), salt);
        Some(Instance::new(mesh, transform).with(|instance| {
            instance.tint = Vec3::new(0.75 + 0.5 * dice(7), 0.85 + 0.25 * dice(7), 0.8 + 0.3 * dice(8));
            instance.range = range_of(match thing.kind {
                SceneryKind::Palm | SceneryKind::Tree => thing.radius().min(3.5),
                _ => thing.radius(),
            });
        }))
    }
}

#[derive(Default)]
pub struct Scenery {
    pub instances: Vec<Instance>,
    /// The glow of each lamp, and its pool on the road.
    pub lights: Vec<Sprite>,
}

fn standing(position: Vec3, facing: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Pose::facing(position, facing.with_y(0.0), Vec3::Y).rotation, position)
}

fn lamplight(place: SpritePlace, strength: f32) -> Sprite {
    Sprite { place, colour: Vec4::new(1.0, 0.62, 0.26, strength), is_light: true }
}

impl Scenery {
    pub fn new(track: &Track, kit: &Kit, palette: &Palette) -> Self {
        let mut scenery = Self::default();
        let drawn = |thing: &Standing| kit.instance(thing, thing.transform());
        let stands = track.stands();
        let fixed = || track.fixed_scenery().map(|(_, thing)| thing);
        scenery.instances.extend(stands.iter().chain(fixed()).filter_map(drawn));
        for lamp in fixed().filter(|thing| thing.kind == SceneryKind::Lamp && palette.is_night) {
            let bulb = lamp.transform().transform_point3(models::LAMP);
            scenery.lights.push(lamplight(SpritePlace::Puff(bulb, 1.7 * lamp.scale), 0.7));
        }
        for section in track.all_sections() {
            let count = section.stations().count() - 1;
            for (index, station) in section.stations().take(count).enumerate() {
                match station.cover {
                    Cover::Tunnel if index % LAMP_EVERY == LAMP_EVERY / 2 => scenery.light_tunnel(station),
                    Cover::Open => scenery.line_road(section, kit, palette, station, index, count),
                    _ => {}
                }
            }
        }
        track.routes.iter().for_each(|route| scenery.sign_fork(track, route, kit));
        let tiles: Vec<_> = track.terrain().tiles().collect();
        let wild = tiles.into_par_iter().flat_map_iter(|tile| track.wild(tile, &stands));
        scenery.instances.par_extend(wild.filter_map(|thing| drawn(&thing)));
        scenery
    }

    fn light_tunnel(&mut self, station: &Station) {
        let pool = SpritePlace::Oval(
            station.point(0.0) + Vec3::Y * 0.08,
            station.right * station.widest(),
            station.forward() * 7.0,
        );
        let bulb = SpritePlace::Puff(station.centre + Vec3::Y * (TUNNEL_HEIGHT_M - 0.7), 1.2);
        self.lights.extend([lamplight(pool, 0.22), lamplight(bulb, 0.5)]);
    }

    /// Signs on the way to a fork, and one on the nose between its two roads.
    fn sign_fork(&mut self, track: &Track, route: &BuiltRoute, kit: &Kit) {
        let before = FORK_SIGNS_M.map(|metres| (track.at(route.from - metres), route.side));
        let nose = (route.road.at(route.clear_at()), 1 - route.side);
        for (station, side) in
            before.into_iter().filter(|(station, _)| station.opening[route.side] <= 0.0).chain([nose])
        {
            let foot = station.edge(side) + station.outward(side) * WALL_THICKNESS_M * 0.8;
            self.instances.push(Instance::new(&kit.fork_signs[route.side], standing(foot, -station.forward())));
        }
    }

    /// Things on the walls, close to the car, which give a sense of speed. `index` counts within the section.
    fn line_road(
        &mut self,
        section: Section,
        kit: &Kit,
        palette: &Palette,
        station: &Station,
        index: usize,
        count: usize,
    ) {
        let Section { track, road, .. } = section;
        let is_under_bridge = || {
            let is_above = |other: &Station| {
                other.is_bridge
                    && other.centre.y > station.centre.y + 3.0
                    && other.centre.xz().distance(station.centre.xz()) < other.widest() + station.widest() + 4.0
            };
            track.all_stations_near(station.centre.xz(), 40.0).any(is_above)
        };
        let on_wall = |side: usize| station.edge(side) + station.outward(side) * WALL_THICKNESS_M * 0.8;
        let can_stand = |side: usize| {
            section.wall(side) != Wall::None
                && station.opening[side] == 0.0
                && station.lift == 0.0
                && !is_under_bridge()
        };
        let near = |instance: &mut Instance| instance.range = 420.0;

        let coming = [0.0, 12.0, 24.0]
            .map(|ahead| road.at(station.distance + ahead).curvature)
            .into_iter()
            .fold(0.0, |a: f32, b| if b.abs() > a.abs() { b } else { a });
        if coming.abs() > 1.0 / 48.0 {
            let outside = usize::from(coming < 0.0);
            if index % 3 == 1 && can_stand(outside) {
                let facing = -station.outward(outside) - station.forward() * 0.8;
                let at = on_wall(outside) + station.outward(outside) * 0.1;
                self.instances.push(Instance::new(&kit.chevrons[1 - outside], standing(at, facing)).with(near));
            }
            if !palette.is_night {
                return;
            }
        }
        let spacing = count.div_ceil((count / if palette.is_night { 9 } else { 7 }).max(1));
        if index % spacing != spacing / 2 {
            return;
        }
        let dice = noise::white(station.centre.xz().as_ivec2(), 11);
        let side = usize::from(if palette.is_night { dice < 0.5 } else { (index / spacing).is_multiple_of(2) });
        if !can_stand(side)
            || (!track.is_endless() && road.lines().any(|line| road.ahead(line, station.distance).abs() < 5.0))
        {
            return;
        }
        let transform = standing(on_wall(side), -station.outward(side));
        if palette.is_night {
            self.instances.push(Instance::new(kit.mesh(SceneryKind::Lamp), transform).with(near));
            let pool = station.point(SIDES[side] * (station.reach[side] - 6.0).max(0.0)) + Vec3::Y * 0.06;

            self.lights.push(lamplight(SpritePlace::Oval(pool, station.right * 7.5, station.forward() * 10.0), 0.3));
            self.lights.push(lamplight(SpritePlace::Puff(transform.transform_point3(models::LAMP), 1.7), 0.7));
        } else if dice < 0.14 && station.curvature.abs() < 0.002 {
            self.instances.push(Instance::new(kit.mesh(SceneryKind::Billboard), transform).with(near));
        } else {
            let tint = [CORAL, CREAM, palette.trim][(dice * 30.0) as usize % 3].linear();
            self.instances
                .push(Instance::new(kit.mesh(SceneryKind::Flag), transform).with(near).with(|flag| flag.tint = tint));
        }
    }
}
