//! Filling an installed player's data folder, and bringing it what a later release ships.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hairpin_engine::tuning::{same_name, write_atomically};
use include_dir::{Dir, DirEntry, File};
use serde::{Deserialize, Serialize};

use super::Project;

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

/// The file at `path`, in whatever case the player spelt it.
fn existing(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let mut entries = fs::read_dir(path.parent()?).ok()?.flatten();
    entries.find(|entry| same_name(&entry.file_name().to_string_lossy(), name)).map(|entry| entry.path())
}

fn put_beside(root: &Path, file: &File) -> io::Result<()> {
    write_atomically(&root.join(name_of(file) + ".new"), file.contents())
}

/// Writes each shipped file that is new or improved, unless the player has changed or deleted theirs.
///
/// Returns what to tell them, if anything was brought to a folder that they already had.
pub(super) fn upgrade(shipped: &Dir, root: &Path) -> io::Result<Option<String>> {
    let mut files = files_of(shipped);
    // The settings mark a folder as filled, so they go last.
    files.sort_by_key(|file| name_of(file) == "settings.json");
    let new = Ledger {
        version: 1,
        release: env!("CARGO_PKG_VERSION").split('.').map_while(|part| part.parse().ok()).collect(),
        files: files.iter().map(|file| (name_of(file), digest(file.contents()))).collect(),
    };
    let was_filled = root.join("settings.json").exists();
    let stored = fs::read(root.join(LEDGER)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let old: Ledger =
        if was_filled { stored.map_or_else(|| serde_json::from_str(FIRST_RELEASE), Ok)? } else { Ledger::default() };
    if old == new || old.release > new.release {
        return Ok(None);
    }

    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for file in files {
        let name = name_of(file);
        let (offered, path) = (old.files.get(&name), root.join(&name));
        if offered == new.files.get(&name) {
            continue;
        }
        let found = existing(&path);
        let theirs = found.as_ref().map(fs::read).transpose()?;
        let own = theirs.as_deref().map(digest);
        if own.as_ref() == offered {
            let path = found.unwrap_or(path);
            write_atomically(&path, file.contents())?;
            written.push((file, path, theirs));
        } else if own.is_some() && own.as_ref() != new.files.get(&name) {
            kept.push(file);
        }
    }
    if was_filled {
        kept.extend(take_back_broken(root, &mut written)?);
    }
    kept.iter().try_for_each(|file| put_beside(root, file))?;
    write_atomically(&root.join(LEDGER), &serde_json::to_vec_pretty(&new)?)?;

    let mut news = format!("New or improved files in this version: {}.", written.len());
    if !kept.is_empty() {
        news += &format!(" Left beside your own as .new files, in {}: {}.", root.display(), kept.len());
    }
    Ok(was_filled.then_some(news))
}

/// A shipped file, where it went, and what was there.
type Written<'a> = (&'a File<'a>, PathBuf, Option<Vec<u8>>);

/// Undoes the files that need something which the player has deleted or renamed, and returns them.
fn take_back_broken<'a>(root: &Path, written: &mut Vec<Written<'a>>) -> io::Result<Vec<&'a File<'a>>> {
    let errors = Project::open(root).errors();
    let mut undone = Vec::new();
    for (file, path, before) in written.extract_if(.., |(_, path, _)| errors.iter().any(|error| error.path == *path)) {
        before.map_or_else(|| fs::remove_file(&path), |bytes| write_atomically(&path, &bytes))?;
        undone.push(file);
    }
    // Others may have needed those.
    if !undone.is_empty() {
        undone.extend(take_back_broken(root, written)?);
    }
    Ok(undone)
}
