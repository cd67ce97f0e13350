//! What to play.

use std::str::FromStr;

use hairpin_engine::tuning::{check_id, same_name};

use hairpin_rules::Declaration;

use super::{ModeKind, Picks, quick_race, scripted};
use crate::project::{ITEMS, Project, SERIES, TRACKS};
use crate::words::{Argument, Phrase};

/// A mode, with its series, lesson or script if it has one. As text it is `arcade`, `championship:club-cup`, or a script's id.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub kind: &'static ModeKind,
    pub subject: String,
}

#[derive(Debug, thiserror::Error)]
pub enum UnknownMode {
    #[error("use a script's id, or one of: {}", ModeKind::all().iter().map(|kind| kind.id).collect::<Vec<_>>().join(", "))]
    NotListed,
    #[error("say which one, as {0}:ID")]
    LacksSubject(&'static str),
    #[error("write {0} with nothing after it")]
    HasNoSubjects(&'static str),
}

impl Choice {
    /// All that several people can play together.
    pub fn all_for_several(project: &Project) -> Vec<Self> {
        let mut all = Vec::new();
        for kind in ModeKind::offered(project).into_iter().filter(|kind| !kind.is_solo) {
            match kind.picks {
                Picks::Series => all.extend(project.ids(SERIES).into_iter().map(|id| kind.choice_of(id))),
                Picks::Script => all.extend(scripted::offered(project)),
                _ => all.push(kind.choice()),
            }
        }
        all
    }

    /// What its script says of itself, if it is one.
    pub fn declaration<'a>(&self, project: &'a Project) -> Option<&'a Declaration> {
        let script = project.script(&self.subject).ok().filter(|_| self.kind.picks == Picks::Script);
        script.map(|(_, program)| program.declaration())
    }

    pub fn sets_laps(&self, project: &Project) -> bool {
        match self.declaration(project) {
            Some(declared) => declared.laps.is_some(),
            None => !matches!(self.kind.picks, Picks::Track { laps: true, .. }),
        }
    }

    /// Whether a player may switch the item boxes on and off.
    pub fn offers_items(&self, project: &Project) -> bool {
        let is_left_open = self.declaration(project).is_none_or(|declared| declared.has_boxes.is_none());
        !self.kind.is_solo && !self.kind.picks_its_track() && is_left_open && !project.ids(ITEMS).is_empty()
    }

    /// How many different races it goes through, if it picks its own tracks.
    pub fn rounds(&self, project: &Project) -> Option<usize> {
        match self.kind.picks {
            Picks::Series => Some(project.series(&self.subject).map_or(1, |(_, series)| series.rounds.len())),
            Picks::Upgrades => Some(project.ids(TRACKS).len()),
            _ => None,
        }
    }

    /// The name of its series, its lesson or its script, or else of its mode.
    pub fn name(&self) -> Phrase {
        Phrase::just(match self.kind.picks {
            Picks::Series => Argument::name("series", &self.subject),
            Picks::Lesson => Argument::name("lesson", &self.subject),
            Picks::Script => Argument::name("script", &self.subject),
            _ => Argument::name("mode", self.kind.id),
        })
    }
}

impl Default for Choice {
    fn default() -> Self {
        quick_race::KIND.choice()
    }
}

impl FromStr for Choice {
    type Err = UnknownMode;

    fn from_str(text: &str) -> Result<Self, UnknownMode> {
        let (id, subject) = text.split_once(':').unwrap_or((text, ""));
        let Some(kind) = ModeKind::all().into_iter().find(|kind| same_name(kind.id, id)) else {
            // Only a data folder can say which scripts there are.
            return check_id(text).map(|()| scripted::KIND.choice_of(text)).map_err(|_| UnknownMode::NotListed);
        };
        match (kind.picks, subject) {
            (Picks::Series | Picks::Lesson | Picks::Script, "") => Err(UnknownMode::LacksSubject(kind.id)),
            (Picks::Series | Picks::Lesson | Picks::Script, _) | (_, "") => Ok(kind.choice_of(subject)),
            _ => Err(UnknownMode::HasNoSubjects(kind.id)),
        }
    }
}

impl std::fmt::Debug for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.subject.as_str() {
            "" => f.write_str(self.kind.id),
            subject => write!(f, "{}:{subject}", self.kind.id),
        }
    }
}
