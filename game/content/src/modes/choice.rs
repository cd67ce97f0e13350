//! What to play.

use std::str::FromStr;

use hairpin_engine::tuning::same_name;

use super::{ModeKind, Picks, quick_race};
use crate::project::{Project, SERIES};
use crate::words::{Argument, Phrase};

/// A mode, with its series or lesson if it has one. As text it is `arcade`, or `championship:club-cup`.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub kind: &'static ModeKind,
    pub subject: String,
}

#[derive(Debug, thiserror::Error)]
pub enum UnknownMode {
    #[error("use one of: {}", ModeKind::all().iter().map(|kind| kind.id).collect::<Vec<_>>().join(", "))]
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
                _ => all.push(kind.choice()),
            }
        }
        all
    }

    /// The name of its series or its lesson, or else of its mode.
    pub fn name(&self) -> Phrase {
        Phrase::just(match self.kind.picks {
            Picks::Series => Argument::name("series", &self.subject),
            Picks::Lesson => Argument::name("lesson", &self.subject),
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
        let kind = ModeKind::all().into_iter().find(|kind| same_name(kind.id, id)).ok_or(UnknownMode::NotListed)?;
        match (kind.picks, subject) {
            (Picks::Series | Picks::Lesson, "") => Err(UnknownMode::LacksSubject(kind.id)),
            (Picks::Series | Picks::Lesson, _) | (_, "") => Ok(kind.choice_of(subject)),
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
