//! What a host races next, and what its races so far add up to.

use hairpin_content::modes::{Career, Choice, Outlook, Profile, RunningMode, RunningScore};
use hairpin_content::project::{Lineup, Project, ProjectError, VEHICLES};
use hairpin_content::stored::Merge;
use hairpin_race::sim::Report;
use hairpin_race::sim::vehicle::Division;

use super::MOST_CARS;
use super::messages::{MOST_ROWS, Offer};
use hairpin_content::phrase;
use hairpin_content::words::{Argument, Phrase};

/// All that a race is started from, but for the lineup. Starting from the same one again is a restart.
#[derive(Clone, Default, PartialEq)]
pub struct Programme {
    pub choice: Choice,
    /// That of everyone in this game together. It lasts as long as the game, whatever else is raced in between.
    pub career: Career,
    /// The points of the races that were in no championship or run.
    pub score: RunningScore,
    /// The mode's own dice. They are not the race's, so that the lobby can say what is coming.
    pub seed: u64,
}

/// What is known of the next race.
pub struct Preview {
    pub offer: Offer,
    pub outlook: Outlook,
}

/// What the host asked for, with the guests in the seats.
pub fn seated(wanted: &Lineup, guests: &[(String, String)]) -> Lineup {
    let mut lineup = Lineup { players: 0, event: None, ..wanted.clone() };
    lineup.seating.paints = Default::default();
    lineup.seating.guests = guests.into();
    lineup.rivals.most = Some(MOST_CARS.saturating_sub(guests.len()));
    lineup.tweaks.cheats.clear();
    lineup
}

impl Programme {
    /// The mode for the next race, and the career as starting it leaves it.
    pub fn start_mode(&self, project: &Project) -> Result<(RunningMode, Career), ProjectError> {
        let mut profile = Profile::in_memory(self.career.clone());
        let mode = RunningMode::start(&self.choice, project, &mut profile, self.seed)?;
        Ok((mode, profile.progress().clone()))
    }

    /// Takes in what a race has changed of its own copy of the career, and keeps what has been bought since.
    pub fn take_change(&mut self, before: &Career, after: &Career) {
        self.career = Career::merge(before, after, &self.career);
    }

    /// Adds a race to the running score, unless it was left before anyone was home.
    pub fn score_race(&mut self, choice: &Choice, report: &Report) {
        if !choice.kind.picks_its_track() && report.cars.iter().any(|car| car.finished) {
            let mut cars: Vec<_> = report.cars.iter().collect();
            cars.sort_by_key(|car| car.position);
            self.score.add(cars.into_iter().map(|car| car.name.clone()).collect());
        }
    }

    pub fn preview(&self, project: &Project, wanted: &Lineup, people: usize) -> Preview {
        let (race, mut outlook) = match self.start_mode(project) {
            Ok((mut mode, _)) => {
                let lineup = mode.lineup(project, &seated(wanted, &vec![Default::default(); people]));
                let outlook = mode.rules.outlook(&self.career);
                (self.describe(project, &lineup, &outlook), outlook)
            }
            Err(error) => (vec![Phrase::just(error.to_string())], Outlook::default()),
        };
        if !self.choice.kind.picks_its_track() {
            outlook.points =
                self.score.standings().into_iter().take(MOST_ROWS).map(|row| (row.name, row.points)).collect();
        }
        let vehicles = vehicles_on_offer(project, outlook.division.or(wanted.rivals.division));
        let offer = Offer { race, vehicles, points: outlook.points.clone() };
        Preview { offer, outlook }
    }

    fn describe(&self, project: &Project, lineup: &Lineup, outlook: &Outlook) -> Vec<Phrase> {
        let settings = project.settings();
        let mut parts = Vec::new();
        match &outlook.title {
            Some(title) => parts.push(title.clone()),
            None if self.choice != Choice::default() => parts.push(self.choice.name()),
            None => {}
        }
        let track = lineup.track.as_ref().unwrap_or(&settings.race.track);
        let id = track.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".json");
        parts.push(Phrase::just(Argument::name("track", id)));
        let script = lineup.script.as_deref().and_then(|id| project.script(id).ok());
        if script.is_none_or(|(_, program)| program.declaration().laps.is_none()) {
            parts.push(phrase!("laps", count = lineup.laps.unwrap_or(settings.race.laps)));
        }
        parts.extend(lineup.items.unwrap_or(settings.race.items).then(|| phrase!("items")));
        parts.push(phrase!("rivals", count = lineup.rival_count(settings)));
        let difficulty = lineup.rivals.difficulty.unwrap_or(settings.difficulty.level);
        parts.extend(difficulty.chosen().map(|level| Phrase::just(Argument::name("difficulty", level.word()))));
        parts
    }
}

/// A guest who has not chosen gets the first.
fn vehicles_on_offer(project: &Project, limit: Option<Division>) -> Vec<String> {
    let allowed = limit.map(|division| project.vehicles_in(division)).filter(|ids| !ids.is_empty());
    let mut vehicles = allowed.unwrap_or_else(|| project.ids(VEHICLES));
    let usual = project.find(VEHICLES, &project.settings().players[0].vehicle).ok();
    vehicles.sort_by_key(|id| (Some(*id) != usual, project.rank_of_vehicle(id)));
    vehicles.into_iter().take(MOST_ROWS).map(String::from).collect()
}
