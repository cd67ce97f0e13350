//! Turns a designer's figures into vehicle2's.

use std::f32::consts::TAU;

use glam::Vec3;

use super::ffi::{Params, WheelParams};
use super::spec::VehicleSpec;
use crate::GRAVITY;

pub const RPM: f32 = TAU / 60.0;

/// vehicle2's tyre gives all its grip at this multiple of the slip that its stiffness alone would need.
const SATURATION: f32 = 3.0;

/// Share of the revs that would trigger a shift back up, below which it shifts down. Less than 1, or it would hunt.
const SHIFT_DOWN_MARGIN: f32 = 0.8;

/// How far the springs are compressed at rest.
pub fn sag(spec: &VehicleSpec) -> f32 {
    GRAVITY / (TAU * spec.suspension.frequency_hz).powi(2)
}

pub fn from_spec(spec: &VehicleSpec) -> Params {
    let (engine, gearbox) = (&spec.engine, &spec.gearbox);
    let wheels: [_; 4] = std::array::from_fn(|index| wheel(spec, index));
    let mut params = Params {
        mass: spec.chassis.mass_kg,
        inertia: spec.chassis.inertia(),
        anti_roll: [
            wheels[0].stiffness * spec.suspension.front_anti_roll,
            wheels[2].stiffness * spec.suspension.rear_anti_roll,
        ],
        wheels,
        peak_torque: engine.peak_torque_nm,
        idle_speed: engine.idle_rpm * RPM,
        max_speed: engine.max_rpm * RPM,
        engine_inertia: engine.inertia_kgm2,
        engine_braking: engine.braking_torque_nm / (engine.max_rpm * RPM),
        clutch_strength: gearbox.clutch_strength_nms,
        shift_up: gearbox.shift_up_share,
        reverse_ratio: gearbox.reverse_ratio,
        shift_time: gearbox.shift_time_s,
        differential_bias: gearbox.limited_slip_ratio,
        ..Params::default()
    };
    for (slot, point) in params.torque_curve.iter_mut().zip(engine.torque_curve.points()) {
        *slot = *point;
        params.torque_points += 1;
    }
    let step = gearbox.ratio(2) / gearbox.ratio(1);
    for (slot, gear) in params.ratios.iter_mut().zip(1..=gearbox.gears) {
        *slot = gearbox.ratio(gear);
        params.gears += 1;
    }
    params.shift_down.fill(gearbox.shift_up_share * step * SHIFT_DOWN_MARGIN);
    params
}

fn wheel(spec: &VehicleSpec, index: usize) -> WheelParams {
    let chassis = &spec.chassis;
    let suspension = &spec.suspension;
    let tyres = &spec.tyres;
    let share = |front: f32| if index < 2 { front / 2.0 } else { (1.0 - front) / 2.0 };
    let (grip, peak_slip) = match index {
        0 | 1 => (tyres.front_grip, tyres.front_peak_slip_deg),
        _ => (tyres.rear_grip, tyres.rear_peak_slip_deg),
    };
    let sprung_mass = chassis.mass_kg * share(chassis.front_weight_share);
    let rest_load = sprung_mass * GRAVITY;
    let omega = TAU * suspension.frequency_hz;
    let attachment = spec.wheel_centre(index) + Vec3::Y * suspension.travel_m - chassis.centre_of_mass();
    WheelParams {
        attachment,
        radius: tyres.radius_m,
        half_width: tyres.width_m / 2.0,
        mass: 2.0 * tyres.inertia_kgm2 / tyres.radius_m.powi(2),
        inertia: tyres.inertia_kgm2,
        travel: suspension.travel_m + sag(spec),
        stiffness: sprung_mass * omega * omega,
        damping: 2.0 * suspension.damping_ratio * sprung_mass * omega,
        sprung_mass,
        force_depth: attachment.y + chassis.centre_of_mass_height_m * suspension.lean_share,
        lateral_stiffness: SATURATION * grip * rest_load / peak_slip.to_radians().tan(),
        longitudinal_stiffness: SATURATION * grip * rest_load / tyres.peak_spin_share,
        sliding_grip: tyres.sliding_grip_share,
        rest_load,
        drive_share: share(spec.gearbox.front_share()),
    }
}

/// The lowest speeds by which longitudinal and lateral slip may be divided before a step of `dt` overshoots.
///
/// Dividing by these below them makes the tyres viscous at a crawl, and spares the car substeps.
pub fn stable_slip_speeds(params: &Params, dt: f32) -> (f32, f32) {
    let spin = |w: &WheelParams| w.longitudinal_stiffness * (w.radius.powi(2) / w.inertia + 4.0 / params.mass);
    let sway =
        |w: &WheelParams| w.lateral_stiffness * (w.attachment.z.powi(2) / params.inertia.y).max(1.0 / params.mass);
    let longitudinal = params.wheels.iter().map(spin).fold(0.0, f32::max);
    (longitudinal * dt * 0.7, params.wheels.iter().map(sway).sum::<f32>() * dt)
}
