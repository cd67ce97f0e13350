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
