//! The transitions from one phase to another, and what the menus and the workbench ask for.

use std::path::Path;
use std::time::SystemTime;

use hairpin_engine::tuning::FileError;

use super::{Game, backdrop};
use crate::app::last_race::SeatChoice;
use crate::app::menus::{Command, LanCommand, Photo, Screen, Viewer};
use crate::app::phase::Phase;
use crate::app::{Device, Seat};
use hairpin_content::modes::{Choice, ModeSession, school, time_trial};
use hairpin_content::project::{Lineup, Seating};
use hairpin_race::replay::{Playback, Replay};
use hairpin_view::Shot;
use hairpin_workbench::Request;

/// A lesson that is tried again has only this much of its countdown.
const RETRY_COUNTDOWN_S: f64 = 1.0;

pub fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
}

/// A lineup with the track that a mode has picked. The lab and the editor's tests go by that.
pub fn as_raced(lineup: Lineup, session: &ModeSession) -> Lineup {
    if !session.mode().kind.picks_its_track() && session.mode().event.is_none() {
        return lineup;
    }
    Lineup { track: Some(session.race().setup().track_id.clone()), reverse: false, ..lineup }
}

impl Game {
    /// Starts a race, from any phase. Returns whether it could be had.
    fn start(&mut self, choice: Choice, mut lineup: Lineup) -> bool {
        if self.shown.lan.is_some() {
            self.toasts.say("Leave the game on the network first.");
            return false;
        }
        self.leave_replay();
        lineup.seed = self.fixed_seed.unwrap_or_else(fresh_seed);
        let session = match ModeSession::start(&choice, &self.data.project, &lineup, &mut self.files.profile) {
            Ok(session) => session,
            Err(error) => {
                self.toasts.warn(error);
                return false;
            }
        };
        self.data.adopt(as_raced(lineup, &session));
        if choice.kind.makes_its_own_road {
            self.workbench.turn_from_track();
        }
        let keeps_seats = self.shown.has_players_race();
        self.files.keep_race(&mut self.shown, &mut self.toasts);
        self.shown.last_lan_report = None;
        self.shown.local = session.recorded().rewindable();
        self.resume();
        if self.shown.local.has_cheated() {
            self.toasts.say(self.brand.words.get("cheat-is-on"));
        }
        self.play.cut_to_players(&self.shown);
        if !keeps_seats {
            self.play.seats = vec![Seat::default(); self.play.stage.rigs.len()];
            for rig in &mut self.play.stage.rigs {
                rig.shot = Shot::Chase;
            }
        }
        self.workbench.forget_race();
        true
    }

    pub(super) fn restart(&mut self) {
        if self.shown.lan.is_some() {
            return self.run_command_in_lan(LanCommand::Restart);
        }
        if self.start(self.shown.choice(), self.data.lineup.clone()) && self.shown.is_lesson() {
            while self.shown.local.race().time() < -RETRY_COUNTDOWN_S {
                self.shown.local.advance(&[]);
            }
        }
    }

    /// Starts a mode with the players that there are, or with one of them if it is for one.
    fn play_mode(&mut self, choice: Choice, wanted: Lineup) {
        let players = if choice.kind.is_solo { 1 } else { wanted.players };
        if self.start(choice, Lineup { players, ..wanted }) {
            self.play.seats.truncate(players);
        }
    }

    /// The same, in no event.
    fn play_freely(&mut self, choice: Choice) {
        self.play_mode(choice, Lineup { event: None, ..self.data.lineup.clone() });
    }

    /// Starts an event of the career, open or not, in a vehicle of its class.
    fn try_event(&mut self, key: String) {
        let project = &self.data.project;
        let Some((_, event)) = project.career().event(&key) else { return };
        let vehicle = project.vehicles_in(project.division_of(event)).first().copied();
        let seating = Seating { vehicles: Seating::all_in(vehicle).vehicles, ..self.data.lineup.seating.clone() };
        self.play_mode(event.choice(), Lineup { event: Some(key), seating, ..self.data.lineup.clone() });
    }

    /// Starts a time trial against the ghost in a file.
    pub(super) fn race_ghost(&mut self, path: &Path) -> Result<(), FileError> {
        let trial = time_trial::against_ghost(&self.data.project, path, &self.data.lineup)?;
        if self.is_race_at_stake() {
            self.shown.local.mode().rules.call_off(self.files.profile.progress_mut());
        }
        // The next race from the menus is not to be one with no rivals.
        self.play_mode(
            time_trial::KIND.choice(),
            Lineup { ai: self.data.lineup.ai, items: self.data.lineup.items, ..trial },
        );
        Ok(())
    }

    /// Goes back to the garage for the plan's race, with the players that there are.
    fn go_to_garage(&mut self) {
        let (race, planned) = (self.shown.race(), &self.menus.plan.players);
        let player = |(index, (seat, car)): (usize, (&Seat, usize))| {
            let paint = planned.get(index).map(|(_, choice)| choice.paint.clone()).unwrap_or_default();
            let choice = SeatChoice {
                vehicle: race.cars()[car].entrant.vehicle_id.clone(),
                profile: seat.profile.clone(),
                paint,
            };
            (seat.devices.first().copied().unwrap_or(Device::Keyboard), choice)
        };
        self.menus.plan.players = self.play.seats.iter().zip(race.players()).enumerate().map(player).collect();
        self.show_title();
        self.menus.open_way_to_garage(&self.data.project, &self.data.lineup, self.files.profile.progress());
    }

    pub(super) fn pause(&mut self) {
        match self.phase {
            Phase::Driving if self.shown.ended_at().is_some() => self.show_results(),
            Phase::Podium => self.show_results(),
            Phase::Driving | Phase::FlyOver { .. } => {
                self.phase = Phase::Paused;
                self.menus.open(Screen::Pause);
            }
            _ => {}
        }
    }

    pub(super) fn show_results(&mut self) {
        if let Some(lan) = &mut self.shown.lan {
            lan.has_shown_results = true;
        }
        self.phase = Phase::Results;
        self.menus.open(Screen::Results);
    }

    pub(super) fn resume(&mut self) {
        self.shown.backdrop = None;
        self.phase = Phase::Driving;
        self.menus.close_all();
    }

    pub(super) fn show_title(&mut self) {
        self.files.keep_race(&mut self.shown, &mut self.toasts);
        self.workbench.close();
        self.data.lineup.event = None;
        self.show_backdrop(backdrop::ai_lineup(&self.data.lineup));
        self.menus.close_all();
        self.menus.open(Screen::Title);
    }

    /// The workbench needs a replay, or a race of the players', under it. Returns whether there is one.
    pub(super) fn make_way_for_workbench(&mut self) -> bool {
        if self.shown.playback().is_some() {
            return true;
        }
        if let Some(lan) = self.shown.lan.as_ref().filter(|lan| lan.host.is_none() || lan.race().is_none()) {
            self.toasts.say(if lan.host.is_some() {
                "Start a race to tune it."
            } else {
                "Only the host can tune this race."
            });
            return false;
        }
        if let Some(backdrop) = self.shown.backdrop() {
            return self.start(Choice::default(), self.lineup_on_show(backdrop));
        }
        self.resume();
        true
    }

    fn leave_mode(&mut self) {
        if !std::mem::take(&mut self.data.lineup.tweaks.cheats).is_empty() {
            self.toasts.say("The cheats are off.");
        }
        if self.shown.choice().kind.is_free_play {
            return;
        }
        if self.shown.lan.is_some() {
            self.run_command_in_lan(LanCommand::BackToLobby);
            self.run_command_in_lan(LanCommand::SetChoice(Choice::default()));
            self.run_command_in_lan(LanCommand::Start);
        } else {
            self.start(Choice::default(), self.data.lineup.clone());
        }
        self.toasts.say("That mode picks its own road or car, so you are now in a quick race.");
    }

    /// Watches a saved replay, or else the race so far.
    pub(super) fn watch(&mut self, path: Option<&Path>) -> Result<(), FileError> {
        let received = self.shown.lan.as_ref().and_then(|lan| lan.received.clone());
        let replay = match (path, self.shown.recorder()) {
            (Some(path), _) => Replay::load(path)?,
            (None, Some(recorder)) => Replay::of(recorder)?,
            (None, None) => match received {
                Some(replay) => replay,
                None => return Ok(()),
            },
        };
        let playback = Playback::new(replay.clone())?;
        self.leave_replay();
        self.workbench.close();
        self.pause();
        let before = Box::new(std::mem::replace(&mut self.phase, Phase::Driving));
        self.phase = Phase::Replay { before };
        self.shown.replay = Some(playback);
        self.menus.viewer = Viewer::of(replay);
        self.menus.open(Screen::Watching);
        self.cut_to_chase();
        Ok(())
    }

    pub(super) fn leave_replay(&mut self) {
        let Phase::Replay { before } = &mut self.phase else { return };
        self.shown.replay = None;
        self.phase = std::mem::replace(&mut **before, Phase::Driving);
        self.menus.close(Screen::Watching);
        self.workbench.close();
        self.cut_to_chase();
    }

    fn cut_to_chase(&mut self) {
        self.workbench.forget_race();
        self.play.cut_to_players(&self.shown);
        self.play.stage.rigs[0].shot = Shot::Chase;
    }

    /// Returns false, having left the replay, if it cannot go there.
    pub(super) fn seek(&mut self, tick: u64) -> bool {
        let Some(playback) = &mut self.shown.replay else { return false };
        let Err(error) = playback.seek(tick) else { return true };
        self.toasts.warn(error);
        self.leave_replay();
        false
    }

    /// Goes through each shot, and then to the director.
    fn next_replay_camera(&mut self) {
        let (race, viewer) = (self.shown.race(), &mut self.menus.viewer);
        if std::mem::take(&mut viewer.is_directed) {
            self.play.stage.rigs[0].shot = Shot::Chase;
            self.play.watch(race, self.play.stage.watched(race)[0]);
        } else {
            viewer.is_directed = self.play.stage.rigs[0].shot == Shot::Trackside;
            self.play.stage.rigs[0].next_shot();
        }
    }

    pub(super) fn run_menu_command(&mut self, command: Command, device: Device) {
        match command {
            Command::MainMenu if self.is_race_at_stake() => self.menus.ask_about_forfeit(command),
            Command::Forfeit(way_out) if *way_out == Command::Quit => self.quit_once_saved(),
            Command::Forfeit(_) => self.show_title(),
            Command::Start => {
                let plan = self.menus.plan.clone();
                if self.start(plan.choice.clone(), plan.lineup(&self.data.project, &self.data.lineup)) {
                    self.play.seats =
                        plan.players.iter().map(|(device, choice)| Seat::new(vec![*device], &choice.profile)).collect();
                    self.begin_fly_over();
                }
                self.menus.clear_ready();
            }
            Command::Lesson(id) => self.play_freely(school::KIND.choice_of(&id)),
            Command::RaceOn(track) => {
                let reverse = self.data.lineup.reverse && self.data.project.reversed_track(&track).is_ok();
                self.files.options.value.last_race.track.clone_from(&track);
                if self.start(self.shown.choice(), Lineup { track: Some(track), reverse, ..self.data.lineup.clone() }) {
                    self.begin_fly_over();
                }
            }
            Command::ToGarage => self.go_to_garage(),
            Command::ToMap => {
                self.show_title();
                self.menus.open_map(&self.data.project, self.files.profile.progress());
            }
            Command::SaveGhost => {
                self.files.save_ghost(&self.shown.local, &self.data.project, &self.brand.words, &mut self.toasts)
            }
            Command::Restart => {
                let before = self.shown.race().setup().track_id.clone();
                self.restart();
                if self.shown.race().setup().track_id != before {
                    self.begin_fly_over();
                }
            }
            Command::Resume => self.resume(),
            Command::OpenWorkbench => {
                if self.make_way_for_workbench() {
                    self.workbench.open(device != Device::Keyboard);
                }
            }
            Command::MainMenu => self.show_title(),
            Command::SaveReplay => self.files.save_replay(&mut self.shown, &self.brand.words, &mut self.toasts),
            Command::ZipReplays => self.files.zip_replays(&self.data.project, &self.brand.words, &mut self.toasts),
            Command::PickFile => self.workbench.pick_file(device.is_pad()),
            Command::Watch(path) => match self.watch(path.as_deref()) {
                Ok(()) => self.menus.viewer.is_directed = true,
                Err(error) => self.toasts.warn(error),
            },
            Command::Seek(tick) => self.jump_in_replay(tick),
            Command::PlayMoment { tick, car } => self.play_moment(tick, car),
            Command::NextShot => self.next_replay_camera(),
            Command::OpenPhotoMode => {
                self.menus.photo = Photo::of(self.shown.race(), self.play.stage.watched(self.shown.race())[0]);
                self.menus.open(Screen::Photo);
            }
            Command::TakePhoto => self.graphics.wants_photo = true,
            Command::NextCar => {
                self.menus.viewer.is_directed = false;
                let race = self.shown.race();
                self.play.watch(race, self.play.stage.watched(race)[0] + 1);
            }
            Command::LeaveReplay => self.leave_replay(),
            Command::Lan(command) => self.run_lan_command(command, device),
            Command::Quit => self.ask_to_quit(),
        }
    }

    /// Whether leaving the players' race now would cost them a life.
    pub(super) fn is_race_at_stake(&self) -> bool {
        self.shown.has_players_race() && self.shown.local.mode().rules.is_at_stake()
    }

    pub(super) fn run_workbench_request(&mut self, request: Request) {
        // The workbench starts races as a side effect of other work, so that costs no life.
        if matches!(request, Request::Restart | Request::LeaveMode | Request::Play(_) | Request::PlayEvent(_))
            && self.is_race_at_stake()
        {
            self.shown.local.mode().rules.call_off(self.files.profile.progress_mut());
        }
        match request {
            Request::Open => {
                if self.make_way_for_workbench() {
                    self.workbench.open(false);
                }
            }
            Request::Restart => self.restart(),
            Request::GoTo(tick) => self.go_to(tick),
            Request::Loop(stretch) => {
                self.shown.local.set_loop(stretch);
                self.workbench.set_paused(false);
            }
            Request::LoopAlone(is_alone) => self.shown.local.set_loop_alone(is_alone),
            Request::RestartPass => self.shown.local.restart_pass(),
            Request::WatchMoment { replay, tick, car } => match self.watch(Some(&replay)) {
                Ok(()) => self.play_moment(tick, car),
                Err(error) => self.toasts.warn(error),
            },
            Request::LeaveMode => self.leave_mode(),
            Request::Play(choice) => self.play_freely(choice),
            Request::PlayEvent(key) => self.try_event(key),
            Request::Quit => self.has_quit = true,
            Request::AskToQuit => self.quit_once_saved(),
            Request::PickFile => self.workbench.pick_file(self.workbench.has_pad()),
            Request::OpenFile(path) => self.open_file(&path),
            Request::ResetGraphics => self.graphics.wants_new_device = true,
            Request::Watch(car) => self.play.watch(self.shown.race(), car),
            Request::DriveFrom(_) if self.shown.lan.is_some() => {
                self.toasts.say("No car can be moved in a race on the network.");
            }
            Request::DriveFrom(position) => {
                if self.shown.is_lesson() {
                    self.leave_mode();
                }
                let session = &self.shown.local;
                if session.ended_at().is_some() || session.race().end_time(0).is_some() {
                    self.restart();
                }
                self.shown.local.drive_from(0, position, &mut self.files.profile);
                self.play.cut_to_players(&self.shown);
            }
        }
    }
}
