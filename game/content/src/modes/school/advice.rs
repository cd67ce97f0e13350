//! The one thing that a driver should hear after a lesson.

use super::drive::{Drive, PLACES};
use crate::project::modes::Lesson;
use crate::words::{Phrase, Words};
use crate::{phrase, say};

/// A touch of the button is forgiven in a lesson without the air brake.
const STRAY_AIR_BRAKE_S: f32 = 0.3;
/// A driver must do at least this share of the steering, so that the help alone passes nothing.
const OWN_STEERING_SHARE: f32 = 0.2;
/// How many of the lesson's places before a hit are searched for its cause.
const APPROACH: usize = 4;
/// A difference in speed that is worth a word.
const NOTABLE_MPS: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    AirBrake,
    Kicks,
    Slipstream,
    Drift,
    Items,
}

impl Skill {
    pub fn label(self) -> &'static str {
        match self {
            Self::AirBrake => "air brake",
            Self::Kicks => "kicks",
            Self::Slipstream => "slipstream",
            Self::Drift => "drift",
            Self::Items => "items",
        }
    }
}

/// Something that a lesson asks for, and how much of it has been done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Need {
    pub kind: Skill,
    done: f32,
    wanted: f32,
}

impl Need {
    pub(super) fn all(lesson: &Lesson, drive: &Drive) -> impl Iterator<Item = Self> + use<> {
        let needs = &lesson.needs;
        let all = [
            Self { kind: Skill::AirBrake, done: drive.turning_on_air_brake_s, wanted: needs.air_brake_s },
            Self { kind: Skill::Kicks, done: drive.kicks as f32, wanted: needs.kicks as f32 },
            Self { kind: Skill::Slipstream, done: drive.slipstream_s, wanted: needs.slipstream_s },
            Self { kind: Skill::Drift, done: drive.drift_s, wanted: needs.drift_s },
            Self { kind: Skill::Items, done: drive.items as f32, wanted: needs.items as f32 },
        ];
        all.into_iter().filter(|need| need.wanted > 0.0)
    }

    pub fn is_met(&self) -> bool {
        self.done >= self.wanted
    }

    /// How much has been done, and how much is wanted.
    pub fn progress(&self) -> Phrase {
        let wanted = self.wanted.to_string();
        match self.kind {
            Skill::Kicks | Skill::Items => phrase!("out-of", count = self.done as u32, all = wanted),
            // Rounded down, so that a need that is not met never reads as met.
            _ => phrase!("seconds-out-of", seconds = format!("{:.1}", (self.done * 10.0).floor() / 10.0), all = wanted),
        }
    }
}

/// Speeds are in m/s, against the AI's at the same place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    SteerYourself,
    LeaveTheAirBrake,
    Meet(Need),
    KeepTheCharge,
    BrakeEarlier { too_fast: f32 },
    TurnInEarlier,
    StayOnTheRoad { seconds: f32 },
    CloseTheFlaps { seconds: f32 },
    UseTheAirBrake,
    CarryMoreSpeed { too_slow: f32 },
    MoreThrottle { share: f32, ai_share: f32 },
    UseTheWholeRoad,
    WellDone,
    NothingToCompare,
}

impl Advice {
    /// Why a finished drive does not pass, if it does not.
    pub(super) fn on_failure(lesson: &Lesson, drive: &Drive) -> Option<Self> {
        if drive.steered_s < OWN_STEERING_SHARE * drive.turning_s {
            return Some(Self::SteerYourself);
        }
        if !lesson.allows_air_brake && drive.air_brake_s() > STRAY_AIR_BRAKE_S {
            return Some(Self::LeaveTheAirBrake);
        }
        let need = Need::all(lesson, drive).find(|need| !need.is_met())?;
        Some(if need.kind == Skill::Kicks && drive.lost_kicks > 0 { Self::KeepTheCharge } else { Self::Meet(need) })
    }

    /// What cost a finished drive the most against the AI's. Mistakes come before pace.
    pub(super) fn on_pace(drive: &Drive, ai: &Drive, is_gold: bool) -> Self {
        let faster_at = |place: usize| drive.speeds[place] - ai.speeds[place];
        if let Some(hit) = drive.first_hit {
            let too_fast = (hit.saturating_sub(APPROACH)..hit.min(PLACES)).map(faster_at).fold(0.0, f32::max);
            return if too_fast > NOTABLE_MPS { Self::BrakeEarlier { too_fast } } else { Self::TurnInEarlier };
        }
        if is_gold {
            return Self::WellDone;
        }
        if drive.off_road_s > ai.off_road_s + 1.0 {
            return Self::StayOnTheRoad { seconds: drive.off_road_s };
        }
        if drive.straight_on_air_brake_s > ai.straight_on_air_brake_s + 2.0 {
            return Self::CloseTheFlaps { seconds: drive.straight_on_air_brake_s };
        }
        if drive.air_brake_s() < 0.25 * ai.air_brake_s() {
            return Self::UseTheAirBrake;
        }
        // A corner is where the AI is slower than just before and after.
        let is_corner = |place: &usize| ai.speeds[*place] < ai.speeds[place - 1].min(ai.speeds[place + 1]);
        let too_slow = (1..PLACES - 1).filter(is_corner).map(|place| -faster_at(place)).fold(0.0, f32::max);
        let [share, ai_share] = [drive, ai].map(|drive| drive.full_throttle_s / drive.finish_s.unwrap_or(1.0));
        if share < 0.7 * ai_share {
            Self::MoreThrottle { share, ai_share }
        } else if too_slow > NOTABLE_MPS {
            Self::CarryMoreSpeed { too_slow }
        } else {
            Self::UseTheWholeRoad
        }
    }

    /// `speed` writes metres a second in the player's units.
    pub fn sentence(&self, words: &Words, speed: impl Fn(f32) -> String) -> String {
        let [tenths, percent] = [|seconds: f32| format!("{seconds:.1}"), |share: f32| format!("{:.0}", share * 100.0)];
        match *self {
            Self::SteerYourself => say!(words, "advice-steer-yourself"),
            Self::LeaveTheAirBrake => say!(words, "advice-no-air-brake"),
            Self::Meet(need) => {
                let progress = words.say(&need.progress());
                match need.kind {
                    Skill::AirBrake => say!(words, "advice-need-air-brake", progress = progress),
                    Skill::Kicks => say!(words, "advice-need-kicks", progress = progress),
                    Skill::Slipstream => say!(words, "advice-need-slipstream", progress = progress),
                    Skill::Drift => say!(words, "advice-need-drift", progress = progress),
                    Skill::Items => say!(words, "advice-need-items", progress = progress),
                }
            }
            Self::KeepTheCharge => say!(words, "advice-keep-charge"),
            Self::BrakeEarlier { too_fast } => say!(words, "advice-brake-earlier", speed = speed(too_fast)),
            Self::TurnInEarlier => say!(words, "advice-turn-earlier"),
            Self::StayOnTheRoad { seconds } => say!(words, "advice-stay-on", seconds = tenths(seconds)),
            Self::CloseTheFlaps { seconds } => say!(words, "advice-close-flaps", seconds = tenths(seconds)),
            Self::UseTheAirBrake => say!(words, "advice-use-air-brake"),
            Self::CarryMoreSpeed { too_slow } => say!(words, "advice-more-speed", speed = speed(too_slow)),
            Self::MoreThrottle { share, ai_share } => {
                say!(words, "advice-more-throttle", share = percent(share), possible = percent(ai_share))
            }
            Self::UseTheWholeRoad => say!(words, "advice-whole-road"),
            Self::NothingToCompare => say!(words, "advice-no-time"),
            Self::WellDone => say!(words, "advice-well-done"),
        }
    }
}
