//! The glTF files in the data folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hairpin_engine::assets::Model;
use hairpin_engine::tuning::FileError;

use super::{MODELS, Project};

const DEEPEST_FOLDER: usize = 4;

fn gather(folder: &Path, prefix: &str, names: &mut Vec<String>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        let is = |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
        if path.is_dir() && name.matches('/').count() < DEEPEST_FOLDER {
            gather(&path, &format!("{name}/"), names);
        } else if is("gltf") || is("glb") {
            names.push(name);
        }
    }
}

impl Project {
    pub(crate) fn model_path(&self, name: &str) -> PathBuf {
        self.store.root().join(MODELS).join(name)
    }

    /// Every model that there is, as the data files would name it.
    pub(crate) fn model_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        gather(&self.model_path(""), "", &mut names);
        names.sort();
        names
    }

    /// The models that are placed on a track.
    pub(super) fn scenery_models(&self, id: &str) -> BTreeSet<&str> {
        let scenery = self.built_track(id).iter().flat_map(|track| &track.layout.scenery);
        scenery.filter_map(|placed| placed.model_name()).collect()
    }

    /// Why each model that is named and cannot be drawn cannot be.
    pub(super) fn model_errors(&self) -> Vec<FileError> {
        let of_vehicles = self.vehicles.values().map(|vehicle| vehicle.looks.model.as_str());
        let named: BTreeSet<_> = of_vehicles.chain(self.tracks.keys().flat_map(|id| self.scenery_models(id))).collect();
        named
            .into_iter()
            .filter(|name| !name.is_empty())
            .filter_map(|name| Model::load(&self.model_path(name)).err())
            .collect()
    }
}
