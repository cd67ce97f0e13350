//! Where the data is, and where a player's own things are.

use std::env;
use std::path::{Path, PathBuf};

use hairpin_engine::tuning::Tunable;

use super::{GameFile, game_format};

/// The players' folder for the game with this id. `HAIRPIN_HOME` overrides the system's choice.
pub fn user_folder(game: &str) -> PathBuf {
    let system = || directories::ProjectDirs::from("", "", game).map(|folders| folders.data_dir().to_owned());
    match env::var_os("HAIRPIN_HOME").map(PathBuf::from) {
        // A data folder that names no game has always kept its players' files at the top.
        Some(home) if game == GameFile::default().plain_id() => home,
        Some(home) => home.join("games").join(game),
        None => system().unwrap_or_else(|| env::temp_dir().join(game)),
    }
}

/// What stands in for a `game.json` that cannot be read. Its id is its own, so that no other game's files are touched.
pub(super) fn unreadable_game(data_folder: &Path) -> GameFile {
    let folder = data_folder.canonicalize().unwrap_or_else(|_| data_folder.into());
    let digest = xxhash_rust::xxh3::xxh3_64(folder.as_os_str().as_encoded_bytes());
    GameFile { title: "Untitled".into(), id: format!("untitled-{:08x}", digest as u32), ..GameFile::default() }
}

/// The game in a data folder, without reading the rest of it.
pub fn game_in(data_folder: &Path) -> GameFile {
    let path = data_folder.join("game.json");
    if !path.exists() {
        return GameFile::default();
    }
    game_format().load(&path).map_or_else(|_| unreadable_game(data_folder), |value| GameFile::from_value(&value))
}

/// The data folder beside this program, if the program is that of an exported game.
pub fn exported_data() -> Option<PathBuf> {
    let folder = env::current_exe().ok()?.with_file_name("data");
    folder.join("game.json").is_file().then_some(folder)
}

/// The checkout that this program is run from, or was built in and has not left.
pub fn checkout() -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| folder.join("game/Cargo.toml").is_file() && folder.join("shaders").is_dir();
    [env::current_dir(), env::current_exe()]
        .iter()
        .flatten()
        .find_map(|start| start.ancestors().find(is_checkout).map(Path::to_owned))
}

/// Where to put a file that a player is to find and send on: their desktop, if they have one.
pub fn outbox(game: &str) -> PathBuf {
    let desktop = directories::UserDirs::new().and_then(|folders| Some(folders.desktop_dir()?.to_owned()));
    let is_usable = |desktop: &PathBuf| desktop.is_dir() && env::var_os("HAIRPIN_HOME").is_none();
    desktop.filter(is_usable).unwrap_or_else(|| user_folder(game))
}
