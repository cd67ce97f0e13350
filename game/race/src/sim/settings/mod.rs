//! The settings that a race carries, and so stores in its replay and sends to its guests.

mod difficulty;
mod driving;
mod recovery;

pub use difficulty::{Difficulties, Difficulty, Levels, Matching, Slowness, caution_kind};
pub(crate) use difficulty::{LEAST_CAUTION, MOST_CAUTION};
pub use driving::{Character, Driving, Forks, Overtaking};
use hairpin_tuning::tunable;
use hairpin_tuning::{Kind, Tunable};
pub use recovery::Recovery;

use super::props::Props;
use super::skill::{Group, SkillCurves};
use super::surfaces::{Surfaces, surfaces_kind, usual_surfaces};
use super::vehicle::handling::Crashes;
use super::walls::{Walls, usual_walls, walls_kind};

pub const MAX_LAPS: u32 = 999;
pub const MAX_CARS: usize = 256;
/// The most players that one computer brings to a race over a network.
pub const MAX_PLAYERS: usize = 4;
/// The most players on one screen.
pub const MAX_LOCAL_PLAYERS: usize = 8;
/// The most people in a race over a network.
pub const MAX_SEATS: usize = 16;

tunable! {
    /// The laws of nature.
    pub struct Physics {
        /// Multiplies the weight of every vehicle. Its grip stays as it was, so only crests and jumps change.
        gravity_scale: f32 = 1.0 => Kind::number(0.3, 2.0),
    }
}

tunable! {
    /// An AI driver.
    pub struct Rival {
        /// Shown in the standings.
        name: String = String::new() => Kind::Text,
        /// The vehicle that it drives. With none, it is the one that the settings give the first player.
        vehicle: String = String::new() => Kind::Reference("vehicles"),
        /// Sets its skill on each lap, and its place on the grid.
        group: Group = Group::Middle => Group::kind(),
        /// How it races.
        character: Character,
    }
}

/// The field of a game whose settings list none.
pub fn usual_rivals() -> Vec<Rival> {
    let rival = |name: &str, group, [attack_share, defence_share, mistake_scale, late_braking]: [f32; 4]| Rival {
        name: name.into(),
        vehicle: String::new(),
        group,
        character: Character { attack_share, defence_share, mistake_scale, late_braking },
    };
    vec![
        rival("Comet", Group::Front, [0.2, 0.8, 0.8, 0.0]),
        rival("Rook", Group::Back, [0.8, 0.3, 1.1, 0.8]),
        rival("Ember", Group::Middle, [0.5, 0.1, 2.2, 0.4]),
        rival("Juniper", Group::Middle, [0.0, 1.0, 0.5, -0.3]),
        rival("Vesper", Group::Front, [0.2, 0.1, 0.3, -0.9]),
        rival("Tango", Group::Back, [1.0, 0.4, 1.4, 0.2]),
        rival("Flint", Group::Middle, [0.4, 0.4, 1.0, 0.0]),
    ]
}

pub fn rivals_kind() -> Kind {
    Kind::list(Rival::kind(), 0, MAX_CARS - MAX_PLAYERS)
}

tunable! {
    /// All of the settings that can change how a race comes out.
    pub struct Settings {
        /// The AI drivers. A race reads only their characters.
        ai: Vec<Rival> = usual_rivals() => rivals_kind(),
        /// Each group's skill from the first lap to the last.
        skill: SkillCurves,
        /// How hard the rivals are to beat.
        difficulty: Difficulties,
        /// How the AI steers and races.
        ai_driving: Driving,
        /// What cars drive on. Any new key is a surface of your own.
        surfaces: Surfaces = usual_surfaces() => surfaces_kind(),
        /// What lines the road, and what hitting it costs. Any new key is a kind of your own.
        walls: Walls = usual_walls() => walls_kind(),
        /// When a car is put back on the road.
        recovery: Recovery,
        /// How much a hit may upset a car.
        crashes: Crashes,
        /// The laws of nature.
        physics: Physics,
        /// The kinds of loose thing on the road.
        props: Props,
    }
}
