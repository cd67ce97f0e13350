//! Ten hours of everything. A race over a network goes by the clock, so one runs alongside for as long as they take.

use std::time::Duration;

use hairpin_tests::lan::{POOR, Relay, Running, host};
use hairpin_tests::soak::Soak;
use hairpin_tests::window::wait_until;
use hairpin_tests::{memory_mib, replace_in};

/// Guests leave and come back, politely and by crashing, while the host's theme is edited.
fn come_and_go(is_over: impl Fn() -> bool) {
    let mut hosted = host("--wait-for 3 --track docks --laps 99 --ai 5 --record race.replay");
    let users = [(); 3].map(|()| tempfile::tempdir().unwrap());
    // A guest's pass is made from the address that they call, so each keeps one relay.
    let relays = [0, 1, 2].map(|seed| Relay::new(hosted.address, POOR, seed));
    let arrive = |seat: usize| {
        let relay = &relays[seat];
        // What the relay has captured would count as the soak's memory.
        relay.captured.lock().unwrap().clear();
        let vehicle = ["skimmer", "wasp", "walrus"][seat];
        let arguments = format!("join {} --json --name G{seat} --vehicle {vehicle}", relay.address);
        Running::start_for(users[seat].path(), &arguments)
    };
    let mut guests = [0, 1, 2].map(arrive);
    hosted.process.wait_for("Racing");
    let count = |words: &str| hosted.process.said().matches(words).count();
    let mut returns = 0;
    while !is_over() {
        std::thread::sleep(Duration::from_secs(4));
        let seat = returns % 3;
        guests[seat].signal(["INT", "KILL"][returns % 2]);
        wait_until("the guest is missed", || count("has left") > returns);
        replace_in(&hosted.data.path().join("themes/harbour.json"), "\"description\": \"", "\"description\": \"!");
        guests[seat] = arrive(seat);
        wait_until("the guest is back", || count("is back") > returns || guests[seat].has_ended());
        assert!(count("is back") > returns, "the guest said: {}", guests[seat].said());
        returns += 1;
    }
    hosted.process.signal("INT");
    hosted.process.exit_code();
    let replay = hairpin::replay::Replay::load(&hosted.process.home().join("race.replay")).unwrap();
    println!(
        "guests came back {returns} times in a race of {:.0} s, which verifies",
        replay.verify().unwrap().sim_seconds
    );
}

pub fn soak() {
    let hours = std::thread::spawn(|| {
        let mut soak = Soak::new(1);
        for hour in 1..=10 {
            (0..14).for_each(|_| soak.race(180));
            (0..6).for_each(|_| soak.scripted_race(180));
            println!("hour {hour}: {:.1} MiB, {:?}", memory_mib("VmRSS"), soak.tally);
        }
    });
    come_and_go(|| hours.is_finished());
    hours.join().unwrap();
}
