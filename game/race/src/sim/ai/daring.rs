//! Driving as the search for the limit does.
//!
//! Its laps hardly leave the throttle. They arrive at a corner too fast for the tyres, and the air brake both sheds
//! the speed and tightens the path, in fast bends too. The foot brake is only for what is left over. The numbers here
//! were fitted to the lap times of every shipped vehicle, on half of the shipped tracks.

use glam::FloatExt;
use hairpin_physics::GRAVITY;
use serde::{Deserialize, Serialize};

use super::DriverContext;
use super::course::Node;

/// It enters a corner at this share of the speed that the air brake holds, and this much more, which the drag takes.
const CORNER_SPEED_SHARE: f32 = 1.04;
const CORNER_EXCESS_MPS: f32 = 3.0;
/// The shares of the foot brake, and of the air brake's drag, that it plans on.
const BRAKING_SHARE: f32 = 1.05;
const DRAG_SHARE: f32 = 0.75;
/// On the air brake, it stays on the throttle until it is this far over its planned speed.
const LEEWAY_MPS: f32 = 2.5;
/// It steers this much harder than the arc to its target, and aims this far inside the ends of a waypoint.
const STEERING_SCALE: f32 = 1.25;
const MARGIN_M: f32 = 0.75;
/// It slows for the way back to its line only once that takes this share of what the car holds.
const TURNING_SHARE: f32 = 1.55;
/// The loads on the tyres at which the air brake goes on and off: with the least daring, and with the most.
const ON_LOADS: [f32; 2] = [1.0, 1.33];
const OFF_LOADS: [f32; 2] = [0.85, 1.27];
/// Above this load it also takes the air brake to lose speed, and holds it for a kick that is nearly charged.
const CORNERING_LOAD: f32 = 0.55;
const SLOWING_EXCESS_MPS: f32 = 0.6;
const NEARLY_CHARGED: f32 = 0.7;
/// The load counts this share of the bend that is this far ahead, since the flaps take time to open.
const COMING_SHARE: f32 = 0.2;
pub(super) const COMING_S: f32 = 0.33;
/// Banking is worth this many times its share of gravity, with the grip that it adds.
const BANKING_WORTH: f32 = 3.0;
const SLOWEST_MPS: f32 = 10.0;
/// It keeps this share of its daring beside another car.
const CROWDED_SHARE: f32 = 0.7;

/// How far a driver drives in that way, from 0 to 1. Each method takes the usual value, and moves it that far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Daring(pub f32);

impl Daring {
    pub fn is_some(self) -> bool {
        self.0 > 0.0
    }

    pub fn in_a_crowd(self) -> Self {
        Self(self.0 * CROWDED_SHARE)
    }

    /// `held` is the speed that the air brake holds with all of the grip.
    pub fn corner_speed(self, usual: f32, held: f32) -> f32 {
        usual.lerp(held * CORNER_SPEED_SHARE + CORNER_EXCESS_MPS, self.0)
    }

    pub fn braking_share(self, usual: f32) -> f32 {
        usual.lerp(BRAKING_SHARE, self.0)
    }

    /// The square of the share of the brakes that it counts on, in a bend that takes all of the grip.
    pub fn least_spare(self, usual: f32) -> f32 {
        usual * (1.0 + 1.5 * self.0)
    }

    pub fn drag_share(self) -> f32 {
        DRAG_SHARE * self.0
    }

    pub fn leeway_mps(self) -> f32 {
        LEEWAY_MPS * self.0
    }

    pub fn steering(self, curvature: f32) -> f32 {
        curvature * 1.0.lerp(STEERING_SCALE, self.0)
    }

    /// The lateral offset to aim for. The slide carries the car the rest of the way.
    pub fn aim(self, lateral: f32, node: &Node) -> f32 {
        if self.is_some() { lateral - MARGIN_M * self.0 * node.lane(lateral) } else { lateral }
    }

    pub fn turning_share(self, usual: f32) -> f32 {
        usual.lerp(TURNING_SHARE, self.0)
    }

    /// How far it strays from the fastest line.
    pub fn spread(self, usual: f32) -> f32 {
        usual * (1.0 - 0.6 * self.0)
    }

    /// Whether it wants the air brake: when the angle to its target is more than the tyres can turn at this speed.
    ///
    /// It is on an arc of `curvature`, with a bend of `coming` ahead, and is `excess` over its planned speed.
    pub fn wants_air_brake(
        self,
        context: &DriverContext,
        [curvature, coming]: [f32; 2],
        excess: f32,
        is_on: bool,
    ) -> bool {
        let DriverContext { car, ability, speed, grip, .. } = *context;
        let tyres = ability.tyre_hold(speed, grip);
        let is_any_use = ability.air_brake_hold(speed, grip) > 1.1 * tyres && speed > SLOWEST_MPS;
        let banking = BANKING_WORTH * GRAVITY * car.camber() * -curvature.signum();
        let load = (curvature.lerp(coming, COMING_SHARE).abs() * speed * speed - banking) / tyres;
        let is_charging = is_on && car.handling.moves.charge.fract() > NEARLY_CHARGED;
        let [least, most] = if is_on { OFF_LOADS } else { ON_LOADS };
        let is_worth_it = load > CORNERING_LOAD && (is_charging || excess > SLOWING_EXCESS_MPS);
        is_any_use && (load > least.lerp(most, self.0) || is_worth_it)
    }
}
