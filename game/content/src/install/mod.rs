//! Finding the data folder, and filling an installed player's from what the program carries.

mod upgrade;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::Dir;
use upgrade::upgrade;

use crate::project::{checkout, user_folder};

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
