//! Ground of any shape, sorted by the map, so that the triangles under a point are found at once.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHasher;

use super::ground::{GroundHit, WheelRay};

/// Each triangle reaches this far beyond its edges, so that no wheel drops into a seam.
const OVERLAP_M: f32 = 0.04;
/// A triangle is listed in squares of the first of these sizes that it spans no more than three of.
const CELLS_M: [f32; 5] = [0.5, 2.0, 8.0, 32.0, 128.0];
const MOST_CELLS_ACROSS: f32 = 3.0;

/// Triangles that face up, each with a tag of its own.
#[derive(Default)]
pub struct Floor {
    faces: Vec<([Vec3; 3], u32)>,
    /// Each square's part of `listed`.
    cells: HashMap<u64, Range<u32>, BuildHasherDefault<FxHasher>>,
    /// A triangle's index, and the parts of the square that its bounds touch. Most are ruled out by that alone.
    listed: Vec<(u32, Patches)>,
    /// Which of the sizes have any squares.
    levels: Vec<usize>,
}

/// A bit for each sixteenth of a square's width, and above those for each of its length.
type Patches = u32;

#[inline]
fn patches(level: usize, cell: IVec2, low: Vec2, high: Vec2) -> Patches {
    let [low, high] =
        [low, high].map(|at| ((at / CELLS_M[level] - cell.as_vec2()) * 16.0).as_uvec2().min(glam::UVec2::splat(15)));
    let bits = |low: u32, high: u32| (2 << high) - (1 << low);
    bits(low.x, high.x) | bits(low.y, high.y) << 16
}

fn key(level: usize, cell: IVec2) -> u64 {
    let bits = |index: i32| u64::from(index as u32 & 0xff_ffff);
    // The hasher mixes the high bits too little, so they are spread here.
    ((level as u64) << 48 | bits(cell.x) << 24 | bits(cell.y)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}

/// Visits each square between two corners, with the part of it that is between them.
#[inline]
fn each_cell(level: usize, low: Vec2, high: Vec2, mut visit: impl FnMut(u64, Patches)) {
    // `floor` would be a call into the C library.
    let floor = |at: f32| at as i32 - i32::from(at < (at as i32) as f32);
    let [first, last] = [low, high].map(|corner| (corner / CELLS_M[level]).to_array().map(floor));
    for x in first[0]..last[0].saturating_add(1) {
        for cell in (first[1]..last[1].saturating_add(1)).map(|z| IVec2::new(x, z)) {
            visit(key(level, cell), patches(level, cell, low, high));
        }
    }
}

#[inline]
fn bounds([a, b, c]: &[Vec3; 3]) -> (Vec2, Vec2) {
    (a.xz().min(b.xz()).min(c.xz()) - OVERLAP_M, a.xz().max(b.xz()).max(c.xz()) + OVERLAP_M)
}

#[inline]
fn covers(face @ [a, b, c]: &[Vec3; 3], map: Vec2) -> bool {
    let is_inside = |from: &Vec3, to: &Vec3| {
        let (edge, beyond) = ((to - from).xz(), (to - from).xz().perp_dot(map - from.xz()));
        beyond <= 0.0 || beyond * beyond <= OVERLAP_M * OVERLAP_M * edge.length_squared()
    };
    let is_within = |(low, high): (Vec2, Vec2)| map.cmpge(low).all() && map.cmple(high).all();
    is_inside(a, b) && is_inside(b, c) && is_inside(c, a) && is_within(bounds(face))
}

impl Floor {
    /// Any triangle that does not face up, or is over 384 m across, is left out.
    pub fn new(mut faces: Vec<([Vec3; 3], u32)>) -> Self {
        faces.retain(|([a, b, c], _)| (b - a).cross(c - a).y > 0.0);
        let (mut entries, mut is_used) = (Vec::new(), [false; CELLS_M.len()]);
        for (index, (face, _)) in faces.iter().enumerate() {
            let (low, high) = bounds(face);
            if let Some(level) = CELLS_M.iter().position(|size| (high - low).max_element() <= MOST_CELLS_ACROSS * size)
            {
                is_used[level] = true;
                each_cell(level, low, high, |key, patches| entries.push((key, (index as u32, patches))));
            }
        }
        entries.sort_unstable();
        let mut floor =
            Self { faces, levels: (0..CELLS_M.len()).filter(|level| is_used[*level]).collect(), ..Self::default() };
        for run in entries.chunk_by(|a, b| a.0 == b.0) {
            let first = floor.listed.len() as u32;
            floor.listed.extend(run.iter().map(|(_, entry)| entry));
            floor.cells.insert(run[0].0, first..floor.listed.len() as u32);
        }
        floor
    }

    /// Each triangle, with its tag.
    pub fn faces(&self) -> &[([Vec3; 3], u32)] {
        &self.faces
    }

    #[inline]
    fn visit(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(&[Vec3; 3], u32)) {
        for level in &self.levels {
            each_cell(*level, low, high, |key, wanted| {
                let listed = self
                    .cells
                    .get(&key)
                    .map_or(&[][..], |range| &self.listed[range.start as usize..range.end as usize]);
                for (index, patches) in listed {
                    let shared = patches & wanted;
                    if (shared as u16).min((shared >> 16) as u16) != 0 {
                        let (face, tag) = &self.faces[*index as usize];
                        visit(face, *tag);
                    }
                }
            });
        }
    }

    /// The height and the tag of the highest ground at a map position, of that within some heights.
    pub fn top(&self, map: Vec2, heights: Range<f32>) -> Option<(f32, u32)> {
        let mut top: Option<(f32, u32)> = None;
        self.visit(map, map, |face @ [a, b, c], tag| {
            if covers(face, map) {
                let normal = (b - a).cross(c - a);
                let height = a.y - (map - a.xz()).dot(normal.xz()) / normal.y;
                if heights.contains(&height) && top.is_none_or(|(highest, _)| height > highest) {
                    top = Some((height, tag));
                }
            }
        });
        top
    }

    pub(super) fn cast(&self, ray: &WheelRay) -> Option<GroundHit> {
        let (start, end) = (ray.origin.xz(), (ray.origin + ray.direction * ray.length).xz());
        let (low, high) = (start.min(end), start.max(end));
        let (mut nearest, mut length) = (None, ray.length);
        self.visit(low, high, |face @ [a, b, c], tag| {
            let normal = (b - a).cross(c - a);
            let distance = normal.dot(a - ray.origin) / normal.dot(ray.direction);
            let position = ray.origin + ray.direction * distance;
            if normal.dot(ray.direction) < 0.0 && (0.0..=length).contains(&distance) && covers(face, position.xz()) {
                (nearest, length) = (Some(GroundHit { tag, position, normal }), distance);
            }
        });
        nearest.map(|hit| GroundHit { normal: hit.normal.normalize(), ..hit })
    }
}
