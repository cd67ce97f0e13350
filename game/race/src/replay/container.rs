//! The file that replays and ghosts are kept in: a heading line, then checksummed, compressed chunks, then an end.

use std::ops::Range;
use std::path::Path;

use hairpin_tuning::{FileError, read_up_to};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub const MAX_FILE_MB: u64 = 256;
const MAX_CHUNK_MB: usize = 96;
const COMPRESSION_LEVEL: u8 = 2;
/// A chunk starts with its length and its checksum.
const PREFIX_BYTES: usize = 4 + 8;
/// A length of nothing marks the end, so that a file cut between two chunks is not taken for a whole one.
pub const END: [u8; 4] = [0; 4];

/// Why a chunk cannot be read. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ChunkError {
    #[error("is damaged: it holds nothing")]
    Missing,
    #[error("is damaged: the part at byte {at} does not unpack within the limit of {MAX_CHUNK_MB} MB")]
    TooLarge { at: usize },
    #[error("is damaged: the part at byte {at} cannot be decoded ({cause})")]
    Undecodable { at: usize, cause: postcard::Error },
}

/// What a container holds.
#[derive(Clone, Copy)]
pub struct Contents {
    pub name: &'static str,
    /// The newest version that can be read, and the one that is written.
    pub version: u32,
}

impl Contents {
    pub fn heading(self) -> String {
        format!("hairpin {} {}\n", self.name, self.version)
    }
}

pub fn pack(contents: &impl Serialize) -> Vec<u8> {
    let plain = postcard::to_allocvec(contents).expect("plain data can be encoded");
    let packed = miniz_oxide::deflate::compress_to_vec(&plain, COMPRESSION_LEVEL);
    [&(packed.len() as u32).to_le_bytes()[..], &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

/// A file whose chunks are all there, and match their checksums.
#[derive(Clone)]
pub struct Container {
    bytes: Vec<u8>,
    chunks: Vec<Range<usize>>,
    pub version: u32,
}

impl Container {
    pub fn load(path: &Path, contents: Contents) -> Result<Self, FileError> {
        let bytes = read_up_to(path, MAX_FILE_MB).map_err(|error| FileError::unreadable(path, &error))?;
        Self::parse(path, bytes, contents)
    }

    pub fn parse(path: &Path, bytes: Vec<u8>, contents: Contents) -> Result<Self, FileError> {
        let Contents { name: kind, version: newest } = contents;
        let fault = |cause: String| FileError::new(path, cause);
        let cut_short = || fault(format!("is cut short: it ends after {} bytes, before the {kind} does", bytes.len()));
        if (1..=newest).any(|version| Contents { version, ..contents }.heading().as_bytes().starts_with(&bytes)) {
            return Err(cut_short());
        }
        let line = bytes.iter().take(40).position(|byte| *byte == b'\n').map_or(&[][..], |end| &bytes[..end]);
        let version =
            str::from_utf8(line).ok().and_then(|line| line.strip_prefix(&format!("hairpin {kind} "))?.parse().ok());
        let version = match version {
            Some(known @ 1..) if known <= newest => known,
            Some(newer @ 1..) => {
                let cause =
                    format!("version {newer} is from a newer release; this one reads up to {newest}, so update it");
                return Err(FileError { is_newer: true, ..fault(cause) });
            }
            _ => return Err(fault(format!("is not a {kind}"))),
        };

        let (mut at, mut chunks) = (line.len() + 1, Vec::new());
        loop {
            let length = u32::from_le_bytes(*bytes[at..].first_chunk().ok_or_else(cut_short)?) as usize;
            if length == 0 {
                return Ok(Self { bytes, chunks, version });
            }
            let range = at + PREFIX_BYTES..(at + PREFIX_BYTES).saturating_add(length);
            let packed = bytes.get(range.clone()).ok_or_else(cut_short)?;
            if xxh3_64(packed).to_le_bytes() != bytes[at + 4..range.start] {
                return Err(fault(format!("is damaged: the part at byte {at} does not match its checksum")));
            }
            at = range.end;
            chunks.push(range);
        }
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The contents of one chunk, or why they cannot be had.
    pub fn unpack<T: DeserializeOwned>(&self, chunk: usize) -> Result<T, ChunkError> {
        let range = self.chunks.get(chunk).ok_or(ChunkError::Missing)?;
        let at = range.start - PREFIX_BYTES;
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(&self.bytes[range.clone()], MAX_CHUNK_MB << 20)
            .map_err(|_| ChunkError::TooLarge { at })?;
        postcard::from_bytes(&plain).map_err(|cause| ChunkError::Undecodable { at, cause })
    }
}
