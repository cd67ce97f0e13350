//! Trying some changes out on a copy of a data folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hairpin_engine::audio::Recording;
use hairpin_engine::tuning::FileError;

use super::Files;
use crate::check::check;
use crate::project::{AssetFolder, DATA_FOLDERS, MODELS, MUSIC, Project, SOUNDS, load_clip};

/// A link may lead back to a folder above it.
const DEEPEST_FOLDER: usize = 8;

/// Copies what the check could read of the folder `inner`, except for the files that are to be replaced.
fn mirror(root: &Path, inner: &str, stage: &Path, replaced: &Files) -> io::Result<()> {
    for entry in root.join(inner).read_dir().into_iter().flatten().flatten() {
        let name = format!("{inner}{}", entry.file_name().to_string_lossy());
        let is_ours =
            !inner.is_empty() || DATA_FOLDERS.contains(&name.as_str()) || AssetFolder::called(&name).is_some();
        let (from, to) = (entry.path(), stage.join(&name));
        if from.is_dir() && is_ours && name.matches('/').count() < DEEPEST_FOLDER {
            fs::create_dir(to)?;
            mirror(root, &format!("{name}/"), stage, replaced)?;
        } else if from.is_file() && (is_ours || name.ends_with(".json")) && !replaced.contains_key(&name) {
            // A hard link costs nothing, where the two folders are on one disk.
            fs::hard_link(from.canonicalize()?, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
        }
    }
    Ok(())
}

/// The check reads only the assets that something uses.
fn fault_of_asset(project: &Project, name: &str) -> Option<FileError> {
    let (folder, inner) = name.split_once('/')?;
    let path = project.store.root().join(name);
    match folder {
        _ if !AssetFolder::called(folder)?.can_name(inner) => None,
        MODELS => project.load_model(inner).err(),
        SOUNDS => load_clip(&path).err(),
        MUSIC => Some(FileError::new(&path, Recording::check(&path).err()?)),
        _ => None,
    }
}

/// What the check would find once `writes` were made in the folder `root`, and does not find now.
pub fn new_faults(root: &Path, writes: &Files) -> io::Result<Vec<FileError>> {
    let folder = tempfile::tempdir()?;
    let stage = folder.path();
    mirror(root, "", stage, writes)?;
    for (name, bytes) in writes {
        let path = stage.join(name);
        fs::create_dir_all(path.parent().unwrap_or(stage))?;
        // On a disk that ignores case, the name may be that of a link to one of the real files.
        let _ = fs::remove_file(&path);
        fs::write(path, bytes)?;
    }
    let staged = Project::open(stage);
    let mut faults = check(&staged);
    for fault in writes.keys().filter_map(|name| fault_of_asset(&staged, name)) {
        if !faults.contains(&fault) {
            faults.push(fault);
        }
    }
    if faults.is_empty() {
        return Ok(faults);
    }

    let before = check(&Project::open(root));
    let written: Vec<PathBuf> = writes.keys().map(|name| root.join(name)).collect();
    for fault in &mut faults {
        fault.path = root.join(fault.path.strip_prefix(stage).unwrap_or(&fault.path));
        let known = before.iter().filter(|old| old.path == fault.path && !written.contains(&old.path));
        let known: Vec<_> = known.flat_map(|old| &old.problems).map(|problem| &problem.field).collect();
        fault.problems.retain(|problem| !known.contains(&&problem.field));
        for problem in &mut fault.problems {
            problem.cause = problem.cause.replace(&*stage.to_string_lossy(), &root.to_string_lossy());
        }
    }
    faults.retain(|fault| !fault.problems.is_empty());
    Ok(faults)
}
