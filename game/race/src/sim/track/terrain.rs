//! The land around the road: it meets the road's edges, rises into hills, and sinks to a plain or the sea.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use hairpin_physics::{Collider, Layer};

use super::relief::Relief;
use super::{Cover, SHELL_M, Solid, Station, TUNNEL_HEIGHT_M, Theme, Track, tunnels};
use crate::sim::noise;
use crate::sim::surfaces::Surface;

pub const TERRAIN_CELL_M: f32 = 8.0;
pub const TILE_CELLS: i32 = 16;
pub(super) const TILE_CORNERS: usize = TILE_CELLS as usize + 1;
const TILE_M: f32 = TERRAIN_CELL_M * TILE_CELLS as f32;
const CELL_DIAGONAL_M: f32 = TERRAIN_CELL_M * 1.42;

/// The land stays this far under the road, so that the two never flicker through each other.
pub(super) const UNDER_ROAD_M: f32 = 0.2;
/// The land ends this far under the sea or the plain, which hides its edge.
pub(super) const SUNK_M: f32 = 3.0;
/// The land is at least this high beside a cutting, and falls away from that and from a tunnel at this slope.
const CUTTING_DEPTH_M: f32 = 7.0;
const MOUND_SLOPE: f32 = 0.45;
/// Strokes and water may add this many tiles to those round the road.
const MOST_ADDED_TILES: usize = 1000;

pub(super) type TileIndex = (i32, i32);

/// A square of land.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// Its low corner, in tiles.
    pub index: IVec2,
    /// The height of each corner, row by row along +Z.
    pub heights: Vec<f32>,
    /// For each corner: any paint, the height of any lake, and whether the sea is kept out. Empty if none has it.
    pub paint: Vec<Option<Surface>>,
    pub water: Vec<Option<f32>>,
    pub dry: Vec<bool>,
    /// Those of its triangles that a tunnel or a cutting goes through, by their index, and what is left of them.
    pub(crate) pierced: Vec<usize>,
    pub(crate) remains: Vec<[Vec3; 3]>,
}

impl Tile {
    pub fn corner_index(x: i32, z: i32) -> usize {
        z as usize * TILE_CORNERS + x as usize
    }

    pub fn corner(&self, x: i32, z: i32) -> Vec3 {
        let map = (self.index * TILE_CELLS + IVec2::new(x, z)).as_vec2() * TERRAIN_CELL_M;
        Vec3::new(map.x, self.heights[Self::corner_index(x, z)], map.y)
    }

    /// The index of the corner nearest a map position.
    fn nearest_corner(&self, map: Vec2) -> usize {
        let within = (map / TERRAIN_CELL_M).round().as_ivec2() - self.index * TILE_CELLS;
        let IVec2 { x, y } = within.clamp(IVec2::ZERO, IVec2::splat(TILE_CELLS));
        Self::corner_index(x, y)
    }

    pub fn paint_at(&self, map: Vec2) -> Option<Surface> {
        *self.paint.get(self.nearest_corner(map))?
    }

    /// The height of the lake or the river at a map position, or beside it.
    pub fn water_at(&self, map: Vec2) -> Option<f32> {
        *self.water.get(self.nearest_corner(map))?
    }

    /// The same for two tiles that look the same.
    pub fn digest(&self, base: f32) -> u64 {
        let rest = (self.index, base, &self.paint, &self.water, &self.dry, &self.pierced, &self.remains);
        xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&self.heights), crate::sim::digest_of(&rest))
    }

    pub fn solid(&self) -> Solid {
        // Facing +Z, left is +X.
        let corners = (0..=TILE_CELLS).flat_map(|z| (0..=TILE_CELLS).rev().map(move |x| self.corner(x, z)));
        let mut solid = Solid::from_rows(Layer::Ground, Solid::LAND, TILE_CORNERS, corners.collect());
        for index in self.pierced.iter().rev() {
            solid.triangles.remove(*index);
        }
        for triangle in &self.remains {
            let first = solid.corners.len() as u32;
            solid.corners.extend(triangle);
            solid.triangles.push([first, first + 1, first + 2]);
        }
        solid
    }

    fn pierce(&mut self, covered: &[&Station]) {
        let near = |stations: &'_ [&'_ Station], map: Vec2, radius: f32| -> Vec<usize> {
            let is_near =
                |index: &usize| stations[*index].centre.xz().distance(map) < stations[*index].widest() + radius;
            (0..stations.len()).filter(is_near).collect()
        };
        let middle = (self.index.as_vec2() + 0.5) * TILE_M;
        let covered: Vec<_> = near(covered, middle, TILE_M).into_iter().map(|index| covered[index]).collect();
        if covered.is_empty() {
            return;
        }
        let solid = self.solid();
        for (index, triangle) in solid.triangles.iter().enumerate() {
            let corners = triangle.map(|corner| solid.corners[corner as usize]);
            let stations = near(&covered, corners[0].xz(), CELL_DIAGONAL_M + 3.0);
            let stations: Vec<_> = stations.into_iter().map(|index| covered[index]).collect();
            let mut left = Vec::new();
            if !stations.is_empty() && !tunnels::pierce(corners, &stations, &mut left) {
                self.pierced.push(index);
                self.remains.append(&mut left);
            }
        }
    }
}

pub struct Terrain {
    tiles: BTreeMap<TileIndex, Tile>,
    /// Those of each tile's land, and of the scenery on it.
    colliders: BTreeMap<TileIndex, [OnceLock<Option<Collider>>; 2]>,
    pub(super) relief: Relief,
    /// The height of the sea or the plain.
    pub base: f32,
}

/// One corner of the land, while it is being worked out.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The road keeps the land between these heights. The ceiling has the last word.
    floor: f32,
    ceiling: f32,
    is_dry: bool,
    pub height: f32,
    pub paint: Option<Surface>,
    pub water: Option<f32>,
}

pub(super) struct Corners {
    tiles: BTreeMap<TileIndex, Vec<Corner>>,
    untouched: Corner,
    most_tiles: usize,
}

/// Each tile that has a corner within a square, with the lowest and the highest of those corners.
pub(super) fn tiles_around(centre: Vec2, radius: f32) -> impl Iterator<Item = (TileIndex, [IVec2; 2])> {
    let low = ((centre - radius) / TERRAIN_CELL_M).ceil().as_ivec2();
    let high = ((centre + radius) / TERRAIN_CELL_M).floor().as_ivec2();
    let tiles = |low: i32, high: i32| (low - 1).div_euclid(TILE_CELLS)..=high.div_euclid(TILE_CELLS);
    tiles(low.x, high.x).flat_map(move |x| tiles(low.y, high.y).map(move |z| (x, z))).map(move |key| {
        let origin = IVec2::from(key) * TILE_CELLS;
        (key, [(low - origin).max(IVec2::ZERO), (high - origin).min(IVec2::splat(TILE_CELLS))])
    })
}

impl Corners {
    fn new(base: f32) -> Self {
        let untouched = Corner {
            floor: f32::MIN,
            ceiling: f32::MAX,
            is_dry: false,
            height: base - SUNK_M,
            paint: None,
            water: None,
        };
        Self { tiles: BTreeMap::new(), untouched, most_tiles: usize::MAX }
    }

    /// Visits every corner within a square, in each tile that has it.
    pub fn around(&mut self, centre: Vec2, radius: f32, mut visit: impl FnMut(Vec2, &mut Corner)) {
        for (key, [from, to]) in tiles_around(centre, radius) {
            if self.tiles.len() >= self.most_tiles && !self.tiles.contains_key(&key) {
                continue;
            }
            let corners = self.tiles.entry(key).or_insert_with(|| vec![self.untouched; TILE_CORNERS * TILE_CORNERS]);
            let origin = IVec2::from(key) * TILE_CELLS;

            for z in from.y..=to.y {
                for x in from.x..=to.x {
                    let map = (origin + IVec2::new(x, z)).as_vec2() * TERRAIN_CELL_M;
                    visit(map, &mut corners[Tile::corner_index(x, z)]);
                }
            }
        }
    }

    /// The height of the corner at a map position.
    pub fn height(&self, map: Vec2) -> f32 {
        let corner = (map / TERRAIN_CELL_M).round().as_ivec2();
        let IVec2 { x, y } = corner.rem_euclid(IVec2::splat(TILE_CELLS));
        let tile = self.tiles.get(&corner.div_euclid(IVec2::splat(TILE_CELLS)).into());
        tile.map_or(&self.untouched, |corners| &corners[Tile::corner_index(x, y)]).height
    }

    /// Every corner of every cell that the road touches stays under the road's plane, so no cell can cover it.
    fn keep_under(&mut self, station: &Station) {
        let radius = station.widest() + 1.0 + CELL_DIAGONAL_M;
        let up = station.up();
        self.around(station.centre.xz(), radius, |map, corner| {
            let offset = map - station.centre.xz();
            if offset.length() < radius && offset.dot(station.heading).abs() < CELL_DIAGONAL_M + 1.0 {
                let plane = station.centre.y + station.lift.min(0.0) - offset.dot(up.xz()) / up.y;
                corner.ceiling = corner.ceiling.min(plane - UNDER_ROAD_M);
            }
        });
    }

    /// A banked road's plane goes on down beyond its low edge, and takes the land with it. Where that digs a hollow
    /// under the sea's level, in land that is above it all round, the hollow is dry.
    fn keep_hollows_dry(&mut self, base: f32) {
        let is_inland = |map: Vec2| {
            let mut steps = (-1..=1).flat_map(|x| (-1..=1).map(move |z| IVec2::new(x, z).as_vec2()));
            steps.all(|step| self.height(map + step * TERRAIN_CELL_M) >= base)
        };
        let mut hollows = Vec::new();
        for (key, corners) in &self.tiles {
            for index in (0..corners.len()).filter(|index| corners[*index].ceiling < base) {
                let within = IVec2::new((index % TILE_CORNERS) as i32, (index / TILE_CORNERS) as i32);
                if is_inland((IVec2::from(*key) * TILE_CELLS + within).as_vec2() * TERRAIN_CELL_M) {
                    hollows.push((*key, index));
                }
            }
        }
        for (key, index) in hollows {
            self.tiles.entry(key).and_modify(|corners| corners[index].is_dry = true);
        }
    }

    /// Heaps the land up to `height` within `radius` of a station.
    fn heap(&mut self, station: &Station, radius: f32, height: f32) {
        let (centre, skirt) = (station.centre.xz(), 30.0);
        self.around(centre, radius + skirt, |map, corner| {
            let beyond = (map.distance(centre) - radius).max(0.0);
            if beyond < skirt {
                let roughness = 2.0 * noise::smooth(map / 21.0, 3);
                corner.floor = corner.floor.max(height + roughness - MOUND_SLOPE * beyond);
            }
        });
    }

    /// A dyke keeps the sea from a road that is below it.
    fn keep_dry(&mut self, station: &Station, base: f32) {
        let (centre, radius) = (station.centre.xz(), station.widest() + 1.0 + CELL_DIAGONAL_M);
        self.heap(station, radius + CELL_DIAGONAL_M, base + 0.5);
        self.around(centre, radius, |map, corner| corner.is_dry |= map.distance(centre) < radius);
    }
}

/// A list, or an empty one if it has nothing but defaults.
fn unless_plain<T: Default + PartialEq>(values: impl Iterator<Item = T> + Clone) -> Vec<T> {
    if values.clone().all(|value| value == T::default()) { Vec::new() } else { values.collect() }
}

impl Theme {
    /// How high its hills are, and how far below the road its sea or plain is.
    fn relief(self) -> (f32, f32) {
        match self {
            Self::Coast => (13.0, 3.0),
            Self::Mountains => (60.0, 14.0),
            Self::City => (0.0, 0.5),
            Self::Desert => (20.0, 1.5),
        }
    }
}

/// The level station that the land goes by, under one that is twisted.
fn grounded(station: &Station) -> Station {
    let Some(twist) = station.twist else { return *station };
    let centre = station.centre.with_y(twist.ground_m.min(lowest_edge(station)));
    let upright = Station { centre, twist: None, is_bridge: false, ..*station };
    Station { right: upright.outward(1), ..upright }
}

fn lowest_edge(station: &Station) -> f32 {
    station.edge(0).y.min(station.edge(1).y)
}

impl Track {
    /// The height of the sea or the plain.
    pub(super) fn base_level(&self) -> f32 {
        if self.layout.land.has_level {
            return self.layout.land.level_m;
        }
        // The sea must not rise and fall as an endless road comes and goes.
        let lowest =
            if self.is_endless() { 0.0 } else { self.all_stations().map(lowest_edge).fold(f32::MAX, f32::min) };
        (lowest - self.layout.theme.relief().1).floor()
    }
}

impl Terrain {
    pub(super) fn new(track: &Track, earlier: &Relief) -> Self {
        let base = track.base_level();
        if !track.has_land() {
            return Self { tiles: BTreeMap::new(), colliders: BTreeMap::new(), relief: Relief::default(), base };
        }
        let mut corners = Corners::new(base);
        // Counting within each section keeps an edit from shifting the samples, and so the land, everywhere else.
        let main = track.sections.iter().map(|range| &track.stations[range.clone()]);
        let routes =
            track.route_sections().map(|section| &section.road.stations[section.road.sections[section.index].clone()]);
        let step = |stations: &[Station]| if stations[0].twist.is_some() { 24 } else { 6 };
        let stations: Vec<_> = main.chain(routes).flat_map(|own| own.iter().step_by(step(own))).map(grounded).collect();
        let hills = track.layout.theme.relief().0 * track.layout.land.hills_scale;
        let relief = Relief::new(stations.iter(), hills, base, earlier);
        for (key, heights) in relief.tiles() {
            corners.tiles.insert(key, heights.map(|height| Corner { height, ..corners.untouched }).into());
        }
        corners.most_tiles = corners.tiles.len() + MOST_ADDED_TILES;
        track.layout.land.shape(&mut corners);

        for station in track.all_stations() {
            match station.cover {
                // A model's road is only near the line that was found for it.
                Cover::Open if track.layout.road.is_set() => corners.keep_under(&Station { lift: -0.1, ..*station }),
                Cover::Open => corners.keep_under(&grounded(station)),
                Cover::Cutting => corners.heap(station, station.widest() + 6.0, station.centre.y + CUTTING_DEPTH_M),
                Cover::Tunnel => {
                    let top = station.centre.y + TUNNEL_HEIGHT_M + SHELL_M + 1.0;
                    corners.heap(station, station.widest() + TERRAIN_CELL_M, top);
                }
            }
            if track.layout.land.has_level && lowest_edge(station) < base + 0.3 {
                corners.keep_dry(station, base);
            }
        }

        corners.keep_hollows_dry(base);

        let covered: Vec<_> = track.all_stations().filter(|station| station.cover != Cover::Open).collect();
        let tile = |(key, corners): (TileIndex, Vec<Corner>)| {
            let mut tile = Tile {
                index: key.into(),
                heights: corners.iter().map(|corner| corner.height.max(corner.floor).min(corner.ceiling)).collect(),
                paint: unless_plain(corners.iter().map(|corner| corner.paint)),
                water: unless_plain(corners.iter().map(|corner| corner.water)),
                dry: unless_plain(corners.iter().map(|corner| corner.is_dry)),
                pierced: Vec::new(),
                remains: Vec::new(),
            };
            tile.pierce(&covered);
            (key, tile)
        };
        let colliders = corners.tiles.keys().map(|index| (*index, Default::default())).collect();
        Self { tiles: corners.tiles.into_iter().map(tile).collect(), colliders, relief, base }
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.values()
    }

    /// The colliders of a tile's land and of its scenery. They are made when first wanted, and then kept for every
    /// race on this track.
    pub fn colliders<'a>(&'a self, track: &Track, index: TileIndex) -> [Option<&'a Collider>; 2] {
        let Some(([land, scenery], tile)) = self.colliders.get(&index).zip(self.tiles.get(&index)) else {
            return [None; 2];
        };
        [
            land.get_or_init(|| tile.solid().collider()).as_ref(),
            scenery.get_or_init(|| track.scenery_solid(tile).collider()).as_ref(),
        ]
    }

    pub(super) fn tile_index(map: Vec2) -> IVec2 {
        (map / TILE_M).floor().as_ivec2()
    }

    pub fn tile_at(&self, map: Vec2) -> Option<&Tile> {
        self.tiles.get(&Self::tile_index(map).into())
    }

    pub fn paint(&self, map: Vec2) -> Option<Surface> {
        self.tile_at(map)?.paint_at(map)
    }

    pub fn lake_level(&self, map: Vec2) -> Option<f32> {
        self.tile_at(map)?.water_at(map)
    }

    /// Where a ray meets the land, the sea or the plain, if it does within `range`.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Vec3> {
        let mut along = 0.0;
        while along < range {
            let at = origin + direction * along;
            let above = at.y - self.height(at.xz()).max(self.base);
            if above < 0.05 {
                return Some(at.with_y(at.y - above));
            }
            along += (0.4 * above).max(0.1);
        }
        None
    }

    /// The height of the land's triangles at a map position. It is below `base` under the sea or the plain.
    pub fn height(&self, map: Vec2) -> f32 {
        let Some(tile) = self.tile_at(map) else { return self.base - SUNK_M };
        let within = map / TERRAIN_CELL_M - (tile.index * TILE_CELLS).as_vec2();
        let cell = within.floor().as_ivec2().clamp(IVec2::ZERO, IVec2::splat(TILE_CELLS - 1));
        let (u, v) = (within - cell.as_vec2()).into();
        let height = |x, z| tile.corner(cell.x + x, cell.y + z).y;
        let (start, end) = (height(0, 0), height(1, 1));
        if u > v {
            start + (height(1, 0) - start) * u + (end - height(1, 0)) * v
        } else {
            start + (height(0, 1) - start) * v + (end - height(0, 1)) * u
        }
    }
}

/// From 0 at `from` to 1 at `to`, level at both.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
