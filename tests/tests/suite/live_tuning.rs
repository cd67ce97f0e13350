use std::sync::Arc;

use glam::{Quat, Vec3};
use hairpin::sim::measure::TestPad;
use hairpin::sim::vehicle::handling::DriftStart;
use hairpin::sim::vehicle::kinds::VehicleKind;
use hairpin::sim::{Controls, Session, Setup, Vehicle};
use hairpin_engine::physics::{Drive, Motion};
use hairpin_engine::tuning::{Kind, Tunable, number};
use hairpin_tests::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn retune(session: &mut Session, vehicle: Vehicle) {
    let mut setup = session.race.setup().clone();
    setup.roster[0].vehicle = Arc::new(vehicle);
    session.apply(setup);
}

fn at_speed(base: &Setup) -> Session {
    let mut session = started(base.clone());
    session.race.relocate(0, Vec3::new(0.0, 0.0, 160.0), 30.0);
    drive(&mut session, FLAT_OUT, 0.3, |_| {});
    session
}

fn wide_stadium() -> Setup {
    on_layout(player_race("seawall", 0, 1, 0), stadium(|_, point| (point.left_m, point.right_m) = (30.0, 30.0)))
}

/// Uses every part of a car, and returns a digest of where it went.
fn workout(session: &mut Session) -> u64 {
    let (rest, mut digest) = (Controls::default(), 0);
    let mut run = |session: &mut Session, controls, seconds| {
        drive(session, controls, seconds, |session| digest ^= session.race.state_hash())
    };
    run(session, FLAT_OUT, 2.0);
    run(session, Controls { steer: 1.0, air_brake: true, ..rest }, 0.5);
    run(session, Controls { steer: -1.0, handbrake: true, ..rest }, 0.9);
    run(session, Controls { steer: 0.5, air_brake: true, ..FLAT_OUT }, 0.5);
    run(session, Controls { brake: 1.0, ..rest }, 3.0);
    run(session, Controls { steer: 1.0, ..FLAT_OUT }, 2.5);
    run(session, Controls { steer: 1.0, air_brake: true, ..rest }, 0.5);
    let mut pose = session.race.cars()[0].pose(1.0);
    (pose.position.y, pose.rotation) = (2.5, pose.rotation * Quat::from_rotation_z(0.6));
    session.race.teleport(0, Motion::rolling(pose, 5.0));
    run(session, rest, 1.2);
    digest
}

/// Fires both steps of the kick, drifts down to a crawl, and follows another car. Returns where each ended.
fn workout_of_moves(vehicle: &Vehicle) -> [Vec3; 2] {
    let (swing, steer) = (Controls { steer: 1.0, air_brake: true, ..FLAT_OUT }, |steer| Controls { steer, ..FLAT_OUT });
    let mut pad = TestPad::new(vehicle, 30.0);
    for (controls, seconds) in [
        (swing, 0.5),
        (FLAT_OUT, 1.0),
        (swing, 1.3),
        (Controls { steer: 0.3, ..swing }, 0.3),
        (FLAT_OUT, 1.0),
        (swing, 3.0),
        (FLAT_OUT, 2.0),
        (Controls { handbrake: true, ..steer(0.3) }, 0.2),
        (Controls { handbrake: true, ..steer(1.0) }, 0.3),
        (steer(0.5), 1.0),
        (steer(0.1), 1.0),
        (Controls { handbrake: true, ..steer(1.0) }, 0.3),
        (Controls { steer: 1.0, brake: 0.5, ..Controls::default() }, 4.0),
    ] {
        pad.hold(controls, seconds);
    }

    let mut setup = on_layout(player_race("seawall", 1, 1, 0), stadium(|_, _| {}));
    setup.roster[0].vehicle = Arc::new(vehicle.clone());
    let mut session = started(setup);
    session.race.relocate(0, Vec3::new(0.0, 0.0, 160.0), 25.0);
    session.race.relocate(1, Vec3::new(1.5, 0.0, 175.0), 29.0);
    for tick in 0..400 {
        session.race.step(&[steer(if tick < 200 { 0.0 } else { 0.03 }), FLAT_OUT]);
    }
    [pad.centre_of_mass(), session.race.cars()[0].pose(1.0).position]
}

/// Swings briefly, hops, loses the car that it was following, and runs into it. Returns where it ended.
fn workout_of_knocks(vehicle: &Vehicle) -> [Vec3; 2] {
    let mut pad = TestPad::new(vehicle, 30.0);
    for seconds in [0.5, 0.6, 0.7] {
        pad.hold(Controls { steer: 1.0, air_brake: true, ..FLAT_OUT }, seconds);
        pad.hold(FLAT_OUT, 1.5);
    }
    let motion = pad.state().motion;
    pad.place(Motion { velocity: motion.velocity + Vec3::Y * 4.0, ..motion });
    pad.hold(FLAT_OUT, 1.0);
    let mut setup = on_layout(player_race("seawall", 1, 1, 0), stadium(|_, _| {}));
    setup.roster[0].vehicle = Arc::new(vehicle.clone());
    let mut session = started(setup);
    session.race.relocate(0, Vec3::new(0.0, 0.0, 160.0), 40.0);
    session.race.relocate(1, Vec3::new(0.0, 0.0, 175.0), 42.0);
    (0..120).for_each(|_| session.race.step(&[FLAT_OUT; 2]));
    session.race.relocate(1, Vec3::new(0.0, 0.0, 280.0), 0.0);
    (0..300).for_each(|_| session.race.step(&[FLAT_OUT, Controls::default()]));
    [pad.centre_of_mass(), session.race.cars()[0].pose(1.0).position]
}

/// A value of this kind, `share` of the way through its range.
fn value_at(kind: &Kind, share: f64) -> Option<Value> {
    let between = |min: f64, max: f64| min + (max - min) * share;
    match kind {
        Kind::Number { min, max } => Some(number(between(*min, *max) as f32)),
        Kind::Integer { min, max } => Some(json!(between(*min as f64, *max as f64).round())),
        Kind::Choice(words) => Some(json!(words[between(0.0, words.len() as f64 - 1.0).round() as usize])),
        Kind::Curve { x, y, .. } => Some(json!([[x.min, between(y.min.into(), y.max.into())], [x.max, y.max]])),
        Kind::Flag => Some(json!(share < 0.5)),
        _ => None,
    }
}

fn driving_parameters(vehicle: &Vehicle) -> Vec<(String, Kind)> {
    let leaves = Vehicle::kind().leaves_of(&vehicle.to_value()).into_iter();
    leaves
        .filter(|(pointer, _)| {
            !pointer.starts_with("/looks")
                && !pointer.starts_with("/sound")
                && !["/kind", "/description", "/class"].contains(&pointer.as_str())
        })
        .map(|(pointer, field)| (pointer, field.kind.clone()))
        .collect()
}

#[test]
fn no_slider_is_dead() {
    let base = wide_stadium();
    let mut vehicle = Vehicle::clone(&base.roster[0].vehicle);
    let mut drifter = vehicle.clone();
    drifter.drift.starts_with = DriftStart::Handbrake;
    // The flaps' own yaw counts only as far as they do not hold the slide.
    vehicle.air_brake.hold_share = 0.5;
    assert_eq!(vehicle.gearbox.drive, Drive::All);
    assert!(driving_parameters(&vehicle).len() > 50);
    assert_eq!(dead_sliders(&vehicle, &drifter), [""; 0]);
}

#[test]
fn no_slider_of_a_hovercraft_is_dead() {
    let craft = hovercraft().remove(0).1;
    assert!(driving_parameters(&craft).len() > 35);
    // These two answer to what the workouts lack: other ground, and a tornado. The hovercraft's own tests try them.
    assert_eq!(dead_sliders(&craft, &craft), ["/cushion/skim_share", "/cushion/wind_scale"]);
}

/// The parameters that change neither how `vehicle` gets through one workout, nor `drifter` through the other, nor how it takes knocks.
fn dead_sliders(vehicle: &Vehicle, drifter: &Vehicle) -> Vec<String> {
    let base = wide_stadium();
    // Against a retuning that changes nothing that drives, so that being retuned is not itself the difference.
    let after = |vehicle: Vehicle| {
        let mut session = at_speed(&base);
        retune(&mut session, vehicle);
        workout(&mut session)
    };
    let usual = after(Vehicle { description: "another".into(), ..vehicle.clone() });
    assert_eq!(usual, after(Vehicle { description: "yet another".into(), ..vehicle.clone() }));
    let is_dead = |(pointer, kind): &(String, Kind)| {
        let changed = |vehicle: &Vehicle| {
            let mut value = vehicle.to_value();
            *value.pointer_mut(pointer).unwrap() = value_at(kind, 0.03).unwrap();
            Vehicle::from_value(&value)
        };
        after(changed(vehicle)) == usual
            && workout_of_moves(&changed(drifter)) == workout_of_moves(drifter)
            && workout_of_knocks(&changed(vehicle)) == workout_of_knocks(vehicle)
    };
    driving_parameters(vehicle).into_iter().filter(is_dead).map(|(pointer, _)| pointer).collect()
}

#[test]
fn a_retuned_car_keeps_its_place_and_speed() {
    let mut session = at_speed(&wide_stadium());
    let (before, mut vehicle) =
        (session.race.cars()[0].state.motion, Vehicle::clone(&session.race.setup().roster[0].vehicle));
    (vehicle.chassis.mass_kg, vehicle.tyres.radius_m, vehicle.chassis.wheelbase_m) = (2500.0, 0.55, 3.4);
    retune(&mut session, vehicle);
    assert_eq!(session.report().cars[0].mass_kg, 2500.0);
    drive(&mut session, FLAT_OUT, 0.25, |session| {
        let now = session.race.cars()[0].state.motion;
        assert!(
            (now.velocity - before.velocity).length() < 1.5
                && (now.pose.position.y - before.pose.position.y).abs() < 0.03,
            "{now:?}"
        );
    });
}

#[test]
fn no_event_is_left_to_name_a_car_that_has_gone() {
    let mut session = started(ai_race("neon", 4, 2, 0));
    while !session.race.events().iter().any(|event| matches!(event, hairpin::sim::race::Event::Kick { .. })) {
        session.step(&[]);
    }
    let mut setup = session.race.setup().clone();
    setup.roster.remove(0);
    session.apply(setup);
    assert!(session.race.events().is_empty());
}

#[test]
fn cars_join_and_leave_in_mid_race_and_the_rest_carry_on() {
    let mut session = Session::new(ai_race("bowl", 4, 2, 0));
    drive(&mut session, FLAT_OUT, 20.0, |_| {});
    let (kept, mut setup) = (session.race.cars()[2].state, session.race.setup().clone());
    setup.roster = ai_race("bowl", 6, 2, 0).roster.split_off(1);
    session.apply(setup);
    assert_eq!(session.race.cars()[1].state, kept);
    assert!(session.race.cars()[3..].iter().all(|car| car.position > 3));
    assert!(session.run(|_| {}).cars.iter().all(|car| car.finished));
}

proptest! {
    #![proptest_config(crate::seeded(260))]

    #[test]
    fn any_values_in_range_applied_at_speed_stay_finite(
        kind in prop::sample::select(VehicleKind::ALL),
        shares in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], driving_parameters(&Vehicle::default()).len()),
    ) {
        let vehicle = Vehicle { kind, ..Vehicle::default() };
        let mut value = vehicle.to_value();
        for ((pointer, kind), share) in driving_parameters(&vehicle).into_iter().zip(shares) {
            *value.pointer_mut(&pointer).unwrap() = value_at(&kind, share).unwrap();
        }
        let mut session = at_speed(&wide_stadium());
        retune(&mut session, Vehicle::from_value(&value));
        workout(&mut session);
        (0..240).for_each(|_| session.step(&[]));
        let car = &session.race.cars()[0];
        let everything = format!("{:?} {:?} {:?}", car.state, car.handling, car.controls);
        prop_assert!(!everything.contains("NaN"));
        prop_assert!(car.state.motion.velocity.length() < 150.0 && car.place.height.abs() < 50.0);
    }
}
