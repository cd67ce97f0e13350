//! The land, the sea or plain beyond it, and what is on the horizon.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models;
use super::palette::{CREAM, Palette};
use super::patterns::Pattern;
use crate::sim::noise;
use crate::sim::track::{Theme, Tile};

pub fn tile(tile: &Tile, base: f32, palette: &Palette) -> Shape {
    let (solid, mut shape) = (tile.solid(), Shape::default());
    for corners in solid.triangles.iter().map(|triangle| triangle.map(|index| solid.corners[index as usize])) {
        let [a, b, c] = corners;
        if a.y.max(b.y).max(c.y) < base {
            continue;
        }
        let middle = (a + b + c) / 3.0;
        let level = (b - a).cross(c - a).normalize().y;
        let shade = noise::smooth(middle.xz() / 55.0, 7) * 0.8 + noise::white(middle.xz().as_ivec2(), 8) * 0.2;
        let colour = if middle.y < base + 1.3 {
            palette.shore
        } else if level < 0.8 {
            palette.cliff.mix(CREAM, shade * 0.15)
        } else {
            palette.land[0].mix(palette.land[1], shade)
        };
        shape.mapped(&corners, |index| corners[index].xz() / 16.0, Pattern::Mottle.in_colour(colour));
    }
    shape
}

/// A disc of sea or plain, in rings, since one huge triangle would lose its depth precision.
pub fn base(palette: &Palette) -> Shape {
    let mut shape = Shape::default();
    for radii in [0.0, 300.0, 900.0, 2700.0, 9000.0, 40_000.0].windows(2) {
        let [inner, outer] = [radii[0], radii[1]].map(|radius| Shape::ring(Vec3::ZERO, radius, 12));
        for side in 0..12 {
            let corners = [outer[side], outer[(side + 1) % 12], inner[(side + 1) % 12], inner[side]];
            shape.mapped(&corners, |index| corners[index].xz() / 70.0, palette.base);
        }
    }
    shape
}

/// Peaks, mesas or towers all round, starting `radius` from the middle.
pub fn horizon(theme: Theme, palette: &Palette, radius: f32) -> Shape {
    let mut shape = Shape::default();
    let (count, height) = [(16, 130.0), (34, 520.0), (150, 190.0), (24, 170.0)][theme as usize];
    for index in 0..count {
        let dice = |salt| noise::white(IVec2::new(index, 0), salt);
        let angle = TAU * (index as f32 + dice(1)) / count as f32;
        let height = height * (0.4 + 0.8 * dice(2));
        let width = if theme == Theme::City {
            30.0 + 30.0 * dice(4)
        } else {
            height * if theme == Theme::Coast { 3.2 } else { 1.5 }
        };
        let foot = Vec3::new(angle.sin(), 0.0, angle.cos())
            * (radius + width + dice(3) * if theme == Theme::City { 250.0 } else { 700.0 })
            - Vec3::Y * 3.0;
        let mut peak = Shape::default();
        match theme {
            Theme::City => peak = models::tower(Vec3::new(width, height, width), index as u32),
            Theme::Desert => {
                let profile = [(width, 0.0), (width * 0.62, height * 0.42), (width * 0.54, height), (0.0, height)];
                models::crag(&mut peak, &profile, index as u32, |band| {
                    [palette.shore, palette.far_hills, palette.shore][band]
                });
            }
            _ => {
                let top =
                    if theme == Theme::Mountains && height > 380.0 { Colour::hex(0xfff4f0) } else { palette.far_hills };
                let profile =
                    [(width, 0.0), (width * 0.55, height * 0.36), (width * 0.22, height * 0.72), (0.0, height)];
                models::crag(&mut peak, &profile, index as u32, |band| if band == 2 { top } else { palette.far_hills });
            }
        }
        shape.append(&peak, Affine3A::from_rotation_translation(Quat::from_rotation_y(dice(5) * TAU), foot));
    }
    shape
}

/// Clouds by day, and stars by night.
pub fn heavens(palette: &Palette, radius: f32) -> Shape {
    let mut shape = Shape::default();
    for index in 0..if palette.is_night { 260 } else { 26 } {
        let dice = |salt| noise::white(IVec2::new(index, 1), salt);
        let around = Vec2::from_angle(dice(1) * TAU);
        if palette.is_night {
            let at = Vec3::new(around.x, 0.12 + dice(2).powi(2) * 1.5, around.y).normalize() * (radius + 6000.0);
            shape.cuboid(at, Vec3::splat(7.0 + 10.0 * dice(3)), Material::glowing(Colour::hex(0xd8e0ff), 0.5));
            continue;
        }
        let centre = Vec3::new(around.x, 0.0, around.y) * (radius * 0.6 + 300.0 + dice(2) * 1300.0)
            + Vec3::Y * (260.0 + 260.0 * dice(3));
        for puff in 0..4 {
            let size = (50.0 + 45.0 * dice(10 + puff)) * if puff % 3 == 0 { 0.7 } else { 1.15 };
            let at = centre + Vec3::new(-around.y, 0.0, around.x) * (puff as f32 - 1.5) * 75.0;
            let profile =
                [(0.0, 0.0), (size, 0.0), (size * 0.95, size * 0.25), (size * 0.55, size * 0.55), (0.0, size * 0.62)];
            shape.turned(
                at,
                &profile,
                7,
                Material::glowing(
                    CREAM.mix(Colour::hex(0xffc0a8), 1.0 - palette.lighting.to_sun.y.min(0.7) / 0.7),
                    0.07,
                ),
            );
        }
    }
    shape
}
