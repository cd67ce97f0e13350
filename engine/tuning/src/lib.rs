//! Declare a setting once, then load, check, save, watch and undo it.
//!
//! [`tunable!`](crate::tunable) gives a struct a [`Kind`] that describes its fields. Everything else works on that
//! description and a JSON value, and so works for any tunable struct.
#![warn(missing_docs)]

mod check;
mod curve;
mod declare;
mod disk;
mod history;
mod migrate;
mod names;
mod paths;
mod publish;
mod read;
mod schema;
mod script;
mod store;
mod table;
mod text;
mod watch;
mod write;

pub use curve::{Colour, Curve};
pub use disk::{read_limited, read_up_to, retry_while_held, write_atomically};
pub use migrate::{Migration, fill_missing, find_field, take_field};
pub use names::{NameError, UnknownWord, check_id, closest, same_file_name, same_name};
pub use paths::{UnsafePath, find_within, inner_path};
pub use publish::reference_table;
pub use read::{FileError, Format, Problem, line_of, parse_json};
pub use schema::{Axis, Field, Kind, Tunable, Variant, label_of, number};
pub use script::{SCRIPT_FOLDER, extension_in, script_text, script_value};
pub use store::{FileId, Resolution, Store};
pub use table::{BuiltIn, Name, Table};
pub use text::{decode_lossy, decode_text};
pub use watch::Watcher;

#[doc(hidden)]
pub use schema::to_value as macro_to_value;
#[doc(hidden)]
pub use serde as macro_serde;
