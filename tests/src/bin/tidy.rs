//! Writes the shipped files as the game would, with any new field at its default. It drops comments.

use hairpin::project::formats;
use hairpin_engine::tuning::FileId;
use hairpin_tests::shipped;

fn main() -> std::io::Result<()> {
    let project = shipped();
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
