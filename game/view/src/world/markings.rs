//! What is painted or spilt on the road.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::palette::{CREAM, Palette};
use super::patterns::Pattern;
use super::road::{GROUND_TILE_M, PAINT_M};
use hairpin_race::sim::track::{Place, Strip, Track};

/// The lines, the grid's boxes, the boost strips, and the patches of oil and water.
pub fn markings(track: &Track, cars: usize, palette: &Palette) -> Shape {
    let mut shape = Shape::default();
    if !track.is_endless() {
        add_lines(&mut shape, track, cars);
    }
    for (strip, place) in track.layout.strips.iter().zip(&track.strips) {
        let (road, place) = track.road_of(place);
        add_strip(&mut shape, road, &place, strip);
    }
    add_hazards(&mut shape, track, palette);
    shape
}

fn on_road(road: &Track, distance: f32, lateral: f32) -> Vec3 {
    let station = road.at(distance);
    let over_main_road = if station.shown.is_some() { 1.5 } else { 0.0 };
    station.point(lateral.clamp(-station.reach[0], station.reach[1]))
        + station.vertical() * (1.6 + over_main_road) * PAINT_M
}

fn add_lines(shape: &mut Shape, track: &Track, cars: usize) {
    let mut patch = |distance: f32, length: f32, [left, right]: [f32; 2], material| {
        let corners = [(0.0, left), (0.0, right), (length, right), (length, left)];
        let corners = corners.map(|(along, lateral)| on_road(track, distance + along, lateral));
        shape.panel(corners, Vec2::new(((right - left) / 1.6).round(), 1.5), material);
    };
    for line in track.lines() {
        let [left, right] = track.at(line).half_width;
        patch(line - 1.2, 2.4, [-left, right], Pattern::Checker.in_colour(CREAM));
    }
    for (behind, lateral) in (0..cars.min(24)).map(|slot| track.grid_slot_among(slot, cars)) {
        let front = track.start - behind + 2.8;
        patch(front, 0.22, [lateral - 1.4, lateral + 1.4], Material::matte(CREAM));
        for edge in [-1.4, 1.2] {
            patch(front - 1.2, 1.2, [lateral + edge, lateral + edge + 0.2], Material::matte(CREAM));
        }
    }
}

/// Bright arrows on a dark mat.
fn add_strip(shape: &mut Shape, road: &Track, middle: &Place, strip: &Strip) {
    let arrows = (strip.length_m / 3.0).ceil();
    for arrow in 0..arrows as usize {
        let at = |(along, across): (f32, f32), layer: f32| {
            let distance = middle.distance + strip.length_m * ((arrow as f32 + along) / arrows - 0.5);
            on_road(road, distance, middle.lateral + across * strip.width_m)
                + road.at(distance).vertical() * layer * PAINT_M
        };
        let mat = [(0.0, -0.5), (0.0, 0.5), (1.0, 0.5), (1.0, -0.5)];
        shape.face(&mat.map(|corner| at(corner, 0.5)), Material::glowing(Colour::hex(0x123a6a), 0.05));
        for arm in [
            [(0.0, -0.45), (0.5, 0.0), (0.95, 0.0), (0.45, -0.45)],
            [(0.5, 0.0), (0.0, 0.45), (0.45, 0.45), (0.95, 0.0)],
        ] {
            shape.face(&arm.map(|corner| at(corner, 1.5)), Material::glowing(Colour::hex(0x2ee6ff), 0.45));
        }
    }
}

fn add_hazards(shape: &mut Shape, track: &Track, palette: &Palette) {
    for (index, (hazard, place)) in track.layout.hazards.iter().zip(&track.hazards).enumerate() {
        let lay = |map: Vec3| {
            let (road, at) = track.road_of(&track.follow(place, map));
            on_road(road, at.distance, at.lateral) + Vec3::Y * (PAINT_M + 0.002 * (index % 5) as f32)
        };
        let wobble =
            |(i, corner): (usize, Vec3)| lay(hazard.position().lerp(corner, 1.0 + 0.07 * (i as f32 * 1.26).sin()));
        let rim: Vec<_> =
            Shape::ring(hazard.position(), hazard.radius_m, 20).into_iter().enumerate().map(wobble).collect();
        for (a, b) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            let corners = [lay(hazard.position()), *a, *b];
            shape.mapped(&corners, |i| corners[i].xz() / GROUND_TILE_M, palette.surface(hazard.kind));
        }
    }
}
