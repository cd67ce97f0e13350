//! What every menu page has to draw with. A `key` is that of a message, and any other text is shown as it is.

use glam::{Vec2, vec2};
use hairpin_content::words::Words;
use hairpin_engine::ui::{Canvas, WidgetKind, list_widget};

use super::list::{Cursor, Intent, List};
use hairpin_view::hud::style::{
    CORAL, CREAM, DIM, GOLD, INK, PLATE, faded, fit, fitted, plate, shadowed, wrapped_within,
};

pub const LEFT: f32 = 70.0;
pub const LIST_TOP: f32 = 190.0;
const HINT_HEIGHT: f32 = 19.0;
const HINT_GAP: &str = "      ";
/// The least room between two cells of a table.
const CELL_GAP: f32 = 14.0;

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
    /// The last device used was a pad.
    pub shows_pad: bool,
    pub can_go_back: bool,
}

impl<'a> Page<'a> {
    /// Dims the picture, and draws the page's title and how to work it.
    pub fn heading(&self, key: &str) {
        self.worded_heading(&self.words.get(key));
    }

    pub fn worded_heading(&self, title: &str) {
        self.title(title);
        self.hint(&[CHOOSE]);
    }

    pub fn title(&self, title: &str) {
        self.title_within(title, self.canvas.size().x - 2.0 * LEFT);
    }

    /// The same for a page that has something beside its title.
    pub fn narrow_heading(&self, key: &str) {
        self.title_within(&self.words.get(key), self.side().0 - LEFT - 20.0);
        self.hint(&[CHOOSE]);
    }

    fn title_within(&self, title: &str, width: f32) {
        let canvas = &self.canvas;
        canvas.fade(Vec2::ZERO, canvas.size(), [faded(INK, 0.8), faded(INK, 0.1)]);
        self.line(vec2(LEFT, 92.0), vec2(width, 76.0), CREAM, title);
        plate(canvas, vec2(LEFT, 136.0), vec2(150.0, 8.0), CORAL);
    }

    /// A line straight over the picture, within `size`.
    fn line(&self, at: Vec2, size: Vec2, colour: [f32; 4], text: &str) {
        let (text, height) = fit(&self.canvas, size.y, size.x, text);
        shadowed(&self.canvas, at, height, 0.0, colour, &text);
    }

    fn hint_text(&self, (inputs, key): &Hint) -> String {
        format!("{}  {}", self.words.input(inputs[usize::from(!self.shows_pad)]), self.words.get(key))
    }

    /// How to work the page.
    pub fn hint(&self, hints: &[Hint]) {
        let back = self.can_go_back.then_some(&BACK);
        let parts: Vec<_> = back.into_iter().chain(hints).map(|hint| self.hint_text(hint)).collect();
        let size = self.canvas.size();
        let room = vec2(size.x - 2.0 * LEFT, HINT_HEIGHT);
        let (shown, height) = fit(&self.canvas, HINT_HEIGHT, room.x, &parts.join(HINT_GAP));
        let fits_one_line = shown == parts.join(HINT_GAP) && height > 0.8 * HINT_HEIGHT;
        let per_line = parts.len().div_ceil(if fits_one_line { 1 } else { 2 }).max(1);
        for (above, line) in parts.chunks(per_line).rev().enumerate() {
            self.line(vec2(LEFT, size.y - 30.0 - 1.3 * HINT_HEIGHT * above as f32), room, DIM, &line.join(HINT_GAP));
        }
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

    /// Whether the mouse asked to go back: by a right click, or a click on the hint.
    pub fn is_back_clicked(&self) -> bool {
        let width = self.canvas.text_width(HINT_HEIGHT, &self.hint_text(&BACK)) + 20.0;
        let hint = self.clicked(vec2(LEFT - 10.0, self.canvas.size().y - 30.0), vec2(width, 30.0));
        hint.is_some() || self.canvas.ui().is_mouse_clicked(imgui::MouseButton::Right)
    }

    pub fn list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self, cursor, vec2(LEFT, LIST_TOP), vec2(410.0, 46.0))
    }

    /// A wider list with smaller rows.
    pub fn long_list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self, cursor, vec2(LEFT, LIST_TOP - 8.0), vec2(500.0, 34.0))
    }

    /// Smaller rows, which leave room for a table.
    pub fn narrow_list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self, cursor, vec2(LEFT, LIST_TOP - 6.0), vec2(410.0, 38.0))
    }

    /// A notice above the table, level with the title.
    pub fn beside_title(&self, text: &str) {
        let (left, width) = self.side();
        self.line(vec2(left, 92.0), vec2(width, 44.0), GOLD, text);
    }

    /// A line above the table.
    pub fn over_table(&self, text: &str) {
        let (left, width) = self.side();
        self.line(vec2(left, LIST_TOP - 44.0), vec2(width, 28.0), CREAM, text);
    }

    /// A line at the foot of the page, under the table.
    pub fn under_table(&self, text: &str) {
        let (left, width) = self.side();
        self.line(vec2(left, self.canvas.size().y - 54.0), vec2(width + 40.0, 21.0), CREAM, text);
    }

    /// The left edge and the width of the space to the right of the list.
    pub fn side(&self) -> (f32, f32) {
        let left = LEFT + 450.0;
        (left, (self.canvas.size().x - left - 60.0).min(700.0))
    }

    /// Text broken into lines that fit `width`, in the room of `most_lines`.
    pub fn paragraph(&self, mut at: Vec2, width: f32, most_lines: usize, text: &str) {
        let (lines, scale) = wrapped_within(&self.canvas, 22.0, width - 30.0, most_lines, text);
        for line in lines {
            plate(&self.canvas, at, vec2(self.canvas.text_width(22.0 * scale, &line) + 30.0, 29.0 * scale), PLATE);
            self.canvas.text(at + Vec2::X * 14.0, 22.0 * scale, 0.0, CREAM, &line);
            at.y += 29.0 * scale;
        }
    }

    /// A paragraph beside the list, in the place of some rows of a table.
    pub fn aside(&self, rows: std::ops::Range<usize>, text: &str) {
        let (left, width) = self.side();
        self.paragraph(vec2(left, LIST_TOP + 36.0 * rows.start as f32), width, rows.len(), text);
    }

    /// The same at the top, for a message.
    pub fn note(&self, key: &str) {
        self.aside(0..4, &self.words.get(key));
    }

    /// A label and its value, as a row of a table.
    pub fn fact(&self, row: usize, key: &str, value: &str) {
        self.pair(row, false, &self.words.get(key), value);
    }

    pub fn pair(&self, row: usize, is_marked: bool, label: &str, value: &str) {
        self.table_row(row, is_marked, &[(0.03, 0.0, label), (0.97, 1.0, value)]);
    }

    /// One row of a table beside the list.
    pub fn table_row(&self, row: usize, is_marked: bool, cells: &[Cell]) {
        self.row_at(self.row_y(row), [33.0, 23.0], is_marked, cells);
    }

    /// The same, for a table of up to 17 rows.
    pub fn small_row(&self, row: usize, is_marked: bool, cells: &[Cell]) {
        self.row_at(self.row_y(0) + 28.0 * row as f32, [26.0, 19.0], is_marked, cells);
    }

    /// How far each of two neighbours may reach toward the other. A short one keeps its size, up to half of the gap.
    fn shared_gap(&self, height: f32, [before, after]: [&Cell; 2]) -> [f32; 2] {
        let gap = (after.0 - before.0) * self.side().1 - CELL_GAP;
        let wanted = [
            self.canvas.text_width(height, before.2) * (1.0 - before.1),
            self.canvas.text_width(height, after.2) * after.1,
        ];
        [0, 1].map(|own| (gap - wanted[1 - own]).max(gap / 2.0))
    }

    fn row_at(&self, y: f32, [height, text_height]: [f32; 2], is_marked: bool, cells: &[Cell]) {
        let (left, width) = self.side();
        let (at, ink) = (vec2(left, y), if is_marked { INK } else { CREAM });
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
    }

    /// The middle of a table's row.
    pub fn row_y(&self, row: usize) -> f32 {
        LIST_TOP - 6.0 + 36.0 * row as f32
    }
}
