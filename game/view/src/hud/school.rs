//! What a lesson shows: what to do, how far there is to go, and the time to beat.

use glam::{Vec2, vec2};

use super::style::*;
use super::{Hud, MARGIN};
use hairpin_content::modes::school::Attempt;
use hairpin_race::sim::lap_clock;

/// The lesson's description stays up this long after the start.
const DESCRIPTION_SHOWN_S: f32 = 5.0;

impl Hud<'_> {
    pub(super) fn lesson(&self, attempt: &Attempt) {
        let (canvas, words, lesson) = (&self.canvas, self.words, attempt.lesson());
        let row = |row: usize| vec2(MARGIN + 8.0 - 4.9 * row as f32, MARGIN + 14.0 + 29.0 * row as f32);
        self.readout(row(0), 240.0, &words.get("hud-time"), CREAM, &lap_clock(attempt.seconds(self.race)));
        if let Some(medals) = attempt.medal_times() {
            let next = attempt.next_medal();
            let label = self.medal_name(next);
            self.readout(row(1), 240.0, &label, medal_colour(next), &lap_clock(medals.of(next)));
        }
        for (index, need) in attempt.needs().enumerate() {
            let colour = if need.is_met() { MINT } else { CREAM };
            self.readout(
                row(index + 2),
                240.0,
                &words.name("skill", need.kind.label()).to_uppercase(),
                colour,
                &words.say(&need.progress()),
            );
        }

        let (title, height) =
            fit(canvas, 26.0, 340.0, &words.name_or("lesson", attempt.id(), &lesson.title).to_uppercase());
        banner(canvas, self.top() - Vec2::Y * 6.0, height, [CREAM, PLATE], &title);
        meter(canvas, self.top() + vec2(-150.0, 22.0), vec2(300.0, 9.0), attempt.share_done(self.race), GOLD);
        if self.race.cars()[self.car].tally.wall_hits > 0 && self.race.cars()[self.car].speed() < 8.0 {
            let text = &words.get("hud-lesson-again");
            banner(canvas, self.top() + Vec2::Y * 190.0, 24.0, [CREAM, PLATE], text);
        }
        let opacity = DESCRIPTION_SHOWN_S - self.race.time() as f32;
        let description = words.description("lesson", attempt.id(), &lesson.description);
        let (lines, scale) = wrapped_within(canvas, 24.0, 600.0, 3, &description);
        for (index, line) in lines.iter().enumerate() {
            let at = self.top() + Vec2::Y * (82.0 + 31.0 * scale * index as f32);
            banner(canvas, at, 24.0 * scale, [faded(CREAM, opacity), faded(PLATE, opacity)], line);
        }
    }
}
