//! Puts tracks, vehicles and series in one zip, with all that they need.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use hairpin_engine::tunable;
use hairpin_engine::tuning::{
    FileError, FileId, Format, NameError, Tunable, check_id, decode_text, read_limited, write_atomically,
};
use zip::write::SimpleFileOptions;

use super::themes::{MUSIC, MusicNameError, music_path};
use super::{Project, ProjectError, SERIES, THEMES, TRACKS, VEHICLES, vehicle_file};
use hairpin_race::sim::ai::SkillCurves;

pub(super) const MANIFEST: &str = "pack.json";
pub const MODELS: &str = "models";
pub(super) const MOST_FILES: usize = 1000;
/// Of the zip, and of all that is in it.
pub(super) const MOST_MB: u64 = 256;

tunable! {
    /// What a pack's files were made with.
    pub(super) struct Manifest {
        /// The skill curves that its tracks were raced with, where they have none of their own.
        skill: SkillCurves,
    }
}

pub(super) fn manifest_format() -> Format {
    Format::single::<Manifest>("pack")
}

/// A pack holds no other kind of file under `models`, so that it cannot carry a program.
pub(super) fn is_model_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    ["gltf", "glb", "bin", "png", "jpg", "jpeg"].contains(&extension.as_str())
}

/// Why a file from another computer cannot be written under its name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    #[error("{0:?}. {1}")]
    BadName(String, NameError),
    #[error("{0:?} is no part of a model")]
    NotOfModel(String),
}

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
enum PackError {
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error("{0} {1}")]
    Model(String, ModelNeed),
    #[error(transparent)]
    MusicName(#[from] MusicNameError),
    #[error("{0} needs {1}")]
    Music(String, FileError),
    #[error("it cannot hold {0}")]
    Entry(#[from] EntryError),
    #[error("a pack can hold {MOST_FILES} files and {MOST_MB} MB")]
    TooLarge,
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Says why an entry could not be written on some system.
pub(super) fn check_name(name: &str) -> Result<(), EntryError> {
    let without_extension = name.rsplit_once('.').map_or(name, |(rest, _)| rest);
    without_extension.split('/').try_for_each(check_id).map_err(|rule| EntryError::BadName(name.into(), rule))
}

/// Says why a path from another computer is not that of a file in the folder of models.
pub fn check_model_entry(name: &str) -> Result<(), EntryError> {
    let is_model = name.split_once('/').is_some_and(|(folder, _)| folder == MODELS) && is_model_file(name);
    if is_model { check_name(name) } else { Err(EntryError::NotOfModel(name.into())) }
}

/// The path of a file in the folder of models, as a zip has it.
fn model_entry(models: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(models).unwrap_or(file).iter().map(|part| part.to_string_lossy());
    [MODELS.into()].into_iter().chain(parts).collect::<Vec<_>>().join("/")
}

impl Project {
    /// Some files, with those that they name. A series also needs the vehicles of its class.
    fn with_what_they_need(&self, chosen: &[FileId]) -> Result<BTreeSet<FileId>, ProjectError> {
        let (mut files, mut pending) = (BTreeSet::new(), chosen.to_vec());
        while let Some(wanted) = pending.pop() {
            let file = FileId::new(wanted.folder, self.find(wanted.folder, &wanted.id)?);
            if !files.insert(file.clone()) {
                continue;
            }
            let named = self.references().into_iter().filter(|reference| reference.from == file);
            pending.extend(named.map(|reference| FileId::new(reference.folder, reference.name)));
            if file.folder == SERIES {
                pending.extend(self.vehicles_in(self.series(&file.id)?.1.division()).into_iter().map(vehicle_file));
            }
        }
        Ok(files)
    }

    /// A model's own path within the data folder, and all its files by theirs.
    pub fn model_files(&self, name: &str) -> Result<(String, BTreeMap<String, Vec<u8>>), ModelNeed> {
        let (models, mut entries, mut own) = (self.store.root().join(MODELS), BTreeMap::new(), None);
        let model = self.model_file(name)?;
        for file in model.paths() {
            // An image that is never drawn may be missing, or of any kind.
            let is_usual = file.is_file() && is_model_file(&file.to_string_lossy());
            if !is_usual && own.is_some() && model.load().is_ok() {
                continue;
            }
            let entry = model_entry(&models, &file);
            if !file.is_file() {
                return Err(ModelNeed::Missing(file));
            }
            if !is_model_file(&entry) {
                return Err(ModelNeed::OtherKind(entry));
            }
            let unreadable = |error| FileError::unreadable(&file, &error);
            own.get_or_insert_with(|| entry.clone());
            entries.insert(entry, read_limited(&file).map_err(unreadable)?);
        }
        Ok((own.unwrap_or_default(), entries))
    }

    fn add_models(&self, file: &FileId, entries: &mut BTreeMap<String, Vec<u8>>) -> Result<(), PackError> {
        let names = match file.folder {
            VEHICLES => [self.vehicle(&file.id)?.1.looks.model.as_str()].into(),
            TRACKS => self.scenery_models(&file.id),
            _ => BTreeSet::new(),
        };
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            self.load_model(name).map_err(|error| PackError::Model(file.id.clone(), error.into()))?;
            entries.extend(self.model_files(name).map_err(|cause| PackError::Model(file.id.clone(), cause))?.1);
        }
        Ok(())
    }

    fn add_recording(&self, file: &FileId, entries: &mut BTreeMap<String, Vec<u8>>) -> Result<(), PackError> {
        if file.folder != THEMES {
            return Ok(());
        }
        let name = &self.theme(&file.id)?.1.music.file;
        if !name.is_empty() {
            let path = music_path(self.store.root(), name)?;
            let unreadable = |error| PackError::Music(file.id.clone(), FileError::unreadable(&path, &error));
            entries.insert(format!("{MUSIC}/{name}"), read_limited(&path).map_err(unreadable)?);
        }
        Ok(())
    }

    /// Writes a pack, with any unsaved edits in it. Returns what it holds.
    pub fn pack(&self, chosen: &[FileId], to: &Path) -> Result<Vec<String>, FileError> {
        self.write_pack(chosen, to).map_err(|cause| FileError::new(to, format!("was not written: {cause}")))
    }

    fn write_pack(&self, chosen: &[FileId], to: &Path) -> Result<Vec<String>, PackError> {
        let mut entries = BTreeMap::new();
        for file in self.with_what_they_need(chosen)? {
            let Some(value) = self.store.get(&file) else { continue };
            let (format, path) = (self.store.format(&file), self.store.path(&file));
            // The text on disk has the designer's comments.
            let on_disk = read_limited(&path).ok().and_then(|bytes| decode_text(&bytes).ok());
            let text = on_disk.map_or_else(|| format.print(value), |text| format.patch(&text, value));
            entries.insert(format!("{}/{}.json", file.folder, file.id), text.into_bytes());
            self.add_models(&file, &mut entries)?;
            self.add_recording(&file, &mut entries)?;
        }
        let held: Vec<_> = entries.keys().cloned().collect();
        held.iter().try_for_each(|name| check_name(name))?;
        let bytes: usize = entries.values().map(Vec::len).sum();
        if held.len() >= MOST_FILES || bytes as u64 > (MOST_MB - 1) << 20 {
            return Err(PackError::TooLarge);
        }
        let manifest = Manifest { skill: self.settings().skill.clone() };
        entries.insert(
            MANIFEST.into(),
            serde_json::json!({ "version": 1, "skill": manifest.skill.to_value() }).to_string().into_bytes(),
        );

        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &entries {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        write_atomically(to, zip.finish()?.get_ref())?;
        Ok(held)
    }
}
