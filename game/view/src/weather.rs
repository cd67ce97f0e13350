//! Rain and snow, which fall only around each eye.

use glam::{DVec3, Vec3, Vec4};
use hairpin_engine::render::{Lighting, Sprite, SpritePlace, View};

use hairpin_race::sim::track::Track;
use hairpin_race::sim::track::theme::WeatherKind;

/// The box that the drops repeat in.
const CELL_M: DVec3 = DVec3::new(26.0, 14.0, 26.0);
/// A drop is drawn as far as it moves in this time.
const EXPOSURE_S: f32 = 0.022;
/// Steps that fill a box evenly, however many are taken.
const SPREAD: DVec3 = DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478);

/// What one eye, which moves at `velocity`, sees falling. There are at most `most` drops.
pub fn drops(track: &Track, lighting: &Lighting, view: &View, velocity: Vec3, time: f64, most: usize) -> Vec<Sprite> {
    let (fall, width, opacity) = match track.weather() {
        WeatherKind::Rain => (Vec3::new(2.0, -17.0, 1.0), 0.014, 0.42),
        WeatherKind::Snow => (Vec3::new(0.9, -2.2, 0.4), 0.05, 0.95),
        WeatherKind::Clear | WeatherKind::Fog | WeatherKind::Theme => return Vec::new(),
    };
    let eye = view.camera.position;
    let middle = (eye + view.camera.forward() * 11.0 + Vec3::Y * 3.0).as_dvec3();
    let colour = (lighting.ambient_above + lighting.sun * 0.6 + 0.3).extend(opacity);
    let trail = (fall - velocity * 0.3) * EXPOSURE_S;
    let drop = |index: usize| {
        let index = index as f64;
        let fallen = SPREAD * (index * index).rem_euclid(9973.0) * CELL_M
            + fall.as_dvec3() * time * (0.8 + 0.05 * (index % 8.0));
        let at = (middle + (fallen - middle).rem_euclid(CELL_M) - CELL_M / 2.0).as_vec3();
        let half = trail.clamp_length_min(2.0 * width) / 2.0;
        let clear_of_lens = (at.distance(eye) - 1.5).min(1.0);
        let place = SpritePlace::Streak(at - half, at + half, width);
        (clear_of_lens > 0.0).then(|| Sprite {
            place,
            colour: colour * Vec4::ONE.with_w(clear_of_lens),
            is_light: false,
        })
    };
    (0..(most as f32 * track.theme().weather.strength) as usize).filter_map(drop).collect()
}
