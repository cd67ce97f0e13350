//! What a mode's rules can decide about a race, such as who is out and who has scored what.

use glam::Vec3;
use hairpin_physics::{Motion, Pose};
use serde::{Deserialize, Serialize};

use super::{Car, Event, Race, RaceState};
use crate::sim::items::{Effect, ticks_in};
use crate::sim::vehicle::tweaks::Tweak;

pub const MOST_TEAMS: u8 = 8;
/// Cars that are called home together finish this far apart, so that they keep their order.
const FLAGGED_APART_S: f64 = 1e-6;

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
    /// A car has finished where it is, behind those that already have.
    Flag {
        car: usize,
    },
    /// Teams count from 1, and 0 is none.
    SetTeam {
        car: usize,
        team: u8,
    },
    SetAim {
        car: usize,
        aim: Aim,
    },
    Affect {
        car: usize,
        effect: Effect,
    },
    Tweak {
        car: usize,
        tweak: Tweak,
        time_s: f32,
    },
    /// By its index among the race's items. `None` takes the car's away.
    Give {
        car: usize,
        item: Option<u8>,
    },
    /// With `None`, the gate goes back to its schedule.
    HoldGate {
        gate: usize,
        is_open: Option<bool>,
    },
}

impl Ruling {
    /// Whether the race is then over for a car.
    pub fn ends_a_race(&self) -> bool {
        matches!(self, Self::Retire { .. } | Self::Flag { .. })
    }
}

/// What the AI tries to do in a car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    #[default]
    Race,
    /// To slide through every corner.
    Slide,
    /// To hit the nearest car of another team.
    Hunt,
    /// To pass through each zone, however narrow.
    Zones,
    /// To go no faster than this.
    Cruise(f32),
}

/// What has been ruled of one car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The race's time when it was retired.
    pub retired_at: Option<f64>,
    /// The race's time when it was called home, short of the finish.
    pub flagged_at: Option<f64>,
    pub score: f32,
    pub team: u8,
    pub aim: Aim,
}

impl Standing {
    /// Whether its numbers, which may have come from a file or a socket, can be ordered and shown.
    pub(crate) fn is_sound(&self) -> bool {
        let is_aimed = !matches!(self.aim, Aim::Cruise(speed) if !(0.0..1e4).contains(&speed));
        let is_timed = [self.retired_at, self.flagged_at].into_iter().flatten().all(f64::is_finite);
        self.score.is_finite() && self.team <= MOST_TEAMS && is_aimed && is_timed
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

    fn change_standing(&mut self, car: usize, change: impl FnOnce(&mut Standing)) {
        let Some(car) = self.cars.get_mut(car) else { return };
        let mut standing = car.standing;
        change(&mut standing);
        if standing.is_sound() {
            car.status.standing = standing;
        }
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
    /// Carries a ruling out between two ticks. A car that has finished or retired cannot do either again, and a ruling
    /// about a car that is not there, or with a number that makes no sense, does nothing.
    pub fn rule(&mut self, ruling: Ruling) {
        let now = self.time();
        let is_racing = |car: usize| car < self.cars.len() && self.end_time(car).is_none();
        match ruling {
            Ruling::Retire { car } if is_racing(car) => {
                self.state.change_standing(car, |standing| standing.retired_at = Some(now));
                self.park(car);
            }
            Ruling::Flag { car } if is_racing(car) => {
                let last = self.cars.iter().filter_map(|car| car.standing.flagged_at).fold(now, f64::max);
                self.state.change_standing(car, |standing| standing.flagged_at = Some(last + FLAGGED_APART_S));
                self.state.events.push(Event::Finished { car });
            }
            Ruling::SetScore { car, score } => self.state.change_standing(car, |standing| standing.score = score),
            Ruling::SetTeam { car, team } => self.state.change_standing(car, |standing| standing.team = team),
            Ruling::SetAim { car, aim } => self.state.change_standing(car, |standing| standing.aim = aim),
            Ruling::RankByScore(is_so) => self.state.ranks_by_score = is_so,
            Ruling::HoldGate { gate, is_open } => self.state.held_gates.set(gate, is_open),
            Ruling::Affect { car, effect } if is_racing(car) => self.state.affect(car, effect),
            Ruling::Give { car, item } if is_racing(car) => self.state.cars[car].status.kit.hold(item),
            Ruling::Tweak { car, tweak, time_s } if is_racing(car) && tweak.scale.is_finite() => {
                self.state.cars[car].status.kit.tweak(tweak, ticks_in(time_s));
                self.refit(car);
            }
            Ruling::Retire { .. } | Ruling::Flag { .. } | Ruling::Affect { .. } => {}
            Ruling::Give { .. } | Ruling::Tweak { .. } => {}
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
