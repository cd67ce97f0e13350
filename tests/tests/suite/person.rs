//! The model player.

use hairpin::sim::ai::AirBrakeUse::Skill;
use hairpin::sim::person::{Input, Person, Preset};
use hairpin::sim::{Controls, Session};
use hairpin_engine::clock::TICK;
use hairpin_tests::fields::alone;
use hairpin_tests::moves::{alone_at_the_wheel, drive_as};
use hairpin_tests::*;

#[test]
fn each_preset_laps_on_a_stick_and_on_keys_slower_than_the_next_and_than_the_ai() {
    let setup = ai_race("switchback", 1, 1, 0);
    let vehicle = &setup.roster[0].vehicle;
    let ai = alone(&setup, vehicle, 2, 1.0, Skill);
    for input in Input::ALL {
        let drive = |preset: &Preset| drive_as(alone_at_the_wheel(&setup, vehicle, 2), *preset, *input, |all| all);
        let cars: Vec<_> = Preset::SHIPPED.iter().map(drive).chain([ai.clone()]).collect();
        let times: Vec<f32> = cars.iter().map(|car| car.lap_times_s.iter().sum()).collect();
        assert!(cars.iter().all(|car| car.finished) && times.is_sorted_by(|a, b| a > b), "{input:?}: {times:?}");
    }
}

#[test]
fn it_answers_a_surprise_only_after_its_delay() {
    let mut session = Session::new(on_layout(player_race("seawall", 0, 1, 0), stadium(|_, _| {})));
    let limits = hairpin_tests::shipped().settings().people.novice.clone();
    let mut person = Person::new(&limits, Input::Stick, 0);
    while session.race.time() < 4.0 {
        session.step(&[person.drive(&session.race, 0)]);
    }
    let saved = session.save();
    let mut steering = |shove_m: f32| -> Vec<Controls> {
        let mut person = person.clone();
        session.restore(&saved).unwrap();
        let mut motion = session.race.cars()[0].state.motion;
        motion.pose.position.x += shove_m;
        session.race.teleport(0, motion);
        let tick = |_| {
            let controls = person.drive(&session.race, 0);
            session.step(&[controls]);
            controls
        };
        (0..120).map(tick).collect()
    };
    let (calm, shoved) = (steering(0.0), steering(-3.0));
    let noticed_s = calm.iter().zip(&shoved).position(|(a, b)| a != b).unwrap() as f32 * TICK;
    assert!((limits.delay_s - 0.02..limits.delay_s + 0.25).contains(&noticed_s), "{noticed_s}");
}

/// Three laps alone, on a stick.
fn average_alone(setup: &hairpin::sim::Setup, vehicle: &hairpin::sim::Vehicle, seed: u64) -> hairpin::sim::Report {
    let mut alone = hairpin::sim::measure::solo(setup, vehicle.clone().into(), 3);
    alone.roster[0].role = hairpin::sim::Role::Player(0);
    let mut session = hairpin::sim::Session::new(alone);
    let mut person = hairpin::sim::person::Person::new(&Default::default(), Input::Stick, seed);
    while !session.is_done() {
        session.step(&[person.drive(&session.race, 0)]);
    }
    session.report()
}

#[test]
fn the_average_model_can_drive_every_vehicle_on_tarmac_and_on_dirt() {
    for setup in ["seawall", "quarry"].map(|track| ai_race(track, 1, 1, 0)) {
        for (id, vehicle) in [vehicles(), hovercraft()].concat() {
            let ai_s = fields::run(hairpin::sim::measure::solo(&setup, vehicle.clone().into(), 3)).sim_seconds;
            let person_s = average_alone(&setup, &vehicle, 1).sim_seconds;
            assert!(person_s < 1.4 * ai_s, "{id} on {}: {person_s} against {ai_s}", setup.track_id);
        }
    }
}

#[test]
fn the_model_takes_a_shortcut_that_pays_and_gives_up_one_that_only_looks_so() {
    let track = fixture("inputs/free-shortcut.json").display().to_string();
    let setup = shipped().setup(&hairpin::project::Lineup { track: Some(track), ..Default::default() }).unwrap();
    let taken = |setup: &hairpin::sim::Setup| -> u32 {
        (0..4).map(|seed| average_alone(setup, &setup.roster[0].vehicle, seed).cars[0].routes_taken["shortcut"]).sum()
    };
    assert_eq!(taken(&setup), 12);
    // Its guess at a road's time takes no notice of what stands in it.
    let mut layout = setup.track.layout.clone();
    let stations = setup.track.routes[0].stations();
    for (row, lateral) in (4..16).flat_map(|row| (-5..=5).map(move |lateral| (row, lateral))) {
        let crated = hairpin::sim::track::Prop::at(stations[stations.len() * row / 20].point(1.2 * lateral as f32));
        layout.props.push(hairpin::sim::track::Prop { kind: hairpin::sim::props::CRATE, ..crated });
    }
    let mut blocked = on_layout(setup, layout);
    std::sync::Arc::make_mut(&mut blocked.settings).props.crate_kg = 2000.0;
    assert!((4..10).contains(&taken(&blocked)), "{}", taken(&blocked));
}
