//! Where the data is, and where a player's own things are.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::Dir;

use super::upgrade::upgrade;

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

/// The folder that was asked for, else the checkout's, else the user's, which is kept up to date from `shipped`.
pub fn data_folder(asked: Option<&Path>, shipped: &Dir) -> Result<PathBuf> {
    let (folder, news) = data_folder_with_news(asked, shipped)?;
    news.inspect(|news| tracing::info!("{news}"));
    Ok(folder)
}

/// The same, with what to tell the player of an upgrade.
pub fn data_folder_with_news(asked: Option<&Path>, shipped: &Dir) -> Result<(PathBuf, Option<String>)> {
    if let Some(folder) = asked {
        if !folder.join("settings.json").exists() {
            bail!("{} is not a data folder: it has no settings.json", folder.display());
        }
        return Ok((folder.into(), None));
    }
    if let Some(checkout) = checkout() {
        return Ok((checkout.join("data"), None));
    }
    let folder = user_folder().join("data");
    let news = match upgrade(shipped, &folder) {
        // What they have can still be played.
        Err(error) if folder.join("settings.json").exists() => {
            Some(format!("{} could not be brought up to date: {error}", folder.display()))
        }
        result => result.with_context(|| format!("cannot fill the data folder {}", folder.display()))?,
    };
    Ok((folder, news))
}
