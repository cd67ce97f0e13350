//! The glTF files in the data folder.

use std::collections::BTreeSet;

use hairpin_engine::assets::{Model, ModelFile};
use hairpin_engine::tuning::FileError;

use super::{MODELS, Project};

impl Project {
    pub fn model_file(&self, name: &str) -> Result<ModelFile, FileError> {
        ModelFile::new(&self.store.root().join(MODELS), name)
    }

    pub fn load_model(&self, name: &str) -> Result<Model, FileError> {
        self.model_file(name)?.load()
    }

    /// The models that are placed on a track, and its road's.
    pub(crate) fn scenery_models(&self, id: &str) -> BTreeSet<&str> {
        let scenery = self.built_track(id).iter().flat_map(|track| &track.layout.scenery);
        let road = self.store.get(&super::track_file(id)).and_then(|track| track["road"]["model"].as_str());
        scenery.filter_map(|placed| placed.model_name()).chain(road.filter(|name| !name.is_empty())).collect()
    }

    /// Why each model that is named and cannot be drawn cannot be.
    pub(super) fn model_errors(&self) -> Vec<FileError> {
        let of_vehicles = self.vehicles.values().map(|vehicle| vehicle.looks.model.as_str());
        let of_walls = self.settings.walls.0.iter().map(|(_, wall)| wall.look.model.as_str());
        let of_props = self.settings.props.kinds.0.iter().map(|(_, prop)| prop.model.as_str());
        let of_tracks = self.ids(super::TRACKS).into_iter().flat_map(|id| self.scenery_models(id));
        let named: BTreeSet<_> = of_vehicles.chain(of_walls).chain(of_props).chain(of_tracks).collect();
        named.into_iter().filter(|name| !name.is_empty()).filter_map(|name| self.load_model(name).err()).collect()
    }
}
