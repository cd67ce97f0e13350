//! Where the game is. Only the transitions in `game/flow.rs` change it.

use super::lan::Lan;
use hairpin_content::modes::{Choice, ModeSession};
use hairpin_content::project::Lineup;
use hairpin_net::GuestRace;
use hairpin_race::replay::{Playback, Recorder};
use hairpin_race::sim::race::Race;

/// What the window is doing. The workbench can be open in any phase that has a race of the players'.
pub enum Phase {
    /// The title and its menus, over a race that is only scenery.
    FrontEnd(Box<Backdrop>),
    /// The race waits while the camera tours the track, as it has for this long.
    FlyOver {
        seconds: f32,
        landmark: Option<glam::Vec3>,
    },
    /// No menu is open, and the players have the controls.
    Driving,
    Paused,
    /// The first three are on show, and the race goes on out of sight.
    Podium,
    /// The players have finished, and the race goes on behind the results.
    Results,
    /// The race waits, and the phase `before` comes back when the replay is left.
    Replay {
        playback: Box<Playback>,
        before: Box<Phase>,
    },
}

/// The race behind the front end.
pub struct Backdrop {
    pub lineup: Lineup,
    /// The players' last race, for the report and the recording at exit.
    pub last_race: Option<ModeSession>,
}

impl Backdrop {
    /// Whether it is the players' cars standing on the grid, and not an AI race.
    pub fn is_showroom(&self) -> bool {
        self.lineup.players > 0
    }
}

pub struct State {
    pub phase: Phase,
    pub session: ModeSession,
    /// The mode of the players' race.
    pub choice: Choice,
    /// While its race runs, that stands in front of `session`, which is only the front end's.
    pub lan: Option<Lan>,
}

impl State {
    /// The race on screen.
    pub fn race(&self) -> &Race {
        let live = self.lan_race().map_or(self.session.race(), GuestRace::shown);
        self.playback().map_or(live, Playback::race)
    }

    pub fn lan_race(&self) -> Option<&GuestRace> {
        self.lan.as_ref()?.race()
    }

    pub fn is_in_lan_race(&self) -> bool {
        self.lan.is_some() && !self.is_in_front_end()
    }

    /// The race time at which it was over for the players at this screen.
    pub fn ended_at(&self) -> Option<f64> {
        self.lan.as_ref().map_or_else(|| self.session.ended_at(), Lan::ended_at)
    }

    /// The recording of the race so far. A host has it only once the race is over.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        match &mut self.lan {
            Some(lan) => lan.recording.as_mut(),
            None => self.session.recorder(),
        }
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.choice, Choice::Lesson(_))
    }

    pub fn playback(&self) -> Option<&Playback> {
        match &self.phase {
            Phase::Replay { playback, .. } => Some(playback),
            _ => None,
        }
    }

    pub fn backdrop(&self) -> Option<&Backdrop> {
        match &self.phase {
            Phase::FrontEnd(backdrop) => Some(backdrop),
            _ => None,
        }
    }

    /// Whether `session` is the players' race, though a replay may be in front of it.
    pub fn has_players_race(&self) -> bool {
        self.lan.is_none() && !self.is_in_front_end()
    }

    fn is_in_front_end(&self) -> bool {
        match &self.phase {
            Phase::Replay { before, .. } => matches!(**before, Phase::FrontEnd(_)),
            phase => matches!(phase, Phase::FrontEnd(_)),
        }
    }

    /// The players' present or last race, or the one behind the title if they have had none.
    pub fn last_race(&mut self) -> &mut ModeSession {
        let phase = match &mut self.phase {
            Phase::Replay { before, .. } => &mut **before,
            phase => phase,
        };
        match phase {
            Phase::FrontEnd(backdrop) => backdrop.last_race.as_mut().unwrap_or(&mut self.session),
            _ => &mut self.session,
        }
    }

    /// The cars that get a view each: the players', or else one.
    pub fn own_cars(&self) -> Vec<usize> {
        let players: Vec<_> =
            self.lan_race().map_or_else(|| self.race().players().collect(), |race| race.own_cars().into());
        if players.is_empty() || self.playback().is_some() { vec![0] } else { players }
    }
}
