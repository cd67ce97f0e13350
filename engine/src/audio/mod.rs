//! Synthesised sound, played through kira.

mod synth;

use std::sync::{Arc, Mutex, PoisonError};

use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, DefaultBackend};
pub use synth::{Cue, Mix, Motor, Synth};

/// What the game has asked for since the audio thread last looked.
#[derive(Default)]
struct Mailbox {
    mix: Mix,
    cues: Vec<Cue>,
}

/// The sound device. Without one, everything is accepted and nothing is heard.
pub struct Speaker {
    device: Option<AudioManager>,
    mailbox: Arc<Mutex<Mailbox>>,
}

impl Speaker {
    /// Opens the default device, or says once in the log that there is none.
    pub fn open() -> Self {
        let mailbox = Arc::default();
        let start = || -> Result<AudioManager, String> {
            if !may_have_sound() {
                return Err("no sound card or sound server was found".into());
            }
            let mut manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default())
                .map_err(|error| error.to_string())?;
            manager
                .play(Player { synth: Synth::default(), mailbox: Arc::clone(&mailbox) })
                .map_err(|error| error.to_string())?;
            Ok(manager)
        };
        silence_alsa();
        let device = start()
            .inspect_err(|cause| tracing::warn!("there is no audio device, so the game is silent ({cause})"))
            .ok();
        Self { device, mailbox }
    }

    /// Changes the steady sounds.
    pub fn set(&self, mix: Mix) {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).mix = mix;
    }

    /// Plays a sound once.
    pub fn play(&self, cue: Cue) {
        let mut mailbox = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner);
        if self.device.is_some() && mailbox.cues.len() < 32 {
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
        // The audio thread must never wait. What it misses now, it gets next time.
        if let Ok(mut mailbox) = self.mailbox.try_lock() {
            self.synth.set(&mailbox.mix);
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
