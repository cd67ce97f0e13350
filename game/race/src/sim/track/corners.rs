//! A lap's corners, numbered from the start line, for telling a designer where time goes.

use super::Track;

const STEP_M: f32 = 5.0;
/// A bend is a corner if it is tighter than this, and turns at least this far.
const WIDEST_RADIUS_M: f32 = 220.0;
const LEAST_TURN_RAD: f32 = 0.35;
/// Up to this much of the straight before a corner is its braking.
const BRAKING_M: f32 = 80.0;

/// Distances are from the start line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Its part of the lap: from its braking to the next corner's. The parts cover the lap.
    pub from_m: f32,
    pub to_m: f32,
    /// The bend itself.
    pub entry_m: f32,
    pub exit_m: f32,
    /// Positive to the right.
    pub turn_rad: f32,
}

impl Track {
    /// Metres from the start line to a distance along the road.
    pub fn lap_distance(&self, distance: f32) -> f32 {
        (distance - self.start).rem_euclid(self.length)
    }

    pub fn corners(&self) -> Vec<Corner> {
        let mut corners: Vec<Corner> = Vec::new();
        for step in 0..(self.lap_length / STEP_M) as usize {
            let along = step as f32 * STEP_M;
            let [before, after] = [-2.0, 2.0].map(|steps| self.at(self.start + along + steps * STEP_M).heading);
            let turn = before.angle_to(after) / 4.0;
            if turn.abs() * WIDEST_RADIUS_M < STEP_M {
                continue;
            }
            match corners.last_mut() {
                Some(last) if last.turn_rad * turn > 0.0 && along - last.exit_m < 4.0 * STEP_M => {
                    last.exit_m = along;
                    last.turn_rad += turn;
                }
                _ => corners.push(Corner {
                    from_m: 0.0,
                    to_m: self.lap_length,
                    entry_m: along,
                    exit_m: along,
                    turn_rad: turn,
                }),
            }
        }
        corners.retain(|corner| corner.turn_rad.abs() >= LEAST_TURN_RAD);
        for next in 1..corners.len() {
            let straight = corners[next].entry_m - corners[next - 1].exit_m;
            let boundary = corners[next].entry_m - BRAKING_M.min(0.6 * straight);
            corners[next - 1].to_m = boundary;
            corners[next].from_m = boundary;
        }
        corners
    }
}
