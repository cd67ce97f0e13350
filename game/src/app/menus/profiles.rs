//! The pages that make and change the players' profiles.

use hairpin_content::project::Project;
use hairpin_content::words::Words;

use super::list::Cursor;
use super::network::Question;
use super::options::{OWN_HELP, dials};
use super::page::Page;
use super::{Context, Menus, Screen};
use crate::app::profiles::MOST_PROFILES;

pub(super) fn paint_name(words: &Words, paint: &str) -> String {
    if paint.is_empty() { words.get("own-paint") } else { words.name_or("paint", paint, paint) }
}

/// No paint, and then those that have been won.
pub(super) fn paints<'a>(project: &'a Project, context: &Context) -> Vec<&'a str> {
    [""].into_iter()
        .chain(context.profile.progress().paints(project).into_iter().map(|reward| reward.paint.as_str()))
        .collect()
}

impl Menus {
    pub(super) fn profiles(&mut self, page: &Page, cursor: &mut Cursor, context: &Context) {
        page.heading("heading-profiles");
        page.note("profiles.help");
        let mut list = page.list(cursor);
        for profile in &context.options.profiles {
            if list.entry(&profile.name, "", true) {
                self.edited_profile.clone_from(&profile.name);
                self.open(Screen::Profile);
            }
        }
        if context.options.profiles.len() < MOST_PROFILES && list.button("new-profile") {
            self.edited_profile.clear();
            self.ask(Question::ProfileName, "");
        }
    }

    /// Takes a name that was typed for a new profile, or for the one that is being changed.
    pub(super) fn name_profile(&mut self, typed: &str, context: &mut Context) {
        let Some(name) = context.options.name_profile(&self.edited_profile, typed) else { return };
        for (_, seat) in self
            .plan
            .players
            .iter_mut()
            .filter(|(_, seat)| !seat.profile.is_empty() && seat.profile == self.edited_profile)
        {
            seat.profile.clone_from(&name);
        }
        self.edited_profile = name;
        if self.top() != Some(Screen::Profile) {
            self.open(Screen::Profile);
        }
    }

    pub(super) fn profile(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        let (words, paints, name) = (page.words, paints(context.project, context), self.edited_profile.clone());
        let Some(profile) = context.options.profiles.iter_mut().find(|profile| profile.name == name) else {
            return self.close_top();
        };
        let page = &page.with_wide_list();
        page.worded_heading(&name);
        let mut list = page.long_list(cursor);
        if list.entry(&words.get("your-name"), &name, true) {
            self.ask(Question::ProfileName, &name);
        }
        let before = paints.iter().copied().find(|paint| *paint == profile.paint).unwrap_or_default();
        let mut paint = before;
        list.cycle(&words.get("paint"), &mut paint, &paints, |paint| paint_name(words, paint));
        if paint != before {
            profile.paint = paint.into();
        }
        *profile = dials(page, &mut list, profile, &OWN_HELP);
        if list.button("buttons") {
            self.open_controls(&name);
        }
        if list.risky("delete-profile") {
            context.options.delete_profile(&name);
        }
    }
}
