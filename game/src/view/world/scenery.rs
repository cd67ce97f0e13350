//! Dresses any track in its theme. Each thing's place follows from where it is, so an edit disturbs only what is near.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use hairpin_engine::physics::Pose;
use hairpin_engine::render::{Instance, Mesh, Shape, Sprite, SpritePlace, Texture};
use rayon::prelude::*;

use super::models;
use super::palette::{CORAL, CREAM, Palette};
use super::patterns::Pattern;
use crate::sim::noise;
use crate::sim::surfaces::Wall;
use crate::sim::track::{SIDES, Station, TERRAIN_CELL_M, TILE_CELLS, Theme, Track, WALL_THICKNESS_M};

/// A kind of thing that is scattered over the land.
struct Scatter {
    mesh: Mesh,
    /// The share of the places that it takes.
    share: f32,
    radius: f32,
    is_building: bool,
}

/// A theme's meshes.
pub struct Kit {
    scatter: Vec<Scatter>,
    /// The side of the square that holds at most one scattered thing.
    plot: f32,
    lamp: Mesh,
    flag: Mesh,
    stand: Mesh,
    billboard: Mesh,
    /// Pointing left, then right.
    chevrons: [Mesh; 2],
}

impl Kit {
    pub fn new(theme: Theme, palette: &Palette, texture: &Texture) -> Self {
        let mesh = |shape: Shape| Mesh::new(shape, Some(texture));
        let wild = |shape, share, radius| Scatter { mesh: mesh(shape), share, radius, is_building: false };
        let built = |shape, share, radius| Scatter { is_building: true, ..wild(shape, share, radius) };
        let rock = |share| wild(models::rock(palette.cliff), share, 2.2);
        let tower = |seed: u32| {
            let size = Vec3::new(
                16.0 + (seed * 5 % 8) as f32,
                15.0 + (seed * seed * 7 % 55) as f32,
                16.0 + (seed * 3 % 7) as f32,
            );
            built(models::tower(size, seed), 0.12, size.xz().length() / 2.0)
        };
        let (scatter, plot) = match theme {
            Theme::Coast => (
                vec![
                    built(models::house(), 0.02, 6.5),
                    wild(models::palm(), 0.2, 5.8),
                    wild(models::round_tree(), 0.13, 3.6),
                    wild(models::bush(), 0.12, 1.8),
                    rock(0.04),
                ],
                12.8,
            ),
            Theme::Mountains => (
                vec![
                    built(models::house(), 0.006, 6.5),
                    wild(models::pine(), 0.5, 2.8),
                    rock(0.1),
                    wild(models::bush(), 0.05, 1.8),
                ],
                10.67,
            ),
            Theme::Desert => (
                vec![
                    built(models::house(), 0.004, 6.5),
                    wild(models::cactus(), 0.11, 1.6),
                    rock(0.14),
                    wild(models::bush(), 0.06, 1.8),
                ],
                12.8,
            ),
            Theme::City => ((0..8).map(tower).collect(), 32.0),
        };
        Self {
            scatter,
            plot,
            lamp: mesh(models::lamp_post()),
            flag: mesh(models::flag()),
            stand: mesh(models::stand()),
            billboard: mesh(models::board(Pattern::Banner, Vec2::new(7.0, 2.0), 1.9, false)),
            chevrons: [true, false]
                .map(|is_mirrored| mesh(models::board(Pattern::Chevron, Vec2::new(1.7, 1.7), 1.3, is_mirrored))),
        }
    }
}

#[derive(Default)]
pub struct Scenery {
    pub instances: Vec<Instance>,
    /// The glow of each lamp, and its pool on the road.
    pub lights: Vec<Sprite>,
    /// Circles on the map that are taken by something large.
    taken: Vec<(Vec2, f32)>,
}

fn standing(position: Vec3, facing: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Pose::facing(position, facing.with_y(0.0), Vec3::Y).rotation, position)
}

/// Whether a circle on the map is clear of every part of the road and its walls.
fn is_off_road(track: &Track, centre: Vec2, radius: f32, widest: f32) -> bool {
    track.stations_near(centre, radius + widest + 2.0).all(|station| {
        let offset = centre - station.centre.xz();
        let side = usize::from(offset.dot(station.heading.perp()) > 0.0);
        offset.length_squared() > (station.reach[side] + WALL_THICKNESS_M + radius + 0.6).powi(2)
    })
}

impl Scenery {
    pub fn new(track: &Track, kit: &Kit, palette: &Palette) -> Self {
        let mut scenery = Self::default();
        let widest = track.stations.iter().map(Station::widest).fold(0.0, f32::max);
        scenery.add_stands(track, kit, widest);
        for range in &track.sections {
            for (index, station) in track.stations[range.clone()].iter().enumerate() {
                scenery.line_road(track, kit, palette, station, index, range.len());
            }
        }
        scenery.scatter(track, kit, widest);
        scenery
    }

    fn add_stands(&mut self, track: &Track, kit: &Kit, widest: f32) {
        for (ahead, side) in
            [-42.0, -16.0, 18.0, 44.0].into_iter().flat_map(|ahead| [(ahead, 0), (ahead, 1)]).filter(|_| !track.is_open)
        {
            let station = track.at(track.start + ahead);
            let at = station.edge(side) + station.outward(side) * 8.0;
            let footprint = [-8.0, 0.0, 8.0].map(|along| at.xz() + station.heading * along);
            let is_supported = |map: &Vec2| (track.terrain().height(*map) - at.y).abs() < 4.0;
            if footprint.iter().all(|map| is_off_road(track, *map, 6.0, widest) && is_supported(map)) {
                self.instances.push(Instance::new(&kit.stand, standing(at, -station.outward(side))));
                self.taken.push((at.xz(), 13.0));
            }
        }
    }

    /// Things on the walls, close to the car, which give a sense of speed. `index` counts within the section.
    fn line_road(
        &mut self,
        track: &Track,
        kit: &Kit,
        palette: &Palette,
        station: &Station,
        index: usize,
        count: usize,
    ) {
        let is_under_bridge = || {
            let is_above = |other: &Station| {
                other.is_bridge
                    && other.centre.y > station.centre.y + 3.0
                    && other.centre.xz().distance(station.centre.xz()) < other.widest() + station.widest() + 4.0
            };
            track.stations_near(station.centre.xz(), 40.0).any(is_above)
        };
        let on_wall = |side: usize| station.edge(side) + station.outward(side) * WALL_THICKNESS_M * 0.8;
        let can_stand =
            |side: usize| track.wall(station.section, side) != Wall::None && station.lift == 0.0 && !is_under_bridge();
        let near = |instance: &mut Instance| instance.range = 420.0;

        let coming = [0.0, 12.0, 24.0]
            .map(|ahead| track.at(station.distance + ahead).curvature)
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
        if !can_stand(side) || (!track.is_open && track.ahead(track.start, station.distance).abs() < 5.0) {
            return;
        }
        let transform = standing(on_wall(side), -station.outward(side));
        if palette.is_night {
            self.instances.push(Instance::new(&kit.lamp, transform).with(near));
            let pool = station.point(SIDES[side] * (station.reach[side] - 6.0).max(0.0)) + Vec3::Y * 0.06;
            let glow =
                |place, strength: f32| Sprite { place, colour: Vec4::new(1.0, 0.62, 0.26, strength), is_light: true };
            self.lights.push(glow(SpritePlace::Oval(pool, station.right * 7.5, station.forward() * 10.0), 0.3));
            self.lights.push(glow(SpritePlace::Puff(transform.transform_point3(models::LAMP), 1.7), 0.7));
        } else if dice < 0.14 && station.curvature.abs() < 0.002 {
            self.instances.push(Instance::new(&kit.billboard, transform).with(near));
        } else {
            let tint = [CORAL, CREAM, palette.trim][(dice * 30.0) as usize % 3].linear();
            self.instances.push(Instance::new(&kit.flag, transform).with(near).with(|flag| flag.tint = tint));
        }
    }

    fn scatter(&mut self, track: &Track, kit: &Kit, widest: f32) {
        let terrain = track.terrain();
        let plots = (TERRAIN_CELL_M * TILE_CELLS as f32 / kit.plot).round() as i32;
        let plots: Vec<_> = terrain
            .tiles()
            .flat_map(|tile| (0..plots * plots).map(move |i| tile.index * plots + IVec2::new(i % plots, i / plots)))
            .collect();
        let taken = &self.taken;
        self.instances.par_extend(plots.into_par_iter().filter_map(|plot| {
            let dice = |salt| noise::white(plot, salt);
            let is_grid = kit.scatter.iter().all(|kind| kind.is_building);
            let map = (plot.as_vec2() + 0.5 + (Vec2::new(dice(1), dice(2)) - 0.5) * if is_grid { 0.15 } else { 0.8 })
                * kit.plot;
            // Woods and clearings, not an even sprinkle.
            let mut roll = dice(3) / if is_grid { 1.0 } else { 0.25 + 1.5 * noise::smooth(map / 90.0, 4) };
            let kind = kit.scatter.iter().find(|kind| {
                roll -= kind.share;
                roll < 0.0
            })?;
            let scale = if kind.is_building { 1.0 } else { 0.75 + 0.7 * dice(5) };
            let radius = kind.radius * scale;
            let height = terrain.height(map);
            if height < terrain.base + if is_grid { -1.0 } else { 0.8 } {
                return None;
            }
            let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| terrain.height(map + way * 3.0));
            let drop = height - around.into_iter().fold(height, f32::min);
            let is_free = taken.iter().all(|(centre, taken)| centre.distance(map) > taken + radius);
            if drop > if kind.is_building { 1.0 } else { 2.4 }
                || !is_free
                || !is_off_road(track, map, radius + 0.5, widest)
            {
                return None;
            }
            let turn = if is_grid { (dice(6) * 4.0).floor() / 4.0 } else { dice(6) };
            let position = Vec3::new(map.x, height - drop * 0.3, map.y);
            let transform = Affine3A::from_scale_rotation_translation(
                Vec3::splat(scale),
                Quat::from_rotation_y(turn * TAU),
                position,
            );
            Some(Instance::new(&kind.mesh, transform).with(|instance| {
                instance.tint = Vec3::new(0.75 + 0.5 * dice(7), 0.85 + 0.25 * dice(7), 0.8 + 0.3 * dice(8));
                instance.range = if kind.is_building { 1500.0 } else { 120.0 + 190.0 * radius.min(3.5) };
            }))
        }));
    }
}
