//! The contents of `series/ID.json`.

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use hairpin_race::sim::ai::{Difficulty, OwnSkill};
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_PLAYERS};
use hairpin_race::sim::vehicle::Division;
use hairpin_race::sim::vehicle::kinds::VehicleKind;
use hairpin_race::sim::vehicle::{CLASSES, CLUB, Class, PRO};

pub const MAX_ROUNDS: usize = 100;

tunable! {
    /// One race of a series.
    pub struct Round {
        /// Where it is.
        track: String = "seawall".into() => Kind::Reference("tracks"),
        /// Races the track the other way.
        reverse: bool = false => Kind::Flag,
        /// Laps to the finish.
        laps: u32 = 2 => Kind::integer(1, MAX_LAPS.into()),
        /// The script in the data folder's rules/ that it is played by. With none, it is a plain race.
        mode: String = String::new() => Kind::Reference("rules"),
        /// Puts item boxes on the road.
        items: bool = false => Kind::Flag,
        /// The groups' skill in this round, in place of the track's or the settings'.
        skill: OwnSkill,
    }
}

tunable! {
    /// A championship. Its id is its file's stem.
    pub struct Series {
        /// A line about its character.
        description: String = String::new() => Kind::Text,
        /// The kind of vehicle that races in it.
        kind: VehicleKind = VehicleKind::Car => VehicleKind::kind(),
        /// The vehicles of that kind that do. The series is locked for as long as their class is.
        class: Class = CLUB => Kind::Member(CLASSES),
        /// How many AI drivers take part, from the list in the settings.
        rivals: u32 = 7 => Kind::integer(1, (MAX_CARS - MAX_PLAYERS) as i64),
        /// How hard they are to beat. With none, the player chooses.
        difficulty: Difficulty = Difficulty::None => Difficulty::kind(),
        /// The class that it unlocks.
        unlocks: Class = PRO => Kind::Member(CLASSES),
        /// A player who ends the series in this place or better unlocks that class. 0 unlocks nothing.
        unlocking_place: u32 = 3 => Kind::integer(0, MAX_CARS as i64),
        /// The points for each place, from the first.
        points: Vec<u32> = vec![10, 8, 6, 5, 4, 3, 2, 1] => Kind::list(Kind::integer(0, 1000), 1, MAX_CARS),
        /// The races, in order.
        rounds: Vec<Round> = vec![Round::default()] => Kind::list(Round::kind(), 1, MAX_ROUNDS),
    }
}

impl Series {
    pub fn division(&self) -> Division {
        Division(self.kind, self.class)
    }
}
