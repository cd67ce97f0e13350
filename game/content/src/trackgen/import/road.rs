//! From a centre line as it was read to a road that can be raced on.

use glam::{DVec2, Vec2};
use hairpin_engine::tuning::Problem;

use super::size::check_size;
use super::source::Source;
use super::{Findings, ImportChoices, Line, Row, USUAL_WIDTH_M, check_count, gps, problem};
use crate::trackgen::outline::{Knot, Outline, line_length, loop_length};
use hairpin_race::sim::track::{Layout, MAX_COORDINATE_M, Point};

const MIN_POINTS: usize = 4;
/// A corner drawn as one vertex is rounded with at most this radius, and none is left tighter than the second.
const ROUNDING_M: (f32, f32) = (150.0, 5.5);
/// A stage's corners are rounded over about this length.
const STAGE_SMOOTHING_M: f32 = 8.0;
/// A log may stop this far short of where it began.
const LOG_GAP_M: f32 = 40.0;
/// A drive that ends nearer to its start than this share of its length may be a lap with a piece missing.
const LEAST_STAGE_GAP: f32 = 0.1;

/// Leaves the knots as one lap, or as a stage. Returns whether they are a stage.
fn find_ends(knots: &mut Vec<Knot>, line: &Line, is_log: bool, findings: &mut Findings) -> Result<bool, NotALoop> {
    if let Some(lap) = gps::one_lap(knots, findings) {
        *knots = lap;
    }
    match close(knots, if is_log { LOG_GAP_M } else { 0.0 }, findings) {
        Err(NotALoop::Open(gap)) if (is_log || line.is_journey) && gap > LEAST_STAGE_GAP * line_length(knots) => {
            Ok(true)
        }
        closing => closing.map(|()| false),
    }
}

pub fn layout(line: &Line, choices: &ImportChoices, findings: &mut Findings) -> Result<Layout, Problem> {
    check_count(line.rows.len())?;
    if line.rows.windows(2).all(|pair| pair[0].position == pair[1].position) {
        return Err(problem(None, "the position never changes, so there is no road; was it logged with no fix?"));
    }
    let (mut scale, origin) = (choices.scale.unwrap_or(1.0), middle(&line.rows));
    let mut knots = knots(&line.rows, origin, scale, choices.width)?;
    let (noise, is_noisy) = gps::scatter(&knots);
    let is_log = line.is_log || is_noisy || (line.is_geographic && gps::has_wait(&knots, noise));
    if is_log {
        knots = gps::without_stops(&knots, noise);
    }
    let last_line = line.rows.last().and_then(|row| row.line);
    let is_stage =
        choices.is_stage || find_ends(&mut knots, line, is_log, findings).map_err(|cause| problem(last_line, cause))?;
    let length_of = if is_stage { line_length } else { loop_length };
    if let Some(length) = choices.length {
        let factor = length / length_of(&knots).max(1e-9);
        knots.iter_mut().for_each(|knot| (knot.map, knot.height) = (knot.map * factor, knot.height * factor));
        scale *= factor;
    }
    check_size(&knots, length_of(&knots), is_stage).map_err(|fault| fault.explain(&knots, line, choices))?;
    findings.source = findings.backdrop.take().map(|backdrop| Source { backdrop, origin, scale: scale.into() });

    let mut outline = if is_stage {
        Outline::along(&knots, true)
    } else if is_log {
        gps::closed(&knots)
    } else if line.is_map {
        Outline::through(&knots, ROUNDING_M.0)
    } else {
        Outline::rounded(&knots, |_| ROUNDING_M.0)
    };
    if is_log {
        gps::smooth(&mut outline, noise, findings);
    } else if is_stage {
        outline.smooth(STAGE_SMOOTHING_M, STAGE_SMOOTHING_M);
    }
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
    Ok(Layout {
        points: outline.control_knots().into_iter().map(point).collect(),
        stage: is_stage,
        ..Layout::default()
    })
}

fn direction_note(outline: &Outline, line: &Line, choices: &ImportChoices) -> String {
    if outline.is_open {
        return "The line has two ends, so it is a stage, with room left for the grid and for stopping. --reverse runs it \
                from the other end."
            .into();
    }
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
        "the line is open: its last point is {0:.0} m from its first; if it is a circuit, repeat the first point at the end, and if it is a stage, add --stage"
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

fn middle(rows: &[Row]) -> DVec2 {
    let (low, high) =
        rows.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), row| (low.min(row.position), high.max(row.position)));
    low.midpoint(high)
}

fn knots(rows: &[Row], origin: DVec2, scale: f32, width: Option<f32>) -> Result<Vec<Knot>, Problem> {
    let scale = f64::from(scale);
    let lowest = rows.iter().map(|row| row.height).fold(f64::MAX, f64::min);
    let knot = |row: &Row| {
        // Centred, since survey coordinates are far too large for 32-bit floats.
        let position = (row.position - origin) * scale;
        let height = (row.height - lowest) * scale;
        if !(position.abs().cmplt(DVec2::splat(MAX_COORDINATE_M)).all() && height < 1900.0) {
            let across = MAX_COORDINATE_M / 500.0;
            let cause =
                format!("the circuit is over {across} km across or 1900 m high; if it is not in metres, use --scale");
            return Err(problem(row.line, cause));
        }
        let half_width =
            width.map(|width| Vec2::splat(width / 2.0)).or(row.half_width.map(|half| (half * scale).as_vec2()));
        let half_width = half_width.unwrap_or(Vec2::splat(USUAL_WIDTH_M / 2.0));
        // North is -Z, so that the circuit is not mirrored when seen from above.
        Ok(Knot { map: Vec2::new(position.x as f32, -position.y as f32), height: height as f32, half_width })
    };
    rows.iter().map(knot).collect()
}
