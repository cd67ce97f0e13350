//! The menus in the real window, under Xvfb.

use std::fs;

use glam::{Vec2, Vec3};
use hairpin::modes::Profile;
use hairpin::project::track_format;
use hairpin::replay::Replay;
use hairpin::sim::track::{Layout, Point};
use hairpin_content::library::Library;
use hairpin_engine::tuning::Tunable;
use hairpin_tests::window::{Desktop, opened};
use hairpin_tests::{fixture, pitwall, replace_in};

/// A small ring, first in the list, that a car gets round with the stick held still.
pub fn add_ring(desktop: &Desktop) {
    let point = |index| {
        let map = Vec2::from_angle(index as f32 / 12.0 * std::f32::consts::TAU) * 28.0;
        Point {
            left_m: 4.0,
            right_m: 4.0,
            left_run_off_m: 0.0,
            right_run_off_m: 0.0,
            ..Point::at(Vec3::new(map.x, 0.0, map.y))
        }
    };
    let layout = Layout { points: (0..12).map(point).collect(), ..Layout::default() };
    fs::write(desktop.data.path().join("tracks/a-ring.json"), track_format().print(&layout.to_value())).unwrap();
}

#[test]
fn a_pad_alone_goes_from_the_title_through_a_race_a_pause_and_the_results_to_another_race() {
    let mut desktop = Desktop::default();
    add_ring(&desktop);
    desktop.launch("--laps 1 --ai 0 --size 640x360", &["xbox"]);
    desktop.choose_with(0, &["Play", "Quick race", "A ring"]);
    // The second car.
    desktop.tap(0, "right south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    // The trigger is held across the pause, and is no press in it.
    desktop.set(0, "rt 1");
    desktop.tap(0, "start down up");
    assert_eq!(desktop.status()["phase"], "paused");
    desktop.tap(0, "south");
    desktop.set(0, "lx 0.45");
    desktop.wait_for("the results take input", |status| status["menu"] == "results" && status["menu_row"] == 0);
    desktop.set(0, "rt 0 lx 0");
    desktop.choose_with(0, &["Save the replay", "Race again"]);
    let second = desktop.stop();
    let saved = Library::new(desktop.home.path()).list();
    let first = Replay::load(&saved[0].path).unwrap().verify().unwrap();
    assert!(first.track == "a-ring" && first.cars[0].vehicle == "wasp" && first.cars[0].finished, "{first}");
    assert!(second["track"] == "a-ring" && second["cars"][0]["vehicle"] == "wasp", "{second}");
    assert_eq!(second["cars"][0]["top_speed_mps"].as_f64().unwrap().round(), 0.0);
}

#[test]
fn two_players_join_choose_at_once_and_drive_their_own_cars() {
    let mut desktop = Desktop::default();
    desktop.launch("--ai 0 --size 640x360", &["xbox", "xbox"]);
    // The second pad is the first player. A locked car cannot be taken, so its player moves on to the next.
    desktop.choose_with(1, &["Play", "Quick race", "Seawall"]);
    desktop.tap(0, "south left");
    desktop.tap(1, "left left south right right right south");
    desktop.tap(0, "south");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.set(0, "rt 1");
    desktop.race_for(3.0);
    let report = desktop.stop();
    let [host, guest] = [0, 1].map(|seat| &report["cars"][seat]);
    assert!(host["vehicle"] == "wasp" && guest["vehicle"] == "bruiser", "{report}");
    assert!(host["top_speed_mps"].as_f64() < Some(0.1) && guest["top_speed_mps"].as_f64() > Some(12.0), "{report}");
}

#[test]
fn the_mouse_alone_starts_a_race_and_a_damaged_file_does_not_stop_it() {
    let mut desktop = Desktop::default();
    fs::write(desktop.home.path().join("progress.json"), "{ not JSON").unwrap();
    desktop.launch("", &[]);
    desktop.focus();
    desktop.click("Play");
    desktop.click("Endless");
    // The arrow to the car before.
    desktop.drag(&[desktop.place_of("Car", 0, 0.1)]);
    desktop.click("Ready");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    crate::window::quit(&desktop);
    let report = desktop.finish();
    assert!(report["track"] == "endless" && report["cars"][0]["vehicle"] == "bruiser", "{report}");
    assert_eq!(fs::read_to_string(desktop.home.path().join("progress.json.damaged-1")).unwrap(), "{ not JSON");
}

#[test]
fn a_race_with_an_edit_in_the_middle_is_recorded_on_ctrl_c_and_verifies_and_can_be_watched() {
    let mut desktop = Desktop::default();
    let path = desktop.home.path().join("race.replay").display().to_string();
    desktop.launch("--race --size 640x360 --record race.replay", &["xbox"]);
    desktop.set(0, "rt 1");
    desktop.race_for(3.0);
    desktop.set(0, "lx 0.2 south 1");
    replace_in(&desktop.data.path().join("vehicles/kestrel.json"), "\"mass_kg\": 1200", "\"mass_kg\": 900");
    desktop.wait_for("the edit arrives", |status| status["race"]["cars"][0]["mass_kg"] == 900.0);
    desktop.race_for(1.0);
    let raced = desktop.stop_with("INT");
    let verified: serde_json::Value =
        serde_json::from_slice(&pitwall(&["replay", &path, "--verify", "--json"]).stdout).unwrap();
    assert!(raced["cars"][0]["mass_kg"] == 900.0 && raced["cars"][0]["top_speed_mps"].as_f64() > Some(15.0), "{raced}");
    assert!(verified["state_hash"] == raced["state_hash"] && verified["cars"] == raced["cars"], "{verified}");
    assert_eq!(raced["cars"][0]["air_brake_uses"], 1);
    assert_eq!(Replay::load(path.as_ref()).unwrap().edits(), 1);

    // The workbench opens over a replay, which goes on.
    desktop.launch("--replay race.replay --size 640x360", &[]);
    desktop.focus();
    desktop.press("F1");
    let status = desktop.status();
    assert!(status["phase"] == "replay" && status["is_workbench_open"] == true, "{status}");
    desktop.press("F1");
    assert_eq!(desktop.status()["phase"], "replay");
}

#[test]
fn the_workbench_cuts_short_a_rebinding_and_every_way_out_of_an_arcade_race_asks() {
    let mut desktop = opened("--size 640x360");
    desktop.choose(&["Options", "Controls", "Keys and buttons", "Steer left"]);
    assert_eq!(desktop.status()["is_binding"], true);
    // Into the editor from the prompt for a key, and out to the main menu.
    desktop.press("F2 F1 Escape");
    desktop.choose(&["Main menu", "Play"]);
    desktop.press("Escape");
    desktop.choose(&["Play", "Arcade", "Race 1"]);
    desktop.press("Return");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.race_for(0.2);
    desktop.press("F1 Escape");
    desktop.choose(&["Main menu"]);
    assert_eq!(desktop.status()["menu"], "forfeit");
    desktop.photograph(&std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("forfeit.png"));
    desktop.choose(&["Stay"]);
    assert_eq!(desktop.status()["menu"], "pause");
    desktop.press("Escape ctrl+q");
    assert_eq!(desktop.status()["menu"], "forfeit");
    desktop.choose(&["Leave, and take the loss"]);
    assert_eq!(desktop.finish()["cars"].as_array().unwrap().len(), 6);
}

#[test]
fn a_first_start_offers_the_school_and_a_pad_alone_retries_and_passes_a_lesson() {
    let mut desktop = Desktop::default();
    replace_in(&desktop.data.path().join("lessons/1-brake-and-turn.json"), "\"length_m\": 950", "\"length_m\": 90");
    desktop.launch("--size 640x360", &["xbox"]);
    desktop.tap(0, "north south");
    desktop.race_for(1.0);
    desktop.tap(0, "north");
    desktop.wait_for("the lesson starts again", |status| status["time_s"].as_f64() < Some(1.0));
    desktop.set(0, "rt 1");
    desktop.wait_for("the verdict takes input", |status| status["menu"] == "results" && status["menu_row"] == 0);
    desktop.set(0, "rt 0");
    desktop.choose_with(0, &["Next lesson"]);
    assert_eq!(desktop.stop()["track"], "switchback");
    assert!(Profile::open(desktop.home.path()).progress().lesson("1-brake-and-turn").is_some());
}

#[test]
fn a_path_from_the_clipboard_opens_a_replay_in_the_file_picker() {
    let desktop = opened("--size 640x360");
    desktop.copy(&fixture("1/home/replays/sample.replay").display().to_string());
    desktop.choose(&["Replays", "Open a file…"]);
    desktop.press("ctrl+v Return");
    desktop.wait_for("the replay plays", |status| status["phase"] == "replay");
}

#[test]
fn eight_pads_join_from_the_title_and_drive_eight_cars() {
    let mut desktop = Desktop::default();
    desktop.launch("--ai 0 --size 480x270", &["xbox"; 8]);
    desktop.choose_with(0, &["Play", "Quick race", "Seawall"]);
    (1..8).for_each(|pad| desktop.tap(pad, "south"));
    desktop.tap(3, "north");
    (0..8).for_each(|pad| desktop.tap(pad, "south"));
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    // Each pad has its own mix of the throttle, the steering and the air brake.
    let mix = |pad: usize| [pad & 1, pad >> 1 & 1, pad >> 2];
    for pad in 1..8 {
        let [throttle, steer, air_brake] = mix(pad);
        desktop.set(pad, &format!("rt {throttle} lx {steer} south {air_brake}"));
    }
    let status = desktop.race_for(1.5);
    for pad in 0..8 {
        let controls = &status["players"][pad]["controls"];
        let is_on = |name: &str| controls[name] == true || controls[name].as_f64() > Some(0.5);
        assert_eq!(["throttle", "steer", "air_brake"].map(|name| usize::from(is_on(name))), mix(pad), "{status}");
    }
    let report = desktop.stop();
    assert!([1, 5].iter().all(|pad| report["cars"][pad]["top_speed_mps"].as_f64() > Some(4.0)), "{report}");
    assert!(fs::read_to_string(desktop.home.path().join("options.json")).unwrap().contains("\"shared_view\": true"));
}

#[test]
fn two_players_share_the_keyboard() {
    let desktop = opened("--ai 0 --size 640x360");
    desktop.choose(&["Play", "Quick race", "Seawall"]);
    desktop.press("Tab space Return");
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.xdotool("keydown Up keydown a");
    let players = &desktop.race_for(1.0)["players"];
    let read =
        |seat: usize| ["throttle", "steer"].map(|name| players[seat]["controls"][name].as_f64().unwrap().round());
    assert_eq!([read(0), read(1)], [[1.0, 0.0], [0.0, -1.0]], "{players}");
}

#[test]
fn a_player_who_is_eliminated_watches_the_leader_and_gets_the_results() {
    let mut desktop = Desktop::default();
    hairpin_tests::lan::add_short_track(desktop.data.path());
    desktop.launch("--ai 2 --quality low", &["xbox"]);
    desktop.choose_with(0, &["Play", "Party", "Elimination", "A loop"]);
    desktop.tap(0, "south");
    let photograph = |name: &str| desktop.photograph(&std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    desktop.wait_for("the idle player is out", |status| status["scoreboard"]["banner"] == "PLAYER 1 IS OUT");
    photograph("eliminated.png");
    let status =
        desktop.wait_for("the results take input", |status| status["menu"] == "results" && status["menu_row"] == 0);
    photograph("eliminated-results.png");
    assert!(status["race"]["cars"][0]["retired"] == true && status["race"]["cars"][0]["position"] == 3, "{status}");
}
