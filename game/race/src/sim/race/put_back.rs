//! Finds a clear place on the road for a car, and puts it there.

use glam::{FloatExt, Vec3Swizzles};
use hairpin_physics::Motion;

use super::recovery::RecoveryState;
use super::{Event, Race, RaceState, ResetCause};
use crate::sim::settings::Recovery;
use crate::sim::track::{Place, STAGE_END_ROOM_M, Track, Way};
use crate::sim::vehicle::handling::Handling;

/// A car that fails this often without getting any further is put past the spot.
const TRIES: u32 = 3;
const PAST_THE_SPOT_M: f32 = 25.0;
/// A stunt needs more speed than a jump.
const STUNT_RUN_UP_SCALE: f32 = 1.5;
/// No car is put back nearer than this to the end of an open road.
const OPEN_END_M: f32 = 40.0;
/// A car whose way is barred is put this far before the fork.
const BEFORE_FORK_M: f32 = 30.0;

impl Race {
    /// Puts a car back on the road, behind where it left it and clear of traffic.
    pub(super) fn recover(&mut self, index: usize, cause: ResetCause) {
        let track = &self.state.setup.track;
        let rules = &self.state.setup.settings.recovery;
        let car = &self.state.cars[index];
        let laps = car.progress.laps();
        let from = car.state.motion.pose;
        let RecoveryState { since_reset_s, failed_at, mut failures, .. } = car.recovery;
        if (laps - failed_at) * f64::from(track.lap_length) > f64::from(PAST_THE_SPOT_M) {
            failures = 0;
        }
        // A reset that is asked for early, or earned by cheating, must not become a way forward.
        let is_failure = matches!(cause, ResetCause::Fell | ResetCause::Stuck | ResetCause::Flipped)
            || (cause == ResetCause::Asked && since_reset_s > 2.0 * rules.stuck_s);
        failures += u32::from(is_failure);
        let gives_up = failures >= TRIES;
        let place = self.state.place_to_go_on(index, gives_up);
        self.put_on_road(index, place, rules.rolling_start_mps, cause);

        let is_racing = self.finish_time(index).is_none();
        let car = &mut self.state.cars[index];
        car.recovery.failed_at = laps.max(failed_at);
        car.recovery.failures = if gives_up { 0 } else { failures };
        if cause != ResetCause::Edited && is_racing {
            car.status.tally.respawns += 1;
        }
        self.state.events.push(Event::Reset { car: index, cause, from });
    }

    /// Stands a car at a place, rolling forward at `speed`.
    pub(super) fn put_on_road(&mut self, index: usize, place: Place, speed: f32, cause: ResetCause) {
        let pose = self.state.setup.track.station_of(&place).pose(place.lateral);
        self.teleport(index, Motion::rolling(pose, if self.has_started() { speed } else { 0.0 }));
        let now = self.time();

        let car = &mut self.state.cars[index];
        car.place = place;
        car.recovery = RecoveryState::new(place, pose.position);
        car.status.handling = if cause == ResetCause::Edited { Handling::default() } else { car.handling.put_back() };
        car.status.last_reset = Some((self.state.tick, cause));
        self.state.take_progress_from_place(index, now);
    }
}

/// `distance`, moved back to a full run-up if it is on or just before a jump or a stunt that needs speed, or else on past that.
pub(super) fn beside_jumps(road: &Track, rules: &Recovery, mut distance: f32, go_past: bool) -> f32 {
    for twisted in road.twisted_sections().iter().rev().filter(|twisted| twisted.needs_speed) {
        let run_up_m = STUNT_RUN_UP_SCALE * rules.run_up_m;
        let along = (distance - twisted.span.start + run_up_m).rem_euclid(road.length) - run_up_m;
        if along < twisted.span.end - twisted.span.start {
            distance = if go_past { twisted.span.end + PAST_THE_SPOT_M } else { twisted.span.start - run_up_m };
        }
    }
    for jump in road.jumps.iter().rev().filter(|jump| jump.gap > 0.0) {
        if (-rules.run_up_m..jump.gap + 6.0).contains(&road.ahead(jump.lip, distance)) {
            distance = if go_past { jump.lip + jump.gap + PAST_THE_SPOT_M } else { jump.lip - rules.run_up_m };
        }
    }
    distance
}

impl RaceState {
    /// For a car that has not driven to where it is.
    pub(super) fn take_progress_from_place(&mut self, index: usize, now: f64) {
        let distance = self.cars[index].place.distance;
        let share = self.lap_share(distance);
        let (track, progress) = (&self.setup.track, &mut self.cars[index].progress);
        if track.is_stage() {
            // A stage has no shorter way round.
            progress.travel_to(((distance - track.start) / track.lap_length).into(), now);
        }
        progress.advance(share, now);
    }
    fn place_to_go_on(&self, car: usize, go_past: bool) -> Place {
        let (track, valid) = (&self.setup.track, self.cars[car].valid_place());
        let (way, mut distance) = match track.fork_round_gate(valid, self.clock()) {
            Some(fork) => (track.way(None), fork - BEFORE_FORK_M),
            // The nearest road may be the far one, which it has not reached.
            None if valid.outside > 0.0 && track.is_open_ground(valid) => {
                (track.way(None), self.cars[car].recovery.left_road_at)
            }
            None => {
                let moved_by = if go_past { PAST_THE_SPOT_M } else { -2.0 };
                (track.way(valid.route_index()), track.road_of(valid).1.distance + moved_by)
            }
        };
        if way.road.is_open {
            distance = distance.min(track.built_length() - OPEN_END_M).max(OPEN_END_M);
        }
        self.clear_place(Some(car), way, beside_jumps(way.road, &self.setup.settings.recovery, distance, go_past))
    }

    /// The nearest place at or behind a distance along a way that no car is in or about to drive through.
    pub(super) fn clear_place(&self, except: Option<usize>, way: Way, distance: f32) -> Place {
        const ROOM_M: f32 = 5.0;
        const FORESIGHT_S: f32 = 1.2;
        let (track, road) = (way.track, way.road);
        let distance = if road.is_stage() { distance.max(STAGE_END_ROOM_M) } else { distance };
        let room = |place: &Place| {
            let spot = track.station_of(place).point(place.lateral);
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
            let posts =
                track.posts().iter().map(|(at, radius)| spot.distance(track.station_of(at).point(at.lateral)) - radius);
            let across = track.gates.iter().chain(&track.movers).filter(|at| at.route_index() == place.route_index());
            let across = across.map(|at| track.between(place, at).abs() - 3.0);
            cars.chain(props).chain(patches).chain(posts).chain(across).fold(ROOM_M, f32::min)
        };
        let can_stand = |at: f32| road.twisted_within(at, -2.0..2.0).is_none_or(|twisted| !twisted.needs_speed);
        let rows = (0..60).map(|row| road.at(distance - 4.0 * row as f32));
        let rows = rows.filter(|station| station.lift == 0.0 && can_stand(station.distance));
        let candidates = rows.flat_map(|station| {
            let left = -(station.half_width[0] - 1.8).max(0.0);
            let right = (station.half_width[1] - 1.8).max(0.0);
            [0.5, 0.15, 0.85].map(|share| way.on_track(&road.place_at(station.distance, left.lerp(right, share))))
        });
        let is_built = |place: &Place| {
            !track.is_stage() || (STAGE_END_ROOM_M..track.built_length() - STAGE_END_ROOM_M).contains(&place.distance)
        };
        // A placed ramp may cover the road there.
        let is_built =
            |place: &Place| is_built(place) && !track.overlays().has(track.station_of(place).point(place.lateral).xz());
        let mut best = (f32::MIN, way.on_track(&road.place_at(distance, 0.0)));
        for place in candidates.filter(is_built) {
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
