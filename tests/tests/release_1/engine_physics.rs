//! Every public item of `hairpin_engine::physics`.

mod collider {
    use hairpin_engine::physics::Collider;
    fn new(corners: &[glam::Vec3], triangles: &[[u32; 3]]) -> Option<Collider> {
        Collider::new(corners, triangles)
    }
    fn has_traits(this: Collider) -> impl Send + Sync {
        this
    }
}

mod contact {
    use hairpin_engine::physics::Contact;
    fn has_fields(this: Contact) {
        let _: hairpin_engine::physics::BodyId = this.vehicle;
        let _: hairpin_engine::physics::BodyId = this.other;
        let _: hairpin_engine::physics::Layer = this.layer;
        let _: u32 = this.tag;
        let _: glam::Vec3 = this.position;
        let _: glam::Vec3 = this.normal;
        let _: f32 = this.speed;
    }
    fn has_traits(this: Contact) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod motion {
    use hairpin_engine::physics::Motion;
    fn has_fields(this: Motion) {
        let _: hairpin_engine::physics::Pose = this.pose;
        let _: glam::Vec3 = this.velocity;
        let _: glam::Vec3 = this.spin;
    }
    fn can_be_built(this: Motion) -> Motion {
        Motion { pose: this.pose, ..Default::default() }
    }
    fn rolling(pose: hairpin_engine::physics::Pose, speed: f32) -> Motion {
        Motion::rolling(pose, speed)
    }
    fn forward_speed(this: &Motion) -> f32 {
        Motion::forward_speed(this)
    }
    fn yaw_rate(this: &Motion) -> f32 {
        Motion::yaw_rate(this)
    }
    fn slide_angle(this: &Motion) -> f32 {
        Motion::slide_angle(this)
    }
    fn has_traits(this: Motion) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod pose {
    use hairpin_engine::physics::Pose;
    fn has_fields(this: Pose) {
        let _: glam::Vec3 = this.position;
        let _: glam::Quat = this.rotation;
    }
    fn can_be_built(this: Pose) -> Pose {
        Pose { position: this.position, ..Default::default() }
    }
    fn facing(position: glam::Vec3, forward: glam::Vec3, up: glam::Vec3) -> Pose {
        Pose::facing(position, forward, up)
    }
    fn forward(this: &Pose) -> glam::Vec3 {
        Pose::forward(this)
    }
    fn up(this: &Pose) -> glam::Vec3 {
        Pose::up(this)
    }
    fn right(this: &Pose) -> glam::Vec3 {
        Pose::right(this)
    }
    fn point(this: &Pose, local: glam::Vec3) -> glam::Vec3 {
        Pose::point(this, local)
    }
    fn blend(this: &Pose, other: &Pose, share: f32) -> Pose {
        Pose::blend(this, other, share)
    }
    fn has_traits(this: Pose) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod hit {
    use hairpin_engine::physics::Hit;
    fn has_fields(this: Hit) {
        let _: hairpin_engine::physics::BodyId = this.body;
        let _: hairpin_engine::physics::Layer = this.layer;
        let _: u32 = this.tag;
        let _: f32 = this.distance;
        let _: glam::Vec3 = this.position;
        let _: glam::Vec3 = this.normal;
    }
    fn has_traits(this: Hit) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod body_id {
    use hairpin_engine::physics::BodyId;
    fn has_traits(
        this: BodyId,
    ) -> impl Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash
    {
        this
    }
}

mod world {
    use hairpin_engine::physics::World;
    fn add_fixed(
        this: &mut World,
        layer: hairpin_engine::physics::Layer,
        tag: u32,
        collider: &hairpin_engine::physics::Collider,
    ) -> hairpin_engine::physics::BodyId {
        World::add_fixed(this, layer, tag, collider)
    }
    fn add_road(
        this: &mut World,
        tag: u32,
        collider: &hairpin_engine::physics::Collider,
    ) -> hairpin_engine::physics::BodyId {
        World::add_road(this, tag, collider)
    }
    fn add_prop(
        this: &mut World,
        tag: u32,
        corners: &[glam::Vec3],
        mass_kg: f32,
        pose: hairpin_engine::physics::Pose,
    ) -> Option<hairpin_engine::physics::BodyId> {
        World::add_prop(this, tag, corners, mass_kg, pose)
    }
    fn add_vehicle(
        this: &mut World,
        spec: &hairpin_engine::physics::VehicleSpec,
        pose: hairpin_engine::physics::Pose,
    ) -> hairpin_engine::physics::BodyId {
        World::add_vehicle(this, spec, pose)
    }
    fn remove(this: &mut World, id: hairpin_engine::physics::BodyId) {
        World::remove(this, id)
    }
    fn tune_vehicle(
        this: &mut World,
        id: hairpin_engine::physics::BodyId,
        spec: &hairpin_engine::physics::VehicleSpec,
    ) {
        World::tune_vehicle(this, id, spec)
    }
    fn drive(this: &mut World, id: hairpin_engine::physics::BodyId, input: hairpin_engine::physics::VehicleInput) {
        World::drive(this, id, input)
    }
    fn vehicle<'s>(
        this: &'s World,
        id: hairpin_engine::physics::BodyId,
    ) -> Option<&'s hairpin_engine::physics::VehicleState> {
        World::vehicle(this, id)
    }
    fn motion(this: &World, id: hairpin_engine::physics::BodyId) -> Option<hairpin_engine::physics::Motion> {
        World::motion(this, id)
    }
    fn mass_kg(this: &World, id: hairpin_engine::physics::BodyId) -> Option<f32> {
        World::mass_kg(this, id)
    }
    fn place(this: &mut World, id: hairpin_engine::physics::BodyId, motion: hairpin_engine::physics::Motion) {
        World::place(this, id, motion)
    }
    fn set_velocity(this: &mut World, id: hairpin_engine::physics::BodyId, velocity: glam::Vec3, spin: glam::Vec3) {
        World::set_velocity(this, id, velocity, spin)
    }
    fn cast_ray(
        this: &World,
        origin: glam::Vec3,
        direction: glam::Vec3,
        distance: f32,
        layers: &[hairpin_engine::physics::Layer],
    ) -> Option<hairpin_engine::physics::Hit> {
        World::cast_ray(this, origin, direction, distance, layers)
    }
    fn cast_sphere(
        this: &World,
        origin: glam::Vec3,
        radius: f32,
        direction: glam::Vec3,
        distance: f32,
        layers: &[hairpin_engine::physics::Layer],
    ) -> Option<hairpin_engine::physics::Hit> {
        World::cast_sphere(this, origin, radius, direction, distance, layers)
    }
    fn contacts<'s>(this: &'s World) -> &'s [hairpin_engine::physics::Contact] {
        World::contacts(this)
    }
    fn step(this: &mut World, dt: f32) {
        World::step(this, dt)
    }
    fn has_traits(this: World) -> impl Default {
        this
    }
}

const _: f32 = hairpin_engine::physics::GRAVITY;

mod layer {
    use hairpin_engine::physics::Layer;
    fn can_be_matched(this: Layer) {
        match this {
            Layer::Ground => {}
            Layer::Wall => {}
            Layer::Prop => {}
            Layer::Vehicle => {}
            _ => {}
        }
    }
    fn has_traits(this: Layer) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash {
        this
    }
}

mod vehicle_input {
    use hairpin_engine::physics::VehicleInput;
    fn has_fields(this: VehicleInput) {
        let _: f32 = this.steer;
        let _: f32 = this.steer_trim;
        let _: f32 = this.throttle;
        let _: f32 = this.brake;
        let _: f32 = this.handbrake;
        let _: bool = this.reverse;
        let _: bool = this.declutch;
        let _: [f32; 4] = this.grip;
        let _: glam::Vec3 = this.force;
        let _: glam::Vec3 = this.torque;
    }
    fn can_be_built(this: VehicleInput) -> VehicleInput {
        VehicleInput { steer: this.steer, ..Default::default() }
    }
    fn has_traits(this: VehicleInput) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod wheel_state {
    use hairpin_engine::physics::WheelState;
    fn has_fields(this: WheelState) {
        let _: Option<u32> = this.ground;
        let _: glam::Vec3 = this.contact;
        let _: f32 = this.compression;
        let _: f32 = this.steer_angle;
        let _: f32 = this.spin_angle;
        let _: f32 = this.load;
        let _: f32 = this.spin_slip;
        let _: f32 = this.slip_angle;
        let _: glam::Vec3 = this.force;
    }
    fn can_be_built(this: WheelState) -> WheelState {
        WheelState { ground: this.ground, ..Default::default() }
    }
    fn has_traits(this: WheelState) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod vehicle_state {
    use hairpin_engine::physics::VehicleState;
    fn has_fields(this: VehicleState) {
        let _: hairpin_engine::physics::Motion = this.motion;
        let _: [hairpin_engine::physics::WheelState; 4] = this.wheels;
        let _: f32 = this.steer;
        let _: f32 = this.rpm;
        let _: i32 = this.gear;
    }
    fn can_be_built(this: VehicleState) -> VehicleState {
        VehicleState { motion: this.motion, ..Default::default() }
    }
    fn wheels_down(this: &VehicleState) -> usize {
        VehicleState::wheels_down(this)
    }
    fn has_traits(this: VehicleState) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod chassis {
    use hairpin_engine::physics::Chassis;
    fn has_fields(this: Chassis) {
        let _: f32 = this.mass_kg;
        let _: f32 = this.wheelbase_m;
        let _: f32 = this.overhang_m;
        let _: f32 = this.width_m;
        let _: f32 = this.height_m;
        let _: f32 = this.centre_of_mass_height_m;
        let _: f32 = this.front_weight_share;
        let _: f32 = this.yaw_inertia_scale;
        let _: f32 = this.collision_mass_kg;
    }
    fn can_be_built(this: Chassis) -> Chassis {
        Chassis { mass_kg: this.mass_kg, ..Default::default() }
    }
    fn length_m(this: &Chassis) -> f32 {
        Chassis::length_m(this)
    }
    fn centre_of_mass(this: &Chassis) -> glam::Vec3 {
        Chassis::centre_of_mass(this)
    }
    fn inertia(this: &Chassis) -> glam::Vec3 {
        Chassis::inertia(this)
    }
    fn has_traits(
        this: Chassis,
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

mod engine {
    use hairpin_engine::physics::Engine;
    fn has_fields(this: Engine) {
        let _: f32 = this.peak_torque_nm;
        let _: hairpin_engine::tuning::Curve = this.torque_curve;
        let _: f32 = this.idle_rpm;
        let _: f32 = this.max_rpm;
        let _: f32 = this.inertia_kgm2;
        let _: f32 = this.braking_torque_nm;
    }
    fn can_be_built(this: Engine) -> Engine {
        Engine { peak_torque_nm: this.peak_torque_nm, ..Default::default() }
    }
    fn has_traits(
        this: Engine,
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

mod drive {
    use hairpin_engine::physics::Drive;
    fn can_be_matched(this: Drive) {
        match this {
            Drive::Front => {}
            Drive::Rear => {}
            Drive::All => {}
        }
    }
    const _: &[Drive] = Drive::ALL;
    const _: &[&str] = Drive::WORDS;
    fn word(this: Drive) -> &'static str {
        Drive::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Drive::kind()
    }
    fn has_traits(
        this: Drive,
    ) -> impl Clone
    + Copy
    + Eq
    + Ord
    + PartialEq
    + PartialOrd
    + Send
    + Sync
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug
    + std::hash::Hash
    + std::str::FromStr {
        this
    }
}

mod gearbox {
    use hairpin_engine::physics::Gearbox;
    fn has_fields(this: Gearbox) {
        let _: hairpin_engine::physics::Drive = this.drive;
        let _: f32 = this.front_torque_share;
        let _: u32 = this.gears;
        let _: f32 = this.first_ratio;
        let _: f32 = this.top_ratio;
        let _: f32 = this.reverse_ratio;
        let _: f32 = this.shift_up_share;
        let _: f32 = this.shift_time_s;
        let _: f32 = this.clutch_strength_nms;
        let _: f32 = this.limited_slip_ratio;
    }
    fn can_be_built(this: Gearbox) -> Gearbox {
        Gearbox { drive: this.drive, ..Default::default() }
    }
    fn ratio(this: &Gearbox, gear: u32) -> f32 {
        Gearbox::ratio(this, gear)
    }
    fn has_traits(
        this: Gearbox,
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

mod brakes {
    use hairpin_engine::physics::Brakes;
    fn has_fields(this: Brakes) {
        let _: f32 = this.torque_nm;
        let _: f32 = this.front_share;
        let _: f32 = this.anti_lock_share;
        let _: f32 = this.handbrake_torque_nm;
    }
    fn can_be_built(this: Brakes) -> Brakes {
        Brakes { torque_nm: this.torque_nm, ..Default::default() }
    }
    fn has_traits(
        this: Brakes,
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

mod steering {
    use hairpin_engine::physics::Steering;
    fn has_fields(this: Steering) {
        let _: hairpin_engine::tuning::Curve = this.angle_by_speed;
        let _: f32 = this.response_time_s;
    }
    fn can_be_built(this: Steering) -> Steering {
        Steering { angle_by_speed: this.angle_by_speed, ..Default::default() }
    }
    fn has_traits(
        this: Steering,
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

mod suspension {
    use hairpin_engine::physics::Suspension;
    fn has_fields(this: Suspension) {
        let _: f32 = this.frequency_hz;
        let _: f32 = this.damping_ratio;
        let _: f32 = this.travel_m;
        let _: f32 = this.front_anti_roll;
        let _: f32 = this.rear_anti_roll;
        let _: f32 = this.lean_share;
    }
    fn can_be_built(this: Suspension) -> Suspension {
        Suspension { frequency_hz: this.frequency_hz, ..Default::default() }
    }
    fn has_traits(
        this: Suspension,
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

mod tyres {
    use hairpin_engine::physics::Tyres;
    fn has_fields(this: Tyres) {
        let _: f32 = this.radius_m;
        let _: f32 = this.width_m;
        let _: f32 = this.inertia_kgm2;
        let _: f32 = this.front_grip;
        let _: f32 = this.rear_grip;
        let _: f32 = this.sliding_grip_share;
        let _: f32 = this.front_peak_slip_deg;
        let _: f32 = this.rear_peak_slip_deg;
        let _: f32 = this.peak_spin_share;
    }
    fn can_be_built(this: Tyres) -> Tyres {
        Tyres { radius_m: this.radius_m, ..Default::default() }
    }
    fn has_traits(
        this: Tyres,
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

mod aerodynamics {
    use hairpin_engine::physics::Aerodynamics;
    fn has_fields(this: Aerodynamics) {
        let _: f32 = this.drag_area_m2;
        let _: f32 = this.downforce_area_m2;
    }
    fn can_be_built(this: Aerodynamics) -> Aerodynamics {
        Aerodynamics { drag_area_m2: this.drag_area_m2, ..Default::default() }
    }
    fn drag(this: &Aerodynamics, speed: f32) -> f32 {
        Aerodynamics::drag(this, speed)
    }
    fn downforce(this: &Aerodynamics, speed: f32) -> f32 {
        Aerodynamics::downforce(this, speed)
    }
    fn has_traits(
        this: Aerodynamics,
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

mod vehicle_spec {
    use hairpin_engine::physics::VehicleSpec;
    fn has_fields(this: VehicleSpec) {
        let _: hairpin_engine::physics::Chassis = this.chassis;
        let _: hairpin_engine::physics::Engine = this.engine;
        let _: hairpin_engine::physics::Gearbox = this.gearbox;
        let _: hairpin_engine::physics::Brakes = this.brakes;
        let _: hairpin_engine::physics::Steering = this.steering;
        let _: hairpin_engine::physics::Suspension = this.suspension;
        let _: hairpin_engine::physics::Tyres = this.tyres;
        let _: hairpin_engine::physics::Aerodynamics = this.aerodynamics;
    }
    fn can_be_built(this: VehicleSpec) -> VehicleSpec {
        VehicleSpec { chassis: this.chassis, ..Default::default() }
    }
    fn wheel_centre(this: &VehicleSpec, wheel: usize) -> glam::Vec3 {
        VehicleSpec::wheel_centre(this, wheel)
    }
    fn hull(this: &VehicleSpec) -> Vec<glam::Vec3> {
        VehicleSpec::hull(this)
    }
    fn has_traits(
        this: VehicleSpec,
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
