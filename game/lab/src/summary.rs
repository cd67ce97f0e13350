//! What a playtest's races add up to.

use super::{Estimate, Outcome, RouteSummary};
use std::collections::BTreeMap;

/// Something measured in each race.
pub(super) struct Measure {
    pub key: &'static str,
    pub of: fn(&Outcome) -> Option<f32>,
    /// The most that it can be.
    most: f32,
}

pub(super) const MEASURES: [Measure; 12] = [
    Measure { key: "sandwiched_fraction", of: |race| Some(race.company.sandwiched), most: 1.0 },
    Measure { key: "close_fraction", of: |race| Some(race.company.close), most: 1.0 },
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
    Measure { key: "near_fraction", of: |race| Some(race.company.near), most: 1.0 },
    Measure { key: "shunts_per_car_lap", of: |race| Some(race.shunts as f32 / race.car_laps as f32), most: f32::MAX },
];

/// These are given only if some race has them.
const OF_SOME_MODES: [Measure; 3] = [
    Measure { key: "player_score", of: |race| race.player_score, most: f32::MAX },
    Measure { key: "retired_per_race", of: |race| race.retired.map(|cars| cars as f32), most: f32::MAX },
    Measure { key: "items_used_per_race", of: |race| race.items_used.map(|uses| uses as f32), most: f32::MAX },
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
    /// What chance gives for some of them: the figure of a player whose place is picked at random.
    by_chance: Vec<(&'static str, f32)>,
    /// How often the player finished in each place.
    pub finishes: Vec<Estimate>,
    /// For front, middle, back and the player: the position on the grid, and at the end of each lap.
    pub positions: [Vec<Estimate>; 4],
    pub outliers: Vec<Outlier>,
    pub routes: Vec<RouteSummary>,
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
        measures.push(("last_fraction", count(&|race| race.player_position == race.cars)));
        measures.push(("last_lap_leader_win_fraction", count(&|race| race.has_leader_won != Some(false))));
        for (key, row) in [("front_places_gained", 0), ("back_places_gained", 2)] {
            measures.push((key, Estimate::of(races.iter().filter_map(|race| race.places_gained(row)))));
        }
        for measure in OF_SOME_MODES.iter().filter(|measure| races.iter().any(|race| (measure.of)(race).is_some())) {
            measures.push((measure.key, Estimate::of(races.iter().filter_map(measure.of))));
        }
        let mean = |of: fn(&Outcome) -> f32| Estimate::of(races.iter().map(of)).mean;
        let by_chance = vec![
            ("sandwiched_fraction", mean(|race| race.company_by_chance.sandwiched)),
            ("close_fraction", mean(|race| race.company_by_chance.close)),
            ("near_fraction", mean(|race| race.company_by_chance.near)),
            ("player_position", mean(|race| (race.cars + 1) as f32 / 2.0)),
            ("win_fraction", mean(|race| 1.0 / race.cars as f32)),
            ("last_fraction", mean(|race| 1.0 / race.cars as f32)),
            ("last_lap_leader_win_fraction", mean(|race| 1.0 / race.cars as f32)),
        ];
        let cars = races.first().map_or(0, |race| race.cars);
        // A stage has one lap, whatever the circuits beside it have.
        let laps = |row: usize| races.iter().map(|race| race.positions[row].len()).max().unwrap_or(0);
        let position = |row: usize, lap: usize| {
            Estimate::of(races.iter().filter_map(|race| race.positions[row].get(lap).copied())).within(1.0, cars as f32)
        };
        Self {
            races: races.len(),
            measures,
            by_chance,
            finishes: (1..=cars).map(|place| count(&|race| race.player_position == place)).collect(),
            positions: std::array::from_fn(|row| (0..laps(row)).map(|lap| position(row, lap)).collect()),
            outliers: outliers(races),
            routes: RouteSummary::all(races),
        }
    }

    /// What a place picked at random gives for a measure, if that has a meaning.
    pub fn by_chance(&self, key: &str) -> Option<f32> {
        self.by_chance.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
    }

    /// A measure as text, with what chance gives beside it.
    ///
    /// # Panics
    /// If there is no such measure.
    pub fn describe(&self, key: &str) -> String {
        let chance = self.by_chance(key).map_or(String::new(), |chance| format!("   by chance {chance:.2}"));
        format!("{}{chance}", self.measure(key))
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
