//! What lines the road. A designer adds to the set under `walls` in the settings.

use hairpin_tuning::{BuiltIn, Colour, Kind, Name, Table, Tunable, choice, tunable};

/// What lines one side of the road, by its name.
pub type Wall = Name;
/// The solid wall is the first, and so stands in for a name that is not there.
pub type Walls = Table<WallSpec>;

/// The set's name.
pub const WALLS: &str = "walls";
pub const SOLID: Wall = Name::known("solid");
pub const TYRES: Wall = Name::known("tyres");
/// An open edge. It is no member of the set.
pub const NO_WALL: Wall = Name::known("none");

choice! {
    /// The shape of a wall that has no model.
    pub enum WallShape { Edge = "edge", Tyres = "tyres", Block = "block" }
}

tunable! {
    /// How a wall is drawn. None of it changes where a car is stopped.
    pub struct WallLook {
        /// The edge that the point or the theme gives, stacked tyres, or a plain block.
        shape: WallShape = WallShape::Block => WallShape::kind(),
        /// The colour of a block.
        colour: Colour = Colour::hex(0xe0b850) => Kind::Colour,
        /// The height of a block or a model.
        height_m: f32 = 1.05 => Kind::number(0.2, 8.0),
        /// A glTF file in the data folder's models/, which is repeated along the wall in place of the shape.
        model: String = String::new() => Kind::File("models"),
    }
}

tunable! {
    /// One kind of wall.
    pub struct WallSpec {
        /// Speed lost along the wall for each m/s of speed into it.
        scrub_share: f32 = 0.16 => Kind::number(0.0, 2.0),
        /// Share of the speed lost each second while scraping along it.
        scrape_per_s: f32 = 0.25 => Kind::number(0.0, 3.0),
        /// Share of the speed into the wall that comes back out.
        bounce_share: f32 = 0.12 => Kind::number(0.0, 0.8),
        /// How far it may turn a car's path, in one spell of touching, and still count as a graze.
        graze_deg: f32 = 14.0 => Kind::number(0.0, 45.0),
        /// What turning a car beyond a graze costs: at 1, each further 10° takes a sixth of its speed.
        turning_cost: f32 = 4.0 => Kind::number(0.0, 8.0),
        /// Share of the engine's power lost for each 10 m/s that it takes beyond a graze. Without it, a wall is a free brake.
        power_loss_share: f32 = 0.5 => Kind::number(0.0, 1.0),
        /// How long the power stays lost, while the engine smokes.
        power_hold_s: f32 = 2.4 => Kind::number(0.0, 30.0),
        /// Time for all of the power to come back after that.
        power_return_s: f32 = 0.6 => Kind::number(0.5, 30.0),
        /// How it is drawn.
        look: WallLook,
    }
}

fn built_in() -> [BuiltIn<WallSpec>; 2] {
    let shaped = |shape| WallSpec { look: WallLook { shape, ..WallLook::default() }, ..WallSpec::default() };
    let tyres = WallSpec { scrub_share: 0.26, scrape_per_s: 0.3, bounce_share: 0.1, ..shaped(WallShape::Tyres) };
    [
        ("solid", "Concrete, which a car glances off. Obstacles are as hard as this.", shaped(WallShape::Edge)),
        ("tyres", "Stacked tyres, which soak a hit up.", tyres),
    ]
}

pub fn usual_walls() -> Walls {
    Table::built_in(built_in())
}

pub fn walls_kind() -> Kind {
    Kind::table(WallSpec::kind(), built_in(), "A kind of wall of your own.", &WallSpec::default())
}
