//! Lays a route between two places of the main road.

use std::f32::consts::PI;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use hairpin_race::sim::track::{Cover, Layout, Point, Route, Track};
use hairpin_race::sim::walls::SOLID;

const POINT_EVERY_M: f32 = 45.0;
const HALF_WIDTH_M: f32 = 5.0;
/// How far a route keeps the main road's headings, as shares of its chord, and how far its middle is pushed aside.
const PULLS: [f32; 2] = [0.9, 0.45];
const BULGES_M: [f32; 7] = [0.0, 25.0, -25.0, 45.0, -45.0, 75.0, -75.0];

fn curve(track: &Track, [from, to]: [f32; 2], pull: f32, bulge_m: f32) -> Vec<Point> {
    let (fork, merge) = (track.at(from), track.at(to));
    let chord = (merge.centre - fork.centre).xz();
    let on_map = |t: f32| -> Vec2 {
        let leaving = fork.heading * t * (1.0 - t).powi(2) - merge.heading * t * t * (1.0 - t);
        let aside = chord.normalize_or_zero().perp() * bulge_m * (PI * t).sin().powi(2);
        fork.centre.xz() + chord * t * t * (3.0 - 2.0 * t) + leaving * pull * chord.length() + aside
    };
    let count = ((chord.length() / POINT_EVERY_M).round() as usize).clamp(4, 40);
    let model = &track.layout.points[fork.section];
    let point = |index: usize| {
        let t = index as f32 / count as f32;
        let map = on_map(t);
        Point {
            left_m: HALF_WIDTH_M,
            right_m: HALF_WIDTH_M,
            left_run_off_m: 1.0,
            right_run_off_m: 1.0,
            surface: model.surface,
            run_off: model.run_off,
            left_wall: SOLID,
            right_wall: SOLID,
            ..Point::at(Vec3::new(map.x, fork.centre.y.lerp(merge.centre.y, t), map.y))
        }
    };
    (0..=count).map(point).collect()
}

/// The roads of `track` with one more route, between two distances along it, in each shape that is worth trying.
pub fn with_route(track: &Track, name: &str, ends: [f32; 2]) -> impl Iterator<Item = Track> {
    let shapes = BULGES_M.into_iter().flat_map(|bulge| PULLS.map(|pull| (pull, bulge)));
    shapes.filter_map(move |(pull, bulge)| {
        let mut layout = roads_of(&track.layout);
        layout.routes.push(Route { name: name.into(), points: curve(track, ends, pull, bulge) });
        Track::new(layout).ok()
    })
}

/// A layout with nothing but its roads.
pub fn roads_of(layout: &Layout) -> Layout {
    let Layout { stage, grid, points, routes, .. } = layout;
    Layout { stage: *stage, grid: grid.clone(), points: points.clone(), routes: routes.clone(), ..Layout::default() }
}

/// The route between two distances along the main road that has the fewest problems.
pub fn route_between(track: &Track, name: &str, ends: [f32; 2]) -> Option<Route> {
    let faults = |trial: &Track| (std::cmp::Reverse(trial.routes.len()), trial.problems().len());
    with_route(track, name, ends).min_by_key(faults)?.layout.routes.pop()
}

/// The points of a built route that start a section which is clear of the main road.
fn inner_points(track: &Track, route: usize) -> Vec<usize> {
    let route = &track.routes[route];
    let is_clear = |section: &usize| {
        route.road.section_stations(*section).all(|at| at.shown.is_none() && at.opening.iter().all(|by| *by <= 0.0))
    };
    (0..route.sections).filter(is_clear).collect()
}

/// Takes a built route under the land between its junctions. Returns whether it has room for that.
pub fn dig_tunnel(track: &Track, route: usize, layout: &mut Layout) -> bool {
    let inner = inner_points(track, route);
    for point in &inner {
        layout.routes[track.routes[route].index].points[*point].cover = Cover::Tunnel;
    }
    !inner.is_empty()
}
