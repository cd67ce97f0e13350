//! The page that says who made the game, and with what.

use glam::vec2;
use hairpin_content::project::GameFile;
use hairpin_content::say;

use super::list::{Cursor, List};
use super::page::{LEFT, LIST_TOP, Page};

const ENGINE: &str = "Hairpin";

pub fn show(page: &Page, cursor: &mut Cursor, game: &GameFile) {
    page.title(&page.words.get("heading-credits"));
    page.hint(&[]);
    let size = vec2(page.canvas.size().x - 2.0 * LEFT - 12.0, 34.0);
    let mut list = List::new(page, cursor, vec2(LEFT, LIST_TOP), size);
    list.entry(&game.title, &game.game_version, true);
    for line in &game.credits {
        list.entry(line, "", true);
    }
    list.entry(&say!(page.words, "made-with", engine = ENGINE), env!("CARGO_PKG_VERSION"), true);
}
