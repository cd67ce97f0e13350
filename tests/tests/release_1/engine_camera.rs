//! Every public item of `hairpin_engine::camera`.

mod camera {
    use hairpin_engine::camera::Camera;
    fn has_fields(this: Camera) {
        let _: glam::Vec3 = this.position;
        let _: glam::Vec3 = this.target;
        let _: f32 = this.field_of_view;
    }
    fn can_be_built(this: Camera) -> Camera {
        Camera { position: this.position, target: this.target, field_of_view: this.field_of_view }
    }
    fn forward(this: &Camera) -> glam::Vec3 {
        Camera::forward(this)
    }
    fn project(this: &Camera, point: glam::Vec3, size: glam::Vec2) -> Option<glam::Vec2> {
        Camera::project(this, point, size)
    }
    fn ray(this: &Camera, pixel: glam::Vec2, size: glam::Vec2) -> glam::Vec3 {
        Camera::ray(this, pixel, size)
    }
    fn has_traits(this: Camera) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod follow_settings {
    use hairpin_engine::camera::FollowSettings;
    fn has_fields(this: FollowSettings) {
        let _: f32 = this.min_distance_m;
        let _: f32 = this.max_distance_m;
        let _: f32 = this.pitch_deg;
        let _: f32 = this.pivot_height_m;
        let _: f32 = this.min_field_of_view_deg;
        let _: f32 = this.max_field_of_view_deg;
        let _: f32 = this.full_speed_mps;
        let _: f32 = this.turn_lag_s;
        let _: f32 = this.speed_lag_s;
        let _: f32 = this.slide_follow_share;
    }
    fn can_be_built(this: FollowSettings) -> FollowSettings {
        FollowSettings { min_distance_m: this.min_distance_m, ..Default::default() }
    }
    fn has_traits(
        this: FollowSettings,
    ) -> impl Clone
    + Default
    + PartialEq
    + Send
    + Sync
    + hairpin_engine::tuning::Tunable
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod follow_camera {
    use hairpin_engine::camera::FollowCamera;
    fn new(
        settings: &hairpin_engine::camera::FollowSettings,
        car: &hairpin_engine::physics::Motion,
        world: &hairpin_engine::physics::World,
    ) -> FollowCamera {
        FollowCamera::new(settings, car, world)
    }
    fn step(
        this: &mut FollowCamera,
        settings: &hairpin_engine::camera::FollowSettings,
        car: &hairpin_engine::physics::Motion,
        world: &hairpin_engine::physics::World,
        look_back: bool,
        dt: f32,
    ) {
        FollowCamera::step(this, settings, car, world, look_back, dt)
    }
    fn camera(this: &FollowCamera, blend: f32) -> hairpin_engine::camera::Camera {
        FollowCamera::camera(this, blend)
    }
    fn has_traits(this: FollowCamera) -> impl Clone + Send + Sync + std::fmt::Debug {
        this
    }
}
