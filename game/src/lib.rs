//! Hairpin: a fast arcade racer with a designer's workbench inside it.

pub mod app;
pub mod cli;
pub mod job;
pub mod lab;
pub mod modes;
pub mod project;
pub mod replay;
pub mod sim;
pub mod stored;
pub mod trackgen;
pub mod view;
mod workbench;
