//! A page for typing a line of text, with the keyboard or with a pad alone.

use glam::{IVec2, Vec2, vec2};
use hairpin_engine::input::{KeyCode, PadButton};

use super::Context;
use super::list::Navigator;
use super::page::{LEFT, LIST_TOP, Page};
use crate::app::Device;
use hairpin_view::hud::style::{CORAL, CREAM, INK, PLATE, fitted, plate};

const LETTERS: [&str; 5] = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm_.:", ",;'\"/?+=!@"];
const SHIFTED: [&str; 5] = ["!@#$%^&*()", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM_.:", "<>[]{}\\|~`"];
const DIGITS: [&str; 2] = ["12345", "67890"];
const COMMANDS: [&str; 4] = ["Shift", "Space", "Delete", "Done"];
const KEY_SIZE: Vec2 = vec2(66.0, 54.0);

#[derive(Default)]
pub struct Typing {
    /// These two are the keys of messages.
    title: &'static str,
    help: &'static str,
    /// It takes only digits, and is done when it has them all.
    is_code: bool,
    pub text: String,
    most_letters: usize,
    /// The last row holds the commands.
    key: IVec2,
    is_shifted: bool,
    navigator: Navigator,
    /// The press that opened the page must not type.
    has_settled: bool,
}

pub enum Typed {
    Done,
    Cancelled,
}

impl Typing {
    pub fn new(title: &'static str, text: &str, most_letters: usize) -> Self {
        Self { title, text: text.into(), most_letters, ..Self::default() }
    }

    pub fn digits(title: &'static str, help: &'static str, count: usize) -> Self {
        Self { title, help, is_code: true, most_letters: count, ..Self::default() }
    }

    fn rows(&self) -> &'static [&'static str] {
        match (self.is_code, self.is_shifted) {
            (true, _) => &DIGITS,
            (false, true) => &SHIFTED,
            (false, false) => &LETTERS,
        }
    }

    fn columns(&self) -> i32 {
        self.rows()[0].len() as i32
    }

    fn commands(&self) -> &'static [&'static str] {
        if self.is_code { &["Delete"] } else { &COMMANDS }
    }

    fn push(&mut self, letter: char) {
        let is_allowed = if self.is_code { letter.is_ascii_digit() } else { !letter.is_control() };
        if is_allowed && self.text.chars().count() < self.most_letters {
            self.text.push(letter);
        }
    }

    fn command(&self, column: i32) -> usize {
        column as usize * self.commands().len() / self.columns() as usize
    }

    fn letter(&self, key: IVec2) -> Option<char> {
        self.rows().get(key.y as usize)?.chars().nth(key.x as usize)
    }

    fn press(&mut self) -> Option<Typed> {
        match (self.letter(self.key), self.commands()[self.command(self.key.x)]) {
            (Some(letter), _) => self.push(letter),
            (None, "Shift") => self.is_shifted ^= true,
            (None, "Space") => self.push(' '),
            (None, "Delete") => _ = self.text.pop(),
            (None, _) => return Some(Typed::Done),
        }
        None
    }

    fn move_by(&mut self, step: IVec2) {
        let from = self.key;
        self.key = (self.key + step).rem_euclid(IVec2::new(self.columns(), self.rows().len() as i32 + 1));
        // A command is several columns wide.
        let has_neighbour = step.x != 0 && self.letter(self.key).is_none() && self.commands().len() > 1;
        while has_neighbour && self.command(self.key.x) == self.command(from.x) {
            self.key.x = (self.key.x + step.x).rem_euclid(self.columns());
        }
    }

    pub fn show(&mut self, page: &Page, context: &Context) -> Option<Typed> {
        page.title(&page.words.get(self.title));
        let hints = [
            (["A"; 2], "hint-type"),
            (["X"; 2], "key-delete"),
            (["Start", "Enter"], "key-done"),
            (["B", "Esc"], "cancel"),
        ];
        page.hint(if page.shows_pad() { &hints } else { &hints[2..] });
        if !self.help.is_empty() {
            page.footnote(&page.words.get(self.help));
        }
        let clicked = self.draw(page);
        let (devices, ui) = (context.devices, page.canvas.ui());
        // On the keyboard, the keys that work other pages are letters.
        let pads: Vec<_> = devices.all().into_iter().filter(|device| *device != Device::Keyboard).collect();
        let intent = self.navigator.read(devices, &pads, ui.io().delta_time);
        if !std::mem::replace(&mut self.has_settled, true) {
            return None;
        }
        let on_pad = |button| devices.pads.iter().any(|pad| pad.was_pressed(button));
        let on_keys = |key| devices.keyboard.is_some_and(|keys| keys.was_pressed(key));
        if ui.io().key_ctrl || ui.io().key_super {
            let pasted = on_keys(KeyCode::KeyV).then(|| ui.clipboard_text()).flatten();
            pasted.unwrap_or_default().chars().for_each(|letter| self.push(letter));
        }
        ui.io().input_queue_characters().for_each(|letter| self.push(letter));
        if on_pad(PadButton::X) || ui.is_key_pressed(imgui::Key::Backspace) {
            self.text.pop();
        }
        // By way of imgui, as the letters are, so that it cannot overtake them on a slow frame.
        let is_entered =
            [imgui::Key::Enter, imgui::Key::KeypadEnter].iter().any(|key| ui.is_key_pressed_no_repeat(*key));
        self.move_by(intent.step);
        self.key = clicked.unwrap_or(self.key);
        if intent.back || on_keys(KeyCode::Escape) {
            Some(Typed::Cancelled)
        } else if on_pad(PadButton::Start) || is_entered || (self.is_code && self.text.len() == self.most_letters) {
            Some(Typed::Done)
        } else if intent.accept || clicked.is_some() {
            self.press()
        } else {
            None
        }
    }

    /// Returns the key that was clicked.
    fn draw(&self, page: &Page) -> Option<IVec2> {
        let (canvas, width) = (&page.canvas, KEY_SIZE.x * self.columns() as f32);
        let shown = format!("{}|", self.text);
        plate(canvas, vec2(LEFT, LIST_TOP + 10.0), vec2(width - 4.0, 56.0), CREAM);
        let height = 36.0 * ((width - 40.0) / canvas.text_width(36.0, &shown)).min(1.0);
        canvas.text(vec2(LEFT + 18.0, LIST_TOP + 10.0), height, 0.0, INK, &shown);
        let mut clicked = None;
        let mut draw_key = |key: IVec2, left: f32, width: f32, label: &str, is_chosen: bool| {
            let (at, size) =
                (vec2(LEFT + left, LIST_TOP + 86.0 + KEY_SIZE.y * key.y as f32), vec2(width, KEY_SIZE.y) - 4.0);
            plate(canvas, at, size, if is_chosen { CORAL } else { PLATE });
            fitted(canvas, at + Vec2::X * size.x / 2.0, vec2(size.x - 12.0, 30.0), 0.5, CREAM, label);
            clicked = clicked.or(page.clicked(at, size).map(|_| key));
        };
        for key in (0..self.rows().len() as i32).flat_map(|y| (0..self.columns()).map(move |x| IVec2::new(x, y))) {
            let label = self.letter(key).map(String::from).unwrap_or_default();
            draw_key(key, KEY_SIZE.x * key.x as f32, KEY_SIZE.x, &label, key == self.key);
        }
        // Larger words need more room than the letters above them.
        let share = width * page.zoom().min(1.6) / self.commands().len() as f32;
        for (index, label) in self.commands().iter().enumerate() {
            let key = IVec2::new(
                (2 * index as i32 + 1) * self.columns() / (2 * self.commands().len() as i32),
                self.rows().len() as i32,
            );
            draw_key(
                key,
                share * index as f32,
                share,
                &page.words.input(label),
                self.key.y == key.y && self.command(self.key.x) == index,
            );
        }
        clicked
    }
}
