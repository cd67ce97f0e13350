//! What is built or hung over the road.

use std::f32::consts::PI;

use glam::{Affine3A, FloatExt, Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::models::{bar, both_sides, crag, made};
use super::palette::{AQUA, CONCRETE, CORAL, CREAM, FESTIVE, INK, Palette, STEEL, WOOD, YELLOW};
use super::patterns::Pattern;
use hairpin_race::sim::noise;
use hairpin_race::sim::track::{Cover, Overhead, Section, Station, WALL_THICKNESS_M};

/// Nothing hangs lower than this, which is well over the chase camera.
const CLEARANCE_M: f32 = 6.2;

/// A place in the frame that spans the road at a station: a share of the way from left to right, and a height.
fn span(station: &Station, share: f32, up: f32) -> Vec3 {
    let [left, right] = [0, 1].map(|side| station.edge(side) + station.outward(side) * WALL_THICKNESS_M);
    left.lerp(right, share) + Vec3::Y * (up - station.lift)
}

pub fn add(shape: &mut Shape, section: Section, palette: &Palette) {
    let kind = section.point().overhead;
    let apart = match kind {
        Overhead::None => return,
        Overhead::Gallery | Overhead::Cables => 3,
        Overhead::Truss | Overhead::Arcade => 5,
        Overhead::Hoops | Overhead::Boughs => 7,
        Overhead::Bunting | Overhead::Lanterns => 10,
        Overhead::Pipes => 16,
    };
    let stations: Vec<_> = section.stations().collect();
    let bays = ((stations.len() - 1) / apart).max(1);
    let is_last = section.neighbours()[1].is_none_or(|next| next.point().overhead != kind);
    for bay in 0..bays {
        let pair @ [from, to] = [bay, bay + 1].map(|frame| stations[frame * (stations.len() - 1) / bays]);
        // A leg would stand in the other road.
        if from.cover != Cover::Open
            || pair.iter().any(|station| station.opening != [0.0; 2] || station.shown.is_some())
        {
            continue;
        }
        match kind {
            Overhead::Bunting | Overhead::Lanterns => garland(shape, from, kind),
            Overhead::Arcade => arch(shape, from, 1.1, Pattern::Masonry.in_colour(palette.walls.stone)),
            Overhead::Hoops => {
                let colour = if bay % 2 == 0 { palette.walls.trim } else { AQUA };
                arch(shape, from, 0.4, Material::glowing(colour, if palette.is_night { 0.45 } else { 0.05 }));
            }
            Overhead::Gallery => gallery(shape, pair, palette),
            Overhead::Truss => {
                let steel = Material::matte(palette.walls.trim);
                truss(shape, pair, bay % 2 == 0, steel);
                portal(shape, from, steel);
                if is_last && bay + 1 == bays {
                    portal(shape, to, steel);
                }
            }
            Overhead::Cables => cables(shape, pair, [bay, bay + 1].map(|frame| frame as f32 / bays as f32), is_last),
            Overhead::Pipes => pipes(shape, from, palette),
            Overhead::Boughs => bough(shape, from, bay % 2, palette),
            Overhead::None => {}
        }
    }
}

fn legs(shape: &mut Shape, station: &Station, height: f32, width: f32, material: Material) {
    for side in [0.0, 1.0] {
        bar(shape, [span(station, side, -1.0), span(station, side, height)], width, material);
    }
}

fn garland(shape: &mut Shape, station: &Station, kind: Overhead) {
    const TOP_M: f32 = CLEARANCE_M + 2.0;
    legs(shape, station, TOP_M + 0.3, 0.16, Material::matte(STEEL));
    let count = (span(station, 0.0, 0.0).distance(span(station, 1.0, 0.0))
        / if kind == Overhead::Bunting { 1.1 } else { 2.2 }) as usize;
    let first = shape.corner_count();
    for index in 0..count {
        let [from, to] = [index, index + 1]
            .map(|step| step as f32 / count as f32)
            .map(|share| span(station, share, TOP_M - 4.0 * share * (1.0 - share)));
        if kind == Overhead::Bunting {
            both_sides(
                shape,
                &[from, to, from.midpoint(to) - Vec3::Y],
                Material::glowing(FESTIVE[index % FESTIVE.len()], 0.03),
            );
        } else {
            both_sides(shape, &[from, to, to + Vec3::Y * 0.06, from + Vec3::Y * 0.06], Material::matte(INK));
            let paper = Material::glowing([CORAL, Colour::hex(0xffb02e)][index % 2], 0.3);
            shape.turned(from.midpoint(to), &[(0.0, -1.0), (0.45, -0.55), (0.0, 0.0)], 4, paper);
        }
    }
    shape.finish(first, |_, finish| finish.sway = 0.15);
}

fn arch(shape: &mut Shape, station: &Station, width: f32, material: Material) {
    const STONES: usize = 6;
    const SPRING_M: f32 = CLEARANCE_M - 1.7;
    legs(shape, station, SPRING_M + width / 2.0, width, material);
    let at = |stone: usize| {
        let (rise, run) = (PI * stone as f32 / STONES as f32).sin_cos();
        span(station, 0.5 - 0.5 * run, SPRING_M + 4.6 * rise)
    };
    for stone in 0..STONES {
        bar(shape, [at(stone), at(stone + 1)], width, material);
    }
}

fn gallery(shape: &mut Shape, [from, to]: [&Station; 2], palette: &Palette) {
    let concrete = Material::matte(CONCRETE);
    legs(shape, from, CLEARANCE_M, 0.7, concrete);
    bar(shape, [span(from, 0.0, CLEARANCE_M), span(from, 1.0, CLEARANCE_M)], 0.6, concrete);
    let slab =
        |up: f32| [(from, -0.06), (from, 1.06), (to, 1.06), (to, -0.06)].map(|(end, share)| span(end, share, up));
    let [under, top] = [0.2, 1.1].map(|up| slab(CLEARANCE_M + up));
    shape.bridge(&under, &top, |_| concrete);
    shape.face(&top, palette.soil(palette.ground.colour));
    shape.face(&[under[3], under[2], under[1], under[0]], Material::matte(CONCRETE.mix(INK, 0.25)));
}

fn portal(shape: &mut Shape, station: &Station, steel: Material) {
    legs(shape, station, CLEARANCE_M + 1.0, 0.45, steel);
    bar(shape, [0.0, 1.0].map(|side| span(station, side, CLEARANCE_M + 1.0)), 0.45, steel);
}

fn truss(shape: &mut Shape, pair: [&Station; 2], is_rising: bool, steel: Material) {
    let (top, [low, high]) = (CLEARANCE_M + 1.0, if is_rising { pair } else { [pair[1], pair[0]] });
    for side in [0.0, 1.0] {
        bar(shape, pair.map(|end| span(end, side, top)), 0.55, steel);
        bar(shape, [span(low, side, 0.0), span(high, side, top)], 0.35, steel);
    }
    bar(shape, [span(low, 0.0, top), span(high, 1.0, top)], 0.25, steel);
}

/// A tower at the start of the section, and a cable that hangs from it to the next. `shares` are of the way there.
fn cables(shape: &mut Shape, pair: [&Station; 2], shares: [f32; 2], is_last: bool) {
    const TOWER_M: f32 = 19.0;
    let height = |end: usize| 2.5.lerp(TOWER_M, (2.0 * shares[end] - 1.0).powi(2));
    for side in [0.0, 1.0] {
        bar(shape, [0, 1].map(|end| span(pair[end], side, height(end))), 0.3, Material::matte(CORAL));
        bar(shape, [span(pair[0], side, 0.0), span(pair[0], side, height(0))], 0.1, Material::matte(CREAM));
    }
    let towers = [(pair[0], shares[0] == 0.0), (pair[1], is_last && shares[1] == 1.0)];
    for (station, _) in towers.into_iter().filter(|(_, has_tower)| *has_tower) {
        legs(shape, station, TOWER_M + 1.0, 1.2, Material::matte(CORAL));
        for up in [10.0, TOWER_M - 1.5] {
            bar(shape, [0.0, 1.0].map(|side| span(station, side, up)), 1.1, Material::matte(CORAL));
        }
    }
}

fn pipes(shape: &mut Shape, station: &Station, palette: &Palette) {
    portal(shape, station, Material::matte(STEEL));
    for (along, width, colour) in [(-0.9, 0.9, CONCRETE), (0.2, 0.6, YELLOW), (1.1, 0.7, palette.walls.trim)] {
        let at = |share: f32, up: f32| span(station, share, up) + station.forward() * along;
        let top = CLEARANCE_M + 1.3 + width / 2.0;
        for ends in [[at(-0.1, -2.0), at(-0.1, top)], [at(-0.12, top), at(1.12, top)], [at(1.1, -2.0), at(1.1, top)]] {
            bar(shape, ends, width, Material { roughness: 0.5, ..Material::matte(colour) });
        }
    }
}

/// A tree that leans over the road from one side.
fn bough(shape: &mut Shape, station: &Station, side: usize, palette: &Palette) {
    let dice = |salt| noise::white(station.centre.xz().as_ivec2(), salt);
    let at = |share: f32, up: f32| span(station, if side == 0 { share } else { 1.0 - share }, up);
    let bark = Material::matte(WOOD.mix(INK, 0.35));
    bar(shape, [at(-0.05, -2.0), at(-0.01, 5.5)], 0.9, bark);
    bar(shape, [at(-0.01, 5.2), at(0.3, 9.5)], 0.55, bark);
    let first = shape.corner_count();
    for (lump, (share, up)) in [(-0.04, 8.0), (0.33, 8.6)].into_iter().enumerate() {
        let seed = (dice(lump as u32) * 99.0) as u32;
        let colour = palette.leaves.mix(YELLOW, 0.3 * dice(4 + lump as u32));
        let crown = made(|crown| crag(crown, &[(0.0, -0.6), (5.2, 1.2), (0.0, 4.6)], seed, |_| colour));
        shape.append(&crown, Affine3A::from_translation(at(share, up)));
    }
    shape.finish(first, |_, finish| finish.sway = 0.2);
}
