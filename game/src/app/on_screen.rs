//! The race on screen, whether it runs here, comes over the network or is replayed.

use std::time::Duration;

use hairpin_content::modes::{Choice, Loop, ModeSession, Profile, RunningMode, Scoreboard};
use hairpin_content::project::Lineup;
use hairpin_engine::clock::StepClock;
use hairpin_engine::tuning::FileError;
use hairpin_net::GuestRace;
use hairpin_race::replay::{Playback, Recorder};
use hairpin_race::sim::race::Race;
use hairpin_race::sim::{Controls, Help, Report, Session};

use super::lan::Lan;

/// A replay stands in front of a race on the network, and that in front of the local one.
pub struct RaceOnScreen {
    /// The players' race, unless there is a `backdrop`, or they race over the network.
    pub local: ModeSession,
    /// While there is one, the local race is only scenery for the front end.
    pub backdrop: Option<Backdrop>,
    pub lan: Option<Lan>,
    pub replay: Option<Playback>,
    /// The player has saved the local race's replay, after its end.
    pub is_saved: bool,
    /// Of the last race, if that was over the network.
    pub last_lan_report: Option<Report>,
    pub last_lan_recording: Option<Recorder>,
    /// How far between the last two ticks the picture is.
    pub blend: f32,
    clock: StepClock,
}

/// The race behind the front end.
pub struct Backdrop {
    pub lineup: Lineup,
    /// The players' last race, for the report and the recording at exit.
    pub last_race: Option<ModeSession>,
}

impl Backdrop {
    /// Whether it is the players' cars standing on the grid, and not an AI race.
    pub fn is_showroom(&self) -> bool {
        self.lineup.players > 0
    }
}

/// Where the race on screen comes from.
enum Source<'a> {
    Local(&'a ModeSession),
    Network(&'a GuestRace),
    Replay(&'a Playback),
}

/// What the players at this screen do in one tick.
#[derive(Default)]
pub struct Driving {
    /// One for each seat. With none, the autopilot drives.
    pub controls: Vec<Controls>,
    /// One for each seat.
    pub help: Vec<Help>,
    /// No menu is in the way. Over a network, the host's AI takes over while one is.
    pub is_present: bool,
}

#[derive(PartialEq)]
pub enum Stepped {
    Onward,
    /// A loop has gone back to its start.
    Jumped,
    /// A replay has no more ticks.
    AtEnd,
}

impl RaceOnScreen {
    pub fn new(local: ModeSession, backdrop: Option<Backdrop>) -> Self {
        Self {
            local,
            backdrop,
            lan: None,
            replay: None,
            is_saved: false,
            last_lan_report: None,
            last_lan_recording: None,
            blend: 1.0,
            clock: StepClock::default(),
        }
    }

    fn source(&self) -> Source<'_> {
        match (&self.replay, self.lan_race()) {
            (Some(playback), _) => Source::Replay(playback),
            (None, Some(race)) => Source::Network(race),
            (None, None) => Source::Local(&self.local),
        }
    }

    pub fn race(&self) -> &Race {
        match self.source() {
            Source::Local(session) => session.race(),
            Source::Network(race) => race.shown(),
            Source::Replay(playback) => playback.race(),
        }
    }

    /// The race that is running, with its drivers, even if a replay is in front of it.
    pub fn live(&self) -> &Session {
        self.lan_race().map_or(self.local.session(), GuestRace::session)
    }

    /// The cars that get a view each: the players', or else one.
    pub fn own_cars(&self) -> Vec<usize> {
        let players: Vec<_> = match self.source() {
            Source::Local(session) => session.race().players().collect(),
            Source::Network(race) => race.own_cars().into(),
            Source::Replay(_) => Vec::new(),
        };
        if players.is_empty() { vec![0] } else { players }
    }

    /// The players' race, if that runs here and is what is on screen.
    pub fn players_session(&self) -> Option<&ModeSession> {
        (self.replay.is_none() && self.has_players_race()).then_some(&self.local)
    }

    pub fn mode(&self) -> Option<&RunningMode> {
        self.players_session().map(ModeSession::mode)
    }

    pub fn looping(&self) -> Option<&Loop> {
        self.players_session()?.looping()
    }

    pub fn scoreboard(&self, car: usize) -> Scoreboard {
        match self.source() {
            Source::Local(session) => session.scoreboard(car),
            Source::Network(race) => race.scoreboard(car),
            Source::Replay(_) => Scoreboard::default(),
        }
    }

    /// The mode of the players' race. A guest is not told it.
    pub fn choice(&self) -> Choice {
        match &self.lan {
            Some(lan) => lan.host.as_ref().map(|host| host.choice().clone()).unwrap_or_default(),
            None => self.local.mode().choice(),
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.replay.as_ref()
    }

    pub fn lan_race(&self) -> Option<&GuestRace> {
        self.lan.as_ref()?.race()
    }

    /// The backdrop, unless a replay is in front of it.
    pub fn backdrop(&self) -> Option<&Backdrop> {
        if self.replay.is_some() { None } else { self.backdrop.as_ref() }
    }

    pub fn is_in_lan_race(&self) -> bool {
        self.lan.is_some() && self.backdrop.is_none()
    }

    /// Whether the local race is the players', though a replay may be in front of it.
    pub fn has_players_race(&self) -> bool {
        self.lan.is_none() && self.backdrop.is_none()
    }

    pub fn is_lesson(&self) -> bool {
        self.local.mode().kind.picks == hairpin_content::modes::Picks::Lesson
    }

    /// The race's time at which it was over for the players at this screen.
    pub fn ended_at(&self) -> Option<f64> {
        self.lan.as_ref().map_or_else(|| self.local.ended_at(), Lan::ended_at)
    }

    pub fn is_at_end_of_replay(&self) -> bool {
        self.playback().is_some_and(|replay| replay.race().tick() == replay.end())
    }

    /// The recording of the race so far. A host has it only once the race is over.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        match &mut self.lan {
            Some(lan) => lan.recording.as_mut(),
            None => self.local.recorder(),
        }
    }

    /// The players' present or last race, or the one behind the title if they have had none.
    fn last_local_race(&mut self) -> &mut ModeSession {
        self.backdrop.as_mut().and_then(|backdrop| backdrop.last_race.as_mut()).unwrap_or(&mut self.local)
    }

    pub fn last_report(&mut self) -> Report {
        self.last_lan_report.clone().unwrap_or_else(|| self.last_local_race().session().report())
    }

    pub fn last_recording(&mut self) -> Option<&mut Recorder> {
        if self.last_lan_report.is_some() {
            self.last_lan_recording.as_mut()
        } else {
            self.last_local_race().recorder()
        }
    }

    /// How many ticks a frame of this length owes, with time running at `speed` and `single_steps` asked for.
    ///
    /// A race on the network goes by the host's clock, and nothing here can stop or slow it.
    pub fn ticks_due(&mut self, elapsed: Duration, speed: f32, single_steps: u32) -> u32 {
        if let (Source::Network(_), Some(lan)) = (self.source(), &self.lan) {
            let (ticks, blend) = lan.guest.ticks_due();
            self.blend = blend;
            return ticks;
        }
        let ticks = self.clock.advance(elapsed, speed);
        self.blend = if speed == 0.0 || self.is_at_end_of_replay() { 1.0 } else { self.clock.blend() };
        ticks + single_steps
    }

    /// Runs one tick. It fails only for a damaged replay.
    pub fn step(&mut self, driving: &Driving, profile: &mut Profile) -> Result<Stepped, FileError> {
        let next = self.race().tick() + 1;
        if let Some(playback) = &mut self.replay {
            if next > playback.end() {
                return Ok(Stepped::AtEnd);
            }
            playback.seek(next)?;
        } else if let Some(race) = self.lan.as_mut().and_then(|lan| lan.guest.race_mut()) {
            step_guest(race, driving);
        } else if self.backdrop.is_some() {
            self.local.advance(&[]);
        } else {
            self.local.set_help(driving.help.clone());
            self.local.step(&driving.controls, profile);
        }
        Ok(if self.race().tick() == next { Stepped::Onward } else { Stepped::Jumped })
    }

    /// Call after a frame's ticks. `watched` is the car that the camera is on.
    pub fn end_frame(&mut self, watched: usize) {
        let Some(lan) = &mut self.lan else { return };
        let (ticks, _) = lan.guest.ticks_due();
        // Behind a replay, a race on the network goes on unseen.
        if self.replay.is_some()
            && let Some(race) = lan.guest.race_mut()
        {
            for _ in 0..ticks {
                step_guest(race, &Driving::default());
            }
        }
        lan.guest.send_controls(watched);
    }
}

fn step_guest(race: &mut GuestRace, driving: &Driving) {
    let driven = if driving.is_present { race.own_cars().len() } else { 0 };
    let controls = |player: usize| match driving.controls.get(player).zip(driving.help.get(player)) {
        Some((own, help)) => Some(help.change(race.shown(), &race.shown().cars()[race.own_cars()[player]], *own)),
        None => race.autopilot(player),
    };
    let players: Vec<_> = (0..driven).map(controls).collect();
    race.step(&players);
}
