//! How one driver took each ten metres of a lap, over all their laps.

use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::{Corner, Track};

const BIN_M: f32 = 10.0;
/// Until this time, speeds are those of a standing start.
const UNDER_WAY_S: f64 = 6.0;
/// A car that takes longer than this over one bin was parked there.
const PARKED_S: f64 = 10.0;
/// A car that is alongside, or this near ahead, is in the way.
const TRAFFIC_S: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f32,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += value;
        self.count += 1;
    }

    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }

    fn get(self) -> Option<f32> {
        (self.count > 0).then(|| self.sum / self.count as f32)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Bin {
    seconds: Mean,
    /// The same, of the times that no other car was in the way.
    clear_seconds: Mean,
    speed: Mean,
    lateral: Mean,
}

#[derive(Clone, Debug)]
pub struct Drive {
    bins: Vec<Bin>,
    bin_m: f32,
    /// The furthest bin that the car has reached, counted over all laps, with when, and its progress a moment ago.
    reached: Option<(i64, f64)>,
    last: (f64, f64),
    /// Whether this bin's time will count, and whether it has been in traffic.
    is_whole: bool,
    is_in_traffic: bool,
    /// How often the flaps have opened.
    pub(super) air_brake_uses: u32,
    pub(super) is_air_braking: bool,
}

impl Drive {
    pub(super) fn new(track: &Track) -> Self {
        let count = (track.lap_length / BIN_M).ceil() as usize;
        Self {
            bins: vec![Bin::default(); count],
            bin_m: track.lap_length / count as f32,
            reached: None,
            last: (0.0, 0.0),
            is_whole: false,
            is_in_traffic: false,
            air_brake_uses: 0,
            is_air_braking: false,
        }
    }

    /// Call at even times while the car races. Time that is lost in a mishap goes to the place where it was lost.
    pub(super) fn follow(&mut self, race: &RaceState, index: usize) {
        let (car, now, count) = (&race.cars()[index], race.time(), self.bins.len() as i64);
        let is_open = car.handling.air_brake > if self.is_air_braking { 0.1 } else { 0.2 };
        self.air_brake_uses += u32::from(is_open && !self.is_air_braking);
        self.is_air_braking = is_open;
        if now < UNDER_WAY_S {
            return;
        }

        let along = car.progress.laps() * count as f64;
        let (before, then) = std::mem::replace(&mut self.last, (along, now));
        let has_leapt = now - then > 0.5 || along - before > 5.0;
        let (mut reached, mut since) = match self.reached {
            Some(reached) if !has_leapt => reached,
            _ => (along.floor() as i64, now),
        };
        self.is_whole &= !has_leapt;
        while (reached + 1) as f64 <= along {
            let crossed = then + (now - then) * ((reached + 1) as f64 - before) / (along - before);
            let bin = &mut self.bins[reached.rem_euclid(count) as usize];
            self.is_whole &= crossed - since < PARKED_S;
            if self.is_whole {
                bin.seconds.add((crossed - since) as f32);
            }
            if self.is_whole && !self.is_in_traffic {
                bin.clear_seconds.add((crossed - since) as f32);
            }
            self.is_whole = true;
            self.is_in_traffic = false;
            reached += 1;
            since = crossed;
        }
        self.reached = Some((reached, since));

        let track = &race.setup().track;
        let in_the_way = -5.0..8.0 + car.speed().max(0.0) * TRAFFIC_S;
        let mut others = race.cars().iter().filter(|other| other.id != car.id);
        self.is_in_traffic |=
            others.any(|other| in_the_way.contains(&track.ahead(car.place.distance, other.place.distance)));
        let bin = &mut self.bins[(along.floor() as i64).rem_euclid(count) as usize];
        bin.speed.add(car.speed());
        bin.lateral.add(car.place.lateral);
    }

    /// `other` must be of the same track.
    pub(super) fn merge(&mut self, other: &Self) {
        for (bin, more) in self.bins.iter_mut().zip(&other.bins) {
            bin.seconds.merge(more.seconds);
            bin.clear_seconds.merge(more.clear_seconds);
            bin.speed.merge(more.speed);
            bin.lateral.merge(more.lateral);
        }
        self.air_brake_uses += other.air_brake_uses;
    }

    /// Wherever it has been: the distance from the start line, the mean speed, and the mean lateral offset.
    pub fn points(&self) -> impl Iterator<Item = [f32; 3]> {
        let point = |(index, bin): (usize, &Bin)| {
            Some([(index as f32 + 0.5) * self.bin_m, bin.speed.get()?, bin.lateral.get()?])
        };
        self.bins.iter().enumerate().filter_map(point)
    }

    /// How far it has been timed, in laps.
    pub fn laps(&self) -> f32 {
        self.bins.iter().map(|bin| bin.seconds.count).sum::<u32>() as f32 / self.bins.len() as f32
    }

    /// The mean seconds that it loses to another in a corner's part of the lap. `None` if either has not driven it.
    pub fn loss_to(&self, other: &Self, corner: &Corner) -> Option<f32> {
        let [from, to] = [corner.from_m, corner.to_m].map(|m| ((m / self.bin_m).round() as usize).min(self.bins.len()));
        let pairs = self.bins[from..to].iter().zip(&other.bins[from..to]);
        let losses: Vec<_> =
            pairs.filter_map(|(own, theirs)| Some(own.seconds.get()? - theirs.seconds.get()?)).collect();
        (!losses.is_empty()).then(|| losses.iter().sum())
    }

    /// Its time on a clear road, and what another would have taken over the same road.
    pub(super) fn clear_seconds_against(&self, other: &Self) -> [f32; 2] {
        let mut total = [0.0; 2];
        for (own, theirs) in self.bins.iter().zip(&other.bins) {
            let Some(theirs) = theirs.seconds.get() else { continue };
            total[0] += own.clear_seconds.sum;
            total[1] += own.clear_seconds.count as f32 * theirs;
        }
        total
    }
}
