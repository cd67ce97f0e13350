//! The contents of `settings.json`.

use hairpin_engine::camera::FollowSettings;
use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use super::classes::{Classes, classes_kind, usual_classes};
use hairpin_race::sim::Settings;
use hairpin_race::sim::ai::SkillCurves;
use hairpin_race::sim::person::People;
use hairpin_race::sim::props::Props;
use hairpin_race::sim::settings::{
    Difficulties, Driving, MAX_LAPS, MAX_LOCAL_PLAYERS, Physics, Recovery, Rival, rivals_kind, usual_rivals,
};
use hairpin_race::sim::surfaces::{Surfaces, surfaces_kind, usual_surfaces};
use hairpin_race::sim::track::theme::Music;
use hairpin_race::sim::vehicle::handling::Crashes;
use hairpin_race::sim::walls::{Walls, usual_walls, walls_kind};

tunable! {
    /// Where the race is, and how long.
    pub struct Venue {
        /// The track to race on.
        track: String = "seawall".into() => Kind::Reference("tracks"),
        /// Laps to the finish.
        laps: u32 = 3 => Kind::integer(1, MAX_LAPS.into()),
        /// Puts item boxes on the road.
        items: bool = false => Kind::Flag,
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
    /// The race, who is in it, and the rules that hold on every track.
    pub struct SettingsFile {
        /// Where the race is, and how long.
        race: Venue,
        /// The players' seats.
        players: Vec<Player> = vec![Player::default()] => Kind::list(Player::kind(), 1, MAX_LOCAL_PLAYERS),
        /// The AI drivers. Without this list there are seven, each with a character of its own.
        ai: Vec<Rival> = usual_rivals() => rivals_kind(),
        /// Each group's skill from the first lap to the last.
        skill: SkillCurves,
        /// How hard the rivals are to beat.
        difficulty: Difficulties,
        /// How the AI steers and races.
        ai_driving: Driving,
        /// How the camera follows a car.
        camera: FollowSettings,
        /// What cars drive on. You can add surfaces of your own.
        surfaces: Surfaces = usual_surfaces() => surfaces_kind(),
        /// What lines the road, and what hitting it costs. You can add kinds of your own.
        walls: Walls = usual_walls() => walls_kind(),
        /// When a car is put back on the road.
        recovery: Recovery,
        /// How much a hit may upset a car.
        crashes: Crashes,
        /// The laws of nature.
        physics: Physics,
        /// The kinds of loose thing on the road.
        props: Props,
        /// The classes of vehicle, from the slowest, and what unlocks each.
        classes: Classes = usual_classes() => classes_kind(),
        /// The model players that the lab races.
        people: People,
        /// What is played in the menus.
        menu_music: Music = Music::for_menus() => Music::kind(),
    }
}

impl SettingsFile {
    /// The part that a race goes by.
    pub fn for_race(&self) -> Settings {
        let Self { ai, skill, difficulty, ai_driving, surfaces, walls, recovery, crashes, physics, props, .. } =
            self.clone();
        Settings { ai, skill, difficulty, ai_driving, surfaces, walls, recovery, crashes, physics, props }
    }
}
