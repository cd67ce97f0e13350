//! Laps by each vehicle alone, and whether the AI can drive it well enough for them to mean anything.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::testers::{Proving, Tester};
use hairpin_content::job::JobStatus;
use hairpin_race::sim::ai::expected_lap;
use hairpin_race::sim::person::Person;
use hairpin_race::sim::vehicle::Class;
use hairpin_race::sim::vehicle::Division;
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_race::sim::{Role, Session, Setup, Vehicle, measure};

/// The flag of a vehicle whose laps say more about the AI than about the vehicle.
const UNDRIVABLE: &str = "cannot be driven by the AI";
/// A lap that takes this many times what the car's grip and power allow was spent out of control.
const OUT_OF_CONTROL_SCALE: f32 = 1.3;
const MOST_WALL_HITS: u32 = 6;

/// The model player is that much slower and clumsier when all is well.
const PERSON_SCALE: f32 = 1.3;

/// A flying lap, alone.
#[derive(Clone, Copy)]
pub(super) struct SoloLap {
    /// `None` if it did not finish.
    pub seconds: Option<f32>,
    pub is_in_control: bool,
}

impl SoloLap {
    /// By the AI at skill 1.
    pub fn of(setup: &Setup, vehicle: &Arc<Vehicle>, seed: u64) -> Self {
        let mut session = Session::new(Setup { seed, ..measure::solo(setup, Arc::clone(vehicle), 2) });
        session.run(|_| {});
        Self::in_race(&session, 1.0)
    }

    /// By the quickest AI.
    pub fn daring(setup: &Setup, vehicle: &Arc<Vehicle>, seed: u64) -> Self {
        let mut session = Session::new(Setup { seed, ..measure::solo(setup, Arc::clone(vehicle), 2) });
        session.drivers.dare(0, true);
        session.run(|_| {});
        Self::in_race(&session, 1.0)
    }

    pub fn by_person(setup: &Setup, vehicle: &Arc<Vehicle>, seed: u64, mut person: Person) -> Self {
        let mut alone = Setup { seed, ..measure::solo(setup, Arc::clone(vehicle), 2) };
        alone.roster[0].role = Role::Player(0);
        let mut session = Session::new(alone);
        while !session.is_done() {
            session.step(&[person.drive(&session.race, 0)]);
        }
        Self::in_race(&session, PERSON_SCALE)
    }

    /// The last lap of a race that is over, for a driver who is usually `scale` times as slow as the AI.
    fn in_race(session: &Session, scale: f32) -> Self {
        let (setup, car) = (session.race.setup(), session.report().cars.remove(0));
        let seconds = if car.finished { car.lap_times_s.last().copied() } else { None };
        let longest =
            scale * OUT_OF_CONTROL_SCALE * expected_lap(&setup.track, &setup.roster[0].vehicle, &setup.settings);
        let is_clean = car.respawns == 0 && car.wall_hits as f32 <= scale * MOST_WALL_HITS as f32;
        Self { seconds, is_in_control: is_clean && seconds.is_some_and(|seconds| seconds <= longest) }
    }
}

/// Whether the driver was in control of most of a vehicle's laps. One bad track may be the track's fault.
pub(super) fn is_drivable(laps: &[SoloLap]) -> bool {
    3 * laps.iter().filter(|lap| !lap.is_in_control).count() < laps.len()
}

/// One vehicle's laps, alone and at skill 1, so that neither traffic nor luck is in them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VehicleRow {
    pub vehicle: String,
    pub class: Class,
    pub kind: VehicleKind,
    /// A flying lap of each track, or none where it could not do one.
    pub lap_times_s: Vec<Option<f32>>,
    /// How much slower than its class it is over the tracks, in percent. The class's pace is its median.
    pub off_class_percent: f32,
    /// The same for the average model player and for the limit. `None` if it was not timed, or cannot be driven.
    pub model_off_class_percent: Option<f32>,
    pub limit_off_class_percent: Option<f32>,
    pub flag: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VehicleTable {
    pub tracks: Vec<String>,
    pub vehicles: Vec<VehicleRow>,
    /// Whether the model and the limit have timed them too.
    pub has_all_drivers: bool,
}

pub(super) fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).map_or(0.0, |upper| upper.midpoint(values[(values.len() - 1) / 2]))
}

impl VehicleRow {
    pub fn division(&self) -> Division {
        Division(self.kind, self.class)
    }
}

impl VehicleTable {
    /// A vehicle that is not within this share of the best on any track wins nowhere.
    const CONTENDING: f32 = 0.005;

    /// It makes one step of `progress` for each vehicle on each track. `None` if it was cancelled.
    pub fn of(setups: &[Setup], vehicles: &[(String, Arc<Vehicle>)], seed: u64, progress: &JobStatus) -> Option<Self> {
        let lap = |index: usize| {
            let (setup, (_, vehicle)) = (&setups[index % setups.len()], &vehicles[index / setups.len()]);
            (!progress.is_cancelled()).then(|| SoloLap::of(setup, vehicle, seed))
        };
        let laps: Vec<_> = (0..vehicles.len() * setups.len())
            .into_par_iter()
            .with_max_len(1)
            .map(lap)
            .inspect(|_| progress.advance())
            .collect::<Option<_>>()?;
        let laps: Vec<_> = laps.chunks(setups.len()).collect();
        let time = |vehicle: usize, track: usize| laps[vehicle][track].seconds.unwrap_or(f32::MAX / 1e6);
        let total = |vehicle: usize| (0..setups.len()).map(|track| time(vehicle, track)).sum::<f32>();
        let row = |(own, (id, vehicle)): (usize, &(String, Arc<Vehicle>))| {
            let counts = |other: usize| other == own || is_drivable(laps[other]);
            let class = || {
                (0..vehicles.len())
                    .filter(|other| vehicles[*other].1.division() == vehicle.division() && counts(*other))
            };
            let best_other =
                |track| class().filter(|other| *other != own).map(|other| time(other, track)).min_by(f32::total_cmp);
            let margins: Option<Vec<_>> =
                (0..setups.len()).map(|track| Some(time(own, track) / best_other(track)? - 1.0)).collect();
            // On a single track someone must win and the rest lose, so only a wide margin says anything.
            let (win, loss) = if setups.len() > 1 { (0.0, Self::CONTENDING) } else { (-0.02, 0.06) };
            let flag = match margins {
                _ if !is_drivable(laps[own]) => Some(UNDRIVABLE),
                Some(margins) if margins.iter().all(|margin| *margin < win) => Some("wins everywhere"),
                Some(margins) if margins.iter().all(|margin| *margin > loss) => Some("wins nowhere"),
                _ => None,
            };
            let off_class_percent = (100.0 * (total(own) / median(class().map(total).collect()) - 1.0)).min(999.0);
            VehicleRow {
                vehicle: id.clone(),
                class: vehicle.class,
                kind: vehicle.kind,
                lap_times_s: laps[own].iter().map(|lap| lap.seconds).collect(),
                off_class_percent,
                model_off_class_percent: None,
                limit_off_class_percent: None,
                flag,
            }
        };
        let mut rows: Vec<_> = vehicles.iter().enumerate().map(row).collect();
        rows.sort_by_key(VehicleRow::division);
        Some(Self {
            tracks: setups.iter().map(|setup| setup.track_id.clone()).collect(),
            vehicles: rows,
            has_all_drivers: false,
        })
    }

    /// With the figures of the model and the limit, which take a few seconds for each vehicle on each track.
    /// `vehicles` are those that it was made of. `None` if it was cancelled.
    pub fn with_all_drivers(mut self, proving: Proving, vehicles: &[(String, Arc<Vehicle>)]) -> Option<Self> {
        proving.progress.expect(vehicles.len());
        let paces: Vec<_> = vehicles.par_iter().with_max_len(1).map(|(_, vehicle)| proving.paces(vehicle)).collect();
        for row in &mut self.vehicles {
            let off_class = |tester: Tester| {
                let timed =
                    vehicles.iter().zip(&paces).filter_map(|(vehicle, paces)| Some((vehicle, paces[tester as usize]?)));
                let class: Vec<_> = timed.filter(|((_, vehicle), _)| vehicle.division() == row.division()).collect();
                let (_, own) = class.iter().find(|((id, _), _)| *id == row.vehicle)?;
                Some(100.0 * (own / median(class.iter().map(|(_, pace)| *pace).collect()) - 1.0))
            };
            [row.model_off_class_percent, row.limit_off_class_percent] = [Tester::Model, Tester::Limit].map(off_class);
        }
        self.has_all_drivers = true;
        (!proving.progress.is_cancelled()).then_some(self)
    }

    /// A row's gaps for the model and the limit, in words. It is empty unless they were timed.
    pub fn other_gaps(&self, row: &VehicleRow) -> String {
        let gap = |(tester, percent): (Tester, Option<f32>)| match percent {
            Some(percent) => format!("{percent:+.1}% for {}", tester.name()),
            None => format!("{} cannot drive it", tester.name()),
        };
        let gaps = [(Tester::Model, row.model_off_class_percent), (Tester::Limit, row.limit_off_class_percent)];
        if self.has_all_drivers { format!("({}) ", gaps.map(gap).join(", ")) } else { String::new() }
    }
}
