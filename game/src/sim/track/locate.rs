//! Where something is along the road.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Station, Track};

/// A position in the road's own terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The last station passed.
    pub station: usize,
    /// Metres along the road from the first control point.
    pub distance: f32,
    /// Metres right of the centre line.
    pub lateral: f32,
    /// Metres above the road, not counting any jump.
    pub height: f32,
    /// Metres beyond the nearer wall's line; negative between the walls.
    pub outside: f32,
}

/// A walk gives up after this many stations, so that it cannot follow a position round to another part of the track.
const LONGEST_WALK: usize = 40;

impl Track {
    /// Finds a position by walking the chain from where it last was. This is what keeps a car on its own level at
    /// a bridge.
    pub(crate) fn follow(&self, from: &Place, position: Vec3) -> Place {
        let past = |station: &Station| (position - station.centre).xz().dot(station.heading);
        let mut index = from.station as isize;
        for _ in 0..LONGEST_WALK {
            if past(self.station(index)) < 0.0 {
                index -= 1;
            } else if past(self.station(index + 1)) >= 0.0 {
                index += 1;
            } else {
                break;
            }
        }
        let (behind, ahead) = (self.station(index), self.station(index + 1));
        let share = (past(behind) / (past(behind) - past(ahead)).max(1e-4)).clamp(0.0, 1.0);
        let station = index.rem_euclid(self.stations.len() as isize) as usize;
        let here = behind.blend(ahead, share);
        let offset = position - here.centre;
        let lateral = offset.xz().dot(here.right.xz()) / here.right.xz().length_squared();
        let unexplained = (offset - here.right * lateral).xz().length();
        Place {
            station,
            distance: (behind.distance + share * self.segment_length(station)) % self.length,
            lateral,
            height: offset.y - here.right.y * lateral,
            outside: (lateral.abs() - here.reach[usize::from(lateral > 0.0)]).max(if unexplained > 2.0 {
                unexplained
            } else {
                f32::MIN
            }),
        }
    }

    /// Finds a position with nothing to go on. Where the road crosses itself, its height picks the level.
    pub fn locate(&self, position: Vec3) -> Place {
        const SEARCH_M: f32 = 64.0;
        // Sideways distance counts only beyond the walls, so that height alone decides between two levels.
        let cost = |index: &usize| {
            let station = &self.stations[*index];
            let away = (position - station.centre).xz().length();
            (away - station.widest()).max(0.0) * 100.0 + away + (position.y - station.centre.y).abs() * 8.0
        };
        let cheaper = |a: &usize, b: &usize| cost(a).total_cmp(&cost(b));
        let is_close = |index: &usize| self.stations[*index].centre.xz().distance(position.xz()) < SEARCH_M;
        let nearby = self.map.near(position.xz(), SEARCH_M).filter(is_close).min_by(cheaper);
        let station = nearby.or_else(|| (0..self.stations.len()).min_by(cheaper)).unwrap_or_default();
        self.follow(&Place { station, ..Place::default() }, position)
    }

    /// Whether a place, which may have come from a file or a socket, can be looked up on this track.
    pub(crate) fn has_place(&self, place: &Place) -> bool {
        place.station < self.stations.len() && (0.0..=self.length).contains(&place.distance)
    }

    /// The place at a distance along the road and a lateral offset.
    pub(crate) fn place_at(&self, distance: f32, lateral: f32) -> Place {
        let here = self.at(distance);
        let outside = lateral.abs() - here.reach[usize::from(lateral > 0.0)];
        Place { station: self.segment_at(here.distance), distance: here.distance, lateral, height: here.lift, outside }
    }

    /// The point on the road, or else on the land, that is above or below `position`.
    pub(crate) fn settle(&self, position: Vec3) -> Vec3 {
        let place = self.locate(position);
        let height = match place.outside {
            ..=0.0 => self.at(place.distance).point(place.lateral).y,
            _ => self.terrain().height(position.xz()),
        };
        position.with_y(height)
    }
}
