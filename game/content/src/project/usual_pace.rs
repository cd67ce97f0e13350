//! The players' pace in earlier races, which a matched field keeps to.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{Kind, same_name};
use hairpin_race::sim::settings::{Matching, caution_kind};

/// How many races are remembered on each track, and wherever they were.
const RACES_ON_A_TRACK: usize = 3;
pub const RECENT_RACES: usize = 4;
/// How well a pace is known from other tracks alone, and from one race on this. Someone may be 5% better at one track.
const KNOWN_ELSEWHERE: f32 = 0.35;
const KNOWN_FROM_ONE: f32 = 0.75;

tunable! {
    /// A player's pace on one track.
    pub struct TrackPace {
        /// The track's id.
        track: String = String::new() => Kind::Text,
        /// In their last matched races on it, oldest first, each as the caution of a rival as quick.
        cautions: Vec<f32> = Vec::new() => Kind::list(caution_kind(), 0, RACES_ON_A_TRACK),
    }
}

/// What a career remembers of its matched races.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PaceHistory {
    /// On any track, oldest first.
    pub recent: Vec<f32>,
    pub tracks: Vec<TrackPace>,
}

/// So that one race which was spent dawdling does not slow the next field.
fn median(cautions: &[f32]) -> Option<f32> {
    let mut sorted = cautions.to_vec();
    sorted.sort_by(f32::total_cmp);
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

/// So that it is written into a file or a replay, and read back, exactly.
fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

impl PaceHistory {
    /// This history, and one more race.
    pub fn with(&self, track: &str, caution: f32) -> Self {
        let added = |cautions: &[f32], most: usize| {
            [&cautions[cautions.len().saturating_sub(most - 1)..], &[rounded(caution)]].concat()
        };
        let mut tracks = self.tracks.clone();
        let own = tracks.extract_if(.., |known| same_name(&known.track, track)).last().unwrap_or_default();
        tracks.push(TrackPace { track: track.into(), cautions: added(&own.cautions, RACES_ON_A_TRACK) });
        Self { recent: added(&self.recent, RECENT_RACES), tracks }
    }

    /// The usual caution on a track, and how well that is known.
    fn on(&self, track: &str) -> Option<(f32, f32)> {
        match self.tracks.iter().find(|known| same_name(&known.track, track)).map(|known| &known.cautions[..]) {
            None | Some([]) => Some((median(&self.recent)?, KNOWN_ELSEWHERE)),
            Some([only]) => Some((*only, KNOWN_FROM_ONE)),
            Some(cautions) => Some((median(cautions)?, 1.0)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum UsualPace {
    /// This caution, on any track.
    Known(f32),
    Remembered(PaceHistory),
}

impl UsualPace {
    /// Starts a matched field at this pace, as far as its rules go by earlier races.
    pub fn tell(&self, track: &str, matched: &mut Matching) {
        let usual = match self {
            Self::Known(caution) => Some((*caution, 1.0)),
            Self::Remembered(history) => history.on(track),
        };
        if let Some((caution, known_share)) = usual.filter(|_| matched.memory_share > 0.0) {
            matched.start_caution = rounded(caution);
            matched.known_share = rounded(known_share * matched.memory_share);
        }
    }
}
