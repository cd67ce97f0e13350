//! The lines across the road that guide the AI: proposed from the road, and overridden by the designer.

use glam::{FloatExt, Vec3};

use super::{SIDES, Track};

/// A proposed waypoint is at most this much turning from the last, so that each can see the next.
const TURN_BETWEEN_RAD: f32 = 0.4;
/// A placed waypoint, or a removal, takes away the proposed ones this near it along the road.
const REPLACES_WITHIN_M: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// The driver's left end, then the right.
    pub ends: [Vec3; 2],
    /// Metres along the road.
    pub(crate) distance: f32,
    /// The lateral offsets of the ends.
    pub(crate) laterals: [f32; 2],
    /// Its index among the layout's placed waypoints, if it is the designer's.
    pub placed: Option<usize>,
}

impl Waypoint {
    pub fn middle(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// The way that cars should pass through it.
    pub fn direction(&self) -> Vec3 {
        Vec3::Y.cross(self.ends[1] - self.ends[0]).normalize_or_zero()
    }
}

pub fn arrange(track: &Track) -> Vec<Waypoint> {
    let wishes = &track.layout.waypoints;
    let mut waypoints: Vec<_> =
        wishes.placed.iter().enumerate().map(|(index, line)| placed(track, index, line.ends())).collect();
    if wishes.propose {
        let removed = wishes.removed.iter().map(|spot| track.locate(spot.position()).distance);
        let taken: Vec<_> = waypoints.iter().map(|waypoint| waypoint.distance).chain(removed).collect();
        let is_free =
            |distance: &f32| taken.iter().all(|other| track.ahead(*distance, *other).abs() > REPLACES_WITHIN_M);
        waypoints.extend(track.built_sections().flat_map(|s| proposals(track, s)).filter(is_free).map(|distance| {
            let station = track.at(distance);
            let laterals = [0, 1].map(|side| SIDES[side] * station.half_width[side]);
            Waypoint {
                ends: laterals.map(|lateral| station.centre + station.right * lateral),
                distance,
                laterals,
                placed: None,
            }
        }));
    }
    waypoints.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    waypoints
}

fn placed(track: &Track, index: usize, ends: [Vec3; 2]) -> Waypoint {
    let middle = track.locate(ends[0].midpoint(ends[1]));
    let places = ends.map(|end| track.follow(&middle, end));
    Waypoint {
        ends: [0, 1].map(|side| ends[side] - Vec3::Y * places[side].height),
        distance: middle.distance,
        laterals: places.map(|place| place.lateral),
        placed: Some(index),
    }
}

/// Each section gets its own, so that an edit to one part of the road moves none elsewhere.
fn proposals(track: &Track, section: usize) -> impl Iterator<Item = f32> {
    let (from, to) = track.section_span(section);
    let sharpest = track.section_stations(section).map(|station| station.curvature.abs()).fold(0.0, f32::max);
    let spacing = track.layout.waypoints.spacing_m.min(TURN_BETWEEN_RAD / sharpest).max(2.0 * REPLACES_WITHIN_M);
    let count = ((to - from) / spacing).ceil().max(1.0) as usize;
    (0..count).map(move |index| from.lerp(to, index as f32 / count as f32))
}
