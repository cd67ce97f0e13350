//! What a mode adds to one car's display. It is plain data, so that a host can send it to guests.

use serde::{Deserialize, Serialize};

use crate::words::Phrase;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// They stand in a row along the top.
    pub readouts: [Option<Readout>; 4],
    /// What race this is, such as its round. It stands under the lap times.
    pub caption: Option<Phrase>,
    /// News, for as long as it is here.
    pub banner: Option<Phrase>,
    /// The same, for this driver alone.
    pub message: Option<Phrase>,
    /// The tick and the name of a sound that has just been asked for.
    pub sound: Option<(u64, String)>,
    /// The heading of the results.
    pub verdict: Option<Phrase>,
}

/// A labelled figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readout {
    pub label: Phrase,
    pub figure: String,
    /// How full a bar is, which is drawn in place of the figure.
    pub share: Option<f32>,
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
        Self { label, figure: figure.to_string(), share: None, tone }
    }
}

impl Scoreboard {
    /// Changes every piece of its text.
    pub fn clean(&mut self, clean: impl Fn(&str) -> String) {
        for readout in self.readouts.iter_mut().flatten() {
            readout.label.clean(&clean);
            readout.figure = clean(&readout.figure);
            readout.share = readout.share.filter(|share| (0.0..=1.0).contains(share));
        }
        self.sound.iter_mut().for_each(|(_, name)| *name = clean(name));
        let phrases = [&mut self.caption, &mut self.banner, &mut self.message, &mut self.verdict];
        phrases.into_iter().flatten().for_each(|phrase| phrase.clean(&clean));
    }
}
