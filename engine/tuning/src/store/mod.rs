//! A folder of data files, as edited in memory and as saved on disk.

mod deferred;
mod sync;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::history::{Contents, History, Step};
use super::{FileError, Format, check, check_id, extension_in, same_name};

/// Names a file in a [`Store`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId {
    /// Its [`Format::folder`].
    pub folder: &'static str,
    /// Its stem.
    pub id: String,
}

impl FileId {
    /// The file `folder/id.json`.
    pub fn new(folder: &'static str, id: impl Into<String>) -> Self {
        Self { folder, id: id.into() }
    }

    fn file_name(&self) -> String {
        format!("{}{}", self.id, extension_in(self.folder))
    }
}

impl std::fmt::Display for FileId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}{}", self.folder, if self.folder.is_empty() { "" } else { "/" }, self.file_name())
    }
}

/// What to do about a file that changed on disk while it had unsaved edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// The edits stay, and the next save writes them over the file.
    KeepMine,
    /// The file replaces the edits, as a step that can be undone.
    TakeDisk,
    /// The edited fields stay, and the rest come from the file.
    Merge,
}

#[derive(Default)]
struct Entry {
    current: Contents,
    /// The last good contents on disk.
    saved: Contents,
    /// Their text, which a save patches so that comments stay. A copy starts with its original's.
    text: Option<String>,
    /// What was on disk when last read, good or not.
    bytes: Option<Vec<u8>>,
    /// Why `bytes` are no good.
    error: Option<FileError>,
    /// Set when the file changed under unsaved edits, to the contents that the edits started from.
    conflict: Option<Contents>,
    /// The designer has agreed to replace the broken file.
    may_replace_broken: bool,
    /// When the file was first seen missing or broken, while that may yet be an editor in mid-save.
    suspect_since: Option<Instant>,
}

/// Every file of some formats in one folder, with unsaved edits, undo and reloading.
///
/// A broken file is an error beside its last good value, and never stops the others loading.
pub struct Store {
    root: PathBuf,
    formats: Vec<Format>,
    entries: BTreeMap<FileId, Entry>,
    /// No file is both here and in `entries`.
    deferred: BTreeMap<FileId, deferred::Deferred>,
    history: History,
    changed: BTreeSet<FileId>,
}

impl Store {
    /// Reads every file.
    pub fn open(root: &Path, formats: Vec<Format>) -> Self {
        Self::open_deferring(root, formats, &[])
    }

    /// Reads every file but those in some folders, each of which is read when it is first wanted.
    pub fn open_deferring(root: &Path, formats: Vec<Format>, folders: &[&str]) -> Self {
        let mut store = Self {
            deferred: BTreeMap::new(),
            root: root.into(),
            formats,
            entries: BTreeMap::new(),
            history: History::default(),
            changed: BTreeSet::new(),
        };
        for file in store.listed().into_iter().filter(|file| folders.contains(&file.folder)) {
            store.deferred.insert(file.clone(), deferred::Deferred::at(&store.path(&file)));
            store.changed.insert(file);
        }
        store.reload_now();
        store.history = History::default();
        store
    }

    /// The folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a file is, or would be.
    pub fn path(&self, file: &FileId) -> PathBuf {
        self.root.join(file.folder).join(file.file_name())
    }

    /// A file's format.
    ///
    /// # Panics
    /// If the store has no format for such a file.
    pub fn format(&self, file: &FileId) -> &Format {
        let fits =
            |format: &&Format| format.folder == file.folder && (!file.folder.is_empty() || format.name == file.id);
        self.formats.iter().find(fits).unwrap_or_else(|| panic!("{file} has no format"))
    }

    /// A file's value, with any unsaved edits.
    pub fn get(&self, file: &FileId) -> Option<&Arc<Value>> {
        self.entry(file)?.current.as_ref()
    }

    /// A file's last good value on disk.
    pub fn saved(&self, file: &FileId) -> Option<&Arc<Value>> {
        self.entry(file)?.saved.as_ref()
    }

    /// Whether a file was edited, created or deleted since it was saved.
    pub fn is_unsaved(&self, file: &FileId) -> bool {
        self.entries.get(file).is_some_and(|entry| entry.current != entry.saved)
    }

    /// Every file that a save would write or delete.
    pub fn unsaved(&self) -> impl Iterator<Item = &FileId> {
        self.entries.keys().filter(|file| self.is_unsaved(file))
    }

    /// The files on disk that cannot be used, and why.
    pub fn errors(&self) -> impl Iterator<Item = (&FileId, &FileError)> {
        let files: BTreeSet<_> = self.entries.keys().chain(self.deferred.keys()).collect();
        files.into_iter().filter_map(|file| Some((file, self.error(file)?)))
    }

    /// The same for one folder, so that no other's deferred files are checked.
    pub fn errors_in(&self, folder: &str) -> impl Iterator<Item = (&FileId, &FileError)> {
        let files = self.entries.keys().chain(self.deferred.keys()).filter(move |file| file.folder == folder);
        files.filter_map(|file| Some((file, self.error(file)?)))
    }

    /// The files that cannot be saved until the designer has chosen a [`Resolution`].
    pub fn conflicts(&self) -> impl Iterator<Item = &FileId> {
        self.unsaved().filter(|file| self.entries[file].is_contested())
    }

    /// The files whose value has changed, by any means, since this was last called.
    pub fn take_changed(&mut self) -> BTreeSet<FileId> {
        std::mem::take(&mut self.changed)
    }

    /// Says why a new file cannot have this name.
    pub fn check_new(&self, file: &FileId) -> Result<(), crate::NameError> {
        check_id(&file.id)?;
        let clashes = |other: &&FileId| {
            other.folder == file.folder
                && same_name(&other.id, &file.id)
                && (self.get(other).is_some() || self.error(other).is_some())
        };
        match self.entries.keys().chain(self.deferred.keys()).find(clashes) {
            Some(other) => Err(crate::NameError::Taken(other.to_string())),
            None => Ok(()),
        }
    }

    /// Changes or creates a file in memory, as part of the open undo step. The value is brought into range.
    ///
    /// # Panics
    /// If the store has no format for that file.
    pub fn set(&mut self, label: &str, file: &FileId, value: &Value) {
        let value = check::repair(&self.format(file).kind, value).0;
        self.edit(label, file, Some(Arc::new(value)));
    }

    /// As [`set`](Self::set), for some parts of a file, each at a JSON pointer. It takes no longer in a large file.
    ///
    /// Returns false, and changes nothing, if a part is not there or a list would pass its limits.
    pub fn set_parts(&mut self, label: &str, file: &FileId, parts: &[(String, Value)]) -> bool {
        let Some(whole) = self.get(file) else { return false };
        let kind = &self.format(file).kind;
        let repaired = |(pointer, part): &(String, Value)| check::repair_part(kind, whole, pointer, part);
        let Some(repaired) = parts.iter().map(repaired).collect::<Option<Vec<_>>>() else { return false };
        let parts = parts.iter().map(|(pointer, _)| pointer).zip(repaired);
        let changes: Vec<_> = parts.filter(|(pointer, part)| whole.pointer(pointer) != Some(part)).collect();
        if changes.is_empty() {
            return true;
        }
        let mut whole = Arc::clone(whole);
        self.edit(label, file, None);
        // Within one step nothing else has the value any more, so it is not copied.
        let value = Arc::make_mut(&mut whole);
        for (pointer, part) in changes {
            if let Some(slot) = value.pointer_mut(pointer) {
                *slot = part;
            }
        }
        self.replace(file, Some(whole));
        true
    }

    /// Creates `to` as a copy of `from`, comments included, as part of the open undo step.
    pub fn copy(&mut self, label: &str, from: &FileId, to: &FileId) {
        let Some(Entry { current, text, .. }) = self.entry(from) else { return };
        let (contents, text) = (current.clone(), text.clone());
        self.edit(label, to, contents);
        if let Some(entry) = self.entries.get_mut(to).filter(|entry| entry.saved.is_none()) {
            entry.text = text;
        }
    }

    /// Deletes a file in memory, as part of the open undo step.
    pub fn delete(&mut self, label: &str, file: &FileId) {
        self.edit(label, file, None);
    }

    fn edit(&mut self, label: &str, file: &FileId, contents: Contents) {
        if self.get(file) != contents.as_ref() {
            let before = self.replace(file, contents);
            self.history.record(label, file, before);
        }
    }

    fn replace(&mut self, file: &FileId, contents: Contents) -> Contents {
        self.changed.insert(file.clone());
        let entry = self.entry_mut(file);
        if contents == entry.saved {
            entry.conflict = None;
        }
        std::mem::replace(&mut entry.current, contents)
    }

    /// Ends the open undo step. Call it when a drag or a click is over.
    pub fn close_step(&mut self) {
        self.history.close(|file| self.entries.get(file).and_then(|entry| entry.current.clone()));
    }

    /// What [`undo`](Self::undo) would take back.
    pub fn undo_label(&self) -> Option<&str> {
        let open = Some(&self.history.open).filter(|step| !step.before.is_empty());
        open.or(self.history.undo.back()).map(|step| step.label.as_str())
    }

    /// What [`redo`](Self::redo) would do again.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo.last().map(|step| step.label.as_str())
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.close_step();
        if let Some(step) = self.history.undo.pop_back() {
            let inverse = self.restore(step);
            self.history.redo.push(inverse);
        }
    }

    /// Does the last undone step again.
    pub fn redo(&mut self) {
        self.close_step();
        if let Some(step) = self.history.redo.pop() {
            let inverse = self.restore(step);
            self.history.undo.push_back(inverse);
        }
    }

    fn restore(&mut self, mut step: Step) -> Step {
        for (file, contents) in &mut step.before {
            *contents = self.replace(file, contents.take());
        }
        step
    }

    /// The edits and the file on disk together, if they changed no list in ways that cannot both be kept.
    fn merged(&self, file: &FileId) -> Option<Arc<Value>> {
        let entry = self.entries.get(file).filter(|entry| entry.error.is_none())?;
        // Edits to a file that could not be read started from the defaults.
        let defaults = || Arc::new(check::repair(&self.format(file).kind, &Value::Object(Default::default())).0);
        let merged =
            merge(&entry.conflict.clone()?.unwrap_or_else(defaults), entry.current.as_ref()?, entry.saved.as_ref()?)?;
        check::repair(&self.format(file).kind, &merged).1.is_empty().then(|| Arc::new(merged))
    }

    /// Whether [`Resolution::Merge`] can settle a conflict.
    pub fn can_merge(&self, file: &FileId) -> bool {
        self.merged(file).is_some()
    }

    /// Settles one of the [`conflicts`](Self::conflicts). A merge that cannot be made leaves it unsettled.
    pub fn resolve(&mut self, file: &FileId, resolution: Resolution) {
        let contents = match resolution {
            Resolution::KeepMine => self.get(file).cloned(),
            Resolution::TakeDisk => self.saved(file).cloned(),
            Resolution::Merge if !self.can_merge(file) => return,
            Resolution::Merge => self.merged(file),
        };
        let Some(entry) = self.entries.get_mut(file) else { return };
        entry.conflict = None;
        entry.may_replace_broken = resolution == Resolution::KeepMine;
        self.close_step();
        self.edit(&format!("reload {file}"), file, contents);
        self.close_step();
    }

    /// The unsaved edits, for [`recover`](Self::recover) to bring back after a crash.
    pub fn snapshot(&self) -> Value {
        let edit = |file: &FileId| {
            let entry = &self.entries[file];
            let value = entry.current.as_deref();
            // What the edits started from, which is not what is on disk if that has changed under them.
            let base = entry.conflict.as_ref().unwrap_or(&entry.saved).as_deref();
            let text = if entry.saved.is_none() { entry.text.as_ref() } else { None };
            serde_json::json!({
                "folder": file.folder,
                "id": file.id,
                "version": self.format(file).version(),
                "value": value,
                "base": base,
                "text": text,
            })
        };
        self.unsaved().map(edit).collect()
    }

    /// Applies a snapshot as one undo step. A file that has changed on disk since then becomes a conflict.
    pub fn recover(&mut self, snapshot: &Value) {
        self.close_step();
        for edit in snapshot.as_array().into_iter().flatten() {
            let id = edit["id"].as_str().unwrap_or_default();
            let fits = |f: &&Format| edit["folder"] == f.folder && (!f.folder.is_empty() || f.name == id);
            if id.contains(['/', '\\']) {
                continue;
            }
            let Some(format) = self.formats.iter().find(fits) else { continue };
            let file = FileId::new(format.folder, id);
            let version = edit["version"].as_u64().unwrap_or(1) as u32;
            let [value, base] = ["value", "base"].map(|key| {
                let mut value = Some(edit[key].clone()).filter(Value::is_object)?;
                format.migrate(&mut value, version);
                Some(Arc::new(check::repair(&format.kind, &value).0))
            });
            self.edit("recover unsaved work", &file, value);
            let entry = self.entry_mut(&file);
            entry.text = entry.text.take().or(edit["text"].as_str().map(String::from));
            if entry.saved != base {
                entry.conflict = Some(base);
            }
        }
        self.close_step();
    }
}

impl Entry {
    fn is_contested(&self) -> bool {
        self.conflict.is_some() || self.error.as_ref().is_some_and(|error| !self.may_replace_broken && !error.is_newer)
    }
}

/// `None` where both sides changed one value differently, or changed a list's length and its rows.
fn merge(base: &Value, mine: &Value, theirs: &Value) -> Option<Value> {
    match (base, mine, theirs) {
        _ if mine == base => Some(theirs.clone()),
        _ if theirs == base || theirs == mine => Some(mine.clone()),
        // Objects with other keys are other cases of a union.
        (Value::Object(old), Value::Object(fields), Value::Object(other))
            if old.keys().eq(fields.keys()) && old.keys().eq(other.keys()) =>
        {
            fields.iter().map(|(key, v)| Some((key.clone(), merge(&base[key], v, &theirs[key])?))).collect()
        }
        (Value::Array(base), Value::Array(mine), Value::Array(theirs))
            if base.len() == mine.len() && base.len() == theirs.len() =>
        {
            (0..base.len()).map(|index| merge(&base[index], &mine[index], &theirs[index])).collect()
        }
        _ => None,
    }
}
