//! The Rust side of `bridge.cpp`. The structs mirror those there, field for field.

use glam::Vec3;
use physx_sys::{PxPhysics, PxRigidDynamic};
use serde::{Deserialize, Serialize};

pub const MAX_GEARS: usize = 8;
pub const MAX_TORQUE_POINTS: usize = 8;

#[repr(C)]
#[derive(Default)]
pub struct WheelParams {
    /// The wheel's centre at full compression, from the centre of mass.
    pub attachment: Vec3,
    pub radius: f32,
    pub half_width: f32,
    pub mass: f32,
    pub inertia: f32,
    pub travel: f32,
    pub stiffness: f32,
    pub damping: f32,
    pub sprung_mass: f32,
    /// How far below the attachment the tyre's forces act.
    pub force_depth: f32,
    pub lateral_stiffness: f32,
    pub longitudinal_stiffness: f32,
    pub sliding_grip: f32,
    pub rest_load: f32,
    pub drive_share: f32,
}

#[repr(C)]
#[derive(Default)]
pub struct Params {
    pub mass: f32,
    pub inertia: Vec3,
    pub wheels: [WheelParams; 4],
    pub anti_roll: [f32; 2],
    pub peak_torque: f32,
    pub idle_speed: f32,
    pub max_speed: f32,
    pub engine_inertia: f32,
    pub engine_braking: f32,
    pub clutch_strength: f32,
    pub torque_points: u32,
    pub torque_curve: [[f32; 2]; MAX_TORQUE_POINTS],
    pub gears: u32,
    pub ratios: [f32; MAX_GEARS],
    pub shift_down: [f32; MAX_GEARS],
    pub shift_up: f32,
    pub reverse_ratio: f32,
    pub shift_time: f32,
    pub differential_bias: f32,
}

#[repr(C)]
#[derive(Default)]
pub struct WheelInput {
    pub ground_normal: Vec3,
    pub ground_offset: f32,
    pub friction: f32,
    pub steer: f32,
    pub brake_torque: f32,
    pub on_ground: u32,
}

#[repr(C)]
#[derive(Default)]
pub struct Input {
    pub wheels: [WheelInput; 4],
    pub rotation: [f32; 4],
    pub centre_of_mass: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub force: Vec3,
    pub torque: Vec3,
    pub gravity: Vec3,
    pub throttle: f32,
    pub clutch: f32,
    pub min_longitudinal_speed: f32,
    pub min_lateral_speed: f32,
    pub dt: f32,
    pub reverse: u32,
}

#[repr(C)]
#[derive(Default)]
pub struct WheelOutput {
    pub tyre_force: Vec3,
    pub jounce: f32,
    pub spin_speed: f32,
    pub load: f32,
    pub longitudinal_slip: f32,
    pub lateral_slip: f32,
    pub touching: u32,
    pub sticking: u32,
}

#[repr(C)]
#[derive(Default)]
pub struct Output {
    pub wheels: [WheelOutput; 4],
    pub engine_speed: f32,
    pub gear: i32,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub constrained: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WheelState {
    pub jounce: f32,
    pub jounce_speed: f32,
    pub separation: f32,
    pub spin_speed: f32,
    pub corrected_spin_speed: f32,
    /// Along the tyre and across it.
    pub low_speed_time: [f32; 2],
    pub sticking: [bool; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub wheels: [WheelState; 4],
    pub engine_speed: f32,
    pub gear: u32,
    pub target_gear: u32,
    pub gear_switch_time: f32,
    pub time_since_shift: f32,
    pub shifting: bool,
}

#[repr(C)]
pub struct Vehicle {
    _opaque: [u8; 0],
}

unsafe extern "C" {
    pub fn hairpin_vehicle_create(physics: *mut PxPhysics, actor: *mut PxRigidDynamic) -> *mut Vehicle;
    pub fn hairpin_vehicle_destroy(vehicle: *mut Vehicle);
    pub fn hairpin_vehicle_tune(vehicle: *mut Vehicle, params: &Params);
    pub fn hairpin_vehicle_reset(vehicle: *mut Vehicle, speed: f32);
    pub fn hairpin_vehicle_save(vehicle: *const Vehicle, state: &mut State);
    pub fn hairpin_vehicle_restore(vehicle: *mut Vehicle, state: &State);
    pub fn hairpin_vehicle_step(vehicle: *mut Vehicle, input: &Input, output: &mut Output);
}

#[test]
fn both_sides_of_the_bridge_agree_on_the_struct_sizes() {
    unsafe extern "C" {
        safe fn hairpin_vehicle_struct_sizes(sizes: &mut [usize; 4]);
    }
    let mut sizes = [0; 4];
    hairpin_vehicle_struct_sizes(&mut sizes);
    assert_eq!(sizes, [size_of::<Params>(), size_of::<Input>(), size_of::<Output>(), size_of::<State>()]);
}
