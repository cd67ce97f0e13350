//! The solid surfaces of a section, for the physics.

use glam::{Affine3A, FloatExt, Vec3, Vec3Swizzles};
use hairpin_physics::{Collider, Layer};
use xxhash_rust::xxh3::xxh3_64;

use super::{Cover, Point, Station, TUNNEL_HEIGHT_M, Track, WALL_THICKNESS_M};
use crate::sim::walls::{NO_WALL, SOLID, Wall};

/// Walls stop a car higher up than they are drawn, so that a hop does not end a race.
const COLLIDER_HEIGHT_M: f32 = 2.4;
const FOOTING_M: f32 = 1.0;
/// How deep inside its neighbour a piece of wall ends.
const BURIED_M: f32 = 0.1;
/// At a junction, a wall runs on for up to this far into the one that it meets, and its face falls away by this much.
const SPLAY_M: [f32; 2] = [1.2, 0.3];
/// Where there is no wall, a slope this wide leads down to the land.
const VERGE_M: f32 = 7.0;

type Overruns = [Option<f32>; 2];

/// A fixed triangle mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub layer: Layer,
    /// One of the constants below, or that of a kind of wall.
    pub tag: u32,
    pub corners: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Solid {
    pub const ROAD: u32 = 0;
    pub(crate) const LAND: u32 = 1;
    pub(crate) const SOLID_WALL: u32 = 2;
    /// Something that stands in the road or beside it, and is no edge of it.
    pub(crate) const OBSTACLE: u32 = 4;
    /// The ground of a placed model, and of a road that is a model.
    pub(crate) const PIECE: u32 = 5;
    pub(crate) const MODEL_ROAD: u32 = 6;

    /// The tag of a kind of wall. It follows from the name alone, so that a road needs no settings to be built.
    pub(crate) fn wall_tag(wall: Wall) -> u32 {
        const NAMED: u32 = 1 << 31;
        if wall == SOLID { Self::SOLID_WALL } else { xxh3_64(wall.as_str().as_bytes()) as u32 | NAMED }
    }

    pub fn empty(layer: Layer, tag: u32) -> Self {
        Self { layer, tag, corners: Vec::new(), triangles: Vec::new() }
    }

    pub fn collider(&self) -> Option<Collider> {
        Collider::new(&self.corners, &self.triangles)
    }

    /// Joins rows of equal length that run from left to right, each ahead of the last, into an upward face.
    pub fn from_rows(layer: Layer, tag: u32, width: usize, corners: Vec<Vec3>) -> Self {
        let (width, rows) = (width as u32, (corners.len() / width) as u32);
        let cells = (0..rows - 1).flat_map(|row| (0..width - 1).map(move |column| row * width + column));
        let triangles = cells.flat_map(|i| [[i, i + 1, i + width], [i + 1, i + width + 1, i + width]]).collect();
        Self { layer, tag, corners, triangles }
    }

    pub fn append(&mut self, other: Self) {
        let offset = self.corners.len() as u32;
        self.corners.extend(other.corners);
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|index| index + offset)));
    }

    /// Closes one end of rows that are four wide.
    fn cap_start(&mut self) {
        self.triangles.extend([[0, 2, 1], [0, 3, 2]]);
    }

    fn cap_end(&mut self) {
        let last = self.corners.len() as u32 - 4;
        self.triangles.extend([[last, last + 1, last + 2], [last, last + 2, last + 3]]);
    }

    /// A box with no bottom, between its lowest and its highest corner.
    pub fn block([low, high]: [Vec3; 2], transform: Affine3A) -> Self {
        // Facing +Z, left is +X.
        let outline = [(high.x, low.y), (high.x, high.y), (low.x, high.y), (low.x, low.y)];
        let rows = [low.z, high.z].map(|z| outline.map(|(x, y)| transform.transform_point3(Vec3::new(x, y, z))));
        let mut block = Self::from_rows(Layer::Wall, Self::OBSTACLE, 4, rows.concat());
        block.cap_start();
        block.cap_end();
        block
    }

    /// A block from one wall to the other.
    pub fn across(station: &Station, height: f32) -> Self {
        let pose = station.pose(0.0);
        let [left, right] = station.reach.map(|reach| reach + WALL_THICKNESS_M);
        let corners = [Vec3::new(-right, -FOOTING_M, -0.3), Vec3::new(left, height, 0.3)];
        Self::block(corners, Affine3A::from_rotation_translation(pose.rotation, pose.position))
    }
}

/// The road from one control point to the next, on the main road or on a route.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub track: &'a Track,
    pub road: &'a Track,
    pub index: usize,
}

impl Track {
    pub(super) fn section(&self, index: usize) -> Section<'_> {
        Section { track: self, road: self, index }
    }

    pub(super) fn route_sections(&self) -> impl Iterator<Item = Section<'_>> {
        self.routes.iter().flat_map(move |route| {
            (0..route.sections).map(move |index| Section { track: self, road: &route.road, index })
        })
    }

    /// Every section that we build a road in, which is none if the road is a model.
    pub fn all_sections(&self) -> impl Iterator<Item = Section<'_>> {
        let main = self.built_sections().filter(|_| !self.layout.road.is_set());
        main.map(|index| self.section(index)).chain(self.route_sections())
    }

    /// The road and its two sides.
    pub fn solids(&self, section: usize) -> [Solid; 3] {
        [0, 1, 2].map(|part| self.section(section).solid(part))
    }

    /// The slope from an open edge to the land, from left to right. A bridge has none.
    pub fn verge(&self, station: &Station, side: usize) -> [Vec3; 2] {
        let edge = station.edge(side);
        let room =
            (0.95 / (station.curvature * super::SIDES[side]).max(1e-4) - station.reach[side]).clamp(0.1, VERGE_M);
        let far = edge + station.outward(side) * room;
        let toe = if station.is_bridge {
            edge + station.outward(side) * 0.1 - station.vertical()
        } else {
            far.with_y(self.terrain().height(far.xz()) - 0.05)
        };
        if side == 1 { [edge, toe] } else { [toe, edge] }
    }
}

impl<'a> Section<'a> {
    /// Its stations, and the first of the next section.
    pub fn stations(self) -> impl Iterator<Item = &'a Station> + Clone {
        self.road.section_stations(self.index)
    }

    pub fn point(self) -> &'a Point {
        &self.road.layout.points[self.index]
    }

    pub fn wall(self, side: usize) -> Wall {
        self.road.wall(self.index, side)
    }

    /// The sections before and after it, where there is road in them.
    pub fn neighbours(self) -> [Option<Self>; 2] {
        let count = self.road.sections.len();
        let neighbours = [self.index + count - 1, self.index + 1].map(|index| index % count);
        neighbours.map(|index| self.road.built_sections().contains(&index).then_some(Self { index, ..self }))
    }

    /// Part 0 is the road, and 1 and 2 are its sides.
    pub fn solid(self, part: usize) -> Solid {
        if part == 0 { self.deck() } else { self.side(part - 1) }
    }

    fn deck(self) -> Solid {
        let stations = self.stations();
        // A quad that is not flat has a ridge along its diagonal. Narrow quads make that too small to feel.
        let warp = |(a, b): (&Station, &Station)| (b.edge(1) - b.edge(0) - a.edge(1) + a.edge(0)).dot(a.up()).abs();
        let worst = stations.clone().zip(stations.clone().skip(1)).map(warp).fold(0.0, f32::max);
        let (ridge_m, most) =
            if stations.clone().take(1).any(|at| at.twist.is_some()) { (0.003, 20) } else { (0.012, 16) };
        let strips = ((worst / ridge_m).ceil() as usize).clamp(1, most);
        let row = |s: &Station| {
            (0..=strips).map(|i| s.point((-s.reach[0]).lerp(s.reach[1], i as f32 / strips as f32))).collect::<Vec<_>>()
        };
        Solid::from_rows(Layer::Ground, Solid::ROAD, strips + 1, stations.flat_map(row).collect())
    }

    /// The stretches of one side that are not open to another road, with how far each runs on into any junction at its ends.
    fn runs(self, side: usize) -> Vec<(Vec<Station>, Overruns)> {
        let mut runs: Vec<(Vec<Station>, Overruns)> = Vec::new();
        for (from, to) in self.stations().zip(self.stations().skip(1)) {
            let Some([start, end]) = from.walled_to(to, side) else { continue };
            // The more squarely two walls meet, the sooner one would stand out of the other.
            let steepness = (from.opening[side] - to.opening[side]).abs() / from.centre.distance(to.centre);
            let overrun = SPLAY_M[0].min(SPLAY_M[1] / steepness);
            let opens = [from, to].map(|station| (station.opening[side] > 0.0).then_some(overrun));
            match runs.last_mut() {
                Some((stations, ends)) if opens[0].is_none() => {
                    stations.push(end);
                    ends[1] = opens[1];
                }
                _ => runs.push((vec![start, end], opens)),
            }
        }
        runs
    }

    fn side(self, side: usize) -> Solid {
        let mut solid = match self.wall(side) {
            NO_WALL => Solid::empty(Layer::Ground, Solid::LAND),
            wall => Solid::empty(Layer::Wall, Solid::wall_tag(wall)),
        };
        for (stations, junctions) in self.runs(side) {
            solid.append(if solid.layer == Layer::Wall {
                self.wall_along(side, &stations, junctions)
            } else {
                let rows = stations.iter().flat_map(|station| self.track.verge(station, side));
                Solid::from_rows(Layer::Ground, Solid::LAND, 2, rows.collect())
            });
        }
        solid
    }

    fn wall_along(self, side: usize, stations: &[Station], junctions: Overruns) -> Solid {
        let is_plain = self.point().cover == Cover::Open && !self.point().edges()[side].is_tall();
        let is_low = is_plain || stations[0].twist.is_some();
        let height = if is_low { COLLIDER_HEIGHT_M } else { TUNNEL_HEIGHT_M + 1.0 };
        let splayed = |station: &Station, by: f32| {
            let foot = station.edge(side) - station.vertical() * FOOTING_M;
            let top = station.edge(side) + station.vertical() * (height - station.lift.min(0.0));
            let [face, back] = [by, WALL_THICKNESS_M].map(|out| station.outward(side) * out);
            let outline = [foot + face, top + face, top + back, foot + back];
            if side == 1 { outline } else { [outline[3], outline[2], outline[1], outline[0]] }
        };
        let outline = |station: &Station| splayed(station, 0.0);

        // A cap or a bare edge at a seam would catch a car that slides along the wall, so each piece runs on into
        // its neighbour and ends inside it. Only an open end is capped.
        let neighbours = self.neighbours().map(|other| other.filter(|other| other.wall(side) != NO_WALL));
        let [lead_in, lead_out] = [0, 1].map(|end| {
            if let Some(overrun) = junctions[end] {
                let station = &stations[end * (stations.len() - 1)];
                let on = station.forward() * overrun * super::SIDES[end];
                return Some(splayed(station, SPLAY_M[1]).map(|corner| corner + on));
            }
            let theirs: Vec<_> = neighbours[end]?.stations().collect();
            let station = theirs[if end == 0 { theirs.len() - 2 } else { 1 }];
            Some(outline(station).map(|corner| corner + station.outward(side) * BURIED_M))
        });
        let rows = lead_in.into_iter().chain(stations.iter().map(outline)).chain(lead_out);
        let mut wall = Solid::from_rows(Layer::Wall, Solid::SOLID_WALL, 4, rows.flatten().collect());
        if lead_in.is_none() || junctions[0].is_some() {
            wall.cap_start();
        }
        if lead_out.is_none() || junctions[1].is_some() {
            wall.cap_end();
        }
        wall
    }
}
