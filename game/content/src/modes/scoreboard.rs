//! What a mode adds to the display. It is plain data, so that a host can send it to guests.

use serde::{Deserialize, Serialize};

use crate::words::Phrase;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// They stand in a row along the top.
    pub readouts: [Option<Readout>; 3],
    /// News, for as long as it is here.
    pub banner: Option<Phrase>,
    /// The heading of the results.
    pub verdict: Option<Phrase>,
}

/// A labelled figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readout {
    pub label: Phrase,
    pub figure: String,
    pub tone: Tone,
}

/// What a figure means for the player, which picks its colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Good,
    Neutral,
    Bad,
}

impl Readout {
    pub fn new(label: Phrase, figure: impl ToString, tone: Tone) -> Self {
        Self { label, figure: figure.to_string(), tone }
    }
}

impl Scoreboard {
    /// Changes every piece of its text.
    pub fn clean(&mut self, clean: impl Fn(&str) -> String) {
        for readout in self.readouts.iter_mut().flatten() {
            readout.label.clean(&clean);
            readout.figure = clean(&readout.figure);
        }
        self.banner.iter_mut().chain(&mut self.verdict).for_each(|phrase| phrase.clean(&clean));
    }
}
