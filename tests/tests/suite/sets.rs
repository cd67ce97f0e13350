//! The sets that a designer adds to: surfaces, walls, props and classes.

use std::fs;
use std::path::Path;

use glam::Vec3;
use hairpin::modes::version::tuning;
use hairpin::modes::{Career, Profile};
use hairpin::project::{Lineup, Project, settings_format, track_format};
use hairpin::replay::{Playback, Recorder, Replay};
use hairpin::sim::race::Event;
use hairpin::sim::track::{Layout, Prop};
use hairpin::sim::vehicle::PRO;
use hairpin::sim::{Controls, Session, Setup};
use hairpin_content::packs::{Clashes, Faulty};
use hairpin_engine::physics::Layer;
use hairpin_engine::render::{Quality, View};
use hairpin_engine::tuning::{Name, Tunable};
use hairpin_tests::*;
use hairpin_view::Stage;
use serde_json::{Value, json};
use tempfile::TempDir;

const OWN: Name = Name::known("own");

/// A game with the given settings, and `layout` as the track `test`.
fn game(settings: Value, layout: &Layout) -> TempDir {
    let data = scratch_data();
    fs::write(data.path().join("settings.json"), settings.to_string()).unwrap();
    fs::write(data.path().join("tracks/test.json"), track_format().print(&layout.to_value())).unwrap();
    data
}

fn lineup(vehicle: &str) -> Lineup {
    let mut lineup = Lineup { track: Some("test".into()), players: 1, ai: Some(0), laps: Some(1), ..Lineup::default() };
    lineup.seating.vehicles[0] = Some(vehicle.into());
    lineup
}

fn race_in(data: &Path, vehicle: &str) -> Setup {
    Project::open(data).setup(&lineup(vehicle)).unwrap()
}

fn paved_with(surface: Value) -> TempDir {
    game(json!({ "surfaces": { "Own": surface } }), &stadium(|_, point| point.surface = OWN))
}

fn speed_after_a_sprint(data: &Path, vehicle: &str) -> f32 {
    let mut session = started(race_in(data, vehicle));
    drive(&mut session, FLAT_OUT, 5.0, |_| {});
    session.race.cars()[0].speed()
}

#[test]
fn a_new_surface_drags_and_a_hovercraft_feels_as_much_of_it_as_it_says() {
    let [plain, boggy, sticky] =
        [json!({}), json!({ "drag_per_s": 0.5 }), json!({ "drag_per_s": 0.5, "skim_share": 0 })].map(paved_with);
    let share = |data: &TempDir, vehicle| {
        speed_after_a_sprint(data.path(), vehicle) / speed_after_a_sprint(plain.path(), vehicle)
    };
    assert!(share(&boggy, "kestrel") < 0.7);
    assert!(share(&boggy, "skimmer") > 0.9 && share(&sticky, "skimmer") < 0.7);
}

#[test]
fn bumps_shake_a_car() {
    let shaking = |bumps_m: f32| {
        let mut session = started(race_in(paved_with(json!({ "bumps_m": bumps_m })).path(), "kestrel"));
        drive(&mut session, FLAT_OUT, 3.0, |_| {});
        let mut fastest_roll = 0.0_f32;
        drive(&mut session, FLAT_OUT, 2.0, |session| {
            fastest_roll = fastest_roll.max(session.race.cars()[0].state.motion.spin.z.abs());
        });
        fastest_roll
    };
    let [smooth, rough] = [0.0, 0.05].map(shaking);
    assert!(rough > 0.05 && rough > 5.0 * smooth, "{smooth} {rough}");
}

#[test]
fn the_ai_slows_for_a_new_surface_by_itself_and_a_replay_knows_its_name() {
    let data = paved_with(json!({ "grip": 0.45, "bumps_m": 0.04 }));
    let mut session = Session::new(race_in(data.path(), "kestrel"));
    let mut recorder = Recorder::new(&session.race);
    while session.race.finish_time(0).is_none() && session.race.time() < 200.0 {
        session.step(&[]);
        recorder.tick(&session, &[]);
    }
    let car = &session.race.cars()[0];
    assert!(session.race.finish_time(0).is_some() && car.tally.wall_hits + car.tally.respawns == 0);

    let replay = Replay::of(&mut recorder).unwrap();
    replay.verify().unwrap();
    let mut playback = Playback::new(replay).unwrap();
    playback.seek(900).unwrap();
    assert_eq!(playback.race().cars()[0].surfaces, [OWN; 4]);
}

#[test]
fn a_name_that_the_settings_lack_is_refused_with_its_line() {
    let data = game(
        json!({}),
        &stadium(|index, point| point.left_wall = if index == 2 { Name::known("tyre") } else { point.left_wall }),
    );
    let text = fs::read_to_string(data.path().join("tracks/test.json")).unwrap();
    let line = 1 + text.lines().position(|line| line.contains("\"tyre\"")).unwrap();
    let expected =
        format!("test.json, line {line}: points[2].left_wall: \"tyre\" is not known; did you mean \"tyres\"?");

    let project = Project::open(data.path());
    assert!(project.setup(&lineup("kestrel")).err().unwrap().to_string().ends_with(&expected));
    assert!(project.check().iter().any(|error| error.to_string().ends_with(&expected)));
}

#[test]
fn a_member_is_added_and_removed_without_touching_the_rest_of_its_file() {
    let text = "{\n  \"version\": 2,\n  \"surfaces\": {\n    // Slick.\n    \"Wet Clay\": { \"grip\": 0.5 },\n    \"old\": {}\n  }\n}\n";
    let mut value = settings_format().parse(Path::new(""), text).unwrap();
    value["surfaces"]["wet_clay"]["grip"] = 0.6.into();
    value["surfaces"]["lava"] = value["surfaces"].as_object_mut().unwrap().shift_remove("old").unwrap();
    let patched = settings_format().patch(text, &value);
    assert!(
        patched.contains("// Slick.\n    \"Wet Clay\": { \"grip\": 0.6 }") && !patched.contains("\"old\""),
        "{patched}"
    );
    assert!(patched.contains("\"lava\"") && !patched.contains("tarmac"));

    for (members, fault) in [(r#""a b": {}, "A-B": {}"#, "given twice"), (r#""a/b": {}"#, "cannot contain '/'")] {
        let error = settings_format().parse(Path::new(""), &format!("{{ \"surfaces\": {{ {members} }} }}"));
        assert!(error.unwrap_err().to_string().contains(fault));
    }
}

#[test]
fn records_outlive_a_new_look_or_an_unused_surface_but_not_a_new_grip() {
    let digest = |surfaces: Value| {
        let data = game(json!({ "surfaces": surfaces }), &stadium(|_, point| point.run_off = OWN));
        let setup = race_in(data.path(), "kestrel");
        tuning(&setup.roster[0].vehicle, &setup.settings)
    };
    let usual = digest(json!({ "own": {} }));
    let looks = json!({ "look": { "colour": "#ff0000" }, "rumble": 1, "sound": { "noise": "wet" } });
    assert_eq!(digest(json!({ "own": looks, "dirt": looks, "unused": { "grip": 0.1 } })), usual);
    assert_ne!(digest(json!({ "own": { "grip": 0.9 } })), usual);
    assert_ne!(digest(json!({ "own": {}, "dirt": { "bumps_m": 0.1 } })), usual);
}

#[test]
fn a_new_kind_of_wall_costs_what_it_says() {
    let speed_after_a_graze = |scrape_per_s: f32| {
        let layout = stadium(|_, point| (point.left_wall, point.right_wall) = (OWN, OWN));
        let data = game(json!({ "walls": { "own": { "scrape_per_s": scrape_per_s } } }), &layout);
        let mut session = started(race_in(data.path(), "kestrel"));
        drive(&mut session, FLAT_OUT, 3.0, |_| {});
        drive(&mut session, Controls { steer: 0.25, ..FLAT_OUT }, 4.0, |_| {});
        session.race.cars()[0].speed()
    };
    assert!(speed_after_a_graze(3.0) < 0.6 * speed_after_a_graze(0.0));
}

#[test]
fn a_new_kind_of_prop_is_as_wide_as_it_says() {
    let is_hit = |width_m: f32| {
        let mut layout = stadium(|_, _| {});
        let start = started(on_layout(player_race("seawall", 0, 1, 0), layout.clone())).race.cars()[0].pose(1.0);
        layout.props.push(Prop { kind: OWN, ..Prop::at(start.point(Vec3::new(2.5, 0.0, 30.0))) });
        let data = game(json!({ "props": { "kinds": { "own": { "width_m": width_m } } } }), &layout);
        let (mut session, mut is_hit) = (started(race_in(data.path(), "kestrel")), false);
        drive(&mut session, FLAT_OUT, 4.0, |session| {
            is_hit |=
                session.race.events().iter().any(|event| matches!(event, Event::Impact { with: Layer::Prop, .. }));
        });
        is_hit
    };
    assert_eq!([0.5, 4.5].map(is_hit), [false, true]);
}

/// A game whose track has a surface, a wall and a prop of its own, with a model for the last two.
fn game_with_one_of_each() -> TempDir {
    let mut layout = stadium(|_, point| (point.surface, point.left_wall) = (OWN, OWN));
    layout.props.push(Prop { kind: OWN, ..Prop::at(Vec3::new(0.0, 0.0, 200.0)) });
    let settings = json!({
        "surfaces": { "own": { "grip": 0.8 }, "grass": { "drag_per_s": 0.5 }, "unused": {} },
        "walls": { "own": { "look": { "model": "wedge.gltf" } } },
        "props": { "kinds": { "own": { "model": "wedge.gltf", "height_m": 2 } } },
    });
    let data = game(settings, &layout);
    fs::create_dir_all(data.path().join("models")).unwrap();
    fs::copy(fixture("wedge.gltf"), data.path().join("models/wedge.gltf")).unwrap();
    data
}

#[test]
fn a_wall_and_a_prop_are_drawn_by_their_models() {
    let data = game_with_one_of_each();
    let session = Session::new(race_in(data.path(), "kestrel"));
    let mut stage = Stage::new(&session.race, data.path(), &[0]);
    stage.arrange(&session.race, 1.0, &[View::whole(stage.rigs[0].camera(&session.race, 1.0, 0.0))], Quality::Low);
    assert!(stage.errors().next().is_none() && session.race.setup().models().contains("wedge.gltf"));
    let track = &session.race.setup().track;
    stage.with_scene(|scene| {
        let [moving, .., standing] = scene.instances else { panic!() };
        let corners: Vec<_> = standing.iter().flat_map(|panel| panel.positions()).collect();
        let places: Vec<_> = corners.iter().map(|corner| track.locate(*corner)).collect();
        assert!(standing.len() > 100 && places.iter().all(|place| place.lateral < -9.8 && place.height < 1.1));
        let near_the_prop = moving.iter().flat_map(|part| part.positions()).filter(|at| (at.z - 200.0).abs() < 9.0);
        assert!((near_the_prop.map(|at| at.y).fold(0.0, f32::max) - 2.0).abs() < 0.05);
    });
}

#[test]
fn a_packed_track_races_in_another_game_just_as_it_did() {
    let (mine, theirs) = (game_with_one_of_each(), scratch_data());
    fs::create_dir_all(theirs.path().join("models")).unwrap();
    fs::copy(fixture("inputs/models/control.gltf"), theirs.path().join("models/wedge.gltf")).unwrap();
    let zip = mine.path().join("pack.zip");
    Project::open(mine.path()).pack(&[hairpin::project::track_file("test")], &zip, Faulty::Refuse).unwrap();
    let before = Project::open(theirs.path());
    let unpacking = before.open_pack(&zip).unwrap().plan(&before, Clashes::KeepMine).unwrap();
    assert_eq!(unpacking.faults, []);
    unpacking.write().unwrap();

    let [here, there] = [&mine, &theirs].map(|data| race_in(data.path(), "kestrel").settings);
    assert_eq!(here.surfaces, there.surfaces);
    let after = Project::open(theirs.path());
    let model = &after.settings().walls.of(OWN).look.model;
    assert_eq!(fs::read(theirs.path().join("models").join(model)).unwrap(), fs::read(fixture("wedge.gltf")).unwrap());
    assert_eq!(after.settings().surfaces.0[..9], before.settings().surfaces.0[..]);
    assert_eq!(after.settings().surfaces.0.len(), 10);
}

#[test]
fn a_third_class_is_unlocked_by_what_it_names() {
    let class_with = |class: Value| {
        let data = game(json!({ "classes": { "own": class } }), &Layout::default());
        fs::write(data.path().join("vehicles/rocket.json"), r#"{ "class": "Own" }"#).unwrap();
        (Project::open(data.path()), data)
    };
    let (by_wins, _data) = class_with(json!({ "locked": true, "wins": 3 }));
    let mut career = Career::default();
    assert!(by_wins.check().is_empty() && career.is_locked(OWN, &by_wins));
    career.totals.wins = 3;
    assert!(!career.is_locked(OWN, &by_wins) && career.is_locked(PRO, &by_wins));

    let (_, data) = class_with(json!({ "locked": true }));
    let faults = || Project::open(data.path()).check();
    assert!(faults()[0].to_string().contains("rocket.json: class: nothing unlocks the own class"));
    replace_in(&data.path().join("series/pro-tour.json"), "\"unlocks\": \"pro\"", "\"unlocks\": \"own\"");
    replace_in(&data.path().join("series/pro-tour.json"), "\"unlocking_place\": 0", "\"unlocking_place\": 1");
    assert_eq!(faults(), []);
}

#[test]
fn the_pro_class_stays_unlocked_from_an_earlier_release() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("progress.json"), r#"{ "version": 1, "pro_unlocked": true }"#).unwrap();
    assert!(!Profile::open(home.path()).progress().is_locked(PRO, &shipped()));
}
