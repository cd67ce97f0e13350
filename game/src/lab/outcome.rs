//! What one race of a playtest showed.

use std::collections::HashMap;

use crate::job::JobStatus;
use crate::sim::race::{Event, Race};
use crate::sim::track::Track;
use crate::sim::{Role, Session, Setup};

/// A rival within this many seconds is close.
pub const CLOSE_S: f32 = 3.0;
/// The race is looked at every this many ticks.
const SAMPLE_EVERY: u64 = 12;
/// One car has passed another once it is this far ahead, so that running side by side is not a string of passes.
const PASSED_BY_M: f64 = 5.0;
const BIN_M: f32 = 10.0;

/// What happened along a track, in stretches of about ten metres.
#[derive(Clone, Debug)]
pub struct Heat {
    pub bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bin {
    pub samples: u64,
    pub speed_sum: f64,
    pub air_braking: u64,
    pub wall_hits: u64,
    pub respawns: u64,
}

impl Heat {
    pub(super) fn new(track: &Track) -> Self {
        Self { bins: vec![Bin::default(); (track.length / BIN_M).ceil() as usize] }
    }

    fn at(&mut self, track: &Track, distance: f32) -> &mut Bin {
        let count = self.bins.len();
        &mut self.bins[(distance / track.length * count as f32) as usize % count]
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (bin, more) in self.bins.iter_mut().zip(&other.bins) {
            bin.samples += more.samples;
            bin.speed_sum += more.speed_sum;
            bin.air_braking += more.air_braking;
            bin.wall_hits += more.wall_hits;
            bin.respawns += more.respawns;
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub track: String,
    pub seed: u64,
    pub skill: f32,
    pub cars: usize,
    pub player_position: usize,
    pub player_time: Option<f32>,
    /// Shares of the player's race.
    pub sandwiched: f32,
    pub close: f32,
    /// Mean seconds to the next car, where there was one.
    pub gap_ahead: Option<f32>,
    pub gap_behind: Option<f32>,
    pub overtakes: u32,
    pub lead_changes: u32,
    pub unfinished: u32,
    pub car_laps: u32,
    pub wall_hits: u32,
    pub respawns: u32,
    /// For front, middle, back and the player: the mean position on the grid, and at the end of each lap.
    pub positions: [Vec<f32>; 4],
}

#[derive(Default)]
struct RaceStats {
    samples: u32,
    sandwiched: u32,
    close: u32,
    /// The sum and the count of the gaps ahead, and of those behind.
    gaps: [(f32, u32); 2],
    /// For each pair of cars that has been close, whether the one with the lower index was last clearly ahead.
    order: HashMap<(usize, usize), bool>,
    overtakes: u32,
    leader: Option<usize>,
    lead_changes: u32,
}

impl RaceStats {
    fn sample(&mut self, race: &Race, heat: &mut Heat) {
        let standings = race.standings();
        let cars = race.cars();
        let track = &race.setup().track;
        if race.finish_time(0).is_none() {
            let place = cars[0].position - 1;
            let ahead = place.checked_sub(1).map(|place| standings[place]);
            let behind = standings.get(place + 1).copied();
            // Just after the start a car may not yet have reached a timing mark; it is then a car's length away.
            let gaps = [ahead.map(|car| race.gap(car, 0)), behind.map(|car| race.gap(0, car))]
                .map(|gap| gap.map(Option::unwrap_or_default));
            self.samples += 1;
            self.sandwiched += u32::from(ahead.is_some() && behind.is_some());
            self.close += u32::from(gaps.iter().all(|gap| gap.is_some_and(|gap| gap <= CLOSE_S)));
            for ((sum, count), gap) in self.gaps.iter_mut().zip(gaps).filter_map(|(total, gap)| Some((total, gap?))) {
                *sum += gap;
                *count += 1;
            }
        }

        let lead = |a: usize, b: usize| (cars[a].progress.laps() - cars[b].progress.laps()) * f64::from(track.length);
        for (place, &ahead) in standings.iter().enumerate().filter(|(_, car)| race.finish_time(**car).is_none()) {
            for &behind in standings[place + 1..].iter().take(6).filter(|behind| lead(ahead, **behind) > PASSED_BY_M) {
                let before = self.order.insert((ahead.min(behind), ahead.max(behind)), ahead < behind);
                self.overtakes += u32::from(before == Some(ahead > behind));
            }
            let car = &cars[ahead];
            let bin = heat.at(track, cars[ahead].place.distance);
            bin.samples += 1;
            bin.speed_sum += f64::from(car.speed());
            bin.air_braking += u64::from(car.controls.air_brake);
        }
        let leader = *self.leader.get_or_insert(standings[0]);
        if race.finish_time(leader).is_none() && lead(standings[0], leader) > PASSED_BY_M {
            self.leader = Some(standings[0]);
            self.lead_changes += 1;
        }
    }
}

impl Outcome {
    /// Runs a race whose first car is the stand-in. `None` if it was cancelled.
    pub(crate) fn of(setup: Setup, progress: &JobStatus) -> Option<(Self, Heat)> {
        let mut heat = Heat::new(&setup.track);
        let mut stats = RaceStats::default();
        let mut session = Session::new(setup.clone());
        let grid: Vec<_> = session.race.cars().iter().map(|car| car.position).collect();
        while !session.is_done() {
            session.step(&[]);
            let race = &session.race;
            for event in race.events() {
                match *event {
                    Event::WallHit { car, .. } => heat.at(&setup.track, race.cars()[car].place.distance).wall_hits += 1,
                    Event::Reset { from, .. } => {
                        heat.at(&setup.track, setup.track.locate(from.position).distance).respawns += 1
                    }
                    _ => {}
                }
            }
            if race.has_started() && race.tick().is_multiple_of(SAMPLE_EVERY) {
                stats.sample(race, &mut heat);
            }
            if progress.is_cancelled() {
                return None;
            }
        }
        progress.advance();

        let (race, cars) = (&session.race, session.race.cars());
        let position = |car: usize, lap: u32| {
            let time = |car: &crate::sim::race::Car| car.progress.finish_time(lap).unwrap_or(f64::MAX);
            if lap == 0 { grid[car] } else { 1 + cars.iter().filter(|other| time(other) < time(&cars[car])).count() }
        };
        let row = |role: Role| if let Role::Ai(group) = role { group as usize } else { 3 };
        let positions = std::array::from_fn(|group| {
            let members: Vec<_> = (0..cars.len()).filter(|car| row(cars[*car].entrant.role) == group).collect();
            let mean = |lap| members.iter().map(|car| position(*car, lap)).sum::<usize>() as f32 / members.len() as f32;
            (0..=setup.laps).filter(|_| !members.is_empty()).map(mean).collect()
        });
        let [gap_ahead, gap_behind] = stats.gaps.map(|(sum, count)| (count > 0).then(|| sum / count as f32));
        let outcome = Self {
            track: setup.track_id.clone(),
            seed: setup.seed,
            skill: setup.roster[0].skill.unwrap_or(setup.settings.ai_driving.autopilot_skill),
            cars: cars.len(),
            player_position: cars[0].position,
            player_time: race.finish_time(0).map(|time| time as f32),
            sandwiched: stats.sandwiched as f32 / stats.samples.max(1) as f32,
            close: stats.close as f32 / stats.samples.max(1) as f32,
            gap_ahead,
            gap_behind,
            overtakes: stats.overtakes,
            lead_changes: stats.lead_changes,
            unfinished: (0..cars.len()).filter(|car| race.finish_time(*car).is_none()).count() as u32,
            car_laps: cars.iter().map(|car| car.progress.laps_done().clamp(1, setup.laps)).sum(),
            wall_hits: cars.iter().map(|car| car.tally.wall_hits).sum(),
            respawns: cars.iter().map(|car| car.tally.respawns).sum(),
            positions,
        };
        Some((outcome, heat))
    }
}
