//! The shapes of buildings and monuments. Each stands on its origin, and a road can pass through the large ones along Z.

use std::f32::consts::{PI, SQRT_2, TAU};

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models::{bar, block, lathed, made, tinted};
use super::palette::{CONCRETE, CORAL, CREAM, INK, Palette, SNOW, STEEL, WOOD, YELLOW};
use super::patterns::Pattern;

/// Whatever spans a road reaches this far down, since the land beside it may fall away.
const FOOTING_M: f32 = 30.0;

fn masonry(palette: &Palette) -> Material {
    Material { is_tinted: true, ..Pattern::Masonry.in_colour(palette.walls.stone) }
}

fn pyramid(shape: &mut Shape, foot: Vec3, width: f32, height: f32, material: Material) {
    shape.turned(foot, &[(0.0, 0.0), (width / SQRT_2, 0.0), (0.0, height)], 4, material);
}

/// The wall over a round arch: from its springing at `middle`, up to `top`.
fn spandrel(shape: &mut Shape, middle: Vec2, radii: Vec2, top: f32, depth: f32, material: Material) {
    const STONES: usize = 8;
    for stone in 0..STONES {
        let [right, left] =
            [stone, stone + 1].map(|end| middle + Vec2::from_angle(PI * end as f32 / STONES as f32) * radii);
        let outline = |z: f32| [left, right, right.with_y(top), left.with_y(top)].map(|corner| corner.extend(z));
        let (front, back) = (outline(depth / 2.0), outline(-depth / 2.0));
        shape.mapped(&front, |i| front[i].truncate() / 7.0, material);
        shape.mapped(&[back[3], back[2], back[1], back[0]], |i| back[3 - i].truncate() / 7.0, material);
        shape.panel([back[0], back[1], front[1], front[0]], vec2(0.6, depth / 7.0), material);
    }
}

pub fn chalet(palette: &Palette) -> Shape {
    made(|shape| {
        block(shape, [0.0, -4.0, 0.0], [10.0, 6.6, 9.0], Material::matte(CREAM));
        block(shape, [0.0, 2.6, 0.0], [10.2, 3.0, 9.2], tinted(WOOD));
        let gable = |half: f32, z: f32| [vec3(-half, 5.6, z), vec3(half, 5.6, z), vec3(0.0, 5.6 + half * 0.55, z)];
        shape.solid(&gable(5.1, -4.6), &gable(5.1, 4.6), tinted(WOOD));
        for side in [-1.0, 1.0] {
            let slope =
                |z: f32| [(0.0, 8.4), (6.6, 4.8), (6.6, 5.3), (0.0, 9.0)].map(|(x, y)| vec3(side * x, y, side * z));
            shape.solid(&slope(-5.8), &slope(5.8), Material::matte(palette.walls.roof));
        }
        block(shape, [0.0, 2.6, 5.2], [9.0, 1.0, 1.2], Material::matte(WOOD.mix(INK, 0.4)));
        for (x, y) in [(-2.8, 0.7), (2.8, 0.7), (-2.8, 3.8), (0.0, 3.8), (2.8, 3.8)] {
            block(shape, [x, y, 0.0], [1.4, 1.2, 9.3], Material::glowing(Colour::hex(0xffd070), 0.12));
        }
    })
}

/// Two towers and a clock, over an arch.
pub fn gatehouse(palette: &Palette) -> Shape {
    let (stone, roof) = (masonry(palette), Material::matte(palette.walls.roof));
    made(|shape| {
        spandrel(shape, vec2(0.0, 6.0), vec2(12.5, 7.0), 17.0, 10.0, stone);
        block(shape, [0.0, 17.0, 0.0], [25.0, 1.0, 11.0], Material::matte(CREAM));
        for x in [-17.5, 17.5] {
            block(shape, [x, -FOOTING_M, 0.0], [10.0, FOOTING_M + 23.0, 12.0], stone);
            block(shape, [x, 16.0, 0.0], [1.6, 3.5, 12.2], Material::matte(INK));
            pyramid(shape, vec3(x, 23.0, 0.0), 13.5, 8.0, roof);
        }
        block(shape, [0.0, 18.0, 0.0], [9.0, 19.0, 9.0], stone);
        pyramid(shape, Vec3::Y * 37.0, 11.0, 11.0, roof);
        for way in [-1.0, 1.0] {
            let dial = vec3(0.0, 30.0, 4.5 * way);
            lathed(
                shape,
                dial,
                Vec3::Z * way,
                &[(3.6, 0.0), (3.4, 0.2), (0.0, 0.2)],
                12,
                Material::glowing(CREAM, 0.08),
            );
            for tip in [vec3(0.0, 2.9, 0.0), vec3(1.8 * way, -1.0, 0.0)] {
                bar(shape, [Vec3::ZERO, tip].map(|end| dial + end + Vec3::Z * 0.3 * way), 0.35, Material::matte(INK));
            }
        }
    })
}

/// A stepped pyramid with a passage through it.
pub fn temple(palette: &Palette) -> Shape {
    let (stone, moss) = (masonry(palette), Material::matte(palette.leaves));
    made(|shape| {
        for x in [-24.0, 24.0] {
            block(shape, [x, -FOOTING_M, 0.0], [22.0, FOOTING_M + 10.0, 50.0], stone);
            for z in [-26.0, 26.0] {
                block(shape, [x * 0.62, -4.0, z], [3.0, 11.0, 2.0], stone);
                shape.turned(
                    vec3(x * 0.62, 7.0, z),
                    &[(1.1, 0.0), (0.0, 2.6)],
                    5,
                    Material::glowing(Colour::hex(0xff9a2e), 0.5),
                );
            }
            for z in [-15.0, -5.0, 5.0, 15.0] {
                block(shape, [x * 0.54, 3.0, z], [0.4, 2.4, 1.0], Material::glowing(Colour::hex(0xff9a2e), 0.5));
            }
        }
        for tier in 0..5 {
            let (foot, width, depth) = (10.0 + 5.5 * tier as f32, 60.0 - 11.0 * tier as f32, 48.0 - 8.5 * tier as f32);
            block(shape, [0.0, foot, 0.0], [width, 5.0, depth], stone);
            block(shape, [0.0, foot + 5.0, 0.0], [width + 1.0, 0.5, depth + 1.0], moss);
        }
        block(shape, [0.0, 37.5, 0.0], [8.0, 6.0, 8.0], stone);
        pyramid(shape, Vec3::Y * 43.5, 11.0, 5.0, Material::glowing(YELLOW, 0.1));
    })
}

/// A gate of two posts, with a roof whose ends turn up.
pub fn shrine() -> Shape {
    let lacquer = Material::glowing(Colour::hex(0xd8342a), 0.05);
    made(|shape| {
        for side in [-1.0, 1.0] {
            shape.turned(Vec3::X * 13.0 * side, &[(0.9, -8.0), (0.75, 13.0)], 8, lacquer);
            bar(shape, [vec3(15.0 * side, 13.9, 0.0), vec3(19.5 * side, 15.4, 0.0)], 1.3, Material::matte(INK));
        }
        block(shape, [0.0, 9.2, 0.0], [31.0, 1.0, 0.8], lacquer);
        block(shape, [0.0, 12.2, 0.0], [33.0, 1.1, 1.4], lacquer);
        block(shape, [0.0, 13.3, 0.0], [31.0, 1.2, 2.2], Material::matte(INK));
        block(shape, [0.0, 10.2, 0.0], [2.0, 2.0, 1.0], Material::glowing(YELLOW, 0.3));
    })
}

/// Five arches, with a level top for a train at a height of 26 m.
pub fn viaduct(palette: &Palette) -> Shape {
    let stone = masonry(palette);
    made(|shape| {
        for pier in 0..6 {
            let x = 36.0 * pier as f32 - 90.0;
            block(shape, [x, -2.0 * FOOTING_M, 0.0], [6.0, 2.0 * FOOTING_M + 25.0, 7.0], stone);
            if pier > 0 {
                spandrel(shape, vec2(x - 18.0, 9.0), vec2(15.0, 13.0), 25.0, 6.0, stone);
            }
        }
        block(shape, [0.0, 25.0, 0.0], [188.0, 1.0, 7.6], Material::matte(palette.walls.stone.mix(CREAM, 0.4)));
    })
}

pub fn footbridge(palette: &Palette) -> Shape {
    let steel = Material::matte(palette.walls.trim);
    made(|shape| {
        for x in [-16.0, 16.0] {
            block(shape, [x, -FOOTING_M, 0.0], [4.0, FOOTING_M + 11.0, 4.0], Material::matte(CONCRETE));
            pyramid(shape, vec3(x, 11.0, 0.0), 5.0, 2.0, steel);
        }
        block(shape, [0.0, 7.0, 0.0], [28.0, 3.4, 3.0], steel);
    })
}

/// Half of a giant tyre.
pub fn tyre() -> Shape {
    made(|shape| {
        let tread = [
            (14.0, -3.6),
            (15.0, -4.5),
            (20.0, -4.5),
            (21.5, -3.0),
            (21.5, 3.0),
            (20.0, 4.5),
            (15.0, 4.5),
            (14.0, 3.6),
            (14.0, -3.6),
        ];
        lathed(shape, Vec3::Y * 2.0, Vec3::Z, &tread, 28, Pattern::Stripes.in_colour(Colour::hex(0x3c3e4a)));
        for way in [-1.0, 1.0] {
            lathed(
                shape,
                Vec3::Y * 2.0,
                Vec3::Z * way,
                &[(18.2, 4.55), (16.6, 4.55)],
                28,
                Material::glowing(YELLOW, 0.04),
            );
        }
    })
}

/// A lattice tower on four legs, 130 m high.
pub fn mast(palette: &Palette) -> Shape {
    const LEVELS: [(f32, f32); 7] =
        [(23.0, -6.0), (13.0, 17.0), (8.0, 36.0), (5.0, 56.0), (3.2, 78.0), (1.8, 102.0), (0.2, 130.0)];
    let glow = if palette.is_night { 0.2 } else { 0.0 };
    made(|shape| {
        for (level, pair) in LEVELS.windows(2).enumerate() {
            let [low, high] = [pair[0], pair[1]].map(|(half, y)| Shape::ring(Vec3::Y * y, half * SQRT_2, 4));
            let steel = Material::glowing([Colour::hex(0xff7a2e), CREAM][level % 2], glow);
            for (corner, next) in (0..4).map(|corner| (corner, (corner + 1) % 4)) {
                bar(shape, [low[corner], high[corner]], 2.6 - 0.35 * level as f32, steel);
                bar(shape, [high[corner], high[next]], 1.0, steel);
                let brace = if level == 0 { low[corner].lerp(high[corner], 0.6) } else { low[corner] };
                bar(shape, [brace, high[corner].midpoint(high[next])], 0.6, steel);
                bar(
                    shape,
                    [brace.with_x(-brace.x), high[corner].midpoint(high[next]) * vec3(-1.0, 1.0, 1.0)],
                    0.6,
                    steel,
                );
            }
        }
        shape.turned(
            Vec3::Y * 56.0,
            &[(0.0, 0.0), (8.0, 0.0), (10.5, 2.5), (10.5, 6.0), (0.0, 8.0)],
            8,
            Material::glowing(palette.walls.trim, glow),
        );
    })
}

/// The skeleton of a giant beast, whose ribs arch over the road.
pub fn ribs() -> Shape {
    let bone = Material::matte(Colour::hex(0xf4ead0));
    made(|shape| {
        let spine = |z: f32| vec3(0.0, 16.0 - z * z / 190.0, z);
        for rib in -3..=3 {
            let z = 7.0 * rib as f32;
            for side in [-1.0, 1.0] {
                let bends = [
                    spine(z),
                    vec3(8.0 * side, spine(z).y - 1.5, z),
                    vec3(13.5 * side, 7.5, z - 1.0),
                    vec3(14.5 * side, 3.0, z - 2.0),
                    vec3(13.5 * side, -6.0, z - 2.0),
                ];
                bends.windows(2).for_each(|pair| bar(shape, [pair[0], pair[1]], 1.1, bone));
            }
            pyramid(shape, spine(z), 2.6, 5.0, bone);
            bar(shape, [spine(z - 7.0), spine(z + 0.5)], 1.8, bone);
        }
        bar(shape, [spine(-28.0), vec3(0.0, 17.0, -34.0)], 1.8, bone);
        block(shape, [0.0, 16.0, -38.0], [6.0, 4.5, 10.0], bone);
        block(shape, [0.0, 18.0, -36.5], [6.2, 1.6, 1.8], Material::matte(INK));
        block(shape, [0.0, 13.0, -37.5], [5.0, 1.0, 8.5], bone);
        for tooth in 0..8 {
            let root = vec3([-2.3, 2.3][tooth % 2], 16.0, -42.0 + 1.6 * (tooth / 2) as f32);
            shape.turned(root, &[(0.0, -1.7), (0.6, 0.0)], 3, bone);
        }
    })
}

pub fn snowman() -> Shape {
    made(|shape| {
        for (radius, y) in [(2.0, 1.3), (1.5, 3.9), (1.05, 5.9)] {
            let ball = [-0.5, -0.25, -0.08, 0.08, 0.25, 0.5]
                .map(|turn: f32| (radius * (turn * PI).cos(), y + radius * (turn * PI).sin()));
            shape.turned(Vec3::ZERO, &ball, 10, Material::glowing(SNOW, 0.02));
        }
        shape.turned(
            Vec3::Y * 6.7,
            &[(0.0, 0.0), (1.2, 0.0), (0.7, 0.15), (0.75, 1.3), (0.0, 1.3)],
            10,
            Material::glowing(INK, 0.01),
        );
        shape.turned(Vec3::Y * 4.95, &[(1.25, 0.0), (1.0, 0.45)], 10, Material::glowing(CORAL, 0.02));
        lathed(
            shape,
            vec3(0.0, 5.85, 0.9),
            Vec3::Z,
            &[(0.22, 0.0), (0.0, 1.2)],
            5,
            Material::glowing(Colour::hex(0xff7a1e), 0.03),
        );
        for coal in [vec3(-0.38, 6.25, 0.9), vec3(0.38, 6.25, 0.9), vec3(0.0, 4.3, 1.42), vec3(0.0, 3.6, 1.44)] {
            shape.cuboid(coal, Vec3::splat(0.22), Material::matte(INK));
        }
        for side in [-1.0, 1.0] {
            bar(
                shape,
                [vec3(1.2 * side, 4.3, 0.0), vec3(3.4 * side, 5.6 + 0.6 * side, 0.3)],
                0.16,
                Material::matte(WOOD),
            );
        }
    })
}

pub fn parasol() -> Shape {
    made(|shape| {
        bar(shape, [Vec3::NEG_Y, Vec3::Y * 2.6], 0.08, Material::matte(CREAM));
        let rim = Shape::ring(Vec3::Y * 2.2, 1.9, 8);
        shape.bridge(&rim, &[Vec3::Y * 2.9; 8], |side| {
            if side % 2 == 0 { tinted(Colour::hex(0xffffff)) } else { Material::matte(CREAM) }
        });
        shape.face(&rim.into_iter().rev().collect::<Vec<_>>(), tinted(CREAM));
    })
}

pub fn floodlight() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(0.6, -4.0), (0.3, 24.0)], 4, Material::matte(CONCRETE));
        block(shape, [0.0, 23.0, 0.2], [6.4, 3.6, 0.5], Material::matte(STEEL));
        for lamp in 0..8 {
            let at = vec3(1.5 * (lamp % 4) as f32 - 2.25, 24.0 + 1.6 * (lamp / 4) as f32, 0.5);
            shape.panel(
                [[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]].map(|[x, y]| at + vec3(x, y, 0.0)),
                Vec2::ONE,
                Material::glowing(CREAM, 0.5),
            );
        }
    })
}

pub const BIG_WHEEL_HUB: Vec3 = vec3(0.0, 25.0, 0.0);

pub fn big_wheel_legs() -> Shape {
    made(|shape| {
        block(shape, [0.0, -12.0, 0.0], [24.0, 13.0, 12.0], Pattern::Masonry.in_colour(CONCRETE));
        for (x, z) in [(-9.0, -4.0), (9.0, -4.0), (-9.0, 4.0), (9.0, 4.0)] {
            bar(shape, [vec3(x, 0.0, z), BIG_WHEEL_HUB + Vec3::Z * z / 2.5], 0.9, Material::matte(CREAM));
        }
    })
}

/// It turns about Z. Its cars are round, so they need not hang level.
pub fn big_wheel(palette: &Palette) -> Shape {
    const CARS: usize = 14;
    let glow = if palette.is_night { 0.3 } else { 0.0 };
    made(|shape| {
        for car in 0..CARS {
            let part = made(|part| {
                let next = Vec2::from_angle(TAU / CARS as f32).extend(0.0);
                bar(part, [Vec3::ZERO, Vec3::X * 21.0], 0.35, Material::glowing(CREAM, glow));
                bar(part, [Vec3::X * 21.0, next * 21.0], 0.6, Material::glowing(CORAL, glow));
                bar(part, [Vec3::X * 13.0, next * 13.0], 0.35, Material::glowing(CREAM, glow));
                let paint = Material::glowing(super::palette::FESTIVE[car % 5], glow);
                lathed(part, Vec3::X * 21.5, Vec3::Z, &[(0.0, -1.4), (1.8, -1.1), (1.8, 1.1), (0.0, 1.4)], 6, paint);
            });
            shape.append(&part, Affine3A::from_rotation_z(TAU * car as f32 / CARS as f32));
        }
    })
}
