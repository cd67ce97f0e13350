//! One race in one mode.

mod earnings;
mod looping;
mod recording;
mod referees;
mod rewind;
mod seats;
mod timeline;

use std::sync::Arc;

use earnings::Earnings;
use glam::Vec3;
use hairpin_engine::tuning::FileError;
use hairpin_race::replay::Recorder;
use hairpin_race::sim::Report;
use hairpin_race::sim::ai::RoadEstimate;
use hairpin_race::sim::race::{Race, Ruling, SavedCar};
use hairpin_race::sim::settings::MAX_LAPS;
use hairpin_race::sim::{Controls, Help, RestoreError, SavedSession, Session, Setup};
use hairpin_rules::Referee;
pub use looping::{Loop, Pass, Stretch};
use recording::Recording;
use referees::{Referees, SavedScripts};
use seats::{SeatMask, Seats};
use serde::{Deserialize, Serialize};
use timeline::Timeline;

use super::time_trial::TimeTrial;
use super::{Career, Choice, MedalTimes, Profile, RunningMode, SavedMode, Scoreboard, Tick};
use crate::project::{Lineup, Project, ProjectError};

/// This long after one player has finished, the AI brings the others home.
const PATIENCE_S: f64 = 60.0;
/// With no person at the wheel, a race that only its script can end is given up after this long.
const LONGEST_OPEN_RACE_S: f64 = 1800.0;

/// A session under the rules of a mode. Every change goes through here, so that the recording misses nothing.
pub struct ModeSession {
    session: Session,
    mode: RunningMode,
    referees: Referees,
    seats: Seats,
    recording: Recording,
    earnings: Earnings,
    timeline: Option<Timeline>,
    looping: Option<Loop>,
}

/// A [`ModeSession`]'s state: its race's, and its mode's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedModeSession {
    session: SavedSession,
    mode_id: String,
    mode: SavedMode,
    scripts: SavedScripts,
}

impl ModeSession {
    /// A race on the grid. A championship or an arcade run goes on from where the profile has it.
    pub fn start(
        choice: &Choice,
        project: &Project,
        lineup: &Lineup,
        profile: &mut Profile,
    ) -> Result<Self, ProjectError> {
        let mut mode = RunningMode::start(choice, project, profile, lineup.seed)?;
        let setup = mode.setup(project, lineup, None)?;
        let mut started = Self::new(mode, setup, profile.progress());
        started.notice_cheats(lineup);
        if started.mode.rules.notice_edit(&started.session.race) {
            started.mode.rules.update_profile(&started.session.race, profile);
        }
        Ok(started)
    }

    /// A race that a mode has arranged already, for players whose career stands so.
    pub fn new(mode: RunningMode, setup: Setup, career: &Career) -> Self {
        let (session, mut referees) = (Session::new(setup), Referees::default());
        referees.match_setup(session.race.setup());
        Self {
            session,
            mode,
            referees,
            seats: Seats::default(),
            recording: Recording::default(),
            earnings: Earnings::new(career),
            timeline: None,
            looping: None,
        }
    }

    /// A race with no rules but its setup's scripts.
    pub fn plain(setup: Setup) -> Self {
        Self::new(RunningMode::default(), setup, &Career::default())
    }

    /// The same, recorded from the start.
    ///
    /// # Panics
    /// If it has been stepped.
    pub fn recorded(self) -> Self {
        assert_eq!(self.session.race.tick(), 0, "a recording starts with its race");
        Self { recording: Recording::of(&self.session.race), ..self }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn race(&self) -> &Race {
        &self.session.race
    }

    pub fn mode(&self) -> &RunningMode {
        &self.mode
    }

    /// What the mode and the scripts add to the display of the car with this index.
    pub fn scoreboard(&self, car: usize) -> Scoreboard {
        let mut scoreboard = self.mode.rules.scoreboard(self.race());
        self.referees.show(self.race(), car, &mut scoreboard);
        scoreboard
    }

    /// The track's script and the mode's, as they run.
    pub fn referees(&self) -> &[Referee] {
        &self.referees.0
    }

    pub fn script_faults(&self) -> impl Iterator<Item = FileError> {
        self.referees().iter().filter_map(Referee::fault)
    }

    /// Whether there is no more to race: it is over for every car or for its one player, or has run far too long.
    pub fn is_done(&self) -> bool {
        let setup = self.race().setup();
        let is_open = !setup.scripts.is_empty() && setup.laps == MAX_LAPS && !self.earnings.is_driven;
        self.session.is_done()
            || (self.mode.kind.is_solo && self.ended_at().is_some())
            || (is_open && self.race().time() > LONGEST_OPEN_RACE_S)
    }

    /// Lets the AI drive every car to the end.
    pub fn run(&mut self) -> Report {
        while !self.is_done() {
            self.advance(&[]);
        }
        self.session.report()
    }

    /// The race's time at which it was over for the last of the players.
    pub fn ended_at(&self) -> Option<f64> {
        self.mode.rules.ended_at(self.race())
    }

    /// Whether a cheat has been on at some time in this race.
    pub fn has_cheated(&self) -> bool {
        self.earnings.has_cheated
    }

    pub fn has_ai_taken_over(&self) -> bool {
        let race = self.race();
        if self.mode.kind.has_no_finish {
            return self.ended_at().is_some();
        }
        race.players().filter_map(|car| race.finish_time(car)).any(|time| race.time() > time + PATIENCE_S)
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recording.recorder.as_mut()
    }

    /// The race goes on unrecorded.
    pub fn take_recorder(&mut self) -> Option<Recorder> {
        self.recording.recorder.take()
    }

    /// Marks this moment in the recording, as one that a player found good or bad.
    pub fn flag(&mut self, seat: usize, is_good: bool) {
        self.recording.note(|recorder| recorder.flag(seat, is_good));
    }

    /// The help that each seat gets from now on. A recording holds their controls as it has changed them.
    pub fn set_help(&mut self, help: Vec<Help>) {
        self.seats.help = help;
    }

    /// [`advance`](Self::advance), and then [`update_profile`](Self::update_profile).
    pub fn step(&mut self, seats: &[Controls], profile: &mut Profile) {
        self.advance(seats);
        self.update_profile(profile);
    }

    /// As [`advance`](Self::advance), with the AI driving for any seat that has no controls.
    pub fn advance_with_gaps(&mut self, seats: &[Option<Controls>]) {
        let absent = SeatMask::absent(seats);
        if absent != self.seats.absent {
            self.seats.absent = absent;
            self.recording.note(|recorder| recorder.set_away(absent.bits()));
        }
        self.advance(&seats.iter().map(|seat| seat.unwrap_or_default()).collect::<Vec<_>>());
    }

    /// Advances by one tick, as [`Session::step`] does. It changes nothing that a restore cannot take back.
    pub fn advance(&mut self, seats: &[Controls]) {
        self.before_tick();
        self.earnings.is_driven = !seats.is_empty();
        let seats = if self.has_ai_taken_over() { &[] } else { seats };
        let is_steered = seats.first().is_none_or(|own| own.steer.abs() > 0.1);
        let seats = self.seats.step(&mut self.session, seats);
        let no_help = Help::default();

        let mut tick = Tick {
            race: &self.session.race,
            help: self.seats.help.first().unwrap_or(&no_help),
            is_steered,
            has_cheated: self.earnings.has_cheated,
            rulings: Vec::new(),
            has_result: false,
            new_road: None,
        };
        self.mode.rules.follow(&mut tick);
        let Tick { mut rulings, has_result, new_road, .. } = tick;
        self.referees.follow(&self.session.race, &mut rulings);
        rulings.extend(self.looping.iter().flat_map(|looping| looping.rulings(&self.session.race)));
        for ruling in &rulings {
            self.session.race.rule(*ruling);
        }

        self.earnings.follow(&self.session.race, has_result || rulings.iter().any(Ruling::ends_a_race));
        self.recording.follow(&self.session, &seats, &rulings, &self.mode);
        match new_road {
            // A replay cannot be cut between a tick and the edit that follows it, so no frame is kept.
            Some(road) => self.take_road(&road),
            None => self.after_tick(),
        }
    }

    /// Ends the race as it stands, for a host who will wait no longer.
    pub fn conclude(&mut self) {
        self.mode.rules.conclude(&self.session.race);
        self.earnings.is_due = true;
    }

    /// Puts what the players have achieved so far into the profile, and returns whether there was anything new.
    ///
    /// Records stay after a restore. A race's result is replaced if it is run to its end again.
    pub fn update_profile(&mut self, profile: &mut Profile) -> bool {
        self.earnings.hand_in(&self.session, &mut self.mode, profile)
    }

    /// Adds what is new of this race to the career's totals. Call it as a race is left.
    pub fn count_race(&mut self, profile: &mut Profile) {
        self.earnings.count(&self.session.race, profile.progress_mut());
    }

    /// Gives a time trial's record its medal. The times are known only once the AI has lapped, which may be after the player has.
    pub fn award_trial_medal(&self, times: MedalTimes, profile: &mut Profile) {
        if !self.has_cheated()
            && let Some(record) = self.mode.get().and_then(TimeTrial::own_record)
        {
            profile.progress_mut().award_trial_medal(&self.race().setup().track_id, times.medal_for(record.time_s));
        }
    }

    /// Everything that the next tick depends on, as [`Session::save`] has it, with the mode's own state.
    pub fn save(&self) -> SavedModeSession {
        self.save_with(self.mode.rules.save())
    }

    fn save_with(&self, mode: SavedMode) -> SavedModeSession {
        let scripts = self.referees.save();
        SavedModeSession { session: self.session.save(), mode_id: self.mode.kind.id.into(), mode, scripts }
    }

    /// Goes back to a state of the same mode, as [`Session::restore`] does. Any recording ends where it had got to.
    pub fn restore(&mut self, saved: &SavedModeSession) -> Result<(), RestoreError> {
        self.take_state(saved)?;
        self.stop_recording_and_clear_rewind();
        Ok(())
    }

    /// Sets one car's state, as [`Session::restore_car`] does. Any recording ends where it had got to.
    pub fn restore_car(&mut self, car: usize, saved: &SavedCar) -> Result<(), RestoreError> {
        self.session.restore_car(car, saved)?;
        self.stop_recording_and_clear_rewind();
        Ok(())
    }

    /// For when the race is in a state that it did not drive to.
    fn stop_recording_and_clear_rewind(&mut self) {
        self.recording.note(Recorder::stop);
        self.forget_timeline();
    }

    fn take_state(&mut self, saved: &SavedModeSession) -> Result<(), RestoreError> {
        if saved.mode_id != self.mode.kind.id {
            return Err(RestoreError::OtherMode);
        }
        let (rules, setup) = (&mut self.mode.rules, self.session.race.setup());
        // Only the mode's state says which road the race's state must fit, so that is taken first.
        let before = rules.save();
        rules.restore(&saved.mode)?;
        let road = rules.road().cloned();
        let track = road.as_ref().map_or(&setup.track, |road| &road.track);
        if let Err(error) = saved.session.check(track, setup.roster.len()) {
            rules.restore(&before)?;
            return Err(error);
        }
        if let Some(road) = road.filter(|road| !Arc::ptr_eq(&road.track, &setup.track)) {
            self.stop_recording_and_clear_rewind();
            self.take_road(&road);
        }
        self.session.restore(&saved.session)?;
        self.referees.restore(&saved.scripts);
        self.mode.rules.notice_edit(&self.session.race);
        self.earnings.is_due = true;
        Ok(())
    }

    fn take_road(&mut self, road: &RoadEstimate) {
        self.apply(Setup { track: Arc::clone(&road.track), ..self.race().setup().clone() });
        self.session.drivers.adopt(road);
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
            self.bring_rivals_back();
            self.settle_rewind();
            self.forget_timeline();
        }
        if let Some(looping) = &mut self.looping {
            looping.notice_edit();
        }
        // Writing out a large track takes about as long as building its colliders.
        std::thread::scope(|threads| {
            if let Some(recorder) = &mut self.recording.recorder {
                threads.spawn(|| recorder.edit(&setup));
            }
            self.session.apply(setup.clone());
        });
        self.referees.match_setup(self.session.race.setup());
        self.earnings.is_due |= self.mode.rules.notice_edit(&self.session.race);
    }

    /// The setup that the mode would arrange from the data as it is now.
    pub fn updated_setup(&mut self, project: &Project, lineup: &Lineup) -> Result<Setup, ProjectError> {
        self.notice_cheats(lineup);
        self.mode.setup(project, lineup, Some(self.session.race.setup()))
    }

    fn notice_cheats(&mut self, lineup: &Lineup) {
        self.earnings.has_cheated |= self.mode.kind.is_free_play && !lineup.tweaks.cheats.is_empty();
    }

    /// Stands a car on the road nearest `position`, ready to drive, with the countdown behind it.
    pub fn drive_from(&mut self, car: usize, position: Vec3, profile: &mut Profile) {
        self.looping = None;
        self.settle_rewind();
        while !self.session.race.has_started() {
            self.step(&[], profile);
        }
        self.recording.note(|recorder| recorder.drive_from(car, position));
        self.session.drive_from(car, position);
    }
}
