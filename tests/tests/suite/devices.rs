//! Pads that gilrs does not know, wheels, and keyboards that are not American, in the real window.

use hairpin_tests::window::{Desktop, opened};

use crate::window::add_mass;

/// Pedals read 1 at rest, and 0 when they are pressed.
const WHEEL_AT_REST: &str = "wheel 0.5 clutch 1 gas 1 brake 1 handbrake 1";

#[test]
fn a_pad_that_is_not_in_the_database_has_a_throttle_and_a_brake() {
    let mut desktop = Desktop::default();
    desktop.launch("--race --ai 0 --size 640x360", &["unlisted"]);
    let pedals = || ["throttle", "brake"].map(|pedal| desktop.race_for(0.1)["controls"][pedal].as_f64().unwrap());
    assert_eq!(pedals(), [0.0, 0.0]);
    desktop.set(0, "rt 1");
    assert_eq!(pedals(), [1.0, 0.0]);
    desktop.set(0, "rt 0 lt 1");
    assert_eq!(pedals(), [0.0, 1.0]);
}

#[test]
fn a_wheel_does_nothing_until_it_is_bound_and_then_drives_after_a_restart() {
    let mut desktop = Desktop::default();
    desktop.launch("--size 640x360", &["wheel"]);
    desktop.set(0, WHEEL_AT_REST);
    for _ in 0..5 {
        desktop.settle();
        assert_eq!(desktop.status()["menu_row"], 0);
    }

    // With the wheel alone: Options, Controls, and then steering and the throttle.
    let choose = |row: &str| {
        desktop.point_at(0, row);
        desktop.tap(0, "b0");
    };
    choose("Options");
    choose("Controls");
    choose("Keys and buttons");
    let bindings = [
        ("Steer left", ["wheel 0.25", "wheel 0.5"]),
        ("Throttle", ["gas 0", "gas 1"]),
        ("Brake", ["handbrake 0", "handbrake 1"]),
    ];
    for (row, moves) in bindings {
        choose(row);
        assert_eq!(desktop.status()["is_binding"], true);
        moves.iter().for_each(|controls| desktop.set(0, controls));
        desktop.wait_for("the axis is learnt", |status| status["is_binding"] == false);
    }
    desktop.stop();

    desktop.launch("--race --ai 0 --size 640x360", &["wheel"]);
    let controls = |moved: &str| {
        desktop.set(0, moved);
        let controls = desktop.race_for(0.1)["controls"].take();
        ["steer", "throttle", "brake"].map(|name| (controls[name].as_f64().unwrap() * 10.0).round() / 10.0)
    };
    assert_eq!(controls(WHEEL_AT_REST), [0.0; 3]);
    // The range that was learnt is half of the wheel's, and the other pedals are not bound.
    assert_eq!(controls("wheel 0.625 gas 0.5 brake 0 clutch 0"), [0.5, 0.5, 0.0]);
    assert_eq!(controls("wheel 0.25 gas 0"), [-1.0, 1.0, 0.0]);
    assert_eq!(controls("gas 1 handbrake 0.5"), [-1.0, 0.0, 0.5]);
}

#[test]
fn a_screen_of_16_or_30_bits_gets_a_picture_or_a_reason_in_the_log() {
    for bits in [16, 30] {
        let mut desktop = Desktop::with_screen(&format!("640x360x{bits}"));
        let [report, log] = ["report.json", "hairpin.log"].map(|name| desktop.home.path().join(name));
        if desktop.command("--race --ai 0 --size 320x180 --quit-after 2", &[]).status().unwrap().success() {
            let report: serde_json::Value = serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
            assert!(report["frames"].as_u64() > Some(0), "{bits}");
        } else {
            assert!(desktop.read(&log).contains("24-bit"), "{}", desktop.read(&log));
        }
    }
}

#[test]
fn a_status_file_that_cannot_be_replaced_for_a_while_does_not_end_the_game() {
    let mut desktop = Desktop::default();
    desktop.launch("--race --ai 0 --size 320x180", &[]);
    desktop.focus();
    let blocker = desktop.home.path().join("status.tmp");
    hairpin_tests::window::wait_until("it is in the way", || std::fs::create_dir(&blocker).is_ok());
    let frame = desktop.status()["frame"].as_u64();
    // The game is seen to go on by the options that it saves.
    desktop.x_program("xdotool", &["key", "F11"]);
    hairpin_tests::window::wait_until("it has gone on", || desktop.home.path().join("options.json").exists());
    std::fs::remove_dir(blocker).unwrap();
    desktop.wait_for("the status is written again", |status| status["frame"].as_u64() > frame);
}

#[test]
fn shortcuts_work_on_cyrillic_and_greek_layouts() {
    for layout in ["ru", "gr"] {
        let mut desktop = Desktop::default();
        desktop.x_program("setxkbmap", &[layout]);
        desktop.launch("--race --ai 0", &[]);
        desktop.focus();
        desktop.press("F1");
        add_mass(&desktop);
        assert_eq!(desktop.status()["unsaved_files"], 1);
        // X's codes for the left Ctrl, and for the keys in the places of S and Q.
        desktop.press("37+39");
        assert_eq!(desktop.status()["unsaved_files"], 0, "{layout}");
        desktop.press("37+24");
        desktop.finish();
    }
}

#[test]
fn a_name_in_japanese_is_drawn_in_its_own_glyphs() {
    // With no font for them, any two names of one length are the same row of question marks.
    let [first, second, again] = ["東京峠", "大阪湾", "東京峠"].map(|name| {
        let mut desktop = Desktop::default();
        let vehicles = desktop.data.path().join("vehicles");
        std::fs::copy(vehicles.join("kestrel.json"), vehicles.join(format!("{name}.json"))).unwrap();
        desktop.launch(&format!("--race --ai 0 --vehicle {name}"), &[]);
        desktop.focus();
        desktop.press("F1");
        desktop.settle();
        desktop.picture("120x20+8+50")
    });
    assert!(first != second && first == again);
}

#[test]
fn the_game_goes_on_with_its_edits_and_its_layout_after_the_graphics_device_is_lost() {
    let desktop = opened("--race --ai 0");
    desktop.press("F1");
    add_mass(&desktop);
    desktop.click("View");
    desktop.click("Reset the graphics");
    desktop.wait_for("it says so", |status| status["messages"].to_string().contains("opened again"));
    assert_eq!(desktop.race_for(0.5)["unsaved_files"], 1);
    assert!(desktop.picture("100x100+600+300").iter().any(|pixel| *pixel > 60));
    assert!(desktop.home.path().join("workbench.ini").is_file());
}
