//! The points of a run of races that belong to no series, such as an evening's on one sofa.

use super::Series;
use super::championship::{RoundResult, Season, Standing};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunningScore(Season);

impl RunningScore {
    /// Adds a race, by its drivers' names from the winner down.
    pub fn add(&mut self, order: Vec<String>) {
        self.0.results.push(RoundResult { order, ..RoundResult::default() });
    }

    pub fn races(&self) -> usize {
        self.0.results.len()
    }

    /// From the leader down, by a new series' points.
    pub fn standings(&self) -> Vec<Standing> {
        self.0.standings(&Series::default())
    }
}
