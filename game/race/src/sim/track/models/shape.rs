//! A model's bare shape, with what its artist marked in it. A race is given these, since it reads no files.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{ModelRoad, RoadModel, Role};
use crate::sim::surfaces::Surface;

/// In one model, and in all of a track's scenery that is solid in its own shape.
pub const MOST_TRIANGLES: usize = 1_000_000;
const MOST_UNPACKED_BYTES: usize = 64 << 20;

/// By the models' names.
pub type Shapes = BTreeMap<String, Arc<ModelShape>>;

/// The triangles of one material. They may face either way.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapePart {
    pub material: String,
    pub role: Role,
    pub surface: Surface,
    pub corners: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelZone {
    pub name: String,
    pub position: Vec3,
    /// The longer of its sides on the map.
    pub size: f32,
}

#[derive(Default)]
pub struct ModelShape {
    pub parts: Vec<ShapePart>,
    /// Where the lap goes: the points of a curve, or else the numbered empties, in order.
    pub curve: Vec<Vec3>,
    pub empties: Vec<Vec3>,
    /// Whatever is called the start. The one nearest the lap counts.
    pub starts: Vec<Vec3>,
    pub zones: Vec<ModelZone>,
    digest: OnceLock<u64>,
    text: OnceLock<String>,
    /// The road that was last made of it, which an edit to anything else can keep.
    road: Mutex<Option<(RoadModel, Arc<ModelRoad>)>>,
}

/// What a replay holds of a part, and may never change. Each index is stored as a step from the last, which is short.
#[derive(Serialize, Deserialize)]
struct StoredPart {
    material: String,
    role: String,
    surface: String,
    corners: Vec<[f32; 3]>,
    steps: Vec<i32>,
}

impl StoredPart {
    fn of(part: &ShapePart) -> Self {
        let steps = part
            .triangles
            .iter()
            .flatten()
            .scan(0, |last, index| Some(*index as i32 - std::mem::replace(last, *index as i32)));
        Self {
            material: part.material.clone(),
            role: part.role.word().into(),
            surface: part.surface.as_str().into(),
            corners: part.corners.iter().map(Vec3::to_array).collect(),
            steps: steps.collect(),
        }
    }

    fn live(self) -> Option<ShapePart> {
        let corners: Vec<_> = self.corners.into_iter().map(Vec3::from).collect();
        let indices = self.steps.iter().scan(0_u32, |index, step| {
            *index = index.wrapping_add_signed(*step);
            Some(*index)
        });
        let indices: Vec<_> = indices.collect();
        let is_sound =
            corners.iter().all(|at| at.is_finite()) && indices.iter().all(|index| (*index as usize) < corners.len());
        Some(ShapePart {
            material: self.material,
            role: self.role.parse().ok()?,
            surface: serde_json::from_value(self.surface.into()).ok()?,
            triangles: is_sound.then(|| indices.as_chunks().0.to_vec())?,
            corners,
        })
    }
}

impl PartialEq for ModelShape {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl ModelShape {
    pub fn of(parts: Vec<ShapePart>) -> Self {
        Self { parts, ..Self::default() }
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.parts.iter().flat_map(ShapePart::triangles)
    }

    /// Its lowest and its highest corner.
    pub fn bounds(&self) -> [Vec3; 2] {
        let corners = self.parts.iter().flat_map(|part| &part.corners);
        corners.fold([Vec3::MAX, Vec3::MIN], |[low, high], corner| [low.min(*corner), high.max(*corner)])
    }

    /// Lap records hold it, so it may never change.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let mut hasher = xxhash_rust::xxh3::Xxh3::new();
            for part in &self.parts {
                for text in [&part.material, part.role.word(), part.surface.as_str()] {
                    hasher.update(text.as_bytes());
                }
                hasher.update(bytemuck::cast_slice(&part.corners));
                hasher.update(bytemuck::cast_slice(&part.triangles));
            }
            hasher.digest()
        })
    }

    /// As a replay stores it and a host sends it. Those have the line of the lap and the zones already.
    pub fn text(&self) -> &str {
        self.text.get_or_init(|| {
            let bytes = postcard::to_allocvec(&self.parts.iter().map(StoredPart::of).collect::<Vec<_>>());
            STANDARD.encode(miniz_oxide::deflate::compress_to_vec(&bytes.expect("it is plain data"), 1))
        })
    }

    /// The inverse of [`ModelShape::text`]. `None` if it is damaged or past the limit.
    pub fn from_text(text: &str) -> Option<Self> {
        let bytes =
            miniz_oxide::inflate::decompress_to_vec_with_limit(&STANDARD.decode(text).ok()?, MOST_UNPACKED_BYTES)
                .ok()?;
        let parts: Vec<StoredPart> = postcard::from_bytes(&bytes).ok()?;
        let shape = Self::of(parts.into_iter().map(StoredPart::live).collect::<Option<_>>()?);
        Some(shape).filter(|shape| (1..=MOST_TRIANGLES).contains(&shape.triangle_count()))
    }

    pub fn as_road(&self, wanted: &RoadModel) -> Arc<ModelRoad> {
        let wanted = RoadModel { has_land: true, has_sky: true, reversed: false, ..wanted.clone() };
        let mut last = self.road.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| *known != wanted);
        Arc::clone(&last.get_or_insert_with(|| (wanted.clone(), Arc::new(ModelRoad::new(self, &wanted)))).1)
    }
}

impl ShapePart {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.corners[index as usize]))
    }
}
