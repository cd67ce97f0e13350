//! The land around the road: it meets the road's edges, rises into hills, and sinks to a plain or the sea.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::physics::{Collider, Layer};

use super::{Solid, Theme, Track};
use crate::sim::noise;

pub const TERRAIN_CELL_M: f32 = 8.0;
pub const TILE_CELLS: i32 = 16;
const TILE_CORNERS: usize = TILE_CELLS as usize + 1;
/// How far from the road the land reaches.
const SPREAD_M: f32 = 170.0;
/// The land stays this far under the road, so that the two never flicker through each other.
const UNDER_ROAD_M: f32 = 0.2;

/// A square of land.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// Its low corner, in tiles.
    pub(crate) index: IVec2,
    /// The height of each corner, row by row along +Z.
    pub(crate) heights: Vec<f32>,
}

impl Tile {
    pub(crate) fn corner(&self, x: i32, z: i32) -> Vec3 {
        let map = (self.index * TILE_CELLS + IVec2::new(x, z)).as_vec2() * TERRAIN_CELL_M;
        Vec3::new(map.x, self.heights[z as usize * TILE_CORNERS + x as usize], map.y)
    }

    pub(crate) fn solid(&self) -> Solid {
        // Facing +Z, left is +X.
        let corners = (0..=TILE_CELLS).flat_map(|z| (0..=TILE_CELLS).rev().map(move |x| self.corner(x, z)));
        Solid::from_rows(Layer::Ground, Solid::LAND, TILE_CORNERS, corners.collect())
    }
}

pub struct Terrain {
    tiles: BTreeMap<(i32, i32), Tile>,
    colliders: BTreeMap<(i32, i32), OnceLock<Option<Collider>>>,
    /// The height of the sea or the plain.
    pub(crate) base: f32,
}

/// What the road asks of one corner.
#[derive(Clone, Copy)]
struct Pull {
    weighted_height: f32,
    weight: f32,
    from_road: f32,
    ceiling: f32,
}

const NO_PULL: Pull = Pull { weighted_height: 0.0, weight: 0.0, from_road: SPREAD_M, ceiling: f32::MAX };

#[derive(Default)]
struct Pulls(BTreeMap<(i32, i32), Vec<Pull>>);

impl Pulls {
    /// Visits every corner within a square, in each tile that has it.
    fn around(&mut self, centre: Vec2, radius: f32, mut visit: impl FnMut(Vec2, &mut Pull)) {
        let low = ((centre - radius) / TERRAIN_CELL_M).ceil().as_ivec2();
        let high = ((centre + radius) / TERRAIN_CELL_M).floor().as_ivec2();
        let tiles = |low: i32, high: i32| (low - 1).div_euclid(TILE_CELLS)..=high.div_euclid(TILE_CELLS);
        for key in tiles(low.x, high.x).flat_map(|x| tiles(low.y, high.y).map(move |z| (x, z))) {
            let pulls = self.0.entry(key).or_insert_with(|| vec![NO_PULL; TILE_CORNERS * TILE_CORNERS]);
            let origin = IVec2::from(key) * TILE_CELLS;
            let from = (low - origin).max(IVec2::ZERO);
            let to = (high - origin).min(IVec2::splat(TILE_CELLS));
            for z in from.y..=to.y {
                for x in from.x..=to.x {
                    visit(
                        (origin + IVec2::new(x, z)).as_vec2() * TERRAIN_CELL_M,
                        &mut pulls[z as usize * TILE_CORNERS + x as usize],
                    );
                }
            }
        }
    }
}

impl Terrain {
    pub(super) fn new(track: &Track) -> Self {
        let mut pulls = Pulls::default();
        // Counting within each section keeps an edit from shifting the samples, and so the land, everywhere else.
        for station in track.sections.iter().flat_map(|range| track.stations[range.clone()].iter().step_by(6)) {
            let (centre, reach) = (station.centre.xz(), station.widest());
            let share = if station.is_bridge { 0.01 } else { 1.0 };
            pulls.around(centre, SPREAD_M, |corner, pull| {
                let away = corner.distance(centre);
                let weight = share * (1.0 - away / SPREAD_M).max(0.0) / (away * away + 100.0).powi(2);
                pull.weighted_height += weight * station.centre.y;
                pull.weight += weight;
                pull.from_road = pull.from_road.min(if away < SPREAD_M {
                    (away - reach).max(away * 2.0 - SPREAD_M)
                } else {
                    SPREAD_M
                });
            });
        }
        // Every corner of every cell that the road touches stays under the road's plane, so no cell can cover it.
        for station in &track.stations {
            let radius = station.widest() + 1.0 + TERRAIN_CELL_M * 1.42;
            let up = station.up();
            pulls.around(station.centre.xz(), radius, |corner, pull| {
                let offset = corner - station.centre.xz();
                if offset.length() < radius && offset.dot(station.heading).abs() < TERRAIN_CELL_M * 1.42 + 1.0 {
                    let plane = station.centre.y + station.lift.min(0.0) - offset.dot(up.xz()) / up.y;
                    pull.ceiling = pull.ceiling.min(plane - UNDER_ROAD_M);
                }
            });
        }

        let (hills, drop) = match track.layout.theme {
            Theme::Coast => (13.0, 3.0),
            Theme::Mountains => (60.0, 14.0),
            Theme::City => (0.0, 0.5),
            Theme::Desert => (20.0, 1.5),
        };
        let lowest = track.stations.iter().map(|s| s.edge(0).y.min(s.edge(1).y)).fold(f32::MAX, f32::min);
        // The sea must not rise and fall as an open road comes and goes.
        let base = (if track.is_open { 0.0 } else { lowest } - drop).floor();
        let tile = |(key, pulls): ((i32, i32), Vec<Pull>)| {
            let mut tile = Tile { index: key.into(), heights: vec![0.0; pulls.len()] };
            for (index, pull) in pulls.iter().enumerate() {
                let map = tile.corner((index % TILE_CORNERS) as i32, (index / TILE_CORNERS) as i32).xz();
                tile.heights[index] = land_height(pull, map, hills, base);
            }
            (key, tile)
        };
        let colliders = pulls.0.keys().map(|index| (*index, OnceLock::new())).collect();
        Self { tiles: pulls.0.into_iter().map(tile).collect(), colliders, base }
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.values()
    }

    /// A tile's collider. It is made when first wanted, and then kept for every race on this track.
    pub(crate) fn collider(&self, index: (i32, i32)) -> Option<&Collider> {
        self.colliders.get(&index)?.get_or_init(|| self.tiles[&index].solid().collider()).as_ref()
    }

    pub(crate) fn tile_at(&self, map: Vec2) -> Option<&Tile> {
        self.tiles.get(&(map / (TERRAIN_CELL_M * TILE_CELLS as f32)).floor().as_ivec2().into())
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

/// The land ends this far under the sea or the plain, which hides its edge.
const SUNK_M: f32 = 3.0;

fn land_height(pull: &Pull, map: Vec2, hills: f32, base: f32) -> f32 {
    if pull.weight <= 0.0 {
        return base - SUNK_M;
    }
    let ease = |from: f32, to: f32| {
        let t = ((pull.from_road - from) / (to - from)).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    };
    let relief = noise::smooth(map / 150.0, 1) * 1.5 + noise::smooth(map / 45.0, 2) * 0.4 - 0.72;
    let inland = pull.weighted_height / pull.weight - UNDER_ROAD_M + hills * relief * ease(12.0, 85.0);
    inland.lerp(base - SUNK_M, ease(85.0, SPREAD_M)).max(base - SUNK_M).min(pull.ceiling)
}
