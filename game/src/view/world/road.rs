//! The look of the road: its surface, markings, kerbs, walls and what holds it up.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::palette::{CONCRETE, CORAL, CREAM, INK, Palette};
use super::patterns::Pattern;
use super::tunnels;
use crate::sim::surfaces::{Surface, Wall};
use crate::sim::track::{Cover, KERB_WIDTH_M, SIDES, Section, Station, Track, WALL_THICKNESS_M};

const WALL_HEIGHT_M: f32 = 1.05;
const LINE_WIDTH_M: f32 = 0.28;
/// Paint floats this far over the road, so that the two never flicker.
pub const PAINT_M: f32 = 0.02;
const DECK_DEPTH_M: f32 = 0.9;
/// A ground pattern repeats after this far.
pub const GROUND_TILE_M: f32 = 7.0;

/// The same for two sections that look the same. `None` for a bridge, whose piers depend on the roads under it.
pub fn digest(section: Section) -> Option<u64> {
    let terrain = section.track.terrain();
    let of_station = |station: &Station| {
        // Its distance and its section's number change with any edit before it.
        let Station {
            centre,
            heading,
            right,
            slope,
            curvature,
            half_width,
            reach,
            lift,
            has_kerbs,
            is_bridge,
            cover,
            opening,
            shown,
            distance: _,
            section: _,
        } = *station;
        let land = [0, 1].map(|side| {
            [WALL_THICKNESS_M, 3.0, 7.0]
                .map(|out| terrain.height((station.edge(side) + station.outward(side) * out).xz()))
        });
        (!is_bridge).then_some((
            centre, heading, right, slope, curvature, half_width, reach, lift, has_kerbs, cover, opening, shown, land,
        ))
    };
    let stations = section.stations().map(of_station).collect::<Option<Vec<_>>>()?;
    let neighbours = section.neighbours().map(|other| other.map(Section::point));
    Some(crate::sim::digest_of(&(stations, section.point(), neighbours)))
}

/// A section's level faces, and those that stand up and cast shadows.
pub fn section(section: Section, palette: &Palette) -> [Shape; 2] {
    let stations: Vec<_> = section.stations().collect();
    let mut builder =
        Builder { track: section.track, section, palette, ground: Shape::default(), walls: Shape::default() };
    let mut index = 0;
    while index + 1 < stations.len() {
        // Where the road is plain and straight, one piece spans three stations.
        let is_plain = |s: &&Station| {
            s.curvature.abs() < 0.004
                && s.shown.is_none()
                && s.opening == [0.0; 2]
                && s.lift == 0.0
                && !s.has_kerbs
                && s.right.distance(stations[index].right) < 0.004
        };
        let step = if index % 3 == 0 && stations.get(index..=index + 3).is_some_and(|run| run.iter().all(is_plain)) {
            3
        } else {
            1
        };
        builder.piece(stations[index], stations[index + step], index);
        index += step;
    }
    tunnels::add_cover(&mut builder.walls, section, palette);
    [builder.ground, builder.walls]
}

struct Builder<'a> {
    track: &'a Track,
    section: Section<'a>,
    palette: &'a Palette,
    ground: Shape,
    walls: Shape,
}

/// A strip of the surface between two stations, from a left to a right offset at each.
fn strip(
    shape: &mut Shape,
    stations: [&Station; 2],
    offsets: impl Fn(&Station) -> [f32; 2],
    lift: f32,
    material: Material,
) {
    let [from, to] = stations.map(|station| {
        // A route shows only beyond the main road's edge, where it lies over the run-off.
        let ([left, right], over) = station.shown.map_or(([f32::MIN, f32::MAX], 0.0), |shown| (shown, 1.5 * PAINT_M));
        offsets(station)
            .map(|lateral| (station.point(lateral.max(left).min(right)) + Vec3::Y * (lift + over), station.up()))
    });
    let is_dark = stations[0].cover == Cover::Tunnel;
    let material = Material { colour: material.colour.mix(INK, if is_dark { 0.3 } else { 0.0 }), ..material };
    if from[0].0.distance(from[1].0).max(to[0].0.distance(to[1].0)) > 0.01 {
        let [a, b, c, d] =
            [from[0], from[1], to[0], to[1]].map(|(at, up)| shape.vertex(at, up, at.xz() / GROUND_TILE_M, material));
        shape.triangle([a, b, c]);
        shape.triangle([b, d, c]);
    }
}

impl Builder<'_> {
    fn piece(&mut self, from: &Station, to: &Station, index: usize) {
        let (point, pair) = (self.section.point(), [from, to]);
        let is_marked = point.surface == Surface::Tarmac && from.lift.max(to.lift) == 0.0;
        let road = match from.lift.min(to.lift) {
            ..0.0 => Material::matte(Colour::hex(0x4a342c)),
            _ if to.lift > 0.0 => {
                Material::matte(if index.is_multiple_of(2) { Colour::hex(0xf7c531) } else { Colour::hex(0x2a2b36) })
            }
            _ => self.palette.surface(point.surface),
        };
        let line = if is_marked { LINE_WIDTH_M } else { 0.0 };
        let lanes = if from.right.distance(to.right) > 0.002 { 6 } else { 2 };
        for lane in 0..lanes {
            let offsets = |s: &Station| {
                [lane, lane + 1].map(|i| (line - s.half_width[0]).lerp(s.half_width[1] - line, i as f32 / lanes as f32))
            };
            strip(&mut self.ground, pair, offsets, 0.0, road);
        }
        if is_marked && index % 6 < 3 {
            strip(
                &mut self.ground,
                pair,
                |s| [-0.1, 0.1].map(|x| x + (s.half_width[1] - s.half_width[0]) / 2.0),
                PAINT_M,
                Material::matte(CREAM),
            );
        }

        let kerb = if from.has_kerbs { KERB_WIDTH_M } else { 0.0 };
        let mut run_off = if from.lift.min(to.lift) < 0.0 { road } else { self.palette.surface(point.run_off) };
        run_off.colour = run_off.colour.mix(CREAM, if point.run_off == point.surface { 0.14 } else { 0.0 });
        let stripe = Material::matte(if index.is_multiple_of(2) { CORAL } else { CREAM });
        for (side, sign) in SIDES.into_iter().enumerate() {
            for (inner, outer, material) in
                [(-line, 0.0, Material::matte(CREAM)), (0.0, kerb, stripe), (kerb, f32::MAX, run_off)]
            {
                let offsets = |s: &Station| {
                    let [inner, outer] =
                        [inner, outer].map(|beyond| sign * (s.half_width[side] + beyond).min(s.reach[side]));
                    [inner.min(outer), inner.max(outer)]
                };
                strip(&mut self.ground, pair, offsets, 0.0, material);
            }
            if let Some([start, end]) = from.walled_to(to, side) {
                self.side([&start, &end], side, index, pair.map(|station| station.opening[side] > 0.0));
            }
        }
        if from.is_bridge || to.is_bridge {
            let [near, far] = pair
                .map(|s| [0, 1].map(|side| s.edge(side) + s.outward(side) * WALL_THICKNESS_M - Vec3::Y * DECK_DEPTH_M));
            self.walls.face(&[near[1], near[0], far[0], far[1]], Material::matte(CONCRETE));
            self.walls.face(&[near[0], near[1], far[1], far[0]], Material::matte(CONCRETE));
        }
        // The ends of a bridge are closed, or the camera would look up under the road.
        if from.is_bridge != to.is_bridge {
            let end = if from.is_bridge { to } else { from };
            let [left, right] =
                [0, 1].map(|side| end.edge(side) + end.outward(side) * WALL_THICKNESS_M - Vec3::Y * 0.3);
            let (low_left, low_right) = (self.grounded(left), self.grounded(right));
            self.walls.face(&[low_left, low_right, right, left], Material::matte(CONCRETE));
            self.walls.face(&[low_right, low_left, left, right], Material::matte(CONCRETE));
        }
    }

    /// The point just under the land below `point`.
    fn grounded(&self, point: Vec3) -> Vec3 {
        point.with_y(self.track.terrain().height(point.xz()).min(point.y) - 1.0)
    }

    /// `at_junction` says whether each end is where the wall gives way to another road.
    fn side(&mut self, pair: [&Station; 2], side: usize, index: usize, at_junction: [bool; 2]) {
        let wall = self.section.wall(side);
        if wall == Wall::None {
            let [from, to] = pair.map(|station| self.track.verge(station, side));
            let corners = [from[0], from[1], to[1], to[0]];
            return self.ground.mapped(
                &corners,
                |i| corners[i].xz() / GROUND_TILE_M,
                Pattern::Mottle.in_colour(self.palette.land[0]),
            );
        }
        let is_spanning = pair[0].is_bridge || pair[1].is_bridge;
        let outline = |station: &Station| {
            let (foot, out) = (station.edge(side), station.outward(side));
            let top = foot + Vec3::Y * (WALL_HEIGHT_M - station.lift.min(0.0));
            let back = foot + out * WALL_THICKNESS_M;
            let base = if is_spanning { back - Vec3::Y * DECK_DEPTH_M } else { self.grounded(back) };
            [foot, top - Vec3::Y * 0.16, top + out * 0.1, top + out * WALL_THICKNESS_M, back, base]
        };
        let [from, to] = pair.map(outline);
        let is_trim = (index / 3).is_multiple_of(2);
        let (face, cap) = match wall {
            Wall::Tyres => (
                Pattern::Tyres.in_colour(if index.is_multiple_of(2) { CORAL } else { Colour::hex(0x4a4c58) }),
                Material::matte(Colour::hex(0x33353f)),
            ),
            _ if self.palette.is_night => (
                Material::matte(if is_trim { CONCRETE } else { Colour::hex(0x8a88a0) }),
                Material::glowing([self.palette.trim, Colour::hex(0x2ee6ff)][side], 0.3),
            ),
            _ => (Material::matte(if is_trim { self.palette.trim } else { CREAM }), Material::matte(CREAM)),
        };
        let repeats = Vec2::new((from[0].distance(to[0]) / 0.75).round().max(1.0), 1.0);
        let top = if self.palette.is_night { Material::matte(CONCRETE) } else { cap };
        for (edge, material) in
            [face, cap, top, face, Material::matte(CONCRETE.mix(self.palette.cliff, 0.5))].into_iter().enumerate()
        {
            let (a, b) = if side == 1 { (to, from) } else { (from, to) };
            self.walls.panel([a[edge], b[edge], b[edge + 1], a[edge + 1]], repeats, material);
        }
        let is_open = |section: usize| self.section.road.wall(section, side) == Wall::None;
        let before = self.section.index + self.section.road.sections.len() - 1;
        let ends = [(from, index == 0 && is_open(before)), (to, is_open(pair[1].section))];
        for ((end, is_open), at_junction) in ends.into_iter().zip(at_junction) {
            if is_open || at_junction {
                self.walls.face(&end[..5], face);
                self.walls.face(&[end[4], end[3], end[2], end[1], end[0]], face);
            }
        }
        if is_spanning && index.is_multiple_of(6) {
            self.pier(pair[0], from[5] - pair[0].outward(side) * 0.9);
        }
    }

    /// A pier under the deck, unless it would stand on the road below.
    fn pier(&mut self, station: &Station, top: Vec3) {
        let is_in_the_way = |other: &Station| {
            other.centre.y < station.centre.y - 3.0 && other.centre.xz().distance(top.xz()) < other.widest() + 2.5
        };
        if !self.track.all_stations_near(top.xz(), 64.0).any(is_in_the_way) {
            let foot = self.grounded(top);
            self.walls.turned(
                foot,
                &[(0.9, 0.0), (0.7, top.y - foot.y - 0.8), (1.1, top.y - foot.y + 0.2)],
                6,
                Material::matte(CONCRETE),
            );
        }
    }
}
