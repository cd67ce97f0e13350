//! What lines the road, and what spans it.

use hairpin_tuning::Kind;
use hairpin_tuning::choice;

choice! {
    /// What a wall looks like.
    pub enum Edge {
        Theme = "theme", Barrier = "barrier", Rail = "rail", Fence = "fence", Stone = "stone", Quay = "quay", Bank = "bank",
        Hoarding = "hoarding", Crowd = "crowd", Rock = "rock", Shops = "shops",
    }
}

choice! {
    /// What is built or hung over the road. It is only for show.
    pub enum Overhead {
        None = "none", Bunting = "bunting", Lanterns = "lanterns", Arcade = "arcade", Gallery = "gallery", Truss = "truss",
        Cables = "cables", Hoops = "hoops", Pipes = "pipes", Boughs = "boughs",
    }
}

impl Edge {
    /// Describes a theme's choice. It has no tall edge, so that no theme changes a wall.
    pub(crate) fn theme_kind() -> Kind {
        Kind::Choice(&Self::WORDS[1..Self::Crowd as usize])
    }

    /// Whether it stops a car and the camera as high up as a tunnel's wall does.
    pub fn is_tall(self) -> bool {
        matches!(self, Self::Rock | Self::Shops)
    }

    /// How much land it takes behind the wall.
    pub fn depth_m(self) -> f32 {
        match self {
            Self::Shops => 11.0,
            Self::Rock => 8.0,
            Self::Crowd | Self::Bank => 3.0,
            _ => 0.0,
        }
    }
}
