//! Finding the data folder, and filling an installed player's from what the program carries.

mod upgrade;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::Dir;
use upgrade::upgrade;

use crate::project::{GameFile, checkout, exported_data, game_in, user_folder};

/// The data that a program carries.
pub type Shipped = Dir<'static>;

/// The folder that was asked for, else an exported game's, else the checkout's. `None` leaves the user's.
pub fn folder_at_hand(asked: Option<&Path>) -> Option<PathBuf> {
    asked.map(Path::to_owned).or_else(exported_data).or_else(|| Some(checkout()?.join("data")))
}

/// Where the data of the game that a program carries is kept up to date.
fn installed_folder() -> PathBuf {
    user_folder(&GameFile::default().plain_id()).join("data")
}

/// The game that [`data_folder`] would lead to, with nothing installed to find out.
pub fn game_at_hand(asked: Option<&Path>) -> GameFile {
    game_in(&folder_at_hand(asked).unwrap_or_else(installed_folder))
}

/// The folder that is at hand, else the user's, which is kept up to date from `shipped`.
pub fn data_folder(asked: Option<&Path>, shipped: &Dir) -> Result<PathBuf> {
    let (folder, news) = data_folder_with_news(asked, shipped)?;
    news.inspect(|news| tracing::info!("{news}"));
    Ok(folder)
}

/// The same, with what to tell the player of an upgrade.
pub fn data_folder_with_news(asked: Option<&Path>, shipped: &Dir) -> Result<(PathBuf, Option<String>)> {
    if let Some(folder) = folder_at_hand(asked) {
        if !folder.join("settings.json").exists() {
            bail!("{} is not a data folder: it has no settings.json", folder.display());
        }
        return Ok((folder, None));
    }
    let folder = installed_folder();
    let news = match upgrade(shipped, &folder) {
        // What they have can still be played.
        Err(error) if folder.join("settings.json").exists() => {
            Some(format!("{} could not be brought up to date: {error}", folder.display()))
        }
        result => result.with_context(|| format!("cannot fill the data folder {}", folder.display()))?,
    };
    Ok((folder, news))
}
