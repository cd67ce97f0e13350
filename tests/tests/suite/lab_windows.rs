//! The limit and what-if in the real window under Xvfb.

use std::fs;
use std::path::Path;

use hairpin::project::Project;
use hairpin_tests::what_if::{edit_road, playtest};
use hairpin_tests::window::{Desktop, wait_until};
use hairpin_tests::*;

fn photograph(desktop: &Desktop, name: &str) {
    desktop.photograph(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")));
}

#[test]
fn a_designer_finds_the_limit_pins_its_ghost_and_watches_a_finding() {
    let mut desktop = Desktop::default();
    fs::copy(fixture("inputs/free-shortcut.json"), desktop.data.path().join("tracks/cut.json")).unwrap();
    desktop.launch("--race --track cut --ai 0 --quality low", &[]);
    desktop.focus();
    desktop.press("F1");
    desktop.click("Limit");
    desktop.click("Find the limit");
    desktop.click("Pin its ghost");
    desktop.press("F2");
    desktop.place_of("Watch 1", 0, 0.5);
    photograph(&desktop, "limit-panel");
    desktop.press("F2");
    desktop.click("Laps");
    let is_pinned = |widget: &serde_json::Value| widget["label"].as_str().unwrap().starts_with("Pin   The limit");
    desktop.wait_for("its lap is pinned", |status| status["widgets"].as_array().unwrap().iter().any(is_pinned));
    desktop.click("Limit");
    desktop.click("Watch 1");
    desktop.wait_for("the finding plays", |status| status["phase"] == "replay");
}

#[test]
fn a_designer_asks_whether_an_edit_would_have_saved_the_testers_and_keeps_the_answer() {
    let mut desktop = Desktop::default();
    let (mut project, replays) = (Project::open(desktop.data.path()), desktop.home.path().join("replays"));
    edit_road(&mut project, "neon", |point| (point.left_m, point.right_m) = (point.left_m - 3.0, point.right_m - 3.0));
    playtest(&project, "neon", 0, 0..3, Some(&replays));
    desktop.launch("--race --track neon --ai 0 --quality low", &[]);
    desktop.focus();
    desktop.press("F1");
    desktop.click("Review");
    desktop.drag(&[desktop.place_of("Review", 1, 0.5)]);
    desktop.click("What if?");
    desktop.click("Keep as tests");
    photograph(&desktop, "what-if-answer");
    wait_until("moments are kept", || desktop.data.path().join("moments").is_dir());
    let is_avoided = |widget: &&serde_json::Value| widget["label"].as_str().unwrap().ends_with(": avoided");
    let status = desktop.status();
    let case = status["widgets"].as_array().unwrap().iter().find(is_avoided).unwrap();
    desktop.click(case["label"].as_str().unwrap());
    desktop.wait_for("the crash plays", |status| status["phase"] == "replay");
    desktop.race_for(1.5);
    photograph(&desktop, "what-if-panel");
}
