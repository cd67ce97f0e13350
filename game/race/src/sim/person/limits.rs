//! What a designer can change about the model players.

use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

choice! {
    /// One of the model players.
    pub enum Preset { Novice = "novice", Average = "average", Expert = "expert", Fitted = "fitted" }
}

impl Preset {
    /// Those that are guesses, from the slowest.
    pub const SHIPPED: &[Self] = &[Self::Novice, Self::Average, Self::Expert];
}

choice! {
    /// What a model player drives with.
    pub enum Input { Stick = "stick", Keys = "keys" }
}

/// A model player, and what it drives with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub preset: Preset,
    pub input: Input,
}

tunable! {
    /// A person's limits. The shipped values are guesses, fitted to nobody.
    pub struct Limits {
        /// How late they see what the car does.
        delay_s: f32 = 0.22 => Kind::number(0.0, 0.6),
        /// How far ahead they steer for.
        look_ahead_s: f32 = 0.9 => Kind::number(0.4, 2.0),
        /// How far ahead they notice a corner to brake for.
        sight_s: f32 = 3.2 => Kind::number(1.0, 8.0),
        /// The error in each correction of the steering, as a share of it.
        noise_share: f32 = 0.1 => Kind::number(0.0, 0.5),
        /// How much of the road's width they use.
        width_share: f32 = 0.6 => Kind::number(0.0, 1.0),
        /// Share of the grip that they dare to use in a corner.
        cornering_share: f32 = 0.74 => Kind::number(0.3, 1.1),
        /// Share of the grip that they plan to brake with.
        braking_share: f32 = 0.55 => Kind::number(0.2, 1.1),
        /// How far they usually misjudge a corner's speed. They misjudge its braking by twice that.
        misjudging_share: f32 = 0.06 => Kind::number(0.0, 0.3),
        /// The chance that they use the air brake in a tight corner.
        air_brake_share: f32 = 0.6 => Kind::number(0.0, 1.0),
        /// The chance that they arrive at a corner far too fast.
        blunder_share: f32 = 0.04 => Kind::number(0.0, 0.5),
        /// The chance that they take any road at a fork, and not the one that they have found to be quickest.
        curiosity_share: f32 = 0.0 => Kind::number(0.0, 1.0),
    }
}

tunable! {
    /// The model players.
    pub struct People {
        /// New to racing games.
        novice: Limits = Limits {
            delay_s: 0.3,
            look_ahead_s: 0.6,
            sight_s: 2.6,
            noise_share: 0.2,
            width_share: 0.35,
            cornering_share: 0.64,
            braking_share: 0.42,
            misjudging_share: 0.12,
            air_brake_share: 0.25,
            blunder_share: 0.1,
            curiosity_share: 0.0,
        } => Limits::kind(),
        /// Has played a few races of this one.
        average: Limits,
        /// Knows the tracks and the cars.
        expert: Limits = Limits {
            delay_s: 0.15,
            look_ahead_s: 1.2,
            sight_s: 4.5,
            noise_share: 0.05,
            width_share: 0.8,
            cornering_share: 0.88,
            braking_share: 0.72,
            misjudging_share: 0.03,
            air_brake_share: 0.95,
            blunder_share: 0.01,
            curiosity_share: 0.0,
        } => Limits::kind(),
        /// Fitted to one player's replays by `pitwall review --fit`, or by the Review panel.
        fitted: Limits,
    }
}

impl People {
    pub fn of(&self, preset: Preset) -> &Limits {
        match preset {
            Preset::Novice => &self.novice,
            Preset::Average => &self.average,
            Preset::Expert => &self.expert,
            Preset::Fitted => &self.fitted,
        }
    }
}
