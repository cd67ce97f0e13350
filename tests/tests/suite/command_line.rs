use std::process::Command;

use hairpin_tests::*;
use serde_json::Value;

fn json(arguments: &str) -> Value {
    let output = pitwall(&arguments.split(' ').collect::<Vec<_>>());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn keys(value: &Value) -> String {
    value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn two_processes_give_the_same_report_in_the_documented_form() {
    let [report, again] = [0; 2].map(|_| json("simulate --track quarry --cars 8 --laps 1 --seed 5 --json"));
    assert_eq!(report, again);
    assert_eq!(keys(&report), "track track_length_m laps sim_seconds state_hash cars");
    let expected = "name vehicle mass_kg group position finished retired score team items_used lap_times_s top_speed_mps wall_hits respawns air_brake_chances air_brake_uses routes_taken";
    assert_eq!(keys(&report["cars"][7]), expected);
}

#[test]
fn a_generated_file_can_be_raced_by_its_path_and_traced() {
    let folder = tempfile::tempdir().unwrap();
    let [track, trace] = ["made.json", "trace.csv"].map(|name| folder.path().join(name).display().to_string());
    json(&format!("generate --seed 4 --difficulty 0.3 -o {track} --json"));
    let report = json(&format!(
        "simulate --track {track} --cars 1 --laps 1 --seed 0 --vehicle wasp --skill 1 --trace {trace} --json"
    ));
    assert!(
        report["track"] == "made" && report["cars"][0]["vehicle"] == "wasp" && report["cars"][0]["finished"] == true
    );
    let rows = std::fs::read_to_string(trace).unwrap();
    assert!(rows.starts_with("car,time_s,lap,") && rows.lines().count() > 1500);
    assert_eq!(json(&format!("crash-test --track {track} --launches 20 --speed 150 --seed 1 --json"))["launches"], 20);
}

#[test]
fn a_race_that_cannot_be_finished_stops_and_says_so() {
    let data = scratch_data();
    let wreck = r#"{ "engine": { "torque_curve": [[0, 0], [1, 0]], "idle_rpm": 500 }, "chassis": { "mass_kg": 6000 }, "aerodynamics": { "drag_area_m2": 5 } }"#;
    std::fs::write(data.path().join("vehicles/wreck.json"), wreck).unwrap();
    replace_in(&data.path().join("settings.json"), "\"rolling_start_mps\": 8", "\"rolling_start_mps\": 0");
    let report = json(&format!(
        "simulate --data {} --track switchback --cars 1 --laps 1 --vehicle wreck --json",
        data.path().display()
    ));
    assert_eq!(report["cars"][0]["finished"], false);
}

#[test]
fn bad_input_exits_with_a_message_and_no_panic() {
    let data = scratch_data();
    replace_in(&data.path().join("vehicles/wasp.json"), "mass_kg", "mas_kg");
    let broken = format!("check --data {}", data.path().display());
    for (arguments, message) in [
        ("simulate --track seawal", "did you mean \"seawall\"?"),
        ("simulate --vehicle nothing", "there is no \"nothing\""),
        ("simulate --skill NaN", "from 0 to 1"),
        ("simulate --cars 0", "from 1 to"),
        ("simulate --data /nowhere", "/nowhere is not a data folder"),
        ("import /nowhere.csv -o /nowhere.json", "/nowhere.csv: cannot be read"),
        (&broken, "wasp.json, line 8: chassis.mas_kg"),
    ] {
        let output = pitwall(&arguments.split(' ').collect::<Vec<_>>());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && said.contains(message) && !said.contains("panicked"),
            "{arguments}: {said}"
        );
    }
    assert_eq!(json("check --json")["ok"], true);
}

#[test]
fn a_screenshot_needs_no_window_and_no_adapter_gets_a_clear_message() {
    let folder = tempfile::tempdir().unwrap();
    let take = |backend: &str| {
        let mut command = Command::new(program("pitwall"));
        command
            .args(["screenshot", "--track", "neon", "--at", "5", "--size", "320x180", "-o"])
            .arg(folder.path().join("shot.png"));
        command.env_remove("DISPLAY").envs((!backend.is_empty()).then_some(("WGPU_BACKEND", backend))).output().unwrap()
    };
    assert!(take("").status.success() && std::fs::metadata(folder.path().join("shot.png")).unwrap().len() > 20_000);
    assert!(String::from_utf8_lossy(&take("noop").stderr).contains("no graphics adapter"));
}

#[test]
fn both_programs_know_their_version_and_pitwall_completes_its_commands() {
    let said = |name: &str, arguments: &[&str]| {
        String::from_utf8(Command::new(program(name)).args(arguments).output().unwrap().stdout).unwrap()
    };
    for name in ["hairpin", "pitwall"] {
        assert_eq!(said(name, &["--version"]), format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
    }
    assert!(
        ["bash", "zsh", "fish"].iter().all(|shell| said("pitwall", &["completions", shell]).contains("crash-test"))
    );
}

#[test]
fn the_benchmark_times_the_race_that_simulate_runs() {
    let timing = &json("benchmark --cars 3 --laps 1 --runs 2 --json")["timings"][0];
    assert_eq!(timing["state_hash"], json("simulate --cars 3 --laps 1 --json")["state_hash"]);
    assert_eq!(
        keys(timing),
        "cars sim_seconds cpu_seconds sim_seconds_per_cpu_second microseconds_per_car_tick state_hash"
    );
}

#[test]
fn a_closed_output_pipe_is_no_error() {
    for arguments in [
        "reference",
        "completions bash",
        "check",
        "simulate --cars 1 --laps 1 --json",
        "playtest --races 1 --cars 2 --laps 1",
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = Command::new(program("pitwall")).args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_stops_a_long_playtest_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(program("pitwall"));
    command.args(["playtest", "--races", "5000", "--threads", "1", "--html"]).arg(folder.path().join("report.html"));
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    signal_once_it_is_racing(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(130) && String::from_utf8_lossy(&output.stderr).contains("Nothing was written")
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
fn signal_once_it_is_racing(child: &std::process::Child, signal: &str) {
    let has_handler = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten();
        threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("comm")).ok())
            .any(|name| name.trim() == "ctrl-c")
    };
    window::wait_until("it is racing", has_handler);
    Command::new("kill").args(["-s", signal, &child.id().to_string()]).status().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_a_simulation_with_its_report_and_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    for signal in ["INT", "TERM"] {
        let path = folder.path().join(signal);
        let mut command = Command::new(program("pitwall"));
        command.args(["simulate", "--laps", "999", "--json", "--record"]).arg(&path);
        let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        signal_once_it_is_racing(&child, signal);
        let output = child.wait_with_output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_eq!(json(&format!("replay {} --verify --json", path.display()))["state_hash"], report["state_hash"]);
    }
}

#[test]
fn check_says_what_is_wrong_with_a_long_id_a_short_ring_and_a_flood_of_rows() {
    let data = scratch_data();
    let tracks = data.path().join("tracks");
    std::fs::copy(tracks.join("bowl.json"), tracks.join(format!("{}.json", "x".repeat(61)))).unwrap();
    std::fs::copy(fixture("inputs/ring-100m.json"), tracks.join("ring.json")).unwrap();
    std::fs::write(tracks.join("rows.json"), format!("{{\"points\": [{}{{}}]}}", "{},".repeat(3_000_000))).unwrap();
    let output = pitwall(&["check", "--data", data.path().to_str().unwrap()]);
    let said = String::from_utf8_lossy(&output.stderr);
    for message in ["Rename it", "is 99.8 m long from point to point, and needs 100 m", "values, which is the limit"] {
        assert!(!output.status.success() && said.contains(message), "{said}");
    }
}

#[test]
#[cfg(unix)]
fn a_rerun_command_works_for_a_track_that_starts_with_a_dash() {
    let data = scratch_data();
    // No car clears this jump, and a race with a respawn comes with its command.
    let ring = stadium(|index, point| {
        (point.jump_height_m, point.jump_gap_m) = if index == 4 { (0.3, 70.0) } else { (0.0, 0.0) }
    });
    std::fs::write(data.path().join("tracks/-ring.json"), serde_json::to_string(&ring).unwrap()).unwrap();
    let report =
        json(&format!("playtest --data {} --track=-ring --races 1 --cars 1 --laps 1 --json", data.path().display()));
    let text = report.to_string();
    let arguments = text.split("\"pitwall ").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let output =
        Command::new("sh").arg("-c").arg(format!("\"$0\" {arguments}")).arg(program("pitwall")).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("-ring"), "{arguments}");
}

#[test]
fn import_and_generate_replace_a_file_only_when_forced() {
    let (folder, ring) = (tempfile::tempdir().unwrap(), fixture("ring.csv"));
    let path = folder.path().join("mine.json");
    for command in [&["generate"][..], &["import", ring.to_str().unwrap(), "--width", "12"]] {
        std::fs::write(&path, "a week's work").unwrap();
        let run = |more: &[&str]| pitwall(&[command, &["-o", path.to_str().unwrap()], more].concat());
        let refused = run(&[]);
        let said = String::from_utf8(refused.stderr).unwrap();
        assert!(refused.status.code() == Some(1) && said.contains("mine.json") && said.contains("--force"), "{said}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "a week's work");
        assert!(run(&["--force"]).status.success() && hairpin::project::load_track(&path).is_ok());
    }
}

#[test]
fn escape_codes_in_a_name_reach_the_terminal_as_text() {
    let data = scratch_data();
    replace_in(&data.path().join("settings.json"), "\"Comet\"", r#""Co\u001b[2J\u009bmet""#);
    std::fs::write(data.path().join("vehicles/odd.json"), r#"{ "\u001b]0;x\u0007": 1 }"#).unwrap();
    for command in
        ["check", "simulate --cars 1 --laps 1", "simulate --cars 1 --laps 1 --json", "simulate --vehicle odd"]
    {
        let arguments: Vec<_> = command.split(' ').chain(["--data", data.path().to_str().unwrap()]).collect();
        let output = pitwall(&arguments);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("\\u001b") && !said.contains(['\u{1b}', '\u{9b}', '\u{7}']), "{said}");
    }
}

#[test]
fn a_large_field_closes_up_on_a_short_stage_and_one_too_large_is_refused() {
    let stage = fixture("inputs/stage-500m.json").display().to_string();
    let report = json(&format!("simulate --track {stage} --cars 70 --json"));
    for car in report["cars"].as_array().unwrap() {
        assert!(car["finished"] == true && car["lap_times_s"][0].as_f64() > Some(4.0), "{car}");
    }
    let refusal = pitwall(&["simulate", "--track", &stage, "--cars", "200"]).stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("has room on its grid for"));
}

#[test]
fn check_finds_a_class_that_nothing_unlocks() {
    let data = scratch_data();
    for series in ["club-cup", "hover-cup"] {
        std::fs::remove_file(data.path().join(format!("series/{series}.json"))).unwrap();
    }
    let errors = hairpin::project::Project::open(data.path()).check();
    let is_it = |error: &String| error.contains("zephyr.json: class: nothing unlocks");
    assert!(errors.iter().map(ToString::to_string).any(|error| is_it(&error)), "{errors:?}");
}
