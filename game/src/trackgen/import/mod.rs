//! Turns a circuit's centre line, from CSV or GeoJSON, into an ordinary layout.

mod geo;
mod table;

use std::path::Path;

use glam::{DVec2, Vec2};
use hairpin_engine::tuning::{FileError, Problem, Tunable, decode_text, read_limited};

use super::outline::{Knot, Outline, loop_length};
use crate::sim::track::{Layout, MAX_COORDINATE_M, MAX_HALF_WIDTH_M, MAX_LENGTH_M, Point, Track};

const USUAL_WIDTH_M: f32 = 13.0;
const NARROWEST_M: f32 = 5.0;
const SHORTEST_M: f32 = 200.0;
const MIN_POINTS: usize = 4;
const MAX_ROWS: usize = 500_000;
/// A corner drawn as one vertex is rounded with at most this radius, and none is left tighter than the second.
const ROUNDING_M: (f32, f32) = (150.0, 5.5);

#[derive(Clone, Copy, Debug)]
pub struct ImportOptions {
    /// Multiplies the file's positions and widths.
    pub scale: f32,
    /// The whole road's width in metres, in place of any in the file.
    pub width: Option<f32>,
}

/// One point of a centre line, as read.
struct Row {
    /// Its line in the file, where the format has lines.
    line: Option<usize>,
    /// Metres east and north.
    position: DVec2,
    height: f64,
    /// Left, then right.
    half_width: Option<DVec2>,
}

fn problem(line: Option<usize>, cause: impl ToString) -> Problem {
    Problem { line, field: String::new(), cause: cause.to_string() }
}

pub fn import(path: &Path, options: ImportOptions) -> Result<Layout, FileError> {
    let text = decode_text(&read_limited(path).map_err(|error| FileError::unreadable(path, &error))?);
    let is_json = text.trim_start().starts_with(['{', '[', '/'])
        || path.extension().is_some_and(|e| e == "geojson" || e == "json");
    let (rows, width) = if is_json {
        (geo::read(&text), options.width.or(Some(USUAL_WIDTH_M)))
    } else {
        (table::read(&text), options.width)
    };
    let layout = rows
        .and_then(|rows| layout(&rows, ImportOptions { width, ..options }))
        .map_err(|problem| FileError::with(path, problem))?;
    let description = format!("Imported from {}.", path.file_name().unwrap_or_default().to_string_lossy());
    Ok(Track::new(Layout { description, ..layout }.clamped()).map_err(|cause| FileError::new(path, cause))?.layout)
}

fn layout(rows: &[Row], options: ImportOptions) -> Result<Layout, Problem> {
    let mut knots = knots(rows, options)?;
    let extent = loop_length(&knots);
    knots.dedup_by(|next, kept| next.map.distance(kept.map) < extent * 1e-6);
    let is_closed = knots.len() > 1 && knots[0].map.distance(knots[knots.len() - 1].map) < extent * 1e-5;
    knots.truncate(knots.len() - usize::from(is_closed));
    let last_line = rows.last().and_then(|row| row.line);
    if knots.len() < MIN_POINTS || extent == 0.0 {
        return Err(problem(
            last_line,
            format!("has only {} different points; a circuit needs at least {MIN_POINTS}", knots.len()),
        ));
    }
    let longest_step = knots.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).fold(0.0, f32::max);
    let gap = knots[0].map.distance(knots[knots.len() - 1].map);
    if !is_closed && gap > 3.0 * longest_step && gap > 0.005 * extent {
        let cause = format!(
            "the line is open: its last point is {gap:.0} m from its first; if it is a circuit, repeat the first point at the end"
        );
        return Err(problem(last_line, cause));
    }
    check_size(&knots, options.scale)?;

    let mut outline = Outline::rounded(&knots, |_| ROUNDING_M.0);
    outline.ease_corners(ROUNDING_M.1);
    if outline.crossings().len() > 50 {
        return Err(problem(
            None,
            "the line crosses itself more than 50 times; are its rows in the order of the road?",
        ));
    }
    outline.build_bridges();
    outline.make_room();
    let point = |knot| Point { left_run_off_m: 3.0, right_run_off_m: 3.0, ..outline.point(knot) };
    Ok(Layout { points: outline.control_knots().into_iter().map(point).collect(), ..Layout::default() })
}

fn knots(rows: &[Row], options: ImportOptions) -> Result<Vec<Knot>, Problem> {
    if rows.len() > MAX_ROWS {
        return Err(problem(None, format!("has {} points, and the limit is {MAX_ROWS}", rows.len())));
    }
    let scale = f64::from(options.scale);
    let (low, high) =
        rows.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), row| (low.min(row.position), high.max(row.position)));
    let lowest = rows.iter().map(|row| row.height).fold(f64::MAX, f64::min);
    let knot = |row: &Row| {
        // Centred, since survey coordinates are far too large for 32-bit floats.
        let position = (row.position - low.midpoint(high)) * scale;
        let height = (row.height - lowest) * scale;
        if !(position.abs().max_element() < MAX_COORDINATE_M && height < 1900.0) {
            return Err(problem(
                row.line,
                format!(
                    "the circuit is over {} km across or 1900 m high; if it is not in metres, use --scale",
                    MAX_COORDINATE_M / 500.0
                ),
            ));
        }
        let half_width =
            options.width.map(|width| Vec2::splat(width / 2.0)).or(row.half_width.map(|half| (half * scale).as_vec2()));
        let half_width =
            half_width.ok_or_else(|| problem(row.line, "has no road widths; give one with --width METRES"))?;
        // North is -Z, so that the circuit is not mirrored when seen from above.
        Ok(Knot { map: Vec2::new(position.x as f32, -position.y as f32), height: height as f32, half_width })
    };
    rows.iter().map(knot).collect()
}

fn check_size(knots: &[Knot], scale: f32) -> Result<(), Problem> {
    let length = loop_length(knots);
    let width = knots.iter().map(|knot| knot.half_width.element_sum()).sum::<f32>() / knots.len() as f32;
    let cause = if width < NARROWEST_M || length < SHORTEST_M {
        let factor = ((USUAL_WIDTH_M / width.max(0.01)).max(2000.0 / length) * scale).ceil();
        format!(
            "the road is {width:.1} m wide and {length:.0} m long, too small to race on; if it is a scale model, try --scale {factor}"
        )
    } else if width > 2.0 * MAX_HALF_WIDTH_M || length > MAX_LENGTH_M {
        let limits = format!("{} m and {MAX_LENGTH_M} m", 2.0 * MAX_HALF_WIDTH_M);
        format!(
            "the road is {width:.0} m wide and {length:.0} m long, and the limits are {limits}; if it is not in metres, use --scale"
        )
    } else {
        return Ok(());
    };
    Err(problem(None, cause))
}
