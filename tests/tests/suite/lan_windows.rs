//! Games over the network in the real window.

use std::path::Path;
use std::process::Command;

use hairpin::replay::Replay;
use hairpin_content::library::Library;
use hairpin_tests::lan::{Office, host};
use hairpin_tests::window::Desktop;
use hairpin_tests::{program, replace_in};
use serde_json::Value;

use super::front_end::add_ring;

fn take_another_car_and_get_ready(desktop: &Desktop) {
    desktop.choose_with(0, &["Car"]);
    desktop.tap(0, "right south");
    desktop.choose_with(0, &["Ready"]);
}

/// The pad's presses that enter a code, on two rows of five keys.
fn presses_for(code: &str) -> String {
    let (mut presses, mut at) = (Vec::new(), 0);
    for key in code.chars().map(|digit| "1234567890".find(digit).unwrap()) {
        presses.extend(vec!["right"; (key + 10 - at) % 5]);
        if key / 5 != at / 5 {
            presses.push(if key > at { "down" } else { "up" });
        }
        presses.push("south");
        at = key;
    }
    presses.join(" ")
}

fn presence(status: &Value, row: usize) -> &Value {
    &status["lan"]["lobby"]["players"][row]["presence"]
}

#[test]
fn a_guest_types_an_address_is_asked_for_the_password_races_and_is_told_when_the_host_vanishes() {
    let hosted = host("--wait-for 1 --track a-loop --ai 1 --password q1");
    let mut desktop = Desktop::default();
    desktop.launch("--size 640x360", &["xbox"]);
    desktop.focus();
    desktop.choose_with(0, &["Play", "LAN", "Type an address"]);
    desktop.xdotool(&format!("type {}", hosted.address));
    desktop.press("Return");
    desktop.wait_for("it asks", |status| status["texts"][0]["label"] == "PASSWORD");
    desktop.settle();
    desktop.tap(0, "down south up south start");
    desktop.wait_for("it is in the lobby", |status| presence(status, 0) == "choosing");
    take_another_car_and_get_ready(&desktop);
    desktop.wait_for("the race starts", |status| status["phase"] == "driving");
    desktop.set(0, "rt 1");
    let status = desktop.wait_for("its car moves", |status| status["speed_mps"].as_f64() > Some(10.0));
    assert_eq!(status["race"]["track"], "a-loop", "which only the host has");
    let chosen = status["race"]["cars"][0]["vehicle"].clone();
    assert_ne!(chosen, "kestrel");
    hosted.process.signal("KILL");
    let status = desktop.wait_for("it is back in the menu", |status| status["menu"] == "network");
    assert!(status["messages"].to_string().contains("connection to the host was lost"), "{status}");

    // The next game that it joins, it is in the car that it chose.
    desktop.stop();
    let hosted = host("--wait-for 2");
    desktop.launch(&format!("--size 640x360 --join {}", hosted.address), &[]);
    let status = desktop.wait_for("it is in the lobby", |status| presence(status, 0) == "choosing");
    assert_eq!(status["lan"]["lobby"]["players"][0]["vehicle"], chosen);
}

#[test]
#[ignore = "discovery sends multicast, so it needs root to make network namespaces"]
fn in_namespaces_two_windows_find_each_other_race_bump_and_race_again() {
    let office = Office::default();
    let mut host = Desktop::default();
    let mut guest = host.another();
    add_ring(&host);
    replace_in(&host.data.path().join("tracks/a-ring.json"), "\"columns\": 2", "\"columns\": 1");
    replace_in(&host.data.path().join("settings.json"), "\"track\": \"seawall\"", "\"track\": \"a-ring\"");
    for (desktop, computer) in [&mut host, &mut guest].into_iter().zip(&office.computers) {
        desktop.namespace = Some(computer.clone());
        desktop.launch("--laps 1 --ai 0 --size 640x360", &["xbox"]);
        desktop.choose_with(0, &["Play", "LAN"]);
    }
    let photograph = |moment: &str| {
        for (desktop, role) in [(&host, "host"), (&guest, "guest")] {
            desktop.photograph(&Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("lan-{moment}-{role}.png")));
        }
    };
    host.choose_with(0, &["Host a game"]);
    guest.choose_with(0, &["Find a game"]);
    guest.wait_for("the game is listed", |status| status["games_listed"] == 1);
    let code = host.status()["lan"]["join_code"].as_str().unwrap().to_owned();
    for (arguments, refusal) in [(&[][..], "needs a join code"), (&["--password", "x"], "join code is wrong")] {
        let mut stranger = Command::new("ip");
        stranger.args(["netns", "exec", &office.computers[1]]).arg(program("pitwall")).args(["join", "10.47.0.1"]);
        let said = stranger.args(arguments).env("HAIRPIN_HOME", guest.data.path()).output().unwrap().stderr;
        assert!(String::from_utf8_lossy(&said).contains(refusal), "{}", String::from_utf8_lossy(&said));
    }
    let status = host.wait_for("the host is told", |status| status["messages"].to_string().contains("10.47.0.2"));
    assert!(presence(&status, 1).is_null());
    guest.tap(0, "south");
    guest.wait_for("it asks for the code", |status| status["menu"] == "typing" && status["menu_row"] == 0);
    photograph("code");
    guest.tap(0, &presses_for(&code));
    guest.wait_for("it is in the lobby", |status| presence(status, 1) == "choosing");
    take_another_car_and_get_ready(&guest);
    host.wait_for("the guest is ready", |status| presence(status, 1) == "ready");
    photograph("lobby");
    host.choose_with(0, &["Start"]);
    guest.wait_for("the race starts", |status| status["phase"] == "driving");

    // The host stays on the grid, so only the guest can move its car.
    guest.set(0, "rt 0.6 lx 0.4");
    host.wait_for("it is bumped", |status| status["race"]["cars"][0]["top_speed_mps"].as_f64() > Some(1.0));
    photograph("bump");
    guest.tap(0, "up");
    host.wait_for("it hears of the flag", |status| status["messages"].to_string().contains("flagged a good"));
    let both = [&host, &guest];
    both.iter().for_each(|desktop| desktop.set(0, "rt 1 lx 0.45"));
    let is_over =
        |status: &Value| status["menu"] == "results" && status["menu_row"] == 0 && presence(status, 0) == "ready";
    let [ours, theirs] = both.map(|desktop| desktop.wait_for("the results are in", is_over));
    assert_eq!(ours["race"], theirs["race"]);
    both.iter().for_each(|desktop| desktop.set(0, "rt 0 lx 0"));
    photograph("results");

    guest.wait_for("it has the replay", |status| status["rows"].to_string().contains("Watch the replay"));
    assert_eq!(Library::new(guest.home.path()).recent().len(), 1);
    host.choose_with(0, &["Next race"]);
    let status = host.wait_for("it asks", |status| status["rows"].to_string().contains("Sure?"));
    assert_eq!(presence(&status, 1), "choosing");
    host.tap(0, "south");
    guest.wait_for("the next race starts", |status| status["phase"] == "driving" && presence(status, 1) == "racing");
    host.stop();
    guest.wait_for("it is told", |status| status["messages"].to_string().contains("ended the game"));
    let kept = Library::new(host.home.path()).recent();
    assert!(!kept.is_empty() && kept.iter().all(|race| Replay::load(&race.path).unwrap().verify().is_ok()));
}
