//! What is announced in the middle of the picture.

use glam::vec2;
use hairpin_engine::clock::TICK;
use hairpin_engine::ui::Canvas;

use super::style::{AQUA, CORAL, CREAM, GOLD, INK, MINT, PLATE, banner, clipped, faded, shadowed};
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::race::{RaceState, ResetCause};
use hairpin_race::sim::track::SIDES;

const SHOWN_S: f32 = 2.5;

pub fn countdown(canvas: &Canvas, race: &RaceState) {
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
}

/// The countdown, and what has gone wrong.
pub fn draw(canvas: &Canvas, race: &RaceState, index: usize) {
    countdown(canvas, race);
    let car = &race.cars()[index];
    let at = |share: f32| canvas.size() * vec2(0.5, share);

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
    if let Some(text) = warning.map(|(_, text)| text).or(reset)
        && race.finish_time(index).is_none()
    {
        banner(canvas, at(0.38), 44.0, [CREAM, CORAL], text);
    }
}

/// The routes that leave the road just ahead, each on its side.
pub fn forks(canvas: &Canvas, race: &RaceState, index: usize) {
    const NOTICE_S: f32 = 4.0;
    let (track, car) = (&race.setup().track, &race.cars()[index]);
    if car.place.route.is_some() || !race.has_started() || race.finish_time(index).is_some() {
        return;
    }
    let mut rows = [0.0; 2];
    for (index, route) in track.routes.iter().enumerate() {
        if !(-15.0..40.0 + NOTICE_S * car.speed()).contains(&track.ahead(car.place.distance, route.from)) {
            continue;
        }
        let is_shut = |way| track.is_barred_at_fork(way, &[index], car.place.distance, car.speed(), race.clock());
        let (note, colour) = match [Some(index), None].map(is_shut) {
            [true, _] => (": SHUT", CORAL),
            [false, true] => (": THE ONLY WAY", GOLD),
            [false, false] => ("", AQUA),
        };
        let text = clipped(canvas, 26.0, 190.0, &track.route_name(index).to_uppercase()) + note;
        let (way, half) = (SIDES[route.side], canvas.text_width(26.0, &text) / 2.0 + 13.0);
        let at = canvas.size() * vec2(0.5, 0.12) + vec2(way * (half + 12.0), rows[route.side]);
        rows[route.side] += 38.0;
        banner(canvas, at, 26.0, [colour, PLATE], &text);
        let corners = [vec2(8.0 * way, -15.0 * way), vec2(32.0 * way, 0.0), vec2(8.0 * way, 15.0 * way)];
        canvas.polygon(&corners.map(|corner| at + corner + vec2(way * half, 0.0)), colour);
    }
}

/// The lap that has just ended.
pub fn laps(canvas: &Canvas, race: &RaceState, index: usize) {
    let (progress, laps) = (&race.cars()[index].progress, race.setup().laps);
    let at = |share: f32| canvas.size() * vec2(0.5, share);
    let done = progress.laps_done();
    if done == 0 || done > laps {
        return;
    }
    let Some(start) = progress.lap_start(done) else { return };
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
