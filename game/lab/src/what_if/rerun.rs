//! Drives a recorded pass again, alone, as its player would have with another car or on another road.
//!
//! The recorded controls are not simply played back, since a person would notice the difference and correct for it.
//! A model of them watches the recorded pass, and another watches the new one. The car gets the recorded controls,
//! and as much more as the second model does than the first. From the recorded crash on, that model drives alone.

use glam::{Affine3A, Vec3};
use hairpin_physics::clock::TICK_RATE;
use hairpin_physics::{Motion, Pose};
use hairpin_race::replay::Ghost;
use hairpin_race::sim::person::{Input, Limits, Person};
use hairpin_race::sim::race::{Car, Event, time_of};
use hairpin_race::sim::track::{Place, Station, Track};
use hairpin_race::sim::{Controls, SavedSession, Session, Setup};

use super::pass::Pass;

/// A corner that allows this much more than a car's speed has no bearing on its pedals yet.
const UNHURRIED_MPS: f32 = 6.0;
/// This much more speed than a corner allows takes a pedal all the way.
const PEDAL_RANGE_MPS: f32 = 4.0;
/// A car that is this far from the recorded line is somewhere that the recorded controls were not meant for.
const ASTRAY_M: f32 = 5.0;
/// A crash is avoided once the car is this far beyond it, or this long after.
const CLEAR_M: f32 = 35.0;
const CLEAR_TICKS: usize = 5 * TICK_RATE as usize;
/// A point of the road that has moved further than this is no longer the same corner.
const MOVED_M: f32 = 80.0;

/// A race for one car, which goes back to the grid for each pass.
pub(super) struct Stage {
    session: Session,
    grid: SavedSession,
}

/// What a model of the player makes of one tick.
#[derive(Clone, Copy)]
struct Reaction {
    steer: f32,
    /// How far the car is over the speed that the corners in sight allow.
    excess_mps: f32,
}

impl Reaction {
    fn of(person: &Person, controls: Controls, car: &Car) -> Self {
        Self { steer: controls.steer, excess_mps: (car.speed() - person.allowed_mps()).max(-UNHURRIED_MPS) }
    }

    /// The recorded controls, changed by as much as this differs from the reaction to the recorded pass.
    fn correct(self, recorded: Controls, then: Self) -> Controls {
        let slower = (self.excess_mps - then.excess_mps) / PEDAL_RANGE_MPS;
        let (throttle, brake) = if slower > 0.0 {
            (recorded.throttle - slower, recorded.brake + (slower - recorded.throttle).max(0.0))
        } else {
            (recorded.throttle + (-slower - recorded.brake).max(0.0), recorded.brake + slower)
        };
        Controls { steer: recorded.steer + self.steer - then.steer, throttle, brake, ..recorded }.limited()
    }
}

/// A pass, with where each of its frames is on its own road and what the model made of that.
pub(super) struct Shadow<'a> {
    pass: &'a Pass,
    track: std::sync::Arc<Track>,
    limits: Limits,
    /// The routes that the player took.
    routes: Vec<usize>,
    seen: Vec<(Place, Reaction)>,
}

#[derive(Default)]
pub(super) struct Rerun {
    pub has_crashed: bool,
    /// By the replay's time.
    pub ghost: Ghost,
    pub path: Vec<Vec3>,
}

/// The station of one road that answers to a place on another.
fn station_like(place: &Place, then: &Track, now: &Track) -> Station {
    let old = then.station_of(place);
    let has_same_points = then.layout.points.len() == now.layout.points.len() && !now.layout.points.is_empty();
    let by_point = (has_same_points && place.route.is_none())
        .then(|| now.at(now.distance_of_point(then.point_at(place.distance))));
    by_point
        .filter(|new| new.centre.distance(old.centre) < MOVED_M)
        .unwrap_or_else(|| now.station_of(&now.locate(old.centre)))
}

/// A motion at a place on one road, carried over to another.
fn moved(motion: Motion, place: &Place, then: &Track, now: &Track) -> Motion {
    let (old, new) = (then.station_of(place), station_like(place, then, now));
    let side = usize::from(place.lateral > 0.0);
    let lateral = place.lateral * (new.half_width[side] / old.half_width[side]);
    let [from, to] = [old.pose(place.lateral), new.pose(lateral)]
        .map(|pose| Affine3A::from_rotation_translation(pose.rotation, pose.position));
    let (change, turn) = (to * from.inverse(), new.pose(0.0).rotation * old.pose(0.0).rotation.inverse());
    let pose = Pose {
        position: change.transform_point3(motion.pose.position),
        rotation: (turn * motion.pose.rotation).normalize(),
    };
    Motion { pose, velocity: turn * motion.velocity, spin: turn * motion.spin }
}

impl Stage {
    pub fn new(setup: Setup) -> Self {
        let session = Session::new(setup);
        Self { grid: session.save(), session }
    }

    fn begin(&mut self, tick: u64, motion: Motion) {
        self.session.restore(&self.grid).expect("it is its own state");
        self.session.race.skip_to(tick, 0, motion);
    }

    fn car(&self) -> &Car {
        &self.session.race.cars()[0]
    }

    /// Takes a model of the player through a pass that was recorded with this setup.
    pub fn shadow<'a>(&mut self, pass: &'a Pass, limits: &Limits) -> Shadow<'a> {
        let track = self.session.race.setup().track.clone();
        let places = pass.frames.iter().step_by(20).map(|frame| track.locate(frame.motion.pose.position));
        let routes: Vec<_> = places.filter_map(|place| place.route_index()).collect();
        // The player's slips are in the recorded controls already.
        let air_brake_share = f32::from(pass.frames.iter().any(|frame| frame.controls.air_brake));
        let limits =
            Limits { noise_share: 0.0, misjudging_share: 0.0, blunder_share: 0.0, air_brake_share, ..limits.clone() };
        let mut person = Person::new(&limits, Input::Stick, 0).keeping_to(&routes);
        self.begin(pass.first_tick, pass.frames[0].motion);
        let mut seen = Vec::new();
        for frame in &pass.frames {
            self.session.race.shift(0, frame.motion);
            let controls = person.drive(&self.session.race, 0);
            let place = track.follow(&self.car().place, frame.motion.pose.position);
            seen.push((place, Reaction::of(&person, controls, self.car())));
            self.session.step(&[frame.controls]);
        }
        Shadow { pass, track, limits, routes, seen }
    }

    pub fn rerun(&mut self, shadow: &Shadow) -> Rerun {
        let Shadow { pass, track: then, seen, .. } = shadow;
        let now = &self.session.race.setup().track.clone();
        let motions: Vec<_> =
            pass.frames.iter().zip(seen).map(|(frame, (place, _))| moved(frame.motion, place, then, now)).collect();
        let mut place = now.locate(motions[0].pose.position);
        let follow = |motion: &Motion| {
            place = now.follow(&place, motion.pose.position);
            place
        };
        let places: Vec<_> = motions.iter().map(follow).collect();
        let last = places.len() - 1;

        let mut person = Person::new(&shadow.limits, Input::Stick, 0).keeping_to(&shadow.routes);
        let mut rerun = Rerun::default();
        self.begin(pass.first_tick, motions[0]);
        let (mut index, mut is_on_its_own) = (0, false);
        for tick in 0..2 * last + CLEAR_TICKS {
            if tick <= pass.release {
                index = tick;
                self.session.race.shift(0, motions[index]);
            } else {
                // The recorded controls go by the place on the road, which a quicker car reaches sooner.
                let lead = |index: usize| now.ahead(places[index.min(last)].distance, self.car().place.distance);
                index +=
                    if lead(index + 2) > 0.5 { 2 } else { usize::from(lead(index) > -0.5 || tick.is_multiple_of(2)) };
            }
            let own = person.drive(&self.session.race, 0);
            is_on_its_own |= index > last
                || (self.car().place.lateral - places[index].lateral).abs() > ASTRAY_M && tick > pass.release;
            let controls = match index {
                _ if is_on_its_own => own,
                index if tick < pass.release => pass.frames[index].controls,
                index => Reaction::of(&person, own, self.car()).correct(pass.frames[index].controls, seen[index].1),
            };
            self.session.step(&[controls]);

            let (race, car) = (&self.session.race, self.car());
            if tick.is_multiple_of(6) {
                rerun.ghost.add(time_of(race.tick()) as f32, 0.0, car);
                rerun.path.push(car.state.motion.pose.position);
            }
            let is_crash = |event: &Event| matches!(event, Event::WallHit { .. } | Event::Reset { .. });
            rerun.has_crashed |= tick >= pass.release && race.events().iter().any(is_crash);
            let is_beyond =
                tick > pass.release && now.ahead(places[last].distance, car.place.distance) > CLEAR_M && index > last;
            if is_beyond || index > last + CLEAR_TICKS {
                break;
            }
        }
        rerun
    }
}
