//! What one car has done lately, and the laps and passes that are cut from that.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{FloatExt, Vec2, vec2};

use super::plots::Trace;
use hairpin_content::limit::Take;
use hairpin_content::modes::{Loop, Pass};
use hairpin_race::replay::Ghost;
use hairpin_race::replay::poses::CarPose;
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::race::{Car, Event, Race, time_of};
use hairpin_race::sim::telemetry::{Channel, SAMPLE_RATE, Sample};

/// Samples kept for all cars together: ten minutes of eight.
const KEPT_SAMPLES: usize = 8 * 600 * SAMPLE_RATE as usize;
/// The same for runs.
const KEPT_RUNS: usize = 8 * 16;
/// A run has one sample, and one pose, in this many.
const RUN_STRIDE: usize = 3;

/// Metres beyond the start line, over all laps.
pub fn metres(sample: &Sample, lap_m: f32) -> f32 {
    (sample[Channel::Lap] - 1.0) * lap_m + sample[Channel::Distance]
}

/// A drive along part of a lap. Its samples are at their distances from a start line, which only rise.
#[derive(Clone, Default)]
pub struct Path(pub Trace);

impl Path {
    pub fn range(&self) -> Option<[f32; 2]> {
        Some([self.0.first()?.0, self.0.last()?.0])
    }

    /// The race's time as it passed a distance.
    pub fn time_at(&self, x: f32) -> Option<f32> {
        let next = self.0.partition_point(|(at, _)| *at < x).max(1);
        let [(from, before), (to, after)] = [self.0.get(next - 1)?, self.0.get(next)?];
        (x >= *from).then(|| before[Channel::Time].lerp(after[Channel::Time], (x - from) / (to - from)))
    }

    /// The whole laps to add to its distances, for it to lie over a range.
    pub fn shift_onto(&self, [from, to]: [f32; 2], lap_m: f32) -> f32 {
        self.range().map_or(0.0, |[start, end]| ((from.midpoint(to) - start.midpoint(end)) / lap_m).round() * lap_m)
    }

    pub fn onto(&self, range: [f32; 2], lap_m: f32) -> Self {
        let shift = self.shift_onto(range, lap_m);
        Self(self.0.iter().map(|(x, sample)| (x + shift, *sample)).collect())
    }

    /// The part of a range that both have driven.
    pub fn shared_with(&self, other: &Self, [from, to]: [f32; 2]) -> Option<[f32; 2]> {
        let ([a, b], [c, d]) = (self.range()?, other.range()?);
        Some([from.max(a).max(c), to.min(b).min(d)]).filter(|[from, to]| from < to)
    }

    /// The seconds that it loses to another over a range that both have driven.
    pub fn loss_to(&self, other: &Self, [from, to]: [f32; 2]) -> Option<f32> {
        Some(self.time_at(to)? - self.time_at(from)? - (other.time_at(to)? - other.time_at(from)?))
    }

    /// The seconds lost so far, at each distance.
    pub fn gap_to(&self, other: &Self) -> Vec<Vec2> {
        let Some([from, _]) = self.shared_with(other, [f32::MIN, f32::MAX]) else { return Vec::new() };
        self.0.iter().filter_map(|(x, _)| Some(vec2(*x, self.loss_to(other, [from, *x])?))).collect()
    }
}

/// A finished lap or pass.
pub struct Run {
    pub name: String,
    pub seconds: f32,
    pub track_id: String,
    pub vehicle: Arc<Vehicle>,
    pub path: Path,
    /// By the race's time.
    pub ghost: Ghost,
}

impl Run {
    /// The lap that a search's drive ends with.
    pub fn last_lap_of(take: &Take, name: &str) -> Option<Arc<Self>> {
        let mut log = Log::default();
        take.play(|session| log.observe(&session.race, 0, None));
        Some(Arc::new(Self { name: name.into(), ..Arc::into_inner(log.runs.pop()?)? }))
    }
}

#[derive(Default)]
pub struct Log {
    pub samples: VecDeque<Sample>,
    poses: VecDeque<(f32, CarPose)>,
    /// When it hit a wall or was put back.
    pub mishaps: Vec<f32>,
    /// The oldest first. A rewind does not take them away.
    pub runs: Vec<Arc<Run>>,
    laps_done: u32,
    last_pass: usize,
}

impl Log {
    /// The samples from one time to another.
    pub fn between(&self, from: f32, to: f32) -> impl DoubleEndedIterator<Item = &Sample> + ExactSizeIterator {
        let index = |time: f32| self.samples.partition_point(|sample| sample[Channel::Time] <= time);
        self.samples.range(index(from)..index(to.max(from)))
    }

    /// A drive from one time to another, with distances from the start line before it.
    pub fn path(&self, from: f32, to: f32, lap_m: f32) -> Path {
        let (mut path, mut line) = (Trace::new(), None);
        let samples = self.between(from, to);
        let last = samples.len().saturating_sub(1);
        for (_, sample) in samples.enumerate().filter(|(index, _)| index % RUN_STRIDE == 0 || *index == last) {
            let along = metres(sample, lap_m);
            let x = along - *line.get_or_insert((along / lap_m).floor().max(0.0) * lap_m);
            if path.last().is_none_or(|(before, _)| x > *before) {
                path.push((x, *sample));
            }
        }
        Path(path)
    }

    /// Call after every tick. `looping` is given for the car that is being looped.
    pub fn observe(&mut self, race: &Race, index: usize, looping: Option<&Loop>) {
        let (car, now) = (&race.cars()[index], race.time() as f32);
        let is_due = Sample::is_due(race);
        if is_due {
            self.make_way_for(now, car);
            self.add_sample(race, car);
        }
        let is_mishap =
            |event: &Event| matches!(*event, Event::WallHit { car, .. } | Event::Reset { car, .. } if car == index);
        if race.events().iter().any(is_mishap) {
            self.mishaps.push(now);
        }

        let pass = looping.and_then(|looping| looping.passes().last().zip(looping.start_tick()));
        let number = pass.map_or(0, |(pass, _)| pass.number);
        if let Some((Pass { seconds, .. }, start)) = pass
            && number != self.last_pass
        {
            self.add_run(race, car, format!("Pass {number}"), time_of(start) as f32, *seconds);
        }
        self.last_pass = number;
        let lap = self.laps_done;
        if is_due
            && looping.is_none()
            && car.progress.laps_done() == lap + 1
            && lap < race.setup().laps
            && let Some((start, seconds)) = car.progress.lap_start(lap).zip(car.progress.lap_time(lap))
        {
            self.add_run(race, car, format!("Lap {}", lap + 1), start as f32, seconds);
        }
        if is_due {
            self.laps_done = car.progress.laps_done();
        }
    }

    /// Forgets what a rewind has undone, or everything if the race has leapt ahead.
    fn make_way_for(&mut self, now: f32, car: &Car) {
        let Some(last) = self.samples.back().map(|sample| sample[Channel::Time]) else {
            self.laps_done = car.progress.laps_done();
            return;
        };
        if now > last && now < last + 0.5 {
            return;
        }
        let kept_until = if now > last { f32::MIN } else { now };
        self.samples.truncate(self.samples.partition_point(|sample| sample[Channel::Time] < kept_until));
        self.poses.truncate(self.poses.partition_point(|(time, _)| *time < kept_until));
        self.mishaps.retain(|time| *time < kept_until);
        self.laps_done = car.progress.laps_done();
    }

    fn add_sample(&mut self, race: &Race, car: &Car) {
        let kept = KEPT_SAMPLES / race.cars().len().max(8);
        self.samples.drain(..(self.samples.len() + 1).saturating_sub(kept));
        self.samples.push_back(Sample::of(race, car));
        if race.tick().is_multiple_of(2 * RUN_STRIDE as u64) {
            self.poses.drain(..(self.poses.len() + 1).saturating_sub(kept / RUN_STRIDE));
            self.poses.push_back((race.time() as f32, CarPose::of(car)));
        }
    }

    fn add_run(&mut self, race: &Race, car: &Car, name: String, start: f32, seconds: f32) {
        // A replay may have been joined in the middle of the lap.
        if self.samples.front().is_none_or(|first| first[Channel::Time] > start + 0.1) {
            return;
        }
        let mut ghost = Ghost::default();
        for (time, pose) in self.poses.iter().filter(|(time, _)| *time >= start) {
            ghost.add_pose(*time, 0.0, pose.clone());
        }
        let setup = race.setup();
        self.runs.push(Arc::new(Run {
            name,
            seconds,
            track_id: setup.track_id.clone(),
            vehicle: Arc::clone(&car.entrant.vehicle),
            path: self.path(start, start + seconds, setup.track.lap_length),
            ghost,
        }));
        self.runs.drain(..self.runs.len().saturating_sub((KEPT_RUNS / race.cars().len().max(4)).max(1)));
    }
}
