//! The file that keeps a run's failures, for a player who started the game with a double click.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// A driver may complain at every frame.
const MOST_BYTES: u64 = 1 << 20;

/// It is opened by the first failure, so a run with none leaves the last one's to be read.
pub struct LogFile {
    path: PathBuf,
    /// The first line of the file.
    heading: String,
    file: Mutex<Option<File>>,
}

impl LogFile {
    /// `program` names it and its version.
    pub fn new(path: PathBuf, program: &str) -> Self {
        Self { path, heading: format!("{}, {program}\n", jiff::Timestamp::now()), file: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn create(&self) -> io::Result<File> {
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
        let mut file = File::create(&self.path)?;
        file.write_all(self.heading.as_bytes())?;
        Ok(file)
    }

    /// Adds to it, however long it is.
    pub fn append(&self, text: &[u8]) -> io::Result<()> {
        let mut slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        match &mut *slot {
            Some(file) => file.write_all(text),
            None => slot.insert(self.create()?).write_all(text),
        }
    }

    fn is_full(&self) -> bool {
        let slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        slot.as_ref().and_then(|file| file.metadata().ok()).is_some_and(|file| file.len() > MOST_BYTES)
    }
}

impl Write for &LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if !self.is_full() {
            self.append(line)?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
