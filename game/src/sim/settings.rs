//! The contents of `settings.json`.

use hairpin_engine::camera::FollowSettings;
use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use super::ai::{Character, Difficulties, Driving, Group, SkillCurves};
use super::handling::Crashes;
use super::person::People;
use super::race::{PropMasses, Recovery};
use super::surfaces::{Surfaces, Walls};
use super::theme::Music;

pub const MAX_LAPS: u32 = 999;
pub const MAX_CARS: usize = 256;
/// The most players that one computer brings to a race over a network.
pub const MAX_PLAYERS: usize = 4;
/// The most players on one screen.
pub const MAX_LOCAL_PLAYERS: usize = 8;
/// The most people in a race over a network.
pub const MAX_SEATS: usize = 16;

tunable! {
    /// Where the race is, and how long.
    pub struct RaceSettings {
        /// The track to race on.
        track: String = "seawall".into() => Kind::Reference("tracks"),
        /// Laps to the finish.
        laps: u32 = 3 => Kind::integer(1, MAX_LAPS.into()),
    }
}

tunable! {
    /// The laws of nature.
    pub struct Physics {
        /// Multiplies the weight of every vehicle. Its grip stays as it was, so only crests and jumps change.
        gravity_scale: f32 = 1.0 => Kind::number(0.3, 2.0),
    }
}

tunable! {
    /// A person's seat.
    pub struct Player {
        /// The vehicle that they drive.
        vehicle: String = "kestrel".into() => Kind::Reference("vehicles"),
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
fn usual_rivals() -> Vec<Rival> {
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

tunable! {
    /// The race, who is in it, and the rules that hold on every track.
    pub struct Settings {
        /// Where the race is, and how long.
        race: RaceSettings,
        /// The players' seats.
        players: Vec<Player> = vec![Player::default()] => Kind::list(Player::kind(), 1, MAX_LOCAL_PLAYERS),
        /// The AI drivers. Without this list there are seven, each with a character of its own.
        ai: Vec<Rival> = usual_rivals() => Kind::list(Rival::kind(), 0, MAX_CARS - MAX_PLAYERS),
        /// Each group's skill from the first lap to the last.
        skill: SkillCurves,
        /// How hard the rivals are to beat.
        difficulty: Difficulties,
        /// How the AI steers and races.
        ai_driving: Driving,
        /// How the camera follows a car.
        camera: FollowSettings,
        /// The grip and drag of each surface.
        surfaces: Surfaces,
        /// What hitting a wall costs.
        walls: Walls,
        /// When a car is put back on the road.
        recovery: Recovery,
        /// How much a hit may upset a car.
        crashes: Crashes,
        /// The laws of nature.
        physics: Physics,
        /// What props weigh.
        props: PropMasses,
        /// The model players that the lab races.
        people: People,
        /// What is played in the menus.
        menu_music: Music = Music::for_menus() => Music::kind(),
    }
}
