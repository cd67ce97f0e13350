//! Stopping: before a gate that will be shut, and after the finish of a stage.

use super::DriverContext;
use super::ability::UNLIMITED_MPS;
use crate::sim::Controls;

/// It stops with its middle this far from a gate.
const SHORT_OF_GATE_M: f32 = 7.0;
/// It looks this far ahead for a gate, besides the distance that it needs to stop.
const LOOKING_M: f32 = 40.0;
/// Sooner than wait longer, it asks to be put back before the fork.
const LONGEST_WAIT_S: f32 = 8.0;
/// After a stage the cars park in a line, this far apart.
const PARKING_M: f32 = 7.0;
const BRAKING_SHARE: f32 = 0.6;

/// A place to stop at.
pub struct Halt {
    metres: f32,
    is_worth_waiting: bool,
}

impl Halt {
    pub fn ahead(context: &DriverContext) -> Option<Self> {
        let DriverContext { race, car, way, place, speed, .. } = *context;
        let track = way.track;
        if track.is_stage() && car.progress.laps_done() > 0 {
            let spot = (track.built_length() - PARKING_M * (car.position + 1) as f32)
                .max(track.start + track.lap_length + PARKING_M);
            return Some(Self { metres: spot - car.place.distance, is_worth_waiting: true });
        }
        let halts = track.gates.iter().enumerate().filter_map(|(gate, at)| {
            let ahead = way.road.ahead(place.distance, way.place(at)?.distance);
            let stopping_m = speed * speed / (2.0 * slowing(context));
            // Once it is too near to stop, it goes on. The gate waits for a car that is under it.
            if ahead < 0.5 * stopping_m || ahead > LOOKING_M + stopping_m {
                return None;
            }
            let is_open_in = |seconds: f32| track.is_gate_open(gate, race.clock().after(seconds));
            let arriving_s = (ahead / speed.max(8.0) - 0.4).max(0.0);
            let halt = Self {
                metres: ahead - SHORT_OF_GATE_M,
                is_worth_waiting: (1..=LONGEST_WAIT_S as u32).any(|s| is_open_in(s as f32)),
            };
            (!is_open_in(arriving_s) || !is_open_in(arriving_s + 0.7)).then_some(halt)
        });
        halts.min_by(|a, b| a.metres.total_cmp(&b.metres))
    }

    pub fn speed_limit(halt: Option<&Self>, context: &DriverContext) -> f32 {
        halt.map_or(UNLIMITED_MPS, |halt| (2.0 * slowing(context) * halt.metres.max(0.0)).sqrt())
    }

    /// The controls for standing there, once it has arrived.
    pub fn standing(&self, context: &DriverContext) -> Option<Controls> {
        let has_way_round = context.way.track.fork_round_gate(&context.car.place, context.race.clock()).is_some();
        let reset = !self.is_worth_waiting && has_way_round;
        (self.metres < 3.0 && context.speed < 2.0).then(|| Controls { handbrake: true, reset, ..Controls::default() })
    }
}

fn slowing(context: &DriverContext) -> f32 {
    context.ability.braking(0.0, context.grip) * BRAKING_SHARE
}
