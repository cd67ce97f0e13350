//! The head-up display.

mod company;
mod gauge;
mod glyphs;
mod items;
pub mod minimap;
mod modes;
mod names;
mod notices;
mod school;
pub mod style;

pub use gauge::Units;
use glam::{IVec2, Vec2, vec2};
pub use glyphs::Glyphs;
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

/// The height of a line whose capitals are 12 pixels high, in a window of this size.
const LEAST_TEXT_PIXELS: f32 = 20.0;
const LEAST_TEXT_WINDOW: Vec2 = vec2(1280.0, 800.0);

/// The height of the smallest text in a window, at a player's text size.
pub fn least_text(window: Vec2, text_size: f32) -> f32 {
    LEAST_TEXT_PIXELS * text_size * (window / LEAST_TEXT_WINDOW).min_element()
}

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
    /// The height of its labels.
    fn small(&self) -> f32 {
        self.canvas.legible(18.0)
    }

    /// The height of a row of them.
    fn row_height(&self) -> f32 {
        1.2 * self.small() + 2.0
    }

    /// Whether the text is so large for this pane that only the chief figures have room.
    fn is_cramped(&self) -> bool {
        self.small() > 0.045 * self.canvas.size().y
    }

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
        self.item_slot(size - vec2(MARGIN + 88.0, MARGIN + 216.0 + 2.5 * self.small()), 44.0);
        self.notices();
        self.forks();
    }

    fn position(&self) {
        let (canvas, position) = (&self.canvas, self.race.cars()[self.car].position);
        let number = position.to_string();
        let at = vec2(MARGIN + 4.0, MARGIN + 36.0);
        let width = canvas.text_width(84.0, &number);
        let field = format!("/ {}", self.race.cars().len());
        plate(canvas, at, vec2(width + 36.0 + canvas.text_width(24.0, &field).max(48.0), 72.0), CORAL);
        canvas.text(at + vec2(16.0, 0.0), 84.0, 0.0, ON_ACCENT, &number);
        let suffix = say!(self.words, "place-suffix", place = position);
        if self.small() < 45.0 {
            canvas.text(at + vec2(width + 23.0, -19.0), 32.0, 0.0, ON_ACCENT, &suffix);
        }
        canvas.text(at + vec2(width + 20.0, 17.0), 24.0, 0.0, INK, &field);
    }

    /// The cars around this one, with the gap from it to each.
    fn standings(&self) {
        let (canvas, race) = (&self.canvas, self.race);
        let own = race.cars()[self.car].position - 1;
        let (text, pitch) = (self.small(), self.row_height() + 2.0);
        let rows = (((0.46 * canvas.size().y - MARGIN - 80.0) / pitch) as usize).min(STANDINGS_ROWS);
        // Fewer could not show the cars on both sides.
        let rows = if rows < 3 && text > 45.0 { 0 } else { rows.max(3) };
        let first = own.saturating_sub(rows / 2).min(race.cars().len().saturating_sub(rows));
        for (row, &index) in race.standings().iter().skip(first).take(rows).enumerate() {
            let car = &race.cars()[index];
            let at = vec2(MARGIN - 4.0, MARGIN + 80.0 + pitch * (row as f32 + 0.5));
            let end = at + Vec2::X * 9.9 * text;
            let ink = if index == self.car { INK } else { CREAM };
            plate(canvas, at, vec2(10.3 * text, pitch - 2.0), if index == self.car { CREAM } else { PLATE });
            plate(canvas, at + Vec2::X * 1.5 * text, vec2(5.0, pitch - 2.0), rgba(colour_of(race, car)));
            canvas.text(at + Vec2::X * 0.8 * text, text, 0.5, ink, &car.position.to_string());
            let room = if index == self.car && !race.ranks_by_score() { 7.6 } else { 5.4 };
            fitted(
                canvas,
                at + Vec2::X * 2.1 * text,
                vec2(room, 1.0) * text,
                0.0,
                ink,
                &self.words.driver(&car.entrant.name),
            );
            let is_ahead = first + row < own;
            let gap = if is_ahead { race.gap(index, self.car) } else { race.gap(self.car, index) };
            if car.is_retired() {
                canvas.text(end, text, 1.0, DIM, &self.words.get("out"));
            } else if race.ranks_by_score() {
                canvas.text(end, text, 1.0, ink, &score_text(car.standing.score));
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
                figures(canvas, end, text, colour, &format!("{}{gap:.1}", if is_ahead { "-" } else { "+" }));
            }
        }
    }

    fn times(&self) {
        let (canvas, race) = (&self.canvas, self.race);
        let (progress, laps) = (&race.cars()[self.car].progress, race.setup().laps);
        let lap = progress.laps_done().min(laps - 1);

        let is_stage = race.setup().track.is_stage();
        let count = if is_stage {
            format!("{:.0}%", progress.laps().clamp(0.0, 1.0) * 100.0)
        } else if laps > 500 {
            format!("{}", lap + 1)
        } else {
            format!("{} / {laps}", lap + 1)
        };

        let label = if is_stage { self.words.get("hud-stage") } else { self.words.get("hud-lap") };
        let labels = ["hud-time", "hud-last", "hud-best"].map(|key| self.words.get(key));
        let of_rows = labels.iter().map(|label| self.readout_width(label, "0:00.000")).fold(196.0, f32::max);
        let width = of_rows.max(canvas.text_width(20.0, &label) + canvas.text_width(42.0, &count) + 44.0);
        let at = vec2(canvas.size().x - MARGIN - width, MARGIN + 22.0);
        plate(canvas, at, vec2(width, canvas.legible(42.0) + 2.0), PLATE);
        canvas.text(at + vec2(16.0, 2.0), 20.0, 0.0, GOLD, &label);
        canvas.text(at + Vec2::X * (width - 14.0), 42.0, 1.0, CREAM, &count);

        let running = progress.lap_time(lap).or(progress.lap_start(lap).map(|start| (race.time() - start) as f32));
        let last = lap.checked_sub(1).and_then(|lap| progress.lap_time(lap));
        let rows = labels.iter().zip([running, last, progress.best_lap(laps)]).take(self.time_rows());
        for (row, (label, time)) in rows.enumerate() {
            let colour = if row == 0 { CREAM } else { DIM };
            self.readout(
                self.under_lap(row) - Vec2::X * width,
                width,
                label,
                colour,
                &time.map_or("-:--.---".into(), lap_clock),
            );
        }
    }

    fn time_rows(&self) -> usize {
        if self.is_cramped() { 1 } else { 3 }
    }

    /// The right end of a row under the lap's number.
    fn under_lap(&self, row: usize) -> Vec2 {
        let down = self.canvas.legible(42.0) / 2.0 + 3.0 + (self.row_height() + 4.0) * (row as f32 + 0.5);
        vec2(self.canvas.size().x - MARGIN - SLANT * down, MARGIN + 22.0 + down)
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
