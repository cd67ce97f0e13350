//! A piece of music, as a designer writes it.

use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

choice! {
    /// The seven notes that a tune is made of.
    pub enum Scale { Major = "major", Minor = "minor", Dorian = "dorian", Mixolydian = "mixolydian", Lydian = "lydian" }
}

choice! {
    /// What the drums and the bass play.
    pub enum Groove { Rock = "rock", Disco = "disco", Break = "break", Gallop = "gallop", Calypso = "calypso", Easy = "easy" }
}

choice! {
    /// What plays the melody.
    pub enum Lead { Pulse = "pulse", Saw = "saw", Bell = "bell", Flute = "flute", Pluck = "pluck" }
}

const MELODY: &str = "5 - 3 5 1' - 7 6 | 5 - - 3 . 2 3 5 | 6 - 3 6 1' - 7 6 | 4 - - 6 . 5 4 3 | \
    5 - 3 5 1' - 2' 3' | 2' - 7 5 . 5 6 7 | 1' - 6 4 6 - 5 4 | 2 - - - 5 - . .";

tunable! {
    /// A tune that the game arranges and plays, or a recording.
    pub struct Music {
        /// An Ogg Vorbis, MP3, FLAC or WAV file in the data folder's music/, which is played in place of the tune.
        file: String = String::new() => Kind::File("music"),
        /// Beats a minute.
        tempo: f32 = 126.0 => Kind::number(60.0, 200.0),
        /// The first note of the scale, in semitones above C.
        key: u32 = 2 => Kind::integer(0, 11),
        /// The seven notes that it is made of.
        scale: Scale = Scale::Major => Scale::kind(),
        /// What the drums and the bass play.
        groove: Groove = Groove::Rock => Groove::kind(),
        /// What plays the melody.
        lead: Lead = Lead::Pulse => Lead::kind(),
        /// For each bar, the note of the scale that its chord is built on, from 1 to 7. They repeat.
        chords: String = "1 5 6 4 1 5 4 5".into() => Kind::Text,
        /// Eight steps to a bar: a note from 1 to 7, with ' for an octave up or a comma for one down, - to hold it, or . to rest.
        melody: String = MELODY.into() => Kind::Text,
    }
}

/// Half a beat of a melody.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Notes of the scale above its first.
    Note(i32),
    Hold,
    Rest,
}

/// Why a tune cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuneError {
    #[error("{letter:?} after step {step} cannot be played; use 1 to 7, then at most two of ' or a comma, or - or .")]
    BadNote { letter: char, step: usize },
    #[error("{0:?} is no chord; use a number from 1 to 7 for each bar")]
    BadChord(char),
    #[error("it needs at least one chord, from 1 to 7")]
    NoChord,
}

/// Bar lines are only for the eye.
fn steps(text: &str) -> Result<Vec<Step>, TuneError> {
    let mut steps = Vec::new();
    for letter in text.chars().filter(|letter| !letter.is_whitespace() && *letter != '|') {
        match (letter, steps.last_mut()) {
            ('1'..='7', _) => steps.push(Step::Note(letter as i32 - '1' as i32)),
            ('\'' | '’', Some(Step::Note(note @ (..14)))) => *note += 7,
            (',', Some(Step::Note(note @ (-7..)))) => *note -= 7,
            ('-', _) => steps.push(Step::Hold),
            ('.', _) => steps.push(Step::Rest),
            _ => return Err(TuneError::BadNote { letter, step: steps.len() }),
        }
    }
    Ok(steps)
}

impl Music {
    pub fn melody_steps(&self) -> Result<Vec<Step>, TuneError> {
        steps(&self.melody)
    }

    /// For each bar, its chord's root, in notes of the scale above the first.
    pub fn chord_roots(&self) -> Result<Vec<i32>, TuneError> {
        let root = |letter: char| match letter {
            '1'..='7' => Ok(letter as i32 - '1' as i32),
            _ => Err(TuneError::BadChord(letter)),
        };
        let letters = self.chords.chars().filter(|letter| !letter.is_whitespace() && !"|,".contains(*letter));
        let roots: Vec<_> = letters.map(root).collect::<Result<_, _>>()?;
        if roots.is_empty() { Err(TuneError::NoChord) } else { Ok(roots) }
    }

    /// Each field that cannot be played, and why.
    pub fn faults(&self) -> impl Iterator<Item = (&'static str, String)> {
        let faults = [("chords", self.chord_roots().err()), ("melody", self.melody_steps().err())];
        faults.into_iter().filter_map(|(field, fault)| Some((field, fault?.to_string())))
    }

    /// The tune of the menus, in settings that have none.
    pub fn for_menus() -> Self {
        Self {
            tempo: 108.0,
            key: 5,
            scale: Scale::Mixolydian,
            groove: Groove::Easy,
            lead: Lead::Bell,
            chords: "1 1 7 4 1 1 7 4 6 7 1 1 2 4 7 7".into(),
            melody: "1 - 3 5 - 6 5 - | . . 3 5 1' - 6 5 | 4 - - 2 7, - 2 4 | 6 - - - . . . . | \
                1 - 3 5 - 6 5 - | . . 3 5 1' - 2' 3' | 2' - - 7 4 - 7 2' | 1' - - - . . 6 7 | \
                1' - 6 - 3 - 6 1' | 2' - 7 - 4 - 7 2' | 3' - - 2' 1' - 5 - | 3 - - - . . . . | \
                2 4 6 - 2' - 1' 6 | 4 6 1' - 4' - 3' 1' | 2' - - - 7 - - - | 4 - 2 - 7, - . ."
                .into(),
            ..Self::default()
        }
    }
}
