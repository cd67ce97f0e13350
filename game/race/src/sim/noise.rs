//! Repeatable noise from a position, for land and scenery.

use glam::{FloatExt, IVec2, Vec2};

/// From 0 to 1, unrelated from one cell to the next.
pub fn white(cell: IVec2, seed: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    for shift in [15, 13, 16] {
        bits = (bits ^ (bits >> shift)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// From 0 to 1, with one bump in about each unit.
pub fn smooth(position: Vec2, seed: u32) -> f32 {
    tiled(position, IVec2::MAX, seed)
}

/// As [`smooth`], repeating after `period` units.
#[inline(always)]
pub fn tiled(position: Vec2, period: IVec2, seed: u32) -> f32 {
    let cell = position.floor().as_ivec2();
    let within = position - position.floor();
    let ease = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| white((cell + IVec2::new(x, y)).rem_euclid(period), seed);
    corner(0, 0).lerp(corner(1, 0), ease.x).lerp(corner(0, 1).lerp(corner(1, 1), ease.x), ease.y)
}
