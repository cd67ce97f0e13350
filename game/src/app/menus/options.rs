//! The page of options.

use hairpin_engine::tuning::{Kind, Tunable, number};

use super::list::{Cursor, List};
use super::page::{LIST_TOP, Page};
use crate::app::options::Options;

/// Returns whether the player picked the page of controls.
pub fn options(page: &Page, cursor: &mut Cursor, options: &mut Options) -> bool {
    page.heading("OPTIONS");
    let mut list = page.long_list(cursor);
    let wants_controls = list.button("Controls");
    *options = dials(page, &mut list, options);
    wants_controls
}

/// A dial for each of a tunable's numbers, flags and choices. Returns it as they leave it.
pub fn dials<T: Tunable>(page: &Page, list: &mut List, tunable: &T) -> T {
    let mut values = tunable.to_value();
    for field in T::kind().fields() {
        let (label, value) = (field.label(), &mut values[field.key]);
        match field.kind {
            Kind::Number { min, max } => {
                let now = value.as_f64().unwrap_or(min);
                let per_unit = if max - min > 0.6 { 10.0 } else { 50.0 };
                let shown = match field.unit() {
                    _ if now == 0.0 => "off".into(),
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
                if list.dial(&label, if is_on { "on" } else { "off" }) != 0 {
                    *value = (!is_on).into();
                }
            }
            Kind::Choice(words) => {
                let mut word = words.iter().copied().find(|word| value == word).unwrap_or_default();
                list.cycle(&label, &mut word, words, String::from);
                *value = word.into();
            }
            _ => continue,
        }
        if list.is_chosen() {
            page.paragraph(glam::vec2(page.side().0 + 90.0, LIST_TOP), page.side().1 - 90.0, field.help);
        }
    }
    T::from_value(&values)
}
