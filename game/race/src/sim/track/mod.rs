//! A track: a chain of sections, one from each control point to the next, sampled into stations, and all that is on it.

mod clearance;
mod coil;
mod corners;
mod definition;
mod error;
mod fixtures;
mod gates;
mod grid;
mod junctions;
mod land;
mod locate;
mod loose;
mod members;
mod mirror;
mod modelled;
mod models;
mod pieces;
mod placed;
mod problems;
mod relief;
mod reverse;
mod roadside;
mod routes;
mod scenery;
mod shape;
mod shaped;
mod spline;
mod station;
mod stunts;
mod terrain;
pub mod theme;
mod tunnels;
mod way;
mod waypoints;
mod wild;
mod zones;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use clearance::StationMap;
pub use corners::Corner;
pub use definition::*;
pub use error::TrackError;
pub use fixtures::{Barrier, Mover, Strip};
pub use gates::{GATE_HEIGHT_M, HeldGates, RaceClock};
pub use gates::{Gate, Schedule};
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
pub(crate) use grid::STAGE_END_ROOM_M;
pub use land::{Brush, Land, Pool, Stroke};
pub use locate::{OnRoute, Place};
pub use loose::{Look, Loose, PANEL_SIZE_M};
pub use members::{NamedMember, OwnSetting};
pub use models::{
    Lap, MOST_TRIANGLES, MaterialUse, ModelRoad, ModelShape, ModelZone, NoLap, RoadModel, Role, ShapePart, Shapes,
};
pub use pieces::Piece;
pub use placed::Standing;
pub use placed::{Clearing, Collides, Placed, Solidity};
pub use problems::TrackProblem;
pub use reverse::REVERSED;
pub use roadside::{Edge, Overhead};
pub use routes::BuiltRoute;
pub use scenery::SceneryKind;
pub use scenery::{TOWERS, tower_size};
pub use shape::Section;
pub use shape::Solid;
pub use spline::{RAMP_LENGTH_M, curvature};
pub use station::{Station, Twist};
pub use stunts::{Curve, Side, Stunt, TwistedSection, Viewpoint, pressure};
pub use terrain::{TERRAIN_CELL_M, TILE_CELLS};
pub use terrain::{Terrain, Tile};
pub use tunnels::{SHELL_M, TUNNEL_HEIGHT_M};
pub use way::Way;
pub use waypoints::Waypoint;
pub use zones::Zone;

use self::theme::{ThemeSpec, WeatherKind};
use crate::sim::surfaces::{KERB, Surface, TARMAC};
use crate::sim::walls::{NO_WALL, SOLID, Wall};

pub const WALL_THICKNESS_M: f32 = 0.6;
pub const KERB_WIDTH_M: f32 = 1.1;
/// The least height from a road to one that passes over it.
pub const HEADROOM_M: f32 = 5.5;
/// An open road stays within this distance of the origin, where 32-bit positions are still fine, and above 0 m.
pub const OPEN_RANGE_M: f32 = 1500.0;
const MIN_LENGTH_M: f32 = 100.0;
/// Neighbouring points must be at least this far apart.
pub const SAME_PLACE_M: f32 = 0.5;
/// Bends tighter than this get kerbs.
const KERB_RADIUS_M: f32 = 130.0;

/// Multiplies a width, indexed left then right, into a lateral offset.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// Routes that leave within this distance are choices at one fork.
pub(crate) const SAME_FORK_M: f32 = 40.0;
/// A stage leaves this much road behind its start line, for the grid.
const STAGE_GRID_M: f32 = 120.0;

/// A ramp, and any pit after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// The distance along the road at which cars take off.
    pub lip: f32,
    pub gap: f32,
    pub height: f32,
    /// Rise for each level metre at the lip.
    pub slope: f32,
}

/// A layout worked out into geometry.
pub struct Track {
    pub layout: Layout,
    /// Its theme file's contents, or else the built-in theme that the layout names.
    theme: Arc<ThemeSpec>,
    /// Those of the models that cars meet.
    shapes: Shapes,
    model_road: OnceLock<Option<Arc<ModelRoad>>>,
    pub stations: Vec<Station>,
    /// The stations that each section starts with. Section `i` runs from control point `i` to the next.
    pub sections: Vec<Range<usize>>,
    pub length: f32,
    /// The distance along the road of the start line.
    pub start: f32,
    /// From the start line to the finish: all of a circuit, and less of a stage.
    pub lap_length: f32,
    /// Those of the layout's routes that leave the road and rejoin it.
    pub routes: Vec<BuiltRoute>,
    /// Why the others do not.
    route_faults: Vec<TrackProblem>,
    /// Where each of the layout's strips, gates and movers is.
    pub strips: Vec<Place>,
    pub gates: Vec<Place>,
    pub movers: Vec<Place>,
    /// The furthest that any wall is from its centre line.
    widest: f32,
    /// In the order of the road.
    pub waypoints: Vec<Waypoint>,
    pub jumps: Vec<Jump>,
    /// Where each of the layout's hazards is.
    pub hazards: Vec<Place>,
    /// The road has two ends: the section from its last point back to its first is not built.
    pub is_open: bool,
    map: StationMap,
    terrain: OnceLock<Terrain>,
    pieces: OnceLock<Vec<Piece>>,
    placed: OnceLock<placed::PlacedScenery>,
    loose: OnceLock<loose::LooseThings>,
    reversed: OnceLock<Result<Arc<Track>, TrackError>>,
    mirrored: OnceLock<Result<Arc<Track>, TrackError>>,
    fingerprint: OnceLock<u64>,
    twisted: OnceLock<Vec<TwistedSection>>,
}

/// All the rest follows from the layout, the theme and the shapes.
impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.is_open == other.is_open
                && self.layout == other.layout
                && self.theme == other.theme
                && self.shapes == other.shapes)
    }
}

impl Track {
    /// Fails, with the cause, only if there is no road to speak of. See [`Track::problems`] for lesser faults.
    pub fn new(layout: Layout) -> Result<Self, TrackError> {
        let is_open = layout.stage;
        Self::build(layout, is_open)
    }

    /// The same track in the theme that its `theme_file` names. Call it before anything else is asked of the track.
    pub fn themed(mut self, theme: Option<Arc<ThemeSpec>>) -> Self {
        self.theme = theme.unwrap_or_else(|| self.layout.theme.built_in());
        self
    }

    /// Another layout, which keeps this track's theme if it names the same one.
    pub fn with_layout(&self, layout: Layout) -> Result<Self, TrackError> {
        let is_same = !layout.theme_file.is_empty() && layout.theme_file == self.layout.theme_file;
        Ok(Self::new(layout)?.themed(is_same.then(|| Arc::clone(&self.theme))).with_shapes(self.shapes.clone()))
    }

    pub fn theme(&self) -> &Arc<ThemeSpec> {
        &self.theme
    }

    pub fn hour(&self) -> f32 {
        if self.layout.conditions.has_hour { self.layout.conditions.hour } else { self.theme.sky.hour }
    }

    pub fn weather(&self) -> WeatherKind {
        match self.layout.conditions.weather {
            WeatherKind::Theme => self.theme.weather.kind,
            own => own,
        }
    }

    /// The same as [`Track::new`] gives, but sooner if the layout is much like this track's.
    pub fn edited(&self, layout: Layout) -> Result<Self, TrackError> {
        let track = Self::new(layout)?;
        if let Some(earlier) = self.terrain.get() {
            track.terrain.get_or_init(|| Terrain::new(&track, &earlier.relief));
        }
        Ok(track)
    }

    /// A stretch of road from the layout's first point to its last.
    pub fn open(layout: Layout) -> Result<Self, TrackError> {
        Self::build(layout, true)
    }

    /// Says why a layout has no road to speak of.
    pub fn check(layout: &Layout) -> Result<(), TrackError> {
        let points = &layout.points;
        let chords = points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(a, b)| a.position().xz().distance(b.position().xz()));
        let rough_length: f32 = chords.clone().sum();
        // Rounded away from the limit, so that the two figures in a message differ.
        if points.len() < 3 {
            return Err(TrackError::TooFewPoints(points.len()));
        } else if rough_length < MIN_LENGTH_M {
            let length = (rough_length * 10.0).floor() / 10.0;
            return Err(TrackError::TooShort(length));
        } else if rough_length > MAX_LENGTH_M || rough_length.is_nan() {
            let length = rough_length.ceil();
            return Err(TrackError::TooLong(length));
        } else if let Some(index) = chords.into_iter().position(|chord| chord < SAME_PLACE_M) {
            return Err(TrackError::SamePlace(index, (index + 1) % points.len()));
        }

        Ok(())
    }

    fn build(layout: Layout, is_open: bool) -> Result<Self, TrackError> {
        Self::check(&layout)?;
        let points = &layout.points;
        let (mut stations, mut sections) = (Vec::new(), Vec::new());
        for section in 0..points.len() {
            let first = stations.len();
            let is_built = !is_open || section + 1 < points.len();
            stations.extend(spline::sample(points, section, is_open).take(if is_built { usize::MAX } else { 1 }));
            sections.push(first..stations.len());
        }
        let length = measure(&mut stations, points);
        let map = StationMap::new(&stations);
        clearance::fit(&mut stations, &map, length)?;
        let mut track = Self::bare(layout, stations, sections, length, map);
        track.is_open = is_open;
        track.place_lines();
        track.jumps = track.find_jumps();
        track.bridge_water();
        routes::build(&mut track);
        track.widest = track.all_stations().map(Station::widest).fold(0.0, f32::max);
        waypoints::arrange(&mut track);
        track.hazards = track.layout.hazards.iter().map(|hazard| track.locate(hazard.position())).collect();
        track.strips = track.layout.strips.iter().map(|strip| track.locate(strip.position())).collect();
        track.gates = track.layout.gates.iter().map(|gate| track.locate(gate.position())).collect();
        track.movers = track.layout.movers.iter().map(|mover| track.locate(mover.position())).collect();
        Ok(track)
    }

    /// A closed road with nothing on it.
    fn bare(layout: Layout, stations: Vec<Station>, sections: Vec<Range<usize>>, length: f32, map: StationMap) -> Self {
        Self {
            theme: layout.theme.built_in(),
            shapes: Shapes::new(),
            model_road: OnceLock::new(),
            layout,
            stations,
            sections,
            length,
            start: 0.0,
            lap_length: length,
            routes: Vec::new(),
            route_faults: Vec::new(),
            strips: Vec::new(),
            gates: Vec::new(),
            movers: Vec::new(),
            widest: 0.0,
            waypoints: Vec::new(),
            jumps: Vec::new(),
            hazards: Vec::new(),
            is_open: false,
            map,
            terrain: OnceLock::new(),
            pieces: OnceLock::new(),
            placed: OnceLock::new(),
            loose: OnceLock::new(),
            reversed: OnceLock::new(),
            mirrored: OnceLock::new(),
            fingerprint: OnceLock::new(),
            twisted: OnceLock::new(),
        }
    }

    /// Sets the start line, and a stage's finish.
    fn place_lines(&mut self) {
        self.start = self.distance_of_point(self.layout.grid.start_at_point);
        if self.is_stage() {
            let road = self.built_length();
            let finish = road - self.layout.grid.run_out_m.min(road / 3.0);
            self.start = self.start.max(STAGE_GRID_M.min(road / 3.0)).min(finish - road / 6.0);
            self.lap_length = finish - self.start;
        }
    }

    /// From the start line to the finish.
    pub fn lap_length(&self) -> f32 {
        self.lap_length
    }

    /// The distances along the road of the start line, and of a stage's finish.
    pub fn lines(&self) -> impl Iterator<Item = f32> {
        [self.start].into_iter().chain(self.is_stage().then_some(self.start + self.lap_length))
    }

    pub fn is_stage(&self) -> bool {
        self.layout.stage
    }

    /// Whether it is a piece of a road that is made as it is driven.
    pub fn is_endless(&self) -> bool {
        self.is_open && !self.is_stage()
    }

    /// The laps of a race that was meant to have `wanted`.
    pub fn laps(&self, wanted: u32) -> u32 {
        if self.is_stage() { 1 } else { wanted }
    }

    fn find_jumps(&self) -> Vec<Jump> {
        (0..self.sections.len()).filter_map(|section| self.jump_in(section)).collect()
    }

    fn jump_in(&self, section: usize) -> Option<Jump> {
        let stations = &self.stations[self.sections[section].clone()];
        let top = stations.iter().rposition(|station| station.lift > 0.0)?;
        let (before, lip) = (&stations[top.checked_sub(1)?], &stations[top]);
        let pit_end = stations.iter().rfind(|station| station.lift < 0.0);
        Some(Jump {
            lip: lip.distance,
            gap: pit_end.map_or(0.0, |last| last.distance - lip.distance + 2.0),
            height: lip.lift,
            slope: (lip.lift - before.lift) / (lip.distance - before.distance),
        })
    }

    /// The same for two tracks if a race's state on one makes sense on the other: the centre line, the start and
    /// the number of props are the same, and so are its routes and the number of gates.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            // Adding zero turns -0 into 0, as a file does.
            let centres: Vec<_> = self.all_stations().map(|station| station.centre + Vec3::ZERO).collect();
            super::digest_of(&(centres, self.start, self.loose().len(), self.gates.len(), self.is_open))
        })
    }

    /// The sections that have road in them.
    pub fn built_sections(&self) -> Range<usize> {
        0..self.sections.len() - usize::from(self.is_open)
    }

    /// The length of the sections that have road in them.
    pub fn built_length(&self) -> f32 {
        self.section_span(self.built_sections().end - 1).1
    }

    /// The lowest and highest corners of the map that the road is in. An endless road may come to be anywhere in its range.
    pub fn extent(&self) -> (Vec2, Vec2) {
        let start = if self.is_endless() {
            (Vec2::splat(-OPEN_RANGE_M), Vec2::splat(OPEN_RANGE_M))
        } else {
            (Vec2::MAX, Vec2::MIN)
        };
        self.all_stations()
            .fold(start, |(low, high), station| (low.min(station.centre.xz()), high.max(station.centre.xz())))
    }

    /// A station by an index that may run past either end of the loop.
    pub fn station(&self, index: isize) -> &Station {
        &self.stations[crate::sim::ring::wrapped(index, self.stations.len())]
    }

    /// A section's stations, and the first of the next, which it joins.
    pub fn section_stations(&self, section: usize) -> impl Iterator<Item = &Station> + Clone {
        let range = &self.sections[section];
        (range.start..=range.end).map(|index| self.station(index as isize))
    }

    /// The distances along the road at which a section starts and ends.
    pub fn section_span(&self, section: usize) -> (f32, f32) {
        let range = &self.sections[section];
        (self.stations[range.start].distance, self.stations.get(range.end).map_or(self.length, |next| next.distance))
    }

    /// The distance along the road of a control point, or of a place between two.
    pub fn distance_of_point(&self, point: f32) -> f32 {
        let (from, to) = self.section_span(point as usize % self.sections.len());
        from.lerp(to, point.fract())
    }

    /// The inverse of [`Track::distance_of_point`].
    pub fn point_at(&self, distance: f32) -> f32 {
        let section = self.at(distance).section;
        let (from, to) = self.section_span(section);
        section as f32 + (distance.rem_euclid(self.length) - from) / (to - from)
    }

    fn segment_at(&self, distance: f32) -> usize {
        self.stations.partition_point(|station| station.distance <= distance).max(1) - 1
    }

    fn segment_length(&self, index: usize) -> f32 {
        self.stations.get(index + 1).map_or(self.length, |next| next.distance) - self.stations[index].distance
    }

    /// The cross-section at any distance along the road.
    pub fn at(&self, distance: f32) -> Station {
        let distance = distance.rem_euclid(self.length);
        let index = self.segment_at(distance);
        let share = (distance - self.stations[index].distance) / self.segment_length(index).max(1e-4);
        Station { distance, ..self.stations[index].blend(self.station(index as isize + 1), share) }
    }

    /// How far `to` is ahead of `from` by the shorter way round; negative if it is behind.
    pub fn ahead(&self, from: f32, to: f32) -> f32 {
        let apart = to - from;
        apart - self.length * (apart / self.length).round()
    }

    /// What lines one side of a section.
    pub fn wall(&self, section: usize, side: usize) -> Wall {
        let point = &self.layout.points[section % self.sections.len()];
        match [point.left_wall, point.right_wall][side] {
            NO_WALL if point.cover != Cover::Open => SOLID,
            wall => wall,
        }
    }

    /// The surface under a wheel that touches the ground with a tag at `contact`, near a car's `place`.
    pub fn surface(&self, place: &Place, contact: Vec3, tag: Option<u32>) -> Surface {
        match tag {
            Some(Solid::LAND) => return self.land_surface(contact),
            Some(Solid::PIECE) => return TARMAC,
            _ => {}
        }
        let covers = |(hazard, at): &(&Hazard, &Place)| {
            hazard.position().xz().distance_squared(contact.xz()) < hazard.radius_m.powi(2)
                && self.ahead(place.distance, at.distance).abs() < 2.0 * hazard.radius_m + 10.0
        };
        if let Some((hazard, _)) = self.layout.hazards.iter().zip(&self.hazards).find(covers) {
            return hazard.kind;
        }
        if let Some(surface) = self.model_road().and_then(|road| road.surface(tag?)) {
            return surface;
        }
        // At a junction, one road may lie over the other's run-off.
        let place = if self.is_at_junction(place, 0.0) { self.follow(place, contact) } else { *place };
        let (road, place) = self.road_of(&place);
        let station = &road.stations[place.station];
        let lateral = (contact - station.centre).dot(station.right);
        let point = &road.layout.points[station.section];
        match lateral.abs() - station.half_width[usize::from(lateral > 0.0)] {
            ..0.0 => point.surface,
            ..KERB_WIDTH_M if station.has_kerbs => KERB,
            _ => point.run_off,
        }
    }

    /// The land around the road, worked out when first needed.
    pub fn terrain(&self) -> &Terrain {
        self.terrain.get_or_init(|| Terrain::new(self, &relief::Relief::default()))
    }

    /// The stations within about `radius` of a map position, and some beyond it.
    pub fn stations_near(&self, position: Vec2, radius: f32) -> impl Iterator<Item = &Station> {
        self.map.near(position, radius).map(|index| &self.stations[index])
    }

    /// The same, with those of the routes.
    pub fn all_stations_near(&self, position: Vec2, radius: f32) -> impl Iterator<Item = &Station> {
        let of_routes = self.routes.iter().flat_map(move |route| route.road.stations_near(position, radius));
        self.stations_near(position, radius).chain(of_routes)
    }

    /// The main road's stations, and then each route's.
    pub fn all_stations(&self) -> impl Iterator<Item = &Station> {
        self.stations.iter().chain(self.routes.iter().flat_map(BuiltRoute::stations))
    }
}

/// Fills in what each station needs its neighbours for, and returns the length of the loop.
fn measure(stations: &mut [Station], points: &[Point]) -> f32 {
    let count = stations.len();
    let mut length = 0.0;
    for index in 0..count {
        let [before, here, after] = [count - 2, 0, 2].map(|offset| stations[(index + offset) % count].centre);
        let step = stations[index].centre.distance(stations[(index + 1) % count].centre);
        let station = &mut stations[index];
        station.distance = length as f32;
        station.curvature = match station.twist {
            Some(_) => curvature(station.flat(before - here), Vec2::ZERO, station.flat(after - here)),
            None => curvature(before.xz(), here.xz(), after.xz()),
        };
        let point = &points[station.section];
        let is_bend = station.curvature.abs() * KERB_RADIUS_M > 1.0 || station.twist.is_some();
        station.has_kerbs = point.kerbs && point.surface == TARMAC && is_bend;
        length += f64::from(step);
    }
    length as f32
}
