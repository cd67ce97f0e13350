//! What each item is worth, and whether driving still decides a race that has them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use hairpin_content::job::JobStatus;
use hairpin_content::modes::ModeSession;
use hairpin_physics::clock::TICK_RATE;
use hairpin_race::sim::extras::{Extras, PickupKind};
use hairpin_race::sim::person::{Input, Person, Preset};
use hairpin_race::sim::race::{Event, RaceState, Ruling};
use hairpin_race::sim::{Entrant, Role, SavedSession, Session, Setup};
use rayon::prelude::*;
use serde::Serialize;

use super::fight::Passing;
use super::{Estimate, Plan};

/// An item is followed for this long after it is found. Any driver has used it by then, and its victim has recovered.
const FOLLOWED_S: u64 = 16;
/// The other cars keep what they find within this time, since a shield is worth nothing unless they are armed.
const SAME_ROW_S: u64 = 4;
/// Each item is followed this often in a race.
const SAMPLES_PER_RACE: usize = 2;
const MOST_RACES: usize = 48;
const SAMPLE_EVERY: u64 = 12;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ItemWorth {
    pub item: String,
    pub samples: usize,
    /// The seconds that its driver gains by having it.
    pub gain_s: Estimate,
    /// The seconds that all the other cars lose, added up.
    pub cost_to_others_s: Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ItemStudy {
    pub races: usize,
    pub items: Vec<ItemWorth>,
    /// How often the expert model player ends ahead of the average one, in the same race and vehicle.
    pub better_driver_wins: Estimate,
    pub better_driver_wins_without_items: Estimate,
    pub lead_changes: Estimate,
    pub lead_changes_without_items: Estimate,
}

/// One race with both model players in it.
struct Duel {
    has_better_driver_won: bool,
    lead_changes: u32,
    /// Each with the item's id, its gain and its cost to the others.
    samples: Vec<(String, [f32; 2])>,
}

fn without_boxes(setup: &Setup) -> Setup {
    let mut extras = Extras::clone(&setup.extras);
    extras.pickups.retain(|pickup| pickup.kind != PickupKind::Box);
    Setup { extras: Arc::new(extras), ..setup.clone() }
}

/// The same with a second player in the first one's vehicle, in place of a rival.
fn for_two(mut setup: Setup) -> Setup {
    setup.roster[0].skill = None;
    let second = Entrant { name: "Player 2".into(), role: Role::Player(1), ..setup.roster[0].clone() };
    setup.roster.truncate((setup.roster.len() - 1).max(1));
    setup.roster.insert(1, second);
    setup
}

/// Runs on from one state twice, with a car's item and without it. The AI drives, and later boxes are empty.
fn worth(trial: &mut Session, state: &SavedSession, car: usize) -> Option<[f32; 2]> {
    let mut run = |has_item: bool| {
        trial.restore(state).ok()?;
        if !has_item {
            trial.race.rule(Ruling::Give { car, item: None });
        }
        for tick in 0..FOLLOWED_S * u64::from(TICK_RATE) {
            trial.step(&[]);
            let is_too_late = tick > SAME_ROW_S * u64::from(TICK_RATE);
            let finders: Vec<_> = finders(&trial.race).filter(|finder| is_too_late || *finder == car).collect();
            finders.into_iter().for_each(|car| trial.race.rule(Ruling::Give { car, item: None }));
        }
        Some((trial.race.cars().iter().map(|car| car.progress.clone()).collect::<Vec<_>>(), trial.race.time()))
    };
    let ((with, now), (without, _)) = (run(true)?, run(false)?);
    // By when each car reached the furthest place that it reached both times.
    let gain = |index: usize| {
        let laps = with[index].laps().min(without[index].laps());
        let [sooner, later] = [&with[index], &without[index]].map(|progress| progress.time_at(laps, now));
        later.zip(sooner).map_or(0.0, |(later, sooner)| (later - sooner) as f32)
    };
    Some([gain(car), -(0..with.len()).filter(|other| *other != car).map(gain).sum::<f32>()])
}

/// The cars that have just taken a box.
fn finders(race: &RaceState) -> impl Iterator<Item = usize> {
    race.events().iter().filter_map(|event| match *event {
        Event::Pickup { car, kind: PickupKind::Box } => Some(car),
        _ => None,
    })
}

/// A car that has just found an item, and that item's id.
fn find(race: &RaceState) -> Option<(usize, &str)> {
    let id_of = |item: u8| Some(race.setup().extras.items.get(usize::from(item))?.id.as_str());
    finders(race).find_map(|car| Some((car, id_of(race.cars()[car].kit.item?)?)))
}

impl Duel {
    fn of(plan: &Plan, index: usize, has_items: bool, progress: &JobStatus) -> Option<Self> {
        let setup = for_two(plan.race(index));
        let mut trial = has_items.then(|| Session::new(setup.clone()));
        let mut session = ModeSession::plain(if has_items { setup.clone() } else { without_boxes(&setup) });
        // They take turns to start ahead.
        let expert = index / plan.setups.len() % 2;
        let preset = |seat: usize| if seat == expert { Preset::Expert } else { Preset::Average };
        let mut people =
            [0, 1].map(|seat| Person::new(plan.people.of(preset(seat)), Input::Stick, setup.seed + seat as u64));
        let (mut passing, mut samples) = (Passing::default(), Vec::<(String, _)>::new());
        // Each race is sampled from another point on, so that the first lap does not stand for all.
        let from_laps = f64::from(setup.laps.min(3)) * (index % 7) as f64 / 10.0;
        while !session.is_done() {
            let seats = [0, 1].map(|seat| people[seat].drive(session.race(), seat));
            session.advance(&seats);
            let race = session.race();
            if race.has_started() && race.tick().is_multiple_of(SAMPLE_EVERY) {
                passing.sample(race);
            }
            if let Some(((car, id), trial)) = find(race).zip(trial.as_mut())
                && race.cars()[car].progress.laps() > from_laps
                && samples.iter().filter(|(known, _)| known == id).count() < SAMPLES_PER_RACE
            {
                samples.extend(worth(trial, &session.session().save(), car).map(|worth| (id.into(), worth)));
            }
            if progress.is_cancelled() {
                return None;
            }
        }
        progress.advance();
        let position = |seat: usize| session.race().cars()[seat].position;
        let has_better_driver_won = position(expert) < position(1 - expert);
        Some(Self { has_better_driver_won, lead_changes: passing.lead_changes, samples })
    }
}

impl ItemStudy {
    /// How many races it takes, each with items and without. None, unless the plan has items.
    pub fn races_for(plan: &Plan) -> usize {
        if plan.setups.iter().any(|setup| setup.extras.has_boxes()) { plan.races.min(MOST_RACES) } else { 0 }
    }

    /// `None` if it was cancelled.
    pub fn of(plan: &Plan, progress: &JobStatus) -> Option<Self> {
        let races = Self::races_for(plan);
        let duels = |has_items: bool| {
            let duel = |index| Duel::of(plan, index, has_items, progress);
            (0..races).into_par_iter().with_max_len(1).map(duel).collect::<Option<Vec<_>>>()
        };
        let (with, without) = (duels(true)?, duels(false)?);
        let mut samples: BTreeMap<&str, Vec<[f32; 2]>> = BTreeMap::new();
        for (id, worth) in with.iter().flat_map(|duel| &duel.samples) {
            samples.entry(id).or_default().push(*worth);
        }
        let item = |(id, samples): (&str, Vec<[f32; 2]>)| {
            let [gain_s, cost_to_others_s] = [0, 1].map(|part| Estimate::of(samples.iter().map(|worth| worth[part])));
            ItemWorth { item: id.into(), samples: samples.len(), gain_s, cost_to_others_s }
        };
        let wins =
            |duels: &[Duel]| Estimate::proportion(duels.iter().filter(|it| it.has_better_driver_won).count(), races);
        let changes = |duels: &[Duel]| Estimate::of(duels.iter().map(|duel| duel.lead_changes as f32));
        Some(Self {
            races,
            items: samples.into_iter().map(item).collect(),
            better_driver_wins: wins(&with),
            better_driver_wins_without_items: wins(&without),
            lead_changes: changes(&with),
            lead_changes_without_items: changes(&without),
        })
    }
}

impl fmt::Display for ItemStudy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Items, in {} races that have both the expert and the average model player:", self.races)?;
        writeln!(
            f,
            "  the expert ends ahead {}, and without items {}",
            self.better_driver_wins, self.better_driver_wins_without_items
        )?;
        write!(
            f,
            "  the lead changes {} times, and without items {}",
            self.lead_changes, self.lead_changes_without_items
        )?;
        for ItemWorth { item, samples, gain_s, cost_to_others_s } in &self.items {
            write!(
                f,
                "\n  {item} gains its driver {gain_s} s, and costs the others {cost_to_others_s} s, in {samples} tries"
            )?;
        }
        Ok(())
    }
}
