//! Picks which car to watch, and from where, as television would.

use hairpin_engine::clock::TICK_RATE;
use hairpin_engine::physics::Layer;

use super::rig::{Dolly, Rig, Shot};
use hairpin_race::sim::Role;
use hairpin_race::sim::race::{Car, Event, Race, RaceState};
use hairpin_race::sim::track::Cover;

const SHORTEST_SHOT_TICKS: u64 = 5 * TICK_RATE as u64 / 2;
const LONGEST_SHOT_TICKS: u64 = 6 * TICK_RATE as u64;
/// Another car must be this much more interesting to end a shot early.
const WORTH_A_CUT: f32 = 1.2;
/// A pass is expected this far ahead, so that the cut comes before it.
const FORESIGHT_S: f32 = 1.5;
const BATTLE_M: f32 = 14.0;

#[derive(Default)]
pub struct Director {
    last_cut: Option<u64>,
    cuts: usize,
}

/// How much is happening to a car, or is about to.
fn interest(race: &RaceState, index: usize) -> f32 {
    let car = &race.cars()[index];
    let motion = &car.state.motion;
    let battle = |other: &Car| {
        let (offset, closing) = (other.state.motion.pose.position - motion.pose.position, other.speed() - car.speed());
        let gap = offset.dot(motion.pose.forward());
        let is_passing = gap > 0.0 && gap + closing * FORESIGHT_S < 0.0 && offset.length() < 2.0 * BATTLE_M;
        2.0 * (1.0 - offset.length() / BATTLE_M).max(0.0) + 2.5 * f32::from(is_passing)
    };
    let rivals = race.cars().iter().filter(|other| other.id != car.id);
    let hit = |event: &Event| match *event {
        Event::Impact { car, with: Layer::Wall | Layer::Vehicle, speed, .. } if car == index => (speed / 2.0).min(5.0),
        _ => 0.0,
    };
    let is_flying = car.state.wheels_down() == 0 && car.speed() > 15.0;
    let is_player = matches!(car.entrant.role, Role::Player(_));
    let action = rivals.map(battle).fold(0.0, f32::max)
        + race.events().iter().map(hit).fold(0.0, f32::max)
        + 2.0 * f32::from(is_flying)
        + 0.8 * car.handling.air_brake
        + f32::from(is_player);
    if car.is_retired() {
        f32::MIN
    } else if race.finish_time(index).is_some() {
        0.1 * action
    } else {
        action
    }
}

impl Director {
    /// Call after every tick. It may put another rig in `rig`.
    pub fn step(&mut self, race: &Race, rig: &mut Rig) {
        let held = self.last_cut.map_or(u64::MAX, |tick| tick.abs_diff(race.tick()));
        if held < SHORTEST_SHOT_TICKS {
            return;
        }
        let scores: Vec<_> = (0..race.cars().len()).map(|car| interest(race, car)).collect();
        let best = (0..scores.len()).max_by(|a, b| scores[*a].total_cmp(&scores[*b])).unwrap_or(0);
        if held < LONGEST_SHOT_TICKS && scores[best] < scores[rig.car(race)] + WORTH_A_CUT {
            return;
        }
        const ANGLES: [(Shot, Option<Dolly>); 6] = [
            (Shot::Chase, Some(Dolly::Crane)),
            (Shot::Trackside, None),
            (Shot::Chase, None),
            (Shot::Chase, Some(Dolly::Leading)),
            (Shot::Bonnet, None),
            (Shot::Trackside, None),
        ];
        let is_in_the_open = race.cover_over(&race.cars()[best]) == Cover::Open;
        let (shot, dolly) = if is_in_the_open { ANGLES[self.cuts % ANGLES.len()] } else { (Shot::Chase, None) };
        rig.cut_to(race, best, shot);
        rig.dolly = dolly;
        (self.last_cut, self.cuts) = (Some(race.tick()), self.cuts + 1);
    }
}
