//! No script hangs a frame, crashes the game or leaves the race.

use hairpin::modes::ModeSession;
use hairpin::replay::Replay;
use hairpin::sim::{Script, Setup};
use hairpin_rules::Program;
use hairpin_tests::party::{Game, run_to};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn race_with(plain: &Setup, source: &str) -> ModeSession {
    let script = Script { path: "own.rhai".into(), source: source.into() };
    ModeSession::plain(Setup { scripts: vec![script], ..plain.clone() })
}

fn plain_setup() -> Setup {
    let mut game = Game::with_cars(3);
    game.lineup.items = Some(true);
    game.start("quick-race").race().setup().clone()
}

#[test]
fn nothing_outside_the_race_can_be_named() {
    for reach in [
        "import \"settings\" as s;",
        "sleep(1);",
        "timestamp();",
        "eval(\"1\");",
        "open_file(\"a\");",
        "blob(99);",
        "Fn(\"sleep\").call(1);",
        "exit();",
        "this.x = 1;",
    ] {
        for source in [reach.to_owned(), format!("fn on_tick() {{ {reach} }}")] {
            assert!(Program::read(&source).is_err(), "{source}");
        }
    }
}

#[test]
fn whatever_would_never_end_or_fill_memory_is_stopped_with_its_line() {
    let plain = plain_setup();
    for greed in [
        "loop {}",
        "loop { try { loop {} } catch {} }",
        "for i in 0..9223372036854775807 {}",
        "for x in range(0.0, 1.0, 0.0000000001) {}",
        "on_tick();",
        "let a = []; a.pad(1000000000000, 0);",
        "let s = \"ab\"; loop { s += s; }",
        "let s = \"a\"; s.pad(1000000000000, 'x');",
        "let a = [0, 0]; loop { a[0] = a; a[1] = a; }",
        "let a = []; a.pad(900, 0); let b = a; for i in 0..900 { b[i] = a; }",
        "let m = #{}; let i = 0; loop { m[`${i}`] = m; i += 1; }",
        "let a = []; a.pad(900, 0); loop { a.sort(|x, y| random(-1, 1)); }",
        "let a = []; a.pad(900, 0); a.map(|x| { let b = []; b.pad(900, 0); b });",
        "loop { print(\"more\"); }",
        "loop { tune(cars()[0], \"chassis.mass_kg\", random(), 1); }",
    ] {
        let mut session = race_with(&plain, &format!("\nfn on_tick() {{ {greed} }}"));
        run_to(&mut session, 0.25);
        let (referee, fault) = (&session.referees()[0], session.script_faults().next());
        assert!(
            referee.is_stopped() && fault.as_ref().is_some_and(|it| it.problems[0].line == Some(2)),
            "{greed}: {fault:?}"
        );
        assert!(Program::read(greed).is_err(), "{greed}");
    }
    let nested = format!("{}1{}", "[".repeat(5000), "]".repeat(5000));
    assert!(
        [nested, "// long\n".repeat(20_000), "1 + ".repeat(9000) + "1"].iter().all(|text| Program::read(text).is_err())
    );
}

#[test]
fn memory_and_timers_have_limits() {
    let plain = plain_setup();
    for (greed, cause) in [
        ("memory.kept = || 1;", "can be kept"),
        ("memory.kept = 1.0 / 0.0;", "cannot be kept"),
        ("memory.kept = [memory.kept];", "past the limits"),
        ("let a = []; a.pad(200, 0); let car = cars()[0]; car.own = a;", "limit of 100 values"),
        ("for i in 0..99 { after(9, `${i}`); }", "64 timers"),
    ] {
        let source = format!("remember(\"kept\", 0); remember_for_each_car(\"own\", 0); fn on_tick() {{ {greed} }}");
        let mut session = race_with(&plain, &source);
        run_to(&mut session, 1.5);
        let fault = session.script_faults().next().unwrap().to_string();
        assert!(fault.contains(cause) || fault.contains("nested only"), "{greed}: {fault}");
    }
}

const VALUES: &[&str] = &[
    "0",
    "1",
    "-1",
    "3",
    "0.5",
    "99.0",
    "1e300",
    "-1e300",
    "1e-300",
    "0.0 / 0.0",
    "1.0 / 0.0",
    "9223372036854775807",
    "-9223372036854775807",
    "()",
    "true",
    "\"\"",
    "\"boost\"",
    "\"seeker\"",
    "\"hunt\"",
    "\"{a}{\"",
    "\"é\\n\\u202e\"",
    "[]",
    "#{ a: 1e30 }",
    "#{ a: cars()[0], b: [1] }",
    "cars()",
    "memory.kept",
    "random()",
    "race.time_s",
];
const FIELDS: &[&str] =
    &["chassis.mass_kg", "tyres.radius_m", "engine.peak_torque_nm", "chassis.wheelbase_m", "skirt.slide_deg"];

/// A call of one of the reference's functions, with values that are as often absurd as not.
fn random_call(usages: &[&str], random: &mut Pcg32) -> String {
    let mut value = |name: &str| match name {
        "car" | "other" if random.random_ratio(9, 10) => format!("cars()[{}]", random.random_range(0..3)),
        "field" => format!("{:?}", FIELDS.choose(random).unwrap()),
        "seconds" | "scale" | "share" | "number" if random.random() => {
            ["0.05", "0.9", "4"].choose(random).unwrap().to_string()
        }
        _ => VALUES.choose(random).unwrap().to_string(),
    };
    let usage = usages[value("").len() * 7919 % usages.len()];
    match (usage.split_once('('), usage.split_once(" = ")) {
        (Some((name, rest)), _) => {
            let names = rest.trim_end_matches(')').split(", ").filter(|name| !name.is_empty());
            format!("{name}({});", names.map(value).collect::<Vec<_>>().join(", "))
        }
        (_, Some((field, name))) => format!("let car = cars()[1]; {field} = {};", value(name)),
        _ => format!("let car = cars()[2]; memory.kept = {usage};"),
    }
}

#[test]
fn random_scripts_leave_a_race_that_is_sound_saves_and_verifies() {
    let (plain, reference) = (plain_setup(), hairpin_rules::reference());
    let section = reference.split("## Reading the race").nth(1).unwrap();
    let mut usages: Vec<_> = section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let (mut random, mut ruled) = (Pcg32::seed_from_u64(30), 0);
    for _ in 0..40 {
        let mut calls = Vec::new();
        for _ in 0..25 {
            let turn = random.random_range(0..usages.len());
            usages.rotate_left(turn);
            calls.push(format!("if random() < 0.1 {{ try {{ {} }} catch {{}} }}", random_call(&usages, &mut random)));
        }
        let source = format!("remember(\"kept\", 0);\nfn on_tick() {{\n{}\n}}", calls.join("\n"));
        let mut session = race_with(&plain, &source).recorded();
        run_to(&mut session, 3.0);
        let cars = session.race().cars();
        assert!(
            cars.iter().all(|car| car.state.motion.pose.position.is_finite() && car.standing.score.is_finite()),
            "{source}"
        );
        ruled += cars.iter().filter(|car| car.standing != Default::default() || car.kit != Default::default()).count();
        for banner in (0..3).filter_map(|car| session.scoreboard(car).banner) {
            assert!(banner.to_string().chars().count() < 400, "{source}");
        }
        let saved = session.save();
        assert_eq!(
            serde_json::from_str::<hairpin::modes::SavedModeSession>(&serde_json::to_string(&saved).unwrap())
                .map(drop)
                .ok(),
            Some(()),
            "{source}"
        );
        assert!(Replay::of(session.recorder().unwrap()).unwrap().verify().is_ok(), "{source}");
    }
    assert!(ruled > 20, "only {ruled} cars were ruled on");
}
