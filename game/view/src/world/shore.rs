//! Where water meets the land: shallows, and a line of foam that laps.

use glam::{Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::palette::Palette;
use super::patterns::Pattern;

/// Moves open water's pattern at about a metre a second.
pub const FLOW: f32 = 0.03;

/// Adds the shore of one triangle of land, if it crosses the water's level.
pub fn add(shape: &mut Shape, corners: [Vec3; 3], level: f32, palette: &Palette) {
    let crossing = |side: usize| {
        let (from, to) = (corners[side], corners[(side + 1) % 3]);
        ((from.y > level) != (to.y > level))
            .then(|| (from.y > level, from.lerp(to, (level - from.y) / (to.y - from.y))))
    };
    let mut crossings = (0..3).filter_map(crossing);
    let (Some((is_falling, first)), Some((_, second))) = (crossings.next(), crossings.next()) else { return };
    let (from, to) = if is_falling { (first, second) } else { (second, first) };
    let along = (to - from).normalize_or_zero();
    let seaward = along.cross(Vec3::Y);
    let foam = Material { glow: 0.02, ..Pattern::Ripples.in_colour(Colour::hex(0xffffff)) };
    let shallows = Material { colour: palette.ground.water.mix(Colour::hex(0xc8fff0), 0.4), ..palette.water() };
    for (width, lift, material) in [(6.0, 0.03, shallows), (1.3, 0.07, foam)] {
        // Each overlaps its neighbours, since they meet at an angle.
        let outline = [(from, -1.0, -0.2), (from, 1.0, -0.3), (to, 1.0, 0.3), (to, -1.0, 0.2)];
        let band =
            outline.map(|(end, out, on): (Vec3, f32, f32)| end + (seaward * out + along * on) * width + Vec3::Y * lift);
        let first = shape.corner_count();
        shape.mapped(&band, |corner| band[corner].xz() / 70.0, material);
        shape.finish(first, |_, finish| (finish.sway, finish.flow) = (0.7, FLOW));
    }
}
