//! Files that are listed, and are read only once they are wanted.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use serde_json::Value;

use super::{Entry, FileId, Store};
use crate::{FileError, decode_text, read_limited};

/// A file's length, and when it was last changed.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

pub(super) struct Deferred {
    stamp: Stamp,
    /// It has been read and found good, though it may not have been kept.
    is_sound: AtomicBool,
    pub kept: OnceLock<Entry>,
}

impl Deferred {
    pub fn at(path: &Path) -> Self {
        Self { stamp: stamp(path), is_sound: AtomicBool::new(false), kept: OnceLock::new() }
    }
}

impl Store {
    fn read_entry(&self, file: &FileId) -> Entry {
        let path = self.path(file);
        let bytes = match read_limited(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Entry::default(),
            Err(error) => {
                return Entry {
                    bytes: Some(Vec::new()),
                    error: Some(FileError::unreadable(&path, &error)),
                    ..Entry::default()
                };
            }
        };
        let text = decode_text(&bytes).map_err(|problem| FileError::with(&path, problem));
        match text.and_then(|text| Ok((Arc::new(self.format(file).parse(&path, &text)?), text))) {
            Ok((value, text)) => {
                let current = Some(value);
                Entry { saved: current.clone(), current, text: Some(text), bytes: Some(bytes), ..Entry::default() }
            }
            Err(error) => Entry { bytes: Some(bytes), error: Some(error), ..Entry::default() },
        }
    }

    /// A file's entry, which is read now if it has not been.
    pub(super) fn entry(&self, file: &FileId) -> Option<&Entry> {
        self.entries.get(file).or_else(|| Some(self.deferred.get(file)?.kept.get_or_init(|| self.read_entry(file))))
    }

    /// The same, to change. A file that is not there gets an empty one.
    pub(super) fn entry_mut(&mut self, file: &FileId) -> &mut Entry {
        if let Some(deferred) = self.deferred.remove(file) {
            let entry = deferred.kept.into_inner().unwrap_or_else(|| self.read_entry(file));
            self.entries.insert(file.clone(), entry);
        }
        self.entries.entry(file.clone()).or_default()
    }

    /// Whether a file is listed, and is not in memory.
    pub fn is_deferred(&self, file: &FileId) -> bool {
        self.deferred.get(file).is_some_and(|deferred| deferred.kept.get().is_none())
    }

    /// As [`get`](Self::get), but a deferred file is not kept in memory.
    pub fn glance(&self, file: &FileId) -> Option<Arc<Value>> {
        let Some(deferred) = self.deferred.get(file).filter(|_| self.is_deferred(file)) else {
            return self.get(file).cloned();
        };
        let entry = self.read_entry(file);
        if entry.error.is_some() {
            deferred.kept.get_or_init(|| entry);
            return None;
        }
        deferred.is_sound.store(true, Ordering::Relaxed);
        entry.current
    }

    /// Why a file on disk cannot be used. A deferred one is checked once, and not kept.
    pub fn error(&self, file: &FileId) -> Option<&FileError> {
        let Some(deferred) = self.deferred.get(file) else { return self.entries.get(file)?.error.as_ref() };
        if !deferred.is_sound.load(Ordering::Relaxed) {
            self.glance(file);
        }
        deferred.kept.get()?.error.as_ref()
    }

    /// Has the usual reloading follow each deferred file that is in use or has changed.
    pub(super) fn follow_deferred(&mut self) {
        let is_changed = |file: &FileId| self.deferred[file].stamp != stamp(&self.path(file));
        let due = self.deferred.keys().filter(|file| !self.is_deferred(file) || is_changed(file));
        for file in due.cloned().collect::<Vec<_>>() {
            if self.is_deferred(&file) {
                self.changed.insert(file.clone());
            }
            self.entry_mut(&file);
        }
    }
}
