//! Reads a pack, and compares each of its files with the data folder's.

use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{
    FileError, FileId, Tunable, decode_text, find_within, read_up_to, same_file_name, same_name,
};
use serde_json::Value;

use super::names::check_names;
use super::{MANIFEST, MOST_MB, Manifest, archive, manifest_format};
use crate::project::{AssetFolder, DATA_FOLDERS, Project, TRACKS};
use hairpin_race::sim::ai::Group;
use hairpin_race::sim::track::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    New,
    /// The data folder has it already.
    Same,
    Replaces,
}

pub struct PackedFile {
    /// Its place in the data folder, spelt as that already has it.
    pub name: String,
    pub effect: Effect,
    /// What a track was raced with that differs from the settings here, such as `skill curves`.
    other_settings: Vec<&'static str>,
    pub(super) bytes: Vec<u8>,
    /// For a JSON file, what it is and what it holds.
    pub(super) data: Option<(FileId, Value)>,
}

impl std::fmt::Display for PackedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let effect = ["new", "the same as yours", "REPLACES yours"][self.effect as usize];
        write!(f, "{}: {effect}", self.name)?;
        let settings = self.other_settings.join(" and ");
        match self.effect {
            _ if settings.is_empty() => Ok(()),
            Effect::Same => write!(f, ", but it was raced with other {settings} than yours"),
            Effect::New | Effect::Replaces => write!(f, ", with the pack's {settings} as its own"),
        }
    }
}

/// A pack that has been read. Nothing has been written.
pub struct Pack {
    /// Where it came from.
    pub(super) source: PathBuf,
    pub files: Vec<PackedFile>,
    /// Entries that are no part of a data folder.
    pub ignored: Vec<String>,
}

impl Pack {
    pub fn replaces(&self) -> usize {
        self.files.iter().filter(|file| file.effect == Effect::Replaces).count()
    }
}

/// What messages call a file in a pack.
pub(super) fn inside(source: &Path, name: &str) -> PathBuf {
    format!("{} (its {name})", source.display()).into()
}

/// A link in the data folder could lead a write out of it.
fn stays_within(root: &Path, name: &str) -> bool {
    let path = root.join(name);
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    let real = existing.and_then(|existing| existing.canonicalize().ok());
    real.zip(root.canonicalize().ok()).is_some_and(|(real, root)| real.starts_with(root))
}

/// The JSON file that an entry is, if it is one of a data folder's.
fn data_file(name: &str) -> Option<FileId> {
    let (folder, rest) = name.split_once('/')?;
    let id = rest.strip_suffix(".json").filter(|id| !id.contains('/'))?;
    Some(FileId::new(DATA_FOLDERS.into_iter().find(|known| *known == folder)?, id))
}

impl Project {
    /// Writes into a track whatever it was raced with that differs from the settings here, and says what that was.
    fn give_own_settings(&self, track: &mut Value, manifest: &Manifest) -> Vec<&'static str> {
        let before = Layout::from_value(track);
        let mut skill = before.skill.clone();
        for group in Group::ALL.iter().copied() {
            let theirs = manifest.skill.of(group);
            if theirs != self.settings().skill.of(group) && skill.of(group).is_empty() {
                skill.of_mut(group).extend(theirs);
            }
        }
        track["skill"] = skill.to_value();
        Vec::from_iter((skill != before.skill).then_some("skill curves"))
    }

    fn packed_data(
        &self,
        file: FileId,
        mut bytes: Vec<u8>,
        source: &Path,
        manifest: &Manifest,
    ) -> Result<PackedFile, FileError> {
        let shown = inside(source, &file.to_string());
        let known = self.ids(file.folder).into_iter().find(|id| same_name(id, &file.id));
        let file = known.map_or(file.clone(), |id| FileId::new(file.folder, id));
        let format = self.store.format(&file);
        let text = decode_text(&bytes).map_err(|problem| FileError::with(&shown, problem))?;
        let mut value = format.parse(&shown, &text)?;
        let is_ours = |value: &Value| self.store.saved(&file).is_some_and(|ours| **ours == *value);
        let was_ours = is_ours(&value);
        let other_settings =
            if file.folder == TRACKS { self.give_own_settings(&mut value, manifest) } else { Vec::new() };
        if !other_settings.is_empty() {
            bytes = format.patch(&text, &value).into_bytes();
        }
        let effect = if was_ours || is_ours(&value) {
            Effect::Same
        } else if known.is_some() || self.store.path(&file).exists() {
            Effect::Replaces
        } else {
            Effect::New
        };
        Ok(PackedFile { name: file.to_string(), effect, other_settings, bytes, data: Some((file, value)) })
    }

    fn packed_asset(&self, name: &str, bytes: Vec<u8>) -> PackedFile {
        let path = find_within(self.store.root(), name, same_file_name);
        let effect = match read_up_to(&path, MOST_MB) {
            Ok(ours) if ours == bytes => Effect::Same,
            _ if path.exists() => Effect::Replaces,
            _ => Effect::New,
        };
        PackedFile { name: self.entry_name(&path), effect, other_settings: Vec::new(), bytes, data: None }
    }

    /// Reads a pack, and each JSON file in it.
    pub fn open_pack(&self, path: &Path) -> Result<Pack, FileError> {
        let bytes = read_up_to(path, MOST_MB).map_err(|error| FileError::unreadable(path, &error))?;
        self.compare_pack(path, archive::read(bytes).map_err(|cause| FileError::new(path, cause))?)
    }

    fn compare_pack(&self, source: &Path, mut entries: Vec<(String, Vec<u8>)>) -> Result<Pack, FileError> {
        let fault = |cause: String| FileError::new(source, cause);
        // What the manifest does not say is taken to be as it is here.
        let mut stated = Manifest { skill: self.settings().skill.clone() };
        for (_, bytes) in entries.extract_if(.., |(name, _)| name == MANIFEST) {
            stated = Manifest::from_value(&manifest_format().parse_bytes(&inside(source, MANIFEST), &bytes)?);
        }
        let is_foreign = |name: &str| data_file(name).is_none() && AssetFolder::holding(name).is_none();
        let ignored = entries.extract_if(.., |(name, _)| is_foreign(name)).map(|(name, _)| name).collect();
        let names: Vec<_> = entries.iter().map(|(name, _)| name.as_str()).collect();
        check_names(&names).map_err(|cause| fault(format!("holds {cause}")))?;
        if entries.is_empty() {
            return Err(fault("holds no track, theme, vehicle, series or model".into()));
        }

        let mut pack = Pack { source: source.into(), files: Vec::new(), ignored };
        for (name, bytes) in entries {
            let file = match data_file(&name) {
                Some(file) => self.packed_data(file, bytes, source, &stated)?,
                None => self.packed_asset(&name, bytes),
            };
            if !stays_within(self.store.root(), &file.name) {
                return Err(fault(format!("holds {name:?}, which a link would lead outside the data folder")));
            }
            pack.files.push(file);
        }
        Ok(pack)
    }
}
