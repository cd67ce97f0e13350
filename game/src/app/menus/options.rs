//! The options, in groups.

use hairpin_content::say;
use hairpin_content::words::Languages;
use hairpin_engine::tuning::{Kind, Tunable, number};

use super::list::{Cursor, List};
use super::page::{CHOOSE, Page};
use super::{Command, Context, Menus, Screen};

/// The help that a profile has its own choice of.
pub(super) const OWN_HELP: [&str; 3] = ["guide_line", "wall_steering", "automatic_throttle"];

/// The key of each group's name, and its options.
const GROUPS: [(&str, &[&str]); 6] = [
    ("options-help", &["guide_line", "wall_steering", "automatic_throttle", "rewind", "game_speed"]),
    (
        "controls",
        &["rumble", "steering_response", "stick_dead_zone", "trigger_dead_zone", "key_steering_s", "key_return_scale"],
    ),
    ("options-camera", &["camera_distance", "field_of_view", "level_horizon", "shake", "speed_lines", "blur"]),
    ("options-picture", &["quality", "render_scale", "full_screen", "ceremonies", "side_by_side", "shared_view"]),
    ("options-sound", &["volume", "engine_volume", "effects_volume", "music_volume"]),
    ("options-text", &["text_size", "units"]),
];

impl Menus {
    pub(super) fn options(&mut self, page: &Page, cursor: &mut Cursor, context: &mut Context) {
        page.heading("heading-options");
        let (words, mut list) = (page.words, page.long_list(cursor));
        for (index, (key, options)) in GROUPS.into_iter().enumerate() {
            if list.button(key) {
                self.open(Screen::OptionGroup(index));
            }
            if list.is_chosen() {
                page.aside(&words.list(options.iter().map(|option| words.name("option", option))));
            }
        }
        if list.button("profiles") {
            self.open(Screen::Profiles);
        }
        if list.is_chosen() {
            page.note("profiles.help");
        }
        language_dial(&mut list, context.languages, &mut context.options.language);
        if context.has_workbench && list.button("options-designing") {
            self.open(Screen::Designing);
        }
        if list.button("credits") {
            self.open(Screen::Credits);
        }
    }

    pub(super) fn option_group(&mut self, page: &Page, cursor: &mut Cursor, group: usize, context: &mut Context) {
        let (page, (key, options)) = (&page.with_wide_list(), GROUPS[group]);
        page.worded_heading(&page.words.get(key).to_uppercase());
        page.hint(&[(["Left, right"; 2], "hint-change")]);
        let mut list = page.long_list(cursor);
        if key == "controls" {
            if list.button("buttons") {
                self.open_controls("");
            }
            if list.is_chosen() {
                page.hint(&[CHOOSE]);
            }
        }
        let mut options = options;
        // A profile's own help is what counts, so the general dials would do nothing for its player.
        if let Some(profile) = context.options.profile_mut(context.devices.profile)
            && let Some(others) = options.strip_prefix(&OWN_HELP)
        {
            page.footnote(&say!(page.words, "help-of-profile", name = profile.name.as_str()));
            *profile = dials(page, &mut list, profile, &OWN_HELP);
            options = others;
        }
        *context.options = dials(page, &mut list, context.options, options);
    }
}

/// The way into the workbench, which is kept out of a player's way.
pub(super) fn designing(page: &Page, cursor: &mut Cursor, context: &mut Context) -> Option<Command> {
    let page = &page.with_wide_list();
    page.worded_heading(&page.words.get("options-designing").to_uppercase());
    let mut list = page.long_list(cursor);
    let opens = list.button("workbench");
    if list.is_chosen() {
        page.note("workbench.help");
    }
    *context.options = dials(page, &mut list, context.options, &["workbench_scale"]);
    opens.then_some(Command::OpenWorkbench)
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

/// A dial for each of some of a tunable's numbers, flags and choices. Returns it as they leave it.
pub fn dials<T: Tunable>(page: &Page, list: &mut List, tunable: &T, keys: &[&str]) -> T {
    let (words, mut values, kind) = (page.words, tunable.to_value(), T::kind());
    for field in keys.iter().filter_map(|key| kind.fields().iter().find(|field| field.key == *key)) {
        let (label, value) = (words.name("option", field.key), &mut values[field.key]);
        match field.kind {
            Kind::Number { min, max } => {
                let now = value.as_f64().unwrap_or(min);
                let per_unit = if max >= 1.0 { 10.0 } else { 50.0 };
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
                let mut is_on = *value == true;
                list.switch(&label, &mut is_on);
                *value = is_on.into();
            }
            Kind::Choice(choices) => {
                let mut word = choices.iter().copied().find(|word| value == word).unwrap_or_default();
                list.cycle(&label, &mut word, choices, |word| words.name_or("choice", word, word));
                *value = word.into();
            }
            _ => continue,
        }
        if list.is_chosen() {
            page.aside(&words.help("option", field.key));
        }
    }
    T::from_value(&values)
}
