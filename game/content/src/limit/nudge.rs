//! What a search does with the pad for a fifth of a second, on top of what the AI would do.

use glam::{Vec3, Vec3Swizzles};
use hairpin_race::sim::Controls;
use hairpin_race::sim::race::Car;

/// A point that is nearer than this has been reached.
const REACHED_M: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// The AI's, and this much more to the right.
    Added(f32),
    Held(f32),
    /// Straight at a point, whatever the road does.
    Toward(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pedals {
    Ai,
    /// From full brake at -1 to full throttle at 1.
    Held(f32),
    /// Whatever keeps this many m/s.
    Keeping(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudge {
    pub steering: Steering,
    pub pedals: Pedals,
    /// `None` leaves it to the AI.
    pub air_brake: Option<bool>,
    pub handbrake: bool,
}

impl Nudge {
    pub const NONE: Self =
        Self { steering: Steering::Added(0.0), pedals: Pedals::Ai, air_brake: None, handbrake: false };
    pub const FLAT_OUT: Self = Self { pedals: Pedals::Held(1.0), ..Self::NONE };

    /// Whether it still has somewhere to steer the car. One that has reached its point leaves the car to the AI.
    pub fn is_under_way(&self, car: &Car) -> bool {
        let Steering::Toward(point) = self.steering else { return true };
        let (toward, velocity) = (point - car.state.motion.pose.position, car.state.motion.velocity);
        let is_passed = toward.dot(velocity) < 0.0 && toward.length() < 5.0 * REACHED_M;
        toward.length() > REACHED_M && !is_passed
    }

    pub fn apply(&self, ai: Controls, car: &Car) -> Controls {
        if !self.is_under_way(car) {
            return ai;
        }
        let motion = &car.state.motion;
        let steer = match self.steering {
            Steering::Added(more) => ai.steer + more,
            Steering::Held(steer) => steer,
            Steering::Toward(point) => {
                let heading = (motion.velocity + 3.0 * motion.pose.forward()).xz();
                2.5 * heading.angle_to((point - motion.pose.position).xz()) - 0.4 * motion.yaw_rate()
            }
        };
        let (throttle, brake) = match self.pedals {
            Pedals::Ai => (ai.throttle, ai.brake),
            Pedals::Held(pedal) => (pedal, -pedal),
            Pedals::Keeping(speed) => ((speed - car.speed()) / 2.0, (car.speed() - speed) / 4.0),
        };
        let air_brake = self.air_brake.unwrap_or(ai.air_brake);
        Controls { steer, throttle, brake, air_brake, handbrake: ai.handbrake || self.handbrake, ..ai }.limited()
    }
}
