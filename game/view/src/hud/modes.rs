//! What each mode adds to the display.

use glam::{Vec2, vec2};

use super::style::*;
use super::{Hud, MARGIN};
use hairpin_content::modes::endless::Endless;
use hairpin_content::modes::school::Attempt;
use hairpin_content::modes::time_trial::{SECTORS, TimeTrial, sector_time};
use hairpin_content::modes::{RunningMode, Scoreboard, Tone};
use hairpin_content::project::modes::medals::{Medal, MedalTimes};
use hairpin_content::say;
use hairpin_race::sim::lap_clock;

/// A lap's sectors stay up this long into the next.
const LAP_SHOWN_S: f64 = 5.0;
const HURRY_S: f32 = 6.0;

/// What there is to show of a race's mode.
#[derive(Default)]
pub struct ModeDisplay<'a> {
    pub scoreboard: Scoreboard,
    /// The rules, if they run at this computer. The modes for one player are drawn from those.
    pub mode: Option<&'a RunningMode>,
    /// A time trial's, once they are known.
    pub medals: Option<MedalTimes>,
}

impl Hud<'_> {
    pub fn draw_in_mode(&self, display: &ModeDisplay) {
        if display.mode.and_then(RunningMode::get::<Attempt>).is_some() {
            self.draw_instruments();
        } else {
            self.draw();
        }
        self.draw_mode(display);
    }

    /// Only what the mode adds.
    pub fn draw_mode(&self, display: &ModeDisplay) {
        self.scoreboard(&display.scoreboard);
        let Some(mode) = display.mode else { return };
        if let Some(attempt) = mode.get() {
            self.lesson(attempt);
        } else if let Some(trial) = mode.get() {
            self.time_trial(trial, display.medals);
        } else if let Some(endless) = mode.get() {
            self.endless(endless);
        }
    }

    pub(super) fn top(&self) -> Vec2 {
        vec2(self.canvas.size().x / 2.0, MARGIN + 20.0)
    }

    /// A labelled figure on a plate whose left edge is at `at`.
    pub(super) fn readout(&self, at: Vec2, width: f32, label: &str, colour: Rgba, figure: &str) {
        plate(&self.canvas, at, vec2(width, 27.0), PLATE);
        let (figure, height) = fit(&self.canvas, 22.0, 0.5 * width, figure);
        let room = width - 34.0 - self.canvas.text_width(height, &figure);
        fitted(&self.canvas, at + Vec2::X * 13.0, vec2(room, 15.0), 0.0, DIM, label);
        figures(&self.canvas, at + Vec2::X * (width - 12.0), height, colour, &figure);
    }

    pub(super) fn medal_name(&self, medal: Medal) -> String {
        self.words.name("medal", medal.word()).to_uppercase()
    }

    /// A banner between the corners' readouts.
    fn top_banner(&self, below: f32, height: f32, colours: [Rgba; 2], text: &str) {
        let (text, height) = fit(&self.canvas, height, (self.canvas.size().x - 600.0).max(420.0), text);
        banner(&self.canvas, self.top() + Vec2::Y * below, height, colours, &text);
    }

    fn time_trial(&self, trial: &TimeTrial, medals: Option<MedalTimes>) {
        let (canvas, words, race) = (&self.canvas, self.words, self.race);
        let row = |row: usize| vec2(MARGIN + 8.0 - 4.9 * row as f32, MARGIN + 14.0 + 29.0 * row as f32);
        let label = match trial.target() {
            Some(record) if record.vehicle != race.setup().roster[0].vehicle_id && !trial.is_like_for_like() => {
                say!(words, "hud-record-in", vehicle = words.name("vehicle", &record.vehicle)).to_uppercase()
            }
            Some(_) if !trial.is_like_for_like() => words.get("other-tuning").to_uppercase(),
            _ => words.get("record").to_uppercase(),
        };
        self.readout(
            row(0),
            240.0,
            &label,
            GOLD,
            &trial.target().map_or("-:--.---".into(), |record| lap_clock(record.time_s)),
        );

        let began = race.cars()[self.car].progress.lap_start(trial.laps().len() as u32);
        let is_fresh =
            began.is_some_and(|began| race.time() < began + LAP_SHOWN_S) || race.finish_time(self.car).is_some();
        let just_done = if is_fresh { trial.laps().last() } else { None };
        let target = trial.target().map_or(&[][..], |record| &record.splits_s);
        let (splits, target) = just_done.map_or((trial.splits(), target), |lap| (&lap.splits_s, &lap.target_splits_s));
        for sector in 0..SECTORS {
            let [time, to_beat] = [splits, target].map(|splits| sector_time(splits, sector));
            let (colour, change) =
                time.zip(to_beat).map_or((CREAM, String::new()), |(time, to_beat)| signed(time - to_beat));
            let figure = time.map_or("-.---".into(), |time| format!("{time:.3}"));
            self.readout(
                row(sector + 1),
                240.0,
                &format!("{}   {change}", say!(words, "sector", number = sector + 1)),
                colour,
                &figure,
            );
        }

        let medal_of =
            |time: Option<f32>| medals.zip(time).map_or(Medal::None, |(medals, time)| medals.medal_for(time));
        if let Some(medals) = medals {
            let next = medal_of(trial.own_record().map(|record| record.time_s)).next();
            self.readout(
                row(SECTORS + 1),
                240.0,
                &self.medal_name(next),
                medal_colour(next),
                &lap_clock(medals.of(next)),
            );
        }
        let won = medal_of(just_done.filter(|lap| !lap.is_void).map(|lap| lap.time_s));
        if won != Medal::None {
            self.top_banner(46.0, 26.0, [INK, medal_colour(won)], &self.medal_name(won));
        }
        if began.is_none() && trial.laps().is_empty() {
            self.top_banner(0.0, 24.0, [CREAM, PLATE], &words.get("hud-run-up"));
        } else if trial.is_void() {
            self.top_banner(0.0, 24.0, [CREAM, PLATE], &words.get("hud-void-lap"));
        } else if just_done.is_some_and(|lap| lap.is_record) {
            self.top_banner(0.0, 34.0, [INK, MINT], &words.get("hud-new-record"));
        } else if let Some((colour, delta)) = trial.gap_to_ghost(race).map(signed) {
            plate(canvas, self.top() - Vec2::X * 70.0, vec2(140.0, 46.0), PLATE);
            figures(canvas, self.top() + Vec2::X * 54.0, 40.0, colour, &delta);
        }
    }

    fn scoreboard(&self, scoreboard: &Scoreboard) {
        const PITCH: f32 = 154.0;
        let count = scoreboard.readouts.iter().flatten().count();
        for (column, readout) in scoreboard.readouts.iter().flatten().enumerate() {
            let at = self.top() + vec2(3.0 + PITCH * (column as f32 - count as f32 / 2.0), -6.0);
            let colour = match readout.tone {
                Tone::Good => GOLD,
                Tone::Neutral => AQUA,
                Tone::Bad => CORAL,
            };
            let label = self.words.say(&readout.label).to_uppercase();
            let Some(share) = readout.share else {
                self.readout(at, PITCH - 6.0, &label, colour, &readout.figure);
                continue;
            };
            plate(&self.canvas, at, vec2(PITCH - 6.0, 27.0), PLATE);
            fitted(&self.canvas, at + Vec2::X * 13.0, vec2(58.0, 15.0), 0.0, DIM, &label);
            meter(&self.canvas, at + Vec2::X * 76.0, vec2(PITCH - 94.0, 11.0), share, colour);
        }
        if let Some(text) = &scoreboard.message {
            self.top_banner(80.0, 26.0, [AQUA, PLATE], &self.words.say(text).to_uppercase());
        }
        if let Some(text) = &scoreboard.banner {
            let below = if count == 0 { 0.0 } else { 36.0 };
            self.top_banner(below, 30.0, [INK, GOLD], &self.words.say(text).to_uppercase());
        }
    }

    fn endless(&self, endless: &Endless) {
        let canvas = &self.canvas;
        plate(
            canvas,
            self.top() - Vec2::X * 68.0,
            vec2(136.0, 60.0),
            if endless.clock() < HURRY_S { CORAL } else { PLATE },
        );
        figures(canvas, self.top() + Vec2::X * 52.0, 56.0, CREAM, &format!("{:.1}", endless.clock()));

        let at = vec2(canvas.size().x - MARGIN - 220.0, MARGIN + 22.0);
        plate(canvas, at, vec2(220.0, 44.0), PLATE);
        let colour = if endless.is_record() { MINT } else { CREAM };
        figures(canvas, at + Vec2::X * 204.0, 40.0, colour, &self.units.distance(endless.score()));

        let at = vec2(MARGIN + 4.0, MARGIN + 14.0);
        plate(canvas, at, vec2(240.0, 27.0), PLATE);
        fitted(canvas, at + Vec2::X * 13.0, vec2(62.0, 15.0), 0.0, DIM, &self.words.get("hud-road"));
        meter(canvas, at + Vec2::X * 80.0, vec2(146.0, 11.0), endless.skill(), CORAL);
        if endless.time_up_at().is_some() {
            banner(canvas, canvas.size() * vec2(0.5, 0.24), 58.0, [INK, GOLD], &self.words.get("hud-time-up"));
        }
    }
}

/// A difference in time, and its colour.
fn signed(seconds: f32) -> (Rgba, String) {
    (if seconds <= 0.0 { MINT } else { CORAL }, format!("{seconds:+.2}"))
}
