use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Quat, Vec3};
use hairpin::sim::ai::AirBrakeUse::{Held, Never, Skill};
use hairpin::sim::ai::{Driving, Group, SkillCurves};
use hairpin::sim::props::CRATE;
use hairpin::sim::race::Event;
use hairpin::sim::surfaces::OIL;
use hairpin::sim::track::{Hazard, Layout, PlacedWaypoint, Prop};
use hairpin::sim::walls::NO_WALL;
use hairpin::sim::{Controls, Session, Setup, Vehicle};
use hairpin_engine::physics::{Layer, Motion, Pose};
use hairpin_tests::fields::*;
use hairpin_tests::*;

#[test]
fn a_field_of_eight_races_cleanly_on_every_shipped_track() {
    for id in track_ids() {
        let found = mishaps(&ai_race(&id, 8, 3, 0), 0..2);
        assert!(found.unfinished == 0 && found.respawns == 0 && found.wall_hits < found.car_laps, "{id}: {found:?}");
    }
}

#[test]
fn twenty_cars_get_round_the_tightest_track() {
    assert_eq!(mishaps(&ai_race("neon", 20, 2, 0), 0..1).unfinished, 0);
}

#[test]
#[ignore = "needs ../shared/circuits, which is not part of the repository"]
fn a_field_of_eight_races_cleanly_on_real_circuits() {
    let mut respawns = 0;
    for (name, _) in TUM_CIRCUITS {
        let found = mishaps(&on_layout(ai_race("seawall", 8, 2, 0), tum_circuit(name)), 0..2);
        respawns += found.respawns;
        assert!(found.unfinished == 0 && respawns <= 1 && found.wall_hits < found.car_laps, "{name}: {found:?}");
    }
}

#[test]
fn every_vehicle_laps_every_track_however_it_is_retuned() {
    for (track, (id, vehicle)) in
        track_ids().iter().flat_map(|track| vehicles().into_iter().map(move |vehicle| (track, vehicle)))
    {
        let setup = ai_race(track, 1, 1, 0);
        assert!(
            retunings(&vehicle).iter().all(|retuned| alone(&setup, retuned, 1, 0.5, Skill).finished),
            "{id} on {track}"
        );
    }
}

#[test]
fn the_air_brake_is_faster_used_well_and_slower_held() {
    let gain = |id: &String| {
        let setup = ai_race(id, 1, 1, 0);
        let [skill, never, held] =
            [Skill, Never, Held].map(|policy| alone(&setup, &setup.roster[0].vehicle, 2, 1.0, policy));
        assert!(never.wall_hits + never.respawns + never.air_brake_uses == 0 && never.air_brake_chances > 0, "{id}");
        assert!(pace(&skill) < pace(&never), "{id}");
        assert!(pace(&held) > pace(&never), "{id}");
        1.0 - pace(&skill) / pace(&never)
    };
    let gains: Vec<_> =
        [plain_track_ids(), vec!["glacier".into(), "monsoon".into()]].concat().iter().map(gain).collect();
    assert!(gains.iter().all(|gain| (0.03..=0.15).contains(gain)), "{gains:?}");
}

#[test]
fn skill_is_the_chance_of_using_the_air_brake_and_laps_get_faster_with_it() {
    let setup = ai_race("neon", 1, 1, 0);
    let paces = [0.0, 0.25, 0.5, 0.75, 1.0].map(|skill| {
        let car = alone(&setup, &setup.roster[0].vehicle, 60, skill, Skill);
        let share = car.air_brake_uses as f32 / car.air_brake_chances as f32;
        assert!(
            car.air_brake_chances >= 500 && (share - skill).abs() < 0.05,
            "{share} of {} at skill {skill}",
            car.air_brake_chances
        );
        pace(&car)
    });
    assert!(paces.is_sorted_by(|a, b| a > b) && paces[4] < 0.94 * paces[0], "{paces:?}");
}

#[test]
fn with_the_weights_at_zero_skill_is_the_air_brake_alone() {
    let plain = with_driving(ai_race("seawall", 1, 1, 0), |ai| {
        (ai.skill_corner_speed_weight, ai.skill_line_accuracy_weight, ai.skill_reaction_weight_s) = (0.0, 0.0, 0.0)
    });
    let laps = |setup: &Setup, skill| alone(setup, &setup.roster[0].vehicle, 1, skill, Never).lap_times_s;
    assert_eq!(laps(&plain, 0.0), laps(&plain, 1.0));
    for weigh in [
        |ai: &mut Driving| ai.skill_corner_speed_weight = 0.1,
        |ai: &mut Driving| ai.skill_line_accuracy_weight = 0.5,
        |ai: &mut Driving| ai.skill_reaction_weight_s = 0.5,
    ] {
        let weighted = with_driving(plain.clone(), weigh);
        assert!(laps(&weighted, 0.0)[0] > laps(&weighted, 1.0)[0] + 0.2);
    }
}

#[test]
fn skill_curves_stretch_over_any_number_of_laps() {
    let curves = SkillCurves { front: vec![1.0, 0.5, 0.0], ..SkillCurves::default() };
    let over = |laps| (0..laps).map(|lap| curves.at(Group::Front, lap, laps)).collect::<Vec<_>>();
    assert_eq!((over(1), over(2), over(5)), (vec![0.5], vec![1.0, 0.0], vec![1.0, 0.75, 0.5, 0.25, 0.0]));
}

#[test]
fn the_grid_follows_the_groups_with_the_player_in_the_middle() {
    let race = Session::new(player_race("seawall", 7, 3, 0)).race;
    let grid: Vec<_> = race.standings().iter().map(|car| race.cars()[*car].entrant.role.word()).collect();
    assert_eq!(grid, ["front", "front", "middle", "middle", "player", "middle", "back", "back"]);
}

/// Where across the road each car passes z = 400 in the stadium, and how many props were hit.
fn passing_places(cars: usize, layout: Layout) -> (Vec<f32>, usize) {
    let (mut session, mut places, mut hits) =
        (Session::new(on_layout(ai_race("seawall", cars, 1, 3), layout)), vec![None; cars], 0);
    while places.contains(&None) {
        session.step(&[]);
        hits += session
            .race
            .events()
            .iter()
            .filter(|event| matches!(event, Event::Impact { with: Layer::Prop, .. }))
            .count();
        for (place, car) in places.iter_mut().zip(session.race.cars()) {
            *place = place.or(Some(car.pose(1.0).position).filter(|at| at.z > 400.0).map(|at| at.x));
        }
    }
    (places.into_iter().flatten().collect(), hits)
}

#[test]
fn a_waypoint_a_crate_or_oil_changes_the_path() {
    let plain = stadium(|_, _| {});
    let usual = passing_places(1, plain.clone()).0[0];
    let on_the_line = Vec3::new(usual, 0.0, 400.0);
    let mut moved = plain.clone();
    moved.waypoints.placed.push(PlacedWaypoint::between([-3.0, -8.0].map(|x| Vec3::new(x, 0.0, 400.0))));
    assert!(usual > 0.0 && passing_places(1, moved).0[0] < -2.0);

    let (places, hits) =
        passing_places(1, Layout { props: vec![Prop { kind: CRATE, ..Prop::at(on_the_line) }], ..plain.clone() });
    assert!(hits == 0 && (places[0] - usual).abs() > 1.5);
    let oiled = Layout { hazards: vec![Hazard { kind: OIL, ..Hazard::at(on_the_line) }], ..plain };
    assert!((passing_places(1, oiled).0[0] - usual).abs() > 2.5);
}

#[test]
fn the_field_does_not_run_in_single_file() {
    let places = passing_places(8, stadium(|_, _| {})).0;
    assert!(places.iter().any(|place| (place - places[0]).abs() > 2.0), "{places:?}");
}

#[test]
fn either_angle_changes_how_it_drives() {
    let base = Setup { laps: 1, ..hairpin::sim::measure::solo(&ai_race("seawall", 1, 1, 0), Arc::default(), 1) };
    let ticks_without_steering = |setup: Setup| {
        let mut count = 0;
        Session::new(setup).run(|session| count += u32::from(session.race.cars()[0].controls.steer == 0.0));
        count
    };
    assert!(
        ticks_without_steering(with_driving(base.clone(), |ai| ai.min_turn_angle_deg = 4.0))
            > ticks_without_steering(base.clone()) + 600
    );
    let uses = |angle| run(with_driving(base.clone(), |ai| ai.min_air_brake_angle_deg = angle)).cars[0].air_brake_uses;
    assert!(uses(5.0) > uses(14.0) && uses(14.0) > 0 && uses(80.0) == 0);
}

#[test]
fn a_blocked_ray_scores_below_a_clear_one_and_slopes_block_none() {
    let hilly =
        stadium(|index, point| (point.y_m, point.bank_deg) = ([0.0, 14.0][index % 2] * f32::from(index < 7), 8.0));
    let mut session = started(on_layout(ai_race("seawall", 1, 1, 0), hilly));
    drive(&mut session, FLAT_OUT, 8.0, |session| {
        assert!(session.drivers.rays(&session.race, 0).first().is_none_or(|middle| !middle.is_blocked()))
    });
    let rays = &session.drivers.rays(&session.race, 0);
    assert!(
        rays.iter().any(|ray| ray.is_blocked())
            && rays.iter().all(|ray| !ray.is_blocked() || ray.score < rays[0].score)
    );
}

#[test]
fn it_goes_round_a_stopped_car() {
    let mut session = started(on_layout(player_race("seawall", 1, 1, 3), stadium(|_, _| {})));
    session.race.relocate(0, Vec3::new(5.0, 0.0, 400.0), 0.0);
    drive(&mut session, Controls::default(), 11.0, |session| {
        assert!(!session.race.events().iter().any(|event| matches!(event, Event::Impact { .. })))
    });
    assert!(session.race.cars()[1].pose(1.0).position.z > 430.0);
}

#[test]
fn after_a_spin_it_gets_going_again_without_a_respawn() {
    for (x, turn) in [(0.0, PI), (7.6, PI / 2.0), (-7.6, -PI / 2.0), (7.0, 2.4), (-8.5, PI), (-7.5, -2.0)] {
        let mut session = started(on_layout(ai_race("seawall", 1, 1, 0), stadium(|_, _| {})));
        session.race.teleport(
            0,
            Motion::rolling(Pose { position: Vec3::new(x, 0.0, 143.0), rotation: Quat::from_rotation_y(turn) }, 0.0),
        );
        drive(&mut session, FLAT_OUT, 10.0, |_| {});
        let car = &session.race.cars()[0];
        assert!(car.tally.respawns == 0 && car.state.motion.velocity.z > 15.0, "from x {x}, turned {turn}");
    }
}

#[test]
fn behind_a_wall_it_goes_back_to_a_waypoint_that_it_can_see() {
    // The wall starts at z = 200, and the car is outside it.
    let layout = stadium(|index, point| point.left_wall = if index < 2 { NO_WALL } else { point.left_wall });
    let mut session = started(on_layout(ai_race("seawall", 1, 1, 0), layout));
    session.race.relocate(0, Vec3::new(0.0, 0.0, 204.0), 0.0);
    session.race.teleport(0, Motion::rolling(Pose { position: Vec3::new(14.0, 0.0, 204.0), ..Pose::default() }, 0.0));
    drive(&mut session, FLAT_OUT, 0.3, |_| {});
    assert!(session.drivers.get(0).target.z < 200.0);
}

#[test]
fn a_jump_that_a_car_cannot_clear_gives_it_a_run_up_and_does_not_loop() {
    let layout = stadium(|index, point| {
        (point.jump_height_m, point.jump_gap_m) = if index == 4 { (0.3, 70.0) } else { (0.0, 0.0) }
    });
    let (mut session, mut put_at) = (
        Session::new(on_layout(
            hairpin::sim::measure::solo(&ai_race("seawall", 1, 1, 0), Arc::<Vehicle>::default(), 1),
            layout,
        )),
        Vec::new(),
    );
    let report = session.run(|session| {
        put_at.extend(
            session
                .race
                .events()
                .iter()
                .filter(|e| matches!(e, Event::Reset { .. }))
                .map(|_| session.race.cars()[0].pose(1.0).position.z),
        )
    });
    assert!(report.cars[0].finished && put_at.len() == 3 && put_at[0] < 300.0 && put_at[2] > 486.0, "{put_at:?}");
}

#[test]
fn a_skilled_driver_comes_through_the_field() {
    let places: Vec<_> = (0..4).map(|seed| charge_from_the_back(ai_race("seawall", 8, 5, seed))).collect();
    assert!(places.iter().filter(|place| **place <= 3).count() >= 3, "{places:?}");
}

#[test]
fn it_drives_a_loose_car_nearly_as_fast_as_the_stock_one_by_catching_slides_and_metering_the_pedals() {
    let setup = ai_race("quarry", 1, 1, 0);
    let stock = &setup.roster[0].vehicle;
    let lap = |setup: &Setup, vehicle: &Vehicle| alone(setup, vehicle, 1, 1.0, Skill);
    let limit = 1.15 * lap(&setup, stock).lap_times_s[0];
    let careless = with_driving(setup.clone(), |ai| (ai.slide_catching_share, ai.pedal_metering_share) = (0.0, 0.0));
    for loose in loosenings(stock) {
        let car = lap(&setup, &loose);
        assert!(car.respawns == 0 && car.lap_times_s[0] < limit, "{car:?} against {limit}");
    }
    assert!(lap(&careless, &loosenings(stock)[2]).lap_times_s.first().is_none_or(|time| *time > limit));
}

#[test]
fn among_heavy_crates_nine_rays_are_quicker_than_one() {
    let [one, nine] = [1, 9].map(|rays| (0..4).map(|seed| lap_among_crates(rays, seed)).sum::<f32>());
    assert!(nine < 0.95 * one, "{nine} against {one}");
}

#[test]
fn its_steering_is_calm_at_any_minimum_turn_angle() {
    let steering = |change: fn(&mut Driving)| {
        (0..4).map(|seed| reversals(with_driving(ai_race("seawall", 4, 1, seed), change))[0]).sum::<f32>() / 4.0
    };
    let calm = [steering(|_| {}), steering(|ai| ai.min_turn_angle_deg = 6.0)];
    assert!(calm.iter().all(|rate| *rate < 1.5), "{calm:?}");
    let hasty = steering(|ai| (ai.min_turn_angle_deg, ai.steering_lag_s) = (6.0, 0.0));
    assert!(hasty > 2.0, "{hasty}");
}
