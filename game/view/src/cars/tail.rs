//! The back of a car, which is what its driver and its followers mostly see.

use glam::{Affine3A, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::body::{ALLOY, Body, FLOOR_M, PAINT, TRIM};
use hairpin_race::sim::vehicle::{BodyStyle, TailLights};

const LAMP: Material = Material::glowing(Colour::hex(0xe01810), 1.0);

/// A short tube that points backward.
pub(super) fn add_disc(shape: &mut Shape, centre: Vec3, radius: f32, material: Material) {
    let ring = |z: f32| {
        let corners = Shape::ring(Vec3::ZERO, radius, 8).into_iter();
        corners.map(|corner| centre + vec3(corner.x, corner.z, z)).collect::<Vec<_>>()
    };
    shape.solid(&ring(0.1), &ring(-0.03), material);
}

impl Body<'_> {
    pub(super) fn add_tail(&self, shape: &mut Shape) {
        let (tail, inner) = (-self.half_length, self.between_tyres());
        let (rear, sill) = (self.width(tail), self.sill(tail));
        shape.cuboid(vec3(0.0, sill + 0.01, tail + 0.06), vec3(1.96 * rear, 0.09, 0.22), TRIM);
        shape.cuboid(vec3(0.0, self.tail_light().y, tail), vec3(1.8 * rear, 0.19, 0.02), TRIM);
        shape.cuboid(vec3(0.0, sill - 0.1, tail + 0.35), vec3(1.7 * inner, 0.2, 0.6), TRIM);
        let pipes: &[f32] = match self.vehicle.looks.style {
            BodyStyle::Coupe => &[-0.75, 0.75],
            BodyStyle::Hatch => &[-0.7],
            BodyStyle::Muscle => &[-0.85, -0.6, 0.6, 0.85],
            BodyStyle::Prototype | BodyStyle::Truck => &[],
        };
        for across in pipes {
            add_disc(shape, vec3(across * inner, sill - 0.12, tail), 0.06, ALLOY);
        }
        match self.vehicle.looks.style {
            BodyStyle::Prototype => self.add_fins(shape),
            BodyStyle::Truck => self.add_bed(shape),
            BodyStyle::Muscle => {
                let ducktail = |z: f32, rise: f32| vec3(rear, self.deck(z) + rise, z);
                let left = [ducktail(tail + 0.4, 0.0), ducktail(tail, 0.0), ducktail(tail - 0.06, 0.15)];
                shape.solid(&left.map(|corner| corner.with_x(-rear)), &left, self.second);
            }
            BodyStyle::Coupe | BodyStyle::Hatch => {}
        }
        if self.vehicle.looks.wing {
            self.add_wing(shape);
        }
    }

    /// A fin down the spine, and a diffuser's under the tail.
    fn add_fins(&self, shape: &mut Shape) {
        let (tail, top) = (-self.half_length, self.vehicle.chassis.height_m);
        shape.cuboid(vec3(0.0, top - 0.17, 0.62 * tail), vec3(0.04, 0.36, 0.62 * self.half_length), self.second);
        for across in [-0.9, -0.45, 0.45, 0.9] {
            shape.cuboid(vec3(across * self.between_tyres(), FLOOR_M + 0.14, tail + 0.2), vec3(0.03, 0.28, 0.5), ALLOY);
        }
    }

    /// A load bed with a spare wheel, and a roll bar with lamps on it.
    fn add_bed(&self, shape: &mut Shape) {
        let (middle, top) = (-0.62 * self.half_length, self.vehicle.chassis.height_m);
        let (deck, width) = (self.deck(middle), self.width(middle) * 0.8);
        shape.cuboid(vec3(0.0, deck + 0.04, middle), vec3(2.0 * width, 0.05, 0.66 * self.half_length), TRIM);
        let leaning = Affine3A::from_translation(vec3(0.0, deck + 0.26, middle - 0.2))
            * Affine3A::from_rotation_x(-0.45)
            * Affine3A::from_rotation_z(std::f32::consts::FRAC_PI_2)
            * Affine3A::from_scale(Vec3::splat(0.8));
        shape.append(&self.wheel(), leaning);
        let bar = -0.34 * self.half_length;
        shape.cuboid(vec3(0.0, top + 0.08, bar), vec3(2.0 * width, 0.08, 0.08), ALLOY);
        for side in [-1.0, 1.0] {
            shape.cuboid(
                vec3(side * width, deck.midpoint(top) + 0.05, bar),
                vec3(0.08, top - deck + 0.14, 0.08),
                ALLOY,
            );
            add_disc(shape, vec3(side * width * 0.4, top + 0.21, bar), 0.1, self.second);
        }
    }

    fn add_wing(&self, shape: &mut Shape) {
        let is_on_roof = self.outline.cabin[0] < -0.88;
        let z = self.half_length * if is_on_roof { -0.82 } else { -0.92 };
        let (height, span) = match self.vehicle.looks.style {
            _ if is_on_roof => (self.vehicle.chassis.height_m + 0.03, self.half_width * self.outline.roof + 0.06),
            BodyStyle::Prototype => (self.deck(z) + 0.4, self.half_width),
            _ => (self.deck(z) + 0.17, self.width(z) * 0.95),
        };
        shape.cuboid(vec3(0.0, height, z - 0.04), vec3(2.0 * span, 0.035, 0.32), self.second);
        let drop = if is_on_roof { 0.12 } else { height - self.deck(z) };
        for side in [-1.0, 1.0] {
            shape.cuboid(vec3(side * span * 0.6, height - drop / 2.0, z), vec3(0.04, drop, 0.16), TRIM);
            shape.cuboid(vec3(side * span, height - 0.02, z - 0.04), vec3(0.04, 0.15, 0.4), PAINT);
        }
    }

    /// Where a tail light is, on the left.
    pub fn tail_light(&self) -> Vec3 {
        let tail = -self.half_length;
        vec3(self.width(tail) * 0.62, self.deck(tail) - 0.13, tail - 0.02)
    }

    pub fn tail_lights(&self) -> Shape {
        let (at, mut left) = (self.tail_light(), Shape::default());
        let across = |share: f32| at.with_x(at.x * share);
        match (self.vehicle.looks.tail_lights, self.vehicle.looks.style) {
            (TailLights::Round, _) | (TailLights::Style, BodyStyle::Coupe) => {
                [0.78, 1.2].into_iter().for_each(|share| add_disc(&mut left, across(share), 0.085, LAMP));
            }
            (TailLights::Bar, _) | (TailLights::Style, BodyStyle::Prototype) => {
                left.cuboid(across(0.72) + Vec3::Y * 0.04, vec3(at.x * 1.44, 0.055, 0.04), LAMP);
            }
            (TailLights::Tall, _) | (TailLights::Style, BodyStyle::Hatch | BodyStyle::Truck) => {
                left.cuboid(across(1.33), vec3(0.15, 0.3, 0.06), LAMP);
            }
            (TailLights::Triple, _) | (TailLights::Style, BodyStyle::Muscle) => {
                [0.66, 0.96, 1.26]
                    .into_iter()
                    .for_each(|share| left.cuboid(across(share), vec3(0.1, 0.16, 0.04), LAMP));
            }
            (TailLights::Slant, _) => {
                let corners = [(1.45, 0.09), (1.35, -0.07), (0.45, -0.05), (0.55, -0.01)];
                left.face(&corners.map(|(share, rise)| across(share) + Vec3::Y * rise), LAMP);
            }
        }
        let mut both = left.clone();
        both.append(&left, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)));
        both
    }
}
