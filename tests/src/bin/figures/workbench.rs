//! Rewinding, sweeping, reviewing and fitting.

use std::time::Instant;

use hairpin::modes::{Choice, ModeSession, Profile};
use hairpin::project::Lineup;
use hairpin::sim::person::{Input, Model, Preset};
use hairpin_content::job::JobStatus;
use hairpin_engine::clock::TICK_RATE;
use hairpin_lab::review::Review;
use hairpin_lab::{Bound, influences, sweep};
use hairpin_tests::replays::{fit_error, race_as};
use hairpin_tests::{memory_mib, player_race, shipped};

pub fn rewinding() {
    let home = tempfile::tempdir().unwrap();
    let lineup = Lineup { players: 1, ai: Some(19), laps: Some(30), ..Lineup::default() };
    let session = ModeSession::start(&Choice::default(), &shipped(), &lineup, &mut Profile::open(home.path()));
    let mut session = session.unwrap().recorded().rewindable();
    session.advance(&[]);
    let (before, minute) = (memory_mib("VmRSS"), 60 * u64::from(TICK_RATE));
    for _ in 0..11 * minute {
        session.advance(&[]);
    }
    let kept = session.timeline().unwrap();
    let minutes = (kept.end() - kept.start()) as f64 / minute as f64;
    println!("{minutes:.1} minutes of 20 cars are kept in {:.0} MiB", memory_mib("VmRSS") - before);
    for _ in 0..5 {
        let start = Instant::now();
        session.rewind_to(session.session().race.tick() - minute);
        let scrubbed = start.elapsed();
        session.advance(&[]);
        println!(
            "back a minute in {scrubbed:.2?}, and {:.2?} with the next tick, which cuts the replay",
            start.elapsed()
        );
    }
}

pub fn sweeping() {
    let setup = player_race("seawall", 0, 1, 0);
    let vehicle = &setup.roster[0].vehicle;
    for name in ["air_brake.side_force_mps2", "chassis.mass_kg", "engine.peak_torque_nm", "tyres.rear_grip"] {
        let start = Instant::now();
        sweep(&setup, vehicle, &Bound::whole(name).unwrap(), &JobStatus::default()).unwrap();
        println!("a sweep of {name} takes {:.2?}", start.elapsed());
    }
    let start = Instant::now();
    let ranked = influences(&setup, vehicle, &JobStatus::default()).unwrap();
    println!("{} parameters are ranked in {:.2?}: {:?}", ranked.len(), start.elapsed(), &ranked[..4]);
}

pub fn reviewing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |index: usize| folder.path().join(format!("{index}.replay"));
    let tracks = hairpin_tests::track_ids();
    for (index, track) in tracks.iter().enumerate() {
        race_as(player_race(track, 7, 3, 0), &shipped().settings().people.average, Input::Stick, Some(&path(index)));
    }
    for index in tracks.len()..100 {
        std::fs::copy(path(index % tracks.len()), path(index)).unwrap();
    }
    for count in [12, 100] {
        let start = Instant::now();
        let review = Review::of(&(0..count).map(path).collect::<Vec<_>>(), &JobStatus::default()).unwrap();
        println!(
            "{} replays take {:.1?}, with a peak of {:.0} MiB",
            review.replays,
            start.elapsed(),
            memory_mib("VmHWM")
        );
    }
}

pub fn fitting() {
    for preset in Preset::SHIPPED.iter().copied() {
        for input in Input::ALL.iter().copied() {
            let [fitted, unfitted] = fit_error(Model { preset, input }, 7).map(|error| 100.0 * error);
            println!("{} on {}: {fitted:+.1}% fitted, and {unfitted:+.1}% before", preset.word(), input.word());
        }
    }
}
