//! The built-in pieces of scenery, as the physics knows them. Each stands on its origin and faces +Z.

use glam::{Vec3, vec3};
use hairpin_tuning::Kind;
use hairpin_tuning::choice;

/// How many sizes of tower there are.
pub const TOWERS: u32 = 8;

choice! {
    /// A built-in piece of scenery, or a glTF model.
    pub enum SceneryKind {
        Pine = "pine", Tree = "tree", Palm = "palm", Cactus = "cactus", Bush = "bush", Rock = "rock", Crag = "crag",
        House = "house", Tower = "tower", Barn = "barn", Lighthouse = "lighthouse", Windmill = "windmill", Arch = "arch",
        Stand = "stand", Lamp = "lamp", Flag = "flag", Billboard = "billboard", Container = "container",
        Barrel = "barrel", Bale = "bale", Fence = "fence", Chalet = "chalet", Gatehouse = "gatehouse", Temple = "temple", Shrine = "shrine", Viaduct = "viaduct", Footbridge = "footbridge",
        Tyre = "tyre", Mast = "mast", Ribs = "ribs", Snowman = "snowman", Waterfall = "waterfall", Parasol = "parasol", Sign = "sign",
        Floodlight = "floodlight", Crane = "crane", Conveyor = "conveyor", Silo = "silo", Digger = "digger", Truck = "truck",
        Train = "train", Cableway = "cableway", Gondola = "gondola", Turbine = "turbine", BigWheel = "big_wheel", Boat = "boat",
        Ship = "ship", Balloon = "balloon", Blimp = "blimp", Birds = "birds", Crowd = "crowd", Sheep = "sheep", Fern = "fern",
        Model = "model",
    }
}

pub fn tower_size(variant: u32) -> Vec3 {
    vec3(16.0 + (variant * 5 % 8) as f32, 15.0 + (variant * variant * 7 % 55) as f32, 16.0 + (variant * 3 % 7) as f32)
}

/// The lowest and the highest corner of a box that stands `x` to the side.
pub(super) fn upright(x: f32, size: Vec3) -> [Vec3; 2] {
    [vec3(x - size.x / 2.0, 0.0, -size.z / 2.0), vec3(x + size.x / 2.0, size.y, size.z / 2.0)]
}

impl SceneryKind {
    /// Describes a field that names any piece but a model.
    pub(crate) fn built_in_kind() -> Kind {
        Kind::Choice(&Self::WORDS[..Self::Model as usize])
    }

    pub fn has_text(self) -> bool {
        matches!(self, Self::Billboard | Self::Sign | Self::Footbridge | Self::Blimp)
    }

    pub fn floats(self) -> bool {
        matches!(self, Self::Boat | Self::Ship)
    }

    pub fn flies(self) -> bool {
        matches!(self, Self::Balloon | Self::Blimp | Self::Birds)
    }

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
            Self::Chalet => one(10.0, 6.0, 9.0),
            Self::Gatehouse => two(35.0, vec3(10.0, 20.0, 12.0)),
            Self::Temple => two(48.0, vec3(22.0, 12.0, 50.0)),
            Self::Shrine => two(26.0, vec3(1.5, 13.0, 1.5)),
            Self::Viaduct => {
                [36.0, 108.0, 180.0].into_iter().flat_map(|apart| two(apart, vec3(6.0, 14.0, 7.0))).collect()
            }
            Self::Footbridge => two(32.0, vec3(4.0, 10.0, 4.0)),
            Self::Tyre => two(35.0, vec3(7.0, 10.0, 9.0)),
            Self::Mast => [-20.0, 20.0]
                .into_iter()
                .flat_map(|z| two(40.0, vec3(5.0, 8.0, 5.0)).into_iter().map(move |leg| leg.map(|at| at + Vec3::Z * z)))
                .collect(),
            Self::Ribs => two(27.0, vec3(1.2, 5.0, 44.0)),
            Self::Snowman => one(3.2, 7.0, 3.2),
            Self::Waterfall => vec![[vec3(-16.0, 0.0, -14.0), vec3(16.0, 34.0, 0.0)]],
            Self::Parasol => one(0.2, 2.6, 0.2),
            Self::Sign => one(0.4, 6.0, 0.4),
            Self::Floodlight => one(1.0, 26.0, 1.0),
            Self::Crane => two(34.0, vec3(2.0, 26.0, 18.0)),
            Self::Conveyor => two(36.0, vec3(1.5, 10.0, 6.0)),
            Self::Silo => one(8.0, 20.0, 8.0),
            Self::Digger => one(6.0, 6.0, 8.0),
            Self::Truck => one(5.6, 5.0, 10.0),
            Self::Train => one(3.2, 4.0, 56.0),
            Self::Cableway => two(160.0, vec3(2.0, 28.0, 2.0)),
            Self::Turbine => one(2.6, 45.0, 2.6),
            Self::BigWheel => one(18.0, 8.0, 8.0),
            Self::Boat => one(3.0, 1.2, 10.0),
            Self::Ship => one(20.0, 9.0, 110.0),
            Self::Crowd => one(8.0, 1.8, 2.5),
            Self::Sheep => one(0.9, 1.1, 1.5),
            Self::Gondola | Self::Balloon | Self::Blimp | Self::Birds | Self::Fern | Self::Model => Vec::new(),
        }
    }

    /// The radius of the ground that it takes, leaves and all.
    pub fn radius(self, variant: u32) -> f32 {
        match self {
            Self::Pine => 2.8,
            Self::Tree => 3.6,
            Self::Palm => 5.8,
            Self::Cactus => 1.6,
            Self::Bush => 1.8,
            Self::Rock => 2.2,
            Self::House => 6.5,
            Self::Stand => 13.0,
            Self::Parasol | Self::Fern => 2.0,
            // The land between their legs is free.
            Self::Viaduct | Self::Cableway => 24.0,
            _ => footprint(&self.blocks(variant)),
        }
    }
}

/// The radius of a circle round some boxes.
pub(super) fn footprint(blocks: &[[Vec3; 2]]) -> f32 {
    blocks.iter().map(|[low, high]| low.abs().max(high.abs()).with_y(0.0).length()).fold(0.0, f32::max)
}
