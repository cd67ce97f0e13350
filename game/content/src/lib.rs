//! What a game is made of: its data folder, the importers, the modes, and the player's own files.

pub mod check;
pub mod cli;
pub mod export;
pub mod install;
pub mod job;
pub mod library;
pub mod limit;
pub mod log_file;
pub mod modes;
pub mod names;
pub mod new_game;
pub mod packs;
pub mod project;
pub mod stored;
pub mod terminal;
pub mod trackgen;
pub mod words;
