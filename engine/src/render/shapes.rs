//! Builds meshes from flat faces.

use std::collections::{BTreeMap, HashMap};
use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

use crate::tuning::Colour;

/// What a face is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Multiplies the pattern.
    pub colour: Colour,
    /// A layer of the mesh's [`Texture`](super::Texture).
    pub pattern: u8,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metalness: f32,
    /// From 0 to 1. The pattern's alpha masks it.
    pub glow: f32,
    /// Whether it takes the tint of each instance.
    pub is_tinted: bool,
}

impl Material {
    /// A plain, dull colour.
    pub const fn matte(colour: Colour) -> Self {
        Self { colour, pattern: 0, roughness: 0.9, metalness: 0.0, glow: 0.0, is_tinted: false }
    }

    /// A colour that shines by itself.
    pub const fn glowing(colour: Colour, glow: f32) -> Self {
        Self { glow, ..Self::matte(colour) }
    }
}

/// What is done to one corner, and blends across its faces. Each is from 0 to 1, and 0 does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finish {
    /// The share of the light that does not reach it.
    pub shade: f32,
    /// How many metres the wind moves it.
    pub sway: f32,
    /// How many metres it jumps.
    pub hop: f32,
    /// How many times its pattern passes in two seconds. It then ripples, as water does.
    pub flow: f32,
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(super) struct Vertex {
    pub position: Vec3,
    normal: Vec3,
    uv: Vec2,
    colour: [u8; 4],
    material: [u8; 4],
    finish: [u8; 4],
}

/// Triangles that are not yet a [`Mesh`](super::Mesh). A face is seen from the side where its corners run anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
}

impl Shape {
    /// Adds a corner, and returns its index.
    pub fn vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2, material: Material) -> u32 {
        let Material { colour: Colour([r, g, b]), pattern, roughness, metalness, glow, is_tinted } = material;
        let colour = [r, g, b, byte(is_tinted.into())];
        let material = [pattern, byte(roughness), byte(metalness), byte(glow)];
        self.vertices.push(Vertex { position, normal, uv, colour, material, finish: [0; 4] });
        self.vertices.len() as u32 - 1
    }

    /// The index that the next corner will have.
    pub fn corner_count(&self) -> usize {
        self.vertices.len()
    }

    /// Changes the finish of each corner from the index `first` on, given its position.
    pub fn finish(&mut self, first: usize, mut change: impl FnMut(Vec3, &mut Finish)) {
        for vertex in self.vertices.iter_mut().skip(first) {
            let [shade, sway, hop, flow] = vertex.finish.map(|level| f32::from(level) / 255.0);
            let mut finish = Finish { shade, sway, hop, flow };
            change(vertex.position, &mut finish);
            vertex.finish = [finish.shade, finish.sway, finish.hop, finish.flow].map(byte);
        }
    }

    /// Paints over each face that looks upward and does not glow, as snow would. `level` is the least height of its normal.
    pub fn cover(&mut self, Colour([r, g, b]): Colour, level: f32) {
        for vertex in self.vertices.iter_mut().filter(|vertex| vertex.normal.y > level && vertex.material[3] == 0) {
            vertex.colour = [r, g, b, 0];
        }
    }

    /// Bends each normal toward those of the other corners at its place that are within `angle` radians of it.
    pub fn smooth(&mut self, angle: f32) {
        let place = |vertex: &Vertex| (vertex.position * 1000.0).round().as_ivec3();
        let mut normals = HashMap::<_, Vec<Vec3>>::new();
        for vertex in &self.vertices {
            normals.entry(place(vertex)).or_default().push(vertex.normal);
        }
        for vertex in &mut self.vertices {
            let near = normals[&place(vertex)].iter().filter(|other| other.dot(vertex.normal) > angle.cos());
            vertex.normal = near.sum::<Vec3>().normalize_or(vertex.normal);
        }
    }

    /// Joins three corners.
    pub fn triangle(&mut self, corners: [u32; 3]) {
        self.indices.extend(corners);
    }

    /// A flat, convex face, with each corner's place in the pattern.
    pub fn mapped(&mut self, corners: &[Vec3], uv: impl Fn(usize) -> Vec2, material: Material) {
        let fan = || (2..corners.len()).map(|last| [0, last - 1, last]);
        let area: Vec3 = fan().map(|[a, b, c]| (corners[b] - corners[a]).cross(corners[c] - corners[a])).sum();
        let Some(normal) = area.try_normalize() else { return };
        let first = self.vertices.len() as u32;
        for (index, corner) in corners.iter().enumerate() {
            self.vertex(*corner, normal, uv(index), material);
        }
        self.indices.extend(fan().flatten().map(|index| first + index as u32));
    }

    /// A flat, convex face with no pattern to speak of.
    pub fn face(&mut self, corners: &[Vec3], material: Material) {
        self.mapped(corners, |_| Vec2::ZERO, material);
    }

    /// A face of four corners from the bottom left, covered by `repeats` of the pattern.
    pub fn panel(&mut self, corners: [Vec3; 4], repeats: Vec2, material: Material) {
        self.mapped(&corners, |index| [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO][index] * repeats, material);
    }

    /// Faces from one outline to the next. Seen from beyond `to`, both run anticlockwise.
    pub fn bridge(&mut self, from: &[Vec3], to: &[Vec3], material: impl Fn(usize) -> Material) {
        for side in 0..from.len() {
            let next = (side + 1) % from.len();
            self.panel([from[side], from[next], to[next], to[side]], Vec2::ONE, material(side));
        }
    }

    /// A closed solid between two outlines, ordered as for [`bridge`](Self::bridge).
    pub fn solid(&mut self, from: &[Vec3], to: &[Vec3], material: Material) {
        self.bridge(from, to, |_| material);
        self.face(to, material);
        self.face(&from.iter().rev().copied().collect::<Vec<_>>(), material);
    }

    /// A box around `centre`.
    pub fn cuboid(&mut self, centre: Vec3, size: Vec3, material: Material) {
        let outline = |y: f32| {
            [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]].map(|[x, z]| centre + Vec3::new(x, y, z) * size)
        };
        self.solid(&outline(-0.5), &outline(0.5), material);
    }

    /// A level ring of corners, anticlockwise from above.
    pub fn ring(centre: Vec3, radius: f32, sides: usize) -> Vec<Vec3> {
        let angles = (0..sides).map(|side| TAU * (side as f32 + 0.5) / sides as f32);
        angles.map(|angle| centre + Vec3::new(angle.sin(), 0.0, angle.cos()) * radius).collect()
    }

    /// A shape turned about an upright axis through `base`, from a list of (radius, height), lowest first.
    pub fn turned(&mut self, base: Vec3, profile: &[(f32, f32)], sides: usize, material: Material) {
        let rings: Vec<_> =
            profile.iter().map(|(radius, height)| Self::ring(base + Vec3::Y * *height, *radius, sides)).collect();
        for pair in rings.windows(2) {
            self.bridge(&pair[0], &pair[1], |_| material);
        }
    }

    /// Adds a moved copy of another shape.
    pub fn append(&mut self, other: &Self, transform: Affine3A) {
        let first = self.vertices.len() as u32;
        let for_normals = transform.matrix3.inverse().transpose();
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: transform.transform_point3(vertex.position),
            normal: (for_normals * vertex.normal).normalize_or(Vec3::Y),
            ..*vertex
        }));
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.indices
            .extend(other.indices.chunks_exact(3).flat_map(|triangle| order.map(|corner| first + triangle[corner])));
    }

    /// The back of each face that looks down, if any does.
    pub fn backs_of_undersides(&self) -> Option<Self> {
        let mut backs = Self::default();
        for [a, b, c] in self.indices.as_chunks().0.iter().map(|face| face.map(|at| self.vertices[at as usize])) {
            if (b.position - a.position).cross(c.position - a.position).y < 0.0 {
                backs.indices.extend((backs.vertices.len() as u32..).take(3));
                backs.vertices.extend([a, c, b].map(|vertex| Vertex { normal: -vertex.normal, ..vertex }));
            }
        }
        (!backs.indices.is_empty()).then_some(backs)
    }

    /// The parts of it that share no corner with each other.
    pub fn pieces(&self) -> Vec<Self> {
        let mut numbers = HashMap::new();
        let mut number = |corner: Vec3| {
            let next = numbers.len();
            *numbers.entry((corner + Vec3::ZERO).to_array().map(f32::to_bits)).or_insert(next)
        };
        let places: Vec<_> = self.positions().map(&mut number).collect();
        // Union-find, over the places that have a corner.
        let mut parents: Vec<_> = (0..numbers.len()).collect();
        let root = |parents: &mut [usize], vertex: u32| {
            let mut place = places[vertex as usize];
            while parents[place] != place {
                parents[place] = parents[parents[place]];
                place = parents[place];
            }
            place
        };
        let triangles = self.indices.as_chunks::<3>().0;
        for [one, other] in triangles.iter().flat_map(|[a, b, c]| [[*a, *b], [*a, *c]]) {
            let [one, other] = [one, other].map(|vertex| root(&mut parents, vertex));
            parents[other] = one;
        }
        let mut pieces = BTreeMap::<_, Self>::new();
        for triangle in triangles {
            let piece = pieces.entry(root(&mut parents, triangle[0])).or_default();
            piece.indices.extend((piece.vertices.len() as u32..).take(3));
            piece.vertices.extend(triangle.map(|vertex| self.vertices[vertex as usize]));
        }
        pieces.into_values().collect()
    }

    /// Its corners as bytes, for telling whether two shapes are the same.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.vertices)
    }

    /// Every corner.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().map(|vertex| vertex.position)
    }

    /// The lowest and highest corners of a box around it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.positions().fold((Vec3::MAX, Vec3::MIN), |(low, high), corner| (low.min(corner), high.max(corner)))
    }
}
