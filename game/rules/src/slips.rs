//! Puts Rhai's errors into a designer's words, with what was probably meant.

use rhai::{EvalAltResult, LexError, ParseErrorType};

use crate::api;

/// Rhai's names for types, and ours.
const TYPES: [(&str, &str); 7] = [
    ("&str | ImmutableString | String", "text"),
    ("string", "text"),
    ("i64", "whole number"),
    ("f64", "decimal number"),
    ("array", "list"),
    ("bool", "true or false"),
    ("()", "nothing"),
];

fn plain(text: &str) -> String {
    TYPES.iter().fold(text.into(), |text, (theirs, ours)| text.replace(theirs, ours))
}

fn undefined(name: &str, source: &str) -> String {
    let is_declared_by = |function: &str| source.contains(&format!("{function}(\"{name}\""));
    let advice = match name {
        "function" | "def" => "a function starts with fn".into(),
        _ if is_declared_by("parameter") => format!("write param.{name}"),
        _ if is_declared_by("remember") => format!("write memory.{name}"),
        _ if is_declared_by("remember_for_each_car") => format!("write car.{name}"),
        _ if api::is_function(name) => format!("write {name}()"),
        _ if source.contains(&format!("{name}:")) => format!("a map starts with #{{, as in #{{ {name}: 1 }}"),
        _ => "a function has only its arguments, its own variables, param, memory and race".into(),
    };
    format!("there is no {name} here; {advice}")
}

pub fn of_reading(error: &ParseErrorType, source: &str) -> String {
    match error {
        ParseErrorType::VariableUndefined(name) => undefined(name, source),
        ParseErrorType::WrongFnDefinition => "a function cannot start inside another; is a } missing above?".into(),
        ParseErrorType::BadInput(LexError::MalformedChar(text)) => format!("text goes in double quotes: \"{text}\""),
        ParseErrorType::MissingToken(token, _) if token == "{" => {
            "a { is missing; or write && for and, and || for or".into()
        }
        other => other.to_string(),
    }
}

pub fn of_running(error: &EvalAltResult) -> String {
    match error {
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let (name, arguments) = call.split_once(" (").unwrap_or((call, ")"));
            let arguments = plain(arguments.strip_suffix(')').unwrap_or(arguments));
            format!("nothing takes {name} ({arguments}){}", api::usage_hint(call))
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
            format!("a {} is needed here, not a {}", plain(wanted), plain(found))
        }
        EvalAltResult::ErrorDotExpr(cause, _) if cause.contains("for type 'car'") => {
            let field = cause.split('\'').nth(1).unwrap_or_default();
            format!("a car has no {field} that can be used so; what remember declares is memory.{field}")
        }
        // Rhai ends its message with the position.
        other => other.to_string().split(" (line ").next().unwrap_or_default().into(),
    }
}
