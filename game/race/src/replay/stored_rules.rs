//! The forms in which rulings and items are stored. As with the others in [`stored`](super::stored), none may change.

use serde::{Deserialize, Serialize};

use crate::sim::items::{Effect, EffectKind};
use crate::sim::race::{Aim, Count, Kit, RaceState, Ruling, Shot, Standing, Timed};
use crate::sim::track::HeldGates;
use crate::sim::vehicle::tweaks::{Tweak, VehicleField};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StoredRuling {
    Retire(u32),
    SetScore(u32, f32),
    RankByScore(bool),
    Flag(u32),
    SetTeam(u32, u8),
    /// The aim's place in [`AIMS`], or else the speed to cruise at.
    SetAim(u32, Result<u8, f32>),
    /// The effect's place in [`EFFECTS`], its time and its strength.
    Affect(u32, u8, f32, f32),
    /// The field's name, its scale and the time.
    Tweak(u32, String, f32, f32),
    Give(u32, Option<u8>),
    HoldGate(u32, Option<bool>),
}

const AIMS: [Aim; 4] = [Aim::Race, Aim::Slide, Aim::Hunt, Aim::Zones];
const EFFECTS: [EffectKind; 4] = [EffectKind::Boost, EffectKind::Shield, EffectKind::Knock, EffectKind::Slip];

fn place_in<T: PartialEq>(list: &[T], wanted: T) -> u8 {
    list.iter().position(|listed| *listed == wanted).expect("every case is listed") as u8
}

impl From<Ruling> for StoredRuling {
    fn from(ruling: Ruling) -> Self {
        let index = |car: usize| car.try_into().unwrap_or(u32::MAX);
        match ruling {
            Ruling::Retire { car } => Self::Retire(index(car)),
            Ruling::SetScore { car, score } => Self::SetScore(index(car), score),
            Ruling::RankByScore(is_so) => Self::RankByScore(is_so),
            Ruling::Flag { car } => Self::Flag(index(car)),
            Ruling::SetTeam { car, team } => Self::SetTeam(index(car), team),
            Ruling::SetAim { car, aim: Aim::Cruise(speed) } => Self::SetAim(index(car), Err(speed)),
            Ruling::SetAim { car, aim } => Self::SetAim(index(car), Ok(place_in(&AIMS, aim))),
            Ruling::Affect { car, effect: Effect { kind, time_s, strength } } => {
                Self::Affect(index(car), place_in(&EFFECTS, kind), time_s, strength)
            }
            Ruling::Tweak { car, tweak, time_s } => {
                Self::Tweak(index(car), tweak.field.name().into(), tweak.scale, time_s)
            }
            Ruling::Give { car, item } => Self::Give(index(car), item),
            Ruling::HoldGate { gate, is_open } => Self::HoldGate(index(gate), is_open),
        }
    }
}

impl StoredRuling {
    /// `None` if it names something that this release lacks.
    pub fn live(self) -> Option<Ruling> {
        Some(match self {
            Self::Retire(car) => Ruling::Retire { car: car as usize },
            Self::SetScore(car, score) => Ruling::SetScore { car: car as usize, score },
            Self::RankByScore(is_so) => Ruling::RankByScore(is_so),
            Self::Flag(car) => Ruling::Flag { car: car as usize },
            Self::SetTeam(car, team) => Ruling::SetTeam { car: car as usize, team },
            Self::SetAim(car, Err(speed)) => Ruling::SetAim { car: car as usize, aim: Aim::Cruise(speed) },
            Self::SetAim(car, Ok(aim)) => Ruling::SetAim { car: car as usize, aim: *AIMS.get(usize::from(aim))? },
            Self::Affect(car, kind, time_s, strength) => {
                let kind = *EFFECTS.get(usize::from(kind))?;
                Ruling::Affect { car: car as usize, effect: Effect { kind, time_s, strength } }
            }
            Self::Tweak(car, field, scale, time_s) => {
                Ruling::Tweak { car: car as usize, tweak: Tweak { field: VehicleField::named(&field)?, scale }, time_s }
            }
            Self::Give(car, item) => Ruling::Give { car: car as usize, item },
            Self::HoldGate(gate, is_open) => Ruling::HoldGate { gate: gate as usize, is_open },
        })
    }
}

/// What had been ruled by one instant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredStandings {
    pub ranks_by_score: bool,
    /// When each car was retired or called home, its score and its team.
    cars: Vec<([Option<f64>; 2], f32, u8)>,
}

impl StoredStandings {
    pub fn new(standings: &[Standing], ranks_by_score: bool) -> Self {
        let stored = |own: &Standing| ([own.retired_at, own.flagged_at], own.score, own.team);
        Self { ranks_by_score, cars: standings.iter().map(stored).collect() }
    }

    pub fn of_cars(&self) -> Vec<Standing> {
        let live = |&([retired_at, flagged_at], score, team): &([Option<f64>; 2], f32, u8)| Standing {
            retired_at,
            flagged_at,
            score,
            team,
            aim: Aim::Race,
        };
        self.cars.iter().map(live).collect()
    }
}

/// What is drawn of a car's kit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct StoredKit {
    item: Option<u8>,
    /// The ticks that each of [`EFFECTS`] has left, and then its safety.
    ticks: [u16; 5],
    /// Its uses, hits and blocks: how many, the last one's item, and the ticks since.
    counts: [(u32, u8, u8); 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct StoredShot {
    item: u8,
    owner: u32,
    target: Option<u32>,
    route: Option<u8>,
    /// Its distance, lateral offset and speed.
    motion: [f32; 3],
    age_ticks: u16,
}

/// The items and the held gates at one instant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredItems {
    kits: Vec<StoredKit>,
    shots: Vec<StoredShot>,
    /// The bits of the gates that are held, and of those that are held open.
    gates: [u128; 2],
}

impl StoredItems {
    /// `None` if there is nothing to store.
    pub fn of(race: &RaceState) -> Option<Self> {
        let kit = |kit: &Kit| {
            let [boost, shield, knock, slip] = EFFECTS.map(|kind| kit.effects[kind as usize].map_or(0, |it| it.ticks));
            let counts = [kit.uses, kit.hits, kit.blocks].map(|count| (count.times, count.item, count.ticks_ago));
            StoredKit { item: kit.item, ticks: [boost, shield, knock, slip, kit.safe_ticks], counts }
        };
        let shot = |&Shot { item, owner, target, route, distance, lateral, speed, age_ticks }: &Shot| StoredShot {
            item,
            owner,
            target,
            route,
            motion: [distance, lateral, speed],
            age_ticks,
        };
        let kits = race.cars().iter().map(|car| kit(&car.kit));
        let is_empty = kits.clone().all(|kit| kit == StoredKit::default())
            && race.shots().is_empty()
            && race.held_gates == HeldGates::default();
        let gates = [race.held_gates.held, race.held_gates.open];
        (!is_empty).then(|| Self { kits: kits.collect(), shots: race.shots().iter().map(shot).collect(), gates })
    }

    /// One car's kit, as far as it was stored.
    pub fn kit(&self, car: usize) -> Kit {
        let StoredKit { item, ticks, counts } = self.kits.get(car).copied().unwrap_or_default();
        let [uses, hits, blocks] = counts.map(|(times, item, ticks_ago)| Count { times, item, ticks_ago });
        let mut kit = Kit { item, safe_ticks: ticks[4], uses, hits, blocks, ..Kit::default() };
        for (kind, ticks) in EFFECTS.into_iter().zip(ticks) {
            kit.effects[kind as usize] = (ticks > 0).then_some(Timed { ticks, strength: 0.0 });
        }
        kit
    }

    /// The shots, as they were some ticks later.
    pub fn shots(&self, ticks_on: u16) -> Vec<Shot> {
        let live =
            |&StoredShot { item, owner, target, route, motion: [distance, lateral, speed], age_ticks }: &_| Shot {
                item,
                owner,
                target,
                route,
                distance: distance + speed * f32::from(ticks_on) * hairpin_physics::clock::TICK,
                lateral,
                speed,
                age_ticks: age_ticks.saturating_add(ticks_on),
            };
        self.shots.iter().map(live).filter(Shot::is_sound).collect()
    }

    pub fn held_gates(&self) -> HeldGates {
        HeldGates { held: self.gates[0], open: self.gates[1] }
    }
}
