//! How far round a car is, and when it got there.

use hairpin_physics::clock::TICK;
use serde::{Deserialize, Serialize};

use super::marks::Marks;
use crate::sim::Setup;
use crate::sim::track::MAX_LENGTH_M;

/// The time is noted this often along the lap, for working out gaps.
const MARK_SPACING_M: f32 = 20.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LapProgress {
    /// Times over the line, less times back over it, less one: -1 on the grid and 0 on the first lap.
    turns: i32,
    /// The share of the lap beyond the line, from 0 up to 1.
    share: f32,
    /// When each lap ended. A car that joined late has no time for those it missed.
    lap_ends: Vec<Option<f64>>,
    /// How many of those have been announced.
    announced: u32,
    /// When the first lap began; a late joiner has none.
    began: Option<f64>,
    /// The first lap will begin at the line.
    is_running_up: bool,
    joined: f64,
    marks_per_lap: f64,
    first_mark: i64,
    marks: Marks,
}

impl LapProgress {
    /// A car `laps` laps beyond the start line at time `now`. On the grid, that is a little below zero.
    pub(crate) fn starting(laps: f64, setup: &Setup, now: f64) -> Self {
        let marks_per_lap = f64::from((setup.track.lap_length / MARK_SPACING_M).ceil());
        let is_running_up = setup.extras.start_m < 0.0 && laps < 0.0 && !setup.track.is_stage();
        Self {
            turns: laps.floor() as i32,
            share: (laps - laps.floor()) as f32,
            lap_ends: vec![None; laps.max(0.0) as usize],
            announced: laps.max(0.0) as u32,
            began: (now <= 0.0 && !is_running_up).then_some(0.0),
            is_running_up,
            joined: now,
            marks_per_lap,
            first_mark: (laps * marks_per_lap).ceil() as i64,
            marks: Marks::default(),
        }
    }

    /// A car that has raced from the start, and is first seen now.
    pub(super) fn picked_up(laps: f64, setup: &Setup, now: f64) -> Self {
        Self { began: Some(0.0), ..Self::starting(laps, setup, now) }
    }

    pub fn lap_ends(&self) -> &[Option<f64>] {
        &self.lap_ends
    }

    /// Takes the official times for the first laps. Its own stand for any later ones that it has still driven.
    pub(super) fn take_lap_ends(&mut self, official: &[Option<f64>]) {
        self.lap_ends.truncate(self.turns.max(0) as usize);
        let replaced = official.len().min(self.lap_ends.len());
        self.lap_ends.splice(..replaced, official.iter().copied());
    }

    /// Will not announce the laps that `earlier` has announced, or with none, any that are done.
    pub(super) fn skip_announced(&mut self, earlier: Option<&Self>) {
        self.announced = earlier.map_or(self.laps_done(), |earlier| earlier.announced);
    }

    /// Moves to a new share of the lap, by the shorter way round, during the tick that ends at `now`.
    pub fn advance(&mut self, share: f32, now: f64) {
        let before = self.laps();
        self.turns -= (share - self.share).round() as i32;
        self.share = share;
        let after = self.laps();
        let time_at =
            |laps: f64| now - f64::from(TICK) * ((after - laps) / (after - before).max(1e-12)).clamp(0.0, 1.0);
        loop {
            let next = (self.first_mark + self.marks.len() as i64) as f64 / self.marks_per_lap;
            if next > after {
                break;
            }
            self.marks.push(time_at(next) as f32);
        }
        if self.is_running_up && self.turns >= 0 {
            self.is_running_up = false;
            self.began = Some(time_at(0.0));
        }
        if self.turns > self.lap_ends.len() as i32 {
            self.lap_ends.push(Some(time_at(self.turns.into())));
        }
    }

    /// Moves to `laps` beyond the line at once, however far that is.
    pub(super) fn travel_to(&mut self, laps: f64, now: f64) {
        while (laps - self.laps()).abs() > 0.25 {
            self.advance((self.laps() + 0.25_f64.copysign(laps - self.laps())).rem_euclid(1.0) as f32, now);
        }
    }

    /// The next lap, counted from 0, that has been completed and not yet announced.
    pub(super) fn take_new_lap(&mut self) -> Option<u32> {
        let lap = self.announced;
        if lap >= self.laps_done() {
            return None;
        }
        self.announced += 1;
        Some(lap)
    }

    /// This progress as it stood at an earlier time, when the car was `laps` beyond the line.
    pub fn rewound(&self, laps: f64, now: f64) -> Self {
        let ends = self.lap_ends.iter().take_while(|end| end.is_none_or(|end| end <= now));
        Self {
            turns: laps.floor() as i32,
            share: (laps - laps.floor()) as f32,
            lap_ends: ends.copied().collect(),
            marks: self.marks.until(now),
            ..*self
        }
    }

    /// Whether a car could have driven to it. If not, `advance` might fill memory with the marks that it lacks.
    pub(super) fn is_consistent(&self) -> bool {
        let marks_passed = self.laps() * self.marks_per_lap - self.first_mark as f64;
        let most_marks_per_lap = f64::from(2.0 * MAX_LENGTH_M / MARK_SPACING_M);
        (0.0..=1.0).contains(&self.share)
            && (1.0..=most_marks_per_lap).contains(&self.marks_per_lap)
            && marks_passed <= self.marks.len() as f64 + 1.0
    }

    /// Laps beyond the start line, with the fraction. Driving backward takes it down again.
    pub fn laps(&self) -> f64 {
        f64::from(self.turns) + f64::from(self.share)
    }

    pub fn laps_done(&self) -> u32 {
        self.lap_ends.len() as u32
    }

    /// When a lap, counted from 0, began.
    pub fn lap_start(&self, lap: u32) -> Option<f64> {
        lap.checked_sub(1).map_or(self.began, |before| *self.lap_ends.get(before as usize)?)
    }

    /// The time of a lap, counted from 0, if the car drove all of it.
    pub fn lap_time(&self, lap: u32) -> Option<f32> {
        Some((self.lap_start(lap + 1)? - self.lap_start(lap)?) as f32)
    }

    /// The times of the whole laps driven in a race of `laps`.
    pub fn lap_times(&self, laps: u32) -> impl Iterator<Item = f32> {
        (0..laps.min(self.laps_done())).filter_map(|lap| self.lap_time(lap))
    }

    pub fn best_lap(&self, laps: u32) -> Option<f32> {
        self.lap_times(laps).min_by(f32::total_cmp)
    }

    /// When the car finished a race of `laps`. It follows from the lap ends, so the laps can change in mid-race.
    pub fn finish_time(&self, laps: u32) -> Option<f64> {
        self.lap_ends.get(laps.checked_sub(1)? as usize).map(|end| end.unwrap_or(self.joined))
    }

    /// When the car was `laps` laps beyond the start line.
    pub fn time_at(&self, laps: f64, now: f64) -> Option<f64> {
        let mark = laps * self.marks_per_lap - self.first_mark as f64;
        let before = f64::from(self.marks.get(usize::try_from(mark.floor() as i64).ok()?)?);
        let here = self.laps() * self.marks_per_lap - self.first_mark as f64;
        let (span, after) =
            self.marks.get(mark as usize + 1).map_or((here - mark.floor(), now), |time| (1.0, f64::from(time)));
        Some(before + (after - before) * (mark.fract() / span.max(1e-6)).min(1.0))
    }
}
