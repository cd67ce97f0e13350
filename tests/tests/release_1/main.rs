//! A program written against the first release. It is never edited: if it stops compiling or passing, the change
//! that broke it is wrong.
//!
//! It names every public item of both libraries with its types, and checks the flags and the JSON keys of both
//! programs. It shares no code with the other tests, and reads only released fixtures.
#![allow(dead_code, deprecated, reason = "that these items compile is the test")]
#![allow(clippy::all, reason = "later lints cannot be answered in a program that is never edited")]

mod engine_assets;
mod engine_audio;
mod engine_camera;
mod engine_clock;
mod engine_input;
mod engine_physics;
mod engine_render;
mod engine_tuning;
mod engine_ui;
mod game_modes;
mod game_project;
mod game_replay;
mod game_sim;
mod game_trackgen;
mod macros;
mod programs;
