//! What the designer does to the land: brush strokes, lakes and rivers.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

use super::definition::{coordinate, height};
use super::terrain::{Corners, ease};
use super::{Cover, Station, TERRAIN_CELL_M, Track};
use crate::sim::surfaces::{DIRT, GRASS, SURFACES, Surface, WATER};

pub(super) const MAX_STROKES: usize = 5000;
/// Water's banks go back to the land's own height over this far.
const BANK_M: f32 = 26.0;
/// The water is drawn this far under its banks, which hides its edge.
const UNDER_BANK_M: f32 = 1.5 * TERRAIN_CELL_M;

choice! {
    /// What a stroke does to the land.
    pub enum Brush { Raise = "raise", Lower = "lower", Smooth = "smooth", Paint = "paint" }
}

tunable! {
    /// One dab of a brush.
    pub struct Stroke {
        /// What it does.
        brush: Brush = Brush::Raise => Brush::kind(),
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its size.
        radius_m: f32 = 30.0 => Kind::number(6.0, 200.0),
        /// How far it raises or lowers the land at its middle.
        height_m: f32 = 2.0 => Kind::number(0.0, 200.0),
        /// What painted land is made of.
        paint: Surface = DIRT => Kind::Member(SURFACES),
    }
}

tunable! {
    /// A round lake. Several that are joined make a river.
    pub struct Pool {
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// The height of the water.
        y_m: f32 = 0.0 => height(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its size.
        radius_m: f32 = 20.0 => Kind::number(6.0, 200.0),
        /// At its deepest.
        depth_m: f32 = 2.0 => Kind::number(0.2, 20.0),
        /// Water runs to it from the one before it in the list.
        joined: bool = false => Kind::Flag,
    }
}

tunable! {
    /// The land around the road.
    pub struct Land {
        /// The sea or the plain is at `level_m`. Otherwise it follows the lowest part of the road.
        has_level: bool = false => Kind::Flag,
        /// The height of the sea or the plain.
        level_m: f32 = 0.0 => Kind::number(-2100.0, 2000.0),
        /// Multiplies the height of the hills that the track's `theme` gives it.
        hills_scale: f32 = 1.0 => Kind::number(0.0, 4.0),
        /// Applied in order.
        strokes: Vec<Stroke> = Vec::new() => Kind::list(Stroke::kind(), 0, MAX_STROKES),
        /// Lakes and rivers.
        water: Vec<Pool> = Vec::new() => Kind::list(Pool::kind(), 0, 500),
    }
}

/// The water from one pool to the next. A lake has the same one twice.
struct Reach<'a>([&'a Pool; 2]);

impl Reach<'_> {
    /// For a map position: how far it is beyond the water's edge, the water's height and depth, and its radius.
    fn at(&self, map: Vec2) -> [f32; 4] {
        let [from, to] = self.0;
        let along = (to.position() - from.position()).xz();
        let share = ((map - from.position().xz()).dot(along) / along.length_squared().max(1e-3)).clamp(0.0, 1.0);
        let middle = from.position().lerp(to.position(), share);
        let radius = from.radius_m.lerp(to.radius_m, share);
        [middle.xz().distance(map) - radius, middle.y, from.depth_m.lerp(to.depth_m, share), radius]
    }

    /// Squares that cover it and its banks, each as a middle and half a side.
    fn squares(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let [from, to] = self.0.map(|pool| pool.position().xz());
        let radius = self.0[0].radius_m.max(self.0[1].radius_m) + BANK_M;
        let steps = (from.distance(to) / radius).ceil().min(50.0) as usize;
        (0..=steps).map(move |step| (from.lerp(to, step as f32 / steps.max(1) as f32), 1.5 * radius))
    }
}

impl Land {
    fn reaches(&self) -> impl Iterator<Item = Reach<'_>> {
        self.water.iter().enumerate().map(|(index, pool)| {
            let from = if pool.joined && index > 0 { &self.water[index - 1] } else { pool };
            Reach([from, pool])
        })
    }

    /// Whether the road here crosses water.
    pub(super) fn is_bridged_by(&self, station: &Station) -> bool {
        station.cover == Cover::Open
            && self.reaches().any(|reach| {
                let [beyond, level, ..] = reach.at(station.centre.xz());
                beyond < 4.0 && station.centre.y > level + 1.0
            })
    }

    /// Applies the strokes, and then digs the water's beds.
    pub(super) fn shape(&self, corners: &mut Corners) {
        for stroke in &self.strokes {
            stroke.apply(corners);
        }
        // Each corner belongs to the water that it is nearest, so that one reach's bank does not dam the next.
        let mut nearest = std::collections::BTreeMap::new();
        for reach in self.reaches() {
            for (middle, half) in reach.squares() {
                corners.around(middle, half, |map, _| {
                    let water = reach.at(map);
                    let known = nearest.entry(map.to_array().map(f32::to_bits)).or_insert(water);
                    if water[0] < known[0] {
                        *known = water;
                    }
                });
            }
        }
        for (bits, [beyond, level, depth, radius]) in nearest.into_iter().filter(|(_, water)| water[0] < BANK_M) {
            corners.around(Vec2::from(bits.map(f32::from_bits)), 0.1, |_, corner| {
                corner.height = match beyond {
                    ..0.0 => level - depth * ease(0.0, radius.min(8.0), -beyond),
                    _ => (level + 0.8 * ease(0.0, 4.0, beyond)).lerp(corner.height, ease(UNDER_BANK_M, BANK_M, beyond)),
                };
                corner.water = (beyond < UNDER_BANK_M).then_some(level);
            });
        }
    }
}

impl Stroke {
    fn apply(&self, corners: &mut Corners) {
        let middle = Vec2::new(self.x_m, self.z_m);
        let strength = |map: Vec2| ease(self.radius_m, 0.0, map.distance(middle));
        match self.brush {
            Brush::Raise => corners.around(middle, self.radius_m, |map, at| at.height += self.height_m * strength(map)),
            Brush::Lower => corners.around(middle, self.radius_m, |map, at| at.height -= self.height_m * strength(map)),
            Brush::Paint => corners.around(middle, self.radius_m, |map, corner| {
                if map.distance(middle) < self.radius_m {
                    corner.paint = Some(self.paint);
                }
            }),
            Brush::Smooth => {
                let mut places = Vec::new();
                corners.around(middle, self.radius_m, |map, _| places.push(map));
                let mean = |map: Vec2| {
                    let ways = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                    ways.iter().map(|way| corners.height(map + way * TERRAIN_CELL_M)).sum::<f32>() / 5.0
                };
                let means: Vec<_> = places.into_iter().map(mean).collect();
                let mut means = means.into_iter();
                corners.around(middle, self.radius_m, |map, corner| {
                    corner.height = corner.height.lerp(means.next().unwrap_or(corner.height), strength(map));
                });
            }
        }
    }
}

impl Track {
    pub(super) fn bridge_water(&mut self) {
        for station in &mut self.stations {
            station.is_bridge |= self.layout.land.is_bridged_by(station);
        }
    }

    /// The surface under a wheel that touches the land.
    pub(crate) fn land_surface(&self, contact: Vec3) -> Surface {
        let terrain = self.terrain();
        if terrain.lake_level(contact.xz()).is_some_and(|level| level > contact.y) {
            return WATER;
        }
        terrain.paint(contact.xz()).unwrap_or(GRASS)
    }

    /// Holds the sea or the plain where this track has it, so that no edit to the road moves it.
    pub fn hold_level(&self, land: &mut Land) {
        land.level_m = self.base_level();
        land.has_level = true;
    }
}
