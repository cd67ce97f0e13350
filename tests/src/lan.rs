//! Hosts and guests as separate processes on loopback, and a relay that makes the link between them poor.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use hairpin::project::track_format;
use hairpin::sim::track::{Layout, Point};
use hairpin_engine::tuning::Tunable;
use hairpin_net::{Guest, Ticket};
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

use crate::window::wait_until;
use crate::{program, scratch_data};

/// Adds a wide ring of about 440 m, which is first in the list of tracks.
pub fn add_short_track(data: &Path) {
    let point = |index| {
        let map = Vec2::from_angle(index as f32 / 12.0 * std::f32::consts::TAU) * 70.0;
        Point::at(Vec3::new(map.x, 0.0, map.y))
    };
    let layout = Layout { points: (0..12).map(point).collect(), ..Layout::default() };
    std::fs::write(data.join("tracks/a-loop.json"), track_format().print(&layout.to_value())).unwrap();
}

/// A `pitwall` that is running, and what it has said so far.
pub struct Running {
    child: Child,
    said: Arc<Mutex<String>>,
    home: TempDir,
}

impl Running {
    pub fn start(arguments: &str) -> Self {
        Self::start_as(Command::new(program("pitwall")), arguments)
    }

    pub fn start_in(namespace: &str, arguments: &str) -> Self {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", namespace]).arg(program("pitwall"));
        Self::start_as(command, arguments)
    }

    /// As the user who has this folder, by whose secret a host knows a returning guest.
    pub fn start_for(user: &Path, arguments: &str) -> Self {
        let mut command = Command::new("env");
        command.arg(format!("HAIRPIN_HOME={}", user.display())).arg(program("pitwall"));
        Self::start_as(command, arguments)
    }

    fn start_as(mut command: Command, arguments: &str) -> Self {
        let home = TempDir::new().unwrap();
        let mut child = command
            .args(arguments.split_whitespace())
            .current_dir(home.path())
            .env("HAIRPIN_HOME", home.path())
            .stdout(std::fs::File::create(home.path().join("output")).unwrap())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (said, errors) = (Arc::new(Mutex::new(String::new())), BufReader::new(child.stderr.take().unwrap()));
        let theirs = Arc::clone(&said);
        std::thread::spawn(move || {
            errors.lines().map_while(Result::ok).for_each(|line| *theirs.lock().unwrap() += &(line + "\n"))
        });
        Self { child, said, home }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn said(&self) -> String {
        self.said.lock().unwrap().clone()
    }

    /// Whether it has closed its output, and all of that has been read.
    pub fn has_ended(&self) -> bool {
        Arc::strong_count(&self.said) == 1
    }

    /// Returns the rest of the line.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        wait_until(&format!("it says {words:?}"), || self.said().contains(words) || self.has_ended());
        let said = self.said();
        said.split_once(words)
            .unwrap_or_else(|| panic!("it ended without {words:?}: {said}"))
            .1
            .lines()
            .next()
            .unwrap()
            .into()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        let code = self.child.wait().unwrap().code();
        wait_until("all that it said has been read", || self.has_ended());
        code
    }

    /// Waits for it to succeed, and returns its JSON.
    #[track_caller]
    pub fn report(&mut self) -> Value {
        wait_until("it ends", || self.child.try_wait().unwrap().is_some());
        assert_eq!(self.exit_code(), Some(0), "{}", self.said());
        serde_json::from_slice(&std::fs::read(self.home.path().join("output")).unwrap()).unwrap()
    }

    pub fn signal(&self, name: &str) {
        assert!(Command::new("kill").args(["-s", name, &self.id().to_string()]).status().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Hosted {
    pub process: Running,
    pub address: SocketAddr,
    pub data: TempDir,
}

/// A host on a copy of the shipped data, which also has the short track.
pub fn host(arguments: &str) -> Hosted {
    let data = scratch_data();
    add_short_track(data.path());
    host_on(data, arguments)
}

pub fn host_on(data: TempDir, arguments: &str) -> Hosted {
    let process =
        Running::start(&format!("host --json --listen 127.0.0.1:0 --data {} {arguments}", data.path().display()));
    Hosted { address: process.wait_for("Listening on ").parse().unwrap(), process, data }
}

pub fn join(address: SocketAddr, arguments: &str) -> Running {
    Running::start(&format!("join {address} --json {arguments}"))
}

/// Whether a guest with the password `sesame` gets in, or why not.
pub fn admission(address: SocketAddr, name: &str) -> Result<(), hairpin_net::Error> {
    let ticket =
        Ticket { address: address.to_string(), name: name.into(), password: "sesame".into(), ..Ticket::default() };
    let (mut guest, mut outcome) = (Guest::join(ticket), Ok(()));
    wait_until("it is in or out", || {
        outcome = guest.poll().map(drop);
        outcome.is_err() || guest.id().is_some()
    });
    outcome
}

/// Two network namespaces with a cable between them and no way out. It needs root.
pub struct Office {
    pub computers: [String; 2],
}

fn ip(arguments: &str) -> bool {
    Command::new("ip").args(arguments.split_whitespace()).status().is_ok_and(|status| status.success())
}

impl Default for Office {
    fn default() -> Self {
        static OFFICES: AtomicUsize = AtomicUsize::new(0);
        let id = format!("hairpin-{}-{}", std::process::id(), OFFICES.fetch_add(1, Relaxed));
        let office = Self { computers: [1, 2].map(|number| format!("{id}-{number}")) };
        let [one, other] = &office.computers;
        let mut steps = vec![format!("netns add {one}"), format!("netns add {other}")];
        steps.push(format!("-n {one} link add cable type veth peer name cable netns {other}"));
        for (number, computer) in [(1, one), (2, other)] {
            let address = format!("address add 10.47.0.{number}/24 dev cable");
            steps.extend([&address, "link set cable up", "link set lo up"].map(|step| format!("-n {computer} {step}")));
        }
        // As a computer has that is on one network both by cable and by radio.
        steps.push(format!("-n {one} address add 10.47.0.11/24 dev cable"));
        steps.iter().for_each(|step| assert!(ip(step), "ip {step}"));
        office
    }
}

impl Drop for Office {
    fn drop(&mut self) {
        self.computers.iter().for_each(|computer| _ = ip(&format!("netns delete {computer}")));
    }
}

/// How poor a link is. The jitter is added to or taken from each packet's delay, so packets overtake each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub round_trip_ms: f64,
    pub jitter_ms: f64,
    pub loss: f64,
}

pub const POOR: Weather = Weather { round_trip_ms: 100.0, jitter_ms: 20.0, loss: 0.05 };
pub const DREADFUL: Weather = Weather { round_trip_ms: 250.0, jitter_ms: 20.0, loss: 0.15 };

/// Forwards one guest's packets, as a router's port forward would.
pub struct Relay {
    pub address: SocketAddr,
    /// Every packet that it has carried.
    pub captured: Arc<Mutex<Vec<Vec<u8>>>>,
    is_closed: Arc<AtomicBool>,
}

impl Relay {
    pub fn new(host: SocketAddr, weather: Weather, seed: u64) -> Self {
        let mut dice = rand_pcg::Pcg32::seed_from_u64(seed);
        Self::with_fate(host, move |_| {
            let delay_ms = weather.round_trip_ms / 2.0 + dice.random_range(-1.0..=1.0) * weather.jitter_ms;
            let is_lost = dice.random_bool(weather.loss);
            (!is_lost).then(|| Duration::from_secs_f64(delay_ms.max(0.0) / 1000.0))
        })
    }

    /// One that loses a single datagram, counted from 0 among those that go one way.
    pub fn losing(host: SocketAddr, is_from_host: bool, lost: usize) -> Self {
        let mut seen = 0;
        Self::with_fate(host, move |from_host| {
            seen += usize::from(from_host == is_from_host);
            (from_host != is_from_host || seen != lost + 1).then_some(Duration::ZERO)
        })
    }

    /// `fate` is told whether a datagram is the host's, and gives its delay, or `None` to lose it.
    fn with_fate(host: SocketAddr, mut fate: impl FnMut(bool) -> Option<Duration> + Send + 'static) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), captured: Arc::default(), is_closed: Arc::default() };
        let (captured, is_closed) = (Arc::clone(&relay.captured), Arc::clone(&relay.is_closed));
        // A read's timeout is rounded up to the kernel's tick, and a channel's is not.
        let (sender, queue) = std::sync::mpsc::channel();
        let outlet = socket.try_clone().unwrap();
        std::thread::spawn(move || deliver(&outlet, &queue));
        std::thread::spawn(move || {
            socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
            let (mut guest, mut buffer) = (host, [0; 2048]);
            while !is_closed.load(Relaxed) {
                let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
                guest = if from == host { guest } else { from };
                captured.lock().unwrap().push(buffer[..length].into());
                if let Some(delay) = fate(from == host) {
                    let due = Instant::now() + delay;
                    let _ = sender.send((due, if from == host { guest } else { host }, buffer[..length].to_vec()));
                }
            }
        });
        relay
    }
}

fn deliver(socket: &UdpSocket, queue: &std::sync::mpsc::Receiver<(Instant, SocketAddr, Vec<u8>)>) {
    let mut waiting = std::collections::BTreeSet::<(Instant, SocketAddr, Vec<u8>)>::new();
    loop {
        let pause =
            waiting.first().map_or(Duration::from_secs(1), |(due, ..)| due.saturating_duration_since(Instant::now()));
        match queue.recv_timeout(pause) {
            Ok(packet) => _ = waiting.insert(packet),
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => {}
            Err(std::sync::mpsc::RecvTimeoutError::Disconnected) => return,
        }
        for (_, to, packet) in waiting.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            let _ = socket.send_to(&packet, to);
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_closed.store(true, Relaxed);
    }
}
