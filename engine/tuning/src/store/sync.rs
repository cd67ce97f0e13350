//! Keeps a store and its folder in step: reloading and saving.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{FileId, Store};
use crate::{FileError, check_id, decode_text, read_limited, retry_while_held, same_name, write_atomically};

/// How long a file may be missing or broken before it is believed. Editors often empty or remove a file first.
const MID_SAVE_GRACE: Duration = Duration::from_millis(300);

#[derive(Debug, thiserror::Error)]
enum SaveError {
    #[error("another file could not be saved")]
    AfterAnother,
    #[error("the file on disk is from a newer release")]
    Newer,
    #[error("it has also changed on disk; choose which to keep")]
    Contested,
    #[error("the file on disk is broken; mend it, or choose to replace it")]
    Broken,
    #[error(transparent)]
    Name(#[from] crate::NameError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Store {
    /// Takes in what has changed on disk. Good files apply at once. Missing and broken ones are believed only after
    /// a moment, so call this again while [`is_settling`](Self::is_settling).
    pub fn reload(&mut self) {
        self.scan(MID_SAVE_GRACE);
    }

    /// Takes in what has changed on disk, and believes all of it at once.
    pub fn reload_now(&mut self) {
        self.scan(Duration::ZERO);
    }

    /// Whether a file looks to be in the middle of being saved by another program.
    pub fn is_settling(&self) -> bool {
        self.entries.values().any(|entry| entry.suspect_since.is_some())
    }

    /// Each single file, and those that are in the folders now.
    pub(super) fn listed(&self) -> BTreeSet<FileId> {
        let mut files = BTreeSet::new();
        for format in &self.formats {
            if format.folder.is_empty() {
                files.insert(FileId::new("", format.name));
                continue;
            }
            let names = fs::read_dir(self.root.join(format.folder))
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.file_name());
            // Editors keep their own copies in hidden files.
            let stems = names
                .filter_map(|name| Some(name.to_str()?.strip_suffix(crate::extension_in(format.folder))?.to_owned()));
            files.extend(stems.filter(|id| !id.starts_with('.')).map(|id| FileId::new(format.folder, id)));
        }
        files
    }

    fn scan(&mut self, grace: Duration) {
        self.follow_deferred();
        let mut files = self.listed();
        files.retain(|file| !self.deferred.contains_key(file));
        // By the listing, since opening a name that differs only in case would find another file on some systems.
        for file in files.iter().chain(self.entries.keys()).cloned().collect::<BTreeSet<_>>() {
            self.reload_file(&file, files.contains(&file), grace);
        }
    }

    fn reload_file(&mut self, file: &FileId, is_listed: bool, grace: Duration) {
        let (path, format) = (self.path(file), self.format(file).clone());
        let entry = self.entries.entry(file.clone()).or_default();
        let read = if is_listed { read_limited(&path) } else { Err(ErrorKind::NotFound.into()) };
        let (bytes, unreadable) = match read {
            Ok(bytes) => (Some(bytes), None),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => (None, None),
            Err(error) => (Some(Vec::new()), Some(FileError::unreadable(&path, &error))),
        };
        if bytes == entry.bytes {
            entry.suspect_since = None;
            return;
        }
        let text = bytes.as_deref().map(decode_text).transpose();
        let parsed = match (unreadable, &text) {
            (Some(error), _) => Err(error),
            (None, Err(problem)) => Err(FileError::with(&path, problem.clone())),
            (None, Ok(Some(text))) => format.parse(&path, text).map(Some),
            (None, Ok(None)) => Ok(None),
        };
        let is_good = matches!(parsed, Ok(Some(_)));
        if !is_good && entry.suspect_since.get_or_insert_with(Instant::now).elapsed() < grace {
            return;
        }
        entry.bytes = bytes;
        entry.suspect_since = None;
        entry.may_replace_broken = false;
        let on_disk = match parsed {
            Ok(value) => value.map(Arc::new),
            Err(error) => {
                entry.error = Some(error);
                return;
            }
        };
        entry.error = None;
        entry.text = text.ok().flatten().or(entry.text.take());
        let base = std::mem::replace(&mut entry.saved, on_disk.clone());
        // A file that has come back as the edits knew it is no longer in their way.
        if entry.current == on_disk || entry.conflict.as_ref() == Some(&on_disk) {
            entry.conflict = None;
        } else if entry.current == base {
            self.close_step();
            self.edit(&format!("reload {file}"), file, on_disk);
            self.close_step();
        } else if on_disk != base {
            entry.conflict.get_or_insert(base);
            self.changed.insert(file.clone());
        }
    }

    /// Writes every unsaved file, each one atomically, and returns those that failed. They stay unsaved.
    pub fn save(&mut self) -> Vec<FileError> {
        self.reload_now();
        self.close_step();
        // New files go first and deletions last, so that no file on disk ever refers to one that is not there.
        let mut files: Vec<_> = self.unsaved().cloned().collect();
        files.sort_by_key(|file| (self.get(file).is_none(), self.saved(file).is_some()));
        let mut errors = Vec::new();
        for file in files {
            let result = match self.get(&file) {
                None if !errors.is_empty() => Err(SaveError::AfterAnother),
                _ => self.save_file(&file),
            };
            errors
                .extend(result.err().map(|cause| FileError::new(&self.path(&file), format!("was not saved: {cause}"))));
        }
        errors
    }

    fn remove(&self, file: &FileId) -> std::io::Result<()> {
        // After a change of case alone, on a system where case does not count, the old name is still the new file's.
        let is_listed = |id: &str| {
            fs::read_dir(self.root.join(file.folder))
                .into_iter()
                .flatten()
                .flatten()
                .any(|entry| entry.file_name() == *FileId::new(file.folder, id).file_name())
        };
        let is_same_file = |other: &&FileId| {
            other.folder == file.folder
                && same_name(&other.id, &file.id)
                && self.get(other).is_some()
                && !(is_listed(&other.id) && is_listed(&file.id))
        };
        let result = match self.entries.keys().find(is_same_file) {
            Some(heir) => retry_while_held(|| fs::rename(self.path(file), self.path(heir))),
            None => retry_while_held(|| fs::remove_file(self.path(file))),
        };
        result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
    }

    fn save_file(&mut self, file: &FileId) -> Result<(), SaveError> {
        let (path, entry) = (self.path(file), &self.entries[file]);
        if entry.error.as_ref().is_some_and(|error| error.is_newer) {
            return Err(SaveError::Newer);
        } else if entry.is_contested() {
            return Err(if entry.error.is_some() { SaveError::Broken } else { SaveError::Contested });
        } else if entry.bytes.is_none() {
            check_id(&file.id)?;
        }
        if let (Some(_), Some(broken)) = (&entry.error, &entry.bytes) {
            write_atomically(&path.with_added_extension("broken"), broken)?;
        }

        let format = self.format(file);
        let text = entry.current.as_ref().map(|value| match &entry.text {
            Some(old) => format.patch(old, value),
            None => format.print(value),
        });
        match &text {
            Some(text) => write_atomically(&path, text.as_bytes()),
            None => self.remove(file),
        }?;

        let entry = self.entries.entry(file.clone()).or_default();
        entry.bytes = text.clone().map(String::into_bytes);
        entry.text = text.or(entry.text.take());
        entry.saved = entry.current.clone();
        entry.error = None;
        self.changed.insert(file.clone());
        Ok(())
    }
}
