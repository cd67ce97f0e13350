//! The shapes of machines and vessels. Each faces +Z, and a road can pass under the large ones along Z.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Vec2, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models::{bar, block, both_sides, lathed, made, tinted};
use super::palette::{CONCRETE, CORAL, CREAM, FESTIVE, INK, STEEL, YELLOW};
use super::patterns::Pattern;
use hairpin_race::sim::noise;

const DARK: Material = Material::matte(INK);
const WINDOWS: Material = Material::glowing(Colour::hex(0xffe0a0), 0.14);
const GLASS: Material = Material { roughness: 0.2, ..Material::matte(Colour::hex(0x2c5a80)) };

/// What takes a piece's own colour.
fn paint() -> Material {
    Material { roughness: 0.6, ..tinted(Colour::hex(0xffffff)) }
}

/// A quay crane. Its boom reaches out along +X.
pub fn crane() -> Shape {
    let steel = Material { glow: 0.015, ..paint() };
    made(|shape| {
        for z in [-8.0, 8.0] {
            for x in [-17.0, 17.0] {
                block(shape, [x, -12.0, z], [1.8, 42.0, 1.8], steel);
                bar(shape, [vec3(x, 14.0, z), vec3(0.0, 29.0, z)], 0.8, steel);
                bar(shape, [vec3(x, 2.0, z), vec3(x, 14.0, -z)], 0.7, steel);
                bar(shape, [vec3(x, 30.0, z), vec3(14.0, 48.0, 0.0)], 0.9, steel);
            }
            block(shape, [0.0, 13.0, z], [34.0, 1.8, 1.4], steel);
            block(shape, [0.0, 12.7, z], [20.0, 0.3, 0.8], Material::glowing(CREAM, 0.4));
        }
        block(shape, [18.0, 29.0, 0.0], [92.0, 2.4, 4.0], steel);
        block(shape, [-14.0, 31.4, 0.0], [11.0, 5.0, 8.0], Material::matte(CREAM));
        bar(shape, [vec3(14.0, 48.0, 0.0), vec3(58.0, 31.0, 0.0)], 0.4, steel);
        shape.cuboid(vec3(14.0, 48.6, 0.0), Vec3::ONE, Material::glowing(CORAL, 0.8));
        bar(shape, [vec3(36.0, 29.0, 0.0), vec3(36.0, 21.0, 0.0)], 0.25, DARK);
        block(shape, [36.0, 18.4, 0.0], [2.5, 2.6, 12.0], Pattern::Stripes.in_colour(FESTIVE[3]));
    })
}

/// A belt that climbs across the road to a hopper.
pub fn conveyor() -> Shape {
    made(|shape| {
        let belt = |x: f32| vec3(x, 13.0 + 0.22 * x, 0.0);
        bar(shape, [belt(-58.0), belt(30.0)], 2.6, paint());
        let first = shape.corner_count();
        let [from, to] = [belt(30.0), belt(-58.0)].map(|end| end + Vec3::Y * 1.4);
        shape.panel(
            [to - Vec3::Z, to + Vec3::Z, from + Vec3::Z, from - Vec3::Z],
            Vec2::new(0.3, 12.0),
            Pattern::Cobbles.in_colour(CONCRETE),
        );
        shape.finish(first, |_, finish| finish.flow = 0.6);
        for (x, z) in [(-18.0, -3.0), (-18.0, 3.0), (18.0, -3.0), (18.0, 3.0)] {
            bar(shape, [vec3(x, -14.0, z * 1.6), belt(x)], 0.8, Material::matte(STEEL));
        }
        shape.turned(
            Vec3::X * 33.0,
            &[(1.2, 9.0), (7.0, 16.0), (7.0, 24.0), (0.0, 27.0)],
            4,
            Pattern::Stripes.in_colour(Colour::hex(0xc8623c)),
        );
        for leg in Shape::ring(Vec3::X * 33.0, 6.6, 4) {
            bar(shape, [leg - Vec3::Y * 14.0, leg + Vec3::Y * 16.0], 0.7, Material::matte(STEEL));
        }
        shape.turned(Vec3::X * 33.0, &[(13.0, -5.0), (0.0, 6.0)], 9, Pattern::Mottle.in_colour(CONCRETE));
    })
}

pub fn silo() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(4.4, -4.0), (4.4, 14.0)], 10, Material { metalness: 0.2, ..paint() });
        shape.turned(Vec3::ZERO, &[(4.4, 14.0), (4.4, 16.0)], 10, Material::matte(CORAL));
        shape.turned(Vec3::ZERO, &[(4.4, 16.0), (4.4, 19.0), (0.0, 22.0)], 10, paint());
        bar(shape, [vec3(0.0, 0.0, 4.6), vec3(0.0, 20.0, 4.6)], 0.6, Material::matte(STEEL));
    })
}

pub fn digger() -> Shape {
    made(|shape| {
        for x in [-2.3, 2.3] {
            block(shape, [x, -0.5, 0.0], [1.5, 2.1, 8.0], DARK);
        }
        block(shape, [0.0, 1.7, -0.8], [5.4, 2.6, 7.0], paint());
        block(shape, [1.5, 4.3, 1.2], [2.2, 1.9, 2.6], GLASS);
        let joints = [vec3(-0.6, 3.5, 2.0), vec3(-0.6, 11.0, 7.0), vec3(-0.6, 10.5, 13.0), vec3(-0.6, 5.5, 15.0)];
        joints.windows(2).for_each(|pair| bar(shape, [pair[0], pair[1]], 1.1, paint()));
        shape.turned(
            vec3(-0.6, 3.2, 14.6),
            &[(0.0, 0.0), (1.6, 0.0), (2.2, 2.4), (0.0, 2.4)],
            4,
            Material::matte(STEEL),
        );
    })
}

pub fn truck() -> Shape {
    made(|shape| {
        for (x, z) in [(-2.2, -2.8), (2.2, -2.8), (-2.2, 3.0), (2.2, 3.0)] {
            lathed(shape, vec3(x, 1.5, z), Vec3::X, &[(0.0, -0.7), (1.6, -0.7), (1.6, 0.7), (0.0, 0.7)], 8, DARK);
        }
        block(shape, [0.0, 1.4, 0.4], [3.4, 2.0, 9.0], paint());
        block(shape, [1.2, 3.4, 3.8], [2.2, 1.5, 2.0], GLASS);
        let skip = |x: f32| {
            [(-5.4, 5.6), (5.0, 5.6), (5.0, 5.2), (2.4, 5.0), (1.6, 3.2), (-3.6, 3.4)].map(|(z, y)| vec3(x, y, z))
        };
        shape.solid(&skip(-2.8), &skip(2.8), paint());
        shape.turned(vec3(0.0, 5.5, -1.4), &[(3.0, 0.0), (0.0, 1.7)], 6, Pattern::Mottle.in_colour(CONCRETE));
    })
}

pub fn train() -> Shape {
    made(|shape| {
        for car in 0..4 {
            let z = 14.0 * car as f32 - 21.0;
            block(shape, [0.0, 0.0, z], [2.4, 0.7, 12.0], DARK);
            block(shape, [0.0, 0.7, z], [3.0, 2.9, 13.3], paint());
            block(shape, [0.0, 3.6, z], [2.6, 0.4, 13.0], Material::matte(CREAM));
            (-2..=2).for_each(|window| block(shape, [0.0, 2.0, z + 2.5 * window as f32], [3.1, 1.1, 1.8], WINDOWS));
        }
    })
}

/// Two pylons 160 m apart along X. A gondola's hanger meets its cable.
pub fn cableway() -> Shape {
    made(|shape| {
        for x in [-80.0, 80.0] {
            shape.turned(Vec3::X * x, &[(2.6, -60.0), (0.7, 28.0)], 4, Material::matte(STEEL));
            block(shape, [x, 25.0, 0.0], [7.0, 4.0, 5.0], Material::matte(CORAL));
        }
        bar(shape, [vec3(-80.0, 26.0, 0.0), vec3(80.0, 26.0, 0.0)], 0.22, DARK);
    })
}

pub fn gondola() -> Shape {
    made(|shape| {
        bar(shape, [Vec3::Y * 22.0, Vec3::Y * 26.0], 0.25, DARK);
        shape.turned(Vec3::Y * 19.0, &[(0.0, 0.0), (1.9, 0.0), (2.4, 1.3)], 4, paint());
        shape.turned(Vec3::Y * 19.0, &[(2.4, 1.3), (2.3, 2.6)], 4, GLASS);
        shape.turned(Vec3::Y * 19.0, &[(2.4, 2.6), (0.0, 3.4)], 4, paint());
    })
}

pub const TURBINE_HUB: Vec3 = vec3(0.0, 46.0, 2.8);

pub fn turbine() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(1.6, -4.0), (0.8, 45.0)], 6, Material::matte(CREAM));
        block(shape, [0.0, 45.0, 0.0], [2.0, 2.0, 6.0], Material::matte(CREAM));
    })
}

/// They turn about Z.
pub fn blades() -> Shape {
    let blade = made(|blade| {
        both_sides(
            blade,
            &[Vec3::ZERO, vec3(1.7, 5.0, 0.0), vec3(0.0, 24.0, 0.0), vec3(-0.5, 4.0, 0.0)],
            Material::matte(CREAM),
        )
    });
    made(|shape| (0..3).for_each(|arm| shape.append(&blade, Affine3A::from_rotation_z(TAU * arm as f32 / 3.0))))
}

/// A hull of a width, a height and a length, with its bow toward +Z.
fn hull(shape: &mut Shape, size: Vec3, material: Material) {
    let outline = |spread: f32, y: f32| {
        [(-0.5, 0.25), (0.0, 0.5), (0.5, 0.25), (0.45, -0.5), (-0.45, -0.5)]
            .map(|(x, z)| vec3(x * spread, y, z * spread.sqrt()) * size)
    };
    shape.bridge(&outline(0.7, -0.4), &outline(1.0, 1.0), |_| material);
    shape.face(&outline(1.0, 1.0), Material::matte(Colour::hex(0xc8a878)));
}

pub fn boat() -> Shape {
    made(|shape| {
        hull(shape, vec3(3.2, 1.1, 10.0), paint());
        block(shape, [0.0, 1.1, -1.0], [1.8, 0.7, 3.0], Material::matte(CREAM));
        bar(shape, [vec3(0.0, 1.0, 1.0), vec3(0.0, 13.0, 1.0)], 0.16, Material::matte(CREAM));
        both_sides(
            shape,
            &[vec3(0.0, 2.4, 0.8), vec3(1.2, 2.4, -4.6), vec3(0.0, 12.8, 0.8)],
            Material::glowing(CREAM, 0.03),
        );
        both_sides(shape, &[vec3(0.0, 1.5, 4.8), vec3(1.3, 2.0, 0.8), vec3(0.0, 11.0, 1.1)], paint());
    })
}

pub fn ship() -> Shape {
    made(|shape| {
        hull(shape, vec3(21.0, 8.0, 112.0), paint());
        block(shape, [0.0, 8.0, -42.0], [17.0, 15.0, 12.0], Material::matte(CREAM));
        (0..4).for_each(|deck| block(shape, [0.0, 10.5 + 3.3 * deck as f32, -42.0], [17.2, 0.9, 12.2], WINDOWS));
        block(shape, [0.0, 23.0, -44.0], [4.0, 6.0, 5.0], Material::matte(CORAL));
        for stack in (0..15).map(|index| IVec2::new(index % 3, index / 3)) {
            let height = 2.6 * (1.0 + 3.0 * noise::white(stack, 1)).floor();
            let colour = FESTIVE[(noise::white(stack, 2) * 5.0) as usize];
            block(
                shape,
                [5.6 * (stack.x - 1) as f32, 8.0, 12.6 * stack.y as f32 - 27.0],
                [5.2, height, 12.0],
                Material::glowing(colour, 0.01),
            );
        }
    })
}

pub fn balloon() -> Shape {
    let profile = [(1.4, 4.0), (6.0, 10.0), (8.4, 15.5), (7.2, 20.5), (3.8, 23.4), (0.0, 24.0)];
    made(|shape| {
        for pair in profile.windows(2) {
            let [low, high] = [pair[0], pair[1]].map(|(radius, y)| Shape::ring(Vec3::Y * y, radius, 12));
            shape.bridge(&low, &high, |gore| if gore % 2 == 0 { paint() } else { Material::matte(CREAM) });
        }
        shape.cuboid(Vec3::Y * 0.8, Vec3::splat(1.8), Material::matte(super::palette::WOOD));
        bar(shape, [Vec3::Y * 1.6, Vec3::Y * 4.2], 0.5, Material::glowing(YELLOW, 0.3));
    })
}

pub fn blimp() -> Shape {
    made(|shape| {
        let profile = [(0.0, -27.0), (3.6, -21.0), (7.0, -9.0), (7.0, 11.0), (5.0, 20.0), (0.0, 25.0)];
        lathed(shape, Vec3::Y * 9.0, Vec3::Z, &profile, 10, paint());
        block(shape, [0.0, 0.4, 3.0], [2.4, 2.0, 8.0], GLASS);
        for fin in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
            let corners =
                [(3.0, -15.0), (8.0, -22.0), (8.0, -26.0), (1.0, -25.0)].map(|(out, z)| fin * out + vec3(0.0, 9.0, z));
            both_sides(shape, &corners, Material::matte(CORAL));
        }
    })
}
