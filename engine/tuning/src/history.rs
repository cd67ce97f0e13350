//! Undo and redo, as the contents that files had before each step.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde_json::Value;

use super::FileId;

const MAX_STEPS: usize = 1000;
/// Each step keeps whole files, so large ones have fewer steps. A value takes about 120 bytes.
const MAX_VALUES: usize = 4_000_000;

/// A file's value, or `None` where there is no such file.
pub type Contents = Option<Arc<Value>>;

#[derive(Default)]
pub struct Step {
    pub label: String,
    pub before: BTreeMap<FileId, Contents>,
    /// How many values `before` has.
    size: usize,
}

#[derive(Default)]
pub struct History {
    /// Edits gather here until the step is closed, which is how a whole drag becomes one step.
    pub open: Step,
    pub undo: VecDeque<Step>,
    pub redo: Vec<Step>,
}

fn size(value: &Value) -> usize {
    match value {
        Value::Array(rows) => rows.iter().map(size).sum(),
        Value::Object(fields) => fields.values().map(size).sum(),
        _ => 1,
    }
}

impl History {
    pub fn record(&mut self, label: &str, file: &FileId, before: Contents) {
        label.clone_into(&mut self.open.label);
        self.open.before.entry(file.clone()).or_insert(before);
    }

    /// Ends the open step. One that left everything as it was is dropped.
    pub fn close(&mut self, current: impl Fn(&FileId) -> Contents) {
        let mut step = std::mem::take(&mut self.open);
        step.before.retain(|file, before| *before != current(file));
        if !step.before.is_empty() {
            self.redo.clear();
            step.size = step.before.values().flatten().map(|value| size(value)).sum();
            self.undo.push_back(step);
            while self.undo.len() > MAX_STEPS
                || self.undo.iter().skip(1).map(|step| step.size).sum::<usize>() > MAX_VALUES
            {
                self.undo.pop_front();
            }
        }
    }
}
