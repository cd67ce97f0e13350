//! A mode that has been started.

use std::any::Any;

use hairpin_engine::tuning::same_name;
use hairpin_race::sim::Setup;

use super::quick_race::{self, QuickRace};
use super::{Career, Choice, Mode, ModeKind, Picks, Profile, Start};
use crate::project::{Lineup, Project, ProjectError, UsualPace};

/// One race's rules, with the kind of mode that they belong to.
pub struct RunningMode {
    pub kind: &'static ModeKind,
    pub rules: Box<dyn Mode>,
    /// The key of the career's event that it was last arranged as.
    pub event: Option<String>,
    /// The players' pace in the races before this one.
    usual_pace: Option<UsualPace>,
}

impl Default for RunningMode {
    fn default() -> Self {
        Self { kind: &quick_race::KIND, rules: Box::new(QuickRace), event: None, usual_pace: None }
    }
}

impl RunningMode {
    /// A championship or an arcade run goes on from where the profile has it.
    pub fn start(choice: &Choice, project: &Project, profile: &mut Profile, seed: u64) -> Result<Self, ProjectError> {
        let rules = (choice.kind.start)(Start { project, subject: &choice.subject, profile, seed })?;
        Ok(Self {
            kind: choice.kind,
            rules,
            event: None,
            usual_pace: Some(UsualPace::Remembered(profile.progress().pace_history())),
        })
    }

    /// One of a choice's [rounds](Choice::rounds), counted from 0, for a race that belongs to no player.
    pub fn of_round(choice: &Choice, project: &Project, round: usize) -> Result<Self, ProjectError> {
        let mut career = Career::default();
        if let (Picks::Series, Ok((id, _))) = (choice.kind.picks, project.series(&choice.subject)) {
            career.season_mut(id).results.resize(round, Default::default());
        }
        Self::start(choice, project, &mut Profile::in_memory(career), round as u64)
    }

    /// As [`setup`](Self::setup) at the start of a race, but nothing that is missing or broken is worked round.
    pub fn strict_setup(&mut self, project: &Project, wanted: &Lineup) -> Result<Setup, ProjectError> {
        project.setup(&self.lineup(project, wanted))?;
        self.setup(project, wanted, None)
    }

    /// Whether an event in it goes by the place in one race.
    pub(super) fn is_placed(&self) -> bool {
        !self.kind.is_solo && self.kind.picks != Picks::Series
    }

    /// What would start it again.
    pub fn choice(&self) -> Choice {
        self.kind.choice_of(self.rules.subject())
    }

    /// Its rules, if they are of this type.
    pub fn get<T: Mode>(&self) -> Option<&T> {
        (&*self.rules as &dyn Any).downcast_ref()
    }

    /// What was asked for, as far as this mode allows it.
    pub fn lineup(&mut self, project: &Project, wanted: &Lineup) -> Lineup {
        let event = wanted.event.as_deref().and_then(|key| project.career().event(key));
        let is_this_mode =
            |choice: Choice| choice.kind == self.kind && same_name(&choice.subject, self.rules.subject());
        self.event = event.filter(|(_, event)| is_this_mode(event.choice())).map(|(_, event)| event.key());
        let wanted = if self.event.is_some() { project.in_event(wanted) } else { wanted.clone() };
        let mut lineup = if self.kind.is_solo { wanted.alone() } else { wanted };
        lineup.seating.usual_pace = lineup.seating.usual_pace.or_else(|| self.usual_pace.clone());
        if !self.kind.is_free_play {
            lineup.tweaks.cheats.clear();
        }
        self.rules.lineup(project, lineup)
    }

    /// The race as the data now has it, keeping from `running` whatever has gone missing or broken.
    pub fn setup(
        &mut self,
        project: &Project,
        wanted: &Lineup,
        running: Option<&Setup>,
    ) -> Result<Setup, ProjectError> {
        let lineup = self.lineup(project, wanted);
        self.rules.setup(project, &lineup, running)
    }
}
