use std::fs;
use std::path::Path;
use std::sync::Arc;

use hairpin::modes::{Choice, ModeSession, arcade, endless, time_trial};
use hairpin::project::{track_file, vehicle_file};
use hairpin::replay::{Playback, Recorder, Replay};
use hairpin::sim::settings::Rival;
use hairpin::sim::track::Layout;
use hairpin::sim::{Controls, Session, Vehicle};
use hairpin_content::library::Library;
use hairpin_tests::modes::{Player, endless};
use hairpin_tests::{FLAT_OUT, ai_race, pitwall, player_race};
use tempfile::TempDir;

/// Half a minute with a weaving player and every kind of live edit. `watch` sees each tick.
fn eventful_race(mut watch: impl FnMut(&Session)) -> ModeSession {
    let mut player = Player::new(0.5);
    player.lineup.track = Some("quarry".into());
    let mut mode_session = player.start(&Choice::default()).recorded();
    for tick in 0..3600 {
        match tick {
            601 => {
                player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| car.chassis.mass_kg = 987.6)
            }
            1202 => player.project.edit("test", &track_file("quarry"), |track: &mut Layout| track.points[9].y_m += 0.7),
            1803 => player.project.edit_settings("test", |settings| settings.ai.push(Rival::default())),
            2404 => player.project.edit_settings("test", |settings| _ = settings.ai.remove(1)),
            3005 => mode_session.drive_from(0, glam::Vec3::ZERO, &mut player.profile),
            _ => {}
        }
        if tick % 601 == 0 {
            player.take_in_edits(&mut mode_session);
        }
        mode_session.step(&[Controls { steer: (tick as f32 * 0.013).sin() * 0.3, ..FLAT_OUT }], &mut player.profile);
        watch(mode_session.session());
    }
    mode_session
}

fn replay_of(mode_session: &mut ModeSession) -> Replay {
    Replay::of(mode_session.recorder().unwrap()).unwrap()
}

#[test]
fn a_race_with_every_kind_of_live_edit_runs_again_the_same() {
    let mut mode_session = eventful_race(|_| {});
    assert_eq!(replay_of(&mut mode_session).verify().unwrap(), mode_session.session().report());
}

#[test]
fn arcade_and_endless_run_again_the_same() {
    for choice in [arcade::KIND.choice(), endless::KIND.choice()] {
        let mut player = Player::new(0.8);
        let mut mode_session = player.start(&choice).recorded();
        player.drive(&mut mode_session, 100.0, |mode_session| mode_session.session().race.time() > 50.0);
        assert!(choice == arcade::KIND.choice() || endless(&mode_session).score() > 1200.0);
        assert_eq!(replay_of(&mut mode_session).verify().unwrap(), mode_session.session().report());

        let mut playback = Playback::new(replay_of(&mut mode_session)).unwrap();
        playback.seek(u64::MAX).unwrap();
        let [shown, real] = [playback.race(), &mode_session.session().race];
        assert!(shown.setup().track.layout == real.setup().track.layout && shown.pickups().eq(real.pickups()));
    }
}

#[test]
fn playback_shows_each_car_where_it_was_whichever_way_it_is_sought() {
    let mut seen = Vec::new();
    let mut mode_session = eventful_race(|session| {
        let cars = session.race.cars().iter();
        seen.push(
            cars.map(|car| (car.entrant.name.clone(), car.state.motion.pose.position, car.position))
                .collect::<Vec<_>>(),
        );
    });
    let mut playback = Playback::new(replay_of(&mut mode_session)).unwrap();
    for tick in [3600, 4, 1900, 1901, 1902, 1903, 700, 2500, 1200, 120] {
        playback.seek(tick).unwrap();
        let (cars, real) = (playback.race().cars(), &seen[tick as usize - 1]);
        assert_eq!(cars.len(), real.len());
        for (car, (name, position, place)) in cars.iter().zip(real) {
            assert!(
                car.entrant.name == *name && car.state.motion.pose.position.distance(*position) < 0.05,
                "{name} at {tick}"
            );
            assert!(tick % 4 != 0 || car.position == *place);
        }
    }
}

#[test]
fn playback_has_the_lap_times_of_the_race_and_none_before_they_were_set() {
    let mut session = Session::new(ai_race("bowl", 3, 2, 1));
    let mut recorder = Recorder::new(&session.race);
    let report = session.run(|session| recorder.tick(session, &[]));
    let mut playback = Playback::new(Replay::of(&mut recorder).unwrap()).unwrap();
    let winner = session.race.standings()[0];
    for (tick, laps) in [(u64::MAX, 2), (playback.end() * 2 / 3, 1), (900, 0)] {
        playback.seek(tick).unwrap();
        let times: Vec<_> = playback.race().cars()[winner].progress.lap_times(2).collect();
        assert!(
            times.len() == laps
                && times.iter().zip(&report.cars[winner].lap_times_s).all(|(a, b)| (a - b).abs() < 0.002),
            "{times:?}"
        );
    }
}

#[test]
fn a_race_that_runs_differently_names_the_first_tick_and_can_still_be_watched() {
    let mut session = Session::new(player_race("seawall", 1, 1, 0));
    let mut recorder = Recorder::new(&session.race);
    for tick in 1..=900 {
        // What another version's physics would do: a change that the recording knows nothing of.
        if tick == 700 {
            let mut setup = session.race.setup().clone();
            Arc::make_mut(&mut setup.roster[0].vehicle).engine.peak_torque_nm += 50.0;
            session.apply(setup);
        }
        session.step(&[FLAT_OUT]);
        recorder.tick(&session, &[FLAT_OUT]);
    }
    let replay = Replay::of(&mut recorder).unwrap();
    let error = replay.verify().unwrap_err().to_string();
    assert!(error.contains("differs at tick 700 of 900"), "{error}");
    let mut playback = Playback::new(replay).unwrap();
    playback.seek(900).unwrap();
    assert!(playback.race().cars()[0].pose(1.0).position.distance(session.race.cars()[0].pose(1.0).position) < 0.01);
}

#[test]
fn pitwall_records_and_verifies_and_refuses_a_replay_that_is_cut_short_or_damaged() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("race.replay");
    let name = path.to_str().unwrap();
    let raced = pitwall(&["simulate", "--cars", "3", "--laps", "1", "--json", "--record", name]);
    let verified = pitwall(&["replay", name, "--verify", "--json"]);
    assert!(verified.status.success() && !raced.stdout.is_empty() && verified.stdout == raced.stdout);

    let whole = fs::read(&path).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let newer = [b"hairpin replay 9\n", &whole[17..]].concat();
    let cases: [(&[u8], _); 7] = [
        (&[], "is cut short"),
        (&whole[..10], "is cut short"),
        (&whole[..whole.len() / 2], "is cut short"),
        (&whole[..whole.len() - 4], "is cut short"),
        (&flipped, "does not match its checksum"),
        (&newer, "newer release"),
        (b"{}", "is not a replay"),
    ];
    for (bytes, cause) in cases {
        fs::write(&path, bytes).unwrap();
        let output = pitwall(&["replay", name, "--verify"]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn the_library_never_writes_over_a_replay() {
    let folder = TempDir::new().unwrap();
    let (library, mut recorder) =
        (Library::new(folder.path()), Recorder::new(&Session::new(ai_race("bowl", 1, 1, 0)).race));
    let paths = ["bowl", "bowl", "../up"].map(|track| library.add(&mut recorder, track).unwrap());
    let names = ["bowl 1.replay", "bowl 2.replay", "race 1.replay"].map(Path::new);
    assert!(
        paths.iter().map(|path| path.strip_prefix(library.folder()).unwrap()).eq(names) && library.list().len() == 3
    );
}

#[test]
fn a_replay_to_watch_stops_soon_after_the_finish_and_a_recording_goes_on_to_the_last_tick() {
    let mut player = Player::new(1.0);
    player.lineup.laps = Some(1);
    let mut mode_session = player.start(&time_trial::KIND.choice()).recorded();
    player.drive(&mut mode_session, 100.0, |mode_session| mode_session.session().race.time() > 80.0);
    let tail_s = replay_of(&mut mode_session).ticks() as f64 / 120.0 - 3.0 - mode_session.ended_at().unwrap();
    assert!((2.9..3.1).contains(&tail_s), "{tail_s}");

    mode_session.step(&[], &mut player.profile);
    let path = player.home.path().join("whole.replay");
    mode_session.recorder().unwrap().save(&path).unwrap();
    assert_eq!(Replay::load(&path).unwrap().verify().unwrap(), mode_session.session().report());
}

#[test]
fn a_recording_that_outgrows_its_limit_says_so_at_once_and_keeps_what_fitted() {
    let mut session = Session::new(ai_race("bowl", 8, 3, 1));
    let mut recorder = Recorder::new(&session.race);
    recorder.set_limit(60_000);
    let mut warned_at = Vec::new();
    for _ in 0..6000 {
        session.step(&[]);
        recorder.tick(&session, &[]);
        warned_at.extend(recorder.take_warning().map(|_| session.race.tick()));
    }
    let replay = Replay::of(&mut recorder).unwrap();
    assert!(replay.verify().is_ok());
    assert_eq!(warned_at, [Playback::new(replay).unwrap().end() + 120]);
}
