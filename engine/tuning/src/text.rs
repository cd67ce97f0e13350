//! From a file's bytes to its text.

use encoding_rs::UTF_8;

use super::Problem;

/// Decodes UTF-8, or UTF-16 by its byte-order mark. Anything else is refused, with the line of its first bad byte.
pub fn decode_text(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, has_bad_bytes) = UTF_8.decode(bytes);
    if !has_bad_bytes {
        return Ok(text.into_owned());
    }
    let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).map(|index| index + 1);
    Err(Problem { line, field: String::new(), cause: "is not valid text; save it as UTF-8".into() })
}

/// As [`decode_text`], for a file in which only numbers and keywords count. Each bad byte becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}
