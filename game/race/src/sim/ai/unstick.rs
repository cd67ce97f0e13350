//! Getting going again after a spin or a crash.

use hairpin_physics::Layer;
use hairpin_physics::clock::TICK;
use serde::{Deserialize, Serialize};

use super::DriverContext;
use super::rays::EYE_HEIGHT_M;
use crate::sim::Controls;

const BLOCKED_S: f32 = 0.7;
const LONGEST_REVERSE_S: f32 = 2.2;
/// Progress means getting this much further than ever since the last reset.
const PROGRESS_M: f32 = 10.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unstick {
    blocked_s: f32,
    reversing_s: Option<f32>,
    furthest: Option<f32>,
    waiting_s: f32,
}

impl Unstick {
    /// Takes over the controls while the car needs to back up. `angle` is from its nose to where it should go.
    pub fn intervene(&mut self, context: &DriverContext, angle: f32) -> Option<Controls> {
        let DriverContext { race, car, odometer, driving, .. } = *context;
        if self.furthest.is_none_or(|furthest| odometer > furthest + PROGRESS_M) {
            self.furthest = Some(odometer);
            self.waiting_s = 0.0;
        }
        self.waiting_s += TICK;
        if self.waiting_s > driving.patience_s {
            return Some(Controls { reset: true, ..Controls::default() });
        }

        let pose = car.state.motion.pose;
        let wall_within = |direction: f32, room: f32| {
            let reach = car.entrant.vehicle.chassis.length_m() / 2.0 + room;
            race.world()
                .cast_ray(pose.point(glam::Vec3::Y * EYE_HEIGHT_M), pose.forward() * direction, reach, &[Layer::Wall])
                .is_some()
        };
        self.blocked_s = if car.speed().abs() < 1.0 { self.blocked_s + TICK } else { 0.0 };
        self.reversing_s = match self.reversing_s {
            None if self.blocked_s > BLOCKED_S || (car.speed() < 7.0 && angle.abs() > 0.9 && wall_within(1.0, 2.0)) => {
                self.blocked_s = 0.0;
                Some(0.0)
            }
            Some(seconds) => {
                let is_clear = seconds > 0.9 && angle.abs() < 0.5;
                let is_blocked = self.blocked_s > BLOCKED_S + 0.3 || (seconds > 0.5 && wall_within(-1.0, 0.8));
                let is_done = is_clear || is_blocked || seconds > LONGEST_REVERSE_S;
                self.blocked_s *= f32::from(!is_done);
                (!is_done).then_some(seconds + TICK)
            }
            None => None,
        };
        // Backing up with opposite lock swings the nose toward the target.
        let brake = if car.speed() < -6.0 { 0.0 } else { 1.0 };
        self.reversing_s.map(|_| Controls { steer: -(angle * 3.0).clamp(-1.0, 1.0), brake, ..Controls::default() })
    }
}
