//! The rules in `docs/architecture.md`, checked against what the code imports.

use std::path::Path;

use hairpin_tests::checkout;

use crate::imports::Imports;

/// From the bottom. A module may use only those before it, so there can be no circle.
const GAME_LAYERS: &[&str] = &[
    "job",
    "sim",
    "project",
    "trackgen",
    "stored",
    "replay",
    "modes",
    "lab",
    "net",
    "view",
    "workbench",
    "cli",
    "app",
];
const ENGINE_LAYERS: &[&str] = &["tuning", "clock", "physics", "camera", "render", "assets", "input", "audio", "ui"];

/// The engine's macros are exported at its root, and belong to `tuning`.
const MACROS: &[&str] = &["tunable", "choice"];

fn files(folder: &str) -> Vec<Imports> {
    let files = Imports::of_crate(&checkout().join(folder));
    assert!(files.len() > 20);
    files
}

fn within<'a>(files: &'a [Imports], module: &str) -> Vec<&'a Imports> {
    let found: Vec<_> = files.iter().filter(|file| file.file.starts_with(module)).collect();
    assert!(!found.is_empty(), "there is no {module}");
    found
}

/// Each use of a module that is higher than its user, or is in no layer.
fn faults(layers: &[&str], files: &[Imports]) -> Vec<String> {
    let layer = |name: &str| layers.iter().position(|layer| *layer == name);
    let mut faults = Vec::new();
    for file in files {
        let Some(module) = file.module.first() else { continue };
        let Some(own) = layer(module) else {
            faults.push(format!("{module} is in no layer"));
            continue;
        };
        for path in file.paths.iter().filter(|path| path.len() > 1 && path[0] == "crate") {
            let used = if MACROS.contains(&path[1].as_str()) { "tuning" } else { &path[1] };
            if layer(used).is_none_or(|used| used > own) {
                faults.push(format!("{} uses {}", file.file.display(), path.join("::")));
            }
        }
    }
    faults
}

#[test]
fn each_module_uses_only_the_layers_below_it() {
    assert_eq!(faults(GAME_LAYERS, &files("game/src")), [""; 0]);
    assert_eq!(faults(ENGINE_LAYERS, &files("engine/src")), [""; 0]);
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let faults_of = |source| faults(GAME_LAYERS, &[Imports::parse(Path::new("project/lineup.rs"), source)]);
    for source in [
        "use crate::modes::Series;",
        "use crate::{sim::Setup, modes::{self}};",
        "use super::super::modes as other;",
        "use crate::*;",
        "fn f() { crate::modes::Profile::open(path); }",
        "fn f(_: Vec<crate::modes::Profile>) {}",
        "tunable! { struct S { rules: crate::modes::Series, } }",
        "mod inner { use super::super::super::app::Args; }",
    ] {
        assert_eq!(faults_of(source).len(), 1, "{source}");
    }
    for source in ["use super::modes::Series;", "// crate::app\nconst A: &str = \"crate::app\";", "use crate::sim::*;"]
    {
        assert_eq!(faults_of(source), [""; 0]);
    }
    assert_eq!(faults(GAME_LAYERS, &[Imports::parse(Path::new("new/mod.rs"), "")]), ["new is in no layer"]);
}

#[test]
fn the_simulation_is_headless() {
    let devices = ["wgpu", "winit", "imgui", "gilrs", "kira"].map(String::from);
    let engine = ["render", "ui", "audio", "input"].map(|module| format!("hairpin_engine::{module}"));
    let chance =
        ["std::time", "std::env", "std::fs", "std::net", "std::thread", "rand::rng", "rand::random", "crate::job"];
    let banned = [&devices[..], &engine, &chance.map(String::from)].concat();
    let (game, engine) = (files("game/src"), files("engine/src"));
    for file in [within(&game, "sim"), within(&engine, "physics")].concat() {
        for path in &file.paths {
            let is_banned = (1..=path.len()).any(|length| banned.contains(&path[..length].join("::")));
            assert!(!is_banned, "{} uses {}", file.file.display(), path.join("::"));
        }
    }
}

#[test]
fn the_model_player_shares_nothing_with_the_ai() {
    for file in within(&files("game/src"), "sim/person") {
        assert!(file.paths.iter().all(|path| !path.contains(&"ai".into())), "{}", file.file.display());
    }
}

#[test]
fn the_ai_and_the_view_cannot_change_the_race() {
    let game = files("game/src");
    for file in [within(&game, "sim/ai"), within(&game, "view")].concat() {
        for name in ["Race", "RaceState", "Car", "World", "Session", "world_mut", "state_mut"].map(String::from) {
            let is_used = file.borrowed_mutably.contains(&name) || file.methods_called.contains(&name);
            assert!(!is_used, "{} changes the race through {name}", file.file.display());
        }
    }
}
