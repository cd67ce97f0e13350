//! The sets that a designer adds to in the settings, and the files that name their members.

use std::path::Path;

use hairpin_engine::tuning::{FileError, Name, Problem, closest, decode_lossy, line_of, read_limited};
use hairpin_race::sim::Settings;
use hairpin_race::sim::props::PROPS;
use hairpin_race::sim::surfaces::{MUD, SURFACES, usual_surfaces};
use hairpin_race::sim::track::{Layout, NamedMember};
use hairpin_race::sim::vehicle::CLASSES;
use hairpin_race::sim::walls::{NO_WALL, WALLS, usual_walls};

use super::modes::cheat::{Change, Cheat, Operation, Subject};
use super::references::field_at;
use super::{Project, SettingsFile, series_file, settings_file, track_file, vehicle_file};

impl SettingsFile {
    /// Each set, and the JSON pointer to its table.
    pub const SETS: [(&str, &str); 4] =
        [(SURFACES, "/surfaces"), (WALLS, "/walls"), (PROPS, "/props/kinds"), (CLASSES, "/classes")];

    /// The names that a field may give for a member of a set.
    pub fn members(&self, set: &str) -> Vec<Name> {
        match set {
            SURFACES => self.surfaces.names().collect(),
            WALLS => self.walls.names().chain([NO_WALL]).collect(),
            PROPS => self.props.names().collect(),
            CLASSES => self.classes.names().collect(),
            _ => Vec::new(),
        }
    }
}

/// Leaves out the added members that a track does not name, so that they are no part of its replays and records.
pub(super) fn keep_only_members_of(layout: &Layout, settings: &mut Settings) {
    let named = layout.members();
    let is_named = |set: &str, name: &Name| named.iter().any(|member| member.set == set && member.name == *name);
    let (surfaces, walls) = (usual_surfaces(), usual_walls());
    settings.surfaces.0.retain(|(name, _)| surfaces.get(*name).is_some() || is_named(SURFACES, name));
    // Mud came after the first records were set, so rain on it must not outdate those of a track that has none.
    if let Some(usual) = surfaces.get(MUD).filter(|_| !is_named(SURFACES, &MUD)) {
        settings.surfaces.set(MUD, usual.clone());
    }
    settings.walls.0.retain(|(name, _)| walls.get(*name).is_some() || is_named(WALLS, name));
    settings.props.kinds.0.retain(|(name, _)| is_named(PROPS, name));
}

/// A track's own settings are changes of the same sort as a cheat's.
pub(super) fn own_settings(layout: &Layout) -> Cheat {
    let change = |field: &str, value| Change { of: Subject::Settings, field: field.into(), value, how: Operation::Set };
    Cheat { changes: layout.own_settings.iter().map(|own| change(&own.field, own.value)).collect(), ..Cheat::default() }
}

/// A problem at a JSON pointer of a file that has been read.
fn problem_at(path: &Path, pointer: &str, cause: String) -> Problem {
    let line = read_limited(path).ok().and_then(|bytes| line_of(&decode_lossy(&bytes), pointer));
    Problem { line, field: field_at(pointer), cause }
}

fn error_of(path: &Path, problems: Vec<Problem>) -> Option<FileError> {
    (!problems.is_empty()).then(|| FileError { path: path.into(), problems, is_newer: false })
}

impl Project {
    fn unknown_member(&self, path: &Path, NamedMember { set, name, pointer }: &NamedMember) -> Option<Problem> {
        let known = self.settings.members(set);
        if known.contains(name) {
            return None;
        }
        let known: Vec<_> = known.iter().map(Name::as_str).collect();
        let hint = match closest(name.as_str(), known.iter().copied()) {
            Some(other) => format!("did you mean \"{other}\"?"),
            None => format!("use one of: {}, or add it to the {set} in settings.json", known.join(", ")),
        };
        Some(problem_at(path, pointer, format!("\"{name}\" is not known; {hint}")))
    }

    /// Whatever a track names that the settings lack.
    pub fn unknown_in_track(&self, path: &Path, layout: &Layout) -> Option<FileError> {
        const MOST_PROBLEMS: usize = 20;
        let members = layout.members();
        let of_members = members.iter().filter_map(|member| self.unknown_member(path, member));
        let changes = own_settings(layout).changes;
        let of_settings = changes.iter().enumerate().filter_map(|(index, change)| {
            let (key, cause) = change.fault(&self.settings)?;
            Some(problem_at(path, &format!("/own_settings/{index}/{key}"), cause))
        });
        error_of(path, of_members.chain(of_settings).take(MOST_PROBLEMS).collect())
    }

    /// The names that are no member's, in the vehicles, the series and the tracks that have been built.
    pub(super) fn member_errors(&self) -> Vec<FileError> {
        let vehicles = self.vehicles.iter().map(|(id, vehicle)| (vehicle_file(id), "/class", vehicle.class));
        let series = self.series.iter().flat_map(|(id, series)| {
            [(series_file(id), "/class", series.class), (series_file(id), "/unlocks", series.unlocks)]
        });
        let mut errors = Vec::new();
        for (file, pointer, name) in vehicles.chain(series) {
            let (path, member) = (self.store.path(&file), NamedMember { set: CLASSES, name, pointer: pointer.into() });
            errors.extend(self.unknown_member(&path, &member).map(|problem| FileError::with(&path, problem)));
        }
        for (id, track) in self.tracks.iter().filter_map(|(id, entry)| Some((id, entry.track()?))) {
            errors.extend(self.unknown_in_track(&self.store.path(&track_file(id)), &track.layout));
        }
        if self.settings.walls.get(NO_WALL).is_some() {
            let (path, cause) = (self.store.path(&settings_file()), "is the word for an open edge; rename this wall");
            errors.push(FileError::with(&path, problem_at(&path, "/walls/none", cause.into())));
        }
        errors
    }
}
