//! From the title to a choice of mode.

use glam::{Vec2, vec2};

use super::list::{Cursor, List};
use super::page::{CHOOSE, LEFT, Page};
use super::{Command, Context, Menus, ReplayList, Screen};
use hairpin_content::modes::{Best, LAN, ModeKind, Picks, scripted};
use hairpin_content::say;
use hairpin_view::hud::style::{CORAL, CREAM, INK, faded, fit, plate, shadowed};

/// Left alone this long, the title makes way for the race behind it.
const IDLE_S: f32 = 12.0;

/// The game's logo, or else its title, `height` high.
fn draw_name(context: &Context, height: f32) {
    let (canvas, at) = (&context.canvas, vec2(LEFT, height));
    let room = canvas.size().x - 2.0 * LEFT;
    if let Some(logo) = context.logo {
        return canvas.picture(logo, at, (1.4 * height).min(room / logo.aspect));
    }
    let title = context.project.game().title.to_uppercase();
    let height = (height * room / canvas.text_width(height, &title).max(room)).max(0.3 * height);
    let (title, height) = fit(canvas, height, room, &title);
    shadowed(canvas, at, height, 0.0, CREAM, &title);
    plate(canvas, at + Vec2::Y * 0.52 * height, vec2(canvas.text_width(height, &title), height * 0.08), CORAL);
}

impl Menus {
    pub(super) fn recall_plan(&mut self, context: &Context) {
        self.plan.recall(context.project, context.lineup, context.options, context.profile.progress().difficulty);
    }

    pub(super) fn title(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let canvas = &page.canvas;
        let size = page.canvas.size();
        let shown = (IDLE_S - self.idle_s).clamp(0.0, 1.0);
        canvas.fade(Vec2::ZERO, size * vec2(0.7, 1.0), [faded(INK, 0.75 * shown), faded(INK, 0.0)]);
        draw_name(context, 70.0 + 70.0 * shown * shown);
        let words = page.words;
        if shown == 0.0 {
            page.hint(&[(["A", "Enter"], "play")]);
            *cursor = Cursor::default();
            return None;
        }
        page.hint(&[CHOOSE]);
        self.offer_school(page, context);
        self.score = Default::default();
        let mut list = List::new(page, cursor, vec2(LEFT, 300.0), vec2(page.list_width(), 52.0));
        if list.button("play") {
            self.recall_plan(context);
            let last =
                ModeKind::offered(context.project).iter().position(|kind| kind.id == context.options.last_race.mode);
            self.open_at(Screen::Modes, last.unwrap_or(0));
        }
        if context.project.career().events().next().is_some() && list.button("career") {
            self.recall_plan(context);
            self.open_map(context.project, context.profile.progress());
        }
        let note = if self.plan.cheats.is_empty() { String::new() } else { words.get("cheats-on") };
        if list.entry(&words.get("trophies"), &note, true) {
            self.open(Screen::Trophies);
        }
        if list.button("replays") {
            self.replays = ReplayList::of(context.library);
            self.open(Screen::Replays);
        }
        if list.button("options") {
            self.open(Screen::Options);
        }
        let zip = (context.project.game().playtest && list.button("zip-races")).then_some(Command::ZipReplays);
        if list.button("quit") {
            self.open(Screen::Quitting);
        }
        zip
    }

    pub(super) fn quitting(&mut self, page: &Page, cursor: &mut Cursor) -> Option<Command> {
        page.heading("heading-quit");
        let mut list = page.list(cursor);
        let (stays, quits) = (list.button("stay"), list.button("quit"));
        if stays || quits {
            self.close_top();
        }
        quits.then_some(Command::Quit)
    }

    pub(super) fn modes(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("heading-play");
        let words = page.words;
        let (records, mut list) = (context.profile.records(), page.list(cursor));
        for kind in ModeKind::offered(context.project) {
            let note = match (kind.best)(records) {
                Some(Best::Wins(count)) => say!(words, "won", count = count),
                Some(Best::Metres(metres)) => context.options.units.distance(metres.into()),
                None => String::new(),
            };
            let is_picked = list.entry(&words.name("mode", kind.id), &note, true);
            if list.is_chosen() {
                page.aside(&words.help("mode", kind.id));
            }
            if is_picked {
                self.plan.choice = kind.choice();
                self.open_picks(kind.picks, context);
            }
        }
        if !context.project.game().allows(LAN) {
            return;
        }
        if list.button("lan") {
            self.open(Screen::Network);
        }
        if list.is_chosen() {
            page.note("lan.help");
        }
    }

    /// Opens the page that follows the choice of a mode.
    fn open_picks(&mut self, picks: Picks, context: &Context) {
        match picks {
            Picks::Track { .. } => self.open_tracks(context.project, context.lineup),
            Picks::Script => self.open(Screen::Scripts),
            Picks::Series => self.open_at(Screen::Series, 1),
            Picks::Upgrades => self.open(Screen::Shop),
            Picks::Lesson => self.open_school(context),
            Picks::Nothing => self.open_garage(context),
        }
    }

    pub(super) fn scripts(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("heading-party");
        let (words, mut list) = (page.words, page.list(cursor));
        for choice in scripted::offered(context.project) {
            let is_picked = list.entry(&words.say(&choice.name()), "", true);
            if let Some(declared) = choice.declaration(context.project).filter(|_| list.is_chosen()) {
                page.aside(&words.description("script", &choice.subject, &declared.description));
            }
            if is_picked {
                self.plan.choice = choice;
                self.open_tracks(context.project, context.lineup);
            }
        }
    }
}
