//! A rock face along the road.

use glam::{Vec3Swizzles, vec2};

use super::edges::{Edging, grounded};
use super::models::both_sides;
use super::palette::{CREAM, INK};
use super::patterns::Pattern;
use hairpin_race::sim::noise;
use hairpin_race::sim::track::{Cover, Edge};

/// A face sinks to nothing over this many stations where it ends.
const TAPER_STATIONS: f32 = 8.0;
/// Its outline, as metres out from the road and shares of its height.
const OUTLINE: [(f32, f32); 5] = [(0.0, 0.0), (0.3, 0.3), (1.2, 0.66), (2.4, 1.0), (5.5, 1.04)];

pub fn add(edging: &mut Edging) {
    let (section, side, ground) = (edging.section, edging.stretch.side, &edging.palette.ground);
    let last = section.stations().count() - 1;
    let goes_on = section.neighbours().map(|other| {
        other.is_some_and(|other| other.point().edges()[side] == Edge::Rock || other.point().cover != Cover::Open)
    });
    let outline = |end: usize| {
        let (map, index) = (edging.stretch.ends[end].edge(side).xz(), edging.stretch.indices[end]);
        let from_ends = [index, last - index].into_iter().zip(goes_on).filter(|(_, goes_on)| !goes_on);
        let taper = from_ends.map(|(stations, _)| stations as f32 / TAPER_STATIONS).fold(1.0, f32::min);
        let height = 1.2 + taper * (5.2 + 9.0 * noise::smooth(map / 34.0, 13) + 2.0 * noise::smooth(map / 13.0, 14));
        let corner = |row: usize| {
            let (out, share) = OUTLINE[row];
            let bulge = 1.7 * noise::smooth(map / 7.5, 15 + row as u32) * f32::from(row > 0);
            edging.at(end, vec2(out + bulge, height * share))
        };
        let mut corners: Vec<_> = (0..OUTLINE.len()).map(corner).collect();
        corners.push(grounded(section.track, edging.at(end, vec2(Edge::Rock.depth_m() + 3.0, height))));
        corners
    };
    let [from, to] = [0, 1].map(outline);
    let top = edging.palette.soil(ground.colour);
    for row in 0..OUTLINE.len() {
        let (a, b) = if side == 1 { (&to, &from) } else { (&from, &to) };
        for corners in [[a[row], b[row], b[row + 1]], [a[row], b[row + 1], a[row + 1]]] {
            let dice = noise::smooth(corners[0].xz() / 9.0, row as u32);
            let rock = [ground.rock, ground.strata][row % 2]
                .mix(if dice < 0.5 { INK } else { CREAM }, 0.25 * (dice - 0.5).abs());
            let first = edging.shape.corner_count();
            let uv = |index: usize| vec2(corners[index].x + corners[index].z, 2.0 * corners[index].y) / 14.0;
            edging.shape.mapped(&corners, uv, if row == 3 { top } else { Pattern::Mottle.in_colour(rock) });
            edging.shape.finish(first, |at, finish| finish.shade = 0.45 * f32::from(at == from[0] || at == to[0]));
        }
    }
    for (end, outline) in [from, to].iter().enumerate() {
        if edging.stretch.at_junction[end] || edging.stretch.indices[end] == end * last {
            both_sides(edging.shape, outline, Pattern::Mottle.in_colour(ground.rock.mix(INK, 0.15)));
        }
    }
}
