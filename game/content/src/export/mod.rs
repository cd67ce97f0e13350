//! A game as a folder and a zip that run by a double click.

mod template;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{FileError, FileId, Tunable, read_limited, write_atomically};
pub use template::{LICENCES_FILE, THIRD_PARTY_LICENCES, Template};

use crate::check::check;
use crate::project::{DATA_FOLDERS, GameFile, Project, game_file, game_format, modes_file, settings_file};
use crate::words::Languages;

const ENGINE_LICENCES: [(&str, &str); 2] = [
    ("licences/engine-MIT.txt", include_str!("../../../../LICENSE-MIT")),
    ("licences/engine-APACHE.txt", include_str!("../../../../LICENSE-APACHE")),
];

/// Files by their paths within the export, with `/` between the parts.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Copy, Default)]
pub struct ExportChoices {
    pub has_workbench: bool,
    pub is_playtest: bool,
    /// An earlier export in the same place may be replaced.
    pub replaces: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("nothing was exported, because the game fails its check:\n{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Faulty(Vec<FileError>),
    #[error("{} is there already", .0.display())]
    Exists(PathBuf),
    #[error("{} is not an earlier export, so it is never replaced; export to another folder", .0.display())]
    NotOurs(PathBuf),
    #[error("{} holds the game's own data folder; export to another folder", .0.display())]
    HoldsSource(PathBuf),
    #[error("{} was not written: {}", .0.display(), .1)]
    NotWritten(PathBuf, io::Error),
    #[error(transparent)]
    File(#[from] FileError),
}

/// A game that has passed its check, with all that it needs.
pub struct Export {
    id: String,
    source: PathBuf,
    data: Files,
    choices: ExportChoices,
}

/// What was written.
#[derive(serde::Serialize)]
pub struct Exported {
    pub folder: PathBuf,
    pub program: PathBuf,
    pub zip: PathBuf,
    pub folder_bytes: usize,
    pub zip_bytes: usize,
}

/// The game's JSON files with any unsaved edits, the assets that those name, and its languages.
fn data_files(project: &Project, game: &GameFile) -> Result<Files, FileError> {
    let in_folders = DATA_FOLDERS
        .into_iter()
        .flat_map(|folder| project.ids(folder).into_iter().map(move |id| FileId::new(folder, id)));
    let mut files = Files::new();
    for file in
        [game_file(), settings_file(), modes_file(), crate::project::career_file()].into_iter().chain(in_folders)
    {
        files.extend(project.text_of(&file).map(|text| (file.to_string(), text.into_bytes())));
        let added = project.add_assets(&file, project.assets_of(&file), &mut files);
        added.map_err(|cause| FileError::new(&project.store.path(&file), cause))?;
    }
    for path in Languages::read(project.store.root()).paths() {
        files
            .insert(project.entry_name(path), read_limited(path).map_err(|error| FileError::unreadable(path, &error))?);
    }
    files.insert(game_file().to_string(), game_format().print(&game.to_value()).into_bytes());
    Ok(files)
}

impl Export {
    pub fn of(project: &Project, choices: ExportChoices) -> Result<Self, ExportError> {
        let faults = check(project);
        if !faults.is_empty() {
            return Err(ExportError::Faulty(faults));
        }
        let id = project.game().plain_id();
        let game = GameFile {
            id: id.clone(),
            workbench: choices.has_workbench,
            playtest: choices.is_playtest || project.game().playtest,
            ..GameFile::clone(project.game())
        };
        Ok(Self { id, source: project.store.root().into(), data: data_files(project, &game)?, choices })
    }

    /// Says why something that is at one of the export's two paths may not be replaced.
    fn check_places(&self, folder: &Path, zip: &Path) -> Result<(), ExportError> {
        let real = |path: &Path| path.canonicalize().ok();
        if real(&self.source).zip(real(folder)).is_some_and(|(source, folder)| source.starts_with(folder)) {
            return Err(ExportError::HoldsSource(folder.into()));
        }
        let kind = |path: &Path| path.symlink_metadata().ok().map(|found| found.file_type());
        let is_export = folder.join("data/game.json").is_file() && folder.join(ENGINE_LICENCES[0].0).is_file();
        if kind(folder).is_some_and(|kind| !kind.is_dir() || !is_export) {
            return Err(ExportError::NotOurs(folder.into()));
        }
        if kind(zip).is_some_and(|kind| !kind.is_file()) {
            return Err(ExportError::NotOurs(zip.into()));
        }
        match [folder, zip].into_iter().find(|path| kind(path).is_some()) {
            Some(path) if !self.choices.replaces => Err(ExportError::Exists(path.into())),
            _ => Ok(()),
        }
    }

    /// Writes the folder `ID` and the file `ID.zip` into `output`.
    pub fn write(self, template: Template, output: &Path) -> Result<Exported, ExportError> {
        let (folder, zip) = (output.join(&self.id), output.join(format!("{}.zip", self.id)));
        self.check_places(&folder, &zip)?;
        let program = format!("{}{}", self.id, template.suffix);
        let mut files: Files = self.data.into_iter().map(|(name, bytes)| (format!("data/{name}"), bytes)).collect();
        files.extend(ENGINE_LICENCES.map(|(name, text)| (name.into(), text.into())));
        files.insert(format!("licences/{LICENCES_FILE}"), template.licences);
        files.insert(program.clone(), template.program);

        let packed = zipped(&self.id, &files, &program).map_err(|cause| ExportError::NotWritten(zip.clone(), cause))?;
        write_folder(output, &folder, &files, &program)
            .map_err(|cause| ExportError::NotWritten(folder.clone(), cause))?;
        write_atomically(&zip, &packed).map_err(|cause| ExportError::NotWritten(zip.clone(), cause))?;
        let folder_bytes = files.values().map(Vec::len).sum();
        Ok(Exported { program: folder.join(program), folder, zip, folder_bytes, zip_bytes: packed.len() })
    }
}

const RUNNABLE: u32 = 0o755;

fn zipped(folder: &str, files: &Files, program: &str) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options =
            zip::write::SimpleFileOptions::default().unix_permissions(if name == program { RUNNABLE } else { 0o644 });
        zip.start_file(format!("{folder}/{name}"), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The folder is made beside its place and then moved there, so that a failure leaves an earlier export as it was.
fn write_folder(output: &Path, folder: &Path, files: &Files, program: &str) -> io::Result<()> {
    fs::create_dir_all(output)?;
    let scratch = tempfile::tempdir_in(output)?;
    let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
    for (name, bytes) in files {
        let path = new.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&new))?;
        fs::write(path, bytes)?;
    }
    make_runnable(&new.join(program))?;
    if folder.exists() {
        fs::rename(folder, &old)?;
    }
    fs::rename(&new, folder).inspect_err(|_| _ = fs::rename(&old, folder))
}

#[cfg(unix)]
fn make_runnable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(RUNNABLE))
}

#[cfg(not(unix))]
fn make_runnable(_: &Path) -> io::Result<()> {
    Ok(())
}
