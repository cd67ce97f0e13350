//! The help that a player can switch on. It changes their `Controls`, and never their car.

use std::borrow::Cow;

use hairpin_tuning::Kind;
use hairpin_tuning::tunable;

use super::race::{Car, RaceState};
use super::track::{SIDES, Viewpoint};
use super::{Controls, Role, ai};

tunable! {
    /// The help that a player drives with.
    pub struct Help {
        /// A line on the road that shows where to brake and to use the air brake.
        guide_line: bool = false => Kind::Flag,
        /// Steering that keeps off the walls.
        wall_steering: bool = false => Kind::Flag,
        /// Full throttle whenever the brake is off.
        automatic_throttle: bool = false => Kind::Flag,
        /// The game runs at less than its full speed.
        slowed: bool = false => Kind::Flag,
    }
}

/// The steering minds the walls this far ahead. The nearest comes last, and so has the last word.
const WALLS_AHEAD_S: [f32; 3] = [0.9, 0.6, 0.35];
/// The room that it leaves between the car's side and a wall.
const WALL_MARGIN_M: f32 = 1.0;
/// Slower than this, a player is turning round or parking, and is left to it.
const HELPED_FROM_MPS: f32 = 6.0;

impl Help {
    /// The seats' controls, as each one's help changes them.
    pub fn apply<'a>(of_seats: &[Self], race: &RaceState, seats: &'a [Controls]) -> Cow<'a, [Controls]> {
        let mut seats = Cow::Borrowed(seats);
        if !of_seats.iter().any(|help| help.wall_steering || help.automatic_throttle) {
            return seats;
        }
        for car in race.cars() {
            let Role::Player(seat) = car.entrant.role else { continue };
            let Some((controls, help)) = seats.to_mut().get_mut(seat).zip(of_seats.get(seat)) else { continue };
            *controls = help.change(race, car, *controls);
        }
        seats
    }

    /// One car's controls, as the help changes them.
    pub fn change(&self, race: &RaceState, car: &Car, mut controls: Controls) -> Controls {
        if self.automatic_throttle && controls.brake < 0.05 {
            controls.throttle = 1.0;
        }
        if self.wall_steering {
            controls.steer = off_the_walls(race, car, controls.steer);
        }
        controls
    }

    /// Switches on whatever `other` has on.
    pub fn add(&mut self, other: &Self) {
        self.guide_line |= other.guide_line;
        self.wall_steering |= other.wall_steering;
        self.automatic_throttle |= other.automatic_throttle;
        self.slowed |= other.slowed;
    }

    /// What is on, as a list to show. Empty if nothing is.
    pub fn names(&self) -> Vec<&'static str> {
        let all = [
            (self.guide_line, "line"),
            (self.wall_steering, "steering"),
            (self.automatic_throttle, "throttle"),
            (self.slowed, "slowed"),
        ];
        all.iter().filter(|(is_on, _)| *is_on).map(|(_, name)| *name).collect()
    }
}

/// `steer`, or the nearest to it that stays between the walls.
fn off_the_walls(race: &RaceState, car: &Car, mut steer: f32) -> f32 {
    let setup = race.setup();
    let motion = &car.state.motion;
    let (road, place) = setup.track.road_of(&car.place);
    let view = Viewpoint::new(road, &place, 3.0 + car.speed() * WALLS_AHEAD_S[0]);
    let path = view.flat(motion.velocity).normalize_or_zero();
    let is_going_the_right_way = path.dot(setup.track.last_station(&car.place).heading) > 0.3;
    if car.speed() < HELPED_FROM_MPS || car.place.outside > 0.0 || !is_going_the_right_way {
        return steer;
    }
    // Before a fork, a wall of one road is the way into the other.
    if setup.track.is_at_junction(&car.place, car.speed() * WALLS_AHEAD_S[0] + 3.0)
        || setup.track.is_open_ground(&car.place)
    {
        return steer;
    }
    let margin = car.entrant.vehicle.chassis.width_m / 2.0 + WALL_MARGIN_M;
    for seconds in WALLS_AHEAD_S {
        let station = road.at(place.distance + 3.0 + car.speed() * seconds);
        let [least, most] = [0, 1].map(|side| {
            let beside_wall = SIDES[side] * (station.reach[side] - margin).max(0.0);
            let toward = view.toward(station.distance, beside_wall, station.point(beside_wall) - motion.pose.position);
            ai::steering_toward(car, &setup.settings, path.angle_to(toward), toward.length())
        });
        steer = steer.max(least).min(most);
    }
    steer
}
