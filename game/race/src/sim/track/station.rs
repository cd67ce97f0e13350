//! A cross-section of the road.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use hairpin_physics::Pose;

use super::{Cover, SIDES};

/// A cross-section of the road. Pairs are left then right, and lateral offsets are positive to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    /// On the centre line, not counting any jump.
    pub centre: Vec3,
    /// The direction of the race on the map, as (x, z).
    pub heading: Vec2,
    /// Across the road, tilted by its banking.
    pub right: Vec3,
    /// Rise for each level metre.
    pub slope: f32,
    /// One over the radius, positive turning right.
    pub curvature: f32,
    /// Metres along the road from the first control point.
    pub distance: f32,
    /// From the centre line to the edge of the road.
    pub half_width: [f32; 2],
    /// From the centre line to the wall.
    pub reach: [f32; 2],
    /// Above 0 on a jump's ramp, and below in its pit.
    pub lift: f32,
    pub has_kerbs: bool,
    pub is_bridge: bool,
    pub section: usize,
    pub cover: Cover,
    /// How much land each edge takes behind its wall.
    pub edge_depth: [f32; 2],
    /// At a junction, how far inside another road each wall would stand. Above 0, it is left out.
    pub opening: [f32; 2],
    /// Where a route lies over the main road, the lateral offsets between which it shows.
    pub shown: Option<[f32; 2]>,
    /// Set in a stunt or on a steep bank. Its heading, slope and curvature are then within this frame.
    pub twist: Option<Twist>,
}

/// The frame of a station that is not upright.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Twist {
    /// What stands for its heading, and for +Y.
    pub ahead: Vec3,
    pub vertical: Vec3,
    /// How far gravity is turned toward the road.
    pub hold_share: f32,
    /// The height that the land comes up to under it.
    pub ground_m: f32,
}

impl Station {
    /// The point on the surface at a lateral offset.
    pub fn point(&self, lateral: f32) -> Vec3 {
        self.centre + self.right * lateral + Vec3::Y * self.lift
    }

    /// The foot of the wall on one side.
    pub fn edge(&self, side: usize) -> Vec3 {
        self.point(SIDES[side] * self.reach[side])
    }

    /// The way that its walls stand, which is +Y unless it is twisted.
    pub fn vertical(&self) -> Vec3 {
        self.twist.map_or(Vec3::Y, |twist| twist.vertical)
    }

    pub fn hold_share(&self) -> f32 {
        self.twist.map_or(0.0, |twist| twist.hold_share)
    }

    /// A direction or an offset as it would be if the station were upright.
    #[inline]
    pub fn upright(&self, vector: Vec3) -> Vec3 {
        let Some(Twist { ahead, vertical, .. }) = self.twist else { return vector };
        let map = self.heading.rotate(Vec2::new(vector.dot(ahead), vector.dot(ahead.cross(vertical))));
        Vec3::new(map.x, vector.dot(vertical), map.y)
    }

    /// The same, from above.
    #[inline]
    pub fn flat(&self, vector: Vec3) -> Vec2 {
        self.upright(vector).xz()
    }

    /// Square to its walls, and away from the road on one side.
    pub fn outward(&self, side: usize) -> Vec3 {
        let level = || Vec3::new(-self.heading.y, 0.0, self.heading.x);
        self.twist.map_or_else(level, |twist| twist.ahead.cross(twist.vertical)) * SIDES[side]
    }

    pub fn forward(&self) -> Vec3 {
        match self.twist {
            Some(twist) => (twist.ahead + twist.vertical * self.slope).normalize(),
            None => Vec3::new(self.heading.x, self.slope, self.heading.y).normalize(),
        }
    }

    pub fn up(&self) -> Vec3 {
        self.right.cross(self.forward()).normalize()
    }

    /// A car standing here, facing the way of the race.
    pub fn pose(&self, lateral: f32) -> Pose {
        Pose::facing(self.point(lateral), self.forward(), self.up())
    }

    pub fn widest(&self) -> f32 {
        self.reach[0].max(self.reach[1])
    }

    /// How far a lateral offset is beyond the edge of the road; negative on it.
    pub fn off_road(&self, lateral: f32) -> f32 {
        lateral.abs() - self.half_width[usize::from(lateral > 0.0)]
    }

    pub(super) fn blend(&self, next: &Self, share: f32) -> Self {
        let pair = |a: [f32; 2], b: [f32; 2]| Vec2::from(a).lerp(b.into(), share).into();
        Self {
            centre: self.centre.lerp(next.centre, share),
            heading: self.heading.lerp(next.heading, share).normalize_or(self.heading),
            right: self.right.lerp(next.right, share).normalize_or(self.right),
            slope: self.slope.lerp(next.slope, share),
            half_width: pair(self.half_width, next.half_width),
            reach: pair(self.reach, next.reach),
            lift: self.lift.lerp(next.lift, share),
            twist: self.twist.map(|twist| Twist {
                ahead: twist.ahead.lerp(next.vertical().cross(next.outward(1)), share).normalize_or(twist.ahead),
                vertical: twist.vertical.lerp(next.vertical(), share).normalize_or(twist.vertical),
                ..twist
            }),
            ..*self
        }
    }

    /// The part of the way to the next station on which one side is not open to another road.
    pub fn walled_to(&self, next: &Self, side: usize) -> Option<[Self; 2]> {
        let [from, to] = [self.opening[side], next.opening[side]];
        let crossing = || self.blend(next, from / (from - to));
        match (from > 0.0, to > 0.0) {
            (false, false) => Some([*self, *next]),
            (false, true) => Some([*self, crossing()]),
            (true, false) => Some([crossing(), *next]),
            (true, true) => None,
        }
    }
}
