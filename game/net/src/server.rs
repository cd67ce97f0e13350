//! The host's socket, and an encrypted connection to each guest.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::Access;
use super::handshake::{self, Gatekeeper, NOMINAL_ADDRESS, PROTOCOL};
use super::identity::Pass;
use super::link::{Channel, HEARTBEAT, Link, RateLimit, is_well_formed};
use super::messages::{Beat, Inputs, Piece, Pulse, Snapshot, ToGuest, ToHost, decode, encode};
use super::socket::HostSocket;
use hairpin_race::sim::settings::MAX_SEATS;

/// A few more than can play, so that one too many can be told why.
const MOST_CONNECTIONS: usize = MAX_SEATS + 8;
/// Handshake requests from one computer, so that it cannot keep the others out. So many computers are counted at once.
const REQUESTS_PER_S: f32 = 100.0;
const MOST_CALLERS: usize = 1024;
/// From one guest. The rest are dropped.
const PACKETS_PER_S: f32 = 1000.0;
const MESSAGES_PER_S: f32 = 200.0;
/// The socket is waited on for this long, and then read for no longer, so that a flood cannot hold up the race.
const TURN: Duration = Duration::from_millis(2);
/// A guest who is sent away has this long to hear why.
const FAREWELL: Duration = Duration::from_secs(2);

/// How many pieces may be waiting for a guest's game. renet confirms whatever arrives, and drops a guest whose
/// buffer is full, so it is the game's own count that holds the host back.
const PIECES_AHEAD: u64 = 256;

pub type ConnectionId = u64;

pub enum Arrival {
    Message(ToHost),
    Inputs(Inputs),
    Left,
}

pub struct Connection {
    link: Link,
    pub pass: Pass,
    pub ping_ms: u16,
    pub opened: Instant,
    pub heard: Instant,
    /// The guest has sent a packet, and so knows that it is connected.
    is_confirmed: bool,
    pieces_sent: u64,
    pieces_taken: u64,
    echo_us: Option<[u64; 2]>,
    beaten: Instant,
    closes_by: Option<Instant>,
    packets: RateLimit,
    messages: RateLimit,
}

impl Connection {
    fn new(pass: Pass) -> Self {
        let now = Instant::now();
        Self {
            link: Link::to_guest(),
            pass,
            ping_ms: 0,
            opened: now,
            heard: now,
            is_confirmed: false,
            pieces_sent: 0,
            pieces_taken: 0,
            echo_us: None,
            beaten: now,
            closes_by: None,
            packets: RateLimit::new(PACKETS_PER_S),
            messages: RateLimit::new(MESSAGES_PER_S),
        }
    }

    fn take_packet(&mut self, packet: &[u8], now_us: u64) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        if !self.packets.allows() {
            return arrivals;
        }
        self.heard = Instant::now();
        self.is_confirmed = true;
        self.link.take_packet(packet);
        while let Some(bytes) = self.link.receive(Channel::Reliable) {
            arrivals.extend(decode(&bytes).map(Arrival::Message));
        }
        while let Some(bytes) = self.link.receive(Channel::Unreliable) {
            let Some(Pulse { sent_us, ping_ms, pieces_taken, inputs }) = decode(&bytes) else { continue };
            self.pieces_taken = pieces_taken.clamp(self.pieces_taken, self.pieces_sent);
            self.echo_us = Some([sent_us, now_us]);
            self.ping_ms = ping_ms;
            arrivals.extend(inputs.map(Arrival::Inputs));
        }
        arrivals.retain(|_| self.closes_by.is_none() && self.messages.allows());
        arrivals
    }

    pub fn has_room_for_piece(&self) -> bool {
        self.pieces_sent - self.pieces_taken < PIECES_AHEAD && self.link.has_room_for_bulk() && !self.link.is_broken()
    }

    pub fn send_piece(&mut self, piece: &Piece) {
        self.pieces_sent += 1;
        self.link.send(Channel::Bulk, encode(piece));
    }

    pub fn has_taken_every_piece(&self) -> bool {
        self.pieces_taken == self.pieces_sent
    }

    fn beat(&mut self, sent_us: u64, snapshot: Option<Snapshot>) {
        self.beaten = Instant::now();
        self.link.send(Channel::Unreliable, encode(&Beat { sent_us, echo_us: self.echo_us, snapshot }));
    }
}

pub struct Server {
    socket: HostSocket,
    pub gatekeeper: Gatekeeper,
    requests: BTreeMap<IpAddr, RateLimit>,
    netcode: NetcodeServer,
    opened: Instant,
    pub connections: BTreeMap<ConnectionId, Connection>,
    arrivals: Vec<(ConnectionId, Arrival)>,
}

impl Server {
    pub fn open(address: SocketAddr, access: Access, game: crate::GameTag) -> io::Result<Self> {
        let socket = HostSocket::open(address, TURN)?;
        let gatekeeper = Gatekeeper::new(access, game);
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: MOST_CONNECTIONS,
            protocol_id: PROTOCOL,
            public_addresses: vec![NOMINAL_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: gatekeeper.token_key },
        });

        Ok(Self {
            socket,
            gatekeeper,
            requests: BTreeMap::new(),
            netcode,
            opened: Instant::now(),
            connections: BTreeMap::new(),
            arrivals: Vec::new(),
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.address()
    }

    /// The host's clock.
    pub fn now_us(&self) -> u64 {
        self.opened.elapsed().as_micros() as u64
    }

    /// Waits a moment, and returns what has come.
    pub fn receive(&mut self) -> Vec<(ConnectionId, Arrival)> {
        self.netcode.update(self.opened.elapsed().saturating_sub(self.netcode.current_time()));
        let began = Instant::now();
        while began.elapsed() < TURN {
            // An error is a timeout, or a guest's computer saying that their port has closed.
            let Ok((from, datagrams)) = self.socket.receive() else { continue };
            for mut datagram in datagrams {
                self.take_datagram(&mut datagram, from);
            }
        }
        std::mem::take(&mut self.arrivals)
    }

    fn take_datagram(&mut self, datagram: &mut [u8], from: SocketAddr) {
        let now_us = self.now_us();
        if handshake::is_request(datagram) {
            if self.requests.len() >= MOST_CALLERS {
                self.requests.clear();
            }
            if self.requests.entry(from.ip()).or_insert_with(|| RateLimit::new(REQUESTS_PER_S)).allows()
                && let Some(answer) = self.gatekeeper.answer(datagram, from, self.opened.elapsed())
            {
                self.socket.send(&answer, from);
            }
        } else if is_well_formed(datagram) {
            let result = self.netcode.process_packet(from, datagram);
            follow(result, &self.socket, &mut self.connections, &mut self.arrivals, now_us);
        }
    }

    pub fn send(&mut self, to: ConnectionId, message: &ToGuest) {
        if let Some(connection) = self.connections.get_mut(&to) {
            connection.link.send(Channel::Reliable, message.pack());
        }
    }

    pub fn send_snapshot(&mut self, to: ConnectionId, snapshot: Snapshot) {
        let now_us = self.now_us();
        if let Some(connection) = self.connections.get_mut(&to) {
            connection.beat(now_us, Some(snapshot));
        }
    }

    /// Closes a connection once its messages have arrived. Nothing more is heard from it.
    pub fn close(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.closes_by.get_or_insert(Instant::now() + FAREWELL);
        }
    }

    /// Sends what is due, and drops the connections that have ended.
    pub fn flush(&mut self) {
        let now_us = self.now_us();
        for id in self.netcode.clients_id() {
            let Some(connection) = self.connections.get_mut(&id) else { continue };
            // Snapshots keep the time while there are any, and do not come evenly.
            if connection.beaten.elapsed() >= HEARTBEAT * 2 {
                connection.beat(now_us, None);
            }
            // A guest is accepted by netcode's keep-alive, which is repeated only while nothing else is sent.
            let packets = if connection.is_confirmed { connection.link.flush() } else { Vec::new() };
            for packet in packets {
                if let Ok((address, datagram)) = self.netcode.generate_payload_packet(id, &packet) {
                    self.socket.send(datagram, address);
                }
            }
            // Netcode's own keep-alives do not show that the game is still running.
            let is_silent = connection.heard.elapsed().as_secs() >= super::link::TIMEOUT_S as u64;
            let is_done = connection.closes_by.is_some_and(|by| connection.link.is_settled() || by < Instant::now());
            let has_ended = is_silent || is_done || connection.link.is_broken();
            let result = if has_ended { self.netcode.disconnect(id) } else { self.netcode.update_client(id) };
            follow(result, &self.socket, &mut self.connections, &mut self.arrivals, now_us);
        }
    }
}

/// Does what netcode asks for.
fn follow(
    result: ServerResult,
    socket: &HostSocket,
    connections: &mut BTreeMap<ConnectionId, Connection>,
    arrivals: &mut Vec<(ConnectionId, Arrival)>,
    now_us: u64,
) {
    let reply = match result {
        ServerResult::None => None,
        ServerResult::PacketToSend { addr, payload } => Some((payload, addr)),
        ServerResult::Payload { client_id, payload } => {
            let taken = connections.get_mut(&client_id).map(|connection| connection.take_packet(payload, now_us));
            arrivals.extend(taken.into_iter().flatten().map(|arrival| (client_id, arrival)));
            None
        }
        ServerResult::ClientConnected { client_id, addr, payload, user_data } => {
            let pass = *user_data.first_chunk().expect("a token has room for a pass");
            connections.insert(client_id, Connection::new(pass));
            Some((payload, addr))
        }
        ServerResult::ClientDisconnected { client_id, addr, payload } => {
            connections.remove(&client_id);
            arrivals.push((client_id, Arrival::Left));
            payload.map(|payload| (payload, addr))
        }
    };
    if let Some((datagram, address)) = reply {
        socket.send(datagram, address);
    }
}
