//! A road that is a model: how a track names one, and the ground and the walls that are made of it.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};
use hairpin_physics::{Collider, Floor, Layer};
use hairpin_tuning::{Kind, choice, same_name, tunable};

use super::{Face, Faces, Lap, ModelShape, NoLap};
use crate::sim::digest_of;
use crate::sim::surfaces::{GRASS, SURFACES, Surface, TARMAC};
use crate::sim::track::Solid;

choice! {
    /// What a part of a road's model is to a car.
    pub enum Role { Unmarked = "unmarked", Road = "road", Ground = "ground", Wall = "wall", Scenery = "scenery" }
}

tunable! {
    /// What one material of a road's model is, in place of whatever the file says.
    pub struct MaterialUse {
        /// Its name in the model.
        name: String = String::new() => Kind::Text,
        /// The lap follows road. Ground can be driven on, a wall stops cars, and scenery is only for show.
        role: Role = Role::Road => Role::kind(),
        /// What road or ground of it is made of.
        surface: Surface = TARMAC => Kind::Member(SURFACES),
    }
}

tunable! {
    /// A glTF model that is the road, in its own coordinates.
    pub struct RoadModel {
        /// Its file in the folder `models`. With one, the track's points are found from it whenever it is read.
        model: String = String::new() => Kind::File("models"),
        /// Multiplies its size.
        scale: f32 = 1.0 => Kind::number(0.001, 1000.0),
        /// Races the other way round.
        reversed: bool = false => Kind::Flag,
        /// Swaps its left and its right.
        mirrored: bool = false => Kind::Flag,
        /// Puts our land, sea and trees round it.
        has_land: bool = true => Kind::Flag,
        /// Puts our clouds and skyline round it.
        has_sky: bool = true => Kind::Flag,
        /// What its materials are.
        materials: Vec<MaterialUse> = Vec::new() => Kind::list(MaterialUse::kind(), 0, 200),
    }
}

impl RoadModel {
    pub fn is_set(&self) -> bool {
        !self.model.is_empty()
    }

    /// From the model's coordinates to the track's.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::new(if self.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0) * self.scale)
    }

    /// What each part of a shape is. In a file with no road marked, all that is unmarked may be road.
    pub fn uses(&self, shape: &ModelShape) -> Vec<(Role, Surface)> {
        let marked = shape.parts.iter().map(|part| {
            let own =
                self.materials.iter().find(|own| own.role != Role::Unmarked && same_name(&own.name, &part.material));
            own.map_or((part.role, part.surface), |own| (own.role, own.surface))
        });
        let has_road = marked.clone().any(|(role, _)| role == Role::Road);
        let settled = |(role, surface)| match role {
            Role::Unmarked if has_road => (Role::Ground, GRASS),
            Role::Unmarked => (Role::Road, surface),
            _ => (role, surface),
        };
        marked.map(settled).collect()
    }
}

/// A wheel on a model's ground reports this, plus twice the index of its surface, plus 1 if it is on the road.
const FIRST_TAG: u32 = 1 << 30;

pub struct ModelRoad {
    pub floor: Arc<Floor>,
    pub walls: Vec<Face>,
    pub(crate) digest: u64,
    surfaces: Vec<Surface>,
    colliders: [OnceLock<Option<Collider>>; 2],
    lap: OnceLock<Result<Lap, NoLap>>,
}

impl ModelRoad {
    pub(super) fn new(shape: &ModelShape, spec: &RoadModel) -> Self {
        let (mut faces, transform, uses) = (Faces::default(), spec.transform(), spec.uses(shape));
        for (index, (part, (role, _))) in
            shape.parts.iter().zip(&uses).enumerate().filter(|(_, (_, it))| it.0 != Role::Scenery)
        {
            let tag = (*role != Role::Wall).then(|| FIRST_TAG + 2 * index as u32 + u32::from(*role == Role::Road));
            part.triangles().for_each(|face| faces.add(face.map(|corner| transform.transform_point3(corner)), tag));
        }
        let (floor, walls) = faces.sorted(false);
        Self {
            floor: floor.into(),
            walls,
            digest: digest_of(&(shape.digest(), spec)),
            surfaces: uses.into_iter().map(|(_, surface)| surface).collect(),
            colliders: Default::default(),
            lap: OnceLock::new(),
        }
    }

    pub(super) fn is_road(tag: u32) -> bool {
        tag % 2 == 1
    }

    /// What the ground with a tag is made of, if that is one of its own.
    pub(crate) fn surface(&self, tag: u32) -> Option<Surface> {
        self.surfaces.get(tag.checked_sub(FIRST_TAG)? as usize / 2).copied()
    }

    /// Its ground, or its walls.
    pub(crate) fn solid(&self, layer: Layer) -> Solid {
        match layer {
            Layer::Ground => Faces::solid(layer, Solid::MODEL_ROAD, self.floor.faces().iter().map(|(face, _)| face)),
            _ => Faces::solid(layer, Solid::SOLID_WALL, self.walls.iter()),
        }
    }

    pub(crate) fn collider(&self, layer: Layer) -> Option<&Collider> {
        self.colliders[usize::from(layer != Layer::Ground)].get_or_init(|| self.solid(layer).collider()).as_ref()
    }

    /// The line of the lap. `shape` and `spec` are what it was made from.
    pub fn lap(&self, shape: &ModelShape, spec: &RoadModel) -> Result<&Lap, NoLap> {
        self.lap.get_or_init(|| Lap::find(self, shape, spec.transform())).as_ref().map_err(Clone::clone)
    }
}
