//! What is announced in the middle of the picture.

use glam::vec2;
use hairpin_engine::clock::TICK;
use hairpin_engine::ui::Canvas;

use super::style::{CORAL, CREAM, GOLD, INK, MINT, PLATE, banner, faded, shadowed};
use crate::sim::lap_clock;
use crate::sim::race::{RaceState, ResetCause};

const SHOWN_S: f32 = 2.5;

/// The countdown, and what has gone wrong.
pub fn draw(canvas: &Canvas, race: &RaceState, index: usize) {
    let car = &race.cars()[index];
    let time = race.time() as f32;

    let at = |share: f32| canvas.size() * vec2(0.5, share);
    if time < 0.0 {
        let part = time.rem_euclid(1.0);
        shadowed(
            canvas,
            at(0.36),
            170.0 - 40.0 * part.sqrt(),
            0.5,
            faded(CREAM, 3.0 - 3.0 * part),
            &format!("{}", (-time).ceil()),
        );
    } else if time < 0.9 {
        shadowed(canvas, at(0.36), 150.0 + 50.0 * time, 0.5, faded(MINT, 2.7 - 3.0 * time), "GO!");
    }

    let reset = car
        .last_reset
        .filter(|(tick, _)| (race.tick().saturating_sub(*tick) as f32) * TICK < SHOWN_S)
        .and_then(|(_, cause)| match cause {
            ResetCause::Shortcut => Some("NO SHORTCUTS"),
            ResetCause::Edited => None,
            _ => Some("BACK ON TRACK"),
        });
    let warning = [(car.is_off_course(), "OFF COURSE"), (car.is_going_the_wrong_way(), "WRONG WAY")]
        .into_iter()
        .find(|(applies, _)| *applies);
    if let Some(text) = warning.map(|(_, text)| text).or(reset).filter(|_| race.finish_time(index).is_none()) {
        banner(canvas, at(0.38), 44.0, [CREAM, CORAL], text);
    }
}

/// The lap that has just ended.
pub fn laps(canvas: &Canvas, race: &RaceState, index: usize) {
    let (progress, laps) = (&race.cars()[index].progress, race.setup().laps);
    let at = |share: f32| canvas.size() * vec2(0.5, share);
    let done = progress.laps_done();
    let Some(start) = progress.lap_start(done).filter(|_| done > 0 && done <= laps) else { return };
    let fade = (SHOWN_S - (race.time() - start) as f32) * 4.0;
    if fade <= 0.0 {
        return;
    }
    if done + 1 >= laps {
        let text = if done == laps { "FINISH" } else { "FINAL LAP" };
        banner(canvas, at(0.2), 58.0, [faded(INK, fade), faded(GOLD, fade)], text);
    }
    if let Some(lap) = progress.lap_time(done - 1) {
        let is_best = done > 1 && progress.best_lap(laps) == Some(lap);
        let text = format!("{}  {}", if is_best { "BEST LAP" } else { "LAP" }, lap_clock(lap));
        banner(canvas, at(0.29), 28.0, [faded(if is_best { MINT } else { CREAM }, fade), faded(PLATE, fade)], &text);
    }
}
