//! Ray and sphere casts, and looking for empty space.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use glam::{Quat, Vec3};
use physx_sys as sys;

use super::actor::{Actor, body_of, layer_and_tag};
use super::clearance::OrientedBox;
use super::sdk::{from_px, is_sane, pose_to_px, to_px};
use super::{BodyId, Layer, Pose};

/// The first thing that a cast met.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// A ray, or with a radius a moving sphere.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    origin: Vec3,
    /// Of length 1.
    direction: Vec3,
    distance: f32,
    radius: Option<f32>,
}

impl Cast {
    /// `None` if it has numbers that PhysX cannot take.
    pub fn new(origin: Vec3, radius: Option<f32>, direction: Vec3, distance: f32) -> Option<Self> {
        let is_usable = is_sane(origin)
            && (1e-6..1e7).contains(&distance)
            && radius.is_none_or(|radius| (1e-4..1e4).contains(&radius));
        if is_usable { Some(Self { origin, direction: direction.try_normalize()?, distance, radius }) } else { None }
    }

    /// Where it meets one vehicle's body.
    pub fn against(&self, body: BodyId, actor: &Actor, pose: Pose) -> Option<Hit> {
        let offset = pose.position - self.origin;
        let nearest = self.direction * offset.dot(self.direction).clamp(0.0, self.distance);
        let reach = (actor.bounds.centre.abs() + actor.bounds.half).length() + self.radius.unwrap_or(0.0);
        if offset.distance_squared(nearest) > reach * reach {
            return None;
        }
        let (direction, pose, guard) = (to_px(self.direction), pose_to_px(pose), sys::PxGeometryQueryFlags::SimdGuard);
        let hit = |distance, position, normal| Hit {
            body,
            layer: Layer::Vehicle,
            tag: 0,
            distance,
            position: from_px(position),
            normal: from_px(normal),
        };
        // SAFETY: the geometry is live, there is room for the one hit, and zero is a valid value of each of its fields.
        unsafe {
            let (hull, length) = (actor.geometry(), self.distance);
            if let Some(radius) = self.radius {
                let (sphere, start) =
                    (sys::PxSphereGeometry_new(radius), pose_to_px(Pose { position: self.origin, ..Pose::default() }));
                let (sphere, mut raw) = ((&raw const sphere).cast(), std::mem::zeroed::<sys::PxGeomSweepHit>());
                sys::PxGeometryQuery_sweep(
                    &direction,
                    length,
                    sphere,
                    &start,
                    hull,
                    &pose,
                    &mut raw,
                    WANTED,
                    0.0,
                    guard,
                    null_mut(),
                )
                .then(|| hit(raw.distance, raw.position, raw.normal))
            } else {
                let (start, mut raw) = (to_px(self.origin), std::mem::zeroed::<sys::PxGeomRaycastHit>());
                let stride = size_of_val(&raw) as u32;
                let count = sys::PxGeometryQuery_raycast(
                    &start,
                    &direction,
                    hull,
                    &pose,
                    length,
                    WANTED,
                    1,
                    &mut raw,
                    stride,
                    guard,
                    null_mut(),
                );
                (count > 0).then(|| hit(raw.distance, raw.position, raw.normal))
            }
        }
    }
}

/// `None` if there are no layers.
fn filter_for(layers: &[Layer]) -> Option<sys::PxQueryFilterData> {
    let word0 = layers.iter().fold(0, |bits, layer| bits | layer.bit());
    if word0 == 0 {
        return None;
    }
    let mut flags = sys::PxQueryFlags::empty();
    flags.set(sys::PxQueryFlags::Static, word0 & (Layer::Ground.bit() | Layer::Wall.bit()) != 0);
    flags.set(sys::PxQueryFlags::Dynamic, word0 & Layer::Prop.bit() != 0);
    // SAFETY: a constructor of plain data.
    Some(unsafe { sys::PxQueryFilterData_new_1(&sys::PxFilterData { word0, word1: 0, word2: 0, word3: 0 }, flags) })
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
    /// Whether no ground, wall or prop is in a box.
    pub fn is_empty(&self, space: &OrientedBox) -> bool {
        let is_usable = is_sane(space.centre.into()) && is_sane(space.half.into());
        if !is_usable {
            return false;
        }
        let Some(filter) = filter_for(&Layer::ALL) else { return false };
        let pose = pose_to_px(Pose { position: space.centre.into(), rotation: Quat::from_mat3a(&space.axes) });
        let mut raw = MaybeUninit::<sys::PxOverlapHit>::zeroed();
        // SAFETY: the scene is live and at rest.
        unsafe {
            let shape = sys::PxBoxGeometry_new_1(to_px(space.half.into()));
            !sys::PxSceneQueryExt_overlapAny(
                self.0,
                (&raw const shape).cast(),
                &pose,
                raw.as_mut_ptr(),
                &filter,
                null_mut(),
            )
        }
    }

    pub fn cast(&self, cast: Cast, layers: &[Layer]) -> Option<Hit> {
        let filter = filter_for(layers)?;
        match cast.radius {
            Some(radius) => self.cast_sphere(cast, radius, filter),
            None => self.cast_ray(cast, filter),
        }
    }

    pub fn ray(&self, origin: Vec3, direction: Vec3, distance: f32, layers: &[Layer]) -> Option<Hit> {
        self.cast(Cast::new(origin, None, direction, distance)?, layers)
    }

    fn cast_ray(&self, Cast { origin, direction, distance, .. }: Cast, filter: sys::PxQueryFilterData) -> Option<Hit> {
        let direction = to_px(direction);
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

    fn cast_sphere(&self, cast: Cast, radius: f32, filter: sys::PxQueryFilterData) -> Option<Hit> {
        let (origin, direction, distance) = (cast.origin, to_px(cast.direction), cast.distance);
        let mut raw = MaybeUninit::<sys::PxSweepHit>::zeroed();
        let pose = pose_to_px(Pose { position: origin, ..Pose::default() });
        // SAFETY: as in `cast_ray`.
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
