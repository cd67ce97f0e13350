//! The engine under Hairpin. It knows vehicles, pictures, input and tunable settings, and nothing of racing.
//!
//! Units are SI. The world is right-handed with +Y up, and a car faces +Z.
#![warn(missing_docs)]

// Lets the macros name this crate the same way inside it as outside.
extern crate self as hairpin_engine;

pub mod assets;
pub mod audio;
pub mod input;
pub mod render;
pub mod typeface;
pub mod ui;

pub use hairpin_physics::{self as physics, camera, clock};
pub use hairpin_tuning as tuning;

/// Declares a struct whose fields each have a help text, a default and a range. See [`tuning::tunable!`].
#[macro_export]
macro_rules! tunable {
    ($($declaration:tt)*) => {
        $crate::tuning::declare_tunable! { "::hairpin_engine::tuning::macro_serde", $($declaration)* }
    };
}

/// Declares an enum that is stored as one of a few words. See [`tuning::choice!`].
#[macro_export]
macro_rules! choice {
    ($($declaration:tt)*) => {
        $crate::tuning::declare_choice! { "::hairpin_engine::tuning::macro_serde", $($declaration)* }
    };
}
