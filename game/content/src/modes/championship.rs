//! Championship: a series of tracks, with points.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{Kind, same_name};
use serde::{Deserialize, Serialize};

use super::quick_race::PLAIN;
use super::version::series_version;
use super::{Career, Mode, ModeKind, Outlook, Picks, Placing, Profile, SavedMode, Scoreboard, Start, Tick};
use crate::phrase;
use crate::project::modes::series::MAX_ROUNDS;
pub use crate::project::modes::series::{Round, Series};
use crate::project::{Lineup, Project, ProjectError, Rivals, SERIES, Seating};
use crate::words::Argument;
use hairpin_race::sim::RestoreError;
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::race::Race;
use hairpin_race::sim::settings::MAX_CARS;
use hairpin_race::sim::vehicle::Class;

pub static KIND: ModeKind = ModeKind {
    id: "championship",
    order: 30,
    picks: Picks::Series,
    is_free_play: false,
    start: |start| Ok(Box::new(Championship::resume(start)?)),
    ..PLAIN
};

inventory::submit!(&KIND);

/// From the easiest. A trophy is for the easiest that any of its rounds was raced at.
const BY_HARDNESS: [Difficulty; 6] =
    [Difficulty::None, Difficulty::Easy, Difficulty::Matched, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];

tunable! {
    /// How one round ended.
    pub struct RoundResult {
        /// The drivers' names, from the winner down.
        order: Vec<String> = Vec::new() => Kind::list(Kind::Text, 0, MAX_CARS),
        /// What it was raced at.
        difficulty: Difficulty = Difficulty::None => Difficulty::kind(),
    }
}

tunable! {
    /// A player's progress in one series.
    pub struct Season {
        /// The series' id.
        series: String = String::new() => Kind::Text,
        /// The best place that a player has ended it in. 0 is none yet.
        best_place: u32 = 0 => Kind::integer(0, MAX_CARS as i64),
        /// The same for each difficulty.
        placings: Vec<Placing> = Vec::new() => Kind::list(Placing::kind(), 0, Difficulty::ALL.len()),
        /// The rounds that have been raced.
        results: Vec<RoundResult> = Vec::new() => Kind::list(RoundResult::kind(), 0, MAX_ROUNDS),
        /// A digest of the series, by which it is known again if it is renamed.
        series_version: String = String::new() => Kind::Text,
    }
}

/// One driver's row of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    pub points: u32,
    /// The points from the last round.
    pub gained: u32,
    /// Their places, from 0, best first. These settle a tie.
    places: Vec<usize>,
}

impl Season {
    /// From the leader down.
    pub fn standings(&self, series: &Series) -> Vec<Standing> {
        let mut table: Vec<Standing> = Vec::new();
        for (round, result) in self.results.iter().enumerate().rev() {
            for (place, name) in result.order.iter().enumerate() {
                let row = table.iter().position(|row| row.name == *name).unwrap_or_else(|| {
                    table.push(Standing { name: name.clone(), points: 0, gained: 0, places: Vec::new() });
                    table.len() - 1
                });
                let row = &mut table[row];
                let points = series.points.get(place).copied().unwrap_or(0);
                row.points += points;
                row.gained += if round + 1 == self.results.len() { points } else { 0 };
                row.places.push(place);
            }
        }
        table.iter_mut().for_each(|row| row.places.sort_unstable());
        // The sort is stable, so the last round settles whatever is still level.
        table.sort_by(|a, b| b.points.cmp(&a.points).then_with(|| a.places.cmp(&b.places)));
        table
    }

    pub fn is_complete(&self, series: &Series) -> bool {
        self.results.len() >= series.rounds.len()
    }
}

impl Series {
    /// `wanted`, with what one round lays down in its place.
    pub fn lineup(&self, round: usize, wanted: &Lineup) -> Lineup {
        let Round { track, laps, mode, items, skill, reverse } = self.rounds[round].clone();
        Lineup {
            track: Some(track),
            reverse,
            laps: Some(laps),
            script: Some(mode),
            // A player who has asked for items on the command line has them in every round.
            items: Some(items || wanted.items == Some(true)),
            ai: Some(self.rivals as usize),
            // Points go by name, and another profile may drive the next round.
            seating: Seating { names: Default::default(), ..wanted.seating.clone() },
            rivals: Rivals {
                division: Some(self.division()),
                difficulty: self.difficulty.chosen().or(wanted.rivals.difficulty),
                curves: skill,
                ..wanted.rivals.clone()
            },
            ..wanted.clone()
        }
    }
}

/// Whether the driver of this name is one of the race's players.
pub fn is_player(name: &str, race: &Race) -> bool {
    race.players().any(|car| race.cars()[car].entrant.name == name)
}

/// The place in a table, from 1, of the best of the race's players.
pub fn players_place(table: &[Standing], race: &Race) -> usize {
    table.iter().take_while(|row| !is_player(&row.name, race)).count() + 1
}

impl Career {
    pub fn season(&self, series: &str) -> Option<&Season> {
        self.seasons.iter().find(|season| same_name(&season.series, series))
    }

    /// Moves each season whose series has gone to one that is the same but for its name. That holds for a renaming
    /// in the workbench, its undoing, and a file that was renamed on disk.
    pub fn follow_series(&mut self, project: &Project) {
        for index in 0..self.seasons.len() {
            let season = &self.seasons[index];
            if let Ok((_, series)) = project.series(&season.series) {
                self.seasons[index].series_version = series_version(series);
                continue;
            }
            let is_heir = |id: &&str| {
                let is_same =
                    project.series(id).is_ok_and(|(_, series)| series_version(series) == season.series_version);
                is_same && self.season(id).is_none()
            };
            if let Some(id) = project.ids(SERIES).into_iter().find(is_heir) {
                self.seasons[index].series = id.into();
            }
        }
    }

    /// The season of a series, begun if there is none.
    pub fn season_mut(&mut self, series: &str) -> &mut Season {
        let index = self.seasons.iter().position(|season| same_name(&season.series, series)).unwrap_or_else(|| {
            self.seasons.push(Season { series: series.into(), ..Season::default() });
            self.seasons.len() - 1
        });
        &mut self.seasons[index]
    }
}

/// One round, as it is raced.
pub struct Championship {
    series: Series,
    /// From before this round, so that its result can be settled more than once.
    best_place_before: u32,
    placings_before: Vec<Placing>,
    /// The classes that a championship had unlocked before this round.
    unlocked_before: Vec<Class>,
    /// The id that the series had at the start, if it has been renamed since.
    renamed_from: Option<String>,
    state: RoundState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RoundState {
    /// The series' id.
    id: String,
    /// Counted from 0.
    round: usize,
    /// `None` until the players are home.
    result: Option<RoundResult>,
    /// How many had finished or been retired when that was taken.
    cars_home: usize,
}

impl Championship {
    /// The next round, or the first again if the series is complete.
    fn resume(Start { project, subject, profile, .. }: Start) -> Result<Self, ProjectError> {
        let (id, series) = project.series(subject)?;
        let unlocked_before = profile.progress().unlocked_classes.clone();
        profile.progress_mut().follow_series(project);
        let season = profile.progress_mut().season_mut(id);
        season.series_version = series_version(series);
        let round = if season.is_complete(series) { 0 } else { season.results.len() };
        project.track(&series.rounds[round].track)?;
        if series.rounds[round].reverse {
            project.reversed_track(&series.rounds[round].track)?;
        }
        if !series.rounds[round].mode.trim().is_empty() {
            project.script(series.rounds[round].mode.trim())?;
        }
        season.results.truncate(round);
        Ok(Self {
            series: series.clone(),
            best_place_before: season.best_place,
            placings_before: season.placings.clone(),
            unlocked_before,
            renamed_from: None,
            state: RoundState { id: id.into(), round, result: None, cars_home: 0 },
        })
    }

    pub fn id(&self) -> &str {
        &self.state.id
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    /// Counted from 0.
    pub fn round(&self) -> usize {
        self.state.round
    }

    /// The class that this round has unlocked, if any.
    pub fn unlocked(&self, profile: &Profile) -> Option<Class> {
        let class = self.series.unlocks;
        let is_new = profile.progress().unlocked_classes.contains(&class) && !self.unlocked_before.contains(&class);
        is_new.then_some(class)
    }
}

impl Mode for Championship {
    fn subject(&self) -> &str {
        self.id()
    }

    fn lineup(&mut self, project: &Project, wanted: Lineup) -> Lineup {
        if project.series(&self.state.id).is_err() {
            let is_renamed = |id: &&str| project.series(id).is_ok_and(|(_, series)| *series == self.series);
            if let Some(id) = project.ids(SERIES).into_iter().find(is_renamed) {
                self.renamed_from.get_or_insert_with(|| self.state.id.clone());
                self.state.id = id.into();
            }
        }
        if let Ok((_, series)) = project.series(&self.state.id)
            && series.rounds.get(self.state.round).is_some_and(|round| project.track(&round.track).is_ok())
        {
            self.series = series.clone();
        }
        self.series.lineup(self.state.round, &wanted)
    }

    /// Takes the result once the players are home, and again as each car behind them finishes.
    fn follow(&mut self, tick: &mut Tick) {
        let race = tick.race;
        if race.players_end_time().is_none() {
            return;
        }
        let home = (0..race.cars().len()).filter(|car| race.end_time(*car).is_some()).count();
        if std::mem::replace(&mut self.state.cars_home, home) != home {
            self.conclude(tick.race);
            tick.has_result = true;
        }
    }

    fn conclude(&mut self, race: &Race) {
        let order = race.standings().iter().map(|car| race.cars()[*car].entrant.name.clone()).collect();
        self.state.result = Some(RoundResult { order, difficulty: race.setup().settings.difficulty.level });
    }

    fn update_profile(&mut self, race: &Race, profile: &mut Profile) {
        let Some(result) = &self.state.result else { return };
        if let Some(old) = &self.renamed_from
            && profile.progress().season(&self.state.id).is_none()
        {
            profile.progress_mut().season_mut(old).series.clone_from(&self.state.id);
        }
        let season = profile.progress_mut().season_mut(&self.state.id);
        season.series_version = series_version(&self.series);
        season.results.truncate(self.state.round);
        season.results.push(result.clone());
        if season.is_complete(&self.series) {
            let place = players_place(&season.standings(&self.series), race) as u32;
            season.best_place = if self.best_place_before == 0 { place } else { place.min(self.best_place_before) };
            let was_raced = |level: &Difficulty| season.results.iter().any(|result| result.difficulty == *level);
            let difficulty = BY_HARDNESS.into_iter().find(was_raced).unwrap_or(Difficulty::None);
            season.placings.clone_from(&self.placings_before);
            Placing { name: String::new(), difficulty, place }.enter_in(&mut season.placings);
            let class = self.series.unlocks;
            let is_unlocked = self.unlocked_before.contains(&class) || place <= self.series.unlocking_place;
            profile.progress_mut().set_unlocked(class, is_unlocked);
        }
    }

    fn save(&self) -> SavedMode {
        SavedMode::of(self.state.clone())
    }

    fn restore(&mut self, saved: &SavedMode) -> Result<(), RestoreError> {
        let state: RoundState = saved.read()?;
        if state.id != self.state.id || state.round != self.state.round {
            return Err(RestoreError::OtherMode);
        }
        self.state = state;
        Ok(())
    }

    fn start_afresh(&self, career: &mut Career) {
        career.season_mut(self.id()).results.clear();
    }

    fn outlook(&self, career: &Career) -> Outlook {
        let table = career.season(self.id()).map(|season| season.standings(&self.series)).unwrap_or_default();
        Outlook {
            title: Some(phrase!(
                "series-round",
                series = Argument::name("series", self.id()),
                round = self.round() + 1,
                rounds = self.series.rounds.len()
            )),
            division: Some(self.series.division()),
            points: table.into_iter().map(|row| (row.name, row.points)).collect(),
            is_under_way: self.round() > 0,
        }
    }

    fn scoreboard(&self, _: &Race) -> Scoreboard {
        let round = phrase!("hud-round", round = self.round() + 1, rounds = self.series.rounds.len());
        Scoreboard { caption: Some(round), ..Scoreboard::default() }
    }
}
