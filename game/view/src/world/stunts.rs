//! The girder that carries a twisted road, its rails, and the pylons under it.

use glam::{Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};

use super::edges::grounded;
use super::models::both_sides;
use super::palette::{CREAM, INK, Palette, STEEL};
use hairpin_race::sim::track::{Section, Station, WALL_THICKNESS_M};
use hairpin_race::sim::walls::NO_WALL;

const GIRDER_M: f32 = 1.0;
const RAIL_M: f32 = 0.9;
const STATIONS_PER_STRIPE: usize = 12;
const STATIONS_PER_PYLON: usize = 28;
const PYLON_RADIUS_M: f32 = 0.5;

/// The rails and the underside between two stations. `index` is the first one's within its section.
pub fn add_frame(shape: &mut Shape, section: Section, pair: [&Station; 2], index: usize, palette: &Palette) {
    let is_lit = (index / STATIONS_PER_STRIPE).is_multiple_of(2);
    let stripe = if is_lit {
        Material::glowing(palette.road.kerb, if palette.is_night { 0.6 } else { 0.05 })
    } else {
        Material::matte(CREAM)
    };
    let line =
        |side: usize, out: f32, up: f32| pair.map(|at| at.edge(side) + at.outward(side) * out + at.vertical() * up);
    let mut band = |[a, b]: [Vec3; 2], [d, c]: [Vec3; 2], material| both_sides(shape, &[a, b, c, d], material);
    for side in 0..2 {
        let height = if section.wall(side) == NO_WALL { 0.0 } else { RAIL_M };
        band(line(side, 0.0, 0.0), line(side, 0.0, height), stripe);
        band(line(side, 0.0, height), line(side, WALL_THICKNESS_M, height), stripe);
        band(
            line(side, WALL_THICKNESS_M, height),
            line(side, WALL_THICKNESS_M, -GIRDER_M),
            Material::matte(palette.road.kerb),
        );
    }
    let underside = Material::matte(if is_lit { STEEL } else { STEEL.mix(INK, 0.25) });
    band(line(0, WALL_THICKNESS_M, -GIRDER_M), line(1, WALL_THICKNESS_M, -GIRDER_M), underside);
}

/// Stands a pylon under each edge now and then, wherever one would pass through no road.
pub fn add_pylons(shape: &mut Shape, section: Section) {
    let track = section.track;
    for (station, side) in section.stations().step_by(STATIONS_PER_PYLON).flat_map(|at| [(at, 0), (at, 1)]) {
        let top = station.edge(side) + station.outward(side) * (WALL_THICKNESS_M + 0.2) - station.vertical() * GIRDER_M;
        let foot = grounded(track, top);
        let is_in_the_way = |other: &Station| {
            let nearest = top.with_y(other.centre.y.min(top.y));
            let offset = other.upright(nearest - other.centre);
            let across = offset.xz().dot(other.heading.perp());
            let is_between_walls = across.abs() < other.reach[usize::from(across > 0.0)] + PYLON_RADIUS_M;
            is_between_walls && offset.xz().dot(other.heading).abs() < 1.5 && (-0.3..4.0).contains(&offset.y)
        };
        if top.y - foot.y > 2.0 && !track.all_stations_near(top.xz(), 30.0).any(is_in_the_way) {
            let profile = [(1.5 * PYLON_RADIUS_M, 0.0), (PYLON_RADIUS_M, top.y - foot.y), (0.0, top.y - foot.y)];
            shape.turned(foot, &profile, 6, Material::matte(STEEL.mix(CREAM, 0.4)));
        }
    }
}
