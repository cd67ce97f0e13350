//! A column of choices that works with a pad, the keyboard or the mouse.

use glam::{IVec2, Vec2, vec2};
use hairpin_engine::input::{KeyCode, PadButton};
use hairpin_engine::ui::{Canvas, WidgetKind, list_widget};
use imgui::MouseButton;

use super::page::Page;
use crate::app::Action;
use crate::app::seats::{Device, Devices};
use hairpin_content::words::Words;
use hairpin_view::hud::style::{
    CORAL, CREAM, DIM, GOLD, INK, LEAST_TEXT_SCALE, ON_ACCENT, PLATE, faded, fit, fitted, plate,
};

const REPEAT_AFTER_S: f32 = 0.4;
const REPEAT_EVERY_S: f32 = 0.09;

struct MenuKeys {
    ways: [KeyCode; 4],
    accept: &'static [KeyCode],
    back: &'static [KeyCode],
}

/// Those of the left half of the keyboard, and of the right.
const MENU_KEYS: [MenuKeys; 2] = {
    use KeyCode::*;
    [
        MenuKeys { ways: [KeyA, KeyD, KeyW, KeyS], accept: &[Space], back: &[Escape] },
        MenuKeys {
            ways: [ArrowLeft, ArrowRight, ArrowUp, ArrowDown],
            accept: &[Enter, NumpadEnter],
            back: &[Backspace],
        },
    ]
};

/// What was asked of a menu in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// Right and down are positive.
    pub step: IVec2,
    pub accept: bool,
    pub back: bool,
}

/// Turns held directions into steps that repeat.
#[derive(Clone, Default)]
pub struct Navigator {
    held: IVec2,
    wait: f32,
}

impl Navigator {
    pub fn read(&mut self, devices: &Devices, from: &[Device], seconds: f32) -> Intent {
        let mut held = IVec2::ZERO;
        let mut tapped = IVec2::ZERO;
        let mut intent = Intent::default();
        let ways = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
        for device in from {
            match (*device, devices.keyboard) {
                (Device::Pad(index), _) => {
                    let pad = &devices.pads[index];
                    for (way, button) in
                        ways.into_iter().zip([PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down])
                    {
                        // A stick that is already held counts until it is well back, so that its wobble is not a second push.
                        let is_tilted = pad.left_stick.dot(way.as_vec2() * vec2(1.0, -1.0))
                            > if self.held == way { 0.35 } else { 0.65 };
                        held = if pad.is_down(button) || is_tilted { way } else { held };
                        tapped = if pad.was_pressed(button) { way } else { tapped };
                    }
                    intent.accept |= [PadButton::A, PadButton::Rt].iter().any(|button| pad.was_pressed(*button));
                    intent.back |= pad.was_pressed(PadButton::B);
                    // A wheel has no A and B, so any button or the throttle chooses, and the brake goes back.
                    if !pad.is_gamepad() {
                        intent.accept |=
                            !pad.raw_pressed().is_empty() || devices.read(*device, Action::Throttle).was_pressed;
                        intent.back |= devices.read(*device, Action::Brake).was_pressed;
                    }
                }
                (_, Some(keys)) => {
                    for half in MENU_KEYS
                        .iter()
                        .zip(Device::HALVES)
                        .filter(|(_, half)| half.overlaps(*device))
                        .map(|(keys, _)| keys)
                    {
                        for (way, key) in ways.into_iter().zip(half.ways) {
                            held = if keys.is_down(key) { way } else { held };
                            tapped = if keys.was_pressed(key) { way } else { tapped };
                        }
                        intent.accept |= half.accept.iter().any(|key| keys.was_pressed(*key));
                        intent.back |= half.back.iter().any(|key| keys.was_pressed(*key));
                    }
                }
                (_, None) => {}
            }
        }
        self.wait -= seconds;
        if std::mem::replace(&mut self.held, held) != held || tapped != IVec2::ZERO {
            intent.step = if tapped == IVec2::ZERO { held } else { tapped };
            self.wait = REPEAT_AFTER_S;
        } else if self.wait < 0.0 {
            intent.step = held;
            self.wait = REPEAT_EVERY_S;
        }
        intent
    }

    /// Whatever is held now, such as the throttle key, makes no steps until it has been let go.
    pub fn ignore_held(&mut self) {
        self.wait = f32::INFINITY;
    }
}

/// Which row is chosen, and how many there were last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    rows: usize,
    first_shown: usize,
    /// The row that has been picked once, and needs a second pick.
    armed: Option<usize>,
    /// A trackpad scrolls by parts of a row.
    scrolled: f32,
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, ..Self::default() }
    }
}

/// Points to more rows, above for -1 and below for 1.
pub fn draw_more(canvas: &Canvas, at: Vec2, way: f32) {
    let corners = [vec2(-9.0, -4.0), vec2(9.0, -4.0), vec2(0.0, 5.0)];
    canvas.polygon(&corners.map(|corner| at + corner * way), CREAM);
}

/// Rows are drawn and answered as they are declared. A `key` is that of a message, and a `label` is shown as it is.
pub struct List<'a> {
    pub words: &'a Words,
    page: Page<'a>,
    canvas: Canvas<'a>,
    /// Without it, only the mouse works it.
    has_cursor: bool,
    cursor: &'a mut Cursor,
    intent: Intent,
    origin: Vec2,
    row_size: Vec2,
    shown: usize,
}

impl<'a> List<'a> {
    /// `origin` is the middle of the first row's left edge.
    pub fn new(page: &Page<'a>, cursor: &'a mut Cursor, origin: Vec2, row_size: Vec2) -> Self {
        let Page { canvas, words, intent, .. } = *page;
        let rows = std::mem::take(&mut cursor.rows) as i32;
        let row_size = row_size.with_y(row_size.y.max(1.25 * canvas.legible(0.0)));
        let shown = ((page.foot() - origin.y + row_size.y / 2.0 - 12.0) / (row_size.y + 4.0)).max(1.0) as usize;
        if rows > 0 {
            cursor.scrolled += canvas.ui().io().mouse_wheel;
            let wheel = cursor.scrolled as i32;
            cursor.scrolled = cursor.scrolled.fract();
            cursor.row = ((cursor.row as i32 - wheel).clamp(0, rows - 1) + intent.step.y).rem_euclid(rows) as usize;
        }
        cursor.first_shown = cursor.first_shown.clamp((cursor.row + 1).saturating_sub(shown), cursor.row);
        Self { words, page: *page, canvas, has_cursor: true, cursor, intent, origin, row_size, shown }
    }

    /// The same list, while another one on the page has the cursor.
    pub fn without_cursor(self) -> Self {
        Self { has_cursor: false, ..self }
    }

    /// The foot of the last row so far.
    pub fn bottom(&self) -> f32 {
        self.origin.y + (self.row_size.y + 4.0) * (self.cursor.rows as f32 - 0.5)
    }

    fn draw_more(&self, y: f32, way: f32) {
        draw_more(&self.canvas, vec2(self.origin.x + self.row_size.x / 2.0, y), way);
    }

    /// Whether the row that was declared last is the chosen one.
    pub fn is_chosen(&self) -> bool {
        self.has_cursor && self.cursor.row + 1 == self.cursor.rows
    }

    /// Draws a row. Returns the share of the way along it that was clicked.
    fn row(&mut self, label: &str, value: &str, is_enabled: bool) -> Option<f32> {
        self.cursor.rows += 1;
        let canvas = &self.canvas;
        let size = self.row_size;
        let ui = self.canvas.ui();
        if self.cursor.rows == self.cursor.first_shown {
            self.draw_more(self.origin.y - size.y * 0.5 - 9.0, -1.0);
        }
        let place = (self.cursor.rows - 1).checked_sub(self.cursor.first_shown);
        let at = self.origin + Vec2::Y * place.unwrap_or(0) as f32 * (size.y + 4.0);
        let is_in_sight = place.is_some_and(|place| place < self.shown);
        let kind = if self.has_cursor { WidgetKind::MenuRow } else { WidgetKind::Other };
        list_widget(kind, label, is_in_sight.then(|| canvas.in_window(at, size)));
        let place = place?;
        if place >= self.shown {
            if place == self.shown {
                self.draw_more(at.y - size.y * 0.5 + 6.0, 1.0);
            }
            return None;
        }
        let along = (canvas.mouse() - at) / size;
        let is_hovered = (0.0..1.0).contains(&along.x) && along.y.abs() < 0.55 && !ui.io().want_capture_mouse;
        let is_clicked = is_hovered && ui.is_mouse_clicked(MouseButton::Left);
        if is_clicked || (is_hovered && ui.io().mouse_delta != [0.0; 2]) {
            self.cursor.row = self.cursor.rows - 1;
        }
        let (is_chosen, height) = (self.is_chosen(), size.y * 0.68);
        let at = at + Vec2::X * if is_chosen { 12.0 } else { 0.0 };
        plate(canvas, at, size, if is_chosen { CORAL } else { PLATE });
        // The label and the value shrink together, so that a long one does not squeeze the other out.
        let room = size.x - 44.0;
        let [of_label, of_value] = [canvas.text_width(height, label), canvas.text_width(height * 0.9, value)];
        let [least_label, least_value] = [label, value].map(|text| canvas.text_width(LEAST_TEXT_SCALE * height, text));
        if is_chosen && least_label + least_value > room {
            self.page.footnote(format!("{label}   {value}").trim_end());
        }
        let fair = (room * of_value / (of_label + of_value).max(1.0)).min(room - least_label);
        let (value, value_height) =
            fit(canvas, height * 0.9, fair.max(least_value.min(0.65 * room) + 0.5).max(room - of_label), value);
        let colour = match (is_enabled, is_chosen) {
            (true, true) => ON_ACCENT,
            (true, false) => CREAM,
            (false, true) => INK,
            (false, false) => faded(DIM, 0.65),
        };
        fitted(
            canvas,
            at + Vec2::X * 18.0,
            vec2(room - canvas.text_width(value_height, &value), height),
            0.0,
            colour,
            label,
        );
        canvas.text(at + Vec2::X * (size.x - 16.0), value_height, 1.0, if is_chosen { INK } else { GOLD }, &value);
        is_clicked.then_some(along.x)
    }

    /// Returns whether it was picked.
    pub fn button(&mut self, key: &str) -> bool {
        self.entry(&self.words.get(key), "", true)
    }

    /// A button that throws something away, and so has to be picked twice.
    pub fn risky(&mut self, key: &str) -> bool {
        self.risky_entry(&self.words.get(key), "")
    }

    /// The same, with a note at its end.
    pub fn risky_entry(&mut self, label: &str, note: &str) -> bool {
        let row = self.cursor.rows;
        let is_armed = self.cursor.armed.take_if(|armed| *armed == row).is_some() && self.cursor.row == row;
        let is_picked = if is_armed { self.button("sure") } else { self.entry(label, note, true) };
        if is_picked != is_armed {
            self.cursor.armed = Some(row);
        }
        is_picked && is_armed
    }

    /// A button with a note at its end, which may be out of reach.
    pub fn entry(&mut self, label: &str, note: &str, is_enabled: bool) -> bool {
        let is_clicked = self.row(label, note, is_enabled).is_some();
        is_enabled && (is_clicked || (self.is_chosen() && self.intent.accept))
    }

    /// A value that left and right change. Returns -1, 0 or 1.
    pub fn dial(&mut self, label: &str, value: &str) -> i32 {
        let shown = if self.has_cursor && self.cursor.row == self.cursor.rows {
            format!("‹  {value}  ›")
        } else {
            value.to_owned()
        };
        let middle = 1.0 - (16.0 + self.canvas.text_width(self.row_size.y * 0.61, &shown) / 2.0) / self.row_size.x;
        match self.row(label, &shown, true) {
            Some(along) => {
                if along < middle {
                    -1
                } else {
                    1
                }
            }
            None if self.is_chosen() => self.intent.step.x + i32::from(self.intent.accept),
            None => 0,
        }
    }

    /// A dial that is on or off.
    pub fn switch(&mut self, label: &str, is_on: &mut bool) {
        let words = self.words;
        self.cycle(label, is_on, &[false, true], |is_on| if is_on { words.get("on") } else { words.get("off") });
    }

    /// A dial for a whole number.
    pub fn count(&mut self, key: &str, value: u32, range: std::ops::RangeInclusive<u32>) -> u32 {
        match self.dial(&self.words.get(key), &value.to_string()) {
            0 => value,
            step => value.saturating_add_signed(step).clamp(*range.start(), *range.end()),
        }
    }

    /// A dial that goes round some values.
    pub fn cycle<T: Copy + PartialEq>(&mut self, label: &str, value: &mut T, all: &[T], name: impl Fn(T) -> String) {
        let step = self.dial(label, &name(*value));
        if step != 0 && !all.is_empty() {
            let index = all.iter().position(|other| other == value).unwrap_or(0) as i32;
            *value = all[(index + step).rem_euclid(all.len() as i32) as usize];
        }
    }
}
