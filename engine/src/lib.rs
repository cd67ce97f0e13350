//! The engine under Hairpin. It knows vehicles, pictures, input and tunable settings, and nothing of racing.
//!
//! Units are SI. The world is right-handed with +Y up, and a car faces +Z.
#![warn(missing_docs)]

// Lets the macros name this crate the same way inside it as outside.
extern crate self as hairpin_engine;

pub mod assets;
pub mod audio;
pub mod camera;
pub mod clock;
pub mod input;
pub mod physics;
pub mod render;
pub mod tuning;
pub mod ui;
