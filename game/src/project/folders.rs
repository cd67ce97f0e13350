//! Where the data is, and where a player's own things are.

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result, bail};
use hairpin_engine::tuning::write_atomically;
use include_dir::{Dir, DirEntry};

/// The per-user folder. `HAIRPIN_HOME` overrides the system's choice.
pub fn user_folder() -> PathBuf {
    let system = || directories::ProjectDirs::from("", "", "hairpin").map(|folders| folders.data_dir().to_owned());
    env::var_os("HAIRPIN_HOME").map(PathBuf::from).or_else(system).unwrap_or_else(|| env::temp_dir().join("hairpin"))
}

/// The checkout that this program is run from, or was built in and has not left.
pub fn checkout() -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| folder.join("game/Cargo.toml").is_file() && folder.join("shaders").is_dir();
    [env::current_dir(), env::current_exe()]
        .iter()
        .flatten()
        .find_map(|start| start.ancestors().find(is_checkout).map(Path::to_owned))
}

/// The folder that was asked for, else the checkout's, else the user's, filled from `shipped` on first use.
pub fn data_folder(asked: Option<&Path>, shipped: &Dir) -> Result<PathBuf> {
    if let Some(folder) = asked {
        if !folder.join("settings.json").exists() {
            bail!("{} is not a data folder: it has no settings.json", folder.display());
        }
        return Ok(folder.into());
    }
    if let Some(checkout) = checkout() {
        return Ok(checkout.join("data"));
    }
    let folder = user_folder().join("data");
    if !folder.join("settings.json").exists() {
        unpack(shipped, &folder).with_context(|| format!("cannot fill the data folder {}", folder.display()))?;
    }
    Ok(folder)
}

fn unpack(source: &Dir, root: &Path) -> io::Result<()> {
    // Folders first, so that settings.json appears only once all else is there.
    let (folders, files): (Vec<_>, Vec<_>) = source.entries().iter().partition(|entry| entry.as_dir().is_some());
    for entry in folders.into_iter().chain(files) {
        match entry {
            DirEntry::Dir(folder) => unpack(folder, root)?,
            DirEntry::File(file) if !root.join(file.path()).exists() => {
                write_atomically(&root.join(file.path()), file.contents())?
            }
            DirEntry::File(_) => {}
        }
    }
    Ok(())
}
