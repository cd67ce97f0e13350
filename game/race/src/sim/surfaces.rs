//! What cars drive on and into.

use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

/// As the range of [`SurfaceFeel::grip`] has it.
const LEAST_GRIP: f32 = 0.05;

choice! {
    /// What is under a wheel.
    pub enum Surface { Tarmac = "tarmac", Dirt = "dirt", Grass = "grass", Sand = "sand", Ice = "ice", Kerb = "kerb", Oil = "oil", Water = "water" }
}

impl Surface {
    /// Describes a field that names what a road or its run-off is made of.
    pub(crate) fn road_kind() -> Kind {
        Kind::Choice(&Self::WORDS[..Self::Kerb as usize])
    }

    /// Describes a field that names what a patch is made of.
    pub(crate) fn patch_kind() -> Kind {
        Kind::Choice(&Self::WORDS[Self::Oil as usize..])
    }
}

choice! {
    /// What lines one side of the road.
    pub enum Wall { Solid = "solid", Tyres = "tyres", None = "none" }
}

tunable! {
    /// How a surface treats a tyre.
    pub struct SurfaceFeel {
        /// Multiplies the tyre's grip.
        grip: f32 = 1.0 => Kind::number(0.05, 2.0),
        /// Share of the speed that it takes away each second.
        drag_per_s: f32 = 0.0 => Kind::number(0.0, 3.0),
    }
}

tunable! {
    /// The grip and drag of each surface.
    pub struct Surfaces {
        /// The usual road.
        tarmac: SurfaceFeel,
        /// Loose but quick.
        dirt: SurfaceFeel = SurfaceFeel { grip: 0.74, drag_per_s: 0.02 } => SurfaceFeel::kind(),
        /// Also the ground beyond the road.
        grass: SurfaceFeel = SurfaceFeel { grip: 0.65, drag_per_s: 0.2 } => SurfaceFeel::kind(),
        /// Bogs a car down.
        sand: SurfaceFeel = SurfaceFeel { grip: 0.66, drag_per_s: 0.3 } => SurfaceFeel::kind(),
        /// Almost no grip.
        ice: SurfaceFeel = SurfaceFeel { grip: 0.36, drag_per_s: 0.0 } => SurfaceFeel::kind(),
        /// The striped edge of a corner.
        kerb: SurfaceFeel = SurfaceFeel { grip: 0.95, drag_per_s: 0.02 } => SurfaceFeel::kind(),
        /// A patch that takes the grip away.
        oil: SurfaceFeel = SurfaceFeel { grip: 0.2, drag_per_s: 0.0 } => SurfaceFeel::kind(),
        /// A patch that drags.
        water: SurfaceFeel = SurfaceFeel { grip: 0.7, drag_per_s: 0.8 } => SurfaceFeel::kind(),
    }
}

impl Surfaces {
    pub fn scale_grip(&mut self, share: f32) {
        let Self { tarmac, dirt, grass, sand, ice, kerb, oil, water } = self;
        for surface in [tarmac, dirt, grass, sand, ice, kerb, oil, water] {
            surface.grip = (surface.grip * share).max(LEAST_GRIP);
        }
    }

    pub fn of(&self, surface: Surface) -> &SurfaceFeel {
        match surface {
            Surface::Tarmac => &self.tarmac,
            Surface::Dirt => &self.dirt,
            Surface::Grass => &self.grass,
            Surface::Sand => &self.sand,
            Surface::Ice => &self.ice,
            Surface::Kerb => &self.kerb,
            Surface::Oil => &self.oil,
            Surface::Water => &self.water,
        }
    }
}

tunable! {
    /// How a wall treats a car.
    pub struct WallFeel {
        /// Speed lost along the wall for each m/s of speed into it.
        scrub_share: f32 = 0.16 => Kind::number(0.0, 2.0),
        /// Share of the speed lost each second while scraping along it.
        scrape_per_s: f32 = 0.25 => Kind::number(0.0, 3.0),
        /// Share of the speed into the wall that comes back out.
        bounce_share: f32 = 0.12 => Kind::number(0.0, 0.8),
        /// How far it may turn a car's path, in one spell of touching, and still count as a graze.
        graze_deg: f32 = 14.0 => Kind::number(0.0, 45.0),
        /// What turning a car beyond a graze costs: at 1, each further 10° takes a sixth of its speed.
        turning_cost: f32 = 3.0 => Kind::number(0.0, 8.0),
        /// Share of the engine's power lost for each 10 m/s that it takes beyond a graze. Without it, a wall is a free brake.
        power_loss_share: f32 = 0.25 => Kind::number(0.0, 1.0),
        /// Time for all of the power to come back.
        power_return_s: f32 = 20.0 => Kind::number(0.5, 30.0),
    }
}

tunable! {
    /// What hitting a wall costs.
    pub struct Walls {
        /// Concrete, which a car glances off.
        solid: WallFeel,
        /// Stacked tyres, which soak a hit up.
        tyres: WallFeel = WallFeel { scrub_share: 0.26, scrape_per_s: 0.3, bounce_share: 0.1, ..WallFeel::default() } => WallFeel::kind(),
    }
}
