//! A PhysX scene, which runs on the calling thread.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use physx::prelude::*;
use physx::scene::{FilterShaderDescriptor, Scene as _};
use physx::traits::Class;
use physx_sys as sys;

use super::contacts::{ContactListener, filter_pair};
use super::query::Queries;
use super::{Contact, GRAVITY, sdk};

type Link = physx::articulation_link::PxArticulationLink<(), sdk::Shape>;
type Fixed = physx::rigid_static::PxRigidStatic<(), sdk::Shape>;
type Moving = physx::rigid_dynamic::PxRigidDynamic<(), sdk::Shape>;
type Articulation = physx::articulation_reduced_coordinate::PxArticulationReducedCoordinate<(), Link>;
type RawScene =
    physx::scene::PxScene<(), Link, Fixed, Moving, Articulation, ContactListener, Unused, Unused, Unused, Unused>;

/// Fills the scene's slots for callbacks that are never installed.
struct Unused;

impl TriggerCallback for Unused {
    fn on_trigger(&mut self, _: &[sys::PxTriggerPair]) {}
}

impl ConstraintBreakCallback for Unused {
    fn on_constraint_break(&mut self, _: &[sys::PxConstraintInfo]) {}
}

impl WakeSleepCallback<Link, Fixed, Moving> for Unused {
    fn on_wake_sleep(&mut self, _: &[&physx::actor::ActorMap<Link, Fixed, Moving>], _: bool) {}
}

impl AdvanceCallback<Link, Moving> for Unused {
    fn on_advance(&self, _: &[&physx::rigid_body::RigidBodyMap<Link, Moving>], _: &[PxTransform]) {}
}

/// Every actor must have left it, or been released, before it is dropped.
pub(super) struct Scene {
    raw: ManuallyDrop<Owner<RawScene>>,
    pub queries: Queries,
    contacts: Rc<RefCell<Vec<Contact>>>,
}

impl Scene {
    pub fn new() -> Self {
        let contacts = Rc::default();
        let descriptor = SceneDescriptor {
            gravity: PxVec3::new(0.0, -GRAVITY, 0.0),
            on_collide: Some(ContactListener(Rc::clone(&contacts))),
            simulation_filter_shader: FilterShaderDescriptor::Custom(filter_pair),
            broad_phase_type: sys::PxBroadPhaseType::Abp,
            flags: sys::PxSceneFlags::EnablePcm,
            thread_count: 0,
            ..SceneDescriptor::new(())
        };
        let mut raw: Owner<RawScene> = sdk::get().lock().create(descriptor).expect("the scene's description is valid");
        Self { queries: Queries(raw.as_mut_ptr()), raw: ManuallyDrop::new(raw), contacts }
    }

    pub fn as_ptr(&self) -> *mut sys::PxScene {
        self.queries.0
    }

    /// Moves the bodies, and replaces `contacts` with those that vehicles made.
    pub fn step(&mut self, dt: f32, contacts: &mut Vec<Contact>) {
        if let Err(code) = self.raw.step(dt, None::<&mut sys::PxBaseTask>, None, true) {
            tracing::warn!("PhysX failed a step with code {code}");
        }
        contacts.clear();
        contacts.append(&mut self.contacts.borrow_mut());
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let _guard = sdk::get().lock();
        // SAFETY: the scene is empty and is not used again. The `physx` crate made its default dispatcher, and
        // never releases it.
        unsafe {
            let dispatcher = sys::PxScene_getCpuDispatcher(self.as_ptr());
            ManuallyDrop::drop(&mut self.raw);
            sys::PxDefaultCpuDispatcher_release_mut(dispatcher.cast());
        }
    }
}

#[test]
fn physxs_messages_reach_the_log() {
    let scene = Scene::new();
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = tracing_subscriber::fmt().with_writer(file.reopen().unwrap()).finish();
    // SAFETY: the scene is live. PhysX refuses to finish a step that was never begun, and says so.
    tracing::subscriber::with_default(log, || unsafe {
        sys::PxScene_fetchResults_mut(scene.as_ptr(), true, std::ptr::null_mut())
    });
    let text = std::io::read_to_string(file).unwrap();
    assert!(text.contains("PhysX InvalidOperation") && text.contains("fetchResults"), "{text}");
}
