//! What a landscape takes from outside its track: the looks of the settings' sets.

use hairpin_engine::tuning::Table;
use hairpin_race::sim::Settings;
use hairpin_race::sim::props::PropSpec;
use hairpin_race::sim::surfaces::SurfaceLook;
use hairpin_race::sim::walls::WallLook;

/// It holds nothing that only the physics reads, so that tuning those makes no mesh again.
#[derive(Clone, PartialEq)]
pub struct Dressing {
    pub surfaces: Table<SurfaceLook>,
    pub walls: Table<WallLook>,
    pub props: Table<PropSpec>,
}

impl Dressing {
    pub fn new(settings: &Settings) -> Self {
        let look = |kind| (kind, PropSpec { mass_kg: 0.0, ..settings.props.of(kind).into_owned() });
        Self {
            surfaces: settings.surfaces.map(|surface| surface.look.clone()),
            walls: settings.walls.map(|wall| wall.look.clone()),
            props: settings.props.names().map(look).collect(),
        }
    }
}
