//! The list of replays: the saved ones, and then the recent races.

use super::Command;
use super::list::Cursor;
use super::page::{Page, display_name};
use hairpin_content::library::{Library, SavedReplay};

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

    pub(super) fn show(&mut self, page: &Page, cursor: &mut Cursor, library: &Library) -> Option<Command> {
        page.heading("REPLAYS");
        let mut list = page.list(cursor);
        let (mut picked, mut chosen) = (None, None);
        for (row, replay) in self.replays.iter().enumerate() {
            let is_picked = if self.verb == Verb::Delete && self.row == row {
                list.risky(&format!("Delete {}", display_name(replay.title())))
            } else {
                list.entry(&display_name(replay.title()), &replay.date("%b %-d %H:%M"), true)
            };
            if is_picked {
                picked = Some(replay);
            }
            if list.is_chosen() {
                chosen = Some((row, replay));
            }
        }
        let opens_a_file = list.button("Open a file…");
        let about = "Your last 100 races are kept without asking. Keep one, and it stays for good.";
        page.aside(4, self.error.as_deref().unwrap_or(&format!("{about} They are in {}", library.folder().display())));
        let Some((row, replay)) = chosen else { return opens_a_file.then_some(Command::PickFile) };

        if std::mem::replace(&mut self.row, row) != row {
            self.verb = Verb::Watch;
        }
        let verbs: &[Verb] =
            if replay.is_recent { &[Verb::Watch, Verb::Keep, Verb::Delete] } else { &[Verb::Watch, Verb::Delete] };
        let index = verbs.iter().position(|verb| *verb == self.verb).unwrap_or(0) as i32;
        let (left, width) = page.side();
        let clicked = page.clicked(glam::vec2(left, page.row_y(1)), glam::vec2(width, 32.0));
        let step = page.intent.step.x + i32::from(clicked.is_some());
        self.verb = verbs[(index + step).rem_euclid(verbs.len() as i32) as usize];
        page.fact(0, if replay.is_recent { "A recent race" } else { "Saved" }, &replay.date("%Y-%m-%d %H:%M"));
        let verb = ["Watch", "Keep", "Delete"][self.verb as usize];
        page.table_row(1, true, &[(0.03, 0.0, "Choosing it will"), (0.97, 1.0, &format!("‹  {verb}  ›"))]);

        let done = match (self.verb, picked?) {
            (Verb::Watch, replay) => return Some(Command::Watch(Some(replay.path.clone()))),
            (Verb::Keep, replay) => library.keep(replay),
            (Verb::Delete, replay) => library.delete(replay),
        };
        *self = Self { error: done.err().map(|error| error.to_string()), ..Self::of(library) };
        None
    }
}
