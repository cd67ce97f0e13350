//! Hairpin: a fast arcade racer with a designer's workbench inside it.
//!
//! Open a [`project::Project`], arrange a [`sim::Setup`] from it, and step a [`sim::Session`]. A [`modes::ModeSession`]
//! does the same under the rules of a mode, and can record a [`replay`].

pub mod modes;
pub mod project;
pub mod replay;
pub mod sim;
pub mod trackgen;

// The insides of `hairpin` and `pitwall`. They are separate crates, so they cannot reach a private module.
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod view;

mod stored;
mod workbench;
