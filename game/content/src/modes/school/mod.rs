//! The driving school: short lessons, each with a ghost, medals and advice.
//!
//! A lesson's file holds no times. The AI drives it first, so its ghost and medals follow any edit to the car or the road.

mod advice;
mod drive;

use std::sync::Arc;

pub use advice::{Advice, Need, Skill};
use drive::Drive;
use hairpin_engine::tunable;
use hairpin_engine::tuning::{FileError, Kind, Tunable, same_name};
use serde::{Deserialize, Serialize};

use super::quick_race::PLAIN;
use super::version::lesson_version;
use super::{Career, Mode, ModeKind, Picks, Profile, SavedMode, Start, Tick};
pub use crate::project::modes::lesson::{Lesson, Needs};
use crate::project::modes::medals::{Medal, MedalTimes};
use crate::project::{LESSONS, Lineup, Project, ProjectError, Rivals, Seating, Tweaks, lesson_file};
use hairpin_race::replay::Ghost;
use hairpin_race::replay::poses::{POSE_EVERY, PosedCar};
use hairpin_race::sim::ai::{AirBrakeUse, Difficulty, Group};
use hairpin_race::sim::extras::Extras;
use hairpin_race::sim::race::{Race, RaceState, ResetCause};
use hairpin_race::sim::vehicle::handling::StockMove;
use hairpin_race::sim::vehicle::kinds::Boost;
use hairpin_race::sim::{Entrant, RestoreError, Role, Session, Setup, Vehicle};

pub static KIND: ModeKind = ModeKind {
    id: "lesson",
    order: 60,
    picks: Picks::Lesson,
    is_solo: true,
    is_free_play: false,
    has_no_finish: true,
    judges_rewinds: true,
    start: |start| Ok(Box::new(Attempt::new(start)?)),
    ..PLAIN
};

inventory::submit!(&KIND);

/// The AI has failed a lesson once this mean speed would have finished it, with some time to spare.
const HOPELESS_MPS: f64 = 6.0;
const SPARE_S: f64 = 20.0;
/// Enough for a lesson of a whole lap to start anywhere, and end before its race does.
const LAPS: u32 = 3;
const GHOST_LEAD_S: f32 = 0.9;

tunable! {
    /// A lesson that has been passed.
    pub struct LessonResult {
        /// The lesson's id.
        lesson: String = String::new() => Kind::Text,
        /// The best time.
        time_s: f32 = 0.0 => Kind::number(0.0, 1e6),
        /// The best medal.
        medal: Medal = Medal::None => Medal::kind(),
        /// A digest of the lesson, the road and the car that the time was set with.
        driven_with: String = String::new() => Kind::Text,
    }
}

impl Career {
    pub fn lesson(&self, id: &str) -> Option<&LessonResult> {
        self.lessons.iter().find(|result| same_name(&result.lesson, id))
    }

    /// Keeps the better medal, and the better time unless that was set before an edit.
    pub(super) fn submit_lesson(&mut self, result: &LessonResult) {
        match self.lessons.iter_mut().find(|known| same_name(&known.lesson, &result.lesson)) {
            Some(known) => {
                let is_like = known.driven_with == result.driven_with;
                known.time_s = if is_like { known.time_s.min(result.time_s) } else { result.time_s };
                known.driven_with.clone_from(&result.driven_with);
                known.medal = known.medal.max(result.medal);
            }
            None => self.lessons.push(result.clone()),
        }
    }
}

/// The race of a lesson. It has one seed, so that a lead car drives as it did for the AI.
fn arrange(project: &Project, lesson: &Lesson) -> Result<Setup, ProjectError> {
    let lineup = Lineup {
        track: Some(project.track(&lesson.track)?.0.into()),
        laps: Some(LAPS),
        items: Some(lesson.needs.items > 0),
        players: 1,
        ai: Some(0),
        seating: Seating { skill: Some(1.0), ..Seating::all_in(Some(&lesson.vehicle)) },
        rivals: Rivals { difficulty: Some(Difficulty::None), ..Rivals::default() },
        tweaks: Tweaks { air_brake: (!lesson.allows_air_brake).then_some(AirBrakeUse::Never), ..Tweaks::default() },
        ..Lineup::default()
    };
    project.vehicle(&lesson.vehicle)?;
    let mut setup = project.setup_with_fallbacks(&lineup, None)?;
    let kept = if lesson.needs.items > 0 { Extras::clone(&setup.extras) } else { Extras::default() };
    setup.extras = Extras { start_m: lesson.from_m, ..kept }.into();
    // The AI's drive, which a lesson is judged against, is made without them.
    setup.scripts.clear();
    lend_moves(lesson, &mut setup.roster[0]);
    if lesson.has_lead_car {
        let mut vehicle = Vehicle::clone(&setup.roster[0].vehicle);
        vehicle.dynamics().boost(&mut vehicle, Boost { speed: 1.0, power: lesson.lead_power_share, grip: 1.0 });
        let lead =
            Entrant::new("Lead car", &setup.roster[0].vehicle_id, vehicle.clamped().into(), Role::Ai(Group::Front));
        setup.roster.push(Entrant { skill: Some(0.0), ..lead });
    }
    Ok(setup)
}

/// A lesson about a move can be passed in a vehicle that lacks it, such as one that was tuned before the move existed.
fn lend_moves(lesson: &Lesson, pupil: &mut Entrant) {
    let taught = [(StockMove::Kick, lesson.needs.kicks > 0), (StockMove::Slipstream, lesson.needs.slipstream_s > 0.0)];
    for (stock, is_needed) in taught {
        if is_needed && stock.is_missing_from(&pupil.vehicle) {
            stock.fit_to(Arc::make_mut(&mut pupil.vehicle));
        }
    }
}

/// Where a lesson starts and ends, in laps beyond the start line.
#[derive(Clone, Copy)]
struct Stretch {
    from: f64,
    to: f64,
}

impl Stretch {
    fn of(lesson: &Lesson, grid: &RaceState) -> Self {
        let from = grid.cars()[0].progress.laps();
        let length = f64::from(lesson.length_m / grid.setup().track.lap_length).min(1.0);
        Self { from, to: if length > 0.0 { from + length } else { from.max(0.0).floor() + 1.0 } }
    }

    fn share_done(&self, race: &RaceState) -> f32 {
        ((race.cars()[0].progress.laps() - self.from) / (self.to - self.from)) as f32
    }
}

/// The AI's drive of a lesson.
struct Demonstration {
    stretch: Stretch,
    drive: Drive,
    ghost: Ghost,
}

impl Demonstration {
    fn new(lesson: &Lesson, setup: &Setup) -> Self {
        let mut session = Session::new(setup.clone());
        let stretch = Stretch::of(lesson, &session.race);
        let (mut drive, mut ghost) = (Drive::default(), Ghost::default());
        let limit_s = SPARE_S + (stretch.to - stretch.from) * f64::from(setup.track.lap_length) / HOPELESS_MPS;
        while drive.finish_s.is_none() && session.race.time() < limit_s {
            session.step(&[]);
            let race = &session.race;
            let share = stretch.share_done(race);
            drive.follow(race, share, true);
            if race.has_started() && race.tick().is_multiple_of(POSE_EVERY) {
                ghost.add(race.time() as f32, share, &race.cars()[0]);
            }
        }
        Self { stretch, drive, ghost }
    }
}

/// The lessons that the AI cannot pass, which a player then probably cannot either.
pub fn check(project: &Project) -> Vec<FileError> {
    let fault = |id: &str| {
        let (_, lesson) = project.lesson(id).ok()?;
        // A track or a vehicle that is missing is among the project's own errors.
        let drive = Demonstration::new(lesson, &arrange(project, lesson).ok()?).drive;
        let cause = if drive.finish_s.is_none() {
            "the AI cannot get to the end of it".to_owned()
        } else {
            let need = Need::all(lesson, &drive).find(|need| !need.is_met())?;
            format!("the AI cannot meet its need of {}: it manages {}", need.kind.label(), need.progress())
        };
        Some(FileError::new(&project.store.path(&lesson_file(id)), cause))
    };
    project.ids(LESSONS).into_iter().filter_map(fault).collect()
}

/// How a lesson went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub time_s: f32,
    pub is_passed: bool,
    pub medal: Medal,
    pub advice: Advice,
    /// The lesson, the car or the road was edited on the way, so the result is not kept.
    pub is_void: bool,
}

/// One try at a lesson.
pub struct Attempt {
    id: String,
    lesson: Lesson,
    /// What the demonstration was driven with, and its digest.
    setup: Setup,
    version: String,
    demonstration: Demonstration,
    best_medal: Medal,
    state: AttemptState,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct AttemptState {
    drive: Drive,
    is_void: bool,
}

impl Attempt {
    fn new(Start { project, subject, profile, .. }: Start) -> Result<Self, ProjectError> {
        let (id, lesson) = project.lesson(subject)?;
        let setup = arrange(project, lesson)?;
        Ok(Self {
            id: id.into(),
            lesson: lesson.clone(),
            demonstration: Demonstration::new(lesson, &setup),
            version: lesson_version(lesson, &setup),
            setup,
            best_medal: profile.progress().lesson(id).map_or(Medal::None, |result| result.medal),
            state: AttemptState::default(),
        })
    }

    fn follow_renames(&mut self, project: &Project) {
        let is_the_same = |id: &&str| project.lesson(id).is_ok_and(|(_, lesson)| *lesson == self.lesson);
        match project.lesson(&self.id) {
            Ok((_, now)) if project.track(&self.lesson.track).is_err() => self.lesson.track.clone_from(&now.track),
            Ok((_, now)) if project.vehicle(&self.lesson.vehicle).is_err() => {
                self.lesson.vehicle.clone_from(&now.vehicle)
            }
            Ok(_) => {}
            Err(_) => self.id = project.ids(LESSONS).into_iter().find(is_the_same).unwrap_or(&self.id).to_owned(),
        }
    }

    fn has_ended(&self) -> bool {
        self.state.drive.finish_s.is_some()
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// `None` if the AI could not finish.
    pub fn medal_times(&self) -> Option<MedalTimes> {
        self.demonstration.drive.finish_s.map(|seconds| self.lesson.medals.times(seconds))
    }

    /// The medal to try for.
    pub fn next_medal(&self) -> Medal {
        self.lesson.medals.times(1.0).after(self.best_medal.min(Medal::Gold))
    }

    /// `None` until the goal is reached.
    pub fn verdict(&self) -> Option<Verdict> {
        let drive = &self.state.drive;
        let time_s = drive.finish_s?;
        let failure = Advice::on_failure(&self.lesson, drive);
        let medals = if failure.is_none() { self.medal_times() } else { None };
        let medal = medals.map_or(Medal::None, |medals| medals.medal_for(time_s));
        let by_pace = medals.map(|_| Advice::on_pace(drive, &self.demonstration.drive, medal == Medal::Gold));
        let advice = failure.or(by_pace).unwrap_or(Advice::NothingToCompare);
        Some(Verdict { time_s, is_passed: failure.is_none(), medal, advice, is_void: self.state.is_void })
    }

    pub fn needs(&self) -> impl Iterator<Item = Need> {
        Need::all(&self.lesson, &self.state.drive)
    }

    pub fn seconds(&self, race: &RaceState) -> f32 {
        self.state.drive.finish_s.unwrap_or(race.time().max(0.0) as f32)
    }

    pub fn share_done(&self, race: &RaceState) -> f32 {
        self.demonstration.stretch.share_done(race)
    }
}

impl Mode for Attempt {
    fn subject(&self) -> &str {
        &self.id
    }

    /// An edit to the lesson itself waits for the next try.
    fn setup(&mut self, project: &Project, _: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        self.follow_renames(project);
        Ok(arrange(project, &self.lesson).unwrap_or_else(|_| running.unwrap_or(&self.setup).clone()))
    }

    fn follow(&mut self, tick: &mut Tick) {
        if self.has_ended() {
            return;
        }
        let race = tick.race;
        self.state.is_void |= race.cars()[0].last_reset.is_some_and(|(_, cause)| cause == ResetCause::Edited);
        let share = self.share_done(race);
        self.state.drive.follow(race, share, tick.is_steered);
        tick.has_result = self.has_ended();
    }

    fn notice_edit(&mut self, race: &Race) -> bool {
        self.state.is_void |= !self.has_ended() && lesson_version(&self.lesson, race.setup()) != self.version;
        false
    }

    fn ended_at(&self, _: &Race) -> Option<f64> {
        self.state.drive.finish_s.map(f64::from)
    }

    fn update_profile(&mut self, _: &Race, profile: &mut Profile) {
        if let Some(Verdict { time_s, medal, is_passed: true, is_void: false, .. }) = self.verdict() {
            let result = LessonResult { lesson: self.id.clone(), time_s, medal, driven_with: self.version.clone() };
            profile.progress_mut().submit_lesson(&result);
        }
    }

    fn save(&self) -> SavedMode {
        SavedMode::of(self.state.clone())
    }

    /// The try then wins no medal.
    fn save_for_rewind(&self, _: &Race) -> SavedMode {
        SavedMode::of(AttemptState { is_void: true, ..self.state.clone() })
    }

    fn restore(&mut self, saved: &SavedMode) -> Result<(), RestoreError> {
        self.state = saved.read()?;
        Ok(())
    }

    fn goal(&self) -> Option<f32> {
        let track = &self.setup.track;
        Some(track.start + self.demonstration.stretch.to as f32 * track.lap_length)
    }

    /// The AI's drive, always a little ahead of the player so that it can be followed.
    fn ghost(&self, race: &Race, ago: f32) -> Option<PosedCar> {
        let ghost = &self.demonstration.ghost;
        let here = ghost.seconds_to(self.share_done(race))?;
        // It pulls away over the first moments, and does not jump there.
        let lead = GHOST_LEAD_S + (race.time() as f32).clamp(-GHOST_LEAD_S, 0.0);
        if lead > 0.5 { ghost.at(here + lead - ago) } else { None }
    }
}
