//! Knowing that a vehicle touches nothing. Most do not, most of the time, and PhysX's scene costs far more than moving
//! them does.

use glam::{Mat3A, Vec3, Vec3A};

use super::query::Queries;
use super::{Pose, VehicleState};

/// PhysX makes contacts between shapes that are within 4 cm.
const GAP_M: f32 = 0.05;
/// The room that is looked for beside a hull, and under and over it.
const ROOM_M: Vec3A = Vec3A::new(0.6, 0.07, 0.3);
/// How far ahead room is looked for: first far, and then near.
const AHEAD_S: [f32; 2] = [0.2, 0.07];
/// A prop takes longer than this to fall asleep, so none can come to lie in a room unseen.
const ROOM_STEPS: u32 = 36;
/// Leaving the scene and coming back has a cost too, so a vehicle that has come back stays this long.
const STAY_STEPS: u32 = 12;

/// A box that is turned any way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OrientedBox {
    pub centre: Vec3A,
    pub axes: Mat3A,
    pub half: Vec3A,
}

impl OrientedBox {
    pub fn around(corners: &[Vec3]) -> Self {
        let (low, high) = bounds(corners, Mat3A::IDENTITY, Vec3A::ZERO);
        Self { centre: low.midpoint(high), axes: Mat3A::IDENTITY, half: (high - low) / 2.0 }
    }

    /// The same box, on a body at `pose`.
    pub fn at(&self, pose: Pose) -> Self {
        let axes = Mat3A::from_quat(pose.rotation);
        Self { centre: Vec3A::from(pose.position) + axes * self.centre, axes, half: self.half }
    }

    /// Whether a face of one or the other shows a gap between them.
    fn is_apart_from(&self, other: &Self) -> bool {
        let offset = other.centre - self.centre;
        let has_gap = |own: &Self, other: &Self| {
            let inward = own.axes.transpose();
            let reach = own.half + (inward * other.axes).abs() * other.half + GAP_M;
            (inward * offset).abs().cmpgt(reach).any()
        };
        offset.length_squared() > (self.half + other.half + GAP_M).element_sum().powi(2)
            || has_gap(self, other)
            || has_gap(other, self)
    }

    /// The bounds of a hull at `pose`, in this box's frame.
    fn bounds_of(&self, hull: &[Vec3], pose: Pose) -> (Vec3A, Vec3A) {
        let inward = self.axes.transpose();
        bounds(hull, inward * Mat3A::from_quat(pose.rotation), inward * (Vec3A::from(pose.position) - self.centre))
    }

    fn holds(&self, hull: &[Vec3], pose: Pose) -> bool {
        let (low, high) = self.bounds_of(hull, pose);
        high.max(-low).cmple(self.half - GAP_M).all()
    }
}

fn bounds(corners: &[Vec3], turn: Mat3A, shift: Vec3A) -> (Vec3A, Vec3A) {
    let turned = corners.iter().map(|corner| turn * Vec3A::from(*corner));
    let (low, high) = turned.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), at| (low.min(at), high.max(at)));
    (low + shift, high + shift)
}

/// A box along a vehicle's way that holds no ground, wall or prop.
fn find_room(queries: &Queries, hull: &[Vec3], state: &VehicleState) -> Option<OrientedBox> {
    let (motion, [front_left, front_right, rear_left, rear_right]) = (state.motion, state.wheels.map(|w| w.contact));
    // The body leans, so the road gives the floor.
    let by_road = (front_right - rear_left).cross(front_left - rear_right).try_normalize();
    let up = match by_road {
        Some(up) if state.wheels_down() == 4 => up,
        _ => motion.pose.up(),
    };
    let forward = motion.velocity.try_normalize()?;
    let left = up.cross(forward).try_normalize()?;
    let axes = Mat3A::from_cols(left.into(), forward.cross(left).into(), forward.into());
    let frame = OrientedBox { centre: motion.pose.position.into(), axes, half: Vec3A::ZERO };
    let (low, high) = frame.bounds_of(hull, motion.pose);
    let room = |seconds: f32| {
        let ahead = Vec3A::Z * motion.velocity.length() * seconds;
        let (low, high) = (low - ROOM_M - GAP_M, high + ROOM_M + GAP_M + ahead + Vec3A::Y * ROOM_M.z);
        OrientedBox { centre: frame.centre + axes * low.midpoint(high), axes, half: (high - low) / 2.0 }
    };
    AHEAD_S.into_iter().map(room).find(|room| queries.is_empty(room))
}

/// What is known of the space round one vehicle. To forget it is always safe.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clearance {
    room: Option<OrientedBox>,
    /// Steps until the room is looked for again.
    steps_left: u32,
}

impl Clearance {
    /// Whether the vehicle is sure to touch nothing in the coming step. Call it once for each step.
    ///
    /// `others` are the boxes of all else that is moving, and `own` is the vehicle's.
    pub fn is_clear<'a>(
        &mut self,
        queries: &Queries,
        (hull, state): (&[Vec3], &VehicleState),
        own: &OrientedBox,
        mut others: impl Iterator<Item = &'a OrientedBox>,
    ) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.room.is_none() && self.steps_left > 0 {
            return false;
        }
        if !others.all(|other| own.is_apart_from(other)) {
            self.hold_back();
            return false;
        }
        if self.steps_left == 0 || !self.room.is_some_and(|room| room.holds(hull, state.motion.pose)) {
            self.room = find_room(queries, hull, state);
            self.steps_left = if self.room.is_some() { ROOM_STEPS } else { STAY_STEPS };
        }
        self.room.is_some()
    }

    /// Keeps the vehicle in the scene for a while.
    pub fn hold_back(&mut self) {
        *self = Self { room: None, steps_left: STAY_STEPS };
    }
}
