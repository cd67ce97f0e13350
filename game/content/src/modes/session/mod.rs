//! One race in one mode, with its recording.

mod rewind;

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::arcade::{Arcade, ArcadeState};
use super::championship::{Championship, RoundState};
use super::endless::{Endless, EndlessState};
use super::looping::Loop;
use super::school::{Attempt, AttemptState};
use super::time_trial::{TimeTrial, TrialState};
use super::timeline::Timeline;
use super::{Career, Profile, Totals};
use crate::project::{Lineup, Project, ProjectError, Seating, Tweaks};
use crate::stored::Merge;
use hairpin_engine::clock::TICK;
use hairpin_race::replay::Recorder;
use hairpin_race::sim::ai::RoadEstimate;
use hairpin_race::sim::extras::Extras;
use hairpin_race::sim::race::{Event, Race, SavedCar};
use hairpin_race::sim::{Controls, Help, RestoreError, SavedSession, Session, Setup};

/// This long after one player has finished, the AI brings the others home.
const PATIENCE_S: f64 = 60.0;
/// A replay goes on this long after the players' finish, or while other cars race, up to the longer time.
const SHORT_TAIL_S: f64 = 3.0;
const LONG_TAIL_S: f64 = 30.0;

/// What to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Choice {
    #[default]
    QuickRace,
    TimeTrial,
    /// The next round of the series with this id.
    Championship(String),
    Arcade,
    Endless,
    /// The driving school's lesson with this id.
    Lesson(String),
}

/// What the menus and the window ask of a mode.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub is_solo: bool,
    /// The road under the race is not a track just as its file has it.
    pub makes_its_own_road: bool,
    /// It has a track of its own choosing.
    pub picks_its_track: bool,
    pub has_ceremonies: bool,
    /// A player may rewind it, and any track or tuning may be tried in it.
    pub is_free_play: bool,
}

impl Choice {
    pub fn traits(&self) -> Traits {
        let race = Traits { has_ceremonies: true, ..Traits::default() };
        let alone = Traits { is_solo: true, ..Traits::default() };
        match self {
            Self::QuickRace => Traits { is_free_play: true, ..race },
            Self::TimeTrial => Traits { is_solo: true, is_free_play: true, ..race },
            Self::Championship(_) => Traits { picks_its_track: true, ..race },
            Self::Arcade => Traits { makes_its_own_road: true, picks_its_track: true, ..race },
            Self::Endless => Traits { makes_its_own_road: true, ..alone },
            Self::Lesson(_) => Traits { picks_its_track: true, ..alone },
        }
    }

    pub fn makes_its_own_road(&self) -> bool {
        self.traits().makes_its_own_road
    }
}

/// What a mode keeps during a race.
pub enum Mode {
    QuickRace,
    TimeTrial(Box<TimeTrial>),
    Championship(Championship),
    Arcade(Box<Arcade>),
    Endless(Box<Endless>),
    Lesson(Box<Attempt>),
}

/// A session under the rules of a mode. Every change goes through here, so that the recording misses nothing.
pub struct ModeSession {
    session: Session,
    mode: Mode,
    recorder: Option<Recorder>,
    /// The mode may have something for the profile, or need something from it.
    is_profile_due: bool,
    help: Help,
    /// The player's career as it stood at the start, for their pace in earlier races.
    career: Career,
    /// People had the controls on the last tick, and not the autopilot.
    is_driven: bool,
    /// The seats that the AI drives for, as bits.
    away: u32,
    timeline: Option<Timeline>,
    was_rewound: bool,
    looping: Option<Loop>,
    /// A cheat has been on at some time in this race.
    has_cheated: bool,
    /// How far a person has driven the first car, and what of this race is in the profile already.
    driven_m: f32,
    counted: Totals,
}

/// A [`ModeSession`]'s state: its race's, and its mode's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedModeSession {
    session: SavedSession,
    mode: SavedMode,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum SavedMode {
    QuickRace,
    TimeTrial(Box<TrialState>),
    Championship(RoundState),
    Arcade(ArcadeState),
    Endless(Box<EndlessState>),
    Lesson(AttemptState),
}

impl Mode {
    fn takes_cheats(&self) -> bool {
        matches!(self, Self::QuickRace | Self::TimeTrial(_))
    }

    /// The race as the data now has it, keeping from `running` whatever has gone missing or broken.
    ///
    /// It is asked again and again during a race, so it must repeat whatever the mode has changed.
    fn setup(&mut self, project: &Project, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, ProjectError> {
        let lineup = &Lineup {
            tweaks: Tweaks {
                cheats: if self.takes_cheats() { lineup.tweaks.cheats.clone() } else { Vec::new() },
                ..lineup.tweaks.clone()
            },
            ..lineup.clone()
        };
        let arrange = |lineup: &Lineup| project.setup_with_fallbacks(lineup, running);
        let alone = Lineup { players: 1, ai: Some(0), ..lineup.clone() };
        match self {
            Self::QuickRace => arrange(lineup),
            Self::TimeTrial(_) => {
                // A new run-up waits for the next start.
                let start_m = running.map_or(0.0 - project.modes().time_trial.run_up_m, |setup| setup.extras.start_m);
                Ok(Setup { extras: Extras { start_m, ..Extras::default() }.into(), ..arrange(&alone)? })
            }
            Self::Lesson(attempt) => Ok(attempt.setup(project, running)),
            Self::Championship(championship) => arrange(&championship.lineup(project, lineup)),
            Self::Arcade(arcade) => {
                let lineup = arcade.lineup(project, lineup);
                // The running setup has its upgrades and patches, and must not be given them again.
                let plain = project.setup_with_fallbacks(&lineup, arcade.plain_setup())?;
                arcade.adapt_setup(plain)
            }
            Self::Endless(endless) => endless.adapt_setup(project, arrange(&alone)?),
        }
    }
}

fn with_usual_pace(lineup: &Lineup, career: &Career) -> Lineup {
    Lineup {
        seating: Seating {
            usual_caution: lineup.seating.usual_caution.or(career.usual_caution()),
            ..lineup.seating.clone()
        },
        ..lineup.clone()
    }
}

impl ModeSession {
    /// A race on the grid. A championship or an arcade run goes on from where the profile has it.
    pub fn start(
        choice: &Choice,
        project: &Project,
        lineup: &Lineup,
        profile: &mut Profile,
    ) -> Result<Self, ProjectError> {
        let mut mode = match choice {
            Choice::QuickRace => Mode::QuickRace,
            Choice::TimeTrial => Mode::TimeTrial(Box::default()),
            Choice::Championship(id) => Mode::Championship(Championship::resume(project, id, profile)?),
            Choice::Arcade => Mode::Arcade(Arcade::resume(project, profile, lineup.seed).into()),
            Choice::Endless => Mode::Endless(Endless::new(project, profile, lineup.seed).into()),
            Choice::Lesson(id) => Mode::Lesson(Attempt::new(project, id, profile)?.into()),
        };
        let career = profile.progress().clone();
        let plain = Self::plain(mode.setup(project, &with_usual_pace(lineup, &career), None)?);
        if let Mode::TimeTrial(trial) = &mut mode {
            trial.notice_edit(plain.race());
            trial.update_profile(profile);
        }
        Ok(Self { has_cheated: mode.takes_cheats() && !lineup.tweaks.cheats.is_empty(), mode, career, ..plain })
    }

    /// A race with no mode.
    pub fn plain(setup: Setup) -> Self {
        Self {
            session: Session::new(setup),
            mode: Mode::QuickRace,
            recorder: None,
            is_profile_due: false,
            help: Help::default(),
            career: Career::default(),
            is_driven: false,
            away: 0,
            timeline: None,
            was_rewound: false,
            has_cheated: false,
            driven_m: 0.0,
            counted: Totals::default(),
            looping: None,
        }
    }

    /// The same, recorded from the start.
    ///
    /// # Panics
    /// If it has been stepped.
    pub fn recorded(self) -> Self {
        assert_eq!(self.session.race.tick(), 0, "a recording starts with its race");
        Self { recorder: Some(Recorder::new(&self.session.race)), ..self }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn race(&self) -> &Race {
        &self.session.race
    }

    pub fn has_cheated(&self) -> bool {
        self.has_cheated
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// The help that the players get from now on. A recording holds their controls as it has changed them.
    pub fn set_help(&mut self, help: Help) {
        self.help = help;
    }

    /// [`advance`](Self::advance), and then [`update_profile`](Self::update_profile).
    pub fn step(&mut self, seats: &[Controls], profile: &mut Profile) {
        self.advance(seats);
        self.update_profile(profile);
    }

    /// Advances by one tick, as [`Session::step`] does. It changes nothing that a restore cannot take back.
    pub fn advance(&mut self, seats: &[Controls]) {
        self.before_tick();
        self.is_driven = !seats.is_empty();
        let seats = if self.has_ai_taken_over() { &[] } else { seats };
        let seats = self.help.apply(&self.session.race, seats);
        self.session.step_without(&seats, self.away);
        self.record_tick(&seats);
        let race = &self.session.race;
        self.is_profile_due |= race.events().iter().any(|event| matches!(event, Event::Lap { .. }));
        if self.is_driven && race.finish_time(0).is_none() {
            self.driven_m += race.cars()[0].state.motion.velocity.length() * TICK;
        }
        if let (Mode::TimeTrial(trial), true) = (&mut self.mode, self.has_cheated) {
            trial.void_lap();
        }
        self.is_profile_due |= match &mut self.mode {
            Mode::QuickRace => false,
            Mode::TimeTrial(trial) => trial.follow(race, &self.help),
            Mode::Lesson(attempt) => attempt.follow(race),
            Mode::Championship(championship) => championship.follow(race),
            Mode::Arcade(arcade) => arcade.follow(race),
            Mode::Endless(endless) => {
                let new_road = endless.follow(race);
                let is_record = endless.is_record();
                if let Some(road) = new_road {
                    self.take_road(&road);
                    // A replay cannot be cut between a tick and the edit that follows it, so no frame is kept.
                    self.is_profile_due |= is_record;
                    return;
                }
                is_record
            }
        };
        self.after_tick();
    }

    /// As [`advance`](Self::advance), with the AI driving for any seat that has no controls.
    pub fn advance_with_gaps(&mut self, seats: &[Option<Controls>]) {
        let away = seats.iter().rev().fold(0, |bits, seat| bits << 1 | u32::from(seat.is_none()));
        if std::mem::replace(&mut self.away, away) != away
            && let Some(recorder) = &mut self.recorder
        {
            recorder.set_away(away);
        }
        self.advance(&seats.iter().map(|seat| seat.unwrap_or_default()).collect::<Vec<_>>());
    }

    /// Marks this moment in the recording, as one that a player found good or bad.
    pub fn flag(&mut self, seat: usize, is_good: bool) {
        if let Some(recorder) = &mut self.recorder {
            recorder.flag(seat, is_good);
        }
    }

    /// The race goes on unrecorded.
    pub fn take_recorder(&mut self) -> Option<Recorder> {
        self.recorder.take()
    }

    /// Puts what the players have achieved so far into the profile. Records stay after a restore. A race's
    /// result is replaced if it is run to its end again.
    pub fn update_profile(&mut self, profile: &mut Profile) {
        if !std::mem::take(&mut self.is_profile_due) {
            return;
        }
        if self.has_cheated {
            return;
        }
        self.count_race(profile);
        if let Some(caution) = self.players_caution() {
            profile.progress_mut().remember_caution(&self.career.cautions, caution);
        }
        match &mut self.mode {
            Mode::QuickRace => {}
            // What was earned or lost before the rewind stands.
            Mode::Championship(_) | Mode::Arcade(_) | Mode::Endless(_) if self.was_rewound => {}
            Mode::TimeTrial(trial) => trial.update_profile(profile),
            Mode::Championship(championship) => championship.update_profile(&self.session.race, profile),
            Mode::Arcade(arcade) => arcade.update_profile(profile),
            Mode::Endless(endless) => endless.update_profile(profile),
            Mode::Lesson(attempt) => attempt.update_profile(profile),
        }
    }

    /// Takes back the loss that leaving this race would be.
    pub fn call_off(&mut self, profile: &mut Profile) {
        if let Mode::Arcade(arcade) = &self.mode {
            profile.progress_mut().arcade = arcade.run().clone();
        }
    }

    /// Adds what is new of this race to the career's totals. Call it too as a race is left.
    pub fn count_race(&mut self, profile: &mut Profile) {
        if self.has_cheated {
            return;
        }
        let so_far = Totals::of(self.race(), self.driven_m, self.is_driven && !self.was_rewound);
        let totals = &mut profile.progress_mut().totals;
        *totals = Totals::merge(&self.counted, &so_far, totals);
        self.counted = Totals::merge(&self.counted, &so_far, &self.counted);
    }

    /// The mean measured pace of the players who have driven a lap of a matched race.
    fn players_caution(&self) -> Option<f32> {
        let race = self.race();
        let lapped = race.players().filter(|car| race.cars()[*car].progress.laps_done() > 0);
        let cautions: Vec<_> = lapped.filter_map(|car| self.session.drivers.measured_caution(car)).collect();
        (self.is_driven && !cautions.is_empty()).then(|| cautions.iter().sum::<f32>() / cautions.len() as f32)
    }

    fn record_tick(&mut self, seats: &[Controls]) {
        let race = &self.session.race;
        let has_no_finish = matches!(self.mode, Mode::Endless(_) | Mode::Lesson(_));
        let tail_s = if race.is_over() || has_no_finish { SHORT_TAIL_S } else { LONG_TAIL_S };
        let has_ended = self.ended_at().is_some_and(|time| race.time() > time + tail_s);
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(&self.session, seats);
            recorder.set_ended(has_ended);
        }
    }

    fn take_road(&mut self, road: &RoadEstimate) {
        self.apply(Setup { track: Arc::clone(&road.track), ..self.race().setup().clone() });
        self.session.drivers.adopt(road);
    }

    /// Everything that the next tick depends on, as [`Session::save`] has it, with the mode's own state.
    pub fn save(&self) -> SavedModeSession {
        let mode = match &self.mode {
            Mode::QuickRace => SavedMode::QuickRace,
            Mode::TimeTrial(trial) => SavedMode::TimeTrial(trial.save().into()),
            Mode::Championship(championship) => SavedMode::Championship(championship.save()),
            Mode::Arcade(arcade) => SavedMode::Arcade(arcade.save()),
            Mode::Endless(endless) => SavedMode::Endless(endless.save().into()),
            Mode::Lesson(attempt) => SavedMode::Lesson(attempt.save()),
        };
        SavedModeSession { session: self.session.save(), mode }
    }

    /// Goes back to a state of the same mode, as [`Session::restore`] does. Any recording ends where it had got to.
    pub fn restore(&mut self, saved: &SavedModeSession) -> Result<(), RestoreError> {
        self.take_state(saved)?;
        self.break_with_the_past();
        Ok(())
    }

    /// The race is now in a state that it did not drive to.
    fn break_with_the_past(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.stop();
        }
        self.forget_timeline();
    }

    fn take_state(&mut self, saved: &SavedModeSession) -> Result<(), RestoreError> {
        let setup = self.session.race.setup();
        let check = |track| saved.session.check(track, setup.roster.len());
        let mut road = None;
        match (&mut self.mode, &saved.mode) {
            (Mode::Endless(endless), SavedMode::Endless(state)) => {
                let saved_road = endless.road_of(state)?;
                saved.session.check(&saved_road.track, setup.roster.len())?;
                endless.restore(state, Arc::clone(&saved_road));
                road = Some(saved_road);
            }
            (Mode::TimeTrial(trial), SavedMode::TimeTrial(state)) => {
                check(&setup.track)?;
                trial.restore(state);
            }
            (Mode::Championship(championship), SavedMode::Championship(state)) => {
                check(&setup.track)?;
                championship.restore(state)?;
            }
            (Mode::Arcade(arcade), SavedMode::Arcade(state)) => {
                check(&setup.track)?;
                arcade.restore(state)?;
            }
            (Mode::Lesson(attempt), SavedMode::Lesson(state)) => {
                check(&setup.track)?;
                attempt.restore(state);
            }
            (Mode::QuickRace, SavedMode::QuickRace) => check(&setup.track)?,
            _ => return Err(RestoreError::OtherMode),
        }
        if let Some(road) = road.filter(|road| !Arc::ptr_eq(&road.track, &self.race().setup().track)) {
            self.break_with_the_past();
            self.take_road(&road);
        }
        self.session.restore(&saved.session)?;
        self.notice_edit();
        self.is_profile_due = true;
        Ok(())
    }

    /// Sets one car's state, as [`Session::restore_car`] does. Any recording ends where it had got to.
    pub fn restore_car(&mut self, car: usize, saved: &SavedCar) -> Result<(), RestoreError> {
        self.session.restore_car(car, saved)?;
        self.break_with_the_past();
        Ok(())
    }

    fn notice_edit(&mut self) {
        match &mut self.mode {
            Mode::TimeTrial(trial) => self.is_profile_due |= trial.notice_edit(&self.session.race),
            Mode::Lesson(attempt) => attempt.notice_edit(&self.session.race),
            _ => {}
        }
    }

    pub fn has_ai_taken_over(&self) -> bool {
        let race = &self.session.race;
        match &self.mode {
            Mode::Endless(_) | Mode::Lesson(_) => self.ended_at().is_some(),
            _ => race.players().filter_map(|car| race.finish_time(car)).any(|time| race.time() > time + PATIENCE_S),
        }
    }

    /// Takes on a new setup between two ticks.
    pub fn apply(&mut self, setup: Setup) {
        let setup = self.race().fitted(setup);
        if setup == *self.race().setup() {
            return;
        }
        let running = self.race().setup();
        let has_same_drivers = setup.roster.iter().map(|car| &car.name).eq(running.roster.iter().map(|car| &car.name));
        if !has_same_drivers || !Arc::ptr_eq(&setup.track, &running.track) {
            self.settle_rewind();
            self.forget_timeline();
        }
        // Writing out a large track takes about as long as building its colliders.
        std::thread::scope(|threads| {
            if let Some(recorder) = &mut self.recorder {
                threads.spawn(|| recorder.edit(&setup));
            }
            self.session.apply(setup.clone());
        });
        self.notice_edit();
    }

    /// The setup that the mode would arrange from the data as it is now.
    pub fn updated_setup(&mut self, project: &Project, lineup: &Lineup) -> Result<Setup, ProjectError> {
        self.has_cheated |= self.mode.takes_cheats() && !lineup.tweaks.cheats.is_empty();
        self.mode.setup(project, &with_usual_pace(lineup, &self.career), Some(self.session.race.setup()))
    }

    /// Stands a car on the road nearest `position`, ready to drive, with the countdown behind it.
    pub fn drive_from(&mut self, car: usize, position: Vec3, profile: &mut Profile) {
        self.looping = None;
        self.settle_rewind();
        while !self.session.race.has_started() {
            self.step(&[], profile);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.drive_from(car, position);
        }
        self.session.drive_from(car, position);
    }

    /// The race time at which it was over for the last of the players.
    pub fn ended_at(&self) -> Option<f64> {
        match &self.mode {
            Mode::Endless(endless) => endless.ended_at(),
            Mode::Lesson(attempt) => attempt.ended_at(),
            _ => self.session.race.players_end_time(),
        }
    }
}
