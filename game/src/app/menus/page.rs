//! What every menu page has to draw with.

use glam::{Vec2, vec2};
use hairpin_engine::ui::Canvas;

use super::list::{Cursor, Intent, List};
use crate::view::hud::style::{CORAL, CREAM, DIM, INK, PLATE, faded, plate, shadowed};

pub const LEFT: f32 = 70.0;
pub const LIST_TOP: f32 = 190.0;

#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub canvas: Canvas<'a>,
    pub intent: Intent,
    /// The last device used was a pad.
    pub shows_pad: bool,
}

impl<'a> Page<'a> {
    /// Dims the picture, and draws the page's title and how to work it.
    pub fn heading(&self, title: &str) {
        let (canvas, size) = (&self.canvas, self.canvas.size());
        canvas.fade(Vec2::ZERO, size, [faded(INK, 0.8), faded(INK, 0.1)]);
        shadowed(canvas, vec2(LEFT, 92.0), 76.0, 0.0, CREAM, title);
        plate(canvas, vec2(LEFT, 136.0), vec2(150.0, 8.0), CORAL);
        let hint = if self.shows_pad { "A  Choose      B  Back" } else { "Enter  Choose      Esc  Back" };
        shadowed(canvas, vec2(LEFT, size.y - 30.0), 19.0, 0.0, DIM, hint);
    }

    /// Whether the player asked to go back, which a right click does too.
    pub fn wants_back(&self) -> bool {
        self.intent.back || self.canvas.ui().is_mouse_clicked(imgui::MouseButton::Right)
    }

    pub fn list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self.canvas, cursor, self.intent, vec2(LEFT, LIST_TOP), vec2(380.0, 46.0))
    }

    /// A wider list with smaller rows.
    pub fn long_list(&self, cursor: &'a mut Cursor) -> List<'a> {
        List::new(self.canvas, cursor, self.intent, vec2(LEFT, LIST_TOP - 8.0), vec2(480.0, 34.0))
    }

    /// The left edge and the width of the space to the right of the list.
    pub fn side(&self) -> (f32, f32) {
        let left = LEFT + 450.0;
        (left, (self.canvas.size().x - left - 60.0).min(700.0))
    }

    /// Text broken into lines that fit `width`.
    pub fn paragraph(&self, mut at: Vec2, width: f32, text: &str) {
        let mut lines = vec![String::new()];
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.canvas.text_width(22.0, &format!("{line}{word}")) < width => {
                    *line += &format!("{word} ")
                }
                _ => lines.push(format!("{word} ")),
            }
        }
        for line in lines.iter().take(4) {
            shadowed(&self.canvas, at, 22.0, 0.0, CREAM, line);
            at.y += 26.0;
        }
    }

    /// One row of a table beside the list. Each cell has its share of the way along, and its alignment.
    pub fn table_row(&self, row: usize, is_marked: bool, cells: &[(f32, f32, &str)]) {
        let (left, width) = self.side();
        let at = vec2(left, LIST_TOP - 6.0 + 36.0 * row as f32);
        plate(&self.canvas, at, vec2(width, 33.0), if is_marked { CREAM } else { PLATE });
        for (share, align, text) in cells {
            self.canvas.text(at + Vec2::X * width * *share, 23.0, *align, if is_marked { INK } else { CREAM }, text);
        }
    }
}
