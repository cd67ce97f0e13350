//! Races between processes on loopback, through a relay.

use std::time::{Duration, Instant, SystemTime};

use hairpin_net::{Access, Host};
use hairpin_tests::lan::{DREADFUL, POOR, Relay, Weather, admission, host, join};
use hairpin_tests::replace_in;
use serde_json::Value;

fn unix_s() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
}

fn cpu_s(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn span(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// Each guest has the next of `links`.
fn race(title: &str, guests: usize, rivals: usize, links: &[Weather]) {
    let mut hosted = host(&format!("--wait-for {guests} --ai {rivals} --laps 1 --track seawall"));
    let relay = |seat: usize| Relay::new(hosted.address, links[seat % links.len()], seat as u64);
    let relays: Vec<_> = (0..guests).map(relay).collect();
    let mut joined: Vec<_> = relays.iter().map(|relay| join(relay.address, "")).collect();
    hosted.process.wait_for("Racing");
    std::thread::sleep(Duration::from_secs(6));
    let (began, cpu_before) = (Instant::now(), cpu_s(hosted.process.id()));
    let mut edited_at = Vec::new();
    for step in 0..10 {
        let [old, new] = [step, step + 1].map(|step| format!("\"description\": \"{}", "!".repeat(step)));
        edited_at.push(unix_s());
        replace_in(&hosted.data.path().join("vehicles/kestrel.json"), &old, &new);
        std::thread::sleep(Duration::from_secs(4));
    }
    let cores = (cpu_s(hosted.process.id()) - cpu_before) / began.elapsed().as_secs_f64();
    let reports: Vec<_> = joined.iter_mut().map(|guest| guest.report()).collect();
    let official = hosted.process.report();
    let figure = |key: &str| span(reports.iter().map(|report| report["network"][key].as_f64().unwrap()));
    let late_ms = |report: &Value| {
        let edits = report["network"]["edits"].as_array().unwrap();
        assert_eq!(edits.len(), edited_at.len());
        let ping = report["network"]["ping_ms"].as_f64().unwrap();
        span(
            edits.iter().zip(&edited_at).map(|(edit, at)| (edit["felt_unix_s"].as_f64().unwrap() - at) * 1000.0 - ping),
        )[1]
    };
    let finished = official["cars"].as_array().unwrap().iter().filter(|car| car["finished"] == true).count();
    let [first, last] = figure("lights_out_unix_s");
    println!("{title}: {guests} guests and {rivals} AI, of whom {finished} finish");
    println!("  all agree: {}", reports.iter().all(|report| report["cars"] == official["cars"]));
    println!(
        "  corrections, 99%: {:.3?} m; largest jump {:.3?} m",
        figure("correction_p99_m"),
        figure("largest_jump_m")
    );
    println!(
        "  starts within {:.1} ms; the slowest edit took the ping and {:.0} ms",
        (last - first) * 1000.0,
        span(reports.iter().map(late_ms))[1]
    );
    println!(
        "  B/s in {:.0?}, out {:.0?}; ping {:.0?} ms; the host took {cores:.2} of a core",
        figure("bytes_in_per_s"),
        figure("bytes_out_per_s"),
        figure("ping_ms")
    );
}

pub fn lan() {
    race("100 ms, 20 ms of jitter, 5% loss", 4, 4, &[POOR]);
    race("250 ms, 20 ms of jitter, 15% loss", 4, 4, &[DREADFUL]);
    race("a perfect link beside those two", 3, 5, &[Weather::default(), POOR, DREADFUL]);
    race("a full game on a perfect link", 16, 4, &[Weather::default()]);
}

pub fn joins() {
    let weather = Weather { loss: 0.15, ..POOR };
    let joined_of_ten = |first_seed: u64| {
        let host =
            Host::open("127.0.0.1:0".parse().unwrap(), "Host", Access::Password("sesame".into()), Default::default())
                .unwrap();
        let is_admitted = |seed: &u64| admission(Relay::new(host.address(), weather, *seed).address, "Ann").is_ok();
        (first_seed..first_seed + 10).filter(is_admitted).count()
    };
    let joined: usize = std::thread::scope(|threads| {
        let hosts: Vec<_> = (0..20).map(|host| threads.spawn(move || joined_of_ten(10 * host))).collect();
        hosts.into_iter().map(|host| host.join().unwrap()).sum()
    });
    println!("{joined} joins of 200 succeed at 15% loss");
}
