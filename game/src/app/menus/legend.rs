//! What to press for each control.

use glam::vec2;
use hairpin_content::say;
use hairpin_content::words::Words;
use hairpin_engine::ui::Canvas;
use hairpin_view::hud::style::{CREAM, GOLD, PLATE, faded, plate};

use super::page::Page;
use crate::app::bindings::{DeviceKind, KEYBOARD};
use crate::app::{Action, Options};

pub struct Legend<'a> {
    pub words: &'a Words,
    pub options: &'a Options,
    pub has_workbench: bool,
    pub has_items: bool,
}

impl Legend<'_> {
    fn input(&self, device: DeviceKind, action: Action) -> String {
        self.words.input(&self.options.label(device, action))
    }

    /// Each control by its English word, and what to press for it on a device.
    fn controls(&self, device: DeviceKind) -> Vec<(&'static str, String)> {
        let steer = if device.name == KEYBOARD {
            format!("{} / {}", self.input(device, Action::Left), self.input(device, Action::Right))
        } else if device.has_usual_controls {
            self.words.input("Stick")
        } else {
            self.input(device, Action::Left)
        };
        let bound = Action::ALL[Action::Throttle as usize..Action::Pause as usize].iter();
        let bound = bound
            .filter(|action| self.has_items || **action != Action::Item)
            .map(|action| (action.word(), self.input(device, *action)));
        let (tune, pause) = match device.name {
            KEYBOARD => ("F1", self.words.input("Esc")),
            _ if device.has_usual_controls => ("Back", self.words.input("Start")),
            _ => ("F1", self.input(device, Action::Pause)),
        };
        let tune = self.has_workbench.then(|| ("tune", self.words.input(tune)));
        let rewind = self.options.rewind.then(|| (Action::Rewind.word(), self.input(device, Action::Rewind)));
        [("steer", steer)].into_iter().chain(bound).chain(rewind).chain(tune).chain([("pause", pause)]).collect()
    }

    pub(super) fn card(&self, page: &Page, pad: DeviceKind) {
        page.table_row(
            0,
            false,
            &[(0.62, 1.0, &self.words.get("column-pad")), (0.96, 1.0, &self.words.get("column-keyboard"))],
        );
        let rows = self.controls(pad).into_iter().zip(self.controls(DeviceKind::KEYBOARD));
        for (row, ((control, button), (_, key))) in rows.enumerate() {
            let name = self.words.name("action", control);
            page.table_row(row + 1, false, &[(0.04, 0.0, &name), (0.62, 1.0, &button), (0.96, 1.0, &key)]);
        }
    }

    /// The two buttons that flag a moment.
    pub fn flags_hint(&self, device: DeviceKind) -> String {
        let [good, bad] = [Action::FlagGood, Action::FlagBad].map(|action| match self.options.label(device, action) {
            label if device.name != KEYBOARD && ["Up", "Down"].contains(&&*label) => {
                say!(self.words, "d-pad", way = self.words.input(&label))
            }
            label => self.words.input(&label),
        });
        say!(self.words, "flags-hint", good = good, bad = bad)
    }

    /// The main controls along the bottom of the picture, between the map and the dial.
    pub fn strip(&self, canvas: &Canvas, device: DeviceKind, opacity: f32) {
        const WANTED: [&str; 9] =
            ["steer", "throttle", "brake", "air brake", "handbrake", "item", "reset", "tune", "pause"];
        const HEIGHT: f32 = 17.0;
        if opacity <= 0.0 {
            return;
        }
        let width = |(name, input): &(String, String)| {
            canvas.text_width(HEIGHT, name) + canvas.text_width(HEIGHT, input) + 32.0
        };
        let span = |row: &[(String, String)]| row.iter().map(width).sum::<f32>();
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (control, input) in self.controls(device).into_iter().filter(|(control, _)| WANTED.contains(control)) {
            let chip = (self.words.name("action", control), input);
            match rows.last_mut() {
                Some(row)
                    if row.len() < 4 + usize::from(self.has_items)
                        && span(row) + width(&chip) < canvas.size().x - 480.0 =>
                {
                    row.push(chip)
                }
                _ => rows.push(vec![chip]),
            }
        }
        for (above, row) in rows.iter().rev().enumerate() {
            let mut at = vec2((canvas.size().x - span(row)) / 2.0, canvas.size().y - 34.0 - 28.0 * above as f32);
            for chip @ (name, input) in row {
                plate(canvas, at, vec2(width(chip) - 4.0, 25.0), faded(PLATE, opacity));
                canvas.text(at + vec2(10.0, 0.0), HEIGHT, 0.0, faded(GOLD, opacity), input);
                canvas.text(at + vec2(width(chip) - 14.0, 0.0), HEIGHT, 1.0, faded(CREAM, opacity), name);
                at.x += width(chip);
            }
        }
    }
}
