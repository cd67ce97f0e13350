//! A model's own file, and the others that it names.

use std::borrow::Cow;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use gltf::buffer::Data;

use super::fault::ModelFault;
use crate::tuning::{
    FileError, Problem, UnsafePath, decode_lossy, decode_text, find_within, inner_path, read_up_to, same_name,
};

/// The limit of each file, and of a model's buffers together.
const MOST_MB: usize = 256;

pub fn parse(bytes: &[u8]) -> Result<gltf::Gltf, ModelFault> {
    let is_binary = bytes.starts_with(b"glTF");
    if !is_binary && !decode_lossy(bytes).trim_start().starts_with('{') {
        return Err(ModelFault::OtherKind);
    }
    let not_text = |problem: Problem| ModelFault::NotText { line: problem.line.unwrap_or(1), cause: problem.cause };
    let text = (!is_binary).then(|| decode_text(bytes)).transpose().map_err(not_text)?;
    let parsed = gltf::Gltf::from_slice_without_validation(text.as_ref().map_or(bytes, String::as_bytes));
    parsed.map_err(|error| match error {
        gltf::Error::Deserialize(error) if error.is_eof() => ModelFault::CutShort,
        gltf::Error::Deserialize(error) => ModelFault::NotGltf { line: error.line(), column: error.column() },
        other => other.into(),
    })
}

/// A glTF file in a folder of models. Neither it nor anything that it names can lie outside that folder.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelFile {
    folder: PathBuf,
    /// From the folder, with `/` between its parts.
    name: String,
}

impl ModelFile {
    /// The model that a data file, a replay or a host names. No file is touched.
    pub fn new(folder: &Path, name: &str) -> Result<Self, FileError> {
        let name = inner_path("", name).map_err(|error| FileError::new(folder, format!("the model {error}")))?;
        Ok(Self { folder: folder.into(), name })
    }

    /// Where it is.
    pub fn path(&self) -> PathBuf {
        find_within(&self.folder, &self.name, same_name)
    }

    /// Its own path, and that of every file that it refers to and may read.
    pub fn paths(&self) -> Vec<PathBuf> {
        let parts = self.parts(&self.read().unwrap_or_default());
        [self.path()].into_iter().chain(parts.iter().map(|part| find_within(&self.folder, part, same_name))).collect()
    }

    /// The names, from the folder of models, of the files that it would refer to if it held `bytes`.
    pub fn parts(&self, bytes: &[u8]) -> Vec<String> {
        let Ok(Ok(gltf)) = catch_unwind(|| parse(bytes)) else { return Vec::new() };
        let json = gltf.document.as_json();
        let buffers = json.buffers.iter().map(|buffer| &buffer.uri);
        let uris = buffers.chain(json.images.iter().map(|image| &image.uri)).flatten();
        uris.filter(|uri| !is_embedded(uri)).filter_map(|uri| self.name_of(uri).ok()).collect()
    }

    pub(super) fn read(&self) -> Result<Vec<u8>, FileError> {
        let path = self.path();
        // Opening a pipe would wait for a writer.
        if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
            return Err(FileError::new(&path, "is a pipe or a device, not a file"));
        }
        read_up_to(&path, MOST_MB as u64).map_err(|error| FileError::unreadable(&path, &error))
    }

    /// The file that an address in the model means.
    fn name_of(&self, uri: &str) -> Result<String, UnsafePath> {
        let name = uri.strip_prefix("file://").or(uri.strip_prefix("file:")).unwrap_or(uri);
        let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
        let own_folder = self.name.rsplit_once('/').map_or("", |(folder, _)| folder);
        inner_path(own_folder, &name)
    }
}

fn is_embedded(uri: &str) -> bool {
    uri.starts_with("data:")
}

fn fetch(model: &ModelFile, uri: &str) -> Result<Vec<u8>, ModelFault> {
    if is_embedded(uri) {
        let data = Data::from_source(gltf::buffer::Source::Uri(uri), None);
        return data.map(|data| data.0).map_err(|_| ModelFault::DamagedData);
    }
    let path = find_within(&model.folder, &model.name_of(uri)?, same_name);
    if !path.is_file() {
        return Err(ModelFault::MissingFile(path));
    }
    read_up_to(&path, MOST_MB as u64).map_err(|error| ModelFault::UnreadableFile(path, error))
}

/// The buffers, which are read at once. An image is read only if it is drawn.
pub struct Files<'a> {
    model: &'a ModelFile,
    buffers: Vec<Vec<u8>>,
}

impl<'a> Files<'a> {
    pub fn open(
        model: &'a ModelFile,
        document: &gltf::Document,
        mut blob: Option<Vec<u8>>,
    ) -> Result<Self, ModelFault> {
        let mut total = 0;
        let read = |buffer: gltf::Buffer| {
            let bytes = match buffer.source() {
                gltf::buffer::Source::Bin => blob.take().ok_or(ModelFault::Lacks("binary part"))?,
                gltf::buffer::Source::Uri(uri) => fetch(model, uri)?,
            };
            total += bytes.len();
            if total > MOST_MB << 20 {
                return Err(ModelFault::TooManyBytes(MOST_MB));
            } else if bytes.len() < buffer.length() {
                return Err(ModelFault::ShortBuffer(buffer.index()));
            }
            Ok(bytes)
        };
        Ok(Self { model, buffers: document.buffers().map(read).collect::<Result<_, ModelFault>>()? })
    }

    pub fn buffer(&self, buffer: &gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    /// An image's bytes, and what to call it.
    pub fn image(&self, image: &gltf::Image, uri: Option<&str>) -> Result<(Cow<'_, [u8]>, String), ModelFault> {
        let name = uri.filter(|uri| !is_embedded(uri)).or(image.name());
        let name = name.map_or(format!("number {}", image.index()), |name| format!("{name:.80}"));
        if let Some(uri) = uri {
            return Ok((fetch(self.model, uri)?.into(), name));
        }
        let gltf::image::Source::View { view, .. } = image.source() else {
            return Err(ModelFault::EmptyImage(name));
        };
        let bytes = self.buffer(&view.buffer()).and_then(|buffer| buffer.get(view.offset()..)?.get(..view.length()));
        Ok((bytes.ok_or(ModelFault::OutOfRange)?.into(), name))
    }
}
