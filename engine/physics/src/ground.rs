//! Finds the ground under a wheel. On a road it starts from the triangle that the wheel was last on, which spares
//! nearly every search of the whole scene.

use std::collections::HashSet;
use std::hash::BuildHasherDefault;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

use super::query::Queries;
use super::{BodyId, Collider, Floor, Layer};

/// How far along the list of triangles a wheel is looked for, each way.
const NEARBY: isize = 40;

/// A copy of a road's triangles.
pub(super) struct RoadMesh {
    tag: u32,
    corners: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// In place of those, for ground whose triangles are in no order.
    floor: Option<Arc<Floor>>,
    /// Names it in a saved state, where a handle would mean nothing to another world.
    fingerprint: u64,
}

pub(super) type Roads = SecondaryMap<BodyId, RoadMesh>;

/// Where a wheel last was on a road, which is named by its handle or, once saved, by its fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LastTriangle<Road = BodyId> {
    road: Road,
    triangle: usize,
    /// The last long jump along the list. In a grid of triangles, that is the way to the next row.
    stride: isize,
}

impl LastTriangle {
    pub fn save(self, roads: &Roads) -> Option<LastTriangle<u64>> {
        Some(LastTriangle { road: roads.get(self.road)?.fingerprint, triangle: self.triangle, stride: self.stride })
    }

    pub fn restore(saved: LastTriangle<u64>, roads: &Roads) -> Option<Self> {
        let (road, _) = roads.iter().find(|(_, road)| road.fingerprint == saved.road)?;
        Some(Self { road, triangle: saved.triangle, stride: saved.stride.clamp(-NEARBY, NEARBY) })
    }
}

/// Where a ray met the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundHit {
    /// The ground's tag.
    pub tag: u32,
    /// The point that was met.
    pub position: Vec3,
    /// The way that the ground faces there.
    pub normal: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct WheelRay {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
}

impl RoadMesh {
    pub fn new(tag: u32, collider: &Collider) -> Self {
        let fingerprint = xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&collider.corners), tag.into());
        Self { tag, corners: collider.corners.clone(), triangles: collider.triangles.clone(), floor: None, fingerprint }
    }

    pub fn of_floor(floor: Arc<Floor>) -> Self {
        let fingerprint = floor.faces().len() as u64;
        Self { tag: 0, corners: Vec::new(), triangles: Vec::new(), floor: Some(floor), fingerprint }
    }

    #[inline(always)]
    fn intersect(&self, triangle: usize, ray: &WheelRay) -> Option<GroundHit> {
        let [a, b, c] = self.triangles.get(triangle)?.map(|corner| Vec3A::from(self.corners[corner as usize]));
        let first = b - a;
        let second = c - a;
        let offset = Vec3A::from(ray.origin) - a;
        let normal = first.cross(second);
        let turned = offset.cross(ray.direction.into());
        // All four are scaled by the same amount, which spares a division for each miss.
        let whole = -normal.dot(ray.direction.into());
        let along_first = second.dot(turned);
        let along_second = -first.dot(turned);
        let distance = normal.dot(offset);
        let is_inside = along_first >= 0.0 && along_second >= 0.0 && along_first + along_second <= whole;
        (is_inside && whole > 1e-4 && (0.0..=ray.length * whole).contains(&distance)).then(|| GroundHit {
            tag: self.tag,
            position: ray.origin + ray.direction * (distance / whole),
            normal: normal.normalize().into(),
        })
    }
}

/// The parts of the map where other ground may lie just over a road, so that wheels there look for it.
#[derive(Clone, Default)]
pub struct Overlays(HashSet<IVec2, BuildHasherDefault<FxHasher>>);

impl Overlays {
    fn square(map: Vec2) -> IVec2 {
        (map / 8.0).floor().as_ivec2()
    }

    /// Adds the area between two corners.
    pub fn add(&mut self, low: Vec2, high: Vec2) {
        let [low, high] = [low - 1.0, high + 1.0].map(Self::square);
        self.0.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z))));
    }

    /// Whether a map position is in one, or near it.
    #[inline]
    pub fn has(&self, map: Vec2) -> bool {
        !self.0.is_empty() && self.0.contains(&Self::square(map))
    }
}

pub(super) struct Ground<'a> {
    pub overlays: &'a Overlays,
    pub queries: &'a Queries,
    pub roads: &'a Roads,
}

impl Ground<'_> {
    pub fn cast(&self, ray: &WheelRay, last_triangle: &mut Option<LastTriangle>) -> Option<GroundHit> {
        if let Some(last) = last_triangle
            && !self.overlays.has(ray.origin.xz())
            && let Some(hit) = self.cast_near(ray, last)
        {
            return Some(hit);
        }
        let hit = self.queries.ray(ray.origin, ray.direction, ray.length, &[Layer::Ground]);
        if let Some(road) = hit.map(|hit| hit.body).or(last_triangle.map(|last| last.road))
            && let Some(floor) = self.roads.get(road).and_then(|road| road.floor.as_ref())
            && let Some(hit) = floor.cast(ray)
        {
            *last_triangle = Some(LastTriangle { road, triangle: 0, stride: 0 });
            return Some(hit);
        }
        *last_triangle = hit.and_then(|hit| self.find_triangle(hit.body, ray));
        hit.map(|hit| GroundHit { tag: hit.tag, position: hit.position, normal: hit.normal })
    }

    /// Tries the last triangle and its neighbours, and moves `last` to the one that is hit.
    #[inline]
    fn cast_near(&self, ray: &WheelRay, last: &mut LastTriangle) -> Option<GroundHit> {
        let road = self.roads.get(last.road)?;
        if let Some(floor) = &road.floor {
            return floor.cast(ray);
        }
        if let Some(hit) = road.intersect(last.triangle, ray) {
            return Some(hit);
        }
        // Two triangles make each cell of a grid, so the next row may be one more or one less than a stride away.
        let likely = [1, last.stride, -1, (last.stride + 1).min(NEARBY), (last.stride - 1).max(-NEARBY)];
        let outward = (2..=NEARBY).flat_map(|step| [step, -step]);
        for step in likely.into_iter().chain(outward) {
            let triangle = last.triangle.wrapping_add_signed(step);
            if let Some(hit) = road.intersect(triangle, ray) {
                last.triangle = triangle;
                if step.abs() > 2 {
                    last.stride = step;
                }
                return Some(hit);
            }
        }
        None
    }

    fn find_triangle(&self, body: BodyId, ray: &WheelRay) -> Option<LastTriangle> {
        let road = self.roads.get(body)?;
        let triangle = (0..road.triangles.len()).find(|triangle| road.intersect(*triangle, ray).is_some())?;
        Some(LastTriangle { road: body, triangle, stride: 2 })
    }
}
