//! This window's part in a game over the network.

use std::net::SocketAddr;

use super::Device;
use super::last_race::SeatChoice;
use hairpin_content::project::Project;
use hairpin_net::{Access, GameTag, Guest, GuestRace, Host, HostError, Identity, LobbyPlayer, Presence, Ticket};
use hairpin_race::replay::{Recorder, Replay};

pub struct Lan {
    /// Declared first, so that it has left before its own host waits for the guests to.
    pub guest: Guest,
    pub host: Option<Host>,
    /// As it was typed or listed.
    pub address: String,
    /// The device and the choices of each player at this screen. One with no device takes whatever is free.
    pub players: Vec<(Option<Device>, SeatChoice)>,
    /// For the next race. The lobby does not say so until the present one is over.
    pub is_ready: bool,
    /// Ready for every race, without being asked.
    pub is_always_ready: bool,
    /// A host's recording of the last race.
    pub recording: Option<Recorder>,
    /// A guest's copy of it.
    pub received: Option<Replay>,
    /// The results have come up once, and may since have been put away.
    pub has_shown_results: bool,
}

impl Lan {
    pub fn join(
        project: &Project,
        address: &str,
        name: &str,
        password: &str,
        players: Vec<(Option<Device>, String)>,
    ) -> Self {
        Self::new(project, None, address.into(), [name, password], players)
    }

    pub fn host(
        project: &Project,
        address: SocketAddr,
        name: &str,
        access: &Access,
        players: Vec<(Option<Device>, String)>,
    ) -> Result<Self, HostError> {
        let host = Host::open(address, name, access.clone(), GameTag::of(&project.game().plain_id()))?;
        let own_address = host.own_address().to_string();
        Ok(Self::new(project, Some(host), own_address, [name, access.password()], players))
    }

    fn new(
        project: &Project,
        host: Option<Host>,
        address: String,
        [name, password]: [&str; 2],
        players: Vec<(Option<Device>, String)>,
    ) -> Self {
        let guest = Guest::join(Ticket {
            game: GameTag::of(&project.game().plain_id()),
            address: address.clone(),
            name: name.into(),
            password: password.into(),
            identity: Identity::of_user(&project.user_folder()),
            vehicles: players.iter().map(|(_, vehicle)| vehicle.clone()).collect(),
            cache: host.is_none().then(|| project.user_folder().join("lan-cache")),
            wants_replays: host.is_none(),
        });
        Self {
            guest,
            host,
            address,
            players: players
                .into_iter()
                .map(|(device, vehicle)| (device, SeatChoice { vehicle, ..SeatChoice::default() }))
                .collect(),
            is_ready: false,
            is_always_ready: false,
            recording: None,
            received: None,
            has_shown_results: false,
        }
    }

    pub fn race(&self) -> Option<&GuestRace> {
        self.guest.race()
    }

    pub fn has_replay(&self) -> bool {
        self.recording.is_some() || self.received.is_some()
    }

    /// How many players at other screens have not said that they are ready for the next race.
    pub fn others_not_ready(&self) -> usize {
        let others = self.guest.lobby().players.iter().filter(|player| Some(player.guest) != self.guest.id());
        others.filter(|player| !player.is_ready && player.presence != Presence::Away).count()
    }

    /// This screen's rows of the lobby.
    pub fn own_rows(&self) -> impl Iterator<Item = &LobbyPlayer> {
        self.guest.lobby().players.iter().filter(|player| Some(player.guest) == self.guest.id())
    }

    /// Tells the host what has been chosen here. The host is ready whenever they start the race.
    pub fn send_choice(&mut self, is_ready: bool) {
        self.is_ready = is_ready || self.is_always_ready || self.host.is_some();
        let vehicles = self.players.iter().map(|(_, choice)| choice.vehicle.clone()).collect();
        self.guest.choose(vehicles, self.is_ready);
    }

    /// The race time at which it was over for this screen: for its own players, or for everyone if it only watches.
    pub fn ended_at(&self) -> Option<f64> {
        let race = self.race()?;
        let latest = |last: f64, car: &usize| Some(last.max(race.shown().end_time(*car)?));
        match race.own_cars() {
            [] => race.shown().players_end_time(),
            own => own.iter().try_fold(0.0, latest),
        }
    }
}
