//! One PhysX actor with one shape, released when dropped.

use std::ptr::{null, null_mut};

use glam::{Quat, Vec3};
use physx_sys as sys;
use slotmap::{Key, KeyData};

use super::clearance::OrientedBox;
use super::sdk::{self, from_px, is_sane, pose_from_px, pose_to_px, to_px};
use super::{BodyId, Collider, Layer, Motion, Pose};

const MAX_SPEED_MPS: f32 = 300.0;
const MAX_SPIN_RADPS: f32 = 14.0;
/// Overlapping bodies part no faster than this, so that a deep hit does not fire a car away.
const MAX_PARTING_SPEED_MPS: f32 = 4.0;

/// PhysX's own default, which a body keeps outside the scene.
const SPIN_DAMPING_PER_S: f32 = 0.05;
/// What PhysX's wake counter starts from.
const WAKEFUL_S: f32 = 0.4;

pub struct Actor {
    raw: *mut sys::PxRigidActor,
    shape: *mut sys::PxShape,
    pub layer: Layer,
    tag: u32,
    is_dynamic: bool,
    is_kinematic: bool,
    /// The pose that it was restored to, and the slightly different one that PhysX then reported. PhysX keeps the
    /// centre of mass and not the origin, so without this a state would not read back as it was set.
    restored_pose: Option<(Pose, Pose)>,
    /// Round its hull, in its own frame.
    pub bounds: OrientedBox,
    /// Its motion while it is out of the simulation. PhysX then has it asleep where it left, with nothing to hit.
    outside: Option<Motion>,
}

/// The handle that `Actor::enter` stored.
///
/// # Safety
/// `actor` must be live.
pub unsafe fn body_of(actor: *const sys::PxActor) -> BodyId {
    // SAFETY: promised by the caller.
    KeyData::from_ffi(unsafe { (*actor).userData } as u64).into()
}

/// The layer and tag that `Actor::attach` stored.
///
/// # Safety
/// `shape` must be live.
pub unsafe fn layer_and_tag(shape: *const sys::PxShape) -> (Layer, u32) {
    // SAFETY: promised by the caller.
    let data = unsafe { sys::PxShape_getQueryFilterData(shape) };
    (Layer::ALL[data.word0.trailing_zeros() as usize], data.word1)
}

pub fn bounded<T>(data: &mut sys::PxBoundedData, items: &[T]) {
    data.stride = size_of::<T>() as u32;
    data.data = items.as_ptr().cast();
    data.count = items.len() as u32;
}

pub fn cooking() -> (sys::PxCookingParams, *mut sys::PxInsertionCallback) {
    let physics = sdk::get().physics;
    // SAFETY: `physics` lives as long as the process.
    unsafe {
        let params = sys::PxCookingParams_new(sys::PxPhysics_getTolerancesScale(physics));
        (params, sys::PxPhysics_getPhysicsInsertionCallback_mut(physics))
    }
}

impl Actor {
    pub fn fixed(layer: Layer, tag: u32, collider: &Collider) -> Self {
        // SAFETY: the collider's mesh is live, and the shape takes its own reference to it.
        unsafe {
            let raw = sys::PxPhysics_createRigidStatic_mut(sdk::get().physics, &pose_to_px(Pose::default()));
            let mut actor = Self {
                raw: raw.cast(),
                shape: null_mut(),
                layer,
                tag,
                is_dynamic: false,
                is_kinematic: false,
                restored_pose: None,
                bounds: OrientedBox::default(),
                outside: None,
            };
            let flags = sys::PxMeshGeometryFlags::empty();
            let geometry = sys::PxTriangleMeshGeometry_new(collider.mesh, &sys::PxMeshScale_new(), flags);
            actor.attach((&raw const geometry).cast());
            actor
        }
    }

    /// A moving actor that has no shape yet.
    pub fn moving(layer: Layer, tag: u32, pose: Pose) -> Self {
        // SAFETY: `physics` is live, and the new actor is ours alone.
        unsafe {
            let raw = sys::PxPhysics_createRigidDynamic_mut(sdk::get().physics, &pose_to_px(pose));
            sys::PxRigidBody_setMaxLinearVelocity_mut(raw.cast(), MAX_SPEED_MPS);
            sys::PxRigidBody_setMaxAngularVelocity_mut(raw.cast(), MAX_SPIN_RADPS);
            sys::PxRigidBody_setMaxDepenetrationVelocity_mut(raw.cast(), MAX_PARTING_SPEED_MPS);
            if layer == Layer::Vehicle {
                // vehicle2 applies gravity itself, and drives an actor only while it is awake.
                sys::PxActor_setActorFlag_mut(raw.cast(), sys::PxActorFlag::DisableGravity, true);
                sys::PxRigidDynamic_setSleepThreshold_mut(raw, 0.0);
            } else {
                sys::PxRigidBody_setAngularDamping_mut(raw.cast(), 0.8);
            }
            Self {
                raw: raw.cast(),
                shape: null_mut(),
                layer,
                tag,
                is_dynamic: true,
                is_kinematic: false,
                restored_pose: None,
                bounds: OrientedBox::default(),
                outside: None,
            }
        }
    }

    /// Makes a moving actor one that goes where it is told, whatever is in its way.
    pub fn make_kinematic(&mut self) {
        let flag = sys::PxRigidBodyFlag::Kinematic;
        // SAFETY: the actor is live and dynamic.
        unsafe { sys::PxRigidBody_setRigidBodyFlag_mut(self.as_dynamic().cast(), flag, true) };
        self.is_dynamic = false;
        self.is_kinematic = true;
    }

    /// Has a kinematic actor go from one pose to another during the next step.
    pub fn sweep(&mut self, [from, to]: [Pose; 2]) {
        if self.is_kinematic {
            self.set_pose(from);
            // SAFETY: the actor is live, kinematic and in a scene.
            unsafe { sys::PxRigidDynamic_setKinematicTarget_mut(self.raw.cast(), &pose_to_px(to)) }
        }
    }

    /// Makes the shape the convex hull of `corners`. Returns false, and changes nothing, if they make none.
    pub fn set_hull(&mut self, corners: &[Vec3]) -> bool {
        if corners.len() < 4 || !corners.iter().all(|c| is_sane(*c)) {
            return false;
        }
        self.rejoin();
        let (params, inserter) = cooking();
        // SAFETY: the slice outlives the cooking, which copies it. The shape takes its own reference to the mesh.
        unsafe {
            let mut desc = sys::PxConvexMeshDesc_new();
            bounded(&mut desc.points, corners);
            desc.flags = sys::PxConvexFlags::ComputeConvex;
            let mesh = sys::phys_PxCreateConvexMesh(&params, &desc, inserter, null_mut());
            if mesh.is_null() {
                return false;
            }
            let flags = sys::PxConvexMeshGeometryFlags::TightBounds;
            let geometry = sys::PxConvexMeshGeometry_new(mesh, &sys::PxMeshScale_new(), flags);
            self.attach((&raw const geometry).cast());
            sys::PxConvexMesh_release_mut(mesh);
        }
        self.bounds = OrientedBox::around(corners);
        true
    }

    /// # Safety
    /// `geometry` must be valid.
    unsafe fn attach(&mut self, geometry: *const sys::PxGeometry) {
        let mut flags = sys::PxShapeFlags::SimulationShape;
        // The scene may not know where a vehicle is, so casts try those one by one.
        flags.set(sys::PxShapeFlags::SceneQueryShape, self.layer != Layer::Vehicle || !self.is_dynamic);
        let data = sys::PxFilterData { word0: self.layer.bit(), word1: self.tag, word2: 0, word3: 0 };
        // SAFETY: the actor is live and owns its shape, so detaching the old one releases it.
        unsafe {
            if !self.shape.is_null() {
                sys::PxRigidActor_detachShape_mut(self.raw, self.shape, true);
            }
            self.shape =
                sys::PxRigidActorExt_createExclusiveShape_1(self.raw, geometry, sdk::get().material(self.layer), flags);
            assert!(!self.shape.is_null(), "PhysX refused a shape that it had cooked");
            sys::PxShape_setQueryFilterData_mut(self.shape, &data);
            sys::PxShape_setSimulationFilterData_mut(self.shape, &data);
        }
    }

    /// Joins the scene under a handle.
    ///
    /// # Safety
    /// `scene` must outlive this actor.
    pub unsafe fn enter(&mut self, scene: *mut sys::PxScene, id: BodyId) {
        // SAFETY: both are live.
        unsafe {
            (*self.raw.cast::<sys::PxActor>()).userData = id.data().as_ffi() as *mut _;
            sys::PxScene_addActor_mut(scene, self.raw.cast(), null());
        }
    }

    /// # Safety
    /// It must be in `scene`.
    pub unsafe fn leave(&mut self, scene: *mut sys::PxScene) {
        // SAFETY: both are live.
        unsafe { sys::PxScene_removeActor_mut(scene, self.raw.cast(), false) }
    }

    /// Takes it out of the simulation, so that only [`glide`](Self::glide) moves it. Returns whether it was in.
    ///
    /// If so, the scene must step before it rejoins. PhysX would otherwise take it never to have left, and not find again
    /// the shapes that were near it.
    pub fn step_outside(&mut self) -> bool {
        let was_in = self.outside.is_none();
        if was_in {
            self.outside = Some(self.motion());
            // SAFETY: the actor is live, dynamic and in a scene, and owns its shape.
            unsafe {
                sys::PxShape_setFlag_mut(self.shape, sys::PxShapeFlag::SimulationShape, false);
                sys::PxRigidDynamic_putToSleep_mut(self.as_dynamic());
            }
        }
        was_in
    }

    /// Puts it back into the simulation, if it was out.
    pub fn rejoin(&mut self) {
        if let Some(motion) = self.outside.take() {
            self.set_pose(motion.pose);
            self.set_velocity(motion.velocity, motion.spin);
            // SAFETY: the actor is live, and owns its shape.
            unsafe { sys::PxShape_setFlag_mut(self.shape, sys::PxShapeFlag::SimulationShape, true) }
        }
    }

    /// Moves one that is outside as PhysX moves a body that touches nothing.
    pub fn glide(&mut self, centre_of_mass: Vec3, dt: f32) {
        let Some(Motion { pose, velocity, spin }) = &mut self.outside else { return };
        *spin *= 1.0 - SPIN_DAMPING_PER_S * dt;
        let rotation = (Quat::from_scaled_axis(*spin * dt) * pose.rotation).normalize();
        pose.position += *velocity * dt + (pose.rotation * centre_of_mass - rotation * centre_of_mass);
        pose.rotation = rotation;
    }

    /// It is live for as long as the actor keeps its shape.
    pub fn geometry(&self) -> *const sys::PxGeometry {
        // SAFETY: an actor in a world has a live shape.
        unsafe { sys::PxShape_getGeometry(self.shape) }
    }

    pub fn pose(&self) -> Pose {
        self.outside.map_or_else(|| self.reported_pose(), |motion| motion.pose)
    }

    pub fn is_movable(&self) -> bool {
        self.is_dynamic || self.is_kinematic
    }

    pub fn is_dynamic(&self) -> bool {
        self.is_dynamic
    }

    pub fn as_dynamic(&self) -> *mut sys::PxRigidDynamic {
        assert!(self.is_dynamic, "a fixed body has no mass or speed");
        self.raw.cast()
    }

    pub fn set_mass(&mut self, mass: f32, centre: Vec3, inertia: Vec3) {
        let body = self.as_dynamic().cast();
        // SAFETY: the actor is live and dynamic.
        unsafe {
            sys::PxRigidBody_setMass_mut(body, mass);
            sys::PxRigidBody_setCMassLocalPose_mut(body, &pose_to_px(Pose { position: centre, ..Pose::default() }));
            sys::PxRigidBody_setMassSpaceInertiaTensor_mut(body, &to_px(inertia));
        }
    }

    /// Spreads `mass` evenly through the shape.
    pub fn fill_with_mass(&mut self, mass: f32) {
        // SAFETY: the actor is live and dynamic.
        unsafe { sys::PxRigidBodyExt_setMassAndUpdateInertia_1(self.as_dynamic().cast(), mass, null(), false) };
    }

    pub fn mass(&self) -> f32 {
        // SAFETY: the actor is live and dynamic.
        unsafe { sys::PxRigidBody_getMass(self.as_dynamic().cast()) }
    }

    fn reported_pose(&self) -> Pose {
        // SAFETY: the actor is live.
        pose_from_px(unsafe { sys::PxRigidActor_getGlobalPose(self.raw) })
    }

    pub fn motion(&self) -> Motion {
        if let Some(motion) = self.outside {
            return motion;
        }
        let body = self.as_dynamic();
        let reported = self.reported_pose();
        let pose = match self.restored_pose {
            Some((restored, reported_then)) if reported_then == reported => restored,
            _ => reported,
        };
        // SAFETY: the actor is live and dynamic.
        unsafe {
            Motion {
                pose,
                velocity: from_px(sys::PxRigidDynamic_getLinearVelocity(body)),
                spin: from_px(sys::PxRigidDynamic_getAngularVelocity(body)),
            }
        }
    }

    /// How much longer it stays awake if it lies still. `None` if it is asleep.
    pub fn awake_s(&self) -> Option<f32> {
        if self.layer == Layer::Vehicle {
            return Some(WAKEFUL_S);
        }
        let body = self.as_dynamic();
        // SAFETY: the actor is live, dynamic and in a scene.
        unsafe { (!sys::PxRigidDynamic_isSleeping(body)).then(|| sys::PxRigidDynamic_getWakeCounter(body)) }
    }

    pub fn restore(&mut self, motion: Motion, awake_s: Option<f32>) {
        let body = self.as_dynamic();
        // A step can leave a body a little over its limits, and that too is kept.
        let within = |v: Vec3, limit: f32| to_px(if v.length() < 10.0 * limit { v } else { Vec3::ZERO });
        self.set_pose(motion.pose);
        // SAFETY: the actor is live, dynamic and in a scene.
        unsafe {
            sys::PxRigidDynamic_setLinearVelocity_mut(body, &within(motion.velocity, MAX_SPEED_MPS), true);
            sys::PxRigidDynamic_setAngularVelocity_mut(body, &within(motion.spin, MAX_SPIN_RADPS), true);
            match awake_s {
                Some(seconds @ 0.0..=10.0) => sys::PxRigidDynamic_setWakeCounter_mut(body, seconds),
                None if self.layer != Layer::Vehicle => sys::PxRigidDynamic_putToSleep_mut(body),
                _ => {}
            }
        }
        let is_usable = is_sane(motion.pose.position) && motion.pose.rotation.is_normalized();
        self.restored_pose = is_usable.then(|| (motion.pose, self.reported_pose()));
    }

    pub fn set_pose(&mut self, pose: Pose) {
        self.rejoin();
        self.restored_pose = None;
        // SAFETY: the actor is live.
        unsafe { sys::PxRigidActor_setGlobalPose_mut(self.raw, &pose_to_px(pose), true) }
    }

    pub fn set_velocity(&mut self, velocity: Vec3, spin: Vec3) {
        let within = |v: Vec3, limit| if is_sane(v) { v.clamp_length_max(limit) } else { Vec3::ZERO };
        let (velocity, spin) = (within(velocity, MAX_SPEED_MPS), within(spin, MAX_SPIN_RADPS));
        if let Some(motion) = &mut self.outside {
            *motion = Motion { velocity, spin, ..*motion };
            return;
        }
        // SAFETY: the actor is live and dynamic.
        unsafe {
            sys::PxRigidDynamic_setLinearVelocity_mut(self.as_dynamic(), &to_px(velocity), true);
            sys::PxRigidDynamic_setAngularVelocity_mut(self.as_dynamic(), &to_px(spin), true);
        }
    }
}

impl Drop for Actor {
    fn drop(&mut self) {
        // SAFETY: the actor is ours and is not used again. Releasing it also takes it out of its scene.
        unsafe { sys::PxRigidActor_release_mut(self.raw) }
    }
}
