//! What one race of a playtest showed.

use hairpin_physics::Layer;

use super::fight::{Company, Fight, Passing};

use super::routes::{Passage, PassageLog};
use hairpin_content::job::JobStatus;
use hairpin_content::modes::ModeSession;
use hairpin_race::sim::person::Person;
use hairpin_race::sim::race::{Car, Event, Race};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::{Role, Setup};
use hairpin_tuning::FileError;

/// Two cars that meet faster than this have had a shunt.
const SHUNT_MPS: f32 = 4.0;
/// The race is looked at every this many ticks.
const SAMPLE_EVERY: u64 = 12;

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

    fn sample(&mut self, race: &Race) {
        for (_, car) in race.cars().iter().enumerate().filter(|(index, _)| race.end_time(*index).is_none()) {
            let bin = self.at(&race.setup().track, car.place.distance);
            bin.samples += 1;
            bin.speed_sum += f64::from(car.speed());
            bin.air_braking += u64::from(car.controls.air_brake);
        }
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
    /// In a matched race, their pace as a rival's caution.
    pub player_caution: Option<f32>,
    /// In a race that keeps a score.
    pub player_score: Option<f32>,
    /// How many cars a script retired, in a race that has one.
    pub retired: Option<u32>,
    pub script_fault: Option<FileError>,
    /// By all the cars, in a race with items.
    pub items_used: Option<u32>,
    pub company: Company,
    /// What a place picked at random would have given.
    pub company_by_chance: Company,
    /// Whether whoever led at the start of the last lap won. `None` in a race of one lap.
    pub has_leader_won: Option<bool>,
    /// Mean seconds to the next car, where there was one.
    pub gap_ahead: Option<f32>,
    pub gap_behind: Option<f32>,
    pub overtakes: u32,
    pub lead_changes: u32,
    pub unfinished: u32,
    pub car_laps: u32,
    pub wall_hits: u32,
    pub respawns: u32,
    pub shunts: u32,
    /// For front, middle, back and the player: the mean position on the grid, and at the end of each lap.
    pub positions: [Vec<f32>; 4],
    pub passages: Vec<Passage>,
}

impl Outcome {
    /// The places that a row of `positions` gained from the end of the first lap to the finish.
    pub fn places_gained(&self, row: usize) -> Option<f32> {
        Some(self.positions[row].get(1)? - self.positions[row].last()?)
    }
    /// Runs a race whose first car is the stand-in. `None` if it was cancelled.
    pub fn of(setup: Setup, mut person: Option<Person>, progress: &JobStatus) -> Option<(Self, Heat)> {
        let mut heat = Heat::new(&setup.track);
        let mut fight = Fight::default();
        let mut passing = Passing::default();
        let mut shunted_cars = 0;
        let mut passages = PassageLog::default();
        let mut session = ModeSession::plain(setup.clone());
        let grid: Vec<_> = session.race().cars().iter().map(|car| car.position).collect();
        while !session.is_done() {
            let seat = person.as_mut().map(|person| person.drive(session.race(), 0));
            session.advance(seat.as_slice());
            let race = session.race();
            passages.follow(race);
            for event in race.events() {
                match *event {
                    Event::WallHit { car, .. } => heat.at(&setup.track, race.cars()[car].place.distance).wall_hits += 1,
                    Event::Reset { from, .. } => {
                        heat.at(&setup.track, setup.track.locate(from.position).distance).respawns += 1
                    }
                    Event::Impact { with: Layer::Vehicle, speed: SHUNT_MPS.., .. } => shunted_cars += 1,
                    _ => {}
                }
            }
            if race.has_started() && race.tick().is_multiple_of(SAMPLE_EVERY) {
                fight.sample(race, 0);
                passing.sample(race);
                heat.sample(race);
            }
            if progress.is_cancelled() {
                return None;
            }
        }
        progress.advance();

        let (race, cars) = (session.race(), session.race().cars());
        // A script may end a race long before its laps are done.
        let driven = cars.iter().map(|car| car.progress.laps_done()).max().unwrap_or(0).max(1);
        let laps = if setup.scripts.is_empty() { setup.laps } else { setup.laps.min(driven) };
        let position = |car: usize, lap: u32| {
            let time = |car: &Car| car.progress.finish_time(lap).unwrap_or(f64::MAX);
            if lap == 0 { grid[car] } else { 1 + cars.iter().filter(|other| time(other) < time(&cars[car])).count() }
        };
        let row = |role: Role| if let Role::Ai(group) = role { group as usize } else { 3 };
        let positions = std::array::from_fn(|group| {
            let members: Vec<_> = (0..cars.len()).filter(|car| row(cars[*car].entrant.role) == group).collect();
            let mean = |lap| members.iter().map(|car| position(*car, lap)).sum::<usize>() as f32 / members.len() as f32;
            if members.is_empty() { Vec::new() } else { (0..=laps).map(mean).collect() }
        });
        let [gap_ahead, gap_behind] = fight.mean_gaps();
        let outcome = Self {
            track: setup.track_id.clone(),
            seed: setup.seed,
            skill: setup.roster[0].skill.unwrap_or(setup.settings.ai_driving.autopilot_skill),
            cars: cars.len(),
            player_position: cars[0].position,
            player_time: race.finish_time(0).map(|time| time as f32),
            player_caution: session.session().drivers.measured_caution(0),
            player_score: cars.iter().any(|car| car.standing.score != 0.0).then_some(cars[0].standing.score),
            retired: (!setup.scripts.is_empty()).then(|| (cars.len() - race.cars_on_road().count()) as u32),
            script_fault: session.script_faults().next(),
            items_used: setup.extras.has_boxes().then(|| cars.iter().map(|car| car.kit.uses.times).sum()),
            company: fight.company(),
            company_by_chance: fight.by_chance(),
            has_leader_won: (laps > 1).then(|| position(race.standings()[0], laps - 1) == 1),
            gap_ahead,
            gap_behind,
            overtakes: passing.overtakes,
            lead_changes: passing.lead_changes,
            shunts: shunted_cars / 2,
            unfinished: (0..cars.len()).filter(|car| race.end_time(*car).is_none()).count() as u32,
            car_laps: cars.iter().map(|car| car.progress.laps_done().clamp(1, setup.laps)).sum(),
            wall_hits: cars.iter().map(|car| car.tally.wall_hits).sum(),
            respawns: cars.iter().map(|car| car.tally.respawns).sum(),
            positions,
            passages: passages.done,
        };
        Some((outcome, heat))
    }
}
