//! Cheats, and the career that earns them.

use std::fs;

use hairpin::modes::{Choice, Medal, championship, time_trial};
use hairpin::project::{CHEATS, Lineup, Project, Tweaks};
use hairpin::replay::Replay;
use hairpin::sim::person::{Input, Preset};
use hairpin::sim::{Session, Setup};
use hairpin_tests::modes::Player;
use hairpin_tests::*;

fn with_cheat(track: &str, cheat: &str) -> Setup {
    let lineup = Lineup { track: Some(track.into()), ai: Some(1), laps: Some(1), ..Lineup::default() };
    shipped().setup(&Lineup { tweaks: Tweaks { cheats: vec![cheat.into()], ..lineup.tweaks }, ..lineup }).unwrap()
}

fn on_the_paddock(cheats: &[&str]) -> Player {
    let mut player = Player::new(1.0);
    (player.lineup.track, player.lineup.laps, player.lineup.ai) = (Some("paddock".into()), Some(1), Some(2));
    (player.lineup.seating.skill, player.lineup.tweaks.cheats) =
        (None, cheats.iter().map(|id| id.to_string()).collect());
    player
}

fn play(player: &mut Player, choice: &Choice) -> hairpin::modes::ModeSession {
    let person = player.person(Preset::Expert, Input::Stick, 1);
    player.play_as(choice, person, |controls| controls)
}

#[test]
fn each_changes_the_race_which_ends_and_verifies() {
    let digest = |cheats: &[&str]| {
        let mut player = on_the_paddock(cheats);
        player.lineup.track = Some("neon".into());
        let mut mode_session = play(&mut player, &Choice::default());
        let report = mode_session.session().report();
        let verified = Replay::of(mode_session.recorder().unwrap()).unwrap().verify().unwrap();
        assert!(report.cars[0].finished && verified.state_hash == report.state_hash, "{cheats:?}");
        report.state_hash
    };
    let plain = digest(&[]);
    // A wrecking ball shows only in a collision.
    for id in shipped().ids(CHEATS).into_iter().filter(|id| *id != "wrecking-ball") {
        assert_ne!(digest(&[id]), plain, "{id}");
    }
}

#[test]
fn a_cheat_for_players_leaves_the_rivals_alone() {
    let mut player = on_the_paddock(&["wrecking-ball"]);
    let mode_session = player.start(&Choice::default());
    let masses = mode_session.session().race.cars().iter().map(|car| car.entrant.vehicle.chassis.collision_mass_kg);
    assert_eq!(masses.map(|mass| mass == 5000.0).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_race_with_a_cheat_sets_no_record_and_earns_nothing() {
    let earned = |cheats| {
        let mut player = on_the_paddock(cheats);
        play(&mut player, &time_trial::KIND.choice());
        play(&mut player, &Choice::default());
        player.relaunch();
        let career = player.profile.progress();
        (player.profile.records().laps.len(), career.totals.races, career.totals.distance_m / 2000)
    };
    assert_eq!([earned(&[]), earned(&["mirror"])], [(1, 1, 1), (0, 0, 0)]);
}

#[test]
fn a_championship_passes_over_cheats() {
    let mut player = on_the_paddock(&["low-gravity"]);
    let series = player.project.ids(hairpin::project::SERIES)[0].to_owned();
    let mode_session = player.start(&championship::KIND.choice_of(&series));
    assert_eq!(mode_session.session().race.setup().settings.physics.gravity_scale, 1.0);
}

#[test]
fn a_mirrored_track_is_sound_and_as_quick() {
    for id in track_ids() {
        let (plain, mirrored) = (ai_race(&id, 1, 1, 0), with_cheat(&id, "mirror"));
        assert_eq!(mirrored.track.problems(), [], "{id}");
        let [here, there] = [&plain, &mirrored].map(|setup| setup.track.stations[40].centre);
        assert!((here.x + there.x).abs() < 0.05 && (here.z - there.z).abs() < 0.05, "{id}");
        let [usual, time] = [plain, mirrored].map(|setup| Session::new(setup).run(|_| {}).cars[0].lap_times_s[0]);
        assert!((time / usual - 1.0).abs() < 0.03, "{id}: {time} against {usual}");
    }
}

#[test]
fn medals_unlock_them_and_are_kept() {
    let mut player = Player::new(1.0);
    assert_eq!(player.profile.progress().unlocked_cheats(&player.project), [""; 0]);
    for track in ["bowl", "neon", "bowl", "quarry"] {
        player.profile.progress_mut().award_trial_medal(track, Medal::Bronze);
    }
    player.relaunch();
    assert_eq!(player.profile.progress().unlocked_cheats(&player.project), ["low-gravity", "mirror"]);
}

#[test]
fn a_designer_adds_one_as_a_file_and_a_slip_in_it_is_named() {
    let data = scratch_data();
    let write = |field: &str| {
        let change = format!(r#"{{ "of": "vehicles", "field": "{field}", "value": 2, "how": "multiply" }}"#);
        fs::write(data.path().join("cheats/lead.json"), format!(r#"{{ "version": 1, "changes": [{change}] }}"#))
            .unwrap();
        Project::open(data.path())
    };
    let setup = write("chassis.mass_kg").setup(&Lineup {
        players: 1,
        tweaks: Tweaks { cheats: vec!["lead".into()], ..Tweaks::default() },
        ..Lineup::default()
    });
    assert_eq!(setup.unwrap().roster[0].vehicle.chassis.mass_kg, 2400.0);
    let error = write("chassis.mas_kg").errors()[0].to_string();
    assert!(write("physics.gravity_scale").errors()[0].to_string().contains("it needs \"of\": \"settings\""));
    write("chassis.mass_kg");
    replace_in(&data.path().join("cheats/lead.json"), "multiply", "set");
    assert!(Project::open(data.path()).errors()[0].to_string().contains("use a value from 300 to 6000"));
    assert!(error.contains("lead.json") && error.contains("did you mean \"chassis.mass_kg\""), "{error}");
}
