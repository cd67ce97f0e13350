//! The contents of `lessons/ID.json`.

use hairpin_engine::tunable;
use hairpin_engine::tuning::Kind;

use super::medals::Medals;
use hairpin_race::sim::track::MAX_LENGTH_M;

tunable! {
    /// What a driver must do on the way, to pass a lesson.
    pub struct Needs {
        /// Time spent turning on the air brake.
        air_brake_s: f32 = 0.0 => Kind::number(0.0, 60.0),
        /// Kicks fired.
        kicks: u32 = 0 => Kind::integer(0, 30),
        /// Time spent in a slipstream that is at least half built.
        slipstream_s: f32 = 0.0 => Kind::number(0.0, 60.0),
        /// Time spent in a drift.
        drift_s: f32 = 0.0 => Kind::number(0.0, 60.0),
        /// Items used. With any, there are boxes on the road.
        items: u32 = 0 => Kind::integer(0, 30),
    }
}

tunable! {
    /// A lesson of the driving school. They are listed in the order of their ids.
    pub struct Lesson {
        /// Its name in the menus. Without one, its id is shown.
        title: String = String::new() => Kind::Text,
        /// What to do, in a sentence or two.
        description: String = String::new() => Kind::Text,
        /// Where it is.
        track: String = "seawall".into() => Kind::Reference("tracks"),
        /// What it is driven in.
        vehicle: String = "kestrel".into() => Kind::Reference("vehicles"),
        /// How far along the road from the grid it starts.
        from_m: f32 = 0.0 => Kind::number(0.0, MAX_LENGTH_M.into()),
        /// How far it goes. With 0, it goes to the finish line.
        length_m: f32 = 0.0 => Kind::number(0.0, MAX_LENGTH_M.into()),
        /// Without it, a driver who uses the air brake does not pass.
        allows_air_brake: bool = true => Kind::Flag,
        /// Whether an AI driver in the same vehicle starts ahead.
        has_lead_car: bool = false => Kind::Flag,
        /// The lead car's torque against the player's, so that a slow driver can stay with it.
        lead_power_share: f32 = 0.97 => Kind::number(0.1, 1.5),
        /// What a driver must do on the way.
        needs: Needs,
        /// The time for each medal, against the AI's.
        medals: Medals = Medals { gold_scale: 1.06, silver_scale: 1.16, bronze_scale: 1.4 } => Medals::kind(),
    }
}
