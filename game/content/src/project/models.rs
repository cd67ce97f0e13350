//! The glTF files in the data folder.

use std::collections::BTreeSet;
use std::path::Path;

use hairpin_engine::assets::{Model, ModelFile};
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
    pub fn model_file(&self, name: &str) -> Result<ModelFile, FileError> {
        ModelFile::new(&self.store.root().join(MODELS), name)
    }

    pub fn load_model(&self, name: &str) -> Result<Model, FileError> {
        self.model_file(name)?.load()
    }

    /// Every model that there is, as the data files would name it.
    pub fn model_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        gather(&self.store.root().join(MODELS), "", &mut names);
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
        named.into_iter().filter(|name| !name.is_empty()).filter_map(|name| self.load_model(name).err()).collect()
    }
}
