//! Puts tracks, vehicles and series in one zip, with all that they need.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{
    FileError, FileId, Kind, Tunable, decode_text, read_limited, read_up_to, write_atomically,
};

use serde_json::Value;

use super::names::{EntryError, check_names};
use super::{Files, MANIFEST, MOST_FILES, MOST_MB, Manifest, archive, manifest_format};
use crate::check::check;
use crate::project::{
    AssetFolder, AssetNameError, ITEMS, MODELS, Project, ProjectError, RULES, SERIES, SOUNDS, TRACKS, Target,
    asset_path, is_sound_file, item_file, named_in, settings_file, vehicle_file,
};

/// Why a model cannot be handed over. Each message follows the name of what uses it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ModelNeed {
    #[error("needs {0}")]
    Unusable(#[from] FileError),
    #[error("needs {}, which is missing", .0.display())]
    Missing(PathBuf),
    #[error("needs {0}, and a model that is handed over has only glTF, .bin, PNG and JPEG files")]
    OtherKind(String),
    #[error("needs more than {0} MB")]
    TooLarge(u64),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PackError {
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error("{0} {1}")]
    Model(String, ModelNeed),
    #[error(transparent)]
    AssetName(#[from] AssetNameError),
    #[error("{0} needs {1}")]
    Asset(String, FileError),
    #[error("it cannot hold {0}")]
    Entry(#[from] EntryError),
    #[error("a pack can hold {MOST_FILES} files and {MOST_MB} MB")]
    TooLarge,
    #[error("its files fail the check, so unpacking would refuse them:\n{0}")]
    Faulty(FileError),
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What to do about files that fail the check.
#[derive(Clone, Copy, PartialEq)]
pub enum Faulty {
    Refuse,
    Allow,
}

/// The folder and the name of each of some assets.
type Assets = BTreeSet<(&'static str, String)>;

fn assets_in(file: &FileId, kind: &Kind, value: &Value) -> Assets {
    let named = named_in(file, kind, value).into_iter();
    named.filter(|to| to.target == Target::Asset).map(|to| (to.folder, to.name)).collect()
}

impl Project {
    /// Some files, with those that they name. A series also needs the vehicles of its class.
    fn with_what_they_need(&self, chosen: &[FileId]) -> Result<BTreeSet<FileId>, ProjectError> {
        let (mut files, mut pending) = (BTreeSet::new(), chosen.to_vec());
        let references = self.references();
        while let Some(wanted) = pending.pop() {
            let file = FileId::new(wanted.folder, self.find(wanted.folder, &wanted.id)?);
            if !files.insert(file.clone()) {
                continue;
            }
            let named = references.iter().filter(|reference| reference.from == file);
            pending.extend(named.map(|reference| FileId::new(reference.folder, &reference.name)));
            pending.extend(self.items_needed_by(&file)?.into_iter().map(|id| item_file(&id)));
            if file.folder == SERIES {
                pending.extend(self.vehicles_in(self.series(&file.id)?.1.division()).into_iter().map(vehicle_file));
            }
        }
        Ok(files)
    }

    /// The ids of those that a script gives, or of them all if it or a series has boxes.
    fn items_needed_by(&self, file: &FileId) -> Result<Vec<String>, ProjectError> {
        let all = || self.ids(ITEMS).into_iter().map(String::from).collect();
        Ok(match file.folder {
            SERIES if self.series(&file.id)?.1.rounds.iter().any(|round| round.items) => all(),
            RULES if self.script(&file.id)?.1.declaration().has_boxes == Some(true) => all(),
            RULES => self.script(&file.id)?.1.items().into_iter().map(|(id, _)| id).collect(),
            _ => Vec::new(),
        })
    }

    /// The path of one of the data folder's files, as a zip has it.
    pub(crate) fn entry_name(&self, file: &Path) -> String {
        let parts = file.strip_prefix(self.store.root()).unwrap_or(file).iter().map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }

    /// A model's own path within the data folder, and all its files by theirs.
    pub fn model_files(&self, name: &str) -> Result<(String, Files), ModelNeed> {
        let (mut entries, mut own) = (Files::new(), None);
        let model = self.model_file(name)?;
        for file in model.paths() {
            let entry = self.entry_name(&file);
            let is_allowed = AssetFolder::holding(&entry).is_some();
            // An image that is never drawn may be missing, or of any kind.
            if !(file.is_file() && is_allowed) && own.is_some() && model.load().is_ok() {
                continue;
            }
            if !file.is_file() {
                return Err(ModelNeed::Missing(file));
            }
            if !is_allowed {
                return Err(ModelNeed::OtherKind(entry));
            }
            let unreadable = |error| FileError::unreadable(&file, &error);
            own.get_or_insert_with(|| entry.clone());
            entries.insert(entry, read_up_to(&file, MOST_MB).map_err(unreadable)?);
        }
        Ok((own.unwrap_or_default(), entries))
    }

    /// Those that a file uses.
    pub(crate) fn assets_of(&self, file: &FileId) -> Assets {
        if let (RULES, Ok((_, program))) = (file.folder, self.script(&file.id)) {
            let names = program.sounds().into_iter().map(|(name, _)| name);
            return names.filter(|name| is_sound_file(name)).map(|name| (SOUNDS, name)).collect();
        }
        // A piece of scenery keeps its model's name when it is turned into something else.
        if file.folder == TRACKS {
            return self.scenery_models(&file.id).into_iter().map(|name| (MODELS, name.into())).collect();
        }
        self.store.get(file).map(|value| assets_in(file, &self.store.format(file).kind, value)).unwrap_or_default()
    }

    /// Adds the `assets` that a file needs.
    pub(crate) fn add_assets(&self, file: &FileId, assets: Assets, entries: &mut Files) -> Result<(), PackError> {
        for (folder, name) in assets {
            if folder == MODELS {
                let needed = |cause| PackError::Model(file.id.clone(), cause);
                self.load_model(&name).map_err(|error| needed(error.into()))?;
                entries.extend(self.model_files(&name).map_err(needed)?.1);
            } else {
                let path = asset_path(self.store.root(), folder, &name)?;
                let unreadable = |error| PackError::Asset(file.id.clone(), FileError::unreadable(&path, &error));
                entries.insert(self.entry_name(&path), read_up_to(&path, MOST_MB).map_err(unreadable)?);
            }
        }
        Ok(())
    }

    /// A file's text with any unsaved edits. The text on disk is patched, since it has the designer's comments.
    pub(crate) fn text_of(&self, file: &FileId) -> Option<String> {
        let (format, value) = (self.store.format(file), self.store.get(file)?);
        let on_disk = read_limited(&self.store.path(file)).ok().and_then(|bytes| decode_text(&bytes).ok());
        Some(on_disk.map_or_else(|| format.print(value), |text| format.patch(&text, value)))
    }

    /// All that a pack of some files holds, with its manifest.
    pub(super) fn gather_pack(&self, chosen: &[FileId], faulty: Faulty) -> Result<Files, PackError> {
        let mut entries = Files::new();
        let files = self.with_what_they_need(chosen)?;
        for file in &files {
            entries.extend(self.text_of(file).map(|text| (file.to_string(), text.into_bytes())));
            self.add_assets(file, self.assets_of(file), &mut entries)?;
        }
        let mut manifest = Manifest::for_files(self, files.iter()).to_value();
        self.add_assets(&settings_file(), assets_in(&settings_file(), &Manifest::kind(), &manifest), &mut entries)?;
        check_names(&entries.keys().map(String::as_str).collect::<Vec<_>>())?;
        let bytes: usize = entries.values().map(Vec::len).sum();
        if entries.len() >= MOST_FILES || bytes as u64 > (MOST_MB - 1) << 20 {
            return Err(PackError::TooLarge);
        }
        if faulty == Faulty::Refuse
            && let Some(fault) =
                check(self).into_iter().find(|fault| entries.contains_key(&self.entry_name(&fault.path)))
        {
            return Err(PackError::Faulty(fault));
        }
        manifest["version"] = manifest_format().version().into();
        entries.insert(MANIFEST.into(), manifest.to_string().into_bytes());
        Ok(entries)
    }

    /// Writes a pack, with any unsaved edits in it. Returns what it holds.
    pub fn pack(&self, chosen: &[FileId], to: &Path, faulty: Faulty) -> Result<Vec<String>, FileError> {
        let write = || -> Result<_, PackError> {
            let entries = self.gather_pack(chosen, faulty)?;
            write_atomically(to, &archive::write(&entries)?)?;
            Ok(entries.into_keys().filter(|name| name != MANIFEST).collect())
        };
        write().map_err(|cause| FileError::new(to, format!("was not written: {cause}")))
    }
}
