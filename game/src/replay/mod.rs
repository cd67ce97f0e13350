//! Replays and ghosts. A replay holds a race twice: as its data and controls, to run again, and as poses, to watch.

mod container;
mod entries;
mod ghost;
mod library;
mod playback;
pub(crate) mod poses;
mod posing;
mod reader;
mod recorder;
mod setups;

pub(crate) use entries::StoredSetup;
pub use ghost::Ghost;
pub(crate) use library::EXTENSION;
pub use library::{Library, SavedReplay};
pub use playback::Playback;
pub use reader::Replay;
pub use recorder::Recorder;
pub(crate) use setups::{SetupReader, SetupWriter};
