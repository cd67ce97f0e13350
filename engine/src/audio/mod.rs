//! Synthesised and recorded sound, played through kira.

mod clips;
mod decoder;
mod music;
mod recording;
mod synth;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use clips::{Clip, Playback};
pub use decoder::AudioError;
use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, DefaultBackend};
pub use music::{Instrument, Note, Piece, Playing, Score};
pub use recording::Recording;
pub use synth::{Cue, Mix, Motor, Synth, Timbre};

/// What the game has asked for since the audio thread last looked.
#[derive(Default)]
struct Mailbox {
    mix: Mix,
    timbres: Vec<(u32, Timbre)>,
    music: Playing,
    echo: f32,
    cues: Vec<Cue>,
}

/// How often the device is checked, and a missing one is looked for.
const CHECK_PERIOD: Duration = Duration::from_secs(2);

/// The sound device. Without one, everything is accepted and nothing is heard.
pub struct Speaker {
    mailbox: Arc<Mutex<Mailbox>>,
    /// Dropping it ends the thread that holds the device.
    _keep_open: mpsc::Sender<()>,
}

/// Holds a device, and opens another when that stops asking for sound.
struct Supervisor<Device> {
    device: Option<Device>,
    /// How many buffers devices have asked for, now and at the last check.
    buffers: Arc<AtomicU64>,
    buffers_before: u64,
    has_warned: bool,
}

impl<Device> Supervisor<Device> {
    fn new(buffers: Arc<AtomicU64>) -> Self {
        Self { device: None, buffers, buffers_before: 0, has_warned: false }
    }

    fn check(&mut self, open: impl FnOnce() -> Result<Device, DeviceError>) {
        let buffers = self.buffers.load(Ordering::Relaxed);
        let is_playing = self.device.is_some() && buffers != self.buffers_before;
        self.buffers_before = buffers;
        if is_playing {
            return;
        }
        self.device = None;
        match open() {
            Ok(device) => self.device = Some(device),
            Err(cause) if !self.has_warned => {
                tracing::warn!("there is no audio device, so the game is silent ({cause})")
            }
            Err(_) => {}
        }
        self.has_warned = self.device.is_none();
    }
}

#[derive(Debug, thiserror::Error)]
enum DeviceError {
    #[error("no sound card or sound server was found")]
    NotFound,
    #[error(transparent)]
    Backend(#[from] kira::backend::cpal::Error),
    #[error("it will not take the game's sound")]
    Refused,
}

fn open_device(player: Player) -> Result<AudioManager, DeviceError> {
    if !may_have_sound() {
        return Err(DeviceError::NotFound);
    }
    // What was asked for while there was no device is stale.
    player.mailbox.lock().unwrap_or_else(PoisonError::into_inner).cues.clear();
    let mut manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default())?;
    manager.play(player).map_err(|_| DeviceError::Refused)?;
    Ok(manager)
}

impl Speaker {
    /// Opens the default device, or says once in the log that there is none. One that comes or returns later is used.
    pub fn open() -> Self {
        let (keep_open, closed) = mpsc::channel();
        let speaker = Self { mailbox: Arc::default(), _keep_open: keep_open };
        let mailbox = Arc::clone(&speaker.mailbox);
        // Opening a device can take a second, so no frame waits for it.
        std::thread::spawn(move || {
            silence_alsa();
            let buffers = Arc::default();
            let player =
                || Player { synth: Synth::default(), mailbox: Arc::clone(&mailbox), buffers: Arc::clone(&buffers) };
            let mut supervisor = Supervisor::new(Arc::clone(&buffers));
            loop {
                supervisor.check(|| open_device(player()));
                if closed.recv_timeout(CHECK_PERIOD) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        speaker
    }

    /// Changes the steady sounds.
    pub fn set(&self, mix: Mix) {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).mix = mix;
    }

    /// See [`Synth::set_timbres`].
    pub fn set_timbres(&self, timbres: Vec<(u32, Timbre)>) {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).timbres = timbres;
    }

    /// Changes the music.
    pub fn set_music(&self, playing: Playing) {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).music = playing;
    }

    /// See [`Synth::set_echo`].
    pub fn set_echo(&self, level: f32) {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).echo = level;
    }

    /// Plays a sound once.
    pub fn play(&self, cue: Cue) {
        let mut mailbox = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner);
        if mailbox.cues.len() < 32 {
            mailbox.cues.push(cue);
        }
    }
}

/// With neither a card nor a server, ALSA tries dozens of device files in vain, which aborts under an emulated /dev.
fn may_have_sound() -> bool {
    let is_in = |variable: &str, name: &str| {
        std::env::var_os(variable).is_some_and(|folder| std::path::Path::new(&folder).join(name).exists())
    };
    let has_card = std::fs::read_dir("/dev/snd")
        .into_iter()
        .flatten()
        .flatten()
        .any(|file| file.file_name().to_string_lossy().starts_with("pcm"));
    !cfg!(target_os = "linux")
        || has_card
        || ["PULSE_SERVER", "ALSA_CONFIG_PATH"].iter().any(|variable| std::env::var_os(variable).is_some())
        || is_in("XDG_RUNTIME_DIR", "pulse/native")
        || is_in("XDG_RUNTIME_DIR", "pipewire-0")
        || is_in("HOME", ".asoundrc")
}

/// ALSA prints a dozen lines of its own when there is no sound card.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    std::mem::forget(alsa::Output::local_error_handler());
}

struct Player {
    synth: Synth,
    mailbox: Arc<Mutex<Mailbox>>,
    buffers: Arc<AtomicU64>,
}

impl SoundData for Player {
    type Error = ();
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), ()> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Player {
    fn on_start_processing(&mut self) {
        self.buffers.fetch_add(1, Ordering::Relaxed);
        // The audio thread must never wait. What it misses now, it gets next time.
        if let Ok(mut mailbox) = self.mailbox.try_lock() {
            self.synth.set(&mailbox.mix);
            self.synth.set_timbres(&mailbox.timbres);
            self.synth.set_music(&mailbox.music);
            self.synth.set_echo(mailbox.echo);
            mailbox.cues.drain(..).for_each(|cue| self.synth.play(cue));
        }
    }

    fn process(&mut self, out: &mut [kira::Frame], dt: f64, _: &kira::info::Info) {
        for frame in out {
            [frame.left, frame.right] = self.synth.sample(dt as f32);
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

#[test]
fn sound_returns_when_its_device_does() {
    let buffers = Arc::new(AtomicU64::new(0));
    let mut supervisor = Supervisor::new(Arc::clone(&buffers));
    let mut check = |has_played: bool, found: Option<&'static str>| {
        buffers.fetch_add(has_played.into(), Ordering::Relaxed);
        supervisor.check(|| found.ok_or(DeviceError::NotFound));
        supervisor.device
    };
    assert_eq!(
        [check(false, None), check(false, Some("first")), check(true, Some("second"))],
        [None, Some("first"), Some("first")]
    );
    assert_eq!([check(false, None), check(false, Some("second"))], [None, Some("second")]);
}
