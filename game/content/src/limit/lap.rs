//! A flying lap as a rig drove it: by the AI alone, or with a search's nudges.

use glam::Vec3;
use hairpin_race::sim::race::{Event, LapProgress, Race};
use hairpin_race::sim::{Controls, SavedSession, Setup};

use super::nudge::Nudge;
use super::rig::{Orders, Rig, STEP_TICKS};
use super::take::Take;

/// The AI drives on beyond the line for this many steps, for probes near the end to be timed against.
const STEPS_BEYOND: usize = 50;

/// The state at the start of one step.
pub struct Moment {
    pub saved: SavedSession,
    pub position: Vec3,
    pub speed: f32,
    /// From the start of the timed lap.
    pub lap_m: f32,
    pub controls: Controls,
}

/// Where the timed lap lies in a race: the second of a circuit, or the one run of a stage.
#[derive(Clone, Copy)]
pub struct Timing {
    pub lap: u32,
    pub lap_m: f32,
}

impl Timing {
    pub fn of(setup: &Setup) -> Self {
        Self { lap: u32::from(!setup.track.is_stage()), lap_m: setup.track.lap_length }
    }

    pub fn metres(self, race: &Race) -> f32 {
        ((race.cars()[0].progress.laps() - f64::from(self.lap)) * f64::from(self.lap_m)) as f32
    }

    pub fn laps(self, metres: f32) -> f64 {
        f64::from(self.lap) + f64::from(metres / self.lap_m)
    }
}

/// What happened on the way to a lap, tick by tick.
pub struct LapLog {
    pub timing: Timing,
    pub controls: Vec<Controls>,
    /// The tick at which the timed lap began.
    from_tick: u64,
    /// Where on the lap it hit a wall.
    pub wall_hits: Vec<f32>,
    /// Where it was off the road, and for how many metres.
    pub off_road: Vec<(f32, f32)>,
    pub progress: LapProgress,
    now: f64,
}

impl LapLog {
    pub fn new(race: &Race) -> Self {
        Self {
            timing: Timing::of(race.setup()),
            controls: Vec::new(),
            from_tick: 0,
            wall_hits: Vec::new(),
            off_road: Vec::new(),
            progress: race.cars()[0].progress.clone(),
            now: 0.0,
        }
    }

    /// Drives one step of a rig, and notes it.
    pub fn step(&mut self, rig: &mut Rig, nudge: Nudge) {
        rig.step(nudge, |race, controls| {
            let (car, metres) = (&race.cars()[0], self.timing.metres(race));
            if metres < 0.0 {
                self.from_tick = race.tick();
            }
            if self.progress.lap_time(self.timing.lap).is_none() {
                self.controls.push(controls);
            }
            if race.events().iter().any(|event| matches!(event, Event::WallHit { .. })) {
                self.wall_hits.push(metres);
            }
            if car.is_off_road(&race.setup().track, 1.0) {
                self.off_road.push((metres, car.speed().abs() * hairpin_engine::clock::TICK));
            }
        });
        self.progress.clone_from(&rig.car().progress);
        self.now = rig.race().time();
    }

    pub fn seconds(&self) -> Option<f32> {
        self.progress.lap_time(self.timing.lap)
    }

    /// The race's time as it got some metres into the lap.
    pub fn time_at(&self, metres: f32) -> Option<f64> {
        // A stage is timed from the lights, and not from the line.
        let at_start = self.progress.lap_start(self.timing.lap).filter(|_| metres == 0.0);
        let at_end = self.progress.lap_start(self.timing.lap + 1).filter(|_| metres == self.timing.lap_m);
        at_start.or(at_end).or_else(|| self.progress.time_at(self.timing.laps(metres), self.now))
    }

    pub fn take(&self, setup: &Setup) -> Take {
        let setup = Setup { laps: self.timing.lap + 1, ..setup.clone() };
        // It runs on a little, so that the replay holds the car beyond the line.
        let controls = [&self.controls[..], &[Controls::default(); STEP_TICKS as usize]].concat();
        Take { setup, controls, from_tick: self.from_tick }
    }
}

/// The AI's own lap, which is what is to be beaten.
pub struct AiLap {
    pub orders: Orders,
    pub log: LapLog,
    /// One for each step from the grid.
    pub moments: Vec<Moment>,
    pub seconds: f32,
}

impl AiLap {
    /// `None` if the AI cannot get round.
    pub fn of(setup: &Setup, orders: Orders) -> Option<Self> {
        let mut rig = Rig::new(setup, &orders);
        let (mut log, mut moments, mut beyond) = (LapLog::new(rig.race()), Vec::new(), 0);
        while beyond < STEPS_BEYOND && !rig.session.is_done() {
            let (car, lap_m) = (rig.car(), log.timing.metres(rig.race()));
            let (position, speed) = (car.state.motion.pose.position, car.speed());
            moments.push(Moment { saved: rig.session.save(), position, speed, lap_m, controls: car.controls });
            log.step(&mut rig, Nudge::NONE);
            beyond += usize::from(log.seconds().is_some());
        }
        Some(Self { orders, seconds: log.seconds()?, log, moments })
    }

    /// The steps of the timed lap, with their moments.
    pub fn timed(&self) -> impl Iterator<Item = (usize, &Moment)> + Clone {
        self.moments.iter().enumerate().filter(|(_, moment)| (0.0..self.log.timing.lap_m).contains(&moment.lap_m))
    }

    /// The first step that begins at least some metres into the lap.
    pub fn step_at(&self, metres: f32) -> usize {
        self.moments.iter().position(|moment| moment.lap_m >= metres).unwrap_or(self.moments.len() - 1)
    }
}
