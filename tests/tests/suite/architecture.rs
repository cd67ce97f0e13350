use std::fs;
use std::path::{Path, PathBuf};

use hairpin_tests::checkout;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().flatten().map(|entry| entry.path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn assert_free_of(folders: &[&str], words: &[&str]) {
    let files: Vec<_> = folders.iter().flat_map(|folder| sources(&checkout().join(folder))).collect();
    assert!(files.len() > 5);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        words.iter().for_each(|word| assert!(!text.contains(word), "{} uses {word}", file.display()));
    }
}

#[test]
fn the_simulation_is_headless() {
    let devices = [
        "wgpu",
        "winit",
        "imgui",
        "gilrs",
        "kira",
        "::render",
        "::ui",
        "::audio",
        "::input",
        "crate::view",
        "crate::app",
    ];
    let chance = ["std::time", "Instant", "SystemTime", "rand::rng", "rand::random", "std::env", "std::fs"];
    assert_free_of(&["game/src/sim", "engine/src/physics"], &[devices.as_slice(), &chance].concat());
}

#[test]
fn the_ai_and_the_view_cannot_change_the_race() {
    assert_free_of(&["game/src/sim/ai", "game/src/view"], &["&mut Race", "&mut World", "&mut Session", "world_mut"]);
}
