//! The modes that are scripts. Their rules run beside whatever mode this is, so all that it does is name one.

use std::collections::BTreeSet;

use hairpin_engine::tuning::FileError;

use super::quick_race::PLAIN;
use super::{Choice, Mode, ModeKind, ModeSession, Picks, Start};
use crate::project::{ITEMS, Lineup, Project, ProjectError, RULES, TRACKS};

pub static KIND: ModeKind = ModeKind {
    id: "party",
    order: 45,
    picks: Picks::Script,
    start: |start| Ok(Box::new(Scripted::new(&start)?)),
    ..PLAIN
};
inventory::submit!(&KIND);

/// The check races each script for this long, with so many cars. That is over a lap of a short track.
const TRIAL_S: f64 = 45.0;
const TRIAL_CARS: usize = 3;

struct Scripted {
    id: String,
    /// Its text as it was last seen, by which it is known again if it is renamed.
    source: std::sync::Arc<str>,
}

impl Scripted {
    fn new(Start { project, subject, .. }: &Start) -> Result<Self, ProjectError> {
        let (id, program) = project.script(subject).map_err(|error| match error {
            ProjectError::NotFound { name, .. } => {
                let built_in = ModeKind::all().into_iter().map(|kind| kind.id).filter(|id| *id != KIND.id);
                ProjectError::NoMode { name, known: built_in.chain(project.ids(RULES)).map(String::from).collect() }
            }
            other => other,
        })?;
        Ok(Self { id: id.into(), source: program.source().clone() })
    }
}

impl Mode for Scripted {
    fn subject(&self) -> &str {
        &self.id
    }

    fn lineup(&mut self, project: &Project, wanted: Lineup) -> Lineup {
        let mut all = project.ids(RULES).into_iter().filter_map(|id| project.script(id).ok());
        let renamed = || all.find(|(_, program)| *program.source() == self.source);
        if let Some((id, program)) = project.script(&self.id).ok().or_else(renamed) {
            (self.id, self.source) = (id.into(), program.source().clone());
        }
        Lineup { script: Some(self.id.clone()), ..wanted }
    }
}

/// Those that a game's menus offer.
pub fn offered(project: &Project) -> Vec<Choice> {
    project.scripted_modes().into_iter().filter(|id| project.game().allows(id)).map(|id| KIND.choice_of(id)).collect()
}

/// The faults that the scripts run into in a short race: each mode on the shortest circuit, and each track's on that track.
pub fn check(project: &Project) -> Vec<FileError> {
    let tracks = project.ids(TRACKS).into_iter().filter_map(|id| project.track(id).ok());
    let shortest = tracks.min_by_key(|(_, track)| (track.is_stage(), track.lap_length as u32)).map(|(id, _)| id);
    let of_modes = project.scripted_modes().into_iter().filter_map(|id| Some((shortest?, Some(id.to_owned()))));
    let of_tracks = project.ids(TRACKS).into_iter().filter(|id| !project.script_of_track(id).is_empty());
    let mut faults = Vec::new();
    for (track, script) in of_modes.chain(of_tracks.map(|id| (id, None))) {
        let (track, items) = (Some(track.into()), Some(!project.ids(ITEMS).is_empty()));
        let lineup =
            Lineup { track, script, items, laps: Some(1), players: 1, ai: Some(TRIAL_CARS - 1), ..Lineup::default() };
        // Whatever keeps it from starting is reported elsewhere.
        let Ok(mut session) = project.setup(&lineup).map(ModeSession::plain) else { continue };
        while !session.is_done() && session.race().time() < TRIAL_S {
            session.advance(&[]);
        }
        faults.extend(session.script_faults());
    }
    let mut seen = BTreeSet::new();
    faults.retain(|fault| seen.insert(fault.path.clone()));
    faults
}
