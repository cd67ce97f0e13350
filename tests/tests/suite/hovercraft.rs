//! The second kind of vehicle.

use glam::Vec3;
use hairpin::modes::{Choice, arcade, championship, time_trial};
use hairpin::project::{VEHICLES, formats};
use hairpin::replay::Replay;
use hairpin::sim::ai::AirBrakeUse::{Never, Skill};
use hairpin::sim::crash_test::CrashTest;
use hairpin::sim::extras::{Extras, Tornadoes};
use hairpin::sim::measure::{Figures, TestPad};
use hairpin::sim::surfaces::{ICE, OIL, SAND, TARMAC, WATER};
use hairpin::sim::vehicle::kinds::VehicleKind;
use hairpin::sim::{Controls, Session, Vehicle};
use hairpin_engine::physics::Motion;
use hairpin_tests::craft::{all_in, on_air, playtest};
use hairpin_tests::fields::{alone, mishaps, pace};
use hairpin_tests::modes::Player;
use hairpin_tests::*;

fn named(id: &str) -> Vehicle {
    Vehicle::clone(shipped().vehicle(id).unwrap().1)
}

#[test]
fn a_field_of_them_finishes_every_shipped_track() {
    for id in track_ids() {
        let result = mishaps(&on_air(ai_race(&id, 6, 1, 0)), 0..1);
        assert!(result.unfinished == 0 && result.respawns == 0, "{id}: {result:?}");
    }
}

#[test]
fn the_class_is_within_three_percent_and_the_air_brake_pays() {
    let total = |craft: &Vehicle, policy| -> f32 {
        plain_track_ids().iter().map(|id| pace(&alone(&ai_race(id, 1, 1, 0), craft, 2, 1.0, policy))).sum()
    };
    let mut totals: Vec<_> = hovercraft().iter().map(|(_, craft)| total(craft, Skill)).collect();
    totals.sort_by(f32::total_cmp);
    assert!(totals.len() == 3 && totals[2] < 1.03 * totals[0], "{totals:?}");
    assert!(total(&named("skimmer"), Never) > 1.03 * totals[2]);
}

#[test]
fn the_average_player_has_rivals_near() {
    let summary = playtest("skimmer", 0..4);
    assert!(summary.measure("near_fraction").mean > 0.85 && summary.measure("player_position").mean < 6.5);
}

#[test]
fn it_slides_and_its_speed_and_spin_are_limited() {
    for (id, craft) in hovercraft() {
        let turning = TestPad::new(&craft, 35.0).hold(Controls { steer: 1.0, ..FLAT_OUT }, 3.0);
        let last = turning.last().unwrap();
        assert!(last.motion.slide_angle().abs().to_degrees() > 18.0, "{id}");
        assert_eq!(last.wheels[0].steer_angle.abs(), craft.thrusters.swivel_deg.to_radians());

        let mut pad = TestPad::new(&craft, 0.0);
        pad.place(Motion { spin: Vec3::Y * 12.0, ..Motion::rolling(pad.state().motion.pose, 130.0) });
        let states = pad.hold(FLAT_OUT, 12.0);
        assert!(states[2].motion.yaw_rate().abs() < craft.thrusters.max_spin_radps + 0.1, "{id}");
        assert!(pad.state().motion.velocity.length() < craft.thrusters.top_speed_mps + 1.0, "{id}");
    }
}

#[test]
fn it_comes_to_rest_and_stays_put_on_a_slope() {
    for (id, craft) in hovercraft() {
        assert!(Figures::of(&craft).coasting.unwrap() < 6.0, "{id}");
        for downhill in [Vec3::X, Vec3::Z, Vec3::NEG_Z] {
            let mut pad = TestPad::sloped(&craft, 0.0, (Vec3::Y + 0.3 * downhill).normalize());
            pad.hold(Controls::default(), 3.0);
            let start = pad.centre_of_mass();
            pad.hold(Controls::default(), 20.0);
            assert!(pad.centre_of_mass().distance(start) < 0.02, "{id}, {downhill}");
        }
    }
}

#[test]
fn it_skims_what_slows_a_car() {
    let distance = |vehicle: &Vehicle, surface| {
        let layout = stadium(|_, point| point.surface = surface);
        let mut session = started(all_in(on_layout(player_race("seawall", 0, 1, 0), layout), vehicle));
        session.race.relocate(0, Vec3::new(0.0, 0.0, 160.0), 0.0);
        drive(&mut session, FLAT_OUT, 6.0, |_| {});
        drive(&mut session, Controls { brake: 1.0, ..Controls::default() }, 1.5, |_| {});
        (session.race.cars()[0].pose(1.0).position.z - 160.0, session.race.cars()[0].speed())
    };
    let change = |vehicle: &Vehicle, surface| {
        let [(far, fast), (usual, speed)] = [surface, TARMAC].map(|surface| distance(vehicle, surface));
        (far / usual - 1.0).abs().max((fast - speed).abs() / 40.0)
    };
    let (craft, mut clumsy) = (named("skimmer"), named("skimmer"));
    clumsy.cushion.skim_share = 0.0;
    for surface in [WATER, SAND, ICE, OIL] {
        let changes = [&craft, &clumsy, &named("kestrel")].map(|vehicle| change(vehicle, surface));
        assert!(4.0 * changes[0] < changes[1].min(changes[2]), "{surface:?}: {changes:?}");
    }
}

#[test]
fn a_shortcut_over_ice_is_its_own() {
    let taken = |id: &str| -> u32 {
        let setup = fields::with_driving(ai_race("glacier", 1, 1, 0), |ai| ai.forks.whim_s = 0.0);
        alone(&setup, &named(id), 2, 1.0, Skill).routes_taken.values().sum()
    };
    assert_eq!([taken("skimmer"), taken("kestrel")], [2, 0]);
}

#[test]
fn a_tornado_throws_it_further_than_it_would_a_car() {
    let thrown = |wind_scale| {
        let mut craft = named("skimmer");
        craft.cushion.wind_scale = wind_scale;
        let mut setup = all_in(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})), &craft);
        setup.extras = Extras { tornadoes: Tornadoes::default(), ..Extras::default() }.into();
        let mut session = started(setup);
        let tornado = session.race.tornadoes()[0].position;
        session.race.relocate(0, tornado + Vec3::Z * 4.0, 0.0);
        let mut fastest = 0.0_f32;
        drive(&mut session, Controls::default(), 1.0, |session| {
            fastest = fastest.max(session.race.cars()[0].state.motion.velocity.length())
        });
        fastest
    };
    assert!(thrown(1.7) > 1.3 * thrown(1.0) && thrown(1.0) > 1.0, "{} and {}", thrown(1.7), thrown(1.0));
}

#[test]
fn no_launch_escapes() {
    let outcome = CrashTest::new(&on_air(ai_race("seawall", 1, 1, 1))).run(1500, 150.0);
    assert!(outcome.escapes == 0 && outcome.recovered == outcome.flew_over, "{outcome:?}");
}

#[test]
fn it_races_cars_and_the_replay_verifies() {
    let mut player = Player::new(1.0);
    (player.lineup.seating.vehicles[0], player.lineup.laps) = (Some("walrus".into()), Some(1));
    let mut mode_session = player.start(&Choice::default()).recorded();
    player.drive(&mut mode_session, 200.0, |mode_session| mode_session.ended_at().is_some());
    let report = mode_session.session().report();
    let race = &mode_session.session().race;
    let kinds: Vec<_> = race.cars().iter().map(|car| car.entrant.vehicle.kind).collect();
    assert!(kinds[0] == VehicleKind::Hovercraft && kinds[1] == VehicleKind::Car && report.cars[0].finished);
    let replay = Replay::of(mode_session.recorder().unwrap()).unwrap();
    assert_eq!(replay.verify().unwrap().state_hash, report.state_hash);
}

#[test]
fn it_plays_every_mode() {
    for choice in [time_trial::KIND.choice(), arcade::KIND.choice(), championship::KIND.choice_of("hover-cup")] {
        let mut player = Player::new(1.0);
        (player.lineup.seating.vehicles[0], player.lineup.laps) = (Some("skimmer".into()), Some(1));
        let report = player.play(&choice).session().report();
        assert!(report.cars[0].vehicle == "skimmer" && report.cars[0].finished, "{choice:?}");
    }
    let mut player = Player::new(1.0);
    player.lineup.seating.vehicles[0] = Some("skimmer".into());
    let mut endless = player.start_truly_endless();
    player.drive(&mut endless, 120.0, |endless| modes::endless(endless).score() > 2000.0);
    assert_eq!(endless.session().report().cars[0].respawns, 0);
}

#[test]
fn a_car_can_become_one_in_mid_race() {
    let mut session = Session::new(ai_race("bowl", 3, 1, 0));
    drive(&mut session, FLAT_OUT, 15.0, |_| {});
    session.apply(on_air(session.race.setup().clone()));
    assert!(session.run(|_| {}).cars.iter().all(|car| car.finished && car.respawns == 0));
}

#[test]
fn a_field_of_the_other_kind_is_an_error_that_names_it() {
    let data = scratch_data();
    let path = data.path().join("vehicles/skimmer.json");
    replace_in(&path, "\"cushion\"", "\"tyres\": {},\n  \"cushion\"");
    let format = formats().into_iter().find(|format| format.folder == VEHICLES).unwrap();
    let error = format.load(&path).unwrap_err().to_string();
    assert!(error.contains("skimmer.json") && error.contains("tyres: needs \"kind\": \"car\""), "{error}");
}
