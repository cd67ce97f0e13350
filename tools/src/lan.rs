//! `pitwall host` and `pitwall join`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use hairpin_content::cli::{self, Interrupt};
use hairpin_content::modes::{Career, Choice, Profile, RunningMode, championship};
use hairpin_content::project::{Lineup, user_folder};
use hairpin_content::project::{LiveData, Rivals};
use hairpin_content::words::Words;
use hairpin_net::GameTag;
use hairpin_net::{
    self as net, Access, Guest, GuestNews, Host, HostNews, Identity, MOST_CARS, Presence, Ticket, Traffic,
};
use hairpin_race::sim::Report;
use hairpin_race::sim::ai::Difficulty;
use hairpin_race::sim::settings::MAX_SEATS;
use serde::Serialize;

const HOST_PERIOD: Duration = Duration::from_millis(10);
const RETRY_PERIOD: Duration = Duration::from_millis(250);
const GUEST_PERIOD: Duration = Duration::from_millis(4);
/// Once enough guests are here, a race waits this long for them to be ready.
const CHOOSING: Duration = Duration::from_secs(20);

/// Host a race on the network, with no window and no seat, and print its report
#[derive(clap::Args)]
pub struct HostArgs {
    /// Where to listen for UDP. 0.0.0.0 is every network, and port 0 is any that is free
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = cli::listening_address)]
    listen: SocketAddr,
    /// Start once this many players are here and ready, or 20 s after they are all here
    #[arg(long, value_name = "N", value_parser = cli::within(1..=MAX_SEATS))]
    wait_for: usize,
    /// What guests must give to join [default: a new join code, which is printed; on a loopback address, nothing]
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// Ask for no code, so that anyone who can reach the port gets in and is sent your tracks and models
    #[arg(long, conflicts_with = "password")]
    open: bool,
    /// What the game is listed as
    #[arg(long, value_name = "N", default_value = "pitwall")]
    name: String,
    /// A track's id or path [default: the one in settings.json]
    #[arg(long)]
    track: Option<String>,
    /// Race it the other way
    #[arg(long)]
    reverse: bool,
    /// Laps to the finish [default: as in settings.json]
    #[arg(long, value_parser = cli::laps)]
    laps: Option<u32>,
    /// How many AI cars race, as far as there is room in a field of 20 [default: those in settings.json]
    #[arg(long, value_name = "N", value_parser = cli::within(0..=MOST_CARS - 1))]
    ai: Option<usize>,
    /// How hard the rivals are to beat [default: as in settings.json]
    #[arg(long, value_name = cli::DIFFICULTIES)]
    difficulty: Option<Difficulty>,
    /// Race the rounds of this series, for points
    #[arg(long, value_name = "ID", requires = "keep_going", conflicts_with_all = ["track", "laps", "ai"])]
    series: Option<String>,
    /// The mode to race in, such as elimination or arcade [default: quick-race]
    #[arg(long, value_name = "ID", conflicts_with = "series")]
    mode: Option<Choice>,
    /// Put item boxes on the road [default: as in settings.json]
    #[arg(long)]
    items: bool,
    /// The AI's dice in the first race
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Run race after race until Ctrl+C, with whoever is here. The JSON is then a list of reports
    #[arg(long)]
    keep_going: bool,
    /// Save the race as a replay. Later races get a number after the name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// `race.replay` for the first race, and then `race-2.replay`.
fn numbered(path: &Path, race: usize) -> PathBuf {
    if race == 1 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{race}"));
    let mut numbered = path.with_file_name(name);
    numbered.add_extension(path.extension().unwrap_or_default());
    numbered
}

/// The races that have been run.
struct Log<'a> {
    args: &'a HostArgs,
    reports: Vec<Report>,
    /// The first recording that could not be saved.
    saved: Result<()>,
}

impl Log<'_> {
    fn take(&mut self, news: Vec<HostNews>, host: &Host) -> Result<()> {
        for item in news {
            match item {
                HostNews::Note(note) => tell!("{note}"),
                HostNews::Warning(warning) => tell!("warning: {warning}"),
                HostNews::Flag { name, is_good } => {
                    tell!("{name} flagged a {} moment.", if is_good { "good" } else { "bad" });
                }
                // A change of track has begun the race again.
                HostNews::Ended(..) if host.is_racing() => {}
                HostNews::Ended(report, mut recorder) => {
                    let path = self.args.record.as_ref().map(|path| numbered(path, self.reports.len() + 1));
                    if let Some(Err(error)) = path.map(|path| recorder.save(&path)) {
                        self.saved = Err(error.into());
                    }
                    if !self.args.json {
                        crate::print(false, &report, &report)?;
                    }
                    self.reports.push(report);
                }
            }
        }
        Ok(())
    }
}

pub fn host(data: &Path, args: &HostArgs) -> Result<ExitCode> {
    let (track, laps, ai, difficulty, seed) = (args.track.clone(), args.laps, args.ai, args.difficulty, args.seed);
    let mut lineup = Lineup {
        track,
        reverse: args.reverse,
        laps,
        items: args.items.then_some(true),
        ai,
        seed,
        rivals: Rivals { difficulty, ..Rivals::default() },
        ..Lineup::default()
    };
    let mut data = LiveData::open(data, Lineup::default());
    // A wrong name is better found before the guests have come.
    data.project.setup(&Lineup { players: 1, ..lineup.clone() })?;
    let of_series = args.series.as_deref().map(|name| championship::KIND.choice_of(name));
    let choice = of_series.or(args.mode.clone()).unwrap_or_default();
    let choice = RunningMode::start(&choice, &data.project, &mut Profile::in_memory(Career::default()), seed)?.choice();
    let interrupt = Interrupt::catch()?;
    let password = args.password.as_deref().unwrap_or_default();
    let access = if args.open { Access::Open } else { Access::usual(args.listen, password) };
    let mut host = Host::open(args.listen, &args.name, access, GameTag::of(&data.project.game().plain_id()))?;
    host.set_choice(choice)?;
    if let Some(code) = host.access().code() {
        tell!("Join code: {code}");
    }
    tell!("Listening on {}", host.address());

    let mut log = Log { args, reports: Vec::new(), saved: Ok(()) };
    let (mut gathered_at, mut errors) = (None, Vec::new());
    // Why the race that is due cannot start. The guests wait while the designer mends it.
    let mut obstacle: Option<String> = None;
    let mut tried_at = Instant::now();
    while !interrupt.is_raised() && (args.keep_going || log.reports.is_empty()) {
        std::thread::sleep(HOST_PERIOD);
        let has_changed = data.poll();
        let broken: Vec<_> = data.project.store.errors().map(|(_, error)| error.to_string()).collect();
        broken.iter().filter(|error| !errors.contains(*error)).for_each(|error| tell!("warning: {error}"));
        errors = broken;
        log.take(host.update(&data.project, &lineup, has_changed), &host)?;

        let here: Vec<_> = host.lobby().players.iter().filter(|player| player.presence != Presence::Away).collect();
        let is_gathered = !host.is_racing() && here.len() >= if log.reports.is_empty() { args.wait_for } else { 1 };
        gathered_at = is_gathered.then(|| gathered_at.unwrap_or_else(Instant::now));
        let is_ready = here.iter().all(|player| player.presence == Presence::Ready);
        let is_wanted = args.keep_going || log.reports.is_empty();
        let is_due = is_wanted && gathered_at.is_some_and(|time| is_ready || time.elapsed() > CHOOSING);
        if !is_due || (obstacle.is_some() && tried_at.elapsed() < RETRY_PERIOD) {
            continue;
        }
        tried_at = Instant::now();
        match host.start(&data.project, &lineup) {
            Ok(()) => {
                tell!("Racing: {}", host.lobby().offer.describe(Words::english()));
                lineup.seed = lineup.seed.wrapping_add(1);
                obstacle = None;
            }
            Err(error) => {
                if obstacle.replace(error.to_string()) != obstacle {
                    tell!("warning: the next race waits until this is mended: {error}");
                }
            }
        }
    }
    log.take(host.close(), &host)?;
    match &log.reports[..] {
        all if args.json && args.keep_going => crate::print(true, &all, "")?,
        [first, ..] if args.json => crate::print(true, first, "")?,
        _ => {}
    }
    log.saved?;
    Ok(if interrupt.is_raised() && !args.keep_going { cli::INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

/// Join a race on the network with the AI at the controls, and print its report
#[derive(clap::Args)]
pub struct JoinArgs {
    /// The host
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    /// The driver's name. One who drops out takes their car back by coming again with it, from the same account
    #[arg(long, value_name = "N", default_value = "Guest")]
    name: String,
    /// The game's join code or password
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// One of the host's vehicles [default: the host's first player's]
    #[arg(long)]
    vehicle: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Edit {
    tick: u64,
    note: String,
    felt_unix_s: f64,
}

#[derive(Default, Serialize)]
struct Network {
    #[serde(flatten)]
    traffic: Traffic,
    lights_out_unix_s: Option<f64>,
    edits: Vec<Edit>,
}

#[derive(Serialize)]
struct GuestReport {
    #[serde(flatten)]
    race: Report,
    network: Network,
}

fn unix_s() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

/// Runs the ticks that are due.
fn drive(guest: &mut Guest, network: &mut Network) {
    let (ticks, _) = guest.ticks_due();
    let Some(race) = guest.race_mut() else { return };
    for _ in 0..ticks {
        let controls = race.autopilot(0);
        race.step(&[controls]);
        if race.shown().time() == 0.0 {
            network.lights_out_unix_s = Some(unix_s());
        }
    }
    let watched = race.own_cars().first().copied().unwrap_or(0);
    guest.send_controls(watched);
}

pub fn join(args: JoinArgs, game: &str) -> Result<ExitCode> {
    let JoinArgs { address, name, password, vehicle, json } = args;
    let interrupt = Interrupt::catch()?;
    let vehicles = vec![vehicle.unwrap_or_default()];
    let password = password.unwrap_or_default();
    let identity = Identity::of_user(&user_folder(game));
    let mut guest = Guest::join(Ticket {
        game: GameTag::of(game),
        address,
        name,
        password,
        identity,
        vehicles: vehicles.clone(),
        ..Ticket::default()
    });
    let (mut network, mut last) = (Network::default(), None);
    // One who comes late watches, and stays for the next race if there is one.
    let mut has_raced = false;
    while !has_raced {
        if interrupt.is_raised() {
            return Ok(cli::INTERRUPTED.into());
        }
        let news = match guest.poll() {
            Err(net::Error::Dismissed(net::Dismissal::Closed)) if last.is_some() => break,
            news => news?,
        };
        for item in news {
            match item {
                GuestNews::Admitted | GuestNews::BackInLobby => guest.choose(vehicles.clone(), true),
                GuestNews::Started => network = Network::default(),
                GuestNews::Note(note) => tell!("{note}"),
                GuestNews::Edited { tick, note } => {
                    tell!("{note}");
                    network.edits.push(Edit { tick, note, felt_unix_s: unix_s() });
                }
                GuestNews::Results => {
                    let Some((race, results)) = guest.race().and_then(|race| Some((race, race.results()?))) else {
                        continue;
                    };
                    has_raced = !race.own_cars().is_empty();
                    let network = Network { traffic: guest.traffic(), ..std::mem::take(&mut network) };
                    last = Some(GuestReport { race: results.clone(), network });
                    guest.choose(vehicles.clone(), true);
                }
                GuestNews::Jumped | GuestNews::ModelsChanged | GuestNews::Replay { .. } => {}
            }
        }
        drive(&mut guest, &mut network);
        std::thread::sleep(GUEST_PERIOD);
    }
    if let Some(report) = last {
        let Traffic { bytes_in_per_s, bytes_out_per_s, correction_p99_m, ping_ms, .. } = report.network.traffic;
        let text = format!(
            "{}\nPing {ping_ms} ms, {bytes_in_per_s} B/s in, {bytes_out_per_s} B/s out. \
             99% of corrections were under {correction_p99_m:.3} m.",
            report.race
        );
        crate::print(json, &report, text)?;
    }
    Ok(ExitCode::SUCCESS)
}
