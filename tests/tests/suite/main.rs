//! One test program, so that PhysX and wgpu are linked once.

mod ai;
mod architecture;
mod bridge;
mod camera;
mod career;
mod cheats;
mod command_line;
mod defaults;
#[cfg(target_os = "linux")]
mod devices;
mod difficulty;
mod drawings;
mod endings;
mod endless;
mod files;
mod fixtures;
mod flags_and_keys;
mod forks;
mod formats;
#[cfg(target_os = "linux")]
mod front_end;
#[cfg(target_os = "linux")]
mod game_windows;
mod handling;
mod hovercraft;
mod import;
mod imports;
mod items;
mod lab;
#[cfg(target_os = "linux")]
mod lab_windows;
#[cfg(target_os = "linux")]
mod lan;
#[cfg(target_os = "linux")]
mod lan_windows;
mod limit;
mod live_tuning;
mod loading;
mod loggers;
mod maps;
mod meshes;
mod models;
mod modes;
mod moves;
mod music;
mod own_game;
mod pack;
mod party;
mod party_windows;
mod person;
mod picture;
mod places;
mod race;
mod readers;
mod released;
mod replay;
mod restore;
#[cfg(unix)]
mod review;
mod rewind;
mod rulings;
mod sandbox;
mod saving;
mod school;
mod scripts;
mod second_game;
mod sets;
mod shaders;
mod show;
mod soak;
#[cfg(target_os = "linux")]
mod sofa_windows;
mod sound;
mod store;
mod stunts;
mod themes;
mod tracks;
mod upgrade;
mod what_if;
#[cfg(target_os = "linux")]
mod window;

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
mod words;
