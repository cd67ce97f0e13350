//! Makes every sound from oscillators and noise. It needs no device, so it can be rendered offline.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::clips::{Playback, Sampler};
use super::music::{Band, Playing};

const MAX_MOTORS: usize = 6;
const MAX_CUES: usize = 12;
/// Levels and pitches glide to their new values over about this long, so that nothing clicks.
pub(super) const GLIDE_S: f32 = 0.03;
/// The output approaches this and never reaches it.
const CEILING: f32 = 0.95;

/// A running engine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    /// The same from one mix to the next for the same engine.
    pub id: u32,
    /// Firings a second.
    pub hz: f32,
    /// From 0 to 1. More is louder and harsher.
    pub load: f32,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

/// What makes one engine sound unlike another. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timbre {
    /// How unevenly it fires.
    pub burble: f32,
    /// How open its exhaust is.
    pub rasp: f32,
    /// A turbo's whistle.
    pub whine: f32,
}

impl Default for Timbre {
    fn default() -> Self {
        Self { burble: 0.3, rasp: 0.5, whine: 0.0 }
    }
}

/// The sounds that go on until they are changed. Each level is from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mix {
    /// Only the loudest few are played.
    pub motors: Vec<Motor>,
    /// Tyres sliding on a hard surface.
    pub squeal: f32,
    /// Tyres on a loose one.
    pub gravel: f32,
    /// Tyres in water.
    pub splash: f32,
    /// Tyres on a ridged kerb.
    pub kerb: f32,
    /// The air going by.
    pub wind: f32,
    /// The air hitting a flap.
    pub whoosh: f32,
    /// Clips that go round and round, each with a number for whatever makes the sound.
    pub loops: Vec<(u32, Playback)>,
}

/// A sound that plays once.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are as in `Motor`")]
pub enum Cue {
    /// A clear tone.
    Beep { hz: f32, seconds: f32, gain: f32 },
    /// A crash.
    Thud { gain: f32, pan: f32 },
    /// The roar of a jet that lights and dies away.
    Blast { seconds: f32, gain: f32, pan: f32 },
    /// A moment of metal on stone. One after another, they make a scrape.
    Rasp { gain: f32, pan: f32 },
    /// An audio file.
    Clip(Playback),
}

/// A state-variable filter.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter {
    pub low: f32,
    band: f32,
}

impl Filter {
    pub fn feed(&mut self, input: f32, hz: f32, damping: f32, dt: f32) -> Self {
        let step = (2.0 * PI * hz * dt).min(0.9);
        self.low += step * self.band;
        self.band += step * (input - self.low - damping * self.band);
        *self
    }
}

#[derive(Clone, Copy, Default)]
struct Voice {
    wanted: Motor,
    now: Motor,
    timbre: Timbre,
    /// Through four firings, since they differ.
    phase: f32,
    filter: Filter,
}

/// The state of every oscillator and filter.
#[derive(Default)]
pub struct Synth {
    voices: [Voice; MAX_MOTORS],
    /// The wanted and the present level of squeal, gravel, splash, kerb, wind and whoosh.
    levels: [(f32, f32); 6],
    filters: [Filter; 8],
    cues: [Option<(Cue, f32)>; MAX_CUES],
    clock: f32,
    noise: u32,
    echo: Echo,
    band: Band,
    sampler: Sampler,
}

/// Two walls that throw the sound back and forth.
struct Echo {
    /// The wanted and the present strength.
    level: (f32, f32),
    /// The last samples, as a ring.
    past: Vec<Vec2>,
    next: usize,
}

impl Default for Echo {
    fn default() -> Self {
        Self { level: (0.0, 0.0), past: vec![Vec2::ZERO; 1 << 15], next: 0 }
    }
}

impl Echo {
    fn add_to(&mut self, dry: Vec2, dt: f32) -> Vec2 {
        const DELAYS_S: [f32; 3] = [0.043, 0.071, 0.127];
        let (wanted, now) = &mut self.level;
        *now += (*wanted - *now) * dt / (5.0 * GLIDE_S) + 1e-12;
        let count = self.past.len();
        let heard = |delay: &f32| self.past[(self.next + count - ((delay / dt) as usize).min(count - 1)) % count];
        let returned = DELAYS_S.iter().map(heard).sum::<Vec2>() * 0.26 * *now;
        let sound = dry + Vec2::new(returned.y, returned.x);
        self.past[self.next] = sound;
        self.next = (self.next + 1) % count;
        sound
    }
}

pub(super) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

pub(super) fn panned(pan: f32) -> Vec2 {
    Vec2::from_angle(unit(0.5 + 0.45 * pan) * PI / 2.0)
}

impl Synth {
    /// Changes the steady sounds.
    pub fn set(&mut self, mix: &Mix) {
        let is_loud = |motor: &&Motor| mix.motors.iter().filter(|other| other.gain > motor.gain).count() < MAX_MOTORS;
        self.sampler.set_loops(&mix.loops);
        self.voices.iter_mut().for_each(|voice| voice.wanted.gain = 0.0);
        for motor in mix.motors.iter().filter(|motor| motor.gain > 0.002 && motor.hz.is_finite()).filter(is_loud) {
            let is_free = |voice: &Voice| voice.wanted.gain == 0.0 && voice.now.gain < 0.002;
            if let Some(index) = self
                .voices
                .iter()
                .position(|v| v.wanted.id == motor.id)
                .or_else(|| self.voices.iter().position(is_free))
            {
                self.voices[index].wanted = Motor {
                    hz: motor.hz.clamp(10.0, 2000.0),
                    load: unit(motor.load),
                    gain: unit(motor.gain),
                    ..*motor
                };
            }
        }
        for ((wanted, _), level) in
            self.levels.iter_mut().zip([mix.squeal, mix.gravel, mix.splash, mix.kerb, mix.wind, mix.whoosh])
        {
            *wanted = unit(level);
        }
    }

    /// Gives the motors of the last mix their timbres, by their ids.
    pub fn set_timbres(&mut self, timbres: &[(u32, Timbre)]) {
        for voice in &mut self.voices {
            if let Some((_, timbre)) = timbres.iter().find(|(id, _)| *id == voice.wanted.id) {
                voice.timbre =
                    Timbre { burble: unit(timbre.burble), rasp: unit(timbre.rasp), whine: unit(timbre.whine) };
            }
        }
    }

    /// Changes the music.
    pub fn set_music(&mut self, playing: &Playing) {
        self.band.set(playing);
    }

    /// Changes how much everything echoes, from 0 in the open to 1 in a tunnel.
    pub fn set_echo(&mut self, level: f32) {
        self.echo.level.0 = unit(level);
    }

    /// Starts a sound, unless too many are playing.
    pub fn play(&mut self, cue: Cue) {
        if let Cue::Clip(playback) = &cue {
            self.sampler.play(playback);
        } else if let Some(slot) = self.cues.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some((cue, 0.0));
        }
    }

    /// The next left and right sample, `dt` seconds after the last.
    pub fn sample(&mut self, dt: f32) -> [f32; 2] {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let hiss = self.noise as i32 as f32 / i32::MAX as f32;
        self.clock = (self.clock + dt) % 10.0;
        let sum =
            self.motors(hiss, dt) + self.cues(hiss, dt) + self.sampler.sample(dt) + Vec2::splat(self.road(hiss, dt));
        (self.echo.add_to(sum, dt) + self.band.sample(hiss, dt))
            .to_array()
            .map(|level| CEILING * level / (1.0 + level * level).sqrt())
    }

    fn motors(&mut self, hiss: f32, dt: f32) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for Voice { wanted, now, timbre, phase, filter } in
            self.voices.iter_mut().filter(|v| v.wanted.gain.max(v.now.gain) > 1e-4)
        {
            for (now, wanted) in [
                (&mut now.hz, wanted.hz),
                (&mut now.load, wanted.load),
                (&mut now.gain, wanted.gain),
                (&mut now.pan, wanted.pan),
            ] {
                *now += (wanted - *now) * dt / GLIDE_S;
            }
            *phase = (*phase + now.hz * dt / 4.0).fract();
            // Each firing is a sharp puff that dies away. The exhaust is a resonant filter that opens with the throttle.
            const WEAKNESS: [f32; 4] = [0.0, 1.0, 0.3, 0.7];
            let (firings, open) = (*phase * 4.0, 0.5 + timbre.rasp);
            let puff = (1.0 - firings.fract()).powi(3) * (1.0 - 0.9 * timbre.burble * WEAKNESS[firings as usize % 4]);
            let mean = 0.25 * (1.0 - 0.45 * timbre.burble);
            let source =
                (puff - mean) * 2.2 + hiss * puff * open * (0.2 + 0.4 * now.load) + 0.35 * (firings * TAU).sin();
            let whistle = 0.3 * timbre.whine * (0.3 + 0.7 * now.load) * (firings * 8.25 * TAU).sin();
            let tone = filter.feed(source, 250.0 + now.hz * open * (1.5 + 3.5 * now.load), 0.8, dt).low + whistle;
            sum += panned(now.pan) * tone * now.gain * (0.2 + 0.17 * now.load);
        }
        sum
    }

    fn road(&mut self, hiss: f32, dt: f32) -> f32 {
        self.levels.iter_mut().for_each(|(wanted, now)| *now += (*wanted - *now) * dt / GLIDE_S + 1e-12);
        let [squeal, gravel, splash, kerb, wind, whoosh] = self.levels.map(|(_, now)| now);
        let wave = |hz: f32| (self.clock * hz * TAU).sin();
        let crackle = if hiss.abs() > 0.97 { hiss * 5.0 } else { hiss * 0.5 };
        let [a, b, c, d, e, f, ..] = &mut self.filters;
        squeal * 0.075 * a.feed(hiss, 950.0 + 250.0 * squeal + 40.0 * wave(7.0), 0.025, dt).band
            + gravel * 0.4 * b.feed(crackle, 520.0, 1.2, dt).low
            + splash * 0.5 * c.feed(hiss, 2400.0, 1.0, dt).band
            + kerb * 0.25 * d.feed(wave(46.0).signum(), 180.0, 1.0, dt).low
            + wind * 0.4 * e.feed(hiss, 250.0 + 550.0 * wind, 1.3, dt).low
            + whoosh * 0.3 * f.feed(hiss, 700.0 + 1300.0 * whoosh, 0.45, dt).band
    }

    fn cues(&mut self, hiss: f32, dt: f32) -> Vec2 {
        let crunch = self.filters[6].feed(hiss, 1300.0, 0.9, dt).low;
        let grind = self.filters[7].feed(hiss, 3100.0, 0.2, dt).band;
        let mut sum = Vec2::ZERO;
        for slot in &mut self.cues {
            let Some((cue, age)) = slot else { continue };
            *age += dt;
            let (sound, length) = match *cue {
                Cue::Clip(_) => (Vec2::ZERO, 0.0),
                Cue::Beep { hz, seconds, gain } => {
                    let tone = (*age * hz * TAU).sin() + 0.25 * (*age * hz * 2.0 * TAU).sin();
                    (
                        Vec2::splat(0.2 * unit(gain) * tone * unit(*age * 300.0) * unit(3.0 - 3.0 * *age / seconds)),
                        seconds,
                    )
                }
                Cue::Thud { gain, pan } => {
                    let boom = (TAU * (45.0 * *age + 2.5 * (1.0 - (-*age * 30.0).exp()))).sin();
                    (
                        panned(pan)
                            * unit(gain)
                            * (0.7 * boom * (-*age * 14.0).exp() + 2.0 * crunch * (-*age * 22.0).exp()),
                        0.5,
                    )
                }
                Cue::Blast { seconds, gain, pan } => {
                    let growl = (TAU * *age * (70.0 + 60.0 * *age)).sin();
                    let envelope = unit(*age * 60.0) * unit(1.0 - *age / seconds);
                    (panned(pan) * unit(gain) * envelope * (0.9 * crunch + 0.25 * growl), seconds)
                }
                Cue::Rasp { gain, pan } => {
                    const SECONDS: f32 = 0.14;
                    (panned(pan) * unit(gain) * 0.2 * grind * (*age / SECONDS * PI).sin(), SECONDS)
                }
            };
            sum += if sound.is_finite() { sound } else { Vec2::ZERO };
            slot.take_if(|(_, age)| *age >= length);
        }
        sum
    }
}
