//! Hairpin: a fast arcade racer with a designer's workbench inside it.
//!
//! Open a [`project::Project`], arrange a [`sim::Setup`] from it, and step a [`sim::Session`]. A [`modes::ModeSession`]
//! does the same under the rules of a mode, and can record a [`replay`].

#[doc(hidden)]
pub mod app;

pub use hairpin_content::{modes, project, trackgen};
pub use hairpin_race::{replay, sim};
