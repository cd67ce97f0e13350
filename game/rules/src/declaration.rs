//! What the lines at the top of a script say of it.

use std::collections::BTreeMap;

use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Number { min: f64, max: f64 },
    Whole { min: i64, max: i64 },
    Flag,
}

/// A number or a flag that a designer tunes. Its value is written in the script, and nowhere else.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub help: String,
    pub range: Range,
    /// A flag is 0 or 1.
    pub value: f64,
    /// The line that declares it, counted from 1.
    pub line: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declaration {
    pub description: String,
    pub parameters: Vec<Parameter>,
    /// In place of the race's own.
    pub laps: Option<u32>,
    pub has_boxes: Option<bool>,
    /// The name of each kind of zone that it needs, and how many to propose on a track that has none.
    pub zones: Vec<(String, usize)>,
    pub(crate) memory: BTreeMap<String, Value>,
    pub(crate) car_memory: BTreeMap<String, Value>,
}

impl Parameter {
    pub(crate) fn dynamic(&self) -> rhai::Dynamic {
        match self.range {
            Range::Number { .. } => self.value.into(),
            Range::Whole { .. } => (self.value as i64).into(),
            Range::Flag => (self.value != 0.0).into(),
        }
    }

    /// Where its value is written in the line that declares it, if that is a plain number or flag.
    pub(crate) fn span_in(&self, line: &str) -> Option<std::ops::Range<usize>> {
        let name = format!("\"{}\"", self.name);
        let after_name = line.find(&name)? + name.len();
        let rest = line[after_name..].trim_start().strip_prefix(',')?.trim_start();
        let written = rest.split(',').next()?.trim_end();
        let is_plain = written.replace('_', "").parse::<f64>().is_ok() || written.parse::<bool>().is_ok();
        let start = line.len() - rest.len();
        is_plain.then_some(start..start + written.len())
    }

    /// The script's text, with this parameter at another value.
    pub fn set_in(&self, source: &str, value: f64) -> String {
        let written = match self.range {
            // With its decimal point, so that it stays a number of the same kind.
            Range::Number { min, max } => format!("{:?}", value.clamp(min, max)),
            Range::Whole { min, max } => (value.round() as i64).clamp(min, max).to_string(),
            Range::Flag => (value != 0.0).to_string(),
        };
        let mut lines: Vec<String> = source.split_inclusive('\n').map(String::from).collect();
        if let Some(line) = lines.get_mut(self.line - 1)
            && let Some(span) = self.span_in(line)
        {
            line.replace_range(span, &written);
        }
        lines.concat()
    }
}
