//! Handing work over in a zip.

mod archive;
mod names;
mod pack;
mod rehearsal;
mod unpack;
mod unpacking;

use std::collections::BTreeMap;

use hairpin_engine::tunable;
use hairpin_engine::tuning::Format;
pub use names::{EntryError, check_model_entry};
pub use pack::{Faulty, ModelNeed};
pub use unpack::{Effect, Pack, PackedFile};
pub use unpacking::{Clashes, Unpacking};

use hairpin_race::sim::ai::SkillCurves;

const MANIFEST: &str = "pack.json";
const MOST_FILES: usize = 1000;
/// Of the zip, and of all that is in it.
const MOST_MB: u64 = 256;

/// Files by their paths within a data folder, with `/` between the parts.
type Files = BTreeMap<String, Vec<u8>>;

tunable! {
    /// What a pack's files were made with.
    struct Manifest {
        /// The skill curves that its tracks were raced with, where they have none of their own.
        skill: SkillCurves,
    }
}

fn manifest_format() -> Format {
    Format::single::<Manifest>("pack")
}
