//! A review's charts, as SVG. No name from the data is drawn in them.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hairpin_lab::review::{Drive, Group, MarkKind, Review};
use maud::Markup;
use plotters::prelude::*;

use crate::html::{FONT, GRID, svg};

pub const AI: RGBColor = RGBColor(32, 34, 46);
pub const PLAYERS: [RGBColor; 6] = [
    RGBColor(232, 76, 44),
    RGBColor(31, 150, 210),
    RGBColor(60, 165, 90),
    RGBColor(170, 80, 200),
    RGBColor(224, 164, 20),
    RGBColor(20, 170, 170),
];
/// In the order of [`MarkKind::ALL`].
pub const MARKS: [RGBColor; 7] = [
    RGBColor(220, 30, 30),
    RGBColor(60, 165, 90),
    RGBColor(170, 80, 200),
    RGBColor(240, 160, 20),
    RGBColor(20, 190, 230),
    RGBColor(30, 60, 200),
    RGBColor(255, 80, 190),
];

/// The first few players' drives, and then the AI's.
fn drawn(group: &Group) -> impl Iterator<Item = (&Drive, ShapeStyle)> {
    let players = group.drives.iter().zip(PLAYERS).map(|((_, drive), colour)| (drive, colour.stroke_width(2)));
    players.chain([(&group.ai, AI.stroke_width(1))])
}

pub fn map(review: &Review, index: usize) -> Result<Markup> {
    let group = &review.groups[index];
    let track = &group.setup.track;
    let (low, high) = track.extent();
    // Large, so that whole pixels are fine enough for the lines. The page scales it.
    let size = Vec2::new(2200.0, 2200.0 * ((high - low).y / (high - low).x).clamp(0.3, 0.8));
    let scale = ((size - 160.0) / (high - low)).min_element();
    let pixel = |position: Vec3| ((position.xz() - low.midpoint(high)) * scale + size / 2.0).round().as_ivec2().into();
    let on_road = |along: f32, lateral: f32| pixel(track.at(track.start + along).point(lateral));
    svg(size.as_uvec2().into(), |area| {
        let steps = (track.length / 6.0) as usize;
        for side in 0..2 {
            let edge = (0..=steps).map(|step| pixel(track.at(step as f32 / steps as f32 * track.length).edge(side)));
            area.draw(&PathElement::new(edge.collect::<Vec<_>>(), RGBColor(170, 170, 180).stroke_width(3)))?;
        }
        area.draw(&PathElement::new([on_road(0.0, -14.0), on_road(0.0, 14.0)], BLACK.stroke_width(8)))?;
        for (drive, style) in drawn(group) {
            let line: Vec<_> = drive.points().map(|[along, _, lateral]| on_road(along, lateral)).collect();
            area.draw(&PathElement::new(line, style.stroke_width(3)))?;
        }
        for kind in MarkKind::ALL.into_iter().rev() {
            let radius = if kind.is_notable() { 13 } else { 6 };
            for (_, mark) in review.marks_in(index).filter(|(_, mark)| mark.kind == kind) {
                area.draw(&Circle::new(pixel(mark.position), radius, MARKS[kind as usize].mix(0.7).filled()))?;
            }
        }
        for (number, corner) in (1..).zip(track.corners()) {
            let (x, y) =
                on_road(corner.entry_m.midpoint(corner.exit_m), -corner.turn_rad.signum() * (10.0 + 36.0 / scale));
            area.draw(&Text::new(format!("{number}"), (x - 12, y - 20), (FONT.0, 48)))?;
        }
        Ok(())
    })
}

/// One figure against the distance round the lap.
pub fn along_the_lap(group: &Group, label: &str, figure: fn([f32; 3]) -> f32) -> Result<Markup> {
    let values = drawn(group).flat_map(|(drive, _)| drive.points().map(figure));
    let [low, high] = values.fold([0.0_f32, 1.0], |[low, high], value| [low.min(value), high.max(value)]);
    svg((1100, 260), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(60)
            .build_cartesian_2d(0.0..group.setup.track.lap_length(), low * 1.05..high * 1.05)?;
        let whole = |value: &f32| format!("{value:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(GRID).label_style(FONT).y_labels(6);
        mesh.x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("metres from the start line")
            .y_desc(label)
            .draw()?;
        for (drive, style) in drawn(group) {
            chart.draw_series(LineSeries::new(drive.points().map(|point| (point[0], figure(point))), style))?;
        }
        Ok(())
    })
}
