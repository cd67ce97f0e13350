//! Notices a car that is lost, stuck or cheating.

use glam::{Vec3, Vec3Swizzles};
use hairpin_physics::clock::TICK;

use serde::{Deserialize, Serialize};

use super::{Car, RaceState, ResetCause};
use crate::sim::settings::Recovery;
use crate::sim::track::{Place, Track};

/// A car's middle may be this far past the edge and still be on the course.
const EDGE_MARGIN_M: f32 = 1.0;
const FALLEN_M: f32 = 2.0;
/// No car drives this far along the road in one tick, even round the inside of a hairpin.
const LEAP_M: f32 = 15.0;
const STUCK_WITHIN_M: f32 = 1.5;
const WRONG_WAY_S: f32 = 0.6;
const RESET_PAUSE_S: f32 = 1.0;
/// Open ground reaches this far from the road.
const OPEN_GROUND_M: f32 = 120.0;
/// On open ground, a car this far under water has sunk.
const SUNK_M: f32 = 1.2;
/// The share of a leap in progress that is made up each second.
const CATCHING_UP_PER_S: f32 = 2.0;

/// The timers that decide when one car is put back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RecoveryState {
    /// The last place where it was on the course.
    valid: Place,
    /// Where a car changes road or crosses open ground, its place may leap. This keeps its progress from doing so.
    carry_m: f32,
    /// The distance along the main road at which it was last between the edges.
    pub left_road_at: f32,
    off_course_s: f32,
    off_course_m: f32,
    flipped_s: f32,
    stuck_s: f32,
    stuck_at: Vec3,
    wrong_way_s: f32,
    pub since_reset_s: f32,
    /// The furthest that it had got, in laps, when it failed.
    pub failed_at: f64,
    /// How often it has failed there.
    pub failures: u32,
}

impl RecoveryState {
    pub fn new(valid: Place, position: Vec3) -> Self {
        Self {
            valid,
            carry_m: 0.0,
            left_road_at: valid.distance,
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

    /// The distance along the main road that its progress goes by.
    pub fn counted_distance(&self) -> f32 {
        self.valid.distance + self.carry_m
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
    pub fn valid_place(&self) -> &Place {
        self.recovery.valid_place()
    }

    fn is_on_open_ground(&self, track: &Track) -> bool {
        (0.0..OPEN_GROUND_M).contains(&self.place.outside) && track.is_open_ground(&self.place)
    }

    fn has_fallen(&self, track: &Track) -> bool {
        if self.is_on_open_ground(track) {
            let (position, terrain) = (self.state.motion.pose.position, track.terrain());
            return position.y < terrain.lake_level(position.xz()).unwrap_or(terrain.base) - SUNK_M;
        }
        let is_overhead = track.last_station(&self.place).vertical().y < 0.5;
        (is_overhead && self.place.height > 2.0 * FALLEN_M)
            || self.place.height < -if self.recovery.is_off_course() { 8.0 * FALLEN_M } else { FALLEN_M }
    }

    /// Times any trip off the course, and returns whether the car has gained by it.
    fn check_shortcut(&mut self, track: &Track, rules: &Recovery) -> bool {
        let is_outside = self.place.outside > EDGE_MARGIN_M && !self.is_on_open_ground(track);
        let recovery = &mut self.recovery;
        let gained = track.between(&recovery.valid, &self.place);
        let has_crossed =
            recovery.valid.outside > 0.0 && [&recovery.valid, &self.place].iter().all(|at| track.is_open_ground(at));
        let has_changed_road = recovery.valid.route_index() != self.place.route_index();
        let is_shortcut = if is_outside || recovery.is_off_course() {
            recovery.off_course_m += track.last_station(&self.place).flat(self.state.motion.velocity).length() * TICK;
            gained > recovery.off_course_m + rules.shortcut_m
        } else {
            gained.abs() > LEAP_M && !has_crossed && !has_changed_road
        };
        recovery.off_course_s = timer(recovery.off_course_s, is_outside);
        recovery.carry_m *= if recovery.carry_m.abs() < 0.01 { 0.0 } else { 1.0 - CATCHING_UP_PER_S * TICK };
        if !is_outside && !is_shortcut {
            if has_crossed || has_changed_road {
                let driven = self.state.motion.velocity.length() * TICK;
                recovery.carry_m -= gained - gained.clamp(-driven, driven);
            }
            recovery.valid = self.place;
            if self.place.outside <= 0.0 {
                recovery.left_road_at = self.place.distance;
            }
            recovery.off_course_m = 0.0;
        }
        is_shortcut
    }

    /// Times how long it has gone the wrong way, been stuck and lain on its roof.
    fn run_recovery_timers(&mut self, track: &Track) {
        // Open ground has no direction.
        let station = track.last_station(&self.place);
        let heading = station.heading * f32::from(!self.is_on_open_ground(track));
        let (motion, controls, recovery) = (&self.state.motion, self.status.controls, &mut self.recovery);
        let backward = -station.flat(motion.velocity).dot(heading);
        let faces_backward = station.flat(motion.pose.forward()).dot(heading) < -0.3;
        if backward > if faces_backward { 1.0 } else { 5.0 } {
            recovery.wrong_way_s = (recovery.wrong_way_s + TICK).min(2.0 * WRONG_WAY_S);
        } else if !faces_backward {
            recovery.wrong_way_s = (recovery.wrong_way_s - TICK).max(0.0);
        }

        let is_trying = controls.throttle.max(controls.brake) > 0.2 && !controls.handbrake;
        let is_held = controls.throttle.min(controls.brake) > 0.2;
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

impl RaceState {
    /// Follows a car along the road for one tick, and says if it must be put back.
    pub(super) fn check_recovery(&mut self, index: usize) -> Option<ResetCause> {
        let (track, rules) = (&self.setup.track, &self.setup.settings.recovery);
        let car = &mut self.cars[index];
        car.place = track.follow(&car.place, car.state.motion.pose.position);
        let is_shortcut = car.check_shortcut(track, rules);
        car.run_recovery_timers(track);

        let recovery = &car.recovery;

        if is_shortcut {
            Some(ResetCause::Shortcut)
        } else if car.has_fallen(track) {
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
}
