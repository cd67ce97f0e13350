//! From the path that is wanted to the stick that gives it.

use glam::FloatExt;
use hairpin_physics::GRAVITY;

use super::ability::Ability;
use crate::sim::Settings;
use crate::sim::race::Car;
use crate::sim::vehicle::kinds::Bend;

/// The curvature of the arc to a point that is `distance` away, and `angle` to the right of the path.
pub fn arc_to(angle: f32, distance: f32) -> f32 {
    2.0 * angle.clamp(-1.57, 1.57).sin() / distance.max(2.0)
}

/// The stick that takes a car along that arc.
pub fn steering_toward(car: &Car, settings: &Settings, angle: f32, distance: f32) -> f32 {
    steer_for(car, &Ability::new(&car.entrant.vehicle), car.grip(&settings.surfaces), arc_to(angle, distance), 0.0)
}

/// The stick that should give a path of this curvature, corrected by how the car is really turning.
///
/// `catching` is the share of an unwanted slide that is steered into.
pub(super) fn steer_for(car: &Car, ability: &Ability, grip: f32, curvature: f32, catching: f32) -> f32 {
    let (vehicle, motion) = (&car.entrant.vehicle, &car.state.motion);
    let speed = car.path_speed().max(0.0);
    // Gravity does some of the turning on a banked road.
    let by_tyres = curvature + GRAVITY * car.camber() / speed.max(15.0).powi(2);
    let bend = Bend { curvature: by_tyres, speed, grip, flaps: car.handling.air_brake };
    if let Some(stick) = vehicle.dynamics().stick(vehicle, &bend, Some(&car.state)) {
        return stick.clamp(-1.0, 1.0);
    }
    let lagging = curvature - motion.yaw_rate() / speed.max(5.0);
    let wheel_angle =
        ability.wheel_angle(by_tyres, speed, grip) + vehicle.chassis.wheelbase_m * lagging * (0.4 + speed / 30.0);
    let full_lock = vehicle.steering.angle_by_speed.at(speed).to_radians();
    // The assists may be doing some of the catching already.
    let by_assists = car.state.wheels[0].steer_angle - car.state.steer * full_lock;
    let excess = (motion.slide_angle() - ability.usual_slide(by_tyres, speed, grip)) * fade_in(speed);
    let caught = catching * ability.looseness() * (excess + by_assists);
    let plain = (wheel_angle - caught) / full_lock;
    if car.handling.air_brake == 0.0 && car.handling.slide_weight() == 0.0 {
        return plain.clamp(-1.0, 1.0);
    }
    let share = by_tyres * speed * speed / ability.air_brake_hold(speed, grip);
    let sliding = share * share.abs().powf(0.3);
    let by_grip = plain.lerp(sliding, car.handling.air_brake * vehicle.air_brake.bite(speed));
    let held = by_tyres * speed * speed / ability.slide_hold(&car.handling, speed, grip);
    by_grip.lerp(held, car.handling.slide_weight()).clamp(-1.0, 1.0)
}

/// Radians by which the tail is further out than the bend accounts for, positive with the nose to the right.
pub(super) fn unwanted_slide(car: &Car, ability: &Ability, grip: f32, curvature: f32) -> f32 {
    /// So much is left to the car.
    const PLAY_RAD: f32 = 0.015;
    if ability.looseness() == 0.0 {
        return 0.0;
    }
    let speed = car.speed().max(0.0);
    let usual = ability.usual_slide(curvature, speed, grip);
    let slide = car.state.motion.slide_angle();
    let excess = slide - slide.clamp(usual.min(0.0) - PLAY_RAD, usual.max(0.0) + PLAY_RAD);
    excess * fade_in(speed) * ability.looseness()
}

/// A slide has no meaning at a crawl.
fn fade_in(speed: f32) -> f32 {
    ((speed - 3.0) / 5.0).clamp(0.0, 1.0)
}
