//! The WGSL sources: embedded, or read from a folder while working on them.

use std::path::Path;

use hairpin_shaders::SOURCES;
use wgpu::naga;

use crate::tuning::{decode_lossy, read_limited};

/// A compiler's report on a broken shader, with its file and line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ShaderError(pub(super) String);

/// A full set of shader sources.
#[derive(Clone, Debug, PartialEq)]
pub struct Shaders([String; 6]);

impl Default for Shaders {
    fn default() -> Self {
        Self(SOURCES.map(|(_, source)| source.to_owned()))
    }
}

impl Shaders {
    /// Reads a folder laid out like the project's `shaders/`. A file that is not there stays as embedded.
    pub fn from_folder(folder: &Path) -> Self {
        Self(SOURCES.map(|(name, embedded)| {
            read_limited(&folder.join(name)).map_or(embedded.into(), |bytes| decode_lossy(&bytes))
        }))
    }

    /// Each shader's whole text. The common part goes last, so that line numbers hold.
    pub(super) fn modules(&self) -> [String; 5] {
        std::array::from_fn(|index| format!("{}\n{}", self.0[index], self.0[5]))
    }

    /// The first error in any shader, with its file and line. This needs no device.
    pub fn validate(&self) -> Result<(), ShaderError> {
        let names = SOURCES.iter().map(|(name, _)| *name);
        let common = [(SOURCES[5].0, self.0[5].clone())];
        common.into_iter().chain(names.zip(self.modules())).try_for_each(|(name, text)| {
            let module = naga::front::wgsl::parse_str(&text)
                .map_err(|error| ShaderError(error.emit_to_string_with_path(&text, name)))?;
            let mut validator =
                naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::default());
            validator
                .validate(&module)
                .map(drop)
                .map_err(|error| ShaderError(error.emit_to_string_with_path(&text, name)))
        })
    }
}
