//! The front of a car. Each style has a face of its own.

use glam::{FloatExt, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::body::{ALLOY, Body, FLOOR_M, TRIM};
use super::tail::add_disc;
use hairpin_race::sim::vehicle::BodyStyle;

const LAMP: Material = Material::glowing(Colour::hex(0xfff3d0), 0.5);
const AMBER: Material = Material::glowing(Colour::hex(0xffa820), 0.3);

impl Body<'_> {
    /// A place on the front, by its shares of the way out from the middle and up from the floor.
    fn on_front(&self, across: f32, up: f32) -> Vec3 {
        let nose = self.half_length;
        vec3(across * self.width(nose), (FLOOR_M + 0.05).lerp(self.deck(nose), up), nose + 0.012)
    }

    /// A flat patch on the left of the front, anticlockwise from ahead.
    fn add_patch(&self, shape: &mut Shape, corners: [[f32; 2]; 4], material: Material) {
        shape.face(&corners.map(|[across, up]| self.on_front(across, up)), material);
    }

    fn add_round_lamp(&self, shape: &mut Shape, [across, up]: [f32; 2], radius: f32) {
        add_disc(shape, self.on_front(across, up) - Vec3::Z * 0.08, 1.2 * radius, TRIM);
        add_disc(shape, self.on_front(across, up) - Vec3::Z * 0.06, radius, LAMP);
    }

    /// The left half of the face.
    fn half_face(&self) -> Shape {
        let mut half = Shape::default();
        let bar = |half: &mut Shape, [across, up]: [f32; 2], size: Vec3, material| {
            half.cuboid(self.on_front(across, up), size, material)
        };
        let front = self.width(self.half_length);
        match self.vehicle.looks.style {
            // Narrowed eyes over a wide mouth.
            BodyStyle::Coupe => {
                self.add_patch(&mut half, [[0.36, 0.62], [0.9, 0.66], [0.94, 0.98], [0.44, 0.8]], LAMP);
                self.add_patch(&mut half, [[0.0, 0.05], [0.72, 0.05], [0.5, 0.48], [0.0, 0.48]], TRIM);
            }
            // Round eyes, a smile, and a rally lamp.
            BodyStyle::Hatch => {
                self.add_round_lamp(&mut half, [0.68, 0.78], 0.115);
                self.add_patch(&mut half, [[0.0, 0.08], [0.3, 0.12], [0.52, 0.42], [0.0, 0.34]], TRIM);
                add_disc(&mut half, self.on_front(0.2, 0.72) - Vec3::Z * 0.05, 0.06, AMBER);
            }
            // Four lamps in one black slot, over a chrome bumper.
            BodyStyle::Muscle => {
                self.add_patch(&mut half, [[0.0, 0.45], [0.94, 0.45], [0.94, 0.92], [0.0, 0.92]], TRIM);
                [0.56, 0.8].into_iter().for_each(|across| self.add_round_lamp(&mut half, [across, 0.68], 0.075));
                bar(&mut half, [0.5, 0.26], vec3(1.04 * front, 0.08, 0.12), ALLOY);
            }
            // Upright slits, and a vane at each corner.
            BodyStyle::Prototype => {
                self.add_patch(&mut half, [[0.0, 0.0], [0.4, 0.0], [0.3, 0.8], [0.0, 0.8]], TRIM);
                [0.62, 0.8].into_iter().for_each(|across| bar(&mut half, [across, 0.9], vec3(0.06, 0.2, 0.3), LAMP));
                bar(&mut half, [1.08, 0.8], vec3(0.03, 0.2, 0.42), self.second);
            }
            // A tall grille with teeth, between square lamps.
            BodyStyle::Truck => {
                self.add_patch(&mut half, [[0.0, 0.25], [0.55, 0.25], [0.55, 0.95], [0.0, 0.95]], TRIM);
                [0.09, 0.27, 0.45]
                    .into_iter()
                    .for_each(|across| bar(&mut half, [across, 0.6], vec3(0.05, 0.36, 0.04), ALLOY));
                bar(&mut half, [0.77, 0.78], vec3(0.26, 0.17, 0.04), LAMP);
                bar(&mut half, [0.77, 0.5], vec3(0.26, 0.07, 0.04), AMBER);
                bar(&mut half, [0.5, 0.1], vec3(1.06 * front, 0.15, 0.22), TRIM);
            }
        }
        half
    }

    pub(super) fn add_nose(&self, shape: &mut Shape) {
        let nose = self.half_length;
        shape.cuboid(vec3(0.0, FLOOR_M + 0.03, nose - 0.14), vec3(2.1 * self.width(nose), 0.05, 0.42), TRIM);
        let half = self.half_face();
        for side in [1.0, -1.0] {
            shape.append(&half, glam::Affine3A::from_scale(vec3(side, 1.0, 1.0)));
        }
        if self.vehicle.looks.style == BodyStyle::Muscle {
            shape.cuboid(vec3(0.0, self.deck(0.55 * nose) + 0.08, 0.55 * nose), vec3(0.5, 0.16, 0.6), TRIM);
        }
    }
}
