//! The dial that sets how hard the rivals are to beat.

use super::list::List;
use super::{Context, Menus};
use hairpin_content::words::Words;
use hairpin_race::sim::ai::Difficulty;

pub fn name(words: &Words, difficulty: Difficulty) -> String {
    words.name("difficulty", difficulty.word())
}

impl Menus {
    /// The player's choice is kept for their next visit. Returns a line of help while the cursor is on it.
    pub(super) fn difficulty_dial(&mut self, list: &mut List, context: &mut Context) -> Option<String> {
        let words = context.words;
        let usual = context.project.settings().difficulty.level;
        let before = self.plan.difficulty.unwrap_or(usual);
        let is_offered = |level: &Difficulty| level.chosen().is_some() || *level == usual;
        let offered: Vec<_> = Difficulty::ALL.iter().copied().filter(is_offered).collect();
        let mut level = before;
        list.cycle(&words.get("difficulty"), &mut level, &offered, |level| name(words, level));
        if level != before {
            self.plan.difficulty = Some(level);
            context.profile.progress_mut().difficulty = level;
        }
        list.is_chosen().then(|| words.help("difficulty", level.word()))
    }
}
