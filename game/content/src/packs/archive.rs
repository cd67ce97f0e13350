//! A pack's zip, as we write it and as people make one by hand.

use std::io::{Cursor, Read, Write};

use unicode_normalization::UnicodeNormalization;
use zip::result::ZipError;

use super::{Files, MANIFEST, MOST_FILES, MOST_MB};
use crate::project::{AssetFolder, DATA_FOLDERS};

/// With folders, and all that Finder adds.
const MOST_ENTRIES: usize = 10 * MOST_FILES;

/// Why a zip cannot be read as a pack. Each message follows its name.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("is not a whole zip file ({0})")]
    NotWhole(ZipError),
    #[error("cannot be read ({0})")]
    Unreadable(#[from] ZipError),
    #[error("is damaged in {0:?} ({1})")]
    Damaged(String, std::io::Error),
    #[error("holds {0:?}, which leads outside the data folder")]
    LeadsOutside(String),
    #[error("holds more than the limit of {MOST_FILES} files")]
    TooManyFiles,
    #[error("unpacks to more than the limit of {MOST_MB} MB")]
    TooLarge,
}

/// Each file's name and bytes. A name may come twice.
pub fn read(bytes: Vec<u8>) -> Result<Vec<(String, Vec<u8>)>, ArchiveError> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(ArchiveError::NotWhole)?;
    if zip.len() > MOST_ENTRIES {
        return Err(ArchiveError::TooManyFiles);
    }
    let (mut entries, mut room) = (Vec::new(), MOST_MB << 20);
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        // macOS writes an accent apart from its letter.
        let name: String = file.name()?.replace('\\', "/").nfc().collect();
        let parts: Vec<_> = name.split('/').filter(|part| *part != ".").collect();
        if name.starts_with('/') || name.contains(':') || parts.contains(&"..") || file.is_symlink() {
            return Err(ArchiveError::LeadsOutside(name));
        }
        let is_finders = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
        if name.ends_with('/') || parts.is_empty() || is_finders {
            continue;
        }
        if entries.len() == MOST_FILES {
            return Err(ArchiveError::TooManyFiles);
        }
        let (name, mut bytes) = (parts.join("/"), Vec::new());
        if let Err(error) = file.take(room + 1).read_to_end(&mut bytes) {
            return Err(ArchiveError::Damaged(name, error));
        }
        room = room.checked_sub(bytes.len() as u64).ok_or(ArchiveError::TooLarge)?;
        entries.push((name, bytes));
    }
    strip_wrapper(&mut entries);
    Ok(entries)
}

/// Zipping a folder by hand puts everything inside it, and perhaps a note beside it.
fn strip_wrapper(entries: &mut [(String, Vec<u8>)]) {
    let wrapper_of = |name: &str| {
        let parts: Vec<_> = name.split('/').collect();
        let is_ours =
            |part: &&str| DATA_FOLDERS.contains(part) || AssetFolder::called(part).is_some() || *part == MANIFEST;
        Some(parts[..parts.iter().position(is_ours)?].iter().map(|part| format!("{part}/")).collect::<String>())
    };
    let Some(wrapper) = entries.iter().filter_map(|(name, _)| wrapper_of(name)).min_by_key(String::len) else { return };
    for (name, _) in entries {
        if let Some(inner) = name.strip_prefix(&wrapper) {
            *name = inner.into();
        }
    }
}

pub fn write(files: &Files) -> Result<Vec<u8>, ZipError> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
