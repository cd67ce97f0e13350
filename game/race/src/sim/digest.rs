//! Telling values apart by a hash.

use serde::Serialize;

/// A hash of every bit of a value.
pub fn digest_of(value: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(value).expect("plain data can be encoded"))
}
