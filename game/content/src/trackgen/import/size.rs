//! Refuses a line that is the wrong size for a road, and advises a scale only where one can be right.

use glam::Vec2;
use hairpin_engine::tuning::Problem;
use hairpin_race::sim::track::{MAX_HALF_WIDTH_M, MAX_LENGTH_M};

use super::{ImportChoices, Line, USUAL_WIDTH_M, problem};
use crate::trackgen::outline::{Knot, Outline, loop_length};

pub const NARROWEST_M: f32 = 5.0;
const SHORTEST_M: f32 = 200.0;
/// A scale model is advised to grow to this length.
const USUAL_LENGTH_M: f32 = 2000.0;
/// A plot of forces or of noise crosses itself more often than any circuit does.
const MOST_CROSSINGS: usize = 3;
/// No circuit spans this many degrees.
const WIDEST_DEG: f32 = 0.2;

pub enum WrongSize {
    Small { width: f32, length: f32 },
    Large { width: f32, length: f32 },
    Flat(Vec2),
}

fn extent(knots: &[Knot]) -> Vec2 {
    let (low, high) =
        knots.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), knot| (low.min(knot.map), high.max(knot.map)));
    high - low
}

pub fn check_size(knots: &[Knot], length: f32, is_stage: bool) -> Result<(), WrongSize> {
    let width = knots.iter().map(|knot| knot.half_width.element_sum()).sum::<f32>() / knots.len() as f32;
    if width < NARROWEST_M || length < SHORTEST_M {
        Err(WrongSize::Small { width, length })
    } else if width > 2.0 * MAX_HALF_WIDTH_M || length > MAX_LENGTH_M {
        Err(WrongSize::Large { width, length })
    } else if !is_stage && extent(knots).min_element() < 1.5 * width {
        Err(WrongSize::Flat(extent(knots)))
    } else {
        Ok(())
    }
}

/// Whether a line would be a circuit, if it were the size of one.
fn is_shaped_like_a_road(knots: &[Knot]) -> bool {
    let factor = USUAL_LENGTH_M / loop_length(knots);
    let grown: Vec<_> = knots.iter().map(|knot| Knot { map: knot.map * factor, ..*knot }).collect();
    factor.is_finite() && Outline::even(&grown).crossings().len() <= MOST_CROSSINGS
}

fn advice_to_grow(knots: &[Knot], [width, length]: [f32; 2], line: &Line, choices: &ImportChoices) -> String {
    let (scale, first) = (choices.scale.unwrap_or(1.0), line.rows[0]);
    let is_far_out = first.position.abs().min_element() > 1.0 && first.position.abs().max_element() <= 180.0;
    let factor = (USUAL_WIDTH_M / width.max(0.01)).max(USUAL_LENGTH_M / length);
    if width < NARROWEST_M && (length > USUAL_LENGTH_M || line.is_geographic) {
        "give the road's width with --width METRES".into()
    } else if line.is_geographic {
        "it may have been logged standing still".into()
    } else if is_far_out && extent(knots).max_element() < WIDEST_DEG * scale {
        "if its positions are in degrees, name their columns lon and lat".into()
    } else if is_shaped_like_a_road(knots) {
        format!("if it is a scale model, try --scale {}", (factor * scale).ceil())
    } else {
        "it is not shaped like a road either, so are x and y its position?".into()
    }
}

impl WrongSize {
    pub fn explain(self, knots: &[Knot], line: &Line, choices: &ImportChoices) -> Problem {
        let cause = match self {
            Self::Small { width, length } => {
                let advice = advice_to_grow(knots, [width, length], line, choices);
                format!("the road is {width:.1} m wide and {length:.0} m long, too small to race on; {advice}")
            }
            Self::Large { width, length } => {
                let limits = format!("{} m and {MAX_LENGTH_M} m", 2.0 * MAX_HALF_WIDTH_M);
                let advice = if line.is_geographic { "" } else { "; if it is not in metres, use --scale" };
                format!("the road is {width:.0} m wide and {length:.0} m long, and the limits are {limits}{advice}")
            }
            Self::Flat(Vec2 { x, y }) => {
                format!(
                    "from above it is {x:.0} m by {y:.0} m, with no room for a lap; is one of those columns the height?"
                )
            }
        };
        problem(None, cause)
    }
}
