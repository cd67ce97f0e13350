//! What a mode's rules can decide about a race: who is out, and who has scored what.

use glam::Vec3;
use hairpin_physics::{Motion, Pose};
use serde::{Deserialize, Serialize};

use super::{Car, Race, RaceState};

/// Retired cars wait this far down, each on a level of its own, where nothing can see, hear or touch them.
const PARKING_DEPTH_M: f32 = 5000.0;
const PARKING_LEVEL_M: f32 = 20.0;

/// One decision of a mode's rules. It is recorded, so that a replay runs again without the mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    /// Takes a car off the road. It stays in the results, behind those that lasted longer.
    Retire {
        car: usize,
    },
    SetScore {
        car: usize,
        score: f32,
    },
    /// Whether the highest score comes first. The usual order settles a tie.
    RankByScore(bool),
}

/// What has been ruled of one car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The race's time when it was retired.
    pub retired_at: Option<f64>,
    pub score: f32,
}

impl Standing {
    /// Whether its numbers, which may have come from a file or a socket, can be ordered and shown.
    pub(crate) fn is_sound(&self) -> bool {
        self.score.is_finite() && self.retired_at.is_none_or(f64::is_finite)
    }
}

impl Car {
    pub fn is_retired(&self) -> bool {
        self.standing.retired_at.is_some()
    }
}

impl RaceState {
    pub fn ranks_by_score(&self) -> bool {
        self.ranks_by_score
    }

    /// Every car that has not been retired.
    pub fn cars_on_road(&self) -> impl Iterator<Item = &Car> {
        self.cars.iter().filter(|car| !car.is_retired())
    }

    /// Each car's standing, unless nothing has been ruled of any.
    pub(crate) fn ruled_standings(&self) -> Option<Vec<Standing>> {
        let is_ruled = self.ranks_by_score || self.cars.iter().any(|car| car.standing != Standing::default());
        is_ruled.then(|| self.cars.iter().map(|car| car.standing).collect())
    }

    /// Takes what another copy of the race has ruled. A car that is not listed has had nothing ruled of it.
    pub(crate) fn take_standings(&mut self, standings: &[Standing], ranks_by_score: bool) {
        self.ranks_by_score = ranks_by_score;
        for (index, car) in self.cars.iter_mut().enumerate() {
            car.status.standing = standings.get(index).copied().filter(Standing::is_sound).unwrap_or_default();
        }
    }
}

impl Race {
    /// Carries a ruling out between two ticks. A car that has finished or retired cannot be retired, and a ruling
    /// about a car that is not there, or with a score that is not a number, does nothing.
    pub fn rule(&mut self, ruling: Ruling) {
        let (cars, now) = (self.state.cars.len(), self.time());
        match ruling {
            Ruling::Retire { car } if car < cars && self.end_time(car).is_none() => {
                self.state.cars[car].status.standing.retired_at = Some(now);
                self.park(car);
            }
            Ruling::SetScore { car, score } if car < cars && score.is_finite() => {
                self.state.cars[car].status.standing.score = score;
            }
            Ruling::RankByScore(is_so) => self.state.ranks_by_score = is_so,
            Ruling::Retire { .. } | Ruling::SetScore { .. } => {}
        }
        self.state.rank();
    }

    /// Holds a retired car out of the way. It keeps its body, so that a rewind can bring it back.
    pub(super) fn park(&mut self, index: usize) {
        let car = &mut self.state.cars[index];
        let position = Vec3::NEG_Y * (PARKING_DEPTH_M + PARKING_LEVEL_M * index as f32);
        self.physics.place_car(index, car, Motion::rolling(Pose { position, ..Pose::default() }, 0.0));
    }
}
