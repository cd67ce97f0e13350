//! The dial that sets how hard the rivals are to beat.

use super::list::List;
use super::page::display_name;
use super::{Context, Menus};
use hairpin_race::sim::ai::Difficulty;

pub fn name(difficulty: Difficulty) -> String {
    display_name(difficulty.chosen().map_or("standard", Difficulty::word))
}

fn help(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::None => "The rivals drive just as the data folder's settings have it.",
        Difficulty::Easy => "The rivals brake early, lift and run wide. For a first race.",
        Difficulty::Medium => "The rivals are steady, but leave the door open.",
        Difficulty::Hard => "You will need the air brake, and few mistakes.",
        Difficulty::Expert => "The rivals get all that there is from their cars.",
        Difficulty::Matched => "The rivals race at your pace. Drive better than usual, and you finish higher.",
    }
}

impl Menus {
    /// The player's choice is kept for their next visit. Returns a line of help while the cursor is on it.
    pub(super) fn difficulty_dial(&mut self, list: &mut List, context: &mut Context) -> Option<&'static str> {
        let usual = context.project.settings().difficulty.level;
        let before = self.plan.difficulty.unwrap_or(usual);
        let is_offered = |level: &Difficulty| level.chosen().is_some() || *level == usual;
        let offered: Vec<_> = Difficulty::ALL.iter().copied().filter(is_offered).collect();
        let mut level = before;
        list.cycle("Difficulty", &mut level, &offered, name);
        if level != before {
            self.plan.difficulty = Some(level);
            context.profile.progress_mut().difficulty = level;
        }
        list.is_chosen().then(|| help(level))
    }
}
