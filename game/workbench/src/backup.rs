//! The copy of unsaved work that outlives a crash.
//!
//! Each running game has its own, and holds a lock beside it. One whose lock is free was left by a game that has gone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{FileError, read_up_to, write_atomically};
use serde_json::Value;

use hairpin_content::job::Job;

/// It holds each file twice, and a track may be large.
const MAX_MB: u64 = 512;

/// A backup's file, which no other game may offer or delete while this lives.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // Where files cannot be locked, a backup is still better than none.
            _ => Ok(Self { path, _lock: lock }),
        }
    }

    fn delete(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

pub struct Backup {
    folder: PathBuf,
    /// Names the data folder that the work belongs to.
    stem: String,
    own: Option<Claim>,
    /// What is in our own file, or on its way there.
    written: Value,
    writer: Job<io::Result<()>>,
    /// Work that other games left, and that has not been taken or turned down.
    found: Vec<(Claim, Value)>,
}

fn is_empty(edits: &Value) -> bool {
    edits.as_array().is_none_or(Vec::is_empty)
}

impl Backup {
    pub fn open(user_folder: &Path, data_folder: &Path) -> Self {
        let root = data_folder.canonicalize().unwrap_or_default();
        let stem = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(root.as_os_str().as_encoded_bytes()));
        let folder = user_folder.join("unsaved");
        let mut found = Vec::new();
        for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            if name.starts_with(&stem)
                && name.ends_with(".json")
                && let Ok(claim) = Claim::take(file.path())
                && let Ok(bytes) = read_up_to(&claim.path, MAX_MB)
                && let Ok(edits) = serde_json::from_slice(&bytes)
                && !is_empty(&edits)
            {
                found.push((claim, edits));
            }
        }
        Self { folder, stem, own: None, written: Value::Null, writer: Job::default(), found }
    }

    /// The next lot of work that was left behind.
    pub fn found(&self) -> Option<&Value> {
        self.found.last().map(|(_, edits)| edits)
    }

    /// Deletes what [`found`](Self::found) returns.
    pub fn discard_found(&mut self) {
        if let Some((claim, _)) = self.found.pop() {
            claim.delete();
        }
    }

    /// Passes over what [`found`](Self::found) returns, which the next game will offer again.
    pub fn leave_found(&mut self) {
        self.found.pop();
    }

    pub fn is_writing(&self) -> bool {
        self.writer.is_running()
    }

    /// Starts to write the edits if they have changed. With none, the file is deleted.
    pub fn write(&mut self, edits: Value) -> Result<(), FileError> {
        if is_empty(&edits) {
            self.clear();
            return Ok(());
        }
        if edits == self.written {
            return Ok(());
        }
        self.wait()?;
        self.written = edits.clone();
        let path = self.own_path().map_err(|error| self.failure(&error))?;
        self.writer = Job::start(move |_| write_atomically(&path, edits.to_string().as_bytes()));
        Ok(())
    }

    fn own_path(&mut self) -> io::Result<PathBuf> {
        let mut number = 1;
        while self.own.is_none() {
            let path = self.folder.join(format!("{}-{number}.json", self.stem));
            match Claim::take(path) {
                Ok(claim) if !claim.path.exists() => self.own = Some(claim),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                _ => number += 1,
            }
        }
        Ok(self.own.as_ref().map(|claim| claim.path.clone()).unwrap_or_default())
    }

    /// Says if the last write has failed.
    pub fn poll(&mut self) -> Result<(), FileError> {
        self.writer.poll().unwrap_or(Ok(())).map_err(|error| self.failure(&error))
    }

    /// Waits until the last write is on disk.
    pub fn wait(&mut self) -> Result<(), FileError> {
        self.writer.wait().unwrap_or(Ok(())).map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> FileError {
        FileError::new(&self.folder, format!("the copy of unsaved work was not written: {error}"))
    }

    /// Deletes this game's copy.
    pub fn clear(&mut self) {
        self.writer.wait();
        self.written = Value::Null;
        if let Some(claim) = self.own.take() {
            claim.delete();
        }
    }
}

#[test]
fn a_game_offers_and_deletes_only_the_work_of_games_that_have_gone() {
    let home = tempfile::tempdir().unwrap();
    let open = || Backup::open(home.path(), home.path());
    let edits = |id: &str| serde_json::json!([{ "id": id }]);
    let (mut first, mut second) = (open(), open());
    for (backup, id) in [(&mut first, "first"), (&mut second, "second")] {
        backup.write(edits(id)).and_then(|()| backup.wait()).unwrap();
    }
    assert_eq!(open().found(), None);
    second.clear();
    drop(first);

    let mut heir = open();
    assert_eq!((heir.found(), open().found()), (Some(&edits("first")), None));
    heir.discard_found();
    drop(heir);
    assert_eq!(open().found(), None);

    // The first release kept one copy, with no number and no lock.
    fs::write(second.folder.join(format!("{}.json", second.stem)), edits("old").to_string()).unwrap();
    assert_eq!(open().found(), Some(&edits("old")));
}
