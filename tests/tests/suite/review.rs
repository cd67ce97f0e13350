//! Learning from replays: `pitwall review`, traces and the fitted stand-in.

use std::fs;
use std::path::Path;

use hairpin::replay::Recorder;
use hairpin::sim::person::{Input, Model, Person, Preset};
use hairpin::sim::race::Event;
use hairpin::sim::{Controls, Session};
use hairpin_tests::replays::{fit_error, race_as};
use hairpin_tests::*;
use serde_json::Value;

fn review(arguments: &[&Path]) -> (Value, String) {
    let paths: Vec<_> = arguments.iter().map(|path| path.to_str().unwrap()).collect();
    let output = pitwall(&[&["review", "--json"], &paths[..]].concat());
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{errors}");
    (serde_json::from_slice(&output.stdout).unwrap(), errors)
}

#[test]
fn each_scripted_crash_is_placed_within_five_metres() {
    for track in ["seawall", "crossover", "neon"] {
        let mut session = Session::new(player_race(track, 2, 1, 0));
        let mut person = Person::new(&shipped().settings().people.expert, Input::Stick, 0);
        let mut recorder = Recorder::new(&session.race);
        let (mut hits, mut resets) = (Vec::new(), Vec::new());
        while !session.is_done() {
            let mut controls = person.drive(&session.race, 0);
            let time = session.race.time();
            if time % 17.0 > 15.0 {
                controls = Controls { steer: if time % 34.0 > 17.0 { 1.0 } else { -1.0 }, ..FLAT_OUT };
            }
            controls.reset |= session.race.tick() == 3000;
            let here = (session.race.cars()[0].progress.laps().rem_euclid(1.0)
                * f64::from(session.race.setup().track.length))
            .abs();
            session.step(&[controls]);
            recorder.tick(&session, &[controls]);
            if session.race.finish_time(0).is_none() {
                for event in session.race.events().iter() {
                    match event {
                        Event::WallHit { car: 0, .. } => hits.push(here),
                        Event::Reset { car: 0, .. } => resets.push(here),
                        _ => {}
                    }
                }
            }
        }
        let folder = tempfile::tempdir().unwrap();
        recorder.save(&folder.path().join("crashes.replay")).unwrap();
        let player = review(&[folder.path()]).0["players"][0].take();
        for (key, scripted) in [("wall_hits", &hits), ("respawns", &resets)] {
            let found: Vec<_> =
                player[key].as_array().unwrap().iter().map(|mark| mark["lap_distance_m"].as_f64().unwrap()).collect();
            let is_near = found.iter().zip(scripted).all(|(a, b)| (a - b).abs() < 5.0);
            assert!(
                !found.is_empty() && found.len() == scripted.len() && is_near,
                "{track} {key}: {found:?} against {scripted:?}"
            );
        }
        assert!(player["name"] == "Player 1" && player["air_brake_uses"] == session.report().cars[0].air_brake_uses);
    }
}

#[test]
fn a_folder_is_grouped_by_track_and_tuning_and_a_damaged_file_is_named_and_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let novice = shipped().settings().people.novice.clone();
    for (name, mass_kg, input) in
        [("a.replay", 1200.0, Input::Keys), ("<img>.replay", 1200.0, Input::Stick), ("c.replay", 1400.0, Input::Stick)]
    {
        let mut setup = player_race("bowl", 1, 1, 0);
        std::sync::Arc::make_mut(&mut setup.roster[0].vehicle).chassis.mass_kg = mass_kg;
        race_as(setup, &novice, input, Some(&path(name)));
    }
    fs::write(path("cut.replay"), &fs::read(path("a.replay")).unwrap()[..5000]).unwrap();
    fs::write(path("notes.txt"), "no replay").unwrap();

    let (report, errors) = review(&[folder.path(), Path::new("--html"), &path("page.html")]);
    assert!(
        errors.contains("cut.replay: is cut short") && report["skipped"].as_array().unwrap().len() == 1,
        "{errors}"
    );
    let column =
        |list: &str, key: &str| report[list].as_array().unwrap().iter().map(|row| row[key].clone()).collect::<Value>();
    assert_eq!(column("groups", "players"), serde_json::json!([[0, 1], [2]]));
    assert_eq!(column("players", "input"), serde_json::json!(["stick", "keys", "stick"]));
    let lost_s: Vec<_> = report["groups"][0]["corners"]
        .as_array()
        .unwrap()
        .iter()
        .map(|corner| corner["lost_s"].as_f64().unwrap())
        .collect();
    assert!(lost_s.is_sorted_by(|a, b| a >= b) && lost_s.iter().sum::<f64>() > 4.0, "{lost_s:?}");
    let page = fs::read_to_string(path("page.html")).unwrap();
    assert!(page.matches("<svg").count() == 6 && page.contains("&lt;img&gt;") && !page.contains("<img"));
    assert!(!pitwall(&["review", path("cut.replay").to_str().unwrap()]).status.success());
}

#[test]
fn a_first_release_replay_is_reviewed_and_what_it_lacks_is_said() {
    let (report, _) = review(&[&fixture("1/home/replays")]);
    assert!(report["notes"][0]["note"].as_str().unwrap().contains("no drift, kick or slipstream"), "{report}");
    assert_eq!(report["players"][0]["name"], "Player 1");
}

#[test]
fn a_replays_trace_is_its_races_or_else_is_taken_from_its_poses() {
    let folder = tempfile::tempdir().unwrap();
    let [replay, raced, replayed] =
        ["a.replay", "raced.csv", "replayed.csv"].map(|name| folder.path().join(name).display().to_string());
    pitwall(&["simulate", "--cars", "2", "--laps", "1", "--record", &replay, "--trace", &raced]);
    pitwall(&["replay", &replay, "--trace", &replayed]);
    assert_eq!(fs::read(&raced).unwrap(), fs::read(&replayed).unwrap());

    // As if from another computer: the controls no longer lead to the poses.
    let mut session = Session::new(player_race("bowl", 0, 1, 0));
    let mut recorder = Recorder::new(&session.race);
    for _ in 0..1200 {
        session.step(&[FLAT_OUT]);
        recorder.tick(&session, &[Controls::default()]);
    }
    recorder.save(replay.as_ref()).unwrap();
    let output = pitwall(&["replay", &replay, "--trace", &replayed]);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("lacks handbrake, load_fl_n"));
    let text = fs::read_to_string(&replayed).unwrap();
    let last: std::collections::HashMap<_, _> =
        text.lines().next().unwrap().split(',').zip(text.lines().last().unwrap().split(',')).collect();
    assert!(
        (last["speed_mps"].parse::<f32>().unwrap() - session.race.cars()[0].speed()).abs() < 0.1
            && last["load_fl_n"].is_empty()
    );
}

#[test]
fn the_fitted_stand_in_laps_another_track_as_the_player_does() {
    let [fitted, unfitted] = fit_error(Model { preset: Preset::Expert, input: Input::Keys }, 0);
    assert!(fitted.abs() < 0.02 && unfitted > 0.04, "{fitted} against {unfitted}");
}

#[test]
fn a_player_who_finishes_last_has_finished_whichever_tick_the_race_ends_on() {
    let folder = tempfile::tempdir().unwrap();
    let ring = hairpin::project::load_track(&fixture("inputs/short-ring.json")).unwrap().layout;
    let mut endings = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let mut session = Session::new(on_layout(player_race("seawall", 0, 1, seed), ring.clone()));
        let mut person = Person::new(&shipped().settings().people.novice, Input::Stick, seed);
        let mut recorder = Recorder::new(&session.race);
        while session.race.finish_time(0).is_none() {
            let controls = [person.drive(&session.race, 0)];
            session.step(&controls);
            recorder.tick(&session, &controls);
        }
        if endings.insert(session.race.tick() % 4) {
            recorder.save(&folder.path().join(format!("{seed}.replay"))).unwrap();
        }
        if endings.len() == 4 {
            break;
        }
    }
    let text = String::from_utf8(pitwall(&["review", folder.path().to_str().unwrap()]).stdout).unwrap();
    assert!(text.matches("finished, alone").count() == 4 && !text.contains("did not finish"), "{text}");
}
