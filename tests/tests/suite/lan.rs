//! Races between separate processes, on real sockets on loopback.

use std::fs;
use std::net::{SocketAddr, UdpSocket};

use glam::Vec3;
use hairpin::project::{Lineup, Project, track_format};
use hairpin::replay::Replay;
use hairpin::sim::Controls;
use hairpin::sim::track::{Gate, Mover};
use hairpin_content::words::Words;
use hairpin_engine::tuning::Tunable;
use hairpin_net::{Access, Dismissal, Error, Guest, GuestNews, Host, HostNews, Identity, Lock, Presence, Ticket};
use hairpin_tests::lan::{
    DREADFUL, Office, POOR, Relay, Running, Weather, add_short_track, admission, host, host_on, join,
};
use hairpin_tests::window::wait_until;
use hairpin_tests::{pitwall, replace_in, scratch_data};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

fn ticket(address: SocketAddr, name: &str) -> Ticket {
    Ticket { address: address.to_string(), name: name.into(), vehicles: vec![String::new()], ..Ticket::default() }
}

/// One frame of a guest, with the AI or else `controls` in each of its cars.
fn frame(guest: &mut Guest, controls: Option<Controls>) -> Result<Vec<GuestNews>, Error> {
    let news = guest.poll()?;
    let (ticks, _) = guest.ticks_due();
    if let Some(race) = guest.race_mut() {
        for _ in 0..ticks {
            let players: Vec<_> =
                (0..race.own_cars().len()).map(|player| controls.or(race.autopilot(player))).collect();
            race.step(&players);
        }
    }
    guest.send_controls(0);
    Ok(news)
}

#[track_caller]
fn play_until(guest: &mut Guest, what: &str, is_so: impl Fn(&Guest) -> bool) {
    wait_until(what, || frame(guest, None).is_ok_and(|_| is_so(guest)));
}

fn ready_guest(ticket: Ticket) -> Guest {
    let mut guest = Guest::join(ticket.clone());
    play_until(&mut guest, "it is admitted", |guest| guest.id().is_some());
    guest.choose(ticket.vehicles, true);
    guest
}

fn time_of(guest: &Guest) -> f64 {
    guest.race().map_or(f64::MIN, |race| race.shown().time())
}

fn failure_of(mut guest: Guest) -> Error {
    let mut failure = None;
    wait_until("it is out", || {
        failure = guest.poll().err();
        failure.is_some()
    });
    failure.unwrap()
}

fn names(report: &Value) -> Vec<&str> {
    let players = report["cars"].as_array().unwrap().iter().filter(|car| car["group"] == "player");
    players.map(|car| car["name"].as_str().unwrap()).collect()
}

#[test]
fn a_guest_races_a_hovercraft_and_predicts_it() {
    let mut hosted = host("--wait-for 1 --track a-loop --laps 1 --ai 1");
    let report = join(hosted.address, "--vehicle skimmer").report();
    let cars = hosted.process.report()["cars"].clone();
    assert!(cars.as_array().unwrap().iter().any(|car| car["vehicle"] == "skimmer" && car["finished"] == true));
    assert!(report["cars"] == cars && report["network"]["correction_p99_m"].is_number(), "{report}");
}

#[test]
fn guests_on_poor_links_finish_feel_an_edit_and_agree_with_a_replay_that_verifies() {
    let mut hosted = host("--wait-for 2 --track a-loop --laps 1 --ai 2 --password sesame --record race.replay");
    let relays = [Relay::new(hosted.address, POOR, 1), Relay::new(hosted.address, DREADFUL, 2)];
    let mut guests = [(0, "Zoë"), (1, "Konstantinos")]
        .map(|(seat, name)| join(relays[seat].address, &format!("--name {name} --password sesame")));
    hosted.process.wait_for("Racing");
    replace_in(&hosted.data.path().join("vehicles/kestrel.json"), "\"mass_kg\": 1", "\"mass_kg\": 2");
    let reports = guests.each_mut().map(|guest| guest.report());
    let official = hosted.process.report();
    assert!(official["cars"].as_array().unwrap().iter().all(|car| car["finished"] == true));
    assert_eq!(names(&official).len(), 2);
    for report in &reports {
        assert_eq!((&report["cars"], &report["state_hash"]), (&official["cars"], &official["state_hash"]));
        let network = &report["network"];
        assert!(network["bytes_in_per_s"].as_f64() > Some(1000.0) && network["bytes_out_per_s"].as_f64() > Some(500.0));
        assert!(network["correction_p99_m"].is_number());
        assert!(network["edits"][0]["note"].as_str().unwrap().starts_with("kestrel: chassis.mass_kg from 1"));
        assert_eq!(network["edits"][0]["tick"], reports[0]["network"]["edits"][0]["tick"]);
    }
    let replay = Replay::load(&hosted.process.home().join("race.replay")).unwrap();
    assert_eq!(
        (replay.edits(), replay.verify().unwrap().state_hash.as_str()),
        (1, official["state_hash"].as_str().unwrap())
    );
    let captured = relays[1].captured.lock().unwrap().concat();
    for secret in ["Konstantinos", "sesame"] {
        assert!(!captured.windows(secret.len()).any(|bytes| bytes == secret.as_bytes()));
    }
    for guest in &guests {
        let mut written: Vec<_> = guest.home().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        written.sort();
        assert_eq!(written, ["lan.key", "output"]);
    }
}

#[test]
fn a_killed_guest_takes_its_car_back_and_a_stranger_with_its_name_and_address_only_watches() {
    let mut hosted = host("--wait-for 2 --track a-loop --laps 2 --ai 1 --record race.replay");
    let first = join(hosted.address, "--name Ann");
    hosted.process.wait_for("Ann has joined");
    let mut other = ready_guest(ticket(hosted.address, "Bo"));
    play_until(&mut other, "the race is under way", |guest| time_of(guest) > 1.0);
    let identity = Identity::of_user(first.home());
    drop(first);
    let mut stranger = join(hosted.address, "--name Ann");
    play_until(&mut other, "the stranger is watching", |guest| {
        guest.lobby().players.iter().any(|player| player.name == "Ann 2" && player.presence == Presence::Watching)
    });
    let mut again = Guest::join(Ticket { identity, ..ticket(hosted.address, "Ann") });
    play_until(&mut again, "it has its car", |guest| time_of(guest) > 1.0);
    assert_eq!(again.race().unwrap().own_cars(), [0]);
    // The AI would never do this.
    let stop = Some(Controls { handbrake: true, ..Controls::default() });
    wait_until("the other sees it stop", || {
        frame(&mut again, stop).and(frame(&mut other, None)).unwrap();
        other.race().unwrap().shown().cars()[0].speed().abs() < 0.5
    });
    drop(other);
    play_until(&mut again, "the results are in", |guest| guest.race().unwrap().results().is_some());
    let official = hosted.process.report();
    assert_eq!(names(&official), ["Ann", "Bo"]);
    assert_eq!(stranger.report()["cars"], official["cars"]);
    let shown = again.race().unwrap().shown();
    let told = &again.race().unwrap().results().unwrap().cars[0].lap_times_s;
    let misses: Vec<_> = shown.cars()[0].progress.lap_times(2).zip(told).map(|(seen, told)| seen - told).collect();
    assert!(misses.len() == 2 && misses.iter().all(|miss| miss.abs() < 1e-4), "{misses:?}");
    assert!(Replay::load(&hosted.process.home().join("race.replay")).unwrap().verify().is_ok());
}

#[test]
fn a_guest_on_a_poor_link_races_in_reverse_through_a_fork_a_gate_and_a_mover() {
    let data = scratch_data();
    let mut layout = hairpin_tests::forks::forked_stadium();
    layout.gates.push(Gate { open_s: 600.0, ..Gate::at(Vec3::new(-50.0, 0.0, 485.0)) });
    layout.movers.push(Mover::at(Vec3::new(0.0, 0.0, 300.0)));
    fs::write(data.path().join("tracks/forked.json"), track_format().print(&layout.to_value())).unwrap();
    let mut hosted = host_on(data, "--wait-for 1 --track forked --reverse --laps 1 --ai 2");
    let relay = Relay::new(hosted.address, POOR, 1);
    let (report, official) = (join(relay.address, "--name Zoë").report(), hosted.process.report());
    assert!(official["track"] == "forked-reversed" && report["cars"] == official["cars"], "{report}");
    assert!(report["cars"][0]["finished"] == true && report["cars"][0]["routes_taken"]["cut"] == 1, "{report}");
    assert!(report["network"]["correction_p99_m"].as_f64() < Some(0.25), "{report}");
}

#[test]
fn each_refusal_has_its_own_message() {
    let hosted = host("--wait-for 16 --password sesame");
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let newer = UdpSocket::bind("127.0.0.1:0").unwrap();
    let newer_address = newer.local_addr().unwrap();
    std::thread::spawn(move || {
        let (_, from) = newer.recv_from(&mut [0; 2048]).unwrap();
        newer.send_to(b"HAIRPIN\x059.9.9 and whatever it goes on to say", from).unwrap();
    });
    let four = Ticket { password: "sesame".into(), vehicles: vec![String::new(); 4], ..ticket(hosted.address, "Four") };
    let mut crowd: Vec<_> = (0..4).map(|_| Guest::join(four.clone())).collect();
    crowd.iter_mut().for_each(|guest| play_until(guest, "the game is full", |guest| guest.lobby().players.len() == 16));
    for (address, arguments, message) in [
        (hosted.address, "--password sesame", "The game is full"),
        (hosted.address, "--password Sesame", "The password is wrong"),
        (hosted.address, "", "needs a password"),
        (newer_address, "", "a different version: 9.9.9"),
        (silent.local_addr().unwrap(), "", "is unreachable"),
    ] {
        let mut guest = join(address, arguments);
        assert_eq!(guest.exit_code(), Some(1));
        assert!(guest.said().contains(message), "{}", guest.said());
    }
    hosted.process.signal("KILL");
    assert_eq!(failure_of(crowd.remove(0)), Error::Lost);
}

#[test]
fn any_bytes_on_the_port_leave_the_race_unharmed() {
    let mut hosted = host("--wait-for 1 --track a-loop --laps 1 --ai 1 --record race.replay");
    let relay = Relay::new(hosted.address, Weather::default(), 0);
    let mut guest = join(relay.address, "");
    hosted.process.wait_for("Racing");
    let (stranger, mut dice) = (UdpSocket::bind("127.0.0.1:0").unwrap(), rand_pcg::Pcg32::seed_from_u64(17));
    for _ in 0..300 {
        let real = relay.captured.lock().unwrap().clone();
        for _ in 0..40 {
            let mut bytes = real[dice.random_range(0..real.len())].clone();
            match dice.random_range(0..4) {
                0 => bytes = (0..dice.random_range(0..1600)).map(|_| dice.random()).collect(),
                1 => bytes.truncate(dice.random_range(0..40)),
                2 => bytes[0] = dice.random(),
                _ => {}
            }
            stranger.send_to(&bytes, hosted.address).unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let official = hosted.process.report();
    assert_eq!(guest.report()["cars"], official["cars"]);
    assert_eq!((&official["cars"][0]["finished"], names(&official).len()), (&true.into(), 1));
    assert!(!hosted.process.said().contains("panicked"), "{}", hosted.process.said());
    assert!(Replay::load(&hosted.process.home().join("race.replay")).unwrap().verify().is_ok());
}

#[test]
fn a_guest_gets_the_hosts_model_and_its_flags_reach_the_review() {
    let (data, home) = (scratch_data(), tempfile::tempdir().unwrap());
    add_short_track(data.path());
    let mut dice = rand_pcg::Pcg32::seed_from_u64(0);
    let buffer: Vec<u8> = (0..600_000).map(|_| dice.random()).collect();
    fs::create_dir_all(data.path().join("models/own")).unwrap();
    fs::write(data.path().join("models/own/car.bin"), &buffer).unwrap();
    let gltf = r#"{"asset": {"version": "2.0"}, "buffers": [{"byteLength": 600000, "uri": "car.bin"}]}"#;
    fs::write(data.path().join("models/own/car.gltf"), gltf).unwrap();
    replace_in(&data.path().join("vehicles/wasp.json"), "\"model\": \"\"", "\"model\": \"own/car.gltf\"");
    let mut hosted = host_on(data, "--wait-for 2 --track a-loop --laps 1 --ai 0 --record race.replay");
    let relay = Relay::new(hosted.address, POOR, 3);
    let vehicles = vec!["kestrel".into(), "wasp".into()];
    let mut guest = ready_guest(Ticket { vehicles, cache: Some(home.path().into()), ..ticket(relay.address, "Ann") });
    play_until(&mut guest, "the model is here", |guest| guest.models().unwrap().len() == 1);
    assert_eq!(fs::read(guest.models().unwrap()["own/car.gltf"].path().with_extension("bin")).unwrap(), buffer);
    for (player, is_good, seconds) in [(0, true, 2.0), (1, false, 5.0), (7, true, 6.0)] {
        play_until(&mut guest, "it is time to flag", |guest| time_of(guest) > seconds);
        guest.flag(player, is_good);
    }
    play_until(&mut guest, "the results are in", |guest| guest.race().unwrap().results().is_some());
    assert_eq!(names(&hosted.process.report()), ["Ann", "Ann (2)"]);
    let review = pitwall(&["review", "--json", hosted.process.home().join("race.replay").to_str().unwrap()]);
    let players = &serde_json::from_slice::<Value>(&review.stdout).unwrap()["players"];
    let flags = |player: usize| ["good_flags", "bad_flags"].map(|kind| players[player][kind].as_array().unwrap().len());
    assert_eq!([flags(0), flags(1)], [[1, 0], [0, 1]]);
    assert!(players[1]["bad_flags"][0]["time_s"].as_f64() >= Some(5.0));
}

#[test]
fn in_a_championship_one_who_drops_out_keeps_their_points_and_a_latecomer_races_next() {
    let data = scratch_data();
    add_short_track(data.path());
    let rounds =
        r#"{"version": 1, "rivals": 1, "rounds": [{"track": "a-loop", "laps": 1}, {"track": "a-loop", "laps": 1}]}"#;
    fs::write(data.path().join("series/short.json"), rounds).unwrap();
    let (project, lineup) = (Project::open(data.path()), Lineup::default());
    let mut host = Host::open("127.0.0.1:0".parse().unwrap(), "Host", Access::Open, Default::default()).unwrap();
    let [anns, bos] = ["Ann", "Bo"].map(|name| ticket(host.address(), name));
    host.set_choice("championship:short".parse().unwrap()).unwrap();
    let wait = |host: &mut Host, what: &str, is_so: &dyn Fn(&Host, &[HostNews]) -> bool| {
        wait_until(what, || {
            let news = host.update(&project, &lineup, false);
            is_so(host, &news)
        });
    };
    let ann = ready_guest(anns.clone());
    wait(&mut host, "Ann is ready", &|host, _| {
        host.lobby().players.iter().any(|ann| ann.presence == Presence::Ready && !ann.vehicle.is_empty())
    });
    host.start(&project, &lineup).unwrap();
    drop(ann);
    let mut late = ready_guest(bos.clone());
    play_until(&mut late, "it is watching", |guest| guest.race().is_some_and(|race| race.own_cars().is_empty()));
    wait(&mut host, "the round has its points", &|host, _| host.lobby().offer.points.len() == 2);
    host.back_to_lobby();
    play_until(&mut late, "it is in the lobby", |guest| guest.race().is_none());
    host.set_choice(Default::default()).unwrap();
    wait(&mut host, "a quick race is offered", &|host, _| host.lobby().offer.points.is_empty());
    host.set_choice("championship:short".parse().unwrap()).unwrap();
    wait(&mut host, "the points are back", &|host, _| host.lobby().offer.points.len() == 2);
    assert!(host.lobby().offer.describe(Words::english()).starts_with("Short, round 2 of 2"));
    assert!(host.lobby().offer.points.iter().any(|(name, points)| name == "Ann" && *points >= 8));
    host.start(&project, &lineup).unwrap();
    play_until(&mut late, "it is racing", |guest| guest.race().is_some_and(|race| race.own_cars() == [1]));
    assert_eq!(late.race().unwrap().shown().cars()[0].entrant.name, "Ann");

    host.remove(late.id().unwrap());
    assert_eq!(failure_of(late), Error::Dismissed(Dismissal::Removed));
    assert_eq!(failure_of(Guest::join(bos.clone())), Error::Dismissed(Dismissal::Removed));
    let back = ready_guest(anns.clone());
    assert!(host.close().iter().any(|news| matches!(news, HostNews::Ended(..))));
    assert_eq!(failure_of(back), Error::Dismissed(Dismissal::Closed));
}

#[test]
fn a_host_hears_of_a_wrong_code_and_can_open_the_game_and_lock_it_again() {
    let project = hairpin_tests::shipped();
    let mut host =
        Host::open("127.0.0.1:0".parse().unwrap(), "Host", Access::Code("012345".into()), Default::default()).unwrap();
    let address = host.address();
    let with = |code: &str| Ticket { password: code.into(), ..ticket(address, "Ann") };
    assert_eq!(failure_of(Guest::join(with(""))), Error::Locked(Lock::Code));
    assert_eq!(failure_of(Guest::join(with("012346"))), Error::Wrong(Lock::Code));
    wait_until("the host is told", || {
        let is_it = |news: &HostNews| matches!(news, HostNews::Warning(text) if text.to_string().contains("127.0.0.1 gave a wrong"));
        host.update(&project, &Lineup::default(), false).iter().any(is_it)
    });
    let friend = ready_guest(with("012 345"));
    host.set_open(true);
    let stranger = ready_guest(with(""));
    host.set_open(false);
    assert_eq!(failure_of(Guest::join(with(""))), Error::Locked(Lock::Code));
    drop((friend, stranger));
}

#[test]
fn elimination_is_played_over_a_poor_link_and_every_guest_has_the_hosts_results() {
    let mut hosted = host("--wait-for 2 --mode elimination --track a-loop --ai 1 --record race.replay");
    let relay = Relay::new(hosted.address, POOR, 5);
    let mut bo = join(hosted.address, "--name Bo");
    let mut ann = ready_guest(ticket(relay.address, "Ann"));
    play_until(&mut ann, "it is told who is out", |guest| {
        guest.race().is_some_and(|race| race.scoreboard(0).banner.is_some() && race.shown().cars_on_road().count() == 2)
    });
    play_until(&mut ann, "the results are in", |guest| guest.race().unwrap().results().is_some());
    let official = hosted.process.report();
    let out = official["cars"].as_array().unwrap().iter().filter(|car| car["retired"] == true);
    assert!(out.count() == 2 && official["laps"] == 2, "{official}");
    assert_eq!(bo.report()["cars"], official["cars"]);
    let anns = serde_json::to_string(ann.race().unwrap().results().unwrap()).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&anns).unwrap()["cars"], official["cars"]);
    assert!(Replay::load(&hosted.process.home().join("race.replay")).unwrap().verify().is_ok());
}

#[test]
fn an_arcade_run_is_shared_over_the_network_and_a_race_that_the_host_calls_off_costs_nothing() {
    let data = scratch_data();
    fs::remove_dir_all(data.path().join("tracks")).unwrap();
    fs::create_dir(data.path().join("tracks")).unwrap();
    add_short_track(data.path());
    let rules =
        r#"{"arcade": {"laps": 1, "rivals": 1, "winning_place": 2, "wrenches": 20, "tornadoes": {"count": 0}}}"#;
    fs::write(data.path().join("modes.json"), rules).unwrap();
    let (project, lineup) = (Project::open(data.path()), Lineup::default());
    let mut host = Host::open("127.0.0.1:0".parse().unwrap(), "Host", Access::Open, Default::default()).unwrap();
    assert!(host.set_choice("endless".parse().unwrap()).is_err());
    host.set_choice("arcade".parse().unwrap()).unwrap();
    let mut ann = ready_guest(ticket(host.address(), "Ann"));
    let wait = |host: &mut Host, ann: &mut Guest, what: &str, is_so: &dyn Fn(&Host, &Guest) -> bool| {
        wait_until(what, || {
            host.update(&project, &lineup, false);
            frame(ann, None).unwrap();
            is_so(host, ann)
        });
    };
    let has_car = |host: &Host, _: &Guest| host.lobby().players.iter().any(|ann| !ann.vehicle.is_empty());
    wait(&mut host, &mut ann, "Ann has a car", &has_car);
    host.start(&project, &lineup).unwrap();
    wait(&mut host, &mut ann, "the race is won", &|host, ann| {
        host.career().arcade.wins == 1 && ann.race().is_some_and(|race| race.scoreboard(0).verdict.is_some())
    });
    let (wrenches, race) = (host.career().arcade.wrenches, ann.race().unwrap());
    assert!(wrenches > 0 && race.scoreboard(0).readouts[0].as_ref().unwrap().figure == wrenches.to_string());
    assert_eq!(race.shown().pickups().count() as u32, 20 - wrenches);

    let before = race.shown().setup().roster[0].vehicle.chassis.collision_mass_kg;
    host.career_mut().arcade.levels.toughness = 1;
    host.start(&project, &lineup).unwrap();
    wait(&mut host, &mut ann, "the next is at stake", &|host, ann| {
        host.career().arcade.losses == 1 && time_of(ann) < 5.0
    });
    assert!(ann.race().unwrap().shown().setup().roster[0].vehicle.chassis.collision_mass_kg > before);
    host.back_to_lobby();
    wait(&mut host, &mut ann, "it is called off", &|_, ann| {
        ann.race().is_none() && ann.lobby().offer.describe(Words::english()).starts_with("Arcade, race 2, 0 of")
    });
}

#[test]
fn a_join_survives_the_loss_of_any_one_of_its_first_twenty_datagrams_either_way() {
    std::thread::scope(|threads| {
        for (is_from_host, first) in [true, false].into_iter().flat_map(|way| [0, 10].map(|first| (way, first))) {
            threads.spawn(move || {
                let host = Host::open(
                    "127.0.0.1:0".parse().unwrap(),
                    "Host",
                    Access::Password("sesame".into()),
                    Default::default(),
                )
                .unwrap();
                for lost in first..first + 10 {
                    let relay = Relay::losing(host.address(), is_from_host, lost);
                    assert_eq!(admission(relay.address, "Ann"), Ok(()), "{lost}, from the host: {is_from_host}");
                }
            });
        }
    });
}

#[test]
#[ignore = "it listens on every network, so it needs root to make network namespaces"]
fn in_namespaces_a_host_with_two_addresses_is_joined_at_either() {
    let (office, data) = (Office::default(), scratch_data());
    let arguments = format!("host --listen 0.0.0.0:47150 --open --wait-for 3 --data {}", data.path().display());
    let host = Running::start_in(&office.computers[0], &arguments);
    host.wait_for("Listening on");
    for (name, address) in [("Ann", "10.47.0.1"), ("Bo", "10.47.0.11")] {
        let guest = Running::start_in(&office.computers[1], &format!("join {address} --name {name}"));
        guest.wait_for(&format!("{name} has joined"));
    }
}

/// A host in this process, on a copy of the shipped data with the short track.
struct OwnHost {
    host: Host,
    project: Project,
    lineup: Lineup,
    _data: tempfile::TempDir,
}

impl OwnHost {
    fn new(change: impl FnOnce(&std::path::Path)) -> Self {
        let data = scratch_data();
        add_short_track(data.path());
        change(data.path());
        let host = Host::open("127.0.0.1:0".parse().unwrap(), "Host", Access::Open, Default::default()).unwrap();
        let lineup = Lineup { track: Some("a-loop".into()), laps: Some(1), ai: Some(0), ..Lineup::default() };
        let mut own = Self { host, project: Project::open(data.path()), lineup, _data: data };
        own.wait("it makes an offer", |host| !host.lobby().offer.race.is_empty());
        own
    }

    fn wait(&mut self, what: &str, mut is_so: impl FnMut(&Host) -> bool) {
        wait_until(what, || {
            self.host.update(&self.project, &self.lineup, false);
            is_so(&self.host)
        });
    }

    fn start_with(&mut self, ticket: Ticket) -> Guest {
        let guest = ready_guest(ticket);
        self.wait("the guest is ready", |host| host.lobby().players.iter().any(|player| player.is_ready));
        self.host.start(&self.project, &self.lineup).unwrap();
        guest
    }
}

#[test]
fn a_guest_whose_game_stalls_during_a_large_download_is_not_dropped() {
    const BYTES: usize = 14 << 20;
    let mut own = OwnHost::new(|data| {
        fs::create_dir_all(data.join("models")).unwrap();
        fs::write(data.join("models/car.bin"), vec![7; BYTES]).unwrap();
        let gltf =
            format!(r#"{{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {BYTES}, "uri": "car.bin"}}]}}"#);
        fs::write(data.join("models/car.gltf"), gltf).unwrap();
        replace_in(&data.join("vehicles/kestrel.json"), "\"model\": \"\"", "\"model\": \"car.gltf\"");
    });
    let home = tempfile::tempdir().unwrap();
    let mut guest = own.start_with(Ticket { cache: Some(home.path().into()), ..ticket(own.host.address(), "Ann") });
    play_until(&mut guest, "it has asked for the model", |guest| guest.race().is_some());
    // The game takes nothing in until the host has had time to send it all. The mean rate falls once the host stops.
    let mut best_rate = 0.0_f64;
    wait_until("the host has stopped sending", || {
        let rate = guest.traffic().bytes_in_per_s;
        best_rate = best_rate.max(rate);
        best_rate > 500_000.0 && rate < best_rate / 4.0
    });
    wait_until("the model is here", || {
        guest.poll().unwrap();
        guest.models().unwrap().len() == 1
    });
}

#[test]
fn a_guest_gets_the_replay_and_one_who_comes_after_the_finish_gets_no_results() {
    let mut own = OwnHost::new(|_| {});
    let anns = Ticket { wants_replays: true, ..ticket(own.host.address(), "Ann") };
    let mut guest = own.start_with(anns.clone());
    let mut replay = None;
    wait_until("the replay is here", || {
        for news in frame(&mut guest, None).unwrap() {
            if let GuestNews::Replay { bytes, is_of_this_race: true } = news {
                replay = Some(Replay::parse("sent".as_ref(), bytes).unwrap());
            }
        }
        replay.is_some()
    });
    assert_eq!(replay.unwrap().verify().unwrap().cars, guest.race().unwrap().results().unwrap().cars);

    drop(guest);
    own.wait("she has left", |host| host.lobby().players[0].presence == Presence::Away);
    let mut again = ready_guest(anns);
    play_until(&mut again, "she is ready", |guest| guest.lobby().players[0].is_ready);
    assert!(again.race().is_none() && again.lobby().players.len() == 1);
}

#[test]
fn a_newcomer_cannot_take_the_name_of_a_rival_or_of_a_second_player() {
    let mut own = OwnHost::new(|_| {});
    let rival = own.project.settings().ai[0].name.clone();
    let _guests = [&rival, "Ann", "Ann (2)"].map(|name| ready_guest(ticket(own.host.address(), name)));
    own.wait("all are here", |host| host.lobby().players.len() == 3);
    let names: Vec<_> = own.host.lobby().players.iter().map(|player| player.name.as_str()).collect();
    assert_eq!(names, [&format!("{rival} 2"), "Ann", "Ann (2) 2"]);
}

#[test]
fn a_host_that_keeps_going_waits_out_a_typo_and_keeps_its_reports() {
    let mut hosted = host("--wait-for 1 --track a-loop --laps 1 --ai 1 --keep-going");
    join(hosted.address, "").report();
    let settings = hosted.data.path().join("settings.json");
    replace_in(&settings, "\"laps\"", "\"lapz\"");
    hosted.process.wait_for("lapz");
    let mut guest = join(hosted.address, "");
    hosted.process.wait_for("waits until this is mended");
    replace_in(&settings, "\"lapz\"", "\"laps\"");
    guest.report();
    hosted.process.signal("INT");
    assert_eq!(hosted.process.report().as_array().unwrap().len(), 2);
}

#[test]
fn two_games_never_join_each_other() {
    let ours = hairpin_net::GameTag::of("my-game");
    let host = Host::open("127.0.0.1:0".parse().unwrap(), "Host", Access::Open, ours).unwrap();
    let mut stranger = Guest::join(ticket(host.address(), "Ann"));
    wait_until("another game is refused", || stranger.poll().is_err_and(|error| error == Error::OtherGame));
    ready_guest(Ticket { game: ours, ..ticket(host.address(), "Bo") });
}
