//! The dial that sets how hard the rivals are to beat.

use super::list::List;
use super::{Context, Menus};
use hairpin_content::project::Project;
use hairpin_content::words::Words;
use hairpin_race::sim::ai::Difficulty;

pub fn name(words: &Words, difficulty: Difficulty) -> String {
    words.name("difficulty", difficulty.word())
}

fn offered(project: &Project) -> Vec<Difficulty> {
    let is_offered = |level: &Difficulty| level.chosen().is_some() || *level == project.settings().difficulty.level;
    Difficulty::ALL.iter().copied().filter(is_offered).collect()
}

impl Menus {
    pub(super) fn difficulty(&self, project: &Project) -> Difficulty {
        self.plan.difficulty.unwrap_or(project.settings().difficulty.level)
    }

    /// The player's choice is kept for their next visit.
    fn set_difficulty(&mut self, level: Difficulty, context: &mut Context) {
        self.plan.difficulty = Some(level);
        context.profile.progress_mut().difficulty = level;
    }

    pub(super) fn step_difficulty(&mut self, context: &mut Context) {
        let (all, now) = (offered(context.project), self.difficulty(context.project));
        let next = all.iter().position(|level| *level == now).map_or(0, |index| (index + 1) % all.len());
        self.set_difficulty(all[next], context);
    }

    /// Returns a line of help while the cursor is on it.
    pub(super) fn difficulty_dial(&mut self, list: &mut List, context: &mut Context) -> Option<String> {
        let (words, before) = (context.words, self.difficulty(context.project));
        let mut level = before;
        list.cycle(&words.get("difficulty"), &mut level, &offered(context.project), |level| name(words, level));
        if level != before {
            self.set_difficulty(level, context);
        }
        list.is_chosen().then(|| words.help("difficulty", level.word()))
    }
}
