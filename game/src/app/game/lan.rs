//! Hosting and joining, and the frames of a race over the network.

use std::net::{Ipv4Addr, SocketAddr};

use super::Game;
use super::flow::fresh_seed;
use crate::app::lan::Lan;
use crate::app::menus::{LanCommand, Screen};
use crate::app::{Args, Device, Seat};
use hairpin_content::phrase;
use hairpin_content::project::Lineup;
use hairpin_net::{self as net, Access, DEFAULT_PORT, GuestNews, HostError, HostNews};
use hairpin_view::Shot;

impl Game {
    /// Hosts or joins, if the command line says so.
    pub(super) fn open_lan_as_asked(&mut self, args: &Args) -> Result<(), HostError> {
        let name = args.name.clone().unwrap_or_else(|| self.files.options.value.name());
        let password = args.password.as_deref().unwrap_or_default();
        let vehicle = args.vehicle.clone().unwrap_or_else(|| self.files.options.value.lan_vehicle.clone());
        let (project, players) = (&self.data.project, vec![(None, vehicle); args.players]);
        let mut lan = match (args.host, &args.join) {
            (Some(address), _) if args.open => Lan::host(project, address, &name, &Access::Open, players)?,
            (Some(address), _) => Lan::host(project, address, &name, &Access::usual(address, password), players)?,
            (None, Some(address)) => Lan::join(project, address, &name, password, players),
            (None, None) => return Ok(()),
        };
        if let (Some(host), Some(choice)) = (&mut lan.host, &args.mode) {
            host.set_choice(choice.clone())?;
        }
        lan.is_always_ready = args.autopilot || args.race;
        self.shown.lan = Some(lan);
        self.menus.open(Screen::Lobby);
        Ok(())
    }

    pub(super) fn run_lan_command(&mut self, command: LanCommand, device: Device) {
        let (project, options) = (&self.data.project, &self.files.options.value);
        let (name, players) = (options.name(), vec![(Some(device), options.lan_vehicle.clone())]);
        let opened = match command {
            LanCommand::Host { password } => {
                let address = SocketAddr::from((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT));
                Lan::host(project, address, &name, &Access::usual(address, &password), players)
            }
            LanCommand::Join { address, password } => Ok(Lan::join(project, &address, &name, &password, players)),
            other => return self.run_command_in_lan(other),
        };
        match opened {
            Ok(lan) => {
                // The class of the last race at this screen is no limit on the guests.
                self.data.lineup.rivals.division = None;
                self.shown.lan = Some(lan);
                self.menus.open(Screen::Lobby);
            }
            Err(error) => self.toasts.warn(self.brand.words.say(&error.phrase())),
        }
    }

    pub(super) fn run_command_in_lan(&mut self, command: LanCommand) {
        let Some(lan) = &mut self.shown.lan else { return };
        let project = &self.data.project;
        let wanted = Lineup { seed: self.fixed_seed.unwrap_or_else(fresh_seed), ..self.data.lineup.clone() };
        let mut outcome = Ok(());
        match (command, &mut lan.host) {
            (LanCommand::Choose { players, is_ready }, _) => {
                self.files.options.value.lan_vehicle.clone_from(&players[0].1.vehicle);
                lan.players = players;
                lan.send_choice(is_ready);
            }
            (LanCommand::Leave, _) => self.leave_lan(),
            (LanCommand::SetLineup(lineup), _) => self.data.lineup = *lineup,
            (LanCommand::SetChoice(choice), Some(host)) => outcome = host.set_choice(choice),
            (LanCommand::StartAfresh, Some(host)) => host.start_afresh(project),
            (LanCommand::Buy(upgrade), Some(host)) => {
                _ = host.career_mut().arcade.buy(&project.modes().arcade, upgrade)
            }
            (LanCommand::SetOpen(is_open), Some(host)) => host.set_open(is_open),
            (LanCommand::Start, Some(host)) => outcome = host.start(project, &wanted),
            (LanCommand::Restart, Some(host)) => outcome = host.restart(project, &wanted),
            (LanCommand::BackToLobby, Some(host)) => host.back_to_lobby(),
            (LanCommand::Remove(guest), Some(host)) => host.remove(guest),
            _ => {}
        }
        if let Err(error) = outcome {
            self.toasts.warn(self.brand.words.say(&error.phrase()));
        }
    }

    /// Goes back to the page that the game was hosted or joined from.
    pub(super) fn leave_lan(&mut self) {
        if !self.shown.is_in_lan_race() {
            self.close_lan();
            return self.menus.close(Screen::Lobby);
        }
        self.leave_replay();
        self.close_lan();
        self.show_title();
        self.menus.open(Screen::Network);
    }

    /// Keeps what the report and the recording at exit need.
    pub(super) fn close_lan(&mut self) {
        self.keep_lan_report();
        let Some(Lan { guest, host, recording, .. }) = self.shown.lan.take() else { return };
        drop(guest);
        self.shown.last_lan_recording = recording;
        for news in host.map(|mut host| host.close()).unwrap_or_default() {
            self.take_host_news(news);
        }
        self.play.stage.set_sent_models(None);
    }

    fn keep_lan_report(&mut self) {
        if let Some(race) = self.shown.lan_race() {
            self.shown.last_lan_report = Some(race.results().cloned().unwrap_or_else(|| race.session().report()));
        }
    }

    /// Takes in what the network has brought. `has_changed` says that the data may have.
    pub(super) fn follow_lan(&mut self, has_changed: bool) {
        let Some(lan) = &mut self.shown.lan else { return };
        let (project, lineup) = (&self.data.project, &self.data.lineup);
        let hosted = lan.host.as_mut().map(|host| host.update(project, lineup, has_changed)).unwrap_or_default();
        let heard = lan.guest.poll();
        hosted.into_iter().for_each(|news| self.take_host_news(news));
        match heard {
            Ok(all) => all.into_iter().for_each(|news| self.take_guest_news(news)),
            Err(error) => {
                let address = self.shown.lan.as_ref().map(|lan| lan.address.clone());
                self.leave_lan();
                if let (Some(address), net::Error::Locked(lock) | net::Error::Wrong(lock)) = (address, &error) {
                    self.menus.ask_to_unlock(address, *lock);
                }
                // The page that asks says that much itself.
                if !matches!(error, net::Error::Locked(_)) {
                    self.toasts.warn(self.brand.words.say(&error.phrase()));
                }
            }
        }
    }

    /// For while no frames are drawn. The game goes on for the others, and the AI drives for this screen.
    pub fn keep_up_with_lan(&mut self) {
        if self.shown.lan.is_some() {
            let has_changed = self.data.poll();
            self.follow_lan(has_changed);
        }
    }

    fn take_host_news(&mut self, news: HostNews) {
        match news {
            HostNews::Note(_) => {}
            HostNews::Warning(warning) => self.toasts.warn(self.brand.words.say(&warning)),
            HostNews::Flag { name, is_good } => {
                let news = if is_good { phrase!("lan-flagged-good") } else { phrase!("lan-flagged-bad") };
                self.toasts.say(self.brand.words.say(&news.with("name", name)));
            }
            HostNews::Ended(report, mut recorder) => {
                if let Err(error) = self.files.keep_replay(&mut recorder, &report.track) {
                    self.toasts.warn(error);
                }
                self.shown.last_lan_report = Some(report);
                match &mut self.shown.lan {
                    Some(lan) => lan.recording = Some(*recorder),
                    None => self.shown.last_lan_recording = Some(*recorder),
                }
            }
        }
    }

    fn take_guest_news(&mut self, news: GuestNews) {
        let Some(lan) = &mut self.shown.lan else { return };
        match news {
            GuestNews::Admitted => lan.send_choice(false),
            GuestNews::Results => {
                lan.send_choice(lan.is_ready);
                self.keep_lan_report();
            }
            GuestNews::Started if lan.race().is_some() => self.enter_lan_race(),
            GuestNews::Replay { bytes, is_of_this_race } => match self.files.library.add_received(&bytes) {
                Ok(replay) if is_of_this_race => lan.received = Some(replay),
                Ok(_) => {}
                Err(error) => self.toasts.warn(error),
            },
            GuestNews::Jumped => self.cut_after_jump(),
            GuestNews::ModelsChanged => self.play.stage.set_sent_models(lan.guest.models()),
            GuestNews::BackInLobby if lan.race().is_none() => {
                lan.send_choice(false);
                self.play.stage.set_sent_models(None);
                self.leave_replay();
                self.show_title();
                self.menus.open(Screen::Network);
                self.menus.open(Screen::Lobby);
            }
            GuestNews::Edited { note, .. } => self.toasts.say(note),
            GuestNews::Note(note) => self.toasts.say(self.brand.words.say(&note)),
            GuestNews::Started | GuestNews::BackInLobby => {}
        }
    }

    fn enter_lan_race(&mut self) {
        self.leave_replay();
        self.resume();
        self.play.cut_to_players(&self.shown);
        self.play.stage.rigs.iter_mut().for_each(|rig| rig.shot = Shot::Chase);
        self.workbench.forget_race();
        let Some(lan) = &mut self.shown.lan else { return };
        lan.is_ready = false;
        lan.has_shown_results = false;
        lan.recording = None;
        lan.received = None;
        let seat = |player: usize| {
            let own = lan.players.get(player);
            own.map(|(device, choice)| Seat::new(Vec::from_iter(*device), &choice.profile)).unwrap_or_default()
        };
        self.play.seats = (0..self.play.stage.rigs.len()).map(seat).collect();
    }
}
