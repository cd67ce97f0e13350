//! From a file's bytes to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Decodes whatever an editor or a spreadsheet wrote, without the byte-order mark.
pub fn decode_text(bytes: &[u8]) -> String {
    decode_with_warning(bytes).0
}

/// As [`decode_text`], with a warning for the user if the bytes were not clean Unicode.
pub fn decode_with_warning(bytes: &[u8]) -> (String, Option<String>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte-order mark overrides the guess.
    let (text, encoding, has_bad_bytes) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let name = encoding.name();
    let warning = if ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
        Some(format!("is not Unicode, and was read as {name}. If its accents look wrong, save it as UTF-8"))
    } else {
        has_bad_bytes.then(|| format!("has bytes that are not {name}, and each was read as U+FFFD"))
    };
    // Some tools write a second mark, and DOS tools end a file with Ctrl+Z.
    (text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).to_owned(), warning)
}
