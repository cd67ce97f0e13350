//! The shapes of the models that cars meet, which are read again when their files change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use hairpin_engine::assets::ModelFile;
use hairpin_engine::tuning::FileError;
use hairpin_race::sim::surfaces::Surface;
use hairpin_race::sim::track::{Layout, MOST_TRIANGLES, ModelShape, Shapes, Track, TrackError};

use super::{MODELS, Project, TRACKS, marks};

/// When a file was last changed, and its size.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

pub(super) struct KnownShape {
    stamps: Vec<(PathBuf, Stamp)>,
    /// Those that its names were matched with.
    surfaces: Vec<Surface>,
    shape: Result<Arc<ModelShape>, FileError>,
}

/// By the paths of their files.
pub(super) type KnownShapes = BTreeMap<PathBuf, KnownShape>;

pub fn read_shape(file: &ModelFile, surfaces: &[Surface]) -> Result<ModelShape, FileError> {
    let shape = marks::shape_of(file.outline()?, surfaces);
    match shape.triangle_count() {
        ..=MOST_TRIANGLES => Ok(shape),
        count => Err(FileError::new(
            &file.path(),
            format!("has {count} triangles, and the limit for one that cars meet is {MOST_TRIANGLES}"),
        )),
    }
}

/// The folder of the models of a track's file, wherever that is.
pub fn models_beside(track: &Path) -> PathBuf {
    let folder = track.parent().unwrap_or(Path::new(""));
    folder.parent().filter(|_| folder.ends_with(TRACKS)).unwrap_or(folder).join(MODELS)
}

impl Project {
    pub fn surface_names(&self) -> Vec<Surface> {
        self.settings.surfaces.names().collect()
    }

    fn shape(&self, file: &ModelFile) -> Result<Arc<ModelShape>, FileError> {
        let read = || {
            let stamps = file.paths().into_iter().map(|path| (path.clone(), stamp(&path))).collect();
            let surfaces = self.surface_names();
            KnownShape { stamps, shape: read_shape(file, &surfaces).map(Arc::new), surfaces }
        };
        self.shapes.borrow_mut().entry(file.path()).or_insert_with(read).shape.clone()
    }

    /// Those that a layout needs. They are looked for in `folder` first. A placed model that cannot be read is a box.
    pub(super) fn shapes_for(&self, layout: &Layout, folder: Option<&Path>) -> Result<Shapes, TrackError> {
        let mut shapes = Shapes::new();
        for name in layout.shaped_models() {
            let beside =
                folder.and_then(|folder| ModelFile::new(folder, name).ok()).filter(|file| file.path().is_file());
            match beside.map_or_else(|| self.model_file(name), Ok).and_then(|file| self.shape(&file)) {
                Ok(shape) => _ = shapes.insert(name.into(), shape),
                Err(error) if name == layout.road.model => return Err(TrackError::Model(error.to_string())),
                Err(_) => {}
            }
        }
        Ok(shapes)
    }

    /// A track with its theme and its models.
    pub(super) fn build_track(&self, mut layout: Layout, models: Option<&Path>) -> Result<Track, TrackError> {
        let shapes = self.shapes_for(&layout, models)?;
        let advice = |cause: String| TrackError::Model(cause.replace("--scale", "a scale of"));
        layout.take_lap_from(&shapes).map_err(|cause| advice(cause.to_string()))?;
        Ok(self.themed(Track::new(layout)?).with_shapes(shapes))
    }

    /// Has the tracks whose models have changed built again. Returns whether there are any.
    pub fn reload_shapes(&mut self) -> bool {
        let surfaces = self.surface_names();
        let is_stale = |_: &PathBuf, known: &mut KnownShape| {
            known.surfaces != surfaces || known.stamps.iter().any(|(path, seen)| stamp(path) != *seen)
        };
        let has_changed = self.shapes.get_mut().extract_if(.., is_stale).count() > 0;
        if has_changed {
            let has_none = |track: &Arc<Track>| track.layout.shaped_models().is_empty();
            self.tracks
                .values_mut()
                .filter(|entry| !entry.track().is_some_and(has_none))
                .for_each(|entry| _ = entry.built.take());
            self.outside.take();
        }
        has_changed
    }
}
