//! Handing work over in a zip.

mod archive;
mod manifest;
mod names;
mod pack;
mod rehearsal;
mod unpack;
mod unpacking;

use std::collections::BTreeMap;

use manifest::{Manifest, manifest_format};
pub use names::{EntryError, check_model_entry};
pub use pack::{Faulty, ModelNeed};
pub use unpack::{Effect, Pack, PackedFile};
pub use unpacking::{Clashes, Unpacking};

const MANIFEST: &str = "pack.json";
const MOST_FILES: usize = 1000;
/// Of the zip, and of all that is in it.
const MOST_MB: u64 = 256;

/// Files by their paths within a data folder, with `/` between the parts.
type Files = BTreeMap<String, Vec<u8>>;
