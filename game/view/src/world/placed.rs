//! Scenery that is drawn from glTF files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Weak};

use glam::{Affine3A, Vec3};
use hairpin_engine::assets::Model;
use hairpin_engine::assets::ModelFile;
use hairpin_engine::render::{Instance, Material, Mesh, Shape};
use hairpin_engine::tuning::{Colour, FileError};

use super::kit::range_of;
use super::motion::transform_at;
use super::scenery::loose_transform;
use crate::watched::WatchedModels;
use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::{Look, SceneryKind, Track};

pub struct SceneryModel {
    meshes: Vec<Mesh>,
    /// The middle of its underside, which is what stands on the ground.
    foot: Vec3,
    pub size: Vec3,
}

impl SceneryModel {
    pub fn new(model: &Model) -> Self {
        let meshes: Vec<_> = model.parts.iter().map(|part| part.mesh.clone()).collect();
        let bounds = meshes.iter().map(|mesh| mesh.shape().bounds());
        let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Self { meshes, foot: low.midpoint(high).with_y(low.y), size: high - low }
    }
}

pub struct PlacedModels {
    models: WatchedModels<SceneryModel>,
    /// A model that cannot be drawn is still solid, so its box is drawn.
    stand_in: Mesh,
    /// What the rest was made for.
    track: Weak<Track>,
    names: BTreeSet<String>,
    standing: Vec<Instance>,
    /// The indices of the models that travel.
    travelling: Vec<usize>,
}

impl PlacedModels {
    pub fn new(data_folder: &Path) -> Self {
        let mut shape = Shape::default();
        shape.cuboid(Vec3::Y / 2.0, Vec3::ONE, Material::matte(Colour::hex(0xff3d9a)));
        Self {
            models: WatchedModels::new(data_folder, SceneryModel::new),
            stand_in: Mesh::new(shape, None),
            track: Weak::new(),
            names: BTreeSet::new(),
            standing: Vec::new(),
            travelling: Vec::new(),
        }
    }

    pub fn set_sent_models(&mut self, sent: Option<&BTreeMap<String, ModelFile>>) {
        if self.models.set_sent(sent) {
            self.track = Weak::new();
        }
    }

    pub fn tidy(&mut self) {
        if self.models.tidy(|name| self.names.contains(name)) {
            self.track = Weak::new();
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.models.errors()
    }

    pub fn standing(&self) -> &[Instance] {
        &self.standing
    }

    /// Catches up with the race's track, and adds the models that are loose or that travel.
    pub fn arrange(&mut self, race: &RaceState, blend: f32, moving: &mut Vec<Instance>) {
        let track = &race.setup().track;
        if !std::ptr::eq(self.track.as_ptr(), Arc::as_ptr(track)) {
            self.follow(track);
        }
        for &index in &self.travelling {
            let transform =
                transform_at(&track.standing()[index], &track.layout.scenery[index], super::time_at(race, blend));
            self.add(track, index, transform, moving);
        }
        for prop in race.props() {
            if let Look::Placed(index) = prop.loose(track).look {
                self.add(track, index, loose_transform(prop, blend, track.standing()[index].scale), moving);
            }
        }
    }

    fn follow(&mut self, track: &Arc<Track>) {
        let names: BTreeSet<_> = track.layout.scenery.iter().filter_map(|placed| placed.model_name()).collect();
        names.iter().for_each(|name| self.models.load(name));
        self.names = names.into_iter().map(String::from).collect();
        let mut standing = Vec::new();
        self.travelling.clear();
        for (index, thing) in track.fixed_scenery() {
            if track.layout.scenery[index].travel_m > 0.0 {
                self.travelling.push(index);
            } else {
                self.add(track, index, thing.transform(), &mut standing);
            }
        }
        self.standing = standing;
        self.track = Arc::downgrade(track);
    }

    fn add(&self, track: &Track, index: usize, transform: Affine3A, instances: &mut Vec<Instance>) {
        let placed = &track.layout.scenery[index];
        if placed.kind != SceneryKind::Model {
            return;
        }
        let Some(model) = self.models.get(&placed.model) else {
            return instances.push(Instance::new(&self.stand_in, transform * Affine3A::from_scale(placed.box_size())));
        };
        let transform = transform * Affine3A::from_translation(-model.foot);
        let range = range_of(model.size.max_element() * placed.scale / 2.0);
        instances
            .extend(model.meshes.iter().map(|mesh| Instance::new(mesh, transform).with(|part| part.range = range)));
    }
}
