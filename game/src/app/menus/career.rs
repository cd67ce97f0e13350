//! The career page: what has been won, what is left, and the cheats' switches.

use super::list::Cursor;
use super::page::Page;
use super::{Context, Menus};
use hairpin_content::modes::Medal;
use hairpin_content::project::{CHEATS, LESSONS, SERIES, TRACKS};
use hairpin_content::say;
use hairpin_race::sim::vehicle::Class;

/// What it takes to unlock a class, in a sentence for each way.
pub(super) fn ways_to_unlock(class: Class, context: &Context) -> String {
    let (words, project) = (context.words, context.project);
    let spec = project.settings().classes.of(class);
    let by_series = project.series_unlocking(class).take(1).map(|(id, series)| {
        let place = words.place(series.unlocking_place as usize);
        say!(words, "unlock-by-series", series = words.name("series", id), place = place)
    });
    let by_wins = (spec.wins > 0).then(|| say!(words, "unlock-by-wins", count = spec.wins));
    let by_medals = (spec.medals > 0).then(|| say!(words, "unlock-by-medals", count = spec.medals));
    by_series.chain(by_wins).chain(by_medals).collect::<Vec<_>>().join(" ")
}

/// Each row's key and value. There is none for a kind of thing that the game lacks.
fn facts(context: &Context) -> Vec<(&'static str, String)> {
    let (words, project, career) = (context.words, context.project, context.profile.progress());
    let count = |wanted: Medal| career.medals().filter(|medal| *medal == wanted).count();
    let [gold, silver, bronze] = [Medal::Gold, Medal::Silver, Medal::Bronze].map(count);
    let mut facts = vec![
        ("career-races", career.totals.races.to_string()),
        ("wins", career.totals.wins.to_string()),
        ("distance", context.options.units.distance(career.totals.distance_m.into())),
        ("career-medals", say!(words, "medal-counts", gold = gold, silver = silver, bronze = bronze)),
    ];
    let classes = project.classes_in_use();
    let open_classes = classes.iter().filter(|class| !career.is_locked(**class, project)).count();
    for (key, count, all) in [
        ("career-lessons", career.lessons.len(), project.ids(LESSONS).len()),
        ("career-trials", career.trial_medals.len(), project.ids(TRACKS).len()),
        ("career-titles", career.championships_won() as usize, project.ids(SERIES).len()),
        ("career-classes", open_classes, if classes.len() > 1 { classes.len() } else { 0 }),
        ("career-cheats", career.unlocked_cheats(project).len(), project.ids(CHEATS).len()),
    ] {
        facts.extend((all > 0).then(|| (key, say!(words, "out-of", count = count, all = all.max(count)))));
    }
    facts
}

impl Menus {
    pub(super) fn career(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        let (words, project, career) = (page.words, context.project, context.profile.progress());
        page.heading("heading-career");
        let facts = facts(context);
        for (row, (key, value)) in facts.iter().enumerate() {
            page.fact(row, key, value);
        }

        let mut list = page.narrow_list(cursor);
        let mut cheats: Vec<_> = project.ids(CHEATS).into_iter().filter_map(|id| project.cheat(id).ok()).collect();
        cheats.sort_by_key(|(_, cheat)| (cheat.championships, cheat.medals));
        for (id, cheat) in cheats {
            let is_on = self.plan.cheats.iter().any(|on| on == id);
            let needs = if is_on {
                String::new()
            } else {
                words.list(career.needs_for(cheat).iter().map(|need| words.say(need)))
            };
            let switch = if is_on { words.get("on") } else { words.get("off") };
            if list.entry(&words.name("cheat", id), if needs.is_empty() { &switch } else { &needs }, needs.is_empty()) {
                self.plan.cheats.retain(|on| on != id);
                self.plan.cheats.extend((!is_on).then(|| id.to_owned()));
            }
            if list.is_chosen() {
                let rule =
                    if needs.is_empty() { words.get("cheat-rule") } else { say!(words, "still-to-win", needs = needs) };
                let description = words.description("cheat", id, &cheat.description);
                page.aside(facts.len()..facts.len() + 4, &format!("{description} {rule}"));
            }
        }
    }
}
