//! The real window under Xvfb. Rows and widgets are found by their labels. Places on a track are pixels at 1280×720.

use hairpin::project::Project;
use hairpin::sim::ai::Group;
use hairpin::sim::track::Cover;
use hairpin_tests::replace_in;
use hairpin_tests::window::{Desktop, opened, wait_until};

/// Makes the car that the workbench shows much heavier.
pub fn add_mass(desktop: &Desktop) {
    desktop.slide("Mass", 0.75);
}

pub fn quit(desktop: &Desktop) {
    desktop.press("Escape");
    desktop.choose(&["Quit", "Quit"]);
}

#[test]
fn an_emulated_pad_drives_the_car_and_a_file_edit_reaches_it() {
    let mut desktop = Desktop::default();
    desktop.launch("--race --ai 0 --size 640x360", &["xbox"]);
    desktop.set(0, "rt 1");
    desktop.wait_for("the car is fast", |status| status["speed_mps"].as_f64() > Some(20.0));
    desktop.set(0, "lx -1");
    desktop.wait_for("it hits a wall", |status| status["race"]["cars"][0]["wall_hits"] != 0);
    replace_in(&desktop.data.path().join("vehicles/kestrel.json"), "\"mass_kg\": 1200", "\"mass_kg\": 1111");
    desktop.wait_for("the edit arrives", |status| status["race"]["cars"][0]["mass_kg"] == 1111.0);
    let report = desktop.stop();
    assert!(report["cars"][0]["group"] == "player" && report["frames"].as_u64() > Some(20), "{report}");
}

#[test]
fn two_pads_drive_two_cars_and_an_idle_one_stays_put() {
    let mut desktop = Desktop::default();
    desktop.launch("--race --ai 0 --players 2 --size 640x360", &["xbox", "xbox"]);
    desktop.set(0, "lx 0.05");
    desktop.set(1, "rt 1");
    desktop.race_for(3.0);
    let report = desktop.stop();
    let speeds = [0, 1].map(|car| report["cars"][car]["top_speed_mps"].as_f64().unwrap());
    assert!(speeds[0] < 0.1 && speeds[1] > 12.0, "{speeds:?}");
}

#[test]
fn the_keyboard_drives_and_resizing_is_safe() {
    let mut desktop = opened("--race --ai 0 --size 640x360");
    desktop.press("F1");
    desktop.xdotool("keydown Up search --name ^Hairpin windowsize 1 1");
    desktop.xdotool("search --name ^Hairpin windowunmap --sync windowmap --sync windowsize 701 333");
    desktop.focus();
    desktop.xdotool("keyup Up keydown w");
    desktop.race_for(3.0);
    assert!(desktop.stop()["cars"][0]["top_speed_mps"].as_f64() > Some(10.0));
}

#[test]
fn a_pad_alone_tunes_the_car_and_saves_it() {
    let mut desktop = Desktop::default();
    desktop.launch("--race --ai 0", &["xbox"]);
    // Open the workbench, go down to the mass, grab it, raise it, let go and save.
    desktop.tap(0, "back ls down down down down down down down down south right right south start");
    let mass = desktop.stop()["cars"][0]["mass_kg"].as_f64().unwrap();
    let file = desktop.read("vehicles/kestrel.json");
    assert!(mass > 1200.0 && file.contains(&format!("\"mass_kg\": {mass},")), "{mass}");
}

#[test]
fn a_designers_edits_are_all_there_after_a_restart() {
    let mut desktop = opened("--race");
    desktop.press("F1");
    desktop.press("F5");
    desktop.click("Duplicate");
    add_mass(&desktop);
    desktop.click("Drive it");
    desktop.click("Race");
    desktop.pick("group", 0, "back");
    desktop.pick("group", 1, "front");
    desktop.press("ctrl+z");
    desktop.press("ctrl+s");
    quit(&desktop);
    let before = desktop.finish();

    let cars = desktop.run("--race --quit-after 1")["cars"].take();
    assert!(
        cars[0]["vehicle"] == "kestrel 2"
            && cars[0]["mass_kg"].as_f64() > Some(1500.0)
            && cars[0]["mass_kg"] == before["cars"][0]["mass_kg"],
        "{cars}"
    );
    let groups: Vec<_> =
        Project::open(desktop.data.path()).settings().ai[..2].iter().map(|rival| rival.group).collect();
    assert!(groups == [Group::Back, Group::Back] && cars[1]["mass_kg"] == 1200.0, "{groups:?}");
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash_and_asked_about_on_quit() {
    let mut desktop = opened("--race --ai 0");
    desktop.press("F1");
    add_mass(&desktop);
    wait_until("the work is backed up", || {
        let files = std::fs::read_dir(desktop.home.path().join("unsaved")).into_iter().flatten().flatten();
        let mass = format!("\"mass_kg\":{}", desktop.status()["race"]["cars"][0]["mass_kg"].as_f64().unwrap());
        files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).any(|text| text.contains(&mass))
    });
    desktop.kill();
    assert!(desktop.read("vehicles/kestrel.json").contains("\"mass_kg\": 1200"));

    desktop.launch("--race --ai 0", &[]);
    desktop.focus();
    desktop.press("Return");
    quit(&desktop);
    desktop.press("Return");
    let mass = desktop.finish()["cars"][0]["mass_kg"].as_f64().unwrap();
    assert!(mass > 1500.0 && desktop.read("vehicles/kestrel.json").contains(&format!("\"mass_kg\": {mass},")));
}

#[test]
fn a_track_is_made_in_the_editor_saved_and_raced_on() {
    let mut desktop = opened("--race --ai 1");
    desktop.press("F2");
    desktop.click("New");
    desktop.drag(&[(807, 273), (825, 273), (840, 273)]);
    desktop.click("Waypoints");
    desktop.drag(&[(849, 273), (860, 273), (842, 273)]);
    desktop.press("ctrl+s");
    desktop.xdotool("mousemove 651 273");
    desktop.press("t");
    desktop.xdotool("keydown Up");
    desktop.race_for(2.5);
    desktop.xdotool("keyup Up");
    quit(&desktop);
    let report = desktop.finish();
    assert!(report["track"] == "new track" && report["cars"][0]["top_speed_mps"].as_f64() > Some(14.0), "{report}");

    let project = Project::open(desktop.data.path());
    let layout = &project.track("new track").unwrap().1.layout;
    let [left, right] = layout.waypoints.placed[0].ends();
    assert!(layout.points[0].x_m > 90.0 && left.distance(right) < 13.0 && project.check().is_empty(), "{layout:?}");
}

#[test]
fn a_key_that_is_let_go_while_the_focus_is_away_does_not_stay_down() {
    let desktop = opened("--race --ai 0 --size 640x360");
    desktop.xdotool("mousemove 1000 600 keydown Up");
    assert_eq!(desktop.status()["controls"]["throttle"], 1.0);
    // Focus 0 is no window at all. Losing it pauses the race, and Escape goes on.
    desktop.xdotool("windowfocus 0");
    desktop.xdotool("keyup Up");
    assert_eq!(desktop.status()["phase"], "paused");
    desktop.focus();
    desktop.press("Escape");
    assert_eq!(desktop.race_for(0.5)["controls"]["throttle"], 0.0);
}

#[test]
fn a_track_that_cannot_be_built_is_mended_in_the_editor() {
    let mut desktop = Desktop::default();
    std::fs::copy(hairpin_tests::fixture("inputs/ring-100m.json"), desktop.data.path().join("tracks/seawall.json"))
        .unwrap();
    desktop.launch("--race --ai 0", &[]);
    desktop.focus();
    desktop.press("F2");
    desktop.settle();
    desktop.click("Double its size");
    desktop.wait_for("the race moves to it", |status| status["race"]["track"] == "seawall");
    desktop.press("ctrl+s");
    let length = Project::open(desktop.data.path()).track("seawall").unwrap().1.length;
    assert!((195.0..210.0).contains(&length), "{length}");
}

#[test]
fn a_looped_hairpin_has_two_times_for_two_air_brakes_and_its_replay_verifies() {
    let mut desktop = Desktop::default();
    // So that it is sure to use the air brake.
    replace_in(&desktop.data.path().join("settings.json"), "\"autopilot_skill\": 0.5", "\"autopilot_skill\": 1");
    desktop.launch("--race --autopilot --ai 0 --track seawall --record loop.replay", &[]);
    desktop.focus();
    desktop.press("F1");
    desktop.settle();
    desktop.pick("corner", 0, "1:");
    let next_pass = || {
        let count = |status: &serde_json::Value| status["passes_s"].as_array().unwrap().len();
        let before = count(&desktop.status());
        desktop.wait_for("a pass ends", |status| count(status) > before)["passes_s"][before].as_f64().unwrap()
    };
    let saved = next_pass();
    desktop.click("Search");
    desktop.press("s i d e space f");
    desktop.slide("Side force", 0.08);
    desktop.press("F8");
    assert_eq!(desktop.status()["is_flipped"], true);
    let a = next_pass();
    desktop.press("F8");
    let b = next_pass();
    assert!(a == saved && b > a + 0.05, "{saved}, then A {a} and B {b}");
    desktop.stop();
    hairpin::replay::Replay::load(&desktop.home.path().join("loop.replay")).unwrap().verify().unwrap();
}

#[test]
fn a_held_pad_button_rewinds_only_once_it_is_switched_on_and_the_race_is_kept() {
    let mut desktop = Desktop::default();
    for is_on in [false, true] {
        std::fs::write(desktop.home.path().join("options.json"), format!("{{ \"rewind\": {is_on} }}")).unwrap();
        desktop.launch("--race --ai 1 --size 640x360", &["xbox"]);
        desktop.set(0, "rt 1");
        let pressed_at = desktop.race_for(3.0)["time_s"].as_f64().unwrap();
        desktop.set(0, "dy 1");
        let moved_by = |status: &serde_json::Value| status["time_s"].as_f64().unwrap() - pressed_at;
        desktop.wait_for("time moves", |status| if is_on { moved_by(status) < -1.0 } else { moved_by(status) > 2.0 });
        desktop.set(0, "dy 0");
        desktop.race_for(3.0);
        desktop.stop();
    }
    let recent = hairpin_content::library::Library::new(desktop.home.path()).recent();
    let rewinds = |saved: &hairpin_content::library::SavedReplay| {
        let replay = hairpin::replay::Replay::load(&saved.path).unwrap();
        replay.verify().map(|_| replay.rewinds()).unwrap()
    };
    assert_eq!(recent.iter().map(rewinds).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_shortcut_through_a_tunnel_a_strip_and_a_model_are_added_undone_redone_saved_and_raced() {
    let mut desktop = Desktop::default();
    let models = desktop.data.path().join("models");
    std::fs::create_dir_all(&models).unwrap();
    std::fs::copy(hairpin_tests::fixture("inputs/models/control.gltf"), models.join("statue.gltf")).unwrap();
    desktop.launch("--race --ai 0 --quality low", &[]);
    desktop.focus();
    let add_at = |(x, y): (u32, u32)| {
        desktop.xdotool(&format!("mousemove {x} {y}"));
        desktop.press("n");
    };
    let things = || desktop.status()["editor"]["things"].as_u64().unwrap();
    desktop.press("F2");
    desktop.click("New");
    desktop.click("Routes");
    add_at((807, 335));
    add_at((651, 335));
    desktop.click("Dig a tunnel");
    desktop.click("Strips");
    add_at((651, 280));
    desktop.click("Scenery");
    desktop.pick("files", 0, "statue");
    add_at((730, 200));
    desktop.xdotool("mousemove 730 250");
    desktop.press("ctrl+d");
    assert_eq!(things(), 2);
    desktop.click("Everything");
    let all = things();
    desktop.press("ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z");
    desktop.wait_for("only the oval's points are left", |status| status["editor"]["things"] == 12);
    desktop.press("ctrl+y ctrl+y ctrl+y ctrl+y ctrl+y ctrl+s");
    desktop.wait_for("it is all back, and saved", |status| {
        status["editor"]["things"] == all && status["unsaved_files"] == 0
    });
    desktop.stop();

    let project = Project::open(desktop.data.path());
    let layout = &project.track("new track").unwrap().1.layout;
    assert!(layout.routes[0].points.iter().any(|point| point.cover == Cover::Tunnel) && project.check().is_empty());
    assert!(layout.strips.len() == 1 && layout.scenery.iter().map(|placed| &placed.model).eq(["statue.gltf"; 2]));
    // With no whim, the driver takes the quicker road.
    replace_in(&desktop.data.path().join("settings.json"), "\"whim_s\": 0.9", "\"whim_s\": 0");
    desktop.launch("--race --autopilot --ai 0 --laps 1 --quality low --size 480x270", &[]);
    let race = &desktop.wait_for("the race is over", |status| status["race"]["cars"][0]["finished"] == true)["race"];
    assert!(race["track"] == "new track" && race["cars"][0]["routes_taken"]["shortcut"] == 1, "{race}");
}
