//! Every public item of `hairpin::sim`.

mod ai_driver {
    use hairpin::sim::ai::Driver;
    fn has_fields(this: Driver) {
        let _: glam::Vec3 = this.target;
    }
    fn has_traits(this: Driver) -> impl Send + Sync {
        this
    }
}

mod ai_ray {
    use hairpin::sim::ai::Ray;
    fn has_fields(this: Ray) {
        let _: f32 = this.score;
    }
    fn is_blocked(this: &Ray) -> bool {
        Ray::is_blocked(this)
    }
    fn has_traits(this: Ray) -> impl Clone + Copy + Send + Sync + std::fmt::Debug {
        this
    }
}

mod ai_roll {
    use hairpin::sim::ai::Roll;
    fn has_traits(this: Roll) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod ai_rolls {
    use hairpin::sim::ai::Rolls;
    fn has_traits(this: Rolls) -> impl Send + Sync {
        this
    }
}

mod ai_air_brake_use {
    use hairpin::sim::ai::AirBrakeUse;
    fn can_be_matched(this: AirBrakeUse) {
        match this {
            AirBrakeUse::Skill => {}
            AirBrakeUse::Never => {}
            AirBrakeUse::Held => {}
        }
    }
    const _: &[AirBrakeUse] = AirBrakeUse::ALL;
    const _: &[&str] = AirBrakeUse::WORDS;
    fn word(this: AirBrakeUse) -> &'static str {
        AirBrakeUse::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        AirBrakeUse::kind()
    }
    fn has_traits(
        this: AirBrakeUse,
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

mod ai_driving {
    use hairpin::sim::ai::Driving;
    fn has_fields(this: Driving) {
        let _: f32 = this.min_turn_angle_deg;
        let _: f32 = this.min_air_brake_angle_deg;
        let _: f32 = this.look_ahead_s;
        let _: u32 = this.rays;
        let _: f32 = this.ray_fan_deg;
        let _: f32 = this.ray_reach_share;
        let _: f32 = this.clearance_weight;
        let _: f32 = this.edge_margin_m;
        let _: f32 = this.line_spread_share;
        let _: f32 = this.passing_room_m;
        let _: f32 = this.cornering_share;
        let _: f32 = this.braking_share;
        let _: f32 = this.patience_s;
        let _: f32 = this.skill_corner_speed_weight;
        let _: f32 = this.skill_line_accuracy_weight;
        let _: f32 = this.skill_reaction_weight_s;
        let _: f32 = this.autopilot_skill;
    }
    fn can_be_built(this: Driving) -> Driving {
        Driving { min_turn_angle_deg: this.min_turn_angle_deg, ..Default::default() }
    }
    fn has_traits(
        this: Driving,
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

mod ai_group {
    use hairpin::sim::ai::Group;
    fn can_be_matched(this: Group) {
        match this {
            Group::Front => {}
            Group::Middle => {}
            Group::Back => {}
        }
    }
    const _: &[Group] = Group::ALL;
    const _: &[&str] = Group::WORDS;
    fn word(this: Group) -> &'static str {
        Group::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Group::kind()
    }
    fn has_traits(
        this: Group,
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

mod ai_skill_curves {
    use hairpin::sim::ai::SkillCurves;
    fn has_fields(this: SkillCurves) {
        let _: Vec<f32> = this.front;
        let _: Vec<f32> = this.middle;
        let _: Vec<f32> = this.back;
    }
    fn can_be_built(this: SkillCurves) -> SkillCurves {
        SkillCurves { front: this.front, ..Default::default() }
    }
    fn of_mut<'s>(this: &'s mut SkillCurves, group: hairpin::sim::ai::Group) -> &'s mut Vec<f32> {
        SkillCurves::of_mut(this, group)
    }
    fn at(this: &SkillCurves, group: hairpin::sim::ai::Group, lap: u32, laps: u32) -> f32 {
        SkillCurves::at(this, group, lap, laps)
    }
    fn has_traits(
        this: SkillCurves,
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

mod ai_drivers {
    use hairpin::sim::ai::Drivers;
    fn rays(this: &Drivers, race: &hairpin::sim::race::Race, index: usize) -> Vec<hairpin::sim::ai::Ray> {
        Drivers::rays(this, race, index)
    }
    fn get<'s>(this: &'s Drivers, index: usize) -> &'s hairpin::sim::ai::Driver {
        Drivers::get(this, index)
    }
    fn has_traits(this: Drivers) -> impl Send + Sync {
        this
    }
}

mod crash_test_outcome {
    use hairpin::sim::crash_test::Outcome;
    fn has_fields(this: Outcome) {
        let _: u32 = this.launches;
        let _: u32 = this.escapes;
        let _: u32 = this.flew_over;
        let _: u32 = this.recovered;
    }
    fn can_be_built(this: Outcome) -> Outcome {
        Outcome { launches: this.launches, ..Default::default() }
    }
    fn has_traits(
        this: Outcome,
    ) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
        this
    }
}

mod crash_test_crash_test {
    use hairpin::sim::crash_test::CrashTest;
    fn new(setup: &hairpin::sim::Setup) -> CrashTest {
        CrashTest::new(setup)
    }
    fn remove_collider(this: &mut CrashTest, distance: f32, direction: glam::Vec3) {
        CrashTest::remove_collider(this, distance, direction)
    }
    fn run(this: &mut CrashTest, launches: u32, speed: f32) -> hairpin::sim::crash_test::Outcome {
        CrashTest::run(this, launches, speed)
    }
}

mod extras_pickup {
    use hairpin::sim::extras::Pickup;
    fn has_fields(this: Pickup) {
        let _: f32 = this.distance_m;
        let _: f32 = this.lateral_m;
        let _: u32 = this.from_lap;
    }
    fn can_be_built(this: Pickup) -> Pickup {
        Pickup { distance_m: this.distance_m, ..Default::default() }
    }
    fn has_traits(
        this: Pickup,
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

mod extras_tornadoes {
    use hairpin::sim::extras::Tornadoes;
    fn has_fields(this: Tornadoes) {
        let _: u32 = this.count;
        let _: f32 = this.radius_m;
        let _: f32 = this.wind_mps2;
        let _: f32 = this.lift_share;
        let _: f32 = this.speed_mps;
    }
    fn can_be_built(this: Tornadoes) -> Tornadoes {
        Tornadoes { count: this.count, ..Default::default() }
    }
    fn has_traits(
        this: Tornadoes,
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

mod extras_extras {
    use hairpin::sim::extras::Extras;
    fn has_fields(this: Extras) {
        let _: Vec<hairpin::sim::extras::Pickup> = this.pickups;
        let _: hairpin::sim::extras::Tornadoes = this.tornadoes;
    }
    fn can_be_built(this: Extras) -> Extras {
        Extras { pickups: this.pickups, ..Default::default() }
    }
    fn has_traits(
        this: Extras,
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

mod extras_whirl {
    use hairpin::sim::extras::Whirl;
    fn has_fields(this: Whirl) {
        let _: glam::Vec3 = this.position;
        let _: hairpin::sim::track::Place = this.place;
    }
    fn can_be_built(this: Whirl) -> Whirl {
        Whirl { position: this.position, place: this.place }
    }
    fn has_traits(this: Whirl) -> impl Clone + Copy + Send + Sync + std::fmt::Debug {
        this
    }
}

mod handling_air_brake {
    use hairpin::sim::handling::AirBrake;
    fn has_fields(this: AirBrake) {
        let _: f32 = this.side_force_mps2;
        let _: f32 = this.yaw_radps2;
        let _: f32 = this.slide_deg;
        let _: f32 = this.drag_per_s;
        let _: f32 = this.grip_share;
        let _: f32 = this.ramp_in_s;
        let _: f32 = this.ramp_out_s;
        let _: f32 = this.full_effect_speed_mps;
    }
    fn can_be_built(this: AirBrake) -> AirBrake {
        AirBrake { side_force_mps2: this.side_force_mps2, ..Default::default() }
    }
    fn has_traits(
        this: AirBrake,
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

mod handling_assists {
    use hairpin::sim::handling::Assists;
    fn has_fields(this: Assists) {
        let _: f32 = this.free_slide_deg;
        let _: f32 = this.stability_share;
        let _: f32 = this.counter_steer_share;
        let _: f32 = this.traction_control_share;
        let _: f32 = this.air_levelling_per_s;
    }
    fn can_be_built(this: Assists) -> Assists {
        Assists { free_slide_deg: this.free_slide_deg, ..Default::default() }
    }
    fn has_traits(
        this: Assists,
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

mod handling_ground {
    use hairpin::sim::handling::Ground;
    fn exists<'a>(_: Ground<'a>) {}
}

mod handling_handling {
    use hairpin::sim::handling::Handling;
    fn has_fields(this: Handling) {
        let _: f32 = this.air_brake;
    }
    fn has_traits(this: Handling) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
        this
    }
}

const _: f32 = hairpin::sim::measure::TURN_SPEED_MPS;

mod measure_test_pad {
    use hairpin::sim::measure::TestPad;
    fn has_fields(this: TestPad) {
        let _: hairpin_engine::physics::World = this.world;
        let _: hairpin::sim::handling::Handling = this.handling;
    }
    fn new(vehicle: &hairpin::sim::vehicle::Vehicle, speed: f32) -> TestPad {
        TestPad::new(vehicle, speed)
    }
    fn sloped(vehicle: &hairpin::sim::vehicle::Vehicle, speed: f32, up: glam::Vec3) -> TestPad {
        TestPad::sloped(vehicle, speed, up)
    }
    fn state(this: &TestPad) -> hairpin_engine::physics::VehicleState {
        TestPad::state(this)
    }
    fn place(this: &mut TestPad, motion: hairpin_engine::physics::Motion) {
        TestPad::place(this, motion)
    }
    fn centre_of_mass(this: &TestPad) -> glam::Vec3 {
        TestPad::centre_of_mass(this)
    }
    fn hold(
        this: &mut TestPad,
        controls: hairpin::sim::Controls,
        seconds: f32,
    ) -> Vec<hairpin_engine::physics::VehicleState> {
        TestPad::hold(this, controls, seconds)
    }
}

mod measure_turn {
    use hairpin::sim::measure::Turn;
    fn has_fields(this: Turn) {
        let _: f32 = this.radius;
        let _: f32 = this.slide;
    }
    fn can_be_built(this: Turn) -> Turn {
        Turn { radius: this.radius, slide: this.slide }
    }
    fn has_traits(this: Turn) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

fn turn(vehicle: &hairpin::sim::vehicle::Vehicle, steer: f32, air_brake: bool) -> Option<hairpin::sim::measure::Turn> {
    hairpin::sim::measure::turn(vehicle, steer, air_brake)
}

fn best_turn(vehicle: &hairpin::sim::vehicle::Vehicle, air_brake: bool) -> Option<hairpin::sim::measure::Turn> {
    hairpin::sim::measure::best_turn(vehicle, air_brake)
}

mod measure_figures {
    use hairpin::sim::measure::Figures;
    fn has_fields(this: Figures) {
        let _: Option<f32> = this.sprint;
        let _: Option<f32> = this.top_speed;
        let _: Option<f32> = this.braking;
        let _: Option<f32> = this.turn_radius;
    }
    fn of(vehicle: &hairpin::sim::vehicle::Vehicle) -> Figures {
        Figures::of(vehicle)
    }
    fn has_traits(this: Figures) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

fn solo(
    setup: &hairpin::sim::Setup,
    vehicle: std::sync::Arc<hairpin::sim::vehicle::Vehicle>,
    laps: u32,
) -> hairpin::sim::Setup {
    hairpin::sim::measure::solo(setup, vehicle, laps)
}

fn lap_time(setup: &hairpin::sim::Setup, vehicle: std::sync::Arc<hairpin::sim::vehicle::Vehicle>) -> Option<f32> {
    hairpin::sim::measure::lap_time(setup, vehicle)
}

mod race_car {
    use hairpin::sim::race::Car;
    fn has_fields(this: Car) {
        let _: u32 = this.id;
        let _: hairpin::sim::Entrant = this.entrant;
        let _: hairpin_engine::physics::VehicleState = this.state;
        let _: hairpin_engine::physics::VehicleState = this.previous;
        let _: hairpin::sim::Controls = this.controls;
        let _: hairpin::sim::handling::Handling = this.handling;
        let _: hairpin::sim::track::Place = this.place;
        let _: hairpin::sim::race::Progress = this.progress;
        let _: usize = this.position;
        let _: hairpin::sim::race::Tally = this.tally;
        let _: Option<(u64, hairpin::sim::race::ResetCause)> = this.last_reset;
    }
    fn speed(this: &Car) -> f32 {
        Car::speed(this)
    }
    fn pose(this: &Car, blend: f32) -> hairpin_engine::physics::Pose {
        Car::pose(this, blend)
    }
    fn is_going_the_wrong_way(this: &Car) -> bool {
        Car::is_going_the_wrong_way(this)
    }
    fn is_off_course(this: &Car) -> bool {
        Car::is_off_course(this)
    }
    fn has_traits(this: Car) -> impl Send + Sync {
        this
    }
}

mod race_tally {
    use hairpin::sim::race::Tally;
    fn has_fields(this: Tally) {
        let _: u32 = this.wall_hits;
        let _: u32 = this.respawns;
    }
    fn has_traits(this: Tally) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
        this
    }
}

mod race_loose_prop {
    use hairpin::sim::race::LooseProp;
    fn has_fields(this: LooseProp) {
        let _: hairpin_engine::physics::Pose = this.pose;
    }
    fn has_traits(this: LooseProp) -> impl Send + Sync {
        this
    }
}

mod race_event {
    use hairpin::sim::race::Event;
    fn can_be_matched(this: Event) {
        match this {
            Event::Countdown(part_0) => {
                let _: u32 = part_0;
            }
            Event::Lap { car, time, is_best } => {
                let _: usize = car;
                let _: f32 = time;
                let _: bool = is_best;
            }
            Event::Finished { car } => {
                let _: usize = car;
            }
            Event::Impact { car, with, position, speed } => {
                let _: usize = car;
                let _: hairpin_engine::physics::Layer = with;
                let _: glam::Vec3 = position;
                let _: f32 = speed;
            }
            Event::WallHit { car, position } => {
                let _: usize = car;
                let _: glam::Vec3 = position;
            }
            Event::Pickup { car } => {
                let _: usize = car;
            }
            Event::Reset { car, cause, from } => {
                let _: usize = car;
                let _: hairpin::sim::race::ResetCause = cause;
                let _: hairpin_engine::physics::Pose = from;
            }
            _ => {}
        }
    }
    fn has_traits(this: Event) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod race_reset_cause {
    use hairpin::sim::race::ResetCause;
    fn can_be_matched(this: ResetCause) {
        match this {
            ResetCause::Asked => {}
            ResetCause::Flipped => {}
            ResetCause::Stuck => {}
            ResetCause::Fell => {}
            ResetCause::OffCourse => {}
            ResetCause::Shortcut => {}
            ResetCause::Edited => {}
            _ => {}
        }
    }
    fn has_traits(this: ResetCause) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod race_progress {
    use hairpin::sim::race::Progress;
    fn laps(this: &Progress) -> f64 {
        Progress::laps(this)
    }
    fn laps_done(this: &Progress) -> u32 {
        Progress::laps_done(this)
    }
    fn lap_times(this: &Progress, laps: u32) -> impl Iterator<Item = f32> {
        Progress::lap_times(this, laps)
    }
    fn has_traits(this: Progress) -> impl Clone + Send + Sync + std::fmt::Debug {
        this
    }
}

mod race_recovery {
    use hairpin::sim::race::Recovery;
    fn has_fields(this: Recovery) {
        let _: f32 = this.flipped_s;
        let _: f32 = this.stuck_s;
        let _: f32 = this.off_course_s;
        let _: f32 = this.shortcut_m;
        let _: f32 = this.rolling_start_mps;
        let _: f32 = this.run_up_m;
    }
    fn can_be_built(this: Recovery) -> Recovery {
        Recovery { flipped_s: this.flipped_s, ..Default::default() }
    }
    fn has_traits(
        this: Recovery,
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

mod race_race {
    use hairpin::sim::race::Race;
    fn teleport(this: &mut Race, index: usize, motion: hairpin_engine::physics::Motion) {
        Race::teleport(this, index, motion)
    }
    fn relocate(this: &mut Race, index: usize, position: glam::Vec3, speed: f32) {
        Race::relocate(this, index, position, speed)
    }
    fn pickups<'s>(this: &'s Race) -> impl Iterator<Item = (u32, &'s hairpin::sim::extras::Pickup)> {
        Race::pickups(this)
    }
    fn whirls<'s>(this: &'s Race) -> &'s [hairpin::sim::extras::Whirl] {
        Race::whirls(this)
    }
    fn step(this: &mut Race, controls: &[hairpin::sim::Controls]) {
        Race::step(this, controls)
    }
    fn setup<'s>(this: &'s Race) -> &'s hairpin::sim::Setup {
        Race::setup(this)
    }
    fn world<'s>(this: &'s Race) -> &'s hairpin_engine::physics::World {
        Race::world(this)
    }
    fn cars<'s>(this: &'s Race) -> &'s [hairpin::sim::race::Car] {
        Race::cars(this)
    }
    fn props<'s>(this: &'s Race) -> &'s [hairpin::sim::race::LooseProp] {
        Race::props(this)
    }
    fn standings<'s>(this: &'s Race) -> &'s [usize] {
        Race::standings(this)
    }
    fn events<'s>(this: &'s Race) -> &'s [hairpin::sim::race::Event] {
        Race::events(this)
    }
    fn tick(this: &Race) -> u64 {
        Race::tick(this)
    }
    fn time(this: &Race) -> f64 {
        Race::time(this)
    }
    fn has_started(this: &Race) -> bool {
        Race::has_started(this)
    }
    fn finish_time(this: &Race, car: usize) -> Option<f64> {
        Race::finish_time(this, car)
    }
    fn is_over(this: &Race) -> bool {
        Race::is_over(this)
    }
    fn state_hash(this: &Race) -> u64 {
        Race::state_hash(this)
    }
}

const _: u32 = hairpin::sim::settings::MAX_LAPS;

const _: usize = hairpin::sim::settings::MAX_CARS;

const _: usize = hairpin::sim::settings::MAX_PLAYERS;

mod settings_race_settings {
    use hairpin::sim::settings::RaceSettings;
    fn has_fields(this: RaceSettings) {
        let _: String = this.track;
        let _: u32 = this.laps;
    }
    fn can_be_built(this: RaceSettings) -> RaceSettings {
        RaceSettings { track: this.track, ..Default::default() }
    }
    fn has_traits(
        this: RaceSettings,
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

mod settings_player {
    use hairpin::sim::settings::Player;
    fn has_fields(this: Player) {
        let _: String = this.vehicle;
    }
    fn can_be_built(this: Player) -> Player {
        Player { vehicle: this.vehicle, ..Default::default() }
    }
    fn has_traits(
        this: Player,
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

mod settings_rival {
    use hairpin::sim::settings::Rival;
    fn has_fields(this: Rival) {
        let _: String = this.name;
        let _: String = this.vehicle;
        let _: hairpin::sim::ai::Group = this.group;
    }
    fn can_be_built(this: Rival) -> Rival {
        Rival { name: this.name, ..Default::default() }
    }
    fn has_traits(
        this: Rival,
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

mod settings_settings {
    use hairpin::sim::settings::Settings;
    fn has_fields(this: Settings) {
        let _: hairpin::sim::settings::RaceSettings = this.race;
        let _: Vec<hairpin::sim::settings::Player> = this.players;
        let _: Vec<hairpin::sim::settings::Rival> = this.ai;
        let _: hairpin::sim::ai::SkillCurves = this.skill;
        let _: hairpin::sim::ai::Driving = this.ai_driving;
        let _: hairpin_engine::camera::FollowSettings = this.camera;
        let _: hairpin::sim::surfaces::Surfaces = this.surfaces;
        let _: hairpin::sim::surfaces::Walls = this.walls;
        let _: hairpin::sim::race::Recovery = this.recovery;
    }
    fn can_be_built(this: Settings) -> Settings {
        Settings { race: this.race, ..Default::default() }
    }
    fn has_traits(
        this: Settings,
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

mod surfaces_surface {
    use hairpin::sim::surfaces::Surface;
    fn can_be_matched(this: Surface) {
        match this {
            Surface::Tarmac => {}
            Surface::Dirt => {}
            Surface::Grass => {}
            Surface::Sand => {}
            Surface::Ice => {}
            Surface::Kerb => {}
            Surface::Oil => {}
            Surface::Water => {}
        }
    }
    const _: &[Surface] = Surface::ALL;
    const _: &[&str] = Surface::WORDS;
    fn word(this: Surface) -> &'static str {
        Surface::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Surface::kind()
    }
    fn has_traits(
        this: Surface,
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

mod surfaces_wall {
    use hairpin::sim::surfaces::Wall;
    fn can_be_matched(this: Wall) {
        match this {
            Wall::Solid => {}
            Wall::Tyres => {}
            Wall::None => {}
        }
    }
    const _: &[Wall] = Wall::ALL;
    const _: &[&str] = Wall::WORDS;
    fn word(this: Wall) -> &'static str {
        Wall::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Wall::kind()
    }
    fn has_traits(
        this: Wall,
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

mod surfaces_footing {
    use hairpin::sim::surfaces::Footing;
    fn has_fields(this: Footing) {
        let _: f32 = this.grip;
        let _: f32 = this.drag_per_s;
    }
    fn can_be_built(this: Footing) -> Footing {
        Footing { grip: this.grip, ..Default::default() }
    }
    fn has_traits(
        this: Footing,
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

mod surfaces_surfaces {
    use hairpin::sim::surfaces::Surfaces;
    fn has_fields(this: Surfaces) {
        let _: hairpin::sim::surfaces::Footing = this.tarmac;
        let _: hairpin::sim::surfaces::Footing = this.dirt;
        let _: hairpin::sim::surfaces::Footing = this.grass;
        let _: hairpin::sim::surfaces::Footing = this.sand;
        let _: hairpin::sim::surfaces::Footing = this.ice;
        let _: hairpin::sim::surfaces::Footing = this.kerb;
        let _: hairpin::sim::surfaces::Footing = this.oil;
        let _: hairpin::sim::surfaces::Footing = this.water;
    }
    fn can_be_built(this: Surfaces) -> Surfaces {
        Surfaces { tarmac: this.tarmac, ..Default::default() }
    }
    fn has_traits(
        this: Surfaces,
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

mod surfaces_wall_feel {
    use hairpin::sim::surfaces::WallFeel;
    fn has_fields(this: WallFeel) {
        let _: f32 = this.scrub_share;
        let _: f32 = this.scrape_per_s;
        let _: f32 = this.bounce_share;
    }
    fn can_be_built(this: WallFeel) -> WallFeel {
        WallFeel { scrub_share: this.scrub_share, ..Default::default() }
    }
    fn has_traits(
        this: WallFeel,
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

mod surfaces_walls {
    use hairpin::sim::surfaces::Walls;
    fn has_fields(this: Walls) {
        let _: hairpin::sim::surfaces::WallFeel = this.solid;
        let _: hairpin::sim::surfaces::WallFeel = this.tyres;
    }
    fn can_be_built(this: Walls) -> Walls {
        Walls { solid: this.solid, ..Default::default() }
    }
    fn has_traits(
        this: Walls,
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

mod telemetry_channel {
    use hairpin::sim::telemetry::Channel;
    fn can_be_matched(this: Channel) {
        match this {
            Channel::Time => {}
            Channel::Lap => {}
            Channel::Distance => {}
            Channel::X => {}
            Channel::Y => {}
            Channel::Z => {}
            Channel::Lateral => {}
            Channel::Speed => {}
            Channel::Steer => {}
            Channel::Throttle => {}
            Channel::Brake => {}
            Channel::Handbrake => {}
            Channel::AirBrake => {}
            Channel::Rpm => {}
            Channel::Gear => {}
            Channel::Slide => {}
            Channel::SlipFrontLeft => {}
            Channel::SlipFrontRight => {}
            Channel::SlipRearLeft => {}
            Channel::SlipRearRight => {}
            Channel::SpinFrontLeft => {}
            Channel::SpinFrontRight => {}
            Channel::SpinRearLeft => {}
            Channel::SpinRearRight => {}
            Channel::LoadFrontLeft => {}
            Channel::LoadFrontRight => {}
            Channel::LoadRearLeft => {}
            Channel::LoadRearRight => {}
            Channel::TravelFrontLeft => {}
            Channel::TravelFrontRight => {}
            Channel::TravelRearLeft => {}
            Channel::TravelRearRight => {}
        }
    }
    fn has_traits(this: Channel) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod telemetry_sample {
    use hairpin::sim::telemetry::Sample;
    fn of(race: &hairpin::sim::race::Race, car: &hairpin::sim::race::Car) -> Sample {
        Sample::of(race, car)
    }
    fn is_due(race: &hairpin::sim::race::Race) -> bool {
        Sample::is_due(race)
    }
    fn has_traits(
        this: Sample,
    ) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug + std::ops::Index<hairpin::sim::telemetry::Channel>
    {
        this
    }
}

mod telemetry_trace_writer {
    use hairpin::sim::telemetry::TraceWriter;
    fn new<W: std::io::Write>(output: W) -> std::io::Result<TraceWriter<W>> {
        TraceWriter::new(output)
    }
    fn write<W: std::io::Write>(
        this: &mut TraceWriter<W>,
        name: &str,
        sample: &hairpin::sim::telemetry::Sample,
    ) -> std::io::Result<()> {
        TraceWriter::write(this, name, sample)
    }
    fn finish<W: std::io::Write>(this: TraceWriter<W>) -> std::io::Result<()> {
        TraceWriter::finish(this)
    }
}

mod track_place {
    use hairpin::sim::track::Place;
    fn has_fields(this: Place) {
        let _: usize = this.station;
        let _: f32 = this.distance;
        let _: f32 = this.lateral;
        let _: f32 = this.height;
        let _: f32 = this.outside;
    }
    fn can_be_built(this: Place) -> Place {
        Place { station: this.station, ..Default::default() }
    }
    fn has_traits(this: Place) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod track_track_problem {
    use hairpin::sim::track::TrackProblem;
    fn has_fields(this: TrackProblem) {
        let _: String = this.message;
    }
    fn has_traits(this: TrackProblem) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod track_solid {
    use hairpin::sim::track::Solid;
    fn has_fields(this: Solid) {
        let _: Vec<glam::Vec3> = this.corners;
        let _: Vec<[u32; 3]> = this.triangles;
    }
    fn has_traits(this: Solid) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod track_terrain {
    use hairpin::sim::track::Terrain;
    fn height(this: &Terrain, map: glam::Vec2) -> f32 {
        Terrain::height(this, map)
    }
    fn has_traits(this: Terrain) -> impl Send + Sync {
        this
    }
}

mod track_tile {
    use hairpin::sim::track::Tile;
    fn has_traits(this: Tile) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod track_waypoint {
    use hairpin::sim::track::Waypoint;
    fn has_fields(this: Waypoint) {
        let _: [glam::Vec3; 2] = this.ends;
        let _: Option<usize> = this.placed;
    }
    fn middle(this: &Waypoint) -> glam::Vec3 {
        Waypoint::middle(this)
    }
    fn direction(this: &Waypoint) -> glam::Vec3 {
        Waypoint::direction(this)
    }
    fn has_traits(this: Waypoint) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

const _: f32 = hairpin::sim::track::OPEN_RANGE_M;

mod track_station {
    use hairpin::sim::track::Station;
    fn has_fields(this: Station) {
        let _: glam::Vec3 = this.centre;
        let _: glam::Vec2 = this.heading;
        let _: f32 = this.curvature;
        let _: [f32; 2] = this.half_width;
        let _: f32 = this.lift;
        let _: bool = this.is_bridge;
        let _: usize = this.section;
    }
    fn point(this: &Station, lateral: f32) -> glam::Vec3 {
        Station::point(this, lateral)
    }
    fn edge(this: &Station, side: usize) -> glam::Vec3 {
        Station::edge(this, side)
    }
    fn pose(this: &Station, lateral: f32) -> hairpin_engine::physics::Pose {
        Station::pose(this, lateral)
    }
    fn has_traits(this: Station) -> impl Clone + Copy + Default + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod track_jump {
    use hairpin::sim::track::Jump;
    fn has_traits(this: Jump) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod track_track {
    use hairpin::sim::track::Track;
    fn has_fields(this: Track) {
        let _: hairpin::sim::track::Layout = this.layout;
        let _: Vec<hairpin::sim::track::Station> = this.stations;
        let _: f32 = this.length;
        let _: f32 = this.start;
        let _: Vec<hairpin::sim::track::Waypoint> = this.waypoints;
        let _: Vec<hairpin::sim::track::Place> = this.hazards;
    }
    fn locate(this: &Track, position: glam::Vec3) -> hairpin::sim::track::Place {
        Track::locate(this, position)
    }
    fn problems(this: &Track) -> Vec<hairpin::sim::track::TrackProblem> {
        Track::problems(this)
    }
    fn solids(this: &Track, section: usize) -> [hairpin::sim::track::Solid; 3] {
        Track::solids(this, section)
    }
    fn new(layout: hairpin::sim::track::Layout) -> Result<Track, String> {
        Track::new(layout)
    }
    fn built_sections(this: &Track) -> std::ops::Range<usize> {
        Track::built_sections(this)
    }
    fn built_length(this: &Track) -> f32 {
        Track::built_length(this)
    }
    fn extent(this: &Track) -> (glam::Vec2, glam::Vec2) {
        Track::extent(this)
    }
    fn at(this: &Track, distance: f32) -> hairpin::sim::track::Station {
        Track::at(this, distance)
    }
    fn terrain<'s>(this: &'s Track) -> &'s hairpin::sim::track::Terrain {
        Track::terrain(this)
    }
    fn stations_near<'s>(
        this: &'s Track,
        position: glam::Vec2,
        radius: f32,
    ) -> impl Iterator<Item = &'s hairpin::sim::track::Station> {
        Track::stations_near(this, position, radius)
    }
    fn has_traits(this: Track) -> impl Send + Sync {
        this
    }
}

mod track_theme {
    use hairpin::sim::track::Theme;
    fn can_be_matched(this: Theme) {
        match this {
            Theme::Coast => {}
            Theme::Mountains => {}
            Theme::City => {}
            Theme::Desert => {}
        }
    }
    const _: &[Theme] = Theme::ALL;
    const _: &[&str] = Theme::WORDS;
    fn word(this: Theme) -> &'static str {
        Theme::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Theme::kind()
    }
    fn has_traits(
        this: Theme,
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

mod track_prop_kind {
    use hairpin::sim::track::PropKind;
    fn can_be_matched(this: PropKind) {
        match this {
            PropKind::Cone => {}
            PropKind::Crate => {}
        }
    }
    const _: &[PropKind] = PropKind::ALL;
    const _: &[&str] = PropKind::WORDS;
    fn word(this: PropKind) -> &'static str {
        PropKind::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        PropKind::kind()
    }
    fn has_traits(
        this: PropKind,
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

mod track_point {
    use hairpin::sim::track::Point;
    fn has_fields(this: Point) {
        let _: f32 = this.x_m;
        let _: f32 = this.y_m;
        let _: f32 = this.z_m;
        let _: f32 = this.left_m;
        let _: f32 = this.right_m;
        let _: f32 = this.bank_deg;
        let _: hairpin::sim::surfaces::Surface = this.surface;
        let _: f32 = this.left_run_off_m;
        let _: f32 = this.right_run_off_m;
        let _: hairpin::sim::surfaces::Surface = this.run_off;
        let _: hairpin::sim::surfaces::Wall = this.left_wall;
        let _: hairpin::sim::surfaces::Wall = this.right_wall;
        let _: bool = this.kerbs;
        let _: f32 = this.jump_height_m;
        let _: f32 = this.jump_gap_m;
    }
    fn can_be_built(this: Point) -> Point {
        Point { x_m: this.x_m, ..Default::default() }
    }
    fn at(position: glam::Vec3) -> Point {
        Point::at(position)
    }
    fn position(this: &Point) -> glam::Vec3 {
        Point::position(this)
    }
    fn move_to(this: &mut Point, position: glam::Vec3) {
        Point::move_to(this, position)
    }
    fn has_traits(
        this: Point,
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

mod track_grid {
    use hairpin::sim::track::Grid;
    fn has_fields(this: Grid) {
        let _: f32 = this.start_at_point;
        let _: u32 = this.columns;
        let _: f32 = this.row_spacing_m;
        let _: f32 = this.setback_m;
    }
    fn can_be_built(this: Grid) -> Grid {
        Grid { start_at_point: this.start_at_point, ..Default::default() }
    }
    fn has_traits(
        this: Grid,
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

mod track_placed_waypoint {
    use hairpin::sim::track::PlacedWaypoint;
    fn has_fields(this: PlacedWaypoint) {
        let _: f32 = this.left_x_m;
        let _: f32 = this.left_z_m;
        let _: f32 = this.right_x_m;
        let _: f32 = this.right_z_m;
        let _: f32 = this.y_m;
    }
    fn can_be_built(this: PlacedWaypoint) -> PlacedWaypoint {
        PlacedWaypoint { left_x_m: this.left_x_m, ..Default::default() }
    }
    fn between(argument_0: [glam::Vec3; 2]) -> PlacedWaypoint {
        PlacedWaypoint::between(argument_0)
    }
    fn ends(this: &PlacedWaypoint) -> [glam::Vec3; 2] {
        PlacedWaypoint::ends(this)
    }
    fn has_traits(
        this: PlacedWaypoint,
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

mod track_spot {
    use hairpin::sim::track::Spot;
    fn has_fields(this: Spot) {
        let _: f32 = this.x_m;
        let _: f32 = this.y_m;
        let _: f32 = this.z_m;
    }
    fn can_be_built(this: Spot) -> Spot {
        Spot { x_m: this.x_m, ..Default::default() }
    }
    fn at(position: glam::Vec3) -> Spot {
        Spot::at(position)
    }
    fn position(this: &Spot) -> glam::Vec3 {
        Spot::position(this)
    }
    fn move_to(this: &mut Spot, position: glam::Vec3) {
        Spot::move_to(this, position)
    }
    fn has_traits(
        this: Spot,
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

mod track_waypoints {
    use hairpin::sim::track::Waypoints;
    fn has_fields(this: Waypoints) {
        let _: bool = this.propose;
        let _: f32 = this.spacing_m;
        let _: Vec<hairpin::sim::track::PlacedWaypoint> = this.placed;
        let _: Vec<hairpin::sim::track::Spot> = this.removed;
    }
    fn can_be_built(this: Waypoints) -> Waypoints {
        Waypoints { propose: this.propose, ..Default::default() }
    }
    fn has_traits(
        this: Waypoints,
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

mod track_prop {
    use hairpin::sim::track::Prop;
    fn has_fields(this: Prop) {
        let _: hairpin::sim::track::PropKind = this.kind;
        let _: f32 = this.x_m;
        let _: f32 = this.z_m;
        let _: f32 = this.y_m;
        let _: f32 = this.heading_deg;
        let _: f32 = this.mass_scale;
    }
    fn can_be_built(this: Prop) -> Prop {
        Prop { kind: this.kind, ..Default::default() }
    }
    fn at(position: glam::Vec3) -> Prop {
        Prop::at(position)
    }
    fn position(this: &Prop) -> glam::Vec3 {
        Prop::position(this)
    }
    fn move_to(this: &mut Prop, position: glam::Vec3) {
        Prop::move_to(this, position)
    }
    fn has_traits(
        this: Prop,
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

mod track_hazard {
    use hairpin::sim::track::Hazard;
    fn has_fields(this: Hazard) {
        let _: hairpin::sim::surfaces::Surface = this.kind;
        let _: f32 = this.x_m;
        let _: f32 = this.z_m;
        let _: f32 = this.y_m;
        let _: f32 = this.radius_m;
    }
    fn can_be_built(this: Hazard) -> Hazard {
        Hazard { kind: this.kind, ..Default::default() }
    }
    fn at(position: glam::Vec3) -> Hazard {
        Hazard::at(position)
    }
    fn position(this: &Hazard) -> glam::Vec3 {
        Hazard::position(this)
    }
    fn move_to(this: &mut Hazard, position: glam::Vec3) {
        Hazard::move_to(this, position)
    }
    fn has_traits(
        this: Hazard,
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

mod track_layout {
    use hairpin::sim::track::Layout;
    fn has_fields(this: Layout) {
        let _: String = this.description;
        let _: hairpin::sim::track::Theme = this.theme;
        let _: hairpin::sim::track::Grid = this.grid;
        let _: Vec<hairpin::sim::track::Point> = this.points;
        let _: hairpin::sim::track::Waypoints = this.waypoints;
        let _: Vec<hairpin::sim::track::Prop> = this.props;
        let _: Vec<hairpin::sim::track::Hazard> = this.hazards;
    }
    fn can_be_built(this: Layout) -> Layout {
        Layout { description: this.description, ..Default::default() }
    }
    fn has_traits(
        this: Layout,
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

fn tidy(metres: f32) -> f32 {
    hairpin::sim::track::tidy(metres)
}

mod vehicle_class {
    use hairpin::sim::vehicle::Class;
    fn can_be_matched(this: Class) {
        match this {
            Class::Club => {}
            Class::Pro => {}
        }
    }
    const _: &[Class] = Class::ALL;
    const _: &[&str] = Class::WORDS;
    fn word(this: Class) -> &'static str {
        Class::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Class::kind()
    }
    fn has_traits(
        this: Class,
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

mod vehicle_body_style {
    use hairpin::sim::vehicle::BodyStyle;
    fn can_be_matched(this: BodyStyle) {
        match this {
            BodyStyle::Coupe => {}
            BodyStyle::Hatch => {}
            BodyStyle::Muscle => {}
            BodyStyle::Prototype => {}
            BodyStyle::Truck => {}
        }
    }
    const _: &[BodyStyle] = BodyStyle::ALL;
    const _: &[&str] = BodyStyle::WORDS;
    fn word(this: BodyStyle) -> &'static str {
        BodyStyle::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        BodyStyle::kind()
    }
    fn has_traits(
        this: BodyStyle,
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

mod vehicle_livery {
    use hairpin::sim::vehicle::Livery;
    fn can_be_matched(this: Livery) {
        match this {
            Livery::Plain => {}
            Livery::Stripe => {}
            Livery::Flanks => {}
            Livery::Split => {}
        }
    }
    const _: &[Livery] = Livery::ALL;
    const _: &[&str] = Livery::WORDS;
    fn word(this: Livery) -> &'static str {
        Livery::word(this)
    }
    fn kind() -> hairpin_engine::tuning::Kind {
        Livery::kind()
    }
    fn has_traits(
        this: Livery,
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

mod vehicle_looks {
    use hairpin::sim::vehicle::Looks;
    fn has_fields(this: Looks) {
        let _: hairpin::sim::vehicle::BodyStyle = this.style;
        let _: hairpin_engine::tuning::Colour = this.colour;
        let _: hairpin_engine::tuning::Colour = this.second_colour;
        let _: hairpin::sim::vehicle::Livery = this.livery;
        let _: bool = this.wing;
        let _: String = this.model;
    }
    fn can_be_built(this: Looks) -> Looks {
        Looks { style: this.style, ..Default::default() }
    }
    fn has_traits(
        this: Looks,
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

mod vehicle_vehicle {
    use hairpin::sim::vehicle::Vehicle;
    fn has_fields(this: Vehicle) {
        let _: String = this.description;
        let _: hairpin::sim::vehicle::Class = this.class;
        let _: hairpin_engine::physics::Chassis = this.chassis;
        let _: hairpin_engine::physics::Engine = this.engine;
        let _: hairpin_engine::physics::Gearbox = this.gearbox;
        let _: hairpin_engine::physics::Brakes = this.brakes;
        let _: hairpin_engine::physics::Steering = this.steering;
        let _: hairpin_engine::physics::Suspension = this.suspension;
        let _: hairpin_engine::physics::Tyres = this.tyres;
        let _: hairpin_engine::physics::Aerodynamics = this.aerodynamics;
        let _: hairpin::sim::handling::AirBrake = this.air_brake;
        let _: hairpin::sim::handling::Assists = this.assists;
        let _: hairpin::sim::vehicle::Looks = this.looks;
    }
    fn can_be_built(this: Vehicle) -> Vehicle {
        Vehicle { description: this.description, ..Default::default() }
    }
    fn spec(this: &Vehicle) -> hairpin_engine::physics::VehicleSpec {
        Vehicle::spec(this)
    }
    fn has_traits(
        this: Vehicle,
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

mod controls {
    use hairpin::sim::Controls;
    fn has_fields(this: Controls) {
        let _: f32 = this.steer;
        let _: f32 = this.throttle;
        let _: f32 = this.brake;
        let _: bool = this.handbrake;
        let _: bool = this.air_brake;
        let _: bool = this.reset;
    }
    fn can_be_built(this: Controls) -> Controls {
        Controls {
            steer: this.steer,
            throttle: this.throttle,
            brake: this.brake,
            handbrake: this.handbrake,
            air_brake: this.air_brake,
            reset: this.reset,
        }
    }
    fn has_traits(
        this: Controls,
    ) -> impl Clone
    + Copy
    + Default
    + PartialEq
    + Send
    + Sync
    + serde::Serialize
    + serde::de::DeserializeOwned
    + std::fmt::Debug {
        this
    }
}

mod car_report {
    use hairpin::sim::CarReport;
    fn has_fields(this: CarReport) {
        let _: String = this.vehicle;
        let _: f32 = this.mass_kg;
        let _: usize = this.position;
        let _: bool = this.finished;
        let _: Vec<f32> = this.lap_times_s;
        let _: u32 = this.wall_hits;
        let _: u32 = this.respawns;
        let _: u32 = this.air_brake_chances;
        let _: u32 = this.air_brake_uses;
    }
    fn has_traits(this: CarReport) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
        this
    }
}

mod report {
    use hairpin::sim::Report;
    fn has_fields(this: Report) {
        let _: String = this.track;
        let _: u32 = this.laps;
        let _: f64 = this.sim_seconds;
        let _: String = this.state_hash;
        let _: Vec<hairpin::sim::CarReport> = this.cars;
    }
    fn has_traits(
        this: Report,
    ) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
        this
    }
}

fn lap_clock(seconds: f32) -> String {
    hairpin::sim::lap_clock(seconds)
}

mod session {
    use hairpin::sim::Session;
    fn has_fields(this: Session) {
        let _: hairpin::sim::race::Race = this.race;
        let _: hairpin::sim::ai::Drivers = this.drivers;
    }
    fn new(setup: hairpin::sim::Setup) -> Session {
        Session::new(setup)
    }
    fn step(this: &mut Session, seats: &[hairpin::sim::Controls]) {
        Session::step(this, seats)
    }
    fn apply(this: &mut Session, setup: hairpin::sim::Setup) {
        Session::apply(this, setup)
    }
    fn is_done(this: &Session) -> bool {
        Session::is_done(this)
    }
    fn run(this: &mut Session, watch: impl FnMut(&Session)) -> hairpin::sim::Report {
        Session::run(this, watch)
    }
    fn report(this: &Session) -> hairpin::sim::Report {
        Session::report(this)
    }
}

mod settings {
    use hairpin::sim::Settings;
    fn has_fields(this: Settings) {
        let _: hairpin::sim::settings::RaceSettings = this.race;
        let _: Vec<hairpin::sim::settings::Player> = this.players;
        let _: Vec<hairpin::sim::settings::Rival> = this.ai;
        let _: hairpin::sim::ai::SkillCurves = this.skill;
        let _: hairpin::sim::ai::Driving = this.ai_driving;
        let _: hairpin_engine::camera::FollowSettings = this.camera;
        let _: hairpin::sim::surfaces::Surfaces = this.surfaces;
        let _: hairpin::sim::surfaces::Walls = this.walls;
        let _: hairpin::sim::race::Recovery = this.recovery;
    }
    fn can_be_built(this: Settings) -> Settings {
        Settings { race: this.race, ..Default::default() }
    }
    fn has_traits(
        this: Settings,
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

mod entrant {
    use hairpin::sim::Entrant;
    fn has_fields(this: Entrant) {
        let _: String = this.name;
        let _: String = this.vehicle_id;
        let _: std::sync::Arc<hairpin::sim::vehicle::Vehicle> = this.vehicle;
        let _: hairpin::sim::Role = this.role;
        let _: Option<f32> = this.skill;
        let _: hairpin::sim::ai::AirBrakeUse = this.air_brake;
    }
    fn can_be_built(this: Entrant) -> Entrant {
        Entrant { name: this.name, ..this }
    }
    fn has_traits(this: Entrant) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod role {
    use hairpin::sim::Role;
    fn can_be_matched(this: Role) {
        match this {
            Role::Player(part_0) => {
                let _: usize = part_0;
            }
            Role::Ai(part_0) => {
                let _: hairpin::sim::ai::Group = part_0;
            }
        }
    }
    fn word(this: Role) -> &'static str {
        Role::word(this)
    }
    fn has_traits(this: Role) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug {
        this
    }
}

mod setup {
    use hairpin::sim::Setup;
    fn has_fields(this: Setup) {
        let _: String = this.track_id;
        let _: std::sync::Arc<hairpin::sim::track::Track> = this.track;
        let _: u32 = this.laps;
        let _: Vec<hairpin::sim::Entrant> = this.roster;
        let _: std::sync::Arc<hairpin::sim::settings::Settings> = this.settings;
        let _: std::sync::Arc<hairpin::sim::extras::Extras> = this.extras;
        let _: u64 = this.seed;
    }
    fn can_be_built(this: Setup) -> Setup {
        Setup { track_id: this.track_id, ..this }
    }
    fn has_traits(this: Setup) -> impl Clone + Send + Sync {
        this
    }
}

mod vehicle {
    use hairpin::sim::Vehicle;
    fn has_fields(this: Vehicle) {
        let _: String = this.description;
        let _: hairpin::sim::vehicle::Class = this.class;
        let _: hairpin_engine::physics::Chassis = this.chassis;
        let _: hairpin_engine::physics::Engine = this.engine;
        let _: hairpin_engine::physics::Gearbox = this.gearbox;
        let _: hairpin_engine::physics::Brakes = this.brakes;
        let _: hairpin_engine::physics::Steering = this.steering;
        let _: hairpin_engine::physics::Suspension = this.suspension;
        let _: hairpin_engine::physics::Tyres = this.tyres;
        let _: hairpin_engine::physics::Aerodynamics = this.aerodynamics;
        let _: hairpin::sim::handling::AirBrake = this.air_brake;
        let _: hairpin::sim::handling::Assists = this.assists;
        let _: hairpin::sim::vehicle::Looks = this.looks;
    }
    fn can_be_built(this: Vehicle) -> Vehicle {
        Vehicle { description: this.description, ..Default::default() }
    }
    fn spec(this: &hairpin::sim::vehicle::Vehicle) -> hairpin_engine::physics::VehicleSpec {
        Vehicle::spec(this)
    }
    fn has_traits(
        this: Vehicle,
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
