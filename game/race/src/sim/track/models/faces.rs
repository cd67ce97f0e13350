//! Sorts a model's triangles into ground and walls, whichever way its artist left them facing.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use glam::{Vec3, Vec3Swizzles};
use hairpin_physics::{Floor, Layer};
use rustc_hash::FxHasher;

use super::MOST_TRIANGLES;
use crate::sim::track::{MAX_COORDINATE_M, Solid};

/// Anything steeper than about 53° is a wall.
const LEAST_GROUND_NORMAL_Y: f32 = 0.6;
/// A wheel rolls over a lower step than this, so that is no wall.
pub const LOWEST_WALL_M: f32 = 0.3;
/// PhysX finds false contacts on very large triangles, so they are cut up.
const LONGEST_EDGE_M: f32 = 60.0;
/// Ground that is this high in its model is solid from below too.
const LOWEST_CEILING_M: f32 = 1.5;

pub type Face = [Vec3; 3];

pub fn normal([a, b, c]: &Face) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn flipped([a, b, c]: Face) -> Face {
    [a, c, b]
}

/// The lowest and the highest of its corners' heights.
pub fn heights([a, b, c]: &Face) -> [f32; 2] {
    [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)]
}

#[derive(Default)]
pub struct Faces {
    /// Facing up, each with its tag.
    ground: Vec<(Face, u32)>,
    /// Those that are walls only where they stand clear of the ground, and those that always are.
    steep: Vec<Face>,
    walls: Vec<Face>,
}

impl Faces {
    /// With no tag, it is a wall however it lies.
    pub fn add(&mut self, face: Face, tag: Option<u32>) {
        let is_in_range =
            face.iter().all(|corner| corner.abs().cmplt(Vec3::splat(2.0 * MAX_COORDINATE_M as f32)).all());
        if !is_in_range || self.ground.len() + self.steep.len() + self.walls.len() > 2 * MOST_TRIANGLES {
            return;
        }
        let is_long = |first: &usize| face[*first].distance_squared(face[(first + 1) % 3]) > LONGEST_EDGE_M.powi(2);
        let length = |first: &usize| face[*first].distance_squared(face[(first + 1) % 3]);
        if let Some(first) = (0..3).filter(is_long).max_by(|a, b| length(a).total_cmp(&length(b))) {
            let [a, b, c] = [0, 1, 2].map(|step| face[(first + step) % 3]);
            self.add([a, a.midpoint(b), c], tag);
            return self.add([a.midpoint(b), b, c], tag);
        }
        let normal = normal(&face);
        match tag {
            _ if normal == Vec3::ZERO => {}
            None => self.walls.extend([face, flipped(face)]),
            Some(tag) if normal.y.abs() >= LEAST_GROUND_NORMAL_Y => {
                self.ground.push((if normal.y > 0.0 { face } else { flipped(face) }, tag));
            }
            Some(_) => self.steep.push(face),
        }
    }

    /// The ground, and the walls, each of which faces the side that it can be hit from.
    ///
    /// The side of a tile that lies against the next, or the inside of a ramp, is no wall: it would catch a car.
    pub fn sorted(self, has_ceilings: bool) -> (Floor, Vec<Face>) {
        let Self { ground, steep, mut walls } = self;
        let all = ground.iter().map(|(face, _)| face).chain(&steep);
        let foot_m = all.map(|face| heights(face)[0]).fold(f32::MAX, f32::min);
        let overhead = ground.iter().filter(|(face, _)| has_ceilings && heights(face)[0] > foot_m + LOWEST_CEILING_M);
        walls.extend(overhead.map(|(face, _)| flipped(*face)));
        let floor = Floor::new(ground);
        let stands_clear = |face: &Face| {
            let top = face.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
            let beside =
                top.lerp(face.iter().sum::<Vec3>() / 3.0, 0.2).xz() + normal(face).xz().normalize_or_zero() * 0.15;
            let ground_m = floor.top(beside, f32::MIN..top.y + LOWEST_WALL_M).map_or(foot_m, |(height, _)| height);
            // The rim of a slab has ground on one side and nothing on the other, and a car may drive onto it from our land.
            top.y - ground_m >= LOWEST_WALL_M
        };
        walls.extend(steep.into_iter().flat_map(|face| [face, flipped(face)]).filter(stands_clear));
        (floor, walls)
    }

    /// Joins triangles at the corners that they share.
    pub fn solid<'a>(layer: Layer, tag: u32, faces: impl Iterator<Item = &'a Face>) -> Solid {
        let mut solid = Solid::empty(layer, tag);
        let mut numbers = HashMap::<u64, u32, BuildHasherDefault<FxHasher>>::default();
        for face in faces {
            solid.triangles.push(face.map(|corner| {
                *numbers.entry(xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&corner))).or_insert_with(|| {
                    solid.corners.push(corner);
                    solid.corners.len() as u32 - 1
                })
            }));
        }
        solid
    }
}
