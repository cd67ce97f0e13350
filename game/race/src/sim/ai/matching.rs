//! Matched difficulty: measuring a player's pace, and keeping each rival to a schedule around it.
//!
//! A pace is measured as the caution at which a rival would have taken as long. Only road that the player has driven
//! is measured, so a parked car changes nothing.

use glam::FloatExt;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::estimate::LapEstimate;
use super::{Driver, Group, listed_skill};
use crate::sim::Role;
use crate::sim::race::Race;
use crate::sim::settings::{LEAST_CAUTION, MOST_CAUTION, Matching};

/// The player is timed over stretches that a quick driver takes this long over.
const STRETCH_S: f32 = 2.0;
/// After a mishap, what a stretch takes beyond this much longer than usual is put down to that.
/// One that is as much shorter was not driven.
const MISHAP_SHARE: f32 = 0.35;
/// A car that is slower than this has had a mishap, or has stopped.
const CRAWLING_MPS: f32 = 10.0;
/// The pace is that of about this much driving.
const MEMORY_S: f32 = 45.0;
/// The starting pace counts for this much driving.
const PRIOR_S: f32 = 6.0;
/// A rival means to be back on its schedule in this time.
const CORRECTING_S: f32 = 8.0;
/// It learns in this time how its own pace differs from the estimate.
const LEARNING_S: f32 = 40.0;
/// The estimate is of a driver of skill 1 on an empty road, so it starts out hurrying by this share.
const FIRST_TRIM: f32 = 0.04;
/// A rival that is later than this has lost the rest for good, so that its mishaps can be used.
const LATEST_S: f32 = 5.0;
/// A race that is shorter than this has less room for the field to spread in.
const FULL_RACE_S: f32 = 150.0;

impl Matching {
    /// How far the field follows what a player gains or loses beyond their stake.
    fn following(&self) -> f32 {
        self.following_share.lerp(self.known_following_share, self.known_share)
    }
}

/// A player's measured pace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gauge {
    /// Where the present stretch began, and when.
    laps: f64,
    time: f64,
    /// When a field that kept its starting pace was due there.
    due: f64,
    /// The seconds that the player has lost to such a field, less what is not forgiven of their mishaps.
    late_s: f32,
    /// Over the whole race: the seconds lost to a quick driver, and those that a caution of 1 would have lost.
    all_lost: [f32; 2],
    /// Lately: the seconds lost to a quick driver, and those that a caution of 1 would have lost.
    lost: f32,
    lost_by_caution: f32,
    /// In this stretch the player has crashed, left the road or stopped. Otherwise a slow one is just their pace.
    has_had_mishap: bool,
    /// The first stretch is from rest, and says nothing of the pace.
    is_rolling: bool,
}

impl Gauge {
    fn new(laps: f64, time: f64, lap: &LapEstimate, rules: &Matching) -> Self {
        let lost_by_caution = PRIOR_S * lap.slowing();
        let lost = rules.start_caution * lost_by_caution;
        Self {
            laps,
            time,
            due: time,
            late_s: 0.0,
            all_lost: [0.0; 2],
            lost,
            lost_by_caution,
            has_had_mishap: false,
            is_rolling: false,
        }
    }

    /// The pace of the last while.
    fn caution(&self) -> f32 {
        (self.lost / self.lost_by_caution).clamp(LEAST_CAUTION, MOST_CAUTION)
    }

    /// The pace of the whole race so far, with its mishaps.
    pub fn race_caution(&self) -> f32 {
        let [lost, lost_by_caution] = self.all_lost;
        if lost_by_caution > 0.0 { (lost / lost_by_caution).clamp(LEAST_CAUTION, MOST_CAUTION) } else { self.caution() }
    }

    /// The seconds by which the field has waited for the player, or hurried if it is below 0.
    fn followed_s(&self, rules: &Matching) -> f32 {
        let stake_s = rules.stake_s * rules.known_share;
        (self.late_s - self.late_s.clamp(-stake_s, stake_s)) * rules.following()
    }

    fn field_caution(&self, rules: &Matching) -> f32 {
        let is_following = self.late_s.abs() >= rules.stake_s * rules.known_share;
        rules.start_caution.lerp(self.caution(), if is_following { rules.following() } else { 0.0 })
    }

    fn follow(&mut self, laps: f64, now: f64, lap: &LapEstimate, rules: &Matching) {
        let at_caution = |caution: f32| lap.seconds(self.laps, laps, caution);
        let quick = at_caution(0.0);
        if quick < STRETCH_S {
            return;
        }
        let took = (now - self.time) as f32;
        let usual = at_caution(self.caution());
        let field = if self.is_rolling {
            let tolerated = if self.has_had_mishap { took.min(usual * (1.0 + MISHAP_SHARE)) } else { took };
            let forgiven = (took - tolerated).min(rules.longest_mishap_s) * rules.forgiving_share;
            let counted = if took < quick * (1.0 - MISHAP_SHARE) { usual } else { tolerated + forgiven };
            let kept = (-quick / MEMORY_S).exp();
            self.lost = self.lost * kept + counted - quick;
            self.lost_by_caution = self.lost_by_caution * kept + at_caution(1.0) - quick;
            let whole = if counted < took { took.min(tolerated + rules.longest_mishap_s) } else { counted };
            self.all_lost[0] += whole - quick;
            self.all_lost[1] += at_caution(1.0) - quick;
            self.late_s += counted - at_caution(rules.start_caution);
            at_caution(rules.start_caution)
        } else {
            took.min(usual + rules.longest_mishap_s)
        };
        self.due += f64::from(field);
        self.laps = laps;
        self.time = now;
        self.has_had_mishap = false;
        self.is_rolling = true;
    }

    /// Seconds by which a car that is now at `laps` is ahead of the field's pace.
    fn lead_of(&self, laps: f64, now: f64, lap: &LapEstimate, rules: &Matching) -> f32 {
        (self.due - now) as f32 + self.followed_s(rules) + lap.seconds(self.laps, laps, self.field_caution(rules))
    }
}

/// Where a rival means to be in the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// Seconds ahead of the field's pace.
    lead_s: f32,
    /// How far it has got.
    laps: f64,
    /// The share by which it has learnt to hurry, to keep the pace that it means to.
    trim: f32,
}

/// How the field's pace looks from where one rival is.
#[derive(Clone, Copy)]
struct Target {
    caution: f32,
    lead_s: f32,
}

/// With several players, the front group races the quickest, the back group the slowest, and the middle their mean.
fn target_for(group: Group, targets: impl Iterator<Item = Target>) -> Option<Target> {
    let by_lead = |a: &Target, b: &Target| a.lead_s.total_cmp(&b.lead_s);
    match group {
        Group::Front => targets.min_by(by_lead),
        Group::Back => targets.max_by(by_lead),
        Group::Middle => {
            let (mut count, mut caution, mut lead_s) = (0.0, 0.0, 0.0);
            for target in targets {
                count += 1.0;
                caution += target.caution;
                lead_s += target.lead_s;
            }
            (count > 0.0).then_some(Target { caution: caution / count, lead_s: lead_s / count })
        }
    }
}

/// A rival's form on one lap of a race. Over the field and the whole race, it has a standard deviation of about 1.
///
/// The rivals draw lots for the rungs of one ladder, and their good and bad laps cancel out. So the seed decides
/// who is quick today, and not how hard the field is to beat.
fn form(seed: u64, rivals: impl Iterator<Item = u64> + Clone, lap: u32, laps: u32) -> f32 {
    const LADDER_HEIGHT: f32 = 3.5;
    let rung = rivals.clone().filter(|other| *other < seed).count() as f32 + 0.5;
    let luck = |lap: u32| Pcg32::seed_from_u64(seed.wrapping_add((lap % laps).into())).random_range(-1.5..1.5);
    LADDER_HEIGHT * (rung / rivals.count() as f32 - 0.5) + luck(lap) - luck(lap + 1)
}

/// Times the players, and sets each rival's caution for the next `seconds`. `laps` has each player's car and its lap.
pub(super) fn set_cautions(race: &Race, drivers: &mut [Driver], laps: &[(usize, LapEstimate)], seconds: f32) {
    let (setup, now) = (race.setup(), race.time().max(0.0));
    let rules = &setup.settings.difficulty.matched;
    for (player, lap) in laps {
        let progress = race.cars()[*player].progress.laps();
        let gauge = drivers[*player].gauge.get_or_insert_with(|| Gauge::new(progress, now, lap, rules));
        let car = &race.cars()[*player];
        gauge.has_had_mishap |= car.speed() < CRAWLING_MPS
            || car.handling.moves.power_loss > 0.0
            || car.is_off_road(&setup.track, 1.0)
            || car.is_going_the_wrong_way();
        if race.end_time(*player).is_none() {
            gauge.follow(progress, now, lap, rules);
        }
    }

    let Some((_, lap)) = laps.first() else { return };
    let race_s = lap.seconds(0.0, setup.laps.into(), 0.0);
    // Everyone is slow away from the grid, which is nobody's lateness.
    let is_under_way = now > f64::from(3.0 * STRETCH_S);
    for (index, car) in race.cars().iter().enumerate() {
        let Role::Ai(group) = car.entrant.role else { continue };
        let progress = car.progress.laps();
        let targets = laps.iter().filter_map(|(player, lap)| {
            let gauge = drivers[*player].gauge.as_ref()?;
            Some(Target { caution: gauge.field_caution(rules), lead_s: gauge.lead_of(progress, now, lap, rules) })
        });
        let Some(target) = target_for(group, targets) else { continue };
        let rivals = drivers.iter().zip(race.cars()).filter(|(_, car)| !car.entrant.role.is_player());
        let form = form(drivers[index].seed, rivals.map(|(rival, _)| rival.seed), car.progress.laps_done(), setup.laps);
        // Half of the handicap allows for mishaps, and a known pace has those in it already.
        let handicap_s = rules.handicap_s * (1.0 - rules.known_share / 2.0);
        let over_a_race = (listed_skill(setup, car) - 0.5) * rules.skill_spread_s - handicap_s + form * rules.form_s;
        let driver = &mut drivers[index];
        let schedule =
            driver.schedule.get_or_insert(Schedule { lead_s: target.lead_s, laps: progress, trim: FIRST_TRIM });
        let gaining = over_a_race / race_s.max(FULL_RACE_S);
        schedule.lead_s += gaining * race_s * (progress - schedule.laps) as f32 / setup.laps as f32;
        schedule.laps = progress;

        if is_under_way {
            schedule.lead_s = schedule.lead_s.min(target.lead_s + LATEST_S);
        }
        let hurry = if is_under_way { (schedule.lead_s - target.lead_s) / CORRECTING_S } else { 0.0 };
        let most = rules.correction_share;
        schedule.trim =
            (schedule.trim + hurry.clamp(-most, most) * seconds / LEARNING_S).clamp(-most / 2.0, most / 2.0);
        let change = (gaining + hurry + schedule.trim).clamp(-most, most);
        let caution = target.caution - change * (target.caution + 1.0 / lap.slowing());
        driver.caution = Some(caution.clamp(LEAST_CAUTION, MOST_CAUTION));
    }
}
