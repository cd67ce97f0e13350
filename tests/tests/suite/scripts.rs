//! What a script is told, what it can do, and what becomes of its faults.

use std::fs;

use hairpin::modes::{Career, ModeSession, Profile};
use hairpin::project::{Project, script_file, series_file};
use hairpin::replay::Replay;
use hairpin::sim::Controls;
use hairpin::sim::track::{Gate, Zone};
use hairpin_content::words::Languages;
use hairpin_engine::tuning::{script_text, script_value};
use hairpin_tests::party::{Game, run_to};
use hairpin_tests::{FLAT_OUT, checkout, pitwall, replace_in};

/// What the race's scripts have printed, without the times.
fn printed(session: &ModeSession) -> Vec<String> {
    let lines = session.referees().iter().flat_map(|referee| referee.printed());
    lines.map(|line| line.split_once("  ").unwrap().1.to_owned()).collect()
}

fn faults(session: &ModeSession) -> String {
    session.script_faults().map(|fault| fault.to_string()).collect()
}

fn score(session: &ModeSession) -> f32 {
    session.race().cars()[0].standing.score
}

#[test]
fn a_script_is_told_of_the_race_in_order() {
    let mut game = Game::with_cars(1);
    let mut session = game.play(
        r#"laps(2); zones("gate", 1); remember("ticks", 0);
        fn on_grid() { print(`grid ${race.time_s < 0}`); after(1.5, "bell"); after(2, "never"); }
        fn on_start() { print("start"); cancel("never"); }
        fn on_tick() { memory.ticks += 1; }
        fn on_timer(name) { print(`${name} ${race.time_s} ${memory.ticks}`); }
        fn on_zone(car, name) { print(`${car.name} in ${name} ${is_in(car, "Gate")}`); }
        fn on_lap(car, seconds) { print(`lap ${car.laps_done} ${seconds > 5}`); }
        fn on_finish(car) { print(`finish ${car.is_racing}`); }"#,
    );
    session.run();
    let zone = "Player 1 in gate true";
    let expected = ["grid true", "start", "bell 1.5 15", zone, "lap 1 true", zone, "lap 2 true", "finish false"];
    assert_eq!((printed(&session), faults(&session)), (expected.map(String::from).to_vec(), String::new()));
}

#[test]
fn a_script_is_told_of_hits_moves_and_resets() {
    let mut game = Game::with_cars(1);
    let mut session = game.play(
        r#"fn on_hit(car, what, speed_mps) { print(what); }
        fn on_move(car, name) { print(name); }
        fn on_reset(car) { print("reset"); }"#,
    );
    while session.race().time() < 12.0 {
        let time = session.race().time();
        session.advance(&[Controls { air_brake: (3.0..3.6).contains(&time), reset: time > 11.0, ..FLAT_OUT }]);
    }
    let heard = printed(&session);
    assert!(["air_brake", "wall", "reset"].iter().all(|word| heard.contains(&word.to_string())), "{heard:?}");
}

#[test]
fn boosts_knocks_and_tunings_change_one_car_for_a_while() {
    let mut game = Game::with_cars(2);
    let mut speeds = |call: &str| {
        let mut session = game.play(&format!("fn on_start() {{ let car = players()[0]; {call} }}"));
        while session.race().time() < 1.5 {
            session.advance(&[FLAT_OUT]);
        }
        let cars = session.race().cars().to_vec();
        run_to(&mut session, 3.0);
        assert!(*session.race().cars()[0].entrant.vehicle == *session.race().setup().roster[0].vehicle);
        assert_eq!(faults(&session), "");
        [cars[0].speed(), cars[1].speed()]
    };
    let [usual, rivals] = speeds("");
    for (call, is_faster) in [
        ("boost(car, 2);", true),
        ("knock(car, 1);", false),
        ("slip(car, 2, 0.1);", false),
        (r#"tune(car, "engine.peak_torque_nm", 0.3, 2);"#, false),
    ] {
        let [own, other] = speeds(call);
        assert!(if is_faster { own > usual + 5.0 } else { own < usual - 3.0 }, "{call} {own} {usual}");
        assert!((other - rivals).abs() < 0.5, "{call}");
    }
    assert_eq!(speeds("shield(car, 1); knock(car, 1);")[0], usual);
}

#[test]
fn a_tracks_own_script_works_its_gates_in_any_mode_and_a_replay_needs_no_script() {
    let mut game = Game::with_cars(1);
    let track = game.project.track("a-loop").unwrap().1.clone();
    let mut layout = track.layout.clone();
    layout.gates.push(Gate { name: "door".into(), open_s: 600.0, ..Gate::at(track.at(150.0).centre) });
    layout.zones.push(Zone { name: "porch".into(), length_m: 60.0, ..Zone::at(track.at(125.0).centre) });
    layout.script = "door".into();
    game.write(
        "rules/door.rhai",
        r#"fn on_grid() { shut_gate("door"); }
        fn on_zone(car, name) { after(6, "open"); }
        fn on_timer(name) { open_gate("door"); }"#,
    );
    game.project.edit_track("test", "a-loop", layout).unwrap();
    game.project.refresh();
    assert!(!game.project.scripted_modes().contains(&"door"));

    let mut session = game.start("quick-race").recorded();
    run_to(&mut session, 9.5);
    let car = &session.race().cars()[0];
    assert!(car.place.distance < 150.0 && car.speed() < 5.0, "{} {}", car.place.distance, car.speed());
    run_to(&mut session, 20.0);
    assert!(session.race().cars()[0].place.distance > 160.0 && faults(&session).is_empty());
    let bytes = session.recorder().unwrap().bytes(hairpin::replay::Extent::ToNow).unwrap();
    let replay = Replay::parse("race".as_ref(), bytes).unwrap();
    assert!(replay.rerun(|session| assert!(session.race.setup().scripts.is_empty())).is_ok());

    let tuning =
        |game: &Game| hairpin::modes::time_trial::LapRecord::blank(game.start("time-trial").race().setup()).tuning;
    let before = tuning(&game);
    game.write("rules/door.rhai", "");
    assert_ne!(tuning(&game), before);
}

#[test]
fn a_saved_edit_is_obeyed_and_what_the_script_remembers_is_kept() {
    let counting = |step: &str| {
        format!(
            "remember(\"count\", 0);\nfn on_tick() {{\nmemory.count += {step};\nlet car = cars()[0];\ncar.score = memory.count;\n}}"
        )
    };
    let mut game = Game::with_cars(1);
    let mut session = game.play(&counting("1"));
    let mut after_edit = |session: &mut ModeSession, step: &str| {
        game.write("rules/own.rhai", &counting(step));
        game.update(session);
        let (before, time) = (score(session), session.race().time());
        run_to(session, time + 0.999);
        (
            score(session) - before,
            game.project.errors().iter().map(ToString::to_string).collect::<String>() + &faults(session),
        )
    };
    run_to(&mut session, 1.05);
    assert_eq!(after_edit(&mut session, "100"), (1000.0, String::new()));
    // Neither a fault in its text nor one that it runs into stops the last good script.
    for (step, fault) in [
        ("100 +", "own.rhai, line 3: "),
        ("[1][7]", "own.rhai, line 3: Array index 7"),
        ("{ loop {} }", "used up its steps"),
    ] {
        let (gain, said) = after_edit(&mut session, step);
        assert!(gain == 1000.0 && said.contains(fault), "{step}: {gain} {said}");
    }
    assert_eq!(after_edit(&mut session, "2"), (20.0, String::new()));
}

#[test]
fn a_timer_that_failed_goes_off_for_the_mended_script_which_sees_its_own_scores_in_the_order() {
    let mut game = Game::with_cars(3);
    let script = |body: &str| format!("fn on_start() {{ after(0.5, \"end\"); }} fn on_timer(name) {{ {body} }}");
    let mut session = game.play(&script("throw 1;"));
    run_to(&mut session, 1.0);
    let mended =
        script("rank_by_score(true); let last = cars()[-1]; last.score = 5; print(cars()[0] == last); end_race();");
    game.project.store.set("mend", &script_file("own"), &script_value(&mended));
    game.project.refresh();
    game.update(&mut session);
    run_to(&mut session, 1.6);
    assert!(session.is_done() && session.referees()[0].printed().any(|line| line.ends_with("true")));
}

#[test]
fn a_call_that_fails_changes_nothing() {
    let mut session = Game::with_cars(1)
        .play("remember(\"seen\", 0);\nfn on_start() {\nmemory.seen = 1; retire(cars()[0]); throw \"no\";\n}\nfn on_tick() { print(`${memory.seen} ${racing().len()}`); }");
    run_to(&mut session, 0.05);
    assert!(faults(&session).ends_with("own.rhai, line 3: no") && !session.race().cars()[0].is_retired());
    assert_eq!(printed(&session), ["0 1"]);
}

#[test]
fn check_gives_each_fault_with_its_file_its_line_and_what_was_meant() {
    let game = Game::with_cars(1);
    let cases = [
        ("\nfn on_lapp(car, seconds) {}", "line 2: on_lapp is no event; did you mean on_lap?"),
        ("fn on_lap(car) {}", "line 1: write fn on_lap(car, seconds)"),
        ("fn on_reset(car) {\nretier(car);\n}", "line 2: there is no function retier; did you mean retire?"),
        ("fn on_reset(car) { print(car.sped_mps); }", "did you mean speed_mps?"),
        ("fn on_reset(car) { memory.best = 1; }", "nothing has a field best"),
        ("let top = 1;\nfn on_reset(car) { print(top); }", "line 2: "),
        ("fn on_reset(car) { tune(car, \"chassis.mass\", 2, 1); }", "did you mean chassis.mass_kg?"),
        ("fn on_reset(car) { give(car, \"bost\"); }", "did you mean \"boost\"?"),
        ("fn on_reset(car) { play(\"pikup\"); }", "did you mean \"pickup\"?"),
        ("parameter(\"gain\", 11, 0, 10, \"\");", "line 1: gain is 11; use 0 to 10"),
        ("parameter(\"gain\", 1 + 1, 0, 10, \"\");", "plainly, on one line"),
        ("\n\nretire(cars()[0]);", "line 3: this needs a race"),
        ("\nfn on_lap(car, seconds) {\nboost(car);\n}", "line 3: nothing takes boost (car); write boost(car, seconds)"),
        ("fn onStart() {}", "onStart is no event; did you mean on_start?"),
        ("\nno_finish();", "line 2: nothing ends this race"),
        ("function go() {}", "a function starts with fn"),
        ("parameter(\"gain\", 1, 0, 9, \"\"); fn on_start() { print(gain); }", "write param.gain"),
        ("fn on_start() { print(racing); }", "write racing()"),
        ("fn on_start() { announce('Go on'); }", "text goes in double quotes"),
        (
            "fn on_start() { after(\"boom\", 15); }",
            "nothing takes after (text, whole number); write after(seconds, name)",
        ),
        ("fn on_start() { print(cars()[0.5]); }", "a whole number is needed here"),
        ("remember(\"x\", 0); fn on_start() { print(cars()[0].x); }", "memory.x"),
        ("fn on_start() { announce(\"{drivr} won\", #{ driver: 1 }); }", "nothing fills {drivr}"),
        ("fn on_start() { boost(cars()[0], 0.0 / 0.0); }", "a number is needed here, not NaN"),
    ];
    for (index, (text, _)) in cases.iter().enumerate() {
        fs::write(game.path(&format!("rules/case-{index}.rhai")), text).unwrap();
    }
    let output = pitwall(&["check", "--data", game.data.path().to_str().unwrap()]);
    let said = String::from_utf8_lossy(&output.stderr);
    for (index, (text, expected)) in cases.iter().enumerate() {
        let line = said.lines().find(|line| line.contains(&format!("case-{index}.rhai"))).unwrap_or_default();
        assert!(line.contains(expected), "{text}: {line}");
    }
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_parameter_is_set_in_the_scripts_own_text_and_can_be_undone() {
    let mut game = Game::with_cars(1);
    let text = "\u{feff}// Mine, with \"gain\" in it.\r\nparameter( \"gain\" , 2, 0.0, 9, \"Points.\"); // each\r\nparameter(\"on\", true, \"\");\r\nfn on_tick() { let car = cars()[0]; car.score = param.gain; }\r\n";
    let mut session = game.play(text);
    let (file, program) = (script_file("own"), game.project.script("own").unwrap().1.clone());
    let edited = program.declaration().parameters[0].set_in(program.source(), 3.0);
    game.project.store.set("tune", &file, &script_value(&edited));
    game.project.refresh();
    game.update(&mut session);
    run_to(&mut session, 0.2);
    assert!(score(&session) == 3.0 && game.project.store.save().is_empty());
    assert_eq!(fs::read_to_string(game.path("rules/own.rhai")).unwrap(), text[3..].replace(", 2,", ", 3.0,"));
    game.project.store.undo();
    assert_eq!(script_text(game.project.store.get(&file).unwrap()), **program.source());
}

#[test]
fn the_dice_are_the_races_and_a_restore_takes_them_back() {
    let mut game = Game::with_cars(1);
    let script = "fn on_tick() { let car = cars()[0]; car.score = random(1, 1000000); }";
    let mut session = game.play(script);
    run_to(&mut session, 0.5);
    let saved = serde_json::to_string(&session.save()).unwrap();
    run_to(&mut session, 1.0);
    let first = score(&session);
    session.restore(&serde_json::from_str(&saved).unwrap()).unwrap();
    run_to(&mut session, 1.0);
    game.lineup.seed = 1;
    let mut other = game.play(script);
    run_to(&mut other, 1.0);
    assert!(score(&session) == first && score(&other) != first);
}

#[test]
fn each_driver_is_shown_their_own_text_in_their_own_language() {
    let mut game = Game::with_cars(2);
    let mut session = game.play(
        r#"fn on_start() {
            let car = players()[0];
            announce("{driver} is out", #{ driver: car });
            tell(car, "You have {points} of {$x}", #{ points: 2.25 });
            show("Time", 1.26); gauge(car, "Heat", 7); play(car, "go");
        }"#,
    );
    run_to(&mut session, 0.1);
    let languages = Languages::read(game.data.path());
    let german = languages.words(&languages.named("de").unwrap(), "en");
    let [own, other] = [0, 1].map(|car| session.scoreboard(car));
    assert_eq!(german.say(own.banner.as_ref().unwrap()), "Spieler 1 ist raus");
    assert_eq!(own.banner.as_ref().unwrap().to_string(), "Player 1 is out");
    assert_eq!(german.say(own.message.as_ref().unwrap()), "You have 2.3 of {$x}");
    let readouts = own.readouts.iter().flatten().map(|it| (german.say(&it.label), it.figure.as_str(), it.share));
    assert_eq!(readouts.collect::<Vec<_>>(), [("Zeit".into(), "1.3", None), ("Heat".into(), "", Some(1.0))]);
    assert!(own.sound.is_some() && other.sound.is_none() && other.message.is_none() && other.readouts[1].is_none());
    run_to(&mut session, 3.5);
    assert!(session.scoreboard(0).banner.is_none());
}

#[test]
fn a_round_of_a_series_is_played_by_a_script_and_travels_in_a_pack() {
    let mut game = Game::with_cars(3);
    game.write(
        "rules/last-wins.rhai",
        "fn on_start() { for car in cars() { car.score = car.position; } rank_by_score(true); end_race(); }",
    );
    game.write(
        "series/cup.json",
        r#"{ "rivals": 2, "rounds": [{ "track": "a-loop", "mode": "last-wins", "items": true }] }"#,
    );
    let mut profile = Profile::in_memory(Career::default());
    let mut session =
        ModeSession::start(&"championship:cup".parse().unwrap(), &game.project, &game.lineup, &mut profile).unwrap();
    let name_in = |session: &ModeSession, place: usize| {
        session.race().cars()[session.race().standings()[place]].entrant.name.clone()
    };
    let last_on_grid = name_in(&session, 2);
    (0..400).for_each(|_| session.step(&[], &mut profile));
    assert!(
        session.race().setup().extras.has_boxes() && session.session().report().cars.iter().all(|car| car.finished)
    );
    assert_eq!(profile.progress().season("cup").unwrap().results[0].order[0], last_on_grid);

    let friend = tempfile::tempdir().unwrap();
    let (pack, data) = (game.path("cup.zip"), friend.path().to_str().unwrap());
    game.project.pack(&[series_file("cup")], &pack, hairpin_content::packs::Faulty::Refuse).unwrap();
    assert!(pitwall(&["new", data, "--title", "Other"]).status.success());
    fs::remove_dir_all(friend.path().join("items")).unwrap();
    fs::write(friend.path().join("rules/last-wins.rhai"), "// Theirs.").unwrap();
    assert!(pitwall(&["unpack", pack.to_str().unwrap(), "--data", data, "--keep"]).status.success());
    let theirs = Project::open(friend.path());
    assert_eq!(
        (theirs.series("cup").unwrap().1.rounds[0].mode.as_str(), theirs.ids("items").len()),
        ("last-wins 2", 6)
    );
}

#[test]
fn the_command_line_runs_a_script_and_says_what_went_wrong() {
    let game = Game::with_cars(1);
    let run = |more: &str| {
        let arguments = format!("{more} --data {} --track a-loop --cars 3", game.data.path().display());
        let output = pitwall(&arguments.split(' ').collect::<Vec<_>>());
        (output.status.code().unwrap(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
    };
    let (code, said) = run("simulate --mode derby");
    assert!(code == 1 && said.contains("there is no mode \"derby\"") && said.contains("elimination"), "{said}");
    let (code, said) = run("playtest --mode elimination --races 2");
    assert!(code == 0 && said.contains("retired_per_race") && said.contains("Mode: Elimination"), "{said}");
    replace_in(&game.path("rules/elimination.rhai"), "retire(last);", "print(last); throw \"never\";");
    let (code, said) = run("simulate --mode elimination --print");
    assert!(code == 1 && said.contains("elimination.rhai, line 30: never"), "{said}");
}

#[test]
fn the_manuals_reference_is_the_generated_one_and_its_scripts_are_sound() {
    assert!(fs::read_to_string(checkout().join("docs/scripts.md")).unwrap() == hairpin_rules::reference());
    let page = fs::read_to_string(checkout().join("docs/rules.md")).unwrap();
    let examples: Vec<_> = page.split("```rhai\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let mut game = Game::with_cars(3);
    for example in &examples {
        let mut session = game.play(example);
        run_to(&mut session, 25.0);
        assert_eq!(faults(&session), "", "{example}");
    }
    assert!(!examples.is_empty());
}
