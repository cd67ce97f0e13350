//! Reads glTF models, and pictures.

mod fault;
mod files;
mod geometry;
mod materials;
mod outline;
mod pictures;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

#[doc(hidden)]
use fault::ModelFault;
use files::Files;
pub use files::ModelFile;
use geometry::Corners;
use glam::{Affine3A, Mat4};
use materials::Materials;
pub use outline::{Outline, OutlinePart};
pub use pictures::{PictureError, decode_picture};

use crate::render::Mesh;
use crate::tuning::FileError;

const MAX_NODES: usize = 10_000;
const MAX_DEPTH: usize = 64;
const MAX_VERTICES: usize = 3_000_000;

/// Extensions that change what is drawn and that are not read, each with what to do about it.
const UNREADABLE: [(&str, &str); 7] = [
    ("KHR_draco_mesh_compression", "its meshes are compressed with Draco; export it again without compression"),
    ("EXT_meshopt_compression", "its meshes are compressed with meshopt; export it again without compression"),
    ("KHR_meshopt_compression", "its meshes are compressed with meshopt; export it again without compression"),
    ("KHR_texture_basisu", "its textures are KTX2; export it again with PNG or JPEG textures"),
    ("EXT_texture_webp", "its textures are WebP; export it again with PNG or JPEG textures"),
    ("EXT_texture_avif", "its textures are AVIF; export it again with PNG or JPEG textures"),
    (INSTANCING, "it places its parts by GPU instancing; export it again with that switched off"),
];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// A model that needs one of these is drawn well all the same.
const HARMLESS: [&str; 5] =
    ["KHR_materials_", "KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_", "KHR_xmp"];

/// The triangles of a glTF scene, in the scene's own coordinates.
pub struct Model {
    /// One for each primitive of each node.
    pub parts: Vec<Part>,
}

/// A piece of a model.
#[derive(Clone)]
pub struct Part {
    /// The names of the nodes from the root down to its own.
    pub nodes: Vec<String>,
    /// Its material's name.
    pub material: String,
    /// With its node's transform already applied.
    pub mesh: Mesh,
    /// Its mesh has each face twice, once for each side.
    pub is_double_sided: bool,
}

impl Model {
    /// Reads a `.gltf` or `.glb` file, and the files in its folder that it refers to.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ModelFile::new(path.parent().unwrap_or(Path::new("")), &name)?.load()
    }
}

impl ModelFile {
    /// Reads it, and the files that it refers to.
    pub fn load(&self) -> Result<Model, FileError> {
        self.open(read)
    }

    /// The same, without its looks, which is much quicker.
    pub fn outline(&self) -> Result<Outline, FileError> {
        self.open(outline::read)
    }

    fn open<T>(&self, read: fn(&gltf::Document, &Files) -> Result<T, ModelFault>) -> Result<T, FileError> {
        let bytes = self.read()?;
        // The gltf crate trusts some offsets and counts in the file, and panics where they are wrong.
        let opened = || open(self, &bytes).and_then(|(document, files)| read(&document, &files));
        let read = catch_unwind(AssertUnwindSafe(opened)).unwrap_or(Err(ModelFault::OutOfRange));
        read.map_err(|cause| FileError::new(&self.path(), format!("is not a usable glTF model: {cause}")))
    }
}

fn check_extensions(json: &gltf::json::Root) -> Result<(), ModelFault> {
    // Some exporters forget to mark a compression as required.
    let lacks_data = json.accessors.iter().any(|accessor| accessor.buffer_view.is_none() && accessor.sparse.is_none());
    let is_needed = |name: &&String| *name == INSTANCING || (lacks_data && name.ends_with("_compression"));
    let needed = json.extensions_required.iter().chain(json.extensions_used.iter().filter(is_needed));
    let Some(name) = needed.into_iter().find(|name| !HARMLESS.iter().any(|start| name.starts_with(start))) else {
        return Ok(());
    };
    match UNREADABLE.iter().find(|(known, _)| known == name) {
        Some((_, advice)) => Err(ModelFault::KnownExtension(advice)),
        None => Err(ModelFault::UnknownExtension(name.clone())),
    }
}

/// A node, with its transform in the scene and the names from the root down to it.
type Placed<'a> = (gltf::Node<'a>, Affine3A, Vec<String>);

fn place_nodes(document: &gltf::Document) -> Result<Vec<Placed<'_>>, ModelFault> {
    let scene = document.default_scene().or(document.scenes().next()).ok_or(ModelFault::Lacks("scene"))?;
    let mut pending: Vec<Placed> = scene.nodes().map(|node| (node, Affine3A::IDENTITY, Vec::new())).collect();
    let mut placed = Vec::new();
    while let Some((node, parent, mut names)) = pending.pop() {
        if placed.len() + pending.len() >= MAX_NODES || names.len() > MAX_DEPTH {
            return Err(ModelFault::TooManyNodes { nodes: MAX_NODES, depth: MAX_DEPTH });
        }
        names.push(node.name().unwrap_or_default().chars().take(200).collect());
        let transform = parent * Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        pending.extend(node.children().map(|child| (child, transform, names.clone())));
        placed.push((node, transform, names));
    }
    Ok(placed)
}

fn open<'a>(file: &'a ModelFile, bytes: &[u8]) -> Result<(gltf::Document, Files<'a>), ModelFault> {
    let gltf::Gltf { document, blob } = files::parse(bytes)?;
    let mut json = document.into_json();
    check_extensions(&json)?;
    json.extensions_required.clear();
    let document = gltf::Document::from_json(json)?;
    let files = Files::open(file, &document, blob)?;
    Ok((document, files))
}

fn read(document: &gltf::Document, files: &Files) -> Result<Model, ModelFault> {
    let placed = place_nodes(document)?;
    let (mut materials, mut parts, mut vertices) = (Materials::of(document), Vec::new(), 0_usize);
    for (node, transform, names) in &placed {
        let joints = node.skin().map(|skin| geometry::joints(&skin, &placed, files)).transpose()?;
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            vertices = vertices.saturating_add(geometry::corner_count(&primitive));
            if vertices > MAX_VERTICES {
                return Err(ModelFault::TooManyCorners(MAX_VERTICES));
            }
            let look = materials.look(&primitive.material(), files)?;
            let Some(mut corners) = Corners::read(&primitive, look.uv_set, files)? else { continue };
            corners.morph(&primitive, node.weights().or(node.mesh().and_then(|mesh| mesh.weights())), files)?;
            // A skinned mesh is placed by its joints alone.
            let is_skinned = corners.skin(&primitive, joints.as_deref(), files)?;
            let mesh = corners.mesh(&look, if is_skinned { Affine3A::IDENTITY } else { *transform })?;
            let material = primitive.material().name().unwrap_or_default().chars().take(200).collect();
            parts.push(Part { nodes: names.clone(), material, mesh, is_double_sided: look.is_double_sided });
        }
    }
    if parts.is_empty() { Err(ModelFault::Lacks("triangles")) } else { Ok(Model { parts }) }
}
