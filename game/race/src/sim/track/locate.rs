//! Where something is along the road.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Cover, Station, Track, Way};

/// A position in the road's own terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The last station of the main road passed.
    pub station: usize,
    /// Metres along the main road from the first control point. A route counts as the stretch that it replaces.
    pub distance: f32,
    /// Metres right of the centre line.
    pub lateral: f32,
    /// Metres above the road, not counting any jump.
    pub height: f32,
    /// Metres beyond the nearer wall's line; negative between the walls.
    pub outside: f32,
    /// Set if it is on a route. The offsets above are then from that route.
    pub route: Option<OnRoute>,
}

/// How far along a route a place is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnRoute {
    pub index: usize,
    pub station: usize,
    pub distance: f32,
}

impl Place {
    pub fn route_index(&self) -> Option<usize> {
        self.route.map(|on| on.index)
    }
}

/// At a junction a position changes road once it is this much further onto the other, so that it does not dither.
const CHANGE_ROAD_M: f32 = 0.3;
/// On open ground, the nearest road is looked for this many stations each way.
const OPEN_GROUND_STATIONS: usize = 250;
/// There is no open ground this near the start line, so that no lap can be made on it.
const LINE_MARGIN_M: f32 = 30.0;
const SEARCH_M: f32 = 64.0;

/// A walk gives up after this many stations, so that it cannot follow a position round to another part of the track.
const LONGEST_WALK: usize = 40;

impl Track {
    /// Finds a position by walking the chain from where it last was. This is what keeps a car on its own level at
    /// a bridge.
    pub fn follow(&self, from: &Place, position: Vec3) -> Place {
        let here = match from.route {
            Some(on) => self.walk_way(self.way(Some(on.index)), on.station, position),
            None => self.walk(from.station, position),
        };
        if self.is_at_junction(&here, 0.0) {
            self.choose_road(here, position)
        } else if here.outside > 0.0 && self.is_open_ground(&here) {
            self.cross_open_ground(&here, position)
        } else {
            here
        }
    }

    fn walk_way(&self, way: Way, station: usize, position: Vec3) -> Place {
        let place = way.on_track(&way.road.walk(station, position));
        // Beyond its route, a way has only a copy of the main road.
        if way.route.is_some() && place.route.is_none() { self.walk(place.station, position) } else { place }
    }

    /// Of the roads at a junction, the one that a position is most on.
    fn choose_road(&self, here: Place, position: Vec3) -> Place {
        let off_road = |place: &Place| {
            self.last_station(place).off_road(place.lateral).max(0.0) + 100.0 * place.outside.clamp(0.0, 1.0)
        };
        let mut best = (off_road(&here) - CHANGE_ROAD_M, here);
        if best.0 <= 0.0 {
            return here;
        }
        for way in self.ways().filter(|way| way.route != here.route_index()) {
            if way.route.is_some_and(|route| !self.is_in_mouth(route, &here, 0.0)) {
                continue;
            }
            let other = self.walk_way(way, way.road.segment_at(way.distance(here.distance)), position);
            let is_beside = (other.height - here.height).abs() < 2.0 && self.is_at_junction(&other, 0.0);
            if is_beside && off_road(&other) < best.0 {
                best = (off_road(&other), other);
            }
        }
        best.1
    }

    /// Whether cars may leave the road at a place.
    pub fn is_open_ground(&self, place: &Place) -> bool {
        place.route.is_none() && self.allows_leaving(&self.stations[place.station])
    }

    fn allows_leaving(&self, station: &Station) -> bool {
        let is_at_line = |line: f32| self.ahead(line, station.distance).abs() < LINE_MARGIN_M;
        self.layout.points[station.section].open_ground
            && self.built_sections().contains(&station.section)
            && !is_at_line(self.start)
            && !is_at_line(self.start + self.lap_length)
    }

    /// The nearest place on the stretch of open ground that `here` is in.
    fn cross_open_ground(&self, here: &Place, position: Vec3) -> Place {
        let reach = OPEN_GROUND_STATIONS.min(self.stations.len() / 3) as isize;
        let stretch = [-1, 1].into_iter().flat_map(|direction| {
            let indices = (0..reach).map(move |step| here.station as isize + direction * step);
            indices.take_while(|index| self.allows_leaving(self.station(*index)))
        });
        let away = |index: &isize| self.station(*index).centre.distance_squared(position);
        let nearest = stretch.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(here.station as isize);
        self.walk(nearest.rem_euclid(self.stations.len() as isize) as usize, position)
    }

    /// Walks this road alone, from a station.
    pub(super) fn walk(&self, from: usize, position: Vec3) -> Place {
        let past = |station: &Station| station.flat(position - station.centre).dot(station.heading);
        let mut index = from as isize;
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
        let station = crate::sim::ring::wrapped(index, self.stations.len());
        let here = behind.blend(ahead, share);
        let (offset, right) = (here.upright(position - here.centre), here.upright(here.right));
        let lateral = offset.xz().dot(right.xz()) / right.xz().length_squared();
        let unexplained = (offset - right * lateral).xz().length();
        Place {
            station,
            distance: (behind.distance + share * self.segment_length(station)) % self.length,
            lateral,
            height: offset.y - right.y * lateral,
            outside: (lateral.abs() - here.reach[usize::from(lateral > 0.0)]).max(if unexplained > 2.0 {
                unexplained
            } else {
                f32::MIN
            }),
            route: None,
        }
    }

    /// Finds a position with nothing to go on. Where the road crosses itself, its height picks the level.
    pub fn locate(&self, position: Vec3) -> Place {
        // Sideways distance counts only beyond the walls, so that height alone decides between two levels.
        let cost = |(way, index): &(Way, usize)| {
            let station = &way.road.stations[*index];
            let offset = station.upright(position - station.centre);
            let away = offset.xz().length();
            (away - station.widest()).max(0.0) * 100.0 + away + offset.y.abs() * 8.0
        };
        let cheaper = |a: &(Way, usize), b: &(Way, usize)| cost(a).total_cmp(&cost(b));
        let is_close =
            |(way, index): &(Way, usize)| way.road.stations[*index].centre.xz().distance(position.xz()) < SEARCH_M;
        let near =
            self.ways().flat_map(|way| way.road.map.near(position.xz(), SEARCH_M).map(move |index| (way, index)));
        let main = self.way(None);
        let costed = |index| (cost(&(main, index)), (main, index));
        let anywhere =
            || (0..self.stations.len()).map(costed).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found);
        let (way, station) = near.filter(is_close).min_by(cheaper).or_else(anywhere).unwrap_or((main, 0));
        let place = self.walk_way(way, station, position);
        if place.route.is_none() || !self.is_at_junction(&place, 0.0) {
            return place;
        }
        // What is on both roads is on the main one.
        self.choose_road(self.walk(place.station, position), position)
    }

    /// Finds a position that is known to count as about `distance` along the main road.
    pub(crate) fn locate_at(&self, distance: f32, position: Vec3) -> Place {
        let places = self.ways().map(|way| {
            self.walk_way(way, way.road.segment_at(way.distance(distance.rem_euclid(self.length))), position)
        });
        let misfit = |place: &Place| place.outside.max(0.0) + place.height.abs();
        places.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or_default()
    }

    /// Whether a place, which may have come from a file or a socket, can be looked up on this track.
    pub fn has_place(&self, place: &Place) -> bool {
        let has_route = |on: OnRoute| {
            self.routes.get(on.index).is_some_and(|route| on.station < route.end && on.distance.is_finite())
        };
        place.station < self.stations.len()
            && (0.0..=self.length).contains(&place.distance)
            && place.route.is_none_or(has_route)
    }

    /// The place at a distance along the road and a lateral offset.
    pub(crate) fn place_at(&self, distance: f32, lateral: f32) -> Place {
        let here = self.at(distance);
        let outside = lateral.abs() - here.reach[usize::from(lateral > 0.0)];
        Place {
            station: self.segment_at(here.distance),
            distance: here.distance,
            lateral,
            height: here.lift,
            outside,
            route: None,
        }
    }

    /// The point on the road, or else on the land, that is above or below `position`.
    pub fn settle(&self, position: Vec3) -> Vec3 {
        let on_model = |heights| self.model_road()?.floor.top(position.xz(), heights);
        if let Some((height, _)) = on_model(f32::MIN..position.y + 2.0).or_else(|| on_model(f32::MIN..f32::MAX)) {
            return position.with_y(height);
        }
        let land = || self.terrain().height(position.xz());
        let is_beside = |station: &Station| station.centre.xz().distance(position.xz()) < station.widest() + 2.0;
        if !self.all_stations_near(position.xz(), self.widest + 2.0).any(is_beside) {
            return position.with_y(land());
        }
        let place = self.locate(position);
        let station = self.station_of(&place);
        if station.twist.is_some() && place.outside <= 0.0 && place.height.abs() < 2.0 {
            return station.point(place.lateral);
        }
        let road = if station.twist.is_some() { land() } else { station.point(place.lateral).y };
        let is_over_tunnel = station.cover == Cover::Tunnel && (position.y - land()).abs() < (position.y - road).abs();
        position.with_y(if place.outside > 0.0 || is_over_tunnel { land() } else { road })
    }
}
