//! The land, the sea or plain beyond it, and what is on the horizon.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::palette::{CREAM, Palette, SNOW};
use super::patterns::Pattern;
use super::{models, shore};
use hairpin_race::sim::noise;

use hairpin_race::sim::track::theme::Skyline;
use hairpin_race::sim::track::{TILE_CELLS, Terrain, Tile};

/// The thickness of each layer of rock.
const STRATUM_M: f32 = 6.0;

/// Land is rock where its normal is lower than this.
const STEEP: f32 = 0.8;

/// A convex patch of land. Each corner has the height of the land's normal there in `w`.
type Patch = Vec<Vec4>;

/// The parts of a patch where a measure is below zero, and above. Colours part along such lines, and not along the triangles' own.
fn split(patch: &[Vec4], measure: impl Fn(Vec4) -> f32) -> [Patch; 2] {
    let mut parts = [Patch::new(), Patch::new()];
    for (index, from) in patch.iter().enumerate() {
        let to = patch[(index + 1) % patch.len()];
        let [here, there] = [measure(*from), measure(to)];
        parts[usize::from(here >= 0.0)].push(*from);
        if (here >= 0.0) != (there >= 0.0) {
            parts.iter_mut().for_each(|part| part.push(from.lerp(to, here / (here - there))));
        }
    }
    parts
}

/// A patch of rock, cut into its layers. Each comes with its number.
fn strata(mut rock: Patch) -> Vec<(Patch, i32)> {
    let mut layers = Vec::new();
    let mut layer = (rock.iter().map(|corner| corner.y).fold(f32::MAX, f32::min) / STRATUM_M).floor() as i32;
    while !rock.is_empty() {
        let [below, above] = split(&rock, |corner| corner.y - (layer + 1) as f32 * STRATUM_M);
        layers.push((below, layer));
        rock = above;
        layer += 1;
    }
    layers
}

pub fn tile(tile: &Tile, base: f32, palette: &Palette) -> Shape {
    let (solid, mut shape) = (tile.solid(), Shape::default());
    let mut normals = vec![Vec3::ZERO; solid.corners.len()];
    for triangle in &solid.triangles {
        let [a, b, c] = triangle.map(|index| solid.corners[index as usize]);
        triangle.iter().for_each(|index| normals[*index as usize] += (b - a).cross(c - a));
    }
    for triangle in &solid.triangles {
        let corners @ [a, b, c] = triangle.map(|index| solid.corners[index as usize]);
        if a.y.max(b.y).max(c.y) < base && tile.dry.is_empty() {
            continue;
        }
        let middle = (a + b + c) / 3.0;
        let level = (b - a).cross(c - a).normalize().y;
        let shade = noise::smooth(middle.xz() / 55.0, 7) * 0.8 + noise::white(middle.xz().as_ivec2(), 8) * 0.2;
        let ground = &palette.ground;
        // A cliff's pattern runs up it, where one laid from above would smear.
        let uv = |at: Vec3| if level < 0.6 { Vec2::new(at.x + at.z, 2.0 * at.y) } else { at.xz() } / 16.0;
        let mut add = |patch: &Patch, material| {
            let corners: Vec<_> = patch.iter().map(|corner| corner.truncate()).collect();
            shape.mapped(&corners, |index| uv(corners[index]), material);
        };
        let whole =
            triangle.map(|index| solid.corners[index as usize].extend(normals[index as usize].normalize_or(Vec3::Y).y));
        let [rock, soil] = split(&whole, |corner| corner.w - STEEP);
        for (patch, layer) in strata(rock) {
            let colour = [ground.rock, ground.strata][layer.rem_euclid(2) as usize];
            add(&patch, Pattern::Mottle.in_colour(colour.mix(CREAM, shade * 0.15)));
        }
        if let Some(paint) = tile.paint_at(middle.xz()) {
            add(&soil, palette.soil(palette.surface(paint).colour.mix(CREAM, shade * 0.1)));
        } else {
            let beach_m = tile.water_at(middle.xz()).map_or(f32::MIN, |water| water + 0.4).max(base + 1.3);
            let [beach, field] = split(&soil, |corner| corner.y - beach_m);
            add(&beach, palette.soil(ground.shore));
            add(&field, palette.soil(ground.colour.mix(ground.patches, shade)));
        }
        let sea = (ground.has_sea && tile.dry.is_empty()).then_some(base);
        if let Some(water) = tile.water_at(middle.xz()).or(sea) {
            shore::add(&mut shape, corners, water, palette);
        }
    }
    add_lakes(&mut shape, tile, palette);
    shape
}

/// The corners of each of a tile's cells, anticlockwise from above.
fn cells() -> impl Iterator<Item = [(i32, i32); 4]> {
    (0..TILE_CELLS).flat_map(|z| (0..TILE_CELLS).map(move |x| [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)]))
}

fn add_lakes(shape: &mut Shape, tile: &Tile, palette: &Palette) {
    let (water, first) = (palette.water(), shape.corner_count());
    if !tile.water.is_empty() {
        for cell in cells() {
            let surface =
                cell.iter().map(|(x, z)| Some(tile.corner(*x, *z).with_y(tile.water[Tile::corner_index(*x, *z)]?)));
            if let Some(corners) = surface.collect::<Option<Vec<_>>>() {
                shape.mapped(&corners, |index| corners[index].xz() / 70.0, water);
            }
        }
    }
    shape.finish(first, |_, finish| finish.flow = shore::FLOW);
}

/// The sea or the plain with holes in it, where the road is below it. `None` if it needs none.
pub fn pierced_base(terrain: &Terrain, palette: &Palette) -> Option<Shape> {
    const BEYOND_M: [f32; 5] = [300.0, 900.0, 2700.0, 9000.0, 40_000.0];
    let dry: Vec<_> = terrain.tiles().filter(|tile| !tile.dry.is_empty()).collect();
    let lines = |axis: usize| {
        let edges = dry.iter().flat_map(|tile| [tile.corner(0, 0), tile.corner(TILE_CELLS, TILE_CELLS)]);
        let mut lines: Vec<_> = edges.map(|corner| corner.xz()[axis]).collect();
        let (low, high) = (lines.iter().copied().reduce(f32::min)?, lines.iter().copied().reduce(f32::max)?);
        lines.extend(BEYOND_M.iter().flat_map(|beyond| [low - beyond, high + beyond]));
        lines.sort_by(f32::total_cmp);
        lines.dedup();
        Some(lines)
    };
    let (across, down, mut shape) = (lines(0)?, lines(1)?, Shape::default());
    let mut add = |corners: [Vec2; 4]| {
        shape.mapped(
            &corners.map(|map| Vec3::new(map.x, terrain.base, map.y)),
            |index| corners[index] / 70.0,
            palette.base(),
        );
    };
    for (x, z) in across.windows(2).flat_map(|x| down.windows(2).map(move |z| (x, z))) {
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| Vec2::new(x[i], z[j]));
        if terrain.tile_at(corners[0].midpoint(corners[2])).is_none_or(|tile| tile.dry.is_empty()) {
            add(corners);
        }
    }
    for tile in dry {
        let is_wet = |cell: &[(i32, i32); 4]| cell.iter().all(|(x, z)| !tile.dry[Tile::corner_index(*x, *z)]);
        cells().filter(is_wet).for_each(|cell| add(cell.map(|(x, z)| tile.corner(x, z).xz())));
    }
    Some(flowing(shape, palette))
}

fn flowing(mut base: Shape, palette: &Palette) -> Shape {
    base.finish(0, |_, finish| finish.flow = if palette.ground.has_sea { shore::FLOW } else { 0.0 });
    base
}

/// A disc of sea or plain, in rings, since one huge triangle would lose its depth precision.
pub fn base(palette: &Palette) -> Shape {
    let mut shape = Shape::default();
    for radii in [0.0, 300.0, 900.0, 2700.0, 9000.0, 40_000.0].windows(2) {
        let [inner, outer] = [radii[0], radii[1]].map(|radius| Shape::ring(Vec3::ZERO, radius, 12));
        for side in 0..12 {
            let corners = [outer[side], outer[(side + 1) % 12], inner[(side + 1) % 12], inner[side]];
            shape.mapped(&corners, |index| corners[index].xz() / 70.0, palette.base());
        }
    }
    flowing(shape, palette)
}

/// The horizon and the heavens are each made of this many meshes, so that those behind the camera are not drawn.
pub const SECTORS: i32 = 12;

/// One sector of the peaks, mesas or towers that stand all round, starting `radius` from the middle.
pub fn horizon(palette: &Palette, radius: f32, sector: i32) -> Shape {
    let (mut shape, ground, skyline) = (Shape::default(), &palette.ground, palette.ground.skyline);
    let (count, height) = match skyline {
        Skyline::Hills => (16, 130.0),
        Skyline::Peaks => (34, 520.0),
        Skyline::Towers => (150, 190.0),
        Skyline::Mesas => (24, 170.0),
        Skyline::None => (0, 0.0),
    };
    for index in sector * count / SECTORS..(sector + 1) * count / SECTORS {
        let dice = |salt| noise::white(IVec2::new(index, 0), salt);
        let angle = TAU * (index as f32 + dice(1)) / count as f32;
        let height = height * (0.4 + 0.8 * dice(2));
        let width = if skyline == Skyline::Towers {
            30.0 + 30.0 * dice(4)
        } else {
            height * if skyline == Skyline::Hills { 3.2 } else { 1.5 }
        };
        let foot = Vec3::new(angle.sin(), 0.0, angle.cos())
            * (radius + width + dice(3) * if skyline == Skyline::Towers { 250.0 } else { 700.0 })
            - Vec3::Y * 3.0;
        let mut peak = Shape::default();
        match skyline {
            Skyline::Towers => peak = models::tower(Vec3::new(width, height, width), index as u32),
            Skyline::Mesas => {
                let profile = [(width, 0.0), (width * 0.62, height * 0.42), (width * 0.54, height), (0.0, height)];
                models::crag(&mut peak, &profile, index as u32, |band| {
                    [ground.shore, ground.skyline_colour, ground.shore][band]
                });
            }
            _ => {
                let top = if palette.is_snowy || height > 380.0 { SNOW } else { ground.skyline_colour };
                let profile =
                    [(width, 0.0), (width * 0.55, height * 0.36), (width * 0.22, height * 0.72), (0.0, height)];
                models::crag(
                    &mut peak,
                    &profile,
                    index as u32,
                    |band| if band == 2 { top } else { ground.skyline_colour },
                );
            }
        }
        shape.append(&peak, Affine3A::from_rotation_translation(Quat::from_rotation_y(dice(5) * TAU), foot));
    }
    shape
}

/// One sector of the clouds by day, which take their instance's tint, or of the stars by night.
pub fn heavens(palette: &Palette, clouds: u32, radius: f32, sector: i32) -> Shape {
    let mut shape = Shape::default();
    for index in 0..if palette.is_night { 260 } else { clouds as i32 } {
        let dice = |salt| noise::white(IVec2::new(index, 1), salt);
        if (dice(1) * SECTORS as f32) as i32 % SECTORS != sector {
            continue;
        }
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
            shape.turned(at, &profile, 7, Material { is_tinted: true, ..Material::glowing(CREAM, 0.07) });
        }
    }
    shape
}
