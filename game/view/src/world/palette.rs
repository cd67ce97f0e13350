//! The art direction: faceted shapes in bold, flat colours, which the theme and the weather choose.

use hairpin_engine::render::Material;
use hairpin_engine::tuning::Colour;

use super::patterns::Pattern;
use super::{Dressing, daylight};
use hairpin_race::sim::surfaces::{Finish, Surface, SurfaceLook};
use hairpin_race::sim::track::Track;
use hairpin_race::sim::track::theme::{Ground, Paving, RoadStyle, WallStyle, WeatherKind};

pub const CREAM: Colour = Colour::hex(0xf6f1e4);
pub const CORAL: Colour = Colour::hex(0xe84c2c);
pub const INK: Colour = Colour::hex(0x20222e);
pub const STEEL: Colour = Colour::hex(0x596078);
pub const CONCRETE: Colour = Colour::hex(0xbdb6aa);
pub const YELLOW: Colour = Colour::hex(0xf7c531);
pub const AQUA: Colour = Colour::hex(0x2ee6ff);
pub const SNOW: Colour = Colour::hex(0xf4f8ff);
pub const WOOD: Colour = Colour::hex(0x9a6a40);
/// Of flags, shirts and lanterns.
pub const FESTIVE: [Colour; 5] = [CORAL, YELLOW, CREAM, Colour::hex(0x22b8b0), Colour::hex(0x3f6fe0)];

/// All of a theme that the meshes are made from. The light is apart from it, so that a change of hour remakes none.
#[derive(Clone, PartialEq)]
pub struct Palette {
    pub ground: Ground,
    pub road: RoadStyle,
    pub walls: WallStyle,
    pub leaves: Colour,
    pub needles: Colour,
    pub is_night: bool,
    pub is_wet: bool,
    pub is_snowy: bool,
    pub dressing: Dressing,
}

impl Palette {
    pub fn of(track: &Track, dressing: &Dressing) -> Self {
        let theme = track.theme();
        let mut palette = Self {
            ground: theme.ground.clone(),
            road: theme.road.clone(),
            walls: theme.walls.clone(),
            leaves: theme.scenery.leaves,
            needles: theme.scenery.needles,
            is_night: daylight::is_night(track),
            is_wet: track.weather() == WeatherKind::Rain,
            is_snowy: track.weather() == WeatherKind::Snow,
            dressing: dressing.clone(),
        };
        if palette.is_snowy {
            let Ground { colour, patches, shore, .. } = &mut palette.ground;
            for covered in [colour, patches, shore, &mut palette.road.grass, &mut palette.walls.roof] {
                *covered = covered.mix(SNOW, 0.9);
            }
        }
        palette
    }

    /// The sea or the plain.
    pub fn base(&self) -> Material {
        if self.ground.has_sea { self.water() } else { Pattern::Mottle.in_colour(self.ground.shore) }
    }

    pub fn water(&self) -> Material {
        Material { roughness: 0.33, ..Pattern::Ripples.in_colour(self.ground.water) }
    }

    /// Level land, which is lighter on snow than on soil.
    pub fn soil(&self, colour: Colour) -> Material {
        if self.is_snowy { Pattern::Ripples } else { Pattern::Mottle }.in_colour(colour)
    }

    /// Each surface has its own colour and grain, so that it is known before the car reaches it.
    pub fn surface(&self, surface: Surface) -> Material {
        let &SurfaceLook { finish, colour, roughness, metalness, glow } = self.dressing.surfaces.of(surface);
        let own = |pattern: Pattern| Material { roughness, metalness, glow, ..pattern.in_colour(colour) };
        let darkened = |colour: Colour| colour.mix(INK, if self.is_wet { 0.25 } else { 0.0 });
        match finish {
            Finish::Road => {
                let pattern = match self.road.paving {
                    Paving::Asphalt => Pattern::Grain,
                    Paving::Slabs => Pattern::Slabs,
                    Paving::Cobbles => Pattern::Cobbles,
                };
                let dry = if self.is_night { 0.55 } else { 0.85 };
                Material {
                    roughness: if self.is_wet { 0.17 } else { dry },
                    ..pattern.in_colour(darkened(self.road.colour))
                }
            }
            Finish::Dirt => Material {
                roughness: if self.is_wet { 0.55 } else { 0.9 },
                ..Pattern::Mottle.in_colour(darkened(self.road.dirt))
            },
            Finish::Grass => self.soil(self.road.grass),
            Finish::Kerb => Material::matte(self.road.kerb),
            Finish::Plain => own(Pattern::Plain),
            Finish::Grainy => own(Pattern::Grain),
            Finish::Mottled => own(Pattern::Mottle),
            Finish::Rippled => own(Pattern::Ripples),
            Finish::Slabs => own(Pattern::Slabs),
            Finish::Cobbles => own(Pattern::Cobbles),
            Finish::Planks => own(Pattern::Planks),
            Finish::Checked => own(Pattern::Checker),
        }
    }
}
