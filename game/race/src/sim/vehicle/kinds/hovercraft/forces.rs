//! The forces on a hovercraft in one step.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};
use hairpin_physics::{ForceModel, Forces, GRAVITY, GroundHit, GroundProbe, VehicleInput, VehicleState, WheelState};
use hairpin_tuning::Tunable;

use super::{swing, swing_rate, thrust};
use crate::sim::Vehicle;
use crate::sim::track::Solid;

/// Each corner looks for the ground from this far above the cushion's foot, to this far below it.
const PROBE_M: [f32; 2] = [0.6, 0.35];
/// Squeezed further than this, the cushion stiffens.
const SOFT_M: f32 = 0.1;
/// The fans' revs at idle and at full thrust, on the dial of a car with the default engine.
const FAN_RPM: [f32; 2] = [2000.0, 7000.0];
/// Above this much throttle the skirt is clear of the ground.
const LIFTING_THROTTLE: f32 = 0.25;
/// The share of the thrusters' sideways push that swings the whole craft wide. The fins take the rest.
const WIDE_SHARE: f32 = 0.15;
/// The share of the skirt's leverage that leans the body.
const LEAN_SHARE: f32 = 0.5;
/// The share of any speed above the top speed that the air takes each second.
const OVERSPEED_PER_S: f32 = 0.6;

pub struct Hovering(Vehicle);

/// From 0 to 1, whatever it is given.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// The ground, or any water that covers it.
fn surface_under(top: Vec3, ground: Option<GroundHit>, water_level: Option<f32>) -> Option<GroundHit> {
    let is_in_reach = |level: &f32| top.y - level < PROBE_M[0] + PROBE_M[1];
    let is_over_ground = |level: &f32| ground.is_none_or(|hit| hit.position.y < *level);
    // Just under the surface, so that what is there counts as water.
    let water = |level: f32| GroundHit { tag: Solid::LAND, position: top.with_y(level - 0.01), normal: Vec3::Y };
    water_level.filter(is_in_reach).filter(is_over_ground).map(water).or(ground)
}

impl Hovering {
    pub fn new(vehicle: &Vehicle) -> Self {
        Self(vehicle.clamped())
    }

    /// Adds the cushion's lift, and returns it as a share of the weight.
    fn float(
        &self,
        input: &VehicleInput,
        state: &mut VehicleState,
        probe: &mut GroundProbe,
        forces: &mut Forces,
    ) -> f32 {
        let Vehicle { chassis, cushion, .. } = &self.0;
        let (motion, up) = (state.motion, state.motion.pose.up());
        let (centre, rate) = (motion.pose.point(chassis.centre_of_mass()), TAU * cushion.frequency_hz);
        let mut total = 0.0;
        for (index, corner) in state.wheels.iter_mut().enumerate() {
            let left = chassis.width_m * if index % 2 == 0 { 0.42 } else { -0.42 };
            let ahead = chassis.wheelbase_m * if index < 2 { 0.5 } else { -0.5 };
            let top = motion.pose.point(Vec3::new(left, PROBE_M[0], ahead));
            let hit = surface_under(top, probe(index, top, PROBE_M[0] + PROBE_M[1]), input.water_level);
            let Some(hit) = hit.filter(|hit| hit.normal.dot(up) > 0.5) else {
                *corner = WheelState { contact: corner.contact, ..WheelState::default() };
                continue;
            };
            let compression = (PROBE_M[0] - (top - hit.position).dot(up)).min(PROBE_M[0]);
            let rising = (motion.velocity + motion.spin.cross(top - centre)).dot(hit.normal);
            let spring = rate * rate * (compression + 3.0 * (compression - SOFT_M).max(0.0));
            let lift = (GRAVITY + spring - 2.0 * cushion.damping_ratio * rate * rising).max(-cushion.suction_mps2);
            let share = 0.5 * if index < 2 { chassis.front_weight_share } else { 1.0 - chassis.front_weight_share };
            let load = lift * share * chassis.mass_kg;
            forces.force += hit.normal * load;
            forces.torque += (top - centre).cross(up * load);
            total += lift * share / GRAVITY;
            *corner = WheelState {
                ground: Some(hit.tag),
                contact: hit.position,
                compression,
                load: load.max(0.0),
                ..WheelState::default()
            };
        }
        total
    }

    /// Spools and swivels the thrusters, and returns the acceleration that they give.
    fn push(&self, input: &VehicleInput, state: &mut VehicleState, dt: f32) -> Vec3 {
        let (thrusters, motion) = (&self.0.thrusters, state.motion);
        let toward = |now: f32, wanted: f32, seconds: f32| now + (wanted - now).clamp(-dt / seconds, dt / seconds);
        let power = unit(f32::inverse_lerp(FAN_RPM[0], FAN_RPM[1], state.rpm));
        let power = toward(power, unit(input.throttle), thrusters.spool_time_s);
        state.rpm = FAN_RPM[0].lerp(FAN_RPM[1], power);
        state.gear = if input.reverse { -1 } else { 1 };
        state.steer = toward(state.steer, unit(input.steer) - unit(-input.steer), thrusters.swivel_time_s);
        let swivel = state.steer * thrusters.swivel_deg.to_radians();
        state.wheels[0].steer_angle = swivel;
        state.wheels[1].steer_angle = swivel;
        if input.declutch {
            return Vec3::ZERO;
        }
        let speed = motion.velocity.length();
        let full = if input.reverse {
            // Its top speed in reverse is a fifth of that forward.
            -thrusters.reverse_share * thrust(&self.0, 5.0 * (-motion.forward_speed()).max(0.0))
        } else {
            thrust(&self.0, speed)
        };
        let way = motion.pose.forward() * swivel.cos() - motion.pose.right() * swivel.sin() * WIDE_SHARE;
        way * full * power
            - motion.velocity.normalize_or_zero() * OVERSPEED_PER_S * (speed - thrusters.top_speed_mps).max(0.0)
    }

    /// The acceleration from the skirt as it slides sideways, with `grip` multiplying its hold.
    fn side_pull(&self, state: &VehicleState, along_ground: Vec3, grip: f32) -> Vec3 {
        let (skirt, right) = (&self.0.skirt, state.motion.pose.right());
        let (slide, speed) = (skirt.slide_deg.to_radians(), along_ground.length());
        let sliding = (along_ground.dot(right) / (speed.max(6.0) * slide.sin())).clamp(-1.2, 1.2);
        let pull = -right * sliding * skirt.side_hold_mps2 * grip / slide.cos();
        // Side on, there is no turn to be had, and all of the pull slows it.
        let kept = (1.0 - skirt.scrub_share) * unit((state.motion.forward_speed() - 2.0) / 8.0);
        let path = along_ground.normalize_or_zero();
        pull - path * pull.dot(path) * kept
    }

    /// The yaw acceleration to the right, while the path turns that way at `path_rate`.
    fn yaw(&self, input: &VehicleInput, state: &VehicleState, path_rate: f32, grounded: f32, dt: f32) -> f32 {
        let (vehicle, motion) = (&self.0, &state.motion);
        let moving = unit((motion.forward_speed() - 2.0) / 8.0);
        let steer = if input.declutch { 0.0 } else { state.steer * state.gear as f32 };
        let rate = swing_rate(vehicle);
        let by_thrusters = swing(vehicle) * steer * grounded;
        let by_fins = -rate * rate * motion.slide_angle() * moving;
        let damping = -2.0 * vehicle.skirt.swing_damping_ratio * rate * (motion.yaw_rate() - path_rate * moving);
        let most = vehicle.thrusters.max_spin_radps;
        (by_thrusters + by_fins + damping).clamp((-most - motion.yaw_rate()) / dt, (most - motion.yaw_rate()) / dt)
    }
}

impl ForceModel for Hovering {
    fn step(
        &self,
        input: &VehicleInput,
        state: &mut VehicleState,
        probe: &mut GroundProbe,
        forces: &mut Forces,
        dt: f32,
    ) {
        let Vehicle { chassis, skirt, .. } = &self.0;
        let (mass, up) = (chassis.mass_kg, state.motion.pose.up());
        let load = self.float(input, state, probe, forces);
        let grounded = (state.wheels_down() as f32 / 2.0).min(1.0);
        let grip = grounded * input.grip.iter().map(|grip| unit(grip / 4.0)).sum::<f32>();
        let along_ground = state.motion.velocity.reject_from_normalized(up);

        let side_pull = self.side_pull(state, along_ground, grip * load.clamp(0.7, 2.5));
        forces.force += (self.push(input, state, dt) + side_pull) * mass;
        forces.torque += (-up * chassis.centre_of_mass_height_m * LEAN_SHARE).cross(side_pull * mass);

        // It is dry friction, so it stops dead and then holds on a slope.
        let settled = if input.declutch { 1.0 } else { unit(1.0 - input.throttle / LIFTING_THROTTLE) };
        let friction = skirt.coasting_mps2 * settled + skirt.braking_mps2 * unit(input.brake.max(input.handbrake));
        let to_stop = along_ground / dt + forces.force.reject_from_normalized(up) / mass;
        forces.force -= to_stop.clamp_length_max(friction * grip) * mass;

        let toward_right = along_ground.cross(up) / along_ground.length_squared().max(1.0);
        let yaw = self.yaw(input, state, forces.force.dot(toward_right) / mass, grounded, dt);
        forces.torque -= up * yaw * chassis.inertia().y;
    }
}
