//! Searches for the groups' skill curves that give a player a close fight and the wanted places.

use std::collections::BTreeMap;
use std::sync::Arc;

use hairpin_tuning::{FileId, Tunable};
use serde_json::Value;

use super::{Change, Check, Outcome, Plan, Proposal, UNSEEN_SEEDS};
use hairpin_content::job::JobStatus;
use hairpin_content::project::settings_file;
use hairpin_race::sim::ai::{Group, OwnSkill, SkillCurves};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkillGoal {
    /// The best and the worst place that the player should finish in.
    pub places: [usize; 2],
    /// The least share of the race with a rival close on each side.
    pub close: f32,
    /// The share of races that the player should win. With one, the places do not count.
    pub wins: Option<f32>,
}

/// The target is met when at least this share of races end in the wanted places.
const IN_PLACES: f32 = 0.6;
/// Or when the share of wins is this near the wanted one.
const WINS_WITHIN: f32 = 0.12;
const ROUNDS: usize = 7;

/// Three curves from three numbers, which is as many as noisy races can tell apart.
#[derive(Clone, Copy)]
struct Shape {
    level: f32,
    /// How far front and back are from the middle on average.
    spread: f32,
    /// How much front fades and back improves.
    swing: f32,
}

impl Shape {
    fn curves(self) -> SkillCurves {
        let line = |offset: f32, slope: f32| {
            [-1.0, 0.0, 1.0]
                .map(|along| ((self.level + offset + slope * along).clamp(0.0, 1.0) * 100.0).round() / 100.0)
                .to_vec()
        };
        SkillCurves {
            front: line(self.spread, -self.swing),
            middle: line(0.0, 0.0),
            back: line(-self.spread, self.swing),
        }
    }
}

#[derive(Clone, Copy)]
struct Trial {
    place: f32,
    in_places: f32,
    wins: f32,
    close: f32,
    sandwiched: f32,
}

impl SkillGoal {
    /// Races the plan with `curves`, or else as it is.
    fn trial(self, plan: &Plan, curves: Option<&SkillCurves>, progress: &JobStatus) -> Option<Trial> {
        let changes_tracks = changes_tracks(plan);
        let mut plan = plan.clone();
        if let Some(curves) = curves {
            for setup in &mut plan.setups {
                let skill = &mut Arc::make_mut(&mut setup.settings).skill;
                skill.clone_from(curves);
                if !changes_tracks {
                    setup.track.layout.skill.override_in(skill);
                }
            }
        }
        let races = plan.run(progress)?.outcomes;
        let mean = |of: &dyn Fn(&Outcome) -> f32| races.iter().map(of).sum::<f32>() / races.len().max(1) as f32;
        Some(Trial {
            place: mean(&|race| race.player_position as f32),
            in_places: mean(&|race| (self.places[0]..=self.places[1]).contains(&race.player_position).into()),
            wins: mean(&|race| (race.player_position == 1).into()),
            close: mean(&|race| race.company.close),
            sandwiched: mean(&|race| race.company.sandwiched),
        })
    }

    /// By about how many places the player finishes too well.
    fn too_easy_by(self, trial: Trial) -> f32 {
        match self.wins {
            Some(wins) => 5.0 * (trial.wins - wins),
            None => (self.places[0] + self.places[1]) as f32 / 2.0 - trial.place,
        }
    }

    fn score(self, trial: Trial) -> f32 {
        let finishing = if self.wins.is_some() { -0.4 * self.too_easy_by(trial).abs() } else { trial.in_places };
        finishing + 0.3 * trial.close - 2.0 * (self.close - trial.close).max(0.0) - 0.1 * self.too_easy_by(trial).abs()
    }

    fn is_met(self, trial: Trial) -> bool {
        let finishes = self.wins.map_or(trial.in_places >= IN_PLACES, |wins| (trial.wins - wins).abs() <= WINS_WITHIN);
        finishes && trial.close >= self.close
    }

    fn describe(self) -> String {
        let [first, last] = self.places;
        let finishes = match self.wins {
            Some(wins) => format!("wins in {:.0}% of races, give or take {:.0}", wins * 100.0, WINS_WITHIN * 100.0),
            None => format!("places {first} to {last} in {:.0}% of races", IN_PLACES * 100.0),
        };
        format!("{finishes}, and a close fight for {:.0}% of the time", self.close * 100.0)
    }
}

/// Whether the tracks' own curves are the ones to change. On a lone track that has its own, no others count.
fn changes_tracks(plan: &Plan) -> bool {
    plan.tunes_own_curves || matches!(&plan.setups[..], [setup] if setup.track.layout.skill != OwnSkill::default())
}

/// The changes that put `curves` in place of those that were searched.
fn changes_to(plan: &Plan, curves: &SkillCurves) -> Vec<Change> {
    let present: BTreeMap<FileId, Value> = if changes_tracks(plan) {
        let own = plan.setups.iter().map(|setup| setup.track.layout.skill.to_value());
        plan.track_files.iter().cloned().zip(own).collect()
    } else {
        [(settings_file(), plan.shared_skill.to_value())].into()
    };
    let (mut changes, to) = (Vec::new(), curves.to_value());
    for (file, from) in present {
        for group in Group::WORDS.iter().filter(|group| from[group] != to[group]) {
            let field = format!("/skill/{group}");
            changes.push(Change { file: file.clone(), field, from: from[group].clone(), to: to[group].clone() });
        }
    }
    changes
}

/// Each trial runs the plan's races. `None` if it was cancelled.
pub fn balance_skill(plan: &Plan, goal: SkillGoal, progress: &JobStatus) -> Option<Proposal> {
    if let Some(fault) = plan.stand_in_fault(progress) {
        return Some(Proposal {
            changes: Vec::new(),
            checks: Vec::new(),
            reached: false,
            verdict: format!("{fault}."),
        });
    }
    progress.expect((ROUNDS + 3) * plan.races);
    let mut best = (goal.score(goal.trial(plan, None, progress)?), None);
    // A stronger field means a worse place, so the level is found by halving. The field's shape is tried after.
    let mut shape = Shape {
        level: if plan.person.is_some() { 0.5 } else { plan.skills[0].midpoint(plan.skills[1]) },
        spread: 0.1,
        swing: 0.15,
    };
    let mut step = 0.2;
    let mut best_level = (f32::MIN, 0.0);
    for round in 0..ROUNDS {
        if let Some((spread, swing)) = round.checked_sub(4).map(|index| [(0.0, 0.1), (0.22, 0.15), (0.12, 0.3)][index])
        {
            shape = Shape { level: best_level.1, spread, swing };
        }
        let trial = goal.trial(plan, Some(&shape.curves()), progress)?;
        let score = goal.score(trial);
        best_level = if score > best_level.0 { (score, shape.level) } else { best_level };
        best = if score > best.0 { (score, Some(shape.curves())) } else { best };
        shape.level += step * goal.too_easy_by(trial).clamp(-1.5, 1.5);
        step *= 0.6;
    }

    let unseen = Plan { seed: plan.seed.wrapping_add(UNSEEN_SEEDS), ..plan.clone() };
    let before = goal.trial(&unseen, None, progress)?;
    let after = goal.trial(&unseen, best.1.as_ref(), progress)?;
    let check = |name: &str, of: fn(Trial) -> f32| Check { name: name.into(), before: of(before), after: of(after) };
    let (reached, target) = (goal.is_met(after), goal.describe());
    Some(Proposal {
        changes: best.1.map(|curves| changes_to(plan, &curves)).unwrap_or_default(),
        checks: vec![
            check("mean place", |trial| trial.place),
            check("share of races in the wanted places", |trial| trial.in_places),
            check("close fraction", |trial| trial.close),
            check("sandwiched fraction", |trial| trial.sandwiched),
            check("share of wins", |trial| trial.wins),
        ],
        reached,
        verdict: if reached {
            format!("The target is met: {target}.")
        } else {
            format!("The target cannot be reached with any curves tried: {target}. This is the nearest found.")
        },
    })
}
