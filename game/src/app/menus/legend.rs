//! What to press for each control.

use glam::Vec2;
use hairpin_content::say;
use hairpin_content::words::Words;
use hairpin_view::hud::Glyphs;

use super::Context;
use super::page::Page;
use crate::app::bindings::DeviceKind;
use crate::app::{Action, Options};

/// The controls of a device, in a table beside a page's list.
pub(super) fn card(page: &Page, context: &Context, has_items: bool) {
    let (options, device) = (&*context.options, context.devices.kind(context.device));
    let is_in_use = |action: &Action| match action {
        Action::Item => has_items,
        Action::Rewind => options.rewind,
        Action::Left | Action::Right | Action::FlagGood | Action::FlagBad => false,
        _ => true,
    };
    let bound =
        Action::ALL.iter().copied().filter(is_in_use).map(|action| (action.word(), options.label(device, action)));
    let glyphs = Glyphs { family: device.family, ..page.glyphs() };
    let row = |inputs: &str, name: &str| {
        if let Some(at) = page.claim(glyphs.height() + 3.0) {
            glyphs.prompt(at + Vec2::X * 40.0, inputs, name);
        }
    };
    for (control, inputs) in [("steer", options.steering_label(device))].into_iter().chain(bound) {
        row(&inputs, &page.words.name("action", control));
    }
    if context.has_workbench && device.has_usual_controls {
        row(page.input(["Back", "F1"]), &page.words.get("workbench"));
    }
}

/// An input's name on a device, for a sentence or a row.
pub fn input_name(glyphs: &Glyphs, label: &str) -> String {
    let is_d_pad = glyphs.family.is_some() && ["Up", "Down", "Left", "Right"].contains(&label);
    if is_d_pad { say!(glyphs.words, "d-pad", way = glyphs.name(label)) } else { glyphs.name(label) }
}

/// The two buttons that flag a moment.
pub fn flags_hint(glyphs: &Glyphs, options: &Options, device: DeviceKind) -> String {
    let [good, bad] =
        [Action::FlagGood, Action::FlagBad].map(|action| input_name(glyphs, &options.label(device, action)));
    let words: &Words = glyphs.words;
    say!(words, "flags-hint", good = good, bad = bad)
}
