//! Finds the ground under a wheel. On a road it starts from the triangle that the wheel was last on, which spares
//! nearly every search of the whole scene.

use glam::{Vec3, Vec3A};
use slotmap::SecondaryMap;

use super::query::Queries;
use super::{BodyId, Layer};

/// How far along the list of triangles a wheel is looked for, each way.
const NEARBY: isize = 40;

/// A copy of a road's triangles.
pub(super) struct Paving {
    pub tag: u32,
    pub corners: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// Where a wheel last was on a road.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    road: BodyId,
    triangle: usize,
    /// The last long jump along the list. In a grid of triangles, that is the way to the next row.
    stride: isize,
}

pub(super) struct Footfall {
    pub tag: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
}

impl Paving {
    #[inline]
    fn meet(&self, triangle: usize, probe: &Probe) -> Option<Footfall> {
        let [a, b, c] = self.triangles.get(triangle)?.map(|corner| Vec3A::from(self.corners[corner as usize]));
        let (first, second, offset) = (b - a, c - a, Vec3A::from(probe.origin) - a);
        let (normal, turned) = (first.cross(second), offset.cross(probe.direction.into()));
        // All four are scaled by the same amount, which spares a division for each miss.
        let whole = -normal.dot(probe.direction.into());
        let (along_first, along_second, distance) = (second.dot(turned), -first.dot(turned), normal.dot(offset));
        let is_inside = along_first >= 0.0 && along_second >= 0.0 && along_first + along_second <= whole;
        (is_inside && whole > 1e-4 && (0.0..=probe.length * whole).contains(&distance)).then(|| Footfall {
            tag: self.tag,
            position: probe.origin + probe.direction * (distance / whole),
            normal: normal.normalize().into(),
        })
    }
}

pub(super) struct Ground<'a> {
    pub queries: &'a Queries,
    pub pavings: &'a SecondaryMap<BodyId, Paving>,
}

impl Ground<'_> {
    pub fn under(&self, probe: &Probe, foothold: &mut Option<Foothold>) -> Option<Footfall> {
        if let Some((paving, last)) = foothold.as_mut().and_then(|last| Some((self.pavings.get(last.road)?, last))) {
            let outward = (2..=NEARBY).flat_map(|step| [step, -step]);
            for step in [0, 1, last.stride, -1].into_iter().chain(outward) {
                let triangle = last.triangle.wrapping_add_signed(step);
                if let Some(footfall) = paving.meet(triangle, probe) {
                    (last.triangle, last.stride) = (triangle, if step.abs() > 2 { step } else { last.stride });
                    return Some(footfall);
                }
            }
        }
        let hit = self.queries.ray(probe.origin, probe.direction, probe.length, &[Layer::Ground]);
        *foothold = hit.and_then(|hit| {
            let paving = self.pavings.get(hit.body)?;
            let triangle = (0..paving.triangles.len()).find(|triangle| paving.meet(*triangle, probe).is_some())?;
            Some(Foothold { road: hit.body, triangle, stride: 2 })
        });
        hit.map(|hit| Footfall { tag: hit.tag, position: hit.position, normal: hit.normal })
    }
}
