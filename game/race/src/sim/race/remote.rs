//! Following a race that another computer has the authority over: running ahead of it, and being corrected.

use glam::{Quat, Vec3, Vec4};
use hairpin_physics::{Motion, Pose};
use serde::{Deserialize, Serialize};

use super::recovery::RecoveryState;
use super::shots::MOST_SHOTS;
use super::snapshot::CarSnapshot;
use super::{Car, Event, Kit, LapProgress, LooseProp, Race, ResetCause, SavedRace, Shot, Standing};
use crate::sim::Controls;
use crate::sim::controls::PackedControls;
use crate::sim::settings::MAX_LAPS;
use crate::sim::track::HeldGates;
use crate::sim::vehicle::handling::Handling;

const SPEED_STEP_MPS: f32 = 0.01;
const SPIN_STEP_RADPS: f32 = 0.002;
/// A car that was this far out, or this much too fast, has nothing in its springs and gearbox that is worth keeping.
const LOST_M: f32 = 5.0;
const LOST_MPS: f32 = 5.0;
/// Nothing is further from the origin than this.
const WORLD_M: f32 = 1e6;
/// A prop that has fallen out of the world is sent as being here.
const ABYSS: Vec3 = Vec3::new(0.0, -1e4, 0.0);
/// A summary has at most this many of the props that are moving, and one other.
const MOVING_PROPS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct PackedMotion {
    position: Vec3,
    rotation: [i16; 4],
    velocity: [i16; 3],
    spin: [i16; 3],
}

impl PackedMotion {
    fn of(motion: &Motion) -> Self {
        let steps = |vector: Vec3, step: f32| vector.to_array().map(|part| (part / step).round() as i16);
        Self {
            position: motion.pose.position,
            rotation: motion.pose.rotation.to_array().map(|part| (part * 32767.0).round() as i16),
            velocity: steps(motion.velocity, SPEED_STEP_MPS),
            spin: steps(motion.spin, SPIN_STEP_RADPS),
        }
    }

    fn motion(&self) -> Motion {
        let rotation = Quat::from_vec4(Vec4::from(self.rotation.map(f32::from)).normalize_or(Vec4::W));
        Motion {
            pose: Pose { position: self.position, rotation },
            velocity: Vec3::from(self.velocity.map(f32::from)) * SPEED_STEP_MPS,
            spin: Vec3::from(self.spin.map(f32::from)) * SPIN_STEP_RADPS,
        }
    }

    fn is_sound(&self) -> bool {
        self.position.length() < WORLD_M
    }
}

/// Enough of a car to draw it and to bump into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CarSummary {
    motion: PackedMotion,
    controls: PackedControls,
    laps: f32,
    last_reset: Option<(u64, ResetCause)>,
    /// The kick's charge and its seconds left, in hundredths.
    kick: [u8; 2],
    /// Unless it is empty, as it is in most races.
    kit: Option<Kit>,
}

/// A race at one tick, small enough to send many times a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub tick: u64,
    laps: u32,
    cars: Vec<CarSummary>,
    /// Each with its index among the track's loose things.
    props: Vec<(u32, PackedMotion)>,
    /// Empty if nothing has been ruled.
    standings: Vec<Standing>,
    ranks_by_score: bool,
    held_gates: HeldGates,
    /// The pickups that have been taken.
    taken: Vec<(u32, Option<u16>)>,
    shots: Vec<Shot>,
    /// One car in full, with its index, for the one who drives or watches it.
    detail: Option<(u8, CarSnapshot)>,
}

impl Summary {
    /// Whether a race of this many cars can take it.
    pub fn fits(&self, cars: usize) -> bool {
        let is_sound = |car: &CarSummary| {
            car.motion.is_sound() && (-2.0..1e5).contains(&car.laps) && car.kit.as_ref().is_none_or(Kit::is_sound)
        };
        let is_usable =
            |(car, snapshot): &(u8, CarSnapshot)| usize::from(*car) < cars && snapshot.status.handling.is_sound();
        self.cars.len() == cars
            && (1..=MAX_LAPS).contains(&self.laps)
            && self.cars.iter().all(is_sound)
            && self.shots.len() <= MOST_SHOTS
            && self.shots.iter().all(Shot::is_sound)
            && self.props.len() <= MOVING_PROPS + 1
            && self.props.iter().all(|(_, motion)| motion.is_sound())
            && self.detail.as_ref().is_none_or(is_usable)
    }
}

impl Race {
    /// `detailed` is the car to give in full. `turn` counts the summaries, so that each prop has its turn.
    pub fn summary(&self, detailed: Option<usize>, turn: usize) -> Summary {
        let summarise = |car: &Car| CarSummary {
            motion: PackedMotion::of(&car.state.motion),
            controls: PackedControls::of(Some(car.controls)),
            laps: car.progress.laps() as f32,
            last_reset: car.last_reset,
            kick: [car.handling.moves.charge, car.handling.moves.kick_s].map(|value| (value * 100.0) as u8),
            kit: (car.kit != Kit::default()).then(|| car.kit.clone()),
        };
        Summary {
            tick: self.tick(),
            laps: self.setup().laps,
            cars: self.cars().iter().map(summarise).collect(),
            props: self.prop_summaries(turn),
            standings: self.ruled_standings().unwrap_or_default(),
            ranks_by_score: self.ranks_by_score,
            held_gates: self.held_gates,
            taken: self.extras.taken.clone(),
            shots: self.extras.shots.clone(),
            detail: detailed.filter(|car| *car < self.cars().len()).map(|car| (car as u8, self.snapshot_of(car))),
        }
    }

    fn prop_summaries(&self, turn: usize) -> Vec<(u32, PackedMotion)> {
        let bodies = &self.physics.props;
        let has_moved = |prop: &&LooseProp| prop.pose != prop.previous;
        let mut moving: Vec<_> = self.props().iter().filter(has_moved).map(|prop| prop.index).collect();
        let first = (turn * MOVING_PROPS).checked_rem(moving.len()).unwrap_or(0);
        moving.rotate_left(first);
        moving.truncate(MOVING_PROPS);
        moving.extend(turn.checked_rem(bodies.len()));
        let lost = Motion::rolling(Pose { position: ABYSS, ..Pose::default() }, 0.0);
        let motion = |index: usize| bodies[index].and_then(|body| self.physics.world.motion(body)).unwrap_or(lost);
        moving.into_iter().map(|index| (index as u32, PackedMotion::of(&motion(index)))).collect()
    }

    /// Goes back to a state of its own. PhysX keeps its scene, since the future need not repeat bit for bit.
    pub fn roll_back(&mut self, saved: &SavedRace) {
        self.restore(saved);
        self.physics.is_scene_stale = false;
    }

    /// Takes on a summary that [fits](Summary::fits). `lap_ends` gives the official times of each car's laps.
    pub fn correct<'a>(&mut self, summary: &Summary, lap_ends: impl Fn(&Car) -> &'a [Option<f64>]) {
        self.state.tick = summary.tick;
        self.state.setup.laps = summary.laps;
        self.state.held_gates = summary.held_gates;
        self.state.extras.taken.clone_from(&summary.taken);
        self.state.extras.shots.clone_from(&summary.shots);
        for (index, car) in summary.cars.iter().enumerate() {
            let detail = summary.detail.as_ref().filter(|(detailed, _)| usize::from(*detailed) == index);
            self.correct_body(index, car, detail.map(|(_, snapshot)| snapshot));
            if summary.standings.get(index).is_none_or(|standing| standing.retired_at.is_none()) {
                self.correct_progress(index, f64::from(car.laps));
            }
            let car = &mut self.state.cars[index];
            let official = lap_ends(car);
            car.progress.take_lap_ends(official);
        }
        self.state.take_standings(&summary.standings, summary.ranks_by_score);
        for (index, motion) in &summary.props {
            self.correct_prop(*index as usize, motion);
        }
        self.state.rank();
    }

    fn correct_body(&mut self, index: usize, summary: &CarSummary, detail: Option<&CarSnapshot>) {
        self.state.cars[index].status.kit = summary.kit.clone().unwrap_or_default();
        self.refit(index);
        let car = &mut self.state.cars[index];
        let (own, told) = (car.state.motion, summary.motion.motion());
        let was_put_back = car.last_reset != summary.last_reset;
        let is_lost =
            own.pose.position.distance(told.pose.position) > LOST_M || own.velocity.distance(told.velocity) > LOST_MPS;
        if detail.is_none() && (was_put_back || is_lost) {
            self.physics.place_car(index, car, told);
            car.status.handling = Handling::default();
        } else {
            let CarSnapshot { body, status } = detail.cloned().unwrap_or_else(|| self.snapshot_of(index));
            self.take_snapshot(index, &CarSnapshot { body: body.moving_as(told), status });
        }
        let status = &mut self.state.cars[index].status;
        status.last_reset = summary.last_reset;
        status.kit = summary.kit.clone().unwrap_or_default();
        status.controls = Controls { reset: false, ..summary.controls.controls().unwrap_or_default() };
        let moves = &mut status.handling.moves;
        for (own, told) in [&mut moves.charge, &mut moves.kick_s].into_iter().zip(summary.kick) {
            // Its own value is finer, as long as the two agree.
            if (*own * 100.0) as u8 != told {
                *own = f32::from(told) / 100.0;
            }
        }
    }

    fn correct_progress(&mut self, index: usize, laps: f64) {
        let (now, setup, car) = (self.time(), &self.state.setup, &mut self.state.cars[index]);
        let (track, position) = (&setup.track, car.state.motion.pose.position);
        let share = laps.rem_euclid(1.0) as f32 % 1.0;
        let is_astray = (laps - car.progress.laps()).abs() * f64::from(track.lap_length) > f64::from(LOST_M);
        if is_astray {
            let along = if track.is_stage() { laps as f32 } else { share };
            car.place = track.locate_at(track.start + along * track.lap_length, position);
            car.recovery = RecoveryState::new(car.place, position);
        }
        car.place = track.follow(&car.place, position);
        if (laps - car.progress.laps()).abs() < 0.4 {
            car.progress.advance(share, now);
        } else {
            car.progress = LapProgress::picked_up(laps.min(f64::from(MAX_LAPS) + 1.0), setup, now);
        }
    }

    fn correct_prop(&mut self, index: usize, told: &PackedMotion) {
        let Some(prop) = self.state.props.iter_mut().find(|prop| prop.index == index) else { return };
        // One that lies where it should is left asleep.
        if let Some(body) = self.physics.props[index]
            && prop.pose.position.distance(told.position) > 0.01
        {
            self.physics.world.place(body, told.motion());
            prop.move_to(told.motion().pose, &self.state.setup.track);
        }
    }

    /// Makes a race [without bodies](Self::without_bodies) show the tick that `source` has just run, with each car
    /// at the pose that `drawn` gives it.
    pub fn mirror(&mut self, source: &Self, drawn: impl Fn(usize, Pose) -> Pose) {
        let is_next_tick = self.tick() + 1 == source.tick();
        let state = &mut self.state;
        state.tick = source.tick();
        state.setup.laps = source.setup().laps;
        state.events.clone_from(&source.state.events);
        state.events.retain(|event| !event.is_of_kit());
        state.standings.clone_from(&source.state.standings);
        for (index, (car, own)) in state.cars.iter_mut().zip(source.cars()).enumerate() {
            let mut shown = own.state;
            shown.motion.pose = drawn(index, own.state.motion.pose);
            for wheel in &mut shown.wheels {
                wheel.contact += shown.motion.pose.position - own.state.motion.pose.position;
            }
            let put_back = if own.last_reset != car.last_reset { own.last_reset } else { None };
            if is_next_tick && let Some((_, cause)) = put_back {
                state.events.push(Event::Reset { car: index, cause, from: car.state.motion.pose });
            }
            if is_next_tick {
                state.events.extend(Event::of_kits(index, &car.kit, &own.kit));
            }
            let previous = if is_next_tick && put_back.is_none() && !own.is_retired() { car.state } else { shown };
            let mut progress = own.progress.clone();
            progress.skip_announced(is_next_tick.then_some(&car.progress));
            *car = Car { state: shown, previous, progress, ..own.clone() };
        }
        for index in 0..state.cars.len() {
            state.announce_laps(index);
        }
        state.props.clone_from(&source.state.props);
        state.ranks_by_score = source.ranks_by_score;
        state.held_gates = source.held_gates;
        state.extras.clone_from(&source.state.extras);
    }
}
