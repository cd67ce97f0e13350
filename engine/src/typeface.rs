//! The display face of a game, and the system's fonts for the characters that it lacks.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::tuning::{FileError, read_up_to};

const MOST_MB: u64 = 32;

/// A font file's bytes, which are cheap to share. Two are equal only if they were loaded as one.
#[derive(Clone)]
pub struct Typeface(Arc<Cow<'static, [u8]>>);

impl Default for Typeface {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Typeface> = LazyLock::new(|| Typeface(Cow::Borrowed(ttf_inter::REGULAR).into()));
        BUILT_IN.clone()
    }
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A font that imgui can draw, which takes only these two kinds of outline.
fn drawable(bytes: &[u8]) -> Option<ttf_parser::Face<'_>> {
    let face = ttf_parser::Face::parse(bytes, 0).ok()?;
    let tables = face.tables();
    (tables.cmap.is_some() && tables.hmtx.is_some() && (tables.glyf.is_some() || tables.cff.is_some())).then_some(face)
}

impl Typeface {
    /// Reads a TrueType or OpenType file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = read_up_to(path, MOST_MB).map_err(|error| FileError::unreadable(path, &error))?;
        if drawable(&bytes).is_none() {
            return Err(FileError::new(path, "is not a font with outlines; save it as TrueType or OpenType"));
        }
        Ok(Self(Cow::<[u8]>::Owned(bytes).into()))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Takes out of `letters` those that it has, and returns them.
    fn supply(bytes: &[u8], letters: &mut BTreeSet<char>) -> Vec<char> {
        let Some(face) = drawable(bytes) else { return Vec::new() };
        letters.extract_if(.., |letter| face.glyph_index(*letter).is_some()).collect()
    }

    /// The fonts to draw some letters with, each with those that it supplies: this one, ours, and then the system's.
    pub(crate) fn covering(&self, mut letters: BTreeSet<char>) -> Vec<(Self, Vec<char>)> {
        let mut fonts = Vec::new();
        for font in [self.clone(), Self::default()] {
            let supplied = Self::supply(font.bytes(), &mut letters);
            fonts.extend((!supplied.is_empty()).then_some((font, supplied)));
        }
        fonts.extend(Self::of_system(letters));
        fonts
    }

    /// The system's fonts that have some letters, each with those that it supplies.
    pub(crate) fn of_system(mut letters: BTreeSet<char>) -> Vec<(Self, Vec<char>)> {
        // Listing them takes a moment, so it waits until a letter is missing.
        static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        if letters.is_empty() {
            return Vec::new();
        }
        // imgui can take only the first face of a collection.
        let mut faces: Vec<_> = SYSTEM.faces().filter(|face| face.index == 0).collect();
        faces.sort_by_key(|face| {
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), !face.post_script_name.contains("Sans"))
        });
        let mut fonts = Vec::new();
        for face in faces {
            let supply = |bytes: &[u8], _| {
                let supplied = Self::supply(bytes, &mut letters);
                (!supplied.is_empty()).then(|| (Self(Cow::<[u8]>::Owned(bytes.into()).into()), supplied))
            };
            fonts.extend(SYSTEM.with_face_data(face.id, supply).flatten());
            if letters.is_empty() {
                break;
            }
        }
        fonts
    }
}
