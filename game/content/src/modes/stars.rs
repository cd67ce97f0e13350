//! A player's way through the career: their places, their stars, and what those have opened.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{Kind, same_name};
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::settings::MAX_CARS;

use super::{Career, Choice, Medal, championship, scripted, time_trial};
use crate::project::modes::career::{EVENT_STARS, Event, EventFormat, Reward, Tier};
use crate::project::{Project, VEHICLES};

tunable! {
    /// The best place in one event or one series, at one difficulty.
    pub struct Placing {
        /// The event's key, or the series' id.
        name: String = String::new() => Kind::Text,
        /// What it was raced at.
        difficulty: Difficulty = Difficulty::None => Difficulty::kind(),
        /// From 1.
        place: u32 = 1 => Kind::integer(1, MAX_CARS as i64),
    }
}

impl Placing {
    /// Adds it to a list, unless that has as good a one.
    pub(super) fn enter_in(&self, all: &mut Vec<Self>) {
        match all.iter_mut().find(|known| same_name(&known.name, &self.name) && known.difficulty == self.difficulty) {
            Some(known) => known.place = known.place.min(self.place),
            None => all.push(self.clone()),
        }
    }

    /// The other game's list, with whatever this one has improved on.
    pub(super) fn merge([base, mine, theirs]: [&[Self]; 3]) -> Vec<Self> {
        // Where the other game has changed nothing, a place that was only provisional can be taken back.
        if base == theirs {
            return mine.into();
        }
        let mut merged = theirs.to_vec();
        mine.iter().filter(|placing| !base.contains(placing)).for_each(|placing| placing.enter_in(&mut merged));
        merged
    }
}

/// The trophy for a place.
pub fn trophy_for(place: u32) -> Medal {
    match place {
        1 => Medal::Gold,
        2 => Medal::Silver,
        3 => Medal::Bronze,
        _ => Medal::None,
    }
}

impl Event {
    /// The mode that it is played in.
    pub fn choice(&self) -> Choice {
        match self.format {
            EventFormat::Cup => championship::KIND.choice_of(self.series.trim()),
            EventFormat::TimeTrial => time_trial::KIND.choice(),
            _ if self.mode.trim().is_empty() => Choice::default(),
            _ => scripted::KIND.choice_of(self.mode.trim()),
        }
    }
}

/// All that a player has, so that what a race has brought can be told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings {
    pub stars: u32,
    pub tiers: Vec<String>,
    pub vehicles: Vec<String>,
    pub paints: Vec<String>,
    pub cheats: Vec<String>,
}

impl Holdings {
    pub fn gained_since(&self, before: &Self) -> Self {
        let new =
            |of: fn(&Self) -> &Vec<String>| of(self).iter().filter(|one| !of(before).contains(one)).cloned().collect();
        Self {
            stars: self.stars.saturating_sub(before.stars),
            tiers: new(|held| &held.tiers),
            vehicles: new(|held| &held.vehicles),
            paints: new(|held| &held.paints),
            cheats: new(|held| &held.cheats),
        }
    }
}

impl Career {
    /// The best place in a series at each difficulty. One from before those were told apart has none.
    pub fn trophies_in(&self, series: &str) -> Vec<Placing> {
        let Some(season) = self.season(series) else { return Vec::new() };
        let mut placings = season.placings.clone();
        if season.best_place > 0 && placings.iter().all(|placing| placing.place > season.best_place) {
            Placing { name: String::new(), difficulty: Difficulty::None, place: season.best_place }
                .enter_in(&mut placings);
        }
        placings.sort_by_key(|placing| placing.difficulty as usize);
        placings
    }

    /// The best place in an event at each difficulty. A cup counts wherever it was raced.
    pub fn placings_in(&self, event: &Event) -> Vec<Placing> {
        if event.format == EventFormat::Cup {
            return self.trophies_in(event.series.trim());
        }
        let key = event.key();
        self.event_places.iter().filter(|placing| same_name(&placing.name, &key)).cloned().collect()
    }

    /// The best medal of any time trial on an event's track, in its direction.
    pub fn medal_in(&self, event: &Event, project: &Project) -> Medal {
        let track = project.track_of(event);
        self.trial_medals.iter().find(|trial| same_name(&trial.track, &track)).map_or(Medal::None, |trial| trial.medal)
    }

    pub fn stars_in(&self, event: &Event, project: &Project) -> u32 {
        if event.format == EventFormat::TimeTrial {
            return (self.medal_in(event, project) as u32).min(EVENT_STARS);
        }
        self.placings_in(event).iter().map(|placing| event.stars_for(placing.place)).max().unwrap_or(0)
    }

    pub fn stars(&self, project: &Project) -> u32 {
        project.career().events().map(|(_, event)| self.stars_in(event, project)).sum()
    }

    /// The rewards that this player's stars have reached.
    pub fn rewards<'a>(&self, project: &'a Project) -> impl Iterator<Item = &'a Reward> + use<'a> {
        let stars = self.stars(project);
        project.career().rewards.iter().filter(move |reward| reward.stars <= stars)
    }

    pub fn paints<'a>(&self, project: &'a Project) -> Vec<&'a Reward> {
        self.rewards(project).filter(|reward| !reward.paint.trim().is_empty()).collect()
    }

    /// The ids of the vehicles that may be driven. A game with nothing but locked ones has no lock, or it could not be played.
    pub fn open_vehicles<'a>(&self, project: &'a Project) -> Vec<&'a str> {
        let rewards: Vec<_> = self.rewards(project).collect();
        let is_open = |id: &&str| {
            let is_reward = rewards.iter().any(|reward| same_name(reward.vehicle.trim(), id));
            is_reward || project.vehicle(id).is_ok_and(|(_, vehicle)| !self.is_locked(vehicle.class, project))
        };
        let open: Vec<_> = project.ids(VEHICLES).into_iter().filter(is_open).collect();
        if open.is_empty() { project.ids(VEHICLES) } else { open }
    }

    /// The events that can be started: those of an open tier, for which there is a vehicle.
    pub fn open_events<'a>(&self, project: &'a Project) -> Vec<(&'a Tier, &'a Event)> {
        let (stars, vehicles) = (self.stars(project), self.open_vehicles(project));
        let has_vehicle =
            |event| project.vehicles_in(project.division_of(event)).iter().any(|id| vehicles.contains(id));
        project.career().events().filter(|(tier, event)| tier.stars <= stars && has_vehicle(event)).collect()
    }

    /// What to play next: the first open event with the fewest stars, other than the one with this key.
    pub fn next_event<'a>(&self, project: &'a Project, after: Option<&str>) -> Option<&'a Event> {
        let open = self.open_events(project).into_iter().map(|(_, event)| event);
        let others = open.filter(|event| after != Some(&event.key()));
        others
            .min_by_key(|event| self.stars_in(event, project))
            .filter(|event| self.stars_in(event, project) < EVENT_STARS)
    }

    pub fn holdings(&self, project: &Project) -> Holdings {
        let stars = self.stars(project);
        Holdings {
            stars,
            tiers: project
                .career()
                .tiers
                .iter()
                .filter(|tier| tier.stars <= stars)
                .map(|tier| tier.name.clone())
                .collect(),
            vehicles: self.open_vehicles(project).into_iter().map(String::from).collect(),
            paints: self.paints(project).into_iter().map(|reward| reward.paint.clone()).collect(),
            cheats: self.unlocked_cheats(project),
        }
    }
}
