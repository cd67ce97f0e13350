//! The shapes of people, animals and falling water.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Vec2, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models::{block, both_sides, crag, made};
use super::palette::{CREAM, FESTIVE, INK, Palette};
use super::patterns::Pattern;
use hairpin_race::sim::noise;

const TROUSERS: [u32; 3] = [0x2a3458, 0x3a3a42, 0x7a6448];

/// Someone who cheers. Only the front is drawn, folded so that it shows from along the road, since there are thousands.
pub fn add_person(shape: &mut Shape, feet: Vec3, facing: Vec3, dice: IVec2) {
    let (first, across) = (shape.corner_count(), Vec3::Y.cross(facing));
    let height = 1.05 + 0.25 * noise::white(dice, 2);
    let shirt = FESTIVE[(noise::white(dice, 3) * 5.0) as usize];
    let skin = Colour::hex(0xf2c8a0).mix(Colour::hex(0x6a4028), noise::white(dice, 4));
    let trousers = Colour::hex(TROUSERS[(noise::white(dice, 7) * 3.0) as usize]);
    // Corners are shares of the height, across and up. Each part is a fan from its first, anticlockwise from the front.
    let mut part = |corners: &[[f32; 2]], colour: Colour| {
        let start = shape.corner_count() as u32;
        for [x, y] in corners {
            let at = feet + (across * *x + Vec3::Y * *y - facing * 0.8 * x.abs()) * height;
            shape.vertex(
                at,
                (facing + across * 3.0 * *x + Vec3::Y * 0.4).normalize(),
                Vec2::ZERO,
                Material::glowing(colour, 0.015),
            );
        }
        (2..corners.len() as u32).for_each(|last| shape.triangle([start, start + last - 1, start + last]));
    };
    part(&[[0.0, 0.47], [-0.12, 0.47], [-0.1, 0.0]], trousers);
    part(&[[0.0, 0.47], [0.1, 0.0], [0.12, 0.47]], trousers);
    part(&[[0.0, 0.4], [0.12, 0.45], [0.15, 0.76], [0.0, 0.8], [-0.15, 0.76], [-0.12, 0.45]], shirt);
    part(&[[0.0, 0.77], [0.09, 0.9], [0.0, 1.0], [-0.09, 0.9]], skin);
    let [left, right] = [8, 9].map(|salt| if noise::white(dice, salt) < 0.55 { 1.08 } else { 0.45 });
    part(&[[0.09, 0.76], [0.15, 0.66], [0.28, right]], skin);
    part(&[[-0.09, 0.76], [-0.28, left], [-0.15, 0.66]], skin);
    let hop = 0.16 * noise::white(dice, 5);
    shape
        .finish(first, |at, finish| (finish.hop, finish.sway) = (hop, 0.12 * f32::from(at.y > feet.y + 1.02 * height)));
}

pub fn crowd() -> Shape {
    made(|shape| {
        for seat in (0..14).map(|index| IVec2::new(index % 7, index / 7)) {
            let feet = vec3(1.1 * seat.x as f32 - 3.6 + 0.6 * noise::white(seat, 6), -0.1, 0.8 - 1.4 * seat.y as f32);
            add_person(shape, feet, Vec3::Z, seat);
            add_person(shape, feet - Vec3::Z * 0.3, Vec3::NEG_Z, seat);
        }
    })
}

pub fn sheep() -> Shape {
    made(|shape| {
        let fleece = made(|fleece| crag(fleece, &[(0.0, 0.35), (0.6, 0.55), (0.55, 1.0), (0.0, 1.2)], 2, |_| CREAM));
        shape.append(&fleece, Affine3A::from_scale(vec3(1.0, 1.0, 1.5)));
        [-0.45, 0.45].into_iter().for_each(|z| block(shape, [0.0, -0.3, z], [0.5, 0.8, 0.14], Material::matte(INK)));
        let first = shape.corner_count();
        block(shape, [0.0, 0.6, 0.95], [0.3, 0.35, 0.45], Material::matte(INK));
        shape.finish(first, |_, finish| finish.hop = 0.15);
    })
}

/// A flock, which wheels about Y.
pub fn birds() -> Shape {
    made(|shape| {
        for bird in 0..9 {
            let dice = |salt| noise::white(IVec2::new(bird, 0), salt);
            let one = made(|one| {
                for side in [-1.0, 1.0] {
                    both_sides(
                        one,
                        &[Vec3::Z * 0.6, vec3(1.5 * side, -0.3, -0.2), vec3(0.0, -0.25, -0.6)],
                        Material { is_tinted: true, ..Material::glowing(CREAM, 0.03) },
                    );
                }
                one.finish(0, |at, finish| finish.hop = at.x.abs().min(1.0));
            });
            let place = Affine3A::from_translation(vec3(-9.0 - 12.0 * dice(1), 7.0 * dice(2), 0.0));
            shape.append(&one, Affine3A::from_rotation_y(0.7 * TAU * dice(3)) * place);
        }
    })
}

/// A cliff, with water falling down its +Z side.
pub fn waterfall(palette: &Palette) -> Shape {
    made(|shape| {
        for (seed, (x, z, height)) in
            [(-11.0, -5.0, 38.0), (11.0, -5.0, 41.0), (0.0, -11.0, 33.0)].into_iter().enumerate()
        {
            let profile = [(11.0, -12.0), (9.0, 0.3 * height), (8.0, 0.7 * height), (7.0, height), (0.0, height + 1.0)];
            let colours = [palette.ground.rock, palette.ground.strata, palette.ground.rock, palette.ground.colour];
            shape.append(
                &made(|rock| crag(rock, &profile, seed as u32, |band| colours[band])),
                Affine3A::from_translation(vec3(x, 0.0, z)),
            );
        }
        let first = shape.corner_count();
        let water =
            Material { glow: 0.04, ..Pattern::Mottle.in_colour(palette.ground.water.mix(Colour::hex(0xffffff), 0.8)) };
        let fall = [(-8.0, 34.5, 3.5), (0.5, 32.0, 3.8), (3.0, 20.0, 4.4), (4.5, -2.0, 5.5)];
        for pair in fall.windows(2) {
            let corners = [(1, -1.0), (1, 1.0), (0, 1.0), (0, -1.0)]
                .map(|(end, side)| vec3(side * pair[end].2, pair[end].1, pair[end].0));
            shape.panel(corners, Vec2::new(1.0, 0.3), water);
        }
        shape.finish(first, |_, finish| finish.flow = 0.5);
        let first = shape.corner_count();
        shape.turned(Vec3::Z * 5.0, &[(8.0, -1.0), (6.0, 1.6), (0.0, 2.6)], 7, Material::glowing(CREAM, 0.04));
        shape.finish(first, |_, finish| finish.hop = 0.8);
    })
}
