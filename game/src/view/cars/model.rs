//! A car drawn from a glTF file, which is reloaded when it changes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use glam::{Affine3A, Vec3};
use hairpin_engine::assets::Model;
use hairpin_engine::render::Mesh;
use hairpin_engine::tuning::FileError;

/// A model split into what turns and what does not. Its origin is on the ground under its middle.
pub struct CarModel {
    pub body: Vec<Mesh>,
    pub wheels: Vec<Wheel>,
    pub length: f32,
    /// From the file's coordinates to the car's, before scaling.
    pub offset: Vec3,
}

pub struct Wheel {
    pub mesh: Mesh,
    /// Which of the vehicle's four it moves with.
    pub index: usize,
    pub hub: Vec3,
}

impl Wheel {
    /// `turned` about its own hub.
    pub fn transform(&self, turned: Affine3A) -> Affine3A {
        Affine3A::from_translation(self.hub) * turned * Affine3A::from_translation(-self.hub)
    }
}

impl CarModel {
    fn new(model: &Model) -> Self {
        let bounds = |wanted: &dyn Fn(&[String]) -> bool| {
            let parts = model.parts.iter().filter(|part| wanted(&part.nodes));
            parts
                .map(|part| part.mesh.shape().bounds())
                .fold((Vec3::MAX, Vec3::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)))
        };
        let (low, high) = bounds(&|_| true);
        let middle = low.midpoint(high).with_y(low.y);
        let mut car =
            Self { body: Vec::new(), wheels: Vec::new(), length: (high.z - low.z).max(1e-3), offset: -middle };
        for part in &model.parts {
            let is_wheel =
                |name: &&String| name.to_lowercase().contains("wheel") && !name.to_lowercase().contains("steering");
            // The innermost such node, as a group may be called "wheels".
            let Some(name) = part.nodes.iter().rfind(is_wheel) else {
                car.body.push(part.mesh.clone());
                continue;
            };
            let (low, high) = bounds(&|nodes| nodes.iter().rfind(is_wheel) == Some(name));
            let hub = low.midpoint(high);
            car.wheels.push(Wheel {
                mesh: part.mesh.clone(),
                index: 2 * usize::from(hub.z < middle.z) + usize::from(hub.x < middle.x),
                hub,
            });
        }
        car
    }
}

/// A model file, and when each file that it needs was last changed.
pub struct WatchedModel {
    path: PathBuf,
    stamps: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
    pub loaded: Result<CarModel, FileError>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    std::fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

impl WatchedModel {
    pub fn new(path: PathBuf) -> Self {
        let stamps = Model::files(&path).into_iter().map(|file| (file.clone(), stamp(&file))).collect();
        Self { loaded: Model::load(&path).map(|model| CarModel::new(&model)), path, stamps }
    }

    pub fn reload_if_changed(&mut self) {
        if self.stamps.iter().any(|(file, seen)| stamp(file) != *seen) {
            *self = Self::new(std::mem::take(&mut self.path));
        }
    }
}
