//! Messages over the picture: passing ones, and errors that stay until they are mended.

use glam::Vec2;
use hairpin_engine::ui::{DANGER, Rect, want_glyphs};
use imgui::{Condition, StyleColor, Ui, WindowFlags};

const SHOWN_S: f32 = 3.0;
const LONG_SHOWN_S: f32 = 12.0;

#[derive(Default)]
pub struct Toasts {
    /// The text, whether it is an error, and the seconds that it has left.
    passing: Vec<(String, bool, f32)>,
    standing: Vec<String>,
}

impl Toasts {
    pub fn say(&mut self, text: impl Into<String>) {
        self.passing.retain(|(_, is_error, _)| *is_error);
        self.passing.push((text.into(), false, SHOWN_S));
    }

    /// For news that nobody asked for, and so takes longer to notice.
    pub fn announce(&mut self, text: &str) {
        self.passing.push((text.into(), false, LONG_SHOWN_S));
    }

    pub fn warn(&mut self, text: impl ToString) {
        let text = text.to_string();
        tracing::warn!("{text}");
        self.passing.retain(|(other, ..)| *other != text);
        self.passing.push((text, true, LONG_SHOWN_S));
    }

    /// Sets the errors that hold now. New ones go to the log as well.
    pub fn set_standing(&mut self, errors: Vec<String>) {
        errors.iter().filter(|error| !self.standing.contains(error)).for_each(|error| tracing::warn!("{error}"));
        self.standing = errors;
    }

    /// Every message on screen.
    pub fn texts(&self) -> Vec<&str> {
        let passing = self.passing.iter().map(|(text, ..)| text);
        self.standing.iter().chain(passing).map(String::as_str).collect()
    }

    /// Its lines are at least `least_text` high.
    pub fn draw(&mut self, ui: &Ui, area: Rect, least_text: f32) {
        self.passing.retain_mut(|(.., left)| {
            *left -= ui.io().delta_time.min(0.2);
            *left > 0.0
        });
        if self.passing.is_empty() && self.standing.is_empty() {
            return;
        }
        let flags = WindowFlags::NO_DECORATION
            | WindowFlags::NO_INPUTS
            | WindowFlags::ALWAYS_AUTO_RESIZE
            | WindowFlags::NO_SAVED_SETTINGS;
        let window = ui
            .window("##messages")
            .flags(flags | WindowFlags::NO_FOCUS_ON_APPEARING | WindowFlags::NO_DOCKING)
            .bg_alpha(0.92);
        window
            .position((area.origin + Vec2::new(area.size.x / 2.0, 8.0)).to_array(), Condition::Always)
            .position_pivot([0.5, 0.0])
            .build(|| {
                ui.set_window_font_scale(1.0);
                ui.set_window_font_scale((least_text / ui.current_font_size()).max(1.0));
                let _wrap = ui.push_text_wrap_pos_with_pos((area.size.x * 0.58).max(300.0));
                let standing = self.standing.iter().take(4).map(|text| (text, true));
                for (text, is_error) in
                    standing.chain(self.passing.iter().rev().take(4).map(|(text, is_error, _)| (text, *is_error)))
                {
                    want_glyphs(text);
                    ui.text_colored(
                        if is_error { DANGER } else { ui.style_color(StyleColor::Text) },
                        text.lines().take(4).collect::<Vec<_>>().join("\n"),
                    );
                }
                if !self.standing.is_empty() {
                    ui.text_disabled("The last good values stay in use until this is mended.");
                }
            });
    }
}
