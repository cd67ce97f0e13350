//! Makes a track whose road is a glTF model.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use hairpin_engine::assets::ModelFile;
use hairpin_engine::tuning::{FileError, Tunable, write_atomically};
use hairpin_race::sim::surfaces::Surface;
use hairpin_race::sim::track::{Lap, Layout, RoadModel, Shapes, Track};

use super::ImportChoices;
use super::source::{Backdrop, Source};
use crate::project::read_shape;

/// A model's track, and the files that go into the folder of models for it.
pub struct ModelImport {
    pub track: Track,
    pub notes: Vec<String>,
    file: ModelFile,
    shapes: Shapes,
}

pub fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["glb", "gltf"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn notes(lap: &Lap, road: &RoadModel) -> Vec<String> {
    let direction = match () {
        () if road.reversed => "The race runs the other way, since it was reversed.",
        () if lap.has_direction => "The race follows the file's line, or its jump. --reverse turns it round.",
        () if lap.is_stage => "--reverse runs the race from the other end.",
        () => "The race runs clockwise. --reverse turns it round.",
    };
    let stage = lap.is_stage.then_some("The road has two ends, so it is a stage.");
    let land = (!road.has_land).then_some("The model has ground of its own, so our land is left out.");
    let update = format!("To change the road, export over {} in the folder models.", road.model);
    let mut widths: Vec<_> = lap.points.iter().map(|point| point.left_m + point.right_m).collect();
    widths.sort_by(f32::total_cmp);
    let (width_m, first) = (widths[widths.len() / 2], lap.points[0].position());
    let found = format!("The road is mostly {width_m:.0} m wide, and begins near x {:.0}, z {:.0}.", first.x, first.z);
    [Some(found.as_str()), Some(direction), stage, land, Some(&update)]
        .into_iter()
        .flatten()
        .map(String::from)
        .collect()
}

impl ModelImport {
    /// `models` is the folder that it will be in, and `surfaces` are the game's.
    pub fn new(path: &Path, models: &Path, surfaces: &[Surface], choices: &ImportChoices) -> Result<Self, FileError> {
        let fault = |cause: String| FileError::new(path, cause);
        if choices.length.is_some() || choices.width.is_some() || choices.loop_number.is_some() {
            return Err(fault("is a model, which has its own length and width; use --scale to change its size".into()));
        }
        let own = path.canonicalize().map_err(|error| FileError::unreadable(path, &error))?;
        // One that is in the folder already stays where it is.
        let folder = models.canonicalize().ok().filter(|models| own.starts_with(models));
        let folder = folder.as_deref().or(own.parent()).unwrap_or(Path::new(""));
        let name = own.strip_prefix(folder).unwrap_or(&own).to_string_lossy().replace('\\', "/");
        let file = ModelFile::new(folder, &name)?;
        let shapes = Shapes::from([(name.clone(), Arc::new(read_shape(&file, surfaces)?))]);
        let road = RoadModel {
            model: name,
            scale: choices.scale.unwrap_or(1.0),
            reversed: choices.is_reversed,
            ..RoadModel::default()
        };
        let description = format!("Imported from {}.", road.model);
        let mut layout = Layout { description, road, ..Layout::default() }.clamped();
        let find = |layout: &mut Layout| layout.take_lap_from(&shapes).map_err(|cause| fault(cause.to_string()));
        let lap = find(&mut layout)?.ok_or_else(|| fault("has a name that is too long".into()))?;
        layout.road.has_land = !lap.has_own_ground;
        find(&mut layout)?;
        let notes = notes(&lap, &layout.road);
        let track =
            Track::new(layout).map_err(|cause| fault(format!("{cause}; if it is not in metres, use --scale")))?;
        Ok(Self { track: track.with_shapes(shapes.clone()), notes, file, shapes })
    }

    /// The edges of its triangles, seen from above.
    pub fn source(&self) -> Source {
        let mut lines = Vec::new();
        for part in self.shapes.values().flat_map(|shape| &shape.parts) {
            let corner = |index: u32| part.corners[index as usize].as_dvec3();
            let outline = |&[a, b, c]: &[u32; 3]| [a, b, c, a].map(corner).map(|at| DVec2::new(at.x, -at.z)).into();
            lines.extend(part.triangles.iter().map(outline));
        }
        Source { backdrop: Backdrop::Lines(lines), origin: DVec2::ZERO, scale: self.track.layout.road.scale.into() }
    }

    /// Copies the model, and all that it refers to, into a folder. Unless told to, it replaces no other file.
    pub fn copy_into(&self, models: &Path, may_replace: bool) -> Result<(), FileError> {
        let read = |path: &Path| std::fs::read(path).map_err(|error| FileError::unreadable(path, &error));
        let (own, paths) = (&self.track.layout.road.model, self.file.paths());
        let names = [own.clone()].into_iter().chain(self.file.parts(&read(&self.file.path())?));
        let mut copies = Vec::new();
        for (name, from) in names.zip(paths) {
            let (to, bytes) = (models.join(name), read(&from)?);
            match std::fs::read(&to) {
                Ok(there) if there == bytes => {}
                Ok(_) if !may_replace => {
                    return Err(FileError::new(
                        &to,
                        "exists already; export over that file, rename yours, or add --force",
                    ));
                }
                _ => copies.push((to, bytes)),
            }
        }
        copies.iter().try_for_each(|(to, bytes)| {
            let written =
                std::fs::create_dir_all(to.parent().unwrap_or(models)).and_then(|()| write_atomically(to, bytes));
            written.map_err(|error| FileError::new(to, format!("cannot be written: {error}")))
        })
    }
}
