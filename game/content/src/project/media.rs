//! The sounds, pictures and fonts that a game names.

use std::path::Path;

use hairpin_engine::assets::decode_picture;
use hairpin_engine::audio::Clip;
use hairpin_engine::tuning::{FileError, Problem, read_limited};
use hairpin_engine::typeface::Typeface;
use image::RgbaImage;

use super::references::field_at;
use super::{FONTS, PICTURES, Project, SOUNDS, VEHICLES, asset_path, game_file, named_in, settings_file, vehicle_file};

/// An icon or a logo, shrunk until no side is over `longest_side`.
pub fn load_picture(path: &Path, longest_side: u32) -> Result<RgbaImage, FileError> {
    let bytes = read_limited(path).map_err(|error| FileError::unreadable(path, &error))?;
    decode_picture(&bytes, longest_side).map(|(picture, _)| picture).map_err(|cause| FileError::new(path, cause))
}

pub fn load_clip(path: &Path) -> Result<Clip, FileError> {
    Clip::load(path).map_err(|cause| FileError::new(path, cause))
}

impl Project {
    /// Why each sound, picture and font that is named cannot be used.
    pub fn media_errors(&self) -> Vec<FileError> {
        let files = [game_file(), settings_file()].into_iter().chain(self.ids(VEHICLES).into_iter().map(vehicle_file));
        let mut errors = Vec::new();
        for file in files.chain(self.ids(super::ITEMS).into_iter().map(super::item_file)) {
            let Some(value) = self.store.get(&file) else { continue };
            for named in named_in(&file, &self.store.format(&file).kind, value) {
                let fault: fn(&Path) -> Option<FileError> = match named.folder {
                    SOUNDS => |path| load_clip(path).err(),
                    PICTURES => |path| load_picture(path, u32::MAX).err(),
                    FONTS => |path| Typeface::load(path).err(),
                    _ => continue,
                };
                let cause = match asset_path(self.store.root(), named.folder, &named.name) {
                    Ok(path) => fault(&path).map(|error| error.to_string()),
                    Err(cause) => Some(cause.to_string()),
                };
                let problem = cause.map(|cause| Problem { line: None, field: field_at(&named.pointer), cause });
                errors.extend(problem.map(|problem| FileError::with(&self.store.path(&file), problem)));
            }
        }
        errors
    }
}
