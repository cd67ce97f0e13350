//! The things on a track that can be picked, and what dragging, adding and removing do to its layout.

use glam::{FloatExt, Vec3};

use crate::sim::surfaces::Surface;
use crate::sim::track::{Hazard, Layout, PlacedWaypoint, Point, Prop, PropKind, Spot, Track, tidy};

/// A kind of thing to work on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Road,
    Waypoints,
    Props,
    Hazards,
    Start,
}

/// One thing, by its index among those of its tool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub tool: Tool,
    pub index: usize,
}

/// The part of a waypoint that is held. Other things have only a middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeldPart {
    Middle,
    End(usize),
}

impl Tool {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Road, "Road"),
        (Self::Waypoints, "Waypoints"),
        (Self::Props, "Props"),
        (Self::Hazards, "Hazards"),
        (Self::Start, "Start"),
    ];

    pub fn noun(self) -> &'static str {
        ["point", "waypoint", "prop", "hazard", "start"][self as usize]
    }

    /// Where each of its things is.
    pub fn positions(self, track: &Track) -> Vec<Vec3> {
        match self {
            Self::Road => track.layout.points.iter().map(Point::position).collect(),
            Self::Waypoints => track.waypoints.iter().map(|waypoint| waypoint.middle()).collect(),
            Self::Props => track.layout.props.iter().map(Prop::position).collect(),
            Self::Hazards => track.layout.hazards.iter().map(Hazard::position).collect(),
            Self::Start => vec![track.at(track.start).centre],
        }
    }

    /// `layout` with one more thing at `position`, like the selected one if there is one.
    pub fn add(self, track: &Track, position: Vec3, like: Option<usize>) -> Layout {
        let (mut layout, place) = (track.layout.clone(), track.locate(position));
        let (station, settled) = (track.at(place.distance), track.settle(position));
        match self {
            Self::Road => {
                let (at, index) = (track.point_at(place.distance), station.section + 1);
                let before = &layout.points[station.section];
                let after = &layout.points[index % layout.points.len()];
                let blend = |value: fn(&Point) -> f32| tidy(value(before).lerp(value(after), at.fract()));
                let mut point = Point {
                    left_m: blend(|p| p.left_m),
                    right_m: blend(|p| p.right_m),
                    bank_deg: blend(|p| p.bank_deg),
                    jump_height_m: 0.0,
                    jump_gap_m: 0.0,
                    ..before.clone()
                };
                point.move_to(if place.outside < 0.0 { station.centre } else { position.with_y(station.centre.y) });
                layout.points.insert(index, point);
                keep_start(track, &mut layout);
            }
            Self::Waypoints => layout.waypoints.placed.push(PlacedWaypoint::between(
                [-station.half_width[0], station.half_width[1]].map(|lateral| station.point(lateral)),
            )),
            Self::Props => {
                let kind = like.and_then(|index| layout.props.get(index)).map_or(PropKind::Cone, |prop| prop.kind);
                layout.props.push(Prop { kind, ..Prop::at(settled) });
            }
            Self::Hazards => {
                let kind = like.and_then(|index| layout.hazards.get(index)).map_or(Surface::Oil, |hazard| hazard.kind);
                layout.hazards.push(Hazard { kind, ..Hazard::at(settled) });
            }
            Self::Start => {
                layout.grid.start_at_point = tidy(track.point_at(place.distance)) % layout.points.len() as f32
            }
        }
        layout
    }
}

/// The start is stored by the points' numbers, so it has to be found again when they are renumbered.
fn keep_start(old: &Track, layout: &mut Layout) {
    if let Ok(new) = Track::new(layout.clone()) {
        layout.grid.start_at_point =
            tidy(new.point_at(new.locate(old.at(old.start).centre).distance)) % layout.points.len() as f32;
    }
}

/// Makes a waypoint the designer's own, and returns its index among the placed ones.
fn adopt(track: &Track, index: usize, layout: &mut Layout) -> usize {
    let waypoint = &track.waypoints[index];
    waypoint.placed.unwrap_or_else(|| {
        layout.waypoints.removed.push(Spot::at(waypoint.middle()));
        layout.waypoints.placed.push(PlacedWaypoint::between(waypoint.ends));
        layout.waypoints.placed.len() - 1
    })
}

impl Item {
    /// `track`'s layout with this thing moved by `offset`.
    pub fn moved(self, track: &Track, part: HeldPart, offset: Vec3) -> Layout {
        let mut layout = track.layout.clone();
        let to = self.tool.positions(track)[self.index] + offset;
        match self.tool {
            Tool::Road => layout.points[self.index].move_to(to),
            Tool::Props => layout.props[self.index].move_to(track.settle(to)),
            Tool::Hazards => layout.hazards[self.index].move_to(track.settle(to)),
            Tool::Start => return Tool::Start.add(track, to, None),
            Tool::Waypoints => {
                let ends = [0, 1].map(|end| {
                    track.waypoints[self.index].ends[end]
                        + if part == HeldPart::End(1 - end) { Vec3::ZERO } else { offset }
                });
                let placed = adopt(track, self.index, &mut layout);
                layout.waypoints.placed[placed] = PlacedWaypoint::between(ends);
            }
        }
        layout
    }

    /// `track`'s layout without this thing, if it can go.
    pub fn removed(self, track: &Track) -> Option<Layout> {
        let mut layout = track.layout.clone();
        match self.tool {
            Tool::Road if layout.points.len() > 3 => {
                layout.points.remove(self.index);
                keep_start(track, &mut layout);
            }
            Tool::Waypoints => {
                let placed = adopt(track, self.index, &mut layout);
                layout.waypoints.placed.remove(placed);
            }
            Tool::Props => _ = layout.props.remove(self.index),
            Tool::Hazards => _ = layout.hazards.remove(self.index),
            Tool::Road | Tool::Start => return None,
        }
        Some(layout)
    }
}
