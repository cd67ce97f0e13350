//! When a car first reached each timing mark.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

const MOST_RECENT: usize = 64;

/// A list of times that only grows. Copies share all but its end, so that thousands of saved states stay small.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Marks {
    older: Arc<Vec<f32>>,
    recent: Vec<f32>,
}

impl Marks {
    pub fn len(&self) -> usize {
        self.older.len() + self.recent.len()
    }

    pub fn get(&self, index: usize) -> Option<f32> {
        self.older.get(index).or_else(|| self.recent.get(index - self.older.len())).copied()
    }

    pub fn push(&mut self, time: f32) {
        if self.recent.len() == MOST_RECENT {
            Arc::make_mut(&mut self.older).append(&mut self.recent);
        }
        self.recent.push(time);
    }

    /// Those that had been reached by a time.
    pub fn until(&self, now: f64) -> Self {
        let reached = |times: &[f32]| times[..times.partition_point(|time| f64::from(*time) <= now)].to_vec();
        Self { older: reached(&self.older).into(), recent: reached(&self.recent) }
    }
}
