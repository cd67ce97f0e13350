//! The art direction: faceted shapes in bold, flat colours, with a different light for each theme.

use glam::Vec3;
use hairpin_engine::render::{Lighting, Material};
use hairpin_engine::tuning::Colour;

use super::patterns::Pattern;
use crate::sim::surfaces::Surface;
use crate::sim::track::Theme;

pub const CREAM: Colour = Colour::hex(0xf6f1e4);
pub const CORAL: Colour = Colour::hex(0xe84c2c);
pub const INK: Colour = Colour::hex(0x20222e);
pub const STEEL: Colour = Colour::hex(0x596078);
pub const CONCRETE: Colour = Colour::hex(0xbdb6aa);

pub struct Palette {
    pub lighting: Lighting,
    /// Level ground, in two shades.
    pub land: [Colour; 2],
    pub cliff: Colour,
    /// The land's lowest edge, and the sea or plain that it sinks into.
    pub shore: Colour,
    pub base: Material,
    pub far_hills: Colour,
    /// Every other panel of a wall.
    pub trim: Colour,
    pub is_night: bool,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let hex = Colour::hex;
        let light = |to_sun: [f32; 3], [sun, zenith, horizon, above, below]: [[f32; 3]; 5], visibility_m| Lighting {
            to_sun: to_sun.into(),
            sun: sun.into(),
            zenith: zenith.into(),
            horizon: horizon.into(),
            ambient_above: above.into(),
            ambient_below: below.into(),
            visibility_m,
        };
        match theme {
            Theme::Coast => Self {
                lighting: Lighting { to_sun: Vec3::new(-0.4, 0.72, 0.55), visibility_m: 1700.0, ..Lighting::default() },
                land: [hex(0x6dbb48), hex(0x9ccf52)],
                cliff: hex(0xc9b48c),
                shore: hex(0xf3dfa6),
                base: Material { roughness: 0.45, ..Pattern::Ripples.in_colour(hex(0x14b0d0)) },
                far_hills: hex(0x4f9a78),
                trim: hex(0x1fa9c4),
                is_night: false,
            },
            Theme::Mountains => Self {
                lighting: light(
                    [-0.78, 0.3, 0.5],
                    [[1.9, 1.02, 0.48], [0.09, 0.11, 0.4], [0.95, 0.47, 0.33], [0.36, 0.35, 0.58], [0.3, 0.2, 0.2]],
                    1500.0,
                ),
                land: [hex(0x5c9450), hex(0x8fa84e)],
                cliff: hex(0x8d8391),
                shore: hex(0x4b7a4c),
                base: Material { roughness: 0.3, ..Pattern::Ripples.in_colour(hex(0x3d6c9c)) },
                far_hills: hex(0x6a6490),
                trim: hex(0xf0b429),
                is_night: false,
            },
            Theme::City => Self {
                lighting: light(
                    [0.4, 0.62, -0.6],
                    [
                        [0.2, 0.26, 0.46],
                        [0.004, 0.005, 0.028],
                        [0.075, 0.028, 0.14],
                        [0.2, 0.2, 0.38],
                        [0.2, 0.12, 0.22],
                    ],
                    620.0,
                ),
                land: [hex(0x565a70), hex(0x62667c)],
                cliff: hex(0x565a70),
                shore: hex(0x565a70),
                base: Pattern::Grain.in_colour(hex(0x565a70)),
                far_hills: hex(0x30304a),
                trim: hex(0xff3d9a),
                is_night: true,
            },
            Theme::Desert => Self {
                lighting: light(
                    [0.55, 0.52, 0.62],
                    [[1.25, 1.0, 0.7], [0.07, 0.3, 0.58], [0.9, 0.74, 0.55], [0.38, 0.41, 0.55], [0.44, 0.29, 0.18]],
                    1400.0,
                ),
                land: [hex(0xe0a05c), hex(0xebbd78)],
                cliff: hex(0xb85a38),
                shore: hex(0xe6b070),
                base: Pattern::Mottle.in_colour(hex(0xe6b070)),
                far_hills: hex(0xb85a38),
                trim: hex(0x168f8a),
                is_night: false,
            },
        }
    }

    /// Each surface has its own colour and grain, so that it is known before the car reaches it.
    pub fn surface(&self, surface: Surface) -> Material {
        let hex = Colour::hex;
        match surface {
            Surface::Tarmac => Material {
                roughness: if self.is_night { 0.55 } else { 0.85 },
                ..Pattern::Grain.in_colour(hex(0x6c6f7e))
            },
            Surface::Dirt => Pattern::Mottle.in_colour(hex(0x9c6238)),
            Surface::Grass => Pattern::Mottle.in_colour(hex(0x66b248)),
            Surface::Sand => Pattern::Ripples.in_colour(hex(0xf7dd9a)),
            Surface::Ice => Material { roughness: 0.12, ..Pattern::Ripples.in_colour(hex(0xc4ecff)) },
            Surface::Kerb => Material::matte(CORAL),
            Surface::Oil => Material { roughness: 0.3, metalness: 0.6, ..Pattern::Ripples.in_colour(hex(0x1e1230)) },
            Surface::Water => Material { roughness: 0.12, ..Pattern::Ripples.in_colour(hex(0x3aa4e0)) },
        }
    }
}
