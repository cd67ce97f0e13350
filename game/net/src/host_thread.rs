//! The host's thread. It runs the lobby and the race, whatever the window is doing.

use std::net::IpAddr;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::members::{Admission, Hello, Member, Members};
use super::messages::{Lobby, LobbyPlayer, Offer, Parcel, Presence, ToGuest, ToHost};
use super::models::Bundle;
use super::running::Running;
use super::server::{Arrival, ConnectionId, Server};
use super::{Access, Dismissal};
use hairpin_content::modes::{Career, RunningMode};
use hairpin_content::phrase;
use hairpin_content::words::Phrase;
use hairpin_race::replay::Recorder;
use hairpin_race::sim::{Report, Setup};

/// The lobby is sent at most this often, and at least this often for the pings.
const LOBBY_SOONEST: Duration = Duration::from_millis(50);
const LOBBY_LATEST: Duration = Duration::from_secs(2);
/// A connection that has not said who it is by now is closed.
const HELLO_WITHIN: Duration = Duration::from_secs(5);

/// A host that ends the game waits this long for the guests to get the last replay.
const LAST_UPLOADS: Duration = Duration::from_secs(3);

/// A race that the host has arranged.
pub struct NewRace {
    pub id: u32,
    pub setup: Setup,
    pub mode: RunningMode,
    /// As it stands at the start.
    pub career: Career,
    /// The member in each seat.
    pub members: Vec<u32>,
    pub models: Vec<Bundle>,
}

/// From the host to its thread.
pub enum Order {
    /// While a run of races is under way, those who drop out keep their places between its races too.
    Offer {
        offer: Offer,
        keeps_places: bool,
        /// The names that the AI may race under.
        rivals: Vec<String>,
    },
    Start(Box<NewRace>),
    Edit {
        setup: Setup,
        models: Vec<Bundle>,
        note: String,
    },
    BackToLobby,
    Remove(u32),
    /// The sender is dropped once it has taken effect.
    SetAccess(Access, Sender<()>),
}

/// From the thread to the host.
pub enum Outcome {
    Lobby(Lobby),
    Note(Phrase),
    WrongGuess(IpAddr),
    ScriptFault(hairpin_engine::tuning::FileError),
    Flag {
        name: String,
        is_good: bool,
    },
    /// A race has changed its copy of the career.
    Career {
        race: u32,
        before: Box<Career>,
        after: Box<Career>,
    },
    Ended {
        race: u32,
        report: Report,
        recorder: Box<Recorder>,
    },
}

pub struct HostThread {
    server: Server,
    outcomes: Sender<Outcome>,
    members: Members,
    hellos: Vec<Hello>,
    offer: Offer,
    keeps_places: bool,
    rivals: Vec<String>,
    race: Option<Running>,
    /// What was last sent, without its pings, and when.
    published: (Lobby, Instant),
}

impl HostThread {
    /// Runs until `orders` is closed.
    pub fn run(server: Server, orders: &Receiver<Order>, outcomes: Sender<Outcome>) {
        let mut thread = Self {
            server,
            outcomes,
            members: Members::default(),
            hellos: Vec::new(),
            offer: Offer::default(),
            keeps_places: false,
            rivals: Vec::new(),
            race: None,
            published: (Lobby::default(), Instant::now()),
        };
        loop {
            match orders.try_recv() {
                Ok(order) => thread.take_order(order),
                Err(TryRecvError::Empty) => thread.take_turn(),
                Err(TryRecvError::Disconnected) => return thread.close(),
            }
        }
    }

    fn take_turn(&mut self) {
        for (connection, arrival) in self.server.receive() {
            self.take_arrival(connection, arrival);
        }
        for from in self.server.gatekeeper.wrong_guesses.drain(..) {
            let _ = self.outcomes.send(Outcome::WrongGuess(from));
        }
        self.greet();
        if let Some(race) = &mut self.race {
            race.advance(&mut self.server);
        }
        self.hand_out_replay();
        self.upload();
        if self.published.1.elapsed() >= LOBBY_SOONEST {
            self.publish();
        }
        self.server.flush();
    }

    fn hand_out_replay(&mut self) {
        let Some(race) = &mut self.race else { return };
        let Some((parcel, bytes)) = race.take_replay() else { return };
        for member in &mut self.members.all {
            if member.wants_replays && member.connection.is_some_and(|connection| race.is_seen_by(connection)) {
                member.uploads.add(parcel, &bytes);
            }
        }
    }

    /// Sends what there is room for. Returns whether every guest has all that it waits for.
    fn upload(&mut self) -> bool {
        let mut is_done = true;
        for member in &mut self.members.all {
            if let Some(connection) = member.connection.and_then(|id| self.server.connections.get_mut(&id)) {
                member.uploads.send(connection);
                is_done &= member.uploads.is_empty() && connection.has_taken_every_piece();
            }
        }
        is_done
    }

    fn close(&mut self) {
        self.end_race();
        let began = Instant::now();
        while !self.upload() && began.elapsed() < LAST_UPLOADS {
            self.server.flush();
            self.server.receive();
        }
        for connection in self.server.connections.keys().copied().collect::<Vec<_>>() {
            self.dismiss(connection, Dismissal::Closed);
        }
        while !self.server.connections.is_empty() {
            self.server.flush();
            self.server.receive();
        }
    }

    fn dismiss(&mut self, connection: ConnectionId, why: Dismissal) {
        self.server.send(connection, &ToGuest::Dismissed(why));
        self.hang_up(connection);
    }

    fn hang_up(&mut self, connection: ConnectionId) {
        self.server.close(connection);
        if let Some(race) = &mut self.race {
            race.forget(connection);
        }
    }

    fn tell_all(&mut self, message: &ToGuest) {
        for connection in self.members.all.iter().filter_map(|member| member.connection) {
            self.server.send(connection, message);
        }
    }

    fn announce(&mut self, note: Phrase) {
        self.tell_all(&ToGuest::Note(note.clone()));
        let _ = self.outcomes.send(Outcome::Note(note));
    }

    fn end_race(&mut self) {
        if let Some(race) = &mut self.race {
            race.leave();
        }
        self.hand_out_replay();
        self.race = None;
    }

    fn take_order(&mut self, order: Order) {
        match order {
            Order::Offer { offer, keeps_places, rivals } => {
                self.rivals = rivals;
                self.offer = offer;
                self.keeps_places = keeps_places;
            }
            Order::Start(new) => {
                self.end_race();
                let mut race = Running::new(*new, self.outcomes.clone());
                for member in &mut self.members.all {
                    member.is_ready = false;
                    member.has_raced |= race.has(member.id);
                    if let Some(connection) = member.connection {
                        race.invite(connection, member.id, &mut self.server);
                    }
                }
                self.race = Some(race);
            }
            Order::Edit { setup, models, note } => {
                if let Some(race) = &mut self.race {
                    race.edit(setup, models, note, &mut self.server);
                }
            }
            Order::BackToLobby => {
                self.end_race();
                self.tell_all(&ToGuest::BackToLobby);
            }
            Order::SetAccess(access, _done) => self.server.gatekeeper.set_access(access),
            Order::Remove(id) => {
                let Some(member) = self.members.remove(id) else { return };
                if let Some(connection) = member.connection {
                    self.dismiss(connection, Dismissal::Removed);
                }
                self.announce(phrase!("lan-was-removed", name = member.name.as_str()));
            }
        }
    }

    fn take_arrival(&mut self, connection: ConnectionId, arrival: Arrival) {
        let Some(member) = self.members.at(connection) else {
            if let Arrival::Message(ToHost::Hello { name, vehicles, wants_replays }) = arrival {
                self.hellos.retain(|hello| hello.connection != connection);
                self.hellos.push(Hello { connection, name, vehicles, wants_replays, arrived: Instant::now() });
            }
            return;
        };
        match (arrival, &mut self.race) {
            (Arrival::Left, race) => {
                member.connection = None;
                let is_racing = race.as_ref().is_some_and(|race| race.has(member.id) && !race.is_over());
                let name = member.name.as_str();
                let note =
                    if is_racing { phrase!("lan-left-race", name = name) } else { phrase!("lan-left", name = name) };
                self.hang_up(connection);
                self.announce(note);
            }
            (Arrival::Message(ToHost::Choose { vehicles, is_ready }), _) => {
                self.members.choose(connection, &vehicles, is_ready);
            }
            (Arrival::Inputs(inputs), Some(race)) => race.take_inputs(connection, &inputs, &self.server),
            (Arrival::Message(ToHost::Loaded { race: id }), Some(race)) => race.set_loaded(connection, id),
            (Arrival::Message(ToHost::Want(id)), Some(race)) => {
                if let Some(model) = race.models.iter().find(|model| model.sent.id == id) {
                    member.uploads.add(Parcel::Model(id), &model.bytes);
                }
            }
            (Arrival::Message(ToHost::Flag { player, tick, is_good }), Some(race)) if member.flags.allows() => {
                race.flag(connection, player, tick, is_good, &self.server);
            }
            _ => {}
        }
    }

    /// The names that a newcomer cannot have, because points or a car go with them.
    fn reserved_names(&self) -> Vec<String> {
        let with_points = self.offer.points.iter().map(|(name, _)| name);
        let racing = self.race.iter().filter(|race| !race.is_over()).flat_map(Running::drivers);
        self.rivals.iter().chain(with_points).chain(racing).cloned().collect()
    }

    fn greet(&mut self) {
        for hello in std::mem::take(&mut self.hellos) {
            let connection = hello.connection;
            let (id, news) = match self.members.admit(&hello, &self.reserved_names(), &self.server) {
                Some(Admission::New(id)) => (id, phrase!("lan-joined")),
                Some(Admission::Back(id, old)) => {
                    if let Some(old) = old {
                        self.hang_up(old);
                    }
                    (id, phrase!("lan-is-back"))
                }
                Some(Admission::Refused(why)) => {
                    self.dismiss(connection, why);
                    continue;
                }
                None => {
                    self.hellos.extend(self.server.connections.contains_key(&connection).then_some(hello));
                    continue;
                }
            };
            self.server.send(connection, &ToGuest::Welcome { id });
            self.server.send(connection, &ToGuest::Lobby(self.lobby()));
            // One who comes after the finish waits in the lobby, and is not handed results that are not theirs.
            if let Some(race) = self.race.as_mut().filter(|race| !race.is_over()) {
                race.invite(connection, id, &mut self.server);
            }
            let name = self.members.at(connection).map(|member| member.name.clone()).unwrap_or_default();
            self.announce(news.with("name", name));
        }
    }

    fn presence(&self, member: &Member) -> Presence {
        match self.race.as_ref().filter(|race| !race.is_over()) {
            _ if member.connection.is_none() => Presence::Away,
            Some(race) if race.has(member.id) => Presence::Racing,
            Some(_) => Presence::Watching,
            None if member.is_ready => Presence::Ready,
            None => Presence::Choosing,
        }
    }

    fn lobby(&self) -> Lobby {
        let mut players = Vec::new();
        for member in &self.members.all {
            let connection = member.connection.and_then(|id| self.server.connections.get(&id));
            for (player, wanted) in member.vehicles.iter().enumerate() {
                let offered = &self.offer.vehicles;
                players.push(LobbyPlayer {
                    guest: member.id,
                    name: member.player_name(player),
                    vehicle: offered.iter().find(|id| *id == wanted).or(offered.first()).cloned().unwrap_or_default(),
                    ping_ms: connection.map_or(0, |connection| connection.ping_ms),
                    presence: self.presence(member),
                    is_ready: member.is_ready,
                });
            }
        }
        Lobby { offer: self.offer.clone(), players }
    }

    /// Lets go of those who have no reason to be kept, and sends the lobby if it has changed.
    fn publish(&mut self) {
        let is_racing = |member: &Member| self.race.as_ref().is_some_and(|race| race.has(member.id));
        let has_place = |member: &Member| is_racing(member) || (self.keeps_places && member.has_raced);
        self.members.all.retain(|member| member.connection.is_some() || has_place(member));
        let overdue =
            self.server.connections.iter().filter(|(_, connection)| connection.opened.elapsed() > HELLO_WITHIN);
        for connection in overdue.map(|(id, _)| *id).collect::<Vec<_>>() {
            if self.members.at(connection).is_none() {
                self.server.close(connection);
            }
        }
        let lobby = self.lobby();
        let mut without_pings = lobby.clone();
        without_pings.players.iter_mut().for_each(|player| player.ping_ms = 0);
        if without_pings != self.published.0 || self.published.1.elapsed() >= LOBBY_LATEST {
            self.published = (without_pings, Instant::now());
            self.tell_all(&ToGuest::Lobby(lobby.clone()));
            let _ = self.outcomes.send(Outcome::Lobby(lobby));
        }
    }
}
