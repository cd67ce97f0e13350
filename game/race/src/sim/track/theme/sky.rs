//! A theme's light and weather, and what a track may change of them.

use hairpin_tuning::{Colour, Kind};
use hairpin_tuning::{choice, tunable};

choice! {
    /// What is in the air.
    pub enum WeatherKind { Theme = "theme", Clear = "clear", Rain = "rain", Snow = "snow", Fog = "fog" }
}

fn hour() -> Kind {
    Kind::number(0.0, 24.0)
}

tunable! {
    /// The light at one time of day.
    pub struct Light {
        /// The sky overhead.
        zenith: Colour = Colour::hex(0x4590ea) => Kind::Colour,
        /// The sky at the horizon, and the fog.
        horizon: Colour = Colour::hex(0xc5e2f6) => Kind::Colour,
        /// The sun, or the moon.
        sun: Colour = Colour::hex(0xfff6e2) => Kind::Colour,
        /// Multiplies its light.
        sun_strength: f32 = 1.0 => Kind::number(0.0, 3.0),
        /// The light in the shade.
        shade: Colour = Colour::hex(0x9eb1ce) => Kind::Colour,
        /// The light that bounces up from the ground.
        bounce: Colour = Colour::hex(0x959586) => Kind::Colour,
    }
}

impl Light {
    pub(super) fn of(colours: [u32; 5], sun_strength: f32) -> Self {
        let [zenith, horizon, sun, shade, bounce] = colours.map(Colour::hex);
        Self { zenith, horizon, sun, sun_strength, shade, bounce }
    }
}

tunable! {
    /// How the fog changes with distance and with height.
    pub struct Fog {
        /// Tints the fog close by. It turns to the horizon's colour with distance, which parts hills into layers.
        near_tint: Colour = Colour::hex(0xb4ccff) => Kind::Colour,
        /// How many times as much fog again lies in the lowest places.
        mist_scale: f32 = 1.0 => Kind::number(0.0, 12.0),
        /// How far over the road's lowest point that mist reaches.
        mist_height_m: f32 = 18.0 => Kind::number(1.0, 200.0),
    }
}

tunable! {
    /// What is done to all the colours of a place.
    pub struct Grade {
        /// Tints what the sun lights. White does nothing.
        highlights: Colour = Colour::hex(0xfff8ec) => Kind::Colour,
        /// Tints what is in the shade.
        shadows: Colour = Colour::hex(0xeef2ff) => Kind::Colour,
        /// Above 1, the sun is stronger and the shade deeper.
        contrast_scale: f32 = 1.15 => Kind::number(0.5, 2.0),
        /// Above 1, colours are stronger. 0 is grey.
        saturation_scale: f32 = 1.05 => Kind::number(0.0, 1.6),
    }
}

tunable! {
    /// The hour, the sun and the air.
    pub struct Sky {
        /// Day lasts from 8 to 16, dawn and dusk are at 6 and 18, and night falls by 19.5.
        hour: f32 = 13.0 => hour(),
        /// How high the sun is at noon.
        noon_height_deg: f32 = 50.0 => Kind::number(15.0, 89.0),
        /// Where it is at noon. 0 is down the map, and 90 to the right.
        noon_bearing_deg: f32 = -20.0 => Kind::number(-180.0, 180.0),
        /// The distance at which clear air hides a third of what is there.
        visibility_m: f32 = 1700.0 => Kind::number(100.0, 10_000.0),
        /// How many clouds there are.
        clouds: u32 = 26 => Kind::integer(0, 80),
        /// How the fog changes with distance and with height.
        fog: Fog,
        /// What is done to all the colours.
        grade: Grade,
        /// The light by day.
        day: Light,
        /// The light at dawn and at dusk.
        dusk: Light = Light::of([0x555daa, 0xf9b69b, 0xffc28a, 0xa2a0c8, 0x957c7c], 1.9) => Light::kind(),
        /// The light by night.
        night: Light = Light::of([0x0d102f, 0x4d2f69, 0xb0c7ff, 0x7c7ca6, 0x7c6181], 0.46) => Light::kind(),
    }
}

tunable! {
    /// Rain, snow or fog.
    pub struct Weather {
        /// What is in the air. Snow also lies on the land.
        kind: WeatherKind = WeatherKind::Clear => Kind::Choice(&WeatherKind::WORDS[1..]),
        /// How thick it is.
        strength: f32 = 0.6 => Kind::number(0.0, 1.0),
        /// In rain, this multiplies the grip of every surface. The AI allows for it.
        rain_grip_share: f32 = 1.0 => Kind::number(0.5, 1.0),
    }
}

tunable! {
    /// A track's own hour and weather, in place of its theme's.
    pub struct Conditions {
        /// The race is at `hour`. Otherwise it is at the theme's.
        has_hour: bool = false => Kind::Flag,
        /// The time of day.
        hour: f32 = 12.0 => hour(),
        /// What is in the air.
        weather: WeatherKind = WeatherKind::Theme => WeatherKind::kind(),
    }
}
