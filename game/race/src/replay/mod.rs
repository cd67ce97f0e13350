//! Replays and ghosts. A replay holds a race twice: as its data and controls, to run again, and as poses, to watch.

mod container;
mod entries;
mod ghost;
mod playback;
pub mod poses;
mod posing;
mod reader;
mod recorder;
mod setups;
mod stored;
mod stored_rules;

pub use entries::StoredSetup;
pub use ghost::Ghost;
pub use playback::Playback;
pub use reader::Replay;
pub use recorder::{Extent, Recorder};
pub use setups::{SetupReader, SetupWriter};
