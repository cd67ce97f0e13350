//! The shapes of the scenery that only a designer places. Each stands on its origin and faces +Z.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models::{crag, made, tinted};
use super::palette::{CONCRETE, CORAL, CREAM, INK, STEEL};
use super::patterns::Pattern;

const WOOD: Material = Material::matte(super::palette::WOOD);

pub fn tall_rock(colour: Colour) -> Shape {
    let profile = [(9.5, -4.0), (8.2, 3.0), (6.4, 11.0), (5.8, 17.0), (2.5, 21.0), (0.0, 22.0)];
    made(|shape| crag(shape, &profile, 6, |band| colour.mix(CREAM, 0.1 * (band % 2) as f32)))
}

/// It is open at both ends, so that a road can run through it.
pub fn barn() -> Shape {
    made(|shape| {
        let (red, roof) = (Material::matte(Colour::hex(0xb03a2e)), Material::matte(STEEL));
        for side in [-1.0, 1.0] {
            shape.cuboid(vec3(12.0 * side, 2.5, 0.0), vec3(0.8, 9.0, 30.0), red);
            for z in [-14.8, -5.0, 5.0, 14.8] {
                shape.cuboid(vec3(12.0 * side, 2.5, z), vec3(1.0, 9.0, 0.7), Material::matte(CREAM));
            }
        }
        let gable = |grow: f32, z: f32| {
            [(-12.4, 7.0), (12.4, 7.0), (7.0, 11.5), (0.0, 13.0), (-7.0, 11.5)]
                .map(|(x, y)| vec3(x * grow, 7.0 + (y - 7.0) * grow, z))
        };
        shape.solid(&gable(1.06, -14.7), &gable(1.06, 14.7), roof);
        shape.solid(
            &gable(1.0, -15.0).map(|at| at - Vec3::Y * 0.1),
            &gable(1.0, 15.0).map(|at| at - Vec3::Y * 0.1),
            red,
        );
        shape.cuboid(vec3(0.0, 9.6, 0.0), vec3(3.0, 2.6, 30.2), Material::matte(CREAM));
        for z in [-10.0, -5.0, 0.0, 5.0, 10.0] {
            shape.cuboid(vec3(0.0, 6.6, z), vec3(24.0, 0.6, 0.5), WOOD);
        }
    })
}

pub fn lighthouse() -> Shape {
    made(|shape| {
        let at = |band: usize| (3.7 - 0.24 * band as f32, 5.0 * band as f32 - 4.0);
        for band in 0..6 {
            shape.turned(Vec3::ZERO, &[at(band), at(band + 1)], 10, Material::matte([CREAM, CORAL][band % 2]));
        }
        shape.turned(Vec3::ZERO, &[(2.2, 25.4), (3.3, 26.0), (3.3, 26.6), (0.0, 26.6)], 10, Material::matte(INK));
        shape.turned(Vec3::ZERO, &[(1.7, 26.6), (1.7, 29.2)], 8, Material::glowing(Colour::hex(0xffe9a8), 0.7));
        shape.turned(Vec3::ZERO, &[(0.0, 29.2), (2.3, 29.2), (0.0, 31.4)], 8, Material::matte(CORAL));
    })
}

pub fn windmill() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(3.7, -3.0), (2.3, 14.0)], 8, Material::matte(CREAM));
        shape.turned(Vec3::ZERO, &[(0.0, 14.0), (2.8, 14.0), (2.0, 16.2), (0.0, 17.2)], 8, Material::matte(CORAL));
        shape.cuboid(vec3(0.0, 14.8, 2.6), vec3(0.6, 0.6, 2.2), WOOD);
    })
}

/// They turn about Z.
pub fn sails() -> Shape {
    let sail = made(|sail| {
        sail.cuboid(Vec3::Y * 5.0, vec3(0.3, 10.0, 0.3), WOOD);
        sail.cuboid(vec3(1.0, 6.0, 0.0), vec3(1.8, 7.6, 0.1), Material::matte(CREAM));
    });
    made(|shape| (0..4).for_each(|arm| shape.append(&sail, Affine3A::from_rotation_z(TAU * arm as f32 / 4.0))))
}

/// A road can run under it along Z.
pub fn arch(colour: Colour) -> Shape {
    const STONES: usize = 9;
    made(|shape| {
        let stone = |index: usize| Pattern::Mottle.in_colour(colour.mix(CREAM, 0.12 * (index % 2) as f32));
        [-16.0, 16.0].iter().for_each(|x| shape.cuboid(vec3(*x, -3.0, 0.0), vec3(6.0, 26.0, 6.0), stone(1)));
        for index in 0..STONES {
            let outline = |z: f32| {
                [(0, 13.0), (0, 19.0), (1, 19.0), (1, 13.0)].map(|(end, radius): (usize, f32)| {
                    let (sin, cos) = (PI * (index + end) as f32 / STONES as f32).sin_cos();
                    vec3(radius * cos, 10.0 + (radius - 7.0) * sin, z)
                })
            };
            shape.solid(&outline(-3.0), &outline(3.0), stone(index));
        }
    })
}

pub fn container() -> Shape {
    made(|shape| {
        let paint = tinted(Colour::hex(0xffffff));
        let [foot, top] =
            [0.0, 2.6].map(|y| [[-1.25, 3.0], [1.25, 3.0], [1.25, -3.0], [-1.25, -3.0]].map(|[x, z]| vec3(x, y, z)));
        for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
            let ribs = glam::vec2([4.5, 10.5][side % 2], 1.0);
            shape.panel(
                [foot[side], foot[next], top[next], top[side]],
                ribs,
                Material { pattern: Pattern::Stripes as u8, ..paint },
            );
        }
        shape.face(&top, paint);
    })
}

pub fn barrel() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(0.0, 0.0), (0.36, 0.0), (0.36, 1.0), (0.0, 1.0)], 10, Material::matte(CORAL));
        shape.turned(Vec3::ZERO, &[(0.37, 0.36), (0.37, 0.64)], 10, Material::matte(CREAM));
    })
}

pub fn bale() -> Shape {
    made(|shape| {
        shape.cuboid(Vec3::Y * 0.45, vec3(1.6, 0.9, 0.9), Pattern::Ripples.in_colour(Colour::hex(0xe8c45a)));
        [-0.4, 0.4].iter().for_each(|x| shape.cuboid(vec3(*x, 0.45, 0.0), vec3(0.05, 0.92, 0.92), WOOD));
    })
}

pub fn fence() -> Shape {
    made(|shape| {
        [-1.9, 0.0, 1.9].iter().for_each(|z| shape.cuboid(vec3(0.0, 0.4, *z), vec3(0.2, 1.6, 0.2), WOOD));
        [0.5, 1.0].iter().for_each(|y| shape.cuboid(Vec3::Y * *y, vec3(0.1, 0.18, 4.0), Material::matte(CONCRETE)));
    })
}
