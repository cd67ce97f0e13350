//! What is announced in the middle of the picture.

use glam::{Vec2, vec2};
use hairpin_engine::clock::TICK;

use super::Hud;
use super::style::{AQUA, CORAL, CREAM, GOLD, INK, MINT, ON_ACCENT, PLATE, banner, faded, fit, shadowed};
use hairpin_content::say;
use hairpin_race::sim::lap_clock;
use hairpin_race::sim::race::{Car, ResetCause};
use hairpin_race::sim::track::SIDES;

const SHOWN_S: f32 = 2.5;

impl Hud<'_> {
    /// On the middle line, a share of the way down.
    fn down(&self, share: f32) -> Vec2 {
        self.canvas.size() * vec2(0.5, share)
    }

    pub(super) fn countdown(&self) {
        let (canvas, time) = (&self.canvas, self.race.time() as f32);
        if time < 0.0 {
            let part = time.rem_euclid(1.0);
            let colour = faded(CREAM, 3.0 - 3.0 * part);
            shadowed(canvas, self.down(0.36), 170.0 - 40.0 * part.sqrt(), 0.5, colour, &(-time).ceil().to_string());
        } else if time < 0.9 {
            let (text, height) = fit(canvas, 150.0 + 50.0 * time, 0.8 * canvas.size().x, &self.words.get("hud-go"));
            shadowed(canvas, self.down(0.36), height, 0.5, faded(MINT, 2.7 - 3.0 * time), &text);
        }
    }

    /// What a driver is doing wrong.
    pub(super) fn warning(&self, car: &Car) -> Option<String> {
        if car.is_off_course() {
            return Some(self.words.get("hud-off-course"));
        }
        car.is_going_the_wrong_way().then(|| self.words.get("hud-wrong-way"))
    }

    /// The countdown, and what has gone wrong.
    pub(super) fn notices(&self) {
        self.countdown();
        self.shot_warning();
        let (race, car) = (self.race, &self.race.cars()[self.car]);
        let reset = car.last_reset.filter(|(tick, _)| (race.tick().saturating_sub(*tick) as f32) * TICK < SHOWN_S);
        let reset = reset.and_then(|(_, cause)| match cause {
            ResetCause::Shortcut => Some(self.words.get("hud-no-shortcuts")),
            ResetCause::Edited => None,
            _ => Some(self.words.get("hud-back-on-track")),
        });
        if let Some(text) = self.warning(car).or(reset)
            && race.finish_time(self.car).is_none()
        {
            banner(&self.canvas, self.down(0.38), 44.0, [ON_ACCENT, CORAL], &text);
        }
    }

    /// The routes that leave the road just ahead, each on its side.
    pub(super) fn forks(&self) {
        const NOTICE_S: f32 = 4.0;
        let (canvas, words, race) = (&self.canvas, self.words, self.race);
        let (track, car) = (&race.setup().track, &race.cars()[self.car]);
        if car.place.route.is_some() || !race.has_started() || race.finish_time(self.car).is_some() {
            return;
        }
        let mut rows = [0.0; 2];
        for (index, route) in track.routes.iter().enumerate() {
            if !(-15.0..40.0 + NOTICE_S * car.speed()).contains(&track.ahead(car.place.distance, route.from)) {
                continue;
            }
            let name = match track.layout.routes[index].name.trim() {
                "" => say!(words, "route-number", number = index + 1),
                written => words.name_or("route", written, written),
            };
            let is_shut = |way| track.is_barred_at_fork(way, &[index], car.place.distance, car.speed(), race.clock());
            let (text, colour) = match [Some(index), None].map(is_shut) {
                [true, _] => (say!(words, "hud-route-shut", route = name), CORAL),
                [false, true] => (say!(words, "hud-route-only", route = name), GOLD),
                [false, false] => (name, AQUA),
            };
            let (text, height) = fit(canvas, 26.0, 20.0 * self.small(), &text.to_uppercase());
            let (way, half) = (SIDES[route.side], (canvas.text_width(height, &text) + height) / 2.0);
            // Large text stacks a mode's readouts down the middle, as far as the signs' usual place.
            let down = if self.is_cramped() { 0.3 } else { 0.12 };
            let at = self.down(down) + vec2(way * (half + 12.0), rows[route.side]);
            rows[route.side] += 1.45 * height;
            banner(canvas, at, height, [colour, PLATE], &text);
            let corners = [vec2(8.0 * way, -15.0 * way), vec2(32.0 * way, 0.0), vec2(8.0 * way, 15.0 * way)];
            canvas.polygon(&corners.map(|corner| at + corner + vec2(way * half, 0.0)), colour);
        }
    }

    /// The lap that has just ended.
    pub(super) fn lap_notice(&self) {
        let (canvas, words, race) = (&self.canvas, self.words, self.race);
        let (progress, laps) = (&race.cars()[self.car].progress, race.setup().laps);
        let done = progress.laps_done();
        if done == 0 || done > laps {
            return;
        }
        let Some(start) = progress.lap_start(done) else { return };
        // While another player races on, the AI drives this car, so its pane goes on saying why.
        let is_waiting = done == laps && race.players().any(|other| race.end_time(other).is_none());
        let fade = if is_waiting { 1.0 } else { (SHOWN_S - (race.time() - start) as f32) * 4.0 };
        if fade <= 0.0 {
            return;
        }
        if done + 1 >= laps {
            let text = if done == laps { words.get("hud-finish") } else { words.get("hud-final-lap") };
            banner(canvas, self.down(0.2), 58.0, [faded(INK, fade), faded(GOLD, fade)], &text);
        }
        if let Some(lap) = progress.lap_time(done - 1) {
            let is_best = done > 1 && progress.best_lap(laps) == Some(lap);
            let (label, colour) =
                if is_best { (words.get("hud-best-lap"), MINT) } else { (words.get("hud-lap"), CREAM) };
            banner(
                canvas,
                self.down(0.29),
                28.0,
                [faded(colour, fade), faded(PLATE, fade)],
                &format!("{label}  {}", lap_clock(lap)),
            );
        }
    }
}
