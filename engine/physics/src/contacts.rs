//! Which pairs collide, and the contacts that vehicles make.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::rc::Rc;

use glam::Vec3;
use physx::simulation_event_callback::CollisionCallback;
use physx_sys as sys;

use super::actor::{body_of, layer_and_tag};
use super::sdk::from_px;
use super::{BodyId, Layer};

/// A vehicle's body touching something during the last step. Two vehicles that touch get one each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The vehicle.
    pub vehicle: BodyId,
    /// What it touched.
    pub other: BodyId,
    /// The other's layer.
    pub layer: Layer,
    /// The other's tag.
    pub tag: u32,
    /// Where they touched.
    pub position: Vec3,
    /// Toward the vehicle.
    pub normal: Vec3,
    /// How fast the two were closing before the step, in m/s.
    pub speed: f32,
}

pub(super) struct ContactListener(pub Rc<RefCell<Vec<Contact>>>);

impl CollisionCallback for ContactListener {
    fn on_collision(&mut self, header: &sys::PxContactPairHeader, pairs: &[sys::PxContactPair]) {
        let removed = sys::PxContactPairFlags::RemovedShape0 | sys::PxContactPairFlags::RemovedShape1;
        for pair in pairs.iter().filter(|pair| header.flags.is_empty() && !pair.flags.intersects(removed)) {
            let mut points = [MaybeUninit::<sys::PxContactPairPoint>::uninit(); 8];
            // SAFETY: the pair is valid during the callback, its actors and shapes were not removed, and PhysX
            // fills as many points as it returns.
            let (points, bodies, shapes) = unsafe {
                let count = sys::PxContactPair_extractContacts(pair, points.as_mut_ptr().cast(), points.len() as u32);
                (
                    points[..count as usize].iter().map(|point| point.assume_init()),
                    header.actors.map(|actor| body_of(actor)),
                    pair.shapes.map(|shape| layer_and_tag(shape)),
                )
            };
            // PhysX also reports points that are only close; those push nothing.
            let push = |point: &sys::PxContactPairPoint| from_px(point.impulse).length_squared();
            let Some(point) = points.filter(|p| push(p) > 0.0).max_by(|a, b| push(a).total_cmp(&push(b))) else {
                continue;
            };
            for (this, other, sign) in [(0, 1, 1.0), (1, 0, -1.0)] {
                if shapes[this].0 == Layer::Vehicle {
                    self.0.borrow_mut().push(Contact {
                        vehicle: bodies[this],
                        other: bodies[other],
                        layer: shapes[other].0,
                        tag: shapes[other].1,
                        position: from_px(point.position),
                        normal: from_px(point.normal) * sign,
                        speed: 0.0,
                    });
                }
            }
        }
    }
}

/// Everything collides, and pairs with a vehicle in them are reported.
///
/// # Safety
/// For PhysX to call, with a valid `info`.
pub(super) unsafe extern "C" fn filter_pair(info: *mut sys::FilterShaderCallbackInfo) -> sys::PxFilterFlags {
    use sys::PxPairFlags as Flags;
    // SAFETY: promised by the caller.
    unsafe {
        let mut flags = Flags::SolveContact | Flags::DetectDiscreteContact;
        if ((*info).filterData0.word0 | (*info).filterData1.word0) & Layer::Vehicle.bit() != 0 {
            flags |= Flags::NotifyTouchFound | Flags::NotifyTouchPersists | Flags::NotifyContactPoints;
        }
        *(*info).pairFlags = flags;
    }
    sys::PxFilterFlags::empty()
}
