//! The career, the profiles and an evening's racing, in the real window under Xvfb.

use std::fs;
use std::path::Path;

use hairpin::modes::Profile;
use hairpin::project::Project;
use hairpin_tests::lan::add_short_track;
use hairpin_tests::window::Desktop;
use serde_json::Value;

use crate::front_end::add_ring;

fn photograph(desktop: &Desktop, name: &str) {
    desktop.settle();
    desktop.photograph(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")));
}

fn shows(status: &Value, text: &str) -> bool {
    status["texts"].as_array().unwrap().iter().any(|line| line["label"] == text)
}

/// Holds the sticks that get a car round the ring, until the results.
fn drive_the_ring(desktop: &Desktop, pads: usize) {
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    (0..pads).for_each(|pad| desktop.set(pad, "rt 1 lx 0.45"));
    desktop.wait_for("the results take input", |status| status["menu"] == "results" && status["menu_row"] == 0);
    (0..pads).for_each(|pad| desktop.set(pad, "rt 0 lx 0"));
}

#[test]
fn a_first_race_is_four_presses_away() {
    let mut desktop = Desktop::default();
    desktop.launch("--size 480x270", &["xbox"]);
    desktop.tap(0, "south south south south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
}

#[test]
fn an_event_pays_off_with_stars_a_vehicle_and_the_next_event() {
    let mut desktop = Desktop::default();
    add_ring(&desktop);
    let career = r#"{ "tiers": [
        { "name": "One", "events": [{ "track": "a-ring", "laps": 1, "rivals": 1, "star_places": { "three": 2 } }] },
        { "name": "Two", "stars": 3, "events": [{ "format": "time-trial", "track": "paddock", "reverse": true }] }],
        "rewards": [{ "stars": 3, "vehicle": "zephyr" }] }"#;
    fs::write(desktop.data.path().join("career.json"), career).unwrap();
    desktop.launch("--size 800x500", &["xbox"]);
    desktop.choose_with(0, &["Career"]);
    // The second tier is shut.
    desktop.tap(0, "down south");
    assert_eq!(desktop.status()["menu"], "career");
    desktop.tap(0, "up south south");
    drive_the_ring(&desktop, 1);
    desktop.choose_with(0, &["Continue"]);
    desktop.wait_for("the prizes show", |status| shows(status, "Zephyr") && shows(status, "Two"));
    photograph(&desktop, "pay-off");
    desktop.choose_with(0, &["Next event"]);
    desktop.tap(0, "south");
    desktop.wait_for("the trial starts", |status| status["phase"] == "driving");
    let report = desktop.stop();
    assert!(report["track"].as_str().unwrap().starts_with("paddock") && report["cars"][1].is_null(), "{report}");
    assert_eq!(Profile::open(desktop.home.path()).progress().stars(&Project::open(desktop.data.path())), 3);
}

#[test]
fn two_players_stay_seated_for_the_next_track_with_their_own_help_and_it_is_all_remembered() {
    let mut desktop = Desktop::default();
    add_ring(&desktop);
    let tracks = desktop.data.path().join("tracks");
    fs::copy(tracks.join("a-ring.json"), tracks.join("b-ring.json")).unwrap();
    let options =
        r#"{ "ceremonies": false, "profiles": [{ "name": "Kit", "paint": "Pink", "automatic_throttle": true }] }"#;
    fs::write(desktop.home.path().join("options.json"), options).unwrap();
    desktop.launch("--laps 1 --ai 0 --size 800x500", &["xbox", "xbox"]);
    desktop.choose_with(0, &["Play", "Quick race", "A ring"]);
    desktop.tap(1, "south down north");
    photograph(&desktop, "garage-for-two");
    desktop.tap(0, "south");
    desktop.tap(1, "south");
    let status = desktop.wait_for("Kit's help drives", |status| status["players"][1]["controls"]["throttle"] == 1.0);
    assert!(status["players"][0]["controls"]["throttle"] == 0.0 && status["race"]["cars"][1]["name"] == "Kit");
    photograph(&desktop, "side-by-side");
    drive_the_ring(&desktop, 2);
    desktop.choose_with(0, &["Next track"]);
    drive_the_ring(&desktop, 2);
    photograph(&desktop, "running-score");
    let status = desktop.status();
    let points =
        status["texts"].as_array().unwrap().iter().filter_map(|line| line["label"].as_str()?.parse::<u32>().ok());
    assert!(status["race"]["track"] == "b-ring" && points.max() > Some(15), "{status}");
    desktop.choose_with(0, &["Another car"]);
    desktop.tap(0, "right south");
    desktop.tap(1, "south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.stop();

    desktop.launch("--size 480x270", &["xbox"]);
    desktop.tap(0, "south south south south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    let report = desktop.stop();
    assert!(
        report["track"] == "b-ring" && report["cars"][0]["vehicle"] == "wasp" && report["cars"][1].is_null(),
        "{report}"
    );
}

#[test]
fn a_designer_adds_an_event_dresses_a_track_and_plays_it() {
    let mut desktop = Desktop::default();
    add_short_track(desktop.data.path());
    fs::remove_file(desktop.data.path().join("career.json")).unwrap();
    desktop.launch("--race --track a-loop --ai 0", &[]);
    desktop.focus();
    desktop.press("F1");
    desktop.pick("job", 0, "Build a track");
    desktop.click("Dress it");
    photograph(&desktop, "dressed");
    desktop.pick("job", 0, "Make modes");
    desktop.click("Add a tier");
    desktop.click("Add an event");
    photograph(&desktop, "career-panel");
    desktop.click("Play it");
    desktop.wait_for("the event starts", |status| status["race"]["cars"][7].is_object());
    desktop.press("ctrl+s");
    desktop.wait_for("it is saved", |status| status["unsaved_files"] == 0);
    assert_eq!(desktop.stop()["cars"].as_array().unwrap().len(), 8);
    let project = Project::open(desktop.data.path());
    assert_eq!(project.career().tiers[0].events[0].track, "a-loop");
    assert!(project.track("a-loop").unwrap().1.layout.scenery.len() > 10);
    assert!(pitwall_check_passes(&desktop));
}

fn pitwall_check_passes(desktop: &Desktop) -> bool {
    hairpin_tests::pitwall(&["check", "--data", desktop.data.path().to_str().unwrap()]).status.success()
}

#[test]
fn a_pad_changes_its_own_profiles_help_and_one_press_closes_only_a_dialog() {
    let mut desktop = Desktop::default();
    add_ring(&desktop);
    let options = r#"{ "ceremonies": false, "profiles": [{ "name": "Kit" }] }"#;
    fs::write(desktop.home.path().join("options.json"), options).unwrap();
    desktop.launch("--ai 0 --size 800x500", &["xbox"]);
    desktop.choose_with(0, &["Replays", "Open a file…"]);
    photograph(&desktop, "file-dialog");
    desktop.tap(0, "east");
    desktop.settle();
    assert_eq!(desktop.status()["menu"], "replays");
    desktop.tap(0, "east");

    desktop.choose_with(0, &["Play", "Quick race", "A ring"]);
    desktop.tap(0, "down south");
    desktop.wait_for("Kit races", |status| status["race"]["cars"][0]["name"] == "Kit");
    desktop.tap(0, "start");
    photograph(&desktop, "pause");
    desktop.choose_with(0, &["Options", "Controls", "Keys and buttons"]);
    photograph(&desktop, "buttons");
    desktop.tap(0, "east east");
    desktop.choose_with(0, &["Driving help", "Automatic throttle"]);
    photograph(&desktop, "own-help");
    desktop.tap(0, "east east east");
    desktop.wait_for("Kit's help drives", |status| status["players"][0]["controls"]["throttle"] == 1.0);
}
