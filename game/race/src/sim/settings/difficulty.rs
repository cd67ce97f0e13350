//! How hard the rivals are to beat.
//!
//! One number says how slow a rival is: its caution. At 0 it drives as `ai_driving` has it. At 1 it is slower than a
//! novice, and in the same ways. Below 0 its skill is raised, and then it learns to drive flat out on the air brake.

use hairpin_tuning::Kind;
use hairpin_tuning::{choice, tunable};

pub(crate) const LEAST_CAUTION: f32 = -0.6;
pub(crate) const MOST_CAUTION: f32 = 4.0;

choice! {
    /// Four fixed levels, one that follows the player, or none.
    pub enum Difficulty {
        None = "none",
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
        Expert = "expert",
        Matched = "matched",
    }
}

impl Difficulty {
    /// `None` for [`Difficulty::None`].
    pub fn chosen(self) -> Option<Self> {
        (self != Self::None).then_some(self)
    }
}

pub fn caution_kind() -> Kind {
    Kind::number(-0.6, MOST_CAUTION.into())
}

tunable! {
    /// The rivals' caution at each fixed level. 0 is as `ai_driving` has it, 1 is slower than a novice, and -0.6 is the quickest.
    pub struct Levels {
        /// A novice can win.
        easy: f32 = 0.9 => caution_kind(),
        /// For an average player.
        medium: f32 = 0.25 => caution_kind(),
        /// For a good one.
        hard: f32 = -0.04 => caution_kind(),
        /// As near the limit as they can drive.
        expert: f32 = -0.6 => caution_kind(),
    }
}

tunable! {
    /// What a caution of 1 does to a rival. Its car is never altered.
    pub struct Slowness {
        /// How much longer it takes over a corner.
        cornering_share: f32 = 0.35 => Kind::number(0.05, 1.0),
        /// How much longer its braking is.
        braking_share: f32 = 1.0 => Kind::number(0.0, 3.0),
        /// How much further it strays from the fastest line.
        straying_share: f32 = 0.25 => Kind::number(0.0, 1.0),
        /// Share of the time for which it lifts off the throttle.
        lifting_share: f32 = 0.12 => Kind::number(0.0, 0.3),
        /// The chance that it overshoots a corner and runs wide.
        mistake_share: f32 = 0.12 => Kind::number(0.0, 0.5),
        /// What a skill of 0 adds to that chance, at any caution.
        skill_mistake_share: f32 = 0.06 => Kind::number(0.0, 0.5),
    }
}

tunable! {
    /// How the field follows the player's pace.
    pub struct Matching {
        /// The caution that it starts with, for a player who has not raced yet.
        start_caution: f32 = 0.15 => caution_kind(),
        /// How far it goes by the player's pace in earlier races instead. With 0, every race is as their first.
        memory_share: f32 = 1.0 => Kind::number(0.0, 1.0),
        /// How well the starting caution is known to be the player's pace. The game sets this from their earlier races.
        known_share: f32 = 0.0 => Kind::number(0.0, 1.0),
        /// How far it follows a player whose pace is not known.
        following_share: f32 = 0.98 => Kind::number(0.0, 1.0),
        /// What a player whose pace is known can gain or lose over a race, before the field follows them at all.
        stake_s: f32 = 6.0 => Kind::number(0.0, 60.0),
        /// How far it follows such a player beyond that.
        known_following_share: f32 = 0.6 => Kind::number(0.0, 1.0),
        /// Share of the time lost in a mishap that it gives back.
        forgiving_share: f32 = 0.5 => Kind::number(0.0, 1.0),
        /// Of a longer stop, only this much counts as a mishap.
        longest_mishap_s: f32 = 4.0 => Kind::number(0.0, 20.0),
        /// What a skill of 1 gains on a skill of 0 over a race.
        skill_spread_s: f32 = 26.0 => Kind::number(0.0, 120.0),
        /// How much each rival's form on the day usually gains or loses over a race. The field's form adds up to none.
        form_s: f32 = 2.1 => Kind::number(0.0, 20.0),
        /// What a rival of skill 0.5 loses over a race to a player at the field's pace. Half of it goes once that is known.
        handicap_s: f32 = 2.2 => Kind::number(-20.0, 20.0),
        /// The most that a rival changes its pace to keep its place in the field. With less, a better car counts for more.
        correction_share: f32 = 0.25 => Kind::number(0.0, 0.4),
    }
}

tunable! {
    /// How hard the rivals are to beat.
    pub struct Difficulties {
        /// The one that holds unless a player or a series chooses. With none, rivals drive as `ai_driving` has it.
        level: Difficulty = Difficulty::Matched => Difficulty::kind(),
        /// The rivals' caution at each fixed level.
        caution: Levels,
        /// What caution does to a rival.
        slowness: Slowness,
        /// How the field follows the player's pace.
        matched: Matching,
    }
}

impl Levels {
    /// Adds some caution to each.
    pub fn shift(&mut self, extra: f32) {
        for caution in [&mut self.easy, &mut self.medium, &mut self.hard, &mut self.expert] {
            *caution = (*caution + extra).clamp(LEAST_CAUTION, MOST_CAUTION);
        }
    }
}

impl Difficulties {
    /// `None` unless the level is a fixed one.
    pub(crate) fn fixed_caution(&self) -> Option<f32> {
        match self.level {
            Difficulty::Easy => Some(self.caution.easy),
            Difficulty::Medium => Some(self.caution.medium),
            Difficulty::Hard => Some(self.caution.hard),
            Difficulty::Expert => Some(self.caution.expert),
            Difficulty::None | Difficulty::Matched => None,
        }
    }
}
