//! Short audio files, which are held whole and played once or in a loop, at any pitch.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;

use super::decoder::{AudioError, Decoder};
use super::synth::{GLIDE_S, panned, unit};

const LONGEST_S: u32 = 20;
const MOST_VOICES: usize = 24;

/// A short sound. Two are equal only if they were loaded as one.
#[derive(Clone)]
pub struct Clip {
    frames: Arc<[Vec2]>,
    rate: f32,
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frames, &other.frames)
    }
}

impl std::fmt::Debug for Clip {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "a clip of {} frames", self.frames.len())
    }
}

impl Clip {
    /// Reads Ogg Vorbis, MP3, FLAC or WAV, in mono or stereo.
    pub fn load(path: &Path) -> Result<Self, AudioError> {
        let (mut decoder, mut frames) = (Decoder::open(path)?, Vec::new());
        while decoder.read(&mut frames)? {
            if frames.len() > (LONGEST_S * decoder.rate) as usize {
                return Err(AudioError::TooLong(LONGEST_S));
            }
        }
        if frames.len() < 2 {
            return Err(AudioError::Empty);
        }
        Ok(Self { frames: frames.into(), rate: decoder.rate as f32 })
    }
}

/// A clip as it is heard.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// What is played.
    pub clip: Clip,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// 1 is its own pitch.
    pub speed: f32,
}

struct Voice {
    /// What tells this loop from another of the same clip. A sound that plays once has none.
    source: Option<u32>,
    wanted: Playback,
    /// These two glide to what is wanted.
    gain: f32,
    speed: f32,
    /// In frames.
    position: f64,
}

/// The clips that are playing.
pub(super) struct Sampler(Vec<Voice>);

impl Default for Sampler {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST_VOICES))
    }
}

impl Sampler {
    fn start(&mut self, source: Option<u32>, wanted: &Playback) {
        if self.0.len() < MOST_VOICES {
            let gain = if source.is_some() { 0.0 } else { wanted.gain };
            self.0.push(Voice { source, wanted: wanted.clone(), gain, speed: wanted.speed, position: 0.0 });
        }
    }

    pub fn play(&mut self, playback: &Playback) {
        self.start(None, playback);
    }

    /// Any loop that is not among these fades out.
    pub fn set_loops(&mut self, loops: &[(u32, Playback)]) {
        for voice in self.0.iter_mut().filter(|voice| voice.source.is_some()) {
            voice.wanted.gain = 0.0;
        }
        for (source, wanted) in loops.iter().filter(|(_, wanted)| wanted.gain > 0.002 && wanted.speed.is_finite()) {
            match self.0.iter_mut().find(|voice| voice.source == Some(*source) && voice.wanted.clip == wanted.clip) {
                Some(voice) => voice.wanted.clone_from(wanted),
                None => self.start(Some(*source), wanted),
            }
        }
    }

    pub fn sample(&mut self, dt: f32) -> Vec2 {
        let mut sum = Vec2::ZERO;
        self.0.retain_mut(|Voice { source, wanted, gain, speed, position }| {
            let frames = &wanted.clip.frames;
            *gain += (wanted.gain - *gain) * dt / GLIDE_S;
            *speed += (wanted.speed - *speed) * dt / GLIDE_S;
            let index = *position as usize;
            let frame = frames[index % frames.len()].lerp(frames[(index + 1) % frames.len()], position.fract() as f32);
            if frame.is_finite() {
                sum += frame * panned(wanted.pan) * unit(*gain);
            }
            *position += f64::from(speed.clamp(0.1, 8.0) * wanted.clip.rate * dt);
            if source.is_none() {
                return *position < (frames.len() - 1) as f64;
            }
            *position %= frames.len() as f64;
            gain.max(wanted.gain) > 1e-4
        });
        sum
    }
}
