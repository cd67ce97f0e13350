//! The report's charts, as SVG. No name from the data is drawn in them.

use anyhow::Result;
use glam::Vec3Swizzles;
use hairpin_lab::{Estimate, Heat, Summary};
use hairpin_race::sim::track::Track;
use maud::Markup;
use plotters::prelude::*;

use crate::html::{FONT, GRID, svg};

/// Front, middle, back and the player.
pub const ROW_COLOURS: [RGBColor; 4] =
    [RGBColor(232, 76, 44), RGBColor(224, 164, 20), RGBColor(31, 150, 210), RGBColor(32, 34, 46)];

fn whole(value: f32) -> String {
    if (value - value.round()).abs() < 0.01 { format!("{:.0}", value.abs()) } else { String::new() }
}

fn ends(estimate: &Estimate) -> [f32; 2] {
    [estimate.low, estimate.high].map(|end| end.unwrap_or(estimate.mean))
}

pub fn position_by_lap(summary: &Summary) -> Result<Markup> {
    let laps = summary.positions[3].len() as f32 - 1.0;
    let cars = summary.finishes.len() as f32;
    svg((520, 330), |area| {
        // Positions are negated, so that first place is at the top.
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(46)
            .build_cartesian_2d(0.0..laps, -cars - 0.3..-0.7)?;
        let lap = |lap: &f32| if *lap == 0.0 { "grid".into() } else { whole(*lap) };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_labels((laps as usize + 1).min(10))
            .x_label_formatter(&lap)
            .y_label_formatter(&|place| whole(*place));
        mesh.x_desc("lap").y_desc("position").draw()?;
        for (positions, colour) in summary.positions.iter().zip(ROW_COLOURS) {
            let edge = |end: usize| {
                positions.iter().enumerate().map(move |(lap, estimate)| (lap as f32, -ends(estimate)[end]))
            };
            chart.draw_series([Polygon::new(edge(0).chain(edge(1).rev()).collect::<Vec<_>>(), colour.mix(0.15))])?;
            chart.draw_series(LineSeries::new(
                positions.iter().enumerate().map(|(lap, estimate)| (lap as f32, -estimate.mean)),
                colour.stroke_width(3),
            ))?;
        }
        Ok(())
    })
}

pub fn finishes(summary: &Summary) -> Result<Markup> {
    let highest = summary.finishes.iter().map(|estimate| ends(estimate)[1]).fold(0.1, f32::max);
    svg((520, 330), |area| {
        let places = 0.4..summary.finishes.len() as f32 + 0.6;
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(60)
            .build_cartesian_2d(places, 0.0..highest * 1.05)?;
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .disable_x_mesh()
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_desc("place")
            .y_desc("share of races")
            .y_labels(7);
        mesh.x_label_formatter(&|place| whole(*place))
            .y_label_formatter(&|share| format!("{:.0}%", share * 100.0))
            .draw()?;
        for (estimate, place) in
            summary.finishes.iter().zip(1_u16..).map(|(estimate, place)| (estimate, f32::from(place)))
        {
            chart.draw_series([Rectangle::new(
                [(place - 0.38, 0.0), (place + 0.38, estimate.mean)],
                ROW_COLOURS[0].filled(),
            )])?;
            chart
                .draw_series(LineSeries::new(ends(estimate).map(|end| (place, end)), ROW_COLOURS[3].stroke_width(2)))?;
        }
        Ok(())
    })
}

/// From slow to fast. The page's key has the same stops.
pub const SPEED_COLOURS: [RGBColor; 4] =
    [RGBColor(60, 20, 110), RGBColor(190, 50, 110), RGBColor(245, 135, 50), RGBColor(245, 220, 60)];
pub const AIR_BRAKE: RGBColor = RGBColor(20, 190, 230);

fn speed_colour(share: f32) -> RGBColor {
    let along = share.clamp(0.0, 0.999) * 3.0;
    let [from, to] = [0, 1].map(|step| SPEED_COLOURS[along as usize + step]);
    let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * along.fract()) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// The map, and the lowest and highest mean speed on it.
pub fn track_map(track: &Track, heat: &Heat) -> Result<(Markup, [f32; 2])> {
    let speeds: Vec<_> = heat.bins.iter().map(|bin| (bin.speed_sum / bin.samples.max(1) as f64) as f32).collect();
    let range = speeds.iter().fold([f32::MAX, 0.0], |[low, high], speed| [low.min(*speed), high.max(*speed)]);
    let (low, high) = track.extent();
    let size = glam::Vec2::new(520.0, 340.0);
    let scale = ((size - 50.0) / (high - low)).min_element();
    let pixel = |bin: usize, aside: f32| {
        let station = track.at(bin as f32 / heat.bins.len() as f32 * track.length);
        ((station.centre.xz() - low.midpoint(high)) * scale + station.heading.perp() * aside + size / 2.0)
            .round()
            .as_ivec2()
            .into()
    };
    let map = svg(size.as_uvec2().into(), |area| {
        for (index, bin) in heat.bins.iter().enumerate() {
            let braking = bin.air_braking as f64 / bin.samples.max(1) as f64;
            if braking > 0.03 {
                area.draw(&Circle::new(pixel(index, 0.0), 11, AIR_BRAKE.mix(braking * 0.6).filled()))?;
            }
        }
        for (index, speed) in speeds.iter().enumerate() {
            let colour = speed_colour((speed - range[0]) / (range[1] - range[0]).max(0.1));
            area.draw(&PathElement::new([pixel(index, 0.0), pixel(index + 1, 0.0)], colour.stroke_width(8)))?;
            area.draw(&Circle::new(pixel(index, 0.0), 4, colour.filled()))?;
        }
        let start = (track.start / track.length * heat.bins.len() as f32) as usize;
        area.draw(&PathElement::new([pixel(start, -11.0), pixel(start, 11.0)], BLACK.stroke_width(3)))?;
        let radius = |count: u64| (3.0 + (count as f32).sqrt()).min(12.0) as i32;
        for (index, bin) in heat.bins.iter().enumerate() {
            if bin.wall_hits > 0 {
                area.draw(&Circle::new(pixel(index, 0.0), radius(bin.wall_hits), BLACK.stroke_width(2)))?;
            }
            if bin.respawns > 0 {
                area.draw(&Cross::new(pixel(index, 0.0), radius(bin.respawns) + 2, RED.stroke_width(3)))?;
            }
        }
        Ok(())
    })?;
    Ok((map, range))
}
