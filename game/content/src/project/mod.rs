//! A data folder: its settings, vehicles, tracks, themes, series and lessons, as typed values that follow every edit and reload.

mod arrange;
mod assets;
mod cheats;
mod classes;
mod differences;
mod edits;
mod error;
mod events;
mod folders;
mod formats;
mod game;
mod lineup;
mod live_data;
mod marks;
mod media;
mod members;
mod models;
pub mod modes;
mod references;
mod rules;
mod settings;
mod shapes;
mod themes;
mod tracks;
mod usual_pace;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use assets::{ASSET_FOLDERS, AssetFolder, AssetNameError, FONTS, MODELS, MUSIC, PICTURES, SOUNDS, asset_path};
pub use classes::{ClassSpec, Classes, classes_kind, usual_classes};
pub use differences::differences;
pub use error::ProjectError;
pub use folders::{checkout, exported_data, game_in, outbox, user_folder};
pub use formats::*;
pub use game::{Board, Colours, GameFile, IdError, MOST_BOARDS, MOST_SHOPS, Signs, Sounds, check_game_id, id_from};
use hairpin_engine::tuning::{FileError, FileId, Problem, Store, Tunable, check_id, closest, same_name};
pub use lineup::{Flip, Lineup, Rivals, Seating, Tweaks};
pub use live_data::LiveData;
pub use media::{load_clip, load_picture};
use modes::{Lesson, ModeRules, Series};
pub(crate) use references::{Target, named_in};
pub use rules::is_sound_file;
pub use settings::{Player, SettingsFile, Venue};
pub use shapes::{Stamp as FileStamp, models_beside, read_shape, stamp};
pub use usual_pace::{PaceHistory, RECENT_RACES, TrackPace, UsualPace};

use hairpin_engine::tuning::{extension_in, script_text};
use hairpin_race::sim::Vehicle;
use hairpin_race::sim::items::Item;
use hairpin_race::sim::track::theme::ThemeSpec;
use hairpin_race::sim::track::{Layout, Track, TrackError};
use hairpin_rules::Program;

pub struct Project {
    /// After changing it, call [`Project::refresh`].
    pub store: Store,
    settings: Arc<SettingsFile>,
    game: Arc<GameFile>,
    modes: ModeRules,
    career: modes::career::CareerFile,
    series: BTreeMap<String, Series>,
    lessons: BTreeMap<String, Lesson>,
    cheats: BTreeMap<String, modes::cheat::Cheat>,
    /// They are slow to find, and asked for often.
    cheat_errors: Vec<FileError>,
    scripts: BTreeMap<String, Arc<Program>>,
    items: BTreeMap<String, Item>,
    themes: BTreeMap<String, Arc<ThemeSpec>>,
    vehicles: BTreeMap<String, Arc<Vehicle>>,
    tracks: BTreeMap<String, tracks::TrackEntry>,
    shapes: RefCell<shapes::KnownShapes>,
    /// The last track that was asked for by its path.
    outside: RefCell<Option<(Stamp, OutsideTrack)>>,
}

type BuiltTrack = Result<Arc<Track>, TrackError>;
type OutsideTrack = Result<Arc<Track>, FileError>;
/// A file, and when it was last changed.
type Stamp = (PathBuf, Option<SystemTime>);

impl Project {
    /// Reads every file, but a track only once it is wanted. Broken ones are left out, and listed by [`Project::errors`].
    pub fn open(root: &Path) -> Self {
        let mut project = Self {
            store: Store::open_deferring(root, [formats(), vec![script_format()]].concat(), &[TRACKS]),
            settings: Arc::default(),
            game: Arc::default(),
            modes: ModeRules::default(),
            career: Default::default(),
            series: BTreeMap::new(),
            lessons: BTreeMap::new(),
            cheats: BTreeMap::new(),
            cheat_errors: Vec::new(),
            scripts: BTreeMap::new(),
            items: BTreeMap::new(),
            themes: BTreeMap::new(),
            vehicles: BTreeMap::new(),
            tracks: BTreeMap::new(),
            shapes: RefCell::default(),
            outside: RefCell::default(),
        };
        project.refresh();
        if project.store.error(&game_file()).is_some() {
            project.game = Arc::new(folders::unreadable_game(root));
        }
        project
    }

    /// Brings the typed values up to date with the store, and returns the files that changed.
    pub fn refresh(&mut self) -> BTreeSet<FileId> {
        let changed = self.store.take_changed();
        for file in &changed {
            self.refresh_file(file);
        }
        if changed.iter().any(|file| file.folder == CHEATS || *file == settings_file()) {
            self.cheat_errors = self.find_cheat_errors();
        }
        changed
    }

    fn refresh_file(&mut self, file: &FileId) {
        let id = file.id.clone();
        if self.store.is_deferred(file) {
            self.tracks.entry(id).or_default();
            return;
        }
        match (file.folder, self.store.get(file)) {
            (VEHICLES, Some(value)) => {
                self.vehicles.insert(id, Arc::new(Vehicle::from_value(value)));
            }
            (VEHICLES, None) => {
                self.vehicles.remove(&id);
            }
            (TRACKS, Some(value)) => {
                let entry = tracks::TrackEntry::following(self.tracks.remove(&id), value, self.store.is_unsaved(file));
                self.tracks.insert(id, entry);
            }
            (TRACKS, None) => {
                self.tracks.remove(&id);
            }
            (THEMES, Some(value)) => {
                self.themes.insert(id, Arc::new(ThemeSpec::from_value(value)));
                self.follow_theme(&file.id);
            }
            (THEMES, None) => {
                self.themes.remove(&id);
                self.follow_theme(&id);
            }
            (SERIES, Some(value)) => {
                self.series.insert(id, Series::from_value(value));
            }
            (SERIES, None) => {
                self.series.remove(&id);
            }
            (LESSONS, Some(value)) => {
                self.lessons.insert(id, Lesson::from_value(value));
            }
            (CHEATS, Some(value)) => {
                self.cheats.insert(id, Tunable::from_value(value));
            }
            (CHEATS, None) => {
                self.cheats.remove(&id);
            }
            (RULES, Some(value)) => {
                // The store has only scripts that are sound.
                self.scripts.extend(Program::read(&script_text(value)).ok().map(|program| (id, program.into())));
            }
            (RULES, None) => {
                self.scripts.remove(&id);
            }
            (ITEMS, Some(value)) => {
                self.items.insert(id, Item::from_value(value));
            }
            (ITEMS, None) => {
                self.items.remove(&id);
            }
            (LESSONS, None) => {
                self.lessons.remove(&id);
            }
            (_, value) if *file == modes_file() => {
                self.modes = value.map(|value| ModeRules::from_value(value)).unwrap_or_default();
            }
            (_, value) if *file == career_file() => {
                self.career = value.map(|value| Tunable::from_value(value)).unwrap_or_default();
            }
            (_, Some(value)) if *file == game_file() => self.game = Arc::new(GameFile::from_value(value)),
            (_, Some(value)) => self.settings = Arc::new(SettingsFile::from_value(value)),
            (_, None) => {}
        }
    }

    pub fn settings(&self) -> &Arc<SettingsFile> {
        &self.settings
    }

    /// Without a `game.json`, it is the defaults.
    pub fn game(&self) -> &Arc<GameFile> {
        &self.game
    }

    /// Where this game's players keep their own things.
    pub fn user_folder(&self) -> PathBuf {
        user_folder(&self.game.plain_id())
    }

    /// The rules of the modes. Without a `modes.json`, they are the defaults.
    pub fn modes(&self) -> &ModeRules {
        &self.modes
    }

    pub fn series(&self, name: &str) -> Result<(&str, &Series), ProjectError> {
        self.find(SERIES, name).map(|id| (id, &self.series[id]))
    }

    pub fn lesson(&self, name: &str) -> Result<(&str, &Lesson), ProjectError> {
        self.find(LESSONS, name).map(|id| (id, &self.lessons[id]))
    }

    /// The ids in one folder, in order.
    pub fn ids(&self, folder: &str) -> Vec<&str> {
        match folder {
            VEHICLES => self.vehicles.keys().map(String::as_str).collect(),
            TRACKS => self.tracks.keys().map(String::as_str).filter(|id| self.is_usable_track(id)).collect(),
            SERIES => self.series.keys().map(String::as_str).collect(),
            LESSONS => self.lessons.keys().map(String::as_str).collect(),
            CHEATS => self.cheats.keys().map(String::as_str).collect(),
            RULES => self.scripts.keys().map(String::as_str).collect(),
            ITEMS => self.items.keys().map(String::as_str).collect(),
            THEMES => self.themes.keys().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    /// What a field may name in a folder, whether that holds JSON files or assets, or in one of the settings' sets.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let members = self.settings.members(folder).into_iter().map(|name| name.to_string());
        self.ids(folder).into_iter().map(String::from).chain(self.asset_names(folder)).chain(members).collect()
    }

    /// The id that `name` means, or why there is none and what was perhaps meant.
    pub fn find(&self, folder: &'static str, name: &str) -> Result<&str, ProjectError> {
        // To list the tracks is to check each of them, which the usual case does without.
        if let Some((id, _)) =
            self.tracks.get_key_value(name).filter(|_| folder == TRACKS && self.is_usable_track(name))
        {
            return Ok(id);
        }
        let ids = self.ids(folder);
        let name = if ids.contains(&name) { name } else { name.strip_suffix(extension_in(folder)).unwrap_or(name) };
        if let Some(id) = ids.iter().find(|id| **id == name).or_else(|| ids.iter().find(|id| same_name(id, name))) {
            return Ok(id);
        }
        if let Some((_, error)) = self.store.errors_in(folder).find(|(file, _)| same_name(&file.id, name)) {
            return Err(ProjectError::Broken { name: name.into(), cause: error.clone() });
        }
        let hint = match closest(name, ids.iter().copied()) {
            Some(id) => format!("did you mean \"{id}\"?"),
            None if !self.store.root().join(folder).is_dir() => "that folder does not exist".into(),
            None if ids.is_empty() => "that folder has no usable file".into(),
            None => format!("use one of: {}", ids.join(", ")),
        };
        Err(ProjectError::NotFound { name: name.into(), folder: self.store.root().join(folder), hint })
    }

    pub fn vehicle(&self, name: &str) -> Result<(&str, &Arc<Vehicle>), ProjectError> {
        self.find(VEHICLES, name).map(|id| (id, &self.vehicles[id]))
    }

    pub fn track(&self, name: &str) -> Result<(&str, &Arc<Track>), ProjectError> {
        let id = self.find(TRACKS, name)?;
        let track =
            self.built_track(id).as_ref().map_err(|cause| FileError::new(&self.store.path(&track_file(id)), cause))?;
        Ok((id, track))
    }

    pub fn built_track(&self, id: &str) -> &BuiltTrack {
        let layout = || self.store.get(&track_file(id)).map(|value| Layout::from_value(value)).unwrap_or_default();
        self.tracks[id].built.get_or_init(|| self.build_track(layout(), None).map(Arc::new))
    }

    /// The files that are broken, and the references to files that are not there.
    pub fn errors(&self) -> Vec<FileError> {
        // Finding the references checks each track too, so this order reads each one once.
        let references = self.references();
        let mut errors: Vec<_> = self.store.errors().map(|(_, error)| error.clone()).collect();
        let path = self.store.path(&settings_file());
        if self.store.get(&settings_file()).is_none() && !errors.iter().any(|error| error.path == path) {
            errors.push(FileError::new(&path, "is missing"));
        }
        let is_broken = |folder, name: &str| self.store.errors_in(folder).any(|(file, _)| same_name(&file.id, name));
        let references = references.into_iter().filter(|to| !is_broken(to.folder, &to.name));
        errors.extend(references.filter_map(|to| {
            let cause = self.find(to.folder, &to.name).err()?.to_string();
            Some(FileError::with(
                &self.store.path(&to.from),
                Problem { line: None, field: references::field_at(&to.pointer), cause },
            ))
        }));
        if let Some(rule) = check_game_id(&self.game.id).err().filter(|_| !self.game.id.is_empty()) {
            let problem = Problem { line: None, field: "id".into(), cause: rule.to_string() };
            errors.push(FileError::with(&self.store.path(&game_file()), problem));
        }
        errors.extend(self.member_errors());
        errors.extend(self.music_errors());
        errors.extend(self.cheat_errors.iter().cloned());
        errors
    }

    /// [`Project::errors`], and whatever is wrong with each track and each model that is used.
    pub fn check(&self) -> Vec<FileError> {
        let of_track = |id: &str| {
            let path = self.store.path(&track_file(id));
            self.built_track(id)
                .as_ref()
                .map_or_else(|cause| Some(FileError::new(&path, cause)), |track| track_error(&path, track))
        };
        // This builds every track, which the search for unknown members needs.
        let of_tracks: Vec<_> = self.ids(TRACKS).into_iter().filter_map(of_track).collect();
        let mut errors = self.errors();
        // Such a file still loads here, but may not survive a copy to another system.
        for folder in DATA_FOLDERS {
            for id in self.ids(folder) {
                if let Err(rule) = check_id(id) {
                    errors
                        .push(FileError::new(&self.store.path(&FileId::new(folder, id)), format!("{rule} Rename it.")));
                }
            }
        }
        errors.extend(of_tracks);
        errors.extend(self.model_errors());
        errors.extend(self.media_errors());
        errors.extend(self.rule_errors());
        errors.extend(self.locked_for_ever());
        errors
    }
}

/// Reads a track from anywhere.
pub fn load_track(path: &Path) -> Result<Track, FileError> {
    Track::new(Layout::from_value(&track_format().load(path)?)).map_err(|cause| FileError::new(path, cause))
}

/// A track's problems as an error in its file, if it has any.
pub fn track_error(path: &Path, track: &Track) -> Option<FileError> {
    let problems: Vec<_> = (track.problems().into_iter())
        .map(|problem| Problem {
            line: None,
            field: problem.subject.to_string(),
            cause: format!("near x {:.0}, z {:.0}: {}", problem.position.x, problem.position.z, problem.message),
        })
        .collect();
    (!problems.is_empty()).then(|| FileError { path: path.into(), problems, is_newer: false })
}
