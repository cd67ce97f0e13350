//! What every menu page has to draw with.

use glam::{Vec2, vec2};
use hairpin_engine::ui::{Canvas, WidgetKind, list_widget};

use super::list::{Cursor, Intent, List};
use hairpin_view::hud::style::{CORAL, CREAM, DIM, GOLD, INK, PLATE, clipped, faded, plate, shadowed, wrapped};

pub const LEFT: f32 = 70.0;
pub const LIST_TOP: f32 = 190.0;
const BACK_WIDTH: f32 = 110.0;

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub canvas: Canvas<'a>,
    pub intent: Intent,
    /// The last device used was a pad.
    pub shows_pad: bool,
    pub can_go_back: bool,
}

impl<'a> Page<'a> {
    /// Dims the picture, and draws the page's title and how to work it.
    pub fn heading(&self, title: &str) {
        self.title(title);
        self.hint(["A  Choose", "Enter  Choose"]);
    }

    pub fn title(&self, title: &str) {
        let (canvas, size) = (&self.canvas, self.canvas.size());
        canvas.fade(Vec2::ZERO, size, [faded(INK, 0.8), faded(INK, 0.1)]);
        shadowed(canvas, vec2(LEFT, 92.0), 76.0, 0.0, CREAM, &clipped(canvas, 76.0, size.x - 2.0 * LEFT, title));
        plate(canvas, vec2(LEFT, 136.0), vec2(150.0, 8.0), CORAL);
    }

    /// How to work the page, with a pad and with the keys.
    pub fn hint(&self, [pad, keys]: [&str; 2]) {
        let at = vec2(LEFT, self.canvas.size().y - 30.0);
        if self.can_go_back {
            shadowed(&self.canvas, at, 19.0, 0.0, DIM, if self.shows_pad { "B  Back" } else { "Esc  Back" });
        }
        let at = at + Vec2::X * if self.can_go_back { BACK_WIDTH } else { 0.0 };
        shadowed(&self.canvas, at, 19.0, 0.0, DIM, if self.shows_pad { pad } else { keys });
    }

    /// If a box was clicked, the share of the way along it. `at` is the middle of its left edge.
    pub fn clicked(&self, at: Vec2, size: Vec2) -> Option<f32> {
        let (along, ui) = ((self.canvas.mouse() - at) / size, self.canvas.ui());
        let is_clicked = ui.is_mouse_clicked(imgui::MouseButton::Left) && !ui.io().want_capture_mouse;
        (is_clicked && (0.0..=1.0).contains(&along.x) && along.y.abs() <= 0.5).then_some(along.x)
    }

    /// The same, for a box that scripts can find by its label.
    pub fn button(&self, label: &str, at: Vec2, size: Vec2) -> Option<f32> {
        list_widget(WidgetKind::Other, label, Some(self.canvas.in_window(at, size)));
        self.clicked(at, size)
    }

    /// Whether the mouse asked to go back: by a right click, or a click on the hint.
    pub fn is_back_clicked(&self) -> bool {
        let hint = self.clicked(vec2(LEFT - 10.0, self.canvas.size().y - 30.0), vec2(BACK_WIDTH, 30.0));
        hint.is_some() || self.canvas.ui().is_mouse_clicked(imgui::MouseButton::Right)
    }

    pub fn list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self.canvas, cursor, self.intent, vec2(LEFT, LIST_TOP), vec2(380.0, 46.0))
    }

    /// A wider list with smaller rows.
    pub fn long_list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self.canvas, cursor, self.intent, vec2(LEFT, LIST_TOP - 8.0), vec2(480.0, 34.0))
    }

    /// Smaller rows, which leave room for a table.
    pub fn narrow_list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self.canvas, cursor, self.intent, vec2(LEFT, LIST_TOP - 6.0), vec2(410.0, 38.0))
    }

    /// A notice above the table, level with the title.
    pub fn beside_title(&self, text: &str) {
        let (left, width) = self.side();
        shadowed(&self.canvas, vec2(left, 92.0), 44.0, 0.0, GOLD, &clipped(&self.canvas, 44.0, width, text));
    }

    /// A line above the table.
    pub fn over_table(&self, text: &str) {
        let (left, width) = self.side();
        shadowed(
            &self.canvas,
            vec2(left, LIST_TOP - 44.0),
            28.0,
            0.0,
            CREAM,
            &clipped(&self.canvas, 28.0, width, text),
        );
    }

    /// A line at the foot of the page, under the table.
    pub fn under_table(&self, text: &str) {
        let (left, width) = self.side();
        let at = vec2(left, self.canvas.size().y - 44.0);
        shadowed(&self.canvas, at, 21.0, 0.0, CREAM, &clipped(&self.canvas, 21.0, width, text));
    }

    /// The left edge and the width of the space to the right of the list.
    pub fn side(&self) -> (f32, f32) {
        let left = LEFT + 450.0;
        (left, (self.canvas.size().x - left - 60.0).min(700.0))
    }

    /// Text broken into lines that fit `width`.
    pub fn paragraph(&self, mut at: Vec2, width: f32, text: &str) {
        for line in wrapped(&self.canvas, 22.0, width - 30.0, text).iter().take(4) {
            plate(&self.canvas, at, vec2(self.canvas.text_width(22.0, line) + 30.0, 29.0), PLATE);
            self.canvas.text(at + Vec2::X * 14.0, 22.0, 0.0, CREAM, line);
            at.y += 29.0;
        }
    }

    /// A paragraph beside the list, at the height of a table's row.
    pub fn aside(&self, row: usize, text: &str) {
        self.paragraph(vec2(self.side().0, LIST_TOP + 36.0 * row as f32), self.side().1, text);
    }

    /// A label and its value, as a row of a table.
    pub fn fact(&self, row: usize, label: &str, value: &str) {
        self.table_row(row, false, &[(0.03, 0.0, label), (0.97, 1.0, value)]);
    }

    /// `text`, cut short to fit a share of a table's width.
    pub fn cell(&self, share: f32, text: &str) -> String {
        clipped(&self.canvas, 23.0, self.side().1 * share, text)
    }

    /// One row of a table beside the list. Each cell has its share of the way along, and its alignment.
    pub fn table_row(&self, row: usize, is_marked: bool, cells: &[(f32, f32, &str)]) {
        self.row_at(self.row_y(row), [33.0, 23.0], is_marked, cells);
    }

    /// The same, for a table of up to 17 rows.
    pub fn small_row(&self, row: usize, is_marked: bool, cells: &[(f32, f32, &str)]) {
        self.row_at(self.row_y(0) + 28.0 * row as f32, [26.0, 19.0], is_marked, cells);
    }

    fn row_at(&self, y: f32, [height, text_height]: [f32; 2], is_marked: bool, cells: &[(f32, f32, &str)]) {
        let (left, width) = self.side();
        let (at, ink) = (vec2(left, y), if is_marked { INK } else { CREAM });
        plate(&self.canvas, at, vec2(width, height), if is_marked { CREAM } else { PLATE });
        for (share, align, text) in cells {
            self.canvas.text(at + Vec2::X * width * *share, text_height, *align, ink, text);
        }
    }

    /// The middle of a table's row.
    pub fn row_y(&self, row: usize) -> f32 {
        LIST_TOP - 6.0 + 36.0 * row as f32
    }
}

/// An id as a name to show: `club-cup` is `Club cup`.
pub fn display_name(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
