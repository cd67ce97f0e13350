//! Races that are edited, left, or finished by a car that was put over the line.

use hairpin::modes::championship::Round;
use hairpin::modes::time_trial::TimeTrial;
use hairpin::modes::{Choice, ModeSession, Series, arcade, championship, time_trial};
use hairpin::project::{Lineup, load_track, series_file, track_file, vehicle_file};
use hairpin::sim::extras::Pickup;
use hairpin::sim::race::Event;
use hairpin::sim::track::Layout;
use hairpin::sim::{Controls, Session, Setup};
use hairpin_tests::modes::Player;
use hairpin_tests::*;

fn short_ring() -> Layout {
    load_track(&fixture("inputs/short-ring.json")).unwrap().layout
}

/// A player whose track is the short ring, and who has a series of two rounds on it.
fn player_on_the_ring() -> (Player, Choice) {
    let mut player = Player::new(1.0);
    player.project.edit("test", &track_file("ring"), |track: &mut Layout| *track = short_ring());
    player.project.edit("test", &series_file("cup"), |series: &mut Series| {
        series.rivals = 2;
        series.rounds = vec![Round { track: "ring".into(), laps: 5, ..Round::default() }; 2];
    });
    player.project.refresh();
    player.lineup.track = Some("ring".into());
    (player, championship::KIND.choice_of("cup"))
}

fn laps_done(mode_session: &ModeSession) -> u32 {
    mode_session.session().race.cars()[0].progress.laps_done()
}

fn rounds_raced(player: &Player, series: &str) -> usize {
    player.profile.progress().season(series).map_or(0, |season| season.results.len())
}

/// Drives to just short of the line at the end of a lap, and is put just beyond it.
fn put_over_the_line(player: &mut Player, mode_session: &mut ModeSession, lap: u32) {
    player.drive(mode_session, 200.0, |mode_session| {
        mode_session.session().race.cars()[0].progress.laps() > f64::from(lap) - 0.05
    });
    let track = mode_session.session().race.setup().track.clone();
    mode_session.drive_from(0, track.at(track.start + 8.0).centre, &mut player.profile);
    mode_session.step(&[], &mut player.profile);
}

#[test]
fn laps_lowered_below_those_driven_end_at_the_leaders_next_crossing() {
    let mut session = Session::new(on_layout(ai_race("bowl", 4, 9, 1), short_ring()));
    while session.race.cars().iter().all(|car| car.progress.laps() < 3.5) {
        session.step(&[]);
    }
    session.apply(Setup { laps: 1, ..session.race.setup().clone() });
    assert!(session.report().cars.iter().all(|car| !car.finished));
    let mut order = Vec::new();
    let report = session.run(|session| {
        order.extend(session.race.events().iter().filter_map(|event| match event {
            Event::Finished { car } => Some(*car),
            _ => None,
        }));
    });
    assert!(report.laps == 4 && report.cars.iter().all(|car| car.lap_times_s.len() == 4), "{report}");
    assert_eq!(order.iter().map(|car| report.cars[*car].position).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn a_round_whose_laps_are_lowered_is_recorded() {
    let (mut player, cup) = player_on_the_ring();
    let mut mode_session = player.start(&cup);
    player.drive(&mut mode_session, 100.0, |mode_session| laps_done(mode_session) == 2);
    player.project.edit("test", &series_file("cup"), |series: &mut Series| series.rounds[0].laps = 1);
    player.take_in_edits(&mut mode_session);
    player.drive(&mut mode_session, 100.0, |mode_session| mode_session.ended_at().is_some());
    assert_eq!((laps_done(&mode_session), rounds_raced(&player, "cup")), (3, 1));
}

#[test]
fn a_round_is_recorded_when_the_car_is_put_over_the_finish() {
    let (mut player, cup) = player_on_the_ring();
    let mut mode_session = player.start(&cup);
    put_over_the_line(&mut player, &mut mode_session, 5);
    assert!(mode_session.ended_at().is_some() && rounds_raced(&player, "cup") == 1);
}

#[test]
fn a_time_trial_voids_the_laps_either_side_of_a_car_that_is_put_over_the_line() {
    let (mut player, _) = player_on_the_ring();
    player.lineup.laps = Some(3);
    let mut mode_session = player.start(&time_trial::KIND.choice());
    put_over_the_line(&mut player, &mut mode_session, 1);
    player.drive(&mut mode_session, 100.0, |mode_session| mode_session.ended_at().is_some());
    let trial: &TimeTrial = mode_session.mode().get().unwrap();
    assert_eq!(trial.laps().iter().map(|lap| lap.is_void).collect::<Vec<_>>(), [true, true, false]);
    let record = &player.profile.records().laps[0];
    assert_eq!(record.time_s, trial.laps()[2].time_s);
    for (sector, split) in record.splits_s.iter().enumerate() {
        assert!((split / record.time_s - (sector + 1) as f32 / 3.0).abs() < 0.05, "{record:?}");
    }
}

#[test]
fn a_season_follows_its_series_to_a_new_name() {
    let (mut player, cup) = player_on_the_ring();
    player.play(&cup);
    player.relaunch();
    player.project.rename(&series_file("cup"), "trophy").unwrap();
    player.project.refresh();
    player.play(&championship::KIND.choice_of("trophy"));
    assert_eq!([rounds_raced(&player, "cup"), rounds_raced(&player, "trophy")], [0, 2]);
}

#[test]
fn more_wrenches_in_mid_race_bring_back_none_that_were_taken_and_lose_none_that_were_not() {
    let lying = |mode_session: &ModeSession| -> Vec<Pickup> {
        mode_session.session().race.pickups().map(|(_, pickup)| pickup.clone()).collect()
    };
    let mut player = Player::new(1.0);
    player.change_rules(|rules| rules.arcade.wrenches = 20);
    let mut mode_session = player.start(&arcade::KIND.choice());
    let taken = |mode_session: &ModeSession| mode_session.mode().get::<arcade::Arcade>().unwrap().wrenches();
    player.drive(&mut mode_session, 300.0, |mode_session| laps_done(mode_session) > 0 && taken(mode_session) > 1);
    let before = lying(&mode_session);
    player.change_rules(|rules| rules.arcade.wrenches = 23);
    player.take_in_edits(&mut mode_session);
    let after = lying(&mode_session);
    assert!(before.iter().all(|pickup| after.contains(pickup)));
    assert_eq!(after.len(), before.len() + 3 * (laps_done(&mode_session) as usize + 1));
}

#[test]
fn a_vehicle_whose_file_is_deleted_is_not_upgraded_again() {
    let mut player = Player::new(1.0);
    player.profile.progress_mut().arcade.wins = 1;
    player.profile.progress_mut().arcade.levels.acceleration = 3;
    let mut mode_session = player.start(&arcade::KIND.choice());
    let vehicles = |mode_session: &ModeSession| -> Vec<_> {
        mode_session.session().race.cars().iter().map(|car| car.entrant.vehicle.clone()).collect()
    };
    let before = vehicles(&mode_session);
    assert_ne!(&before[0], player.project.vehicle("kestrel").unwrap().1);
    player.project.store.delete("test", &vehicle_file("kestrel"));
    for _ in 0..2 {
        player.take_in_edits(&mut mode_session);
        assert!(vehicles(&mode_session) == before);
    }
}

#[test]
fn leaving_an_arcade_race_loses_it_once_it_has_started() {
    let mut player = Player::new(1.0);
    for (leave_at_s, losses) in [(-1.0, 0), (1.0, 1)] {
        let mut mode_session = player.start(&arcade::KIND.choice());
        player.drive(&mut mode_session, 9.0, |mode_session| mode_session.session().race.time() > leave_at_s);
        player.relaunch();
        assert_eq!(player.profile.progress().arcade.losses, losses);
    }
}

#[test]
fn a_lineup_that_cannot_race_is_an_error() {
    let error = |lineup: Lineup| shipped().setup(&lineup).err().unwrap();
    assert!(error(Lineup { players: 50, ..Lineup::default() }).to_string().contains("players, not 50"));
    assert!(error(Lineup { laps: Some(0), ..Lineup::default() }).to_string().contains("laps, not 0"));
}

#[test]
fn each_of_a_players_uses_of_the_air_brake_is_counted() {
    let mut session = started(player_race("seawall", 0, 1, 0));
    for air_brake in [true, false, true, true, false, true] {
        drive(&mut session, Controls { air_brake, ..FLAT_OUT }, 0.3, |_| {});
    }
    assert_eq!(session.report().cars[0].air_brake_uses, 3);
}
