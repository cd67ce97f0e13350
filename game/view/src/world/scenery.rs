//! What stands beside the road: the theme's own scenery, the designer's, and the signs and lamps.

use glam::{Affine3A, Vec3, Vec3Swizzles, Vec4};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Sprite, SpritePlace};
use rayon::prelude::*;

use super::contact::shade_under;
use super::edges::edge_of;
use super::kit::Kit;
use super::models;
use super::motion::{Moving, travels_or_floats};
use super::palette::{CORAL, CREAM, Palette};
use super::tunnels::LAMP_EVERY;
use hairpin_race::sim::noise;
use hairpin_race::sim::race::LooseProp;
use hairpin_race::sim::track::{
    BuiltRoute, Cover, Overhead, SIDES, SceneryKind, Section, Standing, Station, TUNNEL_HEIGHT_M, Track,
    WALL_THICKNESS_M,
};
use hairpin_race::sim::walls::NO_WALL;

/// A fork has signs on the wall this far before it.
const FORK_SIGNS_M: [f32; 2] = [30.0, 80.0];

pub fn loose_transform(prop: &LooseProp, blend: f32, scale: f32) -> Affine3A {
    let Pose { position, rotation } = prop.previous.blend(&prop.pose, blend);
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position)
}

#[derive(Default)]
pub struct Scenery {
    pub instances: Vec<Instance>,
    /// The glow of each lamp, and its pool on the road.
    pub lights: Vec<Sprite>,
    pub moving: Vec<Moving>,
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
        let stands = track.stands();
        let tiles: Vec<_> = track.terrain().tiles().collect();
        let mut wild: Vec<_> = tiles.into_par_iter().flat_map_iter(|tile| track.wild(tile, &stands)).collect();
        wild.extend(stands);
        let drawn = |thing: &Standing| {
            kit.instance(thing, thing.transform(), None).into_iter().chain(shade_under(thing, track.terrain()))
        };
        scenery.instances.par_extend(wild.par_iter().flat_map_iter(drawn));
        for thing in wild {
            scenery.instances.extend(kit.lettering(thing.kind, "", None, thing.transform()));
            scenery.moving.extend(kit.rotor(thing.kind).map(|_| Moving(thing, None)));
        }
        for (index, thing) in track.fixed_scenery() {
            scenery.add_placed(track, kit, index, thing);
        }
        for lamp in track
            .fixed_scenery()
            .map(|(_, thing)| thing)
            .filter(|thing| thing.kind == SceneryKind::Lamp && palette.is_night)
        {
            let bulb = lamp.transform().transform_point3(models::LAMP);
            scenery.lights.push(lamplight(SpritePlace::Puff(bulb, 1.7 * lamp.scale), 0.7));
        }
        for section in track.all_sections().filter(|section| section.stations().take(1).all(|at| at.twist.is_none())) {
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
        scenery
    }

    fn add_placed(&mut self, track: &Track, kit: &Kit, index: usize, thing: &Standing) {
        let placed = &track.layout.scenery[index];
        if travels_or_floats(placed) || kit.rotor(thing.kind).is_some() {
            self.moving.push(Moving(*thing, Some(index)));
        }
        if !travels_or_floats(placed) {
            self.instances.extend(kit.instance(thing, thing.transform(), placed.paint()));
            self.instances.extend(kit.lettering(thing.kind, &placed.text, placed.paint(), thing.transform()));
            self.instances.extend(shade_under(thing, track.terrain()));
        }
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
        let is_low = |side: usize| edge_of(section, station, side, palette).depth_m() == 0.0;
        let can_stand = |side: usize| {
            section.wall(side) != NO_WALL && station.opening[side] == 0.0 && station.lift == 0.0 && !is_under_bridge()
        };
        let near = |instance: &mut Instance| instance.range = 420.0;

        let coming = [0.0, 12.0, 24.0]
            .map(|ahead| road.at(station.distance + ahead).curvature)
            .into_iter()
            .fold(0.0, |a: f32, b| if b.abs() > a.abs() { b } else { a });
        if coming.abs() > 1.0 / 48.0 {
            let outside = usize::from(coming < 0.0);
            if index % 3 == 1 && can_stand(outside) {
                // Turned as far as usual, half of it would be inside a rock face or a shop.
                let is_tall = edge_of(section, station, outside, palette).is_tall();
                let facing = -station.outward(outside) - station.forward() * if is_tall { 0.55 } else { 0.8 };
                let at = on_wall(outside)
                    + station.outward(outside) * if is_tall { -0.1 - WALL_THICKNESS_M * 0.8 } else { 0.1 };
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
        let is_wanted = if palette.is_night {
            section.point().overhead != Overhead::Gallery
        } else {
            palette.walls.has_flags && is_low(side) && section.point().overhead == Overhead::None
        };
        if !is_wanted
            || !can_stand(side)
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
            self.instances.extend(
                kit.lettering(SceneryKind::Billboard, "", None, transform).into_iter().map(|board| board.with(near)),
            );
        } else {
            let tint = [CORAL, CREAM, palette.walls.trim][(dice * 30.0) as usize % 3].linear();
            self.instances
                .push(Instance::new(kit.mesh(SceneryKind::Flag), transform).with(near).with(|flag| flag.tint = tint));
        }
    }
}
