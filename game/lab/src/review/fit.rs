//! Fits the model player to someone's replays: their pace on a clear road, and how often they use the air brake.

use glam::FloatExt;
use hairpin_tuning::{Tunable, number};
use rayon::prelude::*;

use super::{Drive, Group, Review, drive_alone};
use crate::{Change, Check, Proposal, UNSEEN_SEEDS};
use hairpin_content::job::JobStatus;
use hairpin_content::project::settings_file;
use hairpin_race::sim::Setup;
use hairpin_race::sim::person::{Input, Limits, People, Person};

/// It is fitted on the tracks and tunings that were driven most.
const MOST_GROUPS: usize = 3;
/// Each trial is this many drives of this many laps, shared among those.
const DRIVES: usize = 6;
const LAPS: u32 = 5;
const ROUNDS: usize = 4;
/// With less than this on a clear road, there is nothing to go by.
const LEAST_CLEAR_S: f32 = 20.0;
/// Levels beyond the novice's 0 and the expert's 2.
const LEVELS: [f32; 2] = [-2.5, 2.6];
/// About the share of a lap that one level gains.
const GAIN_PER_LEVEL: f32 = 0.1;
const NEAR_ENOUGH: f32 = 0.02;
/// A model that is further than this from their pace would mislead every playtest, so it is not offered.
const WORTH_OFFERING: f32 = 0.05;

/// The limits at a level: 0 is the novice, 1 the average player and 2 the expert.
fn at_level(people: &People, level: f32) -> Limits {
    let (from, to, share) = if level < 1.0 {
        (&people.novice, &people.average, level)
    } else {
        (&people.average, &people.expert, level - 1.0)
    };
    let (mut limits, to) = (from.to_value(), to.to_value());
    for field in Limits::kind().fields() {
        // Someone slower than the novice has less nerve. With less control too, they could not get round.
        let is_nerve = ["cornering_share", "braking_share"].contains(&field.key);
        let share = if is_nerve { share } else { share.clamp(0.0, 1.0) };
        let [from, to] = [&limits, &to].map(|limits| limits[field.key].as_f64().unwrap_or_default() as f32);
        limits[field.key] = number((from.lerp(to, share) * 1000.0).round() / 1000.0);
    }
    Limits::from_value(&limits)
}

impl Review {
    /// A model of one player, from their pace against the AI's. It is rougher than a [`fit`], and takes no time.
    pub(crate) fn model_of(&self, player: usize, people: &People) -> Limits {
        /// The share by which the average model is slower than the AI.
        const AVERAGE_SLOWER: f32 = 0.15;
        let (mut own_s, mut ai_s) = (0.0, 0.0);
        for group in &self.groups {
            for (_, drive) in group.drives.iter().filter(|(driver, _)| *driver == player) {
                let [own, ai] = drive.clear_seconds_against(&group.ai);
                own_s += own;
                ai_s += ai;
            }
        }
        let slower = if own_s < LEAST_CLEAR_S { AVERAGE_SLOWER } else { own_s / ai_s - 1.0 };
        at_level(people, (1.0 + (AVERAGE_SLOWER - slower) / GAIN_PER_LEVEL).clamp(LEVELS[0], LEVELS[1]))
    }
}

/// The model against the player.
#[derive(Clone, Copy)]
struct Trial {
    /// The share by which it is slower.
    slower: f32,
    /// Its uses of the air brake in a lap, and theirs.
    air_brake: [f32; 2],
}

struct Fitting<'a> {
    groups: Vec<(&'a Group, Drive)>,
    input: Input,
    progress: &'a JobStatus,
}

impl Fitting<'_> {
    fn trial(&self, limits: &Limits, first_seed: u64) -> Option<Trial> {
        let drive = |index: usize| {
            let (group, seed) = (self.groups[index % self.groups.len()].0, first_seed + index as u64);
            let setup = Setup { laps: LAPS, seed, ..group.setup.clone() };
            (!self.progress.is_cancelled()).then(|| drive_alone(setup, Some(Person::new(limits, self.input, seed))))
        };
        let drives: Vec<_> = (0..DRIVES).into_par_iter().with_max_len(1).map(drive).collect::<Option<_>>()?;
        self.progress.advance();
        let (mut theirs, mut models, mut laps, mut uses) = (0.0, 0.0, 0.0, [0.0; 2]);
        for (index, (group, player)) in self.groups.iter().enumerate() {
            let mut model = Drive::new(&group.setup.track);
            for drive in drives.iter().skip(index).step_by(self.groups.len()) {
                model.merge(drive);
            }
            let [own, other] = player.clear_seconds_against(&model);
            theirs += own;
            models += other;
            laps += player.laps();
            uses[0] += model.air_brake_uses as f32 / model.laps().max(0.1) * player.laps();
            uses[1] += player.air_brake_uses as f32;
        }
        Some(Trial { slower: models / theirs.max(1e-3) - 1.0, air_brake: uses.map(|uses| uses / laps) })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the replays hold {driven_s:.0} s of {who} driving on a clear road, and a fit needs {LEAST_CLEAR_S}")]
pub struct TooLittleDriving {
    who: String,
    driven_s: f32,
}

/// Proposes the `fitted` person, from the people in a review who have this name, or else from all of them.
/// `None` if it was cancelled.
pub fn fit(
    review: &Review,
    name: Option<&str>,
    people: &People,
    progress: &JobStatus,
) -> Option<Result<Proposal, TooLittleDriving>> {
    let input_of = |player: usize| {
        if name.is_none_or(|name| review.players[player].name == name) { review.players[player].input } else { None }
    };
    let theirs = |group: &Group| {
        let mut all = Drive::new(&group.setup.track);
        for (_, drive) in group.drives.iter().filter(|(player, _)| input_of(*player).is_some()) {
            all.merge(drive);
        }
        all
    };
    let clear_s = |(group, drive): &(&Group, Drive)| drive.clear_seconds_against(&group.ai)[0];
    let mut groups: Vec<_> =
        review.groups.iter().map(|group| (group, theirs(group))).filter(|group| clear_s(group) > 0.0).collect();
    groups.sort_by(|a, b| clear_s(b).total_cmp(&clear_s(a)));
    groups.truncate(MOST_GROUPS);
    let driven_s: f32 = groups.iter().map(clear_s).sum();
    if driven_s < LEAST_CLEAR_S {
        return Some(Err(TooLittleDriving { who: name.unwrap_or("a person").into(), driven_s }));
    }
    let count = |input| (0..review.players.len()).filter(|player| input_of(*player) == Some(input)).count();
    let input = if count(Input::Keys) > count(Input::Stick) { Input::Keys } else { Input::Stick };

    progress.expect(ROUNDS + 3);
    let fitting = Fitting { groups, input, progress };
    let (mut level, mut air_brake_scale) = (1.0, 1.0);
    let limits = |level: f32, air_brake_scale: f32| {
        let usual = at_level(people, level);
        Limits {
            air_brake_share: (usual.air_brake_share * air_brake_scale * 100.0).round().min(100.0) / 100.0,
            ..usual
        }
    };
    for round in 0..=ROUNDS {
        let trial = fitting.trial(&limits(level, air_brake_scale), (round * DRIVES) as u64)?;
        // Once it is near, the steps shrink, so that the last trials' noise is averaged.
        let step = if trial.slower.abs() > 2.0 * NEAR_ENOUGH { 1.0 } else { 1.0 / (round as f32 - 1.0).max(1.0) };
        level = (level + step * trial.slower / GAIN_PER_LEVEL).clamp(LEVELS[0], LEVELS[1]);
        if round == 1 {
            air_brake_scale = (trial.air_brake[1] / trial.air_brake[0].max(0.1)).min(4.0);
        }
    }

    let fitted = limits(level, air_brake_scale);
    let before = fitting.trial(&people.fitted, UNSEEN_SEEDS)?;
    let after = fitting.trial(&fitted, UNSEEN_SEEDS)?;
    let (from, to) = (people.fitted.to_value(), fitted.to_value());
    let change = |key: &str| Change {
        file: settings_file(),
        field: format!("/people/fitted/{key}"),
        from: from[key].clone(),
        to: to[key].clone(),
    };
    let changes = Limits::kind().fields().iter().map(|field| change(field.key));
    let reached = after.slower.abs() <= NEAR_ENOUGH;
    let outcome = if reached { "It laps within 2% of them" } else { "It does not come within 2% of them" };
    let is_offered = after.slower.abs() <= WORTH_OFFERING;
    let advice = if is_offered {
        format!("Playtest with the fitted person, on {}.", input.word())
    } else {
        "The model cannot drive as they do, so no fit is offered.".into()
    };
    Some(Ok(Proposal {
        changes: changes.filter(|change| is_offered && change.from != change.to).collect(),
        checks: vec![
            Check {
                name: "percent slower than the player".into(),
                before: 100.0 * before.slower,
                after: 100.0 * after.slower,
            },
            Check {
                name: format!("uses of the air brake in a lap, against their {:.2}", after.air_brake[1]),
                before: before.air_brake[0],
                after: after.air_brake[0],
            },
        ],
        reached,
        verdict: format!("{outcome}, by {driven_s:.0} s of their driving on a clear road. {advice}"),
    }))
}
