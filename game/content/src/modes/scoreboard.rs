//! What a mode adds to the display. It is plain data, so that a host can send it to guests.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// They stand in a row along the top.
    pub readouts: [Option<Readout>; 3],
    /// News, for as long as it is here.
    pub banner: Option<String>,
    /// The heading of the results.
    pub verdict: Option<String>,
}

/// A labelled figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readout {
    pub label: String,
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
    pub fn new(label: &str, figure: impl ToString, tone: Tone) -> Self {
        Self { label: label.into(), figure: figure.to_string(), tone }
    }
}

impl Scoreboard {
    /// Every piece of its text.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_readouts = self.readouts.iter_mut().flatten().flat_map(|one| [&mut one.label, &mut one.figure]);
        of_readouts.chain(&mut self.banner).chain(&mut self.verdict)
    }
}
