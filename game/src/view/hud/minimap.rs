//! The track from above.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::ui::{Canvas, Rect};

use super::style::{CORAL, CREAM, INK, faded, rgba};
use crate::sim::race::Race;
use crate::sim::track::Track;
use crate::view::colour_of;

/// Draws the road inside `area`, and returns where a point of the world falls.
pub fn outline(canvas: &Canvas, track: &Track, area: Rect, width: f32) -> impl Fn(Vec3) -> Vec2 + use<> {
    let (low, high) = track
        .stations
        .iter()
        .fold((Vec2::MAX, Vec2::MIN), |(low, high), s| (low.min(s.centre.xz()), high.max(s.centre.xz())));
    let scale = (area.size / (high - low)).min_element();
    let place = move |point: Vec3| area.origin + area.size / 2.0 + (point.xz() - low.midpoint(high)) * scale;
    let closing = track.stations.first().filter(|_| !track.is_open);
    let points = || {
        track
            .stations
            .iter()
            .step_by((track.stations.len() / 300).max(1))
            .chain(closing)
            .map(|station| place(station.centre))
    };
    canvas.line(points(), width * 2.2, faded(INK, 0.75));
    canvas.line(points(), width, CREAM);
    if closing.is_some() {
        let line = track.at(track.start);
        canvas.line(
            [-1.5, 1.5].map(|side| place(line.centre) + line.heading.perp() * side * width),
            width * 0.8,
            CORAL,
        );
    }
    place
}

pub fn draw(canvas: &Canvas, race: &Race, own: usize, blend: f32, area: Rect) {
    let place = outline(canvas, &race.setup().track, area, 3.6);
    let others = (0..race.cars().len()).filter(|index| *index != own);
    for index in others.chain([own]) {
        let (car, radius) = (&race.cars()[index], if index == own { 6.0 } else { 3.8 });
        let at = place(car.pose(blend).position);
        canvas.disc(at, radius + 1.8, if index == own { CREAM } else { INK });
        canvas.disc(at, radius, rgba(colour_of(car)));
    }
}
