//! From a file's text to a checked value, or to problems that say where and why.

use std::fmt;
use std::path::{Path, PathBuf};

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};
use serde_json::{Map, Value};

use super::check::{self, Fault, Step};
use super::{Field, Kind, Migration, Tunable, decode_text, read_limited, same_name};

const MAX_PROBLEMS: usize = 20;

/// One kind of data file.
#[derive(Clone, Debug)]
pub struct Format {
    /// Names its JSON Schema, `schemas/NAME.schema.json`, and the file itself if it has no folder.
    pub name: &'static str,
    /// The folder that holds any number of these, or `""` for a single file at the top of the data folder.
    pub folder: &'static str,
    /// Its fields.
    pub kind: Kind,
    /// One for each version after the first, oldest first.
    pub migrations: &'static [Migration],
    /// For [scripts](Self::of_scripts), what finds the fault in one.
    pub check_script: Option<ScriptCheck>,
}

type ScriptCheck = fn(&str) -> Result<(), Problem>;

/// One thing wrong with a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problem {
    /// Counted from 1, where known.
    pub line: Option<usize>,
    /// Such as `chassis.mass_kg`; empty if the problem is the whole file's.
    pub field: String,
    /// What is wrong, and what to do.
    pub cause: String,
}

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// At least one.
    pub problems: Vec<Problem>,
    /// The file is from a later release, and must not be overwritten.
    pub is_newer: bool,
}

impl FileError {
    /// A problem with the file as a whole.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self::with(path, Problem { cause: cause.to_string(), ..Problem::default() })
    }

    /// A file that could not be opened or read.
    pub fn unreadable(path: &Path, error: &std::io::Error) -> Self {
        Self::new(path, format!("cannot be read: {error}"))
    }

    /// One problem.
    pub fn with(path: &Path, problem: Problem) -> Self {
        Self { path: path.into(), problems: vec![problem], is_newer: false }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, Problem { line, field, cause }) in self.problems.iter().enumerate() {
            let start = if index == 0 { "" } else { "\n" };
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            let field = if field.is_empty() { String::new() } else { format!("{field}: ") };
            write!(f, "{start}{}{line}: {field}{cause}", self.path.display())?;
        }
        Ok(())
    }
}

pub(super) fn parse_options() -> ParseOptions {
    // With commas optional, a decimal comma or a stray space would silently split one number into two.
    ParseOptions { allow_missing_commas: false, ..ParseOptions::default() }
}

/// The most values that any text may hold. The syntax tree takes over 100 bytes for each.
const MAX_VALUES: usize = 2_000_000;

/// The most values that a file of this kind can hold.
fn most_values(kind: &Kind) -> usize {
    let of_fields =
        |fields: &[Field]| fields.iter().map(|field| most_values(&field.kind)).fold(0, usize::saturating_add);
    let inside = match kind {
        Kind::Curve { max_points, .. } => 3 * max_points,
        Kind::List { item, max, .. } => max.saturating_mul(most_values(item)),
        Kind::Union(variants) => variants.iter().map(|variant| of_fields(&variant.fields)).max().unwrap_or(0),
        Kind::Table { added, .. } => Kind::MOST_MEMBERS.saturating_mul(most_values(&added.kind)),
        _ => of_fields(kind.fields()),
    };
    inside.saturating_add(1)
}

/// Refuses a text with too many values, before any memory is spent on them.
fn count_values(text: &str, limit: usize) -> Result<(), Problem> {
    const PARSERS_DEPTH: i32 = 512;
    // Every value takes a character and a comma.
    if text.len() / 2 < limit {
        return Ok(());
    }
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut count, mut depth) = (0, 0);
    // A syntax error or too deep a nesting is left for the parser, which stops there too.
    while let Ok(Some(token)) = scanner.scan() {
        count += usize::from(matches!(token, Token::Comma | Token::OpenBrace | Token::OpenBracket));
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => depth -= 1,
            _ => {}
        }
        if depth > PARSERS_DEPTH {
            break;
        }
        if count > limit {
            let line = Some(1 + text[..scanner.token_start()].matches('\n').count());
            return Err(Problem {
                line,
                field: String::new(),
                cause: format!("has more than {limit} values, which is the limit"),
            });
        }
    }
    Ok(())
}

fn syntax_tree(text: &str, max_values: usize) -> Result<ast::Value<'_>, Problem> {
    count_values(text, max_values)?;
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &parse_options()).map_err(|error| {
        let cause = match error.kind() {
            ParseErrorKind::NestingDepthExceeded => "is nested more than 512 deep, which is the limit".into(),
            _ if text.contains('\0') => "has zero bytes in it; if it is text, save it as UTF-8".into(),
            kind => format!("is not valid JSON at column {}: {kind}", error.column_display()),
        };
        Problem { line: Some(error.line_display()), field: String::new(), cause }
    })?;
    parsed
        .value
        .ok_or_else(|| Problem { cause: "is empty; it should hold a JSON object in { }".into(), ..Problem::default() })
}

/// Reads any JSON as people write it, with comments and trailing commas.
pub fn parse_json(text: &str) -> Result<Value, Problem> {
    let (root, mut faults) = (syntax_tree(text, MAX_VALUES)?, Vec::new());
    let value = convert(&root, &mut Vec::new(), &mut faults);
    faults.into_iter().next().map_or(Ok(value), |fault| Err(locate(text, &root, fault)))
}

/// The line of a JSON text that the value at a pointer is on, or else that of the nearest value around it.
pub fn line_of(text: &str, pointer: &str) -> Option<usize> {
    let step = |step: &str| step.parse().map_or_else(|_| Step::Key(step.into()), Step::Index);
    let fault = Fault { path: pointer.split('/').skip(1).map(step).collect(), cause: String::new() };
    locate(text, &syntax_tree(text, MAX_VALUES).ok()?, fault).line
}

impl Format {
    /// The format of the one file `NAME.json`.
    pub fn single<T: Tunable>(name: &'static str) -> Self {
        Self::in_folder::<T>(name, "")
    }

    /// The format of every JSON file in a folder.
    pub fn in_folder<T: Tunable>(name: &'static str, folder: &'static str) -> Self {
        Self { name, folder, kind: T::kind(), migrations: &[], check_script: None }
    }

    /// Reads and checks a file.
    pub fn load(&self, path: &Path) -> Result<Value, FileError> {
        let bytes = read_limited(path).map_err(|error| FileError::unreadable(path, &error))?;
        self.parse_bytes(path, &bytes)
    }

    /// As [`parse`](Self::parse), from a file's bytes.
    pub fn parse_bytes(&self, path: &Path, bytes: &[u8]) -> Result<Value, FileError> {
        self.parse(path, &decode_text(bytes).map_err(|problem| FileError::with(path, problem))?)
    }

    /// Checks a file's text. The value has every field, with defaults for those left out. `path` is for messages.
    pub fn parse(&self, path: &Path, text: &str) -> Result<Value, FileError> {
        if let Some(check) = self.check_script {
            return super::script::parse(path, text, check);
        }
        // With room to spare, so that a list that is a little too long is told so by name.
        let max_values = most_values(&self.kind).saturating_add(50_000).min(MAX_VALUES);
        let root = syntax_tree(text, max_values).map_err(|problem| FileError::with(path, problem))?;
        let failure = |faults: Vec<Fault>, is_newer| {
            let problems = faults.into_iter().take(MAX_PROBLEMS).map(|fault| locate(text, &root, fault)).collect();
            FileError { path: path.into(), problems, is_newer }
        };

        let mut faults = Vec::new();
        let mut value = convert(&root, &mut Vec::new(), &mut faults);
        let (key, version) = self.take_heading(&mut value);
        let fault = |cause| Fault { path: vec![Step::Key(key)], cause };
        match version {
            Some(newer) if newer > self.version().into() => {
                let cause =
                    format!("{newer} is from a newer release; this one reads up to {}, so update it", self.version());
                return Err(failure(vec![fault(cause)], true));
            }
            Some(version @ 1.0..) => self.migrate(&mut value, version as u32),
            _ => faults.push(fault(format!("is not a version; use {}", self.version()))),
        }
        let (checked, more_faults) = check::repair(&self.kind, &value);
        faults.extend(more_faults);
        if faults.is_empty() { Ok(checked) } else { Err(failure(faults, false)) }
    }

    /// Removes the schema's name and the version. Returns the version's key as it was spelt, and its number if it is one.
    pub(super) fn take_heading(&self, value: &mut Value) -> (String, Option<f64>) {
        let unstated = ("version".to_owned(), Some(self.implied_version(value).into()));
        let Value::Object(fields) = value else { return unstated };
        fields.shift_remove("$schema");
        let Some(key) = fields.keys().find(|key| same_name(key, "version")).cloned() else { return unstated };
        let given = fields.shift_remove(&key).unwrap_or_default();
        (key, given.as_f64().or_else(|| given.as_str()?.trim().parse().ok()))
    }
}

fn convert(node: &ast::Value, path: &mut Vec<Step>, faults: &mut Vec<Fault>) -> Value {
    match node {
        ast::Value::StringLit(text) => text.value.as_ref().into(),
        ast::Value::BooleanLit(flag) => flag.value.into(),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::NumberLit(digits) => {
            let float = || digits.value.parse::<f64>().ok().filter(|n| n.is_finite()).map(Value::from);
            digits.value.parse::<i64>().ok().map(Value::from).or_else(float).unwrap_or_else(|| digits.value.into())
        }
        ast::Value::Array(array) => {
            let item = |(index, element)| {
                path.push(Step::Index(index));
                let value = convert(element, path, faults);
                path.pop();
                value
            };
            array.elements.iter().enumerate().map(item).collect()
        }
        ast::Value::Object(object) => {
            let mut fields = Map::new();
            for property in &object.properties {
                let key = property.name.as_str();
                path.push(Step::Key(key.into()));
                if fields.insert(key.into(), convert(&property.value, path, faults)).is_some() {
                    faults.push(Fault { path: path.clone(), cause: "is given twice; remove one".into() });
                }
                path.pop();
            }
            fields.into()
        }
    }
}

fn locate(text: &str, root: &ast::Value, fault: Fault) -> Problem {
    let mut node = Some(root);
    let mut offset = root.start();
    let mut field = String::new();
    for step in &fault.path {
        let found = match step {
            Step::Key(key) => {
                field += &format!("{}{key}", if field.is_empty() { "" } else { "." });
                let properties = node.and_then(ast::Value::as_object).map(|object| &object.properties);
                properties.and_then(|all| all.iter().rfind(|p| p.name.as_str() == key)).map(|p| (&p.value, p.start()))
            }
            Step::Index(index) => {
                field += &format!("[{index}]");
                node.and_then(|n| n.as_array()?.elements.get(*index)).map(|element| (element, element.start()))
            }
        };
        node = found.map(|(inner, _)| inner);
        offset = found.map_or(offset, |(_, start)| start);
    }
    Problem { line: Some(1 + text[..offset].matches('\n').count()), field, cause: fault.cause }
}
