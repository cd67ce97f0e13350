//! Hosting a game: what is raced next, and passing the designer's edits on.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::GameTag;
use super::addresses::{self, OwnAddress};
use super::discovery::Announcement;
use super::host_thread::{HostThread, NewRace, Order, Outcome};
use super::messages::{Lobby, Presence, SentModel};
use super::models::{Bundle, Bundles};
use super::programme::{Programme, seated};
use super::server::Server;
use super::{Access, Lock, changes};
use hairpin_content::modes::{Career, Choice, Outlook, RunningMode};
use hairpin_content::phrase;
use hairpin_content::project::{Lineup, Project, ProjectError};
use hairpin_content::words::{Argument, Phrase};
use hairpin_race::replay::Recorder;
use hairpin_race::sim::{Report, Setup};

/// A slider's steps are merged into an edit this often, and a road's, which is slow to build, this often.
const EDIT_EVERY: Duration = Duration::from_millis(50);
const ROAD_EDIT_EVERY: Duration = Duration::from_millis(500);
/// Models, and a track that was named by its path, are looked at this often.
const UPKEEP_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum HostError {
    PortTaken(SocketAddr),
    CannotListen(SocketAddr, io::Error),
    NobodyHere,
    /// With the mode's id.
    Solo(&'static str),
    #[error(transparent)]
    Project(#[from] ProjectError),
}

impl HostError {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::PortTaken(address) => phrase!("lan-port-taken", address = address.to_string()),
            Self::CannotListen(address, cause) => {
                phrase!("lan-cannot-host", address = address.to_string(), cause = cause.to_string())
            }
            Self::NobodyHere => phrase!("lan-nobody"),
            Self::Solo(mode) => phrase!("lan-solo", mode = Argument::name("mode", mode)),
            Self::Project(error) => Phrase::just(error.to_string()),
        }
    }
}

pub enum HostNews {
    /// Somebody has come or gone. The guests are told as well.
    Note(Phrase),
    Warning(Phrase),
    Flag {
        name: String,
        is_good: bool,
    },
    /// The race has been run to its end, or left.
    Ended(Report, Box<Recorder>),
}

/// The race that is running, as it was last sent.
struct Sent {
    setup: Setup,
    models: Vec<SentModel>,
    /// The name and the vehicle in each seat.
    guests: Vec<(String, String)>,
    /// What it was started from.
    programme: Programme,
    /// It arranges the race again after each edit. The one that follows the race is on the host's thread.
    arranger: RunningMode,
    at: Instant,
    is_road_edit: bool,
}

pub struct Host {
    address: SocketAddr,
    public_address: SocketAddr,
    orders: Option<Sender<Order>>,
    outcomes: Receiver<Outcome>,
    thread: Option<JoinHandle<()>>,
    name: String,
    game: GameTag,
    announcement: Option<Announcement>,
    /// The code or password. It is kept while the game is open, for when it is locked again.
    locked: Access,
    is_open: bool,
    wrong_guesses: u32,
    lobby: Lobby,
    programme: Programme,
    /// What the last offer was made from: the programme, the lineup and the number of people.
    offered: Option<(Programme, Lineup, usize)>,
    outlook: Outlook,
    /// The choices that have races behind them and more to come.
    under_way: Vec<Choice>,
    /// How many have been started, and how many have ended.
    races: u32,
    ended: u32,
    /// The mode of the last race, until that has been added to the running score.
    scored: Option<Choice>,
    sent: Option<Sent>,
    is_edited: bool,
    bundles: Bundles,
    warnings: Vec<Phrase>,
}

fn described(models: &[Bundle]) -> Vec<SentModel> {
    models.iter().map(|model| model.sent.clone()).collect()
}

impl Host {
    /// Listens, and announces the game under `name` unless the address is a loopback one.
    pub fn open(address: SocketAddr, name: &str, access: Access, game: GameTag) -> Result<Self, HostError> {
        let cannot_listen = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => HostError::PortTaken(address),
            _ => HostError::CannotListen(address, error),
        };
        let server = Server::open(address, access.clone(), game).map_err(cannot_listen)?;
        let address = server.address().map_err(cannot_listen)?;
        let is_open = access == Access::Open;
        let (orders, their_orders) = mpsc::channel();
        let (their_outcomes, outcomes) = mpsc::channel();
        let mut host = Self {
            address,
            public_address: addresses::for_guests(address, &OwnAddress::all()),
            orders: Some(orders),
            outcomes,
            thread: Some(std::thread::spawn(move || HostThread::run(server, &their_orders, their_outcomes))),
            name: name.into(),
            game,
            announcement: None,
            locked: if is_open { Access::new_code() } else { access },
            is_open,
            wrong_guesses: 0,
            lobby: Lobby::default(),
            offered: None,
            programme: Programme::default(),
            outlook: Outlook::default(),
            under_way: Vec::new(),
            races: 0,
            ended: 0,
            scored: None,
            sent: None,
            is_edited: false,
            bundles: Bundles::default(),
            warnings: Vec::new(),
        };
        host.announce();
        Ok(host)
    }

    fn announce(&mut self) {
        self.announcement = None;
        match Announcement::start(self.address, &self.name, !self.is_open, self.game) {
            Ok(announcement) => self.announcement = announcement,
            Err(error) => self.warnings.push(phrase!("lan-not-announced", cause = error.to_string())),
        }
    }

    pub fn access(&self) -> &Access {
        if self.is_open { &Access::Open } else { &self.locked }
    }

    /// Lets anyone in from now on, or asks for the code or password again.
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
        let (done, is_done) = mpsc::channel();
        self.order(Order::SetAccess(self.access().clone(), done));
        // Nobody may slip in once the host has been shown that the game is locked.
        let _ = is_done.recv();
        self.announce();
    }

    /// How often someone has given a wrong code or password.
    pub fn wrong_guesses(&self) -> u32 {
        self.wrong_guesses
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a guest at this computer finds it.
    pub fn own_address(&self) -> SocketAddr {
        match self.address {
            SocketAddr::V4(any) if any.ip().is_unspecified() => (Ipv4Addr::LOCALHOST, any.port()).into(),
            SocketAddr::V6(any) if any.ip().is_unspecified() => (Ipv6Addr::LOCALHOST, any.port()).into(),
            address => address,
        }
    }

    /// What a guest at another computer would type.
    pub fn public_address(&self) -> SocketAddr {
        self.public_address
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// Whether the last race that was started has yet to end.
    pub fn is_racing(&self) -> bool {
        self.ended < self.races
    }

    fn order(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }

    pub fn choice(&self) -> &Choice {
        &self.programme.choice
    }

    /// Turns to another mode. A championship or a run goes on from where it was left.
    pub fn set_choice(&mut self, choice: Choice) -> Result<(), HostError> {
        if choice.kind.is_solo {
            return Err(HostError::Solo(choice.kind.id));
        }
        self.programme.choice = choice;
        Ok(())
    }

    /// What the races of this game add up to, for everyone in it together.
    pub fn career(&self) -> &Career {
        &self.programme.career
    }

    /// For spending what the races have earned.
    pub fn career_mut(&mut self) -> &mut Career {
        &mut self.programme.career
    }

    /// Whether the chosen mode has any results.
    pub fn has_results(&self) -> bool {
        self.outlook.is_under_way || !self.outlook.points.is_empty()
    }

    /// Throws the chosen mode's results away.
    pub fn start_afresh(&mut self, project: &Project) {
        if !self.choice().kind.picks_its_track() {
            self.programme.score = Default::default();
        } else if let Ok((mode, _)) = self.programme.start_mode(project) {
            mode.rules.start_afresh(&mut self.programme.career);
        }
    }

    /// Starts the next race, with everyone who is here.
    pub fn start(&mut self, project: &Project, wanted: &Lineup) -> Result<(), HostError> {
        self.start_from(self.programme.clone(), project, wanted, self.outlook.is_under_way)
    }

    /// Starts the present race again, and takes back whatever it had earned or cost.
    pub fn restart(&mut self, project: &Project, wanted: &Lineup) -> Result<(), HostError> {
        let programme = self.sent.as_ref().map_or(&self.programme, |sent| &sent.programme);
        self.start_from(programme.clone(), project, wanted, true)
    }

    fn start_from(
        &mut self,
        programme: Programme,
        project: &Project,
        wanted: &Lineup,
        keeps_away: bool,
    ) -> Result<(), HostError> {
        let players = self.lobby.players.iter().filter(|player| keeps_away || player.presence != Presence::Away);
        let guests: Vec<_> = players.clone().map(|player| (player.name.clone(), player.vehicle.clone())).collect();
        let members = players.map(|player| player.guest).collect();
        if guests.is_empty() {
            return Err(HostError::NobodyHere);
        }
        let lineup = seated(wanted, &guests);
        let (mut arranger, career) = programme.start_mode(project)?;
        // A mode would make do with a stand-in for what is missing, and a host would rather be told.
        project.setup(&arranger.lineup(project, &lineup))?;
        let setup = arranger.setup(project, &lineup, None)?;
        let (mut mode, _) = programme.start_mode(project)?;
        mode.setup(project, &lineup, None)?;

        let models = self.bundles.of(project, &setup, &mut self.warnings);
        self.races += 1;
        self.scored = Some(programme.choice.clone());
        self.programme = Programme { career: career.clone(), seed: self.programme.seed, ..programme.clone() };
        self.sent = Some(Sent {
            setup: setup.clone(),
            models: described(&models),
            guests,
            programme,
            arranger,
            at: Instant::now(),
            is_road_edit: false,
        });
        self.order(Order::Start(Box::new(NewRace { id: self.races, setup, mode, career, members, models })));
        Ok(())
    }

    pub fn back_to_lobby(&mut self) {
        self.sent = None;
        self.order(Order::BackToLobby);
    }

    pub fn remove(&mut self, guest: u32) {
        self.order(Order::Remove(guest));
    }

    /// Call often. `has_changed` says that the data or the lineup may have.
    pub fn update(&mut self, project: &Project, wanted: &Lineup, has_changed: bool) -> Vec<HostNews> {
        let mut news = self.take_outcomes();
        self.programme.seed = wanted.seed.wrapping_add(self.races.into());
        self.make_offer(project, wanted, has_changed);
        self.is_edited |= has_changed;
        self.pass_on_edits(project, wanted);
        news.extend(self.warnings.drain(..).map(HostNews::Warning));
        news
    }

    /// Tells the lobby of the next race, if that may have changed.
    fn make_offer(&mut self, project: &Project, wanted: &Lineup, has_changed: bool) {
        let people = self.lobby.players.len();
        let basis = Some((self.programme.clone(), wanted.clone(), people));
        if basis == self.offered && !has_changed {
            return;
        }
        self.offered = basis;
        let preview = self.programme.preview(project, wanted, people);
        self.outlook = preview.outlook;
        self.under_way.retain(|choice| *choice != self.programme.choice);
        if self.outlook.is_under_way {
            self.under_way.push(self.programme.choice.clone());
        }
        let rivals = project.settings().ai.iter().map(|rival| rival.name.clone()).collect();
        self.order(Order::Offer { offer: preview.offer, keeps_places: !self.under_way.is_empty(), rivals });
    }

    fn pass_on_edits(&mut self, project: &Project, wanted: &Lineup) {
        let Some(sent) = &mut self.sent else { return };
        let pause = match (self.is_edited, sent.is_road_edit) {
            (true, true) => ROAD_EDIT_EVERY,
            (true, false) => EDIT_EVERY,
            (false, _) => UPKEEP_EVERY,
        };
        if sent.at.elapsed() < pause {
            return;
        }
        self.is_edited = false;
        let lineup = Lineup { seed: sent.setup.seed, ..seated(wanted, &sent.guests) };
        let Ok(setup) = sent.arranger.setup(project, &lineup, Some(&sent.setup)) else { return };
        let is_road_edit = setup.track != sent.setup.track;
        if is_road_edit && setup.track_id != sent.setup.track_id {
            if let Err(failure) = self.restart(project, wanted)
                && self.warnings.is_empty()
            {
                self.warnings.push(Phrase::just(failure.to_string()));
            }
        } else {
            self.send_edit(project, setup, is_road_edit);
        }
        if let Some(sent) = &mut self.sent {
            sent.at = Instant::now();
        }
    }

    fn send_edit(&mut self, project: &Project, setup: Setup, is_road_edit: bool) {
        let Some(sent) = &mut self.sent else { return };
        let models = self.bundles.of(project, &setup, &mut self.warnings);
        sent.is_road_edit = is_road_edit;
        if setup == sent.setup && described(&models) == sent.models {
            return;
        }
        let note = changes::note(&sent.setup, &setup);
        sent.setup = setup.clone();
        sent.models = described(&models);
        self.order(Order::Edit { setup, models, note });
    }

    fn take_outcomes(&mut self) -> Vec<HostNews> {
        let mut news = Vec::new();
        for outcome in self.outcomes.try_iter() {
            match outcome {
                Outcome::Lobby(lobby) => self.lobby = lobby,
                Outcome::Note(note) => news.push(HostNews::Note(note)),
                Outcome::WrongGuess(from) => {
                    self.wrong_guesses += 1;
                    news.push(HostNews::Warning(match self.locked.lock() {
                        Some(Lock::Password) => phrase!("lan-guessed-password", address = from.to_string()),
                        _ => phrase!("lan-guessed-code", address = from.to_string()),
                    }));
                }
                Outcome::ScriptFault(fault) => news.push(HostNews::Warning(Phrase::just(fault.to_string()))),
                Outcome::Flag { name, is_good } => news.push(HostNews::Flag { name, is_good }),
                Outcome::Ended { race, report, recorder } => {
                    self.ended = race;
                    if let Some(choice) = self.scored.take_if(|_| race == self.races) {
                        self.programme.score_race(&choice, &report);
                    }
                    news.push(HostNews::Ended(report, recorder));
                }
                // A race that has been started again has earned nothing.
                Outcome::Career { race, .. } if race != self.races => {}
                Outcome::Career { before, after, .. } => self.programme.take_change(&before, &after),
            }
        }
        news
    }

    /// Tells the guests, and waits a moment for them to hear. Returns the last news, such as an unfinished race.
    pub fn close(&mut self) -> Vec<HostNews> {
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
        self.take_outcomes()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.close();
    }
}
