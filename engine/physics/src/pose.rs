//! Where a body is and how it moves.

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A position and a rotation. A body faces +Z, with +Y up and +X to its left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The body's origin, in metres.
    pub position: Vec3,
    /// From the body's frame to the world's.
    pub rotation: Quat,
}

impl Pose {
    /// A pose that faces `forward`, as upright toward `up` as that allows.
    pub fn facing(position: Vec3, forward: Vec3, up: Vec3) -> Self {
        let forward = forward.normalize_or(Vec3::Z);
        let left = up.cross(forward).normalize_or(forward.any_orthonormal_vector());
        Self { position, rotation: Quat::from_mat3(&Mat3::from_cols(left, forward.cross(left), forward)).normalize() }
    }

    /// The direction that the body faces.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// The direction of the body's roof.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// The direction of the body's right side.
    #[inline]
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::NEG_X
    }

    /// A point of the body, in the world.
    #[inline]
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// The pose a share of the way to `other`.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.lerp(other.rotation, share),
        }
    }
}

/// A pose and its rate of change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Where the body is.
    pub pose: Pose,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In radians per second, in the world's frame.
    pub spin: Vec3,
}

impl Motion {
    /// A body rolling straight ahead at `speed`.
    pub fn rolling(pose: Pose, speed: f32) -> Self {
        Self { pose, velocity: pose.forward() * speed, spin: Vec3::ZERO }
    }

    /// Speed along the body, negative in reverse.
    #[inline]
    pub fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.pose.forward())
    }

    /// Radians per second of turning, positive to the right.
    #[inline]
    pub fn yaw_rate(&self) -> f32 {
        -self.spin.dot(self.pose.up())
    }

    /// Radians by which the nose points to the right of the path.
    #[inline]
    pub fn slide_angle(&self) -> f32 {
        (-self.velocity.dot(self.pose.right())).atan2(self.forward_speed())
    }
}
