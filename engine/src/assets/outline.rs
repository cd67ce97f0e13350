//! A glTF scene's bare shapes and names, without its looks. It is read from a file, or written as one.

use glam::{Affine3A, Vec3};
use gltf::mesh::Mode;
use serde_json::{Value, json};

use super::fault::ModelFault;
use super::files::Files;
use super::geometry::{self, Corners};
use super::{MAX_VERTICES, place_nodes};
use crate::tuning::Colour;

/// In the scene's own coordinates.
#[derive(Default)]
pub struct Outline {
    /// One for each primitive of each node.
    pub parts: Vec<OutlinePart>,
    /// The nodes with neither a mesh nor children: each one's name, and its transform.
    pub empties: Vec<(String, Affine3A)>,
    /// The segments of each primitive that is made of lines.
    pub lines: Vec<Vec<[Vec3; 2]>>,
}

/// Some triangles of one material.
#[derive(Default)]
pub struct OutlinePart {
    /// The names of the nodes from the root down to its own.
    pub nodes: Vec<String>,
    /// Its material's name.
    pub material: String,
    /// The custom properties of its node, its mesh and its material, in that order. Only those that are text.
    pub properties: Vec<(String, String)>,
    /// It is written, and not read.
    pub colour: Option<Colour>,
    /// Where its corners are.
    pub corners: Vec<Vec3>,
    /// They may face either way.
    pub triangles: Vec<[u32; 3]>,
}

fn properties(extras: &gltf::json::Extras) -> Vec<(String, String)> {
    let fields = extras.as_ref().and_then(|raw| serde_json::from_str::<serde_json::Map<_, _>>(raw.get()).ok());
    fields.into_iter().flatten().filter_map(|(key, value)| Some((key, value.as_str()?.to_owned()))).collect()
}

pub(super) fn read(document: &gltf::Document, files: &Files) -> Result<Outline, ModelFault> {
    let (placed, mut outline, mut vertices) = (place_nodes(document)?, Outline::default(), 0_usize);
    for (node, transform, names) in &placed {
        let Some(mesh) = node.mesh() else {
            if node.children().len() == 0 && node.camera().is_none() {
                outline.empties.push((names[names.len() - 1].clone(), *transform));
            }
            continue;
        };
        let joints = node.skin().map(|skin| geometry::joints(&skin, &placed, files)).transpose()?;
        for primitive in mesh.primitives() {
            vertices = vertices.saturating_add(geometry::corner_count(&primitive));
            if vertices > MAX_VERTICES {
                return Err(ModelFault::TooManyCorners(MAX_VERTICES));
            }
            if matches!(primitive.mode(), Mode::Lines | Mode::LineStrip | Mode::LineLoop) {
                let segments = geometry::segments(&primitive, files)?.into_iter();
                outline.lines.push(segments.map(|ends| ends.map(|end| transform.transform_point3(end))).collect());
            }
            let Some(mut corners) = Corners::read(&primitive, 0, files)? else { continue };
            corners.morph(&primitive, node.weights().or(mesh.weights()), files)?;
            let is_skinned = corners.skin(&primitive, joints.as_deref(), files)?;
            let (corners, triangles) = corners.bare(if is_skinned { Affine3A::IDENTITY } else { *transform });
            if !corners.iter().all(|corner| corner.is_finite()) {
                return Err(ModelFault::NotANumber);
            }
            let material = primitive.material();
            outline.parts.push(OutlinePart {
                nodes: names.clone(),
                material: material.name().unwrap_or_default().chars().take(200).collect(),
                properties: [node.extras(), mesh.extras(), material.extras()]
                    .into_iter()
                    .flat_map(properties)
                    .collect(),
                colour: None,
                corners,
                triangles,
            });
        }
    }
    if outline.parts.is_empty() { Err(ModelFault::Lacks("triangles")) } else { Ok(outline) }
}

impl Outline {
    /// A `.glb` file of its parts and its empties. Each part is named by its last node.
    pub fn to_glb(&self) -> Vec<u8> {
        const FLOATS: u32 = 5126;
        const INDICES: u32 = 5125;
        let [mut nodes, mut meshes, mut materials, mut accessors, mut views]: [Vec<Value>; 5] = Default::default();
        let mut buffer = Vec::new();
        for (index, part) in self.parts.iter().filter(|part| !part.triangles.is_empty()).enumerate() {
            for bytes in [bytemuck::cast_slice(&part.corners), bytemuck::cast_slice::<_, u8>(&part.triangles)] {
                views.push(json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len() }));
                buffer.extend_from_slice(bytes);
            }
            let (low, high) =
                part.corners.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
            let (corners, indices) = (2 * index, 2 * index + 1);
            accessors.push(json!({ "bufferView": corners, "componentType": FLOATS, "type": "VEC3", "count": part.corners.len(), "min": low, "max": high }));
            accessors.push(json!({ "bufferView": indices, "componentType": INDICES, "type": "SCALAR", "count": 3 * part.triangles.len() }));
            let colour = part.colour.map_or(Vec3::splat(0.5), Colour::linear).extend(1.0);
            materials.push(json!({ "name": part.material, "pbrMetallicRoughness": { "baseColorFactor": colour, "metallicFactor": 0 } }));
            meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": corners }, "indices": indices, "material": index }] }));
            nodes.push(json!({ "name": part.nodes.last().map_or("", String::as_str), "mesh": index }));
        }
        nodes.extend(
            self.empties
                .iter()
                .map(|(name, transform)| json!({ "name": name, "translation": Vec3::from(transform.translation) })),
        );
        let document = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": (0..nodes.len()).collect::<Vec<_>>() }],
            "nodes": nodes,
            "meshes": meshes,
            "materials": materials,
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{ "byteLength": buffer.len() }],
        });
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let file = gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(buffer.into()) };
        file.to_vec().expect("memory can be written to")
    }
}
