//! What each mode adds to the display.

use glam::{Vec2, vec2};

use super::style::*;
use super::{Hud, MARGIN};
use hairpin_content::modes::endless::Endless;
use hairpin_content::modes::school::Attempt;
use hairpin_content::modes::time_trial::{SECTORS, TimeTrial, sector_time};
use hairpin_content::modes::{Readout, RunningMode, Scoreboard, Tone};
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
        plate(&self.canvas, at, vec2(width, self.row_height() + 2.0), PLATE);
        let figure = clipped(&self.canvas, 22.0, width - 30.0, figure);
        let room = width - 30.0 - self.canvas.text_width(22.0, &figure);
        fitted(&self.canvas, at + Vec2::X * 13.0, vec2(room, self.small()), 0.0, DIM, label);
        figures(&self.canvas, at + Vec2::X * (width - 12.0), 22.0, colour, &figure);
    }

    /// What it takes to show all of both, up to a third of the pane.
    pub(super) fn readout_width(&self, label: &str, figure: &str) -> f32 {
        let even_digits = figure.replace(|letter: char| letter.is_ascii_digit(), "0");
        let width = self.canvas.text_width(self.small(), label) + self.canvas.text_width(22.0, &even_digits) + 40.0;
        width.min(0.4 * self.canvas.size().x)
    }

    /// Readouts down the left edge, all of one width. Returns their right edge.
    pub(super) fn column(&self, rows: &[(String, Rgba, String)]) -> f32 {
        let width = rows.iter().map(|(label, _, figure)| self.readout_width(label, figure)).fold(240.0, f32::max);
        for (row, (label, colour, figure)) in rows.iter().enumerate() {
            let down = (self.row_height() + 4.0) * (row as f32 + 0.5);
            self.readout(vec2(MARGIN + 10.0 - SLANT * down, MARGIN + down), width, label, *colour, figure);
        }
        MARGIN + 10.0 + width
    }

    /// The same for a share, which is drawn as a bar.
    fn gauge_readout(&self, at: Vec2, width: f32, label: &str, colour: Rgba, share: f32) {
        const BAR: Vec2 = vec2(64.0, 11.0);
        self.readout(at, width, label, colour, "");
        meter(&self.canvas, at + Vec2::X * (width - BAR.x - 12.0), BAR, share, colour);
    }

    pub(super) fn medal_name(&self, medal: Medal) -> String {
        self.words.name("medal", medal.word()).to_uppercase()
    }

    /// A banner between the corners' readouts.
    fn top_banner(&self, below: f32, height: f32, colours: [Rgba; 2], text: &str) {
        let room = (self.canvas.size().x - 330.0 - 13.0 * self.small()).max(300.0);
        let height = self.canvas.legible(height);
        let mut at = self.top() + Vec2::Y * below * self.small() / 18.0;
        for line in wrapped(&self.canvas, height, room, text).iter().take(4) {
            banner(&self.canvas, at, height, colours, line);
            at.y += 1.3 * height;
        }
    }

    fn time_trial(&self, trial: &TimeTrial, medals: Option<MedalTimes>) {
        let (canvas, words, race) = (&self.canvas, self.words, self.race);

        let label = match trial.target() {
            Some(record) if record.vehicle != race.setup().roster[0].vehicle_id && !trial.is_like_for_like() => {
                say!(words, "hud-record-in", vehicle = words.name("vehicle", &record.vehicle)).to_uppercase()
            }
            Some(_) if !trial.is_like_for_like() => words.get("other-tuning").to_uppercase(),
            _ => words.get("record").to_uppercase(),
        };
        let mut rows = vec![(label, GOLD, trial.target().map_or("-:--.---".into(), |record| lap_clock(record.time_s)))];
        rows.extend(trial.friends_time().map(|time| (words.get("hud-friend"), AQUA, lap_clock(time))));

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
            rows.push((format!("{}   {change}", say!(words, "sector", number = sector + 1)), colour, figure));
        }

        let medal_of =
            |time: Option<f32>| medals.zip(time).map_or(Medal::None, |(medals, time)| medals.medal_for(time));
        if let Some(medals) = medals {
            let next = medals.after(medal_of(trial.own_record().map(|record| record.time_s)));
            rows.push((self.medal_name(next), medal_colour(next), lap_clock(medals.of(next))));
        }
        self.column(&rows);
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
        let label = |readout: &Readout| self.words.say(&readout.label).to_uppercase();
        let width_of = |readout: &Readout| {
            self.readout_width(&label(readout), &readout.figure) + if readout.share.is_some() { 64.0 } else { 0.0 }
        };
        let readouts: Vec<_> = scoreboard.readouts.iter().flatten().collect();
        let pitch = readouts.iter().map(|readout| width_of(readout) + 6.0).fold(154.0, f32::max);
        let room = self.canvas.size().x - 330.0 - 13.0 * self.small();
        let columns = ((room / pitch) as usize).clamp(1, readouts.len().max(1));
        for (index, readout) in readouts.iter().enumerate() {
            let across = 3.0 + pitch * ((index % columns) as f32 - columns as f32 / 2.0);
            let at = self.top() + vec2(across, (self.row_height() + 4.0) * (index / columns) as f32 - 6.0);
            let colour = match readout.tone {
                Tone::Good => GOLD,
                Tone::Neutral => AQUA,
                Tone::Bad => CORAL,
            };
            match readout.share {
                Some(share) => self.gauge_readout(at, pitch - 6.0, &label(readout), colour, share),
                None => self.readout(at, pitch - 6.0, &label(readout), colour, &readout.figure),
            }
        }
        if let Some(caption) = &scoreboard.caption {
            let text = self.words.say(caption).to_uppercase();
            let width = self.readout_width(&text, "");
            self.readout(self.under_lap(self.time_rows()) - Vec2::X * width, width, &text, GOLD, "");
        }
        let below = 26.0 * readouts.len().div_ceil(columns) as f32 + if readouts.is_empty() { 0.0 } else { 10.0 };
        if let Some(text) = &scoreboard.message {
            self.top_banner(below + 44.0, 26.0, [AQUA, PLATE], &self.words.say(text).to_uppercase());
        }
        if let Some(text) = &scoreboard.banner {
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
        let label = self.words.get("hud-road");
        self.gauge_readout(at, self.readout_width(&label, "") + 64.0, &label, CORAL, endless.skill());
        if endless.time_up_at().is_some() {
            banner(canvas, canvas.size() * vec2(0.5, 0.24), 58.0, [INK, GOLD], &self.words.get("hud-time-up"));
        }
    }
}

/// A difference in time, and its colour.
fn signed(seconds: f32) -> (Rgba, String) {
    (if seconds <= 0.0 { MINT } else { CORAL }, format!("{seconds:+.2}"))
}
