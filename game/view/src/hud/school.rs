//! What a lesson shows: what to do, how far there is to go, and the time to beat.

use glam::{Vec2, vec2};

use super::Hud;
use super::style::*;
use hairpin_content::modes::school::Attempt;
use hairpin_race::sim::lap_clock;

/// The lesson's description stays up this long after the start.
const DESCRIPTION_SHOWN_S: f32 = 3.0;

impl Hud<'_> {
    pub(super) fn lesson(&self, attempt: &Attempt) {
        let (canvas, words, lesson) = (&self.canvas, self.words, attempt.lesson());
        let mut rows = vec![(words.get("hud-time"), CREAM, lap_clock(attempt.seconds(self.race)))];
        if let Some(medals) = attempt.medal_times() {
            let next = attempt.next_medal();
            rows.push((self.medal_name(next), medal_colour(next), lap_clock(medals.of(next))));
        }
        for need in attempt.needs() {
            let colour = if need.is_met() { MINT } else { CREAM };
            rows.push((words.name("skill", need.kind.label()).to_uppercase(), colour, words.say(&need.progress())));
        }
        let left = self.column(&rows) + 20.0;
        // In the middle if there is room there, and otherwise in what the column leaves.
        let middle = (canvas.size().x / 2.0).max(left + 300.0);
        let (top, room) = (self.top().with_x(middle), 2.0 * (canvas.size().x - middle).min(middle - left) - 40.0);

        let (title, height) =
            fit(canvas, 26.0, room, &words.name_or("lesson", attempt.id(), &lesson.title).to_uppercase());
        banner(canvas, top - Vec2::Y * 6.0, height, [CREAM, PLATE], &title);
        meter(canvas, top + vec2(-150.0, 0.8 * height), vec2(300.0, 9.0), attempt.share_done(self.race), GOLD);
        let opacity = DESCRIPTION_SHOWN_S - self.race.time() as f32;
        let description = words.description("lesson", attempt.id(), &lesson.description);
        let text = canvas.legible(22.0);
        for (index, line) in wrapped(canvas, text, room, &description).iter().take(6).enumerate() {
            let at = top + Vec2::Y * (height + 1.3 * text * (index as f32 + 0.8));
            banner(canvas, at, text, [faded(CREAM, opacity), faded(PLATE, opacity)], line);
        }
    }
}
