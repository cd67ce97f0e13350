//! The shapes of the scenery. Each stands on its origin, faces +Z, and reaches into the ground.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Vec2, Vec3, vec3};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::palette::{CONCRETE, CORAL, CREAM, INK, SNOW, STEEL};
use super::patterns::Pattern;
use hairpin_race::sim::noise;
use hairpin_race::sim::props::{PropShape, PropSpec};

const BARK: Material = Material::matte(Colour::hex(0x8a6244));

pub fn tinted(colour: Colour) -> Material {
    Material { is_tinted: true, ..Material::matte(colour) }
}

/// A square beam between two points, with open ends.
pub fn bar(shape: &mut Shape, [from, to]: [Vec3; 2], width: f32, material: Material) {
    let along = (to - from).normalize_or(Vec3::Y);
    let across = along.cross(if along.y.abs() > 0.9 { Vec3::Z } else { Vec3::Y }).normalize() * width / 2.0;
    let up = along.cross(across);
    let outline = |end: Vec3| [end + across + up, end - across + up, end - across - up, end + across - up];
    shape.bridge(&outline(from), &outline(to), |_| material);
}

/// A box that stands on the middle of its underside. A pattern repeats every `TILE_M` on its sides.
pub fn block(shape: &mut Shape, foot: [f32; 3], size: [f32; 3], material: Material) {
    const TILE_M: f32 = 7.0;
    let (foot, size) = (Vec3::from(foot), Vec3::from(size));
    let outline =
        |y: f32| [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]].map(|[x, z]| foot + vec3(x, y, z) * size);
    let (low, high) = (outline(0.0), outline(1.0));
    for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
        let repeats = Vec2::new(low[side].distance(low[next]), size.y) / TILE_M;
        shape.panel([low[side], low[next], high[next], high[side]], repeats, material);
    }
    shape.face(&high, material);
    if foot.y > 1.5 {
        shape.face(&[low[3], low[2], low[1], low[0]], material);
    }
}

/// A shape turned about an axis through `centre`, as [`Shape::turned`] is about an upright one.
pub fn lathed(shape: &mut Shape, centre: Vec3, axis: Vec3, profile: &[(f32, f32)], sides: usize, material: Material) {
    let upright = made(|upright| upright.turned(Vec3::ZERO, profile, sides, material));
    shape.append(&upright, Affine3A::from_rotation_translation(glam::Quat::from_rotation_arc(Vec3::Y, axis), centre));
}

pub fn made(build: impl FnOnce(&mut Shape)) -> Shape {
    let mut shape = Shape::default();
    build(&mut shape);
    shape
}

pub fn both_sides(shape: &mut Shape, corners: &[Vec3], material: Material) {
    shape.face(corners, material);
    shape.face(&corners.iter().rev().copied().collect::<Vec<_>>(), material);
}

/// A rough shape turned from (radius, height) pairs, with a colour for each band.
pub fn crag(shape: &mut Shape, profile: &[(f32, f32)], seed: u32, colour: impl Fn(usize) -> Colour) {
    const SIDES: usize = 7;
    let ring = |(band, (radius, height)): (usize, &(f32, f32))| {
        let rough = |(side, corner): (usize, Vec3)| {
            corner * (0.72 + 0.5 * noise::white(IVec2::new(side as i32, band as i32), seed)) + Vec3::Y * *height
        };
        Shape::ring(Vec3::ZERO, *radius, SIDES).into_iter().enumerate().map(rough).collect::<Vec<_>>()
    };
    let rings: Vec<_> = profile.iter().enumerate().map(ring).collect();
    for (band, pair) in rings.windows(2).enumerate() {
        for (side, next) in (0..SIDES).map(|side| (side, (side + 1) % SIDES)) {
            let material = Material { is_tinted: true, ..Material::matte(colour(band)) };
            shape.face(&[pair[0][side], pair[0][next], pair[1][next]], material);
            shape.face(&[pair[0][side], pair[1][next], pair[1][side]], material);
        }
    }
}

pub fn rock(colour: Colour) -> Shape {
    made(|shape| crag(shape, &[(1.5, -1.5), (1.7, 0.4), (1.0, 1.5), (0.0, 1.8)], 3, |_| colour))
}

pub fn bush(leaves: Colour) -> Shape {
    made(|shape| crag(shape, &[(0.9, -0.8), (1.4, 0.7), (0.0, 1.6)], 9, |_| leaves.mix(INK, 0.12)))
}

pub fn pine(needles: Colour, is_snowy: bool) -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(0.35, -2.0), (0.28, 2.0)], 3, BARK);
        for (radius, from, to) in [(2.7, 1.7, 6.0), (2.0, 4.2, 8.2), (1.3, 6.7, 10.5)] {
            let rim = Shape::ring(Vec3::Y * from, radius, 5);
            let snow_line = if is_snowy { 0.35 } else { 1.0 };
            let upper: Vec<_> = rim.iter().map(|corner| corner.lerp(Vec3::Y * to, snow_line)).collect();
            shape.face(&rim.iter().rev().copied().collect::<Vec<_>>(), tinted(needles));
            shape.bridge(&rim, &upper, |_| tinted(needles));
            shape.bridge(&upper, &[Vec3::Y * to; 5], |_| Material::matte(SNOW));
        }
    })
}

pub fn round_tree(leaves: Colour) -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(0.4, -2.0), (0.26, 3.2)], 4, BARK);
        crag(shape, &[(0.0, 2.4), (2.9, 3.7), (2.6, 6.0), (0.0, 7.4)], 5, |_| leaves);
    })
}

/// Leaves that spread from a point, `scale` times as long as a palm's.
pub fn fronds(shape: &mut Shape, heart: Vec3, scale: f32, leaves: Colour) {
    for frond in 0..7 {
        let turn = glam::Quat::from_rotation_y(TAU * frond as f32 / 7.0);
        let at = |x: f32, y: f32, z: f32| heart + turn * vec3(x, y, z) * scale;
        both_sides(shape, &[at(0.0, 0.0, 0.0), at(-0.75, 0.8, 2.0), at(0.75, 0.8, 2.0)], tinted(leaves));
        both_sides(shape, &[at(-0.75, 0.8, 2.0), at(0.0, -0.9, 4.2), at(0.75, 0.8, 2.0)], tinted(leaves));
    }
}

pub fn palm(leaves: Colour) -> Shape {
    made(|shape| {
        let spine = |share: f32| vec3(1.5 * share * share, 10.5 * share - 2.0, 0.0);
        for part in 0..3 {
            let [from, to] = [part, part + 1].map(|i| Shape::ring(spine(i as f32 / 3.0), 0.34 - 0.05 * i as f32, 4));
            shape.bridge(&from, &to, |_| BARK);
        }
        fronds(shape, spine(1.0), 1.0, leaves);
    })
}

pub fn cactus() -> Shape {
    made(|shape| {
        let green = tinted(Colour::hex(0x4f9a5c));
        shape.turned(Vec3::ZERO, &[(0.42, -1.5), (0.45, 4.6), (0.0, 5.1)], 6, green);
        for (side, height) in [(1.0, 1.7), (-1.0, 2.5)] {
            shape.cuboid(vec3(side * 0.7, height, 0.0), vec3(1.2, 0.45, 0.45), green);
            shape.turned(vec3(side * 1.2, height - 0.22, 0.0), &[(0.3, 0.0), (0.3, 1.7), (0.0, 2.0)], 5, green);
        }
    })
}

pub fn house(roof: Colour) -> Shape {
    made(|shape| {
        shape.cuboid(vec3(0.0, 0.0, 0.0), vec3(7.0, 9.0, 9.0), tinted(Colour::hex(0xfff6e6)));
        let gable = |z: f32| [vec3(-4.1, 4.4, z), vec3(4.1, 4.4, z), vec3(0.0, 7.2, z)];
        shape.solid(&gable(-5.0), &gable(5.0), Material::matte(roof));
        let glass = Material { roughness: 0.2, ..Material::matte(Colour::hex(0x2c5a80)) };
        for offset in [-1.8, 1.8] {
            shape.cuboid(vec3(offset, 2.7, 0.0), vec3(1.2, 1.5, 9.1), glass);
            shape.cuboid(vec3(0.0, 2.7, offset * 1.3), vec3(7.1, 1.5, 1.2), glass);
        }
    })
}

/// An office block with lit windows, and on some a band of neon.
pub fn tower(size: Vec3, seed: u32) -> Shape {
    made(|shape| {
        let outline =
            |y: f32| [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]].map(|[x, z]| vec3(x * size.x, y, z * size.z));
        let (foot, top) = (outline(-3.0), outline(size.y));
        for side in 0..4 {
            let corners = [foot[side], foot[(side + 1) % 4], top[(side + 1) % 4], top[side]];
            let windows = (Vec2::new(corners[0].distance(corners[1]) / 3.0, (size.y + 3.0) / 3.4)).round();
            let uv = |index: usize| {
                ([Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO][index] * windows + Vec2::new(side as f32 * 3.0, seed as f32))
                    / 8.0
            };
            shape.mapped(&corners, uv, Material { glow: 0.14, is_tinted: true, ..Pattern::Windows.in_colour(CREAM) });
        }
        let neon = [0xff3d9a, 0x2ee6ff, 0xffb02e]
            .get(seed as usize % 5)
            .map(|colour| Material::glowing(Colour::hex(*colour), 0.4));
        shape.cuboid(Vec3::Y * size.y, vec3(size.x + 0.5, 0.7, size.z + 0.5), neon.unwrap_or(Material::matte(STEEL)));
        shape.cuboid(Vec3::Y * (size.y + 0.6), vec3(size.x - 0.4, 0.8, size.z - 0.4), Material::matte(INK));
        shape.cuboid(Vec3::Y * (size.y + 2.0), vec3(size.x * 0.4, 4.0, size.z * 0.3), Material::matte(STEEL));
    })
}

/// Its rows rise away from the road, which is toward +Z.
pub fn stand() -> Shape {
    made(|shape| {
        for row in 0..6 {
            let (z, top) = (3.0 - 1.2 * row as f32, 2.4 + 0.9 * row as f32);
            shape.cuboid(vec3(0.0, (top - 6.0) / 2.0, z - 0.6), vec3(22.0, top + 6.0, 1.2), Material::matte(CONCRETE));
            let corners =
                [[-10.8, -0.9], [10.8, -0.9], [10.8, 0.0], [-10.8, 0.0]].map(|[x, y]| vec3(x, top + y, z + 0.04));
            let uv = |index: usize| {
                [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO][index] * Vec2::new(2.0, 1.0) + Vec2::X * row as f32 * 0.31
            };
            let first = shape.corner_count();
            shape.mapped(&corners, uv, Pattern::Crowd.in_colour(CREAM));
            shape.finish(first, |_, finish| finish.hop = 0.22);
        }
        for panel in 0..8 {
            let edge = |x: f32| [vec3(x, 9.4, -4.6), vec3(x, 9.7, -4.6), vec3(x, 10.9, 3.4), vec3(x, 10.7, 3.4)];
            let left = -11.6 + 2.9 * panel as f32;
            shape.solid(&edge(left), &edge(left + 2.9), Material::matte(if panel % 2 == 0 { CORAL } else { CREAM }));
        }
        [-10.6, 0.0, 10.6]
            .iter()
            .for_each(|x| shape.cuboid(vec3(*x, 8.0, -3.9), vec3(0.3, 3.2, 0.3), Material::matte(STEEL)));
    })
}

/// Its arm reaches toward +Z, and its lamp is at [`LAMP`].
pub fn lamp_post() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(0.16, 0.0), (0.1, LAMP.y + 0.2)], 4, Material::matte(STEEL));
        shape.cuboid(
            vec3(0.0, LAMP.y + 0.2, LAMP.z / 2.0 + 0.2),
            vec3(0.16, 0.14, LAMP.z + 0.8),
            Material::matte(STEEL),
        );
        shape.cuboid(LAMP, vec3(0.4, 0.18, 1.1), Material::glowing(Colour::hex(0xffdca0), 0.9));
    })
}

pub const LAMP: Vec3 = vec3(0.0, 7.4, 2.4);

pub fn flag() -> Shape {
    made(|shape| {
        shape.turned(Vec3::ZERO, &[(0.07, 0.0), (0.05, 6.2)], 4, Material::matte(CREAM));
        both_sides(
            shape,
            &[vec3(0.0, 2.6, 0.0), vec3(0.0, 3.0, -0.9), vec3(0.1, 5.5, -1.1), vec3(0.0, 6.2, 0.0)],
            tinted(Colour::hex(0xffffff)),
        );
    })
}

/// A square sign on a post, with its bottom edge `height` up.
pub fn road_sign(pattern: Pattern, size: f32, height: f32, is_mirrored: bool) -> Shape {
    let mut shape = board(Vec2::splat(size), height);
    let corners =
        [[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]].map(|[x, y]| vec3(x * size, height + y * size, 0.02));
    let material = Material { glow: 0.06, ..pattern.in_colour(CREAM) };
    shape.panel(corners, Vec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0), material);
    shape
}

/// A blank board of `size` on posts, with its bottom edge `height` up.
pub fn board(size: Vec2, height: f32) -> Shape {
    made(|shape| {
        shape.cuboid(
            vec3(0.0, height + size.y / 2.0, -0.06),
            vec3(size.x + 0.1, size.y + 0.1, 0.1),
            Material::matte(INK),
        );
        let posts: &[f32] = if size.x > 6.0 { &[-0.35, 0.35] } else { &[0.0] };
        for x in posts {
            bar(shape, [-1.5, height].map(|y| vec3(x * size.x, y, -0.1)), 0.16, Material::matte(STEEL));
        }
    })
}

pub const GANTRY_HEIGHT_M: f32 = 7.2;

/// Spans from `-left` to `right` along X, and is seen from +Z.
pub fn gantry([left, right]: [f32; 2]) -> Shape {
    made(|shape| {
        for x in [-left, right] {
            shape.cuboid(
                vec3(x, GANTRY_HEIGHT_M / 2.0 - 2.0, 0.0),
                vec3(0.9, GANTRY_HEIGHT_M + 9.0, 1.3),
                Material::matte(CORAL),
            );
        }
        shape.cuboid(
            vec3((right - left) / 2.0, GANTRY_HEIGHT_M + 1.1, 0.0),
            vec3(left + right, 2.2, 0.8),
            Material::matte(INK),
        );
        shape.cuboid(vec3(0.0, GANTRY_HEIGHT_M - 0.65, 0.0), vec3(5.0, 1.4, 0.6), Material::matte(INK));
        for (turn, [from, to]) in [(0.0, [-left, right]), (TAU / 2.0, [-right, left])] {
            let mut side = Shape::default();
            let corners = [[from + 0.5, 0.1], [to - 0.5, 0.1], [to - 0.5, 2.1], [from + 0.5, 2.1]];
            let repeats = Vec2::new(((to - from) / 1.33).round(), 1.5);
            let corners = corners.map(|[x, y]| vec3(x, GANTRY_HEIGHT_M + y, 0.43));
            side.panel(corners, repeats, Material { glow: 0.06, ..Pattern::Checker.in_colour(CREAM) });
            shape.append(&side, Affine3A::from_rotation_y(turn));
        }
    })
}

/// Closes the end of a stage. It spans as the gantry does.
pub fn end_wall([left, right]: [f32; 2]) -> Shape {
    made(|shape| {
        let count = ((left + right) / 2.0).ceil();
        for block in 0..count as usize {
            let centre = vec3((left + right) * (block as f32 + 0.5) / count - left, 0.5, 0.0);
            shape.cuboid(centre, vec3((left + right) / count, 4.0, 0.6), Material::matte([CORAL, CREAM][block % 2]));
        }
    })
}

pub fn start_light() -> Shape {
    let lens = made(|shape| {
        shape.turned(
            Vec3::ZERO,
            &[(0.52, 0.0), (0.4, 0.14), (0.0, 0.2)],
            12,
            Material { glow: 0.6, ..tinted(Colour::hex(0xffffff)) },
        )
    });
    made(|shape| shape.append(&lens, Affine3A::from_rotation_x(TAU / 4.0)))
}

pub fn prop(spec: &PropSpec) -> Shape {
    let (base, top, height) = spec.size();
    made(|shape| match spec.shape {
        PropShape::Drum => {
            let [paint, hoop] = [spec.colour, spec.colour.mix(INK, 0.4)].map(Material::matte);
            let bands =
                [(0.0, 0.28, paint), (0.28, 0.36, hoop), (0.36, 0.64, paint), (0.64, 0.72, hoop), (0.72, 1.0, paint)];
            for (from, to, material) in bands {
                shape.turned(Vec3::ZERO, &[(base, height * from), (base, height * to)], 10, material);
            }
            shape.turned(Vec3::ZERO, &[(0.0, 0.0), (base, 0.0)], 10, hoop);
            shape.turned(Vec3::ZERO, &[(base, height), (0.0, height)], 10, hoop);
        }
        PropShape::Box => {
            let wood = Pattern::Planks.in_colour(spec.colour);
            let [foot, lid] = [0.0, height].map(|y| Shape::ring(Vec3::Y * y, base * std::f32::consts::SQRT_2, 4));
            shape.bridge(&foot, &lid, |_| wood);
            shape.panel([lid[0], lid[1], lid[2], lid[3]], Vec2::ONE, wood);
            shape.panel([foot[3], foot[2], foot[1], foot[0]], Vec2::ONE, wood);
        }
        PropShape::Cone => {
            let paint = Material::glowing(spec.colour, 0.04);
            shape.cuboid(Vec3::Y * 0.03, vec3(2.0 * base, 0.06, 2.0 * base), paint);
            let at = |share: f32| (base * 0.85 * (1.0 - share) + top * share, height * share);
            for (from, to, material) in
                [(0.0, 0.4, paint), (0.4, 0.65, Material::glowing(CREAM, 0.04)), (0.65, 1.0, paint)]
            {
                shape.turned(Vec3::ZERO, &[at(from), at(to)], 8, material);
            }
        }
    })
}
