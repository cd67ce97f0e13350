//! From one race to the next: the front end, starts and restarts, and replays.

use std::path::Path;
use std::time::SystemTime;

use hairpin_engine::tuning::FileError;

use super::Game;
use crate::app::menus::{Command, Screen, Viewer};
use crate::app::{Device, Seat};
use crate::modes::{Choice, ModeSession, Profile};
use crate::project::{Lineup, TRACKS};
use crate::replay::{Playback, Replay};
use crate::sim::Setup;
use crate::view::Shot;
use crate::workbench::Request;

const BACKDROP_CARS: usize = 8;
const BACKDROP_HEAD_START_S: f64 = 3.5;

pub fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
}

/// The race behind the front end.
pub struct Backdrop {
    pub lineup: Lineup,
    /// The players' last race, for the report and the recording at exit.
    last_race: Option<ModeSession>,
}

impl Backdrop {
    pub fn new(wanted: &Lineup) -> Self {
        let (track, seed) = (wanted.track.clone(), wanted.seed);
        Self {
            lineup: Lineup { track, laps: Some(2), ai: Some(BACKDROP_CARS), seed, ..Lineup::default() },
            last_race: None,
        }
    }

    /// Its race, which is well under way unless it is the showroom.
    pub fn mode_session(&self, setup: Setup, profile: &mut Profile) -> ModeSession {
        let mut mode_session = ModeSession::plain(setup);
        while !self.is_showroom() && mode_session.session().race.time() < BACKDROP_HEAD_START_S {
            mode_session.step(&[], profile);
        }
        mode_session
    }

    /// Whether it is the players' cars standing on the grid, and not an AI race.
    pub fn is_showroom(&self) -> bool {
        self.lineup.players > 0
    }
}

impl Game {
    /// The players' present or last race, or the one behind the title if they have had none.
    pub fn last_race(&mut self) -> &mut ModeSession {
        let kept = self.backdrop.as_mut().and_then(|backdrop| backdrop.last_race.as_mut());
        kept.unwrap_or(&mut self.play.source.mode_session)
    }

    /// Returns whether the race could be had.
    fn start(&mut self, choice: Choice, mut lineup: Lineup) -> bool {
        lineup.seed = self.fixed_seed.unwrap_or_else(fresh_seed);
        let project = &self.data.project;
        let mode_session = ModeSession::start(&choice, project, &lineup, &mut self.profile);
        let Ok(mode_session) = mode_session.map_err(|error| self.toasts.warn(error)) else { return false };
        if matches!(choice, Choice::Championship(_) | Choice::Arcade) {
            // The lab and the editor's tests go by this.
            lineup.track = Some(mode_session.session().race.setup().track_id.clone());
        }
        self.play.replace(mode_session.recorded());
        if self.backdrop.take().is_some() {
            self.play.seats = vec![Seat::default(); self.play.stage.rigs.len()];
            self.play.stage.rigs.iter_mut().for_each(|rig| rig.shot = Shot::Chase);
        }
        if choice.makes_its_own_road() {
            self.workbench.turn_from_track();
        }
        self.choice = choice;
        self.data.adopt(lineup);
        self.workbench.forget_race();
        self.menus.close_all();
        true
    }

    pub(super) fn restart(&mut self) {
        self.start(self.choice.clone(), self.data.lineup.clone());
    }

    /// The workbench needs a real race under it. That takes the track and the cars being looked at.
    pub(super) fn make_way_for_workbench(&mut self) {
        let wanted = || self.data.lineup.clone();
        let lineup = self.backdrop.as_ref().map(|Backdrop { lineup: shown, .. }| match self.menus.top() {
            Some(Screen::Garage) => Lineup {
                track: shown.track.clone(),
                players: shown.players.max(1),
                player_vehicles: shown.player_vehicles.clone(),
                ..wanted()
            },
            Some(Screen::Tracks) => Lineup { track: shown.track.clone(), players: 1, ..wanted() },
            _ => Lineup { players: 1, ..wanted() },
        });
        if lineup.is_none_or(|lineup| self.start(Choice::QuickRace, lineup)) {
            self.menus.close_all();
        }
        self.leave_closed_replay();
    }

    fn leave_mode(&mut self) {
        if !matches!(self.choice, Choice::QuickRace | Choice::TimeTrial) {
            self.start(Choice::QuickRace, self.data.lineup.clone());
            self.toasts.say("That mode picks its own road, so you are now in a quick race.");
        }
    }

    fn show_backdrop(&mut self, lineup: Lineup) {
        let running = self.play.source.mode_session.session().race.setup();
        let usable = Some(running).filter(|setup| !setup.track.is_open);
        let (setup, mut backdrop) =
            (self.data.project.setup_or_make_do(&lineup, usable), Backdrop { lineup, last_race: None });
        let old = setup.ok().map(|setup| self.play.replace(backdrop.mode_session(setup, &mut self.profile)));
        backdrop.last_race = self.backdrop.take().map_or(old, |before| before.last_race);
        self.backdrop = Some(backdrop);
        self.play.seats.clear();
    }

    /// Keeps the race behind the front end on the track being looked at, and the showroom stocked with the choices.
    pub(super) fn keep_up_backdrop(&mut self) {
        let Some(backdrop) = self.backdrop.as_ref().filter(|_| self.play.source.playback.is_none()) else { return };
        let (project, session) = (&self.data.project, self.play.source.mode_session.session());
        let mut wanted = Backdrop::new(&backdrop.lineup).lineup;
        let is_shown = |name: &&str| project.find(TRACKS, name) == Ok(&session.race.setup().track_id);
        if let Some(track) = self.menus.previewed_track() {
            wanted.track = if is_shown(&track) { wanted.track } else { Some(track.into()) };
        } else if session.is_done() {
            let ids = project.ids(TRACKS);
            let next = ids.iter().position(is_shown).map_or(0, |index| (index + 1) % ids.len());
            wanted.track = ids.get(next).map(|id| (*id).into());
        }
        wanted.seed = wanted.seed.wrapping_add(session.is_done().into());
        if self.menus.top() == Some(Screen::Garage) {
            let Lineup { players, player_vehicles, .. } = self.menus.plan.lineup(project, &wanted);
            wanted = Lineup { players, player_vehicles, ai: Some(0), ..wanted };
        }
        if wanted != backdrop.lineup {
            self.show_backdrop(wanted);
        }
    }

    /// Watches a saved replay, or else the race so far.
    pub(super) fn watch(&mut self, path: Option<&Path>) -> Result<(), FileError> {
        let replay = match (path, self.play.source.mode_session.recorder()) {
            (Some(path), _) => Replay::load(path)?,
            (None, Some(recorder)) => Replay::of(recorder)?,
            (None, None) => return Ok(()),
        };
        self.play.source.playback = Some(Playback::new(replay)?);
        self.play.cut_to_players();
        self.play.stage.rigs[0].shot = Shot::Chase;
        self.workbench.close();
        self.pause();
        self.menus.viewer = Viewer::default();
        if self.menus.top() != Some(Screen::Watching) {
            self.menus.open(Screen::Watching);
        }
        Ok(())
    }

    /// Returns false, having left the replay, if it cannot go there.
    pub(super) fn seek(&mut self, tick: u64) -> bool {
        let Some(Err(error)) = self.play.source.playback.as_mut().map(|playback| playback.seek(tick)) else {
            return true;
        };
        self.toasts.warn(error);
        self.menus.close_top();
        self.leave_closed_replay();
        false
    }

    fn leave_closed_replay(&mut self) {
        if self.menus.top() != Some(Screen::Watching) && self.play.source.playback.take().is_some() {
            self.play.cut_to_players();
            self.play.stage.rigs[0].shot = Shot::Chase;
        }
    }

    /// Catches up with whatever the menus and the workbench have been opened or closed on.
    pub(super) fn follow_menus(&mut self) {
        self.leave_closed_replay();
        // It opens by itself when it brings back unsaved work.
        if self.workbench.is_open && self.backdrop.is_some() {
            self.make_way_for_workbench();
            self.workbench.is_open = self.backdrop.is_none();
        }
        // The editor works on the road under the race, and these modes have changed it or made it up.
        if self.workbench.is_on_track() && self.choice.makes_its_own_road() {
            self.leave_mode();
        }
    }

    pub(super) fn run_menu_command(&mut self, command: Command, device: Device) {
        match command {
            Command::Start => {
                let plan = self.menus.plan.clone();
                if self.start(plan.choice.clone(), plan.lineup(&self.data.project, &self.data.lineup)) {
                    self.play.seats = plan.players.iter().map(|(device, _)| Seat::new(vec![*device])).collect();
                }
                self.menus.clear_ready();
            }
            Command::Restart => self.restart(),
            Command::OpenWorkbench => {
                self.make_way_for_workbench();
                self.workbench.open(device != Device::Keyboard);
            }
            Command::MainMenu => {
                self.workbench.close();
                self.show_backdrop(Backdrop::new(&self.data.lineup).lineup);
                self.menus.close_all();
                self.menus.open(Screen::Title);
            }
            Command::SaveReplay => {
                let track = self.play.source.race().setup().track_id.clone();
                match self.play.source.mode_session.recorder().map(|recorder| self.library.add(recorder, &track)) {
                    Some(Ok(path)) => self.toasts.say(format!("Saved {}", path.display())),
                    Some(Err(error)) => self.toasts.warn(error),
                    None => {}
                }
            }
            Command::Watch(path) => self.watch(path.as_deref()).unwrap_or_else(|error| self.toasts.warn(error)),
            Command::Seek(tick) => {
                self.seek(tick);
                let race = self.play.source.race();
                self.play.stage.restart(race, &self.play.stage.watched(race));
            }
            Command::NextShot => self.play.stage.rigs[0].next_shot(),
            Command::NextCar => self.play.watch(self.play.stage.watched(self.play.source.race())[0] + 1),
            Command::Back => self.menus.close_top(),
            Command::Quit => self.ask_to_quit(),
        }
    }

    pub(super) fn run_workbench_request(&mut self, request: Request) {
        match request {
            Request::Restart => self.restart(),
            Request::LeaveMode => self.leave_mode(),
            Request::Play(choice) => {
                let players = if choice == Choice::Endless { 1 } else { self.data.lineup.players };
                if self.start(choice, Lineup { players, ..self.data.lineup.clone() }) {
                    self.play.seats.truncate(players);
                }
            }
            Request::Quit => self.has_quit = true,
            Request::Watch(car) => self.play.watch(car),
            Request::DriveFrom(position) => {
                if self.play.source.mode_session.ended_at().is_some()
                    || self.play.source.race().finish_time(0).is_some()
                {
                    self.restart();
                }
                self.play.source.mode_session.drive_from(0, position, &mut self.profile);
                self.play.cut_to_players();
            }
        }
    }
}
