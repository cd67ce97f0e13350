//! The solid surfaces of a section, for the physics.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{FloatExt, Vec3, Vec3Swizzles};
use hairpin_engine::physics::{Collider, Layer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Station, Track, WALL_THICKNESS_M};
use crate::sim::surfaces::Wall;

/// Walls stop a car higher up than they are drawn, so that a hop does not end a race.
const COLLIDER_HEIGHT_M: f32 = 2.4;
const FOOTING_M: f32 = 1.0;
/// How deep inside its neighbour a piece of wall ends.
const BURIED_M: f32 = 0.1;
/// Where there is no wall, a slope this wide leads down to the land.
const VERGE_M: f32 = 7.0;

/// PhysX's broad phase costs each tick in proportion to the bodies. A road with more sections than the first figure
/// has runs of them joined, into about the second.
const MOST_SINGLE_SECTIONS: usize = 2000;
const JOINED_RUNS: usize = 500;

/// A fixed triangle mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub(crate) layer: Layer,
    /// One of the constants below.
    pub(crate) tag: u32,
    pub corners: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Solid {
    pub(crate) const ROAD: u32 = 0;
    pub(crate) const LAND: u32 = 1;
    pub(crate) const SOLID_WALL: u32 = 2;
    pub(crate) const TYRE_WALL: u32 = 3;

    pub(crate) fn collider(&self) -> Option<Collider> {
        Collider::new(&self.corners, &self.triangles)
    }

    /// Joins rows of equal length that run from left to right, each ahead of the last, into an upward face.
    pub(crate) fn from_rows(layer: Layer, tag: u32, width: usize, corners: Vec<Vec3>) -> Self {
        let (width, rows) = (width as u32, (corners.len() / width) as u32);
        let cells = (0..rows - 1).flat_map(|row| (0..width - 1).map(move |column| row * width + column));
        let triangles = cells.flat_map(|i| [[i, i + 1, i + width], [i + 1, i + width + 1, i + width]]).collect();
        Self { layer, tag, corners, triangles }
    }
}

/// One of a road's solids, known by its contents. An edit needs few of the colliders, so each is made when wanted.
pub(crate) struct Piece {
    pub fingerprint: u64,
    pub layer: Layer,
    pub tag: u32,
    /// Its sections, and which of each one's solids it is.
    source: (Range<usize>, usize),
    collider: OnceLock<Option<Collider>>,
}

impl Piece {
    pub fn collider(&self, track: &Track) -> Option<&Collider> {
        let (sections, part) = self.source.clone();
        self.collider.get_or_init(|| track.joined_solid(sections, part).collider()).as_ref()
    }
}

impl Track {
    /// Every solid of the road. They are kept, so that all the races on one track share the work.
    pub(crate) fn pieces(&self) -> &[Piece] {
        self.pieces.get_or_init(|| {
            let mut pieces = Vec::new();
            for sections in self.runs() {
                for part in 0..3 {
                    let Solid { layer, tag, corners, triangles } = self.joined_solid(sections.clone(), part);
                    let seed = u64::from(tag) << 32 | triangles.len() as u64;
                    let fingerprint = xxh3_64_with_seed(bytemuck::cast_slice(&corners), seed);
                    let source = (sections.clone(), part);
                    pieces.push(Piece { fingerprint, layer, tag, source, collider: OnceLock::new() });
                }
            }
            pieces
        })
    }

    /// The sections that share their colliders. Those of one run have the same walls.
    fn runs(&self) -> Vec<Range<usize>> {
        let count = self.built_sections().len();
        let longest = if count > MOST_SINGLE_SECTIONS { count.div_ceil(JOINED_RUNS) } else { 1 };
        let walls = |section| [0, 1].map(|side| self.wall(section, side));
        let mut runs: Vec<Range<usize>> = Vec::new();
        for section in self.built_sections() {
            match runs.last_mut() {
                Some(run) if section % longest != 0 && walls(run.start) == walls(section) => run.end += 1,
                _ => runs.push(section..section + 1),
            }
        }
        runs
    }

    fn joined_solid(&self, sections: Range<usize>, part: usize) -> Solid {
        let mut joined = self.solid((sections.start, part));
        for section in sections.skip(1) {
            let next = self.solid((section, part));
            let offset = joined.corners.len() as u32;
            joined.corners.extend(next.corners);
            joined.triangles.extend(next.triangles.iter().map(|corners| corners.map(|index| index + offset)));
        }
        joined
    }

    /// The road and its two sides.
    pub fn solids(&self, section: usize) -> [Solid; 3] {
        [0, 1, 2].map(|part| self.solid((section, part)))
    }

    fn solid(&self, (section, part): (usize, usize)) -> Solid {
        if part == 0 { self.deck(section) } else { self.side(section, part - 1) }
    }

    fn deck(&self, section: usize) -> Solid {
        let stations = self.section_stations(section);
        // A quad that is not flat has a ridge along its diagonal. Narrow quads make that too small to feel.
        let warp = |(a, b): (&Station, &Station)| (b.edge(1) - b.edge(0) - a.edge(1) + a.edge(0)).dot(a.up()).abs();
        let worst = stations.clone().zip(stations.clone().skip(1)).map(warp).fold(0.0, f32::max);
        let strips = ((worst / 0.012).ceil() as usize).clamp(1, 16);
        let row = |s: &Station| {
            (0..=strips).map(|i| s.point((-s.reach[0]).lerp(s.reach[1], i as f32 / strips as f32))).collect::<Vec<_>>()
        };
        Solid::from_rows(Layer::Ground, Solid::ROAD, strips + 1, stations.flat_map(row).collect())
    }

    fn side(&self, section: usize, side: usize) -> Solid {
        let stations = self.section_stations(section);
        let tag = match self.wall(section, side) {
            Wall::Solid => Solid::SOLID_WALL,
            Wall::Tyres => Solid::TYRE_WALL,
            Wall::None => {
                return Solid::from_rows(
                    Layer::Ground,
                    Solid::LAND,
                    2,
                    stations.flat_map(|s| self.verge(s, side)).collect(),
                );
            }
        };
        let outline = |station: &Station| {
            let foot = station.edge(side) - Vec3::Y * FOOTING_M;
            let out = station.outward(side) * WALL_THICKNESS_M;
            let top = station.edge(side) + Vec3::Y * (COLLIDER_HEIGHT_M - station.lift.min(0.0));
            if side == 1 { [foot, top, top + out, foot + out] } else { [foot + out, top + out, top, foot] }
        };
        // A cap or a bare edge at a seam would catch a car that slides along the wall, so each piece runs on into
        // its neighbour and ends inside it. Only an open end is capped.
        let count = self.sections.len();
        let [before, after] = [section + count - 1, section + 1].map(|other| {
            let is_joined = self.built_sections().contains(&(other % count));
            (is_joined && self.wall(other, side) != Wall::None)
                .then(|| self.section_stations(other % count).collect::<Vec<_>>())
        });
        let buried = |station: &Station| outline(station).map(|corner| corner + station.outward(side) * BURIED_M);
        let lead_in = before.as_ref().map(|stations| buried(stations[stations.len() - 2]));
        let lead_out = after.as_ref().map(|stations| buried(stations[1]));
        let rows = lead_in.into_iter().chain(stations.map(outline)).chain(lead_out);
        let mut wall = Solid::from_rows(Layer::Wall, tag, 4, rows.flatten().collect());
        if before.is_none() {
            wall.triangles.extend([[0, 2, 1], [0, 3, 2]]);
        }
        if after.is_none() {
            let last = wall.corners.len() as u32 - 4;
            wall.triangles.extend([[last, last + 1, last + 2], [last, last + 2, last + 3]]);
        }
        wall
    }

    /// The slope from an open edge to the land, from left to right. A bridge has none.
    pub(crate) fn verge(&self, station: &Station, side: usize) -> [Vec3; 2] {
        let edge = station.edge(side);
        let room =
            (0.95 / (station.curvature * super::SIDES[side]).max(1e-4) - station.reach[side]).clamp(0.1, VERGE_M);
        let far = edge + station.outward(side) * room;
        let toe = if station.is_bridge {
            edge + station.outward(side) * 0.1 - Vec3::Y
        } else {
            far.with_y(self.terrain().height(far.xz()) - 0.05)
        };
        if side == 1 { [edge, toe] } else { [toe, edge] }
    }
}
