//! The fields in which a file on disk differs from the edits here.

use hairpin_engine::ui::{MUTED, want_glyphs};
use imgui::{TableFlags, Ui};
use serde_json::Value;

use hairpin_content::project::differences;

const MOST_ROWS: usize = 10;

pub fn show_differences(ui: &Ui, mine: &Value, theirs: &Value) {
    let rows = differences(mine, theirs);
    // The dialog wraps its text, which would squeeze the columns.
    let _unwrapped = ui.push_text_wrap_pos_with_pos(-1.0);
    if let Some(_table) = ui.begin_table_with_flags("differences", 3, TableFlags::ROW_BG | TableFlags::SIZING_FIXED_FIT)
    {
        for title in ["Field", "Mine", "The file's"] {
            ui.table_next_column();
            ui.text_colored(MUTED, title);
        }
        for cell in rows.iter().take(MOST_ROWS).flatten() {
            ui.table_next_column();
            want_glyphs(cell);
            ui.text(cell);
        }
    }
    if rows.len() > MOST_ROWS {
        ui.text_colored(MUTED, format!("and {} more", rows.len() - MOST_ROWS));
    }
}
