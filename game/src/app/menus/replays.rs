//! The list of replays: the saved ones, and then the recent races.

use super::list::Cursor;
use super::page::{CHOOSE, Page};
use super::{Command, Context};
use hairpin_content::library::{Library, SavedReplay};
use hairpin_content::say;

#[derive(Clone, Copy, Default, PartialEq)]
enum Verb {
    #[default]
    Watch,
    Keep,
    Delete,
}

#[derive(Default)]
pub struct ReplayList {
    replays: Vec<SavedReplay>,
    /// What picking the chosen row does. It goes back to watching whenever the cursor moves.
    verb: Verb,
    row: usize,
    error: Option<String>,
}

impl ReplayList {
    pub fn of(library: &Library) -> Self {
        Self { replays: [library.list(), library.recent()].concat(), ..Self::default() }
    }

    pub(super) fn show(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) -> Option<Command> {
        let (words, library) = (page.words, context.library);
        page.heading("heading-replays");
        let mut list = page.list(cursor);
        let (mut picked, mut chosen) = (None, None);
        for (row, replay) in self.replays.iter().enumerate() {
            let name = words.name("track", replay.title());
            let is_picked = if self.verb == Verb::Delete && self.row == row {
                list.risky_entry(&say!(words, "delete-name", name = name), "")
            } else {
                list.entry(&name, &replay.date("%m-%d %H:%M"), true)
            };
            if is_picked {
                picked = Some(replay);
            }
            if list.is_chosen() {
                chosen = Some((row, replay));
            }
        }
        let opens_a_file = context.has_workbench && list.button("open-file");
        let about = say!(words, "about-replays", folder = library.folder().display().to_string());
        let about = self.error.clone().unwrap_or(about);
        let Some((row, replay)) = chosen else {
            page.aside(&about);
            return opens_a_file.then_some(Command::PickFile);
        };

        page.hint(&[CHOOSE, (["Left, right"; 2], "hint-change")]);
        if std::mem::replace(&mut self.row, row) != row {
            self.verb = Verb::Watch;
        }
        let verbs: &[Verb] =
            if replay.is_recent { &[Verb::Watch, Verb::Keep, Verb::Delete] } else { &[Verb::Watch, Verb::Delete] };
        let index = verbs.iter().position(|verb| *verb == self.verb).unwrap_or(0) as i32;

        page.fact(if replay.is_recent { "recent-race" } else { "saved-race" }, &replay.date("%Y-%m-%d %H:%M"));
        let verb = words.get(["verb-watch", "verb-keep", "verb-delete"][self.verb as usize]);
        let row = page.pair(true, &words.get("choosing-will"), &format!("‹  {verb}  ›"));
        let clicked = row.and_then(|at| page.clicked(at, glam::vec2(page.side().1, 32.0)));
        let step = page.intent.step.x + i32::from(clicked.is_some());
        self.verb = verbs[(index + step).rem_euclid(verbs.len() as i32) as usize];
        page.aside(&about);

        let done = match (self.verb, picked?) {
            (Verb::Watch, replay) => return Some(Command::Watch(Some(replay.path.clone()))),
            (Verb::Keep, replay) => library.keep(replay),
            (Verb::Delete, replay) => library.delete(replay),
        };
        *self = Self { error: done.err().map(|error| error.to_string()), ..Self::of(library) };
        None
    }
}
