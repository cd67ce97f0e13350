//! A player's own files. They are saved atomically, and one that is damaged is set aside, never overwritten.

use std::fs;
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{FileError, Format, Tunable, write_atomically};

/// A tunable kept in one JSON file.
pub struct Stored<T> {
    pub(crate) value: T,
    saved: T,
    format: Format,
    /// The last try at saving failed, and that has been reported.
    is_failing: bool,
    /// `None` if the file must be left alone.
    path: Option<PathBuf>,
}

/// Moves a damaged file to a free name beside it, and says so. The error says why a file stays, and must be left alone.
pub fn set_aside(error: &FileError) -> Result<String, String> {
    if error.is_newer {
        return Err(format!("{error}\nIt is left as it is, and nothing will be saved to it."));
    }
    let name = |number: u32| PathBuf::from(format!("{}.damaged-{number}", error.path.display()));
    let free = (1..).map(name).find(|path| !path.exists()).unwrap_or_default();
    match fs::rename(&error.path, &free) {
        Ok(()) => Ok(format!("{error}\nIt was set aside as {}.", free.display())),
        Err(cause) => Err(format!("{error}\nIt could not be set aside ({cause}), and is left as it is.")),
    }
}

impl<T: Tunable + PartialEq> Stored<T> {
    /// Reads `folder/name.json`. If that fails, the defaults stand in, and a message is added to `messages`.
    pub(crate) fn open(folder: &Path, name: &'static str, messages: &mut Vec<String>) -> Self {
        let (format, path) =
            (Format { name, folder: "", version: 1, kind: T::kind() }, folder.join(format!("{name}.json")));
        let (value, is_ours) = match path.exists().then(|| format.load(&path)) {
            None => (T::default(), true),
            Some(Ok(value)) => (T::from_value(&value), true),
            Some(Err(error)) => {
                let outcome = set_aside(&error);
                let is_ours = outcome.is_ok();
                messages.push(outcome.unwrap_or_else(|message| message));
                (T::default(), is_ours)
            }
        };
        Self { saved: value.clone(), value, format, is_failing: false, path: is_ours.then_some(path) }
    }

    /// Writes the value if it differs from the file. A failure is reported once, and tried again at every call.
    pub(crate) fn save(&mut self) -> Result<(), FileError> {
        let Some(path) = self.path.as_ref().filter(|_| self.value != self.saved) else { return Ok(()) };
        // Anything out of range would make the file unreadable.
        self.value = self.value.clamped();
        let schema = path.with_file_name(format!("schemas/{}.schema.json", self.format.name));
        let written = write_atomically(path, self.format.print(&self.value.to_value()).as_bytes());
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Ok(()) => {
                self.saved = self.value.clone();
                // The schema only helps a text editor.
                let _ = write_atomically(&schema, self.format.json_schema().as_bytes());
                Ok(())
            }
            Err(_) if was_failing => Ok(()),
            Err(error) => Err(FileError::new(path, format!("was not saved: {error}"))),
        }
    }
}
