//! From a theme, an hour and the weather to the light.

use glam::{FloatExt, Quat, Vec3};
use hairpin_engine::render::Lighting;
use hairpin_engine::tuning::Colour;

use hairpin_race::sim::track::Track;
use hairpin_race::sim::track::theme::{Light, WeatherKind};

/// Hours from noon at which the day's light begins to go, dusk is at its fullest, and night has fallen.
const DAY_ENDS_H: f32 = 4.0;
const DUSK_H: f32 = 6.0;
const NIGHT_H: f32 = 7.5;
/// Any lower, and shadows would cover the whole road.
const LOWEST_SUN_DEG: f32 = 13.0;
const MOON_DEG: f32 = 38.0;

fn from_noon(track: &Track) -> f32 {
    (track.hour() - 12.0).abs()
}

/// Whether the lamps are lit.
pub fn is_night(track: &Track) -> bool {
    from_noon(track) > DUSK_H.midpoint(NIGHT_H)
}

/// From 0 under a clear sky to 1.
pub fn overcast(track: &Track) -> f32 {
    if track.weather() == WeatherKind::Clear { 0.0 } else { 0.35 + 0.65 * track.theme().weather.strength }
}

fn linear(light: &Light) -> [Vec3; 5] {
    let [sun, zenith, horizon, shade, bounce] = [light.sun, light.zenith, light.horizon, light.shade, light.bounce];
    [sun.linear() * light.sun_strength, zenith.linear(), horizon.linear(), shade.linear(), bounce.linear()]
}

pub fn lighting(track: &Track) -> Lighting {
    let (sky, from_noon) = (&track.theme().sky, from_noon(track));
    let dusk_share = f32::inverse_lerp(DAY_ENDS_H, DUSK_H, from_noon).clamp(0.0, 1.0);
    let night_share = f32::inverse_lerp(DUSK_H, NIGHT_H, from_noon).clamp(0.0, 1.0);
    let [day, dusk, night] = [&sky.day, &sky.dusk, &sky.night].map(linear);
    let [sun, zenith, horizon, shade, bounce] =
        std::array::from_fn(|part| day[part].lerp(dusk[part], dusk_share).lerp(night[part], night_share));

    let sun_deg = sky.noon_height_deg.lerp(LOWEST_SUN_DEG, (from_noon / DUSK_H).min(1.0).powi(2));
    let (rise, run) = sun_deg.lerp(MOON_DEG, night_share).to_radians().sin_cos();
    let bearing = (sky.noon_bearing_deg - 15.0 * (track.hour() - 12.0)).to_radians();

    // Cloud takes the colour out of the sky, and spreads the sun's light over all of it.
    let overcast = overcast(track);
    let greyed = |light: Vec3| light.lerp(Vec3::new(0.93, 1.0, 1.1) * light.element_sum() / 3.0, 0.7 * overcast);
    let horizon = greyed(horizon) * (1.0 - 0.25 * overcast);
    let thickest_m = match track.weather() {
        WeatherKind::Fog => 90.0,
        WeatherKind::Rain | WeatherKind::Snow => 260.0,
        WeatherKind::Clear | WeatherKind::Theme => sky.visibility_m,
    };
    // A tint changes the hue, and leaves the brightness.
    let tint = |colour: Colour| colour.linear() * 3.0 / colour.linear().element_sum().max(0.01);
    let (grade, lowest) = (&sky.grade, track.stations.iter().map(|station| station.centre.y).fold(f32::MAX, f32::min));
    let in_shade = tint(grade.shadows) / grade.contrast_scale;
    Lighting {
        to_sun: Quat::from_rotation_y(bearing) * Vec3::new(0.0, rise, run),
        sun: sun * (1.0 - 0.8 * overcast) * tint(grade.highlights) * grade.contrast_scale,
        zenith: zenith.lerp(horizon * 0.55, overcast),
        horizon,
        ambient_above: greyed(shade) * in_shade + sun * 0.25 * overcast * grade.contrast_scale,
        ambient_below: greyed(bounce) * in_shade,
        near_fog: sky.fog.near_tint.linear(),
        mist_density: sky.fog.mist_scale,
        mist_m: [lowest, lowest + sky.fog.mist_height_m],
        saturation: grade.saturation_scale,
        visibility_m: sky.visibility_m * (thickest_m / sky.visibility_m).min(1.0).powf(track.theme().weather.strength),
    }
}
