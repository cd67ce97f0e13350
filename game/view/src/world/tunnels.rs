//! The look of tunnels and cuttings.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models::both_sides;
use super::palette::{CONCRETE, INK, Palette};
use super::patterns::Pattern;
use hairpin_race::sim::track::{Cover, SHELL_M, Section, Station, TUNNEL_HEIGHT_M, WALL_THICKNESS_M};

/// A tunnel has a lamp at every this many stations.
pub const LAMP_EVERY: usize = 6;
const LAMP_COLOUR: Colour = Colour::hex(0xffc070);
/// A tunnel has a rib at every this many stations.
const RIB_EVERY: usize = 3;
/// Its vault, from the wall up to the roof: metres in from the wall, and shares of the height.
const VAULT: [(f32, f32); 3] = [(0.0, 0.58), (0.7, 0.82), (2.3, 0.99)];
/// A cutting's rim covers the ragged edge of the land to this far from the road.
const RIM_M: f32 = 2.6;

fn beside(station: &Station, side: usize, out: f32, up: f32) -> Vec3 {
    station.edge(side) + station.outward(side) * out + Vec3::Y * (up - station.lift)
}

/// Adds whatever covers a section.
pub fn add_cover(shape: &mut Shape, section: Section, palette: &Palette) {
    let stations: Vec<_> = section.stations().collect();
    let cover = section.point().cover;
    for (index, pair) in stations.windows(2).enumerate() {
        for side in 0..2 {
            match (cover, pair[0].walled_to(pair[1], side)) {
                (Cover::Tunnel, Some(ends)) => {
                    add_lining(shape, &ends, side, lining(index, palette));
                    add_fittings(shape, &ends, side, index, palette);
                }
                (Cover::Cutting, Some(ends)) => add_rock_face(shape, section, &ends, side, palette),
                _ => {}
            }
        }
        if cover == Cover::Tunnel {
            add_roof(shape, [pair[0], pair[1]], index, palette);
        }
    }
    for (neighbour, end) in section.neighbours().into_iter().zip([stations[0], stations[stations.len() - 1]]) {
        if cover == Cover::Tunnel && neighbour.is_none_or(|other| other.point().cover != Cover::Tunnel) {
            add_portal(shape, end, palette);
        }
    }
}

/// The rock that it is cut through, brighter near each lamp.
fn lining(index: usize, palette: &Palette) -> Material {
    let from_lamp = (index % LAMP_EVERY).abs_diff(LAMP_EVERY / 2) as f32;
    Material::glowing(palette.ground.rock.mix(INK, 0.4).mix(LAMP_COLOUR, 0.18 - 0.06 * from_lamp), 0.04)
}

fn add_lining(shape: &mut Shape, ends: &[Station; 2], side: usize, lining: Material) {
    let inside = WALL_THICKNESS_M / 2.0;
    for (out, top, material) in
        [(inside, TUNNEL_HEIGHT_M, lining), (SHELL_M, TUNNEL_HEIGHT_M + SHELL_M, Material::matte(CONCRETE))]
    {
        let corners = [(0, -3.0), (1, -3.0), (1, top), (0, top)].map(|(end, up)| beside(&ends[end], side, out, up));
        both_sides(shape, &corners, material);
    }
}

/// One side's half of the vault, a tiled dado with a stripe, and now and then a rib and a lamp.
fn add_fittings(shape: &mut Shape, ends: &[Station; 2], side: usize, index: usize, palette: &Palette) {
    let at = |end: usize, inward: f32, up: f32| beside(&ends[end], side, WALL_THICKNESS_M / 2.0 - 0.03 - inward, up);
    let order = if side == 1 { [1, 0] } else { [0, 1] };
    let mut band = |[low, high]: [(f32, f32); 2], material: Material| {
        let corners = [(order[0], low), (order[1], low), (order[1], high), (order[0], high)];
        shape.panel(corners.map(|(end, (inward, up))| at(end, inward, up)), Vec2::new(0.5, 0.4), material);
    };
    let vault = VAULT.map(|(inward, share)| (inward, share * TUNNEL_HEIGHT_M));
    for pair in vault.windows(2) {
        band([pair[0], pair[1]], Material { pattern: Pattern::Masonry as u8, ..lining(index, palette) });
    }
    band([(0.0, 0.0), (0.0, 2.0)], Material { glow: 0.035, ..Pattern::Masonry.in_colour(palette.walls.stone) });
    band([(0.0, 2.0), (0.0, 2.3)], Material::glowing(palette.walls.trim, 0.08));
    if index % LAMP_EVERY == LAMP_EVERY / 2 {
        band([(0.02, vault[0].1 - 0.45), (0.02, vault[0].1 - 0.2)], Material::glowing(LAMP_COLOUR, 0.8));
    }
    if index.is_multiple_of(RIB_EVERY) {
        let outline = [(0.0, 2.3), vault[0], vault[1], vault[2], (ends[0].reach[side], TUNNEL_HEIGHT_M)];
        for pair in outline.windows(2) {
            let corners = [(0, 0.0), (1, 0.0), (1, 0.35), (0, 0.35)]
                .map(|(end, deep)| at(0, pair[end].0 + deep, pair[end].1 - deep));
            both_sides(shape, &corners, Material::glowing(CONCRETE.mix(INK, 0.35), 0.03));
        }
    }
}

fn add_roof(shape: &mut Shape, pair: [&Station; 2], index: usize, palette: &Palette) {
    let across =
        |out: f32, up: f32| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(end, side)| beside(pair[end], side, out, up));
    let [a, b, c, d] = across(SHELL_M, TUNNEL_HEIGHT_M);
    shape.face(&[d, c, b, a], lining(index, palette));
    shape.face(&across(SHELL_M, TUNNEL_HEIGHT_M + SHELL_M), Material::matte(CONCRETE));
    if index % LAMP_EVERY == LAMP_EVERY / 2 {
        let corners = [(1, -0.4), (1, 0.4), (0, 0.4), (0, -0.4)];
        let lamp = corners
            .map(|(end, lateral)| pair[end].centre + pair[end].right * lateral + Vec3::Y * (TUNNEL_HEIGHT_M - 0.1));
        shape.face(&lamp, Material::glowing(LAMP_COLOUR, 1.0));
    }
}

fn add_portal(shape: &mut Shape, station: &Station, palette: &Palette) {
    let (top, wide) = (TUNNEL_HEIGHT_M + SHELL_M + 0.6, SHELL_M + 0.8);
    let mut block = |outline: [Vec3; 4], depth: f32, colour: Colour| {
        let ends = [-depth, depth].map(|along| outline.map(|corner| corner + station.forward() * along));
        for side in 0..4 {
            let next = (side + 1) % 4;
            both_sides(shape, &[ends[0][side], ends[0][next], ends[1][next], ends[1][side]], Material::matte(colour));
        }
        ends.iter().for_each(|end| both_sides(shape, end, Material::matte(colour)));
    };
    for side in (0..2).filter(|side| station.opening[*side] <= 0.0) {
        let outline = [(0.1, -3.0), (wide, -3.0), (wide, TUNNEL_HEIGHT_M), (0.1, TUNNEL_HEIGHT_M)];
        block(outline.map(|(out, up)| beside(station, side, out, up)), 1.0, CONCRETE);
    }
    let lintel = |low: f32, high: f32| {
        [(0, low), (1, low), (1, high), (0, high)].map(|(side, up)| beside(station, side, wide, up))
    };
    block(lintel(TUNNEL_HEIGHT_M, TUNNEL_HEIGHT_M + 0.5), 1.1, palette.walls.trim);
    block(lintel(TUNNEL_HEIGHT_M + 0.5, top), 1.0, CONCRETE.mix(INK, 0.1));
}

fn add_rock_face(shape: &mut Shape, section: Section, ends: &[Station; 2], side: usize, palette: &Palette) {
    let terrain = section.track.terrain();
    let [from, to] = ends.map(|station| {
        let foot = beside(&station, side, WALL_THICKNESS_M / 2.0, -1.0);
        let on_land = |out: f32| {
            let at = beside(&station, side, out, 0.0);
            at.with_y(terrain.height(at.xz()))
        };
        let rim = on_land(RIM_M);
        let top = on_land(WALL_THICKNESS_M);
        [
            foot,
            top.with_y(top.y.max(rim.y).max(foot.y) + 0.4),
            rim + Vec3::Y * 0.2,
            on_land(RIM_M + 1.0) - Vec3::Y * 0.5,
        ]
    });
    let shade = hairpin_race::sim::noise::white(from[0].xz().as_ivec2(), 9);
    let rock = Pattern::Mottle.in_colour(palette.ground.rock.mix(INK, 0.18 * shade));
    let (a, b) = if side == 1 { (to, from) } else { (from, to) };
    for edge in 0..3 {
        shape.panel([a[edge], b[edge], b[edge + 1], a[edge + 1]], Vec2::new(0.2, 0.6), rock);
    }
}
