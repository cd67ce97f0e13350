//! The look of the road's walls, and of what holds them up.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, vec2};
use hairpin_engine::render::{Material, Shape};
use hairpin_engine::tuning::Colour;

use super::living::add_person;
use super::models::both_sides;
use super::palette::{AQUA, CONCRETE, CORAL, CREAM, INK, Palette, STEEL, WOOD, YELLOW};
use super::patterns::{Pattern, ROWS};
use super::{cliffs, shops};
use hairpin_race::sim::noise;
use hairpin_race::sim::track::{Cover, Edge, SIDES, Section, Station, Track, WALL_THICKNESS_M};
use hairpin_race::sim::walls::WallShape;

pub const DECK_DEPTH_M: f32 = 0.9;
const WALL_HEIGHT_M: f32 = 1.05;
/// The share of the light that is lost at the foot of a wall.
const FOOT_SHADE: f32 = 0.35;

/// One side of a piece of road.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub ends: [Station; 2],
    pub side: usize,
    /// Of its ends, among its section's stations.
    pub indices: [usize; 2],
    /// Whether each end is where the wall gives way to another road.
    pub at_junction: [bool; 2],
}

/// Draws along a stretch. A place is given as metres out from the wall's foot, and up from it.
pub struct Edging<'a> {
    pub shape: &'a mut Shape,
    /// Spectators have a shape of their own, which is drawn only from nearby.
    people: &'a mut Shape,
    pub section: Section<'a>,
    pub palette: &'a Palette,
    pub stretch: Stretch,
}

/// The point just under the land below `point`.
pub fn grounded(track: &Track, point: Vec3) -> Vec3 {
    point.with_y(track.terrain().height(point.xz()).min(point.y) - 1.0)
}

/// What one side of a section looks like. Nothing tall stands on a bridge, or in the land.
pub fn edge_of(section: Section, station: &Station, side: usize, palette: &Palette) -> Edge {
    match section.point().edges()[side] {
        Edge::Theme => palette.walls.edge,
        edge if edge.depth_m() > 0.0 && (station.is_bridge || station.cover != Cover::Open) => Edge::Stone,
        edge => edge,
    }
}

pub fn add(shape: &mut Shape, people: &mut Shape, section: Section, palette: &Palette, stretch: Stretch) {
    let edge = edge_of(section, &stretch.ends[0], stretch.side, palette);
    let mut edging = Edging { shape, people, section, palette, stretch };
    let look = palette.dressing.walls.of(section.wall(stretch.side));
    let is_edge = look.model.is_empty() && look.shape == WallShape::Edge;
    match look.shape {
        _ if !look.model.is_empty() => edging.sill(CONCRETE.mix(INK, 0.3)),
        WallShape::Edge => {}
        WallShape::Tyres => edging.tyres(),
        WallShape::Block => edging.painted_block(look.height_m, look.colour),
    }
    match edge {
        Edge::Rock => return cliffs::add(&mut edging),
        Edge::Shops => shops::add(&mut edging, is_edge),
        Edge::Crowd => edging.crowd(is_edge),
        Edge::Hoarding => edging.hoarding(!is_edge),
        _ if !is_edge => {}
        Edge::Theme | Edge::Barrier => edging.barrier(),
        Edge::Rail => edging.rail(),
        Edge::Fence => edging.fence(),
        Edge::Stone => edging.stone(1.0),
        Edge::Quay => edging.quay(),
        Edge::Bank => edging.bank(),
    }
    edging.footing();
}

impl Edging<'_> {
    pub fn at(&self, end: usize, place: Vec2) -> Vec3 {
        let (station, side) = (&self.stretch.ends[end], self.stretch.side);
        // Inside a corner, what stands far out would fold over itself.
        let room = (0.9 / (station.curvature * SIDES[side]).max(1e-4) - station.reach[side]).max(WALL_THICKNESS_M);
        let rise = if place.y > 0.0 { place.y - station.lift.min(0.0) } else { place.y };
        station.edge(side) + station.outward(side) * place.x.min(room) + Vec3::Y * rise
    }

    fn length(&self) -> f32 {
        self.at(0, Vec2::ZERO).distance(self.at(1, Vec2::ZERO))
    }

    /// A face from one line along the road to another, each given by its two ends. It is seen from the road, or from above.
    /// The pattern runs from `uv[0]` at the first line's start to `uv[1]` at the second's end.
    pub fn face(&mut self, low: [Vec3; 2], high: [Vec3; 2], uv: [Vec2; 2], material: Material) {
        let corners =
            [(low[0], uv[0]), (low[1], uv[0].with_x(uv[1].x)), (high[1], uv[1]), (high[0], uv[1].with_x(uv[0].x))];
        let (order, flip) = if self.stretch.side == 0 { ([0, 1, 2, 3], 1.0) } else { ([1, 0, 3, 2], -1.0) };
        self.shape.mapped(&order.map(|i| corners[i].0), |i| corners[order[i]].1 * vec2(flip, 1.0), material);
    }

    /// A band between two places, whose pattern repeats every `tile` metres.
    pub fn band(&mut self, [low, high]: [Vec2; 2], tile: Vec2, material: Material) {
        let [start, end] = self.stretch.indices.map(|index| 2.0 * index as f32 / tile.x);
        self.mapped_band([low, high], [vec2(start, low.distance(high) / tile.y), vec2(end, 0.0)], material);
    }

    pub fn mapped_band(&mut self, places: [Vec2; 2], uv: [Vec2; 2], material: Material) {
        let [low, high] = places.map(|place| [0, 1].map(|end| self.at(end, place)));
        let (first, foot) = (self.shape.corner_count(), low);
        self.face(low, high, uv, material);
        if places[0].y == 0.0 {
            self.shape.finish(first, |at, finish| finish.shade = FOOT_SHADE * f32::from(foot.contains(&at)));
        }
    }

    fn plain_band(&mut self, places: [Vec2; 2], colour: Colour) {
        self.band(places, Vec2::ONE, Material::matte(colour));
    }

    /// Whether a station whose index is a multiple of `every` is at this stretch's start, or within it.
    pub fn has_one_in(&self, every: usize) -> bool {
        self.stretch.indices[0].next_multiple_of(every) < self.stretch.indices[1]
    }

    /// A post at the start, as two faces: toward the road, and across it.
    fn post(&mut self, out: f32, width: f32, height: f32, colour: Colour) {
        let station = self.stretch.ends[0];
        let (foot, top) = (self.at(0, vec2(out, 0.0)), self.at(0, vec2(out, height)));
        for way in [station.forward() * width, station.outward(self.stretch.side) * width] {
            both_sides(self.shape, &[foot, foot + way, top + way, top], Material::matte(colour));
        }
    }

    /// A thin strip that is seen from both sides.
    fn plank(&mut self, out: f32, [low, high]: [f32; 2], material: Material) {
        let corners = [(0, low), (1, low), (1, high), (0, high)].map(|(end, up)| self.at(end, vec2(out, up)));
        both_sides(self.shape, &corners, material);
    }

    /// A solid wall, closed where it ends.
    fn block(&mut self, height: f32, tile: Vec2, [face, top]: [Material; 2]) {
        let outline = [vec2(0.0, 0.0), vec2(0.0, height), vec2(WALL_THICKNESS_M, height), vec2(WALL_THICKNESS_M, 0.0)];
        for (corner, material) in [face, top, face].into_iter().enumerate() {
            self.band([outline[corner], outline[corner + 1]], tile, material);
        }
        let last = self.section.stations().count() - 1;
        for end in (0..2).filter(|end| self.stretch.at_junction[*end] || self.stretch.indices[*end] == end * last) {
            let corners = outline.map(|place| self.at(end, place));
            both_sides(self.shape, &corners, Material { pattern: 0, ..face });
        }
    }

    fn tyres(&mut self) {
        let colour = if self.stretch.indices[0].is_multiple_of(2) { CORAL } else { Colour::hex(0x4a4c58) };
        self.block(
            WALL_HEIGHT_M,
            vec2(2.0 / 3.0, WALL_HEIGHT_M),
            [Pattern::Tyres.in_colour(colour), Material::matte(Colour::hex(0x33353f))],
        );
    }

    fn painted_block(&mut self, height: f32, colour: Colour) {
        let face = colour.mix(INK, if self.stretch.indices[0].is_multiple_of(2) { 0.0 } else { 0.12 });
        self.block(
            height,
            vec2(2.0, height),
            [face, colour.mix(CREAM, 0.25)].map(|paint| Pattern::Grain.in_colour(paint)),
        );
    }

    fn barrier(&mut self) {
        let is_trim = (self.stretch.indices[0] / 3).is_multiple_of(2);
        if self.palette.is_night {
            let face = Material::matte(if is_trim { CONCRETE } else { Colour::hex(0x8a88a0) });
            self.block(WALL_HEIGHT_M, Vec2::ONE, [face, Material::matte(CONCRETE)]);
            let light = Material::glowing([self.palette.walls.trim, AQUA][self.stretch.side], 0.3);
            self.band([vec2(-0.02, 0.85), vec2(-0.02, 1.0)], Vec2::ONE, light);
        } else {
            let face = Material::matte(if is_trim { self.palette.walls.trim } else { CREAM });
            self.block(WALL_HEIGHT_M, Vec2::ONE, [face, Material::matte(CREAM)]);
        }
    }

    pub fn stone(&mut self, height: f32) {
        let stone = self.palette.walls.stone;
        let top = if self.palette.is_snowy { super::palette::SNOW } else { stone.mix(CREAM, 0.3) };
        self.block(height, vec2(4.0, 2.6), [Pattern::Masonry.in_colour(stone), Material::matte(top)]);
    }

    /// The ground under a wall that can be seen through.
    fn sill(&mut self, colour: Colour) {
        self.plain_band([Vec2::ZERO, vec2(WALL_THICKNESS_M, 0.0)], colour);
    }

    fn rail(&mut self) {
        let steel = Material { roughness: 0.45, metalness: 0.3, ..Material::matte(Colour::hex(0xd8dce6)) };
        self.sill(CONCRETE.mix(INK, 0.3));
        self.band([vec2(0.08, 0.45), vec2(0.0, 0.66)], Vec2::ONE, steel);
        self.band([vec2(0.0, 0.66), vec2(0.08, 0.87)], Vec2::ONE, steel);
        self.band([vec2(0.08, 0.87), vec2(0.08, 0.45)], Vec2::ONE, steel);
        if self.has_one_in(2) {
            let is_marker = self.has_one_in(6);
            self.post(
                0.1,
                0.16,
                if is_marker { 1.3 } else { 0.85 },
                if is_marker { self.palette.walls.trim } else { STEEL },
            );
        }
    }

    fn fence(&mut self) {
        self.sill(self.palette.ground.colour.mix(INK, 0.3));
        for low in [0.4, 0.9] {
            self.plank(0.02, [low, low + 0.2], Material::matte(WOOD.mix(CREAM, 0.45)));
        }
        if self.has_one_in(2) {
            self.post(0.04, 0.2, 1.3, WOOD);
        }
    }

    fn quay(&mut self) {
        let stripe = if self.stretch.indices[0] % 6 < 3 {
            self.palette.walls.stone
        } else {
            self.palette.walls.stone.mix(YELLOW, 0.5)
        };
        self.block(0.32, Vec2::ONE, [Material::matte(stripe); 2]);
        self.plank(0.2, [0.92, 1.0], Material::matte(CREAM));
        if self.has_one_in(2) {
            self.post(0.1, 0.2, 1.12, self.palette.walls.trim);
        }
    }

    /// A hedge, or under snow a drift.
    fn bank(&mut self) {
        let colour =
            if self.palette.is_snowy { self.palette.ground.colour } else { self.palette.leaves.mix(INK, 0.15) };
        let lumps = self.stretch.ends.map(|station| noise::white(station.centre.xz().as_ivec2(), 12));
        let outline = |end: usize| {
            let height = 1.0 + 0.55 * lumps[end];
            [vec2(0.0, 0.0), vec2(0.35, 0.75 * height), vec2(1.1, height), vec2(2.2, 0.0)]
                .map(|place| self.at(end, place))
        };
        let [from, to] = [0, 1].map(outline);
        let material = self.palette.soil(colour.mix(CREAM, 0.12 * lumps[0]));
        let length = vec2(self.length() / 4.0, 0.3);
        for corner in 0..3 {
            self.face([from[corner], to[corner]], [from[corner + 1], to[corner + 1]], [Vec2::ZERO, length], material);
        }
        if self.palette.is_snowy && self.has_one_in(6) {
            self.post(0.5, 0.12, 2.8, CORAL);
        }
    }

    fn hoarding(&mut self, is_behind_wall: bool) {
        let (out, foot) = if is_behind_wall { (WALL_THICKNESS_M, WALL_HEIGHT_M) } else { (-0.02, 0.05) };
        if !is_behind_wall {
            self.block(1.5, Vec2::ONE, [Material::matte(CONCRETE); 2]);
        }
        let [start, end] = self.stretch.indices.map(|index| index as f32 / 3.0);
        let row = ((start as usize / 2 + self.section.point().x_m.abs() as usize) % ROWS) as f32;
        let uv = [vec2(start, (row + 0.97) / ROWS as f32), vec2(end, (row + 0.03) / ROWS as f32)];
        let places = [vec2(out, foot), vec2(out, foot + 1.4)];
        self.mapped_band(places, uv, Material { glow: 0.05, ..Pattern::Adverts.in_colour(CREAM) });
        if is_behind_wall {
            self.plain_band([places[1], places[0]], STEEL);
        }
    }

    fn crowd(&mut self, has_wall: bool) {
        if has_wall {
            self.barrier();
        }
        for (row, (out, up)) in [(1.4, 0.45), (2.6, 1.2)].into_iter().enumerate() {
            self.plain_band([vec2(out - 0.7, 0.0), vec2(out - 0.7, up)], CONCRETE.mix(INK, 0.3));
            self.plain_band([vec2(out - 0.7, up), vec2(out + 0.5, up)], CONCRETE);
            let count = (self.length() / 1.1).round();
            for seat in 0..count as i32 {
                let at =
                    self.at(0, vec2(out, up)).lerp(self.at(1, vec2(out, up)), (seat as f32 + 0.5 * row as f32) / count);
                let dice = IVec2::new(seat, row as i32) + at.xz().as_ivec2() * 7;
                if noise::white(dice, 1) < 0.65 {
                    add_person(self.people, at, -self.stretch.ends[0].outward(self.stretch.side), dice);
                }
            }
        }
        self.plain_band([vec2(3.1, 1.2), vec2(3.1, -2.0)], CONCRETE);
    }

    /// From the back of the wall down to the land, or a bridge's side and its piers.
    fn footing(&mut self) {
        let is_spanning = self.stretch.ends.iter().any(|station| station.is_bridge);
        let back = [0, 1].map(|end| self.at(end, vec2(WALL_THICKNESS_M, 0.0)));
        let base =
            back.map(|top| if is_spanning { top - Vec3::Y * DECK_DEPTH_M } else { grounded(self.section.track, top) });
        let [start, end] = self.stretch.indices.map(|index| index as f32 / 4.0);
        let uv = [vec2(start, 0.0), vec2(end, (back[0].y - base[0].y) / 6.0)];
        self.face(
            back,
            base,
            uv,
            Pattern::Masonry.in_colour(self.palette.walls.stone.mix(self.palette.ground.rock, 0.3)),
        );
        if is_spanning && self.stretch.indices[0].is_multiple_of(6) {
            self.pier(base[0] - self.stretch.ends[0].outward(self.stretch.side) * 0.9);
        }
    }

    /// A pier under the deck, unless it would stand on the road below.
    fn pier(&mut self, top: Vec3) {
        let track = self.section.track;
        let is_in_the_way = |other: &Station| {
            other.centre.y < self.stretch.ends[0].centre.y - 3.0
                && other.centre.xz().distance(top.xz()) < other.widest() + 2.5
        };
        if !track.all_stations_near(top.xz(), 64.0).any(is_in_the_way) {
            let foot = grounded(track, top);
            let profile = [(0.9, 0.0), (0.7, top.y - foot.y - 0.8), (1.1, top.y - foot.y + 0.2)];
            self.shape.turned(foot, &profile, 6, Material::matte(CONCRETE));
        }
    }
}
