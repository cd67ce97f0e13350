//! What has been chosen in the menus so far, and what is remembered of it for the next visit.

use hairpin_content::modes::Choice;
use hairpin_content::project::{Lineup, Project, Rivals, Seating, TRACKS, Tweaks};
use hairpin_engine::tuning::Tunable;
use hairpin_race::sim::ai::Difficulty;

use crate::app::Options;
use crate::app::last_race::{LastRace, SeatChoice};
use crate::app::seats::Device;

/// The most cars that the menus put in a race.
pub const MENU_CARS: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub choice: Choice,
    /// The key of the career's event that it is for.
    pub event: Option<String>,
    pub(super) track: String,
    pub(super) reverse: bool,
    pub(super) laps: u32,
    pub(super) rivals: u32,
    pub(super) has_items: bool,
    pub(super) difficulty: Option<Difficulty>,
    /// Each player's device, and what they have chosen.
    pub players: Vec<(Device, SeatChoice)>,
    /// Cheats last for this run only: one left on would block lap records.
    pub cheats: Vec<String>,
}

/// What a designer's edit to the usual race changes, so that it is not hidden by what a player once chose.
fn usual_race(project: &Project) -> String {
    let settings = project.settings();
    format!("{} {} {}", settings.race.to_value(), settings.ai.len(), settings.players[0].vehicle)
}

/// The last choices, unless they were made for another usual race.
pub(super) fn remembered<'a>(options: &'a Options, project: &Project) -> Option<&'a LastRace> {
    (options.last_race.usual_race == usual_race(project)).then_some(&options.last_race)
}

impl Plan {
    /// Starts from what the command line or the last race asked for, or else from the last visit, or else from the settings.
    pub fn recall(&mut self, project: &Project, lineup: &Lineup, options: &Options, difficulty: Difficulty) {
        let (settings, last) = (project.settings(), remembered(options, project));
        let last_track = last.filter(|last| project.find(TRACKS, &last.track).is_ok() && lineup.track.is_none());
        let track = lineup.track.as_ref().or(last_track.map(|last| &last.track)).unwrap_or(&settings.race.track);
        let forward = project.forward_name(track);
        self.track = forward.unwrap_or(track).into();
        self.reverse = lineup.reverse || forward.is_some() || last_track.is_some_and(|last| last.reverse);
        self.laps = lineup.laps.or(last.map(|last| last.laps)).unwrap_or(settings.race.laps);
        self.has_items = lineup.items.or(last.map(|last| last.items)).unwrap_or(settings.race.items);
        self.rivals =
            lineup.ai.map(|count| count as u32).or(last.map(|last| last.rivals)).unwrap_or(settings.ai.len() as u32);
        self.difficulty = lineup.rivals.difficulty.or(difficulty.chosen());
        self.event = None;
    }

    pub fn remember(&self, project: &Project, options: &mut Options) {
        let mut seats = remembered(options, project).map(|last| last.seats.clone()).unwrap_or_default();
        seats.splice(..self.players.len().min(seats.len()), self.players.iter().map(|(_, seat)| seat.clone()));
        options.last_race = LastRace {
            usual_race: usual_race(project),
            mode: if self.event.is_some() { options.last_race.mode.clone() } else { self.choice.kind.id.into() },
            track: self.track.clone(),
            reverse: self.reverse,
            laps: self.laps,
            rivals: self.rivals,
            items: self.has_items,
            seats,
        };
    }

    /// `lineup`, with the track page's choices for this many people in place of what it had.
    pub fn race(&self, project: &Project, lineup: &Lineup, people: usize) -> Lineup {
        let rivals = self.rivals as usize;
        // Only the command line or the settings ask for more than the dial goes to.
        let rivals = if rivals < MENU_CARS { rivals.min(MENU_CARS - people) } else { rivals };
        Lineup {
            track: Some(self.track.clone()),
            // The choice is kept while the cursor passes over tracks that go only one way.
            reverse: self.reverse && project.reversed_track(&self.track).is_ok(),
            laps: Some(self.laps),
            items: self.choice.offers_items(project).then_some(self.has_items),
            ai: Some(rivals).filter(|count| *count != project.settings().ai.len()),
            event: self.event.clone(),
            ghost: None,
            rivals: Rivals { difficulty: self.difficulty, ..lineup.rivals.clone() },
            ..lineup.clone()
        }
    }

    /// The same, with the garage's choices too.
    pub fn lineup(&self, project: &Project, lineup: &Lineup) -> Lineup {
        let seat = |seat: usize| self.players.get(seat).map(|(_, seat)| seat);
        let first = seat(0).and_then(|seat| project.vehicle(&seat.vehicle).ok());
        // The settings' rivals are meant for the settings' own player. Against another kind or class, they take the like.
        let division = first.map(|(_, vehicle)| vehicle.division());
        let usual = project.vehicle(&project.settings().players[0].vehicle).ok().map(|(_, vehicle)| vehicle.division());
        let paint = |seat: &SeatChoice| {
            project.career().paints().find(|reward| reward.paint == seat.paint).map(|reward| reward.colour)
        };
        let race = self.race(project, lineup, self.players.len());
        let cheats = if self.event.is_some() { Vec::new() } else { self.cheats.clone() };
        Lineup {
            players: self.players.len(),
            rivals: Rivals { division: division.filter(|division| Some(*division) != usual), ..race.rivals.clone() },
            seating: Seating {
                vehicles: std::array::from_fn(|index| Some(seat(index)?.vehicle.clone())),
                names: std::array::from_fn(|index| Some(seat(index)?.profile.clone()).filter(|name| !name.is_empty())),
                paints: std::array::from_fn(|index| paint(seat(index)?)),
                ..lineup.seating.clone()
            },
            tweaks: Tweaks { flip: None, cheats, ..lineup.tweaks.clone() },
            ..race
        }
    }
}
