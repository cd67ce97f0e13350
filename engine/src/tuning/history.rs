//! Undo and redo, as the contents that files had before each step.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde_json::Value;

use super::FileId;

const MAX_STEPS: usize = 1000;

/// A file's value, or `None` where there is no such file.
pub type Contents = Option<Arc<Value>>;

#[derive(Default)]
pub struct Step {
    pub label: String,
    pub before: BTreeMap<FileId, Contents>,
}

#[derive(Default)]
pub struct History {
    /// Edits gather here until the step is closed, which is how a whole drag becomes one step.
    pub open: Step,
    pub undo: VecDeque<Step>,
    pub redo: Vec<Step>,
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
            self.undo.push_back(step);
            if self.undo.len() > MAX_STEPS {
                self.undo.pop_front();
            }
        }
    }
}
