//! Dresses a bare track with what suits its theme: crowds and lights at the start, boards at the corners, and landmarks.

use glam::{Vec3, Vec3Swizzles};
use hairpin_race::sim::track::SceneryKind::{self, *};
use hairpin_race::sim::track::theme::{Skyline, ThemeSpec, WeatherKind};
use hairpin_race::sim::track::{Clearing, Cover, Edge, Layout, Overhead, Placed, Solidity, Track};

/// A thing keeps this far from the edge of any road.
const ROAD_GAP_M: f32 = 3.0;
const LANDMARK_EVERY_M: f32 = 260.0;
const SMALL_THINGS_EVERY_M: f32 = 45.0;
/// Anything wider than this gets a clearing in the theme's own scenery.
const CLEARED_FROM_M: f32 = 6.0;

/// What belongs in a theme: its landmarks, its small things, and what hangs over its road.
struct Wardrobe {
    landmarks: &'static [SceneryKind],
    small: &'static [SceneryKind],
    overhead: Overhead,
}

fn wardrobe(theme: &ThemeSpec) -> Wardrobe {
    let (landmarks, small, overhead): (&[_], &[_], _) = match theme.ground.skyline {
        _ if theme.weather.kind == WeatherKind::Snow => {
            (&[Chalet, Snowman, Mast, Chalet], &[Flag, Lamp], Overhead::Bunting)
        }
        Skyline::Peaks => (&[Chalet, Crag, Turbine, Shrine], &[Sheep, Fence, Flag], Overhead::Bunting),
        Skyline::Towers => (&[Mast, Crane, BigWheel, Silo], &[Lamp, Container, Truck], Overhead::Lanterns),
        Skyline::Mesas => (&[Crag, Ribs, Silo, Digger], &[Barrel, Cactus, Truck], Overhead::Pipes),
        _ if theme.ground.has_sea => {
            (&[Lighthouse, BigWheel, Windmill, House], &[Parasol, Lamp, Flag], Overhead::Bunting)
        }
        Skyline::Hills | Skyline::None => (&[Barn, Windmill, Silo, Turbine], &[Bale, Sheep, Truck], Overhead::Bunting),
    };
    Wardrobe { landmarks, small, overhead }
}

struct Dresser<'a> {
    track: &'a Track,
    layout: Layout,
}

impl Dresser<'_> {
    fn is_free(&self, at: Vec3, radius: f32) -> bool {
        let is_off_road = self.track.all_stations().all(|station| {
            station.centre.xz().distance(at.xz()) > station.reach[0].max(station.reach[1]) + ROAD_GAP_M + radius
        });
        let is_apart = self
            .layout
            .scenery
            .iter()
            .all(|other| other.position().xz().distance(at.xz()) > radius + other.kind.radius(0) * other.scale);
        let terrain = self.track.terrain();
        is_off_road && is_apart && terrain.height(at.xz()) > terrain.base + 0.5
    }

    /// Stands a thing beside the road and facing it, on the first side that has room for it.
    fn stand(&mut self, kind: SceneryKind, distance: f32, side: usize, back_m: f32) {
        let (station, radius) = (self.track.at(distance), kind.radius(0));
        for side in [side % 2, 1 - side % 2] {
            let out = station.reach[0].max(station.reach[1]) + ROAD_GAP_M + 0.5 + radius + back_m;
            let at = (station.centre + station.outward(side) * out).round();
            if station.twist.is_some() || station.is_bridge || station.cover != Cover::Open || !self.is_free(at, radius)
            {
                continue;
            }
            let facing = -station.outward(side);
            let heading_deg = facing.x.atan2(facing.z).to_degrees().round();
            let (x_m, y_m, z_m) = (at.x, at.y, at.z);
            self.layout.scenery.push(Placed {
                kind,
                x_m,
                y_m,
                z_m,
                heading_deg,
                solidity: Solidity::Show,
                ..Placed::default()
            });
            if radius > CLEARED_FROM_M {
                self.layout.clearings.push(Clearing { x_m, y_m, z_m, radius_m: (radius + 4.0).round() });
            }
            return;
        }
    }

    fn fly(&mut self, kind: SceneryKind, distance: f32, lift_m: f32) {
        let station = self.track.at(distance);
        let at = (station.centre + station.right * 50.0).round();
        self.layout.scenery.push(Placed {
            kind,
            x_m: at.x,
            y_m: at.y,
            z_m: at.z,
            lift_m,
            solidity: Solidity::Show,
            ..Placed::default()
        });
    }

    /// Changes the point whose section has a distance along the road.
    fn at_point(&mut self, distance: f32, change: impl FnOnce(&mut hairpin_race::sim::track::Point)) {
        let station = self.track.at(distance);
        if let Some(point) = self
            .layout
            .points
            .get_mut(station.section)
            .filter(|_| station.twist.is_none() && station.cover == Cover::Open)
        {
            change(point);
        }
    }
}

/// The track's layout with more scenery. None of that is solid, and whatever stood there already is left alone.
pub fn dressed(track: &Track) -> Layout {
    let Wardrobe { landmarks, small, overhead } = wardrobe(track.theme());
    let mut dresser = Dresser { track, layout: track.layout.clone() };
    let (length, spread) = (track.lap_length, (track.lap_length / 6000.0).max(1.0));
    let along = |metres: f32| track.start + metres.rem_euclid(length);
    for (index, metres) in [-70.0, -35.0, 0.0, 35.0].into_iter().enumerate() {
        dresser.stand(Stand, along(metres), index, 0.0);
        dresser.stand(Floodlight, along(metres + 17.0), index + 1, 0.0);
    }
    for (index, corner) in track.corners().iter().enumerate() {
        let apex = along(corner.from_m.midpoint(corner.exit_m));
        let outside = usize::from(track.at(apex).curvature < 0.0);
        dresser.stand(Billboard, apex, outside, 0.0);
        dresser.stand(if index % 3 == 1 { Stand } else { Crowd }, along(corner.exit_m), outside, 0.0);
        dresser.at_point(apex, |point| {
            let edge = if outside == 0 { &mut point.left_edge } else { &mut point.right_edge };
            if *edge == Edge::Theme {
                *edge = Edge::Hoarding;
            }
        });
    }
    let spaced = |every_m: f32| {
        (0..(length / every_m / spread) as usize)
            .map(move |index| (index, along((index as f32 + 0.5) * every_m * spread)))
    };
    for (index, distance) in spaced(LANDMARK_EVERY_M) {
        dresser.stand(landmarks[index % landmarks.len()], distance, index, 8.0);
        if index % 3 == 1 {
            dresser.at_point(distance, |point| {
                point.overhead = if point.overhead == Overhead::None { overhead } else { point.overhead }
            });
        }
    }
    for (index, distance) in spaced(SMALL_THINGS_EVERY_M) {
        dresser.stand(small[index / 3 % small.len()], distance, index / 2, 0.5);
    }
    if !track.layout.scenery.iter().any(|thing| thing.kind == Balloon) {
        dresser.fly(Balloon, along(0.3 * length), 45.0);
        dresser.fly(Birds, along(0.7 * length), 25.0);
    }
    dresser.layout
}
