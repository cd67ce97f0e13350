//! The flags and the JSON output of `hairpin` and `pitwall`.

use std::fs;
use std::path::Path;
use std::process::Command;

use hairpin_tests::{copy_folder, fixture, program};
use serde_json::Value;
use tempfile::TempDir;

const FLAGS: &[(&str, &str)] = &[
    (
        "hairpin",
        "--race --data --track --vehicle --laps --ai --players --seed --autopilot --quality --size --no-vsync --quit-after --report --record --replay -h --help -V --version",
    ),
    (
        "pitwall simulate",
        "--data --track --cars --laps --seed --vehicle --skill --stand-in --air-brake --trace --record --json -h --help",
    ),
    (
        "pitwall playtest",
        "--data --races --track --cars --laps --seed --skill --threads --json --html --compare -h --help --min-sandwiched --min-close --max-wall-hits --max-respawns --max-vehicle-gap --fail-on-flag --fail-on-difference",
    ),
    (
        "pitwall balance skill",
        "--data --places --close --races --track --cars --laps --seed --skill --threads --json --apply -h --help",
    ),
    (
        "pitwall balance vehicles",
        "--data --param --vehicle --margin --track --cars --laps --seed --skill --threads --json --apply -h --help",
    ),
    ("pitwall check", "--data --track --json -h --help"),
    ("pitwall import", "--data --scale --width -o --output --json -h --help"),
    ("pitwall generate", "--data --seed --difficulty -o --output --json -h --help"),
    ("pitwall crash-test", "--data --track --launches --speed --seed --vehicle --json -h --help"),
    (
        "pitwall screenshot",
        "--data --track --at --quality --size --camera --vehicle --seed --no-hud -o --output -h --help",
    ),
    ("pitwall replay", "--data --verify --json -h --help"),
    ("pitwall benchmark", "--data --track --cars --laps --seed --runs --json -h --help"),
    ("pitwall completions", "--data -h --help"),
    ("pitwall reference", "--data -h --help"),
    ("pitwall schemas", "--data -h --help"),
];

/// Runs a command line in a folder, and returns its standard output.
fn run(folder: &Path, line: &str) -> String {
    let mut words = line.split(' ');
    let program = program(words.next().unwrap());
    let output = Command::new(program).args(words).current_dir(folder).env("HAIRPIN_HOME", folder).output().unwrap();
    assert!(!output.stdout.is_empty(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_flag_is_still_there() {
    let folder = TempDir::new().unwrap();
    for (command, flags) in FLAGS {
        let help = run(folder.path(), &format!("{command} --help"));
        let rows = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let offered: Vec<_> = rows.flat_map(|row| row.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_json_key_is_still_there_with_its_type() {
    let folder = TempDir::new().unwrap();
    copy_folder(&fixture("1/data"), &folder.path().join("data"));
    fs::copy(fixture("ring.csv"), folder.path().join("ring.csv")).unwrap();
    fs::create_dir(folder.path().join("broken")).unwrap();
    fs::write(folder.path().join("broken/settings.json"), r#"{ "no such key": 1 }"#).unwrap();

    let mut output = Value::Null;
    for line in include_str!("json_keys.txt").lines().filter(|line| !line.is_empty()) {
        if let Some(command) = line.strip_prefix("$ ") {
            output = serde_json::from_str(&run(folder.path(), &format!("pitwall {command} --json"))).unwrap();
            continue;
        }
        let (pointer, kind) = line.rsplit_once(' ').unwrap();
        // Whether a search proposes anything depends on how the AI drives.
        if pointer.starts_with("/changes/0") && output["changes"] == Value::Array(Vec::new()) {
            continue;
        }
        let value = output.pointer(pointer).unwrap_or_else(|| panic!("{pointer} is missing from {output}"));
        let fits = match kind {
            "number" => value.is_number(),
            "text" => value.is_string(),
            "flag" => value.is_boolean(),
            "list" => value.is_array(),
            _ => true,
        };
        assert!(fits, "{pointer} was a {kind}, and is now {value}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_windows_report_still_has_its_keys() {
    let folder = TempDir::new().unwrap();
    let game = program("hairpin");
    copy_folder(&fixture("1/data"), &folder.path().join("data"));
    let mut command = Command::new("xvfb-run");
    command.arg("--auto-servernum").arg(game).args("--race --data data --quit-after 1 --report report.json".split(' '));
    command.current_dir(folder.path()).env("HAIRPIN_HOME", folder.path()).env_remove("WAYLAND_DISPLAY");
    assert!(command.status().unwrap().success());
    let report: Value = serde_json::from_slice(&fs::read(folder.path().join("report.json")).unwrap()).unwrap();
    for key in "track track_length_m laps sim_seconds state_hash cars frames median_frame_ms first_frame_ms".split(' ')
    {
        assert!(report.get(key).is_some(), "{key} is missing from {report}");
    }
}
