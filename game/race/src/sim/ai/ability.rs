//! What a car can do, worked out from its present tuning, so that a new car needs no AI set-up.

use glam::FloatExt;
use hairpin_physics::GRAVITY;

use super::course::{Line, Node};
use crate::sim::Vehicle;
use crate::sim::vehicle::handling::Handling;
use crate::sim::vehicle::kinds::Hold;

/// Faster than any car goes: the limit where there is none.
pub const UNLIMITED_MPS: f32 = 300.0;
/// The share of the air brake's pull that is planned on. It takes a moment to open, and steering needs a reserve.
const AIR_BRAKE_SHARE: f32 = 0.85;

const STRAIGHT_RADIUS_M: f32 = 250.0;

pub struct Ability<'a> {
    pub vehicle: &'a Vehicle,
    /// The friction of the weaker axle.
    friction: f32,
    /// Downforce in m/s² for each (m/s)².
    downforce: f32,
    /// Multiplies the friction on the air brake, with the drift that goes with it.
    sliding_grip: f32,
    has_tyres: bool,
}

impl<'a> Ability<'a> {
    pub fn new(vehicle: &'a Vehicle) -> Self {
        let Hold { friction, downforce, sliding_share } = vehicle.dynamics().hold(vehicle);
        Self { vehicle, friction, downforce, sliding_grip: sliding_share, has_tyres: vehicle.dynamics().has_tyres() }
    }

    /// The sideways acceleration that the tyres hold on level ground.
    pub fn tyre_hold(&self, speed: f32, grip: f32) -> f32 {
        self.friction * grip * (GRAVITY + self.downforce * speed * speed)
    }

    /// The same with the air brake open.
    pub fn air_brake_hold(&self, speed: f32, grip: f32) -> f32 {
        let air_brake = &self.vehicle.air_brake;
        self.tyre_hold(speed, grip * self.sliding_grip) + air_brake.side_force_mps2 * air_brake.bite(speed)
    }

    /// The sideways acceleration at full steering in a held slide, with the flaps and the drift as they are now.
    pub fn slide_hold(&self, handling: &Handling, speed: f32, grip: f32) -> f32 {
        let Vehicle { air_brake, drift, .. } = self.vehicle;
        let share =
            1.0.lerp(air_brake.grip_share, handling.air_brake) * 1.0.lerp(drift.grip_share, handling.moves.drift);
        self.tyre_hold(speed, grip * share) + air_brake.side_force_mps2 * air_brake.bite(speed) * handling.air_brake
    }

    /// The speed at which a bend takes all of `grip`, given the road's banking and its dips and crests.
    #[inline(always)]
    pub fn corner_speed(&self, node: &Node, line: Line, grip: f32, with_air_brake: bool) -> f32 {
        // A dip lends grip only briefly, so it is not counted on.
        let (curvature, dip) = (line.curvature(node), line.dip(node).min(0.0));
        let (bend, bank) = (curvature.abs(), -node.camber * curvature.signum());
        let level = (1.0 - bank * bank).sqrt();
        let solve = |friction: f32, pull: f32, pull_per_speed_squared: f32| {
            let supply = (friction * GRAVITY * level + GRAVITY * bank + pull).max(0.5);
            // On a straight the car may as well go light over a crest.
            let crest = dip * (bend * STRAIGHT_RADIUS_M).min(1.0);
            let demand = bend * level - friction * (crest + bend * bank + self.downforce) - pull_per_speed_squared;
            if demand > 0.0 { (supply / demand).sqrt().min(UNLIMITED_MPS) } else { UNLIMITED_MPS }
        };
        let by_tyres = solve(self.friction * grip, 0.0, 0.0).min(self.steering_limit(bend));
        if !with_air_brake {
            return by_tyres;
        }
        let air_brake = &self.vehicle.air_brake;
        let friction = self.friction * grip * self.sliding_grip;
        let pull = air_brake.side_force_mps2 * AIR_BRAKE_SHARE;
        by_tyres.max(solve(friction, pull, 0.0).min(solve(
            friction,
            0.0,
            pull / air_brake.full_effect_speed_mps.powi(2),
        )))
    }

    /// The highest speed at which the wheels still turn far enough for a bend.
    fn steering_limit(&self, bend: f32) -> f32 {
        if !self.has_tyres {
            return UNLIMITED_MPS;
        }
        let (slope, points) =
            (self.vehicle.chassis.wheelbase_m * bend * 1.15, self.vehicle.steering.angle_by_speed.points());
        // Most bends are gentle, and need no arc tangent.
        if points.iter().all(|[_, angle]| *angle >= slope.to_degrees()) {
            return UNLIMITED_MPS;
        }
        let needed = slope.atan().to_degrees();
        match points.iter().position(|[_, angle]| *angle < needed) {
            None => UNLIMITED_MPS,
            Some(0) => 5.0,
            Some(index) => {
                let ([slow, more], [fast, less]) = (points[index - 1], points[index]);
                slow.lerp(fast, (more - needed) / (more - less)).max(5.0)
            }
        }
    }

    /// The deceleration from the brakes alone.
    pub fn braking(&self, speed: f32, grip: f32) -> f32 {
        self.vehicle.dynamics().braking(self.vehicle, self.tyre_hold(speed, grip))
    }

    /// A rough figure for the acceleration at full throttle.
    pub fn acceleration(&self, speed: f32, grip: f32) -> f32 {
        self.vehicle.dynamics().acceleration(self.vehicle, speed, self.tyre_hold(speed, grip))
    }

    /// The deceleration with both pedals off.
    pub fn drag(&self, speed: f32) -> f32 {
        self.vehicle.dynamics().drag(self.vehicle, speed)
    }

    /// The wheel angle in radians that holds a bend: its geometry, and the difference between the axles' slip.
    pub fn wheel_angle(&self, curvature: f32, speed: f32, grip: f32) -> f32 {
        let [front, rear] = self.slips(curvature, speed, grip);
        (self.vehicle.chassis.wheelbase_m * curvature).atan() + (front - rear) * curvature.signum()
    }

    /// From 0, for a car that keeps its own tail in line, to 1, for one whose driver must.
    pub fn looseness(&self) -> f32 {
        if !self.has_tyres {
            return 0.0;
        }
        let Vehicle { assists, tyres, .. } = self.vehicle;
        let caught =
            (assists.stability_share / 0.5).min(1.0) * ((22.0 - assists.free_slide_deg) / 10.0).clamp(0.0, 1.0);
        let [front, rear] = [tyres.front_peak_slip_deg / tyres.front_grip, tyres.rear_peak_slip_deg / tyres.rear_grip];
        (1.0 - caught).max(4.0 * (rear / front - 1.0)).min(1.0)
    }

    /// The slide in radians that a bend gives when all is well.
    pub fn usual_slide(&self, curvature: f32, speed: f32, grip: f32) -> f32 {
        let ([_, rear], chassis) = (self.slips(curvature, speed, grip), &self.vehicle.chassis);
        rear * curvature.signum() - chassis.wheelbase_m * chassis.front_weight_share * curvature
    }

    /// The slip angle of each axle in a bend.
    fn slips(&self, curvature: f32, speed: f32, grip: f32) -> [f32; 2] {
        let tyres = &self.vehicle.tyres;
        let slip = |friction: f32, peak_deg: f32| {
            let hold = self.tyre_hold(speed, grip) * friction / self.friction;
            let used = (curvature.abs() * speed * speed / hold).min(0.97);
            peak_deg.to_radians() * grip * (1.0 - (1.0 - used).cbrt()) * 1.15
        };
        [slip(tyres.front_grip, tyres.front_peak_slip_deg), slip(tyres.rear_grip, tyres.rear_peak_slip_deg)]
    }
}
