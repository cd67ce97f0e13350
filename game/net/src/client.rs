//! A guest's socket. It has a thread of its own, so that a slow frame neither drops it nor upsets its clock.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use renet::Bytes;
use renetcode::{ClientAuthentication, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient};

use super::clock::HostClock;
use super::handshake::introduce;
use super::link::{Channel, HEARTBEAT, Link, is_well_formed};
use super::messages::{Beat, Inputs, Pulse, Snapshot, ToHost, decode, encode};
use super::{DEFAULT_PORT, Dismissal, Error, Ticket};

const TURN: Duration = Duration::from_millis(5);
/// No more is taken off a channel while this much waits for the game.
const INBOX_BYTES: usize = 8 << 20;
const INBOX_MESSAGES: usize = 1024;
/// What IP and UDP add to each datagram.
const HEADER_BYTES: u64 = 28;

/// Messages that wait for the game.
#[derive(Default)]
pub struct Inbox {
    messages: VecDeque<Bytes>,
    bytes: usize,
    taken: u64,
}

impl Inbox {
    fn fill(&mut self, link: &mut Link, channel: Channel) {
        while self.bytes < INBOX_BYTES && self.messages.len() < INBOX_MESSAGES {
            let Some(message) = link.receive(channel) else { return };
            self.bytes += message.len();
            self.messages.push_back(message);
        }
    }

    pub fn take(&mut self) -> Option<Bytes> {
        let message = self.messages.pop_front()?;
        self.bytes -= message.len();
        self.taken += 1;
        Some(message)
    }
}

/// What the game and the socket's thread share.
pub struct Line {
    opened: Instant,
    /// There is none until the handshake is done.
    wire: Option<(Arc<UdpSocket>, NetcodeClient)>,
    link: Link,
    pulsed: Instant,
    clock: HostClock,
    pub messages: Inbox,
    pub pieces: Inbox,
    /// The newest, if the game has not taken it.
    pub snapshot: Option<Snapshot>,
    /// Received and sent, with the headers.
    pub bytes: [u64; 2],
    pub ended: Option<Error>,
}

impl Line {
    fn now_us(&self) -> u64 {
        self.opened.elapsed().as_micros() as u64
    }

    /// `None` until the host has been heard.
    pub fn host_us(&self) -> Option<f64> {
        self.clock.host_us(self.now_us())
    }

    pub fn ping_ms(&self) -> u16 {
        self.clock.ping_ms()
    }

    pub fn send(&mut self, message: &ToHost) {
        self.link.send(Channel::Reliable, encode(message));
        self.flush();
    }

    pub fn pulse(&mut self, inputs: Option<Inputs>) {
        self.pulsed = Instant::now();
        let pulse = Pulse { sent_us: self.now_us(), ping_ms: self.ping_ms(), pieces_taken: self.pieces.taken, inputs };
        self.link.send(Channel::Unreliable, encode(&pulse));
        self.flush();
    }

    fn flush(&mut self) {
        let Some((socket, netcode)) = self.wire.as_mut().filter(|(_, netcode)| netcode.is_connected()) else { return };
        for packet in self.link.flush() {
            if let Ok((_, datagram)) = netcode.generate_payload_packet(&packet) {
                self.bytes[1] += datagram.len() as u64 + HEADER_BYTES;
                let _ = socket.send(datagram);
            }
        }
    }

    fn take_datagram(&mut self, datagram: &mut [u8]) {
        self.bytes[0] += datagram.len() as u64 + HEADER_BYTES;
        if !is_well_formed(datagram) {
            return;
        }
        let Some((_, netcode)) = self.wire.as_mut() else { return };
        let Some(packet) = netcode.process_packet(datagram) else { return };
        self.link.take_packet(packet);
        while let Some(bytes) = self.link.receive(Channel::Unreliable) {
            let Some(Beat { sent_us, echo_us, snapshot }) = decode(&bytes) else { continue };
            if let Some(echo_us) = echo_us {
                self.clock.add(echo_us, [sent_us, self.now_us()]);
            }
            let age = |snapshot: &Option<Snapshot>| snapshot.as_ref().map(|held| (held.race, held.summary.tick));
            if age(&snapshot) > age(&self.snapshot) {
                self.snapshot = snapshot;
            }
        }
    }

    /// Keeps the connection alive, or says why it has ended.
    fn keep_up(&mut self, elapsed: Duration) -> Result<(), Error> {
        self.messages.fill(&mut self.link, Channel::Reliable);
        self.pieces.fill(&mut self.link, Channel::Bulk);
        let Some((socket, netcode)) = &mut self.wire else { return Ok(()) };
        if let Some((datagram, _)) = netcode.update(elapsed) {
            let _ = socket.send(datagram);
        }
        match netcode.disconnect_reason() {
            Some(DisconnectReason::ConnectionDenied) => return Err(Error::Dismissed(Dismissal::Full)),
            Some(_) => return Err(Error::Lost),
            None if self.link.is_broken() => return Err(Error::Lost),
            None if netcode.is_connected() && self.pulsed.elapsed() >= HEARTBEAT => self.pulse(None),
            None => self.flush(),
        }
        Ok(())
    }
}

pub struct Client(Arc<Mutex<Line>>);

fn lock(line: &Mutex<Line>) -> MutexGuard<'_, Line> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Client {
    /// Returns at once. What is sent waits until the connection is made.
    pub fn connect(ticket: Ticket) -> Self {
        let line = Arc::new(Mutex::new(Line {
            opened: Instant::now(),
            wire: None,
            link: Link::to_host(),
            pulsed: Instant::now(),
            clock: HostClock::default(),
            messages: Inbox::default(),
            pieces: Inbox::default(),
            snapshot: None,
            bytes: [0; 2],
            ended: None,
        }));
        let theirs = Arc::downgrade(&line);
        std::thread::spawn(move || {
            let ended = run(&ticket, &theirs).err();
            if let Some(line) = theirs.upgrade() {
                lock(&line).ended = ended;
            }
        });
        Self(line)
    }

    pub fn line(&self) -> MutexGuard<'_, Line> {
        lock(&self.0)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let mut line = self.line();
        line.flush();
        let Some((socket, netcode)) = &mut line.wire else { return };
        if let Ok((_, datagram)) = netcode.disconnect() {
            // Nothing confirms it, so it is said more than once.
            for _ in 0..3 {
                let _ = socket.send(datagram);
            }
        }
    }
}

/// An address or a name, with or without its port. Hosts listen on IPv4 unless they are told otherwise.
fn resolve(address: &str) -> Option<SocketAddr> {
    let found = address.to_socket_addrs().or_else(|_| (address, DEFAULT_PORT).to_socket_addrs());
    found.ok()?.min_by_key(SocketAddr::is_ipv6)
}

fn open_socket(host: SocketAddr) -> std::io::Result<UdpSocket> {
    let own: IpAddr = match host.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((own, 0))?;
    socket.connect(host)?;
    socket.set_read_timeout(Some(TURN))?;
    Ok(socket)
}

fn call(ticket: &Ticket) -> Result<(UdpSocket, NetcodeClient), Error> {
    let address = ticket.address.trim();
    let unreachable = || Error::Unreachable(address.into());
    let host = resolve(address).ok_or_else(|| Error::BadAddress(format!("{address:?}")))?;
    let socket = open_socket(host).map_err(|_| unreachable())?;
    let connect_token = introduce(&socket, host, ticket)?;
    // The token is dated by the host's clock.
    let now = Duration::from_secs(connect_token.create_timestamp);
    let netcode = NetcodeClient::new(now, ClientAuthentication::Secure { connect_token });
    Ok((socket, netcode.map_err(|_| unreachable())?))
}

/// Runs until the connection ends, or its [`Client`] is dropped.
fn run(ticket: &Ticket, shared: &Weak<Mutex<Line>>) -> Result<(), Error> {
    let (socket, netcode) = call(ticket)?;
    let socket = Arc::new(socket);
    if let Some(line) = shared.upgrade() {
        lock(&line).wire = Some((Arc::clone(&socket), netcode));
    }
    let (mut last, mut buffer) = (Instant::now(), [0; NETCODE_MAX_PACKET_BYTES]);
    loop {
        let received = socket.recv(&mut buffer);
        let Some(line) = shared.upgrade() else { return Ok(()) };
        let mut line = lock(&line);
        if let Ok(length) = received {
            line.take_datagram(&mut buffer[..length]);
        }
        let now = Instant::now();
        line.keep_up(now - std::mem::replace(&mut last, now))?;
    }
}
