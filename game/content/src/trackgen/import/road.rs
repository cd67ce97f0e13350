//! From a centre line as it was read to a road that can be raced on.

use glam::{DVec2, Vec2};
use hairpin_engine::tuning::Problem;

use super::{Findings, ImportChoices, Line, Row, USUAL_WIDTH_M, check_count, gps, problem};
use crate::trackgen::outline::{Knot, Outline, loop_length};
use hairpin_race::sim::track::{Layout, MAX_COORDINATE_M, MAX_HALF_WIDTH_M, MAX_LENGTH_M, Point};

pub const NARROWEST_M: f32 = 5.0;
const SHORTEST_M: f32 = 200.0;
const MIN_POINTS: usize = 4;
/// A corner drawn as one vertex is rounded with at most this radius, and none is left tighter than the second.
const ROUNDING_M: (f32, f32) = (150.0, 5.5);
/// A log may stop this far short of where it began.
const LOG_GAP_M: f32 = 40.0;

pub fn layout(line: &Line, choices: &ImportChoices, findings: &mut Findings) -> Result<Layout, Problem> {
    check_count(line.rows.len())?;
    let scale = choices.scale.unwrap_or(1.0);
    let mut knots = knots(&line.rows, scale, choices.width)?;
    let (noise, is_noisy) = gps::scatter(&knots);
    let is_log = line.is_log || is_noisy;
    if is_log {
        knots = gps::without_stops(&knots, noise);
    }
    knots = gps::one_lap(&knots, findings).unwrap_or(knots);
    let last_line = line.rows.last().and_then(|row| row.line);
    close(&mut knots, if is_log { LOG_GAP_M } else { 0.0 }, findings)
        .map_err(|cause| problem(last_line, cause.to_string()))?;
    if let Some(length) = choices.length {
        let factor = length / loop_length(&knots);
        knots.iter_mut().for_each(|knot| (knot.map, knot.height) = (knot.map * factor, knot.height * factor));
    }
    check_size(&knots, scale)?;

    let mut outline = if is_log {
        gps::smoothed(&knots, noise, findings)
    } else if line.is_map {
        Outline::through(&knots, ROUNDING_M.0)
    } else {
        Outline::rounded(&knots, |_| ROUNDING_M.0)
    };
    if choices.is_reversed {
        outline.reverse();
    }
    outline.ease_corners(ROUNDING_M.1);
    if outline.crossings().len() > 50 {
        let cause = "the line crosses itself more than 50 times; are its rows in the order of the road?";
        return Err(problem(None, cause));
    }
    if line.has_no_start {
        outline.start_on_longest_straight();
    }
    findings.notes.push(direction_note(&outline, line, choices));
    outline.build_bridges();
    outline.make_room();
    let point = |knot| Point { left_run_off_m: 3.0, right_run_off_m: 3.0, ..outline.point(knot) };
    Ok(Layout { points: outline.control_knots().into_iter().map(point).collect(), ..Layout::default() })
}

fn direction_note(outline: &Outline, line: &Line, choices: &ImportChoices) -> String {
    let way = if outline.is_clockwise() { "clockwise" } else { "anticlockwise" };
    if choices.is_reversed {
        return format!("The race runs {way}, since it was reversed.");
    }
    let why = line.direction_by.unwrap_or("in the order of the file's points");
    format!("The race runs {way}, {why}. --reverse turns it round.")
}

#[derive(Debug, thiserror::Error)]
enum NotALoop {
    #[error("has only {0} different points; a circuit needs at least {MIN_POINTS}")]
    TooFewPoints(usize),
    #[error(
        "the line is open: its last point is {0:.0} m from its first; if it is a circuit, repeat the first point at the end"
    )]
    Open(f32),
}

/// Leaves the knots as a loop with no point twice, or says why they are none.
fn close(knots: &mut Vec<Knot>, allowed_gap: f32, findings: &mut Findings) -> Result<(), NotALoop> {
    let extent = loop_length(knots);
    knots.dedup_by(|next, kept| next.map.distance(kept.map) < extent * 1e-6);
    let is_closed = knots.len() > 1 && knots[0].map.distance(knots[knots.len() - 1].map) < extent * 1e-5;
    knots.truncate(knots.len() - usize::from(is_closed));
    if knots.len() < MIN_POINTS || extent == 0.0 {
        return Err(NotALoop::TooFewPoints(knots.len()));
    }
    let longest_step = knots.windows(2).map(|pair| pair[0].map.distance(pair[1].map)).fold(0.0, f32::max);
    let gap = if is_closed { 0.0 } else { knots[0].map.distance(knots[knots.len() - 1].map) };
    if gap > 3.0 * longest_step && gap > 0.005 * extent && gap > allowed_gap {
        return Err(NotALoop::Open(gap));
    } else if gap > 0.02 * extent {
        findings.notes.push(format!("Its last point is {gap:.0} m from its first. A straight joins them."));
    }
    // A log may also run a little past its first point.
    let is_past = |knots: &[Knot]| {
        let [before, last] = [2, 1].map(|back| knots[knots.len() - back].map);
        last.distance(knots[0].map) < allowed_gap && (last - before).dot(knots[0].map - last) <= 0.0
    };
    while knots.len() > MIN_POINTS && is_past(knots) {
        knots.pop();
    }
    Ok(())
}

fn knots(rows: &[Row], scale: f32, width: Option<f32>) -> Result<Vec<Knot>, Problem> {
    let scale = f64::from(scale);
    let (low, high) =
        rows.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), row| (low.min(row.position), high.max(row.position)));
    let lowest = rows.iter().map(|row| row.height).fold(f64::MAX, f64::min);
    let knot = |row: &Row| {
        // Centred, since survey coordinates are far too large for 32-bit floats.
        let position = (row.position - low.midpoint(high)) * scale;
        let height = (row.height - lowest) * scale;
        if !(position.abs().cmplt(DVec2::splat(MAX_COORDINATE_M)).all() && height < 1900.0) {
            let across = MAX_COORDINATE_M / 500.0;
            let cause =
                format!("the circuit is over {across} km across or 1900 m high; if it is not in metres, use --scale");
            return Err(problem(row.line, cause));
        }
        let half_width =
            width.map(|width| Vec2::splat(width / 2.0)).or(row.half_width.map(|half| (half * scale).as_vec2()));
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
    let (low, high) =
        knots.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), knot| (low.min(knot.map), high.max(knot.map)));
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
    } else if (high - low).min_element() < 1.5 * width {
        let size = high - low;
        format!(
            "from above it is {:.0} m by {:.0} m, with no room for a lap; is one of those columns the height?",
            size.x, size.y
        )
    } else {
        return Ok(());
    };
    Err(problem(None, cause))
}
