use std::f32::consts::PI;
use std::time::Duration;

use glam::{Quat, Vec3};
use hairpin::sim::race::ResetCause;
use hairpin::sim::walls::{NO_WALL, SOLID, Wall};
use hairpin::sim::{Controls, Session, Setup};
use hairpin_engine::clock::{StepClock, TICK};
use hairpin_engine::physics::{Motion, Pose};
use hairpin_tests::*;

fn alone_in_the_stadium(wall: Wall) -> Session {
    started(on_layout(
        player_race("seawall", 0, 3, 0),
        stadium(|_, point| (point.left_wall, point.right_wall) = (wall, wall)),
    ))
}

fn last_reset(session: &Session) -> Option<ResetCause> {
    session.race.cars()[0].last_reset.map(|(_, cause)| cause)
}

#[test]
fn eight_cars_finish_three_laps_in_the_order_of_their_times() {
    let mut cars = fields::run(ai_race("seawall", 8, 3, 1)).cars;
    cars.sort_by_key(|car| car.position);
    assert!(cars.len() == 8 && cars.iter().all(|car| car.finished && car.lap_times_s.len() == 3));
    assert!(cars.iter().map(|car| car.lap_times_s.iter().sum::<f32>()).is_sorted());
    let is_between_ticks = |time: &f32| (0.1..0.9).contains(&(time / TICK).fract());
    assert!(cars.iter().flat_map(|car| &car.lap_times_s).any(is_between_ticks));
}

#[test]
fn the_race_is_the_same_at_any_frame_rate() {
    // Each race stops by the wall's clock, so one that took other steps would be somewhere else.
    let after_20_s = |frames: &[Duration]| {
        let mut session = Session::new(ai_race("quarry", 8, 1, 1));
        let mut clock = StepClock::default();
        // Half a tick more, so that rounding cannot decide the last one.
        let mut left = Duration::from_secs_f32(20.0 + TICK / 2.0);
        for frame in frames.iter().cycle() {
            for _ in 0..clock.advance(left.min(*frame), 1.0) {
                session.step(&[]);
            }
            left = left.saturating_sub(*frame);
            if left.is_zero() {
                break;
            }
        }
        (session.race.tick(), session.digest())
    };
    let expected = after_20_s(&[Duration::from_secs(1) / 120]);
    assert_eq!(expected.0, 2400);
    for rate in [7, 30, 59, 144, 1000] {
        assert_eq!(after_20_s(&[Duration::from_secs(1) / rate]), expected, "at {rate} frames a second");
    }
    assert_eq!(after_20_s(&[3, 150, 17, 1, 44].map(Duration::from_millis)), expected);
}

#[test]
fn a_long_stall_does_not_jump_the_race_ahead() {
    let mut clock = StepClock::default();
    assert_eq!(clock.advance(Duration::from_millis(100), 1.0), 12);
    assert!(clock.advance(Duration::from_secs(30), 1.0) <= 24);
}

#[test]
fn reversing_over_the_line_does_not_count_a_lap_and_is_announced_at_once() {
    let mut session = alone_in_the_stadium(SOLID);
    for _ in 0..3 {
        while session.race.cars()[0].progress.laps() < 0.002 {
            session.step(&[FLAT_OUT]);
        }
        while session.race.cars()[0].progress.laps() >= 0.0 {
            session.step(&[Controls { brake: 1.0, ..Controls::default() }]);
        }
        assert!(session.race.cars()[0].is_going_the_wrong_way());
    }
    drive(&mut session, FLAT_OUT, 5.0, |_| {});
    let car = &session.race.cars()[0];
    assert!(car.progress.laps_done() == 0 && car.progress.laps() > 0.0 && !car.is_going_the_wrong_way());
}

#[test]
fn cutting_across_the_infield_is_announced_at_once_and_gains_nothing() {
    let mut session = alone_in_the_stadium(NO_WALL);
    session.race.relocate(0, Vec3::new(0.0, 0.0, 540.0), 0.0);
    let before = session.race.cars()[0].progress.laps();
    session.race.teleport(0, Motion::rolling(Pose::facing(Vec3::new(0.0, 0.0, 540.0), Vec3::NEG_X, Vec3::Y), 45.0));
    drive(&mut session, FLAT_OUT, 0.4, |_| {});
    assert!(session.race.cars()[0].is_off_course());
    while last_reset(&session) == Some(ResetCause::Edited) {
        session.step(&[FLAT_OUT]);
        assert!(session.race.cars()[0].progress.laps() < before + 0.001);
    }
    assert!(session.race.cars()[0].place.outside < 0.0);
}

#[test]
fn appearing_further_along_the_road_is_a_shortcut() {
    let mut session = alone_in_the_stadium(SOLID);
    session.race.teleport(0, Motion::rolling(Pose { position: Vec3::new(0.0, 0.0, 200.0), ..Pose::default() }, 10.0));
    session.step(&[FLAT_OUT]);
    assert_eq!(last_reset(&session), Some(ResetCause::Shortcut));
    assert!(session.race.cars()[0].progress.laps() < 0.0);
}

#[test]
fn a_flipped_fallen_or_stuck_car_is_put_back_but_a_parked_one_is_not() {
    let at = |x: f32, y: f32, rotation| Motion::rolling(Pose { position: Vec3::new(x, y, 143.0), rotation }, 0.0);
    for (motion, controls, cause) in [
        (at(0.0, 1.3, Quat::from_rotation_z(PI)), Controls::default(), Some(ResetCause::Flipped)),
        (at(0.0, -5.0, Quat::IDENTITY), Controls::default(), Some(ResetCause::Fell)),
        (at(7.7, 0.0, Quat::from_rotation_y(PI / 2.0)), FLAT_OUT, Some(ResetCause::Stuck)),
        (at(0.0, 0.0, Quat::IDENTITY), Controls::default(), None),
    ] {
        let mut session = alone_in_the_stadium(SOLID);
        session.race.teleport(0, motion);
        drive(&mut session, controls, 6.0, |_| {});
        let pose = session.race.cars()[0].state.motion.pose;
        assert_eq!(last_reset(&session), cause);
        assert!(pose.up().y > 0.99 && pose.forward().z > 0.99 && pose.position.y.abs() < 0.1);
    }
}

#[test]
fn the_reset_button_puts_a_car_clear_of_traffic_and_never_ahead() {
    let mut session = started(player_race("seawall", 19, 3, 0));
    drive(&mut session, Controls::default(), 1.2, |_| {});
    let before = session.race.cars()[0].progress.laps();
    session.step(&[Controls { reset: true, ..Controls::default() }]);
    let (own, others) = session.race.cars().split_first().unwrap();
    assert_eq!(own.tally.respawns, 1);
    assert!(
        own.progress.laps() < before
            && others.iter().all(|other| other.pose(1.0).position.distance(own.pose(1.0).position) > 4.5)
    );
}

#[test]
fn the_laps_can_change_in_mid_race() {
    let mut session = Session::new(ai_race("bowl", 1, 1, 0));
    assert!(session.run(|_| {}).cars[0].finished);
    session.apply(Setup { laps: 2, ..session.race.setup().clone() });
    assert!(!session.race.is_over());
    assert_eq!(session.run(|_| {}).cars[0].lap_times_s.len(), 2);
}
