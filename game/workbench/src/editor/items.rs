//! The things on a track that can be picked, and where each is in the world and in the file.

use glam::Vec3;
use hairpin_engine::tuning::{Kind, Tunable};

use hairpin_race::sim::track::{
    Barrier, Clearing, Gate, Hazard, Layout, Mover, Placed, Point, Pool, Prop, Spot, Strip, Track, Zone, tidy,
};

/// A kind of thing to work on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    #[default]
    Road,
    Waypoints,
    Props,
    Hazards,
    Start,
    Routes,
    Strips,
    Gates,
    Movers,
    Barriers,
    Boxes,
    Zones,
    Scenery,
    Clearings,
    Water,
    Land,
    Everything,
}

/// One thing, by its index among those of its tool. The routes' points are counted through all the routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub tool: Tool,
    pub index: usize,
}

/// Evaluates `$body` with `$list` as the tool's list in a layout, or `$otherwise` if its things are not one plain list.
macro_rules! with_list {
    ($tool:expr, $layout:expr, [$($borrow:tt)+] $list:ident => $body:expr, $otherwise:expr) => {
        match $tool {
            Tool::Props => { let $list = $($borrow)+ $layout.props; $body }
            Tool::Hazards => { let $list = $($borrow)+ $layout.hazards; $body }
            Tool::Strips => { let $list = $($borrow)+ $layout.strips; $body }
            Tool::Gates => { let $list = $($borrow)+ $layout.gates; $body }
            Tool::Movers => { let $list = $($borrow)+ $layout.movers; $body }
            Tool::Barriers => { let $list = $($borrow)+ $layout.barriers; $body }
            Tool::Boxes => { let $list = $($borrow)+ $layout.item_boxes; $body }
            Tool::Zones => { let $list = $($borrow)+ $layout.zones; $body }
            Tool::Scenery => { let $list = $($borrow)+ $layout.scenery; $body }
            Tool::Clearings => { let $list = $($borrow)+ $layout.clearings; $body }
            Tool::Water => { let $list = $($borrow)+ $layout.land.water; $body }
            _ => $otherwise,
        }
    };
}
pub(super) use with_list;

/// What turning and scaling do to a thing itself, apart from moving it.
pub trait Adjust {
    fn adjust(&mut self, _turn_deg: f32, _scale: f32) {}
}

pub fn turned(heading_deg: f32, by_deg: f32) -> f32 {
    tidy((heading_deg + by_deg + 180.0).rem_euclid(360.0) - 180.0)
}

impl Adjust for Prop {
    fn adjust(&mut self, turn_deg: f32, _: f32) {
        self.heading_deg = turned(self.heading_deg, turn_deg);
    }
}

impl Adjust for Placed {
    fn adjust(&mut self, turn_deg: f32, scale: f32) {
        self.heading_deg = turned(self.heading_deg, turn_deg);
        self.scale = (self.scale * scale * 1000.0).round() / 1000.0;
    }
}

impl Adjust for Strip {
    fn adjust(&mut self, _: f32, scale: f32) {
        self.length_m = tidy(self.length_m * scale);
        self.width_m = tidy(self.width_m * scale);
    }
}

impl Adjust for Zone {
    fn adjust(&mut self, _: f32, scale: f32) {
        self.length_m = tidy(self.length_m * scale);
    }
}

impl Adjust for Spot {}
impl Adjust for Gate {}
impl Adjust for Barrier {}

macro_rules! is_round {
    ($($type:ty),+) => {$(
        impl Adjust for $type {
            fn adjust(&mut self, _: f32, scale: f32) {
                self.radius_m = tidy(self.radius_m * scale);
            }
        }
    )+};
}
is_round!(Hazard, Mover, Clearing, Pool);

impl Tool {
    /// Each with its name, and what one of its things is called.
    pub const ALL: [(Self, &str, &str); 17] = [
        (Self::Road, "Road", "point"),
        (Self::Waypoints, "Waypoints", "waypoint"),
        (Self::Props, "Props", "prop"),
        (Self::Hazards, "Hazards", "hazard"),
        (Self::Start, "Start", "start"),
        (Self::Routes, "Routes", "route point"),
        (Self::Strips, "Strips", "strip"),
        (Self::Gates, "Gates", "gate"),
        (Self::Movers, "Movers", "mover"),
        (Self::Barriers, "Barriers", "barrier"),
        (Self::Boxes, "Item boxes", "box"),
        (Self::Zones, "Zones", "zone"),
        (Self::Scenery, "Scenery", "piece"),
        (Self::Clearings, "Clearings", "clearing"),
        (Self::Water, "Water", "pool"),
        (Self::Land, "Land", "land"),
        (Self::Everything, "Everything", "thing"),
    ];

    pub fn noun(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// Where each of its own things is.
    pub fn positions(self, track: &Track) -> Vec<Vec3> {
        let layout = &track.layout;
        match self {
            Self::Road if layout.road.is_set() => Vec::new(),
            Self::Road => layout.points.iter().map(Point::position).collect(),
            Self::Routes => layout.routes.iter().flat_map(|route| &route.points).map(Point::position).collect(),
            Self::Waypoints => track.all_waypoints().map(|waypoint| waypoint.middle()).collect(),
            Self::Start => vec![track.at(track.start).centre],
            Self::Scenery => track.standing().iter().map(|thing| thing.position).collect(),
            _ => with_list!(self, layout, [&] list => list.iter().map(|thing| thing.position()).collect(), Vec::new()),
        }
    }

    /// All that it can pick.
    pub fn items(self, track: &Track) -> Vec<(Item, Vec3)> {
        let is_picked =
            |tool: &Self| *tool == self || self == Self::Everything && ![Self::Waypoints, Self::Start].contains(tool);
        let of_tool = |tool: Self| {
            tool.positions(track).into_iter().enumerate().map(move |(index, at)| (Item { tool, index }, at))
        };
        Self::ALL.into_iter().map(|(tool, ..)| tool).filter(is_picked).flat_map(of_tool).collect()
    }

    /// The JSON pointer of the list that has its things, and their declaration.
    pub fn list(self) -> Option<(&'static str, Kind)> {
        Some(match self {
            Self::Road => ("/points", Point::kind()),
            Self::Routes => ("/routes", Point::kind()),
            Self::Props => ("/props", Prop::kind()),
            Self::Hazards => ("/hazards", Hazard::kind()),
            Self::Strips => ("/strips", Strip::kind()),
            Self::Gates => ("/gates", Gate::kind()),
            Self::Movers => ("/movers", Mover::kind()),
            Self::Barriers => ("/barriers", Barrier::kind()),
            Self::Boxes => ("/item_boxes", Spot::kind()),
            Self::Zones => ("/zones", Zone::kind()),
            Self::Scenery => ("/scenery", Placed::kind()),
            Self::Clearings => ("/clearings", Clearing::kind()),
            Self::Water => ("/land/water", Pool::kind()),
            Self::Waypoints | Self::Start | Self::Land | Self::Everything => return None,
        })
    }
}

impl Item {
    /// For a point of a route, the route's index and its own within that.
    pub fn in_route(self, layout: &Layout) -> Option<(usize, usize)> {
        let mut points = layout
            .routes
            .iter()
            .enumerate()
            .flat_map(|(index, route)| (0..route.points.len()).map(move |point| (index, point)));
        if self.tool == Tool::Routes { points.nth(self.index) } else { None }
    }

    pub fn pointer(self, layout: &Layout) -> Option<String> {
        Some(match self.in_route(layout) {
            Some((route, point)) => format!("/routes/{route}/points/{point}"),
            None => format!("{}/{}", self.tool.list()?.0, self.index),
        })
    }
}

/// Where each of some items is. They are sorted, so those of one tool are together.
pub fn positions_of(track: &Track, items: &[Item]) -> Vec<(Item, Vec3)> {
    let of_one_tool = |items: &[Item]| {
        let positions = items[0].tool.positions(track);
        items.iter().filter_map(|item| Some((*item, *positions.get(item.index)?))).collect::<Vec<_>>()
    };
    items.chunk_by(|a, b| a.tool == b.tool).flat_map(of_one_tool).collect()
}
