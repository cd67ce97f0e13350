//! The built-in pieces of scenery, as the physics knows them. Each stands on its origin and faces +Z.

use glam::{Vec3, vec3};
use hairpin_engine::choice;

/// How many sizes of tower there are.
pub(crate) const TOWERS: u32 = 8;

choice! {
    /// A built-in piece of scenery, or a glTF model.
    pub enum SceneryKind {
        Pine = "pine", Tree = "tree", Palm = "palm", Cactus = "cactus", Bush = "bush", Rock = "rock", Crag = "crag",
        House = "house", Tower = "tower", Barn = "barn", Lighthouse = "lighthouse", Windmill = "windmill", Arch = "arch",
        Stand = "stand", Lamp = "lamp", Flag = "flag", Billboard = "billboard", Container = "container",
        Barrel = "barrel", Bale = "bale", Fence = "fence", Model = "model",
    }
}

pub(crate) fn tower_size(variant: u32) -> Vec3 {
    vec3(16.0 + (variant * 5 % 8) as f32, 15.0 + (variant * variant * 7 % 55) as f32, 16.0 + (variant * 3 % 7) as f32)
}

/// The lowest and the highest corner of a box that stands `x` to the side.
pub(super) fn upright(x: f32, size: Vec3) -> [Vec3; 2] {
    [vec3(x - size.x / 2.0, 0.0, -size.z / 2.0), vec3(x + size.x / 2.0, size.y, size.z / 2.0)]
}

impl SceneryKind {
    /// The boxes that stop a car: a tree's trunk, and not its leaves. A model's box is in the track's file.
    pub(super) fn blocks(self, variant: u32) -> Vec<[Vec3; 2]> {
        let one = |x: f32, y: f32, z: f32| vec![upright(0.0, vec3(x, y, z))];
        let two = |apart: f32, size: Vec3| vec![upright(-apart / 2.0, size), upright(apart / 2.0, size)];
        match self {
            Self::Pine | Self::Tree | Self::Palm => one(0.7, 6.0, 0.7),
            Self::Cactus => one(0.9, 5.0, 0.9),
            Self::Bush => one(1.7, 1.3, 1.7),
            Self::Rock => one(2.5, 1.6, 2.5),
            Self::Crag => one(13.0, 20.0, 13.0),
            Self::House => one(7.0, 6.0, 9.0),
            Self::Tower => vec![upright(0.0, tower_size(variant))],
            Self::Barn => two(24.0, vec3(0.8, 7.0, 30.0)),
            Self::Lighthouse => one(6.4, 30.0, 6.4),
            Self::Windmill => one(6.0, 16.0, 6.0),
            Self::Arch => two(32.0, vec3(6.0, 12.0, 6.0)),
            Self::Stand => vec![[vec3(-11.0, -6.0, -4.2), vec3(11.0, 7.0, 3.0)]],
            Self::Lamp => one(0.3, 7.0, 0.3),
            Self::Flag => one(0.2, 6.0, 0.2),
            Self::Billboard => two(4.9, vec3(0.3, 3.9, 0.3)),
            Self::Container => one(2.5, 2.6, 6.0),
            Self::Barrel => one(0.7, 1.0, 0.7),
            Self::Bale => one(1.6, 0.9, 0.9),
            Self::Fence => one(0.2, 1.2, 4.0),
            Self::Model => Vec::new(),
        }
    }

    /// The radius of the ground that it takes, leaves and all.
    pub(super) fn radius(self, variant: u32) -> f32 {
        match self {
            Self::Pine => 2.8,
            Self::Tree => 3.6,
            Self::Palm => 5.8,
            Self::Cactus => 1.6,
            Self::Bush => 1.8,
            Self::Rock => 2.2,
            Self::House => 6.5,
            Self::Stand => 13.0,
            _ => footprint(&self.blocks(variant)),
        }
    }
}

/// The radius of a circle round some boxes.
pub(super) fn footprint(blocks: &[[Vec3; 2]]) -> f32 {
    blocks.iter().map(|[low, high]| low.abs().max(high.abs()).with_y(0.0).length()).fold(0.0, f32::max)
}
