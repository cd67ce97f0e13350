//! Reads a pack, says what it would change, and writes it into the data folder.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{
    FileError, FileId, Tunable, decode_text, read_limited, read_up_to, same_name, write_atomically,
};

use super::pack::{MANIFEST, MODELS, MOST_FILES, MOST_MB, Manifest, check_name, is_model_file, manifest_format};
use super::themes::{MUSIC, is_music_file};
use super::{CHEATS, LESSONS, Project, SERIES, THEMES, TRACKS, VEHICLES};
use hairpin_race::sim::ai::{Group, SkillCurves};
use hairpin_race::sim::track::Layout;

const DATA_FOLDERS: [&str; 6] = [TRACKS, THEMES, VEHICLES, SERIES, LESSONS, CHEATS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    New,
    /// The data folder has it already.
    Same,
    Replaces,
}

pub struct PackedFile {
    /// Its place in the data folder.
    pub name: String,
    pub effect: Effect,
    /// It is a track that was raced with other skill curves than the settings here have.
    has_other_curves: bool,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl std::fmt::Display for PackedFile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let effect = ["new", "the same as yours", "REPLACES yours"][self.effect as usize];
        let curves = match self.effect {
            _ if !self.has_other_curves => "",
            Effect::Same => ", but it was raced with other skill curves than yours",
            Effect::New | Effect::Replaces => ", with the pack's skill curves as its own",
        };
        write!(f, "{}: {effect}{curves}", self.name)
    }
}

/// A pack that has been read and checked. Nothing has been written.
pub struct Pack {
    pub files: Vec<PackedFile>,
    /// Entries that are no part of a data folder.
    pub ignored: Vec<String>,
}

/// A file in a zip: the parts of its name, and its bytes.
type Entry = (Vec<String>, Vec<u8>);

/// Why a zip cannot be read as a pack. Each message follows its name.
#[derive(Debug, thiserror::Error)]
enum ArchiveError {
    #[error("is not a whole zip file ({0})")]
    NotWhole(zip::result::ZipError),
    #[error("cannot be read ({0})")]
    Unreadable(#[from] zip::result::ZipError),
    #[error("is damaged in {0:?} ({1})")]
    Damaged(String, std::io::Error),
    #[error("holds {0:?}, which leads outside the data folder")]
    LeadsOutside(String),
    #[error("holds {0} files, and the limit is {MOST_FILES}")]
    TooManyFiles(usize),
    #[error("unpacks to more than the limit of {MOST_MB} MB")]
    TooLarge,
}

fn entries(bytes: Vec<u8>) -> Result<Vec<Entry>, ArchiveError> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(ArchiveError::NotWhole)?;
    if zip.len() > MOST_FILES {
        return Err(ArchiveError::TooManyFiles(zip.len()));
    }
    let (mut entries, mut room) = (Vec::new(), MOST_MB << 20);
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        let name = file.name()?.replace('\\', "/");
        let parts: Vec<_> = name.split('/').filter(|part| *part != ".").map(String::from).collect();
        if name.starts_with('/') || name.contains(':') || parts.iter().any(|part| part == "..") || file.is_symlink() {
            return Err(ArchiveError::LeadsOutside(name));
        }
        // Finder adds hidden files and a folder of its own.
        if name.ends_with('/')
            || parts.is_empty()
            || parts.iter().any(|part| part.starts_with('.') || part == "__MACOSX")
        {
            continue;
        }
        let mut bytes = Vec::new();
        file.take(room + 1).read_to_end(&mut bytes).map_err(|error| ArchiveError::Damaged(name, error))?;
        room = room.checked_sub(bytes.len() as u64).ok_or(ArchiveError::TooLarge)?;
        entries.push((parts, bytes));
    }
    // Zipping a folder by hand puts everything inside it.
    let top = entries.first().map(|(parts, _)| parts[0].clone()).unwrap_or_default();
    let is_ours = DATA_FOLDERS.contains(&top.as_str()) || top == MODELS || top == MUSIC;
    if !is_ours && entries.iter().all(|(parts, _)| parts.len() > 1 && parts[0] == top) {
        for (parts, _) in &mut entries {
            parts.remove(0);
        }
    }
    Ok(entries)
}

/// A link in the data folder could lead a write out of it.
fn stays_within(root: &Path, path: &Path) -> bool {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    let real = existing.and_then(|existing| existing.canonicalize().ok());
    real.zip(root.canonicalize().ok()).is_some_and(|(real, root)| real.starts_with(root))
}

impl Project {
    /// `inside` names the entry in messages.
    fn packed_data(
        &self,
        file: FileId,
        bytes: Vec<u8>,
        inside: &Path,
        skill: &SkillCurves,
    ) -> Result<PackedFile, FileError> {
        let known = self.ids(file.folder).into_iter().find(|id| same_name(id, &file.id));
        let file = known.map_or(file.clone(), |id| FileId::new(file.folder, id));
        let format = self.store.format(&file);
        let text = decode_text(&bytes).map_err(|problem| FileError::with(inside, problem))?;
        let mut value = format.parse(inside, &text)?;
        let is_same = |value: &serde_json::Value| self.store.saved(&file).is_some_and(|ours| **ours == *value);
        let mut own = (file.folder == TRACKS).then(|| Layout::from_value(&value).skill);
        let mut has_other_curves = false;
        for group in Group::ALL.iter().copied().filter(|group| skill.of(*group) != self.settings().skill.of(*group)) {
            if let Some(curve) = own.as_mut().map(|own| own.of_mut(group)).filter(|curve| curve.is_empty()) {
                curve.extend(skill.of(group));
                has_other_curves = true;
            }
        }
        let mut bytes = bytes;
        if let Some(own) = own
            && has_other_curves
            && !is_same(&value)
        {
            value["skill"] = own.to_value();
            bytes = format.patch(&text, &value).into_bytes();
        }
        let path = self.store.path(&file);
        let effect = if is_same(&value) {
            Effect::Same
        } else if path.exists() || known.is_some() {
            Effect::Replaces
        } else {
            Effect::New
        };
        Ok(PackedFile { name: file.to_string(), effect, has_other_curves, path, bytes })
    }

    fn packed_as_it_is(&self, parts: &[String], bytes: Vec<u8>) -> PackedFile {
        let path = self.store.root().join(parts.iter().collect::<PathBuf>());
        let effect = match read_limited(&path) {
            Ok(ours) if ours == bytes => Effect::Same,
            _ if path.exists() => Effect::Replaces,
            _ => Effect::New,
        };
        PackedFile { name: parts.join("/"), effect, has_other_curves: false, path, bytes }
    }

    /// Reads a pack, and checks every file in it.
    pub fn open_pack(&self, path: &Path) -> Result<Pack, FileError> {
        let fault = |cause: String| FileError::new(path, cause);
        let bytes = read_up_to(path, MOST_MB).map_err(|error| FileError::unreadable(path, &error))?;
        let mut entries = entries(bytes).map_err(|cause| fault(cause.to_string()))?;
        let inside = |name: &str| PathBuf::from(format!("{} (its {name})", path.display()));
        let mut skill = self.settings().skill.clone();
        for (_, bytes) in entries.extract_if(.., |(parts, _)| parts == &[MANIFEST]) {
            let value = manifest_format().parse_bytes(&inside(MANIFEST), &bytes)?;
            skill = Manifest::from_value(&value).skill;
        }

        let mut pack = Pack { files: Vec::new(), ignored: Vec::new() };
        for (parts, bytes) in entries {
            let name = parts.join("/");
            let folder = DATA_FOLDERS.into_iter().find(|folder| parts.len() == 2 && parts[0] == *folder);
            let (stem, extension) = parts[parts.len() - 1].rsplit_once('.').unwrap_or_default();

            let file = match folder {
                Some(folder) if extension == "json" => {
                    self.packed_data(FileId::new(folder, stem), bytes, &inside(&name), &skill)?
                }
                _ if parts[0] == MODELS && is_model_file(&name) => self.packed_as_it_is(&parts, bytes),
                _ if parts[0] == MUSIC && is_music_file(&name) => self.packed_as_it_is(&parts, bytes),
                _ => {
                    pack.ignored.push(name);
                    continue;
                }
            };
            check_name(&name).map_err(|cause| fault(format!("holds {cause}")))?;
            if !stays_within(self.store.root(), &file.path) {
                return Err(fault(format!("holds {name:?}, which a link would lead outside the data folder")));
            }
            if pack.files.iter().any(|other| same_name(&other.name, &file.name)) {
                return Err(fault(format!("holds {name:?} twice, under names that some systems cannot tell apart")));
            }
            pack.files.push(file);
        }
        if pack.files.is_empty() {
            return Err(fault("holds no track, theme, vehicle, series or model".into()));
        }
        Ok(pack)
    }
}

impl Pack {
    pub fn replaces(&self) -> usize {
        self.files.iter().filter(|file| file.effect == Effect::Replaces).count()
    }

    /// Writes the new files, and if `replaces`, the changed ones. Each old file is kept beside its place, as `.old`.
    /// Returns the names of those that it wrote.
    pub fn unpack(&self, replaces: bool) -> Result<Vec<&str>, FileError> {
        let mut files: Vec<_> = self.files.iter().collect();
        files.retain(|file| file.effect == Effect::New || (replaces && file.effect == Effect::Replaces));
        // What is referred to goes first, so that a running game never sees a broken reference.
        files.sort_by_key(|file| {
            [MODELS, MUSIC, THEMES, VEHICLES, TRACKS, SERIES, LESSONS]
                .iter()
                .position(|folder| file.name.starts_with(folder))
        });
        for PackedFile { path, bytes, .. } in &files {
            let fault = |error| FileError::new(path, format!("was not written: {error}"));
            if path.exists() {
                let mut spares = (1..).map(|number| path.with_added_extension(format!("{number}.old")));
                let spare = spares.find(|spare| spare.symlink_metadata().is_err()).unwrap_or_default();
                std::fs::copy(path, spare).map_err(fault)?;
            }
            write_atomically(path, bytes).map_err(fault)?;
        }
        Ok(files.into_iter().map(|file| file.name.as_str()).collect())
    }
}
