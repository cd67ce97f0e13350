//! The contents of `themes/ID.json`. Only its scenery and its rain's grip can change a race.

mod built_in;
mod music;
mod sky;

use hairpin_tuning::{Colour, Kind};
use hairpin_tuning::{choice, tunable};
pub use music::Step;
pub use music::{Groove, Lead, Music, Scale, TuneError};
pub use sky::{Conditions, Light, Sky, Weather, WeatherKind};

use crate::sim::track::{Edge, SceneryKind};

choice! {
    /// What stands on the horizon.
    pub enum Skyline { Hills = "hills", Peaks = "peaks", Mesas = "mesas", Towers = "towers", None = "none" }
}

choice! {
    /// What a tarmac road looks to be made of.
    pub enum Paving { Asphalt = "asphalt", Slabs = "slabs", Cobbles = "cobbles" }
}

choice! {
    /// What is painted along the middle of a tarmac road.
    pub enum CentreLine { Dashed = "dashed", Double = "double", None = "none" }
}

choice! {
    /// What a row of shops is built as.
    pub enum Frontage { Terrace = "terrace", Blocks = "blocks", Lodges = "lodges", Sheds = "sheds", Stalls = "stalls" }
}

tunable! {
    /// The land, and what is beyond it.
    pub struct Ground {
        /// Level land.
        colour: Colour = Colour::hex(0x6dbb48) => Kind::Colour,
        /// Patches on it.
        patches: Colour = Colour::hex(0x9ccf52) => Kind::Colour,
        /// Steep land, and rocks.
        rock: Colour = Colour::hex(0xc9b48c) => Kind::Colour,
        /// Every other layer of the rock.
        strata: Colour = Colour::hex(0xb8a078) => Kind::Colour,
        /// The land's lowest edge.
        shore: Colour = Colour::hex(0xf3dfa6) => Kind::Colour,
        /// The land sinks into a sea. Otherwise it sinks into a plain, in the shore's colour.
        has_sea: bool = true => Kind::Flag,
        /// The sea, lakes and rivers.
        water: Colour = Colour::hex(0x14a8d0) => Kind::Colour,
        /// What stands on the horizon.
        skyline: Skyline = Skyline::Hills => Skyline::kind(),
        /// Its colour.
        skyline_colour: Colour = Colour::hex(0x4f9a78) => Kind::Colour,
    }
}

tunable! {
    /// How the road looks. None of it changes the grip.
    pub struct RoadStyle {
        /// What tarmac looks to be made of.
        paving: Paving = Paving::Asphalt => Paving::kind(),
        /// Tarmac.
        colour: Colour = Colour::hex(0x6c6f7e) => Kind::Colour,
        /// Dirt.
        dirt: Colour = Colour::hex(0x9c6238) => Kind::Colour,
        /// Grass.
        grass: Colour = Colour::hex(0x66b248) => Kind::Colour,
        /// What is painted along the middle.
        centre_line: CentreLine = CentreLine::Dashed => CentreLine::kind(),
        /// The lines.
        paint: Colour = Colour::hex(0xf6f1e4) => Kind::Colour,
        /// Every other stone of a kerb.
        kerb: Colour = Colour::hex(0xe84c2c) => Kind::Colour,
        /// How dark the racing line has been worn.
        wear: f32 = 0.6 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// How the walls and the buildings look.
    pub struct WallStyle {
        /// The edge of the road, wherever the track does not pick one.
        edge: Edge = Edge::Barrier => Edge::theme_kind(),
        /// Every other panel of a barrier, and painted steel.
        trim: Colour = Colour::hex(0x1fa9c4) => Kind::Colour,
        /// Stone walls, bridges and gates.
        stone: Colour = Colour::hex(0xcfc4ae) => Kind::Colour,
        /// What a row of shops is built as.
        frontage: Frontage = Frontage::Terrace => Frontage::kind(),
        /// Which four of the game's shop signs hang here: 0 for the first four, and so on.
        shop_signs: u32 = 0 => Kind::integer(0, 4),
        /// Shop fronts are painted between this and the next.
        facade: Colour = Colour::hex(0xf7d9a0) => Kind::Colour,
        /// The other end of their range.
        second_facade: Colour = Colour::hex(0xe8836a) => Kind::Colour,
        /// Roofs.
        roof: Colour = Colour::hex(0xcf5a3a) => Kind::Colour,
        /// Flags and billboards stand on the walls by day.
        has_flags: bool = true => Kind::Flag,
    }
}

tunable! {
    /// One kind of thing in a theme's own scenery.
    pub struct Species {
        /// What it is.
        kind: SceneryKind = SceneryKind::Tree => SceneryKind::built_in_kind(),
        /// The share of the plots that it takes.
        share: f32 = 0.1 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// What grows or is built on the land. It is solid.
    pub struct SceneryMix {
        /// The side of a square plot, which holds at most one thing.
        spacing_m: f32 = 12.8 => Kind::number(8.0, 64.0),
        /// The leaves of trees and bushes.
        leaves: Colour = Colour::hex(0x48a84c) => Kind::Colour,
        /// The needles of pines.
        needles: Colour = Colour::hex(0x2f7a58) => Kind::Colour,
        /// If all are houses or towers, they stand in rows.
        mix: Vec<Species> = built_in::coast_mix() => Kind::list(Species::kind(), 0, SceneryMix::MOST_SPECIES),
    }
}

impl SceneryMix {
    pub const MOST_SPECIES: usize = 12;
}

tunable! {
    /// The look and the sound of a place. Its id is its file's stem.
    pub struct ThemeSpec {
        /// A line about its character.
        description: String = String::new() => Kind::Text,
        /// The hour, the sun and the air.
        sky: Sky,
        /// Rain, snow or fog.
        weather: Weather,
        /// The land, and what is beyond it.
        ground: Ground,
        /// How the road looks.
        road: RoadStyle,
        /// How the walls and the buildings look.
        walls: WallStyle,
        /// What grows or is built on the land.
        scenery: SceneryMix,
        /// What is played in a race.
        music: Music,
    }
}
