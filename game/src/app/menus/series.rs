//! The choice of a championship.

use hairpin_content::modes::Series;
use hairpin_content::project::SERIES;
use hairpin_content::say;

use super::list::Cursor;
use super::page::Page;
use super::{Context, Menus, difficulty, tables, trophies};

impl Menus {
    pub(super) fn series(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        page.heading("heading-championship");
        let words = page.words;
        let (mut list, project) = (page.list(cursor), context.project);
        if let Some(help) = self.difficulty_dial(&mut list, context) {
            page.aside(&help);
        }
        for (id, series) in project.ids(SERIES).into_iter().filter_map(|id| project.series(id).ok()) {
            let season = context.profile.progress().season(id).cloned().unwrap_or_default();
            let is_locked = context.profile.progress().is_locked(series.class, project);
            let is_under_way = !season.results.is_empty() && !season.is_complete(series);
            let note = match season.best_place as usize {
                _ if is_locked => words.get("locked"),
                _ if is_under_way => say!(words, "round-number", round = season.results.len() + 1),
                0 => String::new(),
                place => say!(words, "best-place", place = words.place(place)),
            };
            let mut is_picked = list.entry(&words.name("series", id), &note, !is_locked);
            let mut is_shown = list.is_chosen();
            if is_under_way {
                if !is_locked && list.risky_entry(&format!("    {}", words.get("start-over")), "") {
                    context.profile.progress_mut().season_mut(id).results.clear();
                    is_picked = true;
                }
                is_shown |= list.is_chosen();
            }
            if is_shown && is_under_way {
                page.fact("next", &words.name("track", &series.rounds[season.results.len()].track));
                tables::standings(page, &season.standings(series), |name| name.starts_with("Player "));
            } else if is_shown {
                describe_series(page, id, series, context);
                trophies::placings(page, &context.profile.progress().trophies_in(id));
            }
            if is_picked {
                self.plan.choice.subject = id.into();
                self.open_garage(context);
            }
        }
    }
}

/// A series' description, its rounds, and what it unlocks or is unlocked by.
pub(super) fn describe_series(page: &Page, id: &str, series: &Series, context: &Context) {
    let (words, career) = (page.words, context.profile.progress());
    let fixed =
        series.difficulty.chosen().map(|level| say!(words, "always-on", difficulty = difficulty::name(words, level)));
    page.aside(&format!("{} {}", words.description("series", id, &series.description), fixed.unwrap_or_default()));
    for (index, round) in series.rounds.iter().enumerate() {
        let id = if round.reverse { context.project.reversed_name(&round.track) } else { round.track.clone() };
        let track = format!("{}   {}", index + 1, words.name("track", &id));
        let mode = context.project.script(round.mode.trim()).ok().map(|(id, _)| words.name("script", id));
        let rules = [mode.unwrap_or_else(|| say!(words, "laps", count = round.laps))].into_iter();
        page.pair(false, &track, &words.list(rules.chain(round.items.then(|| words.get("the-items")))));
    }
    if career.is_locked(series.class, context.project) {
        page.aside(&trophies::ways_to_unlock(series.class, context));
    } else if series.unlocking_place > 0
        && career.is_locked(series.unlocks, context.project)
        && context.project.classes_in_use().contains(&series.unlocks)
    {
        let (place, class) =
            (words.place(series.unlocking_place as usize), words.class(series.unlocks, context.project));
        page.aside(&say!(words, "series-unlocks", place = place, class = class));
    }
}
