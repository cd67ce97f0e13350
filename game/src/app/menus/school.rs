//! The driving school's pages: the offer on the title, the list of lessons, and how one went.

use glam::vec2;
use hairpin_engine::input::{KeyCode, PadButton};

use super::list::Cursor;
use super::page::{Page, display_name};
use super::{Command, Context, Menus, Screen};
use crate::app::Action;
use hairpin_content::modes::school::{Attempt, Verdict};
use hairpin_content::modes::{Medal, Records};
use hairpin_content::project::LESSONS;
use hairpin_race::sim::lap_clock;
use hairpin_view::hud::style::{CREAM, GOLD, INK, PLATE, plate};

impl Menus {
    /// Opens the list at the first lesson that has not been passed.
    pub(super) fn open_school(&mut self, context: &Context) {
        let is_new = |id: &&str| context.profile.progress().lesson(id).is_none();
        self.open_at(Screen::School, context.project.ids(LESSONS).iter().position(is_new).unwrap_or(0));
    }

    /// Offers the school to a player who has achieved nothing yet, without standing in their way.
    pub(super) fn offer_school(&mut self, page: &Page, context: &Context) {
        const OFFER: &str = "New here? Try the driving school";
        let profile = &context.profile;
        // A race that was left unfinished makes nobody an old hand.
        let career = profile.progress();
        let has_played = career.totals.races > 0 || !career.lessons.is_empty() || !career.seasons.is_empty();
        let is_newcomer = !has_played && *profile.records() == Records::default();
        if !is_newcomer || context.project.ids(LESSONS).is_empty() {
            return;
        }
        let canvas = &page.canvas;
        let size = vec2(canvas.text_width(32.0, OFFER) + 48.0, 76.0);
        let at = canvas.size() - vec2(size.x + 60.0, 130.0);
        plate(canvas, at, size, GOLD);
        canvas.text(at + vec2(24.0, -15.0), 32.0, 0.0, INK, OFFER);
        let key = if page.shows_pad { "Y" } else { "L" };
        plate(canvas, at + vec2(18.0, 19.0), vec2(30.0, 25.0), PLATE);
        canvas.text(at + vec2(33.0, 19.0), 22.0, 0.5, CREAM, key);
        canvas.text(at + vec2(58.0, 19.0), 22.0, 0.0, INK, "Driving school");

        let devices = context.devices;
        let on_pad = devices.pads.iter().any(|pad| pad.was_pressed(PadButton::Y));
        let on_keys = devices.keyboard.is_some_and(|keys| keys.was_pressed(KeyCode::KeyL));
        if on_pad || on_keys || page.clicked(at, size).is_some() {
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
        page.heading(&match medal {
            _ if !is_passed => "NOT YET".into(),
            Medal::None => "PASSED".into(),
            medal => medal.word().to_uppercase(),
        });
        let units = context.options.units;
        page.aside(0, &advice.sentence(|speed| format!("{:.0} {}", units.speed(speed), units.word())));
        let label = if is_void { "Your time, not kept after an edit or a rewind" } else { "Your time" };
        page.table_row(3, true, &[(0.03, 0.0, label), (0.97, 1.0, &lap_clock(time_s))]);
        if let Some(medals) = attempt.medal_times() {
            for (row, medal) in [Medal::Gold, Medal::Silver, Medal::Bronze].into_iter().enumerate() {
                page.fact(row + 4, &display_name(medal.word()), &lap_clock(medals.of(medal)));
            }
        }

        let mut list = page.list(cursor);
        let devices = context.devices;
        let is_reset = devices.all().into_iter().any(|device| devices.read(device, Action::Reset).was_pressed);
        let mut command = (list.button("Try again") || is_reset).then_some(Command::Restart);
        let next = context.project.ids(LESSONS).into_iter().skip_while(|id| *id != attempt.id()).nth(1);
        if let Some(next) = next
            && list.button("Next lesson")
        {
            command = Some(Command::Lesson(next.into()));
        }
        if list.button("All lessons") {
            self.open_school(context);
        }
        command.or(self.ways_out(&mut list))
    }
}

pub fn lessons(page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
    page.heading("DRIVING SCHOOL");
    let (project, mut list, mut command) = (context.project, page.list(cursor), None);
    if project.ids(LESSONS).is_empty() {
        page.aside(0, "There is no lesson in the data folder. Make one in the workbench, under Modes.");
    }
    for (id, lesson) in project.ids(LESSONS).into_iter().filter_map(|id| project.lesson(id).ok()) {
        let result = context.profile.progress().lesson(id);
        let note = match result.map(|result| result.medal) {
            None => "",
            Some(Medal::None) => "passed",
            Some(medal) => medal.word(),
        };
        if list.entry(lesson.title_or(id), note, true) {
            command = Some(Command::Lesson(id.into()));
        }
        if list.is_chosen() {
            page.aside(0, &lesson.description);
            page.fact(4, "Track", &page.cell(0.7, &display_name(&lesson.track)));
            page.fact(5, "Car", &page.cell(0.7, &display_name(&lesson.vehicle)));
            page.fact(6, "Your best", &result.map_or("none yet".into(), |result| lap_clock(result.time_s)));
            page.aside(8, "Back on the road, usually Y or R, starts a lesson again. Options can steer you off walls.");
        }
    }
    command
}
