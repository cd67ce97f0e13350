//! The process's one PhysX instance, and conversions to its types.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use glam::{Quat, Vec3};
use physx::foundation::DefaultAllocator;
use physx::physics::{ErrorCallback, PhysicsFoundation, PhysicsFoundationBuilder};
use physx::traits::Class;
use physx_sys as sys;

use super::{Layer, Pose};

// The `physx` crate's user data is left empty: bodies are found through our own handles.
pub type Shape = physx::shape::PxShape<(), physx::material::PxMaterial<()>>;
pub type Foundation = PhysicsFoundation<DefaultAllocator, Shape>;

pub struct Sdk {
    foundation: Mutex<Foundation>,
    pub physics: *mut sys::PxPhysics,
    /// One for each layer, all made up front, because a new material touches every thread's scene.
    materials: [*mut sys::PxMaterial; 4],
}

// SAFETY: PhysX's factory functions lock internally, and the materials never change after `start`.
unsafe impl Send for Sdk {}
// SAFETY: as above.
unsafe impl Sync for Sdk {}

struct Log;

impl ErrorCallback for Log {
    fn report_error(&self, code: sys::PxErrorCode, message: &str, file: &str, line: u32) {
        tracing::warn!("PhysX {code:?}: {message} ({file}:{line})");
    }
}

/// PhysX allows one foundation in a process, so this one is shared and never released.
pub fn get() -> &'static Sdk {
    static SDK: OnceLock<Sdk> = OnceLock::new();
    SDK.get_or_init(start)
}

fn start() -> Sdk {
    let mut builder = PhysicsFoundationBuilder::new(DefaultAllocator);
    builder.with_error_callback(Log);
    let mut foundation: Foundation = builder.build().expect("no other PhysX foundation exists in this process");
    let physics: *mut sys::PxPhysics = foundation.physics_mut().as_mut_ptr();
    let materials = Layer::ALL.map(|layer| {
        let (friction, restitution) = match layer {
            Layer::Ground => (0.8, 0.0),
            Layer::Wall => (0.0, 0.0),
            Layer::Prop => (0.7, 0.4),
            Layer::Vehicle => (0.1, 0.1),
        };
        // SAFETY: `physics` is live, and no scene exists yet.
        unsafe {
            let material = sys::PxPhysics_createMaterial_mut(physics, friction, friction, restitution);
            sys::PxMaterial_setFrictionCombineMode_mut(material, sys::PxCombineMode::Min);
            material
        }
    });
    Sdk { foundation: Mutex::new(foundation), physics, materials }
}

impl Sdk {
    pub fn lock(&self) -> MutexGuard<'_, Foundation> {
        self.foundation.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn material(&self, layer: Layer) -> *mut sys::PxMaterial {
        self.materials[layer as usize]
    }
}

/// Whether PhysX can be given this position or velocity: finite, and far inside the range of its broad phase.
pub fn is_sane(vector: Vec3) -> bool {
    vector.abs().cmplt(Vec3::splat(1e7)).all()
}

pub fn to_px(v: Vec3) -> sys::PxVec3 {
    sys::PxVec3 { x: v.x, y: v.y, z: v.z }
}

pub fn from_px(v: sys::PxVec3) -> Vec3 {
    Vec3::new(v.x, v.y, v.z)
}

/// A pose that PhysX cannot take becomes the origin.
pub fn pose_to_px(pose: Pose) -> sys::PxTransform {
    let q = glam::Vec4::from(pose.rotation).normalize_or(glam::Vec4::W);
    let position = if is_sane(pose.position) { pose.position } else { Vec3::ZERO };
    sys::PxTransform { q: sys::PxQuat { x: q.x, y: q.y, z: q.z, w: q.w }, p: to_px(position) }
}

pub fn pose_from_px(t: sys::PxTransform) -> Pose {
    Pose { position: from_px(t.p), rotation: Quat::from_xyzw(t.q.x, t.q.y, t.q.z, t.q.w) }
}
