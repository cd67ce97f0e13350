//! A centre line from a picture of a loop.

mod ink;
mod lap;
mod skeleton;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use hairpin_engine::assets::decode_picture;
use hairpin_engine::tuning::Problem;
use ink::Ink;
use lap::{Fault, Lap};

use super::road::NARROWEST_M;
use super::{Findings, ImportChoices, Line, Row, USUAL_WIDTH_M, problem};
use crate::trackgen::outline::{Knot, Outline};

/// A larger picture is shrunk to this before it is looked at.
const WORKING_SIDE: u32 = 1600;
/// Shares of the strongest ink that count as a line. A fainter one is tried if the one before it gives no loop.
const LEVELS: [f32; 4] = [0.5, 0.36, 0.25, 0.16];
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

    fn explain(&self, fault: Fault) -> Problem {
        let cause = match fault {
            Fault::Blank => "has no loop in it: no line stands out from the background".into(),
            Fault::Gap(at) => format!("the line has a gap, so it is no loop. It ends {}", self.place(at)),
            Fault::Blot(at) => format!("has no loop in it. Its largest mark is {}, and has no hole", self.place(at)),
            Fault::Tangle(at) => format!("too many lines meet to follow one, {}", self.place(at)),
        };
        problem(None, cause)
    }
}

pub fn read(bytes: &[u8], choices: &ImportChoices, findings: &mut Findings) -> Result<Line, Problem> {
    let (picture, saved) = decode_picture(bytes, WORKING_SIDE).map_err(|cause| problem(None, cause))?;
    let length =
        choices.length.ok_or_else(|| problem(None, "is a drawing, so it needs the lap's length: --length METRES"))?;
    let size = |[width, height]: [u32; 2]| Vec2::new(width as f32, height as f32);
    let sheet = Sheet { saved: size(saved), working: size(picture.dimensions().into()) };
    let laps = find_laps(&Ink::of(&picture)).map_err(|fault| sheet.explain(fault))?;
    let describe = |lap: &Lap| {
        let pixels = lap.length() * sheet.saved.x / sheet.working.x;
        format!("{pixels:.0} pixels long, through a point {}", sheet.place(lap.points[0].xy()))
    };
    let lap = &laps[findings.choose(laps.iter().map(describe).collect(), Some(0), choices)?];
    findings.notes.extend(lap.left_out.iter().map(|at| format!("Left out a branch {}.", sheet.place(*at))));
    Ok(line(lap, length, choices, findings))
}

/// The loops among the largest marks, longest first.
fn find_laps(ink: &Ink) -> Result<Vec<Lap>, Fault> {
    let mut worst = (0.0, Fault::Blank);
    let mut best: Option<(f32, Vec<Lap>)> = None;
    for level in LEVELS {
        let marks = ink.marks(level);
        let has_whole_mark = marks.iter().any(|mark| !mark.is_cut_off && mark.span > marks[0].span / 3.0);
        let traced = marks.iter().map(|mark| (mark, Lap::trace(mark)));
        let traced = traced.filter(|(mark, lap)| lap.is_ok() || !(mark.is_cut_off && has_whole_mark));
        let mut traced: Vec<_> = traced.map(|(mark, lap)| (mark.span, lap)).collect();
        // The edge of the sheet, or a border, is round the drawing.
        if traced.len() > 1 && traced[0].1.as_ref().is_ok_and(Lap::is_frame) {
            drop(traced.remove(0));
        }
        let Some((span, largest)) = traced.first() else { continue };
        let span = *span;
        match largest {
            // A bold label may stand out more than the line, and have a loop of its own.
            Ok(_) if best.as_ref().is_none_or(|(known, _)| span > 2.0 * known) => {
                let laps = traced.into_iter().filter(|(own, _)| *own > span / 2.0).filter_map(|(_, lap)| lap.ok());
                best = Some((span, laps.collect()));
            }
            Err(fault) if span > 1.2 * worst.0 => worst = (span, *fault),
            _ => {}
        }
        if best.as_ref().is_some_and(|(span, _)| *span > 0.35 * ink.span()) {
            break;
        }
    }
    best.filter(|(span, _)| *span > worst.0 / 2.0).map(|(_, laps)| laps).ok_or(worst.1)
}

fn line(lap: &Lap, length: f32, choices: &ImportChoices, findings: &mut Findings) -> Line {
    let metres = length / lap.length();
    let knot = |point: &Vec3| Knot { map: point.xy() * metres, height: 0.0, half_width: Vec2::splat(point.z * metres) };
    let mut outline = Outline::even(&lap.points.iter().map(knot).collect::<Vec<_>>());
    // Enough to take out the steps of the pixels and the shake of a hand.
    outline.smooth((lap.half_stroke.max(3.5) * metres).max(5.0), 0.0);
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
    Line { rows, has_no_start: true, direction_by: Some("since a drawing does not say"), ..Line::default() }
}
