//! How close a race is for one car, and how much passing there is in it.

use std::collections::HashMap;

use hairpin_race::sim::race::RaceState;

/// A rival within this many seconds is close.
pub const CLOSE_S: f32 = 3.0;
/// One car has passed another once it is this far ahead, so that running side by side is not a string of passes.
const PASSED_BY_M: f64 = 5.0;

/// Shares of a car's race.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Company {
    /// With a rival both ahead and behind in the standings.
    pub sandwiched: f32,
    /// With one close on each side.
    pub close: f32,
    /// With one close on either side.
    pub near: f32,
}

impl Company {
    fn of(gaps: [Option<f32>; 2]) -> Self {
        let is_close = gaps.map(|gap| gap.is_some_and(|gap| gap <= CLOSE_S));
        Self {
            sandwiched: gaps.iter().all(Option::is_some).into(),
            close: (is_close[0] && is_close[1]).into(),
            near: (is_close[0] || is_close[1]).into(),
        }
    }

    fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            sandwiched: self.sandwiched + other.sandwiched * weight,
            close: self.close + other.close * weight,
            near: self.near + other.near * weight,
        }
    }
}

/// Seconds to the car ahead in the standings, and to the one behind.
fn gaps(race: &RaceState, car: usize) -> [Option<f32>; 2] {
    let place = race.cars()[car].position - 1;
    let ahead = place.checked_sub(1).map(|place| race.standings()[place]);
    let behind = race.standings().get(place + 1);
    // Just after the start a car may not yet have reached a timing mark; it is then a car's length away.
    [ahead.map(|other| race.gap(other, car)), behind.map(|other| race.gap(car, *other))]
        .map(|gap| gap.map(Option::unwrap_or_default))
}

/// One car's race, from looks at it at even times.
#[derive(Default)]
pub(crate) struct Fight {
    samples: u32,
    own: Company,
    anyones: Company,
    /// The sum and the count of the gaps ahead, and of those behind.
    gaps: [(f32, u32); 2],
}

impl Fight {
    pub fn sample(&mut self, race: &RaceState, car: usize) {
        if race.finish_time(car).is_some() {
            return;
        }
        self.samples += 1;
        let own = gaps(race, car);
        self.own = self.own.plus(Company::of(own), 1.0);
        let cars = race.cars().len();
        for other in 0..cars {
            self.anyones = self.anyones.plus(Company::of(gaps(race, other)), 1.0 / cars as f32);
        }
        for ((sum, count), gap) in self.gaps.iter_mut().zip(own) {
            *sum += gap.unwrap_or(0.0);
            *count += u32::from(gap.is_some());
        }
    }

    pub fn company(&self) -> Company {
        Company::default().plus(self.own, 1.0 / self.samples.max(1) as f32)
    }

    /// What the car would have had in a place picked at random at each moment.
    pub fn by_chance(&self) -> Company {
        Company::default().plus(self.anyones, 1.0 / self.samples.max(1) as f32)
    }

    /// Mean seconds to the car ahead and to the one behind, where there was one.
    pub fn mean_gaps(&self) -> [Option<f32>; 2] {
        self.gaps.map(|(sum, count)| (count > 0).then(|| sum / count as f32))
    }
}

#[derive(Default)]
pub(super) struct Passing {
    /// For each pair of cars that has been close, whether the one with the lower index was last clearly ahead.
    order: HashMap<(usize, usize), bool>,
    leader: Option<usize>,
    pub overtakes: u32,
    pub lead_changes: u32,
}

impl Passing {
    pub fn sample(&mut self, race: &RaceState) {
        let (standings, cars) = (race.standings(), race.cars());
        let length = f64::from(race.setup().track.lap_length);
        let lead = |a: usize, b: usize| (cars[a].progress.laps() - cars[b].progress.laps()) * length;
        for (place, &ahead) in standings.iter().enumerate().filter(|(_, car)| race.finish_time(**car).is_none()) {
            for &behind in standings[place + 1..].iter().take(6).filter(|behind| lead(ahead, **behind) > PASSED_BY_M) {
                let before = self.order.insert((ahead.min(behind), ahead.max(behind)), ahead < behind);
                self.overtakes += u32::from(before == Some(ahead > behind));
            }
        }
        let leader = *self.leader.get_or_insert(standings[0]);
        if race.finish_time(leader).is_none() && lead(standings[0], leader) > PASSED_BY_M {
            self.leader = Some(standings[0]);
            self.lead_changes += 1;
        }
    }
}
