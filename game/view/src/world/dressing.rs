//! What a landscape takes from outside its track: the looks of the settings' sets, and the game's signs.

use std::sync::Arc;

use hairpin_content::project::{GameFile, Signs};
use hairpin_content::words::Words;
use hairpin_engine::tuning::Table;
use hairpin_engine::typeface::Typeface;
use hairpin_race::sim::Settings;
use hairpin_race::sim::props::PropSpec;
use hairpin_race::sim::surfaces::SurfaceLook;
use hairpin_race::sim::walls::WallLook;

/// What a game writes beside the road.
#[derive(Clone, PartialEq)]
pub struct Signage {
    /// Each board has its words, even where the game leaves them to the title.
    pub signs: Signs,
    /// What the gantry at the end of a stage says.
    pub finish: String,
    pub typeface: Typeface,
}

impl Signage {
    pub fn new(game: &GameFile, words: &Words, typeface: Typeface) -> Self {
        let mut signs = Signs { gantry: game.gantry(), ..game.signs.clone() };
        for board in signs.hoardings.iter_mut().chain(&mut signs.shops).filter(|board| board.text.trim().is_empty()) {
            board.text = game.gantry();
        }
        Self { signs, finish: words.get("hud-finish"), typeface }
    }
}

impl Default for Signage {
    fn default() -> Self {
        Self::new(&GameFile::default(), Words::english(), Typeface::default())
    }
}

/// It holds nothing that only the physics reads, so that tuning those makes no mesh again.
#[derive(Clone, PartialEq)]
pub struct Dressing {
    pub surfaces: Table<SurfaceLook>,
    pub walls: Table<WallLook>,
    pub props: Table<PropSpec>,
    pub signage: Arc<Signage>,
}

impl Dressing {
    pub fn new(settings: &Settings, signage: &Arc<Signage>) -> Self {
        let look = |kind| (kind, PropSpec { mass_kg: 0.0, ..settings.props.of(kind).into_owned() });
        Self {
            surfaces: settings.surfaces.map(|surface| surface.look.clone()),
            walls: settings.walls.map(|wall| wall.look.clone()),
            props: settings.props.names().map(look).collect(),
            signage: Arc::clone(signage),
        }
    }
}
