//! The track from above.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::ui::{Canvas, Rect};

use super::style::{AQUA, CORAL, CREAM, DIM, GOLD, INK, faded, rgba};
use crate::colour_of;
use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::track::{Station, Track};

/// Where a point of the world falls, with the track fitted into `area`.
fn fitted(track: &Track, area: Rect) -> impl Fn(Vec3) -> Vec2 + use<> {
    let (low, high) = track
        .all_stations()
        .fold((Vec2::MAX, Vec2::MIN), |(low, high), s| (low.min(s.centre.xz()), high.max(s.centre.xz())));
    let scale = (area.size / (high - low)).min_element();
    move |point: Vec3| area.origin + area.size / 2.0 + (point.xz() - low.midpoint(high)) * scale
}

/// The few stations that it takes to draw a road's shape. Each piece of a line is six thin triangles, which are slow without a GPU.
fn turning_points(stations: &[Station]) -> impl Iterator<Item = &Station> {
    /// The cosine of 7°.
    const STRAIGHT: f32 = 0.9925;
    const LONGEST_M: f32 = 60.0;
    let mut last: Option<&Station> = None;
    stations.iter().step_by((stations.len() / 1000).max(1)).filter(move |station| {
        let is_in_line = |last: &Station| {
            last.heading.dot(station.heading) > STRAIGHT && station.distance - last.distance < LONGEST_M
        };
        let is_wanted = !last.is_some_and(is_in_line);
        if is_wanted {
            last = Some(station);
        }
        is_wanted
    })
}

/// Points out a place on a lap's map.
pub fn mark(canvas: &Canvas, track: &Track, area: Rect, position: Vec3) {
    if !track.is_endless() {
        canvas.disc(fitted(track, area)(position), 13.0, faded(GOLD, 0.6));
    }
}

/// Draws the road inside `area`, and returns where a point of the world falls.
pub fn outline(canvas: &Canvas, track: &Track, area: Rect, width: f32) -> impl Fn(Vec3) -> Vec2 + use<> {
    let place = fitted(track, area);
    let end = if track.is_open { track.stations.last() } else { track.stations.first() };
    let corners: Vec<_> = turning_points(&track.stations).chain(end).map(|station| place(station.centre)).collect();
    let points = || corners.iter().copied();
    canvas.line(points(), width * 2.2, faded(INK, 0.75));
    for route in &track.routes {
        let points =
            || turning_points(route.stations()).chain(route.stations().last()).map(|station| place(station.centre));
        canvas.line(points(), width * 1.6, faded(INK, 0.75));
        canvas.line(points(), width * 0.65, AQUA);
    }
    canvas.line(points(), width, CREAM);
    for line in track.lines().map(|distance| track.at(distance)) {
        canvas.line(
            [-1.5, 1.5].map(|side| place(line.centre) + line.heading.perp() * side * width),
            width * 0.8,
            CORAL,
        );
    }
    place
}

/// An open road has no shape to learn, so its map shows what is coming, with the way ahead upward.
fn road_ahead(canvas: &Canvas, race: &RaceState, own: usize, blend: f32, area: Rect) -> impl Fn(Vec3) -> Vec2 + use<> {
    const SHOWN_M: f32 = 330.0;
    let (track, car) = (&race.setup().track, &race.cars()[own]);
    let along = |metres: f32| track.at((car.place.distance + metres).clamp(0.0, track.built_length())).centre;
    let from = car.pose(blend).position;
    let way =
        (0..5).map(|step| along(step as f32 * SHOWN_M / 4.0) - along(-40.0)).sum::<Vec3>().xz().normalize_or(Vec2::Y);
    let turn = Vec2::from_angle(way.angle_to(Vec2::NEG_Y));
    let scale = area.size.y / SHOWN_M * 1.15;
    let place =
        move |point: Vec3| area.origin + area.size * Vec2::new(0.5, 0.95) + turn.rotate((point - from).xz()) * scale;
    let points = || (-3..=(SHOWN_M / 6.0) as i32).map(|step| place(along(step as f32 * 6.0)));
    canvas.line(points(), 10.0, faded(INK, 0.75));
    canvas.line(points(), 4.6, CREAM);
    place
}

pub fn draw(canvas: &Canvas, race: &RaceState, own: usize, blend: f32, area: Rect) {
    let track = &race.setup().track;
    let place: &dyn Fn(Vec3) -> Vec2 = if track.is_endless() {
        &road_ahead(canvas, race, own, blend, area)
    } else {
        &outline(canvas, track, area, 3.6)
    };
    let dot = |position: Vec3, radius: f32, [rim, middle]: [[f32; 4]; 2]| {
        canvas.disc(place(position), radius + 1.8, rim);
        canvas.disc(place(position), radius, middle);
    };
    race.pickups().for_each(|(_, pickup)| dot(pickup.position(track), 2.4, [INK, GOLD]));
    race.tornadoes().iter().for_each(|tornado| dot(tornado.position, 5.5, [DIM, INK]));
    for index in (0..race.cars().len()).filter(|index| *index != own).chain([own]) {
        let car = &race.cars()[index];
        if car.is_retired() {
            continue;
        }
        let (radius, rim) = if index == own { (6.0, CREAM) } else { (3.8, INK) };
        dot(car.pose(blend).position, radius, [rim, rgba(colour_of(race, car))]);
    }
}
