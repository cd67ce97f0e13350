//! Ray and sphere casts.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use glam::Vec3;
use physx_sys as sys;

use super::actor::{body_of, layer_and_tag};
use super::sdk::{from_px, is_sane, pose_to_px, to_px};
use super::{BodyId, Layer, Pose};

/// The first thing that a cast met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub body: BodyId,
    /// Its layer.
    pub layer: Layer,
    /// The number that it was added with.
    pub tag: u32,
    /// Metres along the cast.
    pub distance: f32,
    /// The point of contact.
    pub position: Vec3,
    /// Out of the surface.
    pub normal: Vec3,
}

/// Read access to a scene. Only the `World` that owns the scene holds one.
pub(super) struct Queries(pub *mut sys::PxScene);

const WANTED: sys::PxHitFlags = sys::PxHitFlags::Position.union(sys::PxHitFlags::Normal);

/// `None` if the cast can hit nothing, or has numbers that PhysX cannot take.
fn prepare(
    origin: Vec3,
    direction: Vec3,
    distance: f32,
    layers: &[Layer],
) -> Option<(sys::PxVec3, sys::PxQueryFilterData)> {
    let word0 = layers.iter().fold(0, |bits, layer| bits | layer.bit());
    if word0 == 0 || !is_sane(origin) || !(1e-6..1e7).contains(&distance) {
        return None;
    }
    let mut flags = sys::PxQueryFlags::empty();
    flags.set(sys::PxQueryFlags::Static, word0 & (Layer::Ground.bit() | Layer::Wall.bit()) != 0);
    flags.set(sys::PxQueryFlags::Dynamic, word0 & (Layer::Prop.bit() | Layer::Vehicle.bit()) != 0);
    // SAFETY: a constructor of plain data.
    let filter =
        unsafe { sys::PxQueryFilterData_new_1(&sys::PxFilterData { word0, word1: 0, word2: 0, word3: 0 }, flags) };
    Some((to_px(direction.try_normalize()?), filter))
}

/// Converts either of PhysX's hit structs, which share field names but no type.
macro_rules! hit_from {
    ($raw:expr) => {{
        let raw = $raw;
        let (layer, tag) = layer_and_tag(raw.shape);
        let (position, normal) = (from_px(raw.position), from_px(raw.normal));
        Hit { body: body_of(raw.actor.cast()), layer, tag, distance: raw.distance, position, normal }
    }};
}

impl Queries {
    pub fn ray(&self, origin: Vec3, direction: Vec3, distance: f32, layers: &[Layer]) -> Option<Hit> {
        let (direction, filter) = prepare(origin, direction, distance, layers)?;
        let mut raw = MaybeUninit::<sys::PxRaycastHit>::zeroed();
        // SAFETY: the scene is live and at rest, and a hit's actor and shape are live ones of ours.
        unsafe {
            let (origin, out) = (to_px(origin), raw.as_mut_ptr());
            sys::PxSceneQueryExt_raycastSingle(
                self.0,
                &origin,
                &direction,
                distance,
                WANTED,
                out,
                &filter,
                null_mut(),
                null(),
            )
            .then(|| hit_from!(raw.assume_init()))
        }
    }

    pub fn sphere(&self, origin: Vec3, radius: f32, direction: Vec3, distance: f32, layers: &[Layer]) -> Option<Hit> {
        let (direction, filter) =
            prepare(origin, direction, distance, layers).filter(|_| (1e-4..1e4).contains(&radius))?;
        let mut raw = MaybeUninit::<sys::PxSweepHit>::zeroed();
        let pose = pose_to_px(Pose { position: origin, ..Pose::default() });
        // SAFETY: as in `ray`.
        unsafe {
            let sphere = sys::PxSphereGeometry_new(radius);
            let (shape, out) = ((&raw const sphere).cast(), raw.as_mut_ptr());
            sys::PxSceneQueryExt_sweepSingle(
                self.0,
                shape,
                &pose,
                &direction,
                distance,
                WANTED,
                out,
                &filter,
                null_mut(),
                null(),
                0.0,
            )
            .then(|| hit_from!(raw.assume_init()))
        }
    }
}
