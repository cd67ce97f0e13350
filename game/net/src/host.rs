//! Hosting a game: what is raced next, and passing the designer's edits on.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::discovery::Announcement;
use super::host_thread::{HostThread, Order, Outcome};
use super::messages::{Lobby, MOST_ROWS, Offer, Presence, SentModel};
use super::models::{Bundle, Bundles};
use super::server::Server;
use super::{Access, Lock, MOST_CARS, changes};
use hairpin_content::modes::Series;
use hairpin_content::modes::championship::{RoundResult, Season};
use hairpin_content::project::{Lineup, Project, ProjectError, Seating, Tweaks, VEHICLES};
use hairpin_race::replay::Recorder;
use hairpin_race::sim::{Report, Setup};

/// A slider's steps are merged into an edit this often, and a road's, which is slow to build, this often.
const EDIT_EVERY: Duration = Duration::from_millis(50);
const ROAD_EDIT_EVERY: Duration = Duration::from_millis(500);
/// Models, and a track that was named by its path, are looked at this often.
const UPKEEP_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("Cannot host on {0}: another program has that port")]
    PortTaken(SocketAddr),
    #[error("Cannot host on {0}: {1}")]
    CannotListen(SocketAddr, io::Error),
    #[error("There is nobody to race.")]
    NobodyHere,
    #[error(transparent)]
    Project(#[from] ProjectError),
}

pub enum HostNews {
    /// Somebody has come or gone. The guests are told as well.
    Note(String),
    Warning(String),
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
    series_id: String,
    /// In a championship, counted from 0.
    round: usize,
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
    announcement: Option<Announcement>,
    /// The code or password. It is kept while the game is open, for when it is locked again.
    locked: Access,
    is_open: bool,
    wrong_guesses: u32,
    lobby: Lobby,
    offered: Option<Offer>,
    /// The id of the championship's series. With none, the races are quick ones.
    series_id: String,
    /// Each championship that has been begun, by its id. It waits here while something else is raced.
    seasons: BTreeMap<String, Season>,
    /// How many have been started, and how many have ended.
    races: u32,
    ended: u32,
    sent: Option<Sent>,
    is_edited: bool,
    bundles: Bundles,
    warnings: Vec<String>,
}

fn described(models: &[Bundle]) -> Vec<SentModel> {
    models.iter().map(|model| model.sent.clone()).collect()
}

fn as_others_see_it(address: SocketAddr) -> SocketAddr {
    let interfaces = address.ip().is_unspecified().then(if_addrs::get_if_addrs).and_then(Result::ok);
    let mut ips = interfaces.into_iter().flatten().map(|interface| interface.ip());
    let ip = ips.find(|ip| !ip.is_loopback() && ip.is_ipv4() == address.is_ipv4());
    SocketAddr::new(ip.unwrap_or(address.ip()), address.port())
}

impl Host {
    /// Listens, and announces the game under `name` unless the address is a loopback one.
    pub fn open(address: SocketAddr, name: &str, access: Access) -> Result<Self, HostError> {
        let cannot_listen = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => HostError::PortTaken(address),
            _ => HostError::CannotListen(address, error),
        };
        let server = Server::open(address, access.clone()).map_err(cannot_listen)?;
        let address = server.address().map_err(cannot_listen)?;
        let is_open = access == Access::Open;
        let (orders, their_orders) = mpsc::channel();
        let (their_outcomes, outcomes) = mpsc::channel();
        let mut host = Self {
            address,
            public_address: as_others_see_it(address),
            orders: Some(orders),
            outcomes,
            thread: Some(std::thread::spawn(move || HostThread::run(server, &their_orders, their_outcomes))),
            name: name.into(),
            announcement: None,
            locked: if is_open { Access::new_code() } else { access },
            is_open,
            wrong_guesses: 0,
            lobby: Lobby::default(),
            offered: None,
            series_id: String::new(),
            seasons: BTreeMap::new(),
            races: 0,
            ended: 0,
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
        match Announcement::start(self.address, &self.name, !self.is_open) {
            Ok(announcement) => self.announcement = announcement,
            Err(error) => {
                self.warnings.push(format!("The game is not announced, so guests must type its address: {error}"))
            }
        }
    }

    pub fn access(&self) -> &Access {
        if self.is_open { &Access::Open } else { &self.locked }
    }

    /// Lets anyone in from now on, or asks for the code or password again.
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
        self.order(Order::SetAccess(self.access().clone()));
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

    /// The id of the championship's series. It is empty for quick races.
    pub fn series_id(&self) -> &str {
        &self.series_id
    }

    /// Turns to a championship, where it was left, or with an empty id to quick races.
    pub fn set_series(&mut self, id: &str) {
        self.series_id = id.into();
    }

    fn season(&self) -> Season {
        self.seasons.get(&self.series_id).cloned().unwrap_or_default()
    }

    /// Whether the chosen championship has any results.
    pub fn has_points(&self) -> bool {
        !self.season().results.is_empty()
    }

    /// Throws the chosen championship's results away.
    pub fn reset_season(&mut self) {
        self.seasons.remove(&self.series_id);
    }

    fn series<'a>(&self, project: &'a Project) -> Option<&'a Series> {
        project.series(&self.series_id).ok().map(|(_, series)| series)
    }

    /// The round that comes next, which after the last is the first again.
    fn next_round(&self, project: &Project) -> usize {
        let season = self.season();
        self.series(project).filter(|series| !season.is_complete(series)).map_or(0, |_| season.results.len())
    }

    fn lineup(&self, project: &Project, wanted: &Lineup, guests: &[(String, String)], round: usize) -> Lineup {
        // A round names its track by an id, which must not be taken for a path.
        let has_round =
            |series: &&Series| series.rounds.get(round).is_some_and(|own| project.track(&own.track).is_ok());
        let series = self.series(project).filter(has_round);
        let lineup = series.map_or_else(|| wanted.clone(), |series| series.lineup(round, wanted));
        let rivals = lineup.ai.unwrap_or(project.settings().ai.len()).min(MOST_CARS - guests.len());
        Lineup {
            players: 0,
            ai: Some(rivals),
            seating: Seating { guests: guests.into(), ..lineup.seating },
            tweaks: Tweaks { cheats: Vec::new(), ..lineup.tweaks },
            ..lineup
        }
    }

    fn offer(&self, project: &Project, wanted: &Lineup) -> Offer {
        let (settings, series, round) = (project.settings(), self.series(project), self.next_round(project));
        let lineup = self.lineup(project, wanted, &vec![Default::default(); self.lobby.players.len()], round);
        let track = lineup.track.as_ref().unwrap_or(&settings.race.track);
        let track = track.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".json");
        let counted = |count: usize, thing: &str| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
        let mut parts = vec![track.to_owned(), counted(lineup.laps.unwrap_or(settings.race.laps) as usize, "lap")];
        parts.push(counted(lineup.ai.unwrap_or(0), "rival"));
        parts.extend(
            lineup.rivals.difficulty.unwrap_or(settings.difficulty.level).chosen().map(|level| level.word().into()),
        );
        if let Some(series) = series {
            parts.insert(0, format!("{}, round {} of {}", self.series_id, round + 1, series.rounds.len()));
        }
        let of_series = series.map(|series| project.vehicles_in(series.division())).filter(|ids| !ids.is_empty());
        let mut vehicles = of_series.unwrap_or_else(|| project.ids(VEHICLES));
        // A guest who has not chosen gets the first.
        let usual = project.find(VEHICLES, &settings.players[0].vehicle).ok();
        vehicles
            .sort_by_key(|id| (Some(*id) != usual, project.vehicle(id).ok().map(|(_, vehicle)| vehicle.division())));
        let table = series.map(|series| self.season().standings(series)).unwrap_or_default();
        Offer {
            race: parts.join(", "),
            vehicles: vehicles.into_iter().take(MOST_ROWS).map(String::from).collect(),
            points: table.into_iter().map(|row| (row.name, row.points)).collect(),
        }
    }

    /// Starts the next race, with everyone who is here.
    pub fn start(&mut self, project: &Project, wanted: &Lineup) -> Result<(), HostError> {
        let round = self.next_round(project);
        self.start_round(project, wanted, round, round > 0)
    }

    /// Starts the present race again.
    pub fn restart(&mut self, project: &Project, wanted: &Lineup) -> Result<(), HostError> {
        self.start_round(project, wanted, self.sent.as_ref().map_or(0, |sent| sent.round), true)
    }

    fn start_round(
        &mut self,
        project: &Project,
        wanted: &Lineup,
        round: usize,
        keeps_away: bool,
    ) -> Result<(), HostError> {
        let players = self.lobby.players.iter().filter(|player| keeps_away || player.presence != Presence::Away);
        let guests: Vec<_> = players.clone().map(|player| (player.name.clone(), player.vehicle.clone())).collect();
        let members = players.map(|player| player.guest).collect();
        if guests.is_empty() {
            return Err(HostError::NobodyHere);
        }
        if let Some(round) = self.series(project).and_then(|series| series.rounds.get(round)) {
            project.track(&round.track)?;
        }
        let setup = project.setup(&self.lineup(project, wanted, &guests, round))?;
        let models = self.bundles.of(project, &setup, &mut self.warnings);
        if let Some(season) = self.seasons.get_mut(&self.series_id) {
            season.results.truncate(round);
        }
        self.races += 1;
        let at = Instant::now();
        let series_id = self.series_id.clone();
        self.sent = Some(Sent {
            setup: setup.clone(),
            models: described(&models),
            guests,
            series_id,
            round,
            at,
            is_road_edit: false,
        });
        self.order(Order::Start { race: self.races, setup, members, models });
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
        let offer = self.offer(project, wanted);
        if self.offered.as_ref() != Some(&offer) {
            self.offered = Some(offer.clone());
            let is_under_way = |(id, season): (&String, &Season)| {
                !season.results.is_empty() && project.series(id).is_ok_and(|(_, series)| !season.is_complete(series))
            };
            self.order(Order::Offer { offer, keeps_places: self.seasons.iter().any(is_under_way) });
        }
        self.is_edited |= has_changed;
        self.pass_on_edits(project, wanted);
        news.extend(self.warnings.drain(..).map(HostNews::Warning));
        news
    }

    fn pass_on_edits(&mut self, project: &Project, wanted: &Lineup) {
        let Some(sent) = &self.sent else { return };
        let pause = match (self.is_edited, sent.is_road_edit) {
            (true, true) => ROAD_EDIT_EVERY,
            (true, false) => EDIT_EVERY,
            (false, _) => UPKEEP_EVERY,
        };
        if sent.at.elapsed() < pause {
            return;
        }
        self.is_edited = false;
        let lineup = Lineup { seed: sent.setup.seed, ..self.lineup(project, wanted, &sent.guests, sent.round) };
        let Ok(setup) = project.setup_with_fallbacks(&lineup, Some(&sent.setup)) else { return };
        let is_road_edit = setup.track != sent.setup.track;
        if is_road_edit && setup.track_id != sent.setup.track_id {
            if let Err(failure) = self.restart(project, wanted)
                && self.warnings.is_empty()
            {
                self.warnings.push(failure.to_string());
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
                    let lock = self.locked.lock().unwrap_or(Lock::Code);
                    news.push(HostNews::Warning(format!("Someone at {from} gave a wrong {lock}.")));
                }
                Outcome::Flag { name, is_good } => news.push(HostNews::Flag { name, is_good }),
                Outcome::Ended { race, report, recorder } => {
                    self.ended = race;
                    news.push(HostNews::Ended(report, recorder));
                }
                Outcome::Order { race, order } => {
                    if let Some(sent) =
                        self.sent.as_ref().filter(|sent| race == self.races && !sent.series_id.is_empty())
                    {
                        let results = &mut self.seasons.entry(sent.series_id.clone()).or_default().results;
                        results.truncate(sent.round);
                        results.push(RoundResult { order });
                    }
                }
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
