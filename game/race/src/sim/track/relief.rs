//! The land's height before anything shapes it: near the road it is the road's, further out hills, and then the sea.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{FloatExt, IVec2, Vec2, Vec3Swizzles};

use super::terrain::{SUNK_M, TILE_CORNERS, TileIndex, UNDER_ROAD_M, ease, tiles_around};
use super::{Station, TERRAIN_CELL_M, TILE_CELLS};
use crate::sim::{digest_of, noise};

/// How far from the road the land reaches.
const SPREAD_M: f32 = 170.0;
const CORNERS: usize = TILE_CORNERS * TILE_CORNERS;

/// How the road draws each corner of a tile toward its height. They are plain arrays, which the compiler can work on
/// four at a time.
struct Pulls {
    x: [f32; CORNERS],
    z: [f32; CORNERS],
    weighted_height: [f32; CORNERS],
    weight: [f32; CORNERS],
    from_road: [f32; CORNERS],
}

impl Pulls {
    fn new(tile: TileIndex) -> Box<Self> {
        let origin = IVec2::from(tile) * TILE_CELLS;
        Box::new(Self {
            x: std::array::from_fn(|index| (origin.x + (index % TILE_CORNERS) as i32) as f32 * TERRAIN_CELL_M),
            z: std::array::from_fn(|index| (origin.y + (index / TILE_CORNERS) as i32) as f32 * TERRAIN_CELL_M),
            weighted_height: [0.0; CORNERS],
            weight: [0.0; CORNERS],
            from_road: [SPREAD_M; CORNERS],
        })
    }

    fn add(&mut self, station: &Station, [first_row, last_row]: [usize; 2]) {
        let (centre, reach) = (station.centre, station.widest());
        let share = if station.is_bridge { 0.01 } else { 1.0 };
        for index in first_row * TILE_CORNERS..((last_row + 1) * TILE_CORNERS).min(CORNERS) {
            let away = Vec2::new(self.x[index], self.z[index]).distance(centre.xz());
            let weight = share * (1.0 - away / SPREAD_M).max(0.0) / (away * away + 100.0).powi(2);
            self.weighted_height[index] += weight * centre.y;
            self.weight[index] += weight;
            let from_road = if away < SPREAD_M { (away - reach).max(away * 2.0 - SPREAD_M) } else { SPREAD_M };
            self.from_road[index] = self.from_road[index].min(from_road);
        }
    }

    fn height(&self, index: usize, hills: f32, base: f32) -> f32 {
        if self.weight[index] <= 0.0 {
            return base - SUNK_M;
        }
        let (map, from_road) = (Vec2::new(self.x[index], self.z[index]), self.from_road[index]);
        let has_hills = hills > 0.0 && from_road > 12.0;
        let relief = if has_hills {
            noise::smooth(map / 150.0, 1) * 1.5 + noise::smooth(map / 45.0, 2) * 0.4 - 0.72
        } else {
            0.0
        };
        let inland = self.weighted_height[index] / self.weight[index] - UNDER_ROAD_M
            + hills * relief * ease(12.0, 85.0, from_road);
        inland.lerp(base - SUNK_M, ease(85.0, SPREAD_M, from_road)).max(base - SUNK_M)
    }
}

/// The corners of each tile that is near the road, with a digest of all that they follow from.
#[derive(Clone, Default)]
pub struct Relief(BTreeMap<TileIndex, (u64, Arc<[f32; CORNERS]>)>);

impl Relief {
    /// `hills` is how high those are, and `base` the sea's height. Whatever is the same in `earlier` is taken from that.
    pub fn new<'a>(stations: impl Iterator<Item = &'a Station>, hills: f32, base: f32, earlier: &Self) -> Self {
        let mut near: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for station in stations {
            for (tile, corners) in tiles_around(station.centre.xz(), SPREAD_M) {
                near.entry(tile).or_default().push((station, corners.map(|corner| corner.y as usize)));
            }
        }
        let shape = |(tile, stations): (TileIndex, Vec<(&Station, [usize; 2])>)| {
            let pulling: Vec<_> = stations.iter().map(|(at, _)| (at.centre, at.widest(), at.is_bridge)).collect();
            let digest = digest_of(&(pulling, hills, base));
            let kept = earlier.0.get(&tile).filter(|(known, _)| *known == digest).cloned();
            let anew = || {
                let mut pulls = Pulls::new(tile);
                stations.iter().for_each(|(station, rows)| pulls.add(station, *rows));
                (digest, Arc::new(std::array::from_fn(|index| pulls.height(index, hills, base))))
            };
            (tile, kept.unwrap_or_else(anew))
        };
        Self(near.into_iter().map(shape).collect())
    }

    pub fn tiles(&self) -> impl Iterator<Item = (TileIndex, &[f32; CORNERS])> {
        self.0.iter().map(|(tile, (_, heights))| (*tile, &**heights))
    }
}
