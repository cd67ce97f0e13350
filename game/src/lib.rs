//! Hairpin: a fast arcade racer with a designer's workbench inside it.

pub mod cli;
pub mod project;
pub mod sim;
pub mod trackgen;
