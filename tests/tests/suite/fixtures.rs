//! Strips, gates, movers and barriers.

use glam::Vec3;
use hairpin::sim::race::Event;
use hairpin::sim::track::{Barrier, Gate, Layout, Mover, Schedule, Strip};
use hairpin::sim::{Session, Setup};
use hairpin_engine::physics::Layer;
use hairpin_tests::forks::forked_stadium;
use hairpin_tests::*;

const ON_THE_STRAIGHT: Vec3 = Vec3::new(0.0, 0.0, 300.0);

fn plain() -> Layout {
    stadium(|_, _| {})
}

/// A player's car, flat out for four seconds from 50 m before [`ON_THE_STRAIGHT`].
fn charge(layout: Layout, x: f32) -> Session {
    let mut session = started(on_layout(player_race("seawall", 0, 1, 0), layout));
    session.race.relocate(0, Vec3::new(x, 0.0, 250.0), 25.0);
    drive(&mut session, FLAT_OUT, 2.6, |_| {});
    session
}

fn speed(session: &Session) -> f32 {
    session.race.cars()[0].speed()
}

#[test]
fn a_strip_gives_its_gain_to_a_car_that_is_on_it() {
    let boosted = Layout { strips: vec![Strip::at(ON_THE_STRAIGHT)], ..plain() };
    let gain = |x: f32| speed(&charge(boosted.clone(), x)) - speed(&charge(plain(), x));
    assert!((5.5..8.5).contains(&gain(0.0)) && gain(5.0) == 0.0, "{}", gain(0.0));
}

#[test]
fn a_barrier_breaks_and_costs_speed() {
    let session = charge(Layout { barriers: vec![Barrier::at(ON_THE_STRAIGHT)], ..plain() }, 0.0);
    let loss = speed(&charge(plain(), 0.0)) - speed(&session);
    assert!((0.7..10.0).contains(&loss), "{loss}");
    assert!(session.race.props().iter().any(|panel| panel.pose.position.z > 305.0));
}

#[test]
fn a_gate_stops_a_car_only_while_it_is_shut() {
    let gets_by = |offset_s: f32| {
        let session = charge(Layout { gates: vec![Gate { offset_s, ..Gate::at(ON_THE_STRAIGHT) }], ..plain() }, 0.0);
        session.race.cars()[0].pose(1.0).position.z > ON_THE_STRAIGHT.z
    };
    assert_eq!([0.0, 20.0].map(gets_by), [true, false]);
}

#[test]
fn a_gate_that_goes_by_lap_changes_the_ais_way_round() {
    let gate = Gate { schedule: Schedule::Lap, first_lap: 2, every_laps: 2, ..Gate::at(Vec3::new(-50.0, 0.0, 485.0)) };
    let mut layout = Layout { gates: vec![gate], ..forked_stadium() };
    // Far enough back that the gate has changed before the car gets there.
    layout.grid.start_at_point = 17.0;
    let setup = on_layout(ai_race("seawall", 1, 4, 0), layout);
    let car = fields::run(fields::with_driving(setup, |ai| ai.forks.whim_s = 0.0)).cars.remove(0);
    assert_eq!([car.routes_taken["cut"], car.wall_hits, car.respawns], [2, 0, 0]);
    assert!(car.lap_times_s[2] > car.lap_times_s[1].max(car.lap_times_s[3]) + 3.0, "{car:?}");
}

#[test]
fn the_ai_waits_at_a_shut_gate_that_has_no_way_round() {
    let gate = Gate { open_s: 60.0, shut_s: 25.0, offset_s: 60.0, ..Gate::at(Vec3::new(0.0, 0.0, 400.0)) };
    let report = fields::run(on_layout(ai_race("seawall", 4, 1, 0), Layout { gates: vec![gate], ..plain() }));
    assert!(report.cars.iter().all(|car| car.finished && car.wall_hits == 0 && car.respawns == 0), "{report:?}");
}

#[test]
fn the_ai_sees_movers_with_its_rays() {
    let mover = |index: usize| Mover {
        offset_s: 1.7 * index as f32,
        radius_m: 1.5,
        ..Mover::at(Vec3::new(-100.0, 0.0, 480.0 - 90.0 * index as f32))
    };
    let setup = on_layout(ai_race("seawall", 1, 4, 0), Layout { movers: (0..4).map(mover).collect(), ..plain() });
    let crashes = |setup: &Setup| {
        let mut crashes = 0;
        let is_crash =
            |event: &&Event| matches!(event, Event::Impact { with: Layer::Wall | Layer::Prop, speed: 4.0.., .. });
        for seed in 0..4 {
            Session::new(Setup { seed, ..setup.clone() })
                .run(|session| crashes += session.race.events().iter().filter(is_crash).count());
        }
        crashes
    };
    let blind = fields::with_driving(setup.clone(), |ai| ai.rays = 1);
    assert!(2 * crashes(&setup) < crashes(&blind), "{} against {}", crashes(&setup), crashes(&blind));
}
