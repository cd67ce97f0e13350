//! Writes the shipped files, or a named data folder's, as the game would, with any new field at its default. It drops comments.

use hairpin::project::{Project, formats};
use hairpin_engine::tuning::FileId;
use hairpin_tests::shipped;

fn main() -> std::io::Result<()> {
    let project = std::env::args().nth(1).map_or_else(shipped, |folder| Project::open(folder.as_ref()));
    for format in formats() {
        let ids = if format.folder.is_empty() { vec![format.name] } else { project.ids(format.folder) };
        for file in ids.into_iter().map(|id| FileId::new(format.folder, id)) {
            if let Some(value) = project.store.get(&file) {
                std::fs::write(project.store.path(&file), format.print(value))?;
            }
        }
    }
    Ok(())
}
