//! From a tune and its chords to a score for the whole band.

use hairpin_engine::audio::{Instrument, Note, Score};

use hairpin_race::sim::track::theme::{Groove, Lead, Music, Scale, Step, TuneError};

const BEATS_A_BAR: usize = 4;
const STEPS_A_BAR: usize = 8;
const MIDDLE_C: i32 = 60;
/// Any more of a melody is not played.
const MOST_BARS: usize = 128;

/// A bar of each part, in sixteenths. Drums strike on `x`, or softly on `o`. The bass and the chords play notes of the
/// chord, and `-` holds.
struct Parts {
    kick: &'static str,
    snare: &'static str,
    hat: &'static str,
    bass: &'static str,
    chord: &'static str,
}

fn parts(groove: Groove) -> Parts {
    let [kick, snare, hat, bass, chord] = match groove {
        Groove::Rock => {
            ["x.....x.x.......", "....x.......x...", "x.o.x.o.x.o.x.o.", "1-1-1-1-1-1-5-8-", "x-----x-----x---"]
        }
        Groove::Disco => {
            ["x...x...x...x...", "....x.......x...", "o.x-o.x-o.x-o.x-", "1-8-1-8-1-8-1-8-", "..x-..x-..x-.x--"]
        }
        Groove::Break => {
            ["x.........x..x..", "....x..o.o..x...", "x.o.x.o.x.oox.o.", "1--1..1-..5-.1-.", "x--...x--......."]
        }
        Groove::Gallop => {
            ["x...x...x...x...", "....x.......x..o", "x.oox.oox.oox.oo", "1-111-111-115-55", "x---------------"]
        }
        Groove::Calypso => {
            ["x.....x.x.....x.", "...o..x....o..x.", "x.o.x.oox.o.x.oo", "1--3--5-1--3--5-", "..x-..x-..x-..x-"]
        }
        Groove::Easy => {
            ["x.........x.....", "........o.......", "o.o.x.o.o.o.x.o.", "1-----5-1---..5-", "x---------------"]
        }
    };
    Parts { kick, snare, hat, bass, chord }
}

/// Each sound of a part: its beat in the bar, its length in beats, and its letter.
fn strokes(part: &str) -> impl Iterator<Item = (f32, f32, char)> {
    part.char_indices().filter(|(_, letter)| !".-".contains(*letter)).map(|(index, letter)| {
        let held = 1 + part[index + 1..].chars().take_while(|letter| *letter == '-').count();
        (index as f32 / 4.0, held as f32 / 4.0, letter)
    })
}

struct Arranger<'a> {
    music: &'a Music,
    notes: Vec<Note>,
}

impl Arranger<'_> {
    /// The pitch of a note of the scale, counted from its first near middle C.
    fn pitch(&self, degree: i32) -> i32 {
        let semitones = match self.music.scale {
            Scale::Major => [0, 2, 4, 5, 7, 9, 11],
            Scale::Minor => [0, 2, 3, 5, 7, 8, 10],
            Scale::Dorian => [0, 2, 3, 5, 7, 9, 10],
            Scale::Mixolydian => [0, 2, 4, 5, 7, 9, 10],
            Scale::Lydian => [0, 2, 4, 6, 7, 9, 11],
        };
        MIDDLE_C + self.music.key as i32 + 12 * degree.div_euclid(7) + semitones[degree.rem_euclid(7) as usize]
    }

    fn play(&mut self, instrument: Instrument, [beat, beats]: [f32; 2], degree: i32, gain: f32) -> &mut Note {
        let (pitch, index) = (self.pitch(degree), self.notes.len());
        self.notes.push(Note { instrument, beat, beats, pitch, gain, pan: 0.0, is_lift: false });
        &mut self.notes[index]
    }

    /// One bar of everything but the melody.
    fn back(&mut self, bar: usize, root: i32, has_arpeggio: bool) {
        let (parts, start) = (parts(self.music.groove), (bar * BEATS_A_BAR) as f32);
        let snare = if bar % 8 == 7 { "....x...x.oox.xx" } else { parts.snare };
        for (part, instrument, gain) in
            [(parts.kick, Instrument::Kick, 0.42), (snare, Instrument::Snare, 0.26), (parts.hat, Instrument::Hat, 0.1)]
        {
            for (beat, beats, letter) in strokes(part) {
                self.play(instrument, [start + beat, beats], 0, if letter == 'x' { gain } else { 0.5 * gain });
            }
        }
        // The nearest octave keeps the bass and the chords from leaping about.
        let root = if root > 3 { root - 7 } else { root };
        for (beat, beats, letter) in strokes(parts.bass) {
            self.play(Instrument::Bass, [start + beat, 0.85 * beats], root - 14 + (letter as i32 - '1' as i32), 0.22);
        }
        for (beat, beats, _) in strokes(parts.chord) {
            for (third, pan) in [(0, -0.6), (2, 0.6), (4, 0.0)] {
                self.play(Instrument::Pad, [start + beat, 0.9 * beats], (root + third + 4).rem_euclid(7) - 4, 0.07)
                    .pan = pan;
            }
        }
        for sixteenth in 0..16 {
            let beat = start + sixteenth as f32 / 4.0;
            let note = self.play(Instrument::Pluck, [beat, 0.2], root + [0, 2, 4, 7, 4, 2][sixteenth % 6], 0.07);
            (note.pan, note.is_lift) = (if sixteenth % 2 == 0 { -0.7 } else { 0.7 }, !has_arpeggio);
            if sixteenth % 2 == 1 {
                self.play(Instrument::Hat, [beat, 0.15], 0, 0.07).is_lift = true;
            }
        }
    }

    /// The melody from a bar on, with an echo, and an octave above it for the lift.
    fn lead(&mut self, first_bar: usize, steps: &[Step], instrument: Instrument, last_beat: f32) {
        for (index, step) in steps.iter().enumerate() {
            let Step::Note(degree) = *step else { continue };
            let held = 1 + steps[index + 1..].iter().take_while(|step| **step == Step::Hold).count();
            let (beat, beats) = ((first_bar * BEATS_A_BAR) as f32 + index as f32 / 2.0, held as f32 / 2.0 - 0.06);
            self.play(instrument, [beat, beats], degree, 0.2);
            self.play(instrument, [(beat + 0.75) % last_beat, beats.min(0.5)], degree, 0.045).pan = 0.8;
            self.play(Instrument::Pulse, [beat, beats], degree + 7, 0.06).is_lift = true;
        }
    }
}

/// The melody twice, on two instruments, and then a break for the rest of the band.
pub fn arrange(music: &Music) -> Result<Score, TuneError> {
    let (mut steps, roots) = (music.melody_steps()?, music.chord_roots()?);
    steps.truncate(MOST_BARS * STEPS_A_BAR);
    let verse = steps.len().div_ceil(STEPS_A_BAR).max(roots.len().min(MOST_BARS));
    let bars = 2 * verse + verse.min(8);
    let beats = (bars * BEATS_A_BAR) as f32;
    let mut arranger = Arranger { music, notes: Vec::new() };
    for bar in 0..bars {
        arranger.back(bar, roots[bar % verse % roots.len()], bar >= 2 * verse);
    }
    let (first, second) = match music.lead {
        Lead::Pulse => (Instrument::Pulse, Instrument::Saw),
        Lead::Saw => (Instrument::Saw, Instrument::Bell),
        Lead::Bell => (Instrument::Bell, Instrument::Flute),
        Lead::Flute => (Instrument::Flute, Instrument::Pluck),
        Lead::Pluck => (Instrument::Pluck, Instrument::Pulse),
    };
    arranger.lead(0, &steps, first, beats);
    arranger.lead(verse, &steps, second, beats);
    Ok(Score::new(music.tempo, beats, arranger.notes))
}
