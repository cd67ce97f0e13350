//! Scripts: text files that a [`Store`](crate::Store) reloads, undoes and saves as it does JSON.
//!
//! A script's value is an object with one field, which lists its lines.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{Field, FileError, Format, Kind, Problem};

/// The folder whose files are scripts.
pub const SCRIPT_FOLDER: &str = "rules";
const MOST_LINES: usize = 2000;
const MOST_LINE_LETTERS: usize = 1000;

/// What the names of a folder's files end with.
pub fn extension_in(folder: &str) -> &'static str {
    if folder == SCRIPT_FOLDER { ".rhai" } else { ".json" }
}

/// A script's text as its value.
pub fn script_value(text: &str) -> Value {
    json!({ "lines": text.lines().collect::<Vec<_>>() })
}

/// The inverse of [`script_value`].
pub fn script_text(value: &Value) -> String {
    value["lines"].as_array().into_iter().flatten().filter_map(Value::as_str).flat_map(|line| [line, "\n"]).collect()
}

impl Format {
    /// The format of the scripts. One that fails `check` is a broken file.
    pub fn of_scripts(name: &'static str, check: fn(&str) -> Result<(), Problem>) -> Self {
        static FIELDS: LazyLock<[Field; 1]> =
            LazyLock::new(|| [Field::new("lines", "Its text.", Kind::list(Kind::Text, 0, MOST_LINES), json!([]))]);
        Self { name, folder: SCRIPT_FOLDER, kind: Kind::Struct(&*FIELDS), migrations: &[], check_script: Some(check) }
    }
}

pub(super) fn parse(path: &Path, text: &str, check: fn(&str) -> Result<(), Problem>) -> Result<Value, FileError> {
    let refuse = |line, cause| Err(FileError::with(path, Problem { line: Some(line), field: String::new(), cause }));
    for (number, line) in (1..).zip(text.lines()) {
        if number > MOST_LINES {
            return refuse(number, format!("is past the limit of {MOST_LINES} lines"));
        } else if line.chars().count() > MOST_LINE_LETTERS {
            return refuse(number, format!("is longer than the limit of {MOST_LINE_LETTERS} characters"));
        } else if line.contains('\0') {
            return refuse(number, "has zero bytes in it; if it is text, save it as UTF-8".into());
        } else if line.contains('\r') {
            // A comment would swallow the rest of the file.
            return refuse(number, "ends its lines as old Macs did; save it with LF or CRLF".into());
        }
    }
    let value = script_value(text);
    check(&script_text(&value)).map_err(|problem| FileError::with(path, problem))?;
    Ok(value)
}

/// A script's new text, with the line endings that its old one had.
pub(super) fn patch(old: &str, value: &Value) -> String {
    script_text(value).replace('\n', if old.contains("\r\n") { "\r\n" } else { "\n" })
}
