//! A triangle mesh made ready for PhysX.

use std::ptr::null_mut;

use glam::Vec3;
use physx_sys as sys;

use super::actor::{bounded, cooking};
use super::sdk::is_sane;

/// Triangles that are solid from their anticlockwise side. Making one is slow, and can be done on any thread; adding
/// it to a [`World`](super::World), or to several, is quick.
pub struct Collider {
    pub(super) mesh: *mut sys::PxTriangleMesh,
    pub(super) corners: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
}

// SAFETY: a cooked mesh never changes, and PhysX counts its users atomically.
unsafe impl Send for Collider {}
// SAFETY: as above.
unsafe impl Sync for Collider {}

impl Collider {
    /// The corners of ground run anticlockwise when seen from above. A car falls through the other side.
    ///
    /// `None` if the mesh has no triangle with an area, or has a bad corner or index.
    pub fn new(corners: &[Vec3], triangles: &[[u32; 3]]) -> Option<Self> {
        if !corners.iter().all(|c| is_sane(*c)) || triangles.iter().flatten().any(|&i| i as usize >= corners.len()) {
            return None;
        }
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| corners[index as usize]);
            (b - a).cross(c - a).length_squared() > 1e-8
        };
        let triangles: Vec<_> = triangles.iter().copied().filter(has_area).collect();
        if triangles.is_empty() {
            return None;
        }
        let (params, inserter) = cooking();
        // SAFETY: the slices outlive the cooking, which copies them, and every index was checked above.
        let mesh = unsafe {
            let mut desc = sys::PxTriangleMeshDesc_new();
            bounded(&mut desc.points, corners);
            bounded(&mut desc.triangles, &triangles);
            sys::phys_PxCreateTriangleMesh(&params, &desc, inserter, null_mut())
        };
        (!mesh.is_null()).then(|| Self { mesh, corners: corners.into(), triangles })
    }
}

impl Drop for Collider {
    fn drop(&mut self) {
        // SAFETY: this gives up our own reference. Each shape that uses the mesh has another.
        unsafe { sys::PxTriangleMesh_release_mut(self.mesh) }
    }
}
