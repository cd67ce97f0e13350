//! The files in a data folder that are not JSON, such as models and music.

use std::path::{Path, PathBuf};

use hairpin_engine::tuning::{UnsafePath, find_within, inner_path, same_name};

use super::Project;

pub const MODELS: &str = "models";
pub const MUSIC: &str = "music";
pub const SOUNDS: &str = "sounds";
pub const PICTURES: &str = "pictures";
pub const FONTS: &str = "fonts";
const AUDIO: &[&str] = &["ogg", "mp3", "flac", "wav"];

const DEEPEST_FOLDER: usize = 4;

/// A folder of assets.
pub struct AssetFolder {
    pub name: &'static str,
    /// The kinds of file that the data may name.
    pub named: &'static [&'static str],
    /// The kinds that those may name in turn. Nothing else is handed over, so that a pack cannot carry a program.
    pub parts: &'static [&'static str],
}

pub const ASSET_FOLDERS: [AssetFolder; 5] = [
    AssetFolder { name: MODELS, named: &["gltf", "glb"], parts: &["bin", "png", "jpg", "jpeg"] },
    AssetFolder { name: MUSIC, named: AUDIO, parts: &[] },
    AssetFolder { name: SOUNDS, named: AUDIO, parts: &[] },
    AssetFolder { name: PICTURES, named: &["png", "jpg", "jpeg"], parts: &[] },
    AssetFolder { name: FONTS, named: &["ttf", "otf"], parts: &[] },
];

/// Why a name cannot be that of an asset.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AssetNameError {
    #[error("{name:?} must end in one of .{}", kinds.join(", ."))]
    OtherKind { name: String, kinds: &'static [&'static str] },
    #[error(transparent)]
    Unsafe(#[from] UnsafePath),
}

fn has_extension(name: &str, kinds: &[&str]) -> bool {
    kinds.contains(&name.rsplit_once('.').unwrap_or_default().1.to_lowercase().as_str())
}

impl AssetFolder {
    pub fn called(name: &str) -> Option<&'static Self> {
        ASSET_FOLDERS.iter().find(|folder| folder.name == name)
    }

    /// The one that a path from the data folder is in, if the file is of a kind that belongs there.
    pub fn holding(path: &str) -> Option<&'static Self> {
        let folder = Self::called(path.split_once('/')?.0)?;
        (folder.can_name(path) || has_extension(path, folder.parts)).then_some(folder)
    }

    pub fn can_name(&self, name: &str) -> bool {
        has_extension(name, self.named)
    }

    fn gather(&self, folder: &Path, prefix: &str, names: &mut Vec<String>) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() && name.matches('/').count() < DEEPEST_FOLDER {
                self.gather(&entry.path(), &format!("{name}/"), names);
            } else if self.can_name(&name) {
                names.push(name);
            }
        }
    }
}

/// Where an asset is. A name from a replay or a host cannot lead out of its folder.
///
/// # Panics
/// If `folder` is none of [`ASSET_FOLDERS`].
pub fn asset_path(data_folder: &Path, folder: &str, name: &str) -> Result<PathBuf, AssetNameError> {
    let kinds = AssetFolder::called(folder).expect("it is a folder of assets");
    if !kinds.can_name(name) {
        return Err(AssetNameError::OtherKind { name: name.into(), kinds: kinds.named });
    }
    Ok(find_within(&data_folder.join(folder), &inner_path("", name)?, same_name))
}

impl Project {
    /// Every asset in a folder, as the data files would name it.
    pub fn asset_names(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        if let Some(kinds) = AssetFolder::called(folder) {
            kinds.gather(&self.store.root().join(folder), "", &mut names);
        }
        names.sort();
        names
    }
}
