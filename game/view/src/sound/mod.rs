//! What a race sounds like from a camera.

mod clips;
mod items;

pub use clips::{Clips, Effect};
use glam::Vec3;
use hairpin_engine::audio::{Cue, Mix, Motor, Playback, Timbre};
use hairpin_engine::camera::Camera;
use hairpin_engine::physics::Layer;

use super::effects::skid;
use hairpin_race::sim::race::{Car, Event, RaceState};
use hairpin_race::sim::surfaces::Noise;
use hairpin_race::sim::track::Cover;
use hairpin_race::sim::vehicle::BodyStyle;

const SPEED_OF_SOUND_MPS: f32 = 343.0;
/// A sound is half as loud this far away.
const HALF_DISTANCE_M: f32 = 14.0;
const MOST_RECORDED_ENGINES: usize = 6;
/// The loops of surfaces and of the air are numbered from around here, where no car's id is.
const NO_CAR: u32 = 1 << 31;
const BUFFET_HZ: f64 = 7.0;
/// A car that scrapes along a wall rasps this often.
const RASP_EVERY_TICKS: u64 = 8;

/// The loudness, from 0 to 1, and the side, from -1 (left) to 1, of a sound at `position`.
fn placed(camera: &Camera, position: Vec3) -> (f32, f32) {
    let offset = position - camera.position;
    let right = camera.right();
    (HALF_DISTANCE_M / (HALF_DISTANCE_M + offset.length()), offset.normalize_or_zero().dot(right))
}

/// The steady sounds. `watched` are the cars on screen, which are heard close up; the camera is the first's.
pub fn mix(
    race: &RaceState,
    camera: &Camera,
    watched: &[usize],
    [engines, effects]: [f32; 2],
    clips: &mut Clips,
) -> Mix {
    let own = || watched.iter().map(|index| &race.cars()[*index]);
    let listener = own().next().map_or(Vec3::ZERO, |car| car.state.motion.velocity);
    let mut mix = Mix::default();
    for (index, car) in race.cars().iter().enumerate() {
        let motion = &car.state.motion;
        let (loudness, pan) = if watched.contains(&index) { (1.0, 0.0) } else { placed(camera, motion.pose.position) };
        let receding = (motion.velocity - listener).dot((motion.pose.position - camera.position).normalize_or_zero());
        let pulses_per_turn = match (car.entrant.vehicle.sound.cylinders, car.entrant.vehicle.looks.style) {
            (0, BodyStyle::Muscle | BodyStyle::Truck) => 1.5,
            (0, _) => 2.0,
            // Fewer than a real one has, which keeps the largest engines out of a whistle's range.
            (cylinders, _) => 0.5 + cylinders as f32 / 4.0,
        };
        let doppler = SPEED_OF_SOUND_MPS / (SPEED_OF_SOUND_MPS + receding.clamp(-150.0, 150.0));
        let (voice, load, gain) = (&car.entrant.vehicle.sound, car.controls.throttle, loudness * loudness * engines);
        match clips.playback(&voice.file, gain * (0.4 + 0.3 * load), pan) {
            Some(own) => mix.loops.push((car.id, Playback { speed: car.state.rpm / voice.file_rpm * doppler, ..own })),
            None => mix.motors.push(Motor {
                id: car.id,
                hz: car.state.rpm / 60.0 * pulses_per_turn * doppler,
                load,
                gain,
                pan,
            }),
        }
    }
    mix.loops.sort_by(|(_, a), (_, b)| b.gain.total_cmp(&a.gain));
    mix.loops.truncate(MOST_RECORDED_ENGINES);

    let loudest = |level: &dyn Fn(&Car) -> f32| own().map(level).fold(0.0, f32::max) * effects;
    let pace = |car: &Car| (car.state.motion.velocity.length() / 65.0).min(1.0);
    let surfaces = &race.setup().settings.surfaces;
    for (index, (name, surface)) in surfaces.0.iter().enumerate() {
        let on = |car: &Car| {
            let is_heard = car.entrant.vehicle.dynamics().has_tyres() || surface.sound.noise == Noise::Wet;
            let is_on =
                |wheel: &usize| is_heard && car.state.wheels[*wheel].ground.is_some() && car.surfaces[*wheel] == *name;
            (0..4).filter(is_on).count() as f32 / 4.0 * pace(car).sqrt()
        };
        let level = loudest(&on);
        match (clips.playback(&surface.sound.file, level, 0.0), surface.sound.noise) {
            (Some(own), _) => mix.loops.push((NO_CAR - index as u32, own)),
            (None, Noise::Hard) => {}
            (None, Noise::Loose) => mix.gravel += level,
            (None, Noise::Wet) => mix.splash += level,
            (None, Noise::Ridged) => mix.kerb += 2.0 * level,
        }
    }

    let squeal = loudest(&|car| {
        let is_hard =
            |wheel: &usize| matches!(surfaces.of(car.surfaces[*wheel]).sound.noise, Noise::Hard | Noise::Ridged);
        (0..4).filter(is_hard).map(|wheel| skid(car, wheel)).sum::<f32>() / 3.0
    });
    let wind = loudest(&|car| pace(car).powi(2) * (1.0 - 0.7 * car.handling.moves.slipstream));
    // The wake of another car drums on the body, in place of the steady wind.
    let buffet = 0.6 + 0.4 * (race.time() * BUFFET_HZ * std::f64::consts::TAU).sin() as f32;
    let whoosh = loudest(&|car| {
        let fans = if car.entrant.vehicle.dynamics().has_tyres() { 0.0 } else { 0.15 + 0.3 * car.controls.throttle };
        fans + f32::from(race.is_boosted(car))
            + car.handling.air_brake * pace(car).sqrt()
            + 0.45 * buffet * car.handling.moves.slipstream
    });
    let steady: [(Effect, _, _); 3] = [
        (|sounds| &sounds.squeal, squeal, &mut mix.squeal),
        (|sounds| &sounds.wind, wind, &mut mix.wind),
        (|sounds| &sounds.whoosh, whoosh, &mut mix.whoosh),
    ];
    for (index, (effect, level, synthesised)) in steady.into_iter().enumerate() {
        match clips.effect(effect, level, 0.0) {
            Some(own) => mix.loops.push((NO_CAR + 1 + index as u32, own)),
            None => *synthesised = level,
        }
    }
    mix
}

/// Each car's engine voice, by its id.
pub fn timbres(race: &RaceState) -> Vec<(u32, Timbre)> {
    let voice = |car: &Car| {
        let sound = &car.entrant.vehicle.sound;
        (car.id, Timbre { burble: sound.burble, rasp: sound.rasp, whine: sound.whine })
    };
    race.cars().iter().map(voice).collect()
}

/// How much it all echoes around the `watched` cars, from 0 to 1.
pub fn echo(race: &RaceState, watched: &[usize]) -> f32 {
    let around = |car: &usize| match race.cover_over(&race.cars()[*car]) {
        Cover::Open => 0.0,
        Cover::Cutting => 0.4,
        Cover::Tunnel => 1.0,
    };
    watched.iter().map(around).fold(0.0, f32::max)
}

/// The sounds of the last tick's events.
pub fn cues(race: &RaceState, camera: &Camera, watched: &[usize], effects: f32, clips: &mut Clips) -> Vec<Cue> {
    let heard = race.events().iter().filter_map(|event| sound_of(event, race, camera, watched, effects));
    let mut cues: Vec<_> = heard.map(|(effect, usual)| clips.cue(effect, usual)).collect();
    cues.extend(items::cues(race, camera, watched, effects, clips));
    cues
}

/// The usual sound of an effect, by its key in `game.json`.
fn synthesised(key: &str, gain: f32) -> Option<Cue> {
    let beep = |hz, seconds| Cue::Beep { hz, seconds, gain };
    Some(match key {
        "go" => beep(880.0, 0.7),
        "countdown" => beep(440.0, 0.25),
        "best_lap" => beep(1320.0, 0.3),
        "lap" => beep(990.0, 0.3),
        "pickup" => beep(1760.0, 0.18),
        "finish" => beep(660.0, 1.0),
        "reset" => beep(220.0, 0.25),
        "charge" => beep(1175.0, 0.1),
        "full_charge" => beep(1568.0, 0.1),
        "warning" => beep(1480.0, 0.05),
        "item_blocked" => beep(2090.0, 0.25),
        "menu_move" | "menu_choose" | "menu_back" => beep(590.0, 0.07),
        "kick" | "whoosh" | "wind" => Cue::Blast { seconds: 0.55, gain, pan: 0.0 },
        "crash" | "item_hit" => Cue::Thud { gain, pan: 0.0 },
        "scrape" | "squeal" => Cue::Rasp { gain, pan: 0.0 },
        _ => return None,
    })
}

/// Which effect an event makes, and the synthesised sound for that.
fn sound_of(
    event: &Event,
    race: &RaceState,
    camera: &Camera,
    watched: &[usize],
    effects: f32,
) -> Option<(Effect, Cue)> {
    let plain = |effect: Effect, key| Some((effect, synthesised(key, effects)?));
    match *event {
        Event::Countdown(0) => plain(|sounds| &sounds.go, "go"),
        Event::Countdown(_) => plain(|sounds| &sounds.countdown, "countdown"),
        Event::Lap { car, is_best: true, .. } if watched.contains(&car) => plain(|sounds| &sounds.best_lap, "best_lap"),
        Event::Lap { car, .. } if watched.contains(&car) => plain(|sounds| &sounds.lap, "lap"),
        Event::Pickup { car, .. } if watched.contains(&car) => plain(|sounds| &sounds.pickup, "pickup"),
        Event::Finished { car } if watched.contains(&car) => plain(|sounds| &sounds.finish, "finish"),
        Event::Reset { car, .. } if watched.contains(&car) => plain(|sounds| &sounds.reset, "reset"),
        Event::Charged { car, step: 1 } if watched.contains(&car) => plain(|sounds| &sounds.charge, "charge"),
        Event::Charged { car, .. } if watched.contains(&car) => plain(|sounds| &sounds.full_charge, "full_charge"),
        Event::Kick { car, step } => {
            let (loudness, pan) = placed(camera, race.cars()[car].state.motion.pose.position);
            let (loudness, pan) = if watched.contains(&car) { (1.0, 0.0) } else { (loudness * loudness, pan) };
            Some((
                |sounds| &sounds.kick,
                Cue::Blast { seconds: 0.2 + 0.35 * step as f32, gain: effects * loudness, pan },
            ))
        }
        Event::Impact { car, with: Layer::Wall, position, speed: ..=1.0 } if watched.contains(&car) => {
            let gain = effects * (race.cars()[car].speed().abs() / 30.0).min(1.0);
            let scrape: Effect = |sounds| &sounds.scrape;
            race.tick()
                .is_multiple_of(RASP_EVERY_TICKS)
                .then(|| (scrape, Cue::Rasp { gain, pan: placed(camera, position).1 }))
        }
        Event::Impact { car, with, position, speed } if speed > 1.0 => {
            let (loudness, pan) = placed(camera, position);
            let force = (speed / if with == Layer::Prop { 90.0 } else { 14.0 }).min(1.0);
            let gain = effects * force * if watched.contains(&car) { 1.0 } else { loudness * loudness };
            Some((|sounds| &sounds.crash, Cue::Thud { gain, pan }))
        }
        _ => None,
    }
}
