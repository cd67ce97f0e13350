//! Scripts and items in the real window under Xvfb.

use std::fs;
use std::path::Path;

use hairpin::project::Project;
use hairpin_tests::lan::add_short_track;
use hairpin_tests::window::Desktop;

fn photograph(desktop: &Desktop, name: &str) {
    desktop.photograph(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")));
}

#[test]
fn a_player_turns_items_on_and_uses_one_with_the_button_that_is_otherwise_the_air_brake() {
    let mut desktop = Desktop::default();
    add_short_track(desktop.data.path());
    fs::write(desktop.data.path().join("rules/gift.rhai"), "fn on_start() { give(players()[0], \"shield\"); }")
        .unwrap();
    desktop.launch("--ai 1 --quality low", &["xbox"]);
    desktop.choose_with(0, &["Play", "Party"]);
    photograph(&desktop, "party");
    desktop.choose_with(0, &["Gift"]);
    desktop.tap(0, "right up south east");
    desktop.choose_with(0, &["A loop"]);
    desktop.tap(0, "south");
    desktop.wait_for("it has the item", |status| status["texts"].to_string().contains("SHIELD"));
    photograph(&desktop, "item-held");
    desktop.set(0, "west 1");
    let status = desktop.wait_for("it is used", |status| status["race"]["cars"][0]["items_used"] == 1);
    assert_eq!(status["controls"]["air_brake"], false);
    photograph(&desktop, "item-used");
    desktop
        .wait_for("the rival finds and uses one", |status| status["race"]["cars"][1]["items_used"].as_u64() > Some(0));
}

#[test]
fn a_designer_tunes_and_mends_a_script_and_places_a_zone_while_it_runs() {
    let mut desktop = Desktop::default();
    let path = desktop.data.path().join("rules/own.rhai");
    let script = "parameter(\"points\", 2, 1, 9, \"For each car.\");\nremember(\"ticks\", 0);\nfn on_tick() {\nmemory.ticks += 1;\nfor car in cars() { car.score = param.points; }\nprint(memory.ticks);\n}\n";
    fs::write(&path, script).unwrap();
    add_short_track(desktop.data.path());
    desktop.launch("--mode own --track a-loop --ai 0 --quality low", &[]);
    desktop.focus();
    let score = |desktop: &Desktop, points: f64| {
        _ = desktop.wait_for("it scores", |status| status["race"]["cars"][0]["score"] == points)
    };
    desktop.press("F1");
    desktop.click("Modes");
    let (x, y) = desktop.place_of("Points", 0, 0.99);
    desktop.xdotool(&format!("mousemove {x} {y}"));
    desktop.xdotool("click 1");
    score(&desktop, 9.0);
    photograph(&desktop, "script-panel");
    desktop.press("ctrl+z");
    score(&desktop, 2.0);
    fs::write(&path, script.replace("param.points", "[][1]")).unwrap();
    desktop.wait_for("the fault is shown", |status| status["messages"].to_string().contains("own.rhai, line 5"));
    fs::write(&path, script.replace("param.points", "5")).unwrap();
    score(&desktop, 5.0);

    desktop.press("F2");
    desktop.click("Item boxes");
    desktop.click("Make them my own");
    desktop.click("Zones");
    desktop.click("Add");
    desktop.pick("files", 0, "chase");
    photograph(&desktop, "zone-tool");
    desktop.press("ctrl+s");
    desktop.wait_for("it is saved", |status| status["unsaved_files"] == 0);
    let project = Project::open(desktop.data.path());
    let layout = &project.track("a-loop").unwrap().1.layout;
    assert_eq!((layout.zones.len(), layout.item_boxes.len(), layout.script.as_str()), (1, 4, "chase"));
}

#[test]
fn a_designer_puts_a_loop_into_the_road_and_imports_a_model() {
    let mut desktop = Desktop::default();
    let model = desktop.home.path().join("oval.glb");
    fs::write(&model, hairpin_tests::meshes::oval(130.0, [200, 4]).to_glb()).unwrap();
    fs::write(desktop.data.path().join("tracks/plain.json"), "{}").unwrap();
    desktop.launch("--race --track plain --ai 0 --quality low", &[]);
    desktop.focus();
    desktop.press("F2");
    desktop.click("Next");
    let length = |status: &serde_json::Value| status["race"]["track_length_m"].as_f64().unwrap();
    let before = length(&desktop.status());
    desktop.click("Loop");
    desktop.wait_for("the road is longer", |status| length(status) > before + 80.0);
    photograph(&desktop, "stunt-tool");

    desktop.click("Leave (F2)");
    desktop.click("Import");
    desktop.copy(model.to_str().unwrap());
    desktop.click("File");
    desktop.press("ctrl+v Return");
    desktop.click("Import the file");
    desktop.wait_for("it races on the model", |status| status["race"]["track"] == "oval");
    desktop.press("F2");
    desktop.click("Material road");
    desktop.click("Set it here");
    photograph(&desktop, "model-tool");
    desktop.press("ctrl+s");
    desktop.wait_for("it is saved", |status| status["unsaved_files"] == 0);
    assert_eq!(Project::open(desktop.data.path()).track("oval").unwrap().1.layout.road.materials.len(), 1);
}
