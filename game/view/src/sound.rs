//! What a race sounds like from a camera.

use glam::Vec3;
use hairpin_engine::audio::{Cue, Mix, Motor, Timbre};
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
const BUFFET_HZ: f64 = 7.0;
/// A car that scrapes along a wall rasps this often.
const RASP_EVERY_TICKS: u64 = 8;

/// The loudness, from 0 to 1, and the side, from -1 (left) to 1, of a sound at `position`.
fn placed(camera: &Camera, position: Vec3) -> (f32, f32) {
    let offset = position - camera.position;
    let right = camera.forward().cross(Vec3::Y).normalize_or_zero();
    (HALF_DISTANCE_M / (HALF_DISTANCE_M + offset.length()), offset.normalize_or_zero().dot(right))
}

/// The steady sounds. `watched` are the cars on screen, which are heard close up; the camera is the first's.
pub fn mix(race: &RaceState, camera: &Camera, watched: &[usize], engines: f32, effects: f32) -> Mix {
    let own = || watched.iter().map(|index| &race.cars()[*index]);
    let listener = own().next().map_or(Vec3::ZERO, |car| car.state.motion.velocity);
    let motor = |(index, car): (usize, &Car)| {
        let motion = &car.state.motion;
        let (loudness, pan) = if watched.contains(&index) { (1.0, 0.0) } else { placed(camera, motion.pose.position) };
        let receding = (motion.velocity - listener).dot((motion.pose.position - camera.position).normalize_or_zero());
        let pulses_per_turn = match (car.entrant.vehicle.sound.cylinders, car.entrant.vehicle.looks.style) {
            (0, BodyStyle::Muscle | BodyStyle::Truck) => 1.5,
            (0, _) => 2.0,
            // Fewer than a real one has, which keeps the largest engines out of a whistle's range.
            (cylinders, _) => 0.5 + cylinders as f32 / 4.0,
        };
        Motor {
            id: car.id,
            hz: car.state.rpm / 60.0 * pulses_per_turn * SPEED_OF_SOUND_MPS
                / (SPEED_OF_SOUND_MPS + receding.clamp(-150.0, 150.0)),
            load: car.controls.throttle,
            gain: loudness * loudness * engines,
            pan,
        }
    };
    let loudest = |level: &dyn Fn(&Car) -> f32| own().map(level).fold(0.0, f32::max) * effects;
    let pace = |car: &Car| (car.state.motion.velocity.length() / 65.0).min(1.0);
    let noise = |car: &Car, wheel: usize| race.setup().settings.surfaces.of(car.surfaces[wheel]).sound.noise;
    let on = |car: &Car, wanted: Noise| {
        let is_heard = car.entrant.vehicle.dynamics().has_tyres() || wanted == Noise::Wet;
        let is_on =
            |wheel: &usize| is_heard && car.state.wheels[*wheel].ground.is_some() && noise(car, *wheel) == wanted;
        (0..4).filter(is_on).count() as f32 / 4.0 * pace(car).sqrt()
    };
    // The wake of another car drums on the body, in place of the steady wind.
    let buffet = 0.6 + 0.4 * (race.time() * BUFFET_HZ * std::f64::consts::TAU).sin() as f32;
    Mix {
        motors: race.cars().iter().enumerate().map(motor).collect(),
        squeal: loudest(&|car| {
            (0..4)
                .filter(|wheel| matches!(noise(car, *wheel), Noise::Hard | Noise::Ridged))
                .map(|wheel| skid(car, wheel))
                .sum::<f32>()
                / 3.0
        }),
        gravel: loudest(&|car| on(car, Noise::Loose)),
        splash: loudest(&|car| on(car, Noise::Wet)),
        kerb: loudest(&|car| 2.0 * on(car, Noise::Ridged)),
        wind: loudest(&|car| pace(car).powi(2) * (1.0 - 0.7 * car.handling.moves.slipstream)),
        whoosh: loudest(&|car| {
            let fans =
                if car.entrant.vehicle.dynamics().has_tyres() { 0.0 } else { 0.15 + 0.3 * car.controls.throttle };
            fans + f32::from(race.is_boosted(car))
                + car.handling.air_brake * pace(car).sqrt()
                + 0.45 * buffet * car.handling.moves.slipstream
        }),
    }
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
pub fn cues(race: &RaceState, camera: &Camera, watched: &[usize], effects: f32) -> impl Iterator<Item = Cue> {
    let beep = move |hz, seconds| Some(Cue::Beep { hz, seconds, gain: effects });
    race.events().iter().filter_map(move |event| match *event {
        Event::Countdown(0) => beep(880.0, 0.7),
        Event::Countdown(_) => beep(440.0, 0.25),
        Event::Lap { car, is_best, .. } if watched.contains(&car) => beep(if is_best { 1320.0 } else { 990.0 }, 0.3),
        Event::Pickup { car } if watched.contains(&car) => beep(1760.0, 0.18),
        Event::Finished { car } if watched.contains(&car) => beep(660.0, 1.0),
        Event::Reset { car, .. } if watched.contains(&car) => beep(220.0, 0.25),
        Event::Charged { car, step } if watched.contains(&car) => beep(if step == 1 { 1175.0 } else { 1568.0 }, 0.1),
        Event::Kick { car, step } => {
            let (loudness, pan) = placed(camera, race.cars()[car].state.motion.pose.position);
            let (loudness, pan) = if watched.contains(&car) { (1.0, 0.0) } else { (loudness * loudness, pan) };
            Some(Cue::Blast { seconds: 0.2 + 0.35 * step as f32, gain: effects * loudness, pan })
        }
        Event::Impact { car, with: Layer::Wall, position, speed: ..=1.0 } if watched.contains(&car) => {
            let gain = effects * (race.cars()[car].speed().abs() / 30.0).min(1.0);
            race.tick().is_multiple_of(RASP_EVERY_TICKS).then(|| Cue::Rasp { gain, pan: placed(camera, position).1 })
        }
        Event::Impact { car, with, position, speed } if speed > 1.0 => {
            let (loudness, pan) = placed(camera, position);
            let force = (speed / if with == Layer::Prop { 90.0 } else { 14.0 }).min(1.0);
            Some(Cue::Thud {
                gain: effects * force * if watched.contains(&car) { 1.0 } else { loudness * loudness },
                pan,
            })
        }
        _ => None,
    })
}
