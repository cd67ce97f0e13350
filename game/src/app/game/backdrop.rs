//! The race behind the front end: on the track that is being looked at, or the showroom.

use super::Game;
use crate::app::menus::Screen;
use crate::app::on_screen::Backdrop;
use crate::app::phase::Phase;
use hairpin_content::modes::ModeSession;
use hairpin_content::project::{Lineup, Seating, TRACKS};
use hairpin_race::sim::Setup;

const CARS: usize = 8;
const HEAD_START_S: f64 = 3.5;

/// An AI race on the track that `wanted` has.
pub fn ai_lineup(wanted: &Lineup) -> Lineup {
    Lineup { track: wanted.track.clone(), laps: Some(2), ai: Some(CARS), seed: wanted.seed, ..Lineup::default() }
}

/// A race that is well under way, unless it is the showroom.
pub fn start_session(backdrop: &Backdrop, setup: Setup) -> ModeSession {
    let mut session = ModeSession::plain(setup);
    while !backdrop.is_showroom() && session.race().time() < HEAD_START_S {
        session.advance(&[]);
    }
    session
}

impl Game {
    /// Enters the front end, or changes the race behind it.
    pub(super) fn show_backdrop(&mut self, lineup: Lineup) {
        let running = Some(self.shown.local.race().setup()).filter(|setup| !setup.track.is_endless());
        let setup = self.data.project.setup_with_fallbacks(&lineup, running);
        let mut backdrop = Backdrop { lineup, last_race: None };
        if let Ok(setup) = setup {
            let session = start_session(&backdrop, setup);
            backdrop.last_race = Some(std::mem::replace(&mut self.shown.local, session));
        }
        if let Some(before) = self.shown.backdrop.take() {
            backdrop.last_race = before.last_race;
        }
        self.shown.backdrop = Some(backdrop);
        self.shown.replay = None;
        self.phase = Phase::FrontEnd;
        self.play.seats.clear();
        self.play.cut_to_players(&self.shown);
    }

    /// Shows what the menus are pointing at, and moves on to the next track when a race is over.
    pub(super) fn update_backdrop(&mut self) {
        let Some(backdrop) = self.shown.backdrop() else { return };
        let (project, session) = (&self.data.project, self.shown.local.session());
        let shown = &session.race.setup().track_id;
        let is_shown = |name: &&str| project.find(TRACKS, name) == Ok(project.forward_name(shown).unwrap_or(shown));
        let mut wanted = ai_lineup(&backdrop.lineup);
        match self.menus.previewed_track() {
            Some(track) if !is_shown(&track) => wanted.track = Some(track.into()),
            None if session.is_done() => {
                let ids = project.ids(TRACKS);
                let next = ids.iter().position(is_shown).map_or(0, |index| (index + 1) % ids.len());
                wanted.track = ids.get(next).map(|id| (*id).into());
            }
            _ => {}
        }
        if session.is_done() {
            wanted.seed = wanted.seed.wrapping_add(1);
        }
        if self.menus.top() == Some(Screen::Garage) {
            let planned = self.menus.plan.lineup(project, &wanted);
            wanted.seating.paints = planned.seating.paints;
            wanted = Lineup {
                players: planned.players,
                ai: Some(0),
                seating: Seating { vehicles: planned.seating.vehicles.clone(), ..wanted.seating },
                ..wanted
            };
        }
        if wanted != backdrop.lineup {
            self.show_backdrop(wanted);
        }
    }

    /// A race of the track and the cars that are being looked at.
    pub(super) fn lineup_on_show(&self, backdrop: &Backdrop) -> Lineup {
        let (shown, wanted) = (backdrop.lineup.clone(), Lineup { event: None, ..self.data.lineup.clone() });
        match self.menus.top() {
            Some(Screen::Garage) => Lineup {
                track: shown.track,
                players: shown.players.max(1),
                seating: Seating { vehicles: shown.seating.vehicles, ..wanted.seating },
                ..wanted
            },
            Some(Screen::Tracks | Screen::RaceSettings) => Lineup { track: shown.track, players: 1, ..wanted },
            _ => Lineup { players: 1, ..wanted },
        }
    }
}
