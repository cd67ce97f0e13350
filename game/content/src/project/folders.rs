//! Where the data is, and where a player's own things are.

use std::env;
use std::path::{Path, PathBuf};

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
