//! Goes through one replay's poses, and notes what its players did. Poses hold on any computer and in any version.

use std::collections::VecDeque;
use std::path::Path;

use glam::Vec3;
use hairpin_physics::Layer;
use hairpin_physics::clock::TICK_RATE;
use hairpin_tuning::FileError;

use super::{Drive, Group, Mark, MarkKind, Player, Review};
use crate::fight::Fight;
use hairpin_race::replay::poses::POSE_EVERY;
use hairpin_race::replay::{Playback, Replay};
use hairpin_race::sim::person::Input;
use hairpin_race::sim::race::{Event, RaceState, is_wall_hit};
use hairpin_race::sim::settings::MAX_SEATS;
use hairpin_race::sim::{Controls, Role};

/// A car has left the road once its middle is this far beyond the edge, and is back once that is inside it.
const OFF_ROAD_M: f32 = 0.8;
/// Braking begins above the first share of the pedal, and is over after this long below it.
const BRAKING_SHARE: f32 = 0.3;
const BRAKING_OVER_S: f64 = 1.0;

/// What the controls of one seat show.
#[derive(Clone, Default)]
struct Seat {
    /// The ticks on which the air brake was pressed.
    presses: VecDeque<u64>,
    /// The tick of each flag, and its kind.
    flags: VecDeque<(u64, MarkKind)>,
    last: Option<Controls>,
    has_analogue: bool,
}

fn read_seats(replay: &Replay) -> Result<Vec<Seat>, FileError> {
    let mut seats = vec![Seat::default(); MAX_SEATS];
    for flag in replay.flags() {
        if let Some(seat) = seats.get_mut(flag.seat) {
            seat.flags.push_back((flag.tick, if flag.is_good { MarkKind::GoodMoment } else { MarkKind::BadMoment }));
        }
    }
    replay.each_tick(|tick, controls| {
        // One that is held through the countdown is pressed at the start.
        let has_started = hairpin_race::sim::race::time_of(tick) > 0.0;
        if has_started {
            for (seat, controls) in seats.iter_mut().zip(controls) {
                if controls.air_brake && !seat.last.is_some_and(|last| last.air_brake) {
                    seat.presses.push_back(tick);
                }
                // Keys give all of a pedal or none, and steering that never rests between straight and full lock.
                let is_partial = |value: f32| value.fract() != 0.0;
                let rests = seat.last.is_some_and(|last| last.steer == controls.steer) && is_partial(controls.steer);
                seat.has_analogue |= is_partial(controls.throttle) || rests;
                seat.last = Some(*controls);
            }
        }
    })?;
    Ok(seats)
}

/// One player, as the replay goes by.
struct Watcher {
    player: Player,
    seat: Seat,
    fight: Fight,
    /// Its group in the review, and its drive in that.
    drive: Option<(usize, usize)>,
    /// The car at the last poses.
    before: Option<(Mark, Option<u64>)>,
    last_wall_hit: Option<f64>,
    last_braking: f64,
    is_off_road: bool,
    is_done: bool,
}

impl Watcher {
    /// Finds the group for the car's present track and tuning.
    fn regroup(&mut self, review: &mut Review, race: &RaceState, car: usize, player: usize) {
        let group = review.group_like(Group::new(race.setup(), car));
        let drives = &mut review.groups[group].drives;
        let drive = drives.iter().position(|(driver, _)| *driver == player).unwrap_or_else(|| {
            drives.push((player, Drive::new(&race.setup().track)));
            drives.len() - 1
        });
        self.drive = Some((group, drive));
    }

    fn follow(&mut self, review: &mut Review, playback: &Playback, index: usize) {
        let Some((group, drive)) = self.drive else { return };
        let (race, drive) = (playback.race(), &mut review.groups[group].drives[drive].1);
        let (car, track, now) = (&race.cars()[index], &race.setup().track, race.time());
        let at = |position: Vec3| Mark {
            kind: MarkKind::WallHit,
            group,
            tick: race.tick(),
            lap: car.progress.laps_done() + 1,
            lap_distance_m: track.lap_distance(track.follow(&car.place, position).distance),
            position,
            speed_mps: self.before.map_or(0.0, |(before, _)| before.speed_mps),
        };
        let here = Mark { speed_mps: car.speed(), ..at(car.state.motion.pose.position) };
        let marks = &mut self.player.marks;
        while let Some((_, kind)) = self.seat.flags.pop_front_if(|(tick, _)| *tick <= race.tick()) {
            marks.push(Mark { kind, ..here });
        }
        if self.is_done {
            return;
        }
        // What the AI did in their absence says nothing about them.
        if matches!(car.entrant.role, Role::Player(seat) if playback.replay().is_away(seat, race.tick())) {
            self.before = None;
            return self.take_result(race, index);
        }

        for impact in playback.impacts() {
            if let Event::Impact { car, with: Layer::Wall, position, speed } = impact
                && car == index
                && is_wall_hit(speed, now, self.last_wall_hit)
            {
                self.last_wall_hit = Some(now);
                marks.push(at(position));
            }
        }
        let reset = car.last_reset.map(|(tick, _)| tick);
        if let Some((before, last_reset)) = self.before.replace((here, reset))
            && last_reset != reset
        {
            marks.push(Mark { kind: MarkKind::PutBack, ..before });
        }

        let beyond = track.station_of(&car.place).off_road(car.place.lateral);
        let is_off_road = beyond > if self.is_off_road { 0.0 } else { OFF_ROAD_M } && !track.is_open_ground(&car.place);
        if is_off_road && !self.is_off_road {
            marks.push(Mark { kind: MarkKind::OffRoad, ..here });
        }
        self.is_off_road = is_off_road;
        if car.handling.braking > BRAKING_SHARE && car.speed() > 5.0 {
            if now - self.last_braking > BRAKING_OVER_S {
                marks.push(Mark { kind: MarkKind::Braking, ..here });
            }
            self.last_braking = now;
        }

        let opened_before = drive.air_brake_uses;
        drive.follow(race, index);
        // The autopilot leaves no controls, so its flaps are counted instead.
        let mut uses = if self.seat.last.is_none() { drive.air_brake_uses - opened_before } else { 0 };
        while self.seat.presses.pop_front_if(|tick| *tick <= race.tick()).is_some() {
            uses += 1;
        }
        marks.extend((0..uses).map(|_| Mark { kind: MarkKind::AirBrake, ..here }));

        if race.tick().is_multiple_of(3 * POSE_EVERY) {
            self.fight.sample(race, index);
        }
        self.take_result(race, index);
    }

    fn take_result(&mut self, race: &RaceState, index: usize) {
        let car = &race.cars()[index];
        self.is_done = race.end_time(index).is_some();
        self.player.position = car.position;
        self.player.cars = race.cars().len();
        self.player.has_finished = race.finish_time(index).is_some();
        self.player.lap_times_s = car.progress.lap_times(race.setup().laps).collect();
    }
}

/// The review of one file. Its groups do not have the AI's drive yet.
pub(super) fn watch(replay: Replay, path: &Path) -> Result<Review, FileError> {
    let mut review = Review { replays: 1, ..Review::default() };
    let mut note = |text: &str| review.notes.push((path.to_owned(), text.into()));
    if replay.lacks_moves() {
        note("is from version 0.1.0. It has no drift, kick or slipstream, and is compared with that version's AI");
    }
    if replay.rewinds() > 0 {
        note("was rewound, and what was undone is not in it");
    }
    let seats = read_seats(&replay)?;
    let mut playback = Playback::new(replay)?;
    let race = playback.race();
    if race.setup().track.is_endless() {
        note("is of Endless, whose road is never the same twice, so it is left out");
        return Ok(review);
    }
    let watcher = |(index, car): (usize, &hairpin_race::sim::race::Car)| {
        let Role::Player(seat) = car.entrant.role else { return None };
        let seat = seats.get(seat)?.clone();
        let input = seat.last.map(|_| if seat.has_analogue { Input::Stick } else { Input::Keys });
        let player = Player::new(path, race.setup(), index, input);
        Some(Watcher {
            player,
            seat,
            fight: Fight::default(),
            drive: None,
            before: None,
            last_wall_hit: None,
            last_braking: f64::MIN,
            is_off_road: false,
            is_done: false,
        })
    };
    let mut watchers: Vec<_> = race.cars().iter().enumerate().filter_map(watcher).collect();
    if watchers.is_empty() {
        note("has no player in it");
    }

    // The track and the edit that the groups are of, and the edit of a second ago.
    let (mut track, mut grouped_at, mut edits_before) = (None, 0, 0);
    for tick in (0..playback.end()).step_by(POSE_EVERY as usize).chain([playback.end()]) {
        if watchers.iter().all(|watcher| watcher.is_done && watcher.seat.flags.is_empty()) {
            break;
        }
        playback.seek(tick)?;
        let (race, edits) = (playback.race(), playback.edits_so_far());
        if !race.has_started() {
            continue;
        }
        // A slider that is being dragged makes many tunings, which are not worth a group each.
        let is_steady = tick.is_multiple_of(TICK_RATE.into()) && std::mem::replace(&mut edits_before, edits) == edits;
        let must_regroup = track.as_ref() != Some(&race.setup().track) || (is_steady && edits != grouped_at);
        for (player, watcher) in watchers.iter_mut().enumerate() {
            let Some(car) = race.cars().iter().position(|car| car.entrant.name == watcher.player.name) else {
                continue;
            };
            if must_regroup && !watcher.is_done {
                watcher.regroup(&mut review, race, car, player);
            }
            watcher.follow(&mut review, &playback, car);
        }
        if must_regroup {
            track = Some(race.setup().track.clone());
            grouped_at = edits;
        }
    }
    for Watcher { player, fight, .. } in watchers {
        let company = (player.cars > 1).then(|| [fight.company(), fight.by_chance()]);
        review.players.push(Player { company, ..player });
    }
    Ok(review)
}
