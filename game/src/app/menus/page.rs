//! What every menu page has to draw with. A `key` is that of a message, and any other text is shown as it is.

use glam::{Vec2, vec2};
use hairpin_content::words::Words;
use hairpin_engine::input::PadFamily;
use hairpin_engine::ui::{Canvas, WidgetKind, list_widget};
use hairpin_view::hud::Glyphs;

use super::list::{Cursor, Intent, List};
use super::side::Side;
use hairpin_view::hud::style::{
    CORAL, CREAM, GOLD, INK, PARAGRAPH_TEXT, PLATE, faded, fit, fitted, line_pitch, paragraph, plate, shadowed, wrapped,
};

pub const LEFT: f32 = 70.0;
pub const LIST_TOP: f32 = 190.0;
/// The least room between two cells of a table.
const CELL_GAP: f32 = 14.0;
/// The smallest text's height at the usual text size.
const USUAL_LEAST_TEXT: f32 = 18.5;

/// What to press on a pad and on the keys, by their English labels, and the key of what that does.
pub type Hint<'a> = ([&'a str; 2], &'a str);
pub const CHOOSE: Hint = (["A", "Enter"], "hint-choose");
const BACK: Hint = (["B", "Esc"], "hint-back");

/// A cell's share of the way along its row, its alignment, and its text.
pub type Cell<'a> = (f32, f32, &'a str);

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub canvas: Canvas<'a>,
    pub words: &'a Words,
    pub intent: Intent,
    /// That of the pad that was used last. `None` after the keyboard.
    pub family: Option<PadFamily>,
    pub can_go_back: bool,
    pub side: &'a Side,
    /// The top left corner of what is beside the list, if that is not the usual one.
    pub side_corner: Option<Vec2>,
}

impl<'a> Page<'a> {
    pub fn shows_pad(&self) -> bool {
        self.family.is_some()
    }

    pub fn glyphs(&self) -> Glyphs<'a> {
        Glyphs { canvas: self.canvas, words: self.words, family: self.family }
    }

    /// 1 at the usual text size, and about 2 at the largest.
    pub fn zoom(&self) -> f32 {
        self.canvas.legible(USUAL_LEAST_TEXT) / USUAL_LEAST_TEXT
    }

    /// Whether a table has room for all its columns.
    pub fn is_roomy(&self) -> bool {
        self.zoom() < 1.35
    }

    /// Dims the picture, and draws the page's title and how to work it.
    pub fn heading(&self, key: &str) {
        self.worded_heading(&self.words.get(key));
    }

    pub fn worded_heading(&self, title: &str) {
        self.title(title);
        self.hint(&[CHOOSE]);
    }

    pub fn title(&self, title: &str) {
        self.dim();
        self.title_within(title, self.canvas.size().x - 2.0 * LEFT);
    }

    /// The same for a page that has something beside its title.
    pub fn narrow_heading(&self, key: &str) {
        self.dim();
        self.title_within(&self.words.get(key), self.side().0 - LEFT - 20.0);
        self.hint(&[CHOOSE]);
    }

    fn dim(&self) {
        self.canvas.fade(Vec2::ZERO, self.canvas.size(), [faded(INK, 0.8), faded(INK, 0.1)]);
    }

    pub fn title_within(&self, title: &str, width: f32) {
        self.line(vec2(LEFT, 92.0), vec2(width, 76.0), CREAM, title);
        plate(&self.canvas, vec2(LEFT, 136.0), vec2(150.0, 8.0), CORAL);
    }

    /// A line straight over the picture, within `size`.
    fn line(&self, at: Vec2, size: Vec2, colour: [f32; 4], text: &str) {
        let (text, height) = fit(&self.canvas, size.y, size.x, text);
        shadowed(&self.canvas, at, height, 0.0, colour, &text);
    }

    /// The one of a pair of inputs that is on the device in hand.
    pub fn input<'i>(&self, inputs: [&'i str; 2]) -> &'i str {
        inputs[usize::from(!self.shows_pad())]
    }

    /// How to work the page, in place of whatever was said before.
    pub fn hint(&self, hints: &[Hint]) {
        self.side.hints.take();
        for (inputs, key) in self.can_go_back.then_some(&BACK).into_iter().chain(hints) {
            self.add_hint(*inputs, &self.words.get(key));
        }
    }

    pub fn add_hint(&self, inputs: [&str; 2], label: &str) {
        self.side.hints.borrow_mut().push((self.input(inputs).into(), label.into()));
    }

    /// A line at the foot of the page.
    pub fn footnote(&self, text: &str) {
        self.side.footnotes.borrow_mut().push(text.into());
    }

    /// Where the hints and the footnotes begin.
    pub fn foot(&self) -> f32 {
        self.canvas.size().y - self.side.foot_height.get() - 6.0
    }

    /// Draws the foot of the page. Returns whether the mouse asked to go back: by a right click, or a click on the hint.
    pub fn finish(&self) -> bool {
        let (canvas, size, glyphs) = (&self.canvas, self.canvas.size(), self.glyphs());
        let (hints, room) = (self.side.hints.take(), size.x - 2.0 * LEFT);
        let hints: Vec<_> = hints.iter().map(|(inputs, label)| (inputs.as_str(), label.clone())).collect();
        let boxes = glyphs.prompts(vec2(LEFT, size.y - 12.0 - glyphs.height() / 2.0), room, &hints);
        let mut top = boxes.last().map_or(size.y - 12.0, |[at, size]| at.y - size.y / 2.0) - 4.0;
        for note in self.side.footnotes.take() {
            let lines = wrapped(canvas, PARAGRAPH_TEXT, room - 30.0, &note);
            top -= line_pitch(canvas) * lines.len() as f32;
            paragraph(canvas, vec2(LEFT, top + line_pitch(canvas) / 2.0), &lines);
        }
        self.side.foot_height.set(size.y - top);
        let is_on_hint = boxes.first().is_some_and(|[at, size]| self.clicked(*at, *size).is_some());
        self.can_go_back && (is_on_hint || canvas.ui().is_mouse_clicked(imgui::MouseButton::Right))
    }

    /// If a box was clicked, the share of the way along it. `at` is the middle of its left edge.
    pub fn clicked(&self, at: Vec2, size: Vec2) -> Option<f32> {
        let (along, ui) = ((self.canvas.mouse() - at) / size, self.canvas.ui());
        let is_clicked = ui.is_mouse_clicked(imgui::MouseButton::Left) && !ui.io().want_capture_mouse;
        (is_clicked && (0.0..=1.0).contains(&along.x) && along.y.abs() <= 0.5).then_some(along.x)
    }

    /// The same, for a box that scripts can find by its label.
    pub fn area(&self, label: &str, at: Vec2, size: Vec2) -> Option<f32> {
        list_widget(WidgetKind::Other, label, Some(self.canvas.in_window(at, size)));
        self.clicked(at, size)
    }

    pub fn list_width(&self) -> f32 {
        self.side().0 - LEFT - 40.0
    }

    pub fn list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self, cursor, vec2(LEFT, LIST_TOP), vec2(self.list_width(), 46.0))
    }

    /// One with smaller rows.
    pub fn long_list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self, cursor, vec2(LEFT, LIST_TOP - 6.0), vec2(self.list_width(), 36.0))
    }

    /// The same page with a wider list.
    pub fn with_wide_list(&self) -> Self {
        Self { side_corner: Some(vec2(LEFT + 470.0 + 110.0 * self.zoom(), self.side_top())), ..*self }
    }

    /// A notice above the table, level with the title.
    pub fn beside_title(&self, text: &str) {
        let (left, width) = self.side();
        self.line(vec2(left, 92.0), vec2(width, 44.0), GOLD, text);
    }

    /// The left edge and the width of the space to the right of the list.
    pub fn side(&self) -> (f32, f32) {
        let left = self.side_corner.map_or(LEFT + 390.0 + 60.0 * self.zoom(), |corner| corner.x);
        (left, (self.canvas.size().x - left - 50.0).min(700.0 * self.zoom()))
    }

    fn side_top(&self) -> f32 {
        self.side_corner.map_or(LIST_TOP - 24.0, |corner| corner.y)
    }

    /// Takes the next room beside the list. Returns the middle of its left edge, unless it is scrolled out of sight.
    pub fn claim(&self, height: f32) -> Option<Vec2> {
        let (used, room) = (self.side.used.get(), self.foot() - self.side_top());
        self.side.used.set(used + height);
        self.side.excess.set(used + height - room);
        let (down, (left, width)) = (used - self.side.scrolled, self.side());
        if down <= room && down + height > room + 0.1 {
            let more = [vec2(-9.0, -6.0), vec2(9.0, -6.0), vec2(0.0, 6.0)];
            self.canvas.polygon(&more.map(|corner| vec2(left + width + 22.0, self.foot() - 14.0) + corner), CREAM);
        }
        (down > -0.4 * height && down + height <= room + 0.1).then(|| vec2(left, self.side_top() + down + height / 2.0))
    }

    /// A paragraph beside the list.
    pub fn aside(&self, text: &str) {
        let lines = wrapped(&self.canvas, PARAGRAPH_TEXT, self.side().1 - 30.0, text);
        if self.side.used.get() > 0.0 && !lines.is_empty() {
            self.claim(8.0);
        }
        for line in lines.chunks(1) {
            self.claim(line_pitch(&self.canvas)).inspect(|at| paragraph(&self.canvas, *at, line));
        }
        self.claim(if lines.is_empty() { 0.0 } else { 8.0 });
    }

    /// The same for a message.
    pub fn note(&self, key: &str) {
        self.aside(&self.words.get(key));
    }

    /// A label and its value, as a row of a table.
    pub fn fact(&self, key: &str, value: &str) {
        self.pair(false, &self.words.get(key), value);
    }

    /// They take a row each if they do not fit in one. Returns the middle of the value's row's left edge.
    pub fn pair(&self, is_marked: bool, label: &str, value: &str) -> Option<Vec2> {
        let width = self.canvas.text_width(0.0, label) + self.canvas.text_width(0.0, value);
        if width + CELL_GAP < 0.94 * self.side().1 {
            return self.table_row(is_marked, &[(0.03, 0.0, label), (0.97, 1.0, value)]);
        }
        self.table_row(is_marked, &[(0.03, 0.0, label)]);
        self.table_row(is_marked, &[(0.97, 1.0, value)])
    }

    /// One row of a table beside the list. Returns the middle of its left edge, if it is in sight.
    pub fn table_row(&self, is_marked: bool, cells: &[Cell]) -> Option<Vec2> {
        self.row(23.0, 10.0, is_marked, cells)
    }

    /// The same, for a long table.
    pub fn small_row(&self, is_marked: bool, cells: &[Cell]) {
        self.row(19.0, 6.0, is_marked, cells);
    }

    /// How many rows of a table there is still room for.
    pub fn rows_left(&self) -> usize {
        ((self.foot() - self.side_top() - self.side.used.get()) / (self.canvas.legible(23.0) + 13.0)) as usize
    }

    /// How far each of two neighbours may reach toward the other. A short one keeps its size, up to half of the gap.
    fn shared_gap(&self, height: f32, [before, after]: [&Cell; 2]) -> [f32; 2] {
        let gap = (after.0 - before.0) * self.side().1 - CELL_GAP;
        let wanted = [
            self.canvas.text_width(height, before.2) * (1.0 - before.1),
            self.canvas.text_width(height, after.2) * after.1,
        ];
        let least =
            [self.canvas.text_width(0.0, before.2) * (1.0 - before.1), self.canvas.text_width(0.0, after.2) * after.1];
        // If both fit at their smallest, neither is cut short.
        if least[0] + least[1] <= gap {
            let share =
                ((gap - least[0] - least[1]) / (wanted[0] + wanted[1] - least[0] - least[1]).max(0.01)).min(1.0);
            return [0, 1].map(|own| least[own] + share * (wanted[own] - least[own]) + 0.5);
        }
        [0, 1].map(|own| (gap - wanted[1 - own]).max(gap / 2.0))
    }

    fn row(&self, text_height: f32, padding: f32, is_marked: bool, cells: &[Cell]) -> Option<Vec2> {
        let (width, height) = (self.side().1, self.canvas.legible(text_height) + padding);
        let (at, ink) = (self.claim(height + 3.0)?, if is_marked { INK } else { CREAM });
        plate(&self.canvas, at, vec2(width, height), if is_marked { CREAM } else { PLATE });
        let cells: Vec<_> = cells.iter().filter(|(_, _, text)| !text.is_empty()).collect();
        for (index, cell @ &&(share, align, text)) in cells.iter().enumerate() {
            let before = index
                .checked_sub(1)
                .map_or(width * share, |other| self.shared_gap(text_height, [cells[other], cell])[1]);
            let after = cells
                .get(index + 1)
                .map_or(width * (1.0 - share), |other| self.shared_gap(text_height, [cell, other])[0]);
            let room = (before / align).min(after / (1.0 - align));
            fitted(&self.canvas, at + Vec2::X * width * share, vec2(room, text_height), align, ink, text);
        }
        Some(at)
    }
}
