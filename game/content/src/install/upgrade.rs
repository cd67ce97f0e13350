//! Filling an installed player's data folder, and bringing it what a later release ships.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{FileError, find_within, same_name, write_atomically};
use include_dir::{Dir, DirEntry, File};
use serde::{Deserialize, Serialize};

use crate::check::check;
use crate::project::Project;

/// How many of the files that could not be written are named.
const MOST_NAMED: usize = 5;
const LEDGER: &str = ".shipped.json";
/// The first release kept no ledger. This is the one that it would have.
const FIRST_RELEASE: &str = include_str!("first_release.json");

/// What a folder has been offered. A file with that digest is not the player's work, and one that is gone was deleted.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Ledger {
    version: u32,
    release: Vec<u32>,
    files: BTreeMap<String, String>,
}

/// Line endings are left out, since they depend on the system that built the program.
fn digest(contents: &[u8]) -> String {
    let bytes: Vec<_> = contents.iter().copied().filter(|byte| *byte != b'\r').collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
}

fn files_of<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    let inside = |entry: &'a DirEntry| match entry {
        DirEntry::Dir(folder) => files_of(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(inside).collect()
}

fn name_of(file: &File) -> String {
    file.path().to_string_lossy().replace('\\', "/")
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_atomically(path, bytes).map_err(|cause| FileError::new(path, format!("was not written: {cause}")))
}

/// What became of one shipped file.
enum Outcome {
    /// With where it went, and what was there.
    Written(PathBuf, Option<Vec<u8>>),
    /// The player has changed theirs.
    Kept,
    /// They have it already, or have deleted it.
    Unwanted,
}

/// `offered` is the digest of the file as it was last shipped to this folder.
fn bring(file: &File, root: &Path, offered: Option<&String>) -> Result<Outcome, FileError> {
    let path = find_within(root, &name_of(file), same_name);
    let theirs =
        path.exists().then(|| fs::read(&path)).transpose().map_err(|error| FileError::unreadable(&path, &error))?;
    let own = theirs.as_deref().map(digest);
    if own.as_ref() == offered {
        write(&path, file.contents())?;
        Ok(Outcome::Written(path, theirs))
    } else if own.is_some_and(|own| own != digest(file.contents())) {
        Ok(Outcome::Kept)
    } else {
        Ok(Outcome::Unwanted)
    }
}

/// Writes each shipped file that is new or improved, unless the player has changed or deleted theirs.
///
/// Returns what to tell them, if anything was brought to a folder that they already had.
pub(super) fn upgrade(shipped: &Dir, root: &Path) -> Result<Option<String>, FileError> {
    let mut files = files_of(shipped);
    // The settings mark a folder as filled, so they go last.
    files.sort_by_key(|file| name_of(file) == "settings.json");
    let mut new = Ledger {
        version: 1,
        release: env!("CARGO_PKG_VERSION").split('.').map_while(|part| part.parse().ok()).collect(),
        files: files.iter().map(|file| (name_of(file), digest(file.contents()))).collect(),
    };
    let was_filled = root.join("settings.json").exists();
    let stored = fs::read(root.join(LEDGER)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let of_first_release = || serde_json::from_str(FIRST_RELEASE).expect("it is a ledger");
    let old: Ledger = if was_filled { stored.unwrap_or_else(of_first_release) } else { Ledger::default() };
    if old == new || old.release > new.release {
        return Ok(None);
    }

    let old_faults = if was_filled { check(&Project::open(root)) } else { Vec::new() };
    let (mut written, mut kept, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        let offered = old.files.get(&name_of(file));
        if offered == new.files.get(&name_of(file)) {
            continue;
        }
        match bring(file, root, offered) {
            Ok(Outcome::Written(path, before)) => written.push((file, path, before)),
            Ok(Outcome::Kept) => kept.push(file),
            Ok(Outcome::Unwanted) => {}
            // A folder that is only half filled cannot be played.
            Err(failure) if !was_filled => return Err(failure),
            Err(failure) => {
                kept.push(file);
                failures.push(failure);
            }
        }
    }
    if was_filled {
        kept.extend(take_back_broken(root, &old_faults, &mut written)?);
    }
    let mut left_beside = 0;
    for file in kept {
        let name = name_of(file);
        match write(&root.join(format!("{name}.new")), file.contents()) {
            Ok(()) => left_beside += 1,
            // It has not been offered, so it is tried again at the next start.
            Err(failure) => {
                new.files.remove(&name);
                new.files.extend(old.files.get(&name).map(|digest| (name, digest.clone())));
                failures.push(failure);
            }
        }
    }
    write(&root.join(LEDGER), &serde_json::to_vec_pretty(&new).expect("it is plain data"))?;

    let mut news = format!("New or improved files in this version: {}.", written.len());
    if left_beside > 0 {
        news += &format!(" Left beside your own as .new files, in {}: {}.", root.display(), left_beside);
    }
    for failure in failures.iter().take(MOST_NAMED) {
        news += &format!("\n{failure}");
    }
    Ok(was_filled.then_some(news))
}

/// A shipped file, where it went, and what was there.
type Written<'a> = (&'a File<'a>, PathBuf, Option<Vec<u8>>);

/// Undoes the files that need something which the player has deleted, renamed or retuned, and returns them.
fn take_back_broken<'a>(
    root: &Path,
    old_faults: &[FileError],
    written: &mut Vec<Written<'a>>,
) -> Result<Vec<&'a File<'a>>, FileError> {
    let mut errors = check(&Project::open(root));
    errors.retain(|error| !old_faults.contains(error));
    let mut undone = Vec::new();
    for (file, path, before) in written.extract_if(.., |(_, path, _)| errors.iter().any(|error| error.path == *path)) {
        match before {
            Some(bytes) => write(&path, &bytes)?,
            None => {
                fs::remove_file(&path).map_err(|cause| FileError::new(&path, format!("was not removed: {cause}")))?
            }
        }
        undone.push(file);
    }
    // Others may have needed those.
    if !undone.is_empty() {
        undone.extend(take_back_broken(root, old_faults, written)?);
    }
    Ok(undone)
}
