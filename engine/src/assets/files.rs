//! A model's own file, and the others that it names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use gltf::buffer::Data;

use crate::tuning::{Problem, decode_lossy, decode_text, read_limited, same_name};

pub fn parse(bytes: &[u8]) -> Result<gltf::Gltf, String> {
    let is_binary = bytes.starts_with(b"glTF");
    if !is_binary && !decode_lossy(bytes).trim_start().starts_with('{') {
        return Err("it is another kind of file; export it as glTF 2.0, in a .glb or .gltf file".into());
    }
    let not_text = |problem: Problem| format!("its line {} {}", problem.line.unwrap_or(1), problem.cause);
    let text = (!is_binary).then(|| decode_text(bytes)).transpose().map_err(not_text)?;
    let parsed = gltf::Gltf::from_slice_without_validation(text.as_ref().map_or(bytes, String::as_bytes));
    parsed.map_err(|error| match error {
        gltf::Error::Deserialize(error) if error.is_eof() => "it ends too soon, and may have been cut short".into(),
        gltf::Error::Deserialize(error) => {
            let place = format!("line {}, column {}", error.line(), error.column());
            format!("what it has at {place} is not glTF 2.0; export it again")
        }
        other => other.to_string(),
    })
}

/// The file that an address in a model means, unless the address holds the data itself.
fn locate(model: &Path, uri: &str) -> Option<PathBuf> {
    if uri.starts_with("data:") {
        return None;
    }
    let name = uri.strip_prefix("file://").or(uri.strip_prefix("file:")).unwrap_or(uri);
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy().replace('\\', "/");
    let path = model.parent().unwrap_or(Path::new("")).join(name);
    // Its maker's computer may not have told capitals apart.
    let in_other_case = || {
        let wanted = path.file_name()?.to_str()?;
        let mut listing = path.parent()?.read_dir().ok()?.flatten();
        listing.find(|entry| entry.file_name().to_str().is_some_and(|name| same_name(name, wanted)))
    };
    Some((!path.exists()).then(in_other_case).flatten().map_or(path.clone(), |entry| entry.path()))
}

pub fn referenced(model: &Path, gltf: &gltf::Gltf) -> Vec<PathBuf> {
    let json = gltf.document.as_json();
    let uris = json.buffers.iter().map(|buffer| &buffer.uri).chain(json.images.iter().map(|image| &image.uri));
    uris.flatten().filter_map(|uri| locate(model, uri)).collect()
}

fn fetch(model: &Path, uri: &str) -> Result<Vec<u8>, String> {
    let Some(path) = locate(model, uri) else {
        let data = Data::from_source(gltf::buffer::Source::Uri(uri), model.parent());
        return data.map(|data| data.0).map_err(|_| "some data inside it is damaged".into());
    };
    if !path.is_file() {
        return Err(format!("it needs {}, which is missing", path.display()));
    }
    read_limited(&path).map_err(|error| format!("it needs {}: {error}", path.display()))
}

/// The buffers, which are read at once. An image is read only if it is drawn.
pub struct Files<'a> {
    model: &'a Path,
    buffers: Vec<Vec<u8>>,
}

impl<'a> Files<'a> {
    pub fn open(model: &'a Path, document: &gltf::Document, mut blob: Option<Vec<u8>>) -> Result<Self, String> {
        const MOST_MB: usize = 256;
        let mut total = 0;
        let read = |buffer: gltf::Buffer| {
            let bytes = match buffer.source() {
                gltf::buffer::Source::Bin => blob.take().ok_or("it has no binary part")?,
                gltf::buffer::Source::Uri(uri) => fetch(model, uri)?,
            };
            total += bytes.len();
            if total > MOST_MB << 20 {
                return Err(format!("its buffers are larger than the limit of {MOST_MB} MB"));
            } else if bytes.len() < buffer.length() {
                return Err(format!("its buffer {} has been cut short", buffer.index()));
            }
            Ok(bytes)
        };
        Ok(Self { model, buffers: document.buffers().map(read).collect::<Result<_, String>>()? })
    }

    pub fn buffer(&self, buffer: &gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    /// An image's bytes, and what to call it.
    pub fn image(&self, image: &gltf::Image, uri: Option<&str>) -> Result<(Cow<'_, [u8]>, String), String> {
        let name = uri.filter(|uri| !uri.starts_with("data:")).or(image.name());
        let name = name.map_or(format!("number {}", image.index()), |name| format!("{name:.80}"));
        if let Some(uri) = uri {
            return Ok((fetch(self.model, uri)?.into(), name));
        }
        let gltf::image::Source::View { view, .. } = image.source() else {
            return Err(format!("its image {name} is empty"));
        };
        let bytes = self.buffer(&view.buffer()).and_then(|buffer| buffer.get(view.offset()..)?.get(..view.length()));
        Ok((bytes.ok_or("its data is out of range")?.into(), name))
    }
}
