//! The page of options.

use hairpin_content::words::Languages;
use hairpin_engine::tuning::{Kind, Tunable, number};

use super::list::{Cursor, List};
use super::page::{LIST_TOP, Page};
use super::{Context, Menus, Screen};

impl Menus {
    pub(super) fn options(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        page.heading("heading-options");
        let mut list = page.long_list(cursor);
        if list.button("controls") {
            self.open(Screen::Controls);
        }
        language_dial(&mut list, context.languages, &mut context.options.language);
        let is_shown = |key: &str| context.has_workbench || key != "workbench_scale";
        *context.options = dials(page, &mut list, context.options, is_shown);
        if list.button("credits") {
            self.open(Screen::Credits);
        }
    }
}

fn language_dial(list: &mut List, languages: &Languages, tag: &mut String) {
    let (words, all) = (list.words, languages.all());
    let choices: Vec<_> = [None].into_iter().chain(all.iter().map(Some)).collect();
    let before = all.iter().find(|language| **language == tag.as_str());
    let mut chosen = before;
    list.cycle(&words.get("language"), &mut chosen, &choices, |language| match language {
        Some(language) => languages.name_of(language),
        None => words.get("language-of-system"),
    });
    if chosen != before {
        *tag = chosen.map(ToString::to_string).unwrap_or_default();
    }
}

/// A dial for each of a tunable's numbers, flags and choices. Returns it as they leave it.
pub fn dials<T: Tunable>(page: &Page, list: &mut List, tunable: &T, is_shown: impl Fn(&str) -> bool) -> T {
    let (words, mut values) = (page.words, tunable.to_value());
    for field in T::kind().fields().iter().filter(|field| is_shown(field.key)) {
        let (label, value) = (words.name("option", field.key), &mut values[field.key]);
        match field.kind {
            Kind::Number { min, max } => {
                let now = value.as_f64().unwrap_or(min);
                let per_unit = if max - min > 0.6 { 10.0 } else { 50.0 };
                let shown = match field.unit() {
                    _ if now == 0.0 => words.get("off"),
                    "" => format!("{:.0}%", now * 100.0),
                    unit => format!("{now:.2} {unit}"),
                };
                let step = f64::from(list.dial(&label, &shown));
                if step != 0.0 {
                    *value = number((((now * per_unit).round() + step) / per_unit).clamp(min, max) as f32);
                }
            }
            Kind::Flag => {
                let is_on = *value == true;
                if list.dial(&label, &if is_on { words.get("on") } else { words.get("off") }) != 0 {
                    *value = (!is_on).into();
                }
            }
            Kind::Choice(choices) => {
                let mut word = choices.iter().copied().find(|word| value == word).unwrap_or_default();
                list.cycle(&label, &mut word, choices, |word| words.name_or("choice", word, word));
                *value = word.into();
            }
            _ => continue,
        }
        if list.is_chosen() {
            let (left, width) = page.side();
            page.paragraph(glam::vec2(left + 90.0, LIST_TOP), width - 90.0, 6, &words.help("option", field.key));
        }
    }
    T::from_value(&values)
}
