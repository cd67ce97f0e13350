//! A player's own files. They are saved atomically, and one that is damaged is set aside, never overwritten.
//!
//! Two games may share them, so a save merges this game's changes into whatever is on disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{FileError, Format, Tunable, read_limited, retry_while_held, write_atomically};

/// A value that two games may change at once.
pub trait Merge {
    /// `theirs`, with the changes that lead from `base` to `mine`.
    fn merge(base: &Self, mine: &Self, theirs: &Self) -> Self;
}

/// Merges a value that is changed as a whole. If both changed it, mine wins.
pub fn merge_whole<T: Clone + PartialEq>(base: &T, mine: &T, theirs: &T) -> T {
    if mine == base { theirs.clone() } else { mine.clone() }
}

/// Merges a list whose rows are each changed as a whole, and are told apart by `is_same_row`.
pub fn merge_rows<T: Clone + PartialEq>([base, mine, theirs]: [&[T]; 3], is_same_row: fn(&T, &T) -> bool) -> Vec<T> {
    let mut merged = theirs.to_vec();
    for removed in base.iter().filter(|row| !mine.iter().any(|other| is_same_row(row, other))) {
        merged.retain(|row| !is_same_row(row, removed));
    }
    for changed in mine.iter().filter(|row| !base.contains(row)) {
        match merged.iter_mut().find(|row| is_same_row(row, changed)) {
            Some(row) => row.clone_from(changed),
            None => merged.push(changed.clone()),
        }
    }
    merged
}

/// Keeps other games from saving into a user's folder until it is dropped.
pub struct FolderLock {
    /// `None` where files cannot be locked. Saving without the lock is better than not saving.
    _file: Option<File>,
}

impl FolderLock {
    pub fn take(folder: &Path) -> Self {
        let lock = || {
            fs::create_dir_all(folder)?;
            let file = File::create(folder.join(".lock"))?;
            file.lock().map(|()| file)
        };
        Self { _file: lock().ok() }
    }
}

/// What became of a file that could not be read.
pub struct SetAside {
    /// If it was not, it must be left alone.
    pub is_moved: bool,
    pub message: String,
}

/// Moves a damaged file to a free name beside it.
pub fn set_aside(error: &FileError) -> SetAside {
    let outcome = |is_moved, what: &str| SetAside { is_moved, message: format!("{error}\n{what}") };
    if error.is_newer {
        return outcome(false, "It is left as it is, and nothing will be saved to it.");
    }
    let name = |number: u32| PathBuf::from(format!("{}.damaged-{number}", error.path.display()));
    let free = (1..).map(name).find(|path| !path.exists()).unwrap_or_default();
    match retry_while_held(|| fs::rename(&error.path, &free)) {
        Ok(()) => outcome(true, &format!("It was set aside as {}.", free.display())),
        Err(cause) => outcome(false, &format!("It could not be set aside ({cause}), and is left as it is.")),
    }
}

/// A tunable kept in one JSON file.
pub struct Stored<T> {
    pub value: T,
    /// `value` as it was when it was last saved or read.
    base: T,
    /// What the file held when it was last saved or read.
    on_disk: T,
    bytes: Vec<u8>,
    format: Format,
    path: PathBuf,
    /// There is no file, or it is from a newer release, or it is damaged and cannot be moved.
    is_left_alone: bool,
    /// The last try at saving failed, and that has been reported.
    is_failing: bool,
}

impl<T: Tunable + PartialEq + Merge> Stored<T> {
    /// Reads the format's file in `folder`. If that fails, the defaults stand in, and a message is added to `messages`.
    pub fn open(folder: &Path, format: Format, messages: &mut Vec<String>) -> Self {
        let path = folder.join(format!("{}.json", format.name));
        let mut stored = Self { path, is_left_alone: false, ..Self::in_memory(format, T::default()) };
        stored.read_or_set_aside(messages);
        stored.value = stored.on_disk.clone();
        stored.base = stored.on_disk.clone();
        stored
    }

    /// A value with no file.
    pub fn in_memory(format: Format, value: T) -> Self {
        Self {
            value,
            base: T::default(),
            on_disk: T::default(),
            bytes: b"{}".into(),
            path: PathBuf::new(),
            format,
            is_left_alone: true,
            is_failing: false,
        }
    }

    /// Returns whether the file has changed.
    fn read(&mut self) -> Result<bool, FileError> {
        if self.is_left_alone || !self.path.exists() {
            return Ok(false);
        }
        let bytes = read_limited(&self.path).map_err(|error| FileError::unreadable(&self.path, &error))?;
        if bytes == self.bytes {
            return Ok(false);
        }
        self.on_disk = T::from_value(&self.format.parse_bytes(&self.path, &bytes)?);
        self.bytes = bytes;
        Ok(true)
    }

    fn read_or_set_aside(&mut self, messages: &mut Vec<String>) {
        if let Err(error) = self.read() {
            let outcome = set_aside(&error);
            self.is_left_alone = !outcome.is_moved;
            messages.push(outcome.message);
        }
    }

    /// Takes in what another game has saved, and keeps this one's changes.
    pub(crate) fn refresh(&mut self) {
        // A file that cannot be read may be half way through an editor's save. It is dealt with when we next save.
        if self.read() == Ok(true) {
            self.value = T::merge(&self.base, &self.value, &self.on_disk);
            self.base = self.on_disk.clone();
        }
    }

    pub fn is_unsaved(&self) -> bool {
        !self.is_left_alone && self.value != self.base
    }

    /// Writes this game's changes. A failure is reported once, and tried again at every call.
    pub fn save(&mut self, _: &FolderLock, messages: &mut Vec<String>) {
        if self.is_unsaved() {
            self.read_or_set_aside(messages);
        }
        if !self.is_unsaved() {
            return;
        }
        // Anything out of range would make the file unreadable.
        self.value = self.value.clamped();
        let merged = T::merge(&self.base, &self.value, &self.on_disk).clamped();
        let text = self.format.print(&merged.to_value());
        if let Err(error) = write_atomically(&self.path, text.as_bytes()) {
            if !self.is_failing {
                messages.push(FileError::new(&self.path, format!("was not saved: {error}")).to_string());
            }
            self.is_failing = true;
            return;
        }
        self.is_failing = false;
        self.base = self.value.clone();
        self.on_disk = merged;
        self.bytes = text.into_bytes();
        // The schema only helps a text editor.
        let schema = self.path.with_file_name(format!("schemas/{}.schema.json", self.format.name));
        let _ = write_atomically(&schema, self.format.json_schema().as_bytes());
    }
}
