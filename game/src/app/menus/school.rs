//! The driving school's pages: the offer on the title, the list of lessons, and how one went.

use glam::vec2;
use hairpin_engine::input::{KeyCode, PadButton};

use super::list::Cursor;
use super::page::Page;
use super::{Command, Context, Menus, Screen};
use crate::app::Action;
use hairpin_content::modes::school::{self, Attempt, Verdict};
use hairpin_content::modes::{Medal, ModeKind, Records};
use hairpin_content::project::LESSONS;
use hairpin_race::sim::lap_clock;
use hairpin_view::hud::style::{GOLD, INK, plate, wrapped};

impl Menus {
    /// Opens the list at the first lesson that has not been passed.
    pub(super) fn open_school(&mut self, context: &Context) {
        let is_new = |id: &&str| context.profile.progress().lesson(id).is_none();
        self.open_at(Screen::School, context.project.ids(LESSONS).iter().position(is_new).unwrap_or(0));
    }

    /// Offers the school to a player who has achieved nothing yet, without standing in their way.
    pub(super) fn offer_school(&mut self, page: &Page, context: &Context) {
        let profile = &context.profile;
        // A race that was left unfinished makes nobody an old hand.
        let career = profile.progress();
        let has_played = career.totals.races > 0 || !career.lessons.is_empty() || !career.seasons.is_empty();
        let is_newcomer = !has_played && *profile.records() == Records::default();
        if !is_newcomer || !ModeKind::offered(context.project).contains(&&school::KIND) {
            return;
        }
        let (canvas, glyphs, text) = (&page.canvas, page.glyphs(), page.canvas.legible(32.0));
        let (key, name) = (page.input(["Y", "L"]), page.words.name("mode", school::KIND.id));
        let lines = wrapped(canvas, text, page.side().1 - 60.0, &page.words.get("school-offer"));
        let width =
            lines.iter().map(|line| canvas.text_width(text, line)).fold(glyphs.prompt_width(key, &name), f32::max);
        let size = vec2(width + 56.0, text * lines.len() as f32 + glyphs.height() + 22.0);
        let at = canvas.size() - vec2(size.x + 50.0, 70.0 + size.y / 2.0);
        plate(canvas, at, size, GOLD);
        for (row, line) in lines.iter().enumerate() {
            canvas.text(at + vec2(30.0, 6.0 + text * (row as f32 + 0.5) - size.y / 2.0), text, 0.0, INK, line);
        }
        glyphs.prompt(at + vec2(24.0, (size.y - glyphs.height()) / 2.0 - 9.0), key, &name);
        if context.devices.is_pressed(PadButton::Y, KeyCode::KeyL) || page.clicked(at, size).is_some() {
            self.open_school(context);
        }
    }

    pub(super) fn verdict(
        &mut self,
        page: &Page,
        cursor: &mut Cursor,
        context: &Context,
        attempt: &Attempt,
    ) -> Option<Command> {
        let Verdict { time_s, is_passed, medal, advice, is_void } = attempt.verdict()?;
        let words = page.words;
        page.worded_heading(&match medal {
            _ if !is_passed => words.get("heading-not-yet"),
            Medal::None => words.get("passed").to_uppercase(),
            medal => words.name("medal", medal.word()).to_uppercase(),
        });
        page.aside(&advice.sentence(words, |speed| context.options.units.speed_text(speed)));
        let label = if is_void { words.get("your-void-time") } else { words.get("your-time") };
        page.pair(true, &label, &lap_clock(time_s));
        if let Some(medals) = attempt.medal_times() {
            for medal in [Medal::Gold, Medal::Silver, Medal::Bronze] {
                page.pair(false, &words.name("medal", medal.word()), &lap_clock(medals.of(medal)));
            }
        }

        let mut list = page.list(cursor);
        let devices = context.devices;
        let is_reset = devices.all().into_iter().any(|device| devices.read(device, Action::Reset).was_pressed);
        let next = context.project.ids(LESSONS).into_iter().skip_while(|id| *id != attempt.id()).nth(1);
        let mut ways_on = vec![("try-again", Command::Restart)];
        ways_on.extend(next.map(|next| ("next-lesson", Command::Lesson(next.into()))));
        // After a gold there is nothing left to try again for.
        if medal >= Medal::Gold {
            ways_on.reverse();
        }
        let mut command = is_reset.then_some(Command::Restart);
        for (key, way_on) in ways_on {
            if list.button(key) {
                command = Some(way_on);
            }
        }
        if list.button("all-lessons") {
            self.open_school(context);
        }
        command.or(self.ways_out(&mut list, context))
    }
}

pub fn lessons(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
    page.heading("heading-school");
    let (project, mut list, mut command) = (context.project, page.list(cursor), None);
    let words = page.words;
    for (id, lesson) in project.ids(LESSONS).into_iter().filter_map(|id| project.lesson(id).ok()) {
        let result = context.profile.progress().lesson(id);
        let note = match result.map(|result| result.medal) {
            None => String::new(),
            Some(Medal::None) => words.get("passed"),
            Some(medal) => words.name("medal", medal.word()),
        };
        if list.entry(&words.name_or("lesson", id, &lesson.title), &note, true) {
            command = Some(Command::Lesson(id.into()));
        }
        if list.is_chosen() {
            page.aside(&words.description("lesson", id, &lesson.description));
            page.fact("track", &words.name("track", &lesson.track));
            page.fact("car", &words.name("vehicle", &lesson.vehicle));
            page.fact("your-best", &result.map_or(words.get("none-yet"), |result| lap_clock(result.time_s)));
            page.aside(&words.get("lesson-tips"));
        }
    }
    command
}
