//! What a playtest's races add up to.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::{Estimate, Outcome};
use crate::job::JobStatus;
use crate::sim::vehicle::Class;
use crate::sim::{Session, Setup, Vehicle, measure};

/// Something measured in each race.
pub(super) struct Measure {
    pub key: &'static str,
    pub of: fn(&Outcome) -> Option<f32>,
    /// The most that it can be.
    most: f32,
}

pub(super) const MEASURES: [Measure; 10] = [
    Measure { key: "sandwiched_fraction", of: |race| Some(race.sandwiched), most: 1.0 },
    Measure { key: "close_fraction", of: |race| Some(race.close), most: 1.0 },
    Measure { key: "player_position", of: |race| Some(race.player_position as f32), most: f32::MAX },
    Measure { key: "player_time_s", of: |race| race.player_time, most: f32::MAX },
    Measure { key: "gap_ahead_s", of: |race| race.gap_ahead, most: f32::MAX },
    Measure { key: "gap_behind_s", of: |race| race.gap_behind, most: f32::MAX },
    Measure { key: "overtakes_per_race", of: |race| Some(race.overtakes as f32), most: f32::MAX },
    Measure { key: "lead_changes_per_race", of: |race| Some(race.lead_changes as f32), most: f32::MAX },
    Measure {
        key: "wall_hits_per_car_lap",
        of: |race| Some(race.wall_hits as f32 / race.car_laps as f32),
        most: f32::MAX,
    },
    Measure {
        key: "respawns_per_car_lap",
        of: |race| Some(race.respawns as f32 / race.car_laps as f32),
        most: f32::MAX,
    },
];

/// A race that is worth looking at.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlier {
    pub race: Outcome,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub races: usize,
    /// Each measure by its key, in a fixed order.
    pub measures: Vec<(&'static str, Estimate)>,
    /// How often the player finished in each place.
    pub finishes: Vec<Estimate>,
    /// For front, middle, back and the player: the position on the grid, and at the end of each lap.
    pub positions: [Vec<Estimate>; 4],
    pub outliers: Vec<Outlier>,
}

impl Summary {
    pub const ROWS: [&str; 4] = ["front", "middle", "back", "player"];

    pub fn of(races: &[Outcome]) -> Self {
        let count = |is_so: &dyn Fn(&Outcome) -> bool| {
            Estimate::proportion(races.iter().filter(|race| is_so(race)).count(), races.len())
        };
        let mut measures: Vec<_> = MEASURES
            .iter()
            .map(|measure| (measure.key, Estimate::of(races.iter().filter_map(measure.of)).within(0.0, measure.most)))
            .collect();
        measures.push(("win_fraction", count(&|race| race.player_position == 1)));
        measures.push(("all_finished_fraction", count(&|race| race.unfinished == 0)));
        let (cars, laps) =
            races.first().map_or((0, [0; 4]), |race| (race.cars, race.positions.each_ref().map(Vec::len)));
        let position = |row: usize, lap: usize| {
            Estimate::of(races.iter().map(|race| race.positions[row][lap])).within(1.0, cars as f32)
        };
        Self {
            races: races.len(),
            measures,
            finishes: (1..=cars).map(|place| count(&|race| race.player_position == place)).collect(),
            positions: std::array::from_fn(|row| (0..laps[row]).map(|lap| position(row, lap)).collect()),
            outliers: outliers(races),
        }
    }

    /// # Panics
    /// If there is no such measure.
    pub fn measure(&self, key: &str) -> Estimate {
        self.measures.iter().find(|(known, _)| *known == key).map(|(_, estimate)| *estimate).expect("a known measure")
    }
}

/// Races with a car that did not finish or was put back, or with a measure far outside its track's usual range.
fn outliers(races: &[Outcome]) -> Vec<Outlier> {
    const MOST: usize = 12;
    let mut reasons: BTreeMap<usize, String> = BTreeMap::new();
    let tracks: std::collections::BTreeSet<_> = races.iter().map(|race| &race.track).collect();
    for (track, measure) in tracks.into_iter().flat_map(|track| [1, 3, 8].map(|measure| (track, &MEASURES[measure]))) {
        let mut values: Vec<_> = races
            .iter()
            .enumerate()
            .filter(|(_, race)| race.track == *track)
            .filter_map(|(index, race)| Some(((measure.of)(race)?, index)))
            .collect();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some([low, high]) = (values.len() >= 8).then(|| [1, 3].map(|quarter| values[values.len() * quarter / 4].0))
        else {
            continue;
        };
        // Tukey's fences, with a floor so that a measure that hardly varies does not flag everything.
        let fence = (1.5 * (high - low)).max(0.1);
        for (value, index) in values.into_iter().filter(|(value, _)| *value < low - fence || *value > high + fence) {
            reasons.insert(index, format!("{} is {value:.2}, where {low:.2} to {high:.2} is usual", measure.key));
        }
    }
    for (index, race) in races.iter().enumerate().filter(|(_, race)| race.unfinished + race.respawns > 0) {
        reasons.insert(
            index,
            format!("{} cars did not finish, and there were {} respawns", race.unfinished, race.respawns),
        );
    }
    let mut found: Vec<_> =
        reasons.into_iter().map(|(index, reason)| Outlier { race: races[index].clone(), reason }).collect();
    found.sort_by_key(|outlier| std::cmp::Reverse((outlier.race.unfinished, outlier.race.respawns)));
    found.truncate(MOST);
    found
}

/// One vehicle's laps, alone and at skill 1, so that neither traffic nor luck is in them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VehicleRow {
    pub vehicle: String,
    pub class: Class,
    /// A flying lap of each track, or none where it could not do one.
    pub lap_times_s: Vec<Option<f32>>,
    /// How much slower than its class it is over the tracks, in percent. The class's pace is its median.
    pub off_class_percent: f32,
    pub flag: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct VehicleTable {
    pub tracks: Vec<String>,
    pub vehicles: Vec<VehicleRow>,
}

/// The mean flying lap over some seeds.
pub(super) fn flying_lap(setup: &Setup, vehicle: &Arc<Vehicle>, seeds: std::ops::Range<u64>) -> Option<f32> {
    let lap = |seed| {
        Session::new(Setup { seed, ..measure::solo(setup, Arc::clone(vehicle), 2) }).run(|_| {}).cars[0]
            .lap_times_s
            .get(1)
            .copied()
    };
    Some(seeds.clone().map(lap).sum::<Option<f32>>()? / seeds.count() as f32)
}

pub(super) fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).map_or(0.0, |upper| upper.midpoint(values[(values.len() - 1) / 2]))
}

impl VehicleTable {
    /// A vehicle that is not within this share of the best on any track wins nowhere.
    const CONTENDING: f32 = 0.005;

    /// It makes one step of `progress` for each vehicle on each track. `None` if it was cancelled.
    pub fn of(setups: &[Setup], vehicles: &[(String, Arc<Vehicle>)], seed: u64, progress: &JobStatus) -> Option<Self> {
        let lap = |index: usize| {
            (!progress.is_cancelled()).then(|| {
                flying_lap(
                    &setups[index % setups.len()],
                    &vehicles[index / setups.len()].1,
                    seed.min(u64::MAX - 1)..seed.saturating_add(1),
                )
            })
        };
        let laps: Vec<_> = (0..vehicles.len() * setups.len())
            .into_par_iter()
            .with_max_len(1)
            .map(lap)
            .inspect(|_| progress.advance())
            .collect::<Option<_>>()?;
        let laps: Vec<_> = laps.chunks(setups.len()).collect();
        let time = |vehicle: usize, track: usize| laps[vehicle][track].unwrap_or(f32::MAX / 1e6);
        let total = |vehicle: usize| (0..setups.len()).map(|track| time(vehicle, track)).sum::<f32>();
        let row = |(own, (id, vehicle)): (usize, &(String, Arc<Vehicle>))| {
            let class = || (0..vehicles.len()).filter(|other| vehicles[*other].1.class == vehicle.class);
            let best_other =
                |track| class().filter(|other| *other != own).map(|other| time(other, track)).min_by(f32::total_cmp);
            let margins: Option<Vec<_>> =
                (0..setups.len()).map(|track| Some(time(own, track) / best_other(track)? - 1.0)).collect();
            // On a single track someone must win and the rest lose, so only a wide margin says anything.
            let (win, loss) = if setups.len() > 1 { (0.0, Self::CONTENDING) } else { (-0.02, 0.06) };
            let flag = match margins {
                Some(margins) if margins.iter().all(|margin| *margin < win) => Some("wins everywhere"),
                Some(margins) if margins.iter().all(|margin| *margin > loss) => Some("wins nowhere"),
                _ => None,
            };
            let off_class_percent = (100.0 * (total(own) / median(class().map(total).collect()) - 1.0)).min(999.0);
            VehicleRow {
                vehicle: id.clone(),
                class: vehicle.class,
                lap_times_s: laps[own].to_vec(),
                off_class_percent,
                flag,
            }
        };
        let mut rows: Vec<_> = vehicles.iter().enumerate().map(row).collect();
        rows.sort_by_key(|row| row.class);
        Some(Self { tracks: setups.iter().map(|setup| setup.track_id.clone()).collect(), vehicles: rows })
    }
}
