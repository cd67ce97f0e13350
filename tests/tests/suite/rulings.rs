//! Retiring cars and keeping scores, and Elimination, which is made of that.

use hairpin::modes::{Choice, ModeSession};
use hairpin::replay::{Playback, Replay};
use hairpin::sim::Session;
use hairpin::sim::race::{Race, Ruling};
use hairpin_tests::lan::add_short_track;
use hairpin_tests::modes::Player;
use hairpin_tests::{ai_race, scratch_data, started};

fn run_to(session: &mut Session, seconds: f64) {
    while session.race.time() < seconds {
        session.step(&[]);
    }
}

fn retired(race: &Race) -> Vec<usize> {
    race.standings().iter().copied().filter(|car| race.cars()[*car].is_retired()).collect()
}

#[test]
fn a_retired_car_leaves_the_road_and_keeps_its_place_in_the_results() {
    let mut session = started(ai_race("bowl", 4, 1, 0));
    run_to(&mut session, 5.0);
    let [first, second] = [0, 1].map(|place| session.race.standings()[place]);
    session.race.rule(Ruling::Retire { car: first });
    run_to(&mut session, 8.0);
    session.race.rule(Ruling::Retire { car: second });
    let report = session.run(|session| assert_eq!(session.race.cars_on_road().count(), 2));

    assert!(session.race.is_over() && retired(&session.race) == [second, first]);
    let ending = |car: usize| (report.cars[car].position, report.cars[car].retired, report.cars[car].finished);
    assert_eq!([ending(second), ending(first)], [(3, true, false), (4, true, false)]);
    assert_eq!(report.cars.iter().filter(|car| car.finished).count(), 2);
}

#[test]
fn a_race_that_ranks_by_score_puts_the_highest_first_and_a_restore_takes_that_back() {
    let mut session = started(ai_race("bowl", 3, 1, 0));
    run_to(&mut session, 3.0);
    let (saved, by_road) = (session.save(), session.race.standings().to_vec());
    session.race.rule(Ruling::SetScore { car: by_road[2], score: 7.5 });
    session.race.rule(Ruling::SetScore { car: by_road[0], score: f32::NAN });
    session.race.rule(Ruling::Retire { car: 99 });
    assert_eq!(session.race.standings(), by_road);

    session.race.rule(Ruling::RankByScore(true));
    assert_eq!(session.race.standings(), [by_road[2], by_road[0], by_road[1]]);
    assert_eq!(session.report().cars[by_road[2]].score, 7.5);
    session.restore(&saved).unwrap();
    assert!(session.race.standings() == by_road && session.report().cars.iter().all(|car| car.score == 0.0));
}

/// Four cars on a lap of about 15 s.
fn elimination() -> (Player, ModeSession) {
    let (mut player, data) = (Player::new(1.0), scratch_data());
    add_short_track(data.path());
    player.project = hairpin::project::Project::open(data.path());
    player.lineup.track = Some("a-loop".into());
    player.lineup.ai = Some(3);
    let session = player.start(&"elimination".parse().unwrap()).recorded().rewindable();
    (player, session)
}

#[test]
fn in_elimination_the_last_car_is_out_on_each_lap_and_the_replay_shows_it() {
    let (mut player, mut session) = elimination();
    let (mut leaders_laps, mut banners) = (Vec::new(), 0);
    player.drive(&mut session, 120.0, |session| {
        let race = session.race();
        if retired(race).len() > leaders_laps.len() {
            leaders_laps.push(race.cars()[race.standings()[0]].progress.laps_done());
            banners +=
                usize::from(session.scoreboard(0).banner.is_some_and(|text| text.to_string().ends_with("is out")));
        }
        race.is_over()
    });
    assert_eq!((leaders_laps, banners), (vec![1, 2, 3], 3));
    let report = session.session().report();
    assert!(report.cars.iter().all(|car| car.finished == (car.position == 1) && car.retired != car.finished));

    player.drive(&mut session, 130.0, |session| session.race().tick().is_multiple_of(120));
    let replay = Replay::of(session.recorder().unwrap()).unwrap();
    assert_eq!(replay.verify().unwrap().state_hash, session.session().report().state_hash);
    let mut playback = Playback::new(replay).unwrap();
    playback.seek(u64::MAX).unwrap();
    assert_eq!(playback.race().standings(), session.race().standings());
    assert_eq!(retired(playback.race()).len(), 3);
    playback.seek(600).unwrap();
    assert_eq!(retired(playback.race()), [0; 0]);
}

#[test]
fn a_rewind_brings_an_eliminated_car_back() {
    let (mut player, mut session) = elimination();
    player.drive(&mut session, 60.0, |session| !retired(session.race()).is_empty());
    let (out, tick) = (retired(session.race())[0], session.race().tick());
    player.drive(&mut session, 60.0, |session| session.race().tick() > tick + 120);
    session.rewind_to(tick - 240);
    player.drive(&mut session, 60.0, |session| session.race().tick() > tick - 120);
    assert!(retired(session.race()).is_empty() && session.race().cars()[out].speed() > 10.0);

    player.drive(&mut session, 120.0, |session| session.race().is_over());
    let verified = Replay::of(session.recorder().unwrap()).unwrap().verify().unwrap();
    assert_eq!(verified.cars.iter().filter(|car| car.retired).count(), 3);
}

#[test]
fn a_mode_is_named_by_its_id_and_a_wrong_name_is_explained() {
    let read = |text: &str| text.parse::<Choice>().map_or_else(|error| error.to_string(), |mode| format!("{mode:?}"));
    assert_eq!([read("Arcade"), read("championship:club-cup")], ["arcade", "championship:club-cup"]);
    assert_eq!([read("derby"), read("party:arcade")], ["party:derby", "party:arcade"]);
    assert!(read("a/b").starts_with("use a script's id, or one of: quick-race, time-trial"));
    assert_eq!(read("lesson"), "say which one, as lesson:ID");
    assert_eq!(read("endless:long"), "write endless with nothing after it");
}
