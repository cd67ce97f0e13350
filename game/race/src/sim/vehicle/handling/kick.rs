//! The kick: a push that a corner on the air brake earns.

use hairpin_physics::clock::TICK;
use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use super::Moves;
use crate::sim::Controls;

tunable! {
    /// The push that letting go of the air brake gives after a corner. A wall loses the charge.
    pub struct Kick {
        /// How hard the kick pushes. With 0 the car has none.
        push_mps2: f32 = 9.0 => Kind::number(0.0, 30.0),
        /// How far the path must turn one way on the air brake to charge the first step.
        first_turn_deg: f32 = 40.0 => Kind::number(10.0, 180.0),
        /// How much further it must turn for the second.
        second_turn_deg: f32 = 55.0 => Kind::number(10.0, 270.0),
        /// How long the first step's kick lasts.
        first_s: f32 = 0.45 => Kind::number(0.0, 2.0),
        /// How long the second step's kick lasts.
        second_s: f32 = 0.9 => Kind::number(0.0, 2.5),
        /// Once it has fired, the kick goes on until the brake is pressed.
        is_endless: bool = false => Kind::Flag,
    }
}

impl Kick {
    /// Charges or fires for one tick. `turned` is the degrees turned one way so far, and `turning` is this tick's.
    ///
    /// Turning is what counts, and not time, so that weaving down a straight earns nothing.
    pub(super) fn step(&self, moves: &mut Moves, turned: &mut f32, turning: f32, controls: Controls) {
        let is_held = controls.air_brake;
        if !self.is_endless || controls.brake > 0.1 {
            moves.kick_s = (moves.kick_s - TICK).max(0.0);
        }
        if is_held && self.push_mps2 > 0.0 {
            *turned = if *turned * turning < 0.0 { 0.0 } else { *turned } + turning;
            let first = turned.abs() / self.first_turn_deg;
            let second = (turned.abs() - self.first_turn_deg) / self.second_turn_deg;
            // A step that has been reached is kept through a change of direction.
            moves.charge = (first.min(1.0) + second.clamp(0.0, 1.0)).max(moves.charge.floor());
        } else {
            let earned = [0.0, self.first_s, self.second_s][(moves.charge as usize).min(2)];
            moves.kick_s = moves.kick_s.max(earned);
            moves.charge = 0.0;
            *turned = 0.0;
        }
    }
}
