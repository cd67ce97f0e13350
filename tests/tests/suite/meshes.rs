//! Roads that are models, and placed models that are solid in their own shape.

use std::f32::consts::FRAC_PI_2;
use std::fs;
use std::path::Path;
use std::process::Command;

use glam::{Affine3A, Quat, Vec3};
use hairpin::project::{Lineup, LiveData, Project, track_file};
use hairpin::replay::Replay;
use hairpin::sim::surfaces::{DIRT, ICE};
use hairpin::sim::track::{Collides, Layout, Placed, Prop, SceneryKind, Solidity};
use hairpin::sim::{Controls, Session};
use hairpin_content::modes::version::{track_version, version_of};
use hairpin_engine::assets::{ModelFile, Outline};
use hairpin_engine::tuning::Tunable;
use hairpin_tests::lan::{POOR, Relay, host_on, join};
use hairpin_tests::meshes::{empty, on_oval, oval, sheet};
use hairpin_tests::party::Game;
use hairpin_tests::window::wait_until;
use hairpin_tests::{checkout, drive, pitwall, scratch_data, shared, stadium, started};

/// Imports a file as the track `own`, and returns whether that worked, and what was said.
fn import_file(game: &mut Game, file: &Path, flags: &[&str]) -> (bool, String) {
    let track = game.path("tracks/own.json");
    let output = pitwall(&[&["import", file.to_str().unwrap(), "-o", track.to_str().unwrap()], flags].concat());
    game.project = Project::open(game.data.path());
    game.lineup = Lineup { track: Some("own".into()), ai: Some(3), laps: Some(1), ..Lineup::default() };
    (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn import(model: &Outline) -> (Game, bool, String) {
    let (mut game, elsewhere) = (Game::with_cars(1), tempfile::tempdir().unwrap());
    fs::write(elsewhere.path().join("own.glb"), model.to_glb()).unwrap();
    let (is_imported, said) = import_file(&mut game, &elsewhere.path().join("own.glb"), &[]);
    (game, is_imported, said)
}

fn imported(model: &Outline) -> Game {
    let (game, is_imported, said) = import(model);
    assert!(is_imported && !said.contains("warning"), "{said}");
    game
}

/// Returns the lap's length.
fn assert_is_lapped(game: &Game) -> f32 {
    let report = game.start("quick-race").run();
    assert!(report.cars.iter().all(|car| car.finished && car.respawns == 0), "{report}");
    game.project.track("own").unwrap().1.lap_length
}

#[test]
fn a_road_with_seams_flipped_faces_and_t_junctions_is_found_and_no_wheel_feels_them() {
    let mut model = oval(130.0, [1, 1]);
    model.parts.remove(0);
    for piece in 0..40 {
        let along = |share: f32| (piece as f32 + 0.998 * share) / 40.0;
        let mut part = sheet("Plane", [8, 2 + piece % 3], |share, across| on_oval(130.0, along(share), across));
        part.triangles.iter_mut().step_by(3).for_each(|triangle| triangle.reverse());
        model.parts.push(part);
    }
    let game = imported(&model);
    let length = assert_is_lapped(&game);
    let track = game.project.track("own").unwrap().1;
    assert!(
        (655.0..672.0).contains(&length)
            && track.layout.points.iter().all(|at| (at.left_m + at.right_m - 13.5).abs() < 0.7)
    );
    let mut session = Session::new(game.project.setup(&Lineup { ai: Some(1), ..game.lineup.clone() }).unwrap());
    while !session.is_done() {
        session.step(&[]);
        assert!(
            !session.race.has_started() || session.race.cars()[0].state.wheels_down() == 4,
            "{:?}",
            session.race.cars()[0].place
        );
    }
}

#[test]
fn check_says_where_the_holes_and_the_steps_are() {
    let mut model = oval(130.0, [200, 4]);
    model.parts[0].triangles.drain(8 * 50..8 * 50 + 4);
    model
        .parts
        .push(sheet("road", [1, 1], |along, across| on_oval(130.0, 0.5 + 0.006 * along, across) + Vec3::Y * 0.25));
    let (game, is_imported, said) = import(&model);
    let problems = game.project.track("own").unwrap().1.problems();
    let is_near = |what: &str, along: f32| {
        problems.iter().any(|it| it.message.contains(what) && it.position.distance(on_oval(130.0, along, 0.5)) < 10.0)
    };
    assert!(is_imported && problems.len() == 2 && is_near("a hole", 0.25) && is_near("a step", 0.5), "{said}");
}

#[test]
fn a_road_with_several_ways_round_asks_for_a_line_and_follows_that() {
    let mut model = oval(130.0, [200, 4]);
    model.parts.truncate(1);
    for x in [-60.0, 0.0, 60.0] {
        let on_ring = (x / 130.0_f32).acos() / std::f32::consts::TAU;
        let [from, to] = [on_ring, -on_ring].map(|along| on_oval(130.0, along, 0.5));
        model.parts.push(sheet("road", [20, 1], |along, across| {
            from.lerp(to, along) + Vec3::new(24.0 * (across - 0.5), -0.02, 0.0)
        }));
    }
    let (game, is_imported, said) = import(&model);
    assert!(!is_imported && said.contains("more than one way round") && said.contains("line.001"), "{said}");
    assert!(!game.path("tracks/own.json").exists() && !game.path("models/own.glb").exists());

    model.empties = (0..12)
        .map(|index| empty(&format!("line.{:03}", index + 1), on_oval(130.0, index as f32 / -12.0, 0.5)))
        .collect();
    let (game, _, said) = import(&model);
    let track = game.project.track("own").unwrap_or_else(|_| panic!("{said}")).1;
    assert!((650.0..675.0).contains(&track.length) && track.at(20.0).centre.z < -10.0, "{}", track.length);
}

#[test]
fn names_mark_surfaces_the_start_zones_and_scenery_and_a_material_can_be_set_in_their_place() {
    let mut model = oval(130.0, [200, 4]);
    model.parts[0].nodes = vec!["RoadDirt.001".into()];
    model.parts.push(sheet("scenery banner", [1, 1], |up, across| on_oval(130.0, 0.6, across) + Vec3::Y * 3.0 * up));
    model.empties =
        vec![empty("Start", on_oval(130.0, 0.25, 0.5)), empty("zone pit lane.002", on_oval(130.0, 0.7, 0.5))];
    let mut game = imported(&model);
    assert_is_lapped(&game);
    let surface = |game: &Game| started(game.project.setup(&game.lineup).unwrap()).race.cars()[0].surfaces[0];
    let setup = game.project.setup(&game.lineup).unwrap();
    assert!(setup.track.at(setup.track.start).centre.distance(on_oval(130.0, 0.25, 0.5)) < 3.0);
    assert_eq!((surface(&game), setup.extras.zones[0].name.as_str()), (DIRT, "pit lane"));
    game.write(
        "tracks/own.json",
        r#"{ "road": { "model": "own.glb", "materials": [{ "name": "road", "surface": "ice" }] } }"#,
    );
    assert_eq!(surface(&game), ICE);
}

#[test]
fn a_jump_is_taken_from_its_ramp_with_a_line_or_without_and_cannot_be_raced_in_reverse() {
    let on_road = |along: f32, across: f32| {
        on_oval(250.0, 0.257 + 0.993 * along, across).with_y(2.4 * (along * 70.0 - 69.0).max(0.0))
    };
    for count in [0, 3, 9] {
        let empties = (0..count)
            .map(|index| empty(&format!("line {index}"), on_road((index as f32 + 0.4) / count as f32, 0.5)))
            .collect();
        let game = imported(&Outline { parts: vec![sheet("road", [420, 2], on_road)], empties, lines: Vec::new() });
        let track = game.project.track("own").unwrap().1;
        assert!(
            track.jumps.len() == 1 && track.reversed().is_err() && (1260.0..1290.0).contains(&assert_is_lapped(&game)),
            "{count}"
        );
        for station in track.stations.iter().filter(|station| station.centre.x.abs() < 20.0) {
            assert!(
                (station.centre.z.abs() - 150.0).abs() < 1.5,
                "with {count}, the line swerves to {}",
                station.centre
            );
        }
    }
}

#[test]
fn an_open_road_is_a_stage() {
    let road = sheet("road", [100, 2], |along, across| on_oval(250.0, 0.6 * along, across));
    let game = imported(&Outline { parts: vec![road], ..Outline::default() });
    assert!(game.project.track("own").unwrap().1.is_stage() && assert_is_lapped(&game) > 400.0);
}

#[test]
fn a_new_export_reaches_the_running_race_which_keeps_what_was_placed_and_its_replay_needs_no_model() {
    let mut game = imported(&oval(130.0, [200, 4]));
    let layout = game.project.track("own").unwrap().1.layout.clone();
    game.project.edit_track("place", "own", Layout { props: vec![Prop::at(Vec3::ZERO)], ..layout }).unwrap();
    assert!(game.project.store.save().is_empty());
    let mut data = LiveData::open(game.data.path(), game.lineup.clone());
    let mut session = hairpin::modes::ModeSession::plain(data.setup(None).unwrap()).recorded();
    let before = session.race().setup().track.clone();
    (0..600).for_each(|_| session.advance(&[]));
    fs::write(game.path("models/own.glb"), oval(136.0, [200, 4]).to_glb()).unwrap();
    wait_until("the road is longer", || {
        data.poll() && data.project.track("own").is_ok_and(|(_, track)| track.length > before.length + 20.0)
    });
    session.apply(data.setup(Some(session.race().setup())).unwrap());
    let (report, after) = (session.run(), session.race().setup().track.clone());
    assert!(
        report.cars.iter().all(|car| car.finished)
            && after.layout.props.len() == 1
            && version_of(&before) != version_of(&after)
    );
    fs::remove_file(game.path("models/own.glb")).unwrap();
    assert_eq!(Replay::of(session.recorder().unwrap()).unwrap().verify().unwrap(), report);
    assert!(Project::open(game.data.path()).track("own").err().unwrap().to_string().contains("own.glb"));
}

#[test]
fn an_exported_track_comes_back_and_travels_in_a_pack() {
    for id in ["crossover", "monsoon"] {
        let mut game = Game::with_cars(1);
        let (model, pack, theirs) = (game.path("exported.glb"), game.path("own.zip"), scratch_data());
        let export = || pitwall(&["export-track", id, "-o", model.to_str().unwrap()]).status.success();
        assert!(export() && !export());
        let (is_imported, said) = import_file(&mut game, &model, &[]);
        let [own, back] = [id, "own"].map(|id| game.project.track(id).unwrap_or_else(|_| panic!("{said}")).1);
        assert!(
            is_imported
                && (back.built_length() / own.built_length() - 1.0).abs() < 0.02
                && back.is_stage() == own.is_stage(),
            "{id}"
        );
        assert_is_lapped(&game);
        pitwall(&[
            "pack",
            "--anyway",
            "--data",
            game.data.path().to_str().unwrap(),
            "--track",
            "own",
            "-o",
            pack.to_str().unwrap(),
        ]);
        pitwall(&["unpack", pack.to_str().unwrap(), "--anyway", "--data", theirs.path().to_str().unwrap()]);
        assert_eq!(version_of(Project::open(theirs.path()).track("own").unwrap().1), version_of(back));
    }
}

#[test]
fn guests_on_a_poor_link_race_a_model_and_a_loop_with_items() {
    let races = ["toybox", "funfair"].map(|track| {
        let hosted = host_on(
            scratch_data(),
            &format!("--wait-for 1 --items --track {track} --laps 1 --ai 2 --record race.replay"),
        );
        let relay = Relay::new(hosted.address, POOR, 1);
        (join(relay.address, "--name Bo"), hosted, relay)
    });
    for (mut guest, mut hosted, _relay) in races {
        let (official, own) = (hosted.process.report(), guest.report());
        assert!(
            own["cars"] == official["cars"] && own["cars"][0]["finished"] == true && own["cars"][0]["respawns"] == 0,
            "{own}"
        );
        let verified = Replay::load(&hosted.process.home().join("race.replay")).unwrap().verify().unwrap();
        assert_eq!(verified.state_hash, official["state_hash"]);
    }
}

/// The stadium, with a wedge on its first straight that is 2 m high, 24 m long and as wide as the road.
fn with_ramp(change: impl Fn(&mut Placed)) -> Game {
    let at = |along: f32, across: f32, up: f32| Vec3::new(20.0 * across, 2.0 * along * up, 24.0 * along);
    let side = |across: f32| sheet("ramp", [1, 1], move |along, up| at(along, across, up));
    let [top, back] = [
        sheet("ramp", [1, 1], |along, across| at(along, across, 1.0)),
        sheet("ramp", [1, 1], |up, across| at(1.0, across, up)),
    ];
    let mut game = Game::with_cars(1);
    fs::write(
        game.path("models/ramp.glb"),
        Outline { parts: vec![top, back, side(0.0), side(1.0)], ..Outline::default() }.to_glb(),
    )
    .unwrap();
    let mut ramp = Placed { kind: SceneryKind::Model, model: "ramp.glb".into(), ..Placed::at(Vec3::Z * 300.0) };
    change(&mut ramp);
    game.project.store.set("add", &track_file("own"), &Layout { scenery: vec![ramp], ..stadium(|_, _| {}) }.to_value());
    game.project.refresh();
    game.lineup = Lineup { track: Some("own".into()), players: 1, ai: Some(0), laps: Some(1), ..Lineup::default() };
    game
}

/// How high a car that drives straight at the piece gets, and how many walls it hits.
fn charge(game: &Game) -> (f32, u32) {
    let (mut session, mut highest) = (started(game.project.setup(&game.lineup).unwrap()), 0.0_f32);
    session.race.relocate(0, Vec3::Z * 240.0, 30.0);
    drive(&mut session, Controls { throttle: 0.6, ..Controls::default() }, 4.0, |session| {
        highest = highest.max(session.race.cars()[0].state.motion.pose.position.y);
    });
    (highest, session.race.cars()[0].tally.wall_hits)
}

#[test]
fn a_ramp_is_driven_over_from_its_foot_and_is_a_wall_from_its_back_or_as_a_box() {
    let mut game = with_ramp(|_| {});
    assert!(matches!(charge(&game), (2.0..3.5, 0)), "{:?}", charge(&game));
    assert_eq!(game.project.track("own").unwrap().1.problems(), []);
    (game.lineup.players, game.lineup.ai) = (0, Some(4));
    assert_is_lapped(&game);
    let turned = with_ramp(|ramp| ramp.heading_deg = 180.0);
    assert!(turned.project.track("own").unwrap().1.problems()[0].message.contains("blocks the road"));
    for game in [turned, with_ramp(|ramp| ramp.collides_as = Collides::Box)] {
        assert!(matches!(charge(&game), (..0.7, 1..)), "{:?}", charge(&game));
    }
    let mut narrow = with_ramp(|ramp| (ramp.heading_deg, ramp.scale) = (180.0, 0.4));
    (narrow.lineup.players, narrow.lineup.ai) = (0, Some(1));
    assert_eq!(narrow.start("quick-race").run().cars[0].wall_hits, 0);
    let steeper = with_ramp(|ramp| (ramp.pitch_deg, ramp.keeps_height, ramp.y_m) = (4.0, true, 0.8));
    assert!(charge(&steeper).0 > 3.8, "{:?}", charge(&steeper));
    assert!(matches!(charge(&with_ramp(|ramp| ramp.lift_m = 4.0)), (..0.2, 0)));
}

#[test]
fn a_loose_model_is_the_hull_round_its_corners() {
    let game = with_ramp(|ramp| (ramp.solidity, ramp.scale) = (Solidity::Loose, 0.1));
    let hull = &game.project.track("own").unwrap().1.loose()[0].hull;
    assert!(hull.len() == 6 && hull.iter().all(|corner| corner.z > 0.0 || corner.y == 0.0), "{hull:?}");
}

#[test]
fn a_model_on_a_track_of_version_1_stays_a_box_and_keeps_its_records() {
    let mut game = with_ramp(|_| {});
    let text = |version: u32| {
        format!(
            r#"{{ "version": {version}, "scenery": [{{ "kind": "Model", "model": "ramp.glb" }}, {{ "x_m": 9 }}] }}"#
        )
    };
    let [old, new] = [1, 2].map(|version| {
        game.write(&format!("tracks/v{version}.json"), &text(version));
        game.project.track(&format!("v{version}")).unwrap().1.clone()
    });
    assert!(old.shapes().is_empty() && old.layout.scenery[0].collides_as == Collides::Box && new.shapes().len() == 1);
    assert!(version_of(&old) == track_version(&old.layout) && version_of(&old) != version_of(&new));
}

#[test]
#[ignore = "needs Blender, and the circuits in ../shared"]
fn real_circuits_that_blender_exported_with_flaws_are_lapped() {
    let folder = tempfile::tempdir().unwrap();
    let mut blender = Command::new("blender");
    blender
        .args(["--background", "--python"])
        .arg(checkout().join("tests/tools/blender-roads"))
        .arg("--")
        .arg(shared(""))
        .arg(folder.path());
    assert!(blender.output().unwrap().status.success());
    for (name, length_m) in [("suzuka", 5803.0), ("monza", 5790.0), ("brands-hatch", 3904.0)] {
        let mut game = Game::with_cars(1);
        let (is_imported, said) = import_file(&mut game, &folder.path().join(format!("{name}.glb")), &[]);
        assert!(is_imported && !said.contains("warning"), "{said}");
        assert!((assert_is_lapped(&game) / length_m - 1.0).abs() < 0.01, "{name}");
    }
}

#[test]
#[ignore = "needs the models in ../shared"]
fn a_lap_of_kenneys_tiles_is_found_and_lapped() {
    let mut model = Outline::default();
    for (x, z) in (0..5).flat_map(|x| (0..4).map(move |z| (x, z))) {
        let (name, quarters) = match (x, z) {
            (0, 0) => ("corner", 1),
            (4, 0) => ("corner", 0),
            (4, 3) => ("corner", 3),
            (0, 3) => ("corner", 2),
            (2, 0) => ("finish", 1),
            (_, 0 | 3) => ("straight", 1),
            (0 | 4, _) => ("straight", 0),
            _ => continue,
        };
        let placing = Affine3A::from_rotation_translation(
            Quat::from_rotation_y(FRAC_PI_2 * quarters as f32),
            Vec3::new(x as f32, 0.0, z as f32) * 10.0,
        );
        for mut part in
            ModelFile::new(&shared("models/kenney"), &format!("track-{name}.glb")).unwrap().outline().unwrap().parts
        {
            part.corners.iter_mut().for_each(|corner| *corner = placing.transform_point3(*corner));
            model.parts.push(part);
        }
    }
    for scale in [1.5, 2.0, 3.0] {
        let mut game = Game::with_cars(1);
        let file = game.path("tiles.glb");
        fs::write(&file, model.to_glb()).unwrap();
        let (is_imported, said) = import_file(&mut game, &file, &["--scale", &scale.to_string()]);
        assert!(is_imported && !said.contains("warning"), "{scale}: {said}");
        game.lineup.laps = Some(3);
        assert!((125.0..137.0).contains(&(assert_is_lapped(&game) / scale)));
    }
}
