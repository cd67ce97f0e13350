//! Comparing, suggesting and vetting names.

use unicode_normalization::UnicodeNormalization;

const MAX_ID_LENGTH: usize = 60;

pub(super) fn fold(name: &str) -> String {
    name.trim()
        .nfc()
        .flat_map(char::to_lowercase)
        .map(|c| if c == '-' || c.is_whitespace() { '_' } else { c })
        .collect()
}

/// Whether a person would call two names the same: case, the encoding of accents, and `-`, `_` or a space aside.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

/// Whether Windows or macOS would take two names for one file's: case and the encoding of accents aside.
pub fn same_file_name(a: &str, b: &str) -> bool {
    a.nfc().flat_map(char::to_lowercase).eq(b.nfc().flat_map(char::to_lowercase))
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = fold(name).chars().take(MAX_ID_LENGTH).collect();
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&name, &fold(candidate)), candidate));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
pub(super) fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let number = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).and_then(|rest| rest.parse::<char>().ok());
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str()) || number.is_some_and(char::is_numeric)
}

/// A word that is none of a choice's. It holds those that are.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("use one of: {}", .0.join(", "))]
pub struct UnknownWord(pub &'static [&'static str]);

/// Why a file cannot have a name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum NameError {
    #[error("A name cannot be empty.")]
    Empty,
    #[error("A name can have at most {MAX_ID_LENGTH} characters.")]
    TooLong,
    #[error("A name can have at most {0} plain letters, and fewer of others.")]
    TooManyBytes(usize),
    #[error("A name cannot contain {0:?}.")]
    Contains(char),
    #[error("A name cannot start or end with a dot or a space.")]
    BadEnd,
    #[error("Windows reserves the name {0}.")]
    Reserved(String),
    #[error("There is already a {0}.")]
    Taken(String),
}

/// Says why `id` cannot be a file's stem, on any of the systems that the data may be copied to.
pub fn check_id(id: &str) -> Result<(), NameError> {
    if id.trim().is_empty() {
        Err(NameError::Empty)
    } else if id.chars().count() > MAX_ID_LENGTH {
        Err(NameError::TooLong)
    } else if let Some(bad) = id.chars().find(|c| c.is_control() || "/\\:*?\"<>|".contains(*c)) {
        Err(NameError::Contains(bad))
    } else if id.starts_with(['.', ' ']) || id.ends_with(['.', ' ']) {
        Err(NameError::BadEnd)
    } else if is_device(id) {
        Err(NameError::Reserved(id.split('.').next().unwrap_or_default().to_ascii_uppercase()))
    } else {
        Ok(())
    }
}
