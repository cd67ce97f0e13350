//! The career page: what has been won, what is left, and the cheats' switches.

use super::list::Cursor;
use super::page::{Page, display_name};
use super::{Context, Menus};
use hairpin_content::modes::Medal;
use hairpin_content::project::{CHEATS, LESSONS, SERIES, TRACKS};
use hairpin_race::sim::vehicle::PRO;

impl Menus {
    pub(super) fn career(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("CHEATS AND CAREER");
        let (project, career) = (context.project, context.profile.progress());
        let count = |wanted: Medal| career.medals().filter(|medal| *medal == wanted).count();
        let [gold, silver, bronze] = [Medal::Gold, Medal::Silver, Medal::Bronze].map(count);
        let out_of = |count: usize, folder: &str| format!("{count} of {}", project.ids(folder).len().max(count));
        let facts = [
            ("Races", career.totals.races.to_string()),
            ("Wins", career.totals.wins.to_string()),
            ("Distance", context.options.units.distance(career.totals.distance_m.into())),
            ("Medals", format!("{gold} gold, {silver} silver, {bronze} bronze")),
            ("Lessons passed", out_of(career.lessons.len(), LESSONS)),
            ("Tracks with a time trial medal", out_of(career.trial_medals.len(), TRACKS)),
            ("Championship titles", out_of(career.championships_won() as usize, SERIES)),
            ("Pro cars", if career.is_locked(PRO, project) { "locked: see Championship" } else { "unlocked" }.into()),
            ("Cheats", out_of(career.unlocked_cheats(project).len(), CHEATS)),
        ];
        for (row, (label, value)) in facts.iter().enumerate() {
            page.fact(row, label, value);
        }
        let mut list = page.narrow_list(cursor);
        let mut cheats: Vec<_> = project.ids(CHEATS).into_iter().filter_map(|id| project.cheat(id).ok()).collect();
        cheats.sort_by_key(|(_, cheat)| (cheat.championships, cheat.medals));
        for (id, cheat) in cheats {
            let is_on = self.plan.cheats.iter().any(|on| on == id);
            let needs = if !is_on { career.needs_for(cheat) } else { None };
            let note = needs.as_deref().unwrap_or(if is_on { "on" } else { "off" });
            if list.entry(&display_name(id), note, needs.is_none()) {
                self.plan.cheats.retain(|on| on != id);
                self.plan.cheats.extend((!is_on).then(|| id.to_owned()));
            }
            if list.is_chosen() {
                let rule = match needs {
                    Some(needs) => format!("Still to win: {needs}."),
                    None => "A quick race or a time trial with a cheat sets no record and earns nothing.".into(),
                };
                page.aside(facts.len() + 1, &format!("{} {rule}", cheat.description));
            }
        }
    }
}
