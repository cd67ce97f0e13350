//! Plays a score on a small band of synthesised instruments, or a recording, round and round.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::Recording;
use glam::{FloatExt, Vec2};

use super::synth::{Filter, panned, unit};

const MAX_NOTES: usize = 32;
/// One piece fades out over this long before the next begins.
const FADE_S: f32 = 0.35;
const LIFT_S: f32 = 1.5;
/// How much faster and louder a piece is when it is lifted.
const LIFT_PACE: f32 = 0.06;
const LIFT_GAIN: f32 = 0.15;
/// Brings a recording at full scale to about the level of a score.
const RECORDING_GAIN: f32 = 0.5;

/// What plays a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its sound")]
pub enum Instrument {
    Kick,
    Snare,
    Hat,
    Bass,
    Pad,
    Pulse,
    Saw,
    Bell,
    Flute,
    Pluck,
}

/// One sound of a [`Score`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What plays it.
    pub instrument: Instrument,
    /// When it starts, in beats.
    pub beat: f32,
    /// How long it is held.
    pub beats: f32,
    /// Semitones, where middle C is 60.
    pub pitch: i32,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// It is heard only while the piece is lifted.
    pub is_lift: bool,
}

/// Notes, in the order that they start.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    beats_per_s: f32,
    beats: f32,
    notes: Vec<Note>,
}

impl Score {
    /// It starts again after `beats`, while its last notes ring on.
    pub fn new(beats_a_minute: f32, beats: f32, mut notes: Vec<Note>) -> Self {
        notes.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        Self { beats_per_s: beats_a_minute / 60.0, beats: beats.max(1.0), notes }
    }

    /// How long it takes to come round, when it is not lifted.
    pub fn seconds(&self) -> f32 {
        self.beats / self.beats_per_s
    }
}

/// Something to play. Clones are the same piece.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum Piece {
    Score(Arc<Score>),
    Recording(Arc<Recording>),
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Score(one), Self::Score(other)) => Arc::ptr_eq(one, other),
            (Self::Recording(one), Self::Recording(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// The music that is wanted.
#[derive(Clone, Default)]
pub struct Playing {
    /// With none, it is quiet.
    pub piece: Option<Piece>,
    /// From 0 to 1.
    pub gain: f32,
    /// Makes it faster and fuller.
    pub is_lifted: bool,
}

#[derive(Clone, Copy)]
struct Sounding {
    note: Note,
    hz: f32,
    held_s: f32,
    age: f32,
    pan: Vec2,
    filter: Filter,
}

/// A sawtooth with its edge rounded over one sample, which would otherwise alias.
fn saw(turns: f32, step: f32) -> f32 {
    let phase = turns.fract();
    let rounding = match phase {
        _ if phase < step => -(phase / step - 1.0).powi(2),
        _ if phase > 1.0 - step => ((phase - 1.0) / step + 1.0).powi(2),
        _ => 0.0,
    };
    2.0 * phase - 1.0 - rounding
}

impl Sounding {
    /// The next sample, until it has died away.
    fn sample(&mut self, hiss: f32, dt: f32) -> Option<Vec2> {
        self.age += dt;
        let Self { hz, age, .. } = *self;
        let (turns, step) = (hz * age, hz * dt);
        let sine = |turns: f32| (turns * TAU).sin();
        let dying = |rate: f32| (-age * rate).exp();
        let vibrato = || hz * 0.000_12 * unit(3.0 * age - 0.5) * sine(5.5 * age);
        let mut low = |input: f32, hz: f32| self.filter.feed(input, hz, 1.1, dt).low;
        let (sound, attack_s, release_s) = match self.note.instrument {
            Instrument::Kick => (sine(48.0 * age + 3.2 * (1.0 - dying(38.0))) * dying(13.0), 0.001, 0.2),
            Instrument::Snare => {
                ((0.9 * low(hiss, 5200.0) + 0.45 * sine(185.0 * age) * dying(14.0)) * dying(19.0), 0.001, 0.15)
            }
            Instrument::Hat => (0.5 * (hiss - low(hiss, 6000.0)) * (-age * 3.0 / self.held_s).exp(), 0.001, 0.03),
            Instrument::Bass => {
                (0.6 * low(saw(turns, step), 260.0 + 1300.0 * dying(11.0)) + 0.5 * sine(turns), 0.004, 0.04)
            }
            Instrument::Pad => {
                (0.5 * low(saw(turns * 0.997, step) + saw(turns * 1.003 + 0.3, step), 1300.0), 0.12, 0.25)
            }
            Instrument::Pulse => {
                let turns = turns + vibrato();
                (0.6 * low(saw(turns, step) - saw(turns + 0.28, step), 3800.0), 0.006, 0.06)
            }
            Instrument::Saw => {
                let pair = saw(turns * 0.996 + vibrato(), step) + saw(turns * 1.004 + 0.4, step);
                (0.6 * low(pair, 1800.0 + 2600.0 * dying(6.0)), 0.008, 0.1)
            }
            Instrument::Bell => (sine(turns + 0.28 * dying(5.0) * sine(turns * 4.0)) * dying(2.6), 0.002, 0.5),
            Instrument::Flute => {
                let turns = turns + vibrato();
                (0.7 * sine(turns) + 0.17 * sine(2.0 * turns) + 0.12 * low(hiss, 2.0 * hz), 0.035, 0.1)
            }
            Instrument::Pluck => {
                (1.5 * low(saw(turns, step), 1.5 * hz + 4200.0 * dying(15.0)) * dying(3.5), 0.002, 0.2)
            }
        };
        let left = 1.0 - (age - self.held_s) / release_s;
        (left > 0.0).then(|| self.pan * sound * self.note.gain * unit(age / attack_s) * unit(left))
    }
}

#[derive(Default)]
pub(super) struct Band {
    wanted: Playing,
    piece: Option<Piece>,
    /// Beats into a score.
    position: f64,
    next_note: usize,
    sounding: [Option<Sounding>; MAX_NOTES],
    gain: f32,
    lift: f32,
}

impl Band {
    pub fn set(&mut self, playing: &Playing) {
        self.wanted.clone_from(playing);
    }

    pub fn sample(&mut self, hiss: f32, dt: f32) -> Vec2 {
        let is_changing = self.piece != self.wanted.piece;
        let wanted_gain = if is_changing { 0.0 } else { unit(self.wanted.gain) };
        self.gain += (wanted_gain - self.gain).clamp(-dt / FADE_S, dt / FADE_S);
        self.lift += (f32::from(self.wanted.is_lifted) - self.lift).clamp(-dt / LIFT_S, dt / LIFT_S);
        if self.gain <= 0.0 {
            if is_changing {
                *self = Self { piece: self.wanted.piece.clone(), wanted: self.wanted.clone(), ..Self::default() };
            }
            return Vec2::ZERO;
        }
        let passed_s = dt * (1.0 + LIFT_PACE * self.lift);
        let mut sum = match &self.piece {
            Some(Piece::Score(score)) => {
                self.position += f64::from(passed_s * score.beats_per_s);
                while let Some(note) =
                    score.notes.get(self.next_note).filter(|note| f64::from(note.beat) <= self.position)
                {
                    self.next_note += 1;
                    let gain = note.gain * if note.is_lift { self.lift } else { 1.0 };
                    if let Some(free) = self.sounding.iter_mut().find(|slot| slot.is_none() && gain > 0.0) {
                        *free = Some(Sounding {
                            note: Note { gain, ..*note },
                            hz: 440.0 * ((note.pitch - 69) as f32 / 12.0).exp2(),
                            held_s: note.beats / score.beats_per_s,
                            age: 0.0,
                            pan: panned(note.pan),
                            filter: Filter::default(),
                        });
                    }
                }
                if self.position >= f64::from(score.beats) {
                    (self.position, self.next_note) = (self.position - f64::from(score.beats), 0);
                }
                Vec2::ZERO
            }
            Some(Piece::Recording(recording)) => recording.advance(passed_s) * RECORDING_GAIN,
            None => Vec2::ZERO,
        };
        for slot in &mut self.sounding {
            match slot.as_mut().and_then(|sounding| sounding.sample(hiss, dt)) {
                Some(sound) => sum += sound,
                None => *slot = None,
            }
        }
        if sum.is_finite() { sum * self.gain * 1.0.lerp(1.0 + LIFT_GAIN, self.lift) } else { Vec2::ZERO }
    }
}
