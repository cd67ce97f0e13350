//! The shape of a loop or a corkscrew.
//!
//! Both are a straight line drawn on a sheet that is curled once over, so a car goes through with its wheel straight.
//! A loop crosses the curl almost squarely, and a corkscrew at a wide angle. Either comes out beside where it was
//! heading, so the road at its ends is turned a little to meet it.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::stunts::{STUNT_RUN_OFF_M, Stunt};
use super::{Point, WALL_THICKNESS_M};

/// The share of the curl, at each end, over which it tightens.
const EASING_SHARE: f32 = 0.3;
const CORKSCREW_ANGLE_DEG: f32 = 60.0;
/// Between the walls of a loop's way in and its way out.
const PASSING_ROOM_M: f32 = 1.5;
/// Any lower, and a long car would ground its nose.
const LOWEST_LOOP_M: f32 = 22.0;
const LOWEST_CORKSCREW_M: f32 = 14.0;
const SAMPLES: usize = 2048;

/// How far the sheet has turned, a share of the way round the curl.
fn turn_rad(share: f32) -> f32 {
    if share > 0.5 {
        return TAU - turn_rad(1.0 - share);
    }
    let eased = (share / EASING_SHARE).min(1.0);
    let while_easing = EASING_SHARE * eased.powi(3) * (1.0 - eased / 2.0);
    TAU * (while_easing + (share - EASING_SHARE).max(0.0)) / (1.0 - EASING_SHARE)
}

/// A curl of length 1 from the side: how far on, and how far up.
fn profile(share: f32) -> Vec2 {
    static POINTS: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
        let step = |index: usize| Vec2::from_angle(turn_rad((index as f32 + 0.5) / SAMPLES as f32)).as_dvec2();
        let sums = (0..SAMPLES).scan(glam::DVec2::ZERO, |sum, index| {
            *sum += step(index) / SAMPLES as f64;
            Some(sum.as_vec2())
        });
        [Vec2::ZERO].into_iter().chain(sums).collect()
    });
    let along = share * SAMPLES as f32;
    let index = (along as usize).min(SAMPLES - 1);
    POINTS[index].lerp(POINTS[index + 1], along - index as f32)
}

#[derive(Clone, Copy)]
pub(super) struct Coil {
    /// On the map: square across the curl, and along its axis.
    across: Vec2,
    axis: Vec2,
    /// The metres along the axis for each one across.
    drift: f32,
    /// Measured square across: the curl, and the whole sheet.
    curl_m: f32,
    sheet_m: f32,
}

/// One place on a coil, over level ground.
pub(super) struct OnCoil {
    /// From where it starts.
    pub offset: Vec3,
    pub forward: Vec3,
    pub up: Vec3,
}

impl Coil {
    /// The one that starts at a point, as near its height as fits. `None` if there is none, or no room for the lowest.
    pub fn between(from: &Point, to: &Point) -> Option<Self> {
        let lowest_m = Self::lowest_m(from.stunt)?;
        let heights = std::iter::successors(Some(from.stunt_height_m.max(lowest_m)), |height| Some(height - 0.5));
        heights.take_while(|height| *height >= lowest_m).find_map(|height| Self::of_height(from, to, height))
    }

    fn lowest_m(stunt: Stunt) -> Option<f32> {
        match stunt {
            Stunt::Loop => Some(LOWEST_LOOP_M),
            Stunt::Corkscrew => Some(LOWEST_CORKSCREW_M),
            Stunt::None | Stunt::WallRide => None,
        }
    }

    /// The length of a curl, how much of that makes no headway, and its drift.
    fn proportions(from: &Point, to: &Point, height_m: f32) -> (f32, f32, f32) {
        let curl_m = height_m / profile(0.5).y;
        let lost_m = curl_m * (1.0 - profile(1.0).x);
        let road_m = (from.left_m + from.right_m).max(to.left_m + to.right_m);
        let apart_m = road_m + 2.0 * (STUNT_RUN_OFF_M + WALL_THICKNESS_M) + PASSING_ROOM_M;
        let drift = if from.stunt == Stunt::Loop { apart_m / lost_m } else { CORKSCREW_ANGLE_DEG.to_radians().tan() };
        (curl_m, lost_m, drift)
    }

    /// The distance that the lowest one needs between its two points.
    pub fn least_room_m(from: &Point, to: &Point) -> Option<f32> {
        Some(Self::room_m(from, to, Self::lowest_m(from.stunt)? + 0.5))
    }

    fn room_m(from: &Point, to: &Point, height_m: f32) -> f32 {
        let (curl_m, lost_m, drift) = Self::proportions(from, to, height_m);
        Vec2::new(curl_m - lost_m, curl_m * drift).length()
    }

    fn of_height(from: &Point, to: &Point, height_m: f32) -> Option<Self> {
        let chord = (to.position() - from.position()).xz();
        if chord.length() < Self::room_m(from, to, height_m) {
            return None;
        }
        // The sheet is as long as it must be to end at the second point.
        let (curl_m, lost_m, drift) = Self::proportions(from, to, height_m);
        let square = 1.0 + drift * drift;
        let sheet_m =
            (lost_m + (lost_m * lost_m - square * (lost_m * lost_m - chord.length_squared())).sqrt()) / square;
        let side = from.stunt_side.sign();
        let across = Vec2::new(sheet_m - lost_m, -side * sheet_m * drift).rotate(chord).normalize();
        Some(Self { across, axis: across.perp() * side, drift, curl_m, sheet_m })
    }

    /// The way that the road runs on the map, at both ends.
    pub fn heading(&self) -> Vec2 {
        (self.across + self.axis * self.drift).normalize()
    }

    pub fn length_m(&self) -> f32 {
        self.sheet_m * self.drift.hypot(1.0)
    }

    pub fn at(&self, share: f32) -> OnCoil {
        let (along, lead_m) = (share * self.sheet_m, (self.sheet_m - self.curl_m) / 2.0);
        let curled = ((along - lead_m) / self.curl_m).clamp(0.0, 1.0);
        let from_side = profile(curled) * self.curl_m + Vec2::X * (along - curled * self.curl_m);
        let in_space = |side: Vec2, drift: f32| {
            let map = self.across * side.x + self.axis * drift;
            Vec3::new(map.x, side.y, map.y)
        };
        let way = Vec2::from_angle(turn_rad(curled));
        OnCoil {
            offset: in_space(from_side, along * self.drift),
            forward: in_space(way, self.drift).normalize(),
            up: in_space(way.perp(), 0.0),
        }
    }
}
