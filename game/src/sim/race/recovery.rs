//! Notices a car that is lost, stuck or cheating, and finds a clear place to put it back.

use glam::{FloatExt, Vec3, Vec3Swizzles};
use hairpin_engine::clock::TICK;
use hairpin_engine::physics::Motion;
use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;
use serde::{Deserialize, Serialize};

use super::{Car, Event, Race, RaceState, ResetCause};
use crate::sim::Setup;
use crate::sim::handling::Handling;
use crate::sim::track::{Place, Track};

tunable! {
    /// When a car is put back on the road.
    pub struct Recovery {
        /// Time on its side or roof.
        flipped_s: f32 = 1.2 => Kind::number(0.2, 10.0),
        /// Time with a pedal down and going nowhere.
        stuck_s: f32 = 4.0 => Kind::number(1.0, 20.0),
        /// Time beyond the walls or the run-off.
        off_course_s: f32 = 3.0 => Kind::number(0.2, 20.0),
        /// The most that leaving the road may save before it counts as a shortcut.
        shortcut_m: f32 = 3.0 => Kind::number(0.5, 50.0),
        /// The speed that a car is put back with.
        rolling_start_mps: f32 = 8.0 => Kind::number(0.0, 30.0),
        /// The road left before a jump, to gather speed.
        run_up_m: f32 = 140.0 => Kind::number(20.0, 400.0),
    }
}

/// A car's middle may be this far past the edge and still be on the course.
const EDGE_MARGIN_M: f32 = 1.0;
const FALLEN_M: f32 = 2.0;
/// No car drives this far along the road in one tick, even round the inside of a hairpin.
const LEAP_M: f32 = 15.0;
const STUCK_WITHIN_M: f32 = 1.5;
const WRONG_WAY_S: f32 = 0.6;
const RESET_PAUSE_S: f32 = 1.0;
/// A car that fails this often without getting any further is put past the spot.
const TRIES: u32 = 3;
const PAST_THE_SPOT_M: f32 = 25.0;
/// No car is put back nearer than this to the end of an open road.
const OPEN_END_M: f32 = 40.0;

/// The timers that decide when one car is put back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RecoveryState {
    /// The last place where it was on the course.
    valid: Place,
    off_course_s: f32,
    off_course_m: f32,
    flipped_s: f32,
    stuck_s: f32,
    stuck_at: Vec3,
    wrong_way_s: f32,
    since_reset_s: f32,
    /// The furthest that it had got, in laps, when it failed.
    failed_at: f64,
    /// How often it has failed there.
    failures: u32,
}

impl RecoveryState {
    pub fn new(valid: Place, position: Vec3) -> Self {
        Self {
            valid,
            off_course_s: 0.0,
            off_course_m: 0.0,
            flipped_s: 0.0,
            stuck_s: 0.0,
            stuck_at: position,
            wrong_way_s: 0.0,
            since_reset_s: 0.0,
            failed_at: f64::MIN,
            failures: 0,
        }
    }

    pub fn valid_place(&self) -> &Place {
        &self.valid
    }

    pub fn is_wrong_way(&self) -> bool {
        self.wrong_way_s >= WRONG_WAY_S
    }

    pub fn is_off_course(&self) -> bool {
        self.off_course_s > 0.0
    }

    pub fn warn_of_wrong_way(&mut self) {
        self.wrong_way_s = 2.0 * WRONG_WAY_S;
    }
}

/// A timer after one more tick.
fn timer(seconds: f32, is_running: bool) -> f32 {
    if is_running { seconds + TICK } else { 0.0 }
}

impl Car {
    /// The last place where the car was on the course. Only this counts toward the race.
    pub(crate) fn valid_place(&self) -> &Place {
        self.recovery.valid_place()
    }

    /// Times any trip off the course, and returns whether the car has gained by it.
    fn check_shortcut(&mut self, track: &Track, rules: &Recovery) -> bool {
        let recovery = &mut self.recovery;
        let gained = track.ahead(recovery.valid.distance, self.place.distance);
        let is_outside = self.place.outside > EDGE_MARGIN_M;
        let is_shortcut = if is_outside || recovery.is_off_course() {
            recovery.off_course_m += self.state.motion.velocity.xz().length() * TICK;
            gained > recovery.off_course_m + rules.shortcut_m
        } else {
            gained.abs() > LEAP_M
        };
        recovery.off_course_s = timer(recovery.off_course_s, is_outside);
        if !is_outside && !is_shortcut {
            recovery.valid = self.place;
            recovery.off_course_m = 0.0;
        }
        is_shortcut
    }

    /// Times how long it has gone the wrong way, been stuck and lain on its roof.
    fn run_recovery_timers(&mut self, track: &Track) {
        let (motion, recovery) = (&self.state.motion, &mut self.recovery);
        let station = &track.stations[self.place.station];
        let backward = -motion.velocity.xz().dot(station.heading);
        let faces_backward = motion.pose.forward().xz().dot(station.heading) < -0.3;
        if backward > if faces_backward { 1.0 } else { 5.0 } {
            recovery.wrong_way_s = (recovery.wrong_way_s + TICK).min(2.0 * WRONG_WAY_S);
        } else if !faces_backward {
            recovery.wrong_way_s = (recovery.wrong_way_s - TICK).max(0.0);
        }

        let is_trying = self.controls.throttle.max(self.controls.brake) > 0.2 && !self.controls.handbrake;
        let is_held = self.controls.throttle.min(self.controls.brake) > 0.2;
        let is_still = motion.pose.position.distance(recovery.stuck_at) < STUCK_WITHIN_M;
        recovery.stuck_s = timer(recovery.stuck_s, is_trying && !is_held && is_still);
        if recovery.stuck_s == 0.0 {
            recovery.stuck_at = motion.pose.position;
        }

        let is_flipped = motion.pose.up().dot(station.up()) < 0.4 && self.state.wheels_down() < 3;
        recovery.flipped_s = timer(recovery.flipped_s, is_flipped);
        recovery.since_reset_s += TICK;
    }
}

impl Race {
    /// Puts a car back on the road, behind where it left it and clear of traffic.
    pub(super) fn recover(&mut self, index: usize, cause: ResetCause) {
        let track = &self.state.setup.track;
        let rules = &self.state.setup.settings.recovery;
        let car = &self.state.cars[index];
        let laps = car.progress.laps();
        let from = car.state.motion.pose;
        let RecoveryState { valid, since_reset_s, failed_at, mut failures, .. } = car.recovery;
        if (laps - failed_at) * f64::from(track.length) > f64::from(PAST_THE_SPOT_M) {
            failures = 0;
        }
        // A reset that is asked for early, or earned by cheating, must not become a way forward.
        let is_failure = matches!(cause, ResetCause::Fell | ResetCause::Stuck | ResetCause::Flipped)
            || (cause == ResetCause::Asked && since_reset_s > 2.0 * rules.stuck_s);
        failures += u32::from(is_failure);
        let gives_up = failures >= TRIES;

        let mut distance = valid.distance + if gives_up { PAST_THE_SPOT_M } else { -2.0 };
        if track.is_open {
            distance = distance.min(track.built_length() - OPEN_END_M).max(OPEN_END_M);
        }
        let place = self.state.clear_place(Some(index), beside_jumps(&self.state.setup, distance, gives_up));
        self.put_on_road(index, place, rules.rolling_start_mps, cause);

        let is_racing = self.finish_time(index).is_none();
        let car = &mut self.state.cars[index];
        car.recovery.failed_at = laps.max(failed_at);
        car.recovery.failures = if gives_up { 0 } else { failures };
        if cause != ResetCause::Edited && is_racing {
            car.tally.respawns += 1;
        }
        self.state.events.push(Event::Reset { car: index, cause, from });
    }

    /// Stands a car at a place, rolling forward at `speed`.
    pub(super) fn put_on_road(&mut self, index: usize, place: Place, speed: f32, cause: ResetCause) {
        let pose = self.state.setup.track.at(place.distance).pose(place.lateral);
        self.teleport(index, Motion::rolling(pose, if self.has_started() { speed } else { 0.0 }));
        let now = self.time();
        let share = self.state.lap_share(place.distance);
        let car = &mut self.state.cars[index];
        car.place = place;
        car.recovery = RecoveryState::new(place, pose.position);
        car.handling = if cause == ResetCause::Edited { Handling::default() } else { car.handling.put_back() };
        car.last_reset = Some((self.state.tick, cause));
        car.progress.advance(share, now);
    }
}

/// `distance`, moved back to a full run-up if it is on or just before a jump, or else on past the jump.
pub(super) fn beside_jumps(setup: &Setup, mut distance: f32, go_past: bool) -> f32 {
    let track = &setup.track;
    let run_up = setup.settings.recovery.run_up_m;
    for jump in track.jumps.iter().rev().filter(|jump| jump.gap > 0.0) {
        if (-run_up..jump.gap + 6.0).contains(&track.ahead(jump.lip, distance)) {
            distance = if go_past { jump.lip + jump.gap + PAST_THE_SPOT_M } else { jump.lip - run_up };
        }
    }
    distance
}

impl RaceState {
    /// Follows a car along the road for one tick, and says if it must be put back.
    pub(super) fn check_recovery(&mut self, index: usize) -> Option<ResetCause> {
        let (track, rules) = (&self.setup.track, &self.setup.settings.recovery);
        let car = &mut self.cars[index];
        car.place = track.follow(&car.place, car.state.motion.pose.position);
        let is_shortcut = car.check_shortcut(track, rules);
        car.run_recovery_timers(track);

        let recovery = &car.recovery;
        let fallen_m = if recovery.is_off_course() { 8.0 * FALLEN_M } else { FALLEN_M };
        if is_shortcut {
            Some(ResetCause::Shortcut)
        } else if car.place.height < -fallen_m {
            Some(ResetCause::Fell)
        } else if recovery.off_course_s > rules.off_course_s {
            Some(ResetCause::OffCourse)
        } else if recovery.flipped_s > rules.flipped_s {
            Some(ResetCause::Flipped)
        } else if recovery.stuck_s > rules.stuck_s {
            Some(ResetCause::Stuck)
        } else if car.controls.reset && recovery.since_reset_s > RESET_PAUSE_S {
            Some(ResetCause::Asked)
        } else {
            None
        }
    }

    /// The nearest place at or behind `distance` that no car is in or about to drive through.
    pub(super) fn clear_place(&self, except: Option<usize>, distance: f32) -> Place {
        const ROOM_M: f32 = 5.0;
        const FORESIGHT_S: f32 = 1.2;
        let track = &self.setup.track;
        let room = |place: &Place| {
            let spot = track.at(place.distance).point(place.lateral);
            let cars = self.cars.iter().enumerate().filter(|(index, _)| Some(*index) != except).map(|(_, car)| {
                let Motion { pose, velocity, .. } = car.state.motion;
                let nearest_in = ((spot - pose.position).dot(velocity) / velocity.length_squared().max(0.01))
                    .clamp(0.0, FORESIGHT_S);
                // Traffic that only passes by may come closer than traffic that is there now.
                spot.distance(pose.position).min(spot.distance(pose.position + velocity * nearest_in) + 1.8)
            });
            let props = self.props.iter().map(|prop| spot.distance(prop.pose.position) + 1.5);
            let patches =
                track.layout.hazards.iter().map(|patch| spot.distance(patch.position()) - patch.radius_m + 3.0);
            cars.chain(props).chain(patches).fold(ROOM_M, f32::min)
        };
        let candidates = (0..60)
            .map(|row| track.at(distance - 4.0 * row as f32))
            .filter(|station| station.lift == 0.0)
            .flat_map(|station| {
                let left = -(station.half_width[0] - 1.8).max(0.0);
                let right = (station.half_width[1] - 1.8).max(0.0);
                [0.5, 0.15, 0.85].map(|share| track.place_at(station.distance, left.lerp(right, share)))
            });
        let mut best = (f32::MIN, track.place_at(distance, 0.0));
        for place in candidates {
            let room = room(&place);
            if room > best.0 {
                best = (room, place);
            }
            if room >= ROOM_M {
                break;
            }
        }
        best.1
    }
}
