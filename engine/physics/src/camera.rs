//! Where the picture is taken from.

use std::f32::consts::{PI, TAU};

use glam::camera::rh::{proj::directx, view};
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3};

use crate::{Layer, Motion, World};
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

const NEAR_PLANE_M: f32 = 0.2;

/// A place to look from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The eye.
    pub position: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// From the bottom of the picture to the top, in radians.
    pub field_of_view: f32,
    /// Toward the top of the picture.
    pub up: Vec3,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec3::ZERO, target: Vec3::Z, field_of_view: 1.0, up: Vec3::Y }
    }
}

impl Camera {
    /// An upright one.
    pub fn new(position: Vec3, target: Vec3, field_of_view: f32) -> Self {
        Self { position, target, field_of_view, up: Vec3::Y }
    }

    /// The direction of the picture's right side.
    pub fn right(&self) -> Vec3 {
        self.forward().cross(self.up).normalize_or(Vec3::X)
    }
    /// The camera a share of the way to `other`.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            target: self.target.lerp(other.target, share),
            field_of_view: self.field_of_view.lerp(other.field_of_view, share),
            up: self.up.lerp(other.up, share).normalize_or(other.up),
        }
    }

    /// The direction of view.
    pub fn forward(&self) -> Vec3 {
        (self.target - self.position).normalize_or(Vec3::Z)
    }

    /// The projection for a picture `aspect` times as wide as it is high. Depth is 1 at the eye and 0 at infinity.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        directx::perspective_infinite_reverse(self.field_of_view, aspect, NEAR_PLANE_M)
            * view::look_to_mat4(self.position, self.forward(), self.up)
    }

    /// The pixel that shows `point` in a picture of `size`, from the top left. `None` if it is behind the eye.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let clip = self.clip_from_world(size.x / size.y) * point.extend(1.0);
        (clip.w > NEAR_PLANE_M).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) * size / 2.0)
    }

    /// The direction from the eye through a pixel.
    pub fn ray(&self, pixel: Vec2, size: Vec2) -> Vec3 {
        let across = (pixel * 2.0 - size) / size.y * (self.field_of_view / 2.0).tan();
        let right = self.right();
        (self.forward() + right * across.x - right.cross(self.forward()) * across.y).normalize()
    }
}

tunable! {
    /// How the camera follows a car.
    pub struct FollowSettings {
        /// Distance from the car at rest. Only a wall brings the camera nearer.
        min_distance_m: f32 = 6.0 => Kind::number(3.0, 20.0),
        /// Distance from the car at full speed.
        max_distance_m: f32 = 6.8 => Kind::number(3.0, 30.0),
        /// How steeply the camera looks down on the car.
        pitch_deg: f32 = 11.0 => Kind::number(0.0, 60.0),
        /// Height above the road of the point that it turns around.
        pivot_height_m: f32 = 1.4 => Kind::number(0.8, 4.0),
        /// Vertical field of view at rest.
        min_field_of_view_deg: f32 = 56.0 => Kind::number(30.0, 100.0),
        /// Vertical field of view at full speed.
        max_field_of_view_deg: f32 = 72.0 => Kind::number(30.0, 110.0),
        /// The speed at which the distance and the view are greatest.
        full_speed_mps: f32 = 62.0 => Kind::number(10.0, 120.0),
        /// How long the camera lags behind a turn.
        turn_lag_s: f32 = 0.13 => Kind::number(0.01, 1.0),
        /// How long it lags behind a change of speed or slope.
        speed_lag_s: f32 = 0.35 => Kind::number(0.01, 2.0),
        /// In a slide, 0 stays behind the car's body and 1 looks along its path.
        slide_follow_share: f32 = 0.85 => Kind::number(0.0, 1.0),
        /// How far it turns to look into a tight corner.
        look_into_share: f32 = 0.75 => Kind::number(0.0, 1.0),
    }
}

/// The camera keeps this far from walls and the ground, which is more than the near plane reaches.
const CLEARANCE_M: f32 = 0.45;
/// The picture never rolls faster than this, or than the second figure times what it has left to roll.
const FASTEST_ROLL_RADPS: f32 = 170.0 * PI / 180.0;
const ROLL_PER_S: f32 = 14.0;
/// Where the road curls up ahead, the camera looks as far up as it has turned after this distance, within a limit.
const FORESIGHT_M: f32 = 7.0;
const HIGHEST_GLANCE_RAD: f32 = 0.13;

/// The camera looks into a corner by the road's turn beyond the first angle, and by no more than the second.
const GENTLE_BEND_RAD: f32 = 0.12;
const FURTHEST_LOOK_RAD: f32 = 0.5;
const LOOK_LAG_S: f32 = 0.35;

/// A camera that follows a vehicle. Step it with the simulation, and it moves the same at any frame rate.
///
/// Its pivot is pinned to the car and only the angles and the distance are smoothed, so speed cannot leave it behind.
#[derive(Clone, Debug)]
pub struct FollowCamera {
    /// What counts as up for the car, which is +Y unless the road has turned over.
    pub vertical: Vec3,
    /// The horizon stays level, and the car rolls in the picture.
    pub keeps_horizon_level: bool,
    /// The way that the road goes next, if that is known. The camera turns toward it in a tight corner.
    pub road_ahead: Option<Vec3>,
    /// Radians by which it has done so.
    look: f32,
    /// Takes +Y to the vertical. The angles are within this.
    frame: Quat,
    /// Radians by which it looks further up.
    glance: f32,
    heading: f32,
    climb: f32,
    speed_share: f32,
    /// How far the camera may be from the pivot: it drops at once at a wall, and recovers gently.
    room: f32,
    looks_back: bool,
    previous: Camera,
    current: Camera,
}

impl FollowCamera {
    /// A camera already settled behind the car. Make a new one to cut to a car that was moved.
    pub fn new(settings: &FollowSettings, car: &Motion, world: &World) -> Self {
        Self::leaning(settings, car, world, Vec3::Y)
    }

    /// The same, where the road has another [`vertical`](Self::vertical).
    pub fn leaning(settings: &FollowSettings, car: &Motion, world: &World, vertical: Vec3) -> Self {
        let unset = Camera::default();
        let mut camera = Self {
            vertical,
            keeps_horizon_level: false,
            road_ahead: None,
            look: 0.0,
            frame: Quat::IDENTITY,
            glance: 0.0,
            heading: 0.0,
            climb: 0.0,
            speed_share: 0.0,
            room: 0.0,
            looks_back: false,
            previous: unset,
            current: unset,
        };
        camera.step(settings, car, world, false, f32::INFINITY);
        camera.previous = camera.current;
        camera
    }

    /// Follows the car for one step of `dt` seconds.
    pub fn step(&mut self, settings: &FollowSettings, car: &Motion, world: &World, look_back: bool, dt: f32) {
        let ease = |lag: f32| 1.0 - (-dt / lag).exp();
        let along_path = settings.slide_follow_share * (car.forward_speed() / 10.0).clamp(0.0, 1.0);
        let (before, vertical) = (self.frame * Vec3::Y, self.vertical);
        // `from_rotation_arc` takes a small turn for none.
        let axis = before.cross(vertical);
        self.frame = (Quat::from_axis_angle(axis.normalize_or(Vec3::X), axis.length().atan2(before.dot(vertical)))
            * self.frame)
            .normalize();
        let curling = (before - vertical).dot(car.velocity) / car.velocity.length_squared().max(25.0) / dt;
        self.glance = self.glance.lerp((curling * FORESIGHT_M).clamp(0.0, HIGHEST_GLANCE_RAD), ease(0.2));
        let ahead = self.frame.inverse() * car.pose.forward().lerp(car.velocity.normalize_or_zero(), along_path);
        let turn = (ahead.x.atan2(ahead.z) - self.heading + PI).rem_euclid(TAU) - PI;
        self.heading = (self.heading + turn * ease(settings.turn_lag_s)) % TAU;
        self.climb = self.climb.lerp(ahead.y.clamp(-0.4, 0.4) * 0.8, ease(settings.speed_lag_s));
        self.speed_share = self
            .speed_share
            .lerp((car.velocity.length() / settings.full_speed_mps).min(1.0), ease(settings.speed_lag_s));

        self.look = self.look.lerp(self.wanted_look() * settings.look_into_share, ease(LOOK_LAG_S));

        let (heading, climb) =
            if look_back { (self.heading + PI, -self.climb) } else { (self.heading + self.look, self.climb) };
        let pitch = settings.pitch_deg.to_radians() - climb;
        let outward = self.frame * Quat::from_rotation_y(heading) * Vec3::new(0.0, pitch.sin(), -pitch.cos());
        let pivot = car.pose.point(Vec3::Y * 0.6) + vertical * (settings.pivot_height_m - 0.6);
        let wanted =
            settings.min_distance_m.lerp(settings.max_distance_m.max(settings.min_distance_m), self.speed_share);
        let free = world.cast_sphere(pivot, CLEARANCE_M, outward, wanted, &[Layer::Ground, Layer::Wall]);
        let free = free.map_or(wanted, |hit| hit.distance);
        let is_cut = std::mem::replace(&mut self.looks_back, look_back) != look_back;
        let recovered = if is_cut { free } else { self.room + 12.0 * dt };
        self.room = recovered.min(free);

        let field_of_view =
            settings.min_field_of_view_deg.lerp(settings.max_field_of_view_deg, self.speed_share).to_radians();
        let target = pivot - outward * 10.0 + vertical * (0.9 + self.glance * (10.0 + self.room));
        let mut camera = Camera { position: pivot + outward * self.room, target, field_of_view, up: vertical };
        if !is_cut && dt.is_finite() {
            camera.up = self.rolled(camera.forward(), dt);
        }
        self.previous = if is_cut { camera } else { self.current };
        self.current = camera;
    }

    fn wanted_look(&self) -> f32 {
        let Some(way) = self.road_ahead.map(|way| self.frame.inverse() * way) else { return 0.0 };
        let turn = (way.x.atan2(way.z) - self.heading + PI).rem_euclid(TAU) - PI;
        (turn.abs() - GENTLE_BEND_RAD).clamp(0.0, FURTHEST_LOOK_RAD).copysign(turn)
    }

    /// The top of the picture, one step nearer to where it should be.
    fn rolled(&self, forward: Vec3, dt: f32) -> Vec3 {
        let square = |up: Vec3| up.reject_from_normalized(forward);
        let now = square(self.current.up).normalize_or(self.vertical);
        // Over the top of a loop the horizon is level, and upside down.
        let is_inverted = now.y < 0.0 && self.vertical.y < 0.7;
        let wanted = square(match self.keeps_horizon_level {
            true if is_inverted => Vec3::NEG_Y,
            true => Vec3::Y,
            false => self.vertical,
        });
        let left_rad = now.cross(wanted).dot(forward).atan2(now.dot(wanted));
        if self.vertical == Vec3::Y && left_rad.abs() < 0.01 {
            return Vec3::Y;
        }
        // Looking straight up or down, there is no horizon to go by.
        let rate =
            (left_rad * ROLL_PER_S * wanted.length_squared().powi(2)).clamp(-FASTEST_ROLL_RADPS, FASTEST_ROLL_RADPS);
        Quat::from_axis_angle(forward, (rate * dt).clamp(-left_rad.abs(), left_rad.abs())) * now
    }

    /// The camera a share of the way between the last two steps.
    pub fn camera(&self, blend: f32) -> Camera {
        self.previous.blend(&self.current, blend)
    }
}
