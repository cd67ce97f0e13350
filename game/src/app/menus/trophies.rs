//! The page of trophies: what has been won, what is left, and the cheats' switches.

use super::list::Cursor;
use super::page::Page;
use super::{Context, Menus};
use hairpin_content::modes::{Medal, Placing, trophy_for};
use hairpin_content::project::modes::career::EVENT_STARS;
use hairpin_content::project::{CHEATS, LESSONS, SERIES, TRACKS};
use hairpin_content::say;
use hairpin_engine::tuning::same_name;
use hairpin_race::sim::vehicle::Class;
use hairpin_view::hud::style::{medal_colour, trophy};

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

/// The same for one vehicle, which stars may bring on its own.
pub(super) fn ways_to_get(vehicle: &str, context: &Context) -> String {
    let reward = context.project.career().rewards.iter().find(|reward| same_name(reward.vehicle.trim(), vehicle));
    let by_stars = reward.map(|reward| say!(context.words, "unlock-by-stars", count = reward.stars));
    let by_class = context.project.vehicle(vehicle).ok().map(|(_, vehicle)| ways_to_unlock(vehicle.class, context));
    by_stars.into_iter().chain(by_class).collect::<Vec<_>>().join(" ")
}

/// A row for the best place at each difficulty, with its trophy.
pub(super) fn placings(page: &Page, placings: &[Placing]) {
    for Placing { difficulty, place, .. } in placings {
        let cells = [
            (0.14, 0.0, &*super::difficulty::name(page.words, *difficulty)),
            (0.97, 1.0, &page.words.place(*place as usize)),
        ];
        if let Some(at) = page.table_row(false, &cells).filter(|_| trophy_for(*place) != Medal::None) {
            trophy(&page.canvas, at + glam::Vec2::X * 28.0, 13.0, medal_colour(trophy_for(*place)));
        }
    }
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
    if count(Medal::Platinum) > 0 {
        facts.push(("medal-platinum", count(Medal::Platinum).to_string()));
    }
    let classes = project.classes_in_use();
    let open_classes = classes.iter().filter(|class| !career.is_locked(**class, project)).count();
    for (key, count, all) in [
        ("career-stars", career.stars(project) as usize, EVENT_STARS as usize * project.career().events().count()),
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
    pub(super) fn trophies(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        let (words, project, career) = (page.words, context.project, context.profile.progress());
        page.heading("heading-trophies");
        let mut list = page.long_list(cursor);
        list.button("totals");
        if list.is_chosen() {
            facts(context).iter().for_each(|(key, value)| page.fact(key, value));
        }
        for id in project.ids(SERIES) {
            let won = career.trophies_in(id);
            let Some(best) = won.iter().map(|placing| placing.place).min() else { continue };
            list.entry(&words.name("series", id), &words.place(best as usize), true);
            if list.is_chosen() {
                placings(page, &won);
            }
        }
        let unlocked = career.unlocked_cheats(project);
        let mut cheats: Vec<_> = project.ids(CHEATS).into_iter().filter_map(|id| project.cheat(id).ok()).collect();
        cheats.sort_by_key(|(_, cheat)| (cheat.championships, cheat.medals));
        for (id, cheat) in cheats {
            let is_on = self.plan.cheats.iter().any(|on| on == id);
            let needs = if is_on || unlocked.iter().any(|other| other == id) {
                String::new()
            } else {
                words.list(career.needs_for(cheat).iter().map(|need| words.say(need)))
            };
            let switch = if is_on { words.get("on") } else { words.get("off") };
            let note = if needs.is_empty() { switch } else { words.get("locked") };
            if list.entry(&words.name("cheat", id), &note, needs.is_empty()) {
                self.plan.cheats.retain(|on| on != id);
                self.plan.cheats.extend((!is_on).then(|| id.to_owned()));
            }
            if list.is_chosen() {
                let rule = if needs.is_empty() {
                    words.get("cheat-rule")
                } else {
                    say!(words, "still-to-win", needs = needs.as_str())
                };
                page.aside(&format!("{} {rule}", words.description("cheat", id, &cheat.description)));
                let reward = project.career().rewards.iter().find(|reward| same_name(reward.cheat.trim(), id));
                if let Some(reward) = reward.filter(|_| !needs.is_empty()) {
                    page.aside(&say!(words, "unlock-by-stars", count = reward.stars));
                }
            }
        }
    }
}
