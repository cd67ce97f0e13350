//! The last choices in the menus, as `options.json` keeps them.

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;
use hairpin_race::sim::settings::{MAX_CARS, MAX_LAPS, MAX_LOCAL_PLAYERS};

tunable! {
    /// What one player has chosen in the garage.
    pub struct SeatChoice {
        /// The vehicle's id.
        vehicle: String = String::new() => Kind::Text,
        /// The name of their profile, if they have one.
        profile: String = String::new() => Kind::Text,
        /// The name of their paint. With none, the car has its own colour, or their seat's.
        paint: String = String::new() => Kind::Text,
    }
}

tunable! {
    /// The last race that was started from the menus.
    pub struct LastRace {
        /// The game's usual race at that time. Once that changes, the rest is forgotten.
        usual_race: String = String::new() => Kind::Text,
        /// The mode's id.
        mode: String = String::new() => Kind::Text,
        /// The track's id.
        track: String = String::new() => Kind::Text,
        /// It was raced the other way.
        reverse: bool = false => Kind::Flag,
        /// Laps to the finish.
        laps: u32 = 3 => Kind::integer(1, MAX_LAPS.into()),
        /// How many AI cars there were.
        rivals: u32 = 7 => Kind::integer(0, MAX_CARS as i64),
        /// There were item boxes.
        items: bool = false => Kind::Flag,
        /// From the first player.
        seats: Vec<SeatChoice> = Vec::new() => Kind::list(SeatChoice::kind(), 0, MAX_LOCAL_PLAYERS),
    }
}
