//! Reads a pack, and compares each of its files with the data folder's.

use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{
    FileError, FileId, decode_lossy, decode_text, find_within, read_limited, read_up_to, same_file_name, same_name,
};
use serde_json::Value;

use super::names::check_names;
use super::{Faulty, MANIFEST, MOST_MB, Manifest, archive};
use crate::project::{AssetFolder, DATA_FOLDERS, Project, TRACKS, settings_file};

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
    /// For the settings, the JSON pointer to each member that they gain. Nothing else of them changes.
    pub(super) members: Vec<String>,
    pub(super) bytes: Vec<u8>,
    /// For a JSON file, what it is and what it holds.
    pub(super) data: Option<(FileId, Value)>,
}

impl std::fmt::Display for PackedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if !self.members.is_empty() {
            let members: Vec<_> = self.members.iter().map(|pointer| pointer[1..].replace('/', ".")).collect();
            return write!(f, "{}: gains {}", self.name, members.join(", "));
        }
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

/// The JSON file or the script that an entry is, if it is one of a data folder's.
fn data_file(name: &str) -> Option<FileId> {
    let (folder, rest) = name.split_once('/')?;
    let id = rest.strip_suffix(hairpin_engine::tuning::extension_in(folder)).filter(|id| !id.contains('/'))?;
    Some(FileId::new(DATA_FOLDERS.into_iter().find(|known| *known == folder)?, id))
}

impl Project {
    /// The settings with the pack's own surfaces, walls, props and classes added, if it has any that they lack.
    fn packed_settings(&self, manifest: &Manifest) -> Option<PackedFile> {
        let file = settings_file();
        let mut value = Value::clone(self.store.saved(&file)?);
        let members = Some(manifest.add_members_to(&mut value)).filter(|added| !added.is_empty())?;
        let text = decode_lossy(&read_limited(&self.store.path(&file)).ok()?).to_string();
        let bytes = self.store.format(&file).patch(&text, &value).into_bytes();
        let (name, data) = (file.to_string(), Some((file, value)));
        Some(PackedFile { name, effect: Effect::New, other_settings: Vec::new(), members, bytes, data })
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
            if file.folder == TRACKS { manifest.give_own_settings(&mut value, self.settings()) } else { Vec::new() };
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
        Ok(PackedFile {
            name: file.to_string(),
            effect,
            other_settings,
            members: Vec::new(),
            bytes,
            data: Some((file, value)),
        })
    }

    fn packed_asset(&self, name: &str, bytes: Vec<u8>) -> PackedFile {
        let path = find_within(self.store.root(), name, same_file_name);
        let effect = match read_up_to(&path, MOST_MB) {
            Ok(ours) if ours == bytes => Effect::Same,
            _ if path.exists() => Effect::Replaces,
            _ => Effect::New,
        };
        PackedFile {
            name: self.entry_name(&path),
            effect,
            other_settings: Vec::new(),
            members: Vec::new(),
            bytes,
            data: None,
        }
    }

    /// Reads a pack, and each JSON file in it.
    pub fn open_pack(&self, path: &Path) -> Result<Pack, FileError> {
        let bytes = read_up_to(path, MOST_MB).map_err(|error| FileError::unreadable(path, &error))?;
        self.compare_pack(path, archive::read(bytes).map_err(|cause| FileError::new(path, cause))?)
    }

    /// Some files of another game, with all that they need, as a pack that has been read.
    pub fn pack_from(&self, other: &Project, chosen: &[FileId]) -> Result<Pack, FileError> {
        let source = other.store.root();
        let files = other.gather_pack(chosen, Faulty::Refuse).map_err(|cause| FileError::new(source, cause))?;
        self.compare_pack(source, files.into_iter().collect())
    }

    fn compare_pack(&self, source: &Path, mut entries: Vec<(String, Vec<u8>)>) -> Result<Pack, FileError> {
        let fault = |cause: String| FileError::new(source, cause);
        let manifest = entries.extract_if(.., |(name, _)| name == MANIFEST).last();
        let shown = inside(source, MANIFEST);
        let stated = Manifest::read(manifest.as_ref().map(|(_, bytes)| (&*shown, &bytes[..])), self.settings())?;
        let is_foreign = |name: &str| data_file(name).is_none() && AssetFolder::holding(name).is_none();
        let ignored = entries.extract_if(.., |(name, _)| is_foreign(name)).map(|(name, _)| name).collect();
        let names: Vec<_> = entries.iter().map(|(name, _)| name.as_str()).collect();
        check_names(&names).map_err(|cause| fault(format!("holds {cause}")))?;
        if entries.is_empty() {
            return Err(fault("holds no track, theme, vehicle, series, script, item or model".into()));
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
        pack.files.extend(self.packed_settings(&stated));
        Ok(pack)
    }
}
