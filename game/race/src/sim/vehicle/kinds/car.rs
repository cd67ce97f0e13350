//! A car: four tyres, an engine and a gearbox, which PhysX works out.

use std::f32::consts::TAU;

use hairpin_physics::{ForceModel, VehicleState};

use super::{Bend, Boost, Dynamics, Hold};
use crate::sim::Vehicle;
use crate::sim::surfaces::{SurfaceFeel, SurfaceSpec};
use crate::sim::vehicle::handling::DriftStart;

/// The share of peak torque times top revs that reaches the road, over the gears and the shifts between them.
const POWER_SHARE: f32 = 0.75;

pub struct Car;

impl Dynamics for Car {
    fn fields(&self) -> &'static [&'static str] {
        &[
            "description",
            "class",
            "chassis",
            "engine",
            "gearbox",
            "brakes",
            "steering",
            "suspension",
            "tyres",
            "aerodynamics",
            "air_brake",
            "kick",
            "drift",
            "slipstream",
            "assists",
            "looks.style",
            "looks.colour",
            "looks.keeps_colour",
            "looks.second_colour",
            "looks.livery",
            "looks.wing",
            "looks.tail_lights",
            "looks.model",
            "looks.model_takes_hints",
            "looks.model_turn_deg",
            "looks.model_scale",
            "looks.model_left_m",
            "looks.model_up_m",
            "looks.model_forward_m",
            "sound",
        ]
    }

    fn force_model(&self, _: &Vehicle) -> Option<Box<dyn ForceModel>> {
        None
    }

    fn has_tyres(&self) -> bool {
        true
    }

    fn feel(&self, _: &Vehicle, surface: &SurfaceSpec) -> SurfaceFeel {
        SurfaceFeel { grip: surface.grip, drag_per_s: surface.drag_per_s, bumps_m: surface.bumps_m }
    }

    fn wind_scale(&self, _: &Vehicle) -> f32 {
        1.0
    }

    fn hold(&self, vehicle: &Vehicle) -> Hold {
        let drifting = if vehicle.drift.starts_with == DriftStart::Never { 1.0 } else { vehicle.drift.grip_share };
        Hold {
            friction: vehicle.tyres.front_grip.min(vehicle.tyres.rear_grip),
            downforce: vehicle.aerodynamics.downforce(1.0) / vehicle.chassis.mass_kg,
            sliding_share: vehicle.air_brake.grip_share * drifting,
        }
    }

    /// The tyres, the power or the top gear limit it.
    fn acceleration(&self, vehicle: &Vehicle, speed: f32, hold: f32) -> f32 {
        let Vehicle { engine, gearbox, tyres, chassis, .. } = vehicle;
        let top_spin = engine.max_rpm * TAU / 60.0;
        if speed > top_spin / gearbox.ratio(gearbox.gears) * tyres.radius_m {
            return 0.0;
        }
        let by_power = POWER_SHARE * engine.peak_torque_nm * top_spin / (chassis.mass_kg * speed.max(1.0));
        by_power.min(0.6 * hold) - self.drag(vehicle, speed)
    }

    fn braking(&self, vehicle: &Vehicle, hold: f32) -> f32 {
        let Vehicle { brakes, tyres, chassis, .. } = vehicle;
        let by_torque = brakes.torque_nm / (tyres.radius_m * chassis.mass_kg);
        let usable = if brakes.anti_lock_share > 1.0 { tyres.sliding_grip_share } else { brakes.anti_lock_share };
        let front_weight = (chassis.front_weight_share + 0.08).min(0.9);
        let axle = |torque_share: f32, weight_share: f32| (by_torque * torque_share).min(hold * usable * weight_share);
        axle(brakes.front_share, front_weight) + axle(1.0 - brakes.front_share, 1.0 - front_weight)
    }

    fn drag(&self, vehicle: &Vehicle, speed: f32) -> f32 {
        vehicle.aerodynamics.drag(speed) / vehicle.chassis.mass_kg
    }

    fn stick(&self, _: &Vehicle, _: &Bend, _: Option<&VehicleState>) -> Option<f32> {
        None
    }

    fn extra_lag_s(&self, _: &Vehicle) -> f32 {
        0.0
    }

    fn boost(&self, vehicle: &mut Vehicle, Boost { speed, power, grip }: Boost) {
        // The power that the air takes goes with the cube of the speed.
        vehicle.aerodynamics.drag_area_m2 /= speed.powi(3);
        vehicle.gearbox.top_ratio /= speed;
        vehicle.engine.peak_torque_nm *= power;
        vehicle.tyres.front_grip *= grip;
        vehicle.tyres.rear_grip *= grip;
    }
}
