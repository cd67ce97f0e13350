//! The look of the road: its surface, markings and kerbs, and the deck of a bridge.

use glam::{Vec3, Vec3Swizzles, vec2};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::edges::{self, DECK_DEPTH_M, grounded};
use super::models::both_sides;
use super::palette::{CONCRETE, CREAM, Palette, YELLOW};
use super::racing_line::{self, WORN_M};
use super::{overhead, stunts, tunnels};
use hairpin_race::sim::surfaces::TARMAC;
use hairpin_race::sim::track::theme::CentreLine;
use hairpin_race::sim::track::{Cover, KERB_WIDTH_M, Overhead, SIDES, Section, Station, WALL_THICKNESS_M};
use hairpin_race::sim::walls::NO_WALL;

const LINE_WIDTH_M: f32 = 0.28;
/// Paint floats this far over the road, so that the two never flicker.
pub const PAINT_M: f32 = 0.02;
/// A ground pattern repeats after this far.
pub const GROUND_TILE_M: f32 = 7.0;
/// The share of the light that is lost at the foot of a wall, and under a roof.
const WALL_SHADE: f32 = 0.4;
const ROOF_SHADE: f32 = 0.4;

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
            edge_depth,
            twist: _,
            distance: _,
            section: _,
        } = *station;
        let land = [0, 1].map(|side| {
            [WALL_THICKNESS_M, 3.0, edge_depth[side].max(7.0)]
                .map(|out| terrain.height((station.edge(side) + station.outward(side) * out).xz()))
        });
        (!is_bridge).then_some((
            centre, heading, right, slope, curvature, half_width, reach, lift, has_kerbs, cover, opening, shown, land,
        ))
    };
    let stations = section.stations().map(of_station).collect::<Option<Vec<_>>>()?;
    let neighbours = section.neighbours().map(|other| other.map(Section::point));
    Some(hairpin_race::sim::digest_of(&(stations, section.point(), neighbours, racing_line::offsets(section))))
}

/// A section's level faces, those that stand up and cast shadows, and its spectators.
pub fn section(section: Section, palette: &Palette) -> [Shape; 3] {
    let stations: Vec<_> = section.stations().collect();
    let line = racing_line::offsets(section);
    let mut builder =
        Builder { section, palette, ground: Shape::default(), walls: Shape::default(), people: Shape::default() };
    let mut index = 0;
    while index + 1 < stations.len() {
        // Where the road is plain and nearly straight, one piece spans three stations.
        let is_plain = |s: &&Station| {
            s.curvature.abs() < 0.006
                && s.shown.is_none()
                && s.opening == [0.0; 2]
                && s.lift == 0.0
                && !s.has_kerbs
                && (s.right.y - stations[index].right.y).abs() < 0.004
        };
        // Twisted ones lie closer than the eye needs.
        let can_span = |run: &[&Station]| run[0].twist.is_some() || run.iter().all(is_plain);
        let is_long = index % 3 == 0 && stations.get(index..=index + 3).is_some_and(can_span);
        let next = index + if is_long { 3 } else { 1 };
        builder.piece([stations[index], stations[next]], [line[index], line[next]], [index, next]);
        index = next;
    }
    if stations[0].twist.is_some() {
        stunts::add_pylons(&mut builder.walls, section);
        return [builder.ground, builder.walls, builder.people];
    }
    tunnels::add_cover(&mut builder.walls, section, palette);
    overhead::add(&mut builder.walls, section, palette);
    [builder.ground, builder.walls, builder.people]
}

struct Builder<'a> {
    section: Section<'a>,
    palette: &'a Palette,
    ground: Shape,
    walls: Shape,
    people: Shape,
}

impl Builder<'_> {
    /// Strips of the surface between two stations. For each of those, `columns` gives lateral offsets from left to right,
    /// and each column has a shade.
    fn strips(&mut self, stations: [&Station; 2], columns: [&[f32]; 2], shades: &[f32], lift: f32, material: Material) {
        let place = |end: usize, column: usize| {
            // A route shows only beyond the main road's edge, where it lies over the run-off.
            let ([left, right], over) =
                stations[end].shown.map_or(([f32::MIN, f32::MAX], 0.0), |shown| (shown, 1.5 * PAINT_M));
            stations[end].point(columns[end][column].max(left).min(right)) + stations[end].vertical() * (lift + over)
        };
        if (0..2).all(|end| place(end, 0).distance(place(end, shades.len() - 1)) < 0.01) {
            return;
        }
        let is_roofed = stations[0].cover == Cover::Tunnel || self.section.point().overhead == Overhead::Gallery;
        let first = self.ground.corner_count() as u32;
        for (column, shade) in shades.iter().enumerate() {
            for (end, station) in stations.iter().enumerate() {
                let at = place(end, column);
                let along = station.distance - self.section.road.section_span(self.section.index).0;
                let map = if stations[0].twist.is_some() { vec2(columns[end][column], along) } else { at.xz() };
                let corner = self.ground.vertex(at, station.up(), map / GROUND_TILE_M, material);
                let lit = (1.0 - shade) * if is_roofed { 1.0 - ROOF_SHADE } else { 1.0 };
                self.ground.finish(corner as usize, |_, finish| finish.shade = 1.0 - lit);
            }
        }
        for left in (first..).step_by(2).take(shades.len() - 1) {
            self.ground.triangle([left, left + 2, left + 1]);
            self.ground.triangle([left + 2, left + 3, left + 1]);
        }
    }

    /// `line` is the racing line's offset at each end, and `indices` counts those within the section.
    fn piece(&mut self, pair: [&Station; 2], line: [f32; 2], indices: [usize; 2]) {
        let (point, [from, to], index) = (self.section.point(), pair, indices[0]);
        let is_marked = point.surface == TARMAC && from.lift.max(to.lift) == 0.0;
        let is_pit = from.lift.min(to.lift) < 0.0;
        let road = match index % 2 {
            _ if is_pit => Material::matte(Colour::hex(0x4a342c)),
            stripe if to.lift > 0.0 => Material::matte([YELLOW, Colour::hex(0x2a2b36)][stripe]),
            _ => self.palette.surface(point.surface),
        };
        let painted = if is_marked { LINE_WIDTH_M } else { 0.0 };
        let columns = [0, 1].map(|end| {
            let (left, right) = (painted - pair[end].half_width[0], pair[end].half_width[1] - painted);
            let worn = |share: f32| (line[end] + share * WORN_M).max(left).min(right);
            [left, worn(-1.0), worn(-0.35), worn(0.35), worn(1.0), right]
        });
        let wear = 0.5 * self.palette.road.wear;
        self.strips(pair, [&columns[0], &columns[1]], &[0.0, 0.0, wear, wear, 0.0, 0.0], 0.0, road);
        if is_marked {
            self.centre_line(pair, index);
        }

        let kerb = if from.has_kerbs { KERB_WIDTH_M } else { 0.0 };
        let mut run_off = if is_pit { road } else { self.palette.surface(point.run_off) };
        run_off.colour = run_off.colour.mix(CREAM, if point.run_off == point.surface { 0.14 } else { 0.0 });
        let stripe = Material::matte(if index.is_multiple_of(2) { self.palette.road.kerb } else { CREAM });
        for (side, sign) in SIDES.into_iter().enumerate() {
            let wall_shade =
                if self.section.wall(side) == NO_WALL || from.opening[side] > 0.0 { 0.0 } else { WALL_SHADE };
            let paint = Material::matte(self.palette.road.paint);
            for (inner, outer, shade, material) in
                [(-painted, 0.0, 0.0, paint), (0.0, kerb, 0.0, stripe), (kerb, f32::MAX, wall_shade, run_off)]
            {
                let mut shades = [0.0, shade];
                let mut columns =
                    pair.map(|s| [inner, outer].map(|beyond| sign * (s.half_width[side] + beyond).min(s.reach[side])));
                if side == 0 {
                    columns.iter_mut().chain([&mut shades]).for_each(|row| row.reverse());
                }
                self.strips(pair, [&columns[0], &columns[1]], &shades, 0.0, material);
            }
            let Some(ends) = from.walled_to(to, side).filter(|_| from.twist.is_none()) else { continue };
            if self.section.wall(side) == NO_WALL {
                self.verge(&ends, side);
            } else {
                let at_junction = pair.map(|station| station.opening[side] > 0.0);
                edges::add(
                    &mut self.walls,
                    &mut self.people,
                    self.section,
                    self.palette,
                    edges::Stretch { ends, side, indices, at_junction },
                );
            }
        }
        if from.twist.is_some() {
            return stunts::add_frame(&mut self.walls, self.section, pair, index, self.palette);
        }
        self.deck(pair);
    }

    fn centre_line(&mut self, pair: [&Station; 2], index: usize) {
        let lines: &[f32] = match self.palette.road.centre_line {
            CentreLine::Dashed if index / if pair[0].twist.is_some() { 4 } else { 1 } % 6 < 3 => &[0.0],
            CentreLine::Double => &[-0.2, 0.2],
            _ => &[],
        };
        for offset in lines {
            let [from, to] = pair.map(|s| [-0.1, 0.1].map(|x| x + offset + (s.half_width[1] - s.half_width[0]) / 2.0));
            self.strips(pair, [&from, &to], &[0.0; 2], PAINT_M, Material::matte(self.palette.road.paint));
        }
    }

    fn verge(&mut self, ends: &[Station; 2], side: usize) {
        let [from, to] = ends.map(|station| self.section.track.verge(&station, side));
        let corners = [from[0], from[1], to[1], to[0]];
        self.ground.mapped(
            &corners,
            |i| corners[i].xz() / GROUND_TILE_M,
            self.palette.soil(self.palette.ground.colour),
        );
    }

    fn deck(&mut self, pair @ [from, to]: [&Station; 2]) {
        let under = |station: &Station, depth: f32| {
            [0, 1].map(|side| station.edge(side) + station.outward(side) * WALL_THICKNESS_M - Vec3::Y * depth)
        };
        if from.is_bridge || to.is_bridge {
            let [near, far] = pair.map(|station| under(station, DECK_DEPTH_M));
            both_sides(&mut self.walls, &[near[0], near[1], far[1], far[0]], Material::matte(CONCRETE));
        }
        // The ends of a bridge are closed, or the camera would look up under the road.
        if from.is_bridge != to.is_bridge {
            let [left, right] = under(if from.is_bridge { to } else { from }, 0.3);
            let [low_left, low_right] = [left, right].map(|top| grounded(self.section.track, top));
            both_sides(&mut self.walls, &[low_left, low_right, right, left], Material::matte(CONCRETE));
        }
    }
}
