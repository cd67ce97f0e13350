//! The rules in `docs/architecture.md`, checked against what the code imports.

use std::path::Path;

use hairpin_tests::checkout;

use crate::imports::Imports;

/// From the bottom. A module may use only those before it, so there can be no circle. Cargo keeps the crates in order.
const SIM_LAYERS: &[&str] = &[
    "noise",
    "ring",
    "digest",
    "controls",
    "surfaces",
    "walls",
    "props",
    "skill",
    "track",
    "vehicle",
    "settings",
    "items",
    "extras",
    "formats",
    "setup",
    "race",
    "wayfinder",
    "ai",
    "person",
    "help",
    "report",
    "saved",
    "session",
    "measure",
    "crash_test",
    "telemetry",
];
const CONTENT_LAYERS: &[&str] = &[
    "phrase", "say", "names", "job", "terminal", "log_file", "cli", "stored", "library", "project", "words",
    "trackgen", "limit", "modes", "check", "packs", "install", "new_game", "export",
];
/// The first six are the crates and the macros that it re-exports.
const ENGINE_LAYERS: &[&str] = &[
    "tunable", "choice", "tuning", "clock", "physics", "camera", "typeface", "render", "assets", "input", "audio", "ui",
];

fn files(folder: &str) -> Vec<Imports> {
    let files = Imports::of_crate(&checkout().join(folder));
    assert!(files.len() > 10);
    files
}

fn within<'a>(files: &'a [Imports], module: &str) -> Vec<&'a Imports> {
    let found: Vec<_> = files.iter().filter(|file| file.file.starts_with(module)).collect();
    assert!(!found.is_empty(), "there is no {module}");
    found
}

/// Each use of a child of the module `parent` that is higher than its user, or is in no layer.
fn faults(parent: &[&str], layers: &[&str], files: &[Imports]) -> Vec<String> {
    let inside = |path: &[String]| {
        (path.len() > parent.len() && path[..parent.len()] == *parent).then(|| path[parent.len()].clone())
    };
    // What the parent re-exports counts as part of the module that it comes from.
    let exports = files.iter().filter(|file| file.module == parent).flat_map(|file| &file.paths);
    let layer = |name: &str| {
        let source = exports.clone().find(|path| path.len() == 2 && path[1] == name).map(|path| path[0].as_str());
        layers.iter().position(|layer| *layer == name).or(layers.iter().position(|layer| Some(*layer) == source))
    };
    let mut faults = Vec::new();
    for file in files {
        let Some(module) = inside(&file.module) else { continue };
        let Some(own) = layer(&module) else {
            faults.push(format!("{module} is in no layer"));
            continue;
        };
        for path in file.paths.iter().filter(|path| path[0] == "crate") {
            if inside(&path[1..]).is_some_and(|used| layer(&used).is_none_or(|used| used > own)) {
                faults.push(format!("{} uses {}", file.file.display(), path.join("::")));
            }
        }
    }
    faults
}

#[test]
fn each_module_uses_only_the_layers_below_it() {
    let race = files("game/race/src");
    assert_eq!(faults(&[], &["sim", "replay"], &race), [""; 0]);
    assert_eq!(faults(&["sim"], SIM_LAYERS, &race), [""; 0]);
    assert_eq!(faults(&[], CONTENT_LAYERS, &files("game/content/src")), [""; 0]);
    assert_eq!(faults(&[], ENGINE_LAYERS, &files("engine/src")), [""; 0]);
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let root = || Imports::parse(Path::new("lib.rs"), "pub use modes::Profile;");
    let faults_of =
        |source| faults(&[], CONTENT_LAYERS, &[root(), Imports::parse(Path::new("project/lineup.rs"), source)]);
    for source in [
        "use crate::modes::Series;",
        "use crate::Profile;",
        "use crate::{job::Job, modes::{self}};",
        "use super::super::modes as other;",
        "use crate::*;",
        "fn f() { crate::modes::Profile::open(path); }",
        "fn f(_: Vec<crate::modes::Profile>) {}",
        "tunable! { struct S { rules: crate::modes::Series, } }",
        "mod inner { use super::super::super::trackgen::import; }",
    ] {
        assert_eq!(faults_of(source).len(), 1, "{source}");
    }
    for source in ["use super::modes::Series;", "// crate::app\nconst A: &str = \"crate::app\";", "use crate::job::*;"]
    {
        assert_eq!(faults_of(source), [""; 0]);
    }
    assert_eq!(faults(&[], CONTENT_LAYERS, &[Imports::parse(Path::new("new/mod.rs"), "")]), ["new is in no layer"]);
}

#[test]
fn a_race_builds_with_no_window_gpu_pad_or_sound() {
    let needs = |package: &str| {
        let arguments = ["tree", "--offline", "--edges", "normal", "--prefix", "none", "--package", package];
        let output =
            std::process::Command::new(env!("CARGO")).args(arguments).current_dir(checkout()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let tree = String::from_utf8(output.stdout).unwrap();
        ["wgpu", "winit", "imgui", "gilrs", "kira"].map(|name| tree.lines().any(|line| line.starts_with(name)))
    };
    assert_eq!([needs("hairpin-race"), needs("hairpin")], [[false; 5], [true; 5]]);
}

#[test]
fn the_simulation_has_no_clock_files_or_chance_of_its_own() {
    let banned = ["std::time", "std::env", "std::fs", "std::net", "std::thread", "rand::rng", "rand::random"];
    let (race, physics) = (files("game/race/src"), files("engine/physics/src"));
    // The clock only counts the time that it is given.
    let physics = physics.iter().filter(|file| file.module != ["clock"]);
    for file in within(&race, "sim").into_iter().chain(physics) {
        for path in &file.paths {
            let is_banned = (1..=path.len()).any(|length| banned.contains(&path[..length].join("::").as_str()));
            assert!(!is_banned, "{} uses {}", file.file.display(), path.join("::"));
        }
    }
}

#[test]
fn the_model_player_shares_nothing_with_the_ai() {
    for file in within(&files("game/race/src"), "sim/person") {
        assert!(file.paths.iter().all(|path| !path.contains(&"ai".into())), "{}", file.file.display());
    }
}

#[test]
fn the_ai_and_the_view_cannot_change_the_race() {
    let (race, view) = (files("game/race/src"), files("game/view/src"));
    for file in within(&race, "sim/ai").into_iter().chain(&view) {
        for name in ["Race", "RaceState", "Car", "World", "Session", "world_mut", "state_mut"].map(String::from) {
            let is_used = file.borrowed_mutably.contains(&name) || file.methods_called.contains(&name);
            assert!(!is_used, "{} changes the race through {name}", file.file.display());
        }
    }
}

#[test]
fn each_line_of_the_list_of_slow_tests_names_a_test() {
    let listing = std::process::Command::new(std::env::current_exe().unwrap()).arg("--list").output().unwrap();
    let tests = String::from_utf8(listing.stdout).unwrap();
    let slow = std::fs::read_to_string(checkout().join("tests/slow.txt")).unwrap();
    let stale: Vec<_> = slow.lines().filter(|line| !line.starts_with('#') && !tests.contains(line)).collect();
    // Only Linux has the window tests.
    assert!(stale.is_empty() || !cfg!(target_os = "linux"), "{stale:?}");
}
