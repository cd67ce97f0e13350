use std::fs;
use std::sync::Arc;

use hairpin::modes::arcade::{Arcade, Levels, Rules, Run, Upgrade};
use hairpin::modes::championship::{Round, RoundResult, Season};
use hairpin::modes::time_trial::TimeTrial;
use hairpin::modes::{Choice, ModeSession, Profile, Series, arcade, championship, time_trial};
use hairpin::project::{series_file, track_file, vehicle_file};
use hairpin::sim::extras::{Extras, Tornadoes};
use hairpin::sim::measure::{Figures, TestPad};
use hairpin::sim::track::Layout;
use hairpin::sim::vehicle::Division;
use hairpin::sim::vehicle::PRO;
use hairpin::sim::{Controls, Setup, Vehicle};
use hairpin_engine::physics::{Motion, Pose};
use hairpin_tests::modes::Player;
use hairpin_tests::{drive, on_layout, player_race, stadium, started};

fn trial(mode_session: &ModeSession) -> &TimeTrial {
    let trial: &TimeTrial = mode_session.mode().get().unwrap();
    trial
}

fn arcade(mode_session: &ModeSession) -> &Arcade {
    let arcade: &Arcade = mode_session.mode().get().unwrap();
    arcade
}

fn ghost_files(player: &Player) -> Vec<std::path::PathBuf> {
    fs::read_dir(player.home.path().join("ghosts")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn with_a_record() -> (Player, f32) {
    let mut player = Player::new(1.0);
    player.lineup.laps = Some(2);
    let best = player.play(&time_trial::KIND.choice()).session().report().cars[0].lap_times_s[1];
    player.relaunch();
    (player, best)
}

#[test]
fn a_quick_race_of_twenty_cars_is_played_to_its_end() {
    let mut player = Player::new(0.5);
    let pro_cars = Division(hairpin::sim::vehicle::kinds::VehicleKind::Car, PRO);
    (player.lineup.ai, player.lineup.laps, player.lineup.rivals.division) = (Some(19), Some(1), Some(pro_cars));
    let report = player.play(&Choice::default()).session().report();
    let pro = player.project.vehicles_in(pro_cars);
    assert!(report.cars.len() == 20 && report.cars[0].finished);
    assert!(report.cars[1..].iter().all(|car| pro.contains(&car.vehicle.as_str())));
}

#[test]
fn a_time_trial_keeps_its_best_lap_and_a_slower_driver_falls_behind_the_ghost() {
    let (mut player, best) = with_a_record();
    let [record] = &player.profile.records().laps[..] else { panic!() };
    assert!(record.time_s == best && record.splits_s.len() == 3 && record.splits_s.is_sorted(), "{record:?}");

    player.lineup.seating.skill = Some(0.0);
    let (mut mode_session, mut delta) = (player.start(&time_trial::KIND.choice()), None);
    assert!(mode_session.session().race.cars().len() == 1 && trial(&mode_session).is_like_for_like());
    player.drive(&mut mode_session, 200.0, |mode_session| {
        delta = trial(mode_session).gap_to_ghost(&mode_session.session().race).or(delta);
        mode_session.ended_at().is_some()
    });
    let lost = trial(&mode_session).laps()[1].time_s - best;
    assert!(lost > 1.0 && (delta.unwrap() - lost).abs() < 0.03, "{delta:?} against {lost}");
    assert_eq!(player.profile.records().laps[0].time_s, best);
}

#[test]
fn a_retuned_car_or_a_changed_track_does_not_pass_for_the_old_one_and_a_repaint_does() {
    let (mut player, best) = with_a_record();
    player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| car.looks.wing ^= true);
    player.project.refresh();
    assert!(trial(&player.start(&time_trial::KIND.choice())).is_like_for_like());

    player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| car.engine.peak_torque_nm *= 1.5);
    player.project.refresh();
    let mut mode_session = player.start(&time_trial::KIND.choice());
    player.drive(&mut mode_session, 30.0, |mode_session| mode_session.session().race.cars()[0].progress.laps() > 0.1);
    assert!(
        !trial(&mode_session).is_like_for_like()
            && trial(&mode_session).gap_to_ghost(&mode_session.session().race).is_some()
    );
    player.play(&time_trial::KIND.choice());
    let times: Vec<_> = player.profile.records().laps.iter().map(|record| record.time_s).collect();
    assert!(times.len() == 2 && times[0] == best && times[1] < best, "{times:?}");

    player.project.edit("test", &track_file("seawall"), |track: &mut Layout| track.points[3].left_m += 1.0);
    player.project.refresh();
    assert_eq!(trial(&player.start(&time_trial::KIND.choice())).target(), None);
}

#[test]
fn a_lap_with_an_edit_in_it_sets_no_record() {
    let mut player = Player::new(1.0);
    player.lineup.laps = Some(1);
    let mut mode_session = player.start(&time_trial::KIND.choice());
    player.drive(&mut mode_session, 20.0, |mode_session| mode_session.session().race.time() > 10.0);
    player.project.edit("test", &vehicle_file("kestrel"), |car: &mut Vehicle| car.tyres.rear_grip += 0.2);
    player.project.refresh();
    let setup = mode_session.updated_setup(&player.project, &player.lineup).unwrap();
    mode_session.apply(setup);
    player.drive(&mut mode_session, 200.0, |mode_session| mode_session.ended_at().is_some());
    assert!(trial(&mode_session).laps()[0].is_void && player.profile.records().laps.is_empty());
}

#[test]
fn damaged_files_are_set_aside_whole_and_play_goes_on() {
    let (mut player, _) = with_a_record();
    let ghost = ghost_files(&player).remove(0);
    let half = fs::read(&ghost).unwrap()[..2000].to_vec();
    fs::write(&ghost, &half).unwrap();
    assert!(trial(&player.start(&time_trial::KIND.choice())).target().is_some());
    assert!(player.profile.take_messages()[0].contains("is cut short"));
    assert_eq!(fs::read(ghost.with_extension("ghost.damaged-1")).unwrap(), half);

    let home = player.home.path().to_owned();
    fs::write(home.join("records.json"), "{ \"laps\": [").unwrap();
    fs::write(home.join("progress.json"), "{ \"version\": 99 }").unwrap();
    player.profile = Profile::open(&home);
    let messages = player.profile.take_messages().join("\n");
    assert!(messages.contains("records.json.damaged-1") && messages.contains("newer release"), "{messages}");
    player.profile.progress_mut().set_unlocked(PRO, true);
    player.play(&time_trial::KIND.choice());
    player.relaunch();
    assert_eq!(player.profile.records().laps.len(), 1);
    assert_eq!(fs::read_to_string(home.join("records.json.damaged-1")).unwrap(), "{ \"laps\": [");
    assert_eq!(fs::read_to_string(home.join("progress.json")).unwrap(), "{ \"version\": 99 }");
}

#[test]
fn a_championship_resumes_after_a_restart_and_unlocks_the_pro_class_only_when_it_ends_well() {
    for (skill, rivals_skill, unlocks) in [(1.0, 0.0, true), (0.0, 1.0, false)] {
        let (mut player, cup) = (Player::new(skill), championship::KIND.choice_of("cup"));
        player.lineup.rivals.skill = Some(rivals_skill);
        player.project.edit("test", &series_file("cup"), |series: &mut Series| {
            (series.rivals, series.unlocking_place, series.points) = (2, 1, vec![5, 3, 1]);
            series.rounds =
                ["seawall", "switchback", "neon"].map(|track| Round { track: track.into(), ..Round::default() }).into();
        });
        player.project.refresh();
        for track in ["seawall", "switchback", "neon"] {
            assert!(player.profile.progress().is_locked(PRO, &player.project));
            // A round that is given up counts for nothing.
            assert_eq!(player.start(&cup).session().race.setup().track_id, track);
            assert_eq!(player.play(&cup).session().race.setup().track_id, track);
            player.relaunch();
        }
        let (season, series) =
            (player.profile.progress().season("cup").unwrap(), player.project.series("cup").unwrap().1);
        let table = season.standings(series);
        assert!(season.is_complete(series) && table.iter().map(|row| row.points).sum::<u32>() == 27, "{table:?}");
        assert_eq!(
            [
                table[0].name == "Player 1",
                season.best_place == 1,
                !player.profile.progress().is_locked(PRO, &player.project)
            ],
            [unlocks; 3]
        );

        player.play(&cup);
        assert_eq!(player.profile.progress().season("cup").unwrap().results.len(), 1);
        assert_eq!(player.profile.progress().is_locked(PRO, &player.project), !unlocks);
    }
}

#[test]
fn a_tie_on_points_goes_to_the_better_finish() {
    let result = |order: [&str; 3]| RoundResult { order: order.map(String::from).into(), ..RoundResult::default() };
    let season = Season { results: vec![result(["A", "B", "C"]), result(["C", "B", "A"])], ..Season::default() };
    let table = season.standings(&Series { points: vec![3, 2, 1], ..Series::default() });
    let rows: Vec<_> = table.iter().map(|row| (row.name.as_str(), row.points, row.gained)).collect();
    assert_eq!(rows, [("C", 4, 3), ("A", 4, 1), ("B", 4, 2)]);
}

#[test]
fn a_series_follows_a_renamed_track_and_names_a_missing_one() {
    let mut project = Player::new(0.0).project;
    assert!(project.users(&track_file("quarry")).contains(&"series/club-cup.json".to_owned()));
    project.rename(&track_file("quarry"), "pit").unwrap();
    project.refresh();
    assert!(project.errors().is_empty() && project.series("club-cup").unwrap().1.rounds[3].track == "pit");
    project.store.delete("test", &track_file("pit"));
    project.refresh();
    let errors: String = project.errors().iter().map(ToString::to_string).collect();
    assert!(errors.contains("club-cup.json: rounds[3].track: there is no \"pit\""), "{errors}");
    assert!(errors.contains("career.json: tiers[1].events[1].track: there is no \"pit\""), "{errors}");
}

#[test]
fn the_ais_power_rises_five_and_falls_ten_within_its_limits_and_it_upgrades_every_third_race() {
    let (rules, mut run) = (Rules::default(), Run::default());
    let mut after = |results: &str| {
        results.chars().for_each(|result| run.settle(&rules, result == 'w', 0));
        (run.ai_power(&rules), Upgrade::ALL.iter().map(|upgrade| run.ai_levels(&rules).of(*upgrade)).sum::<u32>())
    };
    assert_eq!(
        ["", "w", "l", "w", "ww", "l", "wwwwwwwwwwww", "l"].map(&mut after),
        [(50, 0), (55, 0), (50, 0), (55, 1), (65, 1), (55, 2), (100, 6), (90, 6)]
    );
    assert!(run.is_over(&rules));
}

#[test]
fn an_arcade_run_is_played_to_its_end() {
    let mut player = Player::new(0.6);
    player.change_rules(|rules| {
        (rules.arcade.laps, rules.arcade.wrenches, rules.arcade.ai_power.rise_percent) = (1, 12, 25)
    });
    let (rules, mut patches, mut bought) = (player.project.modes().arcade.clone(), Vec::new(), 0);
    while !player.profile.progress().arcade.is_over(&rules) {
        let mode_session = player.play(&arcade::KIND.choice());
        let (setup, race) = (mode_session.session().race.setup(), arcade(&mode_session));
        let rival = &setup.roster[1];
        let power = rival.vehicle.engine.peak_torque_nm
            / player.project.vehicle(&rival.vehicle_id).unwrap().1.engine.peak_torque_nm;
        let upgraded = 1.0 + race.run().ai_levels(&rules).acceleration as f32 * rules.upgrades.acceleration_share;
        assert!((power - upgraded * race.ai_power() as f32 / 100.0).abs() < 1e-3);
        assert_eq!(mode_session.session().race.pickups().count() as u32 + race.wrenches(), 12);
        assert!(setup.track.hazards.len() == 6 && !patches.contains(&setup.track.layout.hazards) && patches.len() < 40);
        patches.push(setup.track.layout.hazards.clone());

        player.relaunch();
        let run = &mut player.profile.progress_mut().arcade;
        assert_eq!(run.wrenches, race.run().wrenches + race.wrenches());
        bought += u32::from(run.buy(&rules, Upgrade::Toughness));
    }
    let run = player.profile.progress().arcade.clone();
    assert!(run.losses == 3 && run.wins > 0 && bought > 0 && run.levels.toughness == bought, "{run:?}");
    assert_eq!(
        (player.profile.records().arcade_wins, arcade(&player.start(&arcade::KIND.choice())).run().races()),
        (run.wins, 0)
    );
}

#[test]
fn each_upgrade_does_what_it_says() {
    let (upgrades, plain) = (Rules::default().upgrades, Vehicle::default());
    let with = |levels: Levels| Figures::of(&upgrades.fit(&plain, &levels, 1.0));
    let (before, none) = (Figures::of(&plain), Levels::default());
    assert!(with(Levels { speed: 3, ..none }).top_speed.unwrap() > 1.06 * before.top_speed.unwrap());
    assert!(with(Levels { acceleration: 3, ..none }).sprint.unwrap() < 0.93 * before.sprint.unwrap());
    assert!(with(Levels { grip: 3, ..none }).turn_radius.unwrap() < 0.96 * before.turn_radius.unwrap());

    let tough = upgrades.fit(&plain, &Levels { toughness: 4, ..none }, 1.0);
    assert!((Figures::of(&tough).sprint.unwrap() - before.sprint.unwrap()).abs() < 0.02);
    let speed_after_ramming = |vehicle: &Vehicle| {
        let mut pad = TestPad::new(vehicle, 30.0);
        pad.world.add_vehicle(&plain.spec(), Pose { position: glam::Vec3::Z * 10.0, ..Pose::default() });
        pad.hold(Controls::default(), 0.5).pop().unwrap().motion.forward_speed()
    };
    assert!(speed_after_ramming(&tough) > 1.2 * speed_after_ramming(&plain));
}

#[test]
fn a_tornado_roams_and_throws_a_car_off_its_line() {
    let drift = |wind_mps2| {
        let extras =
            Arc::new(Extras { tornadoes: Tornadoes { wind_mps2, ..Tornadoes::default() }, ..Extras::default() });
        let mut session = started(on_layout(
            Setup { extras, ..player_race("seawall", 0, 9, 0) },
            stadium(|_, point| (point.left_m, point.right_m) = (25.0, 25.0)),
        ));
        let first = session.race.tornadoes()[0];
        let station = session.race.setup().track.at(first.place.distance - 25.0);
        session.race.relocate(0, station.centre, 0.0);
        session.race.teleport(0, Motion::rolling(station.pose(first.place.lateral.clamp(-18.0, 18.0)), 25.0));
        let before = session.race.cars()[0].place.lateral;
        drive(&mut session, Controls::default(), 1.6, |_| {});
        assert!(session.race.tornadoes()[0].position.distance(first.position) > 5.0);
        (session.race.cars()[0].place.lateral - before).abs()
    };
    assert!(drift(26.0) > drift(0.0) + 1.0, "{} against {}", drift(26.0), drift(0.0));
}

#[test]
fn a_player_who_puts_the_pad_down_does_not_hold_up_the_results_for_ever() {
    let mut player = Player::new(1.0);
    (player.lineup.players, player.lineup.ai, player.lineup.laps) = (2, Some(0), Some(1));
    let mut mode_session = player.start(&Choice::default());
    // The first seat is idle, and the AI drives for the second, which has no controls.
    while mode_session.ended_at().is_none() {
        assert!(mode_session.session().race.time() < 300.0);
        mode_session.step(&[Controls::default()], &mut player.profile);
    }
    let [idle, driven] = [0, 1].map(|car| mode_session.session().race.finish_time(car).unwrap());
    assert!(idle > driven + 100.0, "{idle} against {driven}");
}

#[test]
fn two_games_on_one_home_keep_each_others_records_ghosts_and_progress() {
    let [mut first, mut second] = [1.0, 0.0].map(Player::new);
    second.profile = Profile::open(first.home.path());
    for (player, tracks) in [(&mut first, ["bowl", "neon"]), (&mut second, ["bowl", "quarry"])] {
        player.lineup.laps = Some(1);
        for track in tracks {
            player.lineup.track = Some(track.into());
            player.play(&time_trial::KIND.choice());
        }
    }
    first.profile.progress_mut().set_unlocked(PRO, true);
    second.profile.progress_mut().arcade.wins = 4;
    let on_bowl =
        |player: &Player| player.profile.records().laps.iter().find(|lap| lap.track == "bowl").unwrap().time_s;
    let best = on_bowl(&first).min(on_bowl(&second));
    first.profile.save();
    second.profile.save();

    first.relaunch();
    assert_eq!((first.profile.records().laps.len(), ghost_files(&first).len(), on_bowl(&first)), (3, 3, best));
    assert!(first.profile.progress().unlocked_classes == [PRO] && first.profile.progress().arcade.wins == 4);
}
