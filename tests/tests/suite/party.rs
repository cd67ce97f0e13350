//! The shipped modes, and a race with items.

use hairpin::modes::ModeSession;
use hairpin::replay::{Playback, Replay};
use hairpin::sim::{CarReport, Report};
use hairpin_tests::lan::{POOR, Relay, host_on, join};
use hairpin_tests::party::{Game, mode_ids, run_to, shorten_modes};
use hairpin_tests::{checkout, replace_in};

/// Each shipped mode with no items, and then a quick race with them.
fn every_way_to_play() -> Vec<(String, bool)> {
    let all: Vec<_> = mode_ids().into_iter().map(|id| (id, false)).chain([("quick-race".into(), true)]).collect();
    assert_eq!(all.len(), 7);
    all
}

fn short_game() -> Game {
    let mut game = Game::with_cars(4);
    shorten_modes(game.data.path());
    game.project = hairpin::project::Project::open(game.data.path());
    game.lineup.laps = Some(2);
    game
}

fn ending(session: &mut ModeSession) -> Report {
    let report = session.run();
    assert!(
        session.race().is_over() && session.script_faults().next().is_none(),
        "{:?}",
        session.script_faults().next()
    );
    report
}

#[test]
fn every_mode_has_one_future_after_a_restore_and_a_replay_that_verifies() {
    let mut game = short_game();
    for (mode, has_items) in every_way_to_play() {
        (game.lineup.items, game.lineup.track) = (Some(has_items), Some("paddock".into()));
        let mut session = game.start(&mode).recorded().rewindable();
        run_to(&mut session, 14.0);
        let saved = session.save();
        session.rewind_to(session.race().tick() - 300);
        let report = ending(&mut session);
        let has_had_effect = |car: &CarReport| car.retired || car.score != 0.0 || car.items_used > 0;
        assert!(report.cars.iter().any(has_had_effect), "{mode}");

        let replay = Replay::of(session.recorder().unwrap()).unwrap();
        assert_eq!(replay.verify().unwrap(), report, "{mode}");
        let mut playback = Playback::new(replay).unwrap();
        playback.seek(session.race().tick() / 4 * 4).unwrap();
        let teams = |race: &hairpin::sim::race::Race| {
            race.cars().iter().map(|car| (car.standing.team, car.kit.uses.times)).collect::<Vec<_>>()
        };
        assert_eq!(teams(playback.race()), teams(session.race()), "{mode}");

        let futures = [session, game.start(&mode)].map(|mut session| {
            session.restore(&saved).unwrap();
            (ending(&mut session), session.save())
        });
        assert!(futures[0] == futures[1], "{mode}");
    }
}

#[test]
fn every_mode_gives_guests_on_a_poor_link_the_hosts_results() {
    let races = every_way_to_play().into_iter().enumerate().map(|(seed, (mode, has_items))| {
        let items = if has_items { "--items" } else { "" };
        let arguments =
            format!("--wait-for 1 --mode {mode} {items} --track a-loop --laps 2 --ai 2 --record race.replay");
        let hosted = host_on(short_game().data, &arguments);
        let relay = Relay::new(hosted.address, POOR, seed as u64);
        let guest = join(relay.address, "--name Bo");
        (mode, has_items, hosted, relay, guest)
    });
    for (mode, has_items, mut hosted, _relay, mut guest) in races.collect::<Vec<_>>() {
        let official = hosted.process.report();
        assert_eq!(guest.report()["cars"], official["cars"], "{mode}");
        assert_eq!(official["cars"][0]["items_used"].as_u64() > Some(0), has_items, "{official}");
        let verified = Replay::load(&hosted.process.home().join("race.replay")).unwrap().verify().unwrap();
        assert_eq!(verified.state_hash, official["state_hash"], "{mode}");
    }
}

#[test]
fn every_mode_ends_on_a_stage_in_hovercraft_and_with_one_car() {
    let mut game = short_game();
    for mode in mode_ids() {
        for (track, vehicle, rivals) in [("monsoon", "skimmer", 2), ("a-loop", "wasp", 0)] {
            (game.lineup.track, game.lineup.ai) = (Some(track.into()), Some(rivals));
            game.lineup.rivals.vehicle = Some(vehicle.into());
            ending(&mut game.start(&mode));
        }
    }
}

#[test]
fn elimination_is_short_enough_to_start_from() {
    assert!(std::fs::read_to_string(checkout().join("data/rules/elimination.rhai")).unwrap().lines().count() < 60);
}

/// The sum of something over some races of a mode, as it is shipped and with one call taken out of it.
fn with_and_without(mode: &str, call: &str, measure: fn(&CarReport) -> f32) -> [f32; 2] {
    let mut game = Game::with_cars(5);
    game.lineup.track = Some("lagoon".into());
    [false, true].map(|is_taken_out| {
        if is_taken_out {
            replace_in(&game.path(&format!("rules/{mode}.rhai")), call, "aim(cars()[0], \"race\");");
            game.project = hairpin::project::Project::open(game.data.path());
        }
        let race = |seed| {
            game.lineup.seed = seed;
            ending(&mut game.start(mode)).cars.iter().map(measure).sum::<f32>()
        };
        (0..3).map(race).sum()
    })
}

#[test]
fn the_ai_scores_more_when_it_is_told_what_to_aim_for() {
    let [sliding, racing] = with_and_without("drift-attack", "aim(car, \"slide\");", |car| car.score);
    assert!(sliding > 1.3 * racing, "{sliding} {racing}");
    let [hunting, racing] = with_and_without("chase", "aim(hunter, \"hunt\");", |car| car.retired.into());
    assert!(hunting >= 6.0 && hunting > 1.5 * racing, "{hunting} {racing}");
}

#[test]
fn teams_are_even_and_the_one_with_more_points_comes_first() {
    let mut game = Game::with_cars(8);
    game.lineup.laps = Some(1);
    let mut session = game.start("team-race");
    let mut cars = ending(&mut session).cars;
    cars.sort_by_key(|car| car.position);
    assert!(cars.iter().filter(|car| car.team == 1).count() == 4 && cars[0].score + cars[7].score == 28.0);
    assert!(cars[0].score == 14.0 || cars[..4].iter().all(|car| car.team == cars[0].team));
    assert!(session.scoreboard(0).verdict.is_some());
}

#[test]
fn a_chase_ends_with_no_fault_when_its_hunter_is_taken_out_of_the_field() {
    let game = Game::with_cars(4);
    let mut session = game.start("chase");
    run_to(&mut session, 2.0);
    let hunter = session.race().cars().iter().position(|car| car.standing.team == 1).unwrap();
    let mut setup = session.race().setup().clone();
    setup.roster.remove(hunter);
    session.apply(setup);
    assert_eq!(ending(&mut session).cars.len(), 3);
}
