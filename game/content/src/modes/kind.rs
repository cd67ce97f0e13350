//! What the menus, the lobby and the command line know of a mode.

use super::{Choice, Mode, Profile, Records};
use crate::project::{LESSONS, Project, ProjectError, SERIES, TRACKS, game_file};
use hairpin_engine::tuning::{FileError, Problem, same_name};

/// It is no mode, but a game switches it on and off as one.
pub const LAN: &str = "lan";

/// One way to play. Each mode's module lists its own with `inventory::submit!`.
#[derive(Debug)]
pub struct ModeKind {
    /// What `--mode` takes. Its name and its help are the message `mode-ID` in the language files.
    pub id: &'static str,
    /// The menus list the lowest first.
    pub order: u32,
    pub picks: Picks,
    /// It is for one player and no rivals, and so is not offered over a network.
    pub is_solo: bool,
    /// A player may rewind it or use cheats, and any track or tuning may be tried in it.
    pub is_free_play: bool,
    /// The road under the race is not a track just as its file has it.
    pub makes_its_own_road: bool,
    /// It ends when the mode says so, and not after some laps.
    pub has_no_finish: bool,
    /// Its own state knows what a rewind has voided. Any other mode earns nothing once it has been rewound.
    pub judges_rewinds: bool,
    /// The player's best, to show beside its name.
    pub best: fn(&Records) -> Option<Best>,
    pub start: fn(Start) -> Result<Box<dyn Mode>, ProjectError>,
}

inventory::collect!(&'static ModeKind);

/// What a player picks after the mode, and before a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picks {
    /// With it come the number of laps, and the rivals, unless the mode sets those.
    Track {
        laps: bool,
        rivals: bool,
    },
    /// One of the scripts, and then a track as for a quick race.
    Script,
    Series,
    Upgrades,
    Lesson,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Best {
    Wins(u32),
    Metres(f32),
}

/// What a mode is started from.
pub struct Start<'a> {
    pub project: &'a Project,
    /// The id of a series, a lesson or a script, for a mode that picks one.
    pub subject: &'a str,
    pub profile: &'a mut Profile,
    pub seed: u64,
}

impl PartialEq for ModeKind {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl ModeKind {
    /// Every mode, in the order of the menu.
    pub fn all() -> Vec<&'static Self> {
        let mut all: Vec<_> = inventory::iter::<&Self>.into_iter().copied().collect();
        all.sort_by_key(|kind| (kind.order, kind.id));
        all
    }

    /// Those that a game's menus offer: the ones that it allows, and has something to race in.
    pub fn offered(project: &Project) -> Vec<&'static Self> {
        let has_content = |kind: &Self| match kind.picks {
            Picks::Track { .. } | Picks::Upgrades => !project.ids(TRACKS).is_empty(),
            Picks::Script => !project.ids(TRACKS).is_empty() && !super::scripted::offered(project).is_empty(),
            Picks::Series => !project.ids(SERIES).is_empty(),
            Picks::Lesson => !project.ids(LESSONS).is_empty(),
            Picks::Nothing => true,
        };
        Self::all().into_iter().filter(|kind| project.game().allows(kind.id) && has_content(kind)).collect()
    }

    /// The keys that `modes` may have in `game.json`.
    pub fn switches(project: &Project) -> Vec<&str> {
        Self::all().into_iter().map(|kind| kind.id).chain([LAN]).chain(project.scripted_modes()).collect()
    }

    /// The modes that a game names and that do not exist, or that it offers none.
    pub fn faults_of_game(project: &Project) -> Vec<FileError> {
        let fault = |field: String, cause: String| {
            FileError::with(&project.store.path(&game_file()), Problem { line: None, field, cause })
        };
        let known = Self::switches(project);
        let unknown = project.game().modes.names().filter(|name| !known.iter().any(|id| same_name(id, name.as_str())));
        let hint = format!("is not a mode; use one of: {}", known.join(", "));
        let mut faults: Vec<_> = unknown.map(|name| fault(format!("modes.{name}"), hint.clone())).collect();
        if Self::offered(project).is_empty() {
            faults.push(fault("modes".into(), "leaves nothing to play; switch on a mode that has content".into()));
        }
        faults
    }

    pub fn choice(&'static self) -> Choice {
        self.choice_of("")
    }

    /// The choice of this mode with one series or lesson.
    pub fn choice_of(&'static self, subject: &str) -> Choice {
        Choice { kind: self, subject: subject.into() }
    }

    pub fn picks_its_track(&self) -> bool {
        matches!(self.picks, Picks::Series | Picks::Upgrades | Picks::Lesson)
    }

    pub fn sets_rivals(&self) -> bool {
        !matches!(self.picks, Picks::Track { rivals: true, .. } | Picks::Script)
    }
}
