//! A driver's hands and feet: calm, and careful of a loose tail.

use glam::FloatExt;
use hairpin_physics::clock::TICK;
use serde::{Deserialize, Serialize};

use super::DriverContext;
use super::steering::{steer_for, unwanted_slide};

/// Beyond this angle to its target, a driver is turning round.
pub const TURNING_ROUND_RAD: f32 = 1.2;
/// A bend that puts the target this far off the heading is steered through without a pause.
const BEND_RAD: f32 = 0.02;
/// The pedals are off altogether when the tail is this much further out than it should be.
const LOST_SLIDE_RAD: f32 = 0.12;
/// Wheelspin at the rear beyond this share of the tyres' peak is taken off the throttle.
const FREE_SPIN_SHARE: f32 = 0.5;
const METERING_LAG_S: f32 = 0.06;
/// To end a drift, a driver accepts running wide at up to this speed.
const RUNNING_WIDE_MPS: f32 = 3.0;

/// `now`, one tick nearer to `wanted`.
pub fn eased(now: f32, wanted: f32, lag_s: f32) -> f32 {
    if lag_s > TICK { now.lerp(wanted, TICK / lag_s) } else { wanted }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hands {
    is_steering: bool,
    steer: f32,
    is_ending_drift: bool,
    /// How far the car is over its planned speed, smoothed.
    excess: f32,
    /// The share of the throttle that is being held back.
    held_back: f32,
}

impl Hands {
    /// The steering toward a target that is `angle` off the heading, along an arc of `curvature`.
    ///
    /// `bend` is the angle that the road alone would put it at.
    pub fn steer(&mut self, context: &DriverContext, angle: f32, curvature: f32, bend: f32) -> f32 {
        let DriverContext { car, ability, driving, grip, .. } = *context;
        let least = driving.min_turn_angle_deg.to_radians();
        // Without finishing a turn, it would let go and start again many times a second at the edge of that angle.
        let is_unfinished = bend.abs() > BEND_RAD || angle.abs() > least.min(0.2 * BEND_RAD);
        self.is_steering = angle.abs() >= least || (self.is_steering && is_unfinished);
        let wanted = if angle.abs() > TURNING_ROUND_RAD {
            angle.signum()
        } else if self.is_steering {
            steer_for(car, ability, grip, curvature, driving.slide_catching_share)
        } else if driving.slide_catching_share > 0.0 && unwanted_slide(car, ability, grip, 0.0).abs() > BEND_RAD {
            steer_for(car, ability, grip, 0.0, driving.slide_catching_share)
        } else {
            0.0
        };
        let is_centred = wanted == 0.0 && self.steer.abs() < 0.01;
        self.steer = if is_centred { 0.0 } else { eased(self.steer, wanted, driving.steering_lag_s) };
        self.steer
    }

    /// `steer`, eased if it is time to end a drift. In a long bend the steering alone would hold one for ever.
    pub fn end_drift(&mut self, context: &DriverContext, steer: f32, is_air_braking: bool) -> f32 {
        let DriverContext { car, ability, speed, grip, .. } = *context;
        let drift_side = if is_air_braking { None } else { car.handling.drift_side() };
        let Some(side) = drift_side else {
            self.is_ending_drift = false;
            return steer;
        };
        let drift = &ability.vehicle.drift;
        let excess = steer * side - drift.end_steer_share;
        let running_wide = excess * ability.slide_hold(&car.handling, speed, grip) * drift.end_delay_s;
        // It sees the ending through, since any harder steering would start the delay again.
        self.is_ending_drift |= running_wide < RUNNING_WIDE_MPS;
        if self.is_ending_drift && excess > 0.0 { side * drift.end_steer_share } else { steer }
    }

    /// The throttle and the brake, for a car that is `excess` over its planned speed.
    pub fn pedals(&mut self, context: &DriverContext, excess: f32, curvature: f32) -> (f32, f32) {
        let DriverContext { car, ability, driving, grip, .. } = *context;
        let band = driving.pedal_range_mps;
        self.excess = eased(self.excess, excess.clamp(-band, 2.0 * band), driving.pedal_lag_s);
        let throttle = (0.5 - self.excess / band).clamp(0.0, 1.0);
        let brake = if car.state.wheels_down() == 0 { 0.0 } else { ((self.excess / band - 0.5) / 1.2).clamp(0.0, 1.0) };

        // In a slide that the flaps or a drift hold, the tail is meant to be out.
        let care = driving.pedal_metering_share * (1.0 - car.handling.air_brake.max(car.handling.slide_weight()));
        let loose = unwanted_slide(car, ability, grip, curvature).abs() / LOST_SLIDE_RAD;
        let [.., left, right] = car.state.wheels.map(|wheel| wheel.spin_slip / ability.vehicle.tyres.peak_spin_share);
        let spinning = (left.midpoint(right) - FREE_SPIN_SHARE).max(0.0)
            * (1.0 - ability.vehicle.assists.traction_control_share).powi(2)
            * (car.speed() / 5.0).clamp(0.0, 1.0);
        self.held_back = eased(self.held_back, care * (loose + spinning).min(0.9), METERING_LAG_S);
        (throttle * (1.0 - self.held_back), brake * (1.0 - care * loose.min(0.7)))
    }
}
