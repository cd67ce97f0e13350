//! The contents of `tracks/ID.json`.

use glam::Vec3;
use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

use super::{Barrier, Clearing, Edge, Gate, Land, Mover, Overhead, OwnSetting, Placed, Side, Strip, Stunt, Zone};
use crate::sim::props::{CONE, PROPS, PropKind};
use crate::sim::skill::OwnSkill;
use crate::sim::surfaces::{GRASS, OIL, SURFACES, Surface, TARMAC};
use crate::sim::track::theme::Conditions;
use crate::sim::walls::{SOLID, WALLS, Wall};

pub(crate) const MAX_POINTS: usize = 20_000;
pub const MAX_LENGTH_M: f32 = 100_000.0;
pub const MAX_COORDINATE_M: f64 = 20_000.0;
pub const MIN_HALF_WIDTH_M: f32 = 2.0;
pub const MAX_HALF_WIDTH_M: f32 = 30.0;
const MAX_ITEMS: usize = 2_000;
pub(crate) const MAX_ROUTES: usize = 16;
pub const MAX_FIXTURES: usize = 100;
const MAX_PLACED: usize = 20_000;

pub(super) fn coordinate() -> Kind {
    Kind::number(-MAX_COORDINATE_M, MAX_COORDINATE_M)
}

pub(super) fn height() -> Kind {
    Kind::number(-2000.0, 2000.0)
}

fn half_width() -> Kind {
    Kind::number(MIN_HALF_WIDTH_M.into(), MAX_HALF_WIDTH_M.into())
}

choice! {
    /// A built-in theme.
    pub enum Theme { Coast = "coast", Mountains = "mountains", City = "city", Desert = "desert" }
}

choice! {
    /// How the road goes through the land.
    pub enum Cover { Open = "open", Cutting = "cutting", Tunnel = "tunnel" }
}

#[allow(clippy::derivable_impls, reason = "`choice!` declares the enum")]
impl Default for Cover {
    fn default() -> Self {
        Self::Open
    }
}

tunable! {
    /// A control point of the road. Sizes blend from point to point; the rest holds until the next point.
    pub struct Point {
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Height.
        y_m: f32 = 0.0 => height(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Road to the left of the centre line.
        left_m: f32 = 8.0 => half_width(),
        /// Road to the right of the centre line.
        right_m: f32 = 8.0 => half_width(),
        /// Positive raises the left edge, for a right-hand corner.
        bank_deg: f32 = 0.0 => Kind::number(-180.0, 180.0),
        /// What the road is made of.
        surface: Surface = TARMAC => Kind::Member(SURFACES),
        /// Ground between the road and the left wall.
        left_run_off_m: f32 = 2.0 => Kind::number(0.0, 30.0),
        /// Ground between the road and the right wall.
        right_run_off_m: f32 = 2.0 => Kind::number(0.0, 30.0),
        /// What the run-off is made of.
        run_off: Surface = GRASS => Kind::Member(SURFACES),
        /// What lines the left side: one of the settings' walls, or none.
        left_wall: Wall = SOLID => Kind::Member(WALLS),
        /// What lines the right side.
        right_wall: Wall = SOLID => Kind::Member(WALLS),
        /// Lays kerbs wherever a tarmac road bends.
        kerbs: bool = true => Kind::Flag,
        /// Height of a ramp that starts at this point. 0 is no jump.
        jump_height_m: f32 = 0.0 => Kind::number(0.0, 4.0),
        /// Length of the pit after the ramp.
        jump_gap_m: f32 = 0.0 => Kind::number(0.0, 100.0),
        /// Takes the road over in a loop or a corkscrew, or up a wall, on its way to the next point.
        stunt: Stunt = Stunt::None => Stunt::kind(),
        /// How high that is. One with too little room is made lower, and a wall as high as the road is wide is upright.
        stunt_height_m: f32 = 36.0 => Kind::number(2.0, 120.0),
        /// The side that a loop or a corkscrew comes out on, or that a wall stands on.
        stunt_side: Side = Side::Right => Side::kind(),
        /// How far a stunt, or a bank of over 35°, holds cars on. At 1 a car can stop there, and at 0 only speed keeps it up.
        hold_share: f32 = 1.0 => Kind::number(0.0, 1.0),
        /// Takes the road between rock faces, or under the land.
        cover: Cover = Cover::Open => Cover::kind(),
        /// Cars may leave the main road here, and cross the land to any other part of the same stretch.
        open_ground: bool = false => Kind::Flag,
        /// What the left wall looks like. Rock and shops are tall.
        left_edge: Edge = Edge::Theme => Edge::kind(),
        /// What the right wall looks like.
        right_edge: Edge = Edge::Theme => Edge::kind(),
        /// What is built or hung over the road.
        overhead: Overhead = Overhead::None => Overhead::kind(),
    }
}

tunable! {
    /// A road that leaves the main one and rejoins it.
    pub struct Route {
        /// What drivers and reports call it.
        name: String = String::new() => Kind::Text,
        /// In the direction of the race. The first and the last are on the main road.
        points: Vec<Point> = Vec::new() => Kind::list(Point::kind(), 0, MAX_ITEMS),
    }
}

tunable! {
    /// The start line, and the rows of cars behind it.
    pub struct Grid {
        /// The point that the start line is at, counted from 0. 2.5 is midway from point 2 to point 3.
        start_at_point: f32 = 0.0 => Kind::number(0.0, MAX_POINTS as f64),
        /// Cars side by side. A narrow road takes fewer.
        columns: u32 = 2 => Kind::integer(1, 6),
        /// From one car to the one behind it.
        row_spacing_m: f32 = 10.0 => Kind::number(8.0, 30.0),
        /// From the start line back to the first car.
        setback_m: f32 = 7.0 => Kind::number(4.0, 100.0),
        /// On a stage, from the finish line to the end of the road.
        run_out_m: f32 = 150.0 => Kind::number(40.0, 1000.0),
    }
}

tunable! {
    /// A waypoint that the designer placed: a line from the driver's left to the driver's right.
    pub struct PlacedWaypoint {
        /// The left end, across the map.
        left_x_m: f32 = 0.0 => coordinate(),
        /// The left end, down the map.
        left_z_m: f32 = 0.0 => coordinate(),
        /// The right end, across the map.
        right_x_m: f32 = 0.0 => coordinate(),
        /// The right end, down the map.
        right_z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
    }
}

tunable! {
    /// A place on the map.
    pub struct Spot {
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
    }
}

tunable! {
    /// The lines across the road that guide the AI.
    pub struct Waypoints {
        /// Proposes waypoints from the road. They follow it when it is edited.
        propose: bool = true => Kind::Flag,
        /// Between proposed waypoints on a straight. Corners get more.
        spacing_m: f32 = 40.0 => Kind::number(10.0, 200.0),
        /// The designer's own. They stay where they are put, and replace any proposed one beside them.
        placed: Vec<PlacedWaypoint> = Vec::new() => Kind::list(PlacedWaypoint::kind(), 0, MAX_ITEMS),
        /// Places where no waypoint is proposed.
        removed: Vec<Spot> = Vec::new() => Kind::list(Spot::kind(), 0, MAX_ITEMS),
    }
}

tunable! {
    /// A loose thing on the road, such as a cone or a crate, which scatters when hit.
    pub struct Prop {
        /// What it is.
        kind: PropKind = CONE => Kind::Member(PROPS),
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// Turns it on the spot.
        heading_deg: f32 = 0.0 => Kind::number(-180.0, 180.0),
        /// Multiplies the mass that the settings give its kind.
        mass_scale: f32 = 1.0 => Kind::number(0.25, 50.0),
    }
}

tunable! {
    /// A round patch of another surface, such as oil or water.
    pub struct Hazard {
        /// What it is.
        kind: Surface = OIL => Kind::Member(SURFACES),
        /// Across the map.
        x_m: f32 = 0.0 => coordinate(),
        /// Down the map.
        z_m: f32 = 0.0 => coordinate(),
        /// Its rough height, which picks the level at a bridge.
        y_m: f32 = 0.0 => height(),
        /// Its size.
        radius_m: f32 = 2.5 => Kind::number(0.5, 20.0),
    }
}

tunable! {
    /// A track as it is stored. Its id is its file's stem.
    pub struct Layout {
        /// A line about its character.
        description: String = String::new() => Kind::Text,
        /// The shape of the hills. Without a theme file, it also gives the light and the scenery.
        theme: Theme = Theme::Coast => Theme::kind(),
        /// The theme that gives the light, the colours, the weather, the scenery and the music. It may be empty.
        theme_file: String = String::new() => Kind::Reference("themes"),
        /// Its own hour and weather, in place of the theme's.
        conditions: Conditions,
        /// The road has two ends, and a race is one run from its start to its finish.
        stage: bool = false => Kind::Flag,
        /// The start line, and the rows of cars behind it.
        grid: Grid,
        /// The main road, in the direction of the race. The last point joins the first, unless it is a stage.
        points: Vec<Point> = oval() => Kind::list(Point::kind(), 3, MAX_POINTS),
        /// A glTF model that is the road.
        road: super::RoadModel,
        /// Other ways round.
        routes: Vec<Route> = Vec::new() => Kind::list(Route::kind(), 0, MAX_ROUTES),
        /// The lines across the road that guide the AI.
        waypoints: Waypoints,
        /// Cones and crates.
        props: Vec<Prop> = Vec::new() => Kind::list(Prop::kind(), 0, MAX_ITEMS),
        /// Oil and water.
        hazards: Vec<Hazard> = Vec::new() => Kind::list(Hazard::kind(), 0, MAX_ITEMS),
        /// Boost strips.
        strips: Vec<Strip> = Vec::new() => Kind::list(Strip::kind(), 0, MAX_FIXTURES),
        /// Gates that open and shut.
        gates: Vec<Gate> = Vec::new() => Kind::list(Gate::kind(), 0, MAX_FIXTURES),
        /// Obstacles that sweep across the road.
        movers: Vec<Mover> = Vec::new() => Kind::list(Mover::kind(), 0, MAX_FIXTURES),
        /// Barriers that break.
        barriers: Vec<Barrier> = Vec::new() => Kind::list(Barrier::kind(), 0, MAX_FIXTURES),
        /// Item boxes, for a race with items. With none, rows of them are proposed from the road.
        item_boxes: Vec<Spot> = Vec::new() => Kind::list(Spot::kind(), 0, MAX_ITEMS),
        /// Stretches of road that scripts are told of.
        zones: Vec<Zone> = Vec::new() => Kind::list(Zone::kind(), 0, MAX_FIXTURES),
        /// A script in the data folder's rules/, which runs in every race on this track. It may be empty.
        script: String = String::new() => Kind::Reference("rules"),
        /// The groups' skill on this track, in place of the settings'.
        skill: OwnSkill,
        /// Numbers of the settings that are otherwise on this track.
        own_settings: Vec<OwnSetting> = Vec::new() => Kind::list(OwnSetting::kind(), 0, MAX_ITEMS),
        /// Hills, paint and water.
        land: Land,
        /// Areas with none of the theme's own scenery.
        clearings: Vec<Clearing> = Vec::new() => Kind::list(Clearing::kind(), 0, MAX_ITEMS),
        /// Scenery that the designer placed.
        scenery: Vec<Placed> = Vec::new() => Kind::list(Placed::kind(), 0, MAX_PLACED),
    }
}

/// The road of a new track.
fn oval() -> Vec<Point> {
    let half = [(70.0, 0.0), (70.0, 110.0), (45.0, 165.0), (0.0, 180.0), (-45.0, 165.0), (-70.0, 110.0)];
    [1.0, -1.0].iter().flat_map(|sign| half.map(|(x, z)| Point::at(Vec3::new(x, 0.0, z) * *sign))).collect()
}

/// Rounds to centimetres, which keeps files short.
pub fn tidy(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0 + 0.0
}

macro_rules! has_position {
    ($($type:ty),+) => {$(
        impl $type {
            /// One at `position`, otherwise as the defaults have it.
            pub fn at(position: Vec3) -> Self {
                let mut item = Self::default();
                item.move_to(position);
                item
            }

            pub fn position(&self) -> Vec3 {
                Vec3::new(self.x_m, self.y_m, self.z_m)
            }

            pub fn move_to(&mut self, position: Vec3) {
                [self.x_m, self.y_m, self.z_m] = position.to_array().map(tidy);
            }
        }
    )+};
}

has_position!(Point, Spot, Prop, Hazard, Strip, Gate, Mover, Barrier, Placed, Clearing, Zone, super::Pool);

impl Point {
    pub fn edges(&self) -> [Edge; 2] {
        [self.left_edge, self.right_edge]
    }
}

impl PlacedWaypoint {
    pub fn between([left, right]: [Vec3; 2]) -> Self {
        let [left_x_m, left_z_m, right_x_m, right_z_m, y_m] =
            [left.x, left.z, right.x, right.z, (left.y + right.y) / 2.0].map(tidy);
        Self { left_x_m, left_z_m, right_x_m, right_z_m, y_m }
    }

    pub fn ends(&self) -> [Vec3; 2] {
        [Vec3::new(self.left_x_m, self.y_m, self.left_z_m), Vec3::new(self.right_x_m, self.y_m, self.right_z_m)]
    }
}
