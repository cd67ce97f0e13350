//! The four themes that need no file. Their scenery is solid, so a change to a mix would change old tracks.

use std::sync::{Arc, LazyLock};

use hairpin_tuning::Colour;

use super::{Groove, Lead, Light, Scale, Skyline, Species, ThemeSpec};
use crate::sim::track::SceneryKind::{self, Bush, Cactus, House, Palm, Pine, Rock, Tower, Tree};
use crate::sim::track::Theme;

fn mix(shares: &[(SceneryKind, f32)]) -> Vec<Species> {
    shares.iter().map(|&(kind, share)| Species { kind, share }).collect()
}

pub fn coast_mix() -> Vec<Species> {
    mix(&[(House, 0.02), (Palm, 0.2), (Tree, 0.13), (Bush, 0.12), (Rock, 0.04)])
}

/// Level land and its patches, rock and its strata, the shore, the skyline and the walls' trim.
fn coloured(colours: [u32; 7], skyline: Skyline) -> ThemeSpec {
    let mut theme = ThemeSpec::default();
    let ground = &mut theme.ground;
    [
        ground.colour,
        ground.patches,
        ground.rock,
        ground.strata,
        ground.shore,
        ground.skyline_colour,
        theme.walls.trim,
    ] = colours.map(Colour::hex);
    ground.skyline = skyline;
    theme
}

fn mountains() -> ThemeSpec {
    let mut theme = coloured([0x5c9450, 0x8fa84e, 0x8d8391, 0x7d7585, 0x4b7a4c, 0x6a6490, 0xf0b429], Skyline::Peaks);
    (theme.sky.hour, theme.sky.noon_bearing_deg, theme.sky.visibility_m) = (17.6, 27.0, 1500.0);
    theme.ground.water = Colour::hex(0x3d6c9c);
    theme.scenery.spacing_m = 10.67;
    theme.scenery.mix = mix(&[(House, 0.006), (Pine, 0.5), (Rock, 0.1), (Bush, 0.05)]);
    (theme.music.scale, theme.music.groove, theme.music.lead) = (Scale::Dorian, Groove::Gallop, Lead::Flute);
    theme
}

fn city() -> ThemeSpec {
    let mut theme = coloured([0x565a70, 0x62667c, 0x565a70, 0x4e5268, 0x565a70, 0x30304a, 0xff3d9a], Skyline::Towers);
    (theme.sky.hour, theme.sky.noon_bearing_deg, theme.sky.visibility_m) = (23.0, -49.0, 620.0);
    theme.ground.has_sea = false;
    theme.scenery.spacing_m = 32.0;
    theme.scenery.mix = mix(&[(Tower, 0.96)]);
    (theme.music.scale, theme.music.groove, theme.music.lead) = (Scale::Minor, Groove::Disco, Lead::Saw);
    theme
}

fn desert() -> ThemeSpec {
    let mut theme = coloured([0xe0a05c, 0xebbd78, 0xb85a38, 0xcc7a4a, 0xe6b070, 0xb85a38, 0x168f8a], Skyline::Mesas);
    (theme.sky.hour, theme.sky.noon_bearing_deg, theme.sky.visibility_m) = (15.8, 98.0, 1400.0);
    theme.sky.day = Light::of([0x4b95c8, 0xf3dfc4, 0xffe7c5, 0xa6abc4, 0xb19376], 1.25);
    theme.ground.has_sea = false;
    theme.scenery.mix = mix(&[(House, 0.004), (Cactus, 0.11), (Rock, 0.14), (Bush, 0.06)]);
    (theme.music.scale, theme.music.groove, theme.music.lead) = (Scale::Mixolydian, Groove::Break, Lead::Pluck);
    theme
}

impl Theme {
    /// What a track with no theme file has.
    pub fn built_in(self) -> Arc<ThemeSpec> {
        static THEMES: LazyLock<[Arc<ThemeSpec>; 4]> =
            LazyLock::new(|| [ThemeSpec::default(), mountains(), city(), desert()].map(Arc::new));
        Arc::clone(&THEMES[self as usize])
    }
}
