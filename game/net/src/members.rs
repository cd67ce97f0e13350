//! Who is in a game: those who are connected, and those whose place is being kept.

use std::time::{Duration, Instant};

use super::Dismissal;
use super::identity::Pass;
use super::link::RateLimit;
use super::messages::{ID_LETTERS, NAME_LETTERS, clean};
use super::server::{ConnectionId, Server};
use super::uploads::Uploads;
use hairpin_race::sim::settings::{MAX_PLAYERS, MAX_SEATS};

/// A guest who has been silent for this long is taken to have crashed, if their pass comes again.
const CRASHED_AFTER: Duration = Duration::from_secs(1);
const FLAGS_PER_S: f32 = 2.0;

/// One computer's players.
pub struct Member {
    pub id: u32,
    /// The secret by which they are known again.
    pass: Pass,
    /// No other member has it.
    pub name: String,
    /// `None` while they are away.
    pub connection: Option<ConnectionId>,
    /// One for each player.
    pub vehicles: Vec<String>,
    pub is_ready: bool,
    /// One who has only watched has no place to keep.
    pub has_raced: bool,
    pub wants_replays: bool,
    pub uploads: Uploads,
    pub flags: RateLimit,
}

impl Member {
    pub fn player_name(&self, player: usize) -> String {
        player_name(&self.name, player)
    }
}

fn player_name(member: &str, player: usize) -> String {
    if player == 0 { member.into() } else { format!("{member} ({})", player + 1) }
}

/// Every name that the players at one computer could have.
fn player_names(member: &str) -> impl Iterator<Item = String> {
    (0..MAX_PLAYERS).map(move |player| player_name(member, player))
}

pub struct Hello {
    pub connection: ConnectionId,
    pub name: String,
    pub vehicles: Vec<String>,
    pub wants_replays: bool,
    pub arrived: Instant,
}

pub enum Admission {
    New(u32),
    /// With the connection that they had before, if it is still open.
    Back(u32, Option<ConnectionId>),
    Refused(Dismissal),
}

#[derive(Default)]
pub struct Members {
    pub all: Vec<Member>,
    removed: Vec<Pass>,
    last_id: u32,
}

impl Members {
    pub fn at(&mut self, connection: ConnectionId) -> Option<&mut Member> {
        self.all.iter_mut().find(|member| member.connection == Some(connection))
    }

    fn players(&self) -> usize {
        self.all.iter().map(|member| member.vehicles.len()).sum()
    }

    /// `name`, with a number after it if a member has it or it is `reserved`. Points are kept by name.
    fn free_name(&self, name: &str, reserved: &[String]) -> String {
        let of_members = self.all.iter().flat_map(|member| player_names(&member.name));
        let taken: Vec<_> = of_members.chain(reserved.iter().cloned()).collect();
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        names.find(|name| player_names(name).all(|own| !taken.contains(&own))).expect("the numbers never end")
    }

    /// `None` until it is clear whether one with the same pass is still there.
    pub fn admit(&mut self, hello: &Hello, reserved: &[String], server: &Server) -> Option<Admission> {
        let name = Some(clean(&hello.name, NAME_LETTERS)).filter(|name| !name.is_empty()).unwrap_or("Guest".into());
        let pass = server.connections.get(&hello.connection)?.pass;
        let heard = |member: &Member| Some(server.connections.get(&member.connection?)?.heard);
        let has_crashed = |member: &Member| heard(member).is_none_or(|heard| heard.elapsed() > CRASHED_AFTER);
        if let Some(member) = self.all.iter_mut().find(|member| member.pass == pass && has_crashed(member)) {
            member.uploads = Uploads::default();
            member.wants_replays = hello.wants_replays;
            return Some(Admission::Back(member.id, member.connection.replace(hello.connection)));
        }
        if self.all.iter().any(|member| member.pass == pass && heard(member) <= Some(hello.arrived)) {
            return None;
        }
        if self.removed.contains(&pass) {
            return Some(Admission::Refused(Dismissal::Removed));
        }
        let vehicles = checked(&hello.vehicles);
        if self.players() + vehicles.len() > MAX_SEATS {
            return Some(Admission::Refused(Dismissal::Full));
        }
        self.last_id += 1;
        self.all.push(Member {
            id: self.last_id,
            pass,
            name: self.free_name(&name, reserved),
            connection: Some(hello.connection),
            vehicles,
            is_ready: false,
            has_raced: false,
            wants_replays: hello.wants_replays,
            uploads: Uploads::default(),
            flags: RateLimit::new(FLAGS_PER_S),
        });
        Some(Admission::New(self.last_id))
    }

    /// A guest gets as many players as there is room for.
    pub fn choose(&mut self, connection: ConnectionId, vehicles: &[String], is_ready: bool) {
        let room = MAX_SEATS - self.players();
        let Some(member) = self.at(connection) else { return };
        let most = member.vehicles.len() + room;
        member.vehicles = checked(vehicles);
        member.vehicles.truncate(most);
        member.is_ready = is_ready;
    }

    /// They cannot come back with that pass.
    pub fn remove(&mut self, id: u32) -> Option<Member> {
        let member = self.all.remove(self.all.iter().position(|member| member.id == id)?);
        self.removed.push(member.pass);
        Some(member)
    }
}

fn checked(vehicles: &[String]) -> Vec<String> {
    let mut vehicles: Vec<_> = vehicles.iter().take(MAX_PLAYERS).map(|id| clean(id, ID_LETTERS)).collect();
    vehicles.resize(vehicles.len().max(1), String::new());
    vehicles
}
