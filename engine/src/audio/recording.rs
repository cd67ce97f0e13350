//! An audio file that plays round and round. A thread decodes it a little ahead, so its length costs no memory.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use glam::Vec2;
use rtrb::{Consumer, Producer, RingBuffer};

use super::decoder::{AudioError, Decoder};

/// Its end is blended into its start over this long.
const SEAM_S: f32 = 0.03;
/// How far ahead it is decoded, and how long the thread rests when it is that far ahead.
const AHEAD_S: f32 = 2.0;
const REST: Duration = Duration::from_millis(50);

/// A file's frames, again and again.
struct Looper {
    path: PathBuf,
    decoder: Decoder,
    /// Those that are decoded and not handed on. The last of them are held back, in case the file ends there.
    frames: VecDeque<Vec2>,
    seam: usize,
}

impl Looper {
    fn open(path: &Path) -> Result<Self, AudioError> {
        let mut decoder = Decoder::open(path)?;
        let seam = (SEAM_S * decoder.rate as f32) as usize;
        let mut frames = VecDeque::new();
        while frames.len() < 4 * seam {
            if !decoder.read(&mut frames)? {
                return Err(AudioError::TooShort);
            }
        }
        Ok(Self { path: path.into(), decoder, frames, seam })
    }

    fn next(&mut self) -> Result<Vec2, AudioError> {
        while self.frames.len() <= self.seam {
            if !self.decoder.read(&mut self.frames)? {
                self.start_again()?;
            }
        }
        Ok(self.frames.pop_front().unwrap_or_default())
    }

    fn start_again(&mut self) -> Result<(), AudioError> {
        let ending = std::mem::replace(self, Self::open(&self.path)?).frames;
        for (index, (start, end)) in self.frames.iter_mut().zip(&ending).enumerate() {
            *start = end.lerp(*start, index as f32 / ending.len() as f32);
        }
        Ok(())
    }

    /// Runs until nobody is listening, or the file has gone.
    fn feed(mut self, mut queue: Producer<Vec2>) -> Result<(), AudioError> {
        while !queue.is_abandoned() {
            while !queue.is_full() {
                let _ = queue.push(self.next()?);
            }
            std::thread::sleep(REST);
        }
        Ok(())
    }
}

/// Where the listener is, between two frames.
struct Needle {
    queue: Consumer<Vec2>,
    frames: [Vec2; 2],
    share: f32,
}

/// An audio file that is being played.
pub struct Recording {
    rate: f32,
    needle: Mutex<Needle>,
}

impl Recording {
    /// Opens Ogg Vorbis, MP3, FLAC or WAV, in mono or stereo.
    pub fn load(path: &Path) -> Result<Self, AudioError> {
        let looper = Looper::open(path)?;
        let rate = looper.decoder.rate as f32;
        let (producer, queue) = RingBuffer::new((AHEAD_S * rate) as usize);
        std::thread::spawn(move || looper.feed(producer));
        Ok(Self { rate, needle: Mutex::new(Needle { queue, frames: [Vec2::ZERO; 2], share: 0.0 }) })
    }

    /// Says why a file cannot be played, from its start alone.
    pub fn check(path: &Path) -> Result<(), AudioError> {
        Looper::open(path).map(drop)
    }

    /// How many seconds are ready to be heard.
    pub fn ready_s(&self) -> f32 {
        self.needle.lock().unwrap_or_else(PoisonError::into_inner).queue.slots() as f32 / self.rate
    }

    /// The sound `seconds` further on. It holds still while the decoder is behind.
    pub(super) fn advance(&self, seconds: f32) -> Vec2 {
        let Ok(mut needle) = self.needle.try_lock() else { return Vec2::ZERO };
        needle.share += seconds * self.rate;
        while needle.share >= 1.0 {
            needle.share -= 1.0;
            let last = needle.frames[1];
            needle.frames = [last, needle.queue.pop().unwrap_or(last)];
        }
        needle.frames[0].lerp(needle.frames[1], needle.share)
    }
}
