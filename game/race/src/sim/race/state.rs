//! How a race stands at one tick.

use std::hash::Hasher;

use hairpin_physics::clock::TICK_RATE;

use super::extras::ExtrasState;
use super::put_back::beside_jumps;
use super::{Car, Event, LapProgress, LooseProp};
use crate::sim::Setup;
use crate::sim::track::{Cover, HeldGates, RaceClock, STAGE_END_ROOM_M};

pub const COUNTDOWN_S: u32 = 3;
const COUNTDOWN_TICKS: u64 = (COUNTDOWN_S * TICK_RATE) as u64;

/// Seconds since the start, after this many ticks.
pub fn time_of(tick: u64) -> f64 {
    (tick as f64 - COUNTDOWN_TICKS as f64) / f64::from(TICK_RATE)
}

/// The tick nearest a time since the start.
pub fn tick_at(time: f64) -> u64 {
    (time * f64::from(TICK_RATE) + COUNTDOWN_TICKS as f64).round() as u64
}

/// How far along the road the grid is moved: by less than a lap, and never to just before a jump.
fn grid_offset(setup: &Setup) -> f32 {
    let track = &setup.track;
    if track.is_stage() {
        // A grid that is too long for the road behind the line starts beyond it.
        let cars = setup.roster.len();
        let last = track.start - track.grid_slot_among(cars.saturating_sub(1), cars).0;
        return setup.extras.start_m.min(0.99 * track.lap_length).max(STAGE_END_ROOM_M - last).max(0.0);
    }
    if setup.extras.start_m == 0.0 {
        return 0.0;
    }
    let pole = track.start - track.grid_slot(0).0;
    let wanted = pole + setup.extras.start_m.clamp(-0.5 * track.length, 0.99 * track.length);
    let moved_by = beside_jumps(track, &setup.settings.recovery, wanted, false) - wanted;
    wanted + track.ahead(0.0, moved_by) - pole
}

/// How a race stands at one tick, as plain data. The view reads this, whether physics or a replay wrote it.
pub struct RaceState {
    pub setup: Setup,
    pub tick: u64,
    pub cars: Vec<Car>,
    pub props: Vec<LooseProp>,
    pub extras: ExtrasState,
    pub standings: Vec<usize>,
    pub(super) ranks_by_score: bool,
    pub(crate) held_gates: HeldGates,
    pub events: Vec<Event>,
}

impl RaceState {
    /// At the start of the countdown.
    pub(crate) fn on_grid(mut setup: Setup) -> Self {
        setup.laps = setup.track.laps(setup.laps);
        let track = &setup.track;
        let mut cars = Vec::new();
        let moved_by = grid_offset(&setup);
        for (slot, index) in setup.grid_order().into_iter().enumerate() {
            let (behind, lateral) = track.grid_slot_among(slot, setup.roster.len());
            let behind = behind - moved_by;
            // The road may be narrower there.
            let [left, right] = track.at(track.start - behind).half_width.map(|half| (half - 1.2).max(0.0));
            let lateral = if moved_by == 0.0 { lateral } else { lateral.clamp(-left, right) };
            let pose = track.at(track.start - behind).pose(lateral);
            let place = track.place_at(track.start - behind, lateral);
            let progress = LapProgress::starting((-behind / track.lap_length).into(), &setup, 0.0);
            cars.push(Car::new(index as u32, &setup.roster[index], pose, place, progress));
        }
        cars.sort_by_key(|car| car.id);
        let mut state = Self {
            tick: 0,
            cars,
            props: LooseProp::all_of(track),
            extras: ExtrasState::default(),
            standings: Vec::new(),
            ranks_by_score: false,
            held_gates: HeldGates::default(),
            events: Vec::new(),
            setup,
        };
        state.rank();
        state
    }

    /// Forgets the last tick's events, and does what follows from the time alone.
    pub(crate) fn begin_tick(&mut self) {
        self.events.clear();
        if self.tick <= COUNTDOWN_TICKS && self.tick.is_multiple_of(TICK_RATE.into()) {
            self.events.push(Event::Countdown(COUNTDOWN_S - self.tick as u32 / TICK_RATE));
        }
        self.extras.move_tornadoes(&self.setup, time_of(self.tick) as f32);
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// In the order of the roster.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The indices of the players' cars.
    pub fn players(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cars.len()).filter(|car| self.cars[*car].entrant.role.is_player())
    }

    pub fn props(&self) -> &[LooseProp] {
        &self.props
    }

    /// Car indices from first place to last.
    pub fn standings(&self) -> &[usize] {
        &self.standings
    }

    /// What happened during the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Ticks since the countdown began.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Seconds since the start; negative during the countdown.
    pub fn time(&self) -> f64 {
        time_of(self.tick)
    }

    /// Movers wait for the start.
    pub fn mover_time(&self) -> f64 {
        self.time().max(0.0)
    }

    pub fn clock(&self) -> RaceClock {
        let laps_done = self.cars.iter().map(|car| car.progress.laps_done()).max().unwrap_or(0);
        let lap = laps_done.min(self.setup.laps.saturating_sub(1));
        let starts = self.cars.iter().filter_map(|car| car.progress.lap_start(lap));
        let lap_began = starts.reduce(f64::min).unwrap_or(0.0);
        RaceClock { time: self.time(), lap: lap + 1, lap_began, held: self.held_gates }
    }

    pub fn has_started(&self) -> bool {
        self.tick >= COUNTDOWN_TICKS
    }

    pub fn finish_time(&self, car: usize) -> Option<f64> {
        self.cars[car].finish_time(self.setup.laps)
    }

    /// When a car finished or was retired.
    pub fn end_time(&self, car: usize) -> Option<f64> {
        self.cars[car].standing.retired_at.or(self.finish_time(car))
    }

    /// When the last of the players finished or was retired. `None` while one races, or if there are none.
    pub fn players_end_time(&self) -> Option<f64> {
        self.players().next()?;
        self.players().try_fold(0.0, |last: f64, car| Some(last.max(self.end_time(car)?)))
    }

    pub fn is_over(&self) -> bool {
        (0..self.cars.len()).all(|car| self.end_time(car).is_some())
    }

    /// Seconds by which car `behind` trails car `ahead`.
    pub fn gap(&self, ahead: usize, behind: usize) -> Option<f32> {
        let now = self.time();
        let gap = match self.finish_time(behind) {
            Some(finish) => finish - self.finish_time(ahead)?,
            None => now - self.cars[ahead].progress.time_at(self.cars[behind].progress.laps(), now)?,
        };
        Some(gap.max(0.0) as f32)
    }

    /// A quick hash of where everything is and how it moves.  It may change with each release.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(self.tick);
        let mut add = |values: &[f32]| hasher.write(bytemuck::cast_slice(values));
        for car in &self.cars {
            let motion = &car.state.motion;
            add([motion.pose.position, motion.velocity, motion.spin].map(|v| v.to_array()).as_flattened());
            add(&motion.pose.rotation.to_array());
            add(&[car.state.rpm, car.handling.air_brake, car.progress.laps() as f32]);
        }
        for prop in &self.props {
            add(&prop.pose.position.to_array());
        }
        hasher.finish()
    }
}

impl RaceState {
    /// Whether a strip, an item or a rule is speeding a car up.
    pub fn is_boosted(&self, car: &Car) -> bool {
        let motion = &car.state.motion;
        car.kit.has(crate::sim::items::EffectKind::Boost)
            || self.setup.track.boost(&car.place, motion.pose.position, motion.velocity) != glam::Vec3::ZERO
    }

    pub fn cover_over(&self, car: &Car) -> Cover {
        if car.place.outside < 0.0 { self.setup.track.last_station(&car.place).cover } else { Cover::Open }
    }
}
