//! The head-up display.

mod company;
mod gauge;
mod items;
pub mod minimap;
mod modes;
mod names;
mod notices;
mod school;
pub mod style;

pub use gauge::Units;
use glam::{IVec2, Vec2, vec2};
use hairpin_engine::ui::{Canvas, Rect};
use imgui::Ui;
pub use modes::ModeDisplay;
use style::*;

use super::colour_of;
use hairpin_content::say;
use hairpin_content::words::Words;
use hairpin_race::sim::race::RaceState;
use hairpin_race::sim::{lap_clock, noise, score_text};

const MARGIN: f32 = 26.0;
const STANDINGS_ROWS: usize = 8;

/// A canvas over `area` that is 720 units high, or more if the area is narrow.
pub fn canvas(ui: &Ui, area: Rect) -> Canvas<'_> {
    Canvas::new(ui, area, vec2(900.0, if area.size.x > 2.4 * area.size.y { 520.0 } else { 720.0 }))
}

/// The same for a pane among many.
pub fn small_canvas(ui: &Ui, area: Rect) -> Canvas<'_> {
    Canvas::new(ui, area, vec2(480.0, 480.0))
}

pub fn minimap_area(canvas: &Canvas) -> Rect {
    Rect { origin: vec2(MARGIN, canvas.size().y - MARGIN - 140.0), size: vec2(200.0, 140.0) }
}

/// One car's display.
pub struct Hud<'a> {
    pub canvas: Canvas<'a>,
    pub words: &'a Words,
    pub race: &'a RaceState,
    pub car: usize,
    pub blend: f32,
    pub units: Units,
    /// How strongly speed lines show, from 0 to 1.
    pub speed_lines: f32,
}

impl Hud<'_> {
    pub fn draw(&self) {
        self.draw_instruments();
        if self.race.cars().len() > 1 {
            self.position();
            self.standings();
        }
        if !self.race.setup().track.is_endless() {
            self.times();
        }
        self.lap_notice();
    }

    /// The part that says nothing of laps and places.
    pub(crate) fn draw_instruments(&self) {
        let (canvas, size) = (&self.canvas, self.canvas.size());
        self.speed_lines();
        minimap::draw(canvas, self.race, self.car, self.blend, minimap_area(canvas));
        gauge::draw(canvas, self.words, &self.race.cars()[self.car], self.units, size - MARGIN - 88.0);
        self.item_slot(size - vec2(MARGIN + 88.0, MARGIN + 246.0), 44.0);
        self.notices();
        self.forks();
    }

    fn position(&self) {
        let (canvas, position) = (&self.canvas, self.race.cars()[self.car].position);
        let number = position.to_string();
        let at = vec2(MARGIN + 4.0, MARGIN + 36.0);
        let width = canvas.text_width(84.0, &number);
        plate(canvas, at, vec2(width + 84.0, 72.0), CORAL);
        canvas.text(at + vec2(16.0, 0.0), 84.0, 0.0, ON_ACCENT, &number);
        let suffix = say!(self.words, "place-suffix", place = position);
        fitted(canvas, at + vec2(width + 23.0, -14.0), vec2(58.0, 32.0), 0.0, ON_ACCENT, &suffix);
        canvas.text(at + vec2(width + 20.0, 16.0), 24.0, 0.0, INK, &format!("/ {}", self.race.cars().len()));
    }

    /// The cars around this one, with the gap from it to each.
    fn standings(&self) {
        let (canvas, race) = (&self.canvas, self.race);
        let own = race.cars()[self.car].position - 1;
        let rows = if canvas.size().y < 600.0 { 5 } else { STANDINGS_ROWS };
        let first = own.saturating_sub(rows / 2).min(race.cars().len().saturating_sub(rows));
        for (row, &index) in race.standings().iter().skip(first).take(rows).enumerate() {
            let car = &race.cars()[index];
            let at = vec2(MARGIN - 4.0, MARGIN + 94.0 + 25.0 * row as f32);
            let ink = if index == self.car { INK } else { CREAM };
            plate(canvas, at, vec2(186.0, 23.0), if index == self.car { CREAM } else { PLATE });
            plate(canvas, at + Vec2::X * 29.0, vec2(5.0, 23.0), rgba(colour_of(race, car)));
            canvas.text(at + Vec2::X * 15.0, 17.0, 0.5, ink, &car.position.to_string());
            fitted(canvas, at + Vec2::X * 41.0, vec2(92.0, 17.0), 0.0, ink, &self.words.driver(&car.entrant.name));
            let is_ahead = first + row < own;
            let gap = if is_ahead { race.gap(index, self.car) } else { race.gap(self.car, index) };
            if car.is_retired() {
                fitted(canvas, at + Vec2::X * 179.0, vec2(44.0, 17.0), 1.0, DIM, &self.words.get("out"));
            } else if race.ranks_by_score() {
                fitted(canvas, at + Vec2::X * 179.0, vec2(46.0, 17.0), 1.0, ink, &score_text(car.standing.score));
            } else if let Some(gap) = gap
                && index != self.car
            {
                let colour = if (first + row).abs_diff(own) > 1 {
                    DIM
                } else if is_ahead {
                    GOLD
                } else {
                    MINT
                };
                figures(
                    canvas,
                    at + Vec2::X * 179.0,
                    17.0,
                    colour,
                    &format!("{}{gap:.1}", if is_ahead { "-" } else { "+" }),
                );
            }
        }
    }

    fn times(&self) {
        let (canvas, race) = (&self.canvas, self.race);
        let (progress, laps) = (&race.cars()[self.car].progress, race.setup().laps);
        let lap = progress.laps_done().min(laps - 1);
        let at = vec2(canvas.size().x - MARGIN - 196.0, MARGIN + 22.0);
        plate(canvas, at, vec2(196.0, 44.0), PLATE);
        let is_stage = race.setup().track.is_stage();
        let count = if is_stage {
            format!("{:.0}%", progress.laps().clamp(0.0, 1.0) * 100.0)
        } else if laps > 500 {
            format!("{}", lap + 1)
        } else {
            format!("{} / {laps}", lap + 1)
        };
        let (count, height) = fit(canvas, 42.0, 106.0, &count);
        let label = if is_stage { self.words.get("hud-stage") } else { self.words.get("hud-lap") };
        fitted(canvas, at + vec2(16.0, 3.0), vec2(160.0 - canvas.text_width(height, &count), 20.0), 0.0, GOLD, &label);
        canvas.text(at + Vec2::X * 182.0, height, 1.0, CREAM, &count);

        let running = progress.lap_time(lap).or(progress.lap_start(lap).map(|start| (race.time() - start) as f32));
        let last = lap.checked_sub(1).and_then(|lap| progress.lap_time(lap));
        for (row, (label, time)) in
            [("hud-time", running), ("hud-last", last), ("hud-best", progress.best_lap(laps))].into_iter().enumerate()
        {
            let at = at + vec2(-6.0 - 4.6 * row as f32, 38.0 + 27.0 * row as f32);
            plate(canvas, at, vec2(196.0, 25.0), PLATE);
            fitted(canvas, at + Vec2::X * 14.0, vec2(74.0, 15.0), 0.0, DIM, &self.words.get(label));
            figures(
                canvas,
                at + Vec2::X * 184.0,
                22.0,
                if row == 0 { CREAM } else { DIM },
                &time.map_or("-:--.---".into(), lap_clock),
            );
        }
    }

    fn speed_lines(&self) {
        let car = &self.race.cars()[self.car];
        let by_speed = (car.speed() - 38.0) / 25.0 + 0.35 * car.handling.air_brake;
        let strength = by_speed.max(self.race.is_boosted(car).into()).max(car.handling.moves.kick_s * 5.0).min(1.0)
            * self.speed_lines;
        let centre = self.canvas.size() * vec2(0.5, 0.45);
        let time = (self.race.time() % 1000.0) as f32 + self.blend / 120.0;
        if strength > 0.0 {
            for line in 0..26 {
                let phase = time * 4.5 + noise::white(IVec2::new(line, 0), 1);
                let way = Vec2::from_angle(noise::white(IVec2::new(line, phase as i32), 2) * std::f32::consts::TAU);
                let at = |share: f32| centre + way * self.canvas.size() * share;
                let head = at(0.34 + 0.3 * phase.fract());
                let tail = at(0.46 + 0.45 * phase.fract());
                self.canvas
                    .polygon(&[head, tail - way.perp() * 2.0, tail + way.perp() * 2.0], faded(CREAM, 0.3 * strength));
            }
        }
    }
}
