//! What a script shows and plays. It is plain data, and is put into words by whoever displays it.

use serde::{Deserialize, Serialize};

/// What fills a `{name}` in a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Word {
    Number(f64),
    Text(String),
    Driver(String),
}

/// A text as the script wrote it, which is also what a translation is found by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub written: String,
    pub words: Vec<(String, Word)>,
}

/// A labelled figure or gauge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub label: String,
    pub figure: String,
    /// How full it is, if it is a gauge.
    pub share: Option<f32>,
}

/// Something that was said or played on one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue<T> {
    pub tick: u64,
    pub content: T,
}

/// What is shown to everyone, or to one car's driver.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Display {
    pub panels: Vec<Panel>,
    pub message: Option<Cue<Text>>,
    pub sound: Option<Cue<String>>,
}

impl Display {
    pub const MOST_PANELS: usize = 3;

    /// Replaces the panel with that label, or adds it.
    pub(crate) fn show(&mut self, panel: Panel) -> Result<(), String> {
        let has_room = self.panels.len() < Self::MOST_PANELS;
        match self.panels.iter_mut().find(|own| own.label == panel.label) {
            Some(own) => *own = panel,
            None if has_room => self.panels.push(panel),
            None => return Err(format!("only {} figures and gauges fit; hide one first", Self::MOST_PANELS)),
        }
        Ok(())
    }
}
