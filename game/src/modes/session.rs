//! One race in one mode, with its recording.

use std::sync::Arc;

use glam::Vec3;

use super::Profile;
use super::arcade::Arcade;
use super::championship::Championship;
use super::endless::Endless;
use super::time_trial::TimeTrial;
use crate::project::{Lineup, Project};
use crate::replay::Recorder;
use crate::sim::{Controls, Session, Setup};

/// This long after one player has finished, the AI brings the others home.
const PATIENCE_S: f64 = 60.0;
/// A replay goes on this long after the players' finish, or while other cars race, up to the longer time.
const SHORT_TAIL_S: f64 = 3.0;
const LONG_TAIL_S: f64 = 30.0;

/// What to play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    #[default]
    QuickRace,
    TimeTrial,
    /// The next round of the series with this id.
    Championship(String),
    Arcade,
    Endless,
}

impl Choice {
    /// Whether the road under the race is not a track just as its file has it.
    pub(crate) fn makes_its_own_road(&self) -> bool {
        matches!(self, Self::Arcade | Self::Endless)
    }
}

/// What a mode keeps during a race.
#[non_exhaustive]
pub enum Mode {
    QuickRace,
    TimeTrial(Box<TimeTrial>),
    Championship(Championship),
    Arcade(Box<Arcade>),
    Endless(Box<Endless>),
}

/// Everything that changes the race goes through here, so that the recording misses nothing.
pub struct ModeSession {
    session: Session,
    mode: Mode,
    recorder: Option<Recorder>,
}

impl Mode {
    /// The race as the data now has it, keeping from `running` whatever has gone missing or broken.
    fn setup(&mut self, project: &Project, lineup: &Lineup, running: Option<&Setup>) -> Result<Setup, String> {
        let arrange = |lineup: &Lineup| project.setup_or_make_do(lineup, running);
        let alone = Lineup { players: 1, ai: Some(0), ..lineup.clone() };
        match self {
            Self::QuickRace => arrange(lineup),
            Self::TimeTrial(_) => arrange(&alone),
            Self::Championship(championship) => arrange(&championship.lineup(project, lineup)),
            Self::Arcade(arcade) => {
                let lineup = arcade.lineup(project, lineup);
                arcade.adapt_setup(arrange(&lineup)?)
            }
            Self::Endless(endless) => Ok(endless.adapt_setup(project, arrange(&alone)?)),
        }
    }
}

impl ModeSession {
    /// A race on the grid. A championship or an arcade run goes on from where the profile has it.
    pub fn start(choice: &Choice, project: &Project, lineup: &Lineup, profile: &mut Profile) -> Result<Self, String> {
        let mut mode = match choice {
            Choice::QuickRace => Mode::QuickRace,
            Choice::TimeTrial => Mode::TimeTrial(Box::default()),
            Choice::Championship(id) => Mode::Championship(Championship::resume(project, id, profile)?),
            Choice::Arcade => Mode::Arcade(Arcade::resume(project, profile, lineup.seed).into()),
            Choice::Endless => Mode::Endless(Endless::new(project, lineup.seed).into()),
        };
        let session = Session::new(mode.setup(project, lineup, None)?);
        if let Mode::TimeTrial(trial) = &mut mode {
            trial.follow(&session.race, profile);
        }
        Ok(Self { session, mode, recorder: None })
    }

    /// A race with no mode.
    pub(crate) fn plain(setup: Setup) -> Self {
        Self { session: Session::new(setup), mode: Mode::QuickRace, recorder: None }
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

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// Advances by one tick, as [`Session::step`] does. What the players achieve goes into the profile.
    pub fn step(&mut self, seats: &[Controls], profile: &mut Profile) {
        let seats = if self.has_ai_taken_over() { &[] } else { seats };
        self.session.step(seats);
        let race = &self.session.race;
        let tail_s = if race.is_over() || race.setup().track.is_open { SHORT_TAIL_S } else { LONG_TAIL_S };
        let has_ended = self.ended_at().is_some_and(|time| race.time() > time + tail_s);
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(race, seats);
            recorder.set_ended(has_ended);
        }
        match &mut self.mode {
            Mode::QuickRace => {}
            Mode::TimeTrial(trial) => trial.follow(race, profile),
            Mode::Championship(championship) => championship.follow(race, profile),
            Mode::Arcade(arcade) => arcade.follow(race, profile),
            Mode::Endless(endless) => {
                if let Some(survey) = endless.follow(race, profile) {
                    let setup = Setup { track: Arc::clone(&survey.track), ..race.setup().clone() };
                    self.apply(setup);
                    self.session.drivers.adopt(&survey);
                }
            }
        }
    }

    fn has_ai_taken_over(&self) -> bool {
        let race = &self.session.race;
        match &self.mode {
            Mode::Endless(endless) => endless.ended_at().is_some(),
            _ => race.players().filter_map(|car| race.finish_time(car)).any(|time| race.time() > time + PATIENCE_S),
        }
    }

    /// Takes on a new setup between two ticks.
    pub fn apply(&mut self, setup: Setup) {
        self.recorder.iter_mut().for_each(|recorder| recorder.edit(&setup));
        self.session.apply(setup);
    }

    /// The setup that the mode would arrange from the data as it is now.
    pub fn updated_setup(&mut self, project: &Project, lineup: &Lineup) -> Result<Setup, String> {
        self.mode.setup(project, lineup, Some(self.session.race.setup()))
    }

    /// Stands a car on the road nearest `position`, ready to drive, with the countdown behind it.
    pub fn drive_from(&mut self, car: usize, position: Vec3, profile: &mut Profile) {
        while !self.session.race.has_started() {
            self.step(&[], profile);
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.drive_from(car, position));
        self.session.drive_from(car, position);
    }

    /// The race time at which it was over for the last of the players.
    pub fn ended_at(&self) -> Option<f64> {
        match &self.mode {
            Mode::Endless(endless) => endless.ended_at(),
            _ => self.session.race.players_finish_time(),
        }
    }
}
