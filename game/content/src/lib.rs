//! What a game is made of: its data folder, the importers, the modes, and the player's own files.

pub mod cli;
pub mod job;
pub mod library;
pub mod modes;
pub mod project;
pub mod stored;
pub mod trackgen;
