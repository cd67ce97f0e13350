//! A centre line from a drawing of a loop, or from a map of a circuit with all that is printed round it.

mod holes;
mod ink;
mod lap;
mod loops;
mod mending;
mod search;
mod skeleton;
mod stroke;
mod verdict;
mod web;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::tuning::Problem;
use image::RgbaImage;
use ink::Ink;
use lap::{Doubt, Lap};
use search::{Fault, Search};
use verdict::Reading;

use super::picture::Picture;
use super::size::NARROWEST_M;
use super::source::Backdrop;
use super::{Findings, ImportChoices, Line, Row, USUAL_WIDTH_M, problem};
use crate::trackgen::outline::{Knot, Outline};

/// A larger picture is shrunk to this before it is looked at.
pub const WORKING_SIDE: u32 = 1600;
/// A stroke that would make a wider road than this is not to scale.
const WIDEST_M: f32 = 40.0;

/// The picture's size as it was saved, and as it is worked on.
struct Sheet {
    saved: Vec2,
    working: Vec2,
}

impl Sheet {
    fn place(&self, at: Vec2) -> String {
        let share = at / self.working;
        let [column, row] = (share * 3.0).to_array().map(|third| (third as usize).min(2));
        let words =
            [["top left", "top", "top right"], ["left", "middle", "right"], ["bottom left", "bottom", "bottom right"]];
        let pixel = share * self.saved;
        format!(
            "{:.0} pixels from the left and {:.0} from the top, in the picture's {}",
            pixel.x, pixel.y, words[row][column]
        )
    }

    fn word(&self, doubt: Doubt) -> String {
        match doubt {
            Doubt::LeavesOut(at) => format!(". It leaves out a line like its own, which ends {}", self.place(at)),
            Doubt::Faint(at) => format!(". It follows a much fainter line {}", self.place(at)),
            Doubt::Filled => ". Its dashes were filled in, which may cut a corner".into(),
        }
    }

    fn explain(&self, fault: Fault) -> Problem {
        let cause = match fault {
            Fault::Blank => "has no loop in it: no line stands out from the background".into(),
            Fault::Gap(at) => format!("the line has a gap, so it is no loop. It ends {}", self.place(at)),
            Fault::Tangle(at) => format!("too many lines meet to follow one, {}", self.place(at)),
        };
        problem(None, cause)
    }
}

/// The loops that may be the circuit, and the picture over the backing that they showed against.
fn find_readings(pixels: &RgbaImage) -> Result<(Vec<Reading>, RgbaImage), Fault> {
    let mut first_fault = None;
    for backing in ink::backings(pixels) {
        let backed = ink::backed(pixels, backing);
        let search = Search::of(&Ink::of(&backed));
        if !search.laps.is_empty() {
            return Ok((verdict::readings(search.laps), backed));
        }
        first_fault = first_fault.or(Some(search.worst.1));
    }
    Err(first_fault.unwrap_or_default())
}

pub fn read(picture: Picture, choices: &ImportChoices, findings: &mut Findings) -> Result<Line, Problem> {
    let length =
        choices.length.ok_or_else(|| problem(None, "is a drawing, so it needs the lap's length: --length METRES"))?;
    if choices.is_stage {
        return Err(problem(None, "is a drawing, and only a loop can be read from one; trace over it to make a stage"));
    }
    let size = |[width, height]: [u32; 2]| Vec2::new(width as f32, height as f32);
    let sheet = Sheet { saved: size(picture.saved), working: size(picture.pixels.dimensions().into()) };
    let (readings, pixels) = find_readings(&picture.pixels).map_err(|fault| sheet.explain(fault))?;
    let describe = |Reading { lap, through }: &Reading| {
        let pixels = lap.length() * sheet.saved.x / sheet.working.x;
        let doubt = lap.doubt.map(|doubt| sheet.word(doubt));
        format!("{pixels:.0} pixels long, through a point {}{}", sheet.place(*through), doubt.unwrap_or_default())
    };
    let is_plain = matches!(&readings[..], [only] if only.lap.doubt.is_none());
    let lap = &readings[findings.choose(readings.iter().map(describe).collect(), is_plain.then_some(0), choices)?].lap;
    findings.backdrop = Some(Backdrop::Picture { pixels, metres_per_pixel: (length / lap.length()).into() });
    Ok(line(lap, length, choices, findings))
}

fn line(lap: &Lap, length: f32, choices: &ImportChoices, findings: &mut Findings) -> Line {
    let metres = length / lap.length();
    let knot = |point: &Vec3| Knot { map: point.xy() * metres, height: 0.0, half_width: Vec2::splat(point.z * metres) };
    let mut outline = Outline::even(&lap.points.iter().map(knot).collect::<Vec<_>>());
    // Enough to take out the steps of the pixels and the shake of a hand.
    outline.smooth(((0.6 * lap.half_stroke).max(3.0) * metres).max(5.0), 0.0);
    if !outline.is_clockwise() {
        outline.reverse();
    }
    let drawn = 2.0 * lap.half_stroke * metres;
    let is_to_scale = choices.has_stroke_width && (NARROWEST_M + 1.0..=WIDEST_M).contains(&drawn);
    let width = choices.width.unwrap_or(if is_to_scale { drawn } else { USUAL_WIDTH_M });
    if choices.has_stroke_width && !is_to_scale && choices.width.is_none() {
        findings.notes.push(format!("To scale the stroke is {drawn:.1} m wide, so it was scaled to {width} m."));
    }
    let row = |knot: &Knot| {
        let half = if choices.has_stroke_width { knot.half_width.x * width / drawn } else { width / 2.0 };
        // The picture's top is north.
        let position = (knot.map * Vec2::new(1.0, -1.0)).as_dvec2();
        Row { position, half_width: Some(DVec2::splat(half.into())), ..Row::default() }
    };
    let rows = outline.knots.iter().chain(&outline.knots[..1]).map(row).collect();
    Line { rows, has_no_start: true, direction_by: Some("since a drawing's arrows are not read"), ..Line::default() }
}
