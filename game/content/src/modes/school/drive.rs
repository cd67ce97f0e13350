//! What a driver does in a lesson, as it is noted tick by tick.

use hairpin_engine::clock::TICK;
use serde::{Deserialize, Serialize};

use hairpin_race::sim::race::{Event, RaceState};

/// The speed is noted at this many places along a lesson.
pub const PLACES: usize = 100;
/// The flaps count as turning the car with this much steering.
const TURNING_STEER: f32 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    /// The time at the goal, once it is reached.
    pub finish_s: Option<f32>,
    /// The speed at each of the [`PLACES`] that has been passed.
    pub speeds: Vec<f32>,
    /// The place of the first wall hit.
    pub first_hit: Option<usize>,
    pub kicks: u32,
    /// Charged kicks that a wall took away.
    pub lost_kicks: u32,
    pub turning_on_air_brake_s: f32,
    pub straight_on_air_brake_s: f32,
    pub slipstream_s: f32,
    pub drift_s: f32,
    pub items: u32,
    /// For how long the driver has steered, without what the help has done.
    pub steered_s: f32,
    pub off_road_s: f32,
    /// For how long the car has been steered hard, by anyone.
    pub turning_s: f32,
    pub full_throttle_s: f32,
    /// As they were a tick ago.
    share: f32,
    charge: f32,
}

impl Drive {
    /// Takes in a tick of the first car, which is now `share` of the way to the goal.
    pub fn follow(&mut self, race: &RaceState, share: f32, is_steered: bool) {
        if self.finish_s.is_some() || !race.has_started() {
            return;
        }
        let car = &race.cars()[0];
        let moves = car.handling.moves;
        while self.speeds.len() < PLACES && (self.speeds.len() as f32) < share * PLACES as f32 {
            self.speeds.push(car.state.motion.velocity.length());
        }
        for event in race.events() {
            match event {
                Event::WallHit { car: 0, .. } => self.first_hit = self.first_hit.or(Some(self.speeds.len())),
                Event::Kick { car: 0, .. } => self.kicks += 1,
                _ => {}
            }
        }
        self.lost_kicks += u32::from(self.charge >= 1.0 && moves.charge == 0.0 && moves.kick_s == 0.0);

        let tick_if = |is_so: bool| if is_so { TICK } else { 0.0 };
        let is_turning = car.controls.steer.abs() >= TURNING_STEER;
        let is_off_road = car.is_off_road(&race.setup().track, 0.5);
        let has_air = car.entrant.vehicle.air_brake.bite(car.speed()) > 0.5;
        self.turning_on_air_brake_s += tick_if(car.controls.air_brake && is_turning && has_air);
        self.straight_on_air_brake_s += tick_if(car.controls.air_brake && !is_turning);
        self.slipstream_s += tick_if(moves.slipstream >= 0.5);
        self.drift_s += tick_if(moves.drift >= 0.5);
        self.items = car.kit.uses.times;
        self.steered_s += tick_if(is_steered);
        self.turning_s += tick_if(is_turning);
        self.off_road_s += tick_if(is_off_road);
        self.full_throttle_s += tick_if(car.controls.throttle > 0.9);

        if share >= 1.0 {
            let ticks_ago = (share - 1.0) / (share - self.share).max(1e-9);
            self.finish_s = Some(race.time() as f32 - TICK * ticks_ago.min(1.0));
        }
        self.share = share;
        self.charge = moves.charge;
    }

    pub fn air_brake_s(&self) -> f32 {
        self.turning_on_air_brake_s + self.straight_on_air_brake_s
    }
}
