//! Reads glTF models.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use glam::{Affine3A, Mat4, Vec2, Vec3};

use crate::render::{Material, Mesh, Shape, Texture};
use crate::tuning::{Colour, FileError, read_limited};

const MAX_NODES: usize = 10_000;
const MAX_DEPTH: usize = 64;
const MAX_VERTICES: usize = 3_000_000;
const MAX_TEXTURE_SIDE: u32 = 8192;

/// The triangles of a glTF scene, in the scene's own coordinates.
pub struct Model {
    /// One for each primitive of each node.
    pub parts: Vec<Part>,
}

/// A piece of a model.
pub struct Part {
    /// The names of the nodes from the root down to its own.
    pub nodes: Vec<String>,
    /// With its node's transform already applied.
    pub mesh: Mesh,
}

impl Model {
    /// Reads a `.gltf` or `.glb` file and the files that it refers to.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = read_limited(path).map_err(|error| FileError::unreadable(path, &error))?;
        if let Some(missing) = referenced(path, &bytes).into_iter().find(|file| !file.is_file()) {
            return Err(FileError::new(path, format!("needs {}, which is missing", missing.display())));
        }
        // The gltf crate trusts some offsets and counts in the file, and panics where they are wrong.
        let read = catch_unwind(AssertUnwindSafe(|| read(path, &bytes)))
            .unwrap_or_else(|_| Err("its data is out of range".into()));
        read.map_err(|cause| FileError::new(path, format!("is not a usable glTF model: {cause}")))
    }

    /// `path` and every file that it refers to, for watching.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        [path.to_owned()].into_iter().chain(referenced(path, &read_limited(path).unwrap_or_default())).collect()
    }
}

fn referenced(path: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let Ok(Ok(gltf)) = catch_unwind(|| gltf::Gltf::from_slice_without_validation(bytes)) else { return Vec::new() };
    let json = gltf.document.as_json();
    let uris =
        json.buffers.iter().map(|buffer| &buffer.uri).chain(json.images.iter().map(|image| &image.uri)).flatten();
    let folder = path.parent().unwrap_or(Path::new(""));
    let file = |uri: &String| match uri.strip_prefix("file://").or(uri.strip_prefix("file:")) {
        Some(path) => Some(path.into()),
        // Any other scheme is left to the importer, which opens no file for it.
        None if uri.contains(':') => None,
        None => Some(folder.join(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy())),
    };
    uris.filter_map(file).collect()
}

fn read(path: &Path, bytes: &[u8]) -> Result<Model, String> {
    let gltf::Gltf { document, blob } =
        gltf::Gltf::from_slice_without_validation(bytes).map_err(|error| error.to_string())?;
    // Extensions that only adjust materials are often marked as required, and the model draws well without them.
    let mut json = document.into_json();
    json.extensions_required.retain(|name| !name.starts_with("KHR_materials_") && name != "KHR_texture_transform");
    let document = gltf::Document::from_json(json).map_err(|error| error.to_string())?;
    let buffers = gltf::import_buffers(&document, path.parent(), blob).map_err(|error| error.to_string())?;
    let images = gltf::import_images(&document, path.parent(), &buffers).map_err(|error| error.to_string())?;
    let textures = images.iter().map(texture).collect::<Result<Vec<_>, _>>()?;

    let scene = document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, Affine3A::IDENTITY, Vec::new())).collect();
    let (mut parts, mut visited, mut vertices) = (Vec::new(), 0, 0);
    while let Some((node, parent, mut nodes)) = pending.pop() {
        visited += 1;
        if visited > MAX_NODES || nodes.len() > MAX_DEPTH {
            return Err(format!("it has more than {MAX_NODES} nodes, or nests them more than {MAX_DEPTH} deep"));
        }
        nodes.push(node.name().unwrap_or_default().to_owned());
        let transform = parent * Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        for primitive in
            node.mesh().iter().flat_map(gltf::Mesh::primitives).filter(|p| p.mode() == gltf::mesh::Mode::Triangles)
        {
            vertices += primitive
                .attributes()
                .map(|(_, accessor)| accessor)
                .chain(primitive.indices())
                .map(|a| a.count())
                .max()
                .unwrap_or(0);
            if vertices > MAX_VERTICES {
                return Err(format!("it has more than {MAX_VERTICES} corners, which is the limit"));
            }
            let mut placed = Shape::default();
            placed.append(&shape(&primitive, &buffers)?, transform);
            if !placed.positions().all(Vec3::is_finite) {
                return Err("a position is not a number".into());
            }
            let image = primitive
                .material()
                .pbr_metallic_roughness()
                .base_color_texture()
                .map(|info| &textures[info.texture().source().index()]);
            parts.push(Part { nodes: nodes.clone(), mesh: Mesh::new(placed, image) });
        }
        pending.extend(node.children().map(|child| (child, transform, nodes.clone())));
    }
    parts.retain(|part| part.mesh.shape().positions().next().is_some());
    if parts.is_empty() { Err("it has no triangles".into()) } else { Ok(Model { parts }) }
}

fn texture(image: &gltf::image::Data) -> Result<Texture, String> {
    use gltf::image::Format;
    if image.width.max(image.height) > MAX_TEXTURE_SIDE || image.width.min(image.height) == 0 {
        return Err(format!("a texture is empty, or larger than the limit of {MAX_TEXTURE_SIDE} pixels"));
    }
    let (stride, channels) = match image.format {
        Format::R8 => (1, [0, 0, 0]),
        Format::R8G8 => (2, [0, 0, 0]),
        Format::R8G8B8 => (3, [0, 1, 2]),
        Format::R8G8B8A8 => (4, [0, 1, 2]),
        Format::R16G16B16 => (6, [1, 3, 5]),
        Format::R16G16B16A16 => (8, [1, 3, 5]),
        other => return Err(format!("a texture has pixels of kind {other:?}; save it with 8 bits a channel")),
    };
    let pixels = image
        .pixels
        .chunks_exact(stride)
        .map(|pixel| [pixel[channels[0]], pixel[channels[1]], pixel[channels[2]], 255]);
    Ok(Texture::new([image.width, image.height], vec![pixels.collect()]))
}

fn shape(primitive: &gltf::Primitive, buffers: &[gltf::buffer::Data]) -> Result<Shape, String> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| data.0.as_slice()));
    let positions: Vec<_> = reader.read_positions().ok_or("a mesh has no positions")?.map(Vec3::from).collect();
    let normals: Vec<_> = reader.read_normals().into_iter().flatten().map(Vec3::from).collect();
    let uvs: Vec<_> = reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).map(Vec2::from).collect();
    let colours: Vec<_> =
        reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgb_f32()).map(Vec3::from).collect();
    let indices: Vec<u32> = reader
        .read_indices()
        .map_or_else(|| (0..positions.len() as u32).collect(), |indices| indices.into_u32().collect());
    if indices.iter().any(|index| *index as usize >= positions.len()) {
        return Err("a triangle refers to a corner that is not there".into());
    }

    let pbr = primitive.material().pbr_metallic_roughness();
    let mut shape = Shape::default();
    for triangle in indices.chunks_exact(3).map(|triangle| [0, 1, 2].map(|corner| triangle[corner] as usize)) {
        let [a, b, c] = triangle.map(|index| positions[index]);
        let corners = triangle.map(|index| {
            let light = Vec3::from_slice(&pbr.base_color_factor()) * colours.get(index).unwrap_or(&Vec3::ONE);
            let colour = Colour(light.powf(1.0 / 2.2).to_array().map(|channel| (channel * 255.0) as u8));
            // Metalness is 1 unless set, and usually meant to be scaled by a map that is not read here.
            let metalness = if pbr.metallic_roughness_texture().is_some() { 0.0 } else { pbr.metallic_factor() * 0.8 };
            let normal = normals.get(index).copied().unwrap_or((b - a).cross(c - a));
            let material = Material { roughness: pbr.roughness_factor(), metalness, ..Material::matte(colour) };
            shape.vertex(positions[index], normal, uvs.get(index).copied().unwrap_or_default(), material)
        });
        shape.triangle(corners);
        if primitive.material().double_sided() {
            shape.triangle([corners[0], corners[2], corners[1]]);
        }
    }
    Ok(shape)
}
