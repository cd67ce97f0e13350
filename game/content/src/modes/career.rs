//! What a player's races add up to, and the cheats that it earns.

use hairpin_engine::tunable;
use hairpin_engine::tuning::{Kind, same_name};

use super::{Career, Medal};
use crate::phrase;
use crate::project::modes::cheat::Cheat;
use crate::project::{CHEATS, Project};
use crate::stored::Merge;
use crate::words::Phrase;
use hairpin_race::sim::race::RaceState;

tunable! {
    /// All that has been driven at this screen.
    pub struct Totals {
        /// Races against others that were driven to the finish.
        races: u32 = 0 => Kind::integer(0, 1_000_000_000),
        /// Those that a player won.
        wins: u32 = 0 => Kind::integer(0, 1_000_000_000),
        /// The first player's distance along the road.
        distance_m: u32 = 0 => Kind::integer(0, 4_000_000_000),
    }
}

tunable! {
    /// The best medal that a time trial on one track has won.
    pub struct TrialMedal {
        /// The track's id.
        track: String = String::new() => Kind::Text,
        /// The medal.
        medal: Medal = Medal::None => Medal::kind(),
    }
}

impl Merge for Totals {
    /// Each game's races are added to the other's.
    fn merge(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let sum = |of: fn(&Self) -> u32| of(theirs).saturating_add(of(mine).saturating_sub(of(base)));
        Self {
            races: sum(|totals| totals.races),
            wins: sum(|totals| totals.wins),
            distance_m: sum(|totals| totals.distance_m),
        }
    }
}

impl Totals {
    /// What one race comes to so far.
    pub(super) fn of(race: &RaceState, driven_m: f32, is_earned: bool) -> Self {
        let has_raced = is_earned && race.cars().len() > 1 && race.players_end_time().is_some();
        let has_won = has_raced && race.players().any(|car| race.cars()[car].position == 1);
        Self { races: has_raced.into(), wins: has_won.into(), distance_m: driven_m as u32 }
    }
}

impl Career {
    pub fn award_trial_medal(&mut self, track: &str, medal: Medal) {
        match self.trial_medals.iter_mut().find(|known| same_name(&known.track, track)) {
            Some(known) => known.medal = known.medal.max(medal),
            None if medal != Medal::None => self.trial_medals.push(TrialMedal { track: track.into(), medal }),
            None => {}
        }
    }

    /// The best medal of each lesson and each track.
    pub fn medals(&self) -> impl Iterator<Item = Medal> {
        let all =
            self.lessons.iter().map(|result| result.medal).chain(self.trial_medals.iter().map(|trial| trial.medal));
        all.filter(|medal| *medal != Medal::None)
    }

    pub fn championships_won(&self) -> u32 {
        self.seasons.iter().filter(|season| season.best_place == 1).count() as u32
    }

    /// What a cheat still takes. It is empty once that is unlocked.
    pub fn needs_for(&self, cheat: &Cheat) -> Vec<Phrase> {
        let medals = cheat.medals.saturating_sub(self.medals().count() as u32);
        let titles = cheat.championships.saturating_sub(self.championships_won());
        let medals = (medals > 0).then(|| phrase!("medals", count = medals));
        medals.into_iter().chain((titles > 0).then(|| phrase!("titles", count = titles))).collect()
    }

    /// The ids of the cheats that have been earned.
    pub fn unlocked_cheats(&self, project: &Project) -> Vec<String> {
        let rewards: Vec<_> = self.rewards(project).collect();
        let is_unlocked = |id: &&str| {
            let is_reward = rewards.iter().any(|reward| same_name(reward.cheat.trim(), id));
            is_reward || project.cheat(id).is_ok_and(|(_, cheat)| self.needs_for(cheat).is_empty())
        };
        project.ids(CHEATS).into_iter().filter(is_unlocked).map(String::from).collect()
    }
}
