//! Reads an audio file a block at a time.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use glam::Vec2;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

/// Why an audio file cannot be played.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum AudioError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it cannot be read as audio; save it as Ogg Vorbis, MP3, FLAC or WAV")]
    NotAudio,
    #[error("it is Opus, which cannot be played; save it as Ogg Vorbis, MP3, FLAC or WAV")]
    Opus,
    #[error("it has {0} channels; save it in mono or stereo")]
    Channels(usize),
    #[error("it is too short to play as music")]
    TooShort,
    #[error("it is longer than {0} s, which is the limit for a sound")]
    TooLong(u32),
    #[error("it has no sound in it")]
    Empty,
}

pub(super) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// Frames a second.
    pub rate: u32,
    samples: Vec<f32>,
}

impl Decoder {
    pub fn open(path: &Path) -> Result<Self, AudioError> {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(AudioError::NotAudio);
        }
        let source = MediaSourceStream::new(Box::new(File::open(path)?), Default::default());
        let probed =
            symphonia::default::get_probe().probe(&Default::default(), source, Default::default(), Default::default());
        let reader = probed.map_err(|_| AudioError::NotAudio)?;
        let track = reader.default_track(TrackType::Audio).ok_or(AudioError::NotAudio)?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else { return Err(AudioError::NotAudio) };
        if parameters.codec == CODEC_ID_OPUS {
            return Err(AudioError::Opus);
        }
        if let Some(channels @ 3..) = parameters.channels.as_ref().map(|channels| channels.count()) {
            return Err(AudioError::Channels(channels));
        }
        let rate = parameters.sample_rate.filter(|rate| (1000..=768_000).contains(rate)).ok_or(AudioError::NotAudio)?;
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
        Ok(Self { track: track.id, codec: codec.map_err(|_| AudioError::NotAudio)?, reader, rate, samples: Vec::new() })
    }

    /// Adds the next block's frames to `frames`. Returns false at the end.
    pub fn read(&mut self, frames: &mut impl Extend<Vec2>) -> Result<bool, AudioError> {
        let packet = match self.reader.next_packet() {
            Ok(Some(packet)) => packet,
            Err(Error::IoError(error)) if error.kind() != ErrorKind::UnexpectedEof => return Err(error.into()),
            // A file that was written to a pipe does not know its own length, and just stops.
            Ok(None) | Err(_) => return Ok(false),
        };
        // A damaged block is passed over, as any player would.
        if packet.track_id == self.track
            && let Ok(block) = self.codec.decode(&packet)
        {
            block.copy_to_vec_interleaved(&mut self.samples);
            let channels = block.num_planes().max(1);
            frames.extend(self.samples.chunks_exact(channels).map(|frame| Vec2::new(frame[0], frame[channels - 1])));
        }
        Ok(true)
    }
}
