//! Things that are each read from one file of the data folder, and read again when it changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use hairpin_content::project::{FileStamp as Stamp, asset_path, stamp};
use hairpin_engine::tuning::FileError;

struct Asset<T> {
    file: Option<(PathBuf, Stamp)>,
    loaded: Result<T, FileError>,
    /// It has been asked for since the last tidying.
    is_wanted: bool,
}

pub struct Assets<T> {
    data_folder: PathBuf,
    folder: &'static str,
    load: fn(&Path) -> Result<T, FileError>,
    assets: HashMap<String, Asset<T>>,
}

impl<T: Clone> Assets<T> {
    pub fn new(data_folder: &Path, folder: &'static str, load: fn(&Path) -> Result<T, FileError>) -> Self {
        Self { data_folder: data_folder.into(), folder, load, assets: HashMap::new() }
    }

    /// `None` for an empty name, and for a file that cannot be used.
    pub fn get(&mut self, name: &str) -> Option<T> {
        if name.is_empty() {
            return None;
        }
        let asset = self.assets.entry(name.into()).or_insert_with(|| {
            let path = asset_path(&self.data_folder, self.folder, name);
            let path = path.map_err(|cause| FileError::new(&self.data_folder.join(self.folder), cause));
            let file = path.as_ref().ok().map(|path| (path.clone(), stamp(path)));
            Asset { file, loaded: path.and_then(|path| (self.load)(&path)), is_wanted: true }
        });
        asset.is_wanted = true;
        asset.loaded.as_ref().ok().cloned()
    }

    /// Lets go of those that have changed, or have not been asked for since the last call.
    pub fn tidy(&mut self) {
        let is_fresh = |asset: &Asset<T>| asset.file.as_ref().is_none_or(|(path, seen)| stamp(path) == *seen);
        self.assets.retain(|_, asset| std::mem::take(&mut asset.is_wanted) && is_fresh(asset));
    }

    /// Why one that has been asked for cannot be used.
    pub fn error(&self, name: &str) -> Option<&FileError> {
        self.assets.get(name)?.loaded.as_ref().err()
    }
}
