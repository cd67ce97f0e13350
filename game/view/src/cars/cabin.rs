//! The roof on its pillars, the glass between them, and the driver inside.

use glam::{FloatExt, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::body::{Body, PAINT, TRIM};
use hairpin_race::sim::vehicle::{BodyStyle, Livery};

pub const GLASS: Material = Material { roughness: 0.05, metalness: 0.7, ..Material::matte(Colour::hex(0x6c94b8)) };
/// The share of each side, at each end, that is pillar.
const PILLAR: f32 = 0.07;

impl Body<'_> {
    /// The corners of the cabin's foot and of its roof, anticlockwise from above.
    fn cabin_outlines(&self) -> [[Vec3; 4]; 2] {
        let [tail, roof_back, roof_front, nose] = self.outline.cabin.map(|along| along * self.half_length);
        let around = |front: f32, back: f32| [(-1.0, front), (1.0, front), (1.0, back), (-1.0, back)];
        let foot_width = self.half_width * (self.outline.roof + 0.2).min(0.79);
        let roof_width = self.half_width * self.outline.roof;
        [
            around(nose, tail).map(|(side, z)| vec3(side * foot_width, self.deck(z) - 0.02, z)),
            around(roof_front, roof_back).map(|(side, z)| vec3(side * roof_width, self.vehicle.chassis.height_m, z)),
        ]
    }

    /// Part of one of the cabin's four sides, by its shares along and up.
    fn pane(&self, side: usize, [left, right]: [f32; 2], [low, high]: [f32; 2]) -> [Vec3; 4] {
        let [foot, roof] = self.cabin_outlines();
        let next = (side + 1) % 4;
        let at = |along: f32, up: f32| foot[side].lerp(foot[next], along).lerp(roof[side].lerp(roof[next], along), up);
        [at(left, low), at(right, low), at(right, high), at(left, high)]
    }

    pub fn glass(&self) -> Shape {
        let mut shape = Shape::default();
        (0..4).for_each(|side| shape.face(&self.pane(side, [PILLAR, 1.0 - PILLAR], [0.18, 0.94]), GLASS));
        shape
    }

    pub(super) fn add_cabin(&self, shape: &mut Shape) {
        let [foot, roof] = self.cabin_outlines();
        let whole = [0.0, 1.0];
        let frame = [([0.0, PILLAR], whole), ([1.0 - PILLAR, 1.0], whole), (whole, [0.0, 0.18]), (whole, [0.94, 1.0])];
        for (side, (along, up)) in (0..4).flat_map(|side| frame.map(|part| (side, part))) {
            let mut corners = self.pane(side, along, up);
            shape.face(&corners, PAINT);
            corners.reverse();
            shape.face(&corners, TRIM);
        }
        shape.solid(&roof, &roof.map(|corner| corner * vec3(0.86, 1.0, 0.96) + Vec3::Y * 0.02), PAINT);
        shape.face(&std::array::from_fn::<_, 4, _>(|corner| foot[corner].lerp(roof[corner], 0.17)), TRIM);
        if self.vehicle.looks.livery == Livery::Stripe {
            let stripe = roof.map(|corner| vec3(0.17 * corner.x.signum(), corner.y + 0.024, corner.z * 0.96));
            shape.face(&stripe, self.second);
        }
        for side in [-1.0, 1.0] {
            let mirror = vec3(side * (foot[1].x + 0.12), foot[1].y + 0.14, foot[1].z - 0.35);
            shape.cuboid(mirror, vec3(0.2, 0.1, 0.09), PAINT);
        }
        let is_central = self.vehicle.looks.style == BodyStyle::Prototype;
        let x = if is_central { 0.0 } else { 0.48 * self.half_width * self.outline.roof };
        let head = vec3(x, self.vehicle.chassis.height_m - 0.17, roof[1].z.lerp(roof[2].z, 0.6));
        add_driver(shape, head, self.second);
    }
}

pub fn add_driver(shape: &mut Shape, head: Vec3, overalls: Material) {
    let helmet = [(0.1, -0.11), (0.145, -0.03), (0.14, 0.05), (0.09, 0.12), (0.0, 0.145)];
    shape.turned(head, &helmet, 8, Material { roughness: 0.2, ..Material::glowing(Colour::hex(0xffffff), 0.05) });
    shape.cuboid(head + Vec3::Z * 0.09, vec3(0.2, 0.08, 0.12), TRIM);
    shape.cuboid(head - Vec3::Y * 0.25, vec3(0.46, 0.28, 0.22), overalls);
}
