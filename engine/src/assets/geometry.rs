//! The corners and triangles of one glTF primitive, posed as the scene has them.

use glam::{Affine3A, Mat4, Vec3, Vec4, Vec4Swizzles};
use gltf::accessor::{DataType, Item, Iter};
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};

use super::fault::ModelFault;
use super::files::Files;
use super::materials::Look;
use super::{MAX_VERTICES, Placed};
use crate::render::{Coverage, Material, Mesh, Shape};
use crate::tuning::Colour;

fn items<T: Item>(accessor: &Accessor, files: &Files) -> Result<Vec<T>, ModelFault> {
    if accessor.count() > MAX_VERTICES {
        return Err(ModelFault::OutOfRange);
    }
    let items = Iter::new(accessor.clone(), |buffer| files.buffer(&buffer));
    Ok(items.ok_or(ModelFault::OutOfRange)?.collect())
}

/// Vectors of any kind of number, since a quantised mesh stores them as integers. A missing fourth part is 1.
fn vectors(accessor: &Accessor, files: &Files) -> Result<Vec<Vec4>, ModelFault> {
    fn of<T: Item + Copy + Into<f32>>(
        accessor: &Accessor,
        files: &Files,
        largest: f32,
    ) -> Result<Vec<Vec4>, ModelFault> {
        let number = |part: T| if accessor.normalized() { (part.into() / largest).max(-1.0) } else { part.into() };
        let vector =
            |parts: &[T]| Vec4::from(std::array::from_fn(|at| parts.get(at).map_or(1.0, |part| number(*part))));
        Ok(match accessor.dimensions().multiplicity() {
            2 => items::<[T; 2]>(accessor, files)?.iter().map(|parts| vector(parts)).collect(),
            3 => items::<[T; 3]>(accessor, files)?.iter().map(|parts| vector(parts)).collect(),
            4 => items::<[T; 4]>(accessor, files)?.iter().map(|parts| vector(parts)).collect(),
            _ => return Err(ModelFault::OutOfRange),
        })
    }
    match accessor.data_type() {
        DataType::I8 => of::<i8>(accessor, files, 127.0),
        DataType::U8 => of::<u8>(accessor, files, 255.0),
        DataType::I16 => of::<i16>(accessor, files, 32767.0),
        DataType::U16 => of::<u16>(accessor, files, 65535.0),
        DataType::F32 => of::<f32>(accessor, files, 1.0),
        DataType::U32 => Err(ModelFault::OutOfRange),
    }
}

/// Empty if the primitive has none.
fn attribute(primitive: &Primitive, semantic: &Semantic, files: &Files) -> Result<Vec<Vec4>, ModelFault> {
    primitive.get(semantic).map_or(Ok(Vec::new()), |accessor| vectors(&accessor, files))
}

/// How many corners its triangles will have, at most.
pub fn corner_count(primitive: &Primitive) -> usize {
    let accessors = primitive.attributes().map(|(_, accessor)| accessor).chain(primitive.indices());
    let each = if matches!(primitive.mode(), Mode::TriangleStrip | Mode::TriangleFan) { 3 } else { 1 };
    accessors.map(|accessor| accessor.count()).max().unwrap_or(0).saturating_mul(each)
}

/// For each of a skin's joints, the transform from the mesh as it is stored to the scene.
pub fn joints(skin: &gltf::Skin, placed: &[Placed], files: &Files) -> Result<Vec<Mat4>, ModelFault> {
    let unbound = skin.inverse_bind_matrices().map(|accessor| items::<[[f32; 4]; 4]>(&accessor, files));
    let unbound = unbound.transpose()?.unwrap_or_default();
    let joint = |(index, joint): (usize, gltf::Node)| {
        let (_, transform, _) = placed.iter().find(|(node, ..)| node.index() == joint.index())?;
        Some(*transform * unbound.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array_2d))
    };
    skin.joints().enumerate().map(joint).collect::<Option<_>>().ok_or(ModelFault::JointNotInScene)
}

/// The ends of each segment of a primitive that is made of lines.
pub fn segments(primitive: &Primitive, files: &Files) -> Result<Vec<[Vec3; 2]>, ModelFault> {
    let positions = attribute(primitive, &Semantic::Positions, files)?;
    let mut order = corner_order(primitive, positions.len(), files)?;
    order.extend(order.first().copied().filter(|_| primitive.mode() == Mode::LineLoop));
    let pairs = order.windows(2).step_by(if primitive.mode() == Mode::Lines { 2 } else { 1 });
    Ok(pairs.map(|pair| [pair[0], pair[1]].map(|index| positions[index].xyz())).collect())
}

fn corner_order(primitive: &Primitive, corners: usize, files: &Files) -> Result<Vec<usize>, ModelFault> {
    let order: Vec<usize> = match primitive.reader(|buffer| files.buffer(&buffer)).read_indices() {
        Some(indices) => indices.into_u32().map(|index| index as usize).collect(),
        None if primitive.indices().is_some() => return Err(ModelFault::OutOfRange),
        None => (0..corners).collect(),
    };
    if order.iter().any(|index| *index >= corners) { Err(ModelFault::MissingCorner) } else { Ok(order) }
}

pub struct Corners {
    positions: Vec<Vec4>,
    normals: Vec<Vec4>,
    uvs: Vec<Vec4>,
    colours: Vec<Vec4>,
    triangles: Vec<[usize; 3]>,
}

impl Corners {
    /// `None` if it has no triangles, as points and lines have not.
    pub fn read(primitive: &Primitive, uv_set: u32, files: &Files) -> Result<Option<Self>, ModelFault> {
        let positions = attribute(primitive, &Semantic::Positions, files)?;
        let order = corner_order(primitive, positions.len(), files)?;
        let threes = order.windows(3).enumerate();
        let triangles: Vec<_> = match primitive.mode() {
            Mode::Triangles => order.as_chunks().0.to_vec(),
            Mode::TriangleStrip => threes.map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect(),
            Mode::TriangleFan => order.windows(3).map(|three| [three[1], three[2], order[0]]).collect(),
            _ => Vec::new(),
        };
        let [normals, uvs, colours] = [Semantic::Normals, Semantic::TexCoords(uv_set), Semantic::Colors(0)]
            .map(|semantic| attribute(primitive, &semantic, files));
        Ok(Some(Self { positions, normals: normals?, uvs: uvs?, colours: colours?, triangles })
            .filter(|own| !own.triangles.is_empty()))
    }

    /// Gives it the shape that its morph targets' weights say.
    pub fn morph(&mut self, primitive: &Primitive, weights: Option<&[f32]>, files: &Files) -> Result<(), ModelFault> {
        const MOST_TARGETS: usize = 16;
        let targets = primitive.morph_targets().zip(weights.unwrap_or_default()).filter(|(_, weight)| **weight != 0.0);
        for (target, weight) in targets.take(MOST_TARGETS) {
            for (values, accessor) in [(&mut self.positions, target.positions()), (&mut self.normals, target.normals())]
            {
                let shifts = accessor.map_or(Ok(Vec::new()), |accessor| vectors(&accessor, files))?;
                values.iter_mut().zip(shifts).for_each(|(value, shift)| *value += shift.with_w(0.0) * *weight);
            }
        }
        Ok(())
    }

    /// Moves each corner with its joints. Returns whether it has any.
    pub fn skin(&mut self, primitive: &Primitive, joints: Option<&[Mat4]>, files: &Files) -> Result<bool, ModelFault> {
        if primitive.get(&Semantic::Joints(0)).is_none() {
            return Ok(false);
        }
        let Some(joints) = joints else { return Ok(false) };
        let mut blends = vec![Mat4::ZERO; self.positions.len()];
        for set in (0..4).take_while(|set| primitive.get(&Semantic::Joints(*set)).is_some()) {
            let [which, weights] =
                [Semantic::Joints(set), Semantic::Weights(set)].map(|name| attribute(primitive, &name, files));
            for ((blend, which), weights) in blends.iter_mut().zip(which?).zip(weights?) {
                for at in (0..4).filter(|at| weights[*at] != 0.0) {
                    *blend += *joints.get(which[at] as usize).ok_or(ModelFault::MissingJoint)? * weights[at];
                }
            }
        }
        self.positions.iter_mut().zip(&blends).for_each(|(position, blend)| *position = *blend * position.with_w(1.0));
        self.normals.iter_mut().zip(&blends).for_each(|(normal, blend)| *normal = *blend * normal.with_w(0.0));
        Ok(true)
    }

    /// Only its corners and its triangles.
    pub fn bare(&self, transform: Affine3A) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let corners = self.positions.iter().map(|position| transform.transform_point3(position.xyz()));
        (corners.collect(), self.triangles.iter().map(|triangle| triangle.map(|index| index as u32)).collect())
    }

    pub fn mesh(&self, look: &Look, transform: Affine3A) -> Result<Mesh, ModelFault> {
        let mut shape = Shape::default();
        // The back of a face is lit from its own side.
        let sides = [(1.0, [0, 1, 2]), (-1.0, [0, 2, 1])].into_iter().take(1 + usize::from(look.is_double_sided));
        for (triangle, (side, order)) in
            sides.flat_map(|side| self.triangles.iter().map(move |triangle| (triangle, side)))
        {
            let [a, b, c] = triangle.map(|index| self.positions[index].xyz());
            let corners = order.map(|corner| {
                let index = triangle[corner];
                let light = (look.colour * self.colours.get(index).unwrap_or(&Vec4::ONE)).xyz();
                let colour = Colour(light.powf(1.0 / 2.2).to_array().map(|channel| (channel * 255.0) as u8));
                let normal = self.normals.get(index).map_or((b - a).cross(c - a), |normal| normal.xyz());
                let uv = look.uv_transform.transform_point2(self.uvs.get(index).unwrap_or(&Vec4::ZERO).xy());
                shape.vertex(self.positions[index].xyz(), normal * side, uv, Material { colour, ..look.material })
            });
            shape.triangle(corners);
        }
        let mut placed = Shape::default();
        placed.append(&shape, transform);
        if !placed.positions().all(Vec3::is_finite) {
            return Err(ModelFault::NotANumber);
        }
        // A mesh has one opacity, so that of its corners is averaged.
        let of_corners = self.colours.iter().map(|colour| colour.w).sum::<f32>() / self.colours.len() as f32;
        let opacity = look.colour.w * if self.colours.is_empty() { 1.0 } else { of_corners };
        let coverage = match look.alpha_mode {
            AlphaMode::Opaque => Coverage::Solid,
            AlphaMode::Mask => Coverage::CutOut { below: look.cutoff / opacity.max(1e-6) },
            AlphaMode::Blend => Coverage::Blended { opacity },
        };
        Ok(Mesh::covering(placed, look.texture.as_ref(), coverage))
    }
}
