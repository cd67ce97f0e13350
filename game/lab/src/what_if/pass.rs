//! Cuts a player's crashes, and their clean passes of corners, out of a replay.

use std::ops::Range;

use glam::Vec3;
use hairpin_physics::clock::{TICK, TICK_RATE};
use hairpin_physics::{Layer, Motion};
use hairpin_race::replay::poses::POSE_EVERY;
use hairpin_race::replay::{Playback, Replay};
use hairpin_race::sim::race::{Event, tick_at};
use hairpin_race::sim::{Controls, Role};
use hairpin_tuning::FileError;

use crate::review::{MarkKind, Player};

const SECOND: u64 = TICK_RATE as u64;
/// The car is let go this long before a wall hit. Being put back comes well after what caused it.
const BEFORE_HIT: u64 = 3 * SECOND;
const BEFORE_PUT_BACK: u64 = 5 * SECOND;
/// It is held to its recorded path for this long first, which brings its gears, springs and flaps to how they were.
const LEAD_IN: u64 = SECOND;
/// A crash this soon after another is part of it.
const SAME_CRASH: u64 = 4 * SECOND;

/// A few seconds of one player's race.
#[derive(Clone, Debug)]
pub(super) struct Window {
    /// From when the car is let go, to its crash or else the end of the corner.
    pub ticks: Range<u64>,
    pub is_crash: bool,
    /// Where the crash or the corner is.
    pub lap_distance_m: f32,
}

impl Window {
    pub fn crashes(player: &Player) -> Vec<Self> {
        let (mut windows, mut last) = (Vec::new(), 0);
        for mark in player.marks.iter().filter(|mark| mark.kind.is_crash()) {
            let before = if mark.kind == MarkKind::PutBack { BEFORE_PUT_BACK } else { BEFORE_HIT };
            let from = mark.tick.saturating_sub(before).max(last + LEAD_IN).max(tick_at(0.0) + LEAD_IN);
            if mark.tick > last + SAME_CRASH && from < mark.tick {
                windows.push(Self { ticks: from..mark.tick, is_crash: true, lap_distance_m: mark.lap_distance_m });
            }
            last = mark.tick;
        }
        windows
    }

    /// Each time that they took a corner with no crash near it.
    pub fn clean_passes(player: &Player, playback: &mut Playback) -> Result<Vec<Self>, FileError> {
        playback.seek(playback.end())?;
        let (race, mut windows) = (playback.race(), Vec::new());
        let Some(car) = race.cars().iter().find(|car| car.entrant.name == player.name) else { return Ok(windows) };
        let (track, corners) = (&race.setup().track, race.setup().track.corners());
        let laps = 0..race.setup().laps.min(car.progress.laps_done() + 1);
        for (lap, corner) in laps.flat_map(|lap| corners.iter().map(move |corner| (lap, corner))) {
            let tick = |metres: f32| {
                car.progress.time_at(f64::from(lap) + f64::from(metres / track.lap_length), race.time()).map(tick_at)
            };
            let Some((entry, exit)) = tick(corner.entry_m).zip(tick(corner.exit_m)) else { continue };
            let ticks = entry.saturating_sub(2 * SECOND).max(tick_at(0.0) + LEAD_IN)..exit;
            let near = ticks.start - LEAD_IN..ticks.end + BEFORE_HIT;
            if !ticks.is_empty() && !player.marks.iter().any(|mark| mark.kind.is_crash() && near.contains(&mark.tick)) {
                windows.push(Self { ticks, is_crash: false, lap_distance_m: corner.entry_m.midpoint(corner.exit_m) });
            }
        }
        Ok(windows)
    }
}

/// What the car and the player did on one tick.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub motion: Motion,
    /// Those for the tick that follows.
    pub controls: Controls,
}

pub(super) struct Pass {
    pub first_tick: u64,
    pub frames: Vec<Frame>,
    /// The index of the frame from which the car is left to its driver.
    pub release: usize,
}

/// The controls that one seat gave for each tick. The autopilot leaves none.
pub(super) fn controls_of(replay: &Replay, role: Role) -> Result<Vec<Option<Controls>>, FileError> {
    let Role::Player(seat) = role else { return Ok(Vec::new()) };
    let mut all = Vec::new();
    replay.each_tick(|tick, seats| all.push(seats.get(seat).copied().filter(|_| !replay.is_away(seat, tick))))?;
    Ok(all)
}

impl Pass {
    /// `None` if no person drove all of it, or the race was edited or the car was put back on the way.
    pub fn cut(
        playback: &mut Playback,
        name: &str,
        controls: &[Option<Controls>],
        window: &Window,
    ) -> Result<Option<Self>, FileError> {
        // The poses of the crash itself already have the blow in them.
        let (first_tick, last_tick) = (window.ticks.start - LEAD_IN, window.ticks.end.saturating_sub(2 * POSE_EVERY));
        playback.seek(first_tick)?;
        let (edits, mut frames, mut release) = (playback.edits_so_far(), Vec::new(), LEAD_IN as usize);
        for tick in first_tick..last_tick {
            playback.seek(tick)?;
            let race = playback.race();
            let car = race
                .cars()
                .iter()
                .position(|car| car.entrant.name == name)
                .filter(|_| playback.edits_so_far() == edits);
            let Some((index, controls)) = car.zip(controls.get(tick as usize).copied().flatten()) else {
                return Ok(None);
            };
            // The other cars and their items are not run again, so the car is held until they have done with it.
            let is_blow = |event: Event| matches!(event, Event::Impact { car, with: Layer::Vehicle | Layer::Prop, .. } if car == index);
            if playback.impacts().any(is_blow) || race.cars()[index].kit.effects.iter().any(Option::is_some) {
                release = release.max(frames.len() + 2 * POSE_EVERY as usize);
            }
            frames.push(Frame {
                motion: race.cars()[index].state.motion,
                controls: Controls { item: false, ..controls },
            });
        }
        let leaps = |[a, b]: &[Frame; 2]| a.motion.pose.position.distance(b.motion.pose.position) > 3.0;
        if frames.len() <= LEAD_IN as usize || frames.array_windows().any(leaps) {
            return Ok(None);
        }
        for index in 0..frames.len() {
            frames[index].motion.spin = spin_at(&frames, index);
        }
        Ok(Some(Self { first_tick, release: release.min(frames.len() - 1), frames }))
    }
}

/// A replay holds no spin, so it comes from the poses on each side.
fn spin_at(frames: &[Frame], index: usize) -> Vec3 {
    let (from, to) = (index.saturating_sub(2), (index + 2).min(frames.len() - 1));
    let turn = frames[to].motion.pose.rotation * frames[from].motion.pose.rotation.inverse();
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis() / ((to - from) as f32 * TICK)
}
